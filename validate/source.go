package validate

import (
	"strings"
	"sync"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Source names the parts of a program as its author wrote them.
type Source interface {
	// Line returns the line from which an instruction came.
	Line(line int) Line
	// Pointer returns a pointer's name at an instruction, or "" if it has none there.
	Pointer(line, pointer int) string
}

type listing struct{ *ram.Program }

func (p listing) Line(line int) Line { return Line{line, p.Format(p.Lines[line])} }

func (p listing) Pointer(_, pointer int) string { return p.TermName(pointers.Var(pointer)) }

// Lower lowers pseudo-code, and returns with it the Source that makes failures
// cite its lines and variables. Line numbers are those of the parsed text, so
// print and parse a tree that was built or edited in memory.
func Lower(t *pseudo.Tree) (*ram.Program, Source, error) {
	tree := (*syntax.Tree)(t)
	p, origins, err := lower.Mapped(tree)
	if err != nil {
		return nil, nil, err
	}
	return p, &pseudoCode{tree: tree, origins: origins}, nil
}

type pseudoCode struct {
	tree    *syntax.Tree
	origins *lower.Map
	lines   sync.Map // instruction → Line; formatting a statement walks the whole tree
}

func (p *pseudoCode) Line(line int) Line {
	if known, ok := p.lines.Load(line); ok {
		return known.(Line)
	}
	l := Line{Text: "end"}
	if s := p.origins.Lines[line].Stmt; s != nil {
		l = Line{s.Line, strings.Join(strings.Fields(printer.Stmt(p.tree, s)), " ")}
	} else {
		for _, origin := range p.origins.Lines {
			if origin.Stmt != nil {
				l.Number = max(l.Number, origin.Stmt.Line+1)
			}
		}
	}
	p.lines.Store(line, l)
	return l
}

func (p *pseudoCode) Pointer(line, pointer int) string {
	name, _ := p.origins.Name(line, pointer)
	return name
}
