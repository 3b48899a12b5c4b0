package heuristic

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Strategy is how a synthesis for PDDL judges candidates, and what it tells the model.
type Strategy string

// The paper's method and its two baselines.
const (
	Direct   Strategy = "direct"   // repair from a state that shows the heuristic not to be direct
	Coverage Strategy = "coverage" // repair from the number of tasks solved
	Sample   Strategy = "sample"   // independent replies, of which the one that solves most wins
)

// Options steer a synthesis.
type Options struct {
	refine.Options // for Sample, every round is a sample
	Budget
	Compiler sandbox.Compiler
	Hint     string                // the user's advice to the model; may be empty
	Checked  func(done, total int) // hears of each trial; may be nil

	// For PDDL only.
	Strategy Strategy
	Search   explore.Options // what the baselines solve with
}

// Score is the trials that a heuristic passed.
type Score struct{ Passed []Trial }

func scoreOf(trials []Trial) Score {
	return Score{slices.DeleteFunc(slices.Clone(trials), Trial.Failed)}
}

// Unrefuted counts those whose check ran out of time or memory.
func (s Score) Unrefuted() (n int) {
	for _, t := range s.Passed {
		if t.Finding == explore.Unrefuted {
			n++
		}
	}
	return n
}

// Synthesis is a run of the model, and its best heuristic.
type Synthesis struct {
	refine.Result[Score]
	Tasks int // how many a heuristic had to pass
}

// Synthesize has a model write a heuristic for a domain, of which it is given the
// text and some tasks. It asks nothing of the model unless it can build the reply.
func Synthesize(ctx context.Context, domainText string, tasks []*pointers.Instance, options Options) (Synthesis, error) {
	if len(tasks) == 0 {
		return Synthesis{Result: refine.Result[Score]{Stop: stop.NoReply}}, errors.New("there are no tasks to learn from")
	}
	s := &synthesizer{Options: options, format: FormatOf(tasks[0]), domainText: domainText}
	s.criterion, s.tasks = s.format.prepare(&s.Options, smallestFirst(tasks))
	err := s.Compiler.Probe(ctx)
	if err != nil && ctx.Err() == nil {
		return Synthesis{refine.Result[Score]{Stop: stop.NoReply}, len(s.tasks)}, err
	}
	result, err := refine.Run(ctx, refine.Job[Score]{
		Brief: s.brief, Request: s.format.wording().request, Language: "go", Check: s.judge, Better: s.better,
	}, s.Options.Options)
	return Synthesis{result, len(s.tasks)}, err
}

// synthesizer is the state of one call of Synthesize.
type synthesizer struct {
	Options
	format     Format
	criterion  criterion
	domainText string
	tasks      []*pointers.Instance // smallest first
}

// judge builds the code of a reply, and tries it on the tasks.
func (s *synthesizer) judge(ctx context.Context, code string) (v refine.Verdict[Score], err error) {
	h, err := compile(ctx, s.format, "heuristic.go", code, s.Compiler)
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
		v.Summary, v.Detail = "The file "+string(fault.Kind)+".", refine.Fence("text", fault.Detail)
		return v, nil
	} else if err != nil {
		return v, err
	}
	var trials []Trial
	err = tryAll(ctx, s.criterion, h, s.tasks, s.Budget, func(t Trial) {
		trials = append(trials, t)
		if s.Checked != nil {
			s.Checked(len(trials), len(s.tasks))
		}
	})
	score := scoreOf(trials)
	v.Candidate, v.Accepted = &score, len(score.Passed) == len(s.tasks)
	v.Summary, v.Detail = s.criterion.feedback(trials, len(s.tasks))
	return v, err
}

// better prefers the heuristic that passed more tasks, and leaves ties to the criterion.
func (s *synthesizer) better(a, b Score) bool {
	return cmp.Or(len(b.Passed)-len(a.Passed), s.criterion.compare(a.Passed, b.Passed)) < 0
}
