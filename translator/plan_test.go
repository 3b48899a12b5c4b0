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
		"1) (load p1 red depot)\n2) drive red depot ely",
		"load(p1, red, depot)\ndrive (red,depot,ely)",
		"0 : load(p1,red,depot) [1]\n1 : drive[red,depot,ely]",
		"load p1 red depot (1)\ndrive red depot ely (14)\n",
		"0: (load p1 red depot) [0.001]\n1: (drive red depot ely) [0.001]\nplan (cost: 2.0) [0.001]",
		"step 0: LOAD P1 RED DEPOT\n 1: DRIVE RED DEPOT ELY\n 2: REACH-GOAL\nplan cost: 2.000000",
		// FF
		"\nff: parsing domain file\n ... done.\nCueing down from goal distance:    2 into depth [1]\n   1   [1]\n   0\n\n" +
			"ff: found legal plan as follows\n\nstep    0: LOAD P1 RED DEPOT\n   1: DRIVE RED DEPOT ELY\n   \n\n" +
			"time spent:    0.00 seconds instantiating 3 easy, 0 hard action templates\n    0.00 seconds total time\n",
		// LPG
		"Searching ('.' = every 50 search steps):\n solution found: \n\nPlan computed:\n   Time: (ACTION) [action Duration; action Cost]\n" +
			" 0.0000: (LOAD P1 RED DEPOT) [D:1.00; C:1.00]\n 1.0000: (DRIVE RED DEPOT ELY) [D:1.00; C:1.00]\n\nMETRIC_VALUE = 14.00\nSolution number: 1\n",
		// ENHSP
		"Domain parsed\n|F|:5\n g(n)= 1.0 h(n)=2.0\nProblem Solved\n\nFound Plan:\n0.0: (load p1 red depot)\n1.0: (drive red depot ely)\n\n" +
			"Plan-Length:2\nMetric (Search):14.0\n",
		// Fast Downward
		"INFO     Running translator.\n12 initial candidates\n[t=0.1s, 9 KB] Solution found!\n[t=0.1s, 9 KB] Actual search time: 0.01s\n" +
			"load p1 red depot (0)\ndrive red depot ely (14)\n[t=0.1s, 9 KB] Plan length: 2 step(s).\nSolution found.\nLoad average is low\n",
		// Madagascar
		"Horizon 5: 90 variables\n0 UNSAT (0 decisions 0 conflicts)\nPLAN FOUND: 5 steps\nSTEP 0: load(p1,red,depot) drive(red,depot,ely)\n2 actions in the plan.\n# statistics\n",
		"STEP 0.9: load(p1,red,depot)\nSTEP 0.10: drive(red,depot,ely)\n",
	} {
		plan, err := ParsePlan(in, "f", text)
		if got := formatPlan(in, plan); err != nil || got != "(load p1 Red depot)\n(drive Red depot Ely)\n" {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	for _, text := range []string{
		"; nothing to do\n",
		"ff: parsing domain file\nff: goal can be simplified to TRUE. The empty plan solves it\n",
		"Plan computed:\n No action in solution.\n\nSolution number: 1",
		"Found Plan:\n\nPlan-Length:0",
	} {
		if plan, err := ParsePlan(in, "f", text); len(plan) != 0 || err != nil {
			t.Errorf("%q gave %v, %v", text, plan, err)
		}
	}
}

func TestLogMistakes(t *testing.T) {
	for _, c := range [][2]string{
		{"§ff: parsing domain file\nproblem proven unsolvable.", "expected a step"},
		{"PLAN FOUND: 5 steps\n§2 actions in the plan.", "does not list its steps"},
		{"§time spent: 0.1 seconds", "does not list its steps"},
		{"Parsing\n§0: (load p1 red depot)\nFound Plan:\n", "outside the plan"},
		{"Solution found!\nload p1 red depot (1)\nPlan length: 1 step(s).\nSolution found!\n§load p2 red ely (1)", "outside the plan"},
		{"ff: found legal plan as follows\nstep 0: LOAD P1 RED DEPOT\n§Segmentation fault", "expected a step"},
	} {
		wantMistake(t, c[0], c[1], func(text string) error {
			_, err := ParsePlan(postProblem(), "f", text)
			return err
		})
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
		{"§lode(p1, red, depot)", `unknown action "lode"`, true},
		{"3: §REACH-GOAL\n4: LOAD P1 RED DEPOT", `unknown action "REACH-GOAL"`, true},
		{"3: load p1 red depot§, then drive", "expected the end of the step", false},
		{"3: load p1 red depot §# first", "looks like a comment", false},
		{"(load p1 red depot §// first)", "looks like a comment", false},
		{"\x1b§[32m(load p1 red depot)", "colour code", false},
		{"§```", "Markdown code fence", false},
		{"load(§'p1', 'red', 'depot')", `write "p1" without`, false},
		{"(§!load p1 red depot)", `write "load" without`, false},
		{"(load p1 red depot) §[drive red depot ely]", "expected a duration", false},
		{"plan cost: 1\n§(lode p1)", "outside the plan", false},
		{"time spent: 1\n  §3: LODE P1", "outside the plan", false},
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
