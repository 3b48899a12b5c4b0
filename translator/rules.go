package translator

import (
	"slices"
	"strconv"

	"bfgp/pointers"
)

// writtenRule is a rule, and where its :derived stands.
type writtenRule struct {
	pointers.Rule
	key word
}

// rules reads every :derived of a domain into its Strata.
func (r *resolver) rules(parts sections) {
	byHead := make([][]writtenRule, len(r.domain.Functions))
	r.derived = map[pointers.FuncID]bool{}
	for _, part := range parts.list {
		if part.key.is(":derived") {
			rule := r.rule(scanPart(r.file, part.body))
			byHead[rule.Head.Func] = append(byHead[rule.Head.Func], writtenRule{rule, part.key})
			r.derived[rule.Head.Func] = true
		}
	}
	for _, component := range components(byHead) {
		var stratum []pointers.Rule
		for _, f := range component {
			for _, rule := range byHead[f] {
				r.refuseNegation(rule, &rule.Body, component)
				stratum = append(stratum, rule.Rule)
			}
		}
		r.domain.Strata = append(r.domain.Strata, stratum)
	}
}

// rule reads (PREDICATE ARGUMENTS) CONDITION.
func (r *resolver) rule(s *scanner) pointers.Rule {
	r.vars, r.scope = nil, r.scope[:0]
	head, equalities := r.head(s)
	body := r.formula(s.form(0), true)
	s.finish(`one condition; join several with (and ...)`)
	if len(equalities.Subs) > 0 {
		join(&equalities, body)
		body = equalities
	}
	return pointers.Rule{Head: head, Vars: r.vars, Body: body}
}

// head gives each argument a variable of its own. The equalities tie those that
// stand for a constant or for a repeated variable.
func (r *resolver) head(s *scanner) (head pointers.Atom, equalities pointers.Formula) {
	s.expect('(')
	name := s.name("the name of a predicate")
	head.Func = r.predicateNamed(form{word: name})
	var args []word
	var types []form
	r.typedList(s, func(names []word, typ form) {
		args, types = append(args, names...), append(types, slices.Repeat([]form{typ}, len(names))...)
	})
	s.expect(')')
	params := r.domain.Functions[head.Func].Params
	if len(args) != len(params) {
		r.fail(name, "%s", wrongArity(name.text, len(params), len(args)))
	}
	for i, arg := range args {
		own, variable := pointers.Var(i), pointers.Variable{Name: "argument-" + strconv.Itoa(i+1), Type: params[i]}
		if written := types[i].at > 0; written {
			variable.Type = r.typeOf(types[i])
		}
		_, repeated := r.variable(arg, r.scope) // which means nothing for a constant
		if arg.isVariable() && !repeated {
			variable.Name, r.scope = arg.text[1:], append(r.scope, own)
		} else {
			other := r.term(form{word: arg})
			r.checkArgument(head.Func, i, arg, r.termType(other))
			join(&equalities, pointers.Formula{Op: pointers.Same, Terms: []pointers.Term{own, other}})
		}
		r.checkArgument(head.Func, i, arg, variable.Type)
		r.vars, head.Args = append(r.vars, variable), append(head.Args, own)
	}
	return head, equalities
}

// refuseNegation stops if a part of a rule negates a predicate of the rule's own component.
func (r *resolver) refuseNegation(rule writtenRule, part *pointers.Formula, component []pointers.FuncID) {
	for i := range part.Subs {
		sub := &part.Subs[i]
		r.refuseNegation(rule, sub, component)
		if part.Op != pointers.Not || sub.Op != pointers.Holds || !slices.Contains(component, sub.Atom.Func) {
			continue
		}
		const cause = "the derived predicates are not stratified: "
		head, negated := r.domain.Functions[rule.Head.Func].Name, r.domain.Functions[sub.Atom.Func].Name
		if head == negated {
			r.fail(rule.key, cause+"%q depends on its own negation", head)
		}
		r.fail(rule.key, cause+"%q depends on the negation of %q, which depends on %[1]q", head, negated)
	}
}

// components groups the derived predicates that depend on one another, each
// group after those that it reads. It is Tarjan's algorithm.
func components(byHead [][]writtenRule) (found [][]pointers.FuncID) {
	const unseen = 0
	finished := len(byHead) + 1
	depth := make([]int, len(byHead)) // on the stack, from 1
	var stack []pointers.FuncID
	var visit func(f pointers.FuncID) (lowest int)
	visit = func(f pointers.FuncID) int {
		if len(byHead[f]) == 0 {
			return finished
		}
		if depth[f] != unseen {
			return depth[f]
		}
		stack = append(stack, f)
		depth[f] = len(stack)
		lowest := depth[f]
		for _, rule := range byHead[f] {
			for atom := range rule.Body.Atoms() {
				lowest = min(lowest, visit(atom.Func))
			}
		}
		if lowest == depth[f] {
			component := slices.Sorted(slices.Values(stack[lowest-1:]))
			for _, member := range component {
				depth[member] = finished
			}
			found, stack = append(found, component), stack[:lowest-1]
		}
		return lowest
	}
	for f := range byHead {
		visit(pointers.FuncID(f))
	}
	return found
}
