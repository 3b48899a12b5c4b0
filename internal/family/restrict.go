package family

import (
	"math/rand/v2"
	"slices"

	"bfgp/pointers"
)

// whole is a draft with the indexes for cutting it many times.
type whole struct {
	*draft
	family   *Family
	members  [][]id   // by sort
	around   [][]fact // by object, but for plain edges and total facts
	onEdge   []bool   // by object: it is an end of a plain edge of a predicate
	singles  []fact
	towers   []tower
	lattices map[*region]lattice
}

// tower is the piles of one predicate, at the start or in the goal.
type tower struct {
	function     pointers.FuncID
	goal         bool
	below, above map[id]id
}

func (f *Family) index(d *draft) *whole {
	w := &whole{
		draft: d, family: f, members: d.members(len(f.sorts)), lattices: map[*region]lattice{},
		around: make([][]fact, len(d.objects)), onEdge: make([]bool, len(d.objects)),
	}
	for _, x := range d.facts {
		switch {
		case x.total || !f.actions.isPredicate(x.function):
		case x.single:
			w.singles = append(w.singles, x)
		case x.plainEdge():
			w.onEdge[x.args[x.from]], w.onEdge[x.args[x.to]] = true, true
		case x.stacks:
			t := w.tower(x.shape)
			t.below[x.args[0]], t.above[x.args[1]] = x.args[1], x.args[0]
		default:
			for _, o := range x.args {
				w.around[o] = append(w.around[o], x)
			}
		}
	}
	for _, r := range f.regions {
		if r.layout == grid {
			w.lattices[r] = r.lattice(d)
		}
	}
	return w
}

func (w *whole) tower(s *shape) tower {
	i := slices.IndexFunc(w.towers, func(t tower) bool { return t.function == s.function && t.goal == s.goal })
	if i < 0 {
		i = len(w.towers)
		w.towers = append(w.towers, tower{s.function, s.goal, map[id]id{}, map[id]id{}})
	}
	return w.towers[i]
}

// part is some objects of a whole, on their way to being a problem. A kept object
// keeps the facts that it needs: their other objects are kept too, or like ones stand in.
type part struct {
	*whole
	rng      *rand.Rand
	kept     []bool
	bySort   [][]id // the kept objects
	room     []int  // by sort: how many may be kept before stand-ins are preferred
	pending  []id   // kept, but their needs not yet seen to
	standIns map[id]id
	borrowed []fact // needed, though not all their objects are kept
}

func (w *whole) newPart(rng *rand.Rand) *part {
	sorts := len(w.family.sorts)
	p := &part{whole: w, rng: rng, kept: make([]bool, len(w.objects)), bySort: make([][]id, sorts), room: make([]int, sorts), standIns: map[id]id{}}
	for o, object := range w.objects {
		if object.pinned {
			p.keep(id(o))
		}
	}
	p.keep(mentioned(metricFormula(w.metric))...)
	return p
}

func (p *part) keep(objects ...id) {
	for _, o := range objects {
		if s := p.objects[o].sort.index; !p.kept[o] {
			p.kept[o], p.bySort[s], p.pending = true, append(p.bySort[s], o), append(p.pending, o)
		}
	}
}

func (p *part) hasRoom(o id) bool {
	s := p.objects[o].sort.index
	return len(p.bySort[s]) < p.room[s]
}

func (p *part) keeps(objects []id) bool {
	return !slices.ContainsFunc(objects, func(o id) bool { return !p.kept[o] })
}

// standIn returns an object if it is kept, or else a kept one with its traits, or nobody.
func (p *part) standIn(o id) id {
	if p.kept[o] {
		return o
	} else if known, ok := p.standIns[o]; ok {
		return known
	}
	candidates := p.bySort[p.objects[o].sort.index]
	start := p.rng.IntN(max(len(candidates), 1))
	for i := range candidates {
		other := candidates[(start+i)%len(candidates)]
		if p.objects[other].traits.include(p.objects[o].traits) {
			p.standIns[o] = other
			return other
		}
	}
	return nobody
}

// borrow sees to it that a fact will be there, about its own objects or like ones.
func (p *part) borrow(x fact) {
	for position, o := range x.args {
		replaceable := !x.keys[position] && !x.entangled && x.region == nil
		if !replaceable || p.hasRoom(o) || p.standIn(o) == nobody {
			p.keep(o)
		}
	}
	p.borrowed = append(p.borrowed, x)
}

// settle sees to the needs of all kept objects.
func (p *part) settle() {
	for len(p.pending) > 0 {
		o := p.pending[0]
		p.pending = p.pending[1:]
		p.supply(o)
		for _, t := range p.towers {
			p.support(t, o)
		}
	}
}

// needs reports whether an object at a position of some facts must be left with one of them.
func (p *part) needs(x fact, position int) bool {
	switch {
	case len(x.args) < 2:
		return false
	case x.region != nil: // a door needs its edge, and so does a room that has no other
		return !x.isEnd(position) || !p.onEdge[x.args[position]]
	case x.exclusive() && !x.goal:
		return x.covers[position] || x.accounted[position]
	}
	return x.keys[position] || x.usual[position] && !x.goal
}

func (p *part) supply(o id) {
	type role struct {
		function pointers.FuncID
		goal     bool
		position int
		only     *shape // if it has a fact for every object by itself: a place needs both a pallet and a hoist
	}
	var roles []role
	facts := map[role][]fact{}
	for _, x := range p.around[o] {
		r := role{x.function, x.goal, slices.Index(x.args, o), nil}
		if x.covers[r.position] {
			r.only = x.shape
		}
		if p.needs(x, r.position) {
			if facts[r] == nil {
				roles = append(roles, r)
			}
			facts[r] = append(facts[r], x)
		}
	}
	for _, r := range roles {
		if !slices.ContainsFunc(facts[r], func(x fact) bool { return p.keeps(x.args) }) {
			p.borrow(facts[r][p.rng.IntN(len(facts[r]))])
		}
	}
}

// follow returns the first kept object beyond one in a pile or, if there is none, the last of the pile.
func (p *part) follow(next map[id]id, o id) id {
	for range len(next) { // a ring has no last
		beyond, ok := next[o]
		if !ok {
			break
		}
		o = beyond
		if p.kept[o] {
			break
		}
	}
	return o
}

// support keeps the bottom of an object's pile if the object could not take its place: a pallet, or a car at a curb.
func (p *part) support(t tower, o id) {
	bottom := p.follow(t.below, o)
	anchors := func(x fact) bool { return x.exclusive() && x.goal == t.goal }
	if p.objects[bottom].sort != p.objects[o].sort || slices.ContainsFunc(p.around[bottom], anchors) {
		p.keep(bottom)
	}
}

// draft returns the problem of the kept objects.
func (p *part) draft() *draft {
	p.settle()
	for _, x := range p.singles {
		p.borrow(x)
	}
	p.keepLandmarks()
	p.settle()
	for p.squareGrids() {
		p.settle()
	}
	var facts []fact
	for _, x := range p.facts {
		if p.keeps(x.args) && !x.stacks {
			facts = append(facts, x)
		} else if x.total && x.region == nil && p.lacksOnlyLevels(x) {
			p.borrowed = append(p.borrowed, x)
		}
	}
	for _, r := range p.family.regions {
		facts = append(facts, p.shortcuts(r)...)
	}
	for _, x := range p.borrowed {
		if args := renamed(x.args, p.standIn); !slices.Contains(args, nobody) {
			facts = append(facts, fact{x.shape, args, x.value})
		}
	}
	for _, t := range p.towers {
		facts = append(facts, p.collapse(t)...)
	}
	lost := func(conjunct pointers.Formula) bool { return !p.keeps(mentioned(conjunct)) }
	order := slices.Concat(p.bySort...)
	slices.Sort(order)
	return p.renumbered(order, facts, slices.DeleteFunc(slices.Clone(p.rest), lost))
}

// keepLandmarks keeps one of each kind, since a program may count on there being a dock.
func (p *part) keepLandmarks() {
	for _, s := range p.family.shapes {
		if !s.landmark {
			continue
		}
		var places []id
		for _, x := range p.facts {
			if x.shape == s {
				places = append(places, x.args[0])
			}
		}
		if places != nil && !slices.ContainsFunc(places, func(o id) bool { return p.kept[o] }) {
			p.keep(places[0])
		}
	}
}

func (p *part) lacksOnlyLevels(x fact) bool {
	return !slices.ContainsFunc(x.args, func(o id) bool { return !p.kept[o] && !p.objects[o].sort.measures() })
}

// collapse lets the kept objects of each pile fall on one another. The highest and
// the lowest take over what was true of the top and the bottom, such as being clear.
func (p *part) collapse(t tower) (facts []fact) {
	add := func(function pointers.FuncID, args ...id) {
		if s := p.family.findShape(p.whole.draft, function, t.goal, args); s != nil {
			facts = append(facts, fact{s, args, truth})
		}
	}
	for _, o := range slices.Concat(p.bySort...) {
		below, above := p.follow(t.below, o), p.follow(t.above, o)
		if below != o && p.kept[below] {
			add(t.function, o, below)
		}
		for _, end := range []id{below, above} {
			for _, x := range p.around[end] {
				if !p.kept[end] && len(x.args) == 1 && x.goal == t.goal && x.value == truth && !p.family.domain.Static(x.function) {
					add(x.function, o)
				}
			}
		}
	}
	return facts
}
