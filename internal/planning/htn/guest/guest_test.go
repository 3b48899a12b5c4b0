package guest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/llm/refine"
	"bfgp/internal/testkit/sandboxtest"
	"bfgp/pointers"
	"bfgp/translator"
)

func TestMain(m *testing.M) { sandboxtest.Main(m) }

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
	d, err := translator.ParseDomain("domain", workedDomain)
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

func returning(value string) string {
	return "package heuristic\n\nimport (\n\"math\"\n\"bfgp/internal/network\"\n\"bfgp/internal/task\"\n)\n\nvar _ = math.Inf\n\n" +
		"func New(t *task.Task, h *network.Hierarchy) func(network.List) float64 {\nreturn func(n network.List) float64 { return " + value + " }\n}"
}

// script is a model that gives fixed code, and keeps its prompts.
type script struct{ codes, prompts []string }

func (s *script) Ask(_ context.Context, prompt string) (string, int, error) {
	s.prompts = append(s.prompts, prompt)
	return refine.Fence("go", s.codes[len(s.prompts)-1]), 0, nil
}

func synthesize(t *testing.T, s *script, samples int, problems ...*pointers.Instance) refine.Result[Candidate] {
	t.Helper()
	result, err := Synthesize(t.Context(), Ladder(problems), Options{
		Options: refine.Options{Model: s, Samples: samples, Rounds: len(s.codes)},
		Domain:  workedDomain, Hint: "Mind the ink.", Limits: sandbox.Limits{Time: time.Minute},
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheFewestExpansionsWin(t *testing.T) {
	s := &script{codes: []string{returning("0"), workedHeuristic, returning("0")}}
	result := synthesize(t, s, 3, printshop(t, 6, false), printshop(t, 2, false), printshop(t, 8, true))
	want := []Trial{{Expanded: 7, Length: 5}, {Expanded: 15, Length: 9}}
	if passed := result.Best.Candidate.Passed; result.Stop != refine.Accepted || result.Best.Round != 2 || !slices.Equal(passed[:2], want) || !passed[2].Unsolvable {
		t.Errorf("got %s, round %d, %+v", result.Stop, result.Best.Round, passed)
	}
	for _, part := range []string{"Mind the ink.", "(produce j7)", "func (l List) Rest() List", "Ignoring the state"} {
		if !strings.Contains(s.prompts[2], part) || s.prompts[2] != s.prompts[0] {
			t.Errorf("the samples' prompts differ, or lack %q", part)
		}
	}
}

func TestFailuresGoBack(t *testing.T) {
	s := &script{codes: []string{
		returning("guess"), returning("float64(n.First().Arg(7))"), returning("math.Log(float64(max(5-n.Len(), 0))) * -1"), workedHeuristic,
	}}
	if result := synthesize(t, s, 1, printshop(t, 2, false), printshop(t, 6, false)); result.Stop != refine.Accepted || result.Best.Round != 4 {
		t.Fatalf("got %+v", result)
	}
	for i, want := range []string{"undefined: guess", "index out of range [7]", "value +Inf; 0 goals unmet; 6 tasks: (produce j0) (produce j1)"} {
		if _, history, _ := strings.Cut(s.prompts[i+1], "## Earlier attempts"); !strings.Contains(history, want) {
			t.Errorf("prompt %d lacks %q:\n%s", i+2, want, history)
		}
	}
}

func TestTiesGoToPlanLengthAndThenToLargerProblems(t *testing.T) {
	ranked := []Candidate{
		{[]Trial{{Expanded: 4, Length: 9}, {Expanded: 99}}},
		{[]Trial{{Expanded: 5, Length: 2}, {Expanded: 98}}},
		{[]Trial{{Expanded: 5, Length: 3}, {Expanded: 10}}},
		{[]Trial{{Expanded: 5, Length: 3}, {Expanded: 11}}},
		{[]Trial{{Expanded: 1}}},
	}
	for i, a := range ranked {
		for j, b := range ranked {
			if better(a, b) != (i < j) {
				t.Errorf("better(%v, %v) = %v", a, b, i >= j)
			}
		}
	}
}
