package translator

import (
	"errors"
	"testing"

	"bfgp/pointers"
)

func formatPlan(in *pointers.Instance, plan []pointers.Action) (text string) {
	for _, a := range plan {
		text += FormatAction(in, a) + "\n"
	}
	return text
}

func TestPlanSpellings(t *testing.T) {
	in := postProblem()
	for _, text := range []string{
		"(load p1 red depot)\n(drive red depot ely)\n; cost = 14 (general cost)\n",
		"\uFEFF( LOAD P1 RED DEPOT )\r\n\r\n\t(Drive Red Depot Ely) ; café\r\n",
		"0: (load p1 red depot)\n1:(drive red depot ely)",
		"1. (load p1 red depot)\n2. (drive red depot ely)",
		"0.001: (load p1 red depot) [1.000]\n10.000 : (drive red depot ely)[D:1.00; C:0.10]",
		"step    0: LOAD P1 RED DEPOT\r\n        1: DRIVE RED DEPOT ELY ; done",
	} {
		plan, err := ParsePlan(in, "f", text)
		if got := formatPlan(in, plan); err != nil || got != "(load p1 Red depot)\n(drive Red depot Ely)\n" {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	if plan, err := ParsePlan(in, "f", "; nothing to do\n"); len(plan) != 0 || err != nil {
		t.Errorf("the empty plan gave %v, %v", plan, err)
	}
}

func TestPlanMistakes(t *testing.T) {
	in := postProblem()
	for _, c := range []struct {
		text, cause string
		invalid     bool
	}{
		{"(§lode p1 red depot)", `unknown action "lode"; did you mean "load"?`, true},
		{"(load p1 §rod depot)", `unknown object "rod"; did you mean "Red"?`, true},
		{"§(load p1 red)", `"load" takes 3 arguments, not 2`, true},
		{"(lode)\n§(load p1", "never closed", false},
		{"(load p1\n§(load p1)", `expected an object or ")"`, false},
		{"§Solution found", "expected a step", false},
		{"§[1\n(load p1 red depot) [1]", "never closed", false},
		{"§1: (load p1 red depot)", "put the steps in order", false},
	} {
		wantMistake(t, "2: (load p1 red depot)\n"+c.text, c.cause, func(text string) error {
			plan, err := ParsePlan(in, "f", text)
			if step, invalid := errors.AsType[*StepError](err); invalid != c.invalid || invalid && (step.Step != 2 || len(plan) != 1) {
				t.Errorf("%q gave %d steps and %#v", text, len(plan), err)
			}
			return err
		})
	}
}
