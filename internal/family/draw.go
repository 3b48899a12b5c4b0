package family

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Draw returns a new problem with about so many objects, or as near as the family
// comes. It has a witness if a quick search finds one. If not, it is made in the
// manner that gave solvable problems at small sizes, and no search has refuted it.
func (f *Family) Draw(ctx context.Context, size int, seed uint64) (*Problem, error) {
	return f.first(ctx, size, seed, true, func(p *Problem) bool { return p.Weigh(ctx, drawEffort).counts() })
}

// Draft is Draw without a word from the planner, so the problem may be unsolvable.
// Unless it may be bold, it keeps to what the examples show.
func (f *Family) Draft(ctx context.Context, size int, seed uint64, mayBeBold bool) (*Problem, error) {
	return f.first(ctx, size, seed, mayBeBold, func(*Problem) bool { return true })
}

// Outcome is how a program did on a new problem.
type Outcome int

// The outcomes.
const (
	Passed   Outcome = iota
	Failed           // and the problem has a witness
	Doubtful         // it failed, but no plan is known
	Unproven         // the same, and the problem is bold, so nothing speaks for its having one
	Void             // the problem has no plan
)

func (o Outcome) counts() bool { return o != Unproven && o != Void }

// Weigh says what it counts for that a program fails the problem.
func (p *Problem) Weigh(ctx context.Context, effort Effort) Outcome {
	switch reason := p.Witness(ctx, effort); {
	case reason == stop.Solved:
		return Failed
	case reason == stop.OutOfEffort && p.bold:
		return Unproven
	case reason == stop.OutOfEffort:
		return Doubtful
	}
	return Void
}

// Challenge draws a problem of about a size for a program. It asks the planner only
// about one that the program fails, and draws again if that has no plan.
func (f *Family) Challenge(ctx context.Context, size int, seed uint64, solves func(*pointers.Instance) bool) (*Problem, Outcome, error) {
	var outcome Outcome
	p, err := f.first(ctx, size, seed, true, func(p *Problem) bool {
		if solves(p.Instance) {
			outcome = Passed
			return true
		}
		effort := Thorough
		if p.bold {
			effort = Quick
		}
		outcome = p.Weigh(ctx, effort)
		return outcome.counts()
	})
	return p, outcome, err
}

// ErrNoProblem means that all drafts of a size were unsolvable, or solved at the start.
var ErrNoProblem = errors.New("found no solvable problem of that size that is like the given ones")

// first returns the first draft of a size that is accepted. Bold ones may come before the plain.
func (f *Family) first(ctx context.Context, size int, seed uint64, mayBeBold bool, accept func(*Problem) bool) (*Problem, error) {
	rng := rand.New(rand.NewPCG(seed, uint64(size)))
	attempts := plainDrafts
	if _, most := f.Sizes(); mayBeBold && size <= largestBold && (most < sizeToFix || rng.IntN(2) == 0) {
		attempts += boldDrafts // small examples show too little to go by
	}
	for ; attempts > 0 && ctx.Err() == nil; attempts-- {
		bold, m := attempts > plainDrafts, f.tested(ctx).manner
		if attempts == 1 {
			m.mixes = false // the last is the safest
		}
		e := f.choosePiece(ctx, size, m, bold, rng)
		if bold && e.miss(size) > 2*tolerance {
			continue
		}
		p, err := e.problem(ctx, size, bold)
		if err != nil {
			return nil, err
		} else if p != nil && accept(p) && ctx.Err() == nil {
			return p, nil
		}
	}
	return nil, cmp.Or(context.Cause(ctx), ErrNoProblem)
}

// problem is nil if the copies cannot be put together, or leave nothing to do.
func (e *enlargement) problem(ctx context.Context, size int, bold bool) (*Problem, error) {
	d, err := e.build()
	if d == nil {
		return nil, err
	}
	p := e.varied(ctx, d, e.manner, bold, e.rng)
	if p == nil || state.New(p.Instance).Goal() {
		return nil, nil
	}
	p.Name = fmt.Sprint(e.domain.Name, "-", size)
	return p, nil
}

// Series returns a maker of drafts from a size up. They are all copies of one piece, so that
// they differ in little but their size. It gives nil where it has none. Goroutines may share it.
func (f *Family) Series(ctx context.Context, least int, seed uint64) func(size int) *Problem {
	trial := f.tested(ctx)
	first := f.choosePiece(ctx, least, trial.manner, false, rand.New(rand.NewPCG(seed, 0)))
	return func(size int) *Problem {
		if !trial.grows {
			return nil
		}
		e := *first
		e.rng = rand.New(rand.NewPCG(seed, 0)) // the same, so that walks prefer the same actions
		e.fit(size)
		p, _ := e.problem(ctx, size, false) // one that is too large is none
		return p
	}
}

// choosePiece returns an enlargement that comes near a size: of one of the larger examples that do, or else of a cut.
func (f *Family) choosePiece(ctx context.Context, size int, m manner, bold bool, rng *rand.Rand) *enlargement {
	pace := f.pace(m, nil)
	if bold {
		pace = f.pace(m, rng)
	}
	var nearest *enlargement
	fitted := func(piece *draft) *enlargement {
		e := &enlargement{Family: f, manner: m, pace: pace, piece: piece, layers: 1, rng: rng}
		if f.tested(ctx).grows {
			e.fit(size)
		}
		if nearest == nil || e.miss(size) < nearest.miss(size) {
			nearest = e
		}
		return e
	}
	var near []*enlargement
	for _, d := range f.examples {
		if e := fitted(d); e.miss(size) <= tolerance {
			near = append(near, e)
		}
	}
	if len(near) > 0 {
		return near[max(rng.IntN(len(near)), rng.IntN(len(near)))]
	}
	for layers, attempt := (size+smallPiece-1)/smallPiece, 0; f.plannable && attempt < handful && nearest.miss(size) > tolerance; attempt++ {
		cut := f.solvableCut(ctx, size/max(layers, 1), rng)
		if cut == nil {
			layers *= 2 // a smaller one is easier
		} else {
			fitted(cut)
		}
	}
	return nearest
}

// varied returns a draft's problem from another start, and with other goals as far as the manner allows.
func (f *Family) varied(ctx context.Context, d *draft, m manner, bold bool, rng *rand.Rand) *Problem {
	if bold {
		d = f.permuted(f.recast(d, rng), rng)
		d = f.extreme(d, rng).shuffled(rng)
	}
	if m.mixes {
		d = f.aimed(d, bold, rng)
	}
	d, walk := f.walked(ctx, d, bold || rng.IntN(2) == 0, rng)
	p := d.problem()
	if p != nil {
		p.walk, p.bold = walk, bold
	}
	return p
}

// Ladder returns n sizes that rise by one factor, from small ones, which the planner can witness, to well beyond the largest example's.
func (f *Family) Ladder(n int) []int { return f.LadderTo(n, math.MaxInt) }

// LadderTo is Ladder with no size above a limit.
func (f *Family) LadderTo(n, limit int) []int {
	least, most := f.Sizes()
	return Rising(n, min(max(least, 1), trialPiece), min(max(2*most, largestBold), limit))
}

// Rising returns n sizes that rise by one factor from above low to high.
func Rising(n, low, high int) []int {
	sizes := make([]int, n)
	for i := range sizes {
		sizes[i] = int(math.Round(float64(low) * math.Pow(float64(high)/float64(low), float64(i+1)/float64(n))))
	}
	return sizes
}
