package syntax

import (
	"slices"

	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

// Clone returns a copy that shares only the Domain.
func (t *Tree) Clone() *Tree {
	return &Tree{Domain: t.Domain, Vars: slices.Clone(t.Vars), Body: t.Body.Clone(), Closing: slices.Clone(t.Closing)}
}

// Clone returns a deep copy.
func (b Block) Clone() Block {
	out := slices.Clone(b)
	for i, s := range b {
		out[i] = s.Clone()
	}
	return out
}

// Clone returns a deep copy.
func (s *Stmt) Clone() *Stmt {
	out := *s
	out.A.Args, out.Binders, out.Comments = slices.Clone(s.A.Args), slices.Clone(s.Binders), slices.Clone(s.Comments)
	out.Cond, out.Body, out.Else = s.Cond.Clone(), s.Body.Clone(), s.Else.Clone()
	return &out
}

// Clone returns a deep copy, or nil for nil.
func (c *Cond) Clone() *Cond {
	if c == nil {
		return nil
	}
	out := *c
	out.A.Args, out.B.Args = slices.Clone(c.A.Args), slices.Clone(c.B.Args)
	out.Binders, out.Subs = slices.Clone(c.Binders), slices.Clone(c.Subs)
	for i, sub := range c.Subs {
		out.Subs[i] = sub.Clone()
	}
	return &out
}

// CloneOperand returns a copy with arguments of its own.
func CloneOperand(o ram.Operand) ram.Operand {
	o.Args = slices.Clone(o.Args)
	return o
}

// Merged is CloneOperand, but gives a pattern one variable for each distinct term, as
// the parser does. A loop seeks only by a variable that stands once among the arguments.
func Merged(d *pointers.Domain, o ram.Operand) ram.Operand {
	if !o.View.HasPattern() {
		return CloneOperand(o)
	}
	form, args := o.Pattern.Form.Over(o.Args).Abstracted(HoleArg)
	if len(args) == len(o.Args) {
		return CloneOperand(o)
	}
	o.Pattern, _ = pattern.New(d, form) // it has passed with other variables
	o.Args = args
	return o
}

// Replace returns b with statements in the place of old, and whether old is in b at
// any depth. It copies the statements around old, shares the rest, and changes nothing.
func (b Block) Replace(old *Stmt, with Block) (Block, bool) {
	for i, s := range b {
		if s == old {
			return slices.Concat(b[:i], with, b[i+1:]), true
		}
		body, inBody := s.Body.Replace(old, with)
		otherwise, inElse := s.Else.Replace(old, with)
		if inBody || inElse {
			around := *s
			around.Body, around.Else = body, otherwise
			return slices.Concat(b[:i], Block{&around}, b[i+1:]), true
		}
	}
	return b, false
}

// Replace returns c with a condition in the place of old, with conjunctions
// flattened and double negations dropped. It changes nothing.
func (c *Cond) Replace(old, with *Cond) *Cond {
	if c == old {
		return with
	}
	if len(c.Subs) == 0 {
		return c
	}
	edited := *c
	edited.Subs = make([]*Cond, len(c.Subs))
	for i, sub := range c.Subs {
		edited.Subs[i] = sub.Replace(old, with)
	}
	switch {
	case c.Op == And:
		return All(edited.Subs...)
	case c.Op == Not && edited.Subs[0].Op == Not:
		return edited.Subs[0].Subs[0]
	}
	return &edited
}

// Rewrite puts rule's result in the place of each block within b, innermost first,
// and returns its result for b.
func (b Block) Rewrite(rule func(Block) Block) Block {
	for _, s := range b {
		s.Body, s.Else = s.Body.Rewrite(rule), s.Else.Rewrite(rule)
	}
	return rule(b)
}

// Rewrite is the same for c and the conditions within it.
func (c *Cond) Rewrite(rule func(*Cond) *Cond) *Cond {
	for i, sub := range c.Subs {
		c.Subs[i] = sub.Rewrite(rule)
	}
	return rule(c)
}
