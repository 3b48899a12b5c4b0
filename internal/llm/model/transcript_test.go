package model

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bfgp/internal/limits/outage"
	"bfgp/internal/testkit/modeltest"
)

func TestTranscriptReplaysWhatItRecorded(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	server := modeltest.Start(t, modeltest.Reply("one\r\n"), modeltest.Finish("tw", "content_filter"), modeltest.Reply(""))
	exchange := func(m Model) (log string) {
		transcript := &Transcript{Dir: dir, Model: m, Notify: func(message string) { t.Error(message) }}
		for i := range 3 {
			reply, tokens, err := transcript.Ask(t.Context(), fmt.Sprint("job\n", i))
			log += fmt.Sprintf("%q %d %v; ", reply, tokens, err)
		}
		return log
	}
	want := `"one\n" 150 <nil>; "tw" 150 the reply was cut off; "" 150 <nil>; `
	for _, m := range []Model{&Endpoint{URL: server.URL}, &Endpoint{URL: server.URL}, nil} {
		if got := exchange(m); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestAnOutageIsNotRecorded(t *testing.T) {
	dir := t.TempDir()
	down := slices.Repeat(script{modeltest.Finish("half a rep", "error")}, 1+maxRetries)
	server := modeltest.Start(t, append(down, modeltest.Reply("whole"))...)
	ask := func() (string, int, error) {
		transcript := &Transcript{Dir: dir, Model: &Endpoint{URL: server.URL, firstWait: time.Millisecond}}
		return transcript.Ask(t.Context(), "job")
	}
	if _, _, err := ask(); !errors.Is(err, outage.Err) {
		t.Errorf("got %v", err)
	}
	if reply, _, err := ask(); reply != "whole" || err != nil {
		t.Errorf("afterwards: %q, %v", reply, err)
	}
}

func TestTranscriptByHand(t *testing.T) {
	dir := t.TempDir()
	var notices []string
	ask := func(prompt string) (string, error) {
		transcript := &Transcript{Dir: dir, Notify: func(message string) { notices = append(notices, message) }}
		reply, _, err := transcript.Ask(t.Context(), prompt)
		return reply, err
	}
	paste := func(text string) {
		if err := os.WriteFile(filepath.Join(dir, "01.reply.md"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for range 2 { // no reply, then a blank one
		_, err := ask("job\nfirst")
		if wait, ok := errors.AsType[*WaitingError](err); !ok || wait.Reply != filepath.Join(dir, "01.reply.md") {
			t.Fatalf("got %v", err)
		}
		paste("\n")
	}
	for _, saved := range []string{"a\nb", "\xef\xbb\xbfa\r\nb", "a\rb", "\xff\xfea\x00\n\x00b\x00"} {
		paste(saved)
		if reply, err := ask("job\nfirst"); reply != "a\nb" || err != nil || notices != nil {
			t.Errorf("%q: got %q, %v, %v", saved, reply, err, notices)
		}
	}
	if reply, err := ask("job\nreworded"); reply != "a\nb" || err != nil || len(notices) != 1 {
		t.Errorf("reworded: got %q, %v, %v", reply, err, notices)
	}
	if _, err := ask("other job\nfirst"); !strings.Contains(fmt.Sprint(err), "another job") {
		t.Errorf("another job: got %v", err)
	}
	if kept, _ := os.ReadFile(filepath.Join(dir, "01.prompt.md")); string(kept) != "job\nfirst" {
		t.Errorf("the answered prompt became %q", kept)
	}
}
