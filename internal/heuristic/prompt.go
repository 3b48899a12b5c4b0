package heuristic

import (
	"embed"
	"io/fs"
	"strings"
	"text/template"

	"bfgp/internal/llm/excerpt"
	"bfgp/internal/llm/refine"
	"bfgp/internal/network"
	"bfgp/internal/planning/explore"
	"bfgp/internal/task"
)

//go:embed prompts worked
var texts embed.FS

// wording is a format's own part of the prompts.
type wording struct {
	template string   // in prompts/; its first line names the job in transcripts, and must stay
	worked   []string // folders in worked/, each a domain and its heuristic
	request  string   // ends every prompt
}

// brief is the first prompt. All that it says of the domain is the domain's own text and its tasks.
func (s *synthesizer) brief(brevity int) string {
	examples := []string{"The smallest:", excerpt.Problem(s.tasks[0], maxTaskBytes>>brevity)}
	if last := len(s.tasks) - 1; last > 0 {
		examples = append(examples, "The largest:", excerpt.Problem(s.tasks[last], maxTaskBytes>>brevity))
	}
	words := s.format.wording()
	parts := struct {
		Name, Domain, Hint, Search   string
		Imports, TaskAPI, NetworkAPI string
		Direct                       bool
		Count                        int
		Worked, Examples             []string
	}{
		Name:       s.tasks[0].Domain.Name,
		Domain:     refine.Fence("", refine.Clip(strings.ReplaceAll(s.domainText, "\r\n", "\n"), maxDomainBytes)),
		Hint:       strings.TrimSpace(s.Hint),
		Search:     searchName(s.Search.Algorithm),
		Imports:    strings.Join(s.format.kit().Imports(), ", "),
		TaskAPI:    refine.Fence("go", task.Reference()),
		NetworkAPI: refine.Fence("go", network.Reference()),
		Direct:     s.Strategy == Direct,
		Count:      len(s.tasks),
		Worked:     workedHeuristics(words.worked, brevity),
		Examples:   examples,
	}
	var b strings.Builder
	err := template.Must(template.ParseFS(texts, "prompts/*.md")).ExecuteTemplate(&b, words.template, parts)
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
func workedHeuristics(folders []string, brevity int) (shown []string) {
	for _, folder := range folders {
		files, _ := fs.Glob(texts, "worked/"+folder+"/*")
		for _, name := range files {
			text, _ := texts.ReadFile(name)
			if strings.HasSuffix(name, ".go") {
				shown = append(shown, refine.Fence("go", string(text)))
			} else if brevity < terse {
				shown = append(shown, refine.Fence("", string(text)))
			}
		}
	}
	return shown
}

// showFailure is the counterexample of a failed trial, for a model.
func showFailure(t Trial) string {
	shown := "The task:\n\n" + excerpt.Problem(t.Task, maxTaskBytes)
	if t.Detail == "" {
		return shown
	}
	return shown + "\n\nThe failure:\n\n" + refine.Fence("text", refine.Clip(t.Detail, maxTaskBytes))
}
