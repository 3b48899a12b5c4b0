package family

import (
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// region is some sorts whose objects static predicates connect with one another.
type region struct {
	sorts      []*sort
	predicates []pointers.FuncID
	layout     layout
	spine      pointers.FuncID // the predicate that orders a chain, a scale or an order
	tangled    bool            // some predicate has more than two ends
}

// layout is the form of a region in all examples. It decides how copies are joined.
type layout int

const (
	irregular layout = iota // none of the others, so it cannot be extended
	scale                   // a chain along which actions count
	order                   // a strict total order
	chain                   // a one-way path
	grid                    // a full rectangle
	network                 // a graph with cycles, or with two-way edges
)

func (f *Family) inferRegions() {
	for _, predicates := range []bool{true, false} { // numbers join the regions that predicates have made
		for fn := range pointers.FuncID(len(f.domain.Functions)) {
			if f.domain.Static(fn) && f.actions.isPredicate(fn) == predicates {
				f.enterEdges(fn)
			}
		}
	}
	for _, s := range f.sorts {
		if s.region != nil && !slices.Contains(f.regions, s.region) {
			f.regions = append(f.regions, s.region)
		}
	}
	for _, s := range f.shapes {
		if s.from != s.to && s.sorts[s.from].region == s.sorts[s.to].region {
			s.region = s.sorts[s.from].region
		}
	}
	for _, r := range f.regions {
		r.layout = f.layoutOf(r)
	}
}

// enterEdges finds the ends of a function, and puts the sorts at those of a predicate in one region.
func (f *Family) enterEdges(fn pointers.FuncID) {
	var pairs [][2]int
	for b := range f.domain.Functions[fn].Params {
		for a := range b {
			if f.sharesSort(fn, a, b) {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	if len(pairs) == 0 {
		return
	}
	r := &region{predicates: []pointers.FuncID{fn}, tangled: len(pairs) > 1}
	for _, s := range f.shapes {
		if s.function != fn || s.goal {
			continue
		}
		s.from, s.to = pairs[0][0], pairs[0][1]
		for _, position := range pairs[0] {
			if f.actions.isPredicate(fn) {
				r.annex(s.sorts[position])
			}
		}
	}
}

// annex adds a sort, with the region that it is in.
func (r *region) annex(s *sort) {
	old := s.region
	if old == r {
		return
	}
	if old == nil {
		old = &region{sorts: []*sort{s}}
	}
	for _, member := range old.sorts {
		member.region = r
	}
	r.sorts, r.predicates = append(r.sorts, old.sorts...), append(old.predicates, r.predicates...)
	r.tangled = r.tangled || old.tangled
}

func (f *Family) layoutOf(r *region) layout {
	if r.tangled {
		return irregular
	}
	chains, orders := 0, 0
	for _, p := range r.predicates {
		isChain := f.always(func(d *draft) bool { return len(r.line(d, p)) == len(r.nodes(d)) })
		if isChain && f.actions.countsAlong(p) {
			r.spine = p
			return scale
		}
		if isChain {
			chains++
		}
		if f.always(func(d *draft) bool { return r.isOrder(d, p) }) {
			orders++
		}
	}
	r.spine = r.predicates[0]
	// Constants are not copied, so they would break the pattern.
	regular := !slices.ContainsFunc(r.nodes(f.examples[0]), f.examples[0].isConstant)
	wide := func(d *draft) bool {
		l := r.lattice(d)
		return len(l) > 1 && len(l[0]) > 1 && len(l)*len(l[0]) >= cellsForGrid
	}
	switch {
	case regular && orders == len(r.predicates):
		return order
	case regular && chains == len(r.predicates):
		return chain
	case regular && f.always(func(d *draft) bool { return r.lattice(d) != nil }) && slices.ContainsFunc(f.examples, wide):
		return grid
	case f.always(r.isAcyclic) || f.isFunctional(r):
		return irregular
	}
	return network
}

func (r *region) nodes(d *draft) (nodes []id) {
	for o, object := range d.objects {
		if object.sort.region == r {
			nodes = append(nodes, id(o))
		}
	}
	return nodes
}

// successors lists, by object, where the edges of some of the region's predicates lead.
func (r *region) successors(d *draft, predicates ...pointers.FuncID) (next [][]id, edges int) {
	next = make([][]id, len(d.objects))
	for _, x := range d.facts {
		if x.region == r && slices.Contains(predicates, x.function) {
			next[x.args[x.from]] = append(next[x.args[x.from]], x.args[x.to])
			edges++
		}
	}
	return next, edges
}

// sorted lists nodes so that edges lead forward. It leaves out those on and behind a cycle.
func sorted(nodes []id, next [][]id) (line []id) {
	before := make([]int, len(next))
	for _, o := range slices.Concat(next...) {
		before[o]++
	}
	for _, o := range nodes {
		if before[o] == 0 {
			line = append(line, o)
		}
	}
	for i := 0; i < len(line); i++ {
		for _, o := range next[line[i]] {
			before[o]--
			if before[o] == 0 {
				line = append(line, o)
			}
		}
	}
	return line
}

// line lists the nodes from first to last if a predicate is one path through them all, and else is nil.
func (r *region) line(d *draft, p pointers.FuncID) []id {
	nodes := r.nodes(d)
	next, edges := r.successors(d, p)
	line := sorted(nodes, next)
	if len(line) != len(nodes) || edges != len(nodes)-1 {
		return nil
	}
	for i := range edges {
		if !slices.Contains(next[line[i]], line[i+1]) {
			return nil
		}
	}
	return line
}

func (r *region) isOrder(d *draft, p pointers.FuncID) bool {
	nodes := r.nodes(d)
	next, edges := r.successors(d, p)
	binary := len(d.source.Domain.Functions[p].Params) == 2
	return binary && edges == len(nodes)*(len(nodes)-1)/2 && len(sorted(nodes, next)) == len(nodes)
}

func (r *region) isAcyclic(d *draft) bool {
	nodes := r.nodes(d)
	next, _ := r.successors(d, r.predicates...)
	return len(sorted(nodes, next)) == len(nodes)
}

func (r *region) isSymmetric(d *draft) bool {
	next, _ := r.successors(d, r.predicates...)
	edges := map[[2]id]bool{}
	for from, targets := range next {
		for _, to := range targets {
			edges[[2]id{id(from), to}] = true
		}
	}
	for edge := range edges {
		if !edges[[2]id{edge[1], edge[0]}] {
			return false
		}
	}
	return true
}

// isFunctional reports whether the other arguments of an edge decide where it leads, which a new edge would spoil.
func (f *Family) isFunctional(r *region) bool {
	shown := false
	unambiguous := f.always(func(d *draft) bool {
		var seen state.Table
		var key []int
		for _, x := range d.facts {
			if x.region != r || !f.actions.isPredicate(x.function) {
				continue
			}
			key = state.Ints(key[:0], x.args)
			key[x.to] = 0
			if _, added := seen.Add(int32(x.function), key); !added {
				return false
			}
		}
		shown = shown || seen.Len() >= edgesForFunctional
		return true
	})
	return unambiguous && shown
}

// pairs lists the region's facts by their two ends, whichever way they lead.
func (r *region) pairs(d *draft) map[[2]id][]fact {
	pairs := map[[2]id][]fact{}
	for _, x := range d.facts {
		if x.region == r && x.plainEdge() {
			ends := pair(x.args[x.from], x.args[x.to])
			pairs[ends] = append(pairs[ends], x)
		}
	}
	return pairs
}

func pair(a, b id) [2]id { return [2]id{min(a, b), max(a, b)} }

// twoWay adds to each edge its reverse, and drops repeats.
func twoWay(next [][]id) [][]id {
	both := make([][]id, len(next))
	for from, targets := range next {
		for _, to := range targets {
			both[from], both[to] = append(both[from], to), append(both[to], id(from))
		}
	}
	for o := range both {
		slices.Sort(both[o])
		both[o] = slices.Compact(both[o])
	}
	return both
}

// spread searches breadth first. It returns, by object, the nearest source and the
// distance to it; nobody, if there is no way.
func spread(next [][]id, sources ...id) (nearest []id, distance []int) {
	nearest, distance = slices.Repeat([]id{nobody}, len(next)), make([]int, len(next))
	for _, o := range sources {
		nearest[o] = o
	}
	for queue := slices.Clone(sources); len(queue) > 0; queue = queue[1:] {
		for _, o := range next[queue[0]] {
			if nearest[o] == nobody {
				nearest[o], distance[o] = nearest[queue[0]], distance[queue[0]]+1
				queue = append(queue, o)
			}
		}
	}
	return nearest, distance
}
