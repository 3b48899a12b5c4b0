package moves

import (
	"math"
	"slices"

	"bfgp/pointers"
)

// Unbound stands in a refill's Atom for an argument that the refill does not mention.
const Unbound pointers.Term = math.MinInt32

// resource is an atom of the mover's that moves test and change: a number, or a level.
// Each variable among its arguments is a position in the mover's atom, and a level is Unbound.
type resource pointers.Atom

// ownedBy writes an atom of a step as a resource, and reports whether it is the mover's.
func ownedBy(step *pointers.Move, atom pointers.Atom) (resource, bool) {
	owned := resource{Func: atom.Func, Args: slices.Clone(atom.Args)}
	for i, t := range atom.Args {
		if !t.IsVar() {
			continue
		}
		position := slices.Index(step.Atom.Args, t)
		if position < 0 || position == step.Position {
			return owned, false
		}
		owned.Args[i] = pointers.Var(position)
	}
	return owned, true
}

func resources(d *pointers.Domain, all []pointers.Move) (found []resource) {
	tested := func(f pointers.FuncID) bool {
		return slices.ContainsFunc(all, func(move pointers.Move) bool { return mentions(d.Schemas[move.Schema].Pre.Atoms(), f) })
	}
	for _, move := range all {
		var atoms []pointers.Atom
		for _, e := range d.Schemas[move.Schema].Effects {
			if d.Functions[e.Atom.Func].Kind == pointers.Number && tested(e.Atom.Func) {
				atoms = append(atoms, e.Atom)
			}
		}
		for _, level := range move.Levels {
			args := slices.Clone(level.Atom.Args)
			args[level.Position] = Unbound
			atoms = append(atoms, pointers.Atom{Func: level.Atom.Func, Args: args})
		}
		for _, atom := range atoms {
			if owned, ok := ownedBy(&move, atom); ok {
				found = append(found, owned)
			}
		}
	}
	return found
}

// Refills lists the actions that change only resources of a predicate's movers, costs and
// tallies. Each is given as a move from a place to itself; From is Unbound if any will do.
func Refills(d *pointers.Domain, f pointers.FuncID) (refills []pointers.Move) {
	all := d.Moves(f)
	owned := resources(d, all)
	if owned == nil {
		return nil
	}
	for id := range pointers.SchemaID(len(d.Schemas)) {
		mover, ok := refilled(d, all, owned, &d.Schemas[id])
		if !ok {
			continue
		}
		refill := pointers.Move{Schema: id, Atom: pointers.Atom{Func: f, Args: mover}, Position: all[0].Position}
		if anchor(&refill, &d.Schemas[id]) {
			refills = append(refills, refill)
		}
	}
	return refills
}

// Schemas lists all the actions that a travel along a predicate may apply.
func Schemas(d *pointers.Domain, f pointers.FuncID) (schemas []pointers.SchemaID) {
	for _, step := range slices.Concat(d.Moves(f), Refills(d, f)) {
		schemas = append(schemas, step.Schema)
	}
	return schemas
}

// refilled finds the mover whose resources a schema restores, if it does no more than that.
func refilled(d *pointers.Domain, all []pointers.Move, owned []resource, s *pointers.Schema) (mover []pointers.Term, ok bool) {
	mover = slices.Repeat([]pointers.Term{Unbound}, len(all[0].Atom.Args))
	restores, levelsGained := false, 0
	for _, e := range s.Effects {
		i := slices.IndexFunc(owned, func(r resource) bool { return r.Func == e.Atom.Func })
		switch {
		case d.Functions[e.Atom.Func].Kind == pointers.Cost:
		case !e.Plain() || e.Op == pointers.Subtract:
			return nil, false
		case i < 0 && adds(e) && isTally(d, e.Atom.Func):
		case i < 0 || !owned[i].bind(e.Atom, mover):
			return nil, false
		case e.Op == pointers.Delete:
			levelsGained--
		case e.Op == pointers.Add:
			restores, levelsGained = true, levelsGained+1
		default:
			restores = restores || !usesUp(d, all, e)
		}
	}
	return mover, restores && levelsGained == 0
}

// bind notes the mover's terms that make an atom this resource, and reports whether any do.
func (r resource) bind(atom pointers.Atom, mover []pointers.Term) bool {
	for i, t := range r.Args {
		if t.IsVar() && mover[t] == Unbound {
			mover[t] = atom.Args[i]
		}
		if t.IsVar() {
			t = mover[t]
		}
		if t != Unbound && t != atom.Args[i] {
			return false
		}
	}
	return true
}

func adds(e pointers.Effect) bool { return e.Op == pointers.Increase || e.Op == pointers.Decrease }

// usesUp reports whether an effect changes a number in the way that all moves do.
func usesUp(d *pointers.Domain, all []pointers.Move, effect pointers.Effect) bool {
	return !slices.ContainsFunc(all, func(move pointers.Move) bool {
		return slices.ContainsFunc(d.Schemas[move.Schema].Effects, func(e pointers.Effect) bool {
			return e.Atom.Func == effect.Atom.Func && e.Op != effect.Op
		})
	})
}

// isTally reports whether no action or rule reads a number, but to add to it.
func isTally(d *pointers.Domain, f pointers.FuncID) bool {
	reads := func(s pointers.Schema) bool { return mentions(s.Pre.Atoms(), f) || effectsRead(&s, f) }
	return !slices.ContainsFunc(d.Schemas, reads) && !rulesRead(d, f)
}

func effectsRead(s *pointers.Schema, f pointers.FuncID) bool {
	return slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool { return mentions(e.When.Atoms(), f) || mentions(e.Value.Atoms(), f) })
}

func rulesRead(d *pointers.Domain, f pointers.FuncID) bool {
	return slices.ContainsFunc(slices.Concat(d.Strata...), func(r pointers.Rule) bool { return mentions(r.Body.Atoms(), f) })
}

// anchor ties a refill to the place at which it needs the mover, if any, and lists its
// other conditions. It reports whether all are literals or comparisons.
func anchor(refill *pointers.Move, s *pointers.Schema) bool {
	agrees := func(own, t pointers.Term) bool { return own == Unbound || own == t }
	anchored := false
	for _, c := range s.Pre.Conjuncts() {
		literal, positive := c.Positive()
		locates := positive && literal.Op == pointers.Holds && literal.Atom.Func == refill.Atom.Func
		switch {
		case literal.Op != pointers.Holds && literal.Op != pointers.Same && literal.Op != pointers.Compare:
			return false
		case locates && !anchored && slices.EqualFunc(refill.Atom.Args, literal.Atom.Args, agrees):
			refill.Atom, anchored = literal.Atom, true
		default:
			refill.Conditions = append(refill.Conditions, c)
		}
	}
	refill.From = refill.Atom.Args[refill.Position]
	refill.To = refill.From
	return true
}
