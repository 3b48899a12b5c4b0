package planner

import (
	"embed"
	"io/fs"
	"strings"
	"text/template"

	"bfgp/internal/llm/excerpt"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/internal/task"
)

const (
	// maxDomainBytes is ten times the longest domain of the 2023 competition.
	maxDomainBytes = 64 << 10
	// maxTaskBytes is the size to which a task is cut in a prompt: about 3,500 tokens.
	maxTaskBytes = 10 << 10

	request = "First explain in a few sentences how the heuristic works, and why it has the property that is asked for. " +
		"Then give the whole file, last, in one fenced block that opens with ```go."
)

var (
	//go:embed brief.md
	briefText string
	//go:embed worked/*/domain.pddl worked/*/heuristic.go
	worked embed.FS
)

// brief is the first prompt. All that it says of the domain is the domain's own text and its tasks.
func (s *synthesis) brief(brevity int) string {
	examples := []string{"The smallest:", excerpt.Problem(s.tasks[0], maxTaskBytes>>brevity)}
	if last := len(s.tasks) - 1; last > 0 {
		examples = append(examples, "The largest:", excerpt.Problem(s.tasks[last], maxTaskBytes>>brevity))
	}
	var b strings.Builder
	err := template.Must(template.New("brief").Parse(briefText)).Execute(&b, struct {
		Name, Search, Imports, Reference, Domain string
		Direct                                   bool
		Count                                    int
		Worked, Examples                         []string
	}{
		Name: s.tasks[0].Domain.Name, Search: searchName(s.Search.Algorithm), Direct: s.Strategy == Property, Count: len(s.tasks),
		Imports: strings.Join(Kit().Imports(), ", "), Reference: task.Reference(),
		Domain: refine.Fence("", refine.Clip(strings.ReplaceAll(s.domainText, "\r\n", "\n"), maxDomainBytes)),
		Worked: workedHeuristics(brevity), Examples: examples,
	})
	if err != nil {
		panic(err) // the template and its data are ours
	}
	return b.String()
}

func searchName(a explore.Algorithm) string {
	return map[explore.Algorithm]string{
		explore.HillClimbing: "hill climbing", explore.Greedy: "greedy best-first search", explore.AStar: "A*",
		explore.WeightedAStar: "weighted A*", explore.DepthFirst: "depth-first search",
	}[a]
}

// workedHeuristics drops their domains when space is short.
func workedHeuristics(brevity int) (shown []string) {
	files, _ := fs.Glob(worked, "worked/*/*")
	for _, name := range files {
		text, _ := worked.ReadFile(name)
		if strings.HasSuffix(name, ".go") {
			shown = append(shown, refine.Fence("go", string(text)))
		} else if brevity < 2 {
			shown = append(shown, refine.Fence("", string(text)))
		}
	}
	return shown
}
