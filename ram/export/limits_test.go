package export_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// agrees checks that a planner gives the machine's plan for each problem.
func (c toolchain) agrees(t *testing.T, tree *pseudo.Tree, problems []string) {
	p := testkit.Must(tree.Lower())
	for i, got := range c.run(t, tree, problems) {
		_, plan := reference(t, p, testkit.Must(translator.ParseProblem(tree.Domain, "problem", problems[i])), 0)
		if plan == nil || !got.matches(plan) {
			t.Fatalf("%s\ngot %.2000v\nwant %.2000s", problems[i], got, plan)
		}
	}
}

func TestLongChainsDoNotNest(t *testing.T) {
	t.Parallel()
	chains := func(elifs int) *pseudo.Tree {
		var text strings.Builder
		text.WriteString("var c = first car\nif on(c) and at-ferry(p0):\n    pass\n")
		for i := range elifs {
			fmt.Fprintf(&text, "elif distance at-ferry(p0) == %d:\n    board(c, p0)\n", elifs-i)
		}
		text.WriteString("else:\n    travel at-ferry to p0\n    debark(c, p0)\n")
		text.WriteString("if at(c, p0)" + strings.Repeat(" and next c", 120) + ":\n    board(c, p0)\nif on(c):\n")
		for i := range 120 {
			fmt.Fprintf(&text, "    find p%d in port where at-ferry(p%[1]d) and lane(p%[1]d, p%d)\n", i+1, i)
		}
		return ferry("var p0 = first port\n" + text.String() + "    debark(c, p120)\n")
	}
	var cars strings.Builder
	for i := range 121 {
		fmt.Fprintf(&cars, "c%d ", i)
	}
	problem := func(facts string) string {
		return fmt.Sprintf("(define (problem p) (:objects %s - car a b - port) (:init (on c0) (on c120) (lane a a) (lane b a) %s) (:goal (and)))", &cars, facts)
	}
	problems := []string{problem("(at-ferry a)"), problem("(at-ferry b)"), problem("(at-ferry b) (at c0 a)"), problem("(at-ferry a) (at c0 a)"), problem("")}
	short := chains(40)
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		if !c.checkedOnly(t, short) {
			c.agrees(t, short, problems)
		}
	})
	long := chains(3000)
	_, plan := reference(t, testkit.Must(long.Lower()), testkit.Must(translator.ParseProblem(long.Domain, "p", problems[3])), 0)
	if got := toolchains[0].run(t, long, problems[3:4])[0]; !got.matches(plan) || plan[0] != '(' {
		t.Errorf("got %v\nwant %s", got, plan)
	}
}

func TestArithmeticTooDeepForPythonIsRefused(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", "(define (domain d) (:functions (n)) (:action add :effect (assign (n) (+"+strings.Repeat(" (n)", 200)+"))))"))
	if _, err := export.Planner(testkit.Must(pseudo.Parse(d, "p", "add()")), export.Python); err == nil {
		t.Error("no error")
	}
}
