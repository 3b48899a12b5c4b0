package validate

import (
	"fmt"
	"strings"

	"bfgp/internal/checker"
	"bfgp/ram"
)

// Verdict is what became of one instance.
type Verdict string

// The verdicts.
const (
	Solved      Verdict = "solved"
	Incorrect   Verdict = "incorrect"     // the program ended short of the goal
	Infinite    Verdict = "infinite"      // a machine state repeated
	Undefined   Verdict = "undefined"     // the program halted on an empty line
	Overflow    Verdict = "overflow"      // a number left 64 bits
	TooDeep     Verdict = "too deep"      // over ram.MaxDepth calls or stretches were open at once
	OutOfBudget Verdict = "out of budget" // steps or time ran out, which proves nothing
	Unreadable  Verdict = "unreadable"    // the problem could not be loaded
	NotRun      Verdict = "not run"       // validation was stopped first
)

func verdictOf(status ram.Status) Verdict { return Verdict(status.String()) }

// The lists of a Failure are cut to these lengths, so that it fits a screen or a prompt.
const (
	maxUnmet   = 8
	maxLoop    = 24
	maxSkipped = 6
	maxLast    = 6
	maxCalls   = 5
	maxChain   = 8
	maxState   = 100
)

// Failure says why a program did not solve an instance. Its size has a bound
// that depends on neither of them, and it keeps neither alive.
type Failure struct {
	Instance string  `json:"-"`
	Size     int     `json:"-"` // objects
	Verdict  Verdict `json:"-"`
	Steps    int64   `json:"-"`
	Actions  int64   `json:"-"`
	Err      error   `json:"-"` // why the machine refused an Unreadable instance

	Line     Line      `json:"line"` // where the run stopped
	Pointers []Binding `json:"pointers,omitempty"`
	// Calls has those that were waiting for that line, the innermost first.
	Calls Excerpt[Call] `json:"calls,omitzero"`
	// Loop has the lines that repeat for ever, or those on which the budget was going.
	// It is empty if that went on checking the goal.
	Loop  Excerpt[Line]   `json:"loop,omitzero"`
	Unmet Excerpt[string] `json:"unmet,omitzero"`
	// Skipped has the lines whose action did nothing during the first Watched
	// steps; those that never did anything come first.
	Skipped Excerpt[Skip] `json:"skipped,omitzero"`
	Watched int64         `json:"watched_steps"`
	// Makes has the lines whose make failed during those steps.
	Makes Excerpt[FailedMake] `json:"failed_makes,omitzero"`
	// Last has the last actions applied, if the whole run was watched.
	Last []string `json:"last_actions,omitempty"`
	// State has the final atoms and numbers that actions can change, on request.
	State Excerpt[string] `json:"state,omitzero"`

	fractional      bool // the numbers at Line are
	undefinedMetric bool // though the goal is met
}

// Excerpt is the start of a list of Total items.
type Excerpt[T any] struct {
	First []T `json:"first"`
	Total int `json:"total"`
}

func (x *Excerpt[T]) add(item T, limit int) {
	x.Total++
	if x.Total <= limit {
		x.First = append(x.First, item)
	}
}

// Line is a line of the program as its reader knows it.
type Line struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

func (l Line) String() string { return fmt.Sprintf("line %d `%s`", l.Number, l.Text) }

// Binding is a pointer and the object that it points at, or a number variable and its value.
type Binding struct {
	Pointer string `json:"pointer"`
	Object  string `json:"object"`
}

func (b Binding) String() string { return b.Pointer + "=" + b.Object }

// Skip is a line whose action did not apply, or whose travel did not arrive.
type Skip struct {
	Line    Line          `json:"line"`
	Skipped int64         `json:"skipped"`
	Applied int64         `json:"applied"`
	Action  string        `json:"action"` // the first that was skipped
	Cause   string        `json:"cause"`
	Calls   Excerpt[Call] `json:"calls,omitzero"` // that were open then

	step int64 // of that first time
}

func (s Skip) String() string {
	text := fmt.Sprintf("%v did nothing %d of %d times, first as %s: %s", s.Line, s.Skipped, s.Skipped+s.Applied, s.Action, s.Cause)
	for _, call := range s.Calls.First {
		text += fmt.Sprint("\n      called from ", call)
	}
	if more := s.Calls.Total - len(s.Calls.First); more > 0 {
		text += fmt.Sprintf("\n      and %d more", more)
	}
	return text
}

// Reason is the failure in one line.
func (f *Failure) Reason() string {
	switch f.Verdict {
	case Unreadable:
		return f.Err.Error()
	case Incorrect:
		if f.undefinedMetric {
			return "met the goal, but the metric is undefined: it divides by zero, or reads a number with no value"
		}
		reason := "ended short of the goal"
		if f.Unmet.Total > 0 {
			reason = "ended without " + checker.Some(f.Unmet.First[:min(2, f.Unmet.Total)], f.Unmet.Total)
		}
		if makes := f.Makes.First; len(makes) > 0 {
			reason += "; could not make " + makes[0].where()
		} else if skips := f.Skipped.First; len(skips) > 0 {
			reason += fmt.Sprintf("; skipped %s: %s", skips[0].Action, skips[0].Cause)
		}
		return reason
	case Infinite:
		return "loops for ever on " + f.loopNumbers()
	case Undefined:
		return fmt.Sprintf("halted on line %d, which is empty", f.Line.Number)
	case Overflow:
		return fmt.Sprintf("%s on %v", checker.Overflow(f.fractional), f.Line)
	case TooDeep:
		return fmt.Sprintf("over %d calls or tries are open on %v", ram.MaxDepth, f.Line)
	default:
		if f.stoppedInGoal() {
			return fmt.Sprintf("ended after %s, and was still checking the goal", plural(f.Steps, "step"))
		}
		return fmt.Sprintf("still running after %d steps, on %s", f.Steps, f.loopNumbers())
	}
}

func (f *Failure) stoppedInGoal() bool { return f.Verdict == OutOfBudget && f.Loop.Total == 0 }

func (f *Failure) loopNumbers() string {
	if f.Loop.Total <= 1 {
		return fmt.Sprint("line ", f.Line.Number)
	}
	return "lines " + checker.Some(texts(f.Loop.First, func(l Line) string { return fmt.Sprint(l.Number) }), f.Loop.Total)
}

// String is the whole failure, for a person or a model to read.
func (f *Failure) String() string {
	if f.Err != nil {
		return fmt.Sprintf("%s: %v", f.Instance, f.Err)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s (%s): %s after %s and %s", f.Instance, plural(f.Size, "object"), f.Verdict, plural(f.Steps, "step"), plural(f.Actions, "action"))
	field := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&b, "\n  %s: %s", label, text)
		}
	}
	list := func(label string, items []string, total int) {
		if total > len(items) {
			items = append(items, fmt.Sprintf("and %d more", total-len(items)))
		}
		if total > 0 {
			fmt.Fprintf(&b, "\n  %s:\n    %s", label, strings.Join(items, "\n    "))
		}
	}
	stopped := f.Line.String()
	if f.stoppedInGoal() {
		stopped += ", and was still checking the goal"
	}
	field("stopped on", stopped)
	field("pointers", strings.Join(texts(f.Pointers, Binding.String), " "))
	list("called from", texts(f.Calls.First, Call.String), f.Calls.Total)
	loop := "lines that repeat for ever"
	if f.Verdict == OutOfBudget {
		loop = "lines still running"
	}
	list(loop, texts(f.Loop.First, func(l Line) string { return fmt.Sprintf("%d. %s", l.Number, l.Text) }), f.Loop.Total)
	field("unmet goals", checker.Some(f.Unmet.First, f.Unmet.Total))
	watched := ""
	if f.Watched < f.Steps {
		watched = fmt.Sprintf(" in the first %d steps", f.Watched)
	}
	list("failed makes"+watched, texts(f.Makes.First, FailedMake.String), f.Makes.Total)
	list("skipped actions"+watched, texts(f.Skipped.First, Skip.String), f.Skipped.Total)
	field("last actions", strings.Join(f.Last, " "))
	field("final state", checker.Some(f.State.First, f.State.Total))
	return b.String()
}

func texts[T any](items []T, text func(T) string) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = text(item)
	}
	return out
}

func plural[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
