package repair

import (
	"math"

	"bfgp/ram"
)

// Prices are in bits: an edit that costs one more is half as likely to be the
// one needed. A negative price is a discount. Those of edits to pseudo-code are
// with the tree.

// Where an edit is, by what the traced runs did on that line.
const (
	reachedBits   = 1.5  // any line that the first failing run reaches
	unvisitedBits = 2    // at most, for the share of failing runs that do not reach it
	suspectBits   = -1.5 // at most, for the share of passing runs that do not
	offCycleBits  = 2    // the run is endless, and does not repeat this line
	nearOddBits   = -1.5 // an idle action or a one-way branch is within oddReach lines
	oddReach      = 2
	changeBits    = 3 // choosing where to edit at all, which offers leave out
)

// What an edit to a listing does. Wrong lines are commoner than stray or lost
// ones, and loops are seldom wrong.
const (
	replaceLineBits = 2
	removeLineBits  = 2.5
	insertLineBits  = 2
	changeLoopBits  = 3
	removeLoopBits  = 4
	addLoopBits     = 2
	renumberBits    = 6 // lines added or dropped by hand leave every later target one out

	moveBits          = 1.5
	movedLineBits     = 2   // for each line that moves
	moveDistanceBits  = 1.5 // for each doubling of the distance
	shiftBits         = 1   // more than an exchange of neighbours
	farExchangeBits   = 1   // an exchange of lines that are not neighbours
	splitArrivalsBits = 1.5 // some jumps to a line reach the one put before it, and others do not
	mostMovedLines    = 2   // a test and its jump
	mostGuardedLines  = 3   // that such a pair skips in its new place, at a bit each
)

// How a line suits its neighbours and the rest of the listing.
const (
	misfitBits      = 2.5  // a jump after nothing that sets flags, or a test before no jump
	mendsMisfitBits = -1.5 // the edit is at such a pair
	jumpBits        = -1   // a jump pays for its target and flags, so it starts lower
	sameFlagsBits   = -1.5 // a jump that changes only its target
	forwardGotoBits = 1    // most gotos close loops
	foreignGotoBits = 4    // a goto among fors and ifs alone
	foreignLoopBits = 3    // a for among gotos alone
	unseenFlagsBits = 3    // a jump that, so far, would always be taken
	downLoopBits    = 1    // most loops run upward
)

// Which instruction is written.
const (
	repeatedArgumentBits = 3
	sparePointerBits     = 4 // one that the author did not use
	// An instruction with the name or the arguments of the one that it replaces
	// has this discount, but keeps a third of its price.
	similarBits, similarShare = -2.5, 3
)

// operationBits prices the plain instructions. Actions and inc are the commonest.
var operationBits = [ram.EndFor + 1]float64{ram.End: 4, ram.Dec: 0.5, ram.Clear: 2, ram.Set: 1, ram.Cmp: 2, ram.Test: 2}

// flagBits prices the condition of a jump. Most wait for a zero.
var flagBits = [...]float64{ram.Zero: 1, ram.Positive: 2, ram.Negative: 2.5, ram.Never: 3}

// What the tree says about a phrase that it lacks.
const (
	hintedAtomShare, hintedAtomBits = 0.5, -1 // an atom that is tested, needed or changed nearby
	// An action whose preconditions are all such atoms; in proportion if only some are.
	hintedActionShare, hintedActionBits = 0.5, -1
	takenActionBits                     = 1 // the program takes that action already
)

// How far a draft is from being right.
const (
	// A run that fails has a loss of at least this: more if it does not even end.
	endedLoss, endlessLoss = 0.25, 0.35
	// And this much more if it is as far from the goal as at its start.
	distanceLoss = 0.7

	unreachedBits = 2 // for each doubling of the lines that never run
	slowBits      = 6 // for each doubling of a solution's steps over the fastest, beyond the first
)

// lossWeights are the bits that undoing all of the given program's loss is worth, in
// each of the frontier's orders. The first trusts the prices of edits, and finds
// slips that hide each other; the last climbs, and mends independent faults one by one.
var lossWeights = [...]float64{6, 30, 200}

// bands are the prices at which a draft's edits are cut into instalments.
var bands = [...]float64{-math.MaxFloat64, 6, 8, 10, 12, 14, 17, math.MaxFloat64}

// firstBandBits is about what an edit of the first band costs.
const firstBandBits = 4
