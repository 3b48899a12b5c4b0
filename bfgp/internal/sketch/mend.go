package sketch

import (
	"context"
	"fmt"
	"strings"

	"bfgp/bfgp/repair"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/schedule"
	"bfgp/ram"
)

// firstEffort is what the search spends on a new sketch: a few seconds, which
// is little beside the time and price of another reply.
const firstEffort = 1_000_000_000

// mending is a sketch as the search changed it.
type mending struct {
	candidate
	text, edits string
}

func (m *mending) mended() bool { return m != nil && m.flaw() <= tooSlow }

// passesHoleOf reports whether a sketch stops at a hole, and its mending gets further.
func (m *mending) passesHoleOf(sketch *candidate) bool {
	further := m.witness.Status != ram.Undefined || better(m.candidate, *sketch)
	return sketch.witness.Status == ram.Undefined && further
}

// mend searches around a new sketch and, if that fails, again around the best
// of the earlier ones that have had the least search. It returns nil if nothing
// was changed.
func (s *synthesis) mend(ctx context.Context, c *candidate) (*mending, error) {
	earlier := s.roots.Due()
	fresh := s.roots.Add(&root{*c, s, s.effort}, schedule.Share{})
	first, err := s.roots.Give(ctx, fresh, 0)
	if err != nil || first.Found.mended() || earlier == nil {
		return first.Found, err
	}
	second, err := s.roots.Give(ctx, earlier, 0)
	if !second.Found.mended() {
		return first.Found, err
	}
	second.Found.edits = "in an earlier attempt, " + second.Found.edits
	return second.Found, nil
}

// root is a sketch that the search has not yet mended: a source of mendings.
type root struct {
	candidate
	synthesis *synthesis
	effort    int64 // for its next turn
}

// Advance repairs the sketch afresh, so it sets its own work: twice that of its last turn.
func (r *root) Advance(ctx context.Context, _ int64) (schedule.Turn[*mending], error) {
	s := r.synthesis
	examples := s.suite.Instances()
	if !r.mayUseOrder {
		examples = append(examples, suite.Instances(s.suite.Shuffled(s.shuffles()))...)
	}
	options := repair.Options{Threads: s.options.Threads, GoalBlind: s.options.GoalBlind, Effort: r.effort}
	var result repair.Result
	var err error
	if r.tree != nil {
		result, err = repair.Tree(ctx, r.tree, examples, options)
	} else {
		result, err = repair.Listing(ctx, r.program, examples, options)
	}
	turn := schedule.Turn[*mending]{Stop: stop.Exhausted, Work: r.effort}
	if result.Stop == stop.OutOfEffort {
		turn.Stop = stop.OutOfEffort
		r.effort *= 2
	}
	if err == nil && len(result.Edits) > 0 {
		turn.Found, err = r.reread(ctx, result)
	}
	return turn, err
}

// reread judges a repair as if the model had written it, so that it has line numbers.
func (r *root) reread(ctx context.Context, result repair.Result) (*mending, error) {
	text := result.Program.String()
	if result.Tree != nil {
		text = result.Tree.String()
	}
	c, err := r.synthesis.read(text)
	if err != nil {
		return nil, fmt.Errorf("reading a mended sketch: %w", err)
	}
	c.mayUseOrder = r.mayUseOrder
	r.synthesis.judge(ctx, c)
	edits := make([]string, len(result.Edits))
	for i, edit := range result.Edits {
		edits[i] = edit.String()
	}
	return &mending{*c, text, strings.Join(edits, "; ")}, nil
}
