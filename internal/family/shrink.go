package family

import (
	"context"
	"math/rand/v2"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// shrinking is the search for a smaller problem that a program fails.
type shrinking struct {
	*Family
	ctx    context.Context
	solves func(*pointers.Instance) bool
	rng    *rand.Rand
	best   *Problem
	tests  int
	effort Effort // what is left of it
}

// Shrink deletes objects and goals from a problem that a program fails, for as long
// as it still fails and there is a witness. It returns p itself if nothing can go.
func (f *Family) Shrink(ctx context.Context, p *Problem, effort Effort, solves func(*pointers.Instance) bool) *Problem {
	return f.shrink(ctx, p, f.index(p.draft), effort, solves)
}

// Counterexample is Shrink for one of the family's own examples. It returns nil if no small part of that is failed.
func (f *Family) Counterexample(ctx context.Context, example *pointers.Instance, solves func(*pointers.Instance) bool) *Problem {
	w := f.whole(slices.IndexFunc(f.examples, func(d *draft) bool { return d.source == example }))
	small := f.shrink(ctx, &Problem{Instance: example, draft: w.draft}, w, Patient, solves)
	if !small.Witnessed {
		return nil
	}
	return small
}

func (f *Family) shrink(ctx context.Context, p *Problem, w *whole, effort Effort, solves func(*pointers.Instance) bool) *Problem {
	s := &shrinking{Family: f, ctx: ctx, solves: solves, rng: rand.New(rand.NewPCG(0, 0)), best: p, effort: effort}
	// Half of a large problem is still beyond the planner, so small cuts come first.
	for i := 1; i <= cutsToShrink && s.best == p && s.going(); i++ {
		s.try(w.cut(min(p.Size()/2, 2*smallPiece)*i/cutsToShrink, s.rng))
	}
	for before := (*Problem)(nil); s.best != before && s.best.Witnessed; {
		before = s.best
		s.reduce(s.objectsToDelete)
		if s.best == before { // goals go last, since fewer of them make a problem less like the examples
			s.reduce(s.goalsToDelete)
		}
	}
	return s.best
}

func (s *shrinking) going() bool {
	return s.tests < shrinkTests && s.effort > 0 && s.ctx.Err() == nil
}

// try makes a draft the best if it is smaller, is failed and has a witness.
func (s *shrinking) try(d *draft) bool {
	weight := func(d *draft) []int { return []int{len(d.objects), len(d.facts) + len(d.rest)} }
	if slices.Compare(weight(d), weight(s.best.draft)) >= 0 {
		return false
	}
	s.tests++
	p := d.problem()
	if p == nil || state.New(p.Instance).Goal() || s.solves(p.Instance) {
		return false
	}
	// What the larger one took is a fair guess at what this takes.
	reason := p.Witness(s.ctx, min(max(Quick, s.best.work), Thorough))
	s.effort -= p.work
	if reason != stop.Solved || s.ctx.Err() != nil {
		return false
	}
	p.Name, s.best = s.best.Name, p
	return true
}

// deletions is n things that could go from a draft, and the draft without a range of them.
type deletions func(*draft) (n int, without func(from, to int) *draft)

// reduce is delta debugging: it deletes ever shorter ranges.
func (s *shrinking) reduce(list deletions) {
	n, without := list(s.best.draft)
	for length := (n + 1) / 2; length > 0; length /= 2 {
		for from := 0; from < n && s.going(); {
			if s.try(without(from, min(from+length, n))) {
				n, without = list(s.best.draft)
			} else {
				from += length
			}
		}
	}
}

// objectsToDelete are single objects, and the rows and columns of grids.
func (s *shrinking) objectsToDelete(d *draft) (int, func(from, to int) *draft) {
	w := s.index(d)
	var units [][]id
	for o, object := range d.objects {
		if !object.pinned && w.lattices[object.sort.region] == nil {
			units = append(units, []id{id(o)})
		}
	}
	for _, r := range s.regions {
		if l := w.lattices[r]; l != nil {
			units = slices.Concat(units, l, l.transposed())
		}
	}
	return len(units), func(from, to int) *draft {
		goes := make([]bool, len(d.objects))
		for _, o := range slices.Concat(units[from:to]...) {
			goes[o] = true
		}
		p := w.newPart(s.rng)
		for o := range d.objects {
			if !goes[o] {
				p.keep(id(o))
			}
		}
		return p.draft()
	}
}

// goalsToDelete spares those that every object of a sort has, and arrangements: they go with their objects.
func (s *shrinking) goalsToDelete(d *draft) (int, func(from, to int) *draft) {
	var optional, others []fact
	for _, x := range d.facts {
		if x.goal && !slices.Contains(x.usual, true) && !s.arranges(x.shape) {
			optional = append(optional, x)
		} else {
			others = append(others, x)
		}
	}
	n := len(optional)
	return n + len(d.rest), func(from, to int) *draft {
		less := d.withFacts(slices.Concat(others, optional[:min(from, n)], optional[min(to, n):]))
		less.rest = slices.Concat(d.rest[:max(from-n, 0)], d.rest[max(to-n, 0):])
		return less
	}
}
