package compose

import (
	"encoding/binary"
	"math"
	"slices"

	"bfgp/pointers"
)

// Past these sizes an example is too large to learn blocks from.
const (
	maxGroundActions = 20_000
	maxBindings      = 2_000_000
)

// fact says that a cell of a state is true (even) or false (odd).
type fact int32

func factOf(cell int, value bool) fact {
	if value {
		return fact(2 * cell)
	}
	return fact(2*cell + 1)
}

func (f fact) cell() int      { return int(f >> 1) }
func (f fact) value() bool    { return f&1 == 0 }
func (f fact) opposite() fact { return f ^ 1 }

// state holds a value for each cell: each ground atom or number that an action mentions.
type state []int64

const undefined = math.MinInt64

func (s state) has(f fact) bool { return (s[f.cell()] != 0) == f.value() }

// groundAtom is a function applied to objects.
type groundAtom struct {
	fn   pointers.FuncID
	args []pointers.ObjectID
}

// groundAction is an action whose static preconditions hold.
type groundAction struct {
	pointers.Action
	needs, gives  []fact
	guard         condition
	outcomes      []outcomeIf
	reads, writes []int // cells that hold numbers
}

// world is a small example, grounded so that it can be searched.
type world struct {
	*theory
	in       *pointers.Instance
	cells    []groundAtom
	cellOf   map[string]int
	initial  map[string]int64
	actions  []groundAction
	actionOf map[string]int
	givers   [][]int // by fact, the actions that give it or write its cell
	movable  []bool  // by cell: a move leads there or away
	start    state
	goals    []fact
	bindings int
}

func keyOf[T ~int32](head T, args []pointers.ObjectID) string {
	key := binary.AppendUvarint(make([]byte, 0, 16), uint64(head))
	for _, o := range args {
		key = binary.AppendUvarint(key, uint64(o))
	}
	return string(key)
}

func objectOf(t pointers.Term, binding []pointers.ObjectID) pointers.ObjectID {
	if t.IsVar() {
		return binding[t]
	}
	return t.Object()
}

func bind(a pointers.Atom, binding []pointers.ObjectID) groundAtom {
	args := make([]pointers.ObjectID, len(a.Args))
	for i, t := range a.Args {
		args[i] = objectOf(t, binding)
	}
	return groundAtom{a.Func, args}
}

// ground returns nil if the example is too large.
func (t *theory) ground(in *pointers.Instance) (w *world, bindings int) {
	w = &world{theory: t, in: in, cellOf: map[string]int{}, initial: map[string]int64{}, actionOf: map[string]int{}}
	for f := range in.Init {
		for i := range in.Init[f].Len {
			args, value := in.Init[f].Row(i)
			w.initial[keyOf(pointers.FuncID(f), args)] = value
		}
		for i := range in.Goal.Wanted[f].Len {
			args, value := in.Goal.Wanted[f].Row(i)
			w.goals = append(w.goals, factOf(w.cell(groundAtom{pointers.FuncID(f), args}), value != 0))
		}
	}
	for s := range t.schemas {
		if t.schemas[s].usable && !w.enumerate(pointers.SchemaID(s), nil) {
			return nil, w.bindings
		}
	}
	w.givers, w.movable = make([][]int, 2*len(w.cells)), make([]bool, len(w.cells))
	for i, a := range w.actions {
		for _, f := range a.gives {
			w.givers[f] = append(w.givers[f], i)
			if move := t.schemas[a.Schema].move; move != nil && w.cells[f.cell()].fn == move.Atom.Func {
				w.movable[f.cell()] = true
			}
		}
		for _, o := range a.outcomes {
			w.givers[o.gives] = append(w.givers[o.gives], i)
		}
		for _, cell := range a.writes {
			w.givers[factOf(cell, true)] = append(w.givers[factOf(cell, true)], i)
		}
	}
	return w, w.bindings
}

// cell finds or makes the cell of an atom.
func (w *world) cell(a groundAtom) int {
	key := keyOf(a.fn, a.args)
	cell, known := w.cellOf[key]
	if !known {
		cell = len(w.cells)
		w.cellOf[key], w.cells = cell, append(w.cells, a)
		value, given := w.initial[key]
		if !given && w.domain.Functions[a.fn].Kind == pointers.Number && !w.domain.ZeroDefault {
			value = undefined
		}
		w.start = append(w.start, value)
	}
	return cell
}

// enumerate grounds every completion of a partial binding, and reports whether it stayed within bounds.
func (w *world) enumerate(id pointers.SchemaID, binding []pointers.ObjectID) bool {
	w.bindings++
	for _, l := range w.schemas[id].fixed[len(binding)] {
		if !w.alwaysHolds(l, binding) {
			return w.bindings < maxBindings
		}
	}
	s := &w.domain.Schemas[id]
	if len(binding) == s.Arity {
		w.addAction(pointers.Action{Schema: id, Args: slices.Clone(binding)})
		return len(w.actions) < maxGroundActions && w.bindings < maxBindings
	}
	for _, o := range w.in.Members(s.Vars[len(binding)].Type) {
		if !w.enumerate(id, append(binding, o)) {
			return false
		}
	}
	return true
}

func (w *world) alwaysHolds(l literal, binding []pointers.ObjectID) bool {
	a := bind(l.atom(), binding)
	if l.isEquality() {
		return (a.args[0] == a.args[1]) != l.negated
	}
	return (w.initial[keyOf(a.fn, a.args)] != 0) != l.negated
}

func (w *world) fact(l literal, binding []pointers.ObjectID) fact {
	return factOf(w.cell(bind(l.atom(), binding)), !l.negated)
}

func (w *world) addAction(action pointers.Action) {
	s, a := &w.schemas[action.Schema], groundAction{Action: action}
	for _, l := range s.needs {
		if w.changes(l) {
			a.needs = append(a.needs, w.fact(l, a.Args))
		}
	}
	for _, l := range s.gives {
		f := w.fact(l, a.Args)
		a.gives = append(slices.DeleteFunc(a.gives, func(g fact) bool { return g == f.opposite() }), f)
	}
	for _, test := range s.tests {
		for atom := range test.Atoms() {
			a.reads = append(a.reads, w.cell(bind(atom, a.Args)))
		}
	}
	for _, e := range s.updates {
		a.writes = append(a.writes, w.cell(bind(e.Atom, a.Args)))
		for atom := range e.Value.Atoms() {
			a.reads = append(a.reads, w.cell(bind(atom, a.Args)))
		}
	}
	if w.groundADL(&a) {
		w.actionOf[keyOf(a.Schema, a.Args)] = len(w.actions)
		w.actions = append(w.actions, a)
	}
}

func (w *world) applies(a *groundAction, s state) bool {
	for _, f := range a.needs {
		if !s.has(f) {
			return false
		}
	}
	if !a.guard.holds(s) || slices.ContainsFunc(a.reads, func(cell int) bool { return s[cell] == undefined }) {
		return false
	}
	for _, test := range w.schemas[a.Schema].tests {
		if !test.Rel.Holds(w.number(test.Sides[0], a.Args, s), w.number(test.Sides[1], a.Args, s)) {
			return false
		}
	}
	return true
}

func (w *world) number(e pointers.Expr, binding []pointers.ObjectID, s state) int64 {
	switch e.Op {
	case pointers.Literal:
		return e.Value
	case pointers.Fluent:
		return s[w.cell(bind(e.Atom, binding))]
	case pointers.Bound:
		return pointers.DefaultBound
	case pointers.Plus:
		return w.number(e.Args[0], binding, s) + w.number(e.Args[1], binding, s)
	case pointers.Minus:
		return w.number(e.Args[0], binding, s) - w.number(e.Args[1], binding, s)
	default:
		return w.number(e.Args[0], binding, s) * w.number(e.Args[1], binding, s)
	}
}

func (w *world) apply(a *groundAction, s state) state {
	next := slices.Clone(s)
	for value := range int64(2) { // deletes before adds
		for _, f := range a.gives {
			if f.value() == (value == 1) {
				next[f.cell()] = value
			}
		}
		for _, o := range a.outcomes {
			if o.gives.value() == (value == 1) && o.when.holds(s) {
				next[o.gives.cell()] = value
			}
		}
	}
	for i, e := range w.schemas[a.Schema].updates {
		cell, value := &next[a.writes[i]], w.number(e.Value, a.Args, s)
		switch e.Op {
		case pointers.Increase:
			*cell += value
		case pointers.Decrease:
			*cell -= value
		case pointers.Scale:
			*cell *= value
		default:
			*cell = value
		}
	}
	return next
}

// after returns the state that a program's plan leads to.
func (w *world) after(plan []pointers.Action) state {
	s := w.start
	for _, a := range plan {
		s = w.apply(&w.actions[w.actionOf[keyOf(a.Schema, a.Args)]], s)
	}
	return s
}

// open lists the goals that do not hold.
func (w *world) open(s state) []fact {
	return slices.DeleteFunc(slices.Clone(w.goals), s.has)
}
