package relax

const (
	// maxCost is where a fact's cost stops growing. Sums can double with each
	// layer, and the queue has a bucket for each cost.
	maxCost = 1 << 16
	// mostTrials is how many actions are tried on one false comparison. A number may have thousands that move it.
	mostTrials = 32
	// A lookahead may do the work of lookaheadShare evaluations, and leastLookahead more so that small tasks can have long ones.
	lookaheadShare = 4
	leastLookahead = 10_000
)

// Work, in units of one fact or effect that an evaluation looks at.
const (
	workPerOperator = 150 // found, indexed and grouped
	workPerLookup   = 5   // of a fact in a state
	workPerTrial    = 100 // of an action, with its Undo
)
