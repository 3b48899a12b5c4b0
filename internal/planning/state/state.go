// Package state is the state of one classical planning task, for searches that
// move from state to state: indexed relations, joins over them, actions that
// can be taken back, and the space of successors. Nothing is grounded, and a
// change costs little more than the atoms it touches.
//
// Objects are plain ints here, as a user's heuristic sees them. The package is
// compiled into the process that runs one, so it imports only the standard
// library, pointers and explore.
package state

import (
	"context"
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// State starts as an instance's initial state. It is for one goroutine.
type State struct {
	Instance *pointers.Instance

	relations        []*Relation // by FuncID: the true atoms of a predicate
	wanted, unwanted []*Relation // what the goal says of them; nil if nothing
	numbers          map[explore.Key]int64
	members          [][]int  // by TypeID
	isA              [][]bool // by TypeID and object
	key              explore.Key
	unmet            int // goal atoms of predicates
	priced           bool
	goal             Binding

	flips   []int // the atoms changed: each is its arguments, then its function
	writes  []write
	marks   []mark
	pending []pending
	args    []int // of the pending effects
	scratch []int
	// overflow says that arithmetic has left 64 bits, which rules an action out.
	overflow bool
	ctx      context.Context
	rounds   uint // of all queries and quantifiers
}

// write is what a number was before a change.
type write struct {
	key     explore.Key
	value   int64
	defined bool
	f       pointers.FuncID
	args    []int
}

// mark is what Undo goes back to.
type mark struct {
	flips, writes, unmet int
	key                  explore.Key
}

// New returns the initial state of an instance.
func New(in *pointers.Instance) *State {
	d := in.Domain
	n := len(d.Functions)
	s := &State{
		Instance: in, ctx: context.Background(), numbers: map[explore.Key]int64{},
		relations: make([]*Relation, n), wanted: make([]*Relation, n), unwanted: make([]*Relation, n),
		goal: Binding{in.Goal.Vars, make([]int, len(in.Goal.Vars))},
	}
	for t := range d.Types {
		var members []int
		isA := make([]bool, len(in.Objects))
		for _, o := range in.Members(pointers.TypeID(t)) {
			members, isA[o] = append(members, int(o)), true
		}
		s.members, s.isA = append(s.members, members), append(s.isA, isA)
	}
	for f, fn := range d.Functions {
		switch fn.Kind {
		case pointers.Predicate:
			s.loadPredicate(pointers.FuncID(f))
		case pointers.Number:
			for args, value := range Rows(&in.Init[f], len(fn.Params)) {
				s.numbers[atomKey(pointers.FuncID(f), args)] = value
			}
		case pointers.Cost:
			s.priced = true
		}
	}
	return s
}

func (s *State) loadPredicate(f pointers.FuncID) {
	in := s.Instance
	r := newRelation(in, f, &in.Init[f])
	s.relations[f] = r
	var wanted, unwanted pointers.Facts
	for i := range in.Goal.Wanted[f].Len {
		if args, value := in.Goal.Wanted[f].Row(i); value != 0 {
			wanted.Append(1, args...)
		} else {
			unwanted.Append(1, args...)
		}
	}
	side := func(facts *pointers.Facts, want bool) *Relation {
		if facts.Len == 0 {
			return nil
		}
		goal := newRelation(in, f, facts)
		goal.Each(func(args []int) {
			if r.Holds(args) != want {
				s.unmet++
			}
		})
		return goal
	}
	s.wanted[f], s.unwanted[f] = side(&wanted, true), side(&unwanted, false)
}

// Watch makes queries and quantifiers stop early once a context has ended: a
// join can take long to find nothing.
func (s *State) Watch(ctx context.Context) { s.ctx = ctx }

// Members lists the objects of a type and its subtypes, in ascending order.
func (s *State) Members(t pointers.TypeID) []int { return s.members[t] }

// IsA reports whether an object belongs to a type.
func (s *State) IsA(object int, t pointers.TypeID) bool { return s.isA[t][object] }

// Relation returns the true atoms of a predicate. It follows the state.
func (s *State) Relation(f pointers.FuncID) *Relation { return s.relations[f] }

// Wanted returns the atoms of a predicate that the goal wants true, or false.
func (s *State) Wanted(f pointers.FuncID, truth bool) *Relation {
	side := s.unwanted
	if truth {
		side = s.wanted
	}
	if side[f] == nil {
		side[f] = newRelation(s.Instance, f, &pointers.Facts{})
	}
	return side[f]
}

// Value returns the value of an atom. Only a number can be undefined.
func (s *State) Value(f pointers.FuncID, args []int) (value int64, defined bool) {
	if r := s.relations[f]; r != nil {
		if r.Holds(args) {
			value = 1
		}
		return value, true
	}
	value, defined = s.numbers[atomKey(f, args)]
	return value, defined || s.Instance.Domain.ZeroDefault
}

// Key stands for the state among those of one State.
func (s *State) Key() explore.Key { return s.key }

// Goal reports whether the goal holds.
func (s *State) Goal() bool { return s.unmet == 0 && s.Unmet() == 0 }

// Unmet counts the conjuncts of the goal that do not hold.
func (s *State) Unmet() int {
	unmet, goal := s.unmet, &s.Instance.Goal
	for f, r := range s.relations {
		if facts := &goal.Wanted[f]; r == nil {
			for i := range facts.Len {
				args, wanted := facts.Row(i)
				s.scratch = Ints(s.scratch[:0], args)
				if value, defined := s.Value(pointers.FuncID(f), s.scratch); !defined || value != wanted {
					unmet++
				}
			}
		}
	}
	conjuncts := goal.Rest.Subs
	if goal.Rest.Op != pointers.And {
		conjuncts = []pointers.Formula{goal.Rest}
	}
	for i := range conjuncts {
		s.overflow = false
		if !s.Holds(&conjuncts[i], s.goal) || s.overflow {
			unmet++
		}
	}
	return unmet
}

// Set makes an atom of a predicate true or false. The next Undo takes that back.
func (s *State) Set(f pointers.FuncID, args []int, truth bool) {
	r := s.relations[f]
	if r.Holds(args) == truth {
		return
	}
	r.flip(args, truth)
	s.flips = append(append(s.flips, args...), int(f))
	s.key = s.key.Toggle(atomKey(f, args))
	gain := -1
	if truth {
		gain = 1
	}
	if goal := s.wanted[f]; goal != nil && goal.Holds(args) {
		s.unmet -= gain
	}
	if goal := s.unwanted[f]; goal != nil && goal.Holds(args) {
		s.unmet += gain
	}
}

func (s *State) setNumber(f pointers.FuncID, args []int, value int64) {
	key := atomKey(f, args)
	old, stored := s.numbers[key]
	s.writes = append(s.writes, write{key, old, stored, f, slices.Clone(args)})
	if stored || s.Instance.Domain.ZeroDefault {
		s.key = s.key.Toggle(key.Mix(uint64(old)))
	}
	s.numbers[key], s.key = value, s.key.Toggle(key.Mix(uint64(value)))
}

// Mark begins a group of changes for Undo. Apply calls it.
func (s *State) Mark() {
	s.marks = append(s.marks, mark{len(s.flips), len(s.writes), s.unmet, s.key})
}

// Undo takes back the changes since the latest Mark, and forgets that.
func (s *State) Undo() {
	m := s.marks[len(s.marks)-1]
	for end := len(s.flips); end > m.flips; {
		r := s.relations[s.flips[end-1]]
		end -= r.Arity + 1
		args := s.flips[end : end+r.Arity]
		r.flip(args, !r.Holds(args))
	}
	for _, w := range slices.Backward(s.writes[m.writes:]) {
		s.numbers[w.key] = w.value
		if !w.defined {
			delete(s.numbers, w.key)
		}
	}
	s.flips, s.writes, s.marks = s.flips[:m.flips], s.writes[:m.writes], s.marks[:len(s.marks)-1]
	s.key, s.unmet = m.key, m.unmet
}

// Touched visits each atom that has been written to since the first Mark that
// still stands, or with latest since the last. One may come more than once.
func (s *State) Touched(latest bool, visit func(f pointers.FuncID, args []int)) {
	var m mark
	if latest {
		m = s.marks[len(s.marks)-1]
	}
	for end := len(s.flips); end > m.flips; {
		r := s.relations[s.flips[end-1]]
		end -= r.Arity + 1
		visit(r.Func, s.flips[end:end+r.Arity])
	}
	for _, w := range s.writes[m.writes:] {
		visit(w.f, w.args)
	}
}

// Rewind takes back every marked change.
func (s *State) Rewind() {
	for len(s.marks) > 0 {
		s.Undo()
	}
}
