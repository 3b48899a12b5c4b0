// Package sketch finds a program with the help of a language model. The model
// proposes pseudo-code, the search fills its holes and mends small slips, and
// the first example that still fails goes back to the model.
//
// A reply is only ever parsed, and then run on the pointer machine. Prompts
// hold the domain and its examples, and nothing written for any one domain.
// Budgets count work and not time, so the same replies give the same result.
package sketch

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
	"bfgp/internal/program/suite"
	"bfgp/internal/work/schedule"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Model is a language model. Each prompt stands alone.
type Model interface {
	// Ask returns the reply, and the tokens that it and the prompt cost, or 0 to
	// have them estimated. Any error but model.ErrTooLong and model.ErrCutOff ends the synthesis.
	Ask(ctx context.Context, prompt string) (reply string, tokens int, err error)
}

// Options configure Synthesize. Only Model is required.
type Options struct {
	Model  Model
	Rounds int // the most replies to ask for; 0 is 8
	// Tokens, unless 0, stops the synthesis before a prompt that would pass it.
	Tokens    int
	GoalBlind bool   // refuse programs that read the goal
	Threads   int    // 0 is all cores
	Seed      uint64 // of the shuffled copies of the examples
	Progress  func(Progress)
}

// Progress says that a round has begun, or with a Summary that it has ended.
type Progress struct {
	Round, Tokens int
	Summary       string
}

// Result is the best program found, and what it took.
type Result struct {
	Stop    stop.Reason
	Program *ram.Program // nil if no reply held a program
	Tree    *pseudo.Tree // the same with the model's names and comments; nil for a listing
	// Solved says that Program solves every example. Without Accepted it may
	// still be Slow, or depend on an order that the model did not say it needs.
	Solved bool
	// Passed counts the examples that Program solves, smallest first, up to its first failure.
	Passed         int
	DependsOnOrder bool   // it fails on a copy of an example with the objects shuffled
	Slow           bool   // it would be far too slow on large problems
	Summary        string // the verdict on Program, in words

	Rounds, Tokens int
	Mended         int // sketches that the search made solve every example
}

// Synthesize asks the model for a program that solves all examples. The text
// is the source of their domain. With an error from the model, the result
// still holds the best program so far.
func Synthesize(ctx context.Context, text string, examples []*pointers.Instance, options Options) (Result, error) {
	if options.Model == nil || len(examples) == 0 {
		return Result{Stop: stop.NoReply}, errors.New("sketching needs a model and at least one example")
	}
	s, err := newSynthesis(text, examples, options)
	if err != nil {
		return Result{Stop: stop.NoReply}, err
	}
	return s.run(ctx)
}

func (s *synthesis) run(ctx context.Context) (Result, error) {
	options := s.options
	loop := refine.Options{Model: options.Model, Rounds: options.Rounds, Tokens: options.Tokens}
	if options.Progress != nil {
		loop.Progress = func(e refine.Event) { options.Progress(Progress(e)) }
	}
	run, err := refine.Run(ctx, refine.Job[candidate]{
		Brief: s.brief, Request: request, Language: language, Check: s.check, Better: better,
	}, loop)
	result := Result{Stop: run.Stop, Rounds: len(run.Attempts), Tokens: run.Tokens, Mended: s.mended}
	if run.Best != nil {
		c := run.Best.Candidate
		result.Program, result.Tree, result.Summary = c.program, c.tree, run.Best.Summary
		result.Solved, result.Passed = c.solved, c.passed
		result.DependsOnOrder, result.Slow = c.dependsOnOrder, c.slow
	}
	return result, err
}

// synthesis is the state of one call of Synthesize.
type synthesis struct {
	options Options
	text    string
	suite   *suite.Suite
	effort  int64                        // of a new root
	roots   schedule.Scheduler[*mending] // the sketches that more search might mend
	mended  int
}

func newSynthesis(text string, instances []*pointers.Instance, options Options) (*synthesis, error) {
	instances = withoutFolders(instances)
	// Of those with as many objects, the shortest is the best to show.
	slices.SortStableFunc(instances, func(a, b *pointers.Instance) int { return suite.Extent(a) - suite.Extent(b) })
	examples, err := suite.New(instances)
	if err != nil {
		return nil, err
	}
	examples.Seed = options.Seed
	s := &synthesis{options: options, text: text, suite: examples, effort: firstEffort}
	s.roots.Prefer = func(a, b schedule.Source[*mending]) bool { return better(a.(*root).candidate, b.(*root).candidate) }
	return s, nil
}

// withoutFolders keeps the user's paths, by which examples may be named, out of
// the prompts. A transcript then also repeats from any folder.
func withoutFolders(examples []*pointers.Instance) []*pointers.Instance {
	copies := make([]*pointers.Instance, len(examples))
	for i, in := range examples {
		renamed := *in
		renamed.Name = filepath.Base(in.Name)
		copies[i] = &renamed
	}
	return copies
}
