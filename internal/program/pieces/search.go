// Package pieces builds programs for any numeric domain as short loops in a row.
//
// A piece is one loop around one action. The search runs each piece on a few small examples,
// keeps one sequence for each distinct outcome (observational equivalence), and goes on from
// the outcomes that are nearest to the goals. An outcome is a set of instances like any
// other, so the line search can finish from it too. No piece reads the goal.
package pieces

import (
	"context"
	"encoding/binary"
	"hash/maphash"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/queue"
	"bfgp/internal/work/schedule"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

const (
	// mostPieces are written for a domain, and mostStages of them stand in a row.
	mostPieces, mostStages = 3000, 3
	// Outcomes are compared on so many examples: the largest that have at most smallSize objects.
	sampleSize, smallSize = 3, 10
	// mostAtoms that actions can change may an example have, since an outcome lists them all.
	mostAtoms = 10_000
	// What it takes to compile a piece and to start a run of it, in work.
	parseWork, startWork = 40_000, 600
)

// Applies reports whether the examples have whole numbers alone, no rules, and few enough atoms.
func Applies(examples *suite.Suite) bool {
	unfit := func(e *suite.Example) bool { return e.Fractional() || atomCount(e.Instance) > mostAtoms }
	return len(examples.Domain.Strata) == 0 && !slices.ContainsFunc(examples.Examples(), unfit)
}

type piece struct {
	text    string
	program *ram.Program
}

// Stage is some pieces in a row.
type Stage struct {
	Text   string // pseudo-code
	pieces []*piece
}

// Search is a source of stages that solve a sample of the examples.
type Search struct {
	examples *suite.Suite
	sample   []*suite.Example
	pieces   []*piece
	open     queue.Heap[Stage]
	seen     map[uint64]struct{}
	seed     maphash.Seed
	solved   []Stage
	work     int64
	firsts   queue.Heap[Stage]
}

// New compiles the pieces of a domain to which the search Applies, and tries each alone.
func New(ctx context.Context, examples *suite.Suite) (*Search, error) {
	all := examples.Examples()
	small := max(sampleSize, slices.IndexFunc(all, func(e *suite.Example) bool { return e.Size() > smallSize }))
	if all[len(all)-1].Size() <= smallSize || small > len(all) {
		small = len(all)
	}
	s := &Search{examples: examples, sample: all[max(small-sampleSize, 0):small], seen: map[uint64]struct{}{}, seed: maphash.MakeSeed()}
	for _, text := range append([]string{"pass\n"}, texts(examples.Domain)...) {
		tree, err := pseudo.Parse(examples.Domain, "", text)
		if err != nil {
			return nil, err
		}
		p, err := tree.Lower()
		if err != nil || ctx.Err() != nil {
			return s, err
		}
		s.pieces, s.work = append(s.pieces, &piece{text, p}), s.work+parseWork
	}
	s.outcome(ctx, s.pieces[0], s.sample) // so that a piece which does nothing is not new
	s.pieces = s.pieces[1:]
	return s, s.expand(ctx, Stage{})
}

// Firsts takes up to so many single pieces, those that lead nearest to the goals first.
func (s *Search) Firsts(most int) (stages []Stage) {
	for len(stages) < most && s.firsts.Len() > 0 {
		_, stage := s.firsts.Pop()
		stages = append(stages, stage)
	}
	return stages
}

// Advance tries longer stages.
func (s *Search) Advance(ctx context.Context, work int64) (last schedule.Turn[string], err error) {
	for len(s.solved) == 0 && s.open.Len() > 0 && s.work < work && err == nil && ctx.Err() == nil {
		_, stage := s.open.Pop()
		err = s.expand(ctx, stage)
	}
	last.Work, s.work = s.work, 0
	switch {
	case len(s.solved) > 0:
		last.Stop, last.Found, s.solved = stop.Solved, s.solved[0].Text, s.solved[1:]
	case s.open.Len() > 0:
		last.Stop = stop.OutOfEffort
	default:
		last.Stop = stop.Exhausted
	}
	return last, err
}

// expand tries each piece after a stage.
func (s *Search) expand(ctx context.Context, stage Stage) error {
	from, err := s.After(ctx, stage, s.sample)
	if from == nil {
		return err
	}
	for _, p := range s.pieces {
		longer := Stage{stage.Text + p.text, append(slices.Clip(stage.pieces), p)}
		if len(longer.pieces) == mostStages {
			verdict := suite.Judge(ctx, p.program, from.Examples(), suite.Cubic)
			s.work += verdict.Work + startWork
			if verdict.Solved() {
				s.solved = append(s.solved, longer)
			}
			continue
		}
		unmet, fresh := s.outcome(ctx, p, from.Examples())
		key := queue.Key{First: float64(len(longer.pieces)), Second: float64(unmet), Tie: int64(len(s.seen))}
		switch {
		case unmet == 0:
			s.solved = append(s.solved, longer)
		case fresh && len(stage.pieces) == 0:
			s.firsts.Push(key, longer)
			s.open.Push(key, longer)
		case fresh:
			s.open.Push(key, longer)
		}
	}
	return nil
}

// outcome runs a piece. It gives the distance to the goals, and reports whether no earlier stage ended so.
func (s *Search) outcome(ctx context.Context, p *piece, examples []*suite.Example) (unmet int64, fresh bool) {
	var state []byte
	for _, e := range examples {
		ended := s.run(ctx, p, e, func(m *ram.Machine) {
			unmet += m.Unmet()
			for f, args := range changingAtoms(e.Instance) {
				value, _ := m.Value(f, args...)
				state = binary.AppendVarint(state, value)
			}
		})
		if !ended {
			return -1, false
		}
	}
	s.work += int64(len(state))
	fingerprint := maphash.Bytes(s.seed, state)
	_, old := s.seen[fingerprint]
	s.seen[fingerprint] = struct{}{}
	return unmet, !old
}

// run lends look the machine, if a piece comes to its end on an example.
func (s *Search) run(ctx context.Context, p *piece, e *suite.Example, look func(*ram.Machine)) (ended bool) {
	run := e.Inspect(ctx, p.program, suite.Inspection{Work: suite.Budget(e), Look: func(m *ram.Machine, run suite.Run) {
		ended = run.Status == ram.Solved || run.Status == ram.Incorrect
		if ended {
			look(m)
		}
	}})
	s.work += run.Work + startWork
	return ended
}

// After returns some examples as a stage leaves them, or nil if it fails on one.
func (s *Search) After(ctx context.Context, stage Stage, examples []*suite.Example) (after *suite.Suite, err error) {
	instances := suite.Instances(examples)
	for _, p := range stage.pieces {
		for i, e := range examples {
			if !s.run(ctx, p, e, func(m *ram.Machine) { instances[i] = resumed(e.Instance, m) }) {
				return nil, nil
			}
		}
		after, err = suite.New(instances)
		if err != nil {
			return nil, err
		}
		examples = after.Examples()
	}
	if after == nil {
		return suite.New(instances)
	}
	return after, nil
}

// resumed is an instance that starts where a machine has halted on another.
func resumed(in *pointers.Instance, m *ram.Machine) *pointers.Instance {
	next := pointers.NewInstance(in.Domain, in.Name, in.Objects)
	next.Goal, next.Metric = in.Goal, in.Metric
	for f := range in.Init {
		if !changes(in.Domain, pointers.FuncID(f)) {
			next.Init[f] = in.Init[f]
		}
	}
	for f, args := range changingAtoms(in) {
		value, defined := m.Value(f, args...)
		if defined && (value != 0 || in.Domain.Functions[f].Kind == pointers.Number) {
			next.Init[f].Append(value, args...)
		}
	}
	return next
}
