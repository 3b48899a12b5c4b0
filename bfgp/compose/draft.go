package compose

import (
	"fmt"
	"slices"
)

// draft is a candidate program. It is a value: edits return a copy.
type draft struct {
	setup  *block   // a chore that is repeated first, until it cannot be
	blocks []*block // by priority
	agenda []wait
	// cuts has bit i set if the blocks before i are done with when block i starts.
	cuts uint64
	// sweep visits each goal once, instead of starting over after every block.
	sweep bool
}

// maxBlocks keeps a program readable, and its cuts in a word.
const maxBlocks = 64

func (d draft) key() string {
	ids := []int{-1}
	if d.setup != nil {
		ids[0] = d.setup.id
	}
	for _, b := range d.blocks {
		ids = append(ids, b.id)
	}
	return fmt.Sprint(ids, d.agenda, d.cuts, d.sweep)
}

func (d draft) valid() bool { return len(d.blocks) <= maxBlocks && (!d.sweep || sweepable(d.blocks)) }

func (d draft) phases() [][]*block {
	var phases [][]*block
	for i, b := range d.blocks {
		if i == 0 || d.cuts&(1<<i) != 0 {
			phases = append(phases, nil)
		}
		phases[len(phases)-1] = append(phases[len(phases)-1], b)
	}
	return phases
}

// with returns the draft with other blocks, each kept only where it first occurs, in one phase.
func (d draft) with(lists ...[]*block) draft {
	d.blocks, d.cuts = nil, 0
	for _, b := range slices.Concat(lists...) {
		if b != nil && !slices.Contains(d.blocks, b) {
			d.blocks = append(d.blocks, b)
		}
	}
	return d
}

// inserting puts a block before position i, taking it from wherever else it is.
func (d draft) inserting(i int, b *block) draft {
	before := slices.DeleteFunc(slices.Clone(d.blocks[:i]), func(other *block) bool { return other == b })
	return d.with(before, []*block{b}, d.blocks[i:])
}

func (d draft) replacing(i int, blocks ...*block) draft {
	return d.with(d.blocks[:i], blocks, d.blocks[i+1:])
}

// adding puts a block after the last that is as close to its goal, unless it is there already.
func (d draft) adding(b *block) draft {
	if b == nil || slices.Contains(d.blocks, b) {
		return d
	}
	i := len(d.blocks)
	for i > 0 && d.blocks[i-1].legs() > b.legs() {
		i--
	}
	return d.inserting(i, b)
}
