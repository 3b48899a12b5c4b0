package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// grace is how long a command may take to report after a limit or a signal.
	grace = 3 * time.Second
	// moment is the grace of a command that has nothing to report yet. It is
	// enough to read ordinary inputs, after which the command speaks for itself.
	moment = 250 * time.Millisecond
	// patience is how long last words wait for a pipe that nobody reads.
	patience = time.Second
)

// ending sees that the process ends once, with a status, a message and one
// report, whether the command returns or has to be given up.
var ending processEnd

type processEnd struct {
	wantsJSON atomic.Bool
	reported  atomic.Bool                            // the object of --json has been begun
	silent    atomic.Int32                           // phases under way that have nothing to report
	partial   atomic.Pointer[func(cause *exitError)] // completes a report that is printed bit by bit
	writing   sync.Mutex                             // held while that object is written
	once      sync.Once
	status    exitStatus
}

// nothingToReport marks a phase, such as reading, that watches no context and
// whose loss costs nothing. Until the result is called, a limit ends the process promptly.
func nothingToReport() (done func()) {
	ending.silent.Add(1)
	return func() { ending.silent.Add(-1) }
}

func (e *processEnd) isSilent() bool { return e.silent.Load() > 0 }

// reportsBy says that the command has begun its report, and how to complete it if the command is given up.
func (e *processEnd) reportsBy(complete func(cause *exitError)) {
	e.reported.Store(true)
	e.partial.Store(&complete)
}

// backstop gives up a command that does not return soon after its context has ended.
func (e *processEnd) backstop(cause *exitError) {
	for waited := time.Duration(0); waited < grace; waited += moment {
		time.Sleep(moment)
		if e.isSilent() {
			break
		}
	}
	e.abandon(cause)
}

// abandon ends the process under a running command.
func (e *processEnd) abandon(cause *exitError) {
	// The command may be saying its own last words, to a full pipe.
	time.AfterFunc(4*patience, func() { os.Exit(int(cause.status)) })
	if complete := e.partial.Load(); complete != nil {
		impatiently(func() { (*complete)(cause) })
	}
	os.Exit(int(e.conclude(cause.status, cause.message)))
}

// conclude says the last words, and returns the status of its first caller.
func (e *processEnd) conclude(status exitStatus, message string) exitStatus {
	e.once.Do(func() {
		e.status = status
		stopped := status == exitLimit || status == exitInterrupted
		if !stopped {
			complain(message)
			return
		}
		if e.wantsJSON.Load() {
			impatiently(func() { _ = printJSON(os.Stdout, newStopReport(message)) })
		}
		impatiently(func() {
			clearStatusLine()
			complain(message)
		})
	})
	return e.status
}

func complain(message string) {
	if message != "" {
		fmt.Fprintln(os.Stderr, "bfgp:", message)
	}
}

func impatiently(write func()) {
	done := make(chan struct{})
	go func() {
		write()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}

// stopReport is the object of --json for a command that was stopped before it had one of its own.
type stopReport struct {
	Status string `json:"status"`
	Reason string `json:"reason"`
}

func newStopReport(message string) stopReport {
	switch message {
	case errTimeLimit.message:
		return stopReport{"out of time", message}
	case errMemoryLimit.message:
		return stopReport{"out of memory", message}
	case errInterrupted.message:
		return stopReport{"interrupted", message}
	default:
		return stopReport{"stopped", message}
	}
}

// printJSON writes the one object of --json. On stdout only the first call does.
func printJSON[T any](w io.Writer, object T) error {
	ending.writing.Lock()
	defer ending.writing.Unlock()
	if w == os.Stdout && ending.reported.Swap(true) {
		return nil
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object)
}
