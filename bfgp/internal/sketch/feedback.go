package sketch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/internal/llm/excerpt"
	"bfgp/internal/llm/refine"
	"bfgp/ram"
	"bfgp/translator"
	"bfgp/validate"
)

// unreadable reports a syntax or type error with its line, which a model cannot count to.
func unreadable(code string, err error) refine.Verdict[candidate] {
	summary := "The program cannot be read: " + err.Error()
	lines := strings.Split(code, "\n")
	if at, ok := errors.AsType[*source.Error](err); ok && at.Line <= len(lines) {
		summary = fmt.Sprintf("The program cannot be read. Line %d, column %d, in `%s`: %s",
			at.Line, at.Column, refine.Clip(strings.TrimSpace(lines[at.Line-1]), 300), at.Cause)
	}
	return refine.Verdict[candidate]{Summary: summary, Detail: "Only the first such error is reported, so look for others like it."}
}

// verdict puts a judged candidate's gravest flaw into words.
func (s *synthesis) verdict(ctx context.Context, c *candidate) refine.Verdict[candidate] {
	v := refine.Verdict[candidate]{Candidate: c, Summary: "It solves every example"}
	w := c.witness
	switch {
	case c.flaw() == flawless:
		v.Accepted = true
		v.Summary += "."
	case ctx.Err() != nil:
		v.Summary = fmt.Sprintf("It had solved %d of %d examples when the run was stopped.", c.passed, len(s.suite.Examples()))
	case c.flaw() == tooSlow:
		v.Summary += fmt.Sprintf(", but would be far too slow on large problems: %s (%d objects) takes %d steps or more.",
			w.Example.Name, w.Example.Size(), w.Work)
		v.Detail = "The steps go on:\n\n" + refine.Fence("", profile(ctx, c))
	case c.flaw() == needsOrder:
		reason, detail := explain(ctx, c)
		v.Summary += fmt.Sprintf(" as given, but fails on %s with its objects declared in another order: %s", w.Example.Name, reason)
		v.Detail = detail
	default:
		reason, detail := explain(ctx, c)
		v.Summary = fmt.Sprintf("It solves the smallest %d of %d examples, then fails on %s: %s", c.passed, len(s.suite.Examples()), w.Example.Name, reason)
		v.Detail = detail
	}
	if c.solved && ctx.Err() == nil {
		v.Summary = strings.TrimSuffix(v.Summary, ".") + ". " + c.runs.String()
	}
	return v
}

// explain repeats the failing run. The problem comes last, so that it is what a
// short prompt loses.
func explain(ctx context.Context, c *candidate) (reason, detail string) {
	w := c.witness
	options := validate.Options{MaxSteps: w.Steps + 1, State: true, Source: c.source}
	failure := validate.Explain(ctx, c.program, w.Example.Instance, options)
	if most := w.Example.Horizon; failure == nil && most > 0 && w.Actions > most {
		reason = fmt.Sprintf("its plan has %d actions, many times more than are needed; %d would pass", w.Actions, most)
		return reason, "The actions that it applied:\n\n" + refine.Fence("", planOf(ctx, c))
	} else if failure == nil { // the one step more was its last
		return "it takes too many steps", ""
	}
	failure.Last = nil // the plan has them, with the moves of travel
	return failure.Reason(), strings.Join([]string{
		"The run:", refine.Fence("", failure.String()),
		"The actions that it applied:", refine.Fence("", planOf(ctx, c)),
		"The problem:", excerpt.Problem(w.Example.Instance, maxExampleBytes),
	}, "\n\n")
}

// planOf shows how the failing run began and ended.
func planOf(ctx context.Context, c *candidate) string {
	const head, tail, slice, mostActions = 60, 30, 1 << 10, 100_000
	w, m := c.witness, ram.NewMachine(c.program)
	m.Record = true
	if err := m.Load(w.Example.Instance); err != nil {
		return err.Error()
	}
	status := ram.OutOfBudget
	for status == ram.OutOfBudget && m.Steps() < w.Steps && m.Actions() < mostActions && ctx.Err() == nil {
		status = m.Run(ctx, min(m.Steps()+slice, w.Steps))
	}
	plan := m.Plan()
	var shown []string
	for i, action := range plan {
		if i < head || i >= len(plan)-tail {
			shown = append(shown, translator.FormatAction(w.Example.Instance, action))
		} else if i == head {
			shown = append(shown, fmt.Sprintf("[%d more]", len(plan)-head-tail))
		}
	}
	if m.Actions() < w.Actions {
		shown = append(shown, "[and so on]")
	}
	return cmp.Or(strings.Join(shown, " "), "none")
}

// profile samples the slow run, and lists the lines that do most of its work.
func profile(ctx context.Context, c *candidate) string {
	const samples, shown = 997, 4
	w, m := c.witness, ram.NewMachine(c.program)
	if err := m.Load(w.Example.Instance); err != nil {
		return err.Error()
	}
	work := map[validate.Line]int64{}
	for status := ram.OutOfBudget; status == ram.OutOfBudget && m.Steps() < w.Steps && ctx.Err() == nil; {
		before := m.Work()
		status = m.Run(ctx, m.Steps()+w.Steps/samples+1)
		at := min(m.Line(), len(c.program.Lines)-1)
		line := validate.Line{Number: at, Text: c.program.Format(c.program.Lines[at])}
		if c.source != nil {
			line = c.source.Line(at)
		}
		work[line] += m.Work() - before
	}
	lines := slices.SortedFunc(maps.Keys(work), func(a, b validate.Line) int {
		return cmp.Or(cmp.Compare(work[b], work[a]), a.Number-b.Number, strings.Compare(a.Text, b.Text))
	})
	var b strings.Builder
	for _, line := range lines[:min(shown, len(lines))] {
		fmt.Fprintf(&b, "%d%% %v\n", 100*work[line]/max(m.Work(), 1), line)
	}
	return b.String()
}
