package main

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"bfgp/validate"
)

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
	File       string            `json:"file"`
	Status     validate.Verdict  `json:"status"`
	Objects    int               `json:"objects"`
	PlanLength int64             `json:"plan_length"`
	Steps      int64             `json:"steps"`
	Shuffled   bool              `json:"shuffled,omitempty"`
	Reason     string            `json:"reason,omitempty"`
	Failure    *validate.Failure `json:"failure,omitempty"`
	Plan       string            `json:"plan,omitempty"`
}

func newInstanceRow(r validate.Result) instanceRow {
	return instanceRow{
		File: r.Name, Status: r.Verdict, Objects: r.Size, PlanLength: r.Actions, Steps: r.Steps,
		Shuffled: r.Shuffled, Reason: r.Reason(), Failure: r.Failure,
	}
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
	if j.rows++; j.rows == 1 {
		before = `{"instances":[`
	}
	_, err = fmt.Fprintf(j.out, "%s\n%s", before, row)
	return err
}

func (j *jsonReport) finish(s *validate.Summary) error {
	totals := struct {
		Total      int                      `json:"total"`
		Solved     int                      `json:"solved"`
		Statuses   map[validate.Verdict]int `json:"statuses"`
		Smallest   string                   `json:"smallest_failure,omitempty"`
		StepGrowth *float64                 `json:"steps_exponent,omitempty"`
		PlanGrowth *float64                 `json:"plan_length_exponent,omitempty"`
		ReadsGoal  bool                     `json:"reads_goal"`
	}{
		Total: s.Total, Solved: s.Counts[validate.Solved], Statuses: s.Counts,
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
	out  *csv.Writer
	rows int
}

func (c *csvReport) instance(r validate.Result) error {
	rows := [][]string{
		{"file", "status", "objects", "plan_length", "steps", "reason"},
		{textCell(r.Name), string(r.Verdict), strconv.Itoa(r.Size), fmt.Sprint(r.Actions), fmt.Sprint(r.Steps), textCell(r.Reason())},
	}
	for _, row := range rows[min(c.rows, 1):] {
		if err := c.out.Write(row); err != nil {
			return err
		}
	}
	c.rows++
	return nil
}

func (c *csvReport) finish(*validate.Summary) error {
	c.out.Flush()
	return c.out.Error()
}

// textCell keeps a spreadsheet from reading a user's text as a formula.
func textCell(text string) string {
	if start := strings.TrimLeft(text, " \n"); start != "" && strings.ContainsRune("=+-@\t\r", rune(start[0])) {
		return "'" + text
	}
	return text
}
