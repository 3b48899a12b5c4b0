package repair

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/towers"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

// kitchen has dishes to cook, each in one pot and after its parts, which form a chain.
func kitchen(sizes ...int) (problems []*pointers.Instance) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain kitchen) (:requirements :adl :numeric-fluents) (:types dish pot)
	  (:predicates (part ?e ?d - dish) (fits ?d - dish ?p - pot) (clean ?p - pot) (cooked ?d - dish) (last ?d - dish)) (:functions (stirs ?d - dish))
	  (:action wash :parameters (?p - pot) :effect (clean ?p))
	  (:action stir :parameters (?d - dish) :effect (increase (stirs ?d) 1))
	  (:action cook :parameters (?d - dish ?p - pot)
	    :precondition (and (fits ?d ?p) (clean ?p) (forall (?e - dish) (imply (part ?e ?d) (cooked ?e))))
	    :effect (and (cooked ?d) (not (clean ?p)))))`))
	for _, n := range sizes {
		objects, init := "", ""
		for i := range n {
			objects += fmt.Sprint(" d", i)
			init += fmt.Sprintf(" (fits d%d p%d) (= (stirs d%[1]d) 0)", i, i/2%2)
			if i > 0 {
				init += fmt.Sprintf(" (part d%d d%d)", i, i-1)
			}
		}
		problems = append(problems, testkit.Must(translator.ParseProblem(d, "p", fmt.Sprintf(`(define (problem p) (:domain kitchen)
		  (:objects%s - dish p0 p1 - pot) (:init (last d%d)%s) (:goal (and (cooked d0) (= (stirs d0) %d))))`, objects, n-1, init, n-1))))
	}
	return problems
}

const cooking = `for d where goal cooked(d):
    make cooked(d)
    find e where "last"(e)
    whisk(d, distance from e to d along part)

define suits(d, p): fits(d, p)

to make cooked(d):
    for e where part(e, d):
        make cooked(e)
    choose p in pot where suits(d, p)
    make clean(p)
    cook(d, p)

to make clean(p):
    wash(p)

to whisk(d, n):
    if n > 0:
        stir(d)
        whisk(d, n - 1)
`

const cookingByMarks = `for d where goal cooked(d):
    prepare(d)
    for e in dish where below(e):
        stir(d)

to prepare(d):
    for e where part(e, d):
        mark below(e)
        prepare(e)
    find p where fits(d, p)
    wash(p)
    cook(d, p)
`

func TestRepairsReachIntoProceduresAndMethods(t *testing.T) {
	for _, c := range []struct{ name, program, old, text string }{
		{"a recursive call", towers.Program, "shift(e, c, b, a)", "??"},
		{"an action in a procedure", towers.Program, "move(d, a, b)", "??"},
		{"arguments of a call", towers.Program, "shift(e, a, c, b)", "shift(e, a, ??, ??)"},
		{"exchanged arguments", towers.Program, "shift(e, c, b, a)", "shift(e, b, c, a)"},
		{"no call at all", towers.Program, "shift(d, a, b, c)\n\n", "\n"},
		{"a missing make", cooking, "    make clean(p)\n", ""},
		{"a hole for a make", cooking, "make cooked(e)", "??"},
		{"an argument of a make", cooking, "make clean(p)", "make clean(??)"},
		{"a wrong subgoal", cooking, "make cooked(e)", "make cooked(d)"},
		{"a hole in a definition", cookingByMarks, "below(e):\n        stir(d)", "counts(e):\n        stir(d)\ndefine counts(e in dish): ??"},
		{"a hole for a named number", cooking, "n - 1)", "less(n))\ndefine less(n in number): ??"},
		{"a wrong definition", cooking, ": fits(d, p)", ": not fits(d, p)"},
		{"a number", cooking, "whisk(d, n - 1)", "whisk(d, ??)"},
		{"an operator", cooking, "n - 1", "n + 1"},
		{"a test of a number", cooking, "if n > 0", "if ??"},
		{"the end of a path", cooking, "from e to d", "from ?? to d"},
		{"a path the wrong way", cooking, "from e to d", "from d to e"},
		{"a test of a mark", cookingByMarks, "where below(e)", "where ??"},
		{"unmark for mark", cookingByMarks, "mark below", "unmark below"},
	} {
		t.Run(c.name, func(t *testing.T) {
			problems := kitchen(1, 2, 3, 5, 9)
			if c.program == towers.Program {
				problems = towers.Problems(1, 2, 3, 10, 12)
			}
			text := "# as typed\n" + strings.Replace(c.program, c.old, c.text, 1)
			tree := testkit.Must(pseudo.Parse(problems[0].Domain, "p", text))
			r, err := Tree(t.Context(), tree, problems[:4], Options{Threads: 1, Effort: 300_000_000})
			if err != nil || r.Stop != Repaired {
				t.Fatalf("%v, %v", r.Stop, err)
			}
			rewritesAndGeneralizes(t, r, text, problems[4])
		})
	}
}

func rewritesAndGeneralizes(t *testing.T, r Result, text string, unseen *pointers.Instance) {
	t.Helper()
	mended := testkit.Must(r.Rewrite(text))
	p, _, err := pseudo.Load(unseen.Domain, "mended", mended)
	if err != nil || !strings.HasPrefix(mended, "# as typed\n") {
		t.Fatalf("%v in\n%s", err, mended)
	}
	if failure := validate.Explain(t.Context(), p, unseen, validate.Options{}); failure != nil {
		t.Errorf("%s%v", mended, failure)
	}
}

func TestListingsWithProceduresAreMendedAsTrees(t *testing.T) {
	problems := kitchen(1, 2, 3, 9)
	d := problems[0].Domain
	right := testkit.Must(testkit.Must(pseudo.Parse(d, "p", cookingByMarks)).Lower())
	for _, op := range []ram.Op{ram.MarkAtom, ram.Invoke} {
		holed := *right
		holed.Lines, holed.Queries = slices.Clone(right.Lines), nil
		holed.Lines[slices.IndexFunc(holed.Lines, func(in ram.Instruction) bool { return in.Op == op })] = ram.Instruction{}
		text := "# as typed\n" + holed.String()
		r, err := Listing(t.Context(), testkit.Must(ram.Parse(d, "p", text)), problems[:3], Options{Threads: 1, HolesOnly: true})
		if err != nil || r.Stop != Repaired || r.Tree != nil || len(r.Origins) != len(r.Program.Lines) {
			t.Fatalf("got %+v, %v", r, err)
		}
		rewritesAndGeneralizes(t, r, text, problems[3])
	}
}
