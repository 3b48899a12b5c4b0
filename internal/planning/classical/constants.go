package classical

const (
	// maxGround bounds the relaxation of a heuristic that was asked for at a few gigabytes, when one evaluation takes most of a second.
	maxGround = 50_000_000
	// maxDefaultGround bounds that of the default planner, which can do without one, at some two gigabytes.
	maxDefaultGround = 8_000_000

	// A novelty table grows from 32 KB to 8 MB.
	leastNoveltyBits, mostNoveltyBits = 18, 26
	// mostAtomsForPairs is the largest state whose pairs are noted. Those of larger ones would soon fill the table.
	mostAtomsForPairs = 1000
)

// Work, in units of one fact or effect that an evaluation of FF looks at: some 10 ns.
const (
	workPerNode = 300 // a step, a lookup and the open lists
	workPerAtom = 8
	workPerPair = 2
	workPerStep = 150 // of a guide's path, which is checked, followed and undone

	// turn is about 10 ms, so that no search waits long, and none loses its caches often.
	turn = 1 << 20
	// headStart is how much of its first run a guide does before the other searches begin. One that is right needs no grounding.
	headStart = 100 * turn
	// besideAGuide is their weight for the rest of that run, which so keeps three quarters of the time.
	besideAGuide = 6
)
