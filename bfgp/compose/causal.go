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
	links []link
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
		p.steps, p.states = append(p.steps, causalStep{groundAction: a}), append(p.states, w.apply(a, p.states[i]))
	}
	p.goal = p.use(len(plan)-1, goal)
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

// effect returns the effect by which step i gives f.
func (p *proof) effect(i int, f fact) literal {
	gives := p.schemas[p.steps[i].Schema].gives
	return gives[slices.IndexFunc(gives, func(l literal) bool { return p.fact(l, p.steps[i].Args) == f })]
}

// use marks step i as needed for f.
func (p *proof) use(i int, f fact) literal {
	s, effect := &p.steps[i], p.effect(i, f)
	if move := p.schemas[s.Schema].move; move != nil {
		s.leaves = s.leaves || slices.Contains(effect.Args, move.From)
		s.arrives = !s.leaves
	}
	s.needed = true
	return effect
}

func (p *proof) support(i int) {
	s := &p.steps[i]
	schema := &p.schemas[s.Schema]
	for _, need := range schema.needs {
		if s.arrives && !matters(need, schema.move) {
			continue
		}
		l := link{need: need, source: fromStart}
		if p.changes(need) {
			f := p.fact(need, s.Args)
			own := schema.move != nil && need.Func == schema.move.Atom.Func
			l.travel = !need.negated && p.movable[f.cell()] && !own
			switch l.source = p.source(i, f, l.travel); {
			case l.source == fromStart:
			case l.travel || own:
				l.effect = p.effect(l.source, f)
			default:
				l.effect = p.use(l.source, f)
			}
		}
		s.links = append(s.links, l)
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
