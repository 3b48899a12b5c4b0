package export_test

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

//go:embed testdata/grid.pddl
var gridText string

func grid() *pointers.Domain { return testkit.Must(translator.ParseDomain("grid", gridText)) }

// symbol is a predicate over nodes.
type symbol struct {
	name  string
	arity int
}

// author writes random PDDL for the domain in testdata/grid.pddl.
type author struct {
	*rand.Rand
	free     []symbol // may be negated
	positive []symbol
	vars     int
}

var gridSymbols = []symbol{{"line", 2}, {"closed", 2}, {"on", 1}, {"marked", 1}, {"tagged", 1}, {"joined", 2}, {"live", 1}}

func newAuthor(seed int) *author {
	return &author{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), free: slices.Clone(gridSymbols)}
}

func (a *author) pick(items ...string) string { return items[a.IntN(len(items))] }

// term prefers the innermost variables.
func (a *author) term(scope []string) string {
	return scope[max(a.IntN(len(scope)), a.IntN(len(scope)))]
}

func (a *author) atom(s symbol, scope []string) string {
	text := "(" + s.name
	for range s.arity {
		text += " " + a.term(scope)
	}
	return text + ")"
}

func (a *author) leaf(scope []string) string {
	var text string
	switch n := a.IntN(10); {
	case n < 3 && a.positive != nil:
		return a.atom(a.positive[a.IntN(len(a.positive))], scope)
	case n == 3:
		text = fmt.Sprintf("(= %s %s)", a.term(scope), scope[a.IntN(len(scope))])
	case n == 4:
		text = fmt.Sprintf("(%s (%s %s) %d)", a.pick("<", "<=", "=", ">=", ">"), a.pick("load", "rating"), a.term(scope), a.IntN(3))
	default:
		text = a.atom(a.free[a.IntN(len(a.free))], scope)
	}
	return fmt.Sprintf(a.pick("%s", "%s", "(not %s)"), text)
}

func (a *author) quantified(quantifier string, scope []string, body func(scope []string) string) string {
	a.vars++
	v := fmt.Sprint("?v", a.vars)
	return fmt.Sprintf("(%s (%s - %s) %s)", quantifier, v, a.pick("node", "node", "plant"), body(append(slices.Clip(scope), v)))
}

func (a *author) formula(scope []string, depth int) string {
	switch op := a.pick("and", "and", "or", "or", "exists", "forall", ""); {
	case depth == 0 || op == "":
		return a.leaf(scope)
	case op == "and" || op == "or":
		return fmt.Sprintf("(%s %s %s)", op, a.formula(scope, depth-1), a.formula(scope, depth-1))
	default:
		return a.quantified(op, scope, func(scope []string) string { return a.formula(scope, depth-1) })
	}
}

// randomGrid adds pairs of predicates that are derived from each other and from
// those before them. It returns the domain and all that it derives.
func randomGrid(seed, pairs int) (string, []symbol) {
	a, params := newAuthor(seed), []string{"?a", "?b"}
	derived := []symbol{{"joined", 2}, {"live", 1}, {"dark", 1}, {"strained", 1}, {"safe", 1}}
	var predicates, rules strings.Builder
	head := func(s symbol) string {
		return "(" + s.name + []string{"", " ?a - node", " ?a ?b - node"}[s.arity] + ")"
	}
	for i := range pairs {
		a.positive = []symbol{{fmt.Sprint("p", i), a.IntN(3)}, {fmt.Sprint("q", i), 1 + a.IntN(2)}}
		for _, s := range a.positive {
			predicates.WriteString(head(s))
			for depth := 1; depth <= 3; depth += 2 {
				fmt.Fprintf(&rules, "(:derived %s %s)\n", head(s), a.formula(append([]string{"hub"}, params[:s.arity]...), depth))
			}
		}
		a.free, derived = append(a.free, a.positive...), append(derived, a.positive...)
	}
	return strings.NewReplacer("; more predicates", predicates.String(), "; more rules", rules.String()).Replace(gridText), derived
}

var gridNodes = []string{"hub", "g0", "g1", "n0", "n1", "n2"}

func gridProblem(facts, goal string) string {
	return fmt.Sprintf("(define (problem p) (:objects g0 g1 - plant n0 n1 n2 - node) (:init %s) (:goal %s))", facts, goal)
}

// facts leaves some numbers undefined.
func (a *author) facts() string {
	var text strings.Builder
	fmt.Fprintf(&text, "(crew %s)", a.pick(gridNodes...))
	for _, n := range gridNodes {
		for range 2 {
			fmt.Fprintf(&text, a.pick("(line %s %s)", "(line %[1]s %[2]s) (closed %[1]s %[2]s)"), n, a.pick(gridNodes...))
		}
		for _, p := range []string{"on", "marked"} {
			if a.IntN(3) > 0 {
				fmt.Fprintf(&text, "(%s %s)", p, n)
			}
		}
		for _, f := range []string{"load", "rating"} {
			if a.IntN(8) > 0 {
				fmt.Fprintf(&text, "(= (%s %s) %d)", f, n, a.IntN(3))
			}
		}
	}
	return text.String()
}

// listing is pseudo-code that puts in the plan all nodes, or pairs, for which a condition on x and y holds.
func listing(arity int, condition string) string {
	format := [...]string{"if %s:\n    note(hub, hub)\n", "for x in node where %s:\n    note(x, x)\n", "for x, y in node where %s:\n    note(x, y)\n"}
	return fmt.Sprintf(format[arity], condition) + "rest()\n"
}

func (s symbol) applied() string { return s.name + [...]string{"()", "(x)", "(x, y)"}[s.arity] }

// compareRuns checks the planners against the machine, and counts its verdicts.
func compareRuns(t *testing.T, c toolchain, tree *pseudo.Tree, problems []string) map[validate.Verdict]int {
	t.Helper()
	verdicts, program := map[validate.Verdict]int{}, testkit.Must(tree.Lower())
	for i, got := range c.run(t, tree, problems) {
		in, err := translator.ParseProblem(tree.Domain, "problem", problems[i])
		if err != nil || in.Goal.Unexpanded {
			verdicts[validate.Unreadable]++
			cause := "take it out of :init"
			if err == nil {
				cause = pointers.ErrUnexpanded.Error()
			}
			if got.Status != 2 || !strings.Contains(string(got.Stderr), cause) {
				t.Fatalf("%.3000s\ngot %.300v\nwant %s (%v)", problems[i], got, cause, err)
			}
			continue
		}
		verdict, plan := reference(t, program, in, 0)
		verdicts[verdict]++
		if !got.matches(plan) {
			t.Fatalf("%.9000s\ngot %v\nwant %v\n%s", problems[i], got, verdict, plan)
		}
	}
	return verdicts
}

// gridTour solves a large problem, which has no crew, or else changes all that the rules
// read. Its last loop never ends if the hub is marked, dark and off.
const gridTour = `if not (some a in node where crew(a)):
    for a, b in meter where goal paired(a, b):
        pair(a, b)
    stop
for a, b in node where line(a, b):
    switch(a, b)
    draw(b)
    if marked(a):
        toggle(b)
        connect(a)
    elif strained(b):
        shed()
    travel crew to b
    %s
while marked(hub) and dark(hub) and not on(hub):
    for a, b in node where line(a, b):
        switch(a, b)
        switch(a, b)
`

func gridProgram(derived []symbol) string {
	var report strings.Builder
	for _, s := range derived {
		report.WriteString(listing(s.arity, s.applied()))
	}
	return fmt.Sprintf(gridTour, strings.ReplaceAll(report.String(), "\n", "\n    "))
}

// One planner in each language is built for all of this, since that takes most of the time.
func TestRulesAndGoalsGiveTheMachinesPlans(t *testing.T) {
	t.Parallel()
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		seed := 3**firstSeed + int(c.Language)
		text, derived := randomGrid(seed, 3)
		d := testkit.Must(translator.ParseDomain("grid", text))
		tour := testkit.Must(testkit.Must(pseudo.Parse(grid(), "tour", gridProgram(nil))).Lower()) // ends in the same state, sooner
		tree := testkit.Must(pseudo.Parse(d, "tour", gridProgram(derived)+goalReport()))
		problems := append(largeProblems(), gridProblem("(live hub)", "(and)"), gridProblem("(not (joined hub hub))", "(and)"))
		a := newAuthor(seed)
		for range 20 {
			facts := a.facts()
			problems = append(problems, gridProblem(facts, a.goal(t, tour, facts)))
		}
		verdicts := compareRuns(t, c, tree, problems)
		if verdicts[validate.Solved] < 5 || verdicts[validate.Unreadable] != 3 {
			t.Errorf("too little is compared: %v", verdicts)
		}
	})
}
