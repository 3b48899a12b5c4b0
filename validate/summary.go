package validate

import (
	"fmt"
	"math/bits"

	"bfgp/internal/number"
)

// Summary is what the results of a Stream add up to. Its size is fixed.
type Summary struct {
	Total  int
	Counts map[Verdict]int
	// Smallest is the failed run with the fewest objects, the first among
	// equals, or nil. One that is only out of budget comes after all others.
	Smallest *Result
	Lines    []int64 // how often each line ran, with Batch.CountLines
	// Actions counts those of all runs that stand, and Undone those that were taken back.
	Actions, Undone int64

	steps, actions trend
}

// AddLines adds to the counts of Lines.
func (s *Summary) AddLines(counts []int64) {
	s.Lines = append(s.Lines, make([]int64, max(len(counts)-len(s.Lines), 0))...)
	for line, n := range counts {
		s.Lines[line] += n
	}
}

// Add counts one more result. Stream calls it; so can whoever merges several streams.
func (s *Summary) Add(r Result) {
	if s.Counts == nil {
		s.Counts = map[Verdict]int{}
	}
	s.Total++
	s.Counts[r.Verdict]++
	s.AddLines(r.lines)
	s.Actions, s.Undone = s.Actions+r.Actions, s.Undone+r.Undone
	if r.Verdict == Solved {
		s.steps.add(r.Size, r.Steps)
		s.actions.add(r.Size, r.Actions)
	}
	if r.Failure != nil && !r.Interrupted && (s.Smallest == nil || simpler(&r, s.Smallest)) {
		s.Smallest = new(r)
	}
}

func simpler(a, b *Result) bool {
	if proven := a.Verdict != OutOfBudget; proven != (b.Verdict != OutOfBudget) {
		return proven
	}
	return a.Size < b.Size
}

// String gives the counts and, on further lines, any work that was undone and the growth if that is known.
func (s *Summary) String() string {
	text := fmt.Sprintf("solved %d of %d", s.Counts[Solved], s.Total)
	for _, v := range []Verdict{Incorrect, Infinite, Undefined, Overflow, TooDeep, OutOfBudget, Unreadable, NotRun} {
		if s.Counts[v] > 0 {
			text += fmt.Sprintf(", %d %s", s.Counts[v], v)
		}
	}
	if s.Undone > 0 {
		text += fmt.Sprintf("\nundid %d of %s", s.Undone, plural(s.Actions+s.Undone, "action"))
	}
	if k, known := s.StepGrowth(); known {
		text += fmt.Sprintf("\nwith n objects, steps grow about as n^%.1f", k)
		if k, known := s.PlanGrowth(); known {
			text += fmt.Sprintf(" and plan length as n^%.1f", k)
		}
	}
	return text
}

// StepGrowth estimates k in steps ≈ c·objects^k from the solved instances. It
// is false when they are too few or too alike in size.
func (s *Summary) StepGrowth() (k float64, known bool) { return s.steps.exponent() }

// PlanGrowth is StepGrowth for the length of plans.
func (s *Summary) PlanGrowth() (k float64, known bool) { return s.actions.exponent() }

// trend keeps a fit for each power of two of the size.
type trend [bits.UintSize + 1]number.PowerFit

func (t *trend) add(size int, value int64) { t[bits.Len(uint(size))].Add(size, value) }

// exponent fits the largest sizes that are spread widely enough, since constant
// terms bend the curve at the small ones.
func (t *trend) exponent() (float64, bool) {
	const wide, usable = 0.25, 0.02 // variances of log2 size: sizes evenly over a range of about 3.5× and 1.4×
	var m number.PowerFit
	for i := len(t) - 1; i >= 0 && !(m.Points() >= 10 && m.Spread() >= wide); i-- {
		m.Merge(t[i])
	}
	if m.Points() < 3 || m.Spread() < usable {
		return 0, false
	}
	return m.Power(), true
}
