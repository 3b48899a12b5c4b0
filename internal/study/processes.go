package study

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"bfgp/internal/files/format"
	"bfgp/internal/files/output"
	"bfgp/internal/work/process"
)

// ErrInterrupted is that of a study one of whose processes was told to stop. Ctrl-C
// and Slurm signal them all, and the study's own may be the last to notice.
var ErrInterrupted = errors.New("interrupted")

const (
	// The exit statuses of bfgp that are answers, and the one for a signal.
	exitYes, exitNo, exitLimit, exitInterrupted = 0, 1, 3, 130
	// The exit statuses with which a shell says that it could not start a command.
	exitCannotExecute, exitNotFound = 126, 127
	// A shell adds the number of a signal that killed its command to exitSignalled.
	exitSignalled, highestSignal = 128, 31
	// A crash names its cause first, and then prints pages of stacks.
	longestReason = 1000
	// The planner ends its search a little before its time limit, but not before this share of it.
	plannersShare = 0.85
)

// ended is a process that has run.
type ended struct {
	*os.ProcessState
	stdout, stderr []byte
	seconds        float64
}

// await runs a process. Whatever it came to is void if ctx has ended.
func await(ctx context.Context, cmd *exec.Cmd) (ended, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	if ctx.Err() != nil || cmd.ProcessState == nil {
		return ended{}, cmp.Or(context.Cause(ctx), err)
	}
	if cmd.ProcessState.ExitCode() == exitInterrupted {
		return ended{}, ErrInterrupted
	}
	return ended{cmd.ProcessState, stdout.Bytes(), stderr.Bytes(), format.Seconds(time.Since(start))}, nil
}

// complaint is what a process said, or else how it ended.
func (e ended) complaint() string {
	said := cmp.Or(strings.TrimSpace(string(e.stderr)), strings.TrimSpace(string(e.stdout)), e.String())
	said = strings.TrimPrefix(said, "bfgp: ")
	return strings.ToValidUTF8(said[:min(len(said), longestReason)], "")
}

// decode reads the JSON of a bfgp that has answered, and reports whether it has.
func decode[T any](e ended, answer *T) bool {
	answered := slices.Contains([]int{exitYes, exitNo, exitLimit}, e.ExitCode())
	return answered && json.Unmarshal(e.stdout, answer) == nil
}

// bfgp runs a command. It keeps its own limits, which so hold even if the study is killed.
func (r *Runner) bfgp(ctx context.Context, seconds float64, args ...string) (ended, error) {
	now, err := os.Stat(r.executable)
	if err != nil || !now.ModTime().Equal(r.original.ModTime()) {
		return ended{}, fmt.Errorf("%s has been replaced, and one study cannot mix two builds' results", r.executable)
	}
	args = append(args, "--json", "--seed", strconv.FormatUint(r.Seed, 10))
	if seconds > 0 {
		args = append(args, "--time-limit", fmt.Sprint(seconds))
	}
	if r.MemoryBytes > 0 {
		args = append(args, "--memory-limit", fmt.Sprint(r.MemoryBytes))
	}
	return await(ctx, exec.CommandContext(ctx, r.executable, args...))
}

func (r *Runner) learn(ctx context.Context, d *Domain, dir string) (Learning, error) {
	_ = os.Remove(r.failurePath(d)) // other training tasks may have left one
	args := []string{"synth", filepath.Join(dir, domainFile), filepath.Join(dir, trainingFolder), "--threads", strconv.Itoa(r.threads)}
	args = append(args, "--counterexample", r.failurePath(d))
	if r.Solver == Guided { // as the competition's learner does
		args = append(args, "--anytime")
	}
	e, err := r.bfgp(ctx, r.LearnSeconds, args...)
	if err != nil {
		return Learning{}, err
	}
	l := Learning{Status: Failed, Reason: e.complaint()}
	if answer := (synthAnswer{}); decode(e, &answer) {
		l = answer.learning(dir, r.dir)
	}
	l.Seconds = e.seconds
	return l, nil
}

// command is the start of the one that solves a task.
func (r *Runner) command(d *Domain, l Learning) []string {
	switch {
	case !r.Solver.Searches():
		return []string{"run", r.programPath(d)}
	case l.Status == Solved:
		return []string{"plan", "--program", r.programPath(d)}
	}
	return []string{"plan"}
}

func (r *Runner) try(ctx context.Context, d *Domain, dir, task string, l Learning) (Trial, error) {
	domain, problem := filepath.Join(dir, domainFile), filepath.Join(dir, task)
	e, err := r.bfgp(ctx, r.TaskSeconds, append(r.command(d, l), domain, problem)...)
	if err != nil {
		return Trial{}, err
	}
	var answer struct {
		Trial
		Plan string `json:"plan"`
	}
	late := r.TaskSeconds > 0 && e.seconds > r.TaskSeconds
	gaveUp := r.Solver.Searches() && e.ExitCode() == exitLimit && e.seconds > plannersShare*r.TaskSeconds
	t := Trial{Seconds: e.seconds}
	switch {
	case !decode(e, &answer):
		t.Status, t.Reason = Failed, e.complaint()
	case late || gaveUp:
		t.Status = OutOfTime
	case answer.Status != Solved && e.ExitCode() == exitLimit:
		t.Status = OutOfMemory
	case answer.Status != Solved:
		t.Status, t.Reason = answer.Status, answer.Reason
	default:
		t.Status, t.Reason, err = r.check(ctx, domain, problem, r.planPath(d, task), answer.Plan)
	}
	if t.Status == Solved {
		t.PlanLength, t.Cost, t.Maximize = answer.PlanLength, answer.Cost, answer.Maximize
	}
	return t, err
}

// check has the outside checker judge a plan, if there is one. The plan's file stays unless it passes.
func (r *Runner) check(ctx context.Context, domain, problem, path, plan string) (verdict Status, reason string, err error) {
	if r.Checker == "" {
		return Solved, "", nil
	}
	if err := output.Write(path, []byte(plan)); err != nil {
		return Failed, "", err
	}
	e, err := await(ctx, process.ShellWith(ctx, r.Checker, domain, problem, path))
	if err != nil {
		return Failed, "", err
	}
	killed := !e.Exited() || e.ExitCode() > exitSignalled && e.ExitCode() <= exitSignalled+highestSignal
	switch {
	case e.Success():
		return Solved, "", os.Remove(path)
	case e.ExitCode() == exitCannotExecute || e.ExitCode() == exitNotFound:
		return Failed, "", fmt.Errorf("the checker cannot be run: %s", e.complaint())
	case killed:
		return Failed, "the checker was killed: " + e.complaint(), nil
	}
	return Rejected, e.complaint(), nil
}
