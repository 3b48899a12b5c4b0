package compose

import (
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// No action gives a derived atom. Where a plan brings one about, the basic literals
// from which it then follows take its place, and are regressed as any others.

// premise is a literal that a step needs, over the step's variables and as it was in the example.
type premise struct {
	literal
	instance state.Literal
}

// proof collects the premises of derived literals in one state of a plan.
type proof struct {
	*causalPlan
	step     *causalStep // gains a witness for each quantified variable
	now      *state.State
	premises []premise
	expanded []state.Literal // each once, since rules may be recursive
}

// proofBefore begins a proof for a step, in the state after so many steps of the plan.
func (p *causalPlan) proofBefore(n int, step *causalStep) *proof {
	actions := slices.Clone(p.after)
	for _, s := range p.steps[:n] {
		actions = append(actions, s.Action)
	}
	return &proof{causalPlan: p, step: step, now: p.replay(actions)}
}

// achieved reports whether a literal is derived, and false where the plan starts.
func (p *causalPlan) achieved(l state.Literal) bool {
	return p.domain.Derived(l.Func) && !p.start.Satisfies(l)
}

// witness gives a step one more variable, after all of its schema's.
func (p *causalPlan) witness(s *causalStep, v pointers.Variable, object int) pointers.Term {
	s.witnesses.Vars, s.witnesses.Objects = append(s.witnesses.Vars, v), append(s.witnesses.Objects, object)
	return pointers.Var(len(p.domain.Schemas[s.Schema].Vars) + len(s.witnesses.Vars) - 1)
}

// prove adds the premises of a literal that holds now.
func (p *proof) prove(goal premise) {
	if !goal.isAtom() || !p.achieved(goal.instance) {
		p.premises = append(p.premises, goal)
		return
	}
	if len(p.expanded) == maxExpansions || slices.ContainsFunc(p.expanded, goal.instance.Equal) {
		return
	}
	p.expanded = append(p.expanded, goal.instance)
	for _, rule := range slices.Concat(p.domain.Strata...) {
		if rule.Head.Func != goal.Func {
			continue
		}
		d := derivation{p, state.NewBinding(rule.Vars), make([]pointers.Term, len(rule.Vars))}
		copy(d.binding.Objects, goal.instance.Args)
		copy(d.terms, goal.Args)
		if goal.negated { // every rule has to fail
			d.explain(&rule.Body, false)
		} else if p.now.Holds(&rule.Body, d.binding) {
			d.explain(&rule.Body, true)
			return
		}
	}
}

// derivation is the use of one rule of the domain in a proof.
type derivation struct {
	*proof
	binding state.Binding
	terms   []pointers.Term // by the rule's variable, the step's
}

// explain adds the premises by which a formula has the value that it has now. Comparisons have none.
func (d derivation) explain(f *pointers.Formula, value bool) {
	if l, ok := simple(*f); ok {
		if !value {
			l = l.not()
		}
		d.prove(d.lifted(l))
		return
	}
	needsAll := value == (f.Op == pointers.And || f.Op == pointers.Forall)
	switch {
	case f.Op == pointers.Forall || f.Op == pointers.Exists:
		d.explainInstances(f, f.Terms, value, needsAll)
	case needsAll:
		for i := range f.Subs {
			d.explain(&f.Subs[i], value)
		}
	default:
		d.explainOne(f.Subs, value)
	}
}

func (d derivation) lifted(l literal) premise {
	return premise{instantiate([]literal{l}, d.terms)[0], l.ground(d.binding)}
}

// explainOne takes the first part that decides. A fixed part that does not, such as
// the guard of an implication, says why that one was needed.
func (d derivation) explainOne(parts []pointers.Formula, value bool) {
	decided := false
	for i := range parts {
		l, isLiteral := simple(parts[i])
		switch decides := d.now.Holds(&parts[i], d.binding) == value; {
		case decides && !decided:
			d.explain(&parts[i], value)
			decided = true
		case !decides && isLiteral && !d.changes(l):
			if value {
				l = l.not()
			}
			d.premises = append(d.premises, d.lifted(l.asOptional()))
		}
	}
}

// explainInstances binds a quantifier's variables: to the first objects that decide it
// or, if it needs all, to each for which the plan made a difference. It reports whether it is done.
func (d derivation) explainInstances(f *pointers.Formula, unbound []pointers.Term, value, needsAll bool) bool {
	if len(unbound) > 0 {
		v := unbound[0]
		return slices.ContainsFunc(d.now.Instance.Members(d.binding.Vars[v].Type), func(o pointers.ObjectID) bool {
			d.binding.Objects[v] = int(o)
			return d.explainInstances(f, unbound[1:], value, needsAll)
		})
	}
	body := &f.Subs[0]
	if d.now.Holds(body, d.binding) != value || needsAll && d.start.Holds(body, d.binding) == value {
		return false
	}
	for _, v := range f.Terms {
		d.terms[v] = d.witness(d.step, d.binding.Vars[v], d.binding.Objects[v])
	}
	d.explain(body, value)
	return !needsAll
}

// linkDerivedGoal makes the goal's arguments, and its premises, part of the last step.
func (p *causalPlan) linkDerivedGoal(goal state.Literal) {
	last := &p.steps[len(p.steps)-1]
	p.goal = holds(pointers.Atom{Func: goal.Func}, goal.Negated)
	for i, of := range p.domain.Functions[goal.Func].Params {
		v := pointers.Variable{Name: p.domain.Types[of].Name, Type: of}
		p.goal.Args = append(p.goal.Args, p.witness(last, v, goal.Args[i]))
	}
	proof := p.proofBefore(len(p.steps), last)
	proof.prove(premise{p.goal, goal})
	last.needed = true
	for _, need := range proof.premises {
		l, ok := link{need: need.literal, source: fromStart}, true
		if p.supplied(need.literal) {
			l.source = p.source(len(p.steps), need.instance, p.isPlace(need.instance.Atom))
		}
		if l.source != fromStart {
			l.effect, ok = p.use(l.source, need.instance)
		}
		if ok {
			last.links = append(last.links, l)
		}
	}
}
