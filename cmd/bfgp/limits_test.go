//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"bfgp/internal/testkit"
)

// hangGuard is far more than any of these commands needs.
const hangGuard = 2 * time.Minute

// slowCommand is a command line that never gets past one phase. In it, "pipe" is a
// named pipe with nobody at its other end, and ">full" is a stdout that nobody reads.
type slowCommand struct {
	phase, line string
	// own is a field that shows that the command wrote its own report, and was not given up.
	own string
}

var slowCommands = []slowCommand{
	{"reading", "synth pipe slow/goal.pddl --json", ""},
	{"reading", "repair pipe gripper --json", ""},
	{"reading", "heuristic synth pipe slow/goal.pddl --model-command false --json", ""},
	{"reading", "heuristic check goalcount pipe slow/goal.pddl --json", ""},
	{"reading", "run pass.pseudo slow/domain.pddl pipe --json", ""},
	{"reading", "plan slow/domain.pddl pipe --json", ""},
	{"reading", "validate pass.pseudo slow/domain.pddl pipe --json", ""},
	{"reading", "verify gripper 3 pipe --json", ""},
	{"reading", "export pipe gripper --to python", ""},
	{"reading", "translate slow/domain.pddl pipe --json", ""},

	{"running", "run runaway.pseudo lamps/domain.pddl lamps/hard/p1.pddl --max-steps 1e15 -j 1 --json", "steps"},
	{"running", "validate runaway.pseudo lamps --max-steps 1e15 -j 1 --json", "total"},
	{"searching", "synth gripper --method search --dialect goto -l 12 -s 6 -e h6 -j 1 --json", "evaluated"},
	{"searching", "repair pass.pseudo visitall --effort 1e15 -j 1 --json", "evaluated"},
	{"searching", "plan gripper 40 --heuristic goalcount --search astar --json", "expanded"},
	{"searching", "evaluate set -j 1 --json", "domains"},
	{"asking", "heuristic synth gripper --model-command ./think --json", "rounds"},

	{"checking", "run pass.pseudo slow/domain.pddl slow/goal.pddl --max-steps 1e15 --json", "steps"},
	{"checking", "validate pass.pseudo slow --max-steps 1e15 --json", "total"},
	{"checking", "plan slow/domain.pddl slow/goal.pddl --heuristic goalcount --json", "expanded"},
	{"checking", "heuristic check goalcount slow --json", "total"},
	{"checking", "verify slow/domain.pddl slow/goal.pddl empty.plan --json", ""},

	{"explaining", "run pass.pseudo wide/domain.pddl wide/p.pddl --state --json", "steps"},
	{"explaining", "validate pass.pseudo wide --state --json", "total"},

	{"writing", "run runaway.pseudo lamps/domain.pddl lamps/hard/p1.pddl --max-steps 1e15 --trace --json", "steps"},
	{"writing", "run gripper.pseudo gripper 3 >full", ""},
	{"writing", "validate gripper.pseudo gripper --sizes 1..200000 -j 1 --json", "total"},
	{"writing", "validate gripper.pseudo gripper --sizes 1..3 --report pipe --json", "total"},
	{"writing", "export gripper.pseudo gripper --to python -o pipe", ""},
	{"writing", "repair gripper.pseudo gripper -o pipe --json", "evaluated"},
	{"writing", "synth gripper -o pipe --json", ""},
	{"writing", "generate gripper --sizes 1000..100000 -o out -j 1 --json", "problems"},
}

// stopper is a way to stop a command after some delay.
type stopper struct {
	name    string
	status  exitStatus
	words   []string // one of which the output must have
	flags   func(delay time.Duration) []string
	signals bool
}

var stoppers = []stopper{
	{name: "time", status: exitLimit, words: []string{"time limit", "out of time"},
		flags: func(delay time.Duration) []string { return []string{"--time-limit", delay.String()} }},
	// Every process is over this limit, so it strikes at the watchdog's first look.
	{name: "memory", status: exitLimit, words: []string{"memory limit", "out of memory"},
		flags: func(time.Duration) []string { return []string{"--memory-limit", "1MB"} }},
	{name: "signal", status: exitInterrupted, words: []string{"interrupted"},
		flags: func(time.Duration) []string { return nil }, signals: true},
}

func TestEveryCommandStopsInEveryPhase(t *testing.T) {
	var group errgroup.Group
	group.SetLimit(6) // most only wait
	for _, c := range slowCommands {
		for _, s := range stoppers {
			if s.name == "memory" && strings.HasPrefix(c.line, "evaluate") {
				continue // that limit ends one run of a study, which goes on
			}
			group.Go(func() error {
				t.Run(fmt.Sprint(s.name, " ", c.phase, " ", strings.Fields(c.line)[0]), func(t *testing.T) {
					// On a busy machine the stop may come before the phase does. A later one is then tried.
					err := errTooEarly
					for delay := 150 * time.Millisecond; errors.Is(err, errTooEarly) && delay < 10*time.Second; delay *= 4 {
						err = c.stop(t, s, delay)
					}
					if err != nil {
						t.Errorf("bfgp %s: %v", c.line, err)
					}
				})
				return nil
			})
		}
	}
	_ = group.Wait()
}

func TestEveryCommandWithWorkIsInTheTable(t *testing.T) {
	var check func(prefix string, all []*cobra.Command)
	check = func(prefix string, all []*cobra.Command) {
		for _, cmd := range all {
			name := prefix + cmd.Name() + " "
			check(name, cmd.Commands())
			listed := slices.ContainsFunc(slowCommands, func(c slowCommand) bool { return strings.HasPrefix(c.line, name) })
			if !listed && cmd.Name() != "domains" {
				t.Errorf("%sis never stopped", name)
			}
		}
	}
	check("", commands())
}

var errTooEarly = errors.New("it did not get to its own report")

func (c slowCommand) stop(t *testing.T, s stopper, delay time.Duration) error {
	line, full := strings.CutSuffix(c.line, " >full")
	cmd := slowInputs(t, "bfgp", append(strings.Fields(line), s.flags(delay)...)...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if full {
		cmd.Stdout = fullPipe(t)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if s.signals {
		time.Sleep(delay)
		for range 2 { // as GNU timeout does
			_ = cmd.Process.Signal(syscall.SIGTERM)
			time.Sleep(time.Millisecond)
		}
	}
	_ = cmd.Wait()
	if cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGTERM {
		return errTooEarly
	}
	said := stdout.String() + stderr.String()
	ending := said[max(len(said)-500, 0):]
	if status := cmd.ProcessState.ExitCode(); status != int(s.status) {
		return fmt.Errorf("exit status %d, want %d: %s", status, s.status, ending)
	}
	if !slices.ContainsFunc(s.words, func(word string) bool { return strings.Contains(said, word) }) {
		return fmt.Errorf("it does not say why it stopped: %s", ending)
	}
	if !strings.Contains(line, "--json") {
		return nil
	}
	var object map[string]json.RawMessage
	if err := json.Unmarshal(stdout.Bytes(), &object); err != nil {
		return fmt.Errorf("stdout is not one object: %w", err)
	}
	if rows := bytes.Count(stdout.Bytes(), []byte(`"status":"not run"`)); rows > maxNotRun {
		return fmt.Errorf("%d rows for problems that were not run", rows)
	}
	if c.own != "" && object[c.own] == nil && s.name != "memory" {
		return errTooEarly
	}
	return nil
}

// slowInputs returns a command in a new folder of inputs.
func slowInputs(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	var objects, predicates, effects strings.Builder
	for i := range 40 {
		fmt.Fprintf(&objects, " o%d", i)
	}
	for i := range 1000 {
		fmt.Fprintf(&predicates, "(p%d ?a ?b ?c ?d)", i)
		fmt.Fprintf(&effects, "(p%d ?a ?a ?a ?a)", i)
	}
	dir := t.TempDir()
	err := errors.Join(os.CopyFS(dir, os.DirFS("testdata/files")), syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
	const slowDomain = "(define (domain slow) (:predicates (on ?x)) (:action set :parameters (?x) :effect (on ?x)))"
	// The goal holds, which takes 40⁸ rounds to see.
	slowGoal := fmt.Sprintf(`(define (problem p) (:domain slow) (:objects %s) (:init) (:goal (forall (?a ?b ?c ?d ?e ?f ?g ?h)
		(or (on ?a) (on ?b) (on ?c) (on ?d) (on ?e) (on ?f) (on ?g) (on ?h) (= ?h ?a) (not (= ?h ?a))))))`, &objects)
	for file, text := range map[string]string{
		"pass.pseudo": "pass\n",
		"empty.plan":  "; no steps\n",
		"think":       "#!/bin/sh\nexec sleep 600\n",
		"gripper.pseudo": "var here = first room, there = last room, hand = first gripper\nfor ball:\n" +
			"    pick(ball, here, hand)\n    move(here, there)\n    drop(ball, there, hand)\n    move(there, here)\n",
		"slow/domain.pddl": slowDomain, "slow/goal.pddl": slowGoal,
		"set/a/domain.pddl": slowDomain, "set/a/training/1.pddl": slowGoal, "set/a/testing/1.pddl": slowGoal,
		// The state has billions of atoms to look at.
		"wide/domain.pddl": fmt.Sprintf("(define (domain wide) (:predicates %s) (:action set :parameters (?a) :effect (and %s)))", &predicates, &effects),
		"wide/p.pddl":      fmt.Sprintf("(define (problem p) (:domain wide) (:objects %s) (:init) (:goal (p0 o0 o0 o0 o0)))", &objects),
	} {
		path := filepath.Join(dir, file)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700))
	}
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), hangGuard)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	return cmd
}

func fullPipe(t *testing.T) *os.File {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = r.Close(), w.Close() })
	if err := w.SetWriteDeadline(time.Now().Add(time.Second / 4)); err != nil {
		t.Fatal(err)
	}
	_, _ = w.Write(make([]byte, 2<<20))
	return w
}

// wantMemoryLimit runs a command that must stop at its memory limit.
func wantMemoryLimit(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	said, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != int(exitLimit) || !bytes.HasSuffix(said, []byte(errMemoryLimit.message+"\n")) {
		t.Errorf("%v: %v: %.500s", cmd, cmd.ProcessState, said)
	}
}

func TestReadingStopsAtTheMemoryLimit(t *testing.T) {
	cmd := slowInputs(t, "bfgp", "run", "pass.pseudo", "slow/domain.pddl", "huge.pddl", "--memory-limit", "100MiB")
	huge := testkit.Must(os.Create(filepath.Join(cmd.Dir, "huge.pddl")))
	if err := cmp.Or(huge.Truncate(225e6), huge.Close()); err != nil {
		t.Fatal(err)
	}
	wantMemoryLimit(t, cmd)
	wantMemoryLimit(t, slowInputs(t, "bfgp", "validate", "pass.pseudo", "slow/domain.pddl", huge.Name(), "--memory-limit", "100MiB"))

	// A pipe has no size to go by. This one never ends, so only the limit can end the command.
	cmd = slowInputs(t, "bfgp", "verify", "gripper", "3", "/dev/stdin", "--memory-limit", "20MB")
	stdin := testkit.Must(cmd.StdinPipe())
	go func() { _, _ = stdin.Write(make([]byte, 64<<20)) }()
	wantMemoryLimit(t, cmd)
}

// Generating a problem watches no context, so this validation has to be given up.
func TestAValidationThatIsGivenUpKeepsItsResults(t *testing.T) {
	cmd := slowInputs(t, "bfgp", "validate", "gripper.pseudo", "gripper", "--sizes", "1..3,1000000", "-j", "1", "--memory-limit", "30MB", "--json")
	text, _ := cmd.Output()
	var got struct{ Total, Solved int }
	if err := json.Unmarshal(text, &got); err != nil || got.Total != 4 || got.Solved != 3 || cmd.ProcessState.ExitCode() != int(exitLimit) {
		t.Errorf("%v, %v: %s", cmd.ProcessState, err, text)
	}
}

func TestTheDefaultMemoryLimitMindsUlimit(t *testing.T) {
	if runtime.GOOS != "linux" || raceDetector() {
		t.Skip("needs Linux's limits, and a process that fits in them")
	}
	for _, ulimit := range []string{"-v 1800000", "-d 250000"} {
		wantMemoryLimit(t, slowInputs(t, "sh", "-c", "ulimit "+ulimit+"; GOMAXPROCS=8 exec bfgp plan gripper 40 --heuristic goalcount --search astar"))
	}
}

func raceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestATraceComesAtOnceInFlatMemory(t *testing.T) {
	const lines = 200_000
	cmd := slowInputs(t, "bfgp", "run", "runaway.pseudo", "lamps/domain.pddl", "lamps/hard/p1.pddl", "--trace", "--max-steps", "1e15", "--memory-limit", "30MB")
	trace := bufio.NewScanner(testkit.Must(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	read := 0
	for read < lines && trace.Scan() {
		read++
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	if read < lines {
		t.Errorf("the trace ended after %d lines", read)
	}
}

// The runtime's tables take most of these addresses. How the rest went was a race among its threads.
func TestACommandStartsUnderATightUlimit(t *testing.T) {
	if runtime.GOOS != "linux" || raceDetector() {
		t.Skip("needs Linux's limits, and a process that fits in them")
	}
	const script = "ulimit -v 1500000; for i in 1 2 3 4 5 6 7 8; do GOMAXPROCS=2 bfgp plan gripper 4 || exit; done"
	if said, err := slowInputs(t, "sh", "-c", script).CombinedOutput(); err != nil {
		t.Errorf("%v: %.1000s", err, said)
	}
}

func TestABareTimeIsInSeconds(t *testing.T) {
	for text, want := range map[string]time.Duration{"30": 30 * time.Second, ".5": time.Second / 2, "1e3": 1000 * time.Second, "0": 0, "inf": 0, "nan": 0, "1e30": 0} {
		var got duration
		if err := got.Set(text); time.Duration(got) != want || (err != nil) != (want == 0) {
			t.Errorf("%s is %v, %v", text, time.Duration(got), err)
		}
	}
}
