// Package model asks a language model for text: over an OpenAI-compatible
// endpoint, through a command, or from a transcript of plain files.
//
// Each prompt stands alone, so a model keeps no conversation. A reply is only
// returned, never run, and no API key appears in an error, a reply or a file.
// A failure that may pass by itself is an outage.Err, and is never recorded.
package model

import (
	"context"
	"errors"
	"time"
)

// Model answers prompts. The signature has only built-in types, so that public
// packages can declare the same interface.
type Model interface {
	// Ask returns the reply and the tokens that it and the prompt cost, or 0 if
	// that is unknown. With ErrCutOff it returns both as well.
	Ask(ctx context.Context, prompt string) (reply string, tokens int, err error)
}

var (
	// ErrTooLong means that a shorter prompt may succeed.
	ErrTooLong = errors.New("the prompt is too long for the model")
	// ErrCutOff comes with the start of a reply that reached the model's limit.
	ErrCutOff = errors.New("the reply was cut off")
)

const (
	// DefaultTimeout leaves a reasoning model, or a local one, time for a reply.
	DefaultTimeout = 15 * time.Minute
	// maxReplyBytes is several times the longest output of any hosted model.
	maxReplyBytes = 4 << 20
	// maxQuoted bounds what an error repeats of a server's or a command's words.
	maxQuoted = 500
	// shortestKey leaves alone the placeholders that local servers take, such as
	// "EMPTY", which are no secret and may be words of a program.
	shortestKey = len("placeholder")
	// maxRetries doubles a wait of one second until a limit per minute has passed.
	maxRetries = 6
	// maxWait is the longest Retry-After obeyed. A longer one is a daily limit,
	// better reported than slept through.
	maxWait = 10 * time.Minute
	// roomyCap, in tokens, holds a long chain of thought and the code after it.
	// Halving it passes through the limits that providers have.
	roomyCap = 32 << 10
	// contextUnit, in tokens, divides the usual context lengths and their halves.
	contextUnit = 1 << 10
)

// Estimate guesses the tokens of a text, for models that do not count them.
func Estimate(text string) int { return (len(text) + 3) / 4 }
