package repair

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Rewrite returns the text of the result, given the text that the repaired
// program was read from. What the repair left alone stays as it was typed.
func (r Result) Rewrite(source string) (string, error) {
	d := cmp.Or(r.domain, r.Program.Domain)
	given, tree, err := pseudo.Load(d, "", source)
	if err != nil {
		return "", err
	}
	var lines []string
	switch {
	case (tree == nil) != (r.Tree == nil), slices.ContainsFunc(r.Origins, func(old int) bool { return old >= len(given.Lines) }):
		return "", errors.New("the text is not that of the program that was repaired")
	case tree == nil && !alphabet.Covers(given):
		if given.String() == r.Program.String() {
			return source, nil
		}
		lines = relisted(splitLines(source), r.Program)
	case tree == nil:
		lines = rewriteListing(splitLines(source), given, r)
	default:
		lines = rewriteTree(d, splitLines(source), tree, r.Tree)
	}
	newline := cmp.Or(lineEnd().FindString(source), "\n")
	text := strings.Join(lines, newline)
	if strings.HasSuffix(source, newline) {
		text += newline
	}
	return text, nil
}

var lineEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\r\n?|\n`) })

func splitLines(text string) []string {
	lines := lineEnd().Split(text, -1)
	if last := len(lines) - 1; lines[last] == "" {
		return lines[:last]
	}
	return lines
}

// listingLine parts a line into its margin, its label, what follows that, its
// instruction, and its comment with the space before it.
var listingLine = sync.OnceValue(func() *regexp.Regexp {
	const space = `[\s\pZ\x{FEFF}]*`
	return regexp.MustCompile(`^(` + space + `)(?:(-?[0-9]+)(` + space + `[.:]?` + space + `))?((?:"(?:[^"\\]|\\.)*"|[^#;"])*?)(` + space + `(?:[#;].*)?)$`)
})

type typedLine struct {
	above                                   []string // comments and blank lines
	margin, label, gap, instruction, remark string
}

func rewriteListing(source []string, given *ram.Program, r Result) (out []string) {
	var typed []typedLine
	var above []string
	for _, line := range source {
		if m := listingLine().FindStringSubmatch(line); m == nil || m[4] == "" {
			above = append(above, line)
		} else {
			typed, above = append(typed, typedLine{above, m[1], m[2], m[3], m[4], m[5]}), nil
		}
	}
	// The head of the file stays there, and the comments above a deleted line go to the next.
	out, typed[0].above = typed[0].above, nil
	for old := range typed {
		if slices.Contains(r.Origins, old) {
			continue
		}
		if old+1 < len(typed) {
			typed[old+1].above = slices.Concat(typed[old].above, typed[old+1].above)
		} else {
			above = slices.Concat(typed[old].above, above)
		}
	}
	for line, old := range r.Origins {
		t := typedLine{margin: typed[0].margin, label: typed[0].label, gap: typed[0].gap}
		if old >= 0 {
			t = typed[old]
		}
		if text := r.Program.Format(r.Program.Lines[line]); old < 0 || text != given.Format(given.Lines[old]) {
			t.instruction = text
		}
		if t.label != "" && (old != line || len(r.Origins) != len(typed)) {
			t.label = fmt.Sprint(line)
		}
		out = append(append(out, t.above...), t.margin+t.label+t.gap+t.instruction+t.remark)
	}
	return append(out, above...)
}

// passage is the text of one statement: the comments and blank lines above it,
// then its own lines and any "else", "until" or "pass" before the next statement.
type passage struct{ above, code []string }

// passages cuts a text at its statements, which must be a tree's as Parse read it.
// The last passage is what follows them. It fails if two statements share a line.
func passages(lines []string, t *pseudo.Tree) (all []passage, ok bool) {
	var starts []int
	for s := range t.Body.Each {
		starts = append(starts, s.Line-1)
	}
	starts = append(starts, len(lines))
	end := 0
	for i, start := range starts {
		if i > 0 && start < starts[i-1] {
			return nil, false
		}
		top := start
		for top > end && isComment(lines[top-1]) {
			top--
		}
		if i > 0 {
			all[i-1].code = lines[end:top]
		}
		all, end = append(all, passage{above: lines[top:start]}), start
	}
	return all, true
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// printed is the passages of a tree in the standard layout, if they match its statements.
func printed(d *pointers.Domain, t *pseudo.Tree) ([]passage, bool) {
	text := t.String()
	again, err := pseudo.Parse(d, "", text)
	if err != nil {
		return nil, false
	}
	all, ok := passages(splitLines(text), again)
	return all, ok && len(all) == len(statementsOf(t))+1
}

// rewriteTree prints the repaired tree, and puts back the author's own text for
// each passage that prints as it did before. If that would change the meaning,
// as uneven indentation can, the whole is in the standard layout.
func rewriteTree(d *pointers.Domain, source []string, given, repaired *pseudo.Tree) []string {
	standard := repaired.String()
	typed, okTyped := passages(source, given)
	before, okBefore := printed(d, given)
	after, okAfter := printed(d, repaired)
	if !okTyped || !okBefore || !okAfter {
		return splitLines(standard)
	}
	unit, olds, news := indentUnit(source), statementsOf(given), statementsOf(repaired)
	var out []string
	for i, p := range after {
		old := len(olds)
		if i < len(news) {
			old = slices.IndexFunc(olds, func(s *syntax.Stmt) bool { return s.Line == news[i].Line })
		}
		above, code := reindent(p.above, unit), reindent(p.code, unit)
		if old >= 0 && slices.Equal(p.above, before[old].above) {
			above = typed[old].above
		}
		// Statements typed on one line have no text of their own.
		if old >= 0 && slices.Equal(p.code, before[old].code) && len(typed[old].code) > 0 {
			code = typed[old].code
		}
		out = slices.Concat(out, above, code)
	}
	if merged, err := pseudo.Parse(d, "", strings.Join(out, "\n")); err != nil || merged.String() != standard {
		return splitLines(standard)
	}
	return out
}

const standardIndent = "    "

// indentUnit is the narrowest margin, since the first may be that of a continued line.
func indentUnit(source []string) (unit string) {
	for _, line := range source {
		margin := strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
		if margin != "" && !isComment(line) && (unit == "" || len(margin) < len(unit)) {
			unit = margin
		}
	}
	return cmp.Or(unit, standardIndent)
}

func reindent(lines []string, unit string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		code := strings.TrimLeft(line, " ")
		out[i] = strings.Repeat(unit, (len(line)-len(code))/len(standardIndent)) + code
	}
	return out
}
