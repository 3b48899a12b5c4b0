package main

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"sync"

	"bfgp/internal/files/format"
	"bfgp/internal/report"
	"bfgp/validate"
)

// maxNotRun is how many problems that were not run get a row. The totals count
// them all; a million rows would take longer than the limit that stopped the run.
const maxNotRun = 1000

// liveReport prints results as they come. It can be completed at any moment,
// from any goroutine.
type liveReport struct {
	mu       sync.Mutex
	out      *bufio.Writer
	format   reporter
	page     *report.Page // nil without --report
	status   *statusLine
	total    int
	summary  validate.Summary
	finished bool
}

func (l *liveReport) begin() {
	ending.reportsBy(func(*exitError) { _ = l.finish() })
	l.status.show("%s", progressBar(0, l.total))
}

func (l *liveReport) isEmpty() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.summary.Total == 0
}

func (l *liveReport) add(r validate.Result) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.finished {
		return nil
	}
	l.summary.Add(r)
	if r.Verdict == validate.NotRun && l.summary.Counts[validate.NotRun] > maxNotRun {
		return nil
	}
	if l.page != nil {
		l.page.Add(r)
	}
	if err := l.format.instance(r); err != nil {
		return err
	}
	awaited := r.Verdict == validate.OutOfBudget || l.status.visible() && l.out.Buffered() > 0
	if awaited {
		l.status.clear()
		if err := l.out.Flush(); err != nil {
			return err
		}
	}
	if l.status.visible() {
		l.status.show("%s, %d solved", progressBar(l.summary.Total, l.total), l.summary.Counts[validate.Solved])
	}
	return nil
}

// drop takes a problem that will have no result out of the total.
func (l *liveReport) drop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total--
}

// adopt takes the summary of a stream that has ended, which knows which of its runs were cut short.
func (l *liveReport) adopt(summary *validate.Summary) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.summary = *summary
}

// finish prints the totals, in which problems with no result are not run.
func (l *liveReport) finish() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.finished {
		return nil
	}
	l.finished = true
	ending.reported.Store(true)
	l.status.clear()
	for l.summary.Total < l.total {
		l.summary.Add(validate.Result{Verdict: validate.NotRun})
	}
	return cmp.Or(l.format.finish(&l.summary), l.out.Flush())
}

// reporter writes results as they come, so that it holds none of them. A failed
// write shows when the buffer is flushed.
type reporter interface {
	instance(validate.Result) error
	finish(*validate.Summary) error
}

type textReport struct {
	out *bufio.Writer
}

func (t *textReport) instance(r validate.Result) (err error) {
	if r.Verdict != validate.Solved && r.Verdict != validate.NotRun {
		_, err = fmt.Fprintf(t.out, "%s: %s: %s\n", r.Name, r.Verdict, r.Reason())
	} else if r.Undone > 0 {
		_, err = fmt.Fprintf(t.out, "%s: %s, and undid %d of %d actions\n", r.Name, r.Verdict, r.Undone, r.Actions+r.Undone)
	}
	return err
}

func (t *textReport) finish(s *validate.Summary) error {
	if r := s.Smallest; r != nil && r.Shuffled {
		fmt.Fprintf(t.out, "\nsmallest failure, with its objects shuffled: %v\n\n", r.Failure)
	} else if r != nil {
		fmt.Fprintf(t.out, "\nsmallest failure: %v\n\n", r.Failure)
	}
	_, err := fmt.Fprintln(t.out, s)
	return err
}

// instanceRow is one problem in JSON.
type instanceRow struct {
	File        string            `json:"file"`
	Status      validate.Verdict  `json:"status"`
	Objects     int               `json:"objects"`
	PlanLength  int64             `json:"plan_length"`
	Steps       int64             `json:"steps"`
	Cost        json.Number       `json:"cost,omitempty"`
	Maximize    bool              `json:"maximize,omitempty"`
	Seconds     float64           `json:"seconds"`
	Undone      int64             `json:"undone_actions,omitempty"`
	Shuffled    bool              `json:"shuffled,omitempty"`
	Interrupted bool              `json:"interrupted,omitempty"`
	Reason      string            `json:"reason,omitempty"`
	Failure     *validate.Failure `json:"failure,omitempty"`
	Plan        string            `json:"plan,omitempty"`
}

func newInstanceRow(r validate.Result) instanceRow {
	row := instanceRow{
		File: r.Name, Status: r.Verdict, Objects: r.Size, PlanLength: r.Actions, Steps: r.Steps, Undone: r.Undone,
		Shuffled: r.Shuffled, Interrupted: r.Interrupted, Reason: r.Reason(), Failure: r.Failure, Maximize: r.Maximize, Seconds: format.Seconds(r.Time),
	}
	if r.Cost != nil {
		row.Cost = costOf(r.Cost)
	}
	return row
}

// jsonReport writes one object: the instances, one a line, and then the totals.
type jsonReport struct {
	out     *bufio.Writer
	program program
	rows    int
}

func (j *jsonReport) instance(r validate.Result) error {
	row, err := json.Marshal(newInstanceRow(r))
	if err != nil {
		return err
	}
	before := ","
	if j.rows == 0 {
		before = `{"instances":[`
	}
	j.rows++
	_, err = fmt.Fprintf(j.out, "%s\n%s", before, row)
	return err
}

func (j *jsonReport) finish(s *validate.Summary) error {
	totals := struct {
		Total      int                      `json:"total"`
		Solved     int                      `json:"solved"`
		Statuses   map[validate.Verdict]int `json:"statuses"`
		Undone     int64                    `json:"undone_actions,omitempty"`
		Smallest   string                   `json:"smallest_failure,omitempty"`
		StepGrowth *float64                 `json:"steps_exponent,omitempty"`
		PlanGrowth *float64                 `json:"plan_length_exponent,omitempty"`
		ReadsGoal  bool                     `json:"reads_goal"`
	}{
		Total: s.Total, Solved: s.Counts[validate.Solved], Statuses: s.Counts, Undone: s.Undone,
		StepGrowth: rounded(s.StepGrowth()), PlanGrowth: rounded(s.PlanGrowth()), ReadsGoal: j.program.ReadsGoal(),
	}
	if s.Smallest != nil {
		totals.Smallest = s.Smallest.Name
	}
	object, err := json.Marshal(totals)
	if err != nil {
		return err
	}
	if j.rows == 0 { // a shard may have no problems
		_, _ = j.out.WriteString(`{"instances":[`)
	}
	_, err = fmt.Fprintf(j.out, "\n],\n%s\n", object[1:])
	return err
}

func rounded(x float64, known bool) *float64 {
	if !known {
		return nil
	}
	return new(math.Round(x*100) / 100)
}

type csvReport struct {
	out   *csv.Writer
	begun bool
}

func (c *csvReport) instance(r validate.Result) error {
	c.begin()
	return c.out.Write([]string{
		format.TextCell(r.Name), string(r.Verdict), strconv.Itoa(r.Size), fmt.Sprint(r.Actions), fmt.Sprint(r.Steps), format.TextCell(r.Reason()),
	})
}

func (c *csvReport) begin() {
	if !c.begun {
		c.begun = true
		_ = c.out.Write([]string{"file", "status", "objects", "plan_length", "steps", "reason"})
	}
}

func (c *csvReport) finish(*validate.Summary) error {
	c.begin() // a shard may have no problems
	c.out.Flush()
	return c.out.Error()
}
