package ram_test

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/checker"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// plant draws a task with decimals, division, undefined numbers and three strata of
// rules: near is static, fed and feeds are recursive, and dark negates them.
func plant(r *rand.Rand) *pointers.Instance {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	some := func(most int, from ...string) (text string) {
		for range 1 + r.IntN(most) {
			text += " " + pick(from...)
		}
		return text
	}
	basic := []string{"(wire ?a ?b)", "(wire ?b ?a)", "(on ?a)", "(not (on ?b))", "(near ?a ?b)", "(not (= ?a ?b))", "(wire ?a hub)",
		"(> (level ?a) 0.3)", "(<= (/ (level ?a) (level ?b)) 1)", "(exists (?c - node) (link ?c ?a ?c))", "(exists (?c ?d - pump) (link ?a ?c ?d))"}
	recursive := append(basic[:5:5], "(fed ?b)", "(feeds ?b ?a)", "(exists (?c - node) (and (wire ?a ?c) (feeds ?c ?b)))",
		"(forall (?c - pump) (imply (wire ?c ?a) (fed ?c)))", "(exists (?c ?d - node) (and (feeds ?c ?d) (link ?b ?c ?d)))")
	domain := fmt.Sprintf(`(define (domain plant) (:types pump - node) (:constants hub - node)
(:predicates (on ?a - node) (wire ?a ?b - node) (link ?a ?b ?c - node) (near ?a ?b - node) (fed ?a - node) (feeds ?a ?b - node) (dark ?a - node))
(:functions (level ?a - node) (total-cost))
(:derived (near ?a ?b - node) (exists (?c ?d - node) (and (link ?a ?c ?d) (or (= ?c ?b) (near ?d ?b)))))
(:derived (feeds ?a ?b - node) (or (and%s) (and%s)))
(:derived (fed ?a - %s) (exists (?b - node) (or (and (feeds ?a ?b)%s) (and%s))))
(:derived (dark ?a - node) (%s (?b - node) (%s (not (fed ?a))%s)))`,
		some(3, basic...), some(2, recursive...), pick("node", "pump"), some(1, basic...), some(3, recursive...),
		pick("forall", "exists"), pick("and", "or"), some(2, append(basic, "(not (feeds ?b ?a))")...))
	for i := range 4 {
		domain += fmt.Sprintf("\n(:action a%d :parameters (?a ?b - node) :precondition (and%s) :effect (and%s))", i,
			some(1, "", "", "(fed ?a)", "(not (dark ?b))", "(not (feeds ?a ?b))", "(near ?a ?b)", "(< (+ (level ?a) 0.1) (level ?b))",
				"(exists (?c - node) (> (/ 1 (level ?c)) 0))"),
			some(3, "(wire ?a ?b)", "(not (wire ?a ?b))", "(not (wire ?b ?a))", "(on ?a)", "(not (on ?b))", "(increase (level ?a) 0.1)",
				"(decrease (level ?b) (level ?a))", "(scale-down (level ?a) 3)", "(assign (level ?b) (/ 0.7 (level ?a)))", "(increase (total-cost) 0.25)",
				"(forall (?c - node) (when (fed ?c) (not (wire ?c ?a))))"))
	}
	facts, nodes := "", []string{"hub", "n", "p", "q"}
	fact := func(percent int, format string, args ...any) {
		if r.IntN(100) < percent {
			facts += fmt.Sprintf(format, args...)
		}
	}
	for _, a := range nodes {
		fact(50, "(on %s)", a)
		fact(85, "(= (level %s) %s)", a, pick("0", "0.1", "0.2", "-1.5", "2", "0.123456789"))
		for _, b := range nodes {
			fact(30, "(wire %s %s)", a, b)
			fact(30, "(link %s %s %s)", a, b, pick(nodes...))
		}
	}
	problem := fmt.Sprintf("(define (problem p) (:domain plant) (:objects n - node p q - pump) (:init (= (total-cost) 0) %s) (:goal (and%s)))", facts,
		some(2, "(fed p)", "(not (dark n))", "(feeds p q)", "(= (level p) 0.2)", "(<= (total-cost) 1.5)", "(> (level n) (level q))"))
	return testkit.Must(translator.ParseProblem(testkit.Must(translator.ParseDomain("", domain+")")), "", problem))
}

type reader func(pointers.FuncID, ...pointers.ObjectID) (*big.Rat, bool)

// spelled lists every atom and number of a state.
func spelled(in *pointers.Instance, read reader) (values []string) {
	for f, fn := range in.Domain.Functions {
		for _, args := range random.Tuples(in, fn.Params) {
			if value, defined := read(pointers.FuncID(f), args...); defined && fn.Kind != pointers.Cost {
				values = append(values, fmt.Sprint(fn.Name, args, value.RatString()))
			}
		}
	}
	return values
}

func TestRulesAndDecimalsAgreeWithTheChecker(t *testing.T) {
	const sweep = "for(A++,7) for(B++,6) a0(A,B) a1(B,A) a2(A,B) a3(B,A) endfor(B++,1) endfor(A++,0)"
	lines := strings.NewReplacer("A", "ptr_node_0", "B", "ptr_node_1", " ", "\n").Replace(sweep)
	applied, solved := int64(0), 0
	for seed := range uint64(100) {
		in := plant(rand.New(rand.NewPCG(seed, 9)))
		p := testkit.Must(ram.Parse(in.Domain, "", lines))
		m, s := loaded(t, ram.NewMachine(p), in), checker.NewState(t.Context(), in)
		m.Resume(30)
		m.Restart() // must leave nothing behind
		status := ram.OutOfBudget
		for status == ram.OutOfBudget {
			if line := p.Lines[m.Line()]; line.Op == ram.Act {
				a, _ := m.Pointer(int(line.A.Args[0]))
				b, _ := m.Pointer(int(line.A.Args[1]))
				_ = s.Apply(pointers.Action{Schema: line.A.Schema, Args: []pointers.ObjectID{a, b}}) // or else the state stays
			}
			status = m.Step()
			if got, want := spelled(in, m.Number), spelled(in, s.Number); !slices.Equal(got, want) {
				t.Fatalf("seed %d, step %d: the state is\n%v, want\n%v", seed, m.Steps(), got, want)
			}
		}
		cost, _ := m.Cost()
		if err := s.CheckGoal(); (err == nil) != (status == ram.Solved) || cost.Cmp(s.Cost()) != 0 {
			t.Fatalf("seed %d: %v at %v, but the checker says %v at %v", seed, status, cost, err, s.Cost())
		}
		applied += m.Actions()
		if status == ram.Solved {
			solved++
		}
	}
	if applied < 2000 || solved < 10 {
		t.Errorf("only %d actions applied, and %d runs met their goals", applied, solved)
	}
}

func TestRulesAndDecimalsSurviveShortcutsAndUndo(t *testing.T) {
	for seed := range 600 {
		in := plant(rand.New(rand.NewPCG(uint64(seed), 10)))
		r := random.New(in.Domain, seed)
		p := r.Listing(10)
		m, plain := loaded(t, ram.NewMachine(p), in), loaded(t, ram.NewPlainMachine(p), in)
		whole := func(m *ram.Machine) string { return fmt.Sprint(m.Unmet(), registers(m, p), spelled(in, m.Number)) }
		same := func(when string) {
			if got, want := whole(m), whole(plain); got != want {
				t.Fatalf("seed %d, %s: got\n%s, want\n%s\n%v", seed, when, got, want, p)
			}
		}
		first := r.Int64N(12)
		m.Resume(first)
		m.Mark()
		m.Resume(60)
		m.Undo()
		plain.Resume(first)
		same("after Undo")
		plain.Mark() // so both look for cycles from here
		if got, want := m.Resume(60), plain.Resume(60); got != want {
			t.Fatalf("seed %d: %v, want %v\n%v", seed, got, want, p)
		}
		same("at the end")
	}
}

const towerDomain = `(:predicates (on ?a ?b) (clear ?a) (above ?a ?b))
	(:derived (above ?a ?b) (or (on ?a ?b) (exists (?c) (and (on ?a ?c) (above ?c ?b)))))
	(:action lift :parameters (?a ?b) :precondition (and (clear ?a) (on ?a ?b)) :effect (and (not (on ?a ?b)) (clear ?b)))`

// tower is a stack of blocks, b0 on top, and a program that takes it down from there.
func tower(t *testing.T, blocks int) *ram.Machine {
	t.Helper()
	var objects, facts strings.Builder
	for i := 1; i < blocks; i++ {
		fmt.Fprintf(&objects, " b%d", i)
		fmt.Fprintf(&facts, "(on b%d b%d)", i-1, i)
	}
	return started(t, towerDomain, fmt.Sprintf("(:objects b0%s) (:init (clear b0) %s) (:goal (not (above b%d b%d)))", &objects, &facts, blocks-2, blocks-1),
		"inc(ptr_object_1) lift(ptr_object_0,ptr_object_1) inc(ptr_object_0) inc(ptr_object_1) goto(1,!((zf=1)(cf=0)))")
}

func TestAStepCostsWhatItChanges(t *testing.T) {
	const blocks, workPerAtom = 400, 50
	m := tower(t, blocks)
	for lifted := range int64(blocks - 1) {
		before := m.Work()
		m.Resume(2 + 4*lifted)
		if work, lost := m.Work()-before, blocks-1-lifted; work > workPerAtom*(lost+1) || m.Actions() != lifted+1 {
			t.Fatalf("%d units of work to lose %d atoms, and %d actions", work, lost, m.Actions())
		}
	}
	if status := m.Resume(math.MaxInt32); status != ram.Solved {
		t.Error(status)
	}
}

func TestACancelledDerivationIsTakenUpAgain(t *testing.T) {
	const blocks, above = 300, 2
	m := tower(t, blocks)
	standing := func() (atoms int64) {
		for a := range pointers.ObjectID(blocks) {
			for b := range pointers.ObjectID(blocks) {
				value, _ := m.Value(above, a, b)
				atoms += value
			}
		}
		return atoms
	}
	over, cancel := context.WithCancel(t.Context())
	cancel()
	m.Watch(over)
	if loaded(t, m, m.Instance()); standing() == blocks*(blocks-1)/2 || m.Run(over, 9) != ram.OutOfBudget || m.Steps() > 0 {
		t.Fatal("Load was not cut short")
	}
	m.Watch(t.Context())
	stops := 0
	for ; m.Run(over, math.MaxInt32) == ram.OutOfBudget; stops++ {
		if left := blocks - m.Actions(); standing() != left*(left-1)/2 {
			t.Fatalf("%d atoms stand after %d actions", standing(), m.Actions())
		}
	}
	if stops < 2 || m.Actions() != blocks-1 || standing() != 0 {
		t.Errorf("%d actions and %d stops leave %d atoms", m.Actions(), stops, standing())
	}
}
