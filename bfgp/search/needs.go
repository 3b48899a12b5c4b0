package search

import (
	"context"
	"math/bits"
	"slices"

	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
)

// need is a landmark of programs: every solution has a line that calls one of
// some actions, or one that advances a pointer of one of some types.
type need struct {
	schemas, types set
	runs           int        // how often such lines run on some example, at least
	takers         []argument // one of these has to be given that pointer
}

func (n need) size() int { return n.schemas.size() + n.types.size() }

func (s set) size() int { return bits.OnesCount64(uint64(s)) }

// anyObject stands for an argument that is not known.
const anyObject pointers.ObjectID = -1

// change is what has to become of some atom with the given arguments.
type change struct {
	function pointers.FuncID
	op       pointers.EffectOp // Add, Delete, Increase, Decrease, or Assign for either of the last two
	args     []pointers.ObjectID
}

// achiever is an effect that can make a change.
type achiever struct {
	schema pointers.SchemaID
	*pointers.Effect
}

// needFinder chains back from the goals of examples, without grounding them.
type needFinder struct {
	*repertoire
	in    *pointers.Instance
	found []need
}

// findNeeds finds needs of which no line can meet two, in programs with so many
// lines to fill. Each gets a bit, in the repertoire and in the letters that meet it.
func (a *repertoire) findNeeds(examples []*suite.Example, lines int) {
	f := needFinder{repertoire: a}
	nothing := &ram.Program{Domain: a.Program.Domain}
	for _, e := range examples[max(len(examples)-needExamples, 0):] {
		f.in = e.Instance
		e.Inspect(context.Background(), nothing, suite.Inspection{Look: func(start *ram.Machine, _ suite.Run) {
			for id, fn := range f.in.Domain.Functions {
				switch {
				case fn.Kind == pointers.Predicate:
					f.fromGoals(start, pointers.FuncID(id), pointers.Add)
					f.fromGoals(start, pointers.FuncID(id), pointers.Delete)
				case fn.Kind == pointers.Number && !e.Fractional():
					f.fromGoals(start, pointers.FuncID(id), pointers.Increase)
					f.fromGoals(start, pointers.FuncID(id), pointers.Decrease)
					f.fromGoals(start, pointers.FuncID(id), pointers.Assign)
				}
			}
		}})
	}
	needs := disjoint(f.found)
	// The other needs take a line each, and so does a loop.
	room := lines - len(needs) + 1
	if slices.ContainsFunc(needs, func(n need) bool { return n.runs > room }) {
		room--
	}
	for i, n := range needs {
		a.addNeed(n, 1<<i, n.runs > room)
		if n.types != 0 && len(a.Program.Pointers) <= 64 {
			a.addDelivery(needs, i)
		}
	}
}

// disjoint picks needs that share no action and no type, the narrowest first.
func disjoint(needs []need) (picked []need) {
	slices.SortStableFunc(needs, func(a, b need) int { return a.size() - b.size() })
	var taken need
	for _, n := range needs {
		if n.schemas&taken.schemas == 0 && n.types&taken.types == 0 && len(picked) < mostNeeds {
			taken.schemas |= n.schemas
			taken.types |= n.types
			picked = append(picked, n)
		}
	}
	return picked
}

func (a *repertoire) addNeed(n need, bit set, looped bool) {
	a.needs |= bit
	if looped {
		a.loopedNeeds |= bit
	}
	if n.types != 0 {
		a.pointerNeeds |= bit
	}
	for id := range a.letters {
		in := &a.Program.Lines[id]
		calls := in.Op == ram.Act && n.schemas&only(in.A.Schema) != 0
		advances := (in.Op == ram.Inc || in.Op == ram.For) && n.types&only(a.Program.Pointers[in.A.Args[0]].Type) != 0
		if calls || advances {
			a.letters[id].meets = bit
		}
	}
}

// note adds a need, or strengthens the one that has the same lines.
func (f *needFinder) note(n need) {
	for i, old := range f.found {
		if old.schemas == n.schemas && old.types == n.types {
			if n.runs > old.runs {
				f.found[i] = n
			}
			return
		}
	}
	if n.size() > 0 { // or the goal is derived, or out of reach, which the search will find out
		f.found = append(f.found, n)
	}
}

// fromGoals starts from the unmet goals that want one kind of change. For each argument it counts
// their objects, and chains back from the goal whose object is the farthest for a pointer to go.
func (f *needFinder) fromGoals(start *ram.Machine, function pointers.FuncID, op pointers.EffectOp) {
	wanted := &f.in.Goal.Wanted[function]
	var unmet [][]pointers.ObjectID
	for i := range wanted.Len {
		args, value := wanted.Row(i)
		now, _ := start.Value(function, args...)
		rises := op == pointers.Add || op == pointers.Increase
		if now != value && (op == pointers.Assign || rises == (now < value)) {
			unmet = append(unmet, args)
		}
	}
	if len(unmet) == 0 {
		return
	}
	if len(unmet[0]) == 0 {
		f.chain(change{function, op, nil}, 0)
	}
	for position := range unmet[0] {
		objects := make([]pointers.ObjectID, len(unmet))
		for i, args := range unmet {
			objects[i] = args[position]
		}
		f.chain(change{function, op, unmet[slices.Index(objects, slices.Max(objects))]}, 0)
		slices.Sort(objects)
		f.needActions(f.achievers(change{function, op, nil}), len(slices.Compact(objects)))
	}
}

// chain notes what a change needs. If only one effect makes it, so do those
// preconditions that are false at the start. It follows no function twice.
func (f *needFinder) chain(c change, followed set) {
	achievers := f.achievers(c)
	f.needActions(achievers, 1)
	for position, object := range c.args {
		if object != anyObject {
			f.needPointer(achievers, position, object)
		}
	}
	if len(achievers) != 1 {
		return
	}
	followed |= only(c.function)
	sole := achievers[0]
	for _, condition := range f.in.Domain.Schemas[sole.schema].Pre.Conjuncts() {
		if condition.Op != pointers.Holds || followed&only(condition.Atom.Func) != 0 {
			continue
		}
		earlier := change{condition.Atom.Func, pointers.Add, make([]pointers.ObjectID, len(condition.Atom.Args))}
		for i, term := range condition.Atom.Args {
			earlier.args[i] = anyObject
			if position := slices.Index(sole.Atom.Args, term); position >= 0 {
				earlier.args[i] = c.args[position]
			}
		}
		if !f.trueAtStart(earlier) {
			f.chain(earlier, followed)
			followed |= only(earlier.function)
		}
	}
}

func (f *needFinder) trueAtStart(c change) bool {
	facts := &f.in.Init[c.function]
	for i := range facts.Len {
		args, _ := facts.Row(i)
		if slices.EqualFunc(c.args, args, func(wanted, o pointers.ObjectID) bool { return wanted == anyObject || wanted == o }) {
			return true
		}
	}
	return false
}

// achievers lists the effects of the right kind, but for those whose parameters cannot take the change's objects.
func (f *needFinder) achievers(c change) (all []achiever) {
	d := f.in.Domain
	for id := range d.Schemas {
		s := &d.Schemas[id]
		for i := range s.Effects {
			e := &s.Effects[i]
			fits := e.Atom.Func == c.function && can(e, c.op)
			for position, object := range c.args {
				if fits && object != anyObject && e.Atom.Args[position].IsVar() {
					fits = d.IsA(f.in.Objects[object].Type, s.Vars[e.Atom.Args[position]].Type)
				}
			}
			if fits {
				all = append(all, achiever{pointers.SchemaID(id), e})
			}
		}
	}
	return all
}

// can reports whether an effect may change its atom in the way of an operator.
func can(e *pointers.Effect, op pointers.EffectOp) bool {
	switch e.Op {
	case pointers.Assign, pointers.Scale:
		return true
	case pointers.Increase, pointers.Decrease:
		return op == pointers.Assign || e.Value.Op != pointers.Literal || (e.Op == op) == (e.Value.Value > 0)
	default:
		return e.Op == op
	}
}

// needActions notes that the achievers have to change so many atoms.
func (f *needFinder) needActions(achievers []achiever, atoms int) {
	var n need
	effects, most := 0, 1 // of one action
	for i, a := range achievers {
		if i > 0 && a.schema != achievers[i-1].schema {
			effects = 0
		}
		effects++
		if len(a.Forall) > 0 {
			effects = atoms
		}
		most = max(most, effects)
		n.schemas |= only(a.schema)
	}
	n.runs = (atoms + most - 1) / most
	f.note(n)
}

// needPointer notes that some pointer has to get to an object, if every achiever takes it from one.
// No line but an inc or a for takes a pointer beyond the farthest of its type.
func (f *needFinder) needPointer(achievers []achiever, position int, object pointers.ObjectID) {
	d := f.in.Domain
	n := need{runs: f.in.Size()}
	for _, a := range achievers {
		s, term := &d.Schemas[a.schema], a.Atom.Args[position]
		if !term.IsVar() || int(term) >= s.Arity {
			return
		}
		n.takers = append(n.takers, argument{a.schema, int(term)})
		for _, p := range f.Program.Pointers {
			rank, member := slices.BinarySearch(f.in.Members(p.Type), object)
			if member && d.IsA(p.Type, s.Vars[term].Type) {
				n.types |= only(p.Type)
				n.runs = min(n.runs, rank)
			}
		}
	}
	if n.runs > 0 {
		f.note(n)
	}
}
