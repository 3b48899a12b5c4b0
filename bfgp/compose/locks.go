package compose

import (
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/internal/program/syntax"
	"bfgp/ram"
)

// A lock is a gate that stays open, and whose opening takes a tool that has to be fetched. Routes
// to tools within routes to tools would be tried in every order, and be undone each time. So a
// route passes only the locks whose tools are in reach, and the other tools are gathered between rounds.

// tool is what a method for a lock has to fetch.
type tool struct {
	opener *method
	need   need
}

func (a *analysis) isLock(m *method, gate need) bool {
	isGate := m.form == hop && a.blocks(m) && gate.isMade() && a.conditionOf(gate.Func) == nil
	return isGate && a.fitting(a.achievers(gate.not()), gate.not(), m) == nil
}

// withoutFuelledHops leaves the movers that use up fuel to their journeys, since a route would run
// dry. Their locks are then opened beforehand, all that can be in each round.
func (a *analysis) withoutFuelledHops(p procedures) procedures {
	for _, m := range p.methods {
		fuelled := m.form == hop && a.moveOf(m) != nil && moves.Refills(a.domain, m.head.Func) != nil
		if !fuelled {
			continue
		}
		p = p.replacing(m, nil)
		for _, gate := range m.needs {
			known := slices.ContainsFunc(p.aims, func(other *method) bool { return other.head.sameKind(gate.literal) })
			if a.isLock(m, gate) && !known && !slices.ContainsFunc(gate.Args, isConstant) {
				p.aims = slices.Insert(p.aims, 0, &method{id: m.id, form: unlocking, vars: m.vars, head: gate.literal, needs: []need{gate}})
			}
		}
	}
	return p
}

// toolFor finds that of a need of a hop, if it is a lock.
func (w *writer) toolFor(m *method, gate need) (tool, bool) {
	openers := w.fitting(w.offered, gate.literal, m)
	if !w.isLock(m, gate) || len(openers) != 1 {
		return tool{}, false
	}
	for _, n := range openers[0].needs {
		t := tool{openers[0], n}
		if n.isMade() && !w.isPlace(t.opener, n.literal) && w.outOfReach(t, w.newMethodWriter(t.opener)) != nil {
			return t, true
		}
	}
	return tool{}, false
}

// outOfReach binds the variables of a tool, and is the test that no travel leads to it. It is nil if it takes no trip.
func (w *writer) outOfReach(t tool, mw *methodWriter) *syntax.Cond {
	mw.bind(t.need.vars())
	way := mw.approach(t.need, t.need.vars())
	if way == nil || way.Op != syntax.Sum {
		return nil
	}
	place := way.Subs[1].A
	cutOff := syntax.Negate(syntax.Is(ram.Read(ram.Reachable, place.Func, place.Args...)))
	return syntax.Exists(syntax.All(way.Subs[0], cutOff), way.Binders[0].Var)
}

// avoidLock keeps routes off a lock whose tools are all out of reach.
func (mw *methodWriter) avoidLock(gate need) {
	t, isLock := mw.toolFor(mw.method, gate)
	if !isLock {
		return
	}
	lock, opener := mw.renamed(gate.literal), mw.newMethodWriter(t.opener)
	for i, v := range t.opener.head.Args {
		opener.terms[v] = lock.Args[i]
	}
	inReach := syntax.Negate(mw.outOfReach(t, opener))
	opener.extra = append(opener.extra, inReach)
	hopeless := syntax.All(lock.not().cond(), syntax.Negate(opener.gathered()))
	mw.emit(&syntax.Stmt{Op: syntax.If, Cond: hopeless, Body: syntax.Block{{Op: syntax.Fail}}})
}

// gatherTools writes a loop for each kind of tool, which makes those that are out of reach if a route leads to them.
func (w *writer) gatherTools() (loops syntax.Block) {
	var done []literal
	for _, m := range w.offered {
		for _, gate := range m.needs {
			t, isLock := w.toolFor(m, gate)
			if !isLock || slices.ContainsFunc(done, t.need.sameKind) {
				continue
			}
			done = append(done, t.need.literal)
			own := *t.opener
			own.head = t.need.literal
			own.tests = slices.DeleteFunc(slices.Clone(own.tests), func(l literal) bool { return !l.vars().within(own.head.vars()) })
			mw := w.newMethodWriter(&own)
			cutOff, fetched := w.outOfReach(t, mw), mw.renamed(own.head)
			vars := slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(fetched.Args), isConstant))))
			loops = append(loops, &syntax.Stmt{
				Op: syntax.For, Binders: syntax.Up(vars...), Cond: syntax.All(append(mw.conds(mw.where), cutOff)...),
				Body: syntax.Block{{Op: syntax.Make, Cond: w.made(fetched)}},
			})
		}
	}
	return loops
}
