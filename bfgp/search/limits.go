package search

// MaxLines is the longest program searched for from nothing.
const MaxLines = 200

// The search's limits and costs, in work unless they say otherwise.
const (
	// What one instruction of the alphabet costs to set up, and to keep.
	letterWork, letterBytes = 50, 300
	// runWork is the fixed cost of a run.
	runWork = 8
	// A candidate that loops too much must not take minutes on a large example: beyond
	// some 60 objects, there is work for two loops and not three.
	leastTrialWork, trialWorkPerPair = 1 << 21, 16
	// briefRun is how long a run goes without a look at the context.
	briefRun = 1 << 14
	// anchorHeight is how many generations above a node its runs are resumed.
	anchorHeight = 2
	// leastSumBound is BFGP++'s bound on sums while it searches.
	leastSumBound = 100
	// The example that becomes active is the third smallest failure, or an earlier
	// one if that has more than four times the objects of the smallest.
	counterexampleRank, counterexampleGrowth = 3, 4
	// needExamples is how many examples, the largest, are asked what a program needs.
	needExamples = 4
	// mostNeeds leave one bit of a set for deliveries.
	mostNeeds = 63
	// handSize is how many subtrees each shard gets. Their sizes vary widely, and
	// this many even out.
	handSize = 512
)

// Nodes are expanded in batches whose size depends only on how many have been
// expanded, and their children are queued in the order of the batch. The result
// is therefore the same for any number of threads.
const (
	serialNodes = 1 << 11 // expanded one at a time, in strict best-first order
	batchShare  = 128     // then a batch is this fraction of the nodes so far
	maxBatch    = 1 << 13
	parcelNodes = 16 // a thread takes at most this many at once
)
