// Package refine is the propose-check-repair loop: a model writes code, a
// checker refutes it, and the counterexample goes back with every earlier
// attempt. It knows nothing of what the code is for.
//
// Prompts stand alone and depend only on the job and the earlier replies, so a
// recorded run repeats exactly if its checker does.
package refine

import (
	"context"
	"errors"
	"strings"

	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/model"
)

// DefaultRounds is the number of replies asked for when Options.Rounds is 0.
const DefaultRounds = 8

// Job is something for a model to write. C is a checked candidate with its score.
type Job[C any] struct {
	// Brief is the first prompt, and the start of every other. Its first line
	// names the job. Brevity rises from 0 to MaxBrevity while the model finds
	// prompts too long; each step should halve the examples.
	Brief func(brevity int) string
	// Request ends every prompt, and says what to reply with.
	Request string
	// Language is the tag of the fenced block that holds the code.
	Language string
	// Check judges the code of one reply. Whatever is wrong with the code is a
	// Verdict; an error ends the loop. If ctx ends first, Check returns what it has.
	Check func(ctx context.Context, code string) (Verdict[C], error)
	// Better reports whether a is strictly better than b.
	Better func(a, b C) bool
}

// Verdict is what a checker made of some code.
type Verdict[C any] struct {
	Candidate *C   // nil if the code could not be read or built
	Accepted  bool // the candidate is good enough to stop at
	// Summary is the outcome in a line or a few. It stays in every later prompt.
	Summary string
	// Detail is the counterexample in full, shown for the latest attempt only.
	Detail string
}

// Attempt is one reply and its verdict.
type Attempt[C any] struct {
	Round int    // from 1
	Words string // what the reply said before its code
	Code  string
	Verdict[C]
}

// Options bound a run.
type Options struct {
	Model  model.Model
	Rounds int // the most replies; 0 is DefaultRounds, or Samples if that is more
	// Tokens, unless 0, stops the loop before a prompt that would pass it. The
	// last reply may overshoot.
	Tokens int
	// Samples makes the first so many rounds independent: each gets the first
	// prompt, and all are checked even if one is accepted. Later rounds repair.
	Samples  int
	Progress func(Event) // may be nil
}

// Event says that a round has begun, or with a Summary that it has ended.
type Event struct {
	Round, Tokens int
	Summary       string
}

// Result is a run so far.
type Result[C any] struct {
	Stop     stop.Reason
	Best     *Attempt[C]  // nil if no attempt had a Candidate
	Attempts []Attempt[C] // one a round
	Tokens   int          // estimated where the model does not count them
}

// Run asks and checks until a candidate is accepted or a budget ends. The
// result holds the best attempt even when there is an error.
func Run[C any](ctx context.Context, job Job[C], options Options) (Result[C], error) {
	if options.Rounds <= 0 {
		options.Rounds = max(DefaultRounds, options.Samples)
	}
	if options.Progress == nil {
		options.Progress = func(Event) {}
	}
	l := &loop[C]{job: job, options: options}
	var err error
	for err == nil && ctx.Err() == nil && len(l.Attempts) < options.Rounds && (l.sampling() || !l.accepted()) {
		err = l.round(ctx)
	}
	switch {
	case err != nil && ctx.Err() == nil && !errors.Is(err, errOutOfTokens):
		l.Stop = stop.NoReply
		return l.Result, err
	case l.accepted():
		l.Stop = stop.Solved
	case ctx.Err() != nil:
		l.Stop = stop.Cancelled
	case err != nil:
		l.Stop = stop.OutOfTokens
	default:
		l.Stop = stop.OutOfRounds
	}
	return l.Result, nil
}

var errOutOfTokens = errors.New("out of tokens")

type loop[C any] struct {
	Result[C]
	job     Job[C]
	options Options
	brevity int
}

func (l *loop[C]) sampling() bool { return len(l.Attempts) < l.options.Samples }

func (l *loop[C]) accepted() bool { return l.Best != nil && l.Best.Accepted }

func (l *loop[C]) round(ctx context.Context) error {
	a := Attempt[C]{Round: len(l.Attempts) + 1}
	reply, err := l.ask(ctx)
	cutOff := errors.Is(err, model.ErrCutOff)
	if err != nil && !cutOff {
		return err
	}
	err = l.judge(ctx, &a, reply, cutOff)
	l.Attempts = append(l.Attempts, a)
	if err != nil {
		return err
	}
	if a.Candidate != nil && l.improves(&a) {
		l.Best = &a
	}
	l.options.Progress(Event{Round: a.Round, Tokens: l.Tokens, Summary: a.Summary})
	return nil
}

func (l *loop[C]) improves(a *Attempt[C]) bool {
	if l.Best == nil || a.Accepted != l.Best.Accepted {
		return l.Best == nil || a.Accepted
	}
	return l.job.Better(*a.Candidate, *l.Best.Candidate)
}

// ask sends the next prompt, ever shorter while the model refuses its length.
func (l *loop[C]) ask(ctx context.Context) (string, error) {
	for {
		prompt := l.prompt()
		if l.options.Tokens > 0 && l.Tokens+model.Estimate(prompt) > l.options.Tokens {
			return "", errOutOfTokens
		}
		l.options.Progress(Event{Round: len(l.Attempts) + 1, Tokens: l.Tokens})
		reply, tokens, err := l.options.Model.Ask(ctx, prompt)
		if tokens <= 0 && (err == nil || errors.Is(err, model.ErrCutOff)) {
			tokens = model.Estimate(prompt) + model.Estimate(reply)
		}
		l.Tokens += tokens
		if !errors.Is(err, model.ErrTooLong) {
			return reply, err
		}
		shortened := l.shorten(prompt)
		if !shortened {
			return reply, err
		}
	}
}

// shorten raises the brevity until the prompt changes: small examples fit at first.
func (l *loop[C]) shorten(prompt string) bool {
	for l.brevity < MaxBrevity {
		l.brevity++
		if l.prompt() != prompt {
			return true
		}
	}
	return false
}

func (l *loop[C]) judge(ctx context.Context, a *Attempt[C], reply string, cutOff bool) (err error) {
	parts := split(reply, l.job.Language)
	switch {
	case cutOff && !parts.closed:
		a.Summary = "The reply was cut off before its code ended. Reply more briefly."
	case strings.TrimSpace(parts.code) == "":
		a.Summary = "The reply was empty, or its code block was."
	default:
		a.Words, a.Code = parts.words, parts.code
		a.Verdict, err = l.job.Check(ctx, a.Code)
		// Bare code is welcome: a chat window's copy button leaves out the fences.
		if !parts.fenced && a.Candidate == nil {
			a.Words, a.Code = a.Code, ""
			a.Verdict = Verdict[C]{Summary: "The reply held no code in a fenced block."}
		}
	}
	return err
}
