package family

import (
	"context"
	"math/rand/v2"
	"slices"

	"bfgp/internal/limits/stop"
)

// trial is what the planner made of small problems that were put together in one manner.
// Large ones are beyond it, so they are made in the manner that did well here.
type trial struct {
	manner
	grows         bool // false if each manner gave a problem with no plan, or none that is larger
	tried, solved int
}

// passed asks for little: a problem that the planner gives up on is more often hard than unsolvable.
func (t trial) passed() bool { return t.grows && 3*t.solved >= t.tried }

// tested returns the trial of the boldest manner that passes, or else of the first that is not refuted.
func (f *Family) tested(ctx context.Context) trial {
	f.tried.Do(func() {
		rng := rand.New(rand.NewPCG(0, 0))
		pieces := f.trialPieces(ctx, rng)
		f.plannable = pieces != nil
		if !f.plannable {
			pieces = f.examples[:1]
		}
		for _, m := range f.manners() {
			t := f.try(ctx, m, pieces, rng)
			if t.grows && (!f.trial.grows || t.passed()) {
				f.trial = t
			}
			if f.trial.passed() || f.trial.grows && !f.plannable {
				break
			}
		}
	})
	return f.trial
}

// manners lists them from the most like the examples to the safest. One under which the goal stays as it is comes last.
func (f *Family) manners() []manner {
	var more, same []manner
	all := []manner{{joins: true, mixes: true}, {joins: true}, {mixes: true}, {apart: true}}
	varies := func(s *sort) bool { return s.region != nil && s.region.layout == irregular && !s.fixed }
	if slices.ContainsFunc(f.sorts, varies) { // only separate copies let that grow
		all = slices.Concat(all[len(all)-1:], all[:len(all)-1])
	}
	for _, m := range all {
		pace := f.pace(m, nil)
		grows := func(s *sort) bool { return pace[s.index] > 0 }
		largest := f.examples[len(f.examples)-1]
		addsGoals := slices.ContainsFunc(f.shapes, func(s *shape) bool { return s.goal && slices.ContainsFunc(s.sorts, grows) })
		for _, conjunct := range largest.rest {
			addsGoals = addsGoals || slices.ContainsFunc(mentioned(conjunct), func(o id) bool { return grows(largest.objects[o].sort) })
		}
		if addsGoals {
			more = append(more, m)
		} else {
			same = append(same, m)
		}
	}
	return append(more, same...)
}

// trialPieces are small examples that the planner solves, or else cuts.
func (f *Family) trialPieces(ctx context.Context, rng *rand.Rand) (pieces []*draft) {
	small := slices.DeleteFunc(slices.Clone(f.examples), func(d *draft) bool { return len(d.objects) > trialPiece })
	for i := range min(len(small), trialPieces) {
		d := small[(i+1)*len(small)/min(len(small), trialPieces)-1]
		if p := d.problem(); p != nil && p.Witness(ctx, Quick) == stop.Solved {
			pieces = append(pieces, d)
		}
	}
	for len(pieces) < trialPieces {
		d := f.solvableCut(ctx, trialPiece+len(pieces), rng)
		if d == nil {
			break
		}
		pieces = append(pieces, d)
	}
	return pieces
}

func (f *Family) try(ctx context.Context, m manner, pieces []*draft, rng *rand.Rand) trial {
	t := trial{manner: m}
	for _, piece := range pieces {
		for _, layers := range []int{2, 3} {
			e := &enlargement{Family: f, manner: m, pace: f.pace(m, nil), piece: piece, layers: layers, rng: rng}
			d, _ := e.build() // it is nil if too large
			if d == nil || len(d.objects) == len(piece.objects) {
				continue
			}
			p := f.varied(ctx, d, m, false, rng)
			if p == nil {
				continue
			}
			t.tried++
			switch p.Witness(ctx, Quick) {
			case stop.Solved:
				t.solved++
			case stop.Exhausted:
				return t
			}
		}
	}
	t.grows = t.tried > 0
	return t
}

// solvableCut returns a cut of about a size that has a witness, or nil.
func (f *Family) solvableCut(ctx context.Context, size int, rng *rand.Rand) *draft {
	first, _ := slices.BinarySearchFunc(f.examples, size, func(d *draft, size int) int { return len(d.objects) - size })
	first = min(first, len(f.examples)-1)
	var work Effort
	for attempt := 0; attempt < cutsForPiece && work < pieceEffort && ctx.Err() == nil; attempt++ {
		p := f.whole(first+rng.IntN(len(f.examples)-first)).cut(size, rng).problem()
		if p == nil {
			continue
		} else if p.Witness(ctx, Quick) == stop.Solved && len(p.Plan) > 0 {
			return p.draft
		}
		work += p.work
	}
	return nil
}
