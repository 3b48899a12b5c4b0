package compose

import (
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
	"bfgp/ram"
)

// fromStart is the source of a need that no step of the plan supplies.
const fromStart = -1

// link says where a step gets one of its preconditions.
type link struct {
	need   literal // over the step's parameters
	source int     // an earlier step, or fromStart
	effect literal // over the source's parameters
	travel bool    // a mover has to be somewhere, so travel supplies it
}

// causalStep is an action of a plan, with the reasons why it could be taken.
type causalStep struct {
	state.Transition
	// binding is the arguments, and then the quantified variables of the one
	// conditional effect that the step may be taken for.
	binding state.Binding
	outcome *state.Firing
	// witnesses are the further variables of the proofs of derived atoms.
	witnesses state.Binding
	links     []link
	// arrives marks a move that matters for where it ends. Travel replaces it.
	arrives bool
	// leaves marks a move that matters for what it frees. It stays one action.
	leaves bool
	needed bool
}

// causalPlan is a plan for one goal atom. Moves that only bring a mover somewhere
// are not needed: travel stands for them, however many they were.
type causalPlan struct {
	*teacher
	after []pointers.Action // lead to where it starts
	start *state.State      // nil in a domain with no rules
	steps []causalStep
	goal  literal // over the last step's variables
}

// causalLinks works backward from the goal, and marks the steps on which it depends.
func (t *teacher) causalLinks(after []pointers.Action, plan []state.Transition, goal state.Literal) *causalPlan {
	p := &causalPlan{teacher: t, after: after}
	if len(t.domain.Strata) > 0 {
		p.start = t.replay(after)
	}
	for _, step := range plan {
		parameters := state.Binding{Objects: step.Binding.Objects[:len(step.Args)]}
		p.steps = append(p.steps, causalStep{Transition: step, binding: parameters})
	}
	if t.domain.Derived(goal.Func) {
		p.linkDerivedGoal(goal)
	} else {
		p.goal, _ = p.use(len(plan)-1, goal)
	}
	for i := len(plan) - 1; i >= 0; i-- {
		if p.steps[i].needed {
			p.support(i)
		}
	}
	// Where a step that is kept puts the mover in place, there is nothing to travel.
	for i := range p.steps {
		for j, l := range p.steps[i].links {
			placed := l.source != fromStart && p.steps[l.source].needed && p.steps[l.source].leaves
			if l.travel && placed {
				p.steps[i].links[j].travel = false
			} else if l.travel {
				p.steps[i].links[j].source = fromStart
			}
		}
	}
	return p
}

// effect returns the effect by which step i gives f. It fails for a step's second conditional effect.
func (p *causalPlan) effect(i int, f state.Literal) (literal, bool) {
	s := &p.steps[i]
	for _, l := range p.schemas[s.Schema].gives {
		if l.ground(s.Binding).Equal(f) {
			return l, true
		}
	}
	for k := range s.Fired {
		if fired := &s.Fired[k]; fired.Equal(f) && (s.outcome == nil || s.outcome == fired) {
			s.outcome, s.binding = fired, fired.Binding
			return effectLiteral(fired.Effect), true
		}
	}
	return literal{}, false
}

// use marks step i as needed for f.
func (p *causalPlan) use(i int, f state.Literal) (literal, bool) {
	s := &p.steps[i]
	effect, ok := p.effect(i, f)
	if move := p.schemas[s.Schema].move; move != nil {
		s.leaves = s.leaves || slices.Contains(effect.Args, move.From)
		s.arrives = !s.leaves
	}
	s.needed = true
	return effect, ok
}

// needs lists the preconditions of a step, and those of the effect that it is taken for.
func (p *causalPlan) needs(s *causalStep) []literal {
	schema := &p.schemas[s.Schema]
	needs := slices.DeleteFunc(slices.Clone(schema.needs), func(l literal) bool { return s.arrives && !matters(l, schema.move) })
	if s.outcome != nil {
		for _, c := range s.outcome.Effect.When.Conjuncts() {
			if l, ok := simple(c); ok {
				needs = append(needs, l)
			}
		}
	}
	return needs
}

// premises lists the needs of step i, with each derived one that the plan achieves replaced by its proof.
func (p *causalPlan) premises(i int) (premises []premise) {
	s := &p.steps[i]
	for _, l := range p.needs(s) {
		need := premise{l, l.ground(s.binding)}
		if !l.isAtom() || !p.achieved(need.instance) {
			premises = append(premises, need)
			continue
		}
		proof := p.proofBefore(i, s)
		proof.prove(need)
		premises = append(premises, proof.premises...)
	}
	return premises
}

// supplied reports whether an effect could give l.
func (a *analysis) supplied(l literal) bool { return a.changes(l) && !a.domain.Derived(l.Func) }

// support links each need of step i to its source.
func (p *causalPlan) support(i int) {
	s := &p.steps[i]
	move := p.schemas[s.Schema].move
	for _, need := range p.premises(i) {
		l, ok := link{need: need.literal, source: fromStart}, true
		if p.supplied(need.literal) {
			f := need.instance
			own := move != nil && need.Func == move.Atom.Func
			l.travel = !need.negated && p.isPlace(f.Atom) && !own
			l.source = p.source(i, f, l.travel)
			switch {
			case l.source == fromStart:
			case l.travel || own:
				l.effect, ok = p.effect(l.source, f)
			default:
				l.effect, ok = p.use(l.source, f)
			}
		}
		if ok {
			s.links = append(s.links, l)
		}
	}
	for _, number := range s.Reads {
		if s.arrives { // travel sees to its fuel
			break
		}
		for j := range i {
			k := slices.IndexFunc(p.steps[j].Fired, func(f state.Firing) bool { return f.Atom.Equal(number) })
			if k >= 0 {
				p.steps[j].needed = true
				s.links = append(s.links, p.numberLinks(i, j, p.steps[j].Fired[k])...)
			}
		}
	}
}

// matters reports whether a move's precondition is still one once travel replaces the move.
func matters(need literal, move *pointers.Move) bool {
	mover := need.View == ram.State && need.Func == move.Atom.Func
	fuel := !move.Simple && !need.vars().within(setOf(move.Atom.Args)|setOf([]pointers.Term{move.To}))
	return !mover && !fuel && !slices.Contains(need.Args, move.From)
}

// source finds the step that made f true for step i. Unless f is a mover's
// place, moves that undo f in passing and restore it do not count.
func (p *causalPlan) source(i int, f state.Literal, place bool) int {
	source := fromStart
	for j := i - 1; j >= 0; j-- {
		moves := p.schemas[p.steps[j].Schema].move != nil && !place
		gave, undid := slices.ContainsFunc(p.steps[j].Changed, f.Equal), slices.ContainsFunc(p.steps[j].Changed, f.Not().Equal)
		switch {
		case !gave && !undid:
		case !moves && gave:
			return j
		case !moves:
			return source
		case gave:
			source = j
		default:
			source = fromStart
		}
	}
	return source
}

// numberLinks ties the tests of step i to the number that step j writes.
func (p *causalPlan) numberLinks(i, j int, write state.Firing) []link {
	var links []link
	for _, test := range p.schemas[p.steps[i].Schema].tests {
		for atom := range test.Atoms() {
			if p.steps[i].Binding.Atom(atom).Equal(write.Atom) {
				links = append(links, link{need: holds(atom, false), source: j, effect: holds(write.Effect.Atom, false)})
			}
		}
	}
	return links
}

// variables returns all that a step's literals are over, with what they were in the example.
func (p *causalPlan) variables(s *causalStep) ([]pointers.Variable, []int) {
	vars := p.domain.Schemas[s.Schema].Vars
	if s.witnesses.Vars == nil {
		return vars[:len(s.binding.Objects)], s.binding.Objects
	}
	unbound := make([]int, len(vars)-len(s.binding.Objects))
	return slices.Concat(vars, s.witnesses.Vars), slices.Concat(s.binding.Objects, unbound, s.witnesses.Objects)
}

// needed lists the steps that the goal depends on.
func (p *causalPlan) needed() []int {
	var steps []int
	for i, s := range p.steps {
		if s.needed {
			steps = append(steps, i)
		}
	}
	return steps
}
