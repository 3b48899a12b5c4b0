package repair

// The prices of edits to pseudo-code, in bits: an edit that costs one more is half
// as likely to be the one needed. They rank slips by how often people make them.

// Where an edit is.
const (
	besideHolesBits = 5   // not in a hole, though the author has marked what is missing
	unloweredBits   = 1.5 // at a statement that has no line, and no neighbour before it with one
	definitionBits  = 5   // at most, at a definition or in a method, though no line of it was reached
)

// What an edit does to a statement. One wrong or stray statement is the commonest slip.
const (
	deleteStmtBits  = 3
	deletedBodyBits = 2 // for each doubling of the statements that go with it
	insertStmtBits  = 3
	moveStmtBits    = 3
	farMoveBits     = 2 // for each doubling of the gaps passed

	changeControlBits = 4 // a step or a jump that keeps its operation or its variable
	otherControlBits  = 7 // one that keeps neither: two slips

	turnBinderBits     = 4.5 // the order of objects seldom matters
	exchangeBinderBits = 5.5 // and that of loops more seldom still
	searchBinderBits   = 1   // more in a search, which takes only one match

	recastBits   = 4 // if, while and for are easily mistaken for each other
	dropElseBits = 5
	unwrapBits   = 6 // the header goes, and the body stays
	doubleBits   = 7 // a whole block again is a way round a missing loop
	wrapBits     = 7 // a new if around one statement; an action tests its precondition anyway

	exchangeParamBits = 5 // a call is wrong more often than the head
	dropMethodBits    = 7 // a method that fails does no harm
)

// What an edit does to a condition.
const (
	// Negating many parts at once is seldom what was meant, and often passes by luck.
	negateBits, negatedPartBits = 3, 1.5
	// The same goes for "and" in the place of "or".
	dualBits, dualPartBits = 3, 1

	dropPartBits    = 3
	dropWhereBits   = 4 // the only test of a loop or a search
	addConjunctBits = 3 // a forgotten test is a common slip
	addDisjunctBits = 8 // a forgotten case is not
	asideBits       = 3 // a test that says nothing of the variables being chosen; half if it replaces one

	changeRelationBits = 3.5
	offByOneBits       = 4
	changeWalkBits     = 4 // another test of where a variable stands

	reverseRankBits = 3 // minimizing for maximizing
	dropRankBits    = 5
	minimizeBits    = 5
	maximizeBits    = 7 // the nearest is wanted more often than the farthest
	exchangeKeyBits = 4

	changeOperatorBits = 3.5 // or the sides of a difference or a quotient
)

// Which statement is written. The plainest come first.
const (
	travelStmtBits  = 1 // there are few, and each stands for many actions
	findStmtBits    = 1
	callStmtBits    = 1 // what an author defines is meant to be used
	makeStmtBits    = 1
	markStmtBits    = 1.5
	unmarkStmtBits  = 2.5
	resultStmtBits  = 2
	setStmtBits     = 3
	actionStmtBits  = 2
	ifSomeStmtBits  = 3 // an action on the first objects that fit
	forEachStmtBits = 4 // or on all of them
	// A step or a jump also pays for the choice among those there are, and a few more.
	controlStmtBits, spareControls = 2, 2
	freshInHoleBits                = 2 // for each "??" argument that becomes a search
)

// Which condition is written.
const (
	negatedTestBits = 0.25 // breaks the tie with its opposite
	namedTestBits   = 1.5
	atomTestBits    = 2
	someTestBits    = 3
	sameObjectBits  = 3
	objectOrderBits = 6 // the order of objects seldom means anything
	twoNumbersBits  = 2 // beside the prices of both
	againstZeroBits = 4
	walkTestBits    = 4

	listOrderBits     = 3     // that order, where the objects are the cells of a list
	unlikeNumbersBits = 2.5   // a comparison of two different functions
	quantifierBits    = 4     // "some" or "no" of anything but an atom, beside the price of that
	narrowBits        = 1     // a further conjunct under a quantifier
	leastCompoundBits = 10.25 // a quantifier with two conjuncts, so that the early bands need not list them
)

// Which operand is written.
const (
	canBits       = 1 // programs test atoms more often than whole preconditions
	reachableBits = 2
	goalBits      = 1
	firstGoalBits = 4 // in a program that has done without the goal

	literalBits = 1 // 0 or 1, where a variable might stand
	steppedBits = 1 // a number plus or minus one

	repeatedTermBits = 3 // few atoms and actions take one object twice
	// A fresh variable pays for a choice among so many times the terms in scope.
	freshTermBits, freshTermChoices = 1, 2
)

// Which operand replaces another: the less that changes, the likelier the slip.
const (
	wrongArgumentBits = 2.5 // one is wrong, or two are exchanged
	wrongViewBits     = 3   // such as a forgotten "goal"
	wrongNameBits     = 3.5
	sameTermsBits     = 5 // and half the operand's own price
	unrelatedBits     = 6 // and all of it
)

// The limits of the offers.
const (
	// mostCompared bounds the other numbers that each is compared with.
	mostCompared = 32
	// mostPaired bounds the conjuncts of each kind that a quantifier takes two of.
	mostPaired = 48
	// mostCalls bounds the argument lists of one action or function in one scope.
	// The cheapest are kept, with prices told apart to one part in callPriceSteps.
	mostCalls, callPriceSteps = 2000, 16
	// mostNumberLists bounds the ways to give a call its numbers, for each list of objects.
	mostNumberLists = 64
	// trimmedSlowdown is how many times its steps a solution may take without an edit.
	trimmedSlowdown = 2
)

// The work of the tree's own steps, on the scale of the machine's.
const (
	lowerWork, compileWork = 150, 25 // for each line
	refusedLines           = 20      // a tree that does not lower counts as so many
	offerWorkPerLine       = 4000
	// treeChunk edits are worth a thread's while, since each is lowered.
	treeChunk = 8
)
