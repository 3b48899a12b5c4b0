package checker

import (
	"maps"
	"slices"

	"bfgp/pointers"
)

// A derived atom is worked out when something reads it, from the rules for it
// and for the atoms that those read in turn. The answers are forgotten whenever a
// function below them changes. The interpreter and the planners work the other way
// round, from a change to its consequences, so that a mistake in either shows.

// stratum is the rules of predicates that depend on one another.
type stratum struct {
	rules  []pointers.Rule
	inputs map[pointers.FuncID]bool // what they read, directly or through other strata
	eval   evaluator
	claims map[string]*claim // by key
	queue  []*claim
	trying *claim // whose rules are being read, if any
}

// claim is a derived atom that has been asked for. It is false until a rule proves it.
type claim struct {
	f             pointers.FuncID
	args          []pointers.ObjectID
	holds, queued bool
	waiting       []*claim // whose rules found it false
}

func (s *State) loadRules() {
	d := s.eval.in.Domain
	s.stratumOf = make([]*stratum, len(d.Functions))
	for _, rules := range d.Strata {
		t := &stratum{rules: rules, inputs: map[pointers.FuncID]bool{}, eval: s.eval}
		t.eval.inRule = true
		for _, rule := range rules {
			s.stratumOf[rule.Head.Func] = t
			for atom := range rule.Body.Atoms() {
				t.inputs[atom.Func] = true
				if lower := s.stratumOf[atom.Func]; lower != nil && lower != t {
					maps.Copy(t.inputs, lower.inputs)
				}
			}
		}
		s.strata = append(s.strata, t)
	}
}

// forget drops the derived atoms that may depend on a function.
func (s *State) forget(changed pointers.FuncID) {
	for _, t := range s.strata {
		if t.inputs[changed] {
			t.claims = nil
		}
	}
}

// derived says whether an atom is in the least fixed point of its stratum. To the
// stratum's own rules it says only whether that is known yet, and has them read again if it turns out so.
func (s *State) derived(t *stratum, f pointers.FuncID, args []pointers.ObjectID) bool {
	c := t.claims[string(s.keyOf(f, args))]
	if c == nil {
		if t.claims == nil {
			t.claims = map[string]*claim{}
		}
		c = &claim{f: f, args: slices.Clone(args)}
		t.claims[string(s.keyOf(f, args))] = c
		t.enqueue(c)
	}
	switch {
	case t.trying == nil:
		s.settle(t)
	case !c.holds:
		c.waiting = append(c.waiting, t.trying)
	}
	return c.holds
}

func (t *stratum) enqueue(c *claim) {
	if !c.holds && !c.queued {
		c.queued, t.queue = true, append(t.queue, c)
	}
}

// settle tries claims until no more can be proved.
func (s *State) settle(t *stratum) {
	for len(t.queue) > 0 && t.eval.burn() {
		c := t.queue[0]
		t.queue, t.trying, c.queued = t.queue[1:], c, false
		for i := 0; i < len(t.rules) && !c.holds; i++ {
			c.holds = s.proves(&t.eval, &t.rules[i], c)
		}
		if c.holds {
			for _, other := range c.waiting {
				t.enqueue(other)
			}
		}
	}
	t.trying = nil
	if t.eval.fuel < 0 {
		s.eval.fuel = -1
	}
}

func (s *State) proves(e *evaluator, rule *pointers.Rule, c *claim) bool {
	if rule.Head.Func != c.f {
		return false
	}
	for i, o := range c.args {
		if !e.isA(o, rule.Vars[i].Type) {
			return false
		}
	}
	e.bind(rule.Vars, c.args)
	return e.holds(&rule.Body)
}
