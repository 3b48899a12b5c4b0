package bfgp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/internal/limits/memory"
	"bfgp/ram"
)

const (
	mostLines = 20     // beyond this, only composition and sketches get anywhere
	firstTurn = 40_000 // work; later turns grow with what an arm has had
	// leastMemory is taken for granted, so that short searches need not ask the system.
	leastMemory = 4 << 20
	// mostSheds ends a search that would otherwise thrash at its memory limit for ever.
	mostSheds = 32
)

// schedule shares work among searches. A family is a dialect, a number of
// pointers, a vocabulary and an ordering; its arms differ in lines. The arm with
// the least weighted work goes next, so the bounds grow as small spaces run out.
type schedule struct {
	options  *Options
	examples *search.Examples
	families []*family
	spent    search.Stats
	sheds    int
	retired  []*arm
	started  bool // some space was small enough to search
}

type family struct {
	config search.Config
	weight int64  // the larger, the less work it gets
	delay  int64  // weighted work before its first turn
	arms   []*arm // by lines; those that ran out are removed
}

// within reports whether another family has all of this one's pointers and instructions.
func (f *family) within(other *family) bool {
	c, big := f.config, other.config
	return c.ExtraPointers <= big.ExtraPointers && (big.Wide || !c.Wide) && (big.Goal || !c.Goal) && c.Without.Covers(big.Without)
}

type arm struct {
	lines   int
	search  *search.Search // nil before its first turn and after its last
	spent   search.Stats
	shed    bool
	nearest *ram.Program
}

type weighted[T any] struct {
	choice T
	weight int64
}

// unless returns the user's choice alone, if there is one.
func unless[T any](pinned bool, choice T, choices ...weighted[T]) []weighted[T] {
	if pinned {
		return []weighted[T]{{choice, 1}}
	}
	return choices
}

func newSchedule(examples *search.Examples, o *Options) *schedule {
	type (
		ordering = weighted[[]search.Function]
		words    = weighted[search.Vocabulary]
	)
	s := &schedule{options: o, examples: examples}
	extra := 0
	if o.ExtraPointers != nil {
		extra = *o.ExtraPointers
	}
	// Lines alone mean what they mean to BFGP++: the default pointers and instructions.
	bounded := o.Lines != 0 && o.Dialect != 0
	extras := unless(o.ExtraPointers != nil || bounded, extra, []weighted[int]{{0, 1}, {1, 2}, {2, 12}}...)
	numeric, goal := examples.Instances()[0].Domain.Numeric(), !o.GoalBlind && examples.WantAtoms()
	vocabularies := unless(bounded, search.Vocabulary{Goal: goal && !numeric},
		words{search.Vocabulary{Goal: goal && !numeric}, 1}, words{search.Vocabulary{Goal: goal && !numeric, Wide: true}, 4})
	if numeric && goal {
		vocabularies = append(vocabularies, words{search.Vocabulary{Goal: true}, 2})
	}
	for _, dialect := range unless(o.Dialect != 0, o.Dialect, []weighted[search.Dialect]{{search.Structured, 1}, {search.Goto, 1}}...) {
		orderings := []ordering{{[]search.Function{search.H5, search.H3}, 1}, {[]search.Function{search.H3, search.H5}, 6}}
		if dialect.choice == search.Structured {
			orderings = []ordering{{[]search.Function{search.H5, search.MoreLoops}, 1}, {[]search.Function{search.H3, search.H5, search.H7}, 4}}
		}
		for _, eval := range unless(len(o.Eval) > 0, o.Eval, orderings...) {
			for _, extra := range extras {
				for _, words := range vocabularies {
					f := &family{weight: eval.weight * extra.weight * words.weight, config: search.Config{
						Dialect: dialect.choice, ExtraPointers: extra.choice, Vocabulary: words.choice, Eval: eval.choice, Threads: o.Threads, Shard: o.Shard,
					}}
					if numeric && words.choice.Goal {
						f.delay = blindEffort
					}
					for lines := 1; lines <= max(mostLines, o.Lines); lines++ {
						if lines == o.Lines || o.Lines == 0 && lines >= 4 {
							f.arms = append(f.arms, &arm{lines: lines})
						}
					}
					s.families = append(s.families, f)
				}
			}
		}
	}
	if o.parts != nil {
		s.families = divide(s.families, o.parts)
	}
	return s
}

// restart forgets all searches, for examples that have come to need more instructions.
func (s *schedule) restart() {
	o := *s.options
	o.Shard = search.Shard{} // other shards may lack them, and would deal other nodes
	fresh := newSchedule(s.examples, &o)
	fresh.spent = s.spent
	*s = *fresh
}

// due returns the arm whose turn it is, or nil if none is left.
func (s *schedule) due() (next *family, nextArm *arm) {
	var least int64
	for _, f := range s.families {
		for rung, a := range f.arms {
			// Each line more makes a space some ten times larger, but guidance often makes up for it.
			height := int64(rung + 1)
			if load := f.delay + (a.spent.Work+firstTurn)*f.weight*height*(height+2); next == nil || load < least {
				next, nextArm, least = f, a, load
			}
		}
	}
	return next, nextArm
}

// next searches until a program solves the examples, or the schedule has done
// the given work in all. The status says why there is no program.
func (s *schedule) next(ctx context.Context, effort int64) (*ram.Program, Status, error) {
	for {
		f, a := s.due()
		switch {
		case ctx.Err() != nil:
			return nil, Cancelled, nil
		case s.sheds > 0 && a == nil, s.sheds >= mostSheds && !hasDeadline(ctx):
			return nil, OutOfMemory, nil
		case a == nil && !s.started && s.options.Method != Auto:
			return nil, Exhausted, search.ErrTooManyInstructions
		case a == nil:
			return nil, Exhausted, nil
		case s.spent.Work >= effort:
			return nil, OutOfEffort, nil
		}
		p, err := s.turn(ctx, f, a, effort-s.spent.Work)
		if p != nil || err != nil {
			return p, Exhausted, err
		}
	}
}

func hasDeadline(ctx context.Context) bool {
	_, ok := ctx.Deadline()
	return ok
}

func (s *schedule) turn(ctx context.Context, f *family, a *arm, left int64) (*ram.Program, error) {
	const longestTurn = 30_000_000 // keeps the progress line alive
	config := f.config
	config.Lines = a.lines
	if a.search == nil {
		var err error
		if a.search, err = search.New(s.examples, config); errors.Is(err, search.ErrTooManyInstructions) {
			for _, other := range s.families {
				if f.within(other) {
					other.arms = nil
				}
			}
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		s.started = true
	}
	s.options.Progress(Progress{Stats: s.spent, Method: Search, Config: config})
	largest, bytes := s.memory()
	if s.options.Memory == 0 && bytes >= leastMemory/2 {
		s.options.Memory = max(memory.Default()/2, leastMemory)
	}
	work := min(max(firstTurn, a.spent.Work/2), longestTurn)
	if len(f.arms) == 1 && len(s.families) == 1 { // nothing waits for a turn
		work = longestTurn
	}
	provisional := s.options.Memory == 0
	p, stop := a.search.Advance(ctx, min(left, work), cmp.Or(s.options.Memory, leastMemory)-bytes+a.search.Bytes())
	s.spent, a.spent = s.spent.Plus(a.search.Stats().Minus(a.spent)), a.search.Stats()
	switch stop {
	case search.Exhausted:
		s.retire(f, a)
	case search.Full:
		if provisional {
			break
		}
		if largest.search.Bytes() < a.search.Bytes() {
			largest = a
		}
		s.sheds++
		if largest.shed = true; !largest.search.Shed() {
			s.retire(f, largest)
		}
	default:
	}
	return p, nil
}

// memory returns the arm that takes the most, and what all take.
func (s *schedule) memory() (largest *arm, bytes int64) {
	for _, f := range s.families {
		for _, a := range f.arms {
			if a.search != nil {
				if bytes += a.search.Bytes(); largest == nil || a.search.Bytes() > largest.search.Bytes() {
					largest = a
				}
			}
		}
	}
	return largest, bytes
}

// retire removes an arm that has run out. If it saw its whole space, then the
// spaces within that one have nothing to offer either, in any order.
func (s *schedule) retire(of *family, done *arm) {
	done.nearest, done.search, s.retired = done.search.Nearest(), nil, append(s.retired, done)
	for _, f := range s.families {
		within := !done.shed && !slices.ContainsFunc(of.config.Eval, search.Function.Prunes) && f.config.Dialect == of.config.Dialect && f.within(of)
		f.arms = slices.DeleteFunc(f.arms, func(a *arm) bool { return a == done || within && a.lines <= done.lines })
	}
}

// nearest returns the best partial programs of the few arms that have worked the most.
func (s *schedule) nearest() (programs []*ram.Program) {
	const few = 8
	arms := slices.Clone(s.retired)
	for _, f := range s.families {
		arms = append(arms, f.arms...)
	}
	slices.SortStableFunc(arms, func(a, b *arm) int { return cmp.Compare(b.spent.Work, a.spent.Work) })
	for _, a := range arms[:min(len(arms), few)] {
		if a.search != nil {
			a.nearest = a.search.Nearest()
		}
		programs = append(programs, a.nearest)
	}
	return programs
}
