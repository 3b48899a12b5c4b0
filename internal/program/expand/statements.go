package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// attempt is where a statement stands within a method. It is nil outside one.
type attempt struct {
	*method
	guesses pointers.Term // how many more may be nested here
	// choice names the loop over the matches of the innermost Choose, if there is one.
	choice string
	depth  int  // the stretches that are open, the method's own included
	top    bool // the method ends with this block
	idle   bool // nothing has been done since the innermost stretch began
	// around holds the depth at each loop and named block.
	around *syntax.Enclosing[int]
	// prepared holds the makes and travels that only choices part from the block that starts here.
	prepared syntax.Block
}

// failure takes back the innermost choice, or the method.
func (a *attempt) failure() syntax.Block {
	if a.choice != "" {
		return syntax.Block{word(syntax.Undo), exit(syntax.Continue, a.choice)}
	}
	return syntax.Block{word(syntax.Undo), give(variable(a.refused))}
}

// idleFailure is failure, but leaves the marks of failed makes if there is nothing else to undo.
func (a *attempt) idleFailure() syntax.Block {
	b := a.failure()
	if a.idle {
		b[0].Op, b[0].Fails = syntax.Keep, true
	}
	return b
}

// require fails unless a condition holds.
func (a *attempt) require(c *syntax.Cond) *syntax.Stmt { return when(not(c.Clone()), a.failure()...) }

func keep(stretches int) (b syntax.Block) {
	for range stretches {
		b = append(b, word(syntax.Keep))
	}
	return b
}

func (x *expansion) block(b syntax.Block, a *attempt) (out syntax.Block) {
	var prepared syntax.Block
	if a != nil {
		a = new(*a)
		prepared = a.prepared
	}
	for i := 0; i < len(b); i++ {
		s := b[i]
		x.origin = s.Origin
		switch {
		case s.Op == syntax.Choose:
			inner := *a
			inner.prepared = prepared
			return append(out, x.from(s.Origin, x.choose(s, b[i+1:], &inner)...)...)
		case prepares(s) && a != nil:
			end := i + 1
			for end < len(b) && prepares(b[end]) {
				end++
			}
			prepared = slices.Concat(prepared, b[i:end])
			out = append(out, x.prepare(prepared, b[end:], a)...)
			i, a.idle = end-1, false
		default:
			if s.Op != syntax.Find {
				prepared = nil
			}
			out = append(out, x.from(s.Origin, x.statement(s, a)...)...)
			if a != nil {
				out = append(out, x.from(s.Origin, x.advanceClock(s)...)...)
				a.idle = a.idle && s.Op == syntax.Find
			}
		}
	}
	return out
}

func (x *expansion) statement(s *syntax.Stmt, a *attempt) syntax.Block {
	switch {
	case s.Op == syntax.Act:
		return x.act(s, a)
	case s.Op == syntax.Make:
		call := &syntax.Stmt{Op: syntax.Call, Cond: x.deepening(s.Cond), Needless: s.Cond, Comments: s.Comments, Remark: s.Remark}
		return append(syntax.Block{call}, x.keepForGood(s.Cond)...)
	case s.Op == syntax.Definition:
		return syntax.Block{procedureOf(s)}
	case a == nil:
	case s.Op == syntax.Fail:
		return a.failure()
	case s.Op == syntax.Return:
		return slices.Concat(syntax.Block{a.require(a.end)}, keep(a.depth), syntax.Block{give(literal(0))})
	case s.Op.Kind().Exit:
		return x.leave(s, a)
	default:
		inner := *a
		inner.top, inner.around, inner.prepared = false, a.around.Enter(s, a.depth), nil
		inner.idle = a.idle && s.Op == syntax.If
		a = &inner
	}
	s.Body, s.Else = x.block(s.Body, a), x.block(s.Else, a)
	return syntax.Block{s}
}

func procedureOf(definition *syntax.Stmt) *syntax.Stmt {
	result := definition.Cond
	if !result.Op.Kind().Number && result.Op != syntax.Invoke {
		definition.Body, result = syntax.Block{when(result, give(literal(1)))}, literal(0)
	}
	definition.Op, definition.Cond, definition.Body = syntax.Procedure, nil, append(definition.Body, give(result))
	return definition
}

// leave is a break or a continue, by which the choices that it leaves have succeeded.
func (x *expansion) leave(s *syntax.Stmt, a *attempt) syntax.Block {
	target := a.around.Target(s)
	if a.depth > target.Place && s.Name == "" { // the loops of a choice are in between
		if target.Stmt.Name == "" {
			target.Stmt.Name = x.name("outer")
		}
		s.Name = target.Stmt.Name
	}
	return append(keep(a.depth-target.Place), s)
}

// act gives each blank the first object with which the action applies. If there is
// none the action is still tried, on the first objects, so that a failure can be explained.
func (x *expansion) act(s *syntax.Stmt, a *attempt) (out syntax.Block) {
	if hasBlank(s.A.Args) {
		found, matches := x.named(s.A)
		action, vars := x.named(s.A)
		take := when(some(syntax.Up(matches...), x.sought(found, matches)))
		for i, v := range vars {
			take.Body = append(take.Body, assign(v, matches[i]))
		}
		s.A, out = action, syntax.Block{declare(vars...), take}
	}
	if a != nil {
		out = append(append(out, a.require(syntax.Is(s.A))), x.spare(s, a)...)
	}
	return append(out, s)
}
