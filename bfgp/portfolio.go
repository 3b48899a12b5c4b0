package bfgp

import (
	"cmp"
	"context"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/schedule"
	"bfgp/ram"
)

// portfolio is many line searches that share work and memory. Each family's
// smallest space gets the most, so the bounds grow as small spaces run out.
type portfolio struct {
	options  *Options
	examples *suite.Suite
	spent    search.Stats

	// These begin again when the examples come to need other instructions.
	needs    needs
	families []*family
	turns    schedule.Scheduler[*ram.Program]
	retired  []*arm
	finds    []*ram.Program // of the last round, not yet handed on
	sheds    int
	started  bool // some space was small enough to search
}

// needs is what, of the examples, decides the instructions that are searched.
type needs struct {
	variety               int
	givesAnswer, copyable bool
}

func needsOf(examples *suite.Suite) needs {
	return needs{alphabet.Variety(examples.Instances()), examples.GoalGivesAnswer(), examples.GoalCanBeCopied()}
}

// arm is the search of one family at one number of lines.
type arm struct {
	portfolio *portfolio
	family    *family
	lines     int
	entry     *schedule.Entry[*ram.Program]
	search    *search.Search // nil before its first turn and after its last
	spent     search.Stats
	threads   int // for its turn in this round
	memory    int64
	shed      bool
	nearest   *ram.Program
}

func newPortfolio(examples *suite.Suite, o *Options) *portfolio {
	p := &portfolio{options: o, examples: examples}
	if len(o.Tests) > 0 { // or no example will join
		p.needs = needsOf(examples)
	}
	p.open(families(examples, o))
	return p
}

// open gives each family an arm for each number of lines.
func (p *portfolio) open(families []*family) {
	p.families = families
	for _, f := range families {
		for lines := cmp.Or(p.options.Lines, fewestLines); lines <= cmp.Or(p.options.Lines, mostLines); lines++ {
			a := &arm{portfolio: p, family: f, lines: lines}
			a.entry = p.turns.Add(a, schedule.Share{Delay: f.delay, Shortest: shortestTurn, Longest: longestTurn})
			f.arms = append(f.arms, a)
		}
		f.weigh()
	}
}

// weigh gives an arm less work the more arms are below it. Each line more makes
// a space some ten times larger, but guidance often makes up for it.
func (f *family) weigh() {
	for rung, a := range f.arms {
		height := int64(rung + 1)
		a.entry.Weight = f.weight * height * (height + 2)
	}
}

// refresh forgets all searches if a new example needs instructions that they lack.
// Otherwise they take it up by themselves.
func (p *portfolio) refresh() {
	now := needsOf(p.examples)
	if now == p.needs {
		p.finds = slices.DeleteFunc(p.finds, func(found *ram.Program) bool {
			_, solved := p.examples.Solves(context.Background(), found)
			return !solved
		})
		return
	}
	o := *p.options
	o.Shard = search.Shard{} // other shards may lack them, and would deal other nodes
	*p = portfolio{options: &o, examples: p.examples, spent: p.spent, needs: now}
	p.open(families(p.examples, &o))
}

// next searches until a program solves the examples. It is OutOfEffort when its
// work in all reaches pause; only effort cuts a round short, so pauses change nothing.
func (p *portfolio) next(ctx context.Context, pause, effort int64) (*ram.Program, stop.Reason, error) {
	for {
		due := p.turns.Due()
		thrashing := p.sheds >= mostSheds && !hasDeadline(ctx)
		switch {
		case len(p.finds) > 0:
			found := p.finds[0]
			p.finds = p.finds[1:]
			return found, stop.Solved, nil
		case ctx.Err() != nil:
			return nil, stop.Cancelled, nil
		case thrashing, due == nil && p.sheds > 0:
			return nil, stop.OutOfMemory, nil
		case due == nil && !p.started && p.options.Method != Auto:
			return nil, stop.Exhausted, search.ErrTooManyInstructions
		case due == nil:
			return nil, stop.Exhausted, nil
		case p.spent.Work >= min(pause, effort):
			return nil, stop.OutOfEffort, nil
		}
		if err := p.round(ctx, effort-p.spent.Work); err != nil {
			return nil, stop.Exhausted, err
		}
	}
}

// memory returns the arm that takes the most, and what all take.
func (p *portfolio) memory() (largest *arm, bytes int64) {
	for _, f := range p.families {
		for _, a := range f.arms {
			if a.search == nil {
				continue
			}
			bytes += a.search.Bytes()
			if largest == nil || a.search.Bytes() > largest.search.Bytes() {
				largest = a
			}
		}
	}
	return largest, bytes
}

// shed has the largest search give up its least promising half.
func (p *portfolio) shed() {
	largest, _ := p.memory()
	p.sheds++
	largest.shed = true
	if !largest.search.Shed() {
		p.retire(largest)
	}
}

// retire removes an arm that has run out. If it saw its whole space, then the
// spaces within that one have nothing to offer either, in any order.
func (p *portfolio) retire(done *arm) {
	done.nearest, done.search = done.search.Nearest(), nil
	p.retired = append(p.retired, done)
	config := done.family.config
	complete := !done.shed && !slices.ContainsFunc(config.Eval, search.Function.Prunes)
	p.drop(func(a *arm) bool {
		within := a.lines <= done.lines && a.family.config.Dialect == config.Dialect && a.family.within(done.family)
		return a == done || complete && within
	})
}

// drop gives some arms no further turn, and those above them more work.
func (p *portfolio) drop(gone func(*arm) bool) {
	for _, f := range p.families {
		kept := f.arms[:0]
		for _, a := range f.arms {
			if gone(a) {
				p.turns.Remove(a.entry)
			} else {
				kept = append(kept, a)
			}
		}
		clear(f.arms[len(kept):]) // or their nodes would stay in memory
		f.arms = kept
		f.weigh()
	}
}

// nearest returns the best partial programs of the few arms that have worked the most.
func (p *portfolio) nearest() (programs []*ram.Program) {
	arms := slices.Clone(p.retired)
	for _, f := range p.families {
		arms = append(arms, f.arms...)
	}
	slices.SortStableFunc(arms, func(a, b *arm) int { return cmp.Compare(b.spent.Work, a.spent.Work) })
	for _, a := range arms[:min(len(arms), mostNearest)] {
		if a.search != nil {
			a.nearest = a.search.Nearest()
		}
		programs = append(programs, a.nearest)
	}
	return programs
}
