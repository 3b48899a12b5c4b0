package export

import (
	"fmt"
	"slices"

	"bfgp/internal/derive"
	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/internal/query"
	"bfgp/pointers"
)

// This file writes the queries of package derive as functions. The runtime asks
// them as derive.Maintainer does.

// rules tells the runtime, stratum by stratum, how derived atoms follow from others.
func (e *emitter) rules() {
	program := derive.Compile(e.domain)
	if program == nil {
		return
	}
	e.needs[needsRules], e.inRule = true, true
	declaration := &function{name: e.lang.local("declare rules"), doc: "The derived predicates, each stratum after those that it reads."}
	e.define(declaration, nil, func() {
		for n := range program.Strata {
			e.declareStratum(program, n)
		}
	})
	e.inRule = false
}

func (e *emitter) declareStratum(program *derive.Program, n int) {
	stratum, recursive := program.Strata[n], e.lang.no
	if stratum.Recursive {
		recursive = e.lang.yes
	}
	var heads []pointers.FuncID
	for _, rule := range e.domain.Strata[n] {
		if !slices.Contains(heads, rule.Head.Func) {
			heads = append(heads, rule.Head.Func)
		}
	}
	subject := commas(each(heads, func(f pointers.FuncID) string { return e.domain.Functions[f].Name }))
	seeds := e.derivations("all "+words(subject, "atom"), "What the rules for "+subject+" derive in this state.", nil, stratum.Seeds)
	e.do(e.lang.global("begin stratum"), recursive, seeds)
	for _, f := range heads {
		e.do(e.funcs[f]+"."+e.lang.local("derived by"), e.proof(f, program.Proofs[f]))
	}
	for f, triggers := range program.Triggers {
		e.declareTriggers(subject, pointers.FuncID(f), slices.DeleteFunc(slices.Clone(triggers), func(t derive.Trigger) bool { return t.Stratum != n }))
	}
}

// declareTriggers makes one function of all the triggers that need the same of an atom.
func (e *emitter) declareTriggers(subject string, f pointers.FuncID, triggers []derive.Trigger) {
	read := &e.domain.Functions[f]
	for _, need := range []struct {
		ifTrue, ifFalse    bool
		method, link, what string
	}{
		{true, false, "when true", " by ", "a true atom"},
		{false, true, "when false", " by not ", "a false atom"},
		{true, true, "when read", " by ", "a value"},
	} {
		var queries []derive.Query
		for _, t := range triggers {
			if t.IfTrue == need.ifTrue && t.IfFalse == need.ifFalse {
				queries = append(queries, withoutGiven(t, f))
			}
		}
		if queries != nil {
			name := words(subject, "atom") + need.link + words(read.Name, "atom")
			doc := fmt.Sprintf("What the rules for %s derive with %s of %s.", subject, need.what, read.Name)
			e.do(e.funcs[f]+"."+e.lang.local(need.method), e.derivations(name, doc, read.Params, queries))
		}
	}
}

// withoutGiven leaves out the test of a trigger that its atom is known to pass.
func withoutGiven(t derive.Trigger, f pointers.FuncID) derive.Query {
	t.Tests = slices.DeleteFunc(slices.Clone(t.Tests), func(test pointers.Formula) bool {
		inner, positive := test.Positive()
		return positive == t.IfTrue && inner.Op == pointers.Holds && inner.Atom.Func == f && slices.Equal(inner.Atom.Args, t.Given)
	})
	return t.Query
}

// derivations defines a function that reports the head of each answer to the queries.
func (e *emitter) derivations(name, doc string, given []pointers.TypeID, queries []derive.Query) string {
	f := &function{name: e.names.global(name), doc: doc}
	e.define(f, nil, func() {
		e.ask(f, given, queries, func(head pointers.Atom) { e.do(e.funcs[head.Func]+".follows", e.terms(head.Args)...) })
	})
	return e.callback(f.name)
}

// proof defines the function that tells whether a rule derives an atom.
func (e *emitter) proof(of pointers.FuncID, queries []derive.Query) string {
	derived := &e.domain.Functions[of]
	f := &function{
		name: e.names.global("proves " + words(derived.Name, "atom")), results: []kind{boolean},
		doc: "Whether a rule derives an atom of " + derived.Name + ".",
	}
	e.define(f, nil, func() {
		e.ask(f, derived.Params, queries, func(pointers.Atom) { e.give(e.lang.yes) })
		if !e.ended() {
			e.give(e.lang.no)
		}
	})
	return e.callback(f.name)
}

// callback is a function of an atom, as a value.
func (e *emitter) callback(name string) string {
	if e.lang.Language == CPP { // a member function is not a value
		return fmt.Sprintf(e.lang.adapter, call(name, "args"))
	}
	return name
}

// ask emits the body of a function that gives one atom to each query in turn.
func (e *emitter) ask(f *function, given []pointers.TypeID, queries []derive.Query, answer func(head pointers.Atom)) {
	var first derive.Query // a rule whose body is false has none
	if len(queries) > 0 {
		first = queries[0]
	}
	e.vars = first.Vars
	args := e.takeAtom(f, given, first.Given)
	for _, q := range queries {
		if e.ended() {
			return
		}
		e.vars = q.Vars
		e.when(e.unify(args, given, q.Given), func() {
			plan := query.TypicalSizes(e.domain).PlanFormulas(q.Vars, q.Open, q.Tests, false)
			e.planned(plan, q.Tests, func() { answer(q.Head) })
		})
	}
}

// takeAtom gives a function an atom as its parameter, and a variable for each
// argument. They are named after the terms, or else after their types.
func (e *emitter) takeAtom(f *function, types []pointers.TypeID, terms []pointers.Term) []*variable {
	f.params = []*variable{e.fresh("atom", objects)}
	args := make([]*variable, len(types))
	for i, t := range types {
		noun := words(e.domain.Types[t].Name, "x")
		if terms != nil && terms[i].IsVar() {
			noun = e.noun(terms[i])
		}
		args[i] = e.declare(e.fresh(noun, object), item(f.params[0].use(), i))
	}
	return args
}

// unify makes variables, of the given types, stand for terms. It returns what
// constants, repeats and narrower types among the terms ask of them.
func (e *emitter) unify(args []*variable, types []pointers.TypeID, terms []pointers.Term) expr {
	for _, v := range args {
		v.term = noTerm
	}
	var fits []expr
	for i, t := range terms {
		if !t.IsVar() || e.lookup(t) != nil {
			fits = append(fits, compare(args[i].use(), pointers.Equal, e.term(t)))
			continue
		}
		args[i].term = t
		if !e.domain.IsA(types[i], e.vars[t].Type) {
			fits = append(fits, truth(call(e.typeOf(t)+".has", e.term(t))))
		}
	}
	return join(allOf, fits...)
}

// planned emits the loops and tests of a plan around inside.
func (e *emitter) planned(plan []query.Level, tests []pointers.Formula, inside func()) {
	here := pointers.Formula{Op: pointers.And, Subs: each(plan[0].Tests, func(i int) pointers.Formula { return tests[i] })}
	e.when(e.formula(here), func() {
		if len(plan) == 1 {
			inside()
			return
		}
		var source lower.Level
		if plan[1].Source != query.Scan {
			source = lower.Level{Tests: []*syntax.Cond{literal(tests[plan[1].Source])}, Seeks: true}
		}
		e.over(nest{}, syntax.Binder{Var: plan[1].Vars[0]}, source, func(*loop, []*syntax.Cond) { e.planned(plan[1:], tests, inside) })
	})
}

// decided is a comparison which, in a rule, is false if it reads an undefined number.
func (e *emitter) decided(f pointers.Formula, comparison expr) expr {
	if !e.inRule || !slices.ContainsFunc(f.Sides, e.mayLackValue) {
		return comparison
	}
	return truth(call(e.lang.global("defined and"), e.lang.expr(comparison)))
}

// rulesMultiply reports whether a rule multiplies two numbers that change.
func (e *emitter) rulesMultiply() bool {
	return slices.ContainsFunc(slices.Concat(e.domain.Strata...), func(r pointers.Rule) bool { return e.multiplies(r.Body) })
}
