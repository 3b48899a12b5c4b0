package compose

import (
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// A journey is a travel as a method, for a mover whose hops are needed only when something is
// in its way. Travel keeps no fuel for the next trip. So where fuel is to be had only at some
// places, a journey has to end within reach of one, and may first fill up at one.

// station returns the refill of a predicate's movers, if it takes place only at some places.
func (a *analysis) station(f pointers.FuncID) *pointers.Move {
	refills := moves.Refills(a.domain, f)
	for _, refill := range refills {
		if !atOnePlace(&refill) && a.stationTests(&refill) == nil {
			return nil
		}
	}
	if refills == nil {
		return nil
	}
	return &refills[0]
}

func atOnePlace(refill *pointers.Move) bool {
	return refill.From != moves.Unbound && !refill.From.IsVar()
}

// stationTests are the static facts that a refill asks of its place.
func (a *analysis) stationTests(refill *pointers.Move) (tests []literal) {
	for _, f := range refill.Conditions {
		l, ok := simple(f)
		if ok && l.isAtom() && a.static[l.Func] && slices.Contains(l.Args, refill.From) && l.vars().within(setOf(refill.Atom.Args)) {
			tests = append(tests, l)
		}
	}
	return tests
}

// withJourneys puts them before the hops that travel can take.
func (a *analysis) withJourneys(methods []*method) []*method {
	var journeys []*method
	for _, m := range methods {
		move, served := a.moveOf(m), func(j *method) bool { return j.head.Func == m.head.Func }
		if move == nil || slices.ContainsFunc(journeys, served) || !a.blocks(m) && moves.Refills(a.domain, m.head.Func) == nil {
			continue
		}
		direct := method{id: -2 * m.id, form: journey, head: m.head, vars: slices.Clone(m.vars)}
		direct.vars[move.To].Type = a.domain.Functions[m.head.Func].Params[move.Position]
		journeys = append(journeys, &direct)
		if a.station(m.head.Func) != nil {
			filled := direct
			filled.id, filled.form = direct.id+1, filledJourney
			journeys = append(journeys, &filled)
		}
	}
	return append(journeys, methods...)
}

func (mw *methodWriter) journey() {
	target, refill := mw.renamed(mw.head), mw.station(mw.head.Func)
	if mw.form == filledJourney {
		search, at, args := mw.someStation(target, refill)
		if !atOnePlace(refill) {
			search.Rel, search.A = pointers.Less, ram.Read(ram.Distance, at.Func, at.Args...)
			mw.emit(&syntax.Stmt{Op: syntax.Choose, Cond: search})
		}
		mw.emit(&syntax.Stmt{Op: syntax.Travel, A: at.Operand})
		fill := &syntax.Stmt{Op: syntax.Act, A: ram.Call(refill.Schema, args...)}
		if mw.fillsByDegrees(refill) {
			fill = &syntax.Stmt{Op: syntax.While, Cond: syntax.Is(syntax.CloneOperand(fill.A)), Body: syntax.Block{fill}}
		}
		mw.emit(fill)
	}
	mw.emit(&syntax.Stmt{Op: syntax.Travel, A: target.Operand})
	if refill != nil {
		search, _, _ := mw.someStation(target, refill)
		mw.emit(&syntax.Stmt{Op: syntax.If, Cond: syntax.Negate(search), Body: syntax.Block{{Op: syntax.Fail}}})
	}
}

// someStation is the search for one that a mover can reach. It also returns that mover at it, and the arguments of the refill.
func (w *writer) someStation(mover literal, refill *pointers.Move) (search *syntax.Cond, at literal, args []pointers.Term) {
	schema := &w.domain.Schemas[refill.Schema]
	at = mover
	at.Args = slices.Clone(mover.Args)
	at.Args[refill.Position] = refill.From
	if !atOnePlace(refill) {
		at.Args[refill.Position] = w.tree.NewVar("station", schema.Vars[refill.From].Type)
	}
	args = slices.Repeat([]pointers.Term{syntax.Blank}, schema.Arity)
	for i, v := range refill.Atom.Args {
		if v != moves.Unbound && v.IsVar() {
			args[v] = at.Args[i]
		}
	}
	var where []*syntax.Cond
	for _, test := range instantiate(w.stationTests(refill), args) {
		where = append(where, test.cond())
	}
	where = append(where, syntax.Is(ram.Read(ram.Reachable, at.Func, slices.Clone(at.Args)...)))
	if atOnePlace(refill) {
		return syntax.All(where...), at, args
	}
	return syntax.Exists(syntax.All(where...), at.Args[refill.Position]), at, args
}

// fillsByDegrees reports whether a refill adds a little each time, until it no longer applies.
func (a *analysis) fillsByDegrees(refill *pointers.Move) bool {
	s := &a.schemas[refill.Schema]
	sets := slices.ContainsFunc(s.updates, func(e pointers.Effect) bool { return e.Op == pointers.Assign })
	return !sets && (len(s.tests) > 0 || len(s.gives) > 0)
}
