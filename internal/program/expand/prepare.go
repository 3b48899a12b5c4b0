package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// remakes is how often a run of makes is repeated for the action after it, since
// making one atom may undo another.
const remakes = 2

// prepares reports whether a statement belongs to a run. What expires a path search after a travel does too.
func prepares(s *syntax.Stmt) bool {
	return s.Op == syntax.Make || s.Origin != nil && s.Origin.Op == syntax.Travel
}

// prepare is a run of makes and travels in a method. It starts with those of the
// runs before it, from which only choices part it.
func (x *expansion) prepare(run, rest syntax.Block, a *attempt) (out syntax.Block) {
	acts := len(rest) > 0 && rest[0].Op == syntax.Act
	isStart := func(need *syntax.Cond) bool { return a.start != nil && sameLiteral(need, a.start) }
	if acts && slices.ContainsFunc(x.preconditions(rest[0].A), isStart) { // the run may have led the mover away
		run = append(slices.Clip(run), &syntax.Stmt{Op: syntax.Make, Cond: a.start, Origin: a.origin})
	}
	var releases syntax.Block
	repeats, rounds := acts && len(run) > 1, x.newNumber("rounds")
	for i, s := range run {
		x.origin = s.Origin
		failure := a.failure()
		switch {
		case i > 0 || !a.idle:
		case repeats:
			failure = syntax.Block{otherwise(when(equals(rounds, 0), a.idleFailure()...), failure...)}
		default:
			failure = a.idleFailure()
		}
		out = append(out, x.from(s.Origin, x.obtain(s, a, failure)...)...)
		if s.Op == syntax.Make && i < len(run)-1 {
			out = append(out, x.from(s.Origin, x.addKeepers(s.Cond, 1)...)...)
			releases = append(releases, x.from(s.Origin, x.addKeepers(s.Cond, -1)...)...)
		}
	}
	out = append(out, releases...)
	if !repeats {
		return out
	}
	ready := syntax.Any(relates(variable(rounds), pointers.Greater, literal(remakes)), x.withAnyObjects(rest[0].A))
	return x.from(run[0].Origin,
		let(rounds, literal(0)),
		&syntax.Stmt{Op: syntax.Repeat, Cond: ready, Body: append(out, add(rounds, literal(1)))})
}

// obtain is one make or travel of a run, and fails unless its atom then holds.
func (x *expansion) obtain(s *syntax.Stmt, a *attempt, failure syntax.Block) syntax.Block {
	own := *s
	own.A = syntax.CloneOperand(s.A)
	if s.Op == syntax.Travel {
		return slices.Concat(x.spare(s, a), syntax.Block{&own, a.require(syntax.Is(s.A))}, x.advanceClock(s))
	}
	if s.Op != syntax.Make {
		return syntax.Block{&own}
	}
	made := x.tally(a.refused, x.making(s.Cond, true, a.guesses))
	made[0].Comments, made[0].Remark = s.Comments, s.Remark
	return append(made, when(not(s.Cond.Clone()), failure...))
}

// tally makes a call, and notes whether it was refused a guess.
func (x *expansion) tally(refused pointers.Term, call *syntax.Cond) syntax.Block {
	result := x.newNumber("wanting")
	return syntax.Block{
		let(result, call),
		when(syntax.All(not(equals(result, 0)), equals(refused, 0)), set(register(refused), literal(refusedAGuess))),
	}
}

// relay calls a method, and keeps the greatest result.
func (x *expansion) relay(refused pointers.Term, call *syntax.Cond) syntax.Block {
	result := x.newNumber("wanting")
	return syntax.Block{
		let(result, call),
		when(relates(variable(result), pointers.Greater, variable(refused)), set(register(refused), variable(result))),
	}
}

// chooseBlanks puts a choice before each make with a "_": first the objects with which
// its atom holds, and then the others, which are no guesses.
func (x *expansion) chooseBlanks() {
	x.Body = x.Body.Rewrite(func(b syntax.Block) (out syntax.Block) {
		for _, s := range b {
			if s.Op == syntax.Make {
				out = append(out, x.from(s.Origin, x.choiceFor(s.Cond)...)...)
			}
			out = append(out, s)
		}
		return out
	})
}

func (x *expansion) choiceFor(head *syntax.Cond) syntax.Block {
	if head.Op != syntax.Holds || !hasBlank(head.A.Args) {
		return nil
	}
	var vars []pointers.Term
	head.A, vars = x.named(head.A)
	search := syntax.Exists(syntax.All(), vars...)
	search.Subs = append(search.Subs, node(syntax.Prefer, head.Clone()), node(syntax.Prefer, syntax.All()))
	return syntax.Block{{Op: syntax.Choose, Cond: search}}
}
