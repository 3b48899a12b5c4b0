package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// A make that has failed is not tried again in the same state with no more guesses. Otherwise a
// parcel's way through n depots would be sought along every path. Failures are marks, which an undo
// takes back. So a method whose first make fails, and which has thus done nothing, does not undo.

const (
	// tick is what the clock gains when a method does something after a failure. A failure is stamped with the
	// clock, plus one more than its guesses.
	tick = 1 << 20
	// hopeless stands for those guesses if none was refused.
	hopeless = tick - 1
)

// failures are the marks of one goal.
type failures struct {
	failed, stamp pointers.FuncID
	// starts hold the first argument of each failure, the first two, and so on. With them
	// the loops that forget failures visit no other objects.
	starts []pointers.FuncID
}

func (x *expansion) clock() ram.Operand {
	if x.time == 0 {
		x.time = x.newMark("clock", pointers.Number)
	}
	return atom(x.time)
}

// anyFailed is the mark that there is a failure to forget.
func (x *expansion) anyFailed() pointers.FuncID {
	if x.failed == 0 {
		x.failed = x.newMark("any-failed", pointers.Predicate)
	}
	return x.failed
}

// justFailed is the mark that a failure has the clock's present time. Without one the
// clock stands still, so that a loop which changes nothing repeats its state.
func (x *expansion) justFailed() pointers.FuncID {
	if x.stamped == 0 {
		x.stamped = x.newMark("just-failed", pointers.Predicate)
	}
	return x.stamped
}

// advanceClock follows a statement of a method, if that may change the state.
func (x *expansion) advanceClock(s *syntax.Stmt) syntax.Block {
	kind := s.Op.Kind()
	if kind.Applies == syntax.NoActions && !s.Calls() && (!kind.Writes || s.A.View == ram.Register) {
		return nil
	}
	advance := set(x.clock(), node(syntax.Plus, value(x.clock()), literal(tick)))
	return syntax.Block{when(holds(x.justFailed()), unmark(x.justFailed()), advance)}
}

func (x *expansion) failuresOf(g *goal) failures {
	if g.failures.failed == 0 {
		params := x.Domain.Functions[x.makingMark(g)].Params
		add := func(purpose string, kind pointers.Kind, params []pointers.TypeID) pointers.FuncID {
			x.Domain = x.Domain.WithMark(pointers.Function{Name: x.name(purpose, g.name), Kind: kind, Params: params})
			return pointers.FuncID(len(x.Domain.Functions) - 1)
		}
		g.failures.failed, g.failures.stamp = add("failed", pointers.Predicate, params), add("failed", pointers.Number, params)
		for n := 1; n < len(params); n++ {
			g.failures.starts = append(g.failures.starts, add("some-failed", pointers.Predicate, params[:n]))
		}
	}
	return g.failures
}

// recallFailure returns as the make did before, if it has failed in this state.
func (x *expansion) recallFailure(g *goal, params []pointers.Term, guesses pointers.Term) *syntax.Stmt {
	f, tried := x.failuresOf(g), x.newNumber("tried")
	return when(holds(f.failed, params...),
		let(tried, node(syntax.Minus, value(atom(f.stamp, params...)), value(x.clock()))),
		when(equals(tried, hopeless), give(literal(0))),
		when(relates(variable(tried), pointers.Greater, variable(guesses)), give(literal(refusedAGuess))))
}

func (x *expansion) noteFailure(g *goal, params []pointers.Term, guesses, refused pointers.Term) syntax.Block {
	f, tried := x.failuresOf(g), x.newNumber("tried")
	notes := syntax.Block{
		let(tried, node(syntax.Plus, variable(guesses), literal(1))),
		when(equals(refused, 0), set(register(tried), literal(hopeless))),
		mark(f.failed, params...),
		mark(x.anyFailed()),
		mark(x.justFailed()),
		set(atom(f.stamp, params...), node(syntax.Plus, value(x.clock()), variable(tried))),
	}
	for i, start := range f.starts {
		notes = append(notes, mark(start, params[:i+1]...))
	}
	return notes
}

// forgetting is the call that clears all that, so that a loop of makes can repeat its state.
// The procedure is written last, when all goals have their marks.
func (x *expansion) forgetting() *syntax.Stmt {
	if x.forget == nil {
		x.define(x.name("forget-failures"), nil)
		x.forget = x.added[len(x.added)-1]
	}
	return &syntax.Stmt{Op: syntax.Call, Cond: x.invoke(x.forget.Name, nil)}
}

func (x *expansion) finishForgetting() {
	if x.forget == nil {
		return
	}
	body := syntax.Block{unmark(x.anyFailed()), unmark(x.justFailed())}
	for _, g := range x.goals {
		f := g.failures
		if f.failed == 0 {
			continue
		}
		var params []pointers.Term
		for _, of := range x.Domain.Functions[f.failed].Params {
			params = append(params, x.NewVar("any", of))
		}
		erase := []*syntax.Stmt{unmark(f.failed, params...), set(atom(f.stamp, slices.Clone(params)...), literal(0))}
		if params != nil {
			erase = syntax.Block{forEach(syntax.Up(params[len(params)-1]), holds(f.failed, params...), erase...)}
		}
		for i, start := range slices.Backward(f.starts) {
			erase = syntax.Block{forEach(syntax.Up(params[i]), holds(start, params[:i+1]...), append(erase, unmark(start, params[:i+1]...))...)}
		}
		body = append(body, erase...)
	}
	x.forget.Body = x.from(x.forget.Origin, set(x.clock(), literal(0)), when(holds(x.anyFailed()), body...))
}
