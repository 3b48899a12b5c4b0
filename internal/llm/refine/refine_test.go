package refine

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/model"
)

// script is a model that costs 1,000 tokens a reply. An error stands for itself.
type script struct {
	steps   []any
	prompts []string
}

type cutOff string

func (s *script) Ask(_ context.Context, prompt string) (string, int, error) {
	step := s.steps[len(s.prompts)]
	s.prompts = append(s.prompts, prompt)
	switch step := step.(type) {
	case error:
		return "", 0, step
	case cutOff:
		return string(step), 1000, model.ErrCutOff
	}
	return fmt.Sprint(step), 1000, nil
}

// guessing wants a number of at least 10, the larger the better.
var guessing = Job[int]{
	Brief:    func(brevity int) string { return fmt.Sprint("brief ", brevity) },
	Request:  "Guess.",
	Language: "n",
	Check: func(_ context.Context, code string) (Verdict[int], error) {
		n, err := strconv.Atoi(code)
		if err != nil {
			return Verdict[int]{Summary: "no number"}, nil
		}
		return Verdict[int]{Candidate: &n, Accepted: n >= 10, Summary: "summary " + code, Detail: "detail " + code}, nil
	},
	Better: func(a, b int) bool { return a > b },
}

func TestRun(t *testing.T) {
	broken, long := errors.New("broken"), model.ErrTooLong
	for name, c := range map[string]struct {
		steps      []any
		options    Options
		stop       stop.Reason
		best       int
		has, lacks []string // of the last prompt
	}{
		"history": {steps: []any{5, "why\n```n\n3\n```", 10}, stop: stop.Solved, best: 10,
			has:   []string{"Attempt 1 (the best so far)", "```n\n5\n```", "summary 5", "why", "summary 3", "detail 3"},
			lacks: []string{"detail 5"}},
		"rounds":      {steps: []any{5, 3}, options: Options{Rounds: 2}, stop: stop.OutOfRounds, best: 5},
		"tokens":      {steps: []any{3, 5}, options: Options{Tokens: 2001}, stop: stop.OutOfTokens, best: 5},
		"model error": {steps: []any{5, broken}, stop: stop.NoReply, best: 5},
		"no code": {steps: []any{5, "I think so.", "", cutOff("```n\n99"), 10}, stop: stop.Solved, best: 10,
			has: []string{"held no code", "was empty", "cut off", "detail 5"}},
		"cut after the code": {steps: []any{cutOff("```n\n12\n```\nThis wor")}, stop: stop.Solved, best: 12},
		"too long": {steps: []any{1, 5, 2, long, 10}, stop: stop.Solved, best: 10,
			has: []string{"brief 1", "summary 1", "```n\n5", "```n\n2"}, lacks: []string{"```n\n1"}},
		"always too long": {steps: []any{5, long, long, long, long}, stop: stop.NoReply, best: 5},
		"samples":         {steps: []any{10, 12, 3}, options: Options{Samples: 3}, stop: stop.Solved, best: 12, lacks: []string{"Attempt"}},
		"samples, then repair": {steps: []any{5, 3, 10}, options: Options{Samples: 2}, stop: stop.Solved, best: 10,
			has: []string{"detail 5", "summary 3"}},
	} {
		t.Run(name, func(t *testing.T) {
			m := &script{steps: c.steps}
			c.options.Model = m
			r, err := Run(t.Context(), guessing, c.options)
			if r.Stop != c.stop || (err != nil) != (c.stop == stop.NoReply) || *r.Best.Candidate != c.best ||
				len(m.prompts) != len(c.steps) || r.Tokens != 1000*len(r.Attempts) {
				t.Errorf("got %+v, %v after %d prompts", r, err, len(m.prompts))
			}
			last := m.prompts[len(m.prompts)-1]
			for i, text := range append(c.has, c.lacks...) {
				if strings.Contains(last, text) != (i < len(c.has)) {
					t.Errorf("wrong about %q:\n%s", text, last)
				}
			}
		})
	}
}

func TestCancellingKeepsTheBest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := Run(ctx, guessing, Options{Model: &script{steps: []any{5}}, Progress: func(Event) { cancel() }})
	if r.Stop != stop.Cancelled || err != nil || *r.Best.Candidate != 5 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestSplit(t *testing.T) {
	for reply, want := range map[string]string{
		"bare\n  code\n":                                  "bare\n  code",
		"a\r\n```N\r\nx\r\n```\r\nb":                      "x",
		"```\nx\n```":                                     "x",
		"~~~n\nx\n~~~":                                    "x",
		"```n\nunclosed":                                  "unclosed",
		"```n\ndraft\n```\n```n\nfinal\n```":              "final",
		"```n\nthe whole program\n```\n```n\nbit\n```":    "the whole program",
		"```n\nx\n```\n```text\nits long output\n```":     "x",
		"1. So:\n   ```n\n   if:\n     x\n   ```":         "if:\n  x",
		"Use ```n``` fences.\n```n\nx\n```":               "x",
		"<think>\n```n\nlong draft\n```\n</think>\nx":     "x",
		"<think>\n```n\ndraft\n```\nand it never stopped": "",
		Fence("n", "a\n```\nb"):                           "a\n```\nb",
	} {
		if got := split(reply, "n").code; got != want {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func TestClip(t *testing.T) {
	if got := Clip("one two three", 9); got != "one two\n[6 more bytes left out]" {
		t.Errorf("got %q", got)
	}
}
