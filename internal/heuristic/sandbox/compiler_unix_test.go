//go:build unix

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bfgp/internal/testkit"
)

// pretendGo puts a shell script in the place of the go command.
func pretendGo(t *testing.T, script string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestProbe(t *testing.T) {
	if err := (Compiler{}).Probe(t.Context()); err != nil {
		t.Fatal(err)
	}
	for script, want := range map[string]string{
		"echo 'go: go.mod requires go >= 1.24'; exit 1": "requires go >= 1.24",
		"printf '# bfgp\\nno linker'; exit 1":           "no linker",
	} {
		pretendGo(t, script)
		err := Compiler{}.Probe(t.Context())
		if !errors.Is(err, ErrToolchain) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", script, err)
		}
	}
}

func TestTheCompilerHasAMemoryLimitAndNoKeys(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "made up")
	t.Setenv("BFGP_MODEL_KEY", "made up")
	pretendGo(t, `echo "<$(ulimit -d)$OPENAI_API_KEY$BFGP_MODEL_KEY>"; exit 1`)
	for memory, want := range map[int64]string{2 << 30: "<2097152>", 1 << 20: "<1048576>"} {
		_, err := Compiler{Memory: memory}.Build(t.Context(), echo, "h.go", "package heuristic")
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d bytes: got %v, want %s", memory, err, want)
		}
	}
	pretendGo(t, `printf '# bfgp/heuristic\nfatal error: runtime: out of memory\n\ngoroutine 1'; exit 1`)
	_, err := Compiler{}.Build(t.Context(), echo, "h.go", "package heuristic")
	wantFault(t, err, Uncompiled, "needs more than 1.0 GiB")
}

func TestACancelledBuildLeavesNothingRunning(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	// The compiler holds the pipe open for as long as it lives.
	pretendGo(t, fmt.Sprintf("(sleep 30; echo survived) > '%s' &\nwait", pipe))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	heard := make(chan []byte)
	go func() {
		reader := testkit.Must(os.Open(pipe))
		defer reader.Close()
		cancel()
		heard <- testkit.Must(io.ReadAll(reader))
	}()
	_, err := Compiler{}.Build(ctx, echo, "h.go", "package heuristic")
	if said := <-heard; len(said) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, and the compiler said %q", err, said)
	}
}
