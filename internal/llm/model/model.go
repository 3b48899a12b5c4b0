// Package model asks a language model for text: over an OpenAI-compatible
// endpoint, through a command, or from a transcript of plain files.
//
// Each prompt stands alone, so a model keeps no conversation. A reply is only
// returned, never run, and the API key appears in no error, reply or file.
package model

import (
	"context"
	"errors"
	"strings"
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
)

// Estimate guesses the tokens of a text, for models that do not count them.
func Estimate(text string) int { return (len(text) + 3) / 4 }

// secret is an API key, which may be empty.
type secret string

// quote makes someone else's message fit for an error.
func (s secret) quote(message string) string {
	message = strings.Join(strings.Fields(s.hide(message)), " ")
	if len(message) > maxQuoted {
		message = strings.ToValidUTF8(message[:maxQuoted], "") + "…"
	}
	return message
}

func (s secret) hide(text string) string {
	if s == "" {
		return text
	}
	return strings.ReplaceAll(text, string(s), "[key]")
}

// scrub hides the key in a reply. Local servers take placeholders such as
// "EMPTY", which are no secret and may be words of a program.
func (s secret) scrub(reply string) string {
	if len(s) < len("placeholder") {
		return reply
	}
	return s.hide(reply)
}
