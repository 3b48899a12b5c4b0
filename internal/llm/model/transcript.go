package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"bfgp/internal/files/source"
)

// Transcript keeps the nth exchange of a run in Dir, as NN.prompt.md,
// NN.reply.md and NN.usage.json, and replays the replies that are there.
//
// An answered exchange is never rewritten. Its reply is replayed even if the
// prompt has since changed, because callers check every reply; only the first
// line, which names the job, must be the same.
type Transcript struct {
	Dir    string
	Model  Model        // asked when no reply is recorded; if nil, the user is
	Notify func(string) // if set, hears that a replayed reply answered another prompt

	answered int // exchanges behind us
	warned   bool
}

// WaitingError says that a Transcript with no Model has written a prompt for
// the user to take to one.
type WaitingError struct{ Prompt, Reply string }

func (e *WaitingError) Error() string {
	return fmt.Sprintf("give %s to a model, save its whole reply as %s, and run the same command again", e.Prompt, e.Reply)
}

type usage struct {
	Tokens int  `json:"tokens"`
	CutOff bool `json:"cut_off,omitempty"`
	// Blank says that the model itself chose to say nothing. A blank reply that is
	// counted without it may be an outage, and is passed over.
	Blank bool `json:"blank,omitempty"`
}

// Ask implements Model.
func (t *Transcript) Ask(ctx context.Context, prompt string) (string, int, error) {
	reply, spent, found, err := t.recorded()
	if err == nil {
		err = t.keepPrompt(prompt, found)
	}
	if err == nil && !found {
		reply, spent, err = t.record(ctx, prompt)
	}
	if err != nil {
		return "", spent.Tokens, err
	}
	t.answered++
	if blank(reply) && !spent.Blank {
		return t.Ask(ctx, prompt)
	}
	if spent.CutOff {
		err = ErrCutOff
	}
	return reply, spent.Tokens, err
}

func (t *Transcript) path(kind string) string {
	return filepath.Join(t.Dir, fmt.Sprintf("%02d.%s", t.answered+1, kind))
}

// read returns a file of this exchange, with the line ends that Git or an editor may have changed.
func (t *Transcript) read(kind string) (text string, found bool, err error) {
	file, err := source.Read(t.path(kind))
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return unixLines(file.Text), err == nil, err
}

func unixLines(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

func (t *Transcript) recorded() (reply string, spent usage, found bool, err error) {
	reply, found, err = t.read("reply.md")
	if !found {
		return "", spent, false, err
	}
	if len(reply) > maxReplyBytes {
		return "", spent, false, fmt.Errorf("%s: %w", t.path("reply.md"), errHuge)
	}
	counts, counted, err := t.read("usage.json")
	if counted {
		if err := json.Unmarshal([]byte(counts), &spent); err != nil {
			return "", spent, false, fmt.Errorf("%s: %w", t.path("usage.json"), err)
		}
	}
	// A blank file that no model wrote is one that the user has yet to fill.
	return reply, spent, counted || !blank(reply), err
}

func (t *Transcript) keepPrompt(prompt string, answered bool) error {
	old, found, err := t.read("prompt.md")
	if err != nil {
		return err
	}
	if !found || !answered {
		if err := os.MkdirAll(t.Dir, 0o777); err != nil {
			return err
		}
		return maybe.WriteFile(t.path("prompt.md"), []byte(prompt), 0o666)
	}
	if !strings.EqualFold(title(old), title(prompt)) {
		return fmt.Errorf("%s is the transcript of another job (%q); name another folder", t.Dir, quote(title(old)))
	}
	if old != unixLines(prompt) && !t.warned && t.Notify != nil {
		t.warned = true
		t.Notify(fmt.Sprintf("%s differs from this run's prompt; replaying its reply all the same", t.path("prompt.md")))
	}
	return nil
}

// title is the first line of a prompt, which names the job. Some saved prompts
// for HDDL name their domain only further down, and get the title with the name.
func title(prompt string) string {
	const (
		unnamed = "# Write a heuristic for a hierarchical planning domain"
		named   = "# Write a heuristic for the hierarchical planning domain "
	)
	line, rest, _ := strings.Cut(strings.TrimSpace(prompt), "\n")
	line = strings.TrimSpace(line)
	if line != unnamed {
		return line
	}
	_, domain, _ := strings.Cut(rest, "\n## The domain\n")
	domain = regexp.MustCompile(`;.*`).ReplaceAllString(domain, "")
	declared := regexp.MustCompile(`(?i)\(\s*domain\s+([^\s()]+)`).FindStringSubmatch(domain)
	if declared == nil {
		return line
	}
	return named + declared[1]
}

func blank(reply string) bool { return strings.TrimSpace(reply) == "" }

func (t *Transcript) record(ctx context.Context, prompt string) (string, usage, error) {
	if t.Model == nil {
		// Counts left by a deleted reply are not those of the one to come.
		if err := os.Remove(t.path("usage.json")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", usage{}, err
		}
		return "", usage{}, &WaitingError{Prompt: t.path("prompt.md"), Reply: t.path("reply.md")}
	}
	reply, tokens, err := t.Model.Ask(ctx, prompt)
	spent := usage{Tokens: tokens, CutOff: errors.Is(err, ErrCutOff), Blank: blank(reply)}
	if err != nil && !spent.CutOff {
		return "", spent, err
	}
	// The reply comes last, so that a kill leaves the exchange whole or unanswered.
	counts, _ := json.Marshal(spent)
	if err := maybe.WriteFile(t.path("usage.json"), append(counts, '\n'), 0o666); err != nil {
		return "", spent, err
	}
	return unixLines(reply), spent, maybe.WriteFile(t.path("reply.md"), []byte(reply), 0o666)
}
