package guest

import (
	_ "embed" // the parts of the prompt
	"strings"
	"text/template"

	"bfgp/internal/llm/excerpt"
	"bfgp/internal/llm/refine"
	"bfgp/internal/network"
	"bfgp/internal/task"
	"bfgp/pointers"
)

var (
	//go:embed brief.md
	briefTemplate string
	//go:embed worked/printshop.hddl
	workedDomain string
	//go:embed worked/printshop.go.txt
	workedHeuristic string
)

const request = "First say briefly where the search has choices in this domain, which of them lead to dead ends or extra work, " +
	"and how the value tells them apart. Then give the whole file in one fenced go block."

// brief is the first prompt. The problems are in order of size.
func brief(domain, hint string, problems []*pointers.Instance, brevity int) string {
	parts := map[string]string{
		"Imports":         "`" + strings.Join(kit().Imports(), "`, `") + "`",
		"TaskAPI":         refine.Fence("go", task.Reference()),
		"NetworkAPI":      refine.Fence("go", network.Reference()),
		"WorkedDomain":    refine.Fence("hddl", workedDomain),
		"WorkedHeuristic": refine.Fence("go", workedHeuristic),
		"Domain":          refine.Fence("hddl", domain),
		"Smallest":        showProblem(problems[0], brevity),
		"Hint":            strings.TrimSpace(hint),
	}
	if len(problems) > 1 {
		parts["Largest"] = showProblem(problems[len(problems)-1], brevity)
	}
	var text strings.Builder
	if err := template.Must(template.New("").Parse(briefTemplate)).Execute(&text, parts); err != nil {
		panic(err) // the template is fixed, and a Builder takes any text
	}
	return text.String()
}

func showProblem(in *pointers.Instance, brevity int) string {
	const maxBytes = 8 << 10
	return excerpt.Problem(in, maxBytes>>brevity)
}
