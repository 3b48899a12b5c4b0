package source

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Error is a mistake at one place in a file. Line and Column count from 1.
type Error struct {
	File         string
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Cause)
}

// Errorf reports a mistake at a byte offset. Parsers keep offsets only; lines
// are counted here, when something has gone wrong.
func (f File) Errorf(offset int, format string, args ...any) error {
	before := f.Text[:min(max(offset, 0), len(f.Text))]
	start := strings.LastIndexAny(before, "\r\n") + 1
	return &Error{
		File:   f.Name,
		Line:   f.Line(len(before)),
		Column: utf8.RuneCountInString(before[start:]) + 1,
		Cause:  fmt.Sprintf(format, args...),
	}
}

// Line is the line, from 1, in which an offset stands.
func (f File) Line(offset int) int {
	before := f.Text[:offset]
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

// Hint returns `; did you mean "x"?` for the known name nearest to an unknown
// one, or "" when none is near.
func Hint(name string, known []string) string {
	const longest = 100 // edit distance is quadratic, and no typo is this long
	if len(name) > longest {
		return ""
	}
	best, limit := "", (len(name)+5)/3
	for _, k := range known {
		if len(k) > longest {
			continue
		}
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(k)); d < limit {
			best, limit = k, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
