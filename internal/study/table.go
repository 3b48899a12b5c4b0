package study

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"bfgp/internal/files/format"
)

// Table is the outcome of a study, and its object in JSON.
type Table struct {
	Settings Settings `json:"settings"`
	Rows     []Row    `json:"domains"`
	All      Totals   `json:"all"`
}

// Row is a domain with its totals.
type Row struct {
	Domain string `json:"domain"`
	Totals
	Learning Learning `json:"learning"`
	Tasks    []Task   `json:"tasks"`
}

// Task is a trial with its score, if the task has a best known cost.
type Task struct {
	Trial
	Score *float64 `json:"score,omitempty"`
}

// Totals sums up some domains. Costs, lengths and the times of tasks are those of the solved ones.
type Totals struct {
	Total        int            `json:"total"`
	Solved       int            `json:"solved"`
	Statuses     map[Status]int `json:"statuses"`
	Cost         json.Number    `json:"cost"`
	PlanLength   int64          `json:"plan_length"`
	Score        *float64       `json:"score,omitempty"`
	LearnSeconds float64        `json:"learning_seconds"`
	Median       float64        `json:"median_seconds"`
	Slowest      float64        `json:"slowest_seconds"`
	Lines        int            `json:"lines"`
}

// NewTable scores results against the set's best known costs, and sums them up.
func NewTable(settings Settings, set *Set, results []Result) *Table {
	table := &Table{Settings: settings}
	for _, r := range results {
		row := Row{Domain: r.Domain, Learning: r.Learning}
		for _, trial := range r.Trials {
			task := Task{Trial: trial}
			if best, known := set.bestCosts[filepath.Join(r.Domain, trial.File)]; known {
				task.Score = new(trial.score(best))
			}
			row.Tasks = append(row.Tasks, task)
		}
		row.Totals = sum([]Row{row})
		table.Rows = append(table.Rows, row)
	}
	table.All = sum(table.Rows)
	return table
}

// score is the competitions' measure of quality: 1 for a plan as good as the best known, and else the ratio of the two.
func (t Trial) score(best float64) float64 {
	cost, err := t.Cost.Float64()
	switch {
	case t.Status != Solved || err != nil:
		return 0
	case cost == best || (cost > best) == t.Maximize:
		return 1
	case cost*best <= 0: // no ratio compares them
		return 0
	}
	return min(best/cost, cost/best)
}

func sum(rows []Row) Totals {
	t := Totals{Statuses: map[Status]int{}}
	var cost big.Rat
	var times []float64
	for _, row := range rows {
		t.LearnSeconds += row.Learning.Seconds
		t.Lines += row.Learning.Lines
		for _, task := range row.Tasks {
			t.Total++
			t.Statuses[task.Status]++
			if task.Score != nil {
				t.Score = cmp.Or(t.Score, new(0.0))
				*t.Score += *task.Score
			}
			if task.Status != Solved {
				continue
			}
			t.PlanLength += task.PlanLength
			times = append(times, task.Seconds)
			if exact, ok := new(big.Rat).SetString(string(task.Cost)); ok {
				cost.Add(&cost, exact)
			}
		}
	}
	t.Solved, t.Cost, t.LearnSeconds = len(times), json.Number(format.Number(&cost)), toMicroseconds(t.LearnSeconds)
	if n := len(times); n > 0 {
		slices.Sort(times)
		t.Median, t.Slowest = toMicroseconds((times[(n-1)/2]+times[n/2])/2), times[n-1]
	}
	return t
}

func toMicroseconds(seconds float64) float64 { return math.Round(seconds*1e6) / 1e6 }

// Unsolved says what became of the tasks that were not solved.
func (r Row) Unsolved() string {
	switch {
	case r.Learning.Status == NotRun:
		return string(NotRun)
	case r.Statuses[NoProgram] > 0:
		return fmt.Sprintf("%s: %s", NoProgram, r.Learning.Status)
	}
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(r.Statuses)) {
		if status != Solved {
			parts = append(parts, fmt.Sprint(r.Statuses[status], " ", status))
		}
	}
	return strings.Join(parts, ", ")
}

// Tested reports whether the domain's tasks have been or will be tried.
func (t *Table) Tested(r Row) bool { return t.Settings.Solver.tests(r.Learning) }

// Faults lists the learnings and tasks that have a status, with their reasons.
func (t *Table) Faults(status Status) (faults []string) {
	for _, row := range t.Rows {
		if row.Learning.Status == status {
			faults = append(faults, fmt.Sprintf("%s: %s: %s", row.Domain, status, row.Learning.Reason))
		}
		for _, task := range row.Tasks {
			if task.Status == status {
				faults = append(faults, fmt.Sprintf("%s/%s: %s: %s", row.Domain, task.File, status, task.Reason))
			}
		}
	}
	return faults
}
