package parser

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

func (p *parser) search(s *searchSyntax) *syntax.Cond {
	p.shareKeys(s)
	c := &syntax.Cond{Op: syntax.Some, Binders: p.binders(s.Binders, false), Subs: []*syntax.Cond{syntax.All()}}
	if s.Where != nil {
		c.Subs[0] = p.or(s.Where)
	}
	for _, clause := range s.Keys {
		for i := range clause.Preferred {
			c.Subs = append(c.Subs, &syntax.Cond{Op: syntax.Prefer, Subs: []*syntax.Cond{p.closed(&clause.Preferred[i])}})
		}
		for i := range clause.Measures {
			key := &syntax.Cond{Op: syntax.Minimize, Subs: []*syntax.Cond{p.number(&clause.Measures[i])}}
			if clause.Aim == "maximizing" {
				key.Op = syntax.Maximize
			}
			c.Subs = append(c.Subs, key)
		}
	}
	if len(c.Subs) == 2 && c.Subs[1].Op != syntax.Prefer {
		p.rank(c, s.Keys[0])
	}
	return c
}

// rank gives a search whose only key is one operand the form that needs no expansion.
func (p *parser) rank(c *syntax.Cond, clause keysSyntax) {
	switch key, measure := c.Subs[1], c.Subs[1].Subs[0]; {
	case measure.Op != syntax.Value || measure.A.View == ram.Register:
	case measure.A.View == ram.Number:
		p.fail(clause.Measures[0].leading().Pos.Offset, `%s takes a fluent, a wanted number, or a distance such as "distance p(x, y)"`, clause.Aim)
	case key.Op == syntax.Minimize:
		c.Rel, c.A, c.Subs = pointers.Less, measure.A, c.Subs[:1]
	default:
		c.Rel, c.A, c.Subs = pointers.Greater, measure.A, c.Subs[:1]
	}
}

// lastSearch is the "some" or "no", without parentheses, with which a condition ends.
func (o *orSyntax) lastSearch() *searchSyntax {
	if o == nil {
		return nil
	}
	factors := o.Parts[len(o.Parts)-1].Parts
	return factors[len(factors)-1].Search
}

// takeKeys removes the keys at the end of s, which the grammar gave to the innermost search there.
func (s *searchSyntax) takeKeys() []keysSyntax {
	if s == nil {
		return nil
	}
	keys := append(s.Where.lastSearch().takeKeys(), s.Keys...)
	s.Keys = nil
	if len(keys) == 0 {
		return nil
	}
	if preferred := keys[len(keys)-1].Preferred; preferred != nil {
		keys = append(keys, preferred[len(preferred)-1].lastSearch().takeKeys()...)
	}
	return keys
}

// shareKeys gives s the keys at its end. But where searches end together, and there
// is at most one plain key for each, they take one each from the inside out.
func (p *parser) shareKeys(s *searchSyntax) {
	if s.shared {
		return
	}
	keys := s.takeKeys()
	var nested []*searchSyntax
	for inner := s; inner != nil; inner = inner.Where.lastSearch() {
		inner.shared, nested = true, append(nested, inner)
	}
	if s.chooses || len(keys) > len(nested) || slices.ContainsFunc(keys, func(k keysSyntax) bool { return !p.isPlain(k) }) {
		s.Keys = keys
		return
	}
	for i := range keys {
		nested[len(nested)-1-i].Keys = keys[i : i+1]
	}
}

// isPlain reports whether a clause is one fluent of the domain, one of its distances or one wanted number.
func (p *parser) isPlain(clause keysSyntax) bool {
	if len(clause.Measures) != 1 {
		return false
	}
	v := clause.Measures[0].sole()
	if v == nil || v.ofGoal() {
		return v != nil
	}
	if v.Call == nil || v.Minus != "" {
		return false
	}
	f, ok := p.functions.Find(v.Call.Name.text())
	return ok && !p.tree.Domain.Functions[f].Mark
}
