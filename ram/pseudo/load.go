package pseudo

import (
	"iter"
	"slices"
	"strings"

	"bfgp/internal/program/decompile"
	"bfgp/internal/program/lower"
	"bfgp/internal/program/parser"
	"bfgp/pointers"
	"bfgp/ram"
)

// Load reads a program in either form. The tree is nil for a listing; Recover gives it one.
func Load(d *pointers.Domain, name, text string) (*ram.Program, *Tree, error) {
	if !isListing(text) {
		t, p, err := parser.Parse(d, name, text)
		if err == nil || !unnumbered(text) {
			return p, (*Tree)(t), err
		}
	}
	p, err := ram.Parse(d, name, text)
	if err != nil {
		return nil, nil, err
	}
	return withQueries(p), nil, nil
}

// mostRecovered bounds the lines of a listing whose queries are looked for, so that loading stays quick.
const mostRecovered = 1000

// withQueries gives a listing its queries back, if it is line for line what its pseudo-code
// is lowered to. Without them, each search starts again from the first object.
func withQueries(p *ram.Program) *ram.Program {
	loops := slices.ContainsFunc(p.Lines, func(in ram.Instruction) bool { return in.Op == ram.For })
	if !loops || len(p.Lines) > mostRecovered {
		return p
	}
	again, err := lower.Tree(decompile.Program(p))
	if err != nil || again.String() != p.String() {
		return p
	}
	return again
}

// code yields the lines of a text that are neither blank nor "#" comments, trimmed.
func code(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' || r == '\uFEFF' }) {
			line, _, _ = strings.Cut(line, "#")
			line = strings.TrimSpace(line)
			if line != "" && !yield(line) {
				return
			}
		}
	}
}

// isListing reports whether a text starts with a line number or a ";" comment,
// as no pseudo-code does.
func isListing(text string) bool {
	for line := range code(text) {
		return strings.ContainsAny(line[:1], "0123456789;")
	}
	return false
}

// unnumbered reports whether a text that is not valid pseudo-code was meant as a
// listing without line numbers.
func unnumbered(text string) bool {
	listing := false
	for line := range code(strings.ToLower(text)) {
		if word, _, _ := strings.Cut(line, " "); strings.HasSuffix(line, ":") || word == "var" || word == "find" {
			return false
		}
		listing = listing || strings.Contains(line, "ptr_") || line == "end"
	}
	return listing
}
