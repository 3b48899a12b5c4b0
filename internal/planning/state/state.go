// Package state is the state of one classical planning task, for searches that
// move from state to state: indexed relations, joins over them, actions that
// can be taken back, and the space of successors. Nothing is grounded, and a
// change costs little more than the atoms it touches.
//
// Objects are plain ints here, as a user's heuristic sees them, and numbers are
// the codes of package number. Derived atoms are kept up to date, and are undone
// like any others. The package is compiled into the process that runs a heuristic,
// so it imports only the standard library and other packages that are.
package state

import (
	"context"
	"slices"

	"bfgp/internal/derive"
	"bfgp/internal/number"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// State starts as an instance's initial state. It is for one goroutine.
type State struct {
	Instance *pointers.Instance
	Numbers  number.System // of all codes here; it forgets none, as keys are made of them

	relations        []*Relation           // by FuncID: the true atoms of a predicate
	wanted, unwanted []*Relation           // what the goal says of them; nil if nothing
	values           map[explore.Key]int64 // of numbers
	keyed            []bool                // by FuncID: its values are part of the key
	members          [][]int               // by TypeID
	isA              [][]bool              // by TypeID and object
	key              explore.Key
	unmet            int // goal atoms of predicates
	goal             Binding
	rules            *derive.Program // nil if none are kept up
	maintainer       *derive.Maintainer[int]

	flips   []int // the atoms changed: each is its arguments, then its function
	writes  []write
	marks   []mark
	pending []pending
	args    []int // of the pending effects
	scratch []int
	// overflow says that arithmetic has left its range, which rules an action out.
	overflow bool
	// asInRule lifts the limit on numbers in a comparison, and makes it false where it would be meaningless.
	asInRule bool
	ctx      context.Context
	rounds   uint // of all queries and quantifiers
	work     int64
}

// mark is what Undo goes back to.
type mark struct {
	flips, writes, unmet int
	key                  explore.Key
}

// New returns the initial state of an instance.
func New(in *pointers.Instance) *State {
	s := load(in)
	s.rules = derive.Compile(in.Domain)
	if s.rules != nil {
		s.maintainer = s.deriveInitial(s.rules)
	}
	return s
}

// load returns the initial state without its derived atoms.
func load(in *pointers.Instance) *State {
	d := in.Domain
	n := len(d.Functions)
	s := &State{
		Instance: in, Numbers: number.For(in), ctx: context.Background(),
		values: map[explore.Key]int64{}, keyed: readFunctions(in),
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
		if fn.Kind == pointers.Predicate {
			s.loadPredicate(pointers.FuncID(f))
		} else {
			s.loadNumbers(pointers.FuncID(f))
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

// Value returns 0 or 1 for an atom of a predicate, and the code of a number. Only a number can be undefined.
func (s *State) Value(f pointers.FuncID, args []int) (value int64, defined bool) {
	if r := s.relations[f]; r != nil {
		if r.Holds(args) {
			value = 1
		}
		return value, true
	}
	value, defined = s.values[atomKey(f, args)]
	return value, defined || s.Instance.Domain.ZeroDefault
}

// Key stands for the state among those of one State. It leaves out the values of
// numbers that nothing reads, such as the fuel used so far.
func (s *State) Key() explore.Key { return s.key }

// Goal reports whether a plan may end here: the goal holds, and the metric has a value.
func (s *State) Goal() bool {
	metric := s.Instance.Metric
	return s.unmet == 0 && s.Unmet() == 0 && (metric == nil || s.hasValue(&metric.Value))
}

// Unmet counts the conjuncts of the goal that do not hold.
func (s *State) Unmet() int {
	unmet, goal := s.unmet, &s.Instance.Goal
	for f, r := range s.relations {
		if r == nil {
			unmet += s.unmetNumbers(pointers.FuncID(f))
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

// Set makes an atom of a basic predicate true or false. The next Undo takes that back.
func (s *State) Set(f pointers.FuncID, args []int, truth bool) {
	s.setAtom(f, args, truth)
	s.settle()
}

// setAtom leaves the derived atoms to be settled.
func (s *State) setAtom(f pointers.FuncID, args []int, truth bool) {
	switch {
	case s.relations[f].Holds(args) == truth:
	case s.rules.Reads(f):
		s.maintainer.Before(f, args, !truth)
		s.flip(f, args, truth)
		s.maintainer.After(f, args, truth)
	default:
		s.flip(f, args, truth)
	}
}

// flip gives an atom the truth that it lacks.
func (s *State) flip(f pointers.FuncID, args []int, truth bool) {
	s.relations[f].flip(args, truth)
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

// Mark begins a group of changes for Undo. Apply calls it.
func (s *State) Mark() {
	s.marks = append(s.marks, mark{len(s.flips), len(s.writes), s.unmet, s.key})
}

// Depth counts the marks that stand.
func (s *State) Depth() int { return len(s.marks) }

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
		s.values[w.key] = w.value
		if !w.defined {
			delete(s.values, w.key)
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
