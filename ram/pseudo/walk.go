package pseudo

import (
	"iter"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Site is a node of a tree, with what an edit there needs to know. Sites come
// in the same order in a tree and in its Clone.
type Site struct {
	Block *Block // (*Block)[Index] is Stmt
	Index int
	Stmt  *Stmt
	Cond  *Cond           // a condition within Stmt, or nil for Stmt itself
	Scope []pointers.Term // the variables visible to the node, outermost first
	// InLoop says whether Break and Continue may stand beside Stmt.
	InLoop bool
	// Named lists the loops and Sections around Stmt that have a Name, outermost first.
	Named []*Stmt
	// InWhere says whether Cond guards a For or a Some, and so may move nothing.
	InWhere bool
}

// Terms yields the variables, constants and HoleArgs that the node itself uses,
// for reading or replacing. The Scope of a Some includes what its A may use.
func (s Site) Terms() iter.Seq[*pointers.Term] {
	if s.Cond != nil {
		return s.Cond.ownTerms
	}
	return s.Stmt.ownTerms
}

// HasHole reports whether the node is a hole or has one as an argument.
func (s Site) HasHole() bool {
	if s.Cond != nil {
		return s.Cond.Op == Unknown || holed(s.Cond.A) || holed(s.Cond.B)
	}
	return s.Stmt.Op == Hole || holed(s.Stmt.A)
}

func holed(o ram.Operand) bool { return slices.Contains(o.Args, HoleArg) }

// Walk yields each statement, then its conditions, then its Body and Else. A node
// may be changed in place when it is yielded, but a block may not change length.
func (t *Tree) Walk() iter.Seq[Site] {
	return func(yield func(Site) bool) { walker(yield).block(Site{Block: &t.Body}) }
}

type walker func(Site) bool

func (w walker) block(at Site) bool {
	for i, s := range *at.Block {
		at.Index, at.Stmt = i, s
		if !w(at) {
			return false
		}
		guard := at
		if s.Op == For {
			guard.Scope, guard.InWhere = widen(at.Scope, varsOf(s.Binders)), true
		}
		if s.Cond != nil && !w.cond(guard, s.Cond) {
			return false
		}
		body := Site{Block: &s.Body, Scope: at.Scope, InLoop: at.InLoop || s.loops(), Named: at.Named}
		if s.named() {
			body.Named = append(slices.Clip(at.Named), s)
		}
		switch s.Op {
		case Declare, Find:
			at.Scope = widen(at.Scope, s.Introduces())
		case For, If, While:
			body.Scope = widen(at.Scope, s.Introduces())
		default:
		}
		if !w.block(body) || !w.block(Site{Block: &s.Else, Scope: at.Scope, InLoop: at.InLoop, Named: at.Named}) {
			return false
		}
	}
	return true
}

func (w walker) cond(at Site, c *Cond) bool {
	outer := at.Scope
	at.Cond = c
	if c.Op == Some {
		at.Scope = widen(outer, c.Bound())
	}
	if !w(at) {
		return false
	}
	at.Scope, at.InWhere = widen(outer, varsOf(c.Binders)), at.InWhere || c.Op == Some
	for _, sub := range c.Subs {
		if !w.cond(at, sub) {
			return false
		}
		if c.Op == And {
			at.Scope = widen(at.Scope, sub.Bound())
		}
	}
	return true
}

// widen adds variables to a scope without touching the slices already handed out.
func widen(scope, vars []pointers.Term) []pointers.Term {
	for _, v := range vars {
		if !slices.Contains(scope, v) {
			scope = append(slices.Clip(scope), v)
		}
	}
	return scope
}

// Introduces lists the variables that s brings into scope: for the rest of its
// block if it is a Declare or a Find, and otherwise for its Body.
func (s *Stmt) Introduces() []pointers.Term {
	if s.Op == Repeat {
		return nil
	}
	return append(varsOf(s.Binders), s.Cond.Bound()...)
}

func (s *Stmt) loops() bool { return s.Op == For || s.Op == While || s.Op == Repeat }

func (s *Stmt) named() bool { return s.Name != "" && (s.loops() || s.Op == Section) }

func (s *Stmt) exits() bool { return s.Op == Break || s.Op == Continue }

// Targets reports whether s, a Break or a Continue, refers to a statement around
// it, unless it refers to one further in.
func (s *Stmt) Targets(around *Stmt) bool {
	if s.Name == "" {
		return around.loops()
	}
	return around.named() && around.Name == s.Name
}

// left reports whether a Break in s has its name.
func (s *Stmt) left() bool {
	return s.Body.any(func(jump *Stmt) bool { return jump.Op == Break && jump.Targets(s) })
}

func (s *Stmt) moves() bool { return s.Op >= Next && s.Op <= Assign }

func (c *Cond) moves() bool { return c.Op == Advances || c.Op == Retreats }

func (s *Stmt) ownTerms(yield func(*pointers.Term) bool) {
	if s.moves() && !yield(&s.Var) || s.Op == Assign && !yield(&s.From) {
		return
	}
	yieldArgs(s.A, yield)
}

func (c *Cond) ownTerms(yield func(*pointers.Term) bool) {
	if c.moves() || c.Op == AtLast {
		yield(&c.Var)
	} else if yieldArgs(c.A, yield) {
		yieldArgs(c.B, yield)
	}
}

func yieldArgs(o ram.Operand, yield func(*pointers.Term) bool) bool {
	for i := range o.Args {
		if !yield(&o.Args[i]) {
			return false
		}
	}
	return true
}

// any reports whether c or a condition within it passes a test.
func (c *Cond) any(test func(*Cond) bool) bool {
	if c == nil {
		return false
	}
	if test(c) {
		return true
	}
	for _, sub := range c.Subs {
		if sub.any(test) {
			return true
		}
	}
	return false
}

// any reports whether a statement of b, at any depth, passes a test.
func (b Block) any(test func(*Stmt) bool) bool {
	for _, s := range b {
		if test(s) || s.Body.any(test) || s.Else.any(test) {
			return true
		}
	}
	return false
}

func (c *Cond) each(visit func(*Cond)) {
	c.any(func(c *Cond) bool { visit(c); return false })
}

func (b Block) each(visit func(*Stmt)) {
	b.any(func(s *Stmt) bool { visit(s); return false })
}

func (b Block) count(op StmtOp) (n int) {
	b.each(func(s *Stmt) { n += either(s.Op == op, 1, 0) })
	return n
}

// Mentions reports whether c uses a variable.
func (c *Cond) Mentions(v pointers.Term) bool {
	return c.any(func(c *Cond) bool {
		return slices.Contains(c.A.Args, v) || slices.Contains(c.B.Args, v) || c.Var == v && (c.moves() || c.Op == AtLast)
	})
}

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
