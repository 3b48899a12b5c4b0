package syntax

import (
	"slices"

	"bfgp/pointers"
)

// Scope is the variables in scope, outermost first, for a stage that goes through
// a tree in order. T is what the stage keeps about each.
//
// The stage takes a Mark before a node, calls Introduce at each Binder, and says
// when a piece of the node has ended. Scope decides which variables end with it.
type Scope[T any] struct {
	Vars []T
	// OnEnd, if set, is told of each variable that leaves the scope, innermost first.
	OnEnd func(T)
}

// Mark is a Scope as it was at some point.
type Mark int

// Mark returns the present point.
func (sc *Scope[T]) Mark() Mark { return Mark(len(sc.Vars)) }

// Introduce brings a variable into scope.
func (sc *Scope[T]) Introduce(v T) { sc.Vars = append(sc.Vars, v) }

// EndPart follows each of the Subs of a condition.
func (sc *Scope[T]) EndPart(of CondOp, start Mark) {
	if !of.Kind().Binds {
		sc.EndBlock(start)
	}
}

// EndStatement follows the Cond and the Body of a statement, and precedes its Else.
func (sc *Scope[T]) EndStatement(of StmtOp, start Mark) {
	if of.Kind().Reach != RestOfBlock {
		sc.EndBlock(start)
	}
}

// EndBlock follows a block, and ends every variable introduced since its start.
func (sc *Scope[T]) EndBlock(start Mark) {
	if sc.OnEnd != nil {
		for i := len(sc.Vars) - 1; i >= int(start); i-- {
			sc.OnEnd(sc.Vars[i])
		}
	}
	sc.Vars = sc.Vars[:start]
}

// Bound lists the variables that have a value once c has held: those of each
// Some that is not under a Not or an Or.
func (c *Cond) Bound() []pointers.Term { return c.appendBound(nil) }

func (c *Cond) appendBound(bound []pointers.Term) []pointers.Term {
	if c == nil || !c.Op.Kind().Binds {
		return bound
	}
	for _, b := range c.Binders {
		bound = append(bound, b.Var)
	}
	for _, sub := range c.Subs {
		bound = sub.appendBound(bound)
	}
	return bound
}

// Introduces lists the variables that s brings into scope for other statements.
func (s *Stmt) Introduces() []pointers.Term {
	if s.Op.Kind().Reach == ItsCondition {
		return nil
	}
	return s.Cond.appendBound(VarsOf(s.Binders))
}

// Guards returns those other statements, given the rest of the block after s.
func (s *Stmt) Guards(rest Block) Block {
	switch s.Op.Kind().Reach {
	case ItsBody:
		return s.Body
	case RestOfBlock:
		return rest
	default:
		return nil
	}
}

// Mentions reports whether c uses a variable, at any depth.
func (c *Cond) Mentions(v pointers.Term) bool {
	return c.Any(func(c *Cond) bool {
		return slices.Contains(c.A.Args, v) || slices.Contains(c.B.Args, v) || c.Op.Kind().Var && c.Var == v
	})
}

// Mentions reports whether b uses a variable, at any depth.
func (b Block) Mentions(v pointers.Term) bool {
	return b.Any(func(s *Stmt) bool {
		for term := range s.Terms {
			if *term == v {
				return true
			}
		}
		return s.Cond.Mentions(v)
	})
}
