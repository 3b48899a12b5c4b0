package explore

import (
	"context"
	"math"
	"math/rand/v2"
)

// Finding is what a check made of a heuristic on one task.
type Finding string

// The findings. All but the first two refute the heuristic.
const (
	Direct       Finding = "direct"
	Unrefuted    Finding = "unrefuted"     // time or memory ran out first
	Plateau      Finding = "plateau"       // the best successor is as good as the node
	LocalMinimum Finding = "local minimum" // every successor is worse
	DeadEnd      Finding = "dead end"      // there is no successor
	Unstable     Finding = "unstable"      // one node had two values
)

// Successor is a step with the value that it leads to.
type Successor struct {
	Step  Step
	Value float64
}

// Check is the end of a check. If it refutes the heuristic, the space stands on
// the node at fault.
type Check struct {
	Finding Finding
	Goals   int // goal nodes reached
	Stats

	Path       []Step // improving steps to the node at fault
	Value      float64
	Before     float64 // the parent's value, or if Unstable the node's own earlier one
	Successors []Successor
}

// CheckDirect decides whether every node that is not a goal, and that strictly
// improving steps reach from the current one, has a strictly improving
// successor. Paths end at the first goal, and a step that changes nothing does
// not count as a successor.
//
// The search is depth-first, but when a branch ends it takes up a random open
// one. Backtracking to the latest would spend a limited time next to the goal.
// It keeps within about so many bytes of memory, unless that is 0.
func CheckDirect(ctx context.Context, space Space, h Heuristic, memory int64) Check {
	const nodeBytes = 256 // with its entry in the table, while both grow
	c := &checker{walk: newWalk(ctx, space, h), open: []int32{0}}
	if memory > 0 {
		c.room = int(min(memory/nodeBytes, math.MaxInt32))
	}
	c.values = []float64{c.evaluate()}
	rng := rand.New(rand.NewPCG(1, 1))
	var better []int32
	for c.Finding == "" {
		var n int32
		switch last := len(c.open) - 1; {
		case len(better) > 0:
			n, better = better[rng.IntN(len(better))], better[:0]
		case last >= 0:
			i := rng.IntN(last + 1)
			n, c.open[i], c.open = c.open[i], c.open[last], c.open[:last]
		default:
			c.Finding = Direct
			continue
		}
		if !c.nodes[n].closed {
			better = c.expand(n, better)
		}
	}
	c.Check.Stats = c.walk.Stats
	if c.Finding == Direct || c.Finding == Unrefuted {
		return Check{Finding: c.Finding, Goals: c.Goals, Stats: c.Check.Stats}
	}
	c.Path = c.path()
	return c.Check
}

type checker struct {
	*walk
	Check
	values []float64 // by node
	open   []int32
}

// expand appends the improving successors of a node that are still open, or sets the finding.
func (c *checker) expand(n int32, better []int32) []int32 {
	c.nodes[n].closed = true
	c.moveTo(n)
	if c.space.Goal() {
		c.Goals++
		return better
	}
	c.walk.Expanded++
	c.Value, c.Before, c.Successors = c.values[n], c.values[c.nodes[n].parent], c.Successors[:0]
	here, improves, level := c.space.Key(), false, false
	for _, step := range c.successors() {
		if c.cancelled() {
			break
		}
		c.space.Apply(step)
		if key := c.space.Key(); key != here {
			value := c.evaluate()
			next, seen := c.known[key]
			if seen && value != c.values[next] {
				c.at = c.child(step)
				c.Finding, c.Value, c.Before, c.Successors = Unstable, value, c.values[next], nil
				return better
			}
			c.Successors = append(c.Successors, Successor{step, value})
			level = level || value == c.Value
			if value < c.Value {
				improves = true
				if !seen {
					next = c.child(step)
					c.known[key], c.values, c.open = next, append(c.values, value), append(c.open, next)
				}
				if !c.nodes[next].closed {
					better = append(better, next)
				}
			}
		}
		c.space.Undo()
	}
	switch {
	case c.cancelled():
		c.Finding = Unrefuted
	case improves:
	case level:
		c.Finding = Plateau
	case len(c.Successors) > 0:
		c.Finding = LocalMinimum
	default:
		c.Finding = DeadEnd
	}
	return better
}
