package stages

// The prices of terms. A term costs its own price and those of its parts, and a
// unit is about what it takes to name one of a handful of choices. Terms are
// made, and programs preferred, in order of cost.
const (
	plainPrice   = 1 // the cell's value, the second argument, 0, 1, an operator, a comparison
	rarerPrice   = 2 // the length, the index, a neighbour, an end of the list, 2, -1
	numberPrice  = 3 // any other constant
	finalPrice   = 1 // a register as its loop leaves it
	runningPrice = 2 // a register at each cell
	bestPrice    = 2 // the cell with the best key, which takes two registers
	othersPrice  = 2 // a count of other cells, which takes a loop within a loop
	unusualPrice = 1 // added for what programs seldom do: a product of a list, a division by a cell, a loop downward
	segmentPrice = 1 // each part of the output but the last
	swapsPrice   = 2 // a loop of swaps
)

// What bounds the search. Sizes are in terms unless they say otherwise.
const (
	// mostRounds is the cost below which terms are made. The effort ends sooner, unless the examples are tiny.
	mostRounds = 12
	// Work is about one for each row that is computed, and this much for a look into a large hash table.
	lookUpWork = 32
	// stride is the work between looks at the context.
	stride = 1 << 18
	// mostBytes of values are kept. Later terms are tried, but are parts of no others.
	mostBytes, termBytes = 160 << 20, 200
	// Half of those bytes are reserved for terms up to this cost.
	dearestReserved = 4
	// A search starts with the short examples that fit in so many cells, and adds long ones up to the fewest.
	mostCells, fewestCells, mostActive, shortList = 200, 60, 24, 12
	// mostPairs of cells are compared by anything but their plain values.
	mostPairs = 100_000
	// mostThresholds are tried where the outputs do not show which cells a condition picks.
	mostThresholds = 64
	// smallFactor is the largest constant that is tried as a factor or divisor without a hint from the examples.
	smallFactor = 10
	// dearestKey is the cost of what a loop of swaps compares, or first puts in each cell.
	dearestKey = 3

	// An output has so many segments. Those before the last are cheap, and leave at most so many different rests.
	mostSegments, dearestPrefix, mostRests = 3, 5, 200
	// Rests are tried with all terms up to this cost at once, and then this far behind the whole output.
	restsAtOnce, restsLag = 4, 2
	// So many guards that could give a segment are followed up, and so many ways to pick its numbers.
	mostReadings, mostFilters = 8, 12
	// dearestBranch may be one side of an "if", and dearestMeasure be compared with a solved threshold.
	dearestBranch, dearestMeasure = 6, 5
	// mostBranches are kept, and the cheapest mostChoices of their pairs get a search for a condition.
	mostBranches, mostChoices = 200, 12
	// Of the first few branches, mostChains sets of three get one too.
	chainedBranches, mostChains = 30, 3
	// lookAhead is how far beyond the bank's terms a last operator, or a last register, is tried.
	lookAhead = 2
	// fewOutputs, if they are all that the examples have, are constants.
	fewOutputs = 5
	// mostConjuncts are tried in pairs.
	mostConjuncts = 150
)

// What follows a first program.
const (
	// The search goes on for as much work again, and at least this much.
	patience = 30_000_000
	// A dearer program than this is often a detour to one that a round or two more would find.
	dearestPlain, longPatience = 9, 120_000_000
	// A program is in doubt if the outputs hold fewer bits than these, for each unit of its cost and besides.
	bitsPerUnit, spareBits = 3, 10
	// The search then goes on for this much.
	doubtfulPatience = 300_000_000
	// One that costs more than this, and more than the outputs do, only memorises them.
	dearestDoubtful = 12
	// A rival costs at most this much more than the best program.
	rivalMargin, mostRivals = 1, 32
	// Terms that agree on the examples are told apart on a few random inputs, and programs on many.
	probes, trials, longestProbe = 4, 300, 9
)
