package ram

import (
	"bfgp/internal/query"
	"bfgp/internal/query/search"
	"bfgp/pointers"
)

// Query is the nested loops of a "for" or a "some", as the query planner has
// arranged them. The program's lines spell it out, so it never changes the plan
// of a run; it tells the machine which rounds it need not run.
type Query struct {
	Loops []Loop // the outermost first
	// Search is set for a "some". It does what the loops do, and after a match the run
	// goes on at the line Found. With none it goes on after the outermost endfor.
	// Without Loops it is a search for paths, and does what the procedure does whose body starts at Found.
	Search search.Planner[Operand]
	Found  int
}

// Loop is one level of a Query.
type Loop struct {
	For int // its line
	// Seeks says that the loop draws its objects from an index: each round starts
	// by testing that atom, and goes to the endfor if it is false.
	Seeks bool
}

// Indexed reports whether the true instances of an operand can be listed: it is
// an atom of the state or of the goal, or a pattern.
func (o Operand) Indexed(d *pointers.Domain) bool {
	stored := o.View == State || o.View == Goal || o.View == GoalNot
	return o.View == GoalForm || stored && d.Functions[o.Func].Kind == pointers.Predicate
}

// seekOf is the seek of a loop that Seeks.
func (m *Machine) seekOf(loop Loop) *seek {
	in, head := &m.instructions[loop.For], loop.For+1
	source := guard{Operand: m.instructions[head].A}
	source.position, _ = query.Position(source.Args, in.A.Args[0])
	return &seek{
		lines: []int{head, head + 1, in.Target}, pointer: in.A.Args[0], direction: direction(in),
		flags: Zero, guards: []guard{source},
	}
}
