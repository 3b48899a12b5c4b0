package random

import (
	"slices"
	"strings"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Tree draws a tree without gotos or holes.
func (r *Inputs) Tree() *pseudo.Tree {
	body := r.block(nil, 3, nil)
	return &pseudo.Tree{Domain: r.d, Vars: r.vars, Body: body}
}

func (r *Inputs) binders(scope []pointers.Term) (binders []pseudo.Binder, inner []pointers.Term) {
	inner = slices.Clone(scope)
	for range 1 + r.IntN(3)*r.IntN(2) {
		v := pointers.Var(len(r.vars))
		name := pick(r, "x", "y", "truck", "home", "next", "a b", "")
		r.vars = append(r.vars, pointers.Variable{Name: name, Type: pointers.TypeID(r.IntN(len(r.d.Types)))})
		binders, inner = append(binders, pseudo.Binder{Var: v, Down: r.OneIn(6)}), append(inner, v)
	}
	return binders, inner
}

func (r *Inputs) block(scope []pointers.Term, depth int, around pseudo.Block) (b pseudo.Block) {
	for range 1 + r.IntN(3) {
		s := r.statement(scope, depth, around)
		if b = append(b, s); s.Op == pseudo.Declare || s.Op == pseudo.Find {
			scope = slices.Concat(scope, s.Introduces())
		}
	}
	if around != nil && r.OneIn(5) {
		b = append(b, r.exit(pick(r, around...)))
	}
	return b
}

// exit draws a jump out of a loop or a section, or out of a loop further in if it has no name.
func (r *Inputs) exit(from *pseudo.Stmt) *pseudo.Stmt {
	switch {
	case r.OneIn(5):
		return &pseudo.Stmt{Op: pseudo.Stop}
	case from.Op == pseudo.Section:
		return &pseudo.Stmt{Op: pseudo.Break, Name: from.Name}
	}
	return &pseudo.Stmt{Op: pick(r, pseudo.Break, pseudo.Continue), Name: from.Name}
}

// enter adds a loop or a section to those around a block, and may name it.
func (r *Inputs) enter(s *pseudo.Stmt, around pseudo.Block) pseudo.Block {
	if s.Op == pseudo.If {
		return around
	}
	if s.Op == pseudo.Section || r.OneIn(2) {
		s.Name = pick(r, "outer", "loop", "x", "a b") + strings.Repeat("_", len(around))
	}
	return append(slices.Clip(around), s)
}

func (r *Inputs) statement(scope []pointers.Term, depth int, around pseudo.Block) *pseudo.Stmt {
	s := &pseudo.Stmt{}
	switch roll := r.IntN(7 + min(depth, 1)*12); {
	case roll < 1 && len(scope) > 0:
		s.Op, s.Var = pick(r, pseudo.Next, pseudo.Previous, pseudo.First, pseudo.Last, pseudo.Assign), pick(r, scope...)
		if s.Op == pseudo.Assign {
			s.From = r.sibling(scope, s.Var)
		}
	case roll < 7:
		var ok bool
		if s.A, ok = r.operand(scope, ram.Distance); ok && r.OneIn(5) {
			s.Op, s.A.View = pseudo.Travel, ram.State
		} else if s.A, ok = r.operand(scope, ram.Can); ok {
			s.Op = pseudo.Act
		} else {
			return &pseudo.Stmt{Op: pseudo.Stop}
		}
	case roll < 8:
		s.Op = pseudo.Declare
		s.Binders, _ = r.binders(scope)
	case roll < 10:
		s.Op, s.Cond = pseudo.Find, r.some(scope, 1)
	case roll < 14:
		s.Op = pseudo.For
		if s.Binders, scope = r.binders(scope); !r.OneIn(4) {
			s.Cond = r.guard(scope, 1)
		}
		s.Once = s.Cond == nil && len(s.Binders) == 1 && !s.Binders[0].Down && r.OneIn(2)
		s.Body = r.block(slices.Concat(scope, s.Cond.Bound()), depth-1, r.enter(s, around))
	case roll < 15:
		s.Op = pseudo.Section
		s.Body = r.block(scope, depth-1, r.enter(s, around))
	default:
		s.Op, s.Cond = pick(r, pseudo.If, pseudo.If, pseudo.If, pseudo.If, pseudo.While, pseudo.Repeat), r.cond(scope, 2, true)
		s.Body = r.block(slices.Concat(scope, s.Introduces()), depth-1, r.enter(s, around))
		if s.Op == pseudo.If && r.OneIn(2) {
			s.Else = r.block(scope, depth-1, around)
		}
	}
	return s
}

func (r *Inputs) sibling(scope []pointers.Term, v pointers.Term) pointers.Term {
	return pick(r, slices.DeleteFunc(slices.Clone(scope), func(u pointers.Term) bool { return r.vars[u].Type != r.vars[v].Type })...)
}

func (r *Inputs) guard(scope []pointers.Term, depth int) *pseudo.Cond {
	var parts []*pseudo.Cond
	for range 1 + r.IntN(3) {
		c := r.cond(scope, depth, false)
		parts, scope = append(parts, c), slices.Concat(scope, c.Bound())
	}
	return pseudo.All(parts...)
}

func (r *Inputs) some(scope []pointers.Term, depth int) *pseudo.Cond {
	binders, inner := r.binders(scope)
	c := &pseudo.Cond{Op: pseudo.Some, Binders: binders, Subs: []*pseudo.Cond{r.guard(inner, depth)}}
	if by, ok := r.operand(slices.Concat(scope, c.Bound()), ram.State, ram.Distance); ok && r.OneIn(2) &&
		(by.View == ram.Distance || r.d.Functions[by.Func].Kind == pointers.Number) {
		c.Rel, c.A = pick(r, pointers.Less, pointers.Greater), by
	}
	return c
}

func (r *Inputs) cond(scope []pointers.Term, depth int, mayMove bool) *pseudo.Cond {
	rel := pointers.Relation(1 + r.IntN(6))
	switch roll := r.IntN(10 + min(depth, 1)*5); {
	case roll < 1 && len(scope) > 0:
		v := pick(r, scope...)
		return pick(r, &pseudo.Cond{Op: pseudo.AtLast, Var: v},
			&pseudo.Cond{Op: pseudo.Compare, Rel: rel, A: ram.At(v), B: pick(r, ram.At(pick(r, scope...)), ram.Operand{View: ram.Number})})
	case roll < 3 && len(scope) > 0 && mayMove:
		return &pseudo.Cond{Op: pick(r, pseudo.Advances, pseudo.Retreats), Var: pick(r, scope...)}
	case roll < 2:
		a, _ := r.operand(scope, ram.State, ram.Distance)
		b, _ := r.operand(scope, ram.State, ram.Number)
		return &pseudo.Cond{Op: pseudo.Compare, Rel: rel, A: a, B: b}
	case roll < 10:
		a, ok := r.operand(scope, ram.State, ram.State, ram.State, ram.State, ram.Goal, ram.GoalNot, ram.Reachable, ram.Can, ram.Same)
		if !ok {
			return pseudo.All()
		}
		return pick(r, pseudo.Is(a), pseudo.Negate(pseudo.Is(a)))
	case roll < 12:
		return r.some(scope, depth-1)
	case roll < 13:
		return &pseudo.Cond{Op: pseudo.Not, Subs: []*pseudo.Cond{r.cond(scope, depth-1, mayMove)}}
	case roll < 14:
		first := r.cond(scope, depth-1, mayMove)
		return pseudo.All(first, r.cond(slices.Concat(scope, first.Bound()), depth-1, mayMove))
	}
	return pseudo.Any(r.cond(scope, depth-1, mayMove), r.cond(scope, depth-1, mayMove))
}
