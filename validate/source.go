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
	source := &pseudoCode{tree: tree, origins: origins}
	source.classify(p)
	return p, source, nil
}

type pseudoCode struct {
	tree    *syntax.Tree
	origins *lower.Map
	lines   sync.Map // instruction → Line; formatting a statement walks the whole tree

	// These are by instruction.
	hidden   []bool               // no author wrote it
	inMethod []bool               // it is part of one
	made     map[int]*syntax.Cond // what a call is to make

	attempts map[*syntax.Stmt]int // the instruction of an action or a travel
}

func isMethod(s *syntax.Stmt) bool { return s != nil && (s.Op == syntax.Method || s.Op == syntax.Hop) }

// classify tells the author's instructions from those that expansion has added.
func (p *pseudoCode) classify(program *ram.Program) {
	p.made, p.attempts = map[int]*syntax.Cond{}, map[*syntax.Stmt]int{}
	makers := map[string]bool{}
	for _, s := range p.origins.Core.Body {
		makers[s.Name] = makers[s.Name] || isMethod(s.Origin)
	}
	inMethod, inHelper := false, false
	for line, origin := range p.origins.Lines {
		switch in := &program.Lines[line]; {
		case in.Op == ram.Procedure:
			inMethod = isMethod(origin.Stmt)
			inHelper = !inMethod && origin.Core.Name != origin.Stmt.Name
		case in.Op == ram.Act || in.Op == ram.Travel:
			p.attempts[origin.Stmt] = line
		case in.Op == ram.Invoke && origin.Stmt.Op == syntax.Make && makers[program.Procedures[in.A.Value]]:
			p.made[line] = origin.Stmt.Cond
		}
		p.hidden, p.inMethod = append(p.hidden, inHelper || isMethod(origin.Stmt)), append(p.inMethod, inMethod)
	}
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
