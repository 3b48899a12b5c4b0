// Package report writes the results of a validation as one self-contained web page.
//
// The page is fixed text around one JSON value, which its script turns into text
// nodes. Nothing from the user's files is ever read as markup. All that it shows
// is of the runs that gave the results: the same program, as far as each run came.
package report

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"bfgp/internal/files/format"
	"bfgp/translator"
	"bfgp/validate"
)

var (
	// Style is the style sheet that all pages share: type, colours and tables.
	//
	//go:embed style.css
	Style string

	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
	//go:embed code.js
	codeJS string
	//go:embed plot.js
	plotJS string
	//go:embed table.js
	tableJS string
)

// Page collects what a report shows. It takes some 100 bytes a problem.
type Page struct {
	program Program
	data    pageData
}

type pageData struct {
	Title      string     `json:"title"`
	Trends     string     `json:"trends"`
	Stopped    string     `json:"stopped,omitempty"` // why the validation ended early
	Unlisted   int        `json:"unlisted"`          // problems that were not run and have no row
	Code       []codeLine `json:"code"`
	PseudoCode string     `json:"pseudo,omitempty"` // of a listing
	Rows       []row      `json:"rows"`
	Failure    *failure   `json:"failure,omitempty"`
}

// row has a number only if the problem's run came far enough to give it.
type row struct {
	File     string           `json:"file"`
	Status   validate.Verdict `json:"status"`
	Shuffled bool             `json:"shuffled,omitempty"`
	Objects  *int             `json:"objects,omitempty"`
	Actions  *int64           `json:"actions,omitempty"`
	Cost     json.Number      `json:"cost,omitempty"`
	Steps    *int64           `json:"steps,omitempty"`
	Reason   string           `json:"reason,omitempty"`
}

// interrupted is the page's status for a run that the end of the whole validation cut short.
const interrupted validate.Verdict = "interrupted"

type failure struct {
	File     string `json:"file"`
	Reason   string `json:"reason"`
	Shuffled bool   `json:"shuffled,omitempty"`
	Seed     uint64 `json:"seed,string"` // a number would be rounded
	Details  string `json:"details"`
	// Foresees says that it cites lines which the run had yet to reach.
	Foresees bool    `json:"foresees,omitempty"`
	Visits   []visit `json:"visits"`
}

// visit is a validate.Visit, with the rows of the code for its lines.
type visit struct {
	Row       int                `json:"row"`
	Step      int64              `json:"step"`
	Plan      int64              `json:"plan"`
	Variables []validate.Binding `json:"variables,omitempty"`
	Calls     []call             `json:"calls,omitempty"`
	Actions   []string           `json:"actions,omitempty"`
	Applied   int                `json:"applied,omitempty"`
	Skipped   string             `json:"skipped,omitempty"`
	Undone    int64              `json:"undone,omitempty"`
	Fault     string             `json:"fault,omitempty"`
	Omitted   int64              `json:"omitted,omitempty"`
}

type call struct {
	Row       int                `json:"row"`
	Variables []validate.Binding `json:"variables,omitempty"`
}

// New starts a report. Validate the program with Batch.CountLines.
func New(title string, program Program) *Page {
	p := &Page{program: program, data: pageData{Title: title, Code: program.code(), Rows: []row{}}}
	if program.isListing() {
		p.data.PseudoCode = program.PseudoCode
	}
	return p
}

// Add lists one result.
func (p *Page) Add(r validate.Result) {
	listed := row{File: r.Name, Status: r.Verdict, Shuffled: r.Shuffled}
	switch {
	case r.Interrupted:
		listed.Status, listed.Objects = interrupted, new(r.Size)
	case r.Verdict == validate.NotRun, r.Verdict == validate.Unreadable:
		listed.Reason = r.Reason()
	default:
		listed.Objects, listed.Actions, listed.Steps, listed.Reason = new(r.Size), new(r.Actions), new(r.Steps), r.Reason()
	}
	if r.Cost != nil {
		listed.Cost = json.Number(format.Number(r.Cost))
	}
	p.data.Rows = append(p.data.Rows, listed)
}

// Explain adds a run that failed in a batch of problems, to read and to step through, unless it is nil.
func (p *Page) Explain(ctx context.Context, failed *validate.Result, problems []translator.Problem, batch validate.Batch) error {
	if failed == nil {
		return nil
	}
	index := slices.IndexFunc(problems, func(problem translator.Problem) bool { return problem.Name == failed.Name })
	in, err := problems[index].Load()
	if err != nil {
		return err
	}
	visits, err := batch.Replay(ctx, p.program.Program, in, failed)
	if err != nil {
		return err
	}
	f := &failure{
		File: failed.Name, Reason: failed.Failure.Reason(), Shuffled: failed.Shuffled, Seed: batch.Seed, Details: failed.Failure.String(),
		Foresees: failed.Verdict == validate.OutOfBudget && failed.Failure.Loop.Total > 0,
	}
	for _, v := range visits {
		shown := visit{
			Row: rowOf(p.data.Code, v.Line), Step: v.Step, Plan: v.Plan, Variables: v.Pointers, Actions: v.Actions.First, Applied: v.Actions.Total,
			Skipped: v.Skipped, Undone: v.Undone, Fault: v.Fault, Omitted: v.Omitted,
		}
		for _, c := range v.Calls {
			shown.Calls = append(shown.Calls, call{rowOf(p.data.Code, c.Line), c.Pointers})
		}
		f.Visits = append(f.Visits, shown)
	}
	p.data.Failure = f
	return nil
}

// HTML returns the page. If the validation ended early, stopped says why.
func (p *Page) HTML(s *validate.Summary, stopped error) ([]byte, error) {
	_, p.data.Trends, _ = strings.Cut(s.String(), "\n") // the page counts its own statuses
	p.data.Unlisted = s.Total - len(p.data.Rows)
	if stopped != nil {
		p.data.Stopped = stopped.Error()
	}
	p.program.count(p.data.Code, s.Lines)
	data, err := json.Marshal(p.data) // which escapes "<", so that no text can end the script
	parts := strings.NewReplacer("/*STYLE*/", Style+pageCSS, "/*DATA*/", string(data), "/*SCRIPT*/", pageJS+codeJS+plotJS+tableJS)
	return []byte(parts.Replace(pageHTML)), err
}
