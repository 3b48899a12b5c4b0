package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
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
	rounds, tokens, replyTokens    count
}

// register adds the flags to a command, with its default number of rounds.
func (m *modelFlags) register(cmd *cobra.Command, rounds int) {
	m.rounds, m.timeout = count(rounds), duration(model.DefaultTimeout)
	f := cmd.Flags()
	f.StringVar(&m.name, "model", "", "ask the model of this `NAME`, at OpenAI or at "+model.OpenAIURLVariable+", with the key in "+model.OpenAIKeyVariable)
	f.StringVar(&m.url, "model-url", "", "ask it at this base `URL` of an OpenAI-compatible API instead, with any key in "+model.KeyVariable)
	f.StringVar(&m.command, "model-command", "", "ask this shell `CMD` instead: prompt on stdin, reply on stdout")
	f.Var(&m.timeout, "model-timeout", "give up on one reply after this long")
	f.StringVar(&m.transcript, "transcript", "", "record prompts and replies in `DIR`, and replay those there; with no model, paste replies in")
	f.Var(&m.rounds, "rounds", "the most replies to ask for")
	f.Var(&m.tokens, "max-tokens", "send no prompt that would take the run past this many tokens")
	f.Var(&m.replyTokens, "max-reply-tokens", "cap one reply at this many tokens (default: the server's cap, raised if it cuts a reply off)")
}

// open returns the model that the flags name, or nil if they name none. It
// contacts nothing yet.
func (m *modelFlags) open(status *statusLine) (model.Model, error) {
	notify := func(message string) {
		status.clear()
		fmt.Fprintln(os.Stderr, "bfgp:", message)
	}
	asked, err := m.live(notify)
	if err != nil || m.transcript == "" {
		return asked, err
	}
	return &model.Transcript{Dir: m.transcript, Model: asked, Notify: notify}, nil
}

// live is the model behind the transcript, or nil.
func (m *modelFlags) live(notify func(string)) (model.Model, error) {
	switch {
	case m.name != "" && m.command != "":
		return nil, errors.New("give --model or --model-command, not both")
	case m.name == "" && m.url != "":
		return nil, errors.New("--model-url needs --model NAME")
	case m.name == "" && m.replyTokens > 0:
		return nil, errors.New("--max-reply-tokens needs --model NAME")
	case m.command != "":
		return &model.Command{Line: m.command, Timeout: time.Duration(m.timeout)}, nil
	case m.name == "":
		return nil, nil
	}
	server, err := m.server()
	if err != nil {
		return nil, err
	}
	return &model.Endpoint{
		Name: m.name, URL: server.URL, Key: server.Key, KeyVariable: server.KeyVariable,
		ReplyTokens: int(m.replyTokens), Timeout: time.Duration(m.timeout), Notify: notify,
	}, nil
}

func (m *modelFlags) server() (model.API, error) {
	if m.url == "" {
		return model.DefaultAPI()
	}
	server, err := model.APIAt(m.url)
	if err != nil {
		return server, fmt.Errorf("--model-url: %w", err)
	}
	return server, nil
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
