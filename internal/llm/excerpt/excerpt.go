// Package excerpt quotes problems in prompts, cut to size so that every part still shows.
package excerpt

import (
	"slices"
	"strings"

	"bfgp/internal/files/format"
	"bfgp/internal/llm/refine"
	"bfgp/pointers"
)

// Problem writes a problem in about limit bytes. The longest lists are cut
// first, so that every predicate, and the goal, can still be seen.
func Problem(in *pointers.Instance, limit int) string {
	lines := problemLines(in)
	share := limit
	for i, line := range slices.SortedFunc(slices.Values(lines), func(a, b string) int { return len(a) - len(b) }) {
		share = limit / (len(lines) - i)
		if len(line) > share {
			break
		}
		limit -= len(line)
	}
	for i, line := range lines {
		lines[i] = refine.Clip(line, share)
	}
	return refine.Fence("", strings.Join(lines, "\n"))
}

// problemLines is a problem as PDDL, with a line for each list: the objects,
// and the atoms of each function.
func problemLines(in *pointers.Instance) []string {
	var lists [][]string
	previous := ""
	for line := range strings.Lines(format.Problem(in)) {
		line = strings.TrimSpace(line)
		head := listOf(line)
		if lists == nil || head != previous {
			lists = append(lists, nil)
		}
		lists[len(lists)-1], previous = append(lists[len(lists)-1], line), head
	}
	lines := make([]string, len(lists))
	for i, list := range lists {
		lines[i] = strings.Join(list, " ")
	}
	return lines
}

// listOf names the function of a line of PDDL; it is empty for a line of objects.
func listOf(line string) string {
	if !strings.HasPrefix(line, "(") {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(line, "(= "), "(not "), " ")
	return name
}

// Length is the bytes that Problem needs to show all of a problem.
func Length(in *pointers.Instance) (n int) {
	for _, line := range problemLines(in) {
		n += len(line)
	}
	return n
}
