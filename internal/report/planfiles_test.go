package report

import (
	"fmt"
	"testing"

	"bfgp/translator"
)

func TestPlanFiles(t *testing.T) {
	for want, names := range map[string][]string{
		"[a.b.plan x/a.plan a.plan] <nil>":                     {"a.b.pddl", "x/a.pddl", "a"},
		"[] p.pddl and P.txt would both write the plan P.plan": {"p.pddl", "P.txt"},
	} {
		var problems []translator.Problem
		for _, name := range names {
			problems = append(problems, translator.Problem{Name: name, Relative: name})
		}
		if got := fmt.Sprint(PlanFiles(problems)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Stream borrows each instance, whose memory the next problem overwrites.
