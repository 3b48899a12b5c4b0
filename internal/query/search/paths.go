package search

import "bfgp/pointers"

// Question is what a search for shortest paths is asked, beside its root.
type Question uint8

// The questions. The first three give the distance to a target or, once that is sure
// to exceed the radius, some number that does.
const (
	Length    Question = iota
	LastStep           // also makes Result(target, x) true of just the place x that the target is reached from
	WholePath          // also does that for each place on the way
	// NextRing gives the least distance beyond the radius, and makes Result true of just the places at it.
	NextRing
	// NearestMatch makes Result true of the nearest places at which Match has a match. It gives 1 if it has, and else 0.
	NearestMatch
)

// Paths is a procedure that is Dijkstra's algorithm. It visits the places that are equally
// far in passes over the declared order, and reaches each by the first edge that is best.
type Paths[O any] struct {
	Question             Question
	Root, Target, Radius pointers.Term
	// Valid is the mark by which the procedure's lines know that their search may go on.
	Valid, Result pointers.FuncID

	Place, Next pointers.Term   // scratch pointers, at the ends of an edge
	Context     []pointers.Term // the parameters that Edges read
	Edges       []Edges[O]
	// Banned rules out an edge, unless the register Bans is 0. It may be nil.
	Banned *Condition[O]
	Bans   pointers.Term

	Match        Nest[O]         // at the place in Target, which is then a scratch pointer
	MatchContext []pointers.Term // the parameters that it reads
}

// Edges are those of one kind: one for each match of a Nest.
type Edges[O any] struct {
	Nest   Nest[O]
	Length Condition[O]
}
