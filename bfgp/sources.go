package bfgp

import (
	"context"

	"bfgp/internal/work/schedule"
)

// A source of programs is a schedule.Source whose finds solve the examples. It
// gives a program that falls short to synthesis.keep, and the reason for its end
// to synthesis.result.
type (
	source = schedule.Func[*candidate]
	turn   = schedule.Turn[*candidate]
	entry  = schedule.Entry[*candidate]
)

// sources are those of one synthesis. One that its options leave out is nil.
type sources struct {
	turns                schedule.Scheduler[*candidate]
	composition          *composition
	lines                *lineSearch
	lists                *listStages
	composing, searching *entry
	cutting              *cutting // goes before all others
	settled              int      // so many examples were all solved, or were searched for one with no plan
}

// enlist enters the sources that the options allow. A new source of programs is added here.
func (s *synthesis) enlist() {
	s.watch()
	turns := &s.sources.turns
	if s.Start != nil {
		turns.Add(source(s.fill), schedule.Share{})
		return
	}
	allowed := func(m Method) bool { return s.Method == Auto || s.Method == m }
	if allowed(Compose) {
		s.sources.composition = &composition{synthesis: s}
		s.sources.composing = turns.Add(s.sources.composition, schedule.Share{})
	}
	if s.lists != nil {
		s.sources.lists = newListStages(s)
		turns.Add(s.sources.lists, schedule.Share{Shortest: sourceTurn, Longest: sourceTurn})
	}
	if s.cutsDown() {
		s.sources.cutting = &cutting{outer: s}
	}
	if allowed(Search) {
		s.sources.lines = newLineSearch(s)
		s.sources.searching = turns.Add(s.sources.lines, schedule.Share{})
	}
	if allowed(Search) && !s.pinned() && s.parts == nil {
		turns.Add(&staging{synthesis: s}, schedule.Share{Delay: stagingDelay, Shortest: sourceTurn, Longest: sourceTurn})
	}
	if allowed(Sketch) && s.Model != nil {
		// A model costs money, so it waits until the free sources have ended.
		turns.Add(source(s.sketch), schedule.Share{Delay: unlimited})
	}
	s.share()
}

// share divides the work between composition and the line search. Composition
// reads the goal, so it leads unless that gives the answer away, and no program has yet failed for ignoring it.
func (s *synthesis) share() {
	even := schedule.Share{Shortest: sourceTurn, Longest: sourceTurn}
	composing, searching := even, even
	if s.suite.GoalGivesAnswer() && s.attacks.rounds == 0 {
		composing.Delay = blindEffort
	} else {
		searching.Delay, searching.Weight = composeHeadStart, composeAdvantage
	}
	if s.lists != nil {
		searching = even
	}
	if s.sources.composing != nil {
		s.sources.composing.Share = composing
	}
	if s.sources.searching != nil {
		s.sources.searching.Share = searching
	}
}

// propose gives turns until a source has a candidate. It returns nil when all
// have ended, or ctx has.
func (s *synthesis) propose(ctx context.Context) (*candidate, error) {
	turns, composing := &s.sources.turns, s.sources.composing
	if cuts := s.sources.cutting; cuts != nil {
		if found, err := cuts.propose(ctx); found != nil || err != nil {
			return found, err
		}
		s.closeCutting()
	}
	last, err := s.advance(ctx)
	found := last.Found
	if err != nil || !turns.Has(composing) || s.result.Unsolvable != "" {
		return found, err
	}
	// A short listing can fit a few planning problems by luck, so it is the answer
	// only if composition has none.
	doubtful := found != nil && found.method == Search && !s.suite.GoalGivesAnswer()
	interrupted := found == nil && composing.Spent > 0 && ctx.Err() != nil
	for (doubtful || interrupted) && turns.Has(composing) {
		last, err = turns.Give(ctx, composing, unlimited)
		if last.Found != nil || err != nil {
			if doubtful {
				s.sources.lines.unused = found
			}
			return last.Found, err
		}
	}
	return found, nil
}

// allowance is the work for the next candidate. It is bounded once there is a program to fall back on.
func (s *synthesis) allowance() int64 {
	if s.attacks.flawed == nil || s.Anytime {
		return unlimited
	}
	if s.Method == Search || s.Start != nil { // its bounds were chosen for the examples
		return min(s.sources.turns.Spent()+sourceTurn, mendingEffort)
	}
	return mendingEffort
}

// resume readies the sources for an example that has joined. Each goes on from where it was.
func (s *synthesis) resume() {
	if s.sources.lines != nil {
		s.sources.lines.portfolio.refresh()
	}
	if c := s.sources.composition; c != nil {
		c.spent, c.doubted = 0, false
		// With more to learn from, it may no longer memorise.
		if !s.sources.turns.Has(s.sources.composing) {
			s.sources.composing = s.sources.turns.Add(c, schedule.Share{})
		}
	}
	s.share()
}

// searchAlone leaves the rest of the effort to the line search, which alone finds cheaper programs.
func (s *synthesis) searchAlone() {
	s.closeComposition()
	s.sources.turns = schedule.Scheduler[*candidate]{}
	s.sources.lines.effort = s.Effort
	s.sources.searching = s.sources.turns.Add(s.sources.lines, s.sources.searching.Share)
}

// dismiss ends the sources, and notes how near the line search came.
func (s *synthesis) dismiss(ctx context.Context) {
	s.closeComposition()
	if s.sources.lists != nil {
		s.sources.lists.search.Close()
	}
	if s.sources.lines != nil && s.best == nil {
		s.keep(ctx, Search, nil, s.sources.lines.portfolio.nearest()...)
	}
}

func (s *synthesis) closeComposition() {
	s.closeCutting()
	if s.sources.composition != nil {
		s.sources.composition.close()
	}
	s.sources.composition, s.sources.composing = nil, nil
}
