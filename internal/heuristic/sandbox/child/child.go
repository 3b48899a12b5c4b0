// Package child is the side of a sandbox that runs in the built process: it
// answers one request, and ends the process if that passes its limits.
package child

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"bfgp/internal/limits/watchdog"
)

// The exit statuses of a process that passed a limit. A panic gives 2.
const (
	ExitStuck  = 3
	ExitMemory = 4
)

// Grace is how long work may go on after its context has ended.
const Grace = time.Second

// maxStack ends an endless recursion early, and allows millions of frames.
const maxStack = 256 << 20

// limited ends at the time limit. Watch sets it.
var limited context.Context

// Watch starts enforcing the limits in the process's arguments: nanoseconds and
// bytes, each 0 for none. It must run before any of the guest's code, whose
// package variables may already loop for ever.
func Watch() {
	limit, _ := strconv.ParseInt(os.Args[1], 10, 64)
	memory, _ := strconv.ParseInt(os.Args[2], 10, 64)
	ctx, cancel := context.WithCancel(context.Background())
	limited = ctx
	signal.Ignore(os.Interrupt) // the parent decides what Ctrl-C means
	debug.SetMaxStack(maxStack)
	debug.SetGCPercent(400)
	memory = watchdog.Limit(cmp.Or(memory, math.MaxInt64))
	go func() {
		watchdog.Await(context.Background(), memory)
		quit(ExitMemory)
	}()
	time.AfterFunc(time.Duration(cmp.Or(limit, math.MaxInt64)), func() {
		cancel()
		time.Sleep(Grace)
		quit(ExitStuck)
	})
	parent := os.Getppid()
	go func() {
		for range time.Tick(watchdog.Interval) {
			if os.Getppid() != parent {
				os.Exit(1)
			}
		}
	}()
}

// quit says where the guest's code was.
func quit(status int) {
	stacks := make([]byte, 32<<10)
	fmt.Fprintf(os.Stderr, "\n%s", stacks[:runtime.Stack(stacks, true)])
	os.Exit(status)
}

// Serve reads a request from stdin and writes its reply to stdout. The context
// ends at the time limit.
func Serve[Request, Reply any](answer func(context.Context, *Request) Reply) {
	var request Request
	err := json.NewDecoder(os.Stdin).Decode(&request)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(answer(limited, &request))
	}
	if err != nil {
		panic(err)
	}
}
