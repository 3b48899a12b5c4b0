// Package explore searches a graph for a goal node: hill climbing, best-first
// search in several orders, and the check that a heuristic is direct.
//
// It knows nothing of what a node is. A Space stands on one node and moves by
// Apply and Undo, so a search keeps only a tree of steps, never a copy of a
// node, and nothing recurses on depth.
//
// The package is compiled into the process that runs a user's heuristic, so it
// imports only the standard library.
package explore

import (
	"context"
	"math"

	"bfgp/internal/limits/stop"
)

// Step names a transition. Its meaning is the Space's, and must last as long.
type Step int32

// Key is a 128-bit hash that stands for a node: nodes with one key are taken to
// be one node. Among a billion nodes the chance of a mistake is about 10⁻²¹.
type Key [2]uint64

// Mix returns the key of a sequence that k stands for, with x appended.
func (k Key) Mix(x uint64) Key {
	return Key{scramble(k[0] + x + 0x9e3779b97f4a7c15), scramble(k[1] ^ (x+1)*0xd1342543de82ef95)}
}

// Toggle adds a member to the set that k stands for, or takes it out again.
func (k Key) Toggle(member Key) Key { return Key{k[0] ^ member[0], k[1] ^ member[1]} }

// scramble is the finalizer of SplitMix64.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// MaxCost is where the cost of a path stops growing. Below it, a float64 tells
// costs apart with room to spare for a heuristic's rounding.
const MaxCost = 1 << 50

// Space is a graph with a current node.
type Space interface {
	// Successors yields the steps that leave the current node. The space does
	// not move meanwhile.
	Successors(yield func(Step) bool)
	// Apply takes one of those steps, and returns its cost, from 0 to MaxCost.
	Apply(Step) int64
	// Undo takes back the latest step that has not been taken back.
	Undo()
	Key() Key
	Goal() bool
}

// Heuristic estimates how far its space's current node is from a goal. +Inf
// means that there is no way, and such a node is not expanded.
type Heuristic func() float64

// Algorithm is an order in which to explore.
type Algorithm string

// The algorithms, by their names on the command line.
const (
	HillClimbing  Algorithm = "hc"     // the first successor with a smaller h, with no way back
	Greedy        Algorithm = "gbfs"   // least h
	AStar         Algorithm = "astar"  // least g + h, then least h
	WeightedAStar Algorithm = "wastar" // least g + w·h, then least h
	DepthFirst    Algorithm = "dfs"    // deepest, then least h
)

// DefaultWeight is the w of WeightedAStar when Options.Weight is 0.
const DefaultWeight = 5

// Options choose a search. Remaining ties go to the node that was generated first.
type Options struct {
	Algorithm Algorithm
	Weight    float64
	// Unit is the cost that a heuristic value of 1 stands for; 0 means 1.
	Unit int64 `json:"-"`
	// Spent, if set, is asked before each expansion of a best-first search, and can end it with stop.OutOfEffort.
	Spent func() bool `json:"-"`
	// With any Advice, greedy search evaluates a node only when it is expanded.
	Advice `json:"-"`
}

func (o Options) spent() bool { return o.Spent != nil && o.Spent() }

// Stats counts nodes.
type Stats struct{ Expanded, Evaluated int64 }

// Result is the end of a search.
type Result struct {
	Stop stop.Reason
	Plan []Step // to the goal if stop.Solved, and to the last node if stop.Stuck
	Cost int64  // of the plan, if an A* order found it
	Stats
}

// Search looks for a path from the current node to a goal. If it returns a
// Plan, the space stands at its end.
func Search(ctx context.Context, space Space, h Heuristic, options Options) Result {
	w := newWalk(ctx, space, h)
	var reason stop.Reason
	switch {
	case space.Goal():
		reason = stop.Solved
	case options.Algorithm == HillClimbing:
		reason = w.climb()
	case options.Algorithm == Greedy && options.given():
		reason = w.lazy(options)
	default:
		reason = w.bestFirst(options)
	}
	if reason != stop.Solved && ctx.Err() != nil { // a list of successors may have been cut short
		reason = stop.Cancelled
	}
	result := Result{Stop: reason, Cost: w.cost, Stats: w.Stats}
	if reason == stop.Solved || reason == stop.Stuck {
		result.Plan = w.path()
	}
	return result
}

func finite(h float64) bool { return h < math.Inf(1) }
