package compose

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// How a method chooses the objects of a need: first those with which it holds, then those
// that serve the goal, then by distance.

func key(op syntax.CondOp, of *syntax.Cond) *syntax.Cond {
	return &syntax.Cond{Op: op, Subs: []*syntax.Cond{of}}
}

// choose writes the search before need i. If it is final, only a travel and the action are left.
func (mw *methodWriter) choose(i int, final bool) {
	n, before, gathered := mw.needs[i], mw.bound, mw.fresh
	tests := slices.Clone(mw.pending)
	mw.bind(n.vars())
	chosen := mw.bound &^ before
	if chosen == 0 || mw.stats.determined(tests, before, chosen) == mw.bound {
		mw.search(mw.searchWord(), nil)
		return
	}
	// Where the need says where something is, no other is asked to hold there too.
	located := mw.stats.determined([]literal{n.literal}, before, chosen) == mw.bound
	var preferred []*syntax.Cond
	var target *literal
	for k, later := range mw.needs[i:] {
		if later.manner == found && k > 0 || !later.vars().within(mw.bound) || later.vars()&chosen == 0 {
			continue
		}
		l, isPlace := mw.renamed(later.literal), mw.isPlace(mw.method, later.literal)
		switch reachable := syntax.Is(ram.Read(ram.Reachable, l.Func, l.Args...)); {
		case mw.isBlockable(mw.method, later.literal) && (k == 0 || mw.stats.starts(n.literal) && !located):
			preferred = append(preferred, reachable)
		case later.manner == travelled && k > 0 && mw.followsMap(later.Func):
			mw.extra = append(mw.extra, reachable)
		case later.isMade() && (k == 0 || !located && !isPlace && mw.stats.starts(later.literal)):
			preferred = append(preferred, mw.test(l))
		}
		if isPlace && target == nil {
			target = &l
		}
	}
	var keys []*syntax.Cond
	if preferred != nil {
		keys = append(keys, key(syntax.Prefer, syntax.All(preferred...)))
	}
	if preferred != nil && n.manner == madeFreely && n.pick != pickOnce && !mw.outermost() {
		keys = append(keys, key(syntax.Prefer, syntax.All()))
	}
	way := mw.approach(n, chosen)
	if way == nil && target != nil {
		way = distanceTo(*target)
	}
	switch {
	case way == nil || mw.form == aim:
	case n.pick == pickNearest && n.isMade() && located && !mw.isBlockable(mw.method, n.literal): // one match is preferred
	case n.pick == pickFarthest:
		keys = append(keys, mw.farthest(n, chosen, target, way)...)
	default:
		keys = append(keys, key(syntax.Minimize, way))
	}
	if (final && gathered == 0 && n.pick == pickNearest || n.pick == pickOnce) && mw.form != repetition {
		mw.search(syntax.Find, keys)
		return
	}
	mw.search(mw.searchWord(), keys)
}

// farthest are the keys for the longest way. If the need is about a place itself, that place
// is to be far, and the mover comes to it from the near side, so as not to shut itself in.
func (mw *methodWriter) farthest(n need, chosen varSet, target *literal, way *syntax.Cond) []*syntax.Cond {
	for _, v := range n.Args {
		if target == nil || !chosen.has(v) || slices.Contains(target.Args, mw.terms[v]) {
			continue
		}
		own := *target
		own.Args = slices.Clone(own.Args)
		own.Args[mw.domain.Moves(own.Func)[0].Position] = mw.terms[v]
		if mw.hasTypes(own) {
			return []*syntax.Cond{key(syntax.Maximize, distanceTo(own)), key(syntax.Minimize, way)}
		}
	}
	return []*syntax.Cond{key(syntax.Maximize, way)}
}

// followsMap reports whether some move of a predicate asks anything of the place that it leads to.
func (a *analysis) followsMap(f pointers.FuncID) bool {
	return slices.ContainsFunc(a.domain.Moves(f), func(move pointers.Move) bool {
		return slices.ContainsFunc(move.Conditions, func(c pointers.Formula) bool { return c.Op == pointers.Compare || mentions(c, move.To) })
	})
}

// searchWord is "find" outside methods, where nothing can be taken back.
func (mw *methodWriter) searchWord() syntax.StmtOp {
	if mw.outermost() {
		return syntax.Find
	}
	return syntax.Choose
}

func distanceTo(place literal) *syntax.Cond {
	return &syntax.Cond{Op: syntax.Value, A: ram.Read(ram.Distance, place.Func, place.Args...)}
}

// approach is the length of the last trip that making a need would take, where that depends
// on what is chosen: the way of a truck to the parcel that it is to hold. It is nil if there is no such trip.
func (mw *methodWriter) approach(n need, chosen varSet) *syntax.Cond {
	for _, m := range mw.fitting(mw.offered, n.literal, mw.method) {
		for _, trip := range slices.Backward(m.needs) {
			if m.form == hop || trip.manner == found || !mw.isPlace(m, trip.literal) {
				continue
			}
			if way := mw.tripLength(m, trip.literal, n.literal, chosen); way != nil {
				return way
			}
			break
		}
	}
	return nil
}

// tripLength rewrites a trip of a method for one use of that method. If the head does not say
// where the trip goes, another need may, and the sum is over the one place where that holds.
func (mw *methodWriter) tripLength(m *method, trip, use literal, chosen varSet) *syntax.Cond {
	if own, ok := carried(trip, m.head, use); ok {
		if own.vars()&chosen == 0 || !mw.hasOwnTypes(mw.method, own) {
			return nil
		}
		return distanceTo(mw.renamed(own))
	}
	position := mw.domain.Moves(trip.Func)[0].Position
	place := trip.Args[position]
	head, known := m.head, m.head.vars()|setOf([]pointers.Term{place})
	for _, other := range m.needs {
		i := slices.Index(other.Args, place)
		locates := i >= 0 && !other.negated && !other.equal(trip) && mw.conditionOf(other.Func) == nil && mw.stats.unique[other.Func][i]
		if !locates || head.vars().has(place) || !(other.vars() | trip.vars()).within(known) {
			continue
		}
		if (sketched(other.literal, head, use).vars()|sketched(trip, head, use).vars())&chosen == 0 {
			return nil
		}
		there := mw.tree.NewVar(mw.typeName(m.vars[place].Type, "place"), m.vars[place].Type)
		head.Args, use = append(slices.Clone(head.Args), place), mw.renamed(use)
		use.Args = append(use.Args, there)
		whereabouts, _ := carried(other.literal, head, use)
		target, _ := carried(trip, head, use)
		if !mw.hasTypes(whereabouts) || !mw.hasTypes(target) {
			return nil
		}
		return &syntax.Cond{Op: syntax.Sum, Binders: syntax.Up(there), Subs: []*syntax.Cond{whereabouts.cond(), distanceTo(target)}}
	}
	return nil
}

// hasTypes reports whether the terms of the tree in a literal are of the types that its predicate takes.
func (w *writer) hasTypes(l literal) bool {
	return slices.EqualFunc(l.Args, w.domain.Functions[l.Func].Params, func(t pointers.Term, of pointers.TypeID) bool {
		return t == syntax.Blank || w.domain.IsA(w.typeOf(w.tree.Vars, t), of)
	})
}

// wantedEffects lists those of the action, beside the head, that a goal may have and that some variables decide.
func (mw *methodWriter) wantedEffects(bound, deciding varSet) (effects []literal) {
	for _, l := range mw.switches(mw.method) {
		about := l.vars()&^deciding != 0 && l.vars()&deciding != 0
		if about && mw.wants(l) && !l.equal(mw.head) && l.vars().within(bound) {
			effects = append(effects, l)
		}
	}
	return effects
}

// withGoalKeys also prefers objects with which the action reaches a goal. That makes no others a guess.
func (mw *methodWriter) withGoalKeys(keys []*syntax.Cond) []*syntax.Cond {
	var serving []*syntax.Cond
	for _, l := range mw.wantedEffects(mw.bound, mw.fresh) {
		serving = append(serving, mw.renamed(l).inGoal().cond())
	}
	switch {
	case serving == nil || mw.stats.determined(mw.where, ^mw.fresh, mw.fresh) == ^varSet(0):
		return keys
	case len(keys) > 0 && keys[0].Op == syntax.Prefer:
		first := key(syntax.Prefer, syntax.All(append(serving, keys[0].Subs[0].Clone())...))
		return append([]*syntax.Cond{first}, keys...)
	}
	return append([]*syntax.Cond{key(syntax.Prefer, syntax.All(serving...)), key(syntax.Prefer, syntax.All())}, keys...)
}
