package htn

const (
	// fewBindings is the most for which a method binds all its variables at once. Up to
	// here, the successors cost less than the blind choices that Open arguments bring.
	fewBindings = 64
	// firstPage is how many bindings of each method are made before any of them is tried.
	firstPage = 256
	// loopHorizon is how far up a loop is looked for, so that deep recursion does not take quadratic time.
	loopHorizon = 1024
	// turn is the work that one search of Solve does before the next goes on.
	turn = 1 << 16

	// decompositionCost breaks ties between equal numbers of actions. It is too small
	// to cost A* its shortest plan, and a power of two so that sums are exact.
	decompositionCost = 1.0 / (1 << 24)
	// progressWeight is how many repeats of a situation Guided would give for one task or goal less.
	progressWeight = 8
	// neglectWeight is how many it would give not to leave a goal to chance: more than
	// the rest of one initial task can gain, so that the search tries its other ways first.
	neglectWeight = 64 * progressWeight
)
