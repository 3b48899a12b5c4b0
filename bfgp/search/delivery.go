package search

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// delivery is the rest of a need for a pointer: one that has got to the object has to be given to an action.
type delivery struct {
	need     set // the bit of that need
	callers  set // the needs whose lines may be such an action
	pointers set // those that can point at the object
}

// argument is a place among the parameters of a schema.
type argument struct {
	schema   pointers.SchemaID
	position int
}

// undelivered stands among the needs for a line that completes a delivery, which may be a move or a call.
const undelivered set = 1 << mostNeeds

// addDelivery adds that of one of the needs.
func (a *repertoire) addDelivery(needs []need, i int) {
	n, d := needs[i], delivery{need: 1 << i}
	for p, ptr := range a.Program.Pointers {
		if n.types&only(ptr.Type) != 0 {
			d.pointers |= only(pointers.Var(p))
		}
	}
	for j, other := range needs {
		if slices.ContainsFunc(n.takers, func(arg argument) bool { return other.schemas&only(arg.schema) != 0 }) {
			d.callers |= 1 << j
		}
	}
	for id, in := range a.Program.Lines {
		m := &a.letters[id].motion
		if in.Op == ram.Inc && n.runs > 1 { // a step that is taken back is enough for the second object
			m.unsure |= m.advanced & d.pointers
		}
		for _, arg := range n.takers {
			if in.Op == ram.Act && in.A.Schema == arg.schema {
				m.taken |= only(in.A.Args[arg.position]) & d.pointers
			}
		}
	}
	a.deliveries, a.pointerNeeds = append(a.deliveries, d), a.pointerNeeds|undelivered
}

// missing gives the needs that no line meets once this one has a letter, with those that the deliveries call for.
func (s *site) missing(l *letter) set {
	missing, f := s.needs&^(s.stock.met|l.meets), s.earlier.then(&l.motion)
	advanced, taken := f.advanced|s.later.advanced, f.taken|s.later.taken
	delivered := taken & (advanced | f.copied | s.later.copied)
	for _, d := range s.deliveries {
		if advanced&d.pointers == 0 {
			missing |= d.need
		} else if delivered&d.pointers == 0 && missing&d.callers == 0 {
			missing |= undelivered
		}
	}
	return missing
}
