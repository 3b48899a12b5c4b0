package sketch

import (
	"context"
	"fmt"
	"strings"

	"bfgp/internal/llm/refine"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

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
	s.judge(ctx, c)
	if c.flaw() <= tooSlow || ctx.Err() != nil {
		return s.verdict(ctx, c), nil
	}

	found, err := s.mend(ctx, c)
	switch {
	case err != nil:
		return refine.Verdict[candidate]{}, err
	case found.mended():
		s.mended++
	case found == nil || !found.passesHoleOf(c):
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
	c := &candidate{mayUseOrder: s.suite.OrderMatters() || strings.Contains(strings.ToLower(code), orderMark)}
	var err error
	c.program, c.tree, err = pseudo.Load(s.suite.Domain, "program", code)
	if err == nil && c.tree != nil {
		c.program, c.source, err = validate.Lower(c.tree)
	}
	return c, err
}
