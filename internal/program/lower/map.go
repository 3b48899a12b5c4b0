package lower

import (
	"cmp"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// Origin is the node that a line of a lowered program comes from.
type Origin struct {
	Stmt *syntax.Stmt // the author's; nil for the "end" of the main program
	// These are nodes of Map.Core.
	Core *syntax.Stmt
	Cond *syntax.Cond // the condition that the line tests, or the number that it computes, if any
}

func originOf(s *syntax.Stmt) Origin { return Origin{Stmt: cmp.Or(s.Origin, s), Core: s} }

// Map leads from a lowered program back to its tree.
type Map struct {
	Lines []Origin
	// Core is the tree after expansion, which is the author's if that has nothing to expand.
	Core  *syntax.Tree
	vars  []pointers.Variable // the author's, with which those of Core begin
	spans []span
}

// span is the lines [from, to) over which a pointer holds a variable.
type span struct {
	variable, pointer pointers.Term
	from, to          int
}

// Var returns the variable of the author's that a pointer holds at a line, if it holds one.
func (m *Map) Var(line, pointer int) (pointers.Term, bool) {
	v, ok := m.CoreVar(line, pointer)
	return v, ok && int(v) < len(m.vars)
}

// CoreVar is Var for any variable of Core.
func (m *Map) CoreVar(line, pointer int) (pointers.Term, bool) {
	for _, s := range m.spans {
		if int(s.pointer) == pointer && s.from <= line && line < s.to {
			return s.variable, true
		}
	}
	return 0, false
}

// Name returns the name of the variable that Var finds.
func (m *Map) Name(line, pointer int) (string, bool) {
	v, ok := m.Var(line, pointer)
	if !ok {
		return "", false
	}
	return m.vars[v].Name, true
}
