// Package report writes the results of a validation as one self-contained web page.
//
// The page is fixed text around one JSON value, which its script turns into text
// nodes. Nothing from the user's files is ever read as markup.
package report

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.js
	pageJS string
)

const (
	traceSteps    = 2000    // as much of a run as anyone steps through
	followedSteps = 1 << 20 // with those that a trace passes over
)

// Page collects what a report shows. It takes some 100 bytes a problem.
type Page struct {
	// Program is the pseudo-code shown, lowered. Give it to Batch.Profile.
	Program *ram.Program

	source validate.Source
	end    int // the instruction that ends the main program, which has no line
	data   pageData
}

type pageData struct {
	Title   string     `json:"title"`
	Summary string     `json:"summary"`
	Code    []codeLine `json:"code"`
	Rows    []row      `json:"rows"`
	Failure string     `json:"failure"`
	Trace   []step     `json:"trace"`
	Cut     bool       `json:"cut"`
}

type codeLine struct {
	Text string `json:"text"`
	Runs *int64 `json:"runs"` // nil for a line with no instruction
}

type row struct {
	File    string           `json:"file"`
	Status  validate.Verdict `json:"status"`
	Objects int              `json:"objects"`
	Actions int64            `json:"actions"`
	Steps   int64            `json:"steps"`
	Reason  string           `json:"reason,omitempty"`
}

type step struct {
	Line     int                `json:"line"`
	Pointers []validate.Binding `json:"pointers,omitempty"`
	Actions  []string           `json:"actions,omitempty"`
	Skipped  string             `json:"skipped,omitempty"`
	Undone   int64              `json:"undone,omitempty"`
}

// New starts a report on a program, given as pseudo-code.
func New(d *pointers.Domain, title, pseudoCode string) (*Page, error) {
	tree, err := pseudo.Parse(d, title, pseudoCode)
	if err != nil {
		return nil, err
	}
	p := &Page{data: pageData{Title: title}}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pseudoCode)
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		p.data.Code = append(p.data.Code, codeLine{Text: line})
	}
	p.Program, p.source, err = validate.Lower(tree)
	if err != nil {
		return nil, err
	}
	p.end = len(p.Program.Lines) - 1
	if first := slices.IndexFunc(p.Program.Lines, func(in ram.Instruction) bool { return in.Op == ram.Procedure }); first >= 0 {
		p.end = first - 1
	}
	return p, nil
}

// Add lists one result.
func (p *Page) Add(r validate.Result) {
	p.data.Rows = append(p.data.Rows, row{r.Name, r.Verdict, r.Size, r.Actions, r.Steps, r.Reason()})
}

// Explain adds a step-through trace of a run that failed in a batch of problems, unless it is nil.
func (p *Page) Explain(ctx context.Context, failed *validate.Result, problems []translator.Problem, batch validate.Batch) error {
	if failed == nil {
		return nil
	}
	index := slices.IndexFunc(problems, func(problem translator.Problem) bool { return problem.Name == failed.Name })
	in, err := problems[index].Load()
	if err != nil {
		return err
	}
	if failed.Shuffled {
		in = batch.Shuffled(in)
	}
	steps, err := validate.Trace(ctx, p.Program, in, p.source, followedSteps)
	if err != nil {
		return err
	}
	p.data.Failure = failed.Failure.String()
	for s := range steps {
		if len(p.data.Trace) == traceSteps {
			p.data.Cut = true
			break
		}
		p.data.Trace = append(p.data.Trace, step{s.Line.Number, s.Pointers, s.Actions, s.Skipped, s.Undone})
	}
	p.data.Cut = p.data.Cut || failed.Steps > followedSteps
	return nil
}

// HTML returns the page. A line ran as often as its busiest instruction.
func (p *Page) HTML(s *validate.Summary) ([]byte, error) {
	p.data.Summary = s.String()
	for line, runs := range s.Lines {
		if n := p.source.Line(line).Number; n >= 1 && n <= len(p.data.Code) && line != p.end {
			if shown := &p.data.Code[n-1].Runs; *shown == nil || **shown < runs {
				*shown = &runs
			}
		}
	}
	data, err := json.Marshal(p.data) // which escapes "<", so that no text can end the script
	return []byte(strings.NewReplacer("/*DATA*/", string(data), "/*SCRIPT*/", pageJS).Replace(pageHTML)), err
}
