package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"bfgp/bfgp"
)

// synthReport is the object of --json.
type synthReport struct {
	Status         string           `json:"status"`
	Method         string           `json:"method,omitempty"`
	Lines          int              `json:"lines"` // of Pseudo, which is what is printed
	Expanded       int64            `json:"expanded"`
	Evaluated      int64            `json:"evaluated"`
	Work           int64            `json:"work"`
	Seconds        float64          `json:"seconds"`
	Examples       int              `json:"examples"`
	Solved         int              `json:"solved"`
	Tested         int              `json:"tested"`
	Learned        []string         `json:"learned_from,omitempty"`
	ReadsGoal      bool             `json:"reads_goal"`
	DependsOnOrder bool             `json:"depends_on_order"`
	Slow           bool             `json:"slow,omitempty"`
	Futile         bool             `json:"futile,omitempty"`
	Complete       bool             `json:"complete"`
	Rounds         int              `json:"rounds,omitempty"`
	Tokens         int              `json:"tokens,omitempty"`
	Mended         int              `json:"mended,omitempty"`
	Failure        string           `json:"failure,omitempty"`
	Unsolvable     string           `json:"unsolvable,omitempty"`
	Pseudo         string           `json:"pseudo,omitempty"`
	Listing        string           `json:"listing,omitempty"`
	Generated      *generatedReport `json:"generated,omitempty"`
	Cause          *causeReport     `json:"cause,omitempty"`
	Rival          *rivalReport     `json:"rival,omitempty"`
}

// rivalReport is another program that fits --examples, and an input on which it disagrees.
type rivalReport struct {
	Pseudo   string          `json:"pseudo"`
	In       json.RawMessage `json:"in"`
	Out      json.RawMessage `json:"out"`
	RivalOut json.RawMessage `json:"rival_out"`
}

const outOfTime = "out of time"

func (r *synthReport) solved() bool { return r.Status == bfgp.Solved.String() }

// save writes a program to -o, unless it is there already.
func (o *synthOptions) save(r synthReport) error {
	path, text := o.output, r.Pseudo
	if strings.EqualFold(filepath.Ext(path), ".prog") {
		text = r.Listing
	}
	if path == "" || o.saved != nil && *o.saved == text {
		return nil
	}
	if o.numbered {
		path += fmt.Sprint(".", highestNumber(path)+1)
	}
	err := writeFile(path, []byte(text))
	if err == nil {
		o.saved = &text
	}
	return err
}

// highestNumber is the largest N of the files path.N, or 0. Going on from there
// replaces no file, and leaves the newest program the one that a reader takes.
func highestNumber(path string) (highest uint64) {
	files, _ := os.ReadDir(filepath.Dir(path)) // a folder that is missing is made, or reported, on writing
	for _, file := range files {
		suffix, numbered := strings.CutPrefix(file.Name(), filepath.Base(path)+".")
		n, err := strconv.ParseUint(suffix, 10, 63)
		if numbered && err == nil {
			highest = max(highest, n)
		}
	}
	return highest
}

func newSynthReport(ctx context.Context, r bfgp.Result, took time.Duration) synthReport {
	report := synthReport{
		Status: synthStatus(ctx, r), Expanded: r.Expanded, Evaluated: r.Evaluated, Work: r.Work, Seconds: took.Seconds(),
		Examples: r.Examples, Solved: r.Passed, Tested: r.Tested, Learned: r.Learned,
		ReadsGoal: r.ReadsGoal, DependsOnOrder: r.DependsOnOrder, Slow: r.Slow, Futile: r.Futile, Complete: !r.Incomplete,
		Rounds: r.Rounds, Tokens: r.Tokens, Mended: r.Mended, Unsolvable: r.Unsolvable,
		Generated: newGeneratedReport(r.Generated), Cause: (*causeReport)(r.Diagnosis),
	}
	if r.Program != nil {
		report.Method, report.Pseudo, report.Listing = r.Method.String(), r.Tree.String(), r.Program.String()
		report.Lines = strings.Count(report.Pseudo, "\n")
	}
	if rival := r.Rival; rival != nil {
		report.Rival = &rivalReport{rival.Tree.String(), rival.In, rival.Out, rival.RivalOut}
	}
	if r.Failure != nil {
		report.Failure = r.Failure.String()
	}
	return report
}

// conclude saves the result and prints it. Either happens even if the other fails, as it does on a closed pipe.
func (o *synthOptions) conclude(report synthReport) (err error) {
	if report.solved() {
		err = errors.Join(o.save(report), o.saveCounterexample(report.Generated))
	}
	err = errors.Join(err, o.print(report))
	if err != nil {
		return err
	}
	switch report.Status {
	case bfgp.Solved.String():
		return nil
	case outOfTime, bfgp.OutOfMemory.String():
		return &exitError{status: exitLimit}
	case errInterrupted.message:
		return errInterrupted
	}
	return errNo
}

func (o *synthOptions) print(report synthReport) error {
	if o.json {
		return printJSON(os.Stdout, report)
	}
	// Only a solution goes to stdout, where a script would take it for one.
	if !report.solved() {
		fmt.Fprint(os.Stderr, o.shortfall(report))
		return nil
	}
	_, err := fmt.Print(report.Pseudo)
	fmt.Fprint(os.Stderr, "\n", o.solution(report))
	return err
}

func synthStatus(ctx context.Context, r bfgp.Result) string {
	switch cause := context.Cause(ctx); {
	case r.Status != bfgp.Cancelled:
		return r.Status.String()
	case errors.Is(cause, errTimeLimit):
		return outOfTime
	case errors.Is(cause, errMemoryLimit):
		return bfgp.OutOfMemory.String()
	}
	return errInterrupted.message
}

// effortSpent says what a synthesis cost.
func effortSpent(r synthReport) string {
	text := fmt.Sprintf("%.3g s", r.Seconds)
	if r.Evaluated > 1 {
		text += ", " + humanize.Comma(r.Evaluated) + " programs tried"
	}
	if r.Rounds > 0 {
		text += fmt.Sprintf(", model rounds: %d, tokens: %s", r.Rounds, humanize.Comma(int64(r.Tokens)))
	}
	return text
}

func (o *synthOptions) solution(r synthReport) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Found by %s (%s). Solved: %d of %d examples", r.Method, effortSpent(r), r.Solved, r.Examples)
	if r.Tested > 0 {
		fmt.Fprintf(&b, ", %d of %[1]d tests", r.Tested)
	}
	goal, order := "does not read the goal", "solves the examples with their objects shuffled too"
	if r.ReadsGoal {
		goal = "reads the goal"
	}
	if r.DependsOnOrder {
		order = "depends on the order in which objects are declared"
	}
	switch {
	case r.Rival != nil:
		fmt.Fprintf(&b, ".\nThe examples leave the function open. This program fits them too:\n\n%s\n", r.Rival.Pseudo)
		fmt.Fprintf(&b, "On %s the first gives %s, and the second %s. Add that example, with the answer that you mean.\n", r.Rival.In, r.Rival.Out, r.Rival.RivalOut)
	case o.examples.given():
		b.WriteString(".\nOther programs may fit these examples too: 'bfgp validate --examples' tries this one on more.\n")
	default:
		fmt.Fprintf(&b, ".\nIt %s, and %s.\n", goal, order)
	}
	if len(r.Learned) > 0 {
		fmt.Fprintf(&b, "These tests joined the examples: %s.\n", strings.Join(r.Learned, ", "))
	}
	if r.Generated != nil {
		b.WriteString(r.Generated.String())
	}
	if r.Slow {
		b.WriteString("It will be very slow on large problems, and no faster one was found. Try more --lines or pointers.\n")
	}
	return b.String()
}

func (o *synthOptions) shortfall(report synthReport) string {
	if report.Unsolvable != "" {
		return "No program exists: " + report.Cause.String()
	}
	var b strings.Builder
	fmt.Fprintf(&b, "No program found: %s (%s).\n", report.Status, effortSpent(report))
	if !report.Complete {
		b.WriteString("The search gave up its least promising nodes at the memory limit, so it was no longer complete.\n")
	}
	if report.Method != "" && (!report.Futile || o.Start != nil) {
		fmt.Fprintf(&b, "The best so far, by %s, is not a solution. It solves %d of %d examples:\n\n%s\n", report.Method, report.Solved, report.Examples, report.Pseudo)
		if report.Failure != "" {
			b.WriteString(strings.TrimRight(report.Failure, "\n") + "\n\n")
		} else if report.Solved == report.Examples {
			b.WriteString("But it only memorises them, or has not been shown to hold on the tests or with their objects in another order.\n\n")
		}
	}
	if report.Cause != nil {
		b.WriteString(report.Cause.String())
		if o.Model == nil {
			b.WriteString("If you know a routine for it, give a --sketch with holes, or a --model. --effort lets the line search go on longer.\n")
		}
	}
	if advice := o.advice(report.Status); advice != "" && (report.Cause == nil || o.Model != nil) {
		b.WriteString("Try " + advice + ".\n")
	}
	return b.String()
}

func (o *synthOptions) advice(status string) string {
	others := "smaller examples, a --sketch with holes, a --model, or 'bfgp plan' on each problem"
	if o.examples.given() {
		others = "more examples with short lists, or a --sketch with holes"
	}
	switch {
	case status == errInterrupted.message || status == bfgp.NoReply.String():
		return ""
	case status == bfgp.OutOfMemory.String():
		return "a higher --memory-limit, fewer --lines, another --eval or --dialect, " + others
	case status == outOfTime:
		return "a longer --time-limit, " + others
	case status == bfgp.OutOfTokens.String():
		return "a higher --max-tokens"
	case status == bfgp.OutOfRounds.String():
		return "more --rounds (a --transcript replays the earlier ones for free), or another model"
	case o.Start != nil:
		return "more holes, or 'bfgp repair', which also changes the lines that are there"
	case status == bfgp.Exhausted.String() && o.lines > 0:
		return "more --lines or --extra-pointers, the other --dialect, or no options at all"
	case o.Method == bfgp.Compose:
		return "--method auto, " + others
	case status == bfgp.Exhausted.String():
		return others
	case o.effort > 0:
		return "a higher --effort, " + others
	}
	return "a --time-limit, which lifts the default effort, " + others
}
