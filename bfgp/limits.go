package bfgp

import (
	"math"
	"time"
)

// How the sources share the work.
const (
	// sourceTurn is about half a second of one core.
	sourceTurn = 100_000_000
	// blindEffort is spent on goal-blind programs before anything reads a goal that
	// gives the answer away, and on the line search before a model is paid.
	blindEffort = 1_000_000_000
	// briefBlindEffort takes its place in the line search if the goal cannot be copied. It is enough for a sort.
	briefBlindEffort = 20_000_000
	// Elsewhere composition is far likelier to succeed, so it has a head start,
	// and then so many times the work of the line search.
	composeHeadStart, composeAdvantage = 2_000_000_000, 16
	// listsEffort ends the search in stages for a function on lists. It has made most terms of cost 9 by then.
	listsEffort = 2_000_000_000
	// polishEffort is spent on mending a composed program that is nearly right.
	polishEffort = 1_000_000_000
	// lastChanceEffort is for the line search once composition has failed on a planning domain.
	lastChanceEffort = 1_000_000_000
	// unlimited is an effort that no run reaches, and that sums cannot overflow.
	unlimited = math.MaxInt64 / 1024
)

// The portfolio of line searches.
const (
	// fewestLines hold a loop and an action. Beyond mostLines, only composition
	// and sketches get anywhere.
	fewestLines, mostLines = 4, 20
	// A turn is long enough to pay for its machines, and short enough to keep the progress line alive.
	shortestTurn, longestTurn = 40_000, 30_000_000
	// leastMemory is taken for granted, so that short searches need not ask the system.
	leastMemory = 4 << 20
	// mostSheds ends a search that would otherwise thrash at its memory limit for ever.
	mostSheds = 32
	// mostNearest is how many searches, the busiest, offer a partial program when none succeeds.
	mostNearest = 8
)

// Programs in stages, for numeric domains.
const (
	// They wait until the line search has had a turn, which is enough for one stage, and end after this much.
	stagingDelay, stagingEffort = sourceTurn / 2, 600_000_000
	// So many first pieces are followed by a line search. The best gets this many times less work than the search for pieces.
	mostFinishes, finishWeight = 32, 2
	// stageTurn is short, since the searches are many.
	stageTurn = 500_000
)

// What follows a first solution.
const (
	// The search goes on for one part in this many of the work that it has done.
	improveShare = 32
	// After an explosive one, for this many times that work, and this much more.
	explosiveFactor, explosiveEffort = 20, 300_000_000
	// After one that depends on a meaningless order, for one part in this many, and this much more.
	orderShare, orderEffort = 4, 30_000_000
	// A program must save one part in this many of the work, so that noise does not
	// replace it with a longer one.
	clearGain = 8
	// shuffles is the number of copies of each example on which order is tried.
	shuffles = 1
)

// Learning from generated problems.
const (
	// mostGenerated are held in memory, for each program that passes those of the earlier ones.
	mostGenerated = 10_000
	// After so many programs that fail one, the next is unlikely to pass.
	mostAttackRounds = 8
	// mendingEffort is for finding each next program.
	mendingEffort = 2_000_000_000
)

// Describing a result.
const (
	// moment is how long a user who has ended the synthesis waits for its result.
	moment = 500 * time.Millisecond
	// The steps of the run that explains a failure.
	leastExplained, mostExplained = 100_000, 100_000_000
)
