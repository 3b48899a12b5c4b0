package validate

import (
	"testing"

	"bfgp/domains"
	"bfgp/internal/testkit"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// What a problem adds to the budget must alone be enough, or some larger one would run out.
func TestTheBudgetOutgrowsALinearProgram(t *testing.T) {
	gripper, _ := domains.Find("gripper")
	d := testkit.Must(translator.ParseDomain("gripper", gripper.PDDL()))
	in := testkit.Must(translator.ParseProblem(d, "p", testkit.Must(gripper.Problem(10_000, 1))))
	p, _, err := pseudo.Load(d, "x", `
while some ball, dest, src, gripper where goal at(ball, dest) and not at(ball, dest) and at(ball, src) and free(gripper):
    travel at_robby to src
    pick(ball, src, gripper)
    travel at_robby to dest
    drop(ball, dest, gripper)`)
	m := ram.NewMachine(testkit.Must(p, err))
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	if status := m.RunFor(t.Context(), defaultBudget(in)-DefaultWork); status != ram.Solved {
		t.Errorf("%v after %d work", status, m.Work())
	}
}
