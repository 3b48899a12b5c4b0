package bfgp

import (
	"context"

	"bfgp/bfgp/internal/sketch"
)

// sketch is the source that asks the model, in one turn, within what is left of its rounds and tokens.
func (s *synthesis) sketch(ctx context.Context, _ int64) (turn, error) {
	total := &s.result
	total.Status = OutOfRounds // unless something else ends it
	if total.Rounds >= s.Rounds {
		return ending(nil, 0), nil
	}
	o := sketch.Options{
		Model: s.Model, Rounds: s.Rounds - total.Rounds, GoalBlind: s.GoalBlind, Threads: s.Threads, Seed: s.Seed,
		Progress: func(p sketch.Progress) {
			p.Round, p.Tokens = p.Round+total.Rounds, p.Tokens+total.Tokens
			s.Progress(Progress{Method: Sketch, Round: p})
		},
	}
	if s.Tokens > 0 {
		o.Tokens = max(s.Tokens-total.Tokens, 1)
	}
	r, err := sketch.Synthesize(ctx, s.text, s.suite.Instances(), o)
	total.Rounds, total.Tokens, total.Mended = total.Rounds+r.Rounds, total.Tokens+r.Tokens, total.Mended+r.Mended
	if r.Stop == OutOfTokens || r.Stop == NoReply {
		total.Status = r.Stop
	}
	if !r.Solved || err != nil {
		s.keep(ctx, Sketch, r.Tree, r.Program)
		return ending(nil, 0), err
	}
	return ending(&candidate{method: Sketch, program: r.Program, tree: r.Tree, ordered: r.DependsOnOrder, cost: cost{slow: r.Slow}}, 0), nil
}
