package report

import (
	"strings"

	"bfgp/ram"
	"bfgp/validate"
)

// Program is the one that was validated. The page shows it in the form whose lines its failures cite.
type Program struct {
	*ram.Program
	Source     validate.Source // nil for a listing
	PseudoCode string          // as its author wrote it, or as recovered from the listing
}

// codeLine is one row of the program on the page.
type codeLine struct {
	Text   string `json:"text"`
	Runs   *int64 `json:"runs"` // nil for a line with nothing to count
	Number int    `json:"number"`
	// Continues says that it carries on the statement of the row above.
	Continues bool `json:"continues,omitempty"`
	// Implied marks the last row if it is an "end" that the author did not write.
	Implied bool `json:"implied,omitempty"`
}

const endText = "end"

func (p Program) isListing() bool { return p.Source == nil }

func (p Program) line(instruction int) validate.Line {
	if p.isListing() {
		return validate.Line{Number: instruction, Text: p.Format(p.Lines[instruction])}
	}
	return p.Source.Line(instruction)
}

// code returns a row for every line that a failure can cite.
func (p Program) code() []codeLine {
	if p.isListing() {
		return p.listingRows()
	}
	var rows []codeLine
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(p.PseudoCode)
	for line := range strings.SplitSeq(strings.TrimRight(text, " \t\n"), "\n") {
		rows = append(rows, codeLine{Text: line, Number: len(rows) + 1})
	}
	starts := map[int]bool{}
	end := codeLine{Text: endText, Number: len(rows) + 1, Implied: true}
	for instruction := range p.Lines {
		if line := p.line(instruction); line.Text == endText {
			end.Number = line.Number
		} else {
			starts[line.Number] = true
		}
	}
	markContinuations(rows, starts)
	return append(rows, end)
}

func (p Program) listingRows() []codeLine {
	var rows []codeLine
	runsOff := len(p.Lines) == 0 || p.Lines[len(p.Lines)-1].Op != ram.End && p.Lines[len(p.Lines)-1].Op != ram.Return
	for instruction, in := range p.Lines {
		rows = append(rows, codeLine{Text: p.line(instruction).Text, Number: instruction})
		runsOff = runsOff || in.Jumps() && in.Target >= len(p.Lines)
	}
	if runsOff {
		rows = append(rows, codeLine{Text: endText, Number: len(rows), Implied: true})
	}
	return rows
}

// markContinuations finds the deeper lines that follow the start of a statement, up to its colon.
func markContinuations(rows []codeLine, starts map[int]bool) {
	open, depth := false, 0
	for i := range rows {
		row := &rows[i]
		code, _, _ := strings.Cut(row.Text, "#")
		indent := len(code) - len(strings.TrimLeft(code, " \t"))
		code = strings.TrimSpace(code)
		if starts[row.Number] {
			depth = indent
		} else {
			row.Continues = open && code != "" && indent > depth
		}
		open = (starts[row.Number] || row.Continues) && !strings.HasSuffix(code, ":")
	}
}

// rowOf finds a cited line. An implied end may share its number with a comment or a continuation.
func rowOf(rows []codeLine, line validate.Line) int {
	last := len(rows) - 1
	if line.Text == endText && line.Number >= rows[last].Number {
		return last
	}
	return min(max(line.Number-rows[0].Number, 0), last)
}

// count gives each row the count of its busiest instruction.
func (p Program) count(rows []codeLine, counts []int64) {
	if len(counts) != len(p.Lines) { // nothing ran, or a job folder has the counts of other instructions
		return
	}
	calls := map[int64]int64{} // by procedure, whose first line is never executed
	for instruction, in := range p.Lines {
		if in.Op == ram.Invoke {
			calls[in.A.Value] += counts[instruction]
		}
	}
	for instruction, runs := range counts {
		if in := &p.Lines[instruction]; in.Op == ram.Procedure {
			runs = calls[in.A.Value]
		}
		row := &rows[rowOf(rows, p.line(instruction))]
		if !p.repeatsLoop(instruction) && (row.Runs == nil || *row.Runs < runs) {
			row.Runs = &runs
		}
	}
}

// repeatsLoop reports whether an instruction is the jump back to the body of a bare "loop".
// It misses the first round, so its count would say that a loop of one round never ran.
func (p Program) repeatsLoop(instruction int) bool {
	in := &p.Lines[instruction]
	jumpsBack := in.Op == ram.Goto && in.When == ram.Never && in.Target < instruction
	return jumpsBack && p.line(instruction).Number < p.line(in.Target).Number
}
