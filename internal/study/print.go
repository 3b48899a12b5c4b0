package study

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/csv"
	"fmt"
	"html/template"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"bfgp/internal/files/format"
)

const none = "–"

// grid is the table as people read it: titles, a row for each domain, and the totals.
// Its first and last columns are text, and the others figures.
func (t *Table) grid() [][]string {
	scored := t.All.Score != nil
	line := func(name, solved, cost, score string, rest ...string) []string {
		if scored {
			return append([]string{name, solved, cost, score}, rest...)
		}
		return append([]string{name, solved, cost}, rest...)
	}
	figures := func(name string, s Totals, generality Generality, unsolved string) []string {
		exact, _ := s.Cost.Float64()
		return line(name, fmt.Sprintf("%d / %d", s.Solved, s.Total),
			shownIf(s.Solved > 0, humanize.Commaf(math.Round(exact*100)/100)), scoreText(s.Score, 1),
			shownIf(s.Solved > 0, humanize.Comma(s.PlanLength)), timeText(s.LearnSeconds), timeText(s.Slowest),
			shownIf(s.Lines > 0, humanize.Comma(int64(s.Lines))), cmp.Or(string(generality), none), unsolved)
	}
	grid := [][]string{line("Domain", "Solved", "Cost", "Score", "Plan length", "Learning", "Slowest task", "Lines", "Generated", "Unsolved")}
	for _, row := range t.Rows {
		grid = append(grid, figures(row.Domain, row.Totals, row.Learning.Generality, row.Unsolved()))
	}
	return append(grid, figures("All", t.All, "", ""))
}

func shownIf(known bool, text string) string {
	if !known {
		return none
	}
	return text
}

func scoreText(score *float64, places int) string {
	if score == nil {
		return none
	}
	return strconv.FormatFloat(*score, 'f', places, 64)
}

func timeText(seconds float64) string {
	switch {
	case seconds == 0:
		return none
	case seconds < 0.9995:
		return fmt.Sprintf("%.0f ms", seconds*1000)
	}
	return fmt.Sprintf("%.1f s", seconds)
}

// Markdown is the table with its columns aligned, so that it reads well in a terminal too.
func (t *Table) Markdown() string {
	grid := t.grid()
	widths := make([]int, len(grid[0]))
	for _, cells := range grid {
		cells[0] = markdownText(cells[0])
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var b strings.Builder
	rule := "|"
	for n, cells := range grid {
		for i, cell := range cells {
			layout, end := "| %*s ", ":|"
			if i == 0 || i == len(cells)-1 {
				layout, end = "| %-*s ", "-|"
			}
			fmt.Fprintf(&b, layout, widths[i], cell)
			rule += strings.Repeat("-", widths[i]+1) + end
		}
		b.WriteString("|\n")
		if n == 0 {
			b.WriteString(rule + "\n")
		}
	}
	return b.String()
}

// markdownText keeps a name within its cell, and from being read as markup.
func markdownText(name string) string {
	var b strings.Builder
	for _, r := range name {
		if unicode.IsControl(r) {
			r = ' '
		} else if strings.ContainsRune("\\|`*<[&", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// CSV writes a row for each domain, and none for the totals. A figure that is unknown is an empty cell.
func (t *Table) CSV(w io.Writer) error {
	rows := [][]string{{
		"domain", "total", "solved", "cost", "score", "plan_length", "learning_status", "learning_seconds",
		"median_seconds", "slowest_seconds", "lines", "generality", "unsolved",
	}}
	positive := func(x float64) string {
		if x == 0 {
			return ""
		}
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	for _, r := range t.Rows {
		score := ""
		if r.Score != nil {
			score = scoreText(r.Score, 4)
		}
		rows = append(rows, []string{
			format.TextCell(r.Domain), strconv.Itoa(r.Total), strconv.Itoa(r.Solved), string(r.Cost), score, fmt.Sprint(r.PlanLength),
			string(r.Learning.Status), positive(r.LearnSeconds), positive(r.Median), positive(r.Slowest), positive(float64(r.Lines)),
			string(r.Learning.Generality), r.Unsolved(),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

//go:embed page.html
var pageTemplate string

// HTML is one page that has no script and loads nothing: the table, and each domain's program and tasks.
func (t *Table) HTML() ([]byte, error) {
	page, err := template.New("").Funcs(template.FuncMap{"time": timeText, "score": scoreText}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	grid := t.grid()
	var b bytes.Buffer
	err = page.Execute(&b, struct {
		*Table
		Titles, Footer []string
		Body           [][]string
	}{t, grid[0], grid[len(grid)-1], grid[1 : len(grid)-1]})
	return b.Bytes(), err
}
