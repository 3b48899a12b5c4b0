package ram_test

import (
	"fmt"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

func TestSubscriptsAgreeWithScans(t *testing.T) {
	const domain = `(define (domain tape) (:functions (position ?o) (head) (marks ?o))
	  (:action mark :effect (and (increase (head) 1) (forall (?o) (when (= (position ?o) (head)) (increase (marks ?o) 1)))))
	  (:action shift :parameters (?o) :effect (increase (%s ?o) 1)))`
	const problem = `(define (problem p) (:domain tape) (:objects a b)
	  (:init (= (head) -1) (= (marks a) 0) (= (marks b) 0) %s) (:goal (and)))`
	for _, shifted := range []string{"marks", "position"} {
		d := testkit.Must(translator.ParseDomain("", fmt.Sprintf(domain, shifted)))
		p := testkit.Must(ram.Parse(d, "", "0. mark()\n1. mark()\n2. shift(ptr_object_0)\n3. mark()\n4. mark()\n5. end\n"))
		fast, plain := ram.NewMachine(p), ram.NewPlainMachine(p)
		for n, positions := range []string{
			"(= (position a) 0) (= (position b) 1)", "(= (position a) 1) (= (position b) 1)", "(= (position b) 1)",
		} {
			in := testkit.Must(translator.ParseProblem(d, "", fmt.Sprintf(problem, positions)))
			var marks [2][2]int64
			for i, m := range []*ram.Machine{fast, plain} {
				if err := m.Load(in); err != nil || m.Run(t.Context(), 10) != ram.Solved {
					t.Fatal("the run failed", err)
				}
				for o := range pointers.ObjectID(2) {
					marks[i][o], _ = m.Value(2, o)
				}
			}
			if want := n == 0 && shifted == "marks"; fast.Subscripts() != want {
				t.Errorf("shifting %s from %s: the shortcut is taken: %v", shifted, positions, !want)
			}
			// With a position undefined, mark does not apply.
			if marks[0] != marks[1] || (marks[0][1] == 1) != (n < 2) {
				t.Errorf("shifting %s from %s: got marks %v, and %v by scanning", shifted, positions, marks[0], marks[1])
			}
		}
	}
}
