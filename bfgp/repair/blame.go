package repair

import (
	"context"
	"math"
	"math/bits"

	"bfgp/ram"
)

// lineTrace is what the traced runs did on one line.
type lineTrace struct {
	failing, passing uint8 // the runs that reached it
	flags            uint8 // a bit for each value that the flags had on arrival
	probed           bool  // the first failing run reached it
	looping          bool  // and repeats it for ever
	applied          bool  // its action applied
	odd              bool  // an action that never applies, or a branch that goes one way
}

// blame says which lines the runs of a program point at.
type blame struct {
	lines            []lineTrace
	failing, passing int
	endless          bool
}

// trace follows again some runs of the loaded draft. The first must be a failure.
func (j *judge[D, E]) trace(ctx context.Context, outcomes []outcome) *blame {
	// One more line stands for running past the end.
	b := &blame{lines: make([]lineTrace, j.lines()+1), endless: outcomes[0].status == ram.Infinite}
	reached := make([]bool, len(b.lines))
	for i, o := range outcomes {
		if i > 0 && o.steps > longestTrace/16 || ctx.Err() != nil {
			continue
		}
		m, work := j.start(o.example)
		followed := min(o.steps, longestTrace)
		if j.examples[o.example].enlarged {
			followed = min(o.steps, enlargedTrace)
		}
		status := b.follow(m, followed, reached)
		j.work += work + 5*m.Steps()
		if i == 0 && status == ram.Infinite {
			for _, line := range m.Cycle() {
				b.lines[line].looping = true
			}
		}
		b.count(reached, o, i == 0, followed < o.steps)
	}
	for line := range j.lines() {
		t, in := &b.lines[line], j.instruction(line)
		branch := (in.Op == ram.Goto || in.Op == ram.If) && in.When != ram.Never
		oneWay := t.flags == 1<<in.When || t.flags&(1<<in.When) == 0
		t.odd = t.flags != 0 && (in.Op == ram.Act && !t.applied || branch && oneWay)
	}
	return b
}

func (b *blame) follow(m *ram.Machine, steps int64, reached []bool) ram.Status {
	clear(reached)
	status := ram.OutOfBudget
	for status == ram.OutOfBudget && m.Steps() <= steps {
		line, actions := m.Line(), m.Actions()
		t := &b.lines[line]
		reached[line] = true
		t.flags |= 1 << m.Flags()
		status = m.Step()
		t.applied = t.applied || m.Actions() > actions
	}
	// A step that arrives at the end also halts there.
	reached[m.Line()] = true
	b.lines[m.Line()].flags |= 1 << m.Flags()
	return status
}

func (b *blame) count(reached []bool, o outcome, probe, cut bool) {
	solved := o.status == ram.Solved
	if solved {
		b.passing++
	} else {
		b.failing++
	}
	for line := range b.lines {
		// Of a run too long to follow, any line may have been part.
		if t := &b.lines[line]; solved && reached[line] {
			t.passing++
		} else if reached[line] || cut {
			t.failing++
			t.probed = t.probed || probe
		}
	}
}

// price is the bits that an edit at a line costs for being there. It is infinite
// if the first failing run would not notice the edit.
func (b *blame) price(line int) float64 {
	t := b.lines[line]
	if !t.probed {
		return math.Inf(1)
	}
	price := reachedBits + unvisitedBits*(1-float64(t.failing)/float64(b.failing))
	if b.passing > 0 {
		price += suspectBits * (1 - float64(t.passing)/float64(b.passing))
	}
	if b.endless && !t.looping {
		price += offCycleBits
	}
	for _, near := range b.lines[max(line-oddReach, 0):min(line+oddReach+1, len(b.lines))] {
		if near.odd {
			return price + nearOddBits
		}
	}
	return price
}

// flaws weighs, in bits, the signs that a program is not yet what its author
// meant: lines that never run or do nothing, and actions that it never takes.
func (j *judge[D, E]) flaws(b *blame) (weight float64) {
	var taken uint64
	unreached := 0
	for line := range j.lines() {
		switch t, in := b.lines[line], j.instruction(line); {
		case t.flags == 0:
			unreached++
		case t.odd:
			weight++
		case in.Op == ram.Act:
			taken |= 1 << (in.A.Schema % 64)
		}
	}
	return weight + unreachedBits*math.Log2(float64(1+unreached)) - float64(bits.OnesCount64(taken))
}
