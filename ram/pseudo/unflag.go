package pseudo

import (
	"math"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// unflagger builds a flow graph with a node for each line and each value that
// the flags may have there, so that a jump becomes an edge. Only the lines between
// setting the flags and reading them are copied, at most three times.
type unflagger struct {
	*flow
	program *ram.Program
	read    []bool     // by line: the flags may be read before they are set again
	nodes   [][3]*node // by line and flags
	stop    *node
}

func flowOf(p *ram.Program) *flow {
	g := &flow{tree: &Tree{Domain: p.Domain, Vars: make([]pointers.Variable, len(p.Pointers))}, root: &node{line: -1}}
	for i, ptr := range p.Pointers {
		g.tree.Vars[i].Type = ptr.Type
	}
	u := unflagger{
		flow: g, program: p, read: flagsRead(p.Lines),
		nodes: make([][3]*node, len(p.Lines)), stop: &node{kind: stopNode, line: math.MaxInt},
	}
	g.root.point(u.at(0, ram.Negative), nil)
	return g
}

func flagsRead(lines []ram.Instruction) []bool {
	read := make([]bool, len(lines)+1)
	for changed := true; changed; {
		changed = false
		for i, in := range slices.Backward(lines) {
			now := read[i+1] && !in.SetsFlags() && in.Op != ram.Empty && in.Op != ram.End
			switch in.Op {
			case ram.Goto, ram.If:
				now = in.When != ram.Never || read[in.Target]
			case ram.For, ram.EndFor:
				now = now || read[in.Target+1]
			default:
			}
			changed = changed || now != read[i]
			read[i] = now
		}
	}
	return read
}

// at returns the node for a line that is reached with the given flags.
func (u *unflagger) at(line int, flags ram.Flags) *node {
	if line == len(u.program.Lines) || u.program.Lines[line].Op == ram.End {
		return u.stop
	}
	if !u.read[line] {
		flags = ram.Negative
	}
	slot := &u.nodes[line][flags]
	if *slot != nil {
		return *slot
	}
	in := u.program.Lines[line]
	// A jump that is always taken backward stays as a node: it marks where a loop ends.
	n := &node{line: line}
	*slot = n
	if in.Op != ram.Goto && in.Op != ram.If || in.When == ram.Never && in.Target <= line {
		u.fill(n, in, flags)
		return n
	}
	to := u.at(either(in.When == flags, line+1, in.Target), flags)
	if n.point(to, nil); to != n {
		*slot = to
		n.bypass(to)
		n.point(to, nil) // for callers further up that already hold n
	}
	return *slot
}

func (u *unflagger) fill(n *node, in ram.Instruction, flags ram.Flags) {
	next := func(f ram.Flags) *node { return u.at(n.line+1, f) }
	zero := ram.Operand{View: ram.Number}
	step := func(s *Stmt, result ram.Operand) {
		n.become(stepNode, s).point(u.compare(n.line, result, zero, next), nil)
	}
	switch v, _ := in.Moved(); in.Op {
	case ram.Inc:
		n.become(branchNode, &Stmt{Op: If, Cond: &Cond{Op: Advances, Var: v}}).point(next(ram.Positive), next(ram.Zero))
	case ram.Dec:
		step(&Stmt{Op: Previous, Var: v}, in.A)
	case ram.Clear:
		step(&Stmt{Op: First, Var: v}, zero)
	case ram.Set:
		step(&Stmt{Op: Assign, Var: v, From: in.B.Args[0]}, in.A)
	case ram.Travel:
		step(&Stmt{Op: Travel, A: owned(in.A)}, in.A)
	case ram.Cmp, ram.Test:
		n.become(passNode, nil).point(u.compare(n.line, in.A, either(in.Op == ram.Cmp, in.B, zero), next), nil)
	case ram.Act:
		u.act(n, in.A, next(flags), next)
	case ram.For:
		n.mate = &node{kind: closeNode, mate: n, line: in.Target}
		n.become(openNode, &Stmt{Op: For, Binders: []Binder{{v, in.Down}}}).point(next(flags), u.at(in.Target+1, flags))
	case ram.EndFor:
		moved := &Cond{Op: either(in.Down, Retreats, Advances), Var: v}
		n.become(branchNode, &Stmt{Op: If, Cond: moved}).point(u.at(in.Target+1, flags), next(flags))
	case ram.Goto:
		n.become(passNode, &Stmt{Op: Goto}).point(u.at(in.Target, flags), nil)
	default:
		// The run halts here, so what follows only shows what the hole is for.
		u.holes = true
		yes, no := next(ram.Positive), next(ram.Zero)
		if no = either(yes == no, next(ram.Negative), no); yes == no {
			n.become(stepNode, &Stmt{Op: Hole}).point(yes, nil)
		} else {
			n.become(branchNode, &Stmt{Op: If, Cond: &Cond{Op: Unknown}}).point(yes, no)
		}
	}
}

func owned(o ram.Operand) ram.Operand {
	o.Args = slices.Clone(o.Args)
	return o
}

func newStep(line int, s *Stmt, next *node) *node {
	return (&node{kind: stepNode, line: line, stmt: s}).point(next, nil)
}

func newBranch(line int, c *Cond, yes, no *node) *node {
	if yes == no {
		return yes
	}
	return (&node{kind: branchNode, line: line, stmt: &Stmt{Op: If, Cond: c}}).point(yes, no)
}

// compare branches on the flags that a − b sets.
func (u *unflagger) compare(line int, a, b ram.Operand, to func(ram.Flags) *node) *node {
	number := func(value int64) ram.Operand { return ram.Operand{View: ram.Number, Value: value} }
	switch {
	case a.Equal(b) || !u.read[line+1]:
		return to(ram.Zero)
	case a.View == ram.Number && b.View == ram.Number:
		return to(either(a.Value < b.Value, ram.Negative, ram.Positive))
	case u.boolean(a, b):
		return newBranch(line, Is(owned(a)), u.compare(line, number(1), b, to), u.compare(line, number(0), b, to))
	case u.boolean(b, a):
		return newBranch(line, Is(owned(b)), u.compare(line, a, number(1), to), u.compare(line, a, number(0), to))
	}
	equal, above := to(ram.Zero), to(ram.Positive)
	below := above
	if a.View != ram.Index || b.View == ram.Index {
		below = to(ram.Negative)
	}
	is := func(rel pointers.Relation) *Cond { return &Cond{Op: Compare, Rel: rel, A: owned(a), B: owned(b)} }
	switch below {
	case above:
		return newBranch(line, is(pointers.Equal), equal, above)
	case equal:
		return newBranch(line, is(pointers.Greater), above, equal)
	}
	return newBranch(line, is(pointers.Less), below, newBranch(line, is(pointers.Equal), equal, above))
}

// boolean reports whether a side of a comparison is better tested as true or false.
func (u *unflagger) boolean(o, other ram.Operand) bool {
	if o.View == ram.State {
		return other.View == ram.Number && u.program.Domain.Functions[o.Func].Kind == pointers.Predicate
	}
	return o.View != ram.Index && o.View != ram.Distance && o.View != ram.Number
}

// act spells out the flags of a "math" action: if it applies they come from its
// last effect.
func (u *unflagger) act(n *node, call ram.Operand, unchanged *node, next func(ram.Flags) *node) {
	schema := &u.program.Domain.Schemas[call.Schema]
	apply := func(then *node) *node { return newStep(n.line, &Stmt{Op: Act, A: owned(call)}, then) }
	if !schema.SetsFlags || !u.read[n.line+1] || len(schema.Effects) == 0 {
		n.become(stepNode, &Stmt{Op: Act, A: owned(call)}).point(unchanged, nil)
		return
	}
	read := func(atom pointers.Atom) ram.Operand {
		o := owned(ram.Read(ram.State, atom.Func, atom.Args...))
		for i, arg := range o.Args {
			if arg.IsVar() {
				o.Args[i] = call.Args[arg]
			}
		}
		return o
	}
	last := schema.Effects[len(schema.Effects)-1]
	var applied *node
	if subtrahend := (ram.Operand{View: ram.Number, Value: last.Value.Value}); last.Op == pointers.Subtract {
		if last.Value.Op == pointers.Fluent {
			subtrahend = read(last.Value.Atom)
		}
		applied = u.compare(n.line, read(last.Atom), subtrahend, func(f ram.Flags) *node { return apply(next(f)) })
	} else {
		applied = apply(u.compare(n.line, read(last.Atom), ram.Operand{View: ram.Number}, next))
	}
	n.point(newBranch(n.line, Is(owned(call)), applied, unchanged), nil)
}
