// Package sandbox builds one untrusted Go file, the guest, into a program with
// the user's toolchain, and runs that as a child process under limits.
//
// The guest is confined by the language: it may import only a kit's API and a
// few pure packages, and with no unsafe, cgo, directives or goroutines it cannot
// reach anything else. The child has an empty environment, and whatever the
// guest does wrong comes back as a *Fault. The sources of all other packages
// are embedded, so building needs no copy of this module and no network.
package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"bfgp/internal/heuristic/sandbox/child"
)

// guestPackage is the name that a guest's package must have.
const guestPackage = "heuristic"

// Kit is what a guest is built with.
type Kit struct {
	API []string // the embedded packages that the guest may import
	// Main is the main package. It imports the guest as "bfgp/heuristic", and calls child.Serve.
	Main string
}

// Kind is a way in which a guest fails.
type Kind string

// The kinds of fault.
const (
	Refused     Kind = "is not allowed"
	Uncompiled  Kind = "does not compile"
	Crashed     Kind = "crashed"
	Stuck       Kind = "did not return within the time limit"
	OutOfMemory Kind = "reached the memory limit"
)

// Fault is an error that is the guest's doing, in words fit for its author.
type Fault struct {
	Kind   Kind
	Detail string
}

func (f *Fault) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the heuristic %s:\n%s", f.Kind, f.Detail), ":\n")
}

// Program is a built guest.
type Program struct{ name, path string }

// Limits bound one child process. Zero means no limit.
type Limits struct {
	// Time is when the context of child.Serve ends. A process that has not
	// replied soon after that is Stuck.
	Time   time.Duration
	Memory int64 // bytes
}

// Call starts a process, gives it a request and returns its reply. Both travel
// as JSON. The error is a *Fault, the cause of ctx, or a failure to start.
func Call[Reply, Request any](ctx context.Context, p *Program, limits Limits, request Request) (reply Reply, err error) {
	input, err := json.Marshal(request)
	if err != nil {
		return reply, err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	if limits.Time > 0 { // in case the child's own watch cannot run
		defer time.AfterFunc(limits.Time+5*child.Grace, stop).Stop()
	}
	var stdout bytes.Buffer
	var stderr tail
	cmd := exec.CommandContext(running, p.path, strconv.FormatInt(int64(limits.Time), 10), strconv.FormatInt(limits.Memory, 10))
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = []string{}, bytes.NewReader(input), &stdout, &stderr
	err = cmd.Run()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return reply, json.Unmarshal(stdout.Bytes(), &reply)
	case ctx.Err() != nil:
		return reply, context.Cause(ctx)
	case !exited:
		return reply, fmt.Errorf("cannot run the built heuristic: %w", err)
	}
	message, trace := p.lastWords(string(stderr))
	switch {
	case exit.ExitCode() == child.ExitStuck || running.Err() != nil:
		return reply, &Fault{Stuck, trace}
	case exit.ExitCode() == child.ExitMemory || starved(message):
		return reply, &Fault{OutOfMemory, trace}
	default:
		return reply, &Fault{Crashed, strings.TrimSpace(cmp.Or(message, exit.Error()) + "\n" + trace)}
	}
}

// tail keeps the end of what is written to it, since a guest can println for ever.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const keep = 64 << 10
	*t = append(*t, p...)
	if len(*t) > 2*keep {
		*t = append((*t)[:0], (*t)[len(*t)-keep:]...)
	}
	return len(p), nil
}

// lastWords finds the runtime's message and the guest's lines in a stack trace,
// without the addresses, which differ from run to run.
func (p *Program) lastWords(stderr string) (message, trace string) {
	const maxFrames, maxMessage = 8, 500
	var frames []string
	for line := range strings.Lines(stderr) {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			message, frames = printable(strings.TrimSpace(line[:min(len(line), maxMessage)])), nil
		} else if number, ours := strings.CutPrefix(line, "\t"+guestPath+"/"+guestFile+":"); ours && len(frames) < maxFrames {
			number, _, _ = strings.Cut(strings.TrimSpace(number), " ")
			frames = slices.Compact(append(frames, "  at "+p.name+":"+printable(number)))
		}
	}
	return message, strings.Join(frames, "\n")
}

// printable keeps a guest's words from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || strconv.IsPrint(r) {
			return r
		}
		return -1
	}, text)
}
