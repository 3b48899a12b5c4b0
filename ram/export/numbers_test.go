package export_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// A predicate and a number of bank share the name "odd".
const bankDomain = `(define (domain bank) (:types account) (:predicates (odd) (at ?a - account) (link ?a ?b - account))
	(:functions (which) (n) (m) (step) (end) (odd) (balance ?a - account) (rate ?a - account) (total-cost))
	(:action up :effect (increase (n) (step)))
	(:action creep :precondition (< (m) (end)) :effect (increase (m) (step)))
	(:action toggle :effect (and (when (odd) (not (odd))) (when (not (odd)) (odd))))
	(:action fall :effect (and (decrease (m) (/ (n) 3)) (increase (n) (step))))
	(:action accrue :parameters (?a - account) :effect (scale-up (balance ?a) (+ 1 (rate ?a))))
	(:action discount :parameters (?a - account) :effect (scale-down (balance ?a) (rate ?a)))
	(:action hop :parameters (?from ?to - account) :precondition (and (at ?from) (link ?from ?to))
		:effect (and (not (at ?from)) (at ?to) (increase (total-cost) (/ 1 (rate ?to)))))
	(:action pay :parameters (?from ?to - account) :precondition (and (>= (balance ?from) 0.1) (< (balance ?to) 0.75))
		:effect (and (decrease (balance ?from) 0.1) (increase (balance ?to) 0.1) (increase (total-cost) (/ 0.1 3)))))`

const bankProgram = `
while which == 0 and n != end:
    up()
while which == 1 and n != m:
    up()
    creep()
while which == 2 and n != end:
    toggle()
    if odd-holds:
        up()
while which == 3 and m >= 0:
    fall()
while which == 4 and n < end:
    up()
    for a in account:
        accrue(a)
if which == 5:
    for a in account:
        discount(a)
    find poor in account where balance(poor) > 0 minimizing balance(poor)
    for rich in account:
        while balance(poor) != 0.3 and balance(rich) > 0.25 and can pay(rich, poor):
            pay(rich, poor)
if which == 7:
    find far in account maximizing balance(far)
    travel at to far
`

// banking is a problem that runs one part of bankProgram.
func banking(which int, step, end, rest string) string {
	return fmt.Sprintf(`(define (problem p) (:objects a b c d - account) (:init (= (which) %d) (= (step) %s) (= (end) %s)
		(= (n) -50) (= (m) 0) (= (total-cost) 0) %s)`, which, step, end, rest)
}

// quotients draws an expression whose value may take hundreds of digits.
func (w writer) quotients(depth int) string {
	if depth == 0 {
		digits := w.one("1", "3", "2147483647", "2147483648", "4294967295", "4294967296", "9223372036854775807", fmt.Sprint(1+w.Int64N(1e18)))
		return w.one("", "-") + digits + w.one("", "", "e-1", "e-9", "e-18", "e-40")
	}
	return fmt.Sprintf("(%s %s %s)", w.one("+", "-", "*", "/"), w.quotients(depth-1), w.quotients(w.IntN(depth)))
}

func TestNumbersAreTheMachines(t *testing.T) {
	t.Parallel()
	const (
		anyGoal = ") (:goal (and))"
		savings = "(= (balance a) 1) (= (rate a) 0.01)) (:goal (> (balance a) 1)) (:metric maximize (balance a))"
		payment = "(= (balance a) 0.1) (= (balance b) 2.5) (= (rate a) 1) (= (rate b) %s)) (:goal %s)"
	)
	// Each problem, with the end of what a planner prints.
	cases := [][2]string{
		{banking(0, "1", "-51", anyGoal), "would count for ever"},
		{banking(2, "1", "-51", anyGoal), "would count for ever"},
		{banking(0, "0.1", "-49.95", anyGoal), "would count for ever"},
		// These loops too repeat themselves for long, but get there.
		{banking(0, "1", "900", anyGoal), "= 0 (general cost)"},
		{banking(0, "0.1", "0.3", ") (:goal (= (n) (+ 0.1 0.2))) (:metric minimize (total-time))"), "= 503 (unit cost)"},
		{banking(1, "0.5", "400", anyGoal), "= 0 (general cost)"},
		{banking(2, "1", "900", "(odd) (= (odd) 7)) (:goal (odd)) (:metric minimize (odd))"), "= 7 (general cost)"},
		{banking(3, "0.25", "0", ") (:goal (and)) (:metric minimize (m))"), "= -16.75 (general cost)"},
		// 101¹²³⁰ has 8,190 bits.
		{banking(4, "1", "1180", savings), "(general cost)"},
		{banking(4, "1", "1181", savings), "8192-bit range"},
		{banking(5, "1", "0", fmt.Sprintf(payment, "3", "(= (* 15 (total-cost)) 1)")), "= 0.066666666666666667 (general cost)"},
		{banking(5, "1", "0", fmt.Sprintf(payment, "0", "(= (balance b) 2.3)")), "(general cost)"},
		{banking(7, "1", "0", `(at a) (link a b) (link a c) (link b d) (link c d) (= (balance d) 0.5)
			(= (rate b) 0) (= (rate c) 8) (= (rate d) 0.5)`+anyGoal), "(hop c d)\n; cost = 2.125 (general cost)"},
		{banking(6, "1", "0", ") (:goal (not (= (/ 1 (m)) 2)))"), "is not met"},
		{banking(6, "1", "0", anyGoal+"(:metric minimize (/ 1 (m)))"), "metric is undefined"},
		{banking(6, "1", "0", anyGoal+"(:metric minimize -4e-19)"), "= 0 (general cost)"},
		{banking(6, "1", "0", anyGoal+"(:metric minimize -5e-19)"), "= -0.000000000000000001 (general cost)"},
	}
	for i := range 100 {
		w := writer{rand.New(rand.NewPCG(uint64(*firstSeed), uint64(i)))}
		a, b := w.quotients(w.IntN(7)), w.quotients(w.IntN(3))
		goal := fmt.Sprintf("(and (= (- (+ %[1]s %[2]s) %[2]s) %[1]s) (%[3]s %[1]s %[2]s))", a, b, w.one("<", ">="))
		cases = append(cases, [2]string{banking(6, "1", "0", fmt.Sprintf(") (:goal %s) (:metric minimize %s)", goal, a)), ""})
	}
	tree := testkit.Must(pseudo.Parse(testkit.Must(translator.ParseDomain("bank", bankDomain)), "bank", bankProgram))
	p := testkit.Must(tree.Lower())
	problems, plans := make([]string, len(cases)), make([][]byte, len(cases))
	for i, c := range cases {
		problems[i] = c[0]
		_, plans[i] = reference(t, p, testkit.Must(translator.ParseProblem(tree.Domain, "problem", c[0])), 10*budget)
	}
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		for i, got := range c.run(t, tree, problems) {
			if !got.matches(plans[i]) || !strings.HasSuffix(got.String(), cases[i][1]+"\n") {
				t.Errorf("%.600s\ngot %s\nwant %s%s", problems[i], tail(got.String()), tail(string(plans[i])), cases[i][1])
			}
		}
	})
}

func tail(text string) string { return text[max(0, len(text)-200):] }

// The proof that a loop counts for ever holds only for linear arithmetic.
func TestOnlyLinearLoopsAreTakenToCountForEver(t *testing.T) {
	for _, c := range []struct {
		value, toll string
		linear      bool
	}{
		{"(/ (n) (fixed))", "(/ (fixed) 2)", true},
		{"1", "(/ (n) 2)", false}, // another way may become the cheapest
		{"(/ (fixed) (n))", "1", false},
		{"(* (n) (n))", "1", false},
		{"1", "(/ 1 (n))", false},
	} {
		d := testkit.Must(translator.ParseDomain("d", fmt.Sprintf(`(define (domain d) (:predicates (at ?p)) (:functions (n) (fixed) (total-cost))
			(:action count :effect (increase (n) %s))
			(:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b) (increase (total-cost) %s))))`, c.value, c.toll)))
		tree := testkit.Must(pseudo.Parse(d, "p", "for p in object:\n  while n != 5:\n    count()\n    travel at to p"))
		if got := strings.Contains(testkit.Must(export.Planner(tree, export.Python)), "count for ever"); got != c.linear {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
