package syntax

import (
	"bfgp/internal/query/search"
	"bfgp/pointers"
)

// Paths says what a Procedure that package expand wrote computes, so that the machine
// can answer its calls without running its body. See search.Paths for the meaning.
type Paths struct {
	Question             search.Question
	Root, Target, Radius pointers.Term // those that its Question has
	Valid, Result        pointers.FuncID

	Place, Next pointers.Term
	Edges       []Edges
	Banned      *Cond // nil if no edge can be
	Bans        pointers.Term
	Match       *Cond // a Some, which may have no Binders
}

// Edges are those of one kind that lead from Place: one for each match of a query.
type Edges struct {
	Binders       []Binder // Next, and any other variables of Where
	Where, Length *Cond
}
