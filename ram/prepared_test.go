package ram_test

import (
	"fmt"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// unwanted prints the values of the atoms of the state that the goal wants none for.
func unwanted(m *ram.Machine, in *pointers.Instance) (values string) {
	for f, fn := range in.Domain.Functions {
		wanted := map[string]bool{}
		for i := range in.Goal.Wanted[f].Len {
			args, _ := in.Goal.Wanted[f].Row(i)
			wanted[fmt.Sprint(args)] = true
		}
		for _, args := range random.Tuples(in, fn.Params) {
			if fn.Kind != pointers.Cost && !wanted[fmt.Sprint(args)] {
				values += fmt.Sprintln(m.Value(pointers.FuncID(f), args...))
			}
		}
	}
	return values
}

func TestPreparedComparesWithTheStartAcrossMarks(t *testing.T) {
	d, restored := yard(), 0
	for seed := range 1500 {
		r := random.New(d, seed)
		in := r.Instance()
		m := loaded(t, ram.NewMachine(r.Listing(10)), in)
		start, was := unwanted(m, in), false
		for m.Steps() < 30 && m.Step() == ram.OutOfBudget {
			switch r.IntN(8) {
			case 0:
				m.Undo()
			case 1, 2, 3:
				m.Mark()
			}
			want := unwanted(m, in) != start
			if m.Prepared() != want {
				t.Fatalf("seed %d, step %d: Prepared is not %v", seed, m.Steps(), want)
			}
			if was && !want {
				restored++
			}
			was = want
		}
	}
	if restored < 20 {
		t.Errorf("only %d changes were taken back", restored)
	}
}

func TestDefiningNumbersPrepares(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:types place) (:functions (f ?p - place))
	  (:action zero :parameters (?p - place) :effect (assign (f ?p) 0)))`))
	in := testkit.Must(translator.ParseProblem(d, "p", "(define (problem p) (:domain d) (:objects a b - place) (:init) (:goal (and)))"))
	m := loaded(t, ram.NewMachine(testkit.Must(ram.Parse(d, "x", listing("zero(P0) inc(P0) zero(P0)")))), in)
	if m.Resume(3); m.Actions() != 2 || !m.Prepared() {
		t.Errorf("after %d actions, Prepared is %v", m.Actions(), m.Prepared())
	}
}
