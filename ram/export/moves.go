package export

import (
	"fmt"
	"slices"
	"strconv"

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
	})
}

func (e *emitter) declareMoves(f pointers.FuncID) {
	analysis, fixed := moves.Of(e.domain, f), e.lang.yes
	for _, m := range analysis.Moves {
		for atom := range (pointers.Formula{Subs: m.Conditions}).Atoms() {
			if !e.domain.Static(atom.Func) {
				fixed = e.lang.no
			}
		}
	}
	if !analysis.Exact {
		e.needs[needsDetours] = true
		for _, read := range analysis.Read {
			e.do(e.funcs[f]+".minds", e.funcs[read])
		}
	}
	for _, m := range analysis.Moves {
		use := &e.schemas[m.Schema]
		use.used = true
		exits := e.callback(e.exits(m))
		take := call(use.name, each(parameters(&e.domain.Schemas[m.Schema]), func(t pointers.Term) string { return item("args", int(t)) })...)
		e.do(e.funcs[f]+"."+e.lang.local("moves by"), strconv.Itoa(m.Position), fixed, exits, fmt.Sprintf(e.lang.adapter, take))
	}
}

func (e *emitter) defined(a pointers.Atom) expr {
	return truth(call(e.funcs[a.Func]+".defined", e.terms(a.Args)...))
}

func item(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// exits defines the function that offers each way to take a move from the place
// in an atom. The runtime sorts the offers, so the loops may nest in any order.
func (e *emitter) exits(m moves.Move) string {
	s := &e.domain.Schemas[m.Schema]
	f := &function{
		name: e.names.global(words(s.Name, "move") + " exits"),
		doc:  "Where " + s.Name + " leads from the place in an atom of " + e.domain.Functions[m.Atom.Func].Name + ".",
	}
	e.define(f, s.Vars, func() {
		types := e.domain.Functions[m.Atom.Func].Params
		fits := e.unify(e.takeAtom(f, types, m.Atom.Args), types, m.Atom.Args)
		conditions := slices.Concat(m.Conditions, m.Vacancy)
		conds := each(conditions, literal)
		plan := query.TypicalSizes(e.domain).PlanFormulas(s.Vars, m.Open(s), conditions, false)
		binders := syntax.Up(query.Order(plan)...)
		e.when(fits, func() {
			e.nest(nest{binders: binders, levels: lower.Planned(plan, conds)}, unused, func() {
				e.when(join(allOf, each(m.Prices, e.defined)...), func() {
					e.do(e.lang.global("offer"), e.terms(append([]pointers.Term{m.To}, parameters(s)...))...)
				})
			})
		})
	})
	return f.name
}
