package attack

import "bfgp/internal/family"

// DefaultProblems take about a tenth of a second to make.
const DefaultProblems = 40

const (
	// Cases show in small problems, so most have at most so many objects.
	largestSmall = 100
	// Growth shows only in large ones, where the machine answers searches as it will for the user.
	largeOneIn, leastLarge, largestLarge = 6, 128, 400

	runsAtOnce = 4          // fixed, so that threads change nothing
	mostWork   = 20_000_000 // of a run that is not slow: a tenth of a second, or more with long trips
	mostSlow   = 2          // runs that then get the full budget

	// Each round of learning takes seconds, so it gets several failures.
	failuresAtOnce  = 4
	weighingEffort  = 12 * family.Quick
	shrinkingEffort = 25 * family.Quick
)

// Plans that are too long.
const (
	// A plan may be so many times as long as the planner's, and so much more.
	wasteFactor, spareActions = 5, 50
	// The planner is asked only about a plan of more actions than this for each object and goal,
	actionsPerItem = 4
	// and about the worst few of those that it is likely to solve.
	mostSuspects, largestSuspect = 2, 60
)
