package repair

// The limits of the search over edits, in work unless they say otherwise.
const (
	// roundJobs is fixed, so that the number of threads cannot change the result.
	roundJobs = 16
	// jobWork is where a job hands back the rest of its edits, which keeps rounds short.
	jobWork = 500_000
	// singlesWork is enough to try every single edit of a short program.
	singlesWork = 20_000_000
	// compoundsDelay lets two or three plain fills go before compound ones.
	compoundsDelay = 5_000_000
	// After a first solution this much at least goes into finding a better one, and
	// up to mostDoubt more while one edit might do what now takes several.
	leastAfterthought, mostDoubt = 5_000_000, 300_000_000
	// While the repair in hand is explosive, the search goes on to so many times its work, and some seconds more.
	tamingWork, tamingFactor = 1_000_000_000, 2

	// mostNodes bounds memory, at about 200 bytes each. Few of them ever get a turn.
	mostNodes = 1 << 20
	// mostOffers bounds the memory of one band. Only programs of hundreds of lines reach it.
	mostOffers = 1 << 20
	// mostChoices bounds the instructions that edits write, since each example's
	// machine compiles them all. The likeliest are kept.
	mostChoices = 4000
	// A behaviour that few drafts have shown earns a node; a commoner one only with a gain.
	rareBehaviour, commonBehaviour = 4, 64
	// The examples that guide: the smallest failures, and some successes for an edit to lose.
	failingGuides, passingGuides = 5, 3
	// longestTrace bounds the steps of runs that are followed line by line.
	// A run that fails the growth test shows little but its inner loops.
	longestTrace, enlargedTrace = 1 << 19, 1 << 10
)

// The limits of one run.
const (
	// firstPatience is what the given program may take, until it has once overrun
	// that: a slow program is not a wrong one.
	firstPatience = 1 << 24
	// An edited program may take this many times the steps of the given one on an
	// example, or growth times its own on any smaller one.
	editedSlowdown, growth = 8, 64
	// A recursion may rightly double its steps with each object more, so many times and up to so many steps.
	mostDoublings, mostDoubled = 16, 1 << 25
	// Otherwise its steps follow its lines and the objects. Where no number changes an
	// endless run soon repeats a state, so a generous budget is rarely spent.
	countingStepsPerLine, finiteStepsPerLine = 8, 256
)

// The limits of the line search that fills a listing's empty lines.
const (
	// fillTurn is the turn of the likeliest spaces: about three milliseconds.
	fillTurn = 800_000
	// A space with more pointers, or with more instructions, gets so many times less.
	extraWeight, wideWeight = 4, 8
	// The slower a filling is, the more it is worth looking for another: this much
	// for each unit of its own work, up to mostRefill.
	refillPerWork, mostRefill = 2000, 50_000_000
	// tamingRefill is for a filling in the place of an explosive one, before edits are tried.
	tamingRefill = 200_000_000
	// mostNodeBytes bounds the memory of one space.
	mostNodeBytes = 64 << 20
)
