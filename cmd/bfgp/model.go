package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bfgp/internal/llm/model"
	"bfgp/internal/llm/refine"
)

// modelFlags names a language model and bounds its use. Nothing leaves the
// machine unless --model or --model-command is given.
type modelFlags struct {
	name, url, command, transcript string
	timeout                        duration
	rounds, tokens                 count
}

// register adds the flags to a command, with its default number of rounds.
func (m *modelFlags) register(cmd *cobra.Command, rounds int) {
	m.rounds, m.timeout = count(rounds), duration(model.DefaultTimeout)
	f := cmd.Flags()
	f.StringVar(&m.name, "model", "", "ask the model of this `NAME`, with the key in OPENAI_API_KEY")
	f.StringVar(&m.url, "model-url", "", "base `URL` of an OpenAI-compatible API (default: OpenAI's)")
	f.StringVar(&m.command, "model-command", "", "ask this shell `CMD` instead: prompt on stdin, reply on stdout")
	f.Var(&m.timeout, "model-timeout", "give up on one reply after this long")
	f.StringVar(&m.transcript, "transcript", "", "record prompts and replies in `DIR`, and replay those there; with no model, paste replies in")
	f.Var(&m.rounds, "rounds", "the most replies to ask for")
	f.Var(&m.tokens, "max-tokens", "send no prompt that would take the run past this many tokens")
	f.Lookup("max-tokens").DefValue = "0" // which help leaves out
}

// open returns the model that the flags name, or nil if they name none. It
// contacts nothing yet.
func (m *modelFlags) open(status *statusLine) (model.Model, error) {
	notify := func(message string) {
		status.clear()
		fmt.Fprintln(os.Stderr, "bfgp:", message)
	}
	key := strings.TrimSpace(os.Getenv("OPENAI_API_KEY"))
	var asked model.Model
	switch {
	case m.name != "" && m.command != "":
		return nil, errors.New("give --model or --model-command, not both")
	case m.name == "" && m.url != "":
		return nil, errors.New("--model-url needs --model NAME")
	case m.command != "":
		asked = &model.Command{Line: m.command, Key: key, Timeout: time.Duration(m.timeout)}
	case m.name != "":
		if m.url == "" && key == "" {
			return nil, errors.New("--model needs a key in OPENAI_API_KEY, or --model-url for a server of your own")
		}
		if err := model.CheckURL(m.url); m.url != "" && err != nil {
			return nil, fmt.Errorf("--model-url: %w", err)
		}
		asked = &model.Endpoint{Name: m.name, URL: m.url, Key: key, Timeout: time.Duration(m.timeout), Notify: notify}
	}
	if m.transcript == "" {
		return asked, nil
	}
	return &model.Transcript{Dir: m.transcript, Model: asked, Notify: notify}, nil
}

// errNoModel is for a command that cannot work without one.
var errNoModel = errors.New("name a model with --model or --model-command, or give --transcript DIR to paste replies from a chat window")

// showRound reports the progress of a loop with a model. Rounds take minutes,
// so their lines stay on stderr.
func showRound(status *statusLine, e refine.Event) {
	status.clear()
	fmt.Fprintf(os.Stderr, "round %d: %s\n", e.Round, cmp.Or(e.Summary, fmt.Sprintf("asking (%d tokens so far)", e.Tokens)))
}

// waiting makes a prompt that awaits the user's reply a clean no, and not bad input.
func waiting(err error) error {
	if wait, ok := errors.AsType[*model.WaitingError](err); ok {
		return &exitError{exitNo, wait.Error()}
	}
	return err
}
