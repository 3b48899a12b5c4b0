// Package sketch finds a program with the help of a language model. The model
// proposes pseudo-code, the search fills its holes and mends small slips, and
// the first example that still fails goes back to the model.
//
// A reply is only ever parsed, and then run on the pointer machine. Prompts
// hold the domain and its examples, and nothing written for any one domain.
// Budgets count work and not time, so the same replies give the same result.
package sketch

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"bfgp/internal/llm/model"
	"bfgp/internal/llm/refine"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Model is a language model. Each prompt stands alone.
type Model interface {
	// Ask returns the reply, and the tokens that it and the prompt cost, or 0 to
	// have them estimated. Any error but the two below ends the synthesis.
	Ask(ctx context.Context, prompt string) (reply string, tokens int, err error)
}

var (
	// ErrTooLong from a Model makes Synthesize try a shorter prompt.
	ErrTooLong = model.ErrTooLong
	// ErrCutOff from a Model says that the reply beside it is incomplete.
	ErrCutOff = model.ErrCutOff
)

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

// Stop is why a synthesis ended.
type Stop string

// The reasons to stop.
const (
	Accepted    = Stop(refine.Accepted) // a program passed every check
	OutOfRounds = Stop(refine.OutOfRounds)
	OutOfTokens = Stop(refine.OutOfTokens)
	Cancelled   = Stop(refine.Cancelled) // the context ended
	Failed      = Stop(refine.Failed)    // the model returned an error
)

// Result is the best program found, and what it took.
type Result struct {
	Stop    Stop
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
		return Result{Stop: Failed}, errors.New("sketching needs a model and at least one example")
	}
	return newSynthesis(text, examples, options).run(ctx)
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
	result := Result{Stop: Stop(run.Stop), Rounds: len(run.Attempts), Tokens: run.Tokens, Mended: s.mended}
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
	options  Options
	domain   *pointers.Domain
	text     string
	examples []*pointers.Instance // smallest first
	shuffled []*pointers.Instance // copies of them, smallest first
	padded   *pointers.Instance   // the largest, with many idle objects
	effort   int64                // of a new root
	roots    []*root
	mended   int
}

func newSynthesis(text string, examples []*pointers.Instance, options Options) *synthesis {
	examples = withoutFolders(examples)
	slices.SortStableFunc(examples, func(a, b *pointers.Instance) int {
		return cmp.Or(a.Size()-b.Size(), extent(a)-extent(b))
	})
	return &synthesis{
		options: options, domain: examples[0].Domain, text: text,
		examples: examples, shuffled: shuffledCopies(examples, options.Seed), padded: padded(examples),
		effort: firstEffort,
	}
}
