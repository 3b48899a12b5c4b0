// Package stop names the reasons for which a search or a synthesis ends or
// pauses. Running out of a budget is a result, and not an error.
package stop

// Reason is why some work ended. Its text is what users and JSON see.
type Reason string

// The reasons.
const (
	Solved      Reason = "solved"
	Exhausted   Reason = "exhausted"     // there was nothing left to try
	Stuck       Reason = "stuck"         // hill climbing found no better successor
	OutOfEffort Reason = "out of effort" // the work was spent; more of it would go on from here
	OutOfMemory Reason = "out of memory"
	OutOfRounds Reason = "out of rounds" // a model gave as many replies as allowed
	OutOfTokens Reason = "out of tokens" // another prompt would have passed the token budget
	NoReply     Reason = "no reply"      // a model returned an error
	Cancelled   Reason = "cancelled"     // the context ended
)

func (r Reason) String() string { return string(r) }
