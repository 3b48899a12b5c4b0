package suite

import (
	"context"
	"math/rand/v2"

	"bfgp/pointers"
	"bfgp/ram"
)

// A local search over whole programs needs more than a verdict: how far from the
// goal each run ended, and what its plan cost.

// The limits of a graded run, in work unless they say otherwise.
const (
	// A program that tests its rules anew after each action is quadratic. The base is for long programs on tiny examples.
	gradedWorkPerPair, gradedBaseWork = 500, 100_000
	// A program this many times slower than its rival's solution will not replace it.
	rivalSlowdown, rivalBaseWork = 50, 50_000
	// mostGradedWork is about a second: a search makes thousands of runs.
	mostGradedWork = 200_000_000
	// A plan that is this much longer than the square of the example's weight is taken never to end.
	spareActions = 10_000
	// notHalting makes a run that was given up worse than one that stopped, from where a longer program could go on.
	notHalting = 0.25
)

// Grade is how well a program did on an example.
type Grade struct {
	Missing       float64 // 0 if solved; else above 1, by the share of goals not reached
	Cost          float64 // as in a Run
	Actions, Work int64
}

// Solved reports whether the run ended with the goal met.
func (g Grade) Solved() bool { return g.Missing == 0 }

// Weight counts an example's objects and goal atoms, and is at least 1.
func (e *Example) Weight() int { return max(e.Size()+e.goalAtoms(), 1) }

func (e *Example) goalAtoms() (n int) {
	for _, facts := range e.Goal.Wanted {
		n += facts.Len
	}
	return n
}

// Grade runs a program, and gives it up if it is far slower than a rival's
// solution. The zero Grade stands for no rival.
func (e *Example) Grade(ctx context.Context, p *ram.Program, rival Grade) (g Grade) {
	e.Inspect(ctx, p, e.graded(rival, func(m *ram.Machine, run Run) {
		g.Actions, g.Work = run.Actions, run.Work
		if run.Solved() {
			g.Cost = run.Cost
			return
		}
		g.Missing = 1
		if run.Status != ram.Incorrect {
			g.Missing += notHalting
		}
		g.Missing += float64(m.Unmet()) / float64(max(e.goalAtoms(), 1))
	}))
	return g
}

// Plan returns the actions of the run that Grade makes with no rival, whether or not it solves the example.
func (e *Example) Plan(ctx context.Context, p *ram.Program) (plan []pointers.Action) {
	e.Inspect(ctx, p, e.graded(Grade{}, func(m *ram.Machine, _ Run) { plan = m.Plan() }))
	return plan
}

// Brisk is the limit for one of very many runs.
func Brisk(e *Example) int64 { return gradedWorkPerPair*e.pairs() + gradedBaseWork }

func (e *Example) pairs() int64 { return int64(e.Weight()) * int64(e.Weight()) }

func (e *Example) graded(rival Grade, look func(*ram.Machine, Run)) Inspection {
	work := Brisk(e)
	if rival.Solved() && rival.Work > 0 {
		work = rivalSlowdown*rival.Work + rivalBaseWork
	}
	return Inspection{Work: min(work, mostGradedWork), Record: e.pairs() + spareActions, Look: look}
}

// Reshuffled returns a new shuffled copy of an example, for a search that may have fitted those it has seen.
func (s *Suite) Reshuffled(e *Example, rng *rand.Rand) *Example {
	shuffled := s.newExample(e.Shuffled(rng))
	shuffled.Original = e
	return shuffled
}
