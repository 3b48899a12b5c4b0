package heuristic

import "time"

// The defaults, which are the papers' settings.
const (
	// DefaultTaskTime is that of both times in a Budget, for PDDL.
	DefaultTaskTime = 30 * time.Second
	// DefaultSamples is the number of independent candidates for HDDL.
	DefaultSamples = 20
	// hierarchicalTaskTime is that of Budget.Solve for HDDL.
	hierarchicalTaskTime = time.Minute
)

const (
	// ladderSteps gives four HDDL problems, so that twenty samples are tried in minutes.
	ladderSteps = 3
	// maxDomainBytes is ten times the longest domain of the 2023 competition.
	maxDomainBytes = 64 << 10
	// maxTaskBytes is the size to which a task is cut in a prompt: about 3,500 tokens.
	maxTaskBytes = 10 << 10
	// terse is the brevity from which worked heuristics go without their domains.
	terse = 2
	// shownSteps is enough of the way to a counterexample to show how it came about.
	shownSteps = 12
)
