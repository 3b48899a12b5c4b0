// Package search is the form in which lowering gives a planned "some" to the machine,
// so that the machine can answer it without running its lines. O is the machine's operand.
//
// A variable that the search binds has a scratch pointer, counted down from the last
// that a machine has. Any other pointer is the program's, and is only read.
package search

import "bfgp/pointers"

// Planner makes a Plan when one is needed, as most programs never meet a large problem.
type Planner[O any] interface {
	// Plan returns nil if the search has a part that only its lines can do.
	Plan() *Plan[O]
}

// Plan is an outermost search.
type Plan[O any] struct {
	Search[O]
	Paths   *Paths[O]         // in its place, if the plan is for a procedure
	Scratch []pointers.TypeID // of each scratch pointer
	Given   []pointers.Term   // the program's pointers that it reads
	Results []Copy            // to the program's pointers, after a match
	Loops   int               // in all its nests, at any depth
}

// Copy moves one pointer to where another is.
type Copy struct{ To, From pointers.Term }

// Search is the first match of a Nest or, if Rel is Less or Greater, the first with the best Key.
type Search[O any] struct {
	Nest Nest[O]
	Rel  pointers.Relation
	Key  O
	// KeyDepth is the level after whose tests Key is known.
	KeyDepth int
	// Keep saves a match as the best so far, its loops' pointers first. BestKey is its key.
	Keep    []Copy
	BestKey O
	Nearest *Nearest[O] // nil unless the best match can be found outward
}

// Nearest finds the least distance by going outward from each mover.
type Nearest[O any] struct {
	Target  pointers.Term // the key's place
	Given   bool          // it is known before the search
	Crowd   bool          // the one mover may sleep on its nearest match
	Alike   bool          // and only their places tell movers apart
	Movers  int           // how many other arguments of the key the search binds
	ByMover Nest[O]       // the whole search, with those first
	AtPlace Nest[O]       // the search for the other variables, given those and Target
	There   Nest[O]       // the search for a match at no distance; it may be nil
}

// Nest is loops, the outermost first, after a level 0 that has only tests.
type Nest[O any] []Level[O]

// Level is a loop, and the tests at the start of its rounds.
type Level[O any] struct {
	Tests []Condition[O]
	Binds bool // a test leaves variables that later ones may read

	Loop    int // its number in the Plan
	Pointer pointers.Term
	Down    bool
	Seeks   bool // the first test is an atom whose index lists the candidates
	// Context is the pointers from outside that the loop and those within it read.
	Context []pointers.Term
}

// Op is the operator of a Condition.
type Op uint8

// The operators. The comments name the fields of Condition that each uses.
const (
	Holds   Op = iota // A is not 0
	Compare           // A Rel B
	Not               // Subs[0]
	And               // Subs
	Or                // Subs
	Some              // Search

	// Only Paths have these.

	Relates // Subs[0] Rel Subs[1], which are numbers as those below
	Value   // A
	Truth   // 1 if Subs[0] holds, and else 0
	Plus    // of the two Subs
	Minus
	Times
	Over
)

// Condition is a test, or a number.
type Condition[O any] struct {
	Op     Op
	Rel    pointers.Relation
	A, B   O
	Subs   []Condition[O]
	Search *Search[O]
}
