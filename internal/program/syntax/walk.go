package syntax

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
	Depth int // the statements around Stmt
	Stmt  *Stmt
	Cond  *Cond // a condition within Stmt, or nil for Stmt itself
	// Scope is the variables that the node's Terms may use, outermost first. That
	// of a Some includes what it binds, for its A; Outer never does.
	Scope, Outer []pointers.Term
	Around       *Enclosing[struct{}] // the loops and Sections around Stmt
	Within       *Stmt                // the Procedure or method around Stmt, if there is one
	// InWhere says whether Cond guards Binders, and so may move nothing.
	InWhere bool
}

// Terms yields the terms of the node itself.
func (at Site) Terms() iter.Seq[*pointers.Term] {
	if at.Cond != nil {
		return at.Cond.Terms
	}
	return at.Stmt.Terms
}

// Binders returns those of the node itself.
func (at Site) Binders() []Binder {
	if at.Cond != nil {
		return at.Cond.Binders
	}
	return at.Stmt.Binders
}

// Redeclared lists the variables of the node's Binders that are in scope already.
func (at Site) Redeclared() (vars []pointers.Term) {
	binders := at.Binders()
	for i, b := range binders {
		listed := slices.ContainsFunc(binders[:i], func(earlier Binder) bool { return earlier.Var == b.Var })
		if listed || slices.Contains(at.Outer, b.Var) {
			vars = append(vars, b.Var)
		}
	}
	return vars
}

// HasHole reports whether the node is a hole or has one as an argument.
func (at Site) HasHole() bool {
	if at.Cond != nil {
		return at.Cond.Op == Unknown || at.Cond.Op == Leads && at.Cond.Var == HoleArg || Holed(at.Cond.A) || Holed(at.Cond.B)
	}
	return at.Stmt.Op == Hole || Holed(at.Stmt.A)
}

// Guarded returns the statements that see what Stmt introduces.
func (at Site) Guarded() Block { return at.Stmt.Guards((*at.Block)[at.Index+1:]) }

// Inside returns the site of a statement with the Scope and Around of its Body.
func (at Site) Inside() Site {
	if at.Stmt.Op.Kind().Defines {
		at.Scope, at.Within = nil, at.Stmt
	}
	if at.Stmt.Op.Kind().Reach == ItsBody {
		at.Scope = widen(at.Scope, at.Stmt.Introduces())
	}
	at.Around = at.Around.Enter(at.Stmt, struct{}{})
	return at
}

// After returns the site of a statement with the Scope of the next one.
func (at Site) After() Site {
	if at.Stmt.Op.Kind().Reach == RestOfBlock {
		at.Scope = widen(at.Scope, at.Stmt.Introduces())
	}
	return at
}

// widen adds variables to a scope without touching the slices already handed out.
func widen(scope, vars []pointers.Term) []pointers.Term {
	if len(vars) == 0 {
		return scope
	}
	wider := append(make([]pointers.Term, 0, len(scope)+len(vars)), scope...)
	for _, v := range vars {
		if !slices.Contains(wider, v) {
			wider = append(wider, v)
		}
	}
	return slices.Clip(wider)
}

// Walk yields each statement, then its conditions, then its Body and Else. A node
// may be changed in place when it is yielded, but a block may not change length.
func (b *Block) Walk() iter.Seq[Site] {
	return func(yield func(Site) bool) { walker(yield).block(Site{Block: b}) }
}

type walker func(Site) bool

func (w walker) block(at Site) bool {
	for i, s := range *at.Block {
		at.Index, at.Stmt, at.Outer = i, s, at.Scope
		if s.Op.Kind().Defines {
			at.Outer = nil
		}
		if !w(at) || !w.children(at) {
			return false
		}
		at = at.After()
	}
	return true
}

func (w walker) children(at Site) bool {
	s := at.Stmt
	if s.Op.Kind().Defines {
		at.Scope = nil
	}
	if s.Cond != nil && !w.cond(at.underBinders(), s.Cond) {
		return false
	}
	if len(s.Body) > 0 {
		body := at.Inside()
		body.Block, body.Depth = &s.Body, at.Depth+1
		if !w.block(body) {
			return false
		}
	}
	at.Block, at.Depth = &s.Else, at.Depth+1
	return len(s.Else) == 0 || w.block(at)
}

// underBinders returns the site for the first condition within the node.
func (at Site) underBinders() Site {
	at.Scope = at.Outer
	if binders := at.Binders(); len(binders) > 0 {
		at.Scope, at.InWhere = widen(at.Outer, VarsOf(binders)), true
	}
	if at.Cond == nil && at.Stmt.Op == Let { // its variable has no value yet
		at.Scope = at.Outer
	}
	return at
}

func (w walker) cond(at Site, c *Cond) bool {
	at.Cond, at.Outer = c, at.Scope
	if len(c.Binders) > 0 {
		at.Scope = widen(at.Outer, c.Bound())
	}
	if !w(at) {
		return false
	}
	part := at.underBinders()
	for i, sub := range c.Subs {
		if i > 0 && c.Op.Kind().Binds {
			part.Scope = widen(part.Scope, c.Subs[i-1].Bound())
		}
		if !w.cond(part, sub) {
			return false
		}
	}
	return true
}

// Terms yields the variables, constants and HoleArgs that s itself uses, for
// reading or replacing.
func (s *Stmt) Terms(yield func(*pointers.Term) bool) {
	if s.Op.Kind().Moves && !yield(&s.Var) {
		return
	}
	if s.Op == Assign && !yield(&s.From) {
		return
	}
	yieldArgs(s.A, yield)
}

// Terms yields those that c itself uses.
func (c *Cond) Terms(yield func(*pointers.Term) bool) {
	if c.Op.Kind().Var && !yield(&c.Var) {
		return
	}
	if yieldArgs(c.A, yield) {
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

// Any reports whether a statement of b, at any depth, passes a test. It goes in
// the order of Walk, for those who need no Site.
func (b Block) Any(test func(*Stmt) bool) bool {
	for _, s := range b {
		if test(s) || s.Body.Any(test) || s.Else.Any(test) {
			return true
		}
	}
	return false
}

// Any reports whether c, which may be nil, or a condition within it passes a test.
func (c *Cond) Any(test func(*Cond) bool) bool {
	if c == nil {
		return false
	}
	if test(c) {
		return true
	}
	for _, sub := range c.Subs {
		if sub.Any(test) {
			return true
		}
	}
	return false
}

// Each yields the statements of b, at any depth.
func (b Block) Each(yield func(*Stmt) bool) {
	b.Any(func(s *Stmt) bool { return !yield(s) })
}

// Each yields c, unless it is nil, and the conditions within it.
func (c *Cond) Each(yield func(*Cond) bool) {
	c.Any(func(c *Cond) bool { return !yield(c) })
}
