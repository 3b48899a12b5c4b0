package task

import (
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Task is one planning task. Objects are the ints 0 to NumObjects()-1, in no
// meaningful order. The methods that take a name are for the set-up phase: they
// ignore case, and panic if there is no such name.
type Task struct{ state *state.State }

// NumObjects counts the objects of all types, constants included.
func (t *Task) NumObjects() int { return len(t.state.Instance.Objects) }

// Objects lists the objects of a type and of its subtypes, in ascending order.
func (t *Task) Objects(typeName string) []int {
	return append([]int(nil), t.state.Members(pointers.TypeID(find(t.domain().TypeNames(), "type", typeName)))...)
}

// Constant returns a constant of the domain.
func (t *Task) Constant(name string) int { return find(t.domain().ConstantNames(), "constant", name) }

// Predicate returns a live view of a predicate's true atoms. During set-up it
// shows the initial state, and afterwards the state that is being evaluated.
// The predicate may be a derived one.
func (t *Task) Predicate(name string) Atoms { return Atoms{t.state.Relation(t.predicate(name))} }

// Goal returns the atoms of a predicate that the goal wants true. A universal
// goal counts as written out for all its objects, here and below.
func (t *Task) Goal(name string) Atoms { return Atoms{t.state.Wanted(t.predicate(name), true)} }

// NegatedGoal returns the atoms of a predicate that the goal wants false.
func (t *Task) NegatedGoal(name string) Atoms { return Atoms{t.state.Wanted(t.predicate(name), false)} }

// Conditions lists the goal's other conjuncts: all but the atoms, the negated atoms
// and the (= (f args) value) that Goal, NegatedGoal and Wanted give. It is for set-up.
func (t *Task) Conditions() []Condition { return t.conditions() }

// Function returns a live view of a numeric function.
func (t *Task) Function(name string) Numbers { return t.numbers(name) }

// UnmetGoals counts the conjuncts of the goal that are false in the state that
// is being evaluated. For a goal of atoms it takes constant time.
func (t *Task) UnmetGoals() int { return t.state.Unmet() }

// Atoms is a set of atoms of one predicate. Every list that it or an Index
// gives is sorted, is not to be changed, and lasts only for the current call.
type Atoms struct{ relation *state.Relation }

// Holds reports whether the atom is in the set, in constant time. An argument
// of another type, or -1, gives false.
func (a Atoms) Holds(args ...int) bool {
	if len(args) != a.relation.Arity {
		panic(wrongArity(len(args), a.relation.Arity))
	}
	return a.relation.Holds(args)
}

// Count is the number of atoms, in constant time.
func (a Atoms) Count() int { return a.relation.Count() }

// All lists the atoms' arguments end to end, without copying. For (p ?x) that
// is a list of objects, and for (p ?x ?y) it is x0, y0, x1, y1 and so on.
func (a Atoms) All() []int { return a.relation.All().Rows(0) }

// Tuples copies out the atoms, each as its arguments. It is for set-up.
func (a Atoms) Tuples() [][]int { return tuples(a) }

// By returns a live index of the atoms by their argument at a position, from
// 0. It is for set-up, and needs a predicate with two or more arguments.
func (a Atoms) By(position int) Index { return Index{index(a, position)} }

// Index finds the atoms that have a given object at one position, in constant time.
type Index struct{ index *state.Index }

// Of lists the other arguments of those atoms, end to end, without copying.
// For (p ?x ?y), By(0).Of(x) is every y; for (p ?x ?y ?z), By(1).Of(y) is x0, z0, x1, z1 and so on.
func (x Index) Of(object int) []int { return x.index.Rows(object) }

// First is Of(object)[0], or -1 if there is no such atom.
func (x Index) First(object int) int {
	if rows := x.index.Rows(object); len(rows) > 0 {
		return rows[0]
	}
	return -1
}

// Numbers is the values of one numeric function.
type Numbers struct{ *numbers }

// Value returns a value in the state that is being evaluated, or 0 if it is undefined.
// It drops any fraction: use Float in a domain with decimals or division.
func (n Numbers) Value(args ...int) int {
	code, _ := n.code(args)
	return n.whole(code)
}

// Float is Value with its fraction. The planner's own numbers are exact, and this one is rounded.
func (n Numbers) Float(args ...int) float64 {
	code, _ := n.code(args)
	return n.state.Numbers.Float(code)
}

// Defined reports whether there is a value.
func (n Numbers) Defined(args ...int) bool {
	_, defined := n.code(args)
	return defined
}

// Wanted returns the value that the goal asks for with (= (f args) value), if it does.
func (n Numbers) Wanted(args ...int) (value int, ok bool) {
	code, ok := n.wantedCode(args)
	return n.whole(code), ok
}

// WantedFloat is Wanted with its fraction.
func (n Numbers) WantedFloat(args ...int) (value float64, ok bool) {
	code, ok := n.wantedCode(args)
	return n.state.Numbers.Float(code), ok
}
