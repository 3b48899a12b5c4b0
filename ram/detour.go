package ram

import (
	"cmp"
	"encoding/binary"
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/pointers"
)

// detour is a uniform-cost search over real states, for when the way over places is
// blocked. The exported planners search in the same order, and so give up together.
type detour struct {
	m      *Machine
	mm     *moveMap
	graph  *graph
	target int32
	open   frontier[*visit]
	// fronts holds the visits that no other dominates, by all of their state but the gauges.
	fronts  map[string][]*visit
	kept    int
	best    *visit // of those at the target
	scratch *route // for a map that changes with the state
}

// visitWork is the Work of trying an edge from a real state, and of keeping the state that it leads to.
const visitWork = 30

// visit is a way to a real state.
type visit struct {
	parent *visit
	step   arrival // its moves are the steps so far
	place  int32
	cost   int64

	changed []setting // how its state differs from the first
	key     string
	gains   []int64 // by gauge; more is better
}

type setting struct {
	cell  int
	value int64
}

// findDetour leaves the steps of the way that it finds in mm.path.
func (m *Machine) findDetour(mm *moveMap, g *graph, source, target int32) way {
	d := &detour{m: m, mm: mm, graph: g, target: target, fronts: map[string][]*visit{}}
	d.open.compare = d.compare
	d.admit(&visit{place: source})
	for d.open.Len() > 0 && d.kept <= moves.MaxKept && !m.interrupted() && !m.overflow {
		here := d.open.take()
		if d.best != nil && d.compareLengths(here, d.best) >= 0 {
			break
		}
		if !d.enter(here) {
			continue
		}
		mayFinish := mm.varying()
		if here.parent != nil {
			mayFinish = here.place == here.parent.place // as after a refill
		}
		if !mayFinish || !d.finish(here) {
			d.expand(here)
		}
	}
	if d.best == nil || m.cancelled {
		return way{}
	}
	mm.path = mm.path[:0]
	for v := d.best; v.parent != nil; v = v.parent {
		mm.path = append(mm.path, v.step)
	}
	slices.Reverse(mm.path)
	return way{found: true, cost: d.best.cost, graph: g}
}

func (d *detour) compareLengths(a, b *visit) int {
	return cmp.Or(d.mm.numbers.Compare(a.cost, b.cost), cmp.Compare(a.step.moves, b.step.moves))
}

// compare orders the ways to one place by cost, by steps, and then by the first edge in which they differ.
func (d *detour) compare(a, b *visit) int {
	order := cmp.Or(d.compareLengths(a, b), cmp.Compare(a.place, b.place))
	if order != 0 {
		return order
	}
	for ; a != b; a, b = a.parent, b.parent {
		order = cmp.Or(cmp.Compare(a.step.edge, b.step.edge), order)
	}
	return order
}

// dominates reports, of two visits in one front, whether nothing good can come of the second.
func (d *detour) dominates(a, b *visit) bool { return d.covers(a, b) && d.compare(a, b) < 0 }

func (d *detour) covers(a, b *visit) bool {
	for i := range a.gains {
		if d.m.numbers.Compare(a.gains[i], b.gains[i]) < 0 {
			return false
		}
	}
	return true
}

// enter makes a visit's state the present one, unless another has come to dominate it.
func (d *detour) enter(here *visit) bool {
	front := d.fronts[here.key]
	if !slices.Contains(front, here) {
		return false
	}
	// All later ways are longer, so it can stand for the earlier ones that had less.
	d.fronts[here.key] = slices.DeleteFunc(front, func(v *visit) bool { return d.covers(here, v) && d.compare(v, here) < 0 })
	d.m.takeBack(d.mm, 0)
	for _, s := range here.changed {
		d.m.suppose(d.mm, s.cell, s.value)
	}
	return true
}

func (d *detour) expand(here *visit) {
	out := d.m.edgesOf(d.mm, d.graph, here.place)
	for i := 0; out != nil && i < len(out.list); i++ {
		if next := d.take(here, int32(i)); next != nil {
			d.admit(next)
			d.m.takeBack(d.mm, len(here.changed))
		}
	}
}

// take rehearses an edge, and returns nil if it does not apply.
func (d *detour) take(here *visit, edge int32) *visit {
	m, mm := d.m, d.mm
	step, e := arrival{here.step.moves + 1, here.place, edge}, d.graph.edges[here.place].list[edge]
	m.saved -= visitWork
	if !m.rehearse(mm, d.graph, step) {
		return nil
	}
	cost := m.reckon(&mm.fares, pointers.Plus, here.cost, m.price(&mm.fares))
	return &visit{parent: here, step: step, place: e.to, cost: cost}
}

// finish tries the way over places from a visit, and reports whether no other can be
// better. So a refill that is free, and never full, is repeated only until it is enough.
func (d *detour) finish(here *visit) bool {
	m, mm := d.m, d.mm
	r := d.routeFrom(here.place)
	if !m.reach(mm, r, d.target) {
		return true
	}
	defer m.takeBack(mm, len(here.changed))
	last := here
	for _, step := range r.pathTo(d.target, nil) {
		last = d.take(last, step.edge)
		if last == nil {
			return false
		}
	}
	d.admit(last)
	return !mm.varying()
}

func (d *detour) routeFrom(place int32) *route {
	if !d.mm.dynamic {
		return d.m.routeFrom(d.mm, d.graph, place)
	}
	if d.scratch == nil {
		d.scratch = newRoute(d.mm, d.graph)
	}
	d.scratch.restart(place)
	return d.scratch
}

// admit keeps a visit to the present state, unless a better one is known.
func (d *detour) admit(v *visit) {
	if v.place == d.target {
		if d.best == nil || d.compare(v, d.best) < 0 {
			d.best = v
		}
		return
	}
	d.describe(v)
	front := d.fronts[v.key]
	if slices.ContainsFunc(front, func(other *visit) bool { return d.dominates(other, v) }) {
		return
	}
	d.fronts[v.key] = append(slices.DeleteFunc(front, func(other *visit) bool { return d.dominates(v, other) }), v)
	d.open.add(v)
	d.kept += 1 + len(v.changed)
}

// describe notes the present state in a visit.
func (d *detour) describe(v *visit) {
	m, gauges := d.m, d.mm.gauges
	var room [64]byte
	key := binary.AppendVarint(room[:0], int64(v.place))
	changes := m.changed(d.mm)
	v.gains, v.changed = make([]int64, len(gauges)), make([]setting, 0, len(changes))
	for _, c := range changes {
		value, address := m.values[c.cell], m.addressOf(c.cell)
		v.changed = append(v.changed, setting{c.cell, value})
		i := slices.IndexFunc(gauges, func(g moves.Gauge) bool {
			fl := &m.funcs[g.Func]
			return fl.base <= address && address < fl.base+fl.size
		})
		switch {
		case i < 0 || c.old == undefined:
			key = binary.AppendVarint(binary.AppendVarint(key, int64(c.cell)), value)
		case gauges[i].Sign > 0:
			v.gains[i] = m.arithmetic(pointers.Minus, value, c.old)
		default:
			v.gains[i] = m.arithmetic(pointers.Minus, c.old, value)
		}
	}
	v.key = string(key)
}
