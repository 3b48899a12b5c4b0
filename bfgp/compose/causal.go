package compose

import (
	"slices"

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
	*groundAction
	// binding is the arguments, and then the quantified variables of the one
	// conditional effect that the step may be taken for.
	binding []pointers.ObjectID
	outcome *outcomeIf
	links   []link
	// arrives marks a move that matters for where it ends. Travel replaces it.
	arrives bool
	// leaves marks a move that matters for what it frees. It stays one action.
	leaves bool
	needed bool
}

// proof is a plan for one goal atom. Moves that only bring a mover somewhere
// are not needed: travel stands for them, however many they were.
type proof struct {
	*world
	states []state // before each step, and after the last
	steps  []causalStep
	goal   literal // over the last step's parameters
}

func (w *world) explain(from state, plan []*groundAction, goal fact) *proof {
	p := &proof{world: w, states: []state{from}}
	for i, a := range plan {
		p.steps, p.states = append(p.steps, causalStep{groundAction: a, binding: a.Args}), append(p.states, w.apply(a, p.states[i]))
	}
	p.goal, _ = p.use(len(plan)-1, goal)
	for i := len(plan) - 1; i >= 0; i-- {
		if p.steps[i].needed {
			p.support(i)
		}
	}
	// Where a step that is kept puts the mover in place, there is nothing to travel.
	for i := range p.steps {
		for j, l := range p.steps[i].links {
			if l.travel && l.source != fromStart && p.steps[l.source].needed && p.steps[l.source].leaves {
				p.steps[i].links[j].travel = false
			} else if l.travel {
				p.steps[i].links[j].source = fromStart
			}
		}
	}
	return p
}

// effect returns the effect by which step i gives f. It fails for a step's second conditional effect.
func (p *proof) effect(i int, f fact) (literal, bool) {
	s := &p.steps[i]
	for _, l := range p.schemas[s.Schema].gives {
		if p.fact(l, s.Args) == f {
			return l, true
		}
	}
	for k := range s.outcomes {
		if o := &s.outcomes[k]; o.gives == f && o.when.holds(p.states[i]) && (s.outcome == nil || s.outcome == o) {
			s.outcome, s.binding = o, o.binding
			return effectLiteral(o.effect), true
		}
	}
	return literal{}, false
}

// use marks step i as needed for f.
func (p *proof) use(i int, f fact) (literal, bool) {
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
func (p *proof) needs(s *causalStep) []literal {
	schema := &p.schemas[s.Schema]
	needs := slices.DeleteFunc(slices.Clone(schema.needs), func(l literal) bool { return s.arrives && !matters(l, schema.move) })
	if s.outcome != nil {
		for _, c := range s.outcome.effect.When.Conjuncts() {
			if l, ok := simple(c); ok {
				needs = append(needs, l)
			}
		}
	}
	return needs
}

func (p *proof) support(i int) {
	s := &p.steps[i]
	move := p.schemas[s.Schema].move
	for _, need := range p.needs(s) {
		l, ok := link{need: need, source: fromStart}, true
		if p.changes(need) {
			f := p.fact(need, s.binding)
			own := move != nil && need.Func == move.Atom.Func
			l.travel = !need.negated && p.movable[f.cell()] && !own
			switch l.source = p.source(i, f, l.travel); {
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
	for _, cell := range s.reads {
		for j := range i {
			if k := slices.Index(p.steps[j].writes, cell); k >= 0 {
				p.steps[j].needed = true
				s.links = append(s.links, p.numberLinks(i, j, k)...)
			}
		}
	}
}

// matters reports whether a move's precondition is still one once travel replaces the move.
func matters(need literal, move *pointers.Move) bool {
	mover := need.View == ram.State && need.Func == move.Atom.Func
	return !mover && !slices.Contains(need.Args, move.From)
}

// source finds the step that made f true for step i. Unless f is a mover's
// place, moves that undo f in passing and restore it do not count.
func (p *proof) source(i int, f fact, place bool) int {
	source := fromStart
	for j := i - 1; j >= 0; j-- {
		moves := p.schemas[p.steps[j].Schema].move != nil && !place
		switch before, after := p.states[j].has(f), p.states[j+1].has(f); {
		case before == after:
		case !moves && after:
			return j
		case !moves:
			return source
		case after:
			source = j
		default:
			source = fromStart
		}
	}
	return source
}

// numberLinks ties the tests of step i to the number that update k of step j changes.
func (p *proof) numberLinks(i, j, k int) []link {
	var links []link
	written := p.schemas[p.steps[j].Schema].updates[k].Atom
	for _, test := range p.schemas[p.steps[i].Schema].tests {
		for atom := range test.Atoms() {
			if p.cell(bind(atom, p.steps[i].Args)) == p.steps[j].writes[k] {
				links = append(links, link{need: holds(atom, false), source: j, effect: holds(written, false)})
			}
		}
	}
	return links
}

// needed lists the steps that the goal depends on.
func (p *proof) needed() []int {
	var steps []int
	for i, s := range p.steps {
		if s.needed {
			steps = append(steps, i)
		}
	}
	return steps
}
