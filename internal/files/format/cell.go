package format

import (
	"strings"
	"time"
)

// TextCell keeps a spreadsheet from reading a user's text as a formula.
func TextCell(text string) string {
	if start := strings.TrimLeft(text, " \n"); start != "" && strings.ContainsRune("=+-@\t\r", rune(start[0])) {
		return "'" + text
	}
	return text
}

// Seconds is a time for JSON or CSV, to the microsecond.
func Seconds(d time.Duration) float64 { return float64(d.Round(time.Microsecond).Microseconds()) / 1e6 }
