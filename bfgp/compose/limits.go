package compose

import "math"

// Every limit and weight of composition. Work is in about machine steps.

// What counts as a solution.
const (
	heldOutOneIn = 4  // the largest of the examples only judge, so that rules must carry over to other sizes
	leastReuse   = 2  // plans that use the average action of the program less often are written down in it
	maxRules     = 64 // keeps a program readable
	maxVars      = 64 // of a rule, so that a set of them is a word

	wantedShuffles = 60 // of all examples together: enough that no tie is broken well by luck
	maxShufflesOf  = 6  // one example, since a small one has few orders that differ
	maxRechecks    = 3  // times that fresh copies may send a tuned policy back

	enlargements = 6 // of rising sizes, up to twice the largest example or a hundred objects
)

// Learning rules from plans.
const (
	maxGroundEffects = 200_000    // 20,000 actions of ten effects; in a larger example one search gets too few nodes
	subgoalEffort    = 20_000_000 // a tenth of a second; a plan that takes longer would make too long a rule

	initialExamples = 5  // that stock the library, spread over
	initialPool     = 20 // so many of the smallest, where plans are quick and short
	initialGoals    = 6  // of each; later goals mostly repeat the cases of earlier ones

	stuckExamples = 4  // failing ones tried for a new rule after the smallest, spread over
	stuckPool     = 24 // so many of the smallest
	stuckGoals    = 12 // open goals planned for, of which the one with the simplest rule is wanted
	rulesInTurn   = 6  // added for one example before the policy has to be better

	alternativeExamples = 2 // solved again without each action of a policy; each time they are grounded anew
	alternativeGoals    = 3 // of each
	maxExpansions       = 8 // of derived atoms in one proof; a deeper one would make a rule for one depth only

	rulesPerRound   = 4 // added before the other neighbourhoods get their turn
	restartRounds   = 4 // a setup that helps shows it within a few rules
	enlargingRounds = 6 // an enlargement may have no plan, so rules for it are not sought for long
)

// Procedures.
const (
	effortDepth    = 3      // levels of methods by which needs are ordered; deeper, all depend on all
	impliedDepth   = 3      // levels of methods from which static tests are taken
	embeddingTries = 10_000 // of an object for a variable, to show that one method beats another; there can be exponentially many
	maxSchemas     = 100    // the methods of more would not fit the machine
	firstExamples  = 12     // on which the procedures are tried first, spread over
	firstPool      = 40     // so many of the smallest
	firstEffort    = 150_000_000

	// A rival's work is scaled by these before the suite allows a multiple of it.
	impatience  = 12 // a variation some four times as slow has guessed too much
	fewFailures = 3  // one trial in so many
	indulgence  = 3  // a run that the best policy did not finish gets some sixteen times the work
)

// coveringEfforts is the work that the two starts of the search get in turn, until one solves every trial.
var coveringEfforts = []struct{ procedures, rules int64 }{
	{200_000_000, 1_000_000_000},
	{2_000_000_000, unbounded},
}

// The work on cheaper plans, once procedures solve every trial.
const (
	cheaperRulesEffort    = 200_000_000 // on rules that do so too
	rulesTuningEffort     = 500_000_000 // on tuning those
	briefVariationsEffort = 30_000_000  // on the procedures, before it is known whether rules will go first
	briefVariationsRuns   = 8           // and this many times the work of running them on all trials
	variationsEffort      = 200_000_000 // if no rules do
)

// The sizes of neighbourhoods, each of which costs a run for every member and probe.
const (
	maxPlacements   = 8   // positions tried for a rule, so that reordering is linear in a long policy
	maxSetups       = 16  // the shortest goalless rules; each is paired with every precedence
	maxInsertions   = 40  // of each kind of rule, those nearest their goal
	maxRefinedRules = 6   // a longer policy that still fails lacks more than one test
	maxTestPairs    = 400 // on a related object, for each rule; their number is quadratic in the predicates
)

// Racing: candidates run on a few probes, and only the leaders on all trials.
const (
	tuningProbes          = 6 // from the larger half, where costs differ most
	smallestFailingProbes = 2 // where progress shows first
	failingProbes         = 4 // from the smaller half of those that fail
	solvedProbes          = 2 // to catch a candidate that breaks what works
	maxCounterexamples    = 3 // trials that lately refuted a candidate; they run first

	// Once all trials are solved, most candidates are dropped before the large probes.
	mostProbeLoss           = 0.12    // summed over the probes; a better policy may lose some percent on a few
	firstProbes, earlyShare = 3, 0.25 // a change that has to gain a margin shows this share of it by then

	probeBatch     = 256 // candidates between looks at the work; fixed, so that threads change nothing
	confirmBatch   = 16  // trials, likewise
	firstBatch     = 4   // since a policy that is wrong mostly fails one of the first
	maxConfirmed   = 6   // leaders; if these fail, the probes mislead
	enoughEvidence = 32  // trials, after which a candidate that is behind is dropped
	maxDeficit     = 2   // in Grade.Missing: one trial lost outright may yet be made up for, and more seldom are
)

// weights prices a program's text and speed, in shares of its plans' cost.
// A change has to gain more than the margin.
type weights struct{ line, speed, margin float64 }

var (
	// A rule of 40 lines has to save half a percent; a program twice as slow, two.
	tuning = weights{line: 0.00012, speed: 0.03}
	// What the schemas suggest stands, unless the examples clearly speak against it.
	varying = weights{speed: 0.015, margin: 0.012}
	// Procedures tend to lose more time on rules as problems grow than small ones show.
	comparing = weights{speed: 0.1}
	// A test that changes no plan stays only if it saves much time.
	simplifying = weights{line: 0.0002, speed: 0.001}
)

// unbounded is an effort that no search reaches, and that sums cannot overflow.
const unbounded = math.MaxInt64 / 4

const (
	negligible = 0.01 // the price of plans one percent dearer, or of a run that takes two fifths longer
	// Rules that gain less are not worth reading before the procedures, and each line beyond a screenful has to gain more.
	rulesGain, screenful, gainPerLine = 0.002, 40, 0.002
)

const epsilon = 1e-9 // sums of logarithms that differ by less are equal

// Estimates for ordering a rule's loops.
const (
	maxShare        = 0.9 // keeps a test by which a loop can seek below 1, which means that it cannot
	guessingPenalty = 10  // trying out a variable that others determine is slower than it looks, and reads badly
)

// The work of what is not a run.
const (
	workPerGroundEffect = 100
	workPerFamily       = 20_000_000
	workPerLoweredLine  = 300
	workPerLoadedLine   = 20
	workPerObjectOrGoal = 100 // reading an instance, beside which a faster run is no gain
)
