package family

import (
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// shape is the facts of one function over objects of given sorts, at the start or in
// the goal, with what holds of them in all examples.
type shape struct {
	index    int
	function pointers.FuncID
	goal     bool
	sorts    []*sort

	keys      []bool // by position: no object is there twice
	usual     []bool // by position: every object of the sort is there, in a fact of this function
	covers    []bool // by position: every object of the sort is there, in a fact of this very shape
	accounted []bool // by position: see actions.accountsFor
	single    bool   // a problem has one such fact
	landmark  bool   // it is a property that some place has in every example, as a dock is
	total     bool   // there is one for all objects at the positions that grow
	// entangled facts close a triangle with others, as a crate is where its pallet is.
	entangled bool
	stacks    bool // it piles objects up, one on one

	// An edge of a region has two ends. Its other arguments are labels.
	region   *region
	from, to int
	spans    []bool // by position: one label is on edges all over the region, as a rover is; a door is not
}

// exclusive reports whether the facts pair objects off.
func (s *shape) exclusive() bool { return len(s.keys) == 2 && s.keys[0] && s.keys[1] }

// grows reports whether a larger problem has more objects at a position.
func (s *shape) grows(position int) bool {
	return !s.sorts[position].fixed && !s.sorts[position].measures()
}

func (s *shape) isEnd(position int) bool { return position == s.from || position == s.to }

// plainEdge reports whether the facts are edges with no object of their own.
func (s *shape) plainEdge() bool {
	for position := range s.sorts {
		if s.region != nil && !s.isEnd(position) && !s.spans[position] {
			return false
		}
	}
	return s.region != nil
}

func shapeKey(d *draft, function pointers.FuncID, goal bool, args []id, room []int) (head int32, sorts []int) {
	for _, o := range args {
		room = append(room, d.objects[o].sort.index)
	}
	if goal {
		return ^int32(function), room
	}
	return int32(function), room
}

// usualArity is room enough for most atoms, which then need no allocation.
const usualArity = 8

// findShape returns nil for a fact like none in the examples.
func (f *Family) findShape(d *draft, function pointers.FuncID, goal bool, args []id) *shape {
	if i := f.shapeIDs.Find(shapeKey(d, function, goal, args, make([]int, 0, usualArity))); i >= 0 {
		return f.shapes[i]
	}
	return nil
}

func (f *Family) enterShape(d *draft, function pointers.FuncID, goal bool, args []id) *shape {
	i, added := f.shapeIDs.Add(shapeKey(d, function, goal, args, make([]int, 0, usualArity)))
	if added {
		n := len(args)
		s := &shape{index: int(i), function: function, goal: goal}
		for _, flags := range []*[]bool{&s.keys, &s.usual, &s.covers, &s.accounted, &s.spans} {
			*flags = make([]bool, n)
		}
		for _, o := range args {
			s.sorts = append(s.sorts, d.objects[o].sort)
		}
		f.shapes = append(f.shapes, s)
	}
	return f.shapes[i]
}

// sample is the facts of one shape in one example.
type sample struct {
	*draft
	facts  []fact
	counts []int // of objects, by sort
}

// distinct counts the combinations of objects at some positions.
func (s sample) distinct(positions ...int) int {
	var seen state.Table
	key := make([]int, len(positions))
	for _, x := range s.facts {
		for i, position := range positions {
			key[i] = int(x.args[position])
		}
		seen.Add(0, key)
	}
	return seen.Len()
}

func (f *Family) inferShapes() {
	samples := make([][]sample, len(f.shapes))
	for e, d := range f.examples {
		counts := d.counts(len(f.sorts))
		for s := range samples {
			samples[s] = append(samples[s], sample{draft: d, counts: counts})
		}
		for _, x := range d.facts {
			samples[x.index][e].facts = append(samples[x.index][e].facts, x)
		}
	}
	for _, s := range f.shapes {
		siblings := slices.DeleteFunc(slices.Clone(f.shapes), func(t *shape) bool { return t.function != s.function || t.goal != s.goal })
		for position, sort := range s.sorts {
			s.accounted[position] = f.actions.accountsFor(s, position)
			s.keys[position] = f.isKey(s, position, samples[s.index])
			s.usual[position] = f.cover(siblings, sort, position, samples)
			s.covers[position] = s.usual[position] && f.cover([]*shape{s}, sort, position, samples)
		}
	}
	f.inferGrowth() // the rest depends on which sorts are fixed
	for _, s := range f.shapes {
		s.total = f.isTotal(s, samples[s.index])
		s.single = f.isSingle(s, samples[s.index])
		s.landmark = f.isProperty(s) && s.sorts[0].region != nil && !slices.ContainsFunc(samples[s.index], func(e sample) bool { return e.facts == nil })
		for position := range s.sorts {
			s.spans[position] = s.region != nil && !s.isEnd(position) && spans(s, position, samples[s.index])
		}
	}
	f.inferStacks()
	f.inferEntanglement(samples)
}

func (f *Family) isKey(s *shape, position int, samples []sample) bool {
	if len(s.sorts) < 2 || !f.actions.isPredicate(s.function) || s.region != nil {
		return false
	}
	collisions := 0.0
	for _, e := range samples {
		n := len(e.facts)
		if e.distinct(position) < n {
			return false
		}
		collisions += float64(n*(n-1)/2) / float64(max(e.counts[s.sorts[position].index], 1))
	}
	return collisions >= collisionsForKey || s.accounted[position]
}

// cover reports whether every object of a sort is at a position of a fact of one of some shapes.
func (f *Family) cover(shapes []*shape, sort *sort, position int, samples [][]sample) bool {
	for e, d := range f.examples {
		there := make([]bool, len(d.objects))
		for _, s := range shapes {
			for _, x := range samples[s.index][e].facts {
				there[x.args[position]] = true
			}
		}
		for o, object := range d.objects {
			if object.sort == sort && !there[o] && !d.isConstant(id(o)) {
				return false
			}
		}
	}
	return true
}

func (f *Family) isSingle(s *shape, samples []sample) bool {
	if len(s.sorts) != 1 || !f.actions.isPredicate(s.function) || slices.ContainsFunc(samples, func(e sample) bool { return len(e.facts) != 1 }) {
		return false
	}
	// Where travel costs charge, one dock would not do for a large map.
	shown := len(samples) >= examplesForSingle && s.sorts[0].most > handful && !f.actions.spends()
	return f.actions.conserves(s) || shown && !f.actions.has(s.function, pointers.Delete)
}

func (f *Family) isTotal(s *shape, samples []sample) bool {
	var growing []int
	for position := range s.sorts {
		if s.grows(position) {
			growing = append(growing, position)
		}
	}
	if len(growing) < 2 {
		return false
	}
	// A number that is missing stops an action, so numbers are total unless they go with edges.
	shown := !f.actions.isPredicate(s.function) && s.region == nil
	for _, e := range samples {
		all, unequal, varied := 1, 1, true
		taken := map[*sort]int{}
		for _, position := range growing {
			sort := s.sorts[position]
			n := e.counts[sort.index]
			all, unequal, varied = all*n, unequal*max(n-taken[sort], 0), varied && n > 1
			taken[sort]++
		}
		if n := e.distinct(growing...); n != all && n != unequal {
			return false
		}
		shown = shown || varied && unequal >= tuplesForTotal
	}
	return shown
}

// spans reports whether a label is, on average, on edges from half of the nodes or more.
func spans(s *shape, position int, samples []sample) bool {
	touched, all := 0, 0
	for _, e := range samples {
		touched += e.distinct(position, s.from)
		all += e.distinct(position) * e.counts[s.sorts[s.from].index]
	}
	return 2*touched >= all || s.sorts[position].fixed
}

// sharesSort reports whether some sort is at both of two positions of a function at the start.
func (f *Family) sharesSort(function pointers.FuncID, a, b int) bool {
	for _, s := range f.shapes {
		same := func(t *shape) bool { return t.function == function && t.sorts[b] == s.sorts[a] }
		if s.function == function && slices.ContainsFunc(f.shapes, same) {
			return true
		}
	}
	return false
}

func (f *Family) inferStacks() {
	for _, s := range f.shapes {
		s.stacks = s.exclusive() && !f.domain.Static(s.function) && f.sharesSort(s.function, 0, 1)
	}
}

// inferEntanglement finds the shapes all of whose facts repeat a pair or close a
// triangle, and marks them with the shapes of the other sides.
func (f *Family) inferEntanglement(samples [][]sample) {
	type tie struct {
		to id
		by *shape
	}
	binds := func(s *shape) bool { return !s.goal && s.region == nil && !s.total }
	ties := make([][][]tie, len(f.examples))
	for e, d := range f.examples {
		ties[e] = make([][]tie, len(d.objects))
		for _, x := range d.facts {
			for i, a := range x.args {
				for j, b := range x.args {
					if i != j && binds(x.shape) && x.grows(i) && x.grows(j) {
						ties[e][a] = append(ties[e][a], tie{b, x.shape})
					}
				}
			}
		}
	}
	closes := func(ties [][]tie, x fact, sides map[*shape]bool) (closed bool) {
		a, b := x.args[0], x.args[1]
		if len(ties[a]) > len(ties[b]) {
			a, b = b, a
		}
		for _, first := range ties[a] {
			if first.to == b && first.by != x.shape {
				sides[first.by], closed = true, true
			}
			for _, second := range ties[first.to] {
				if second.to == b {
					sides[first.by], sides[second.by], closed = true, true, true
				}
			}
		}
		return closed
	}
	for _, s := range f.shapes {
		sides := map[*shape]bool{s: true}
		closed := len(s.sorts) == 2 && binds(s)
		for e, sample := range samples[s.index] {
			closed = closed && !slices.ContainsFunc(sample.facts, func(x fact) bool { return !closes(ties[e], x, sides) })
		}
		for side := range sides {
			side.entangled = side.entangled || closed
		}
	}
}
