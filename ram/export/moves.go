package export

import (
	"fmt"
	"slices"
	"strconv"

	"bfgp/internal/planning/metric"
	"bfgp/internal/planning/moves"
	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/internal/query"
	"bfgp/pointers"
)

// route names a predicate along whose moves the program travels or measures.
func (e *emitter) route(f pointers.FuncID) string {
	e.travelled[f], e.needs[needsTravel], e.needs[needsSeek] = true, true, true
	return e.funcs[f]
}

// moves tells the runtime how to list and take the moves of each such predicate.
func (e *emitter) moves() {
	if !e.needs[needsTravel] {
		return
	}
	declaration := &function{name: e.lang.local("declare moves"), doc: "The actions by which travel changes each predicate."}
	e.define(declaration, nil, func() {
		for f, travelled := range e.travelled {
			if travelled {
				e.declareMoves(pointers.FuncID(f))
			}
		}
		if e.needs[needsPrices] {
			e.declareChanges()
		}
	})
	e.needs[needsRanked], e.needs[needsCosts] = e.needs[needsPrices] || e.needs[needsDetours], moves.MayCost(e.domain)
}

// declareChanges tells the runtime what it needs to read a metric as package metric does.
func (e *emitter) declareChanges() {
	for f, fn := range e.domain.Functions {
		if fn.Kind != pointers.Predicate && !e.domain.Static(pointers.FuncID(f)) {
			e.do(e.funcs[f]+".changes", e.boolean(!metric.Replaced(e.domain, pointers.FuncID(f))))
		}
	}
}

func (e *emitter) boolean(value bool) string {
	if value {
		return e.lang.yes
	}
	return e.lang.no
}

func (e *emitter) declareMoves(f pointers.FuncID) {
	analysis := moves.Of(e.domain, f)
	if !analysis.Exact {
		e.needs[needsDetours] = true
		for _, read := range analysis.Read {
			sign := 0
			if i := slices.IndexFunc(analysis.Gauges, func(g moves.Gauge) bool { return g.Func == read }); i >= 0 {
				sign = analysis.Gauges[i].Sign
			}
			e.do(e.funcs[f]+".minds", e.funcs[read], strconv.Itoa(sign))
		}
	}
	for _, paid := range analysis.Paid {
		e.needs[needsPrices] = true
		e.do(e.funcs[f]+".pays", e.funcs[paid], e.boolean(slices.Contains(analysis.Varying, paid)))
	}
	for _, m := range analysis.Moves {
		use := &e.schemas[m.Schema]
		use.used = true
		name, anywhere := e.exits(m)
		if anywhere {
			e.needs[needsDirect] = true
			e.do(e.funcs[m.Atom.Func] + "." + e.lang.local("goes anywhere"))
		}
		exits := e.callback(name)
		take := call(use.name, each(parameters(&e.domain.Schemas[m.Schema]), func(t pointers.Term) string { return item("args", int(t)) })...)
		e.do(e.funcs[f]+"."+e.lang.local("moves by"), strconv.Itoa(m.Position), e.boolean(analysis.Fixed), exits, fmt.Sprintf(e.lang.adapter, take))
	}
}

func (e *emitter) defined(a pointers.Atom) expr {
	return truth(call(e.funcs[a.Func]+".defined", e.terms(a.Args)...))
}

func item(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// exits defines the function that offers each way to take a move from the place
// in an atom. The runtime sorts the offers, so the loops may nest in any order.
// A move goes anywhere if no index lists the places that it leads to.
func (e *emitter) exits(m moves.Move) (name string, anywhere bool) {
	s := &e.domain.Schemas[m.Schema]
	f := &function{
		name: e.names.global(words(s.Name, "move") + " exits"),
		doc:  "Where " + s.Name + " leads from the place in an atom of " + e.domain.Functions[m.Atom.Func].Name + ".",
	}
	e.define(f, s.Vars, func() {
		types := e.domain.Functions[m.Atom.Func].Params
		given := e.takeAtom(f, types, m.Atom.Args)
		fits := e.unify(mentioned(m, given), mentioned(m, types), mentioned(m, m.Atom.Args))
		conditions := slices.Concat(m.Conditions, m.Vacancy)
		conds := each(conditions, literal)
		plan := query.TypicalSizes(e.domain).PlanFormulas(s.Vars, m.Open(s), conditions, false)
		binders := syntax.Up(query.Order(plan)...)
		n := nest{binders: binders, levels: lower.Planned(plan, conds)}
		triesAll := func(l query.Level) bool { return l.Source == query.Scan && slices.Contains(l.Vars, m.To) }
		if !m.Refills && slices.ContainsFunc(plan, triesAll) {
			n.aimed, anywhere = []pointers.Term{m.To}, true
		}
		e.when(fits, func() {
			e.nest(n, unused, func() {
				e.when(join(allOf, each(m.Prices, e.defined)...), func() {
					e.offer(m, given[m.Position])
				})
			})
		})
	})
	return f.name, anywhere
}

// mentioned keeps the items that stand beside the bound arguments of a move's atom.
func mentioned[T any](m moves.Move, items []T) (kept []T) {
	for i, t := range m.Atom.Args {
		if t != moves.Unbound {
			kept = append(kept, items[i])
		}
	}
	return kept
}

// offer emits the effects that may have a price, which the runtime reads and then drops, and the offer.
func (e *emitter) offer(m moves.Move, place *variable) {
	for _, payment := range m.Payments {
		e.when(truth(call(e.funcs[payment.Atom.Func]+".weighed")), func() { e.effect(payment) })
	}
	args := e.terms(parameters(&e.domain.Schemas[m.Schema]))
	if m.Refills {
		e.do(e.lang.global("offer"), append([]string{place.use()}, args...)...)
		return
	}
	e.do(e.lang.global("offer"), append([]string{e.term(m.To)}, args...)...)
}
