package family

// What counts as evidence.
const (
	// A sort whose count never varies is fixed if so many examples span a factor of
	// two in size, or if it is a handful in an example that is not small.
	examplesToFix, handful, sizeToFix = 4, 3, 20
	collisionsForKey                  = 3 // that chance would have given; none then has odds of 1 in 20
	tuplesForTotal                    = 6 // fewer are often all there by luck
	examplesForSingle                 = 3 // with exactly one atom of a static predicate
	cellsForGrid                      = 6 // four cells are also a ring
	edgesForFunctional                = 6
)

// Sizes, in objects.
const (
	smallestCut  = 4   // fewer show hardly a case
	trialPiece   = 10  // two or three copies are few enough to be refuted
	smallPiece   = 30  // the planner solves most problems of this size at once
	largestBold  = 100 // a bold draft needs a witness, and beyond this few get one
	largestTried = 400 // the planner is not asked about a larger draft
	tolerance    = 0.1 // of the size asked for, by which a draft may miss it
	// mostFacts keeps a draft within a gigabyte; a relation on all pairs gets there soon.
	mostFacts = 8_000_000
)

// Walks.
const (
	stepsPerObject = 30     // enough to rebuild towers several times over
	mostSteps      = 30_000 // a step costs more in a large state, so this keeps the time linear
	excursion      = 12     // steps after which a walk that has not come to rest is taken back
	guesses        = 4      // at an action of one schema
)

// Effort is an amount of the planners' work.
type Effort int64

// The efforts of looking for a witness.
const (
	Quick    Effort = 4_000_000 // some hundredths of a second
	Thorough Effort = 25 * Quick
	Patient  Effort = 10 * Thorough // for all the witnesses of a shrinking

	drawEffort  = 3 * Quick  // for each problem that is written
	doubtEffort = 10 * Quick // for all examples, in search of one with no plan

	mostRelaxed   = 200_000 // ground effects of an example; more would take most of that effort
	workPerEffect = 50
)

// Attempts.
const (
	boldDrafts, plainDrafts = 2, 4 // of one size
	cutsForPiece            = 12
	pieceEffort             = 4 * Quick
	trialPieces             = 3
	cutsPerExample          = 6 // attempts, for
	choicePerExample        = 2 // so many solvable cuts from which Examples chooses one
	cutsToShrink            = 60
	shrinkTests             = 2000 // runs of the program
)
