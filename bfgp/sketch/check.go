package sketch

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bfgp/bfgp/repair"
	"bfgp/internal/llm/refine"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

// firstEffort is what the search spends on a new sketch: a few seconds, which
// is little beside the time and price of another reply.
const firstEffort = 1_000_000_000

// root is a sketch that the search has not yet mended.
type root struct {
	candidate
	effort int64 // for its next turn
}

// check judges one reply, and searches around it before it is given up.
func (s *synthesis) check(ctx context.Context, code string) (refine.Verdict[candidate], error) {
	c, err := s.read(code)
	if err != nil {
		return unreadable(code, err), nil
	}
	if c.tree != nil && len(c.tree.Body) == 0 {
		return refine.Verdict[candidate]{Summary: "The program has no statements."}, nil
	}
	if s.options.GoalBlind && c.program.ReadsGoal() {
		return refine.Verdict[candidate]{Summary: "Refused: the program uses `goal`, which is hidden from it."}, nil
	}
	if err := s.judge(ctx, c); err != nil {
		return refine.Verdict[candidate]{}, err
	}
	if c.flaw() <= tooSlow || ctx.Err() != nil {
		return s.verdict(ctx, c), nil
	}

	fresh := &root{*c, s.effort}
	found, err := s.mend(ctx, fresh)
	if earlier := s.nextRoot(); err == nil && !found.mended() && earlier != nil {
		var other *mending
		if other, err = s.mend(ctx, earlier); other.mended() {
			other.edits = "in an earlier attempt, " + other.edits
			found = other
		}
	}
	s.roots = append(s.roots, fresh)
	switch {
	case err != nil:
		return refine.Verdict[candidate]{}, err
	case found.mended():
		s.mended++
	case found == nil || c.witness.status != ram.Undefined || found.witness.status == ram.Undefined && !better(found.candidate, *c):
		// A half-mended program would only confuse its author, unless all that
		// can be said of the sketch is that it stops at a hole.
		return s.verdict(ctx, c), nil
	}
	v := s.verdict(ctx, &found.candidate)
	v.Summary = fmt.Sprintf("The search made changes (%s). %s", found.edits, v.Summary)
	v.Detail = "Line numbers refer to the changed program:\n\n" + refine.Fence(language, found.text) + "\n\n" + v.Detail
	return v, nil
}

// read parses pseudo-code or a listing.
func (s *synthesis) read(code string) (*candidate, error) {
	c := &candidate{mayUseOrder: s.domain.Numeric() || strings.Contains(strings.ToLower(code), orderMark)}
	var err error
	if c.program, c.tree, err = pseudo.Load(s.domain, "program", code); err == nil && c.tree != nil {
		c.program, c.source, err = validate.Lower(c.tree)
	}
	return c, err
}

// nextRoot chooses the earlier sketch that gets another turn: the best of those
// that have had the fewest.
func (s *synthesis) nextRoot() *root {
	var next *root
	for _, r := range s.roots {
		if r.effort > 0 && (next == nil || r.effort < next.effort || r.effort == next.effort && better(r.candidate, next.candidate)) {
			next = r
		}
	}
	return next
}

// mending is a sketch as the search changed it.
type mending struct {
	candidate
	text, edits string
}

func (m *mending) mended() bool { return m != nil && m.flaw() <= tooSlow }

// mend gives a root its turn, and doubles its effort for the next. It returns
// nil if the search changed nothing.
func (s *synthesis) mend(ctx context.Context, r *root) (*mending, error) {
	examples := s.examples
	if !r.mayUseOrder {
		examples = slices.Concat(examples, s.shuffled)
	}
	options := repair.Options{Threads: s.options.Threads, GoalBlind: s.options.GoalBlind, Effort: r.effort}
	var result repair.Result
	var err error
	if r.tree != nil {
		result, err = repair.Tree(ctx, r.tree, examples, options)
	} else {
		result, err = repair.Listing(ctx, r.program, examples, options)
	}
	if r.effort *= 2; result.Stop != repair.OutOfEffort {
		r.effort = 0
	}
	if err != nil || len(result.Edits) == 0 {
		return nil, err
	}

	text := result.Program.String()
	if result.Tree != nil {
		text = result.Tree.String()
	}
	c, err := s.read(text) // afresh, for the line numbers
	if err != nil {
		return nil, fmt.Errorf("reading a mended sketch: %w", err)
	}
	c.mayUseOrder = r.mayUseOrder
	if err := s.judge(ctx, c); err != nil {
		return nil, err
	}
	edits := make([]string, len(result.Edits))
	for i, edit := range result.Edits {
		edits[i] = edit.String()
	}
	return &mending{*c, text, strings.Join(edits, "; ")}, nil
}
