package compose

import (
	"fmt"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// draft is a candidate program. It is a value: edits return a copy.
type draft struct {
	setup  *block   // a chore that is repeated first, until it cannot be
	blocks []*block // by priority
	agenda []wait
	// sweep visits each goal once, instead of starting over after every block.
	sweep bool
}

// maxBlocks keeps a program readable.
const maxBlocks = 64

// all lists the setup and the other blocks.
func (d draft) all() []*block {
	if d.setup == nil {
		return d.blocks
	}
	return append([]*block{d.setup}, d.blocks...)
}

func (d draft) key() string {
	var ids []int
	for _, b := range d.all() {
		ids = append(ids, b.id)
	}
	return fmt.Sprint(ids, d.setup != nil, d.agenda, d.sweep)
}

func (d draft) valid() bool { return len(d.blocks) <= maxBlocks && (!d.sweep || sweepable(d.blocks)) }

// with returns the draft with other blocks, each kept only where it first occurs.
func (d draft) with(lists ...[]*block) draft {
	d.blocks = nil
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

// phases cuts the list wherever no later block can make an earlier one fit
// again. That changes no plan, and saves testing the earlier ones.
func (t *theory) phases(d draft) [][]*block {
	var phases [][]*block
	reach := 0 // the last block that may enable one seen so far
	for i, b := range d.blocks {
		if i == 0 || i > reach {
			phases = append(phases, nil)
		}
		phases[len(phases)-1] = append(phases[len(phases)-1], b)
		for j := max(i, reach) + 1; j < len(d.blocks); j++ {
			if len(d.agenda) > 0 || t.enables(d.blocks[j], b) {
				reach = j
			}
		}
	}
	return phases
}

// enables reports whether running a may make a test of b true.
func (t *theory) enables(a, b *block) bool {
	var schemas []pointers.SchemaID
	for _, s := range a.executed() {
		if !s.travels() {
			schemas = append(schemas, s.Schema)
			continue
		}
		for _, move := range t.moves[s.Func] {
			schemas = append(schemas, move.Schema)
		}
	}
	return slices.ContainsFunc(t.shapeOf(b).tests, func(test literal) bool {
		return slices.ContainsFunc(schemas, func(s pointers.SchemaID) bool { return t.affects(s, test) })
	})
}

func (t *theory) affects(id pointers.SchemaID, test literal) bool {
	s := &t.schemas[id]
	switch {
	case test.View == ram.Can:
		return true
	case test.rel != 0:
		return len(s.updates) > 0
	case test.View == ram.Reachable:
		// Moves along a fixed map never bring more within reach.
		return slices.ContainsFunc(t.moves[test.Func], func(m pointers.Move) bool {
			return slices.ContainsFunc(t.schemas[m.Schema].needs, func(need literal) bool {
				own := need.View == ram.State && need.Func == test.Func && s.move != nil
				return !own && s.mayGive(need)
			})
		})
	default:
		return s.mayGive(test)
	}
}
