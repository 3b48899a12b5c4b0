package decompile

import (
	"math"
	"slices"

	"bfgp/internal/program/syntax"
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

func flowOf(p part) *flow {
	g := &flow{part: p, tree: &syntax.Tree{Domain: p.Domain, Vars: make([]pointers.Variable, len(p.Pointers))}, root: &node{line: -1}}
	for i, ptr := range p.Pointers {
		g.tree.Vars[i].Type = ptr.Type
	}
	g.tree.NewVar("", ram.Numeric) // for the result of a call that only the flags take
	u := unflagger{
		flow: g, program: p.Program, read: flagsRead(p.Lines),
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
			now := read[i+1] && !in.SetsFlags() && in.Op != ram.Empty && in.Op != ram.End && in.Op != ram.Return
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
	if line == len(u.program.Lines) || u.program.Lines[line].Op == ram.End && u.part.name == "" {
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
	onward := in.Target
	if in.When == flags {
		onward = line + 1
	}
	to := u.at(onward, flags)
	n.point(to, nil)
	if to != n {
		*slot = to
		n.bypass(to)
		n.point(to, nil) // for callers further up that already hold n
	}
	return *slot
}

func (u *unflagger) fill(n *node, in ram.Instruction, flags ram.Flags) {
	next := func(f ram.Flags) *node { return u.at(n.line+1, f) }
	if in.Op > ram.EndFor {
		u.extension(n, in, flags)
		return
	}
	zero := literal(0)
	step := func(s *syntax.Stmt, result ram.Operand) {
		n.become(stepNode, s).point(u.compare(n.line, result, zero, next), nil)
	}
	switch v, _ := in.Moved(); in.Op {
	case ram.End:
		n.become(stepNode, &syntax.Stmt{Op: syntax.Stop}).point(u.stop, nil)
	case ram.Inc:
		n.become(branchNode, &syntax.Stmt{Op: syntax.If, Cond: &syntax.Cond{Op: syntax.Advances, Var: v}}).point(next(ram.Positive), next(ram.Zero))
	case ram.Dec:
		step(&syntax.Stmt{Op: syntax.Previous, Var: v}, in.A)
	case ram.Clear:
		step(&syntax.Stmt{Op: syntax.First, Var: v}, zero)
	case ram.Set:
		step(&syntax.Stmt{Op: syntax.Assign, Var: v, From: in.B.Args[0]}, in.A)
	case ram.Travel:
		step(&syntax.Stmt{Op: syntax.Travel, A: syntax.CloneOperand(in.A)}, in.A)
	case ram.Cmp:
		n.become(passNode, nil).point(u.compare(n.line, in.A, in.B, next), nil)
	case ram.Test:
		n.become(passNode, nil).point(u.compare(n.line, in.A, zero, next), nil)
	case ram.Act:
		u.act(n, in.A, next(flags), next)
	case ram.For:
		n.mate = &node{kind: closeNode, mate: n, line: in.Target}
		n.become(openNode, &syntax.Stmt{Op: syntax.For, Binders: []syntax.Binder{{Var: v, Down: in.Down}}}).point(next(flags), u.at(in.Target+1, flags))
	case ram.EndFor:
		moved := &syntax.Cond{Op: stepping(in.Down), Var: v}
		n.become(branchNode, &syntax.Stmt{Op: syntax.If, Cond: moved}).point(u.at(in.Target+1, flags), next(flags))
	case ram.Goto:
		n.become(passNode, &syntax.Stmt{Op: syntax.Goto}).point(u.at(in.Target, flags), nil)
	default:
		// The run halts here, so what follows only shows what the hole is for.
		u.holes = true
		yes, no := next(ram.Positive), next(ram.Zero)
		if yes == no {
			no = next(ram.Negative)
		}
		if yes == no {
			n.become(stepNode, &syntax.Stmt{Op: syntax.Hole}).point(yes, nil)
		} else {
			n.become(branchNode, &syntax.Stmt{Op: syntax.If, Cond: &syntax.Cond{Op: syntax.Unknown}}).point(yes, no)
		}
	}
}

func newStep(line int, s *syntax.Stmt, next *node) *node {
	return (&node{kind: stepNode, line: line, stmt: s}).point(next, nil)
}

func newBranch(line int, c *syntax.Cond, yes, no *node) *node {
	if yes == no {
		return yes
	}
	return (&node{kind: branchNode, line: line, stmt: &syntax.Stmt{Op: syntax.If, Cond: c}}).point(yes, no)
}

// compare branches on the flags that a − b sets.
func (u *unflagger) compare(line int, a, b ram.Operand, to func(ram.Flags) *node) *node {
	switch {
	case a.Equal(b) || !u.read[line+1]:
		return to(ram.Zero)
	case a.View == ram.Number && b.View == ram.Number && a.Number().Rat().Cmp(b.Number().Rat()) < 0:
		return to(ram.Negative)
	case a.View == ram.Number && b.View == ram.Number:
		return to(ram.Positive)
	case u.boolean(a, b):
		return newBranch(line, syntax.Is(syntax.Merged(u.program.Domain, a)), u.compare(line, literal(1), b, to), u.compare(line, literal(0), b, to))
	case u.boolean(b, a):
		return newBranch(line, syntax.Is(syntax.Merged(u.program.Domain, b)), u.compare(line, a, literal(1), to), u.compare(line, a, literal(0), to))
	}
	equal, above := to(ram.Zero), to(ram.Positive)
	below := above
	if a.View != ram.Index || b.View == ram.Index {
		below = to(ram.Negative)
	}
	is := func(rel pointers.Relation) *syntax.Cond {
		return &syntax.Cond{Op: syntax.Compare, Rel: rel, A: syntax.CloneOperand(a), B: syntax.CloneOperand(b)}
	}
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
		return (other.View == ram.Number || other.View == ram.Register) && u.program.Domain.Functions[o.Func].Kind == pointers.Predicate
	}
	return o.View != ram.Index && o.View != ram.Distance && o.View != ram.Number && o.View != ram.GoalNumber && o.View != ram.Register
}

// act spells out the flags of a "math" action: if it applies they come from its
// last effect.
func (u *unflagger) act(n *node, call ram.Operand, unchanged *node, next func(ram.Flags) *node) {
	schema := &u.program.Domain.Schemas[call.Schema]
	apply := func(then *node) *node {
		return newStep(n.line, &syntax.Stmt{Op: syntax.Act, A: syntax.CloneOperand(call)}, then)
	}
	if !schema.SetsFlags || !u.read[n.line+1] || len(schema.Effects) == 0 {
		n.become(stepNode, &syntax.Stmt{Op: syntax.Act, A: syntax.CloneOperand(call)}).point(unchanged, nil)
		return
	}
	read := func(atom pointers.Atom) ram.Operand {
		o := syntax.CloneOperand(ram.Read(ram.State, atom.Func, atom.Args...))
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
	n.point(newBranch(n.line, syntax.Is(syntax.CloneOperand(call)), applied, unchanged), nil)
}
