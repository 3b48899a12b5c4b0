package heuristic

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
	"bfgp/translator"
)

// printshop has jobs that want two inks in turn. With impossible, no press takes the second.
func printshop(t *testing.T, jobs int, impossible bool) *pointers.Instance {
	t.Helper()
	var objects, tasks, init string
	for j := range jobs {
		objects += fmt.Sprintf(" j%d", j)
		tasks += fmt.Sprintf("(produce j%d)", j)
		init += fmt.Sprintf("(needs j%d %s)", j, [...]string{"red", "blue"}[j%2])
	}
	if !impossible {
		init += "(takes b blue)"
	}
	d, err := translator.ParseDomain("domain", workedFile("printshop/domain.hddl"))
	if err != nil {
		t.Fatal(err)
	}
	in, err := translator.ParseProblem(d, "problem", "(define (problem p) (:objects a b - press red blue - ink"+objects+" - job)"+
		"(:htn :ordered-tasks (and "+tasks+")) (:init (takes a red) (takes b red) (loaded a red) (loaded b red)"+init+"))")
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func valuing(value string) string {
	return "package heuristic\n\nimport (\n\"math\"\n\"bfgp/internal/network\"\n\"bfgp/internal/task\"\n)\n\nvar _ = math.Inf\n\n" +
		"func New(t *task.Task, h *network.Hierarchy) func(network.List) float64 {\nreturn func(n network.List) float64 { return " + value + " }\n}"
}

func synthesizeHDDL(t *testing.T, s *script, samples int, problems ...*pointers.Instance) Synthesis {
	t.Helper()
	result, err := Synthesize(t.Context(), workedFile("printshop/domain.hddl"), problems, Options{
		Options: refine.Options{Model: s, Samples: samples, Rounds: len(s.files)},
		Hint:    "Mind the ink.",
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheFewestExpansionsWin(t *testing.T) {
	s := &script{files: []string{valuing("0"), workedFile("printshop/heuristic.go"), valuing("0")}}
	result := synthesizeHDDL(t, s, 3, printshop(t, 6, false), printshop(t, 2, false), printshop(t, 8, true))
	const want = "With 6 objects, solved with 7 expansions and 5 actions. With 10 objects, solved with 15 expansions and 9 actions. With 12 objects, there is no plan."
	if result.Stop != stop.Solved || result.Best.Round != 2 || result.Best.Summary != want {
		t.Errorf("got %s, round %d: %s", result.Stop, result.Best.Round, result.Best.Summary)
	}
	for _, part := range []string{"Mind the ink.", "(produce j7)", "func (l List) Rest() List", "Ignoring the state"} {
		if !strings.Contains(s.prompts[2], part) || s.prompts[2] != s.prompts[0] {
			t.Errorf("the samples' prompts differ, or lack %q", part)
		}
	}
}

func TestFailuresGoBack(t *testing.T) {
	s := &script{files: []string{
		valuing("guess"), valuing("float64(n.First().Arg(7))"), valuing("math.Log(float64(max(5-n.Len(), 0))) * -1"), workedFile("printshop/heuristic.go"),
	}}
	if result := synthesizeHDDL(t, s, 1, printshop(t, 2, false), printshop(t, 6, false)); result.Stop != stop.Solved || result.Best.Round != 4 {
		t.Fatalf("got %+v", result)
	}
	for i, want := range []string{"undefined: guess", "index out of range [7]", "value +Inf; 0 goals unmet; 6 tasks: (produce j0) (produce j1)"} {
		if _, history, _ := strings.Cut(s.prompts[i+1], "## Earlier attempts"); !strings.Contains(history, want) {
			t.Errorf("prompt %d lacks %q:\n%s", i+2, want, history)
		}
	}
	for _, want := range []string{"for 0 expansions and 1 calls", "The furthest that it ever came:\n0 of 6 initial tasks begun"} {
		if !strings.Contains(s.prompts[3], want) {
			t.Errorf("the last prompt lacks %q", want)
		}
	}
}

func TestTiesGoToPlanLengthAndThenToLargerProblems(t *testing.T) {
	trial := func(expanded int64, length int) Trial {
		return Trial{Stats: explore.Stats{Expanded: expanded}, length: length}
	}
	ranked := []Score{
		{[]Trial{trial(4, 9), trial(99, 0)}},
		{[]Trial{trial(5, 2), trial(98, 0)}},
		{[]Trial{trial(5, 3), trial(10, 0)}},
		{[]Trial{trial(5, 3), trial(11, 0)}},
		{[]Trial{trial(1, 0)}},
	}
	better := (&synthesizer{criterion: expansions{}}).better
	for i, a := range ranked {
		for j, b := range ranked {
			if better(a, b) != (i < j) {
				t.Errorf("better(%v, %v) = %v", a, b, i >= j)
			}
		}
	}
}
