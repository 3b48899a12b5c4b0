package decompile

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// operators gives the arithmetic of each instruction that has some.
var operators = [...]syntax.CondOp{
	ram.Add: syntax.Plus, ram.Subtract: syntax.Minus, ram.Multiply: syntax.Times, ram.Divide: syntax.Over,
	ram.Quotient: syntax.Quotient, ram.Remainder: syntax.Remainder,
}

func value(o ram.Operand) *syntax.Cond {
	return &syntax.Cond{Op: syntax.Value, A: syntax.CloneOperand(o)}
}

func literal(n int64) ram.Operand { return ram.Operand{View: ram.Number, Value: n} }

func register(v pointers.Term) ram.Operand {
	return ram.Operand{View: ram.Register, Args: []pointers.Term{v}}
}

// calculation is the statement for an instruction that gives a number to an operand.
func calculation(op ram.Op, to, b ram.Operand) *syntax.Stmt {
	s := &syntax.Stmt{Op: syntax.Set, A: syntax.CloneOperand(to), Cond: value(b)}
	if op != ram.Assign {
		s.Cond = &syntax.Cond{Op: operators[op], Subs: []*syntax.Cond{value(to), s.Cond}}
	}
	return s
}

func setsRegister(s *syntax.Stmt) bool { return s.Op == syntax.Set && s.A.View == ram.Register }

// foldTemporary writes a number where it is used, if that is once, by the next node.
// A call folds only into a statement that takes its result whole.
func foldTemporary(n *node) bool {
	user := n.yes
	if n.kind != stepNode || !setsRegister(n.stmt) || user.kind != stepNode && user.kind != branchNode || user == n || !user.sole() {
		return false
	}
	v, s := n.stmt.A.Args[0], user.stmt
	set, sets := user.sets()
	overwritten := sets && *set == v
	if usesIn(s.Cond, v) != 1 || user.liveAfter().has(v) && !overwritten || n.stmt.Calls() && s.Cond.Op != syntax.Value {
		return false
	}
	if c := s.Cond; c.Op == syntax.Compare {
		s.Cond = &syntax.Cond{Op: syntax.Relates, Rel: c.Rel, Subs: []*syntax.Cond{value(c.A), value(c.B)}}
	}
	s.Cond = s.Cond.Rewrite(func(c *syntax.Cond) *syntax.Cond {
		switch {
		case c.Op == syntax.Value && c.A.Equal(register(v)):
			return n.stmt.Cond
		case c.Op == syntax.Relates && c.Subs[0].Op == syntax.Value && c.Subs[1].Op == syntax.Value:
			return syntax.Related(c.Subs[0], c.Rel, c.Subs[1])
		}
		return c
	})
	user.live = n.live
	n.bypass(user)
	return true
}

func usesIn(c *syntax.Cond, v pointers.Term) (uses int) {
	for part := range c.Each {
		for t := range part.Terms {
			if *t == v {
				uses++
			}
		}
	}
	return uses
}

func usesInBlock(b syntax.Block, v pointers.Term) (uses int) {
	for s := range b.Each {
		uses += usesIn(s.Cond, v)
		if slices.Contains(s.A.Args, v) {
			uses++
		}
	}
	return uses
}

// introduceNumbers makes a "var" of the statement that first sets a number, if the
// rest of its block has all the uses.
func introduceNumbers(t *syntax.Tree) {
	if count(t.Body, syntax.Goto) > 0 { // it may not enter the scope of a variable
		return
	}
	seen := make([]bool, len(t.Vars))
	for at := range t.Body.Walk() {
		s := at.Stmt
		if at.Cond != nil || !setsRegister(s) || seen[s.A.Args[0]] {
			continue
		}
		v := s.A.Args[0]
		seen[v] = true
		if usesInBlock(t.Body, v) == 1+usesInBlock((*at.Block)[at.Index+1:], v) {
			s.Op, s.Binders, s.A = syntax.Let, syntax.Up(v), ram.Operand{}
		}
	}
}
