package lower

import (
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// Origin is the node that a line of a lowered program comes from.
type Origin struct {
	Stmt *syntax.Stmt // nil for the final "end"
	Cond *syntax.Cond // the condition that the line tests, if any
}

// Map leads from a lowered program back to its tree.
type Map struct {
	Lines []Origin
	vars  []pointers.Variable
	spans []span
}

// span is the lines [from, to) over which a pointer holds a variable.
type span struct {
	variable, pointer pointers.Term
	from, to          int
}

// Var returns the variable that a pointer holds at a line, if it holds one.
func (m *Map) Var(line, pointer int) (pointers.Term, bool) {
	for _, s := range m.spans {
		if int(s.pointer) == pointer && s.from <= line && line < s.to {
			return s.variable, true
		}
	}
	return 0, false
}

// Name returns the name of that variable.
func (m *Map) Name(line, pointer int) (string, bool) {
	v, ok := m.Var(line, pointer)
	if !ok {
		return "", false
	}
	return m.vars[v].Name, true
}
