package repair

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/pool"
	"bfgp/internal/work/schedule"
	"bfgp/ram"
)

// space is one way to fill the empty lines: a source of programs.
type space struct {
	search.Config
	weight   int64
	examples *suite.Suite
	search   *search.Search // nil until its first turn
	total    *Stats         // of all spaces
}

// spaces lists the ways to fill p, the likeliest first. A sketch with jumps of one dialect gets no others.
func spaces(p *ram.Program, examples *suite.Suite, o Options) (all []*space) {
	has := func(ops ...ram.Op) bool {
		return slices.ContainsFunc(p.Lines, func(in ram.Instruction) bool { return slices.Contains(ops, in.Op) })
	}
	var dialects []search.Dialect
	if has(ram.For) || !has(ram.Goto) {
		dialects = append(dialects, search.Structured)
	}
	if has(ram.Goto) || !has(ram.For, ram.If) {
		dialects = append(dialects, search.Goto)
	}
	for _, dialect := range dialects {
		plain := search.Config{Dialect: dialect, Root: p, Threads: pool.Threads(o.Threads)}
		plain.Goal, plain.Patterns = p.ReadsGoal(), p.ReadsGoal()
		extra, wide := plain, plain
		extra.ExtraPointers = 1
		wide.Wide = true
		wide.Goal = plain.Goal || !o.GoalBlind && !examples.GoalCanBeCopied()
		wide.Patterns = wide.Goal
		all = append(all, &space{Config: plain, weight: 1}, &space{Config: extra, weight: extraWeight}, &space{Config: wide, weight: wideWeight})
	}
	slices.SortStableFunc(all, func(a, b *space) int { return int(a.weight - b.weight) })
	return all
}

// fill gives the program of an unsolved result to the line-by-line search. If
// edits may follow, it leaves them half of the effort.
func fill(ctx context.Context, r Result, examples *suite.Suite, o Options) (Result, error) {
	most := o.effort()
	if !o.HolesOnly {
		most /= 2
	}
	given, fastest, limit := r.Program, int64(math.MaxInt64), most
	var turns schedule.Scheduler[*ram.Program]
	for _, s := range spaces(given, examples, o) {
		s.examples, s.total = examples, &r.Stats
		turns.Add(s, schedule.Share{Weight: s.weight, Shortest: fillTurn / s.weight, Longest: fillTurn / s.weight})
	}
	for turns.Len() > 0 && r.Work < limit && ctx.Err() == nil {
		turn, err := turns.Give(ctx, turns.Due(), fillTurn)
		if err != nil {
			return r, err
		}
		if turn.Stop == stop.Solved {
			work, taken := r.consider(ctx, turn.Found, examples, fastest)
			if taken {
				fastest, limit = work, min(most, r.refillLimit(work))
			}
		}
		if o.Progress != nil {
			o.Progress(r.Stats)
		}
	}
	switch {
	case r.Solved:
		r.Stop, r.Edits = Repaired, fillings(given, r.Program)
	case ctx.Err() != nil:
		r.Stop = Interrupted
	case turns.Len() > 0:
		r.Stop = OutOfEffort
	}
	return r, nil
}

// consider takes a filling if it is the first, or if it is tame and the one in hand
// is explosive or takes over twice its work.
func (r *Result) consider(ctx context.Context, p *ram.Program, examples *suite.Suite, rival int64) (work int64, taken bool) {
	work, solved := examples.Solves(ctx, p)
	if !solved || !r.Explosive && work >= rival/2 {
		return work, false
	}
	explosive, spent := examples.Explosive(ctx, p)
	r.Work += spent
	if r.Solved && (explosive || ctx.Err() != nil) { // a test that was cut short looks passed
		return work, false
	}
	r.Program, r.Solved, r.Passed, r.Explosive = p, true, len(examples.Examples()), explosive
	return work, true
}

// refillLimit is the work up to which a better filling is sought than one that takes so much.
func (r *Result) refillLimit(work int64) int64 {
	if r.Explosive {
		return tamingFactor*r.Work + tamingRefill
	}
	return r.Work + r.Work/4 + min(refillPerWork*work, mostRefill)
}

// Advance searches the space on, and gives up its worst nodes when they fill its memory.
func (s *space) Advance(ctx context.Context, work int64) (turn schedule.Turn[*ram.Program], err error) {
	if s.search == nil {
		s.search, err = search.New(s.examples, s.Config)
		if errors.Is(err, search.ErrTooManyInstructions) {
			return schedule.Turn[*ram.Program]{Stop: stop.Exhausted}, nil
		} else if err != nil {
			return turn, err
		}
	}
	before := s.search.Stats()
	turn.Found, turn.Stop = s.search.Advance(ctx, work, mostNodeBytes)
	if turn.Stop == stop.OutOfMemory {
		s.search.Shed()
		turn.Stop = stop.OutOfEffort
	}
	done := s.search.Stats().Minus(before)
	*s.total, turn.Work = s.total.Plus(done), done.Work
	return turn, nil
}

func fillings(given, filled *ram.Program) (edits []Edit) {
	for line, in := range given.Lines {
		if isHole(in) {
			edits = append(edits, Edit{Kind: Fill, New: fmt.Sprintf("%d. %s", line, filled.Format(filled.Lines[line]))})
		}
	}
	return edits
}
