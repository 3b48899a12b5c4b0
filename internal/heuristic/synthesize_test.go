package heuristic

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/heuristic/sandbox"
	survey "bfgp/internal/heuristic/worked/survey"
	workshop "bfgp/internal/heuristic/worked/workshop"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/translator"
)

// script is a model that gives fixed files, and keeps the prompts.
type script struct{ files, prompts []string }

func (s *script) Ask(_ context.Context, prompt string) (string, int, error) {
	s.prompts = append(s.prompts, prompt)
	return refine.Fence("go", s.files[len(s.prompts)-1]), 0, nil
}

func returning(expression string) string {
	return "package heuristic\n\nimport \"bfgp/internal/task\"\n\nfunc New(t *task.Task) func() float64 {\n\treturn func() float64 { return " + expression + " }\n}"
}

var (
	goalCount = returning("float64(t.UnmetGoals())")
	misspelt  = returning(`float64(t.Predicate("maped").Count())`)
)

func synthesize(t *testing.T, options Options, files ...string) (Synthesis, []string) {
	t.Helper()
	model := &script{files: files}
	options.Model, options.Rounds, options.Threads = model, len(files), 2
	return testkit.Must(Synthesize(t.Context(), workedFile("survey/domain.pddl"), []*pointers.Instance{trail(9, true), trail(3, true), trail(5, true)}, options)), model.prompts
}

func TestEveryFailureGoesBackToTheModel(t *testing.T) {
	result, prompts := synthesize(t, Options{}, "package heuristic\nimport \"os\"", returning("nothing"), misspelt, goalCount, workedFile("survey/heuristic.go"), "unused")
	if result.Stop != stop.Solved || result.Best.Round != 5 || len(result.Best.Candidate.Passed) != 3 {
		t.Fatalf("got %+v", result)
	}
	for i, wanted := range [][]string{
		{"must be **direct**", "func (x Index) First(object int) int", "(define (domain workshop)", "The smallest:", "(mapped s2)", "The largest:", "(mapped s8)"},
		{`"os" may not be imported`},
		{"heuristic.go:6:33: undefined: nothing"},
		{`the domain has no predicate or function "maped"`, "at heuristic.go:6"},
		{"with 3 objects, the check found: a plateau", "2 (walk s1 s0) +(at s0) -(at s1)", "The task:", misspelt, "Outcome: The file does not compile."},
	} {
		for _, text := range wanted {
			if !strings.Contains(prompts[i], text) {
				t.Errorf("prompt %d lacks %q:\n%s", i+1, text, prompts[i])
			}
		}
	}
}

func TestNoModelIsPaidWithoutAToolchain(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, in := range []*pointers.Instance{trail(3, true), printshop(t, 2, false)} {
		model := &script{files: []string{goalCount}}
		_, err := Synthesize(t.Context(), "", []*pointers.Instance{in}, Options{Options: refine.Options{Model: model}})
		if !errors.Is(err, sandbox.ErrToolchain) || model.prompts != nil {
			t.Errorf("%s: %v after %d prompts", FormatOf(in), err, len(model.prompts))
		}
	}
}

func TestBaselines(t *testing.T) {
	result, prompts := synthesize(t, Options{Strategy: Sample}, goalCount, workedFile("survey/heuristic.go"), misspelt)
	if len(slices.Compact(prompts)) != 1 || len(result.Attempts) != 3 || result.Best.Round != 2 {
		t.Errorf("samples are independent, and of two that solve all, the better guide wins: %+v", result)
	}
	result, prompts = synthesize(t, Options{Strategy: Coverage, Search: explore.Options{Algorithm: explore.HillClimbing}}, goalCount, workedFile("survey/heuristic.go"))
	if last := prompts[1]; result.Stop != stop.Solved || !strings.Contains(last, "hill climbing solved 0 of 3 tasks") || strings.Contains(last, "(walk s1") {
		t.Errorf("repair from coverage shows no state: %+v\n%s", result, last)
	}
}

// The prompt holds these up as direct, so they had better be.
func TestWorkedHeuristicsAreDirect(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("workshop", workedFile("workshop/domain.pddl")))
	for seed := range 50 {
		r := random.New(d, seed)
		init, goal := []string{"(bare)", "(fitted t0)"}[r.IntN(2)], ""
		for _, part := range []string{"p0", "p1", "p2", "p3"} {
			init += "(needs " + part + []string{" t0)", " t1)", " t2)"}[r.IntN(3)]
			goal += []string{"(cut " + part + ")", ""}[r.IntN(2)] + "(sealed " + part + ")"
		}
		in := testkit.Must(translator.ParseProblem(d, "p", "(define (problem p) (:domain workshop) (:objects p0 p1 p2 p3 - part t0 t1 t2 - tool) (:init "+init+") (:goal (and "+goal+")))"))
		if v := checkOne(t, viewing(workshop.New), in, Budget{}); v.Finding != explore.Direct {
			t.Fatalf("workshop, seed %d: %+v", seed, v)
		}
		if v := checkOne(t, viewing(survey.New), trail(2+seed, true).Shuffled(r.Rand), Budget{}); v.Finding != explore.Direct {
			t.Fatalf("survey, seed %d: %+v", seed, v)
		}
	}
}
