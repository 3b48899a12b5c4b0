package ram_test

import (
	"testing"

	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
)

func TestPatternsSeekAsTheyScan(t *testing.T) {
	d, sought := yard(), 0
	for seed := range 60 {
		r := random.New(d, seed).WithPatterns()
		in := largeYard(d, r.Rand)
		r.AddConjuncts(in, 100, r.OneIn(2))
		for _, form := range r.Patterns() {
			p := &ram.Program{Domain: d}
			test, n := ram.Operand{View: ram.GoalForm, Pattern: form}, len(form.Params)
			p.Lines = make([]ram.Instruction, 2*n+3)
			for i, of := range form.Params {
				if narrower := pointers.TypeID(r.IntN(len(d.Types))); d.IsA(narrower, of) {
					of = narrower
				}
				p.Pointers, test.Args = append(p.Pointers, ram.Pointer{Type: of, Index: i}), append(test.Args, pointers.Var(i))
			}
			for depth, v := range r.Perm(n) {
				at, down, end := ram.At(pointers.Var(v)), r.OneIn(2), 2*n+2-depth
				p.Lines[depth] = ram.Instruction{Op: ram.For, A: at, Down: down, Target: end}
				p.Lines[end] = ram.Instruction{Op: ram.EndFor, A: at, Down: down, Target: depth}
			}
			p.Lines[n] = ram.Instruction{Op: ram.Test, A: test}
			p.Lines[n+1] = ram.Instruction{Op: ram.If, When: ram.Positive, Target: n + 3}
			p.Lines[n+2] = ram.Instruction{Op: ram.Test, A: ram.Operand{View: ram.Number}}
			m := ram.NewMachine(p)
			m.Counts = make([]int64, len(p.Lines))
			agree(t, loaded(t, m, in), p, in, r.Rand)
			if m.Work() < m.Steps() {
				sought++
			}
		}
	}
	if sought < 60 {
		t.Errorf("only %d runs sought", sought)
	}
}

func TestAMachineForgetsTheLastGoal(t *testing.T) {
	d := yard()
	for seed := range 300 {
		r := random.New(d, seed).WithPatterns()
		p := r.Listing(8)
		m := ram.NewMachine(p)
		for range 3 {
			in := r.Instance()
			agree(t, loaded(t, m, in), p, in, r.Rand)
		}
	}
}
