package export_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/ram"
	"bfgp/translator"
	"bfgp/validate"
)

// goalReport is pseudo-code that puts in the plan what it can see of the goal.
func goalReport() string {
	var text strings.Builder
	for _, s := range gridSymbols {
		text.WriteString(listing(s.arity, "goal "+s.applied()) + listing(s.arity, "goal not "+s.applied()))
	}
	for _, condition := range []string{
		"goal load(x) == _", "goal load(x) == 1", "goal load(x) > 0", "goal load(x) != _", "goal load(x) <= 1.5", "goal (rating(x) < _)",
		"goal (on(x) or not tagged(x))", "goal (on(x) or load(x) >= _)", "goal 0 - load(x) < 1",
		"load(x) >= goal (load(x) >= _) and goal load(x) >= _", "goal (load(x) <= _) == 2", "goal load(x) > 0.5",
	} {
		text.WriteString(listing(1, condition))
	}
	for _, condition := range []string{
		"goal load(x) + 1 <= load(y)", "goal load(x) != load(y)", "goal load(x) + load(y) + _ > 2 * rating(x) / _",
		"goal (load(x) != load(y) or on(x) and not on(y))",
	} {
		text.WriteString(listing(2, condition))
	}
	return text.String()
}

// conjunct is a part of a goal, often one that goalReport can see, in one of its spellings.
func (a *author) conjunct(scope []string, depth int) string {
	x, y := a.term(scope), a.term(scope)
	switch n := a.IntN(10); {
	case depth > 0 && n < 3:
		return a.quantified("forall", scope, func(scope []string) string { return a.conjunct(scope, depth-1) })
	case depth > 0 && n < 6:
		return a.quantified("forall", scope, func(scope []string) string {
			format := a.pick("(imply %s %s)", "(or %[2]s (not %[1]s))", "(not (and %s (not %s)))", "(and %s %s)")
			return fmt.Sprintf(format, a.formula(scope, a.IntN(3)), a.conjunct(scope, depth-1))
		})
	case n%3 == 0:
		return a.formula(scope, a.IntN(3))
	}
	return strings.NewReplacer("X", x, "Y", y, "N", a.pick("0", "1", "1.0", "2", "1.5", "-1")).Replace(a.pick(
		"(= (load X) N)", "(= N (LOAD X))", "(not (= N (load X)))", "(not (<= (load X) N))", "(>= (load X) N)", "(>= N (load X))",
		"(> N (rating X))", "(imply (tagged X) (on X))", "(or (<= N (load X)) (or (on X)))", "(< (- (load X)) 1)", "(or (and (>= (load X) N) (on Y)))",
		"(>= (load Y) (+ 1 (load X)))", "(not (= (load X) (load Y)))", "(< (/ (* (rating X) 2) 4) (+ (+ N (load Y)) (load X)))",
		"(not (and (= (load Y) (load X)) (imply (on X) (on Y))))", "(not (exists (?e - node) (and (line X ?e) (on ?e))))",
	))
}

// largeProblems have a goal that is linear only by its guards, and one that is too large to list.
func largeProblems() []string {
	const meters = 1000
	var objects, facts strings.Builder
	for i := range meters {
		fmt.Fprintf(&objects, "m%d ", i)
		fmt.Fprintf(&facts, "(near m%d m%d)", i, (i+1)%meters)
	}
	problem := func(goal string) string {
		return fmt.Sprintf("(define (problem large) (:objects %s - meter) (:init %s) (:goal %s))", &objects, &facts, goal)
	}
	return []string{
		problem(`(forall (?a ?b ?c - meter) (imply (and (near ?b ?c) (or (near ?a ?b) (= ?a ?b)) (not (exists (?d - meter) (and (near ?d ?a) (= ?d m7)))))
			(paired ?a ?c)))`),
		problem("(forall (?a ?b - meter) (or " + strings.Repeat("(paired ?a ?b) ", 200) + "))"),
	}
}

// goal draws conjuncts. It keeps mostly those that the program meets, because only then is there a plan to compare.
func (a *author) goal(t *testing.T, p *ram.Program, facts string) string {
	var kept []string
	for range 30 {
		conjunct := a.conjunct(gridNodes, a.IntN(3))
		in := testkit.Must(translator.ParseProblem(p.Domain, "problem", gridProblem(facts, conjunct)))
		if verdict, _ := reference(t, p, in, 0); verdict == validate.Solved || a.IntN(100) == 0 {
			kept = append(kept, conjunct)
		}
	}
	return "(and " + strings.Join(kept, "\n") + ")"
}
