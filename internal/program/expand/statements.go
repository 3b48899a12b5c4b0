package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// remakes is how often a run of makes is repeated for the action after it, since
// making one atom may undo another.
const remakes = 2

// attempt is where a statement stands within a method. It is nil outside one.
type attempt struct {
	*method
	guesses pointers.Term // how many more may be nested here
	// choice names the loop over the matches of the innermost Choose, if there is one.
	choice string
	depth  int  // the stretches that are open, the method's own included
	top    bool // the method ends with this block
	// around holds the depth at each loop and named block.
	around *syntax.Enclosing[int]
}

// failure takes back the innermost choice, or the method.
func (a *attempt) failure() syntax.Block {
	if a.choice != "" {
		return syntax.Block{word(syntax.Undo), exit(syntax.Continue, a.choice)}
	}
	return syntax.Block{word(syntax.Undo), give(variable(a.refused))}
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
	for i := 0; i < len(b); i++ {
		s := b[i]
		x.origin = s.Origin
		switch {
		case s.Op == syntax.Choose:
			return append(out, x.from(s.Origin, x.choose(s, b[i+1:], a)...)...)
		case s.Op == syntax.Make && a != nil:
			end := i + 1
			for end < len(b) && b[end].Op == syntax.Make {
				end++
			}
			out = append(out, x.makeAll(b[i:end], b[end:], a)...)
			i = end - 1
		default:
			out = append(out, x.from(s.Origin, x.statement(s, a)...)...)
		}
	}
	return out
}

func (x *expansion) statement(s *syntax.Stmt, a *attempt) syntax.Block {
	switch {
	case s.Op == syntax.Act:
		return x.act(s, a)
	case s.Op == syntax.Make:
		return syntax.Block{{Op: syntax.Call, Cond: x.deepening(s.Cond), Comments: s.Comments, Remark: s.Remark}}
	case s.Op == syntax.Definition:
		return syntax.Block{procedureOf(s)}
	case a == nil:
	case s.Op == syntax.Travel:
		return syntax.Block{s, a.require(syntax.Is(s.A))}
	case s.Op == syntax.Fail:
		return a.failure()
	case s.Op == syntax.Return:
		return slices.Concat(syntax.Block{a.require(a.end)}, keep(a.depth), syntax.Block{give(literal(0))})
	case s.Op.Kind().Exit:
		return x.leave(s, a)
	default:
		inner := *a
		inner.top, inner.around = false, a.around.Enter(s, a.depth)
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
		out = append(out, a.require(syntax.Is(s.A)))
	}
	return append(out, s)
}

// makeAll is a run of makes in a method, and the statements after it.
func (x *expansion) makeAll(run, rest syntax.Block, a *attempt) (out syntax.Block) {
	prepares := len(rest) > 0 && rest[0].Op == syntax.Act
	isStart := func(need *syntax.Cond) bool { return a.start != nil && sameLiteral(need, a.start) }
	if prepares && slices.ContainsFunc(x.preconditions(rest[0].A), isStart) { // the run may have led the mover away
		run = append(slices.Clip(run), &syntax.Stmt{Op: syntax.Make, Cond: a.start, Origin: a.origin})
	}
	for _, s := range run {
		x.origin = s.Origin
		made := x.tally(a.refused, x.making(s.Cond, true, a.guesses))
		made[0].Comments, made[0].Remark = s.Comments, s.Remark
		out = append(out, x.from(s.Origin, append(made, a.require(s.Cond))...)...)
	}
	if !prepares || len(run) == 1 {
		return out
	}
	rounds := x.newNumber("rounds")
	ready := syntax.Any(relates(variable(rounds), pointers.Greater, literal(remakes)), x.withAnyObjects(rest[0].A))
	return x.from(run[0].Origin,
		let(rounds, literal(0)),
		&syntax.Stmt{Op: syntax.Repeat, Cond: ready, Body: append(out, add(rounds, literal(1)))})
}

// tally makes a call, and notes whether it was refused a guess.
func (x *expansion) tally(refused pointers.Term, call *syntax.Cond) syntax.Block {
	result := x.newNumber("wanting")
	return syntax.Block{
		let(result, call),
		when(not(equals(result, 0)), set(register(refused), literal(1))),
	}
}
