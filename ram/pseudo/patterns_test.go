package pseudo_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// tanks has a predicate and a fluent of one name, and a derived predicate.
const tanks = `(define (domain tanks) (:types tank)
 (:predicates (heat ?t - tank) (full ?t - tank) (seen ?t - tank))
 (:functions (level ?t - tank) (heat ?t - tank))
 (:derived (full ?t - tank) (>= (level ?t) 3))
 (:action fill :parameters (?t - tank) :effect (increase (level ?t) 1))
 (:action warm :parameters (?t - tank) :effect (and (heat ?t) (increase (heat ?t) 1)))
 (:action pour :parameters (?a ?b - tank) :precondition (>= (level ?a) 1) :effect (and (decrease (level ?a) 1) (increase (level ?b) 1)))
 (:action see :parameters (?t - tank) :effect (seen ?t)))`

func tankProblem(objects, init, goal string) *pointers.Instance {
	d := testkit.Must(translator.ParseDomain("tanks", tanks))
	text := fmt.Sprintf("(define (problem p) (:domain tanks) (:objects %s - tank) (:init %s) (:goal (and %s)))", objects, init, goal)
	return testkit.Must(translator.ParseProblem(d, "p", text))
}

const threeTanks = "(= (level a) 0) (= (level b) 2) (= (level c) 5) (= (heat a) 0) (= (heat b) 1) (= (heat c) 0) (heat c)"

func TestProgramsReadNumericGoals(t *testing.T) {
	for _, c := range []struct {
		name, goal, program, plan string
		status                    ram.Status
	}{
		{"a chain", "(<= (+ (level b) 1) (level a)) (>= (level c) (+ 1.0 (level a)))",
			"for x, y where goal level(x) + 1 <= level(y):\n while level(y) <= level(x): fill(y)", "fill a,fill a,fill a", ram.Solved},
		{"wanted numbers", "(= (level a) 1) (= 4 (level b))",
			"for t:\n while level(t) < goal level(t): fill(t)", "fill a,fill b,fill b", ram.Solved},
		{"the largest bound", "(>= (level a) 0.5) (<= 1.5 (level a)) (>= (level c) 4)",
			"while some t where level(t) < goal (level(t) >= _):\n find u where level(u) > goal (level(u) >= _) maximizing level(u)\n pour(u, t)",
			"pour c a,pour b a", ram.Solved},
		{"groups", "(not (and (= (level a) (level b)) (= (heat b) (heat a)))) (= (level a) (level b)) (= (heat c) (heat a))",
			"for x, y where x < y and goal (heat(x) != heat(y) or level(x) != level(y)):\n while level(x) < level(y): fill(x)", "fill a,fill a", ram.Solved},
		{"a conjunction", "(= (level a) (level b)) (= (heat a) (heat b)) (= (level a) (level c))",
			"find x, y where goal (level(x) == level(y) and heat(x) == heat(y))\nsee(y)", "see b", ram.Incorrect},
		{"the best wanted number", "(= (level a) 1) (= (level b) 7) (= (level c) -2)",
			"find t in tank minimizing goal level(t)\nsee(t)", "see c", ram.Incorrect},
		{"decimals among integers", "", "for t where level(t) < 2.5 and level(t) > -0.5 and level(t) != 2.0: see(t)", "see a", ram.Solved},
		{"namesakes", "(heat b)", "for t where heat(t): see(t)\nfor t where heat(t) > 0 and goal heat(t): warm(t)", "see c,warm b", ram.Solved},
		{"derived atoms", "(full a) (full b)", "for t, u in tank where not full(t): fill(t)", "fill a,fill a,fill a,fill b", ram.Solved},
	} {
		in := tankProblem("a b c", threeTanks, c.goal)
		tree, err := pseudo.Parse(in.Domain, c.name, c.program)
		if err != nil {
			t.Fatal(err)
		}
		p := reloaded(t, tree)
		listed := testkit.Must(ram.Parse(in.Domain, c.name, p.String()))
		for _, p := range []*ram.Program{p, listed, reloaded(t, pseudo.Recover(listed))} {
			got := run(p, in, 1e4)
			var plan []string
			for _, action := range got.plan {
				words := []string{in.Domain.Schemas[action.Schema].Name}
				for _, o := range action.Args {
					words = append(words, in.Objects[o].Name)
				}
				plan = append(plan, strings.Join(words, " "))
			}
			if got.status != c.status || strings.Join(plan, ",") != c.plan || p.ReadsGoal() != strings.Contains(c.program, "goal") {
				t.Errorf("%s: %v with %v from\n%s", c.name, got.status, plan, p)
			}
		}
	}
}

func TestALoopOverAPatternIsLinearInTheGoal(t *testing.T) {
	const n = 2000
	var objects, goal strings.Builder
	for i := range n {
		fmt.Fprintf(&objects, "t%d ", i)
		fmt.Fprintf(&goal, "(<= (+ (level t%d) 1) (level t%d))", i, (i+n/2)%n)
	}
	in := tankProblem(objects.String(), "", goal.String())
	p, _, err := pseudo.Load(in.Domain, "p", "for a, b where goal level(a) + 1 <= level(b): see(b)")
	if err != nil {
		t.Fatal(err)
	}
	m := ram.NewMachine(p)
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	m.Run(t.Context(), 1e8)
	if m.Actions() != n || m.Work() > 20*n {
		t.Errorf("%d actions with work %d", m.Actions(), m.Work())
	}
}

func TestPatternsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"goal load(x)-1<load(y)":                      "goal load(x) - 1 < load(y)",
		"goal(load(x) = 4.0)":                         "goal load(x) == 4",
		"goal load(x)":                                "goal load(x) == _",
		"goal not load(x) < .50":                      "goal load(x) >= 0.5",
		"goal not (marked(x) and load(y) > _)":        "goal (not marked(x) or load(y) <= _)",
		"goal (marked(x) and not marked(y))":          "goal marked(x) and goal not marked(y)",
		"goal (load(x) + 1) * -load(y) > (2 + 3) + 4": "goal (load(x) + 1) * (0 - load(y)) > 2 + 3 + 4",
		"(goal load(x)) > load(x)":                    "goal (load(x) == _) > load(x)",
		"goal load(x) < goal (load(y) == _)":          "goal (load(x) == _) < goal load(y)",
		"goal load(??) < load(??)":                    "goal (load(??) < load(??))",
	} {
		const lead = "find x in truck, y in truck where "
		tree, err := pseudo.Parse(depot(), "p", lead+text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := tree.String(); got != lead+want+"\n" {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestMistakesInPatternsAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"goal load(x) > load(x)":                               `put "goal" on the right`,
		"load(x) < goal (load(x) > 3)":                         `needs exactly one "_"`,
		"load(x) < goal (load(x) > _ and marked(x))":           "one conjunct of the goal",
		"load(x) < goal marked(x)":                             "marked is a predicate, not a number",
		"goal (load(x) or marked(x))":                          "load is a number; compare it",
		"goal load(x) + 1":                                     "must be compared with something",
		"goal (x != home or marked(x))":                        "x is an object",
		"goal (marked(x) or can mark(x))":                      "only what a goal can have",
		"goal (some y where marked(y))":                        "only atoms and comparisons",
		"goal load(x) < ??":                                    `any number is "_"`,
		"goal laod(x) < 3":                                     `did you mean "load"?`,
		"goal load(home) < 3":                                  "home has type place",
		"load(x) < 0.12345678901234567891":                     "more than the limit of 18 significant digits",
		"distance 3 < 4":                                       `a name must follow "distance"`,
		"goal load(x) < 1+2+3+4+5+6+7":                         "too large",
		"goal load(x) < 1" + strings.Repeat(" - load(x)", 1e3): "operators in a row",
	} {
		if _, err := pseudo.Parse(depot(), "p", "find x in truck where "+text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", text, err, want)
		}
	}
}

func TestAFluentWithAPredicatesNamePrintsAsAFluent(t *testing.T) {
	in := tankProblem("a b c", threeTanks, "")
	tree := testkit.Must(pseudo.Parse(in.Domain, "p", "for t where heat(t): see(t)"))
	fluent, _ := in.Domain.FunctionNames().Find("heat")
	tree.Body[0].Cond.A.Func = pointers.FuncID(fluent)
	if got := tree.String(); !strings.Contains(got, "heat(t) != 0") {
		t.Errorf("got %s", got)
	}
}
