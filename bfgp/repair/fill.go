package repair

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/pointers"
	"bfgp/ram"
)

// space is one way to fill the empty lines, and the work that each of its turns gets.
type space struct {
	search.Config
	share  int64
	search *search.Search // nil until its first turn
}

// turnWork is the work of a turn for each share: about a third of a millisecond.
const turnWork = 100_000

// mostNodeBytes bounds the memory of one space.
const mostNodeBytes = 64 << 20

// spaces lists the ways to fill p, the likeliest first. A sketch with jumps of one dialect gets no others.
func spaces(p *ram.Program, o Options) (all []space) {
	has := func(ops ...ram.Op) bool {
		return slices.ContainsFunc(p.Lines, func(in ram.Instruction) bool { return slices.Contains(ops, in.Op) })
	}
	for _, dialect := range []search.Dialect{search.Structured, search.Goto} {
		if dialect == search.Goto && has(ram.For, ram.If) && !has(ram.Goto) || dialect == search.Structured && has(ram.Goto) && !has(ram.For) {
			continue
		}
		plain := search.Config{Dialect: dialect, Root: p, Threads: o.threads()}
		plain.Goal = p.ReadsGoal()
		extra, wide := plain, plain
		extra.ExtraPointers = 1
		wide.Wide, wide.Goal = true, o.mayReadGoal(p)
		all = append(all, space{Config: plain, share: 8}, space{Config: extra, share: 2}, space{Config: wide, share: 1})
	}
	slices.SortStableFunc(all, func(a, b space) int { return int(b.share - a.share) })
	return all
}

// fill gives the program of an unsolved result to the line-by-line search. If
// edits may follow, it leaves them half of the effort.
func fill(ctx context.Context, r Result, instances []*pointers.Instance, o Options) (Result, error) {
	examples, err := search.NewExamples(instances)
	if err != nil {
		return r, err
	}
	limit := o.effort()
	if !o.HolesOnly {
		limit /= 2
	}
	given, fastest := r.Program, int64(math.MaxInt64)
	open := spaces(given, o)
	for turn := 0; len(open) > 0 && r.Work < limit && ctx.Err() == nil; turn++ {
		s := &open[turn%len(open)]
		p, more, err := s.advance(ctx, examples, &r.Stats)
		if err != nil {
			return r, err
		}
		if !more {
			open = slices.Delete(open, turn%len(open), turn%len(open)+1)
		}
		if p != nil {
			if steps, solved := examples.Solves(ctx, p); solved && steps < fastest/2 {
				r.Program, r.Solved, r.Passed, fastest = p, true, len(instances), steps
				// The slower a filling is, the more it is worth looking for another.
				limit = min(limit, r.Work+r.Work/4+min(2000*steps, 500*turnWork))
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
	case len(open) > 0:
		r.Stop = OutOfEffort
	}
	return r, nil
}

// advance takes one turn, and reports whether another could find anything.
func (s *space) advance(ctx context.Context, examples *search.Examples, total *Stats) (p *ram.Program, more bool, err error) {
	if s.search == nil {
		if s.search, err = search.New(examples, s.Config); errors.Is(err, search.ErrTooManyInstructions) {
			return nil, false, nil
		} else if err != nil {
			return nil, false, err
		}
	}
	before := s.search.Stats()
	p, stop := s.search.Advance(ctx, s.share*turnWork, mostNodeBytes)
	if stop == search.Full {
		s.search.Shed()
	}
	*total = total.Plus(s.search.Stats().Minus(before))
	return p, stop != search.Exhausted, nil
}

func fillings(given, filled *ram.Program) (edits []Edit) {
	for line, in := range given.Lines {
		if isHole(in) {
			edits = append(edits, Edit{Kind: Fill, New: fmt.Sprintf("%d. %s", line, filled.Format(filled.Lines[line]))})
		}
	}
	return edits
}
