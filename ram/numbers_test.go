package ram_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// started loads a listing, whose lines stand between spaces, with a problem's sections.
func started(t *testing.T, domain, sections, lines string) *ram.Machine {
	t.Helper()
	d := testkit.Must(translator.ParseDomain("", "(define (domain d) "+domain+")"))
	in := testkit.Must(translator.ParseProblem(d, "", "(define (problem p) (:domain d) "+sections+")"))
	return loaded(t, ram.NewMachine(testkit.Must(ram.Parse(d, "", strings.Join(strings.Fields(lines), "\n")))), in)
}

func TestDecimalsAreExact(t *testing.T) {
	for _, c := range []struct {
		start, effect, goal string
		status              ram.Status
		number              string
		value, unmet        int64
	}{
		{"0.1", "(increase (x) 0.1)", "(= (x) 0.4)", ram.Solved, "2/5", 0, 0},
		{"0", "(increase (x) (/ 1 3))", "(= (x) 1)", ram.Solved, "1", 1, 0},
		{"-100", "(scale-down (x) 3)", "(< (x) -3.7)", ram.Solved, "-100/27", -3, 0},
		{"0.5", "(increase (x) 1)", "(= (x) 0.5)", ram.Incorrect, "7/2", 3, 9},
		{"0", "(increase (x) 0.00000001)", "(= (x) 0)", ram.Incorrect, "3/100000000", 0, 1},
		{"2", "(assign (x) (/ 1 (- (x) 1)))", "(= (x) 1)", ram.Solved, "1", 1, 0}, // then it divides by zero
		{"0", "(increase (x) 1)", "(exists (?o) (or (= ?o a) (> (/ 1 0) 0)))", ram.Incorrect, "3", 3, 1},
		{"0.5", "(scale-up (x) 2000000000)", "(> (x) 0)", ram.Solved, "4" + strings.Repeat("0", 27), math.MaxInt64, 0},
		{"0", "(increase (total-cost) 0.7)", "(= (total-cost) 2.1)", ram.Solved, "0", 0, 0},
		{"0", "(increase (total-cost) 0.7)", "(= (total-cost) 0.1)", ram.Incorrect, "0", 0, 1},
		{"0", "(increase (total-cost) 1)", "(<= (total-cost) 3)", ram.Solved, "0", 0, 0},
		{"0", "(increase (total-cost) 1)", "(< (total-cost) 3)", ram.Incorrect, "0", 0, 1},
	} {
		m := started(t, "(:functions (x) (total-cost)) (:action step :effect "+c.effect+")",
			fmt.Sprintf("(:objects a b) (:init (= (x) %s) (= (total-cost) 0)) (:goal %s)", c.start, c.goal), "step() step() step()")
		status := m.Resume(9)
		number, _ := m.Number(0)
		value, _ := m.Value(0)
		if status != c.status || number.RatString() != c.number || value != c.value || m.Unmet() != c.unmet {
			t.Errorf("%+v: got %v, %v, %d and %d unmet", c, status, number, value, m.Unmet())
		}
	}
}

func TestAnUndefinedMetricSolvesNothing(t *testing.T) {
	m := started(t, "(:functions (x)) (:action step :effect (decrease (x) 1))", "(:init (= (x) 1)) (:goal (and)) (:metric minimize (/ 1 (x)))", "step()")
	if _, defined := m.Cost(); !defined {
		t.Error("there is no cost at the start")
	}
	status := m.Resume(9)
	if _, defined := m.Cost(); status != ram.Incorrect || defined {
		t.Errorf("%v, and the cost is defined: %v", status, defined)
	}
}

func TestAFractionThatKeepsGrowingOverflows(t *testing.T) {
	m := started(t, "(:functions (x)) (:action step :effect (scale-down (x) 1024))", "(:init (= (x) 1)) (:goal (and))", "step() goto(0,!((zf=1)(cf=1)))")
	if status := m.Run(t.Context(), math.MaxInt64); status != ram.Overflow || m.Actions() < pointers.MaxFractionBits/10 || m.Work() < 1000*m.Steps() {
		t.Errorf("%v after %d actions and %d units of work", status, m.Actions(), m.Work())
	}
}

// Neither x nor the cost is ever a decimal, and x comes round after 20,000 steps.
func TestALongCycleOfRationalsIsFoundInLittleMemory(t *testing.T) {
	const period = 20_000
	m := started(t, `(:functions (x) (total-cost)) (:action step :effect (and (increase (total-cost) (/ 1 7))
		(when (< (x) 19999) (increase (x) 1)) (when (> (x) 19999) (assign (x) (/ 1 3)))))`,
		"(:init (= (x) 19999.5) (= (total-cost) 0)) (:goal (and))", "step() goto(0,!((zf=1)(cf=1)))")
	m.Resume(6)
	m.Mark()
	status, most := ram.OutOfBudget, 0
	for status == ram.OutOfBudget && m.Actions() < 10*period {
		status, most = m.Resume(m.Steps()+1000), max(most, m.Tabled())
	}
	lines := m.Cycle()
	cost, _ := m.Cost()
	if status != ram.Infinite || len(lines) != 2 || m.Actions() < period || most > period/2 || cost.Cmp(big.NewRat(m.Actions(), 7)) != 0 {
		t.Errorf("%v on lines %v after %d actions, at a cost of %v, with up to %d rationals", status, lines, m.Actions(), cost, most)
	}
	m.Undo()
	if x, _ := m.Number(0); x.RatString() != "7/3" {
		t.Errorf("Undo leaves %v", x)
	}
	if m.Restart(); m.Tabled() != 0 {
		t.Errorf("Restart leaves %d rationals", m.Tabled())
	}
}
