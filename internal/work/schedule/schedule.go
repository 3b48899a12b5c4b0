// Package schedule shares work among sources that can be advanced and resumed.
//
// The source with the least weighted work goes next, and of two with the same
// the one added first. Work is counted and never timed, so the turns are the
// same on any machine.
package schedule

import (
	"context"
	"slices"

	"bfgp/internal/limits/stop"
)

// Source is a computation that finds values of R, and keeps its place between turns.
type Source[R any] interface {
	// Advance does about so much more work. It returns sooner with a find.
	Advance(ctx context.Context, work int64) (Turn[R], error)
}

// Func is a function that serves as a Source.
type Func[R any] func(ctx context.Context, work int64) (Turn[R], error)

// Advance calls the function.
func (f Func[R]) Advance(ctx context.Context, work int64) (Turn[R], error) { return f(ctx, work) }

// Turn is what came of advancing a source.
type Turn[R any] struct {
	// Stop is Solved with a find, and OutOfEffort after a pause; the source can
	// then be advanced again. Any other reason is its end.
	Stop  stop.Reason
	Found R
	Work  int64 // of this turn alone
}

// Share says how much of the work a source gets.
type Share struct {
	Weight int64 // the larger, the less; 0 counts as 1
	Delay  int64 // the weighted work that the others do before its first turn
	// A turn is half of the work that the source has had, within these bounds.
	Shortest, Longest int64
}

// Entry is a source in a schedule. Its Share may be changed between turns.
type Entry[R any] struct {
	Source[R]
	Share
	Spent int64
}

func (e *Entry[R]) load() int64 { return e.Delay + (e.Spent+e.Shortest)*max(e.Weight, 1) }

// Scheduler gives sources their turns, and is itself a Source. Its zero value
// has none. A source may add and remove entries during its turn.
type Scheduler[R any] struct {
	// Prefer, if set, reports whether a goes before b when their weighted work is the same.
	Prefer func(a, b Source[R]) bool

	entries []*Entry[R]
	spent   int64
}

// Add enters a source that has had no work.
func (s *Scheduler[R]) Add(source Source[R], share Share) *Entry[R] {
	e := &Entry[R]{Source: source, Share: share}
	s.entries = append(s.entries, e)
	return e
}

// Remove gives an entry no further turn.
func (s *Scheduler[R]) Remove(e *Entry[R]) {
	if i := slices.Index(s.entries, e); i >= 0 {
		s.entries = slices.Delete(s.entries, i, i+1)
	}
}

// Has reports whether an entry may still get a turn.
func (s *Scheduler[R]) Has(e *Entry[R]) bool { return slices.Contains(s.entries, e) }

// Len counts the sources that have not ended.
func (s *Scheduler[R]) Len() int { return len(s.entries) }

// Spent is the work of all turns so far.
func (s *Scheduler[R]) Spent() int64 { return s.spent }

// Due returns the entry whose turn it is, or nil if none is left.
func (s *Scheduler[R]) Due() (due *Entry[R]) {
	var least int64
	for _, e := range s.entries {
		load := e.load()
		if due == nil || load < least || load == least && s.Prefer != nil && s.Prefer(e.Source, due.Source) {
			due, least = e, load
		}
	}
	return due
}

// allowance is the work of an entry's next turn.
func (s *Scheduler[R]) allowance(e *Entry[R]) int64 {
	if len(s.entries) == 1 { // nothing waits for a turn
		return e.Longest
	}
	return min(max(e.Spent/2, e.Shortest), e.Longest)
}

// Give gives an entry one turn of at most so much work, and removes it if that is its end.
func (s *Scheduler[R]) Give(ctx context.Context, e *Entry[R], most int64) (Turn[R], error) {
	turn, err := e.Advance(ctx, min(s.allowance(e), most))
	s.Charge(e, turn)
	return turn, err
}

// Charge counts a turn that an entry has had, and removes it if that is its end.
func (s *Scheduler[R]) Charge(e *Entry[R], turn Turn[R]) {
	e.Spent += turn.Work
	s.spent += turn.Work
	if turn.Stop != stop.Solved && turn.Stop != stop.OutOfEffort {
		s.Remove(e)
	}
}

// Portion is the work that one entry gets in a round.
type Portion[R any] struct {
	*Entry[R]
	Work int64
}

// Plan deals out a round of so much work, in turns of at most a piece, as if each turn
// were used in full. The caller may advance the entries at once, and then charges each.
func (s *Scheduler[R]) Plan(work, piece int64) (round []Portion[R]) {
	for work > 0 && len(s.entries) > 0 {
		e := s.Due()
		turn := max(min(s.allowance(e), piece, work), 1)
		i := slices.IndexFunc(round, func(p Portion[R]) bool { return p.Entry == e })
		if i < 0 {
			i, round = len(round), append(round, Portion[R]{Entry: e})
		}
		round[i].Work += turn
		e.Spent += turn
		work -= turn
	}
	for _, p := range round {
		p.Spent -= p.Work
	}
	return round
}

// Advance gives turns until a source finds something or returns an error, the
// work is spent, ctx is done, or no source is left, which is Exhausted.
func (s *Scheduler[R]) Advance(ctx context.Context, work int64) (Turn[R], error) {
	for start := s.spent; ; {
		due, done := s.Due(), s.spent-start
		switch {
		case ctx.Err() != nil:
			return Turn[R]{Stop: stop.Cancelled, Work: done}, nil
		case due == nil:
			return Turn[R]{Stop: stop.Exhausted, Work: done}, nil
		case done >= work:
			return Turn[R]{Stop: stop.OutOfEffort, Work: done}, nil
		}
		turn, err := s.Give(ctx, due, work-done)
		if turn.Stop == stop.Solved || err != nil {
			turn.Work = s.spent - start
			return turn, err
		}
	}
}
