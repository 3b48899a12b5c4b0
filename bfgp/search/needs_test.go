package search

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// solutions exhausts a search, and lists what it finds.
func solutions(t *testing.T, s *Search) (found []string) {
	for {
		p, stop := s.Advance(t.Context(), math.MaxInt64, math.MaxInt64)
		if stop != Found {
			slices.Sort(found)
			return found
		}
		found = append(found, p.String())
	}
}

// With a line to spare, solutions come with every kind of useless line and loop.
func TestNeedsLoseNoSolution(t *testing.T) {
	for _, test := range []struct {
		domain  string
		dialect Dialect
		lines   int
	}{
		{"find", Goto, 6}, {"reverse", Goto, 7}, {"reverse", Structured, 7},
		{"triangular_sum", Goto, 6}, {"fibonacci", Structured, 7}, {"select", Structured, 7},
		{"select", Goto, 7}, {"fibonacci", Goto, 7},
	} {
		t.Run(fmt.Sprint(test.domain, test.dialect), func(t *testing.T) {
			all := builtin(test.domain).Instances()
			x := testkit.Must(NewExamples(slices.Concat(all[1:2], all[len(all)-1:])))
			c := Config{Dialect: test.dialect, Lines: test.lines}
			if test.domain == "select" {
				c.ExtraPointers = 1
			}
			compareWithoutNeeds(t, x, c)
		})
	}
}

// An action of two pointers can be given the wrong one, and a step that is taken back reaches only the second object.
func TestDeliveriesLoseNoSolution(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain lamps) (:predicates (lit ?x))
	  (:action light :parameters (?x ?y) :effect (lit ?x)))`))
	for _, goal := range []string{"(lit b)", "(lit c)", "(lit h)", "(and (lit b) (not (lit c)))", "(forall (?x) (lit ?x))"} {
		in := testkit.Must(translator.ParseProblem(d, "p", "(define (problem p) (:domain lamps) (:objects a b c d e f g h) (:init) (:goal "+goal+"))"))
		x := testkit.Must(NewExamples([]*pointers.Instance{in}))
		for _, c := range []Config{{Dialect: Goto, Lines: 5}, {Dialect: Goto, Lines: 6}, {Dialect: Structured, Lines: 5}, {Dialect: Structured, Lines: 6}} {
			t.Run(fmt.Sprint(goal, c.Dialect, c.Lines), func(t *testing.T) { compareWithoutNeeds(t, x, c) })
		}
	}
}

func compareWithoutNeeds(t *testing.T, x *Examples, c Config) {
	pruned, whole := allActive(x, c), allActive(x, c)
	whole.repertoire.needs, whole.repertoire.loopedNeeds, whole.repertoire.deliveries = 0, 0, nil
	got, want := solutions(t, pruned), solutions(t, whole)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("%d solutions, and %d without needs", len(got), len(want))
	}
	if pruned.stats.Evaluated >= whole.stats.Evaluated {
		t.Error("nothing was pruned")
	}
}

func TestNeedsByHand(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain post) (:types letter box) (:constants home - box)
	  (:predicates (stamped ?l - letter) (sent ?l - letter) (open ?b - box) (read ?l - letter)) (:functions (cash))
	  (:action stamp :parameters (?l - letter) :effect (and (stamped ?l) (decrease (cash) 1)))
	  (:action send :parameters (?l - letter) :precondition (and (stamped ?l) (open home)) :effect (sent ?l))
	  (:action unlock :parameters (?b - box) :effect (open ?b))
	  (:action earn :effect (increase (cash) 1))
	  (:action skim :effect (forall (?l - letter) (read ?l))))`))
	for _, test := range []struct{ init, goal, want string }{
		{"", "(sent a)", "send stamp unlock"},
		{"(open home) (stamped b)", "(sent b)", "inc send"},
		{"(sent a)", "(sent a)", ""},
		{"(open home)", "(forall (?l - letter) (sent ?l))", "looped-inc looped-send stamp"},
		{"", "(forall (?l - letter) (read ?l))", "skim"},
		{"", "(= (cash) 1)", "earn"},
		{"", "(= (cash) -1)", "stamp"},
	} {
		in := testkit.Must(translator.ParseProblem(d, "p", fmt.Sprintf(
			"(define (problem p) (:domain post) (:objects a b c d e - letter) (:init (= (cash) 0) %s) (:goal %s))", test.init, test.goal)))
		a := testkit.Must(New(testkit.Must(NewExamples([]*pointers.Instance{in})), Config{Lines: 6})).repertoire
		var needs []string
		for id, l := range a.letters {
			name := "inc"
			if l.op == ram.Act {
				name = d.Schemas[a.Program.Lines[id].A.Schema].Name
			}
			if l.meets&a.loopedNeeds != 0 {
				name = "looped-" + name
			}
			if l.meets != 0 {
				needs = append(needs, name)
			}
		}
		slices.Sort(needs)
		if got := strings.Join(slices.Compact(needs), " "); got != test.want {
			t.Errorf("%s from %s needs %q, want %q", test.goal, test.init, got, test.want)
		}
	}
}
