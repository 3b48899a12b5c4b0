package family

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/pointers"
)

// cut returns a random part of about a size. It may have no plan.
func (w *whole) cut(size int, rng *rand.Rand) *draft {
	p := w.newPart(rng)
	for _, r := range w.family.regions {
		if r.layout == irregular {
			p.keep(r.nodes(w.draft)...)
		}
	}
	p.allot(size)
	p.chooseGoals()
	for _, r := range w.family.regions {
		if l := w.lattices[r]; l != nil {
			p.chooseCells(l)
		}
	}
	for _, members := range w.members {
		p.fill(members)
	}
	return p.draft()
}

// allot shares a size among the sorts. Each gets the same power of its count, so that the rare ones
// stay, times a random factor. The factor is one for all that are demanded, which must keep their order.
func (p *part) allot(size int) {
	factors := make([]float64, len(p.members))
	for i, s := range p.family.sorts {
		factors[i] = 1
		if !s.demanded {
			factors[i] = math.Exp2(2*p.rng.Float64() - 1)
		}
	}
	const powers = 50
	for power := range powers + 1 {
		total := 0
		for s, members := range p.members {
			share := int(math.Round(factors[s] * math.Pow(float64(len(members)), float64(power)/powers)))
			p.room[s] = max(min(share, len(members)), min(len(members), 1), len(p.bySort[s]))
			total += p.room[s]
		}
		if total >= size {
			return
		}
	}
}

// chooseGoals keeps the objects of random goals, as far as there is room, and one goal at least.
func (p *part) chooseGoals() {
	var goals [][]id
	for _, x := range p.facts {
		if x.goal && !slices.ContainsFunc(x.args, p.isCell) {
			goals = append(goals, x.args)
		}
	}
	for _, conjunct := range p.rest {
		goals = append(goals, mentioned(conjunct))
	}
	for n, i := range p.rng.Perm(len(goals)) {
		fits := !slices.ContainsFunc(goals[i], func(o id) bool { return !p.kept[o] && !p.hasRoom(o) })
		if fits || n == 0 {
			p.keep(goals[i]...)
			p.settle()
		}
	}
}

func (p *part) isCell(o id) bool { return p.lattices[p.objects[o].sort.region] != nil }

// chooseCells adds rows and columns to a grid for as long as there is room.
func (p *part) chooseCells(l lattice) {
	for _, members := range p.members { // first those that stand on cells
		if len(members) > 0 && !p.isCell(members[0]) {
			p.fill(members)
		}
	}
	p.squareGrids()
	for turn := 0; p.hasRoom(l[0][0]) && turn < len(p.objects); turn++ {
		rows := p.keptRows(l)
		if len(rows) == 0 {
			rows = []int{p.rng.IntN(len(l))}
		}
		row := l[rows[p.rng.IntN(len(rows))]]
		p.keep(row[p.rng.IntN(len(row))])
		p.squareGrids()
		l = l.transposed()
	}
	p.settle()
}

// fill keeps more objects of a sort while there is room. All traits are as likely, however rare.
func (p *part) fill(members []id) {
	if len(members) == 0 || p.isCell(members[0]) {
		return
	}
	var kinds [][]id
	for _, i := range p.rng.Perm(len(members)) {
		o := members[i]
		kind := slices.IndexFunc(kinds, func(kind []id) bool { return p.objects[kind[0]].traits == p.objects[o].traits })
		if kind < 0 {
			kind, kinds = len(kinds), append(kinds, nil)
		}
		kinds[kind] = append(kinds[kind], o)
	}
	for len(kinds) > 0 && p.hasRoom(members[0]) {
		kind := p.rng.IntN(len(kinds))
		p.keep(kinds[kind][0])
		p.settle()
		kinds[kind] = kinds[kind][1:]
		if len(kinds[kind]) == 0 {
			kinds = slices.Delete(kinds, kind, kind+1)
		}
	}
}

// Examples cuts the family's problems down to at most n small ones, each with a witness, the
// smallest first. Their sizes are spread, and each is chosen for the cases that its plan adds.
func (f *Family) Examples(ctx context.Context, n int, seed uint64) (chosen []*Problem) {
	rng := rand.New(rand.NewPCG(seed, 0))
	shown := map[planCase]int{}
	worth := func(p *Problem) (sum float64) {
		for _, c := range cases(p.Plan) {
			sum += 1 / float64(1+shown[c]*shown[c])
		}
		return sum
	}
	for i := range n {
		size := smallestCut + (smallPiece-smallestCut)*i*i/(n*n) // most are small, since learning from those is quick and sure
		candidates := f.solvableCuts(ctx, size, rng)
		if candidates == nil {
			continue
		}
		best := slices.MaxFunc(candidates, func(a, b *Problem) int { return cmp.Compare(worth(a), worth(b)) })
		for _, c := range cases(best.Plan) {
			shown[c]++
		}
		best.Name = fmt.Sprint("cut-", i+1)
		chosen = append(chosen, best)
	}
	slices.SortStableFunc(chosen, func(a, b *Problem) int { return a.Size() - b.Size() })
	return chosen
}

func (f *Family) solvableCuts(ctx context.Context, size int, rng *rand.Rand) (cuts []*Problem) {
	for attempt := 0; attempt < cutsPerExample && len(cuts) < choicePerExample && ctx.Err() == nil; attempt++ {
		if 2*attempt >= cutsPerExample && cuts == nil { // it may be too small for any plan, or too large for the planner
			size = (size + trialPiece) / 2
		}
		d := f.whole(rng.IntN(len(f.examples))).cut(size, rng)
		if rng.IntN(2) == 0 {
			d = f.runDown(d, rng)
		}
		p := d.problem()
		if p != nil && p.Witness(ctx, Quick) == stop.Solved && len(p.Plan) > 0 {
			cuts = append(cuts, p)
		}
	}
	return cuts
}

// planCase is two schemas that follow one another in a plan.
type planCase [2]pointers.SchemaID

func cases(plan []pointers.Action) (all []planCase) {
	for i, a := range plan {
		if c := (planCase{plan[max(i-1, 0)].Schema, a.Schema}); !slices.Contains(all, c) {
			all = append(all, c)
		}
	}
	return all
}
