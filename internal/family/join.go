package family

import (
	"math"
	"slices"

	"bfgp/internal/planning/state"
)

// extends reports whether a region has several copies, which are to be joined.
func (e *enlargement) extends(r *region) bool { return !e.apart && e.regionCopies(r) > 1 }

func (e *enlargement) regionCopies(r *region) int {
	most := 1
	for _, o := range r.nodes(e.piece) {
		most = max(most, e.copies(o))
	}
	return most
}

// skipsEnd reports whether an edge to an end of a chain has no place in a layer: the layers lie in a row between the ends.
func (e *enlargement) skipsEnd(x fact, layer int) bool {
	if x.region.layout != chain {
		return false
	}
	from, to := x.args[x.from], x.args[x.to]
	if x.function != x.region.spine && !slices.Contains(e.spine(x.region)[from], to) {
		from, to = to, from
	}
	return e.piece.objects[from].pinned && layer > 0 || e.piece.objects[to].pinned && layer < len(e.twins[from])-1
}

func (e *enlargement) spine(r *region) [][]id {
	if e.spines[r] == nil {
		e.spines[r], _ = r.successors(e.piece, r.spine)
	}
	return e.spines[r]
}

// join adds edges between the copies of a region, so that it keeps its layout. It reports false if it cannot.
func (e *enlargement) join(r *region) bool {
	pairs, copies := r.pairs(e.piece), e.regionCopies(r)
	// link relates two new nodes as the piece relates a and b.
	link := func(a, b, newA, newB id) {
		for _, x := range pairs[pair(a, b)] {
			switch {
			case x.total:
			case x.args[x.from] == a:
				e.addEdge(x, newA, newB)
			default:
				e.addEdge(x, newB, newA)
			}
		}
	}
	switch r.layout {
	case order:
		return e.joinOrder(r, copies, link)
	case chain:
		line := r.line(e.piece, r.spine)
		if line == nil {
			return false
		}
		first, last, end := line[1], line[len(line)-2], line[len(line)-1]
		for layer := 1; layer < copies; layer++ {
			link(last, end, e.twins[last][layer-1], e.twins[first][layer])
		}
	case grid:
		return e.joinGrid(r.lattice(e.piece), copies, link)
	default:
		e.joinNetwork(r, copies, link)
	}
	return true
}

type linker func(a, b, newA, newB id)

// joinOrder puts each layer after all earlier ones.
func (e *enlargement) joinOrder(r *region, copies int, link linker) bool {
	line := sorted(r.nodes(e.piece), e.spine(r))
	if len(line) < 2 {
		return false
	}
	var earlier []id
	for layer := range copies {
		later := renamed(line, e.in(layer))
		for _, a := range earlier {
			for _, b := range later {
				link(line[0], line[len(line)-1], a, b)
			}
			if e.full() {
				return true
			}
		}
		earlier = append(earlier, later...)
	}
	return true
}

// tiling returns how many copies go down and across, about so many in all.
func (e *enlargement) tiling(l lattice, copies int) (down, across int) {
	if l == nil {
		return 1, 1
	}
	switch downward, sideways := l.repeatsDown(e.piece), l.transposed().repeatsDown(e.piece); {
	case downward && sideways:
		for down = int(math.Sqrt(float64(copies))); float64(copies%down) > tolerance/2*float64(copies); {
			down--
		}
		return down, copies / down
	case downward:
		return copies, 1
	case sideways:
		return 1, copies
	}
	return 1, 1
}

func (e *enlargement) joinGrid(l lattice, copies int, link linker) bool {
	if l == nil {
		return false
	}
	down, across := e.tiling(l, copies)
	if down*across != copies {
		return false
	}
	below := func(l lattice, upper, lower int) {
		for column, top := range l[0] {
			link(top, l[1][column], e.twins[l[len(l)-1][column]][upper], e.twins[top][lower])
		}
	}
	turned := l.transposed()
	for tile := range copies {
		if tile >= across {
			below(l, tile-across, tile)
		}
		if tile%across > 0 {
			below(turned, tile-1, tile)
		}
	}
	return true
}

// joinNetwork bridges each layer to an earlier one, by an edge of each predicate and
// label. Edges are only added, so what could be reached still can.
func (e *enlargement) joinNetwork(r *region, copies int, link linker) {
	var bridges [][]fact
	for _, edges := range r.subgraphs(e.Family, e.piece.facts) {
		atHub := func(x fact) bool { return len(e.twins[x.args[x.from]]) == 1 || len(e.twins[x.args[x.to]]) == 1 }
		if !slices.ContainsFunc(edges, atHub) { // else the layers meet there
			bridges = append(bridges, edges)
		}
	}
	for layer := 1; layer < copies; layer++ {
		for _, edges := range bridges {
			x, earlier := edges[e.rng.IntN(len(edges))], e.rng.IntN(layer)
			a, b := x.args[x.from], x.args[x.to]
			link(a, b, e.in(layer)(a), e.in(earlier)(b))
			link(a, b, e.in(earlier)(a), e.in(layer)(b))
		}
	}
}

// subgraphs groups the region's plain edges by predicate and labels: each is what one kind of mover can use.
func (r *region) subgraphs(f *Family, facts []fact) (groups [][]fact) {
	var labels state.Table
	var key []int
	for _, x := range facts {
		if x.region != r || !x.plainEdge() || !f.actions.isPredicate(x.function) {
			continue
		}
		key = state.Ints(key[:0], x.args)
		key[x.from], key[x.to] = 0, 0
		group, added := labels.Add(int32(x.function), key)
		if added {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], x)
	}
	return groups
}
