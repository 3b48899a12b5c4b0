package state

// The work of numbers and rules, in units of about one fact looked at.
const (
	workPerTerm   = 6    // of an expression; a fluent is hashed and looked up
	workPerWrite  = 40   // of a number, with its Undo
	workPerAsking = 20   // of a rule's query, before any loop
	workPerRound  = 8    // of a loop in such a query
	workPerFlip   = 40   // of a derived atom, in each index, with its Undo
	workPerQuery  = 2000 // compiled and planned
)

// Work is the effort spent on numbers and rules since the state was made, and in making
// it. It is 0 for a task that has neither, whose effort follows the number of steps.
func (s *State) Work() int64 { return s.work + s.Numbers.Work }
