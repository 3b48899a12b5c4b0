package random

import (
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Tree draws a tree without gotos or holes.
func (r *Inputs) Tree() *pseudo.Tree {
	defer func(d *pointers.Domain) { r.d = d }(r.d) // without the tree's marks
	var body syntax.Block
	if r.language == plain {
		body = r.block(nil, 3, nil)
	} else {
		body = r.wholeProgram()
	}
	return &pseudo.Tree{Domain: r.d, Vars: r.vars, Body: body}
}

func (r *Inputs) binders(scope []pointers.Term) (binders []syntax.Binder, inner []pointers.Term) {
	inner = slices.Clone(scope)
	for range 1 + r.IntN(3)*r.IntN(2) {
		v := pointers.Var(len(r.vars))
		name := pick(r, "x", "y", "truck", "home", "next", "a b", "")
		r.vars = append(r.vars, pointers.Variable{Name: name, Type: pointers.TypeID(r.IntN(len(r.d.Types)))})
		binders, inner = append(binders, syntax.Binder{Var: v, Down: r.OneIn(6)}), append(inner, v)
	}
	return binders, inner
}

func (r *Inputs) block(scope []pointers.Term, depth int, around syntax.Block) (b syntax.Block) {
	defer func(numbers []pointers.Term) { r.numbers = numbers }(r.numbers)
	for range 1 + r.IntN(3) {
		s := r.statement(scope, depth, around)
		b = append(b, s)
		if s.Op == syntax.Let {
			r.numbers = slices.Concat(r.numbers, s.Introduces())
		} else if s.Op.Kind().Reach == syntax.RestOfBlock {
			scope = slices.Concat(scope, s.Introduces())
		}
	}
	b = r.stretch(b)
	if around != nil && r.OneIn(5) {
		b = append(b, r.exit(pick(r, around...)))
	}
	return b
}

// exit draws a jump out of a loop or a section, or out of a loop further in if it has no name.
func (r *Inputs) exit(from *syntax.Stmt) *syntax.Stmt {
	switch {
	case r.OneIn(5):
		return &syntax.Stmt{Op: syntax.Stop}
	case from.Op == syntax.Section:
		return &syntax.Stmt{Op: syntax.Break, Name: from.Name}
	}
	return &syntax.Stmt{Op: pick(r, syntax.Break, syntax.Continue), Name: from.Name}
}

// enter adds a loop or a section to those around a block, and may name it.
func (r *Inputs) enter(s *syntax.Stmt, around syntax.Block) syntax.Block {
	if !s.Op.Kind().Target {
		return around
	}
	if s.Op == syntax.Section || r.OneIn(2) {
		s.Name = pick(r, "outer", "loop", "x", "a b") + strings.Repeat("_", len(around))
	}
	return append(slices.Clip(around), s)
}

func (r *Inputs) statement(scope []pointers.Term, depth int, around syntax.Block) *syntax.Stmt {
	if r.language != plain && r.OneIn(2) {
		if s := r.richStatement(scope); s != nil {
			return s
		}
	}
	s := &syntax.Stmt{}
	switch roll := r.IntN(7 + min(depth, 1)*12); {
	case roll < 1 && len(scope) > 0:
		s.Op, s.Var = pick(r, syntax.Next, syntax.Previous, syntax.First, syntax.Last, syntax.Assign), pick(r, scope...)
		if s.Op == syntax.Assign {
			s.From = r.sibling(scope, s.Var)
		}
	case roll < 7:
		return r.action(scope)
	case roll < 8:
		s.Op = syntax.Declare
		s.Binders, _ = r.binders(scope)
	case roll < 10:
		s.Op, s.Cond = syntax.Find, r.some(scope, 1)
	case roll < 14:
		s.Op = syntax.For
		s.Binders, scope = r.binders(scope)
		if !r.OneIn(4) {
			s.Cond = r.guard(scope, 1)
		}
		s.Once = s.Cond == nil && len(s.Binders) == 1 && !s.Binders[0].Down && r.OneIn(2)
		s.Body = r.block(slices.Concat(scope, s.Cond.Bound()), depth-1, r.enter(s, around))
	case roll < 15:
		s.Op = syntax.Section
		s.Body = r.block(scope, depth-1, r.enter(s, around))
	default:
		s.Op, s.Cond = pick(r, syntax.If, syntax.If, syntax.If, syntax.If, syntax.While, syntax.Repeat), r.cond(scope, 2, true)
		s.Body = r.block(slices.Concat(scope, s.Introduces()), depth-1, r.enter(s, around))
		if s.Op == syntax.If && r.OneIn(2) {
			s.Else = r.block(scope, depth-1, around)
		}
	}
	return s
}

// action draws a travel or an action, or a stop if the scope has no arguments for one.
func (r *Inputs) action(scope []pointers.Term) *syntax.Stmt {
	atom, ok := r.operand(scope, ram.Distance)
	if ok && r.OneIn(5) {
		atom.View = ram.State
		return &syntax.Stmt{Op: syntax.Travel, A: atom}
	}
	call, ok := r.operand(scope, ram.Can)
	if !ok && r.language != plain {
		return &syntax.Stmt{Op: syntax.If, Cond: syntax.All()} // a stop would end most runs early
	} else if !ok {
		return &syntax.Stmt{Op: syntax.Stop}
	}
	return &syntax.Stmt{Op: syntax.Act, A: call}
}

func (r *Inputs) sibling(scope []pointers.Term, v pointers.Term) pointers.Term {
	return pick(r, slices.DeleteFunc(slices.Clone(scope), func(u pointers.Term) bool { return r.vars[u].Type != r.vars[v].Type })...)
}

func (r *Inputs) guard(scope []pointers.Term, depth int) *syntax.Cond {
	var parts []*syntax.Cond
	for range 1 + r.IntN(3) {
		c := r.cond(scope, depth, false)
		parts, scope = append(parts, c), slices.Concat(scope, c.Bound())
	}
	return syntax.All(parts...)
}

func (r *Inputs) some(scope []pointers.Term, depth int) *syntax.Cond {
	binders, inner := r.binders(scope)
	c := &syntax.Cond{Op: syntax.Some, Binders: binders, Subs: []*syntax.Cond{r.guard(inner, depth)}}
	if r.language == sugared && r.OneIn(3) {
		r.addKeys(c, slices.Concat(scope, c.Bound()), 0)
		return c
	}
	by, ok := r.operand(slices.Concat(scope, c.Bound()), ram.State, ram.Distance)
	if ok && r.OneIn(2) && (by.View != ram.State || r.d.Functions[by.Func].Kind == pointers.Number) {
		c.Rel, c.A = pick(r, pointers.Less, pointers.Greater), by
	}
	return c
}

func (r *Inputs) cond(scope []pointers.Term, depth int, mayMove bool) *syntax.Cond {
	if r.language != plain && r.OneIn(4) {
		return r.richCond(scope, min(depth, 1))
	}
	rel := pointers.Relation(1 + r.IntN(6))
	switch roll := r.IntN(10 + min(depth, 1)*5); {
	case roll < 1 && len(scope) > 0:
		v := pick(r, scope...)
		return pick(r, &syntax.Cond{Op: syntax.AtLast, Var: v},
			&syntax.Cond{Op: syntax.Compare, Rel: rel, A: ram.At(v), B: pick(r, ram.At(pick(r, scope...)), ram.Operand{View: ram.Number})})
	case roll < 3 && len(scope) > 0 && mayMove:
		return &syntax.Cond{Op: pick(r, syntax.Advances, syntax.Retreats), Var: pick(r, scope...)}
	case roll < 2:
		a, _ := r.operand(scope, ram.State, ram.Distance)
		b, _ := r.operand(scope, ram.State, ram.Number)
		return &syntax.Cond{Op: syntax.Compare, Rel: rel, A: a, B: b}
	case roll < 10:
		a, ok := r.operand(scope, ram.State, ram.State, ram.State, ram.State, ram.Goal, ram.GoalNot, ram.Reachable, ram.Can, ram.Same)
		if !ok {
			return syntax.All()
		}
		return pick(r, syntax.Is(a), syntax.Negate(syntax.Is(a)))
	case roll < 12:
		return r.some(scope, depth-1)
	case roll < 13:
		return &syntax.Cond{Op: syntax.Not, Subs: []*syntax.Cond{r.cond(scope, depth-1, mayMove)}}
	case roll < 14:
		first := r.cond(scope, depth-1, mayMove)
		return syntax.All(first, r.cond(slices.Concat(scope, first.Bound()), depth-1, mayMove))
	}
	return syntax.Any(r.cond(scope, depth-1, mayMove), r.cond(scope, depth-1, mayMove))
}
