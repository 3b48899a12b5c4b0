package bfgp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/internal/limits/memory"
	"bfgp/internal/limits/stop"
	"bfgp/internal/work/pool"
	"bfgp/internal/work/schedule"
	"bfgp/ram"
)

// The arms take their turns in rounds, within which they run at once: most are too small to
// share among threads. A round is planned from the work so far and always run to its end,
// so the result is the same for any number of threads.
const (
	// A round is one part in this many of the work so far, which bounds what is done after a find.
	roundShare = 16
	// It is dealt in so many pieces, so that the threads end it together.
	roundPieces = 24
)

type (
	portion = schedule.Portion[*ram.Program]
	armTurn = schedule.Turn[*ram.Program]
)

// round does at most about so much work.
func (p *portfolio) round(ctx context.Context, most int64) error {
	work := min(max(p.spent.Work/roundShare, shortestTurn), longestTurn)
	piece := max(work/roundPieces, shortestTurn)
	if p.turns.Len() == 1 {
		work, piece = longestTurn, longestTurn
	}
	work = min(work-work%piece, most)
	portions := p.turns.Plan(work, piece)
	// The longest go first, so that no thread is left with one at the end.
	slices.SortStableFunc(portions, func(a, b portion) int { return cmp.Compare(b.Work, a.Work) })
	threads := pool.Threads(p.options.Threads)
	spare := p.spareMemory()
	for _, turn := range portions {
		a := turn.Source.(*arm)
		a.threads = int((int64(threads)*turn.Work + work - 1) / work) // rounded up, or the others would wait for it
		a.memory = (spare + int64(len(portions)) - 1) / int64(len(portions))
	}
	p.options.Progress(Progress{Stats: p.spent, Method: Search, Config: portions[0].Source.(*arm).config()})

	turns, errs := make([]armTurn, len(portions)), make([]error, len(portions))
	pool.Run(threads, len(portions), func(_, i int) bool {
		turns[i], errs[i] = portions[i].Advance(ctx, portions[i].Work)
		return true
	})
	for i, turn := range portions {
		if err := p.settle(turn.Source.(*arm), turns[i], errs[i]); err != nil {
			return err
		}
	}
	if p.spareMemory() <= 0 {
		p.shed()
	}
	return nil
}

// spareMemory is what the searches may yet take. Short runs never ask the system.
func (p *portfolio) spareMemory() int64 {
	_, taken := p.memory()
	if p.options.Memory == 0 && taken >= leastMemory/2 {
		p.options.Memory = max(memory.Default()/2, leastMemory)
	}
	return cmp.Or(p.options.Memory, leastMemory) - taken
}

func (a *arm) config() search.Config {
	config := a.family.config
	config.Lines = a.lines
	return config
}

// Advance searches on. It changes nothing but the arm.
func (a *arm) Advance(ctx context.Context, work int64) (last armTurn, err error) {
	if a.search == nil {
		a.search, err = search.New(a.portfolio.examples, a.config())
		if err != nil {
			return last, err
		}
	}
	a.search.Threads = a.threads
	last.Found, last.Stop = a.search.Advance(ctx, work, a.search.Bytes()+a.memory)
	last.Work = a.search.Stats().Work - a.spent.Work
	if last.Stop == stop.OutOfMemory { // that was only its part of the memory
		last.Stop = stop.OutOfEffort
	}
	return last, nil
}

// settle takes in what came of an arm's turn.
func (p *portfolio) settle(a *arm, last armTurn, err error) error {
	if errors.Is(err, search.ErrTooManyInstructions) {
		p.drop(func(other *arm) bool { return a.family.within(other.family) })
		return nil
	} else if err != nil {
		return err
	}
	p.started = true
	p.spent, a.spent = p.spent.Plus(a.search.Stats().Minus(a.spent)), a.search.Stats()
	p.turns.Charge(a.entry, last)
	switch last.Stop {
	case stop.Solved:
		p.finds = append(p.finds, last.Found)
	case stop.Exhausted:
		p.retire(a)
	default:
	}
	return nil
}
