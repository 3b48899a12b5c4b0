package random

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Listing draws any well-formed program: loops may cross, and jumps lead anywhere.
func (r *Inputs) Listing(length int) *ram.Program {
	p := &ram.Program{Domain: r.d, Lines: make([]ram.Instruction, length)}
	var scope []pointers.Term
	counts := make([]int, len(r.d.Types))
	for i := range 1 + r.IntN(5) {
		of := pointers.TypeID(r.IntN(len(r.d.Types)))
		p.Pointers, r.vars = append(p.Pointers, ram.Pointer{Type: of, Index: counts[of]}), append(r.vars, pointers.Variable{Type: of})
		scope = append(scope, pointers.Var(i))
		counts[of]++
	}
	for line := 0; line < length; line++ {
		v := ram.At(pick(r, scope...))
		switch end := line + 1 + r.IntN(6); {
		case p.Lines[line].Op != ram.Empty:
		case end < length && p.Lines[end].Op == ram.Empty && r.OneIn(8):
			down := r.OneIn(3)
			p.Lines[line] = ram.Instruction{Op: ram.For, A: v, Down: down, Target: end}
			p.Lines[end] = ram.Instruction{Op: ram.EndFor, A: v, Down: down, Target: line}
		case line+1 < length && p.Lines[line+1].Op == ram.Empty && r.OneIn(6):
			p.Lines[line] = ram.Instruction{Op: pick(r, ram.Inc, ram.Inc, ram.Dec), A: v}
			p.Lines[line+1] = ram.Instruction{Op: ram.Goto, When: ram.Zero, Target: max(line-r.IntN(5), 0)}
		default:
			p.Lines[line] = r.instruction(scope, line, length)
			if p.Check() != nil {
				p.Lines[line] = ram.Instruction{}
				line--
			}
		}
	}
	return p
}

// Maze draws a listing that is dense in jumps. Each of its steps acts, mostly sets
// the flags, and jumps to another step, so that little of it is dead.
func (r *Inputs) Maze(steps int) *ram.Program {
	const size = 3
	p := r.Listing(size * steps)
	var scope []pointers.Term
	for i := range p.Pointers {
		scope = append(scope, pointers.Var(i))
	}
	draw := func(line int, ops ...ram.Op) {
		for p.Lines[line] = (ram.Instruction{}); !slices.Contains(ops, p.Lines[line].Op) || p.Check() != nil; {
			p.Lines[line] = r.instruction(scope, line, len(p.Lines))
		}
	}
	clear(p.Lines)
	for i := range steps {
		draw(size*i, ram.Act, ram.Inc)
		draw(size*i+1, ram.Inc, ram.Cmp, ram.Test, pick(r, ram.Act, ram.Inc, ram.Inc))
		to := pick(r, r.IntN(steps), i+r.IntN(steps-i))
		p.Lines[size*i+2] = ram.Instruction{Op: ram.Goto, When: ram.Flags(r.IntN(3)), Target: size*to + pick(r, 0, 0, 0, 2)}
	}
	return p
}

func (r *Inputs) instruction(scope []pointers.Term, line, length int) ram.Instruction {
	value := func() ram.Operand {
		o, _ := r.operand(scope, ram.State, ram.State, ram.State, ram.Goal, ram.GoalNot, ram.Distance, ram.Reachable, ram.Can, ram.Same, ram.Number)
		return o
	}
	other, _ := r.args(scope, pointers.Root)
	v := ram.At(pick(r, scope...))
	switch roll := r.IntN(60); {
	case roll < 1:
		return ram.Instruction{Op: pick(r, ram.Empty, ram.End)}
	case roll < 10:
		return ram.Instruction{Op: pick(r, ram.Inc, ram.Inc, ram.Dec, ram.Clear, ram.Test), A: v}
	case roll < 16:
		return ram.Instruction{Op: pick(r, ram.Set, ram.Set, ram.Cmp), A: v, B: ram.At(other[0])}
	case roll < 19:
		return ram.Instruction{Op: ram.Cmp, A: value(), B: value()}
	case roll < 26:
		return ram.Instruction{Op: pick(r, ram.Test, ram.Test, ram.Travel), A: value()}
	case roll < 36:
		return ram.Instruction{Op: ram.Goto, When: ram.Flags(r.IntN(4)), Target: pick(r, r.IntN(length), line+2, line+3)}
	}
	if call, ok := r.operand(scope, ram.Can); ok {
		return ram.Instruction{Op: ram.Act, A: call}
	}
	return ram.Instruction{Op: ram.Inc, A: v}
}
