package sketch

import (
	"slices"
	"strings"

	"bfgp/internal/refine"
	"bfgp/pointers"
	"bfgp/translator"
)

// maxExampleBytes is the size to which a problem is cut in a prompt: about 2,500 tokens.
const maxExampleBytes = 7 << 10

// showExamples shows the smallest example, and the largest that needs no
// cutting, or else the second smallest.
func showExamples(examples []*pointers.Instance, limit int) []string {
	shown := []string{"The smallest:", showProblem(examples[0], limit)}
	if len(examples) == 1 {
		return shown
	}
	larger := examples[1]
	for _, in := range examples[2:] {
		if extent(in) < limit && totalLength(problemLines(in)) <= limit {
			larger = in
		}
	}
	return append(shown, "A larger one:", showProblem(larger, limit))
}

// showProblem writes a problem in about limit bytes. The longest lists are cut
// first, so that every predicate, and the goal, can still be seen.
func showProblem(in *pointers.Instance, limit int) string {
	lines := problemLines(in)
	share := limit
	for i, line := range slices.SortedFunc(slices.Values(lines), func(a, b string) int { return len(a) - len(b) }) {
		if share = limit / (len(lines) - i); len(line) > share {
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
	for line := range strings.Lines(translator.FormatProblem(in)) {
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

func totalLength(lines []string) (n int) {
	for _, line := range lines {
		n += len(line)
	}
	return n
}

// extent is the size of a problem's description: its objects and atoms.
func extent(in *pointers.Instance) int {
	n := in.Size()
	for f := range in.Init {
		n += in.Init[f].Len + in.Goal.Wanted[f].Len
	}
	return n
}
