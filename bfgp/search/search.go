// Package search is BFGP: a frontier best-first search over the programs of a
// fixed number of lines.
//
// A node is a program with empty lines. Expanding it runs it on the active
// examples and programs the highest empty line reached, once with each
// instruction. That makes no duplicates, so there is no closed list. Effort is
// counted in work, never in seconds, and results are the same for any number of
// threads. docs/search.md lists the pruning rules.
package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"bfgp/ram"
)

// What one instruction of the alphabet costs to set up, and to keep.
const letterWork, letterBytes = 50, 300

// MaxLines is the longest program searched for from nothing.
const MaxLines = 200

// Config describes one space of programs and the order in which to search it.
type Config struct {
	Dialect       Dialect
	Lines         int // with the final end
	ExtraPointers int
	Vocabulary
	// Root, if set, is a program whose empty lines are to be filled; it replaces
	// Lines. It keeps its own pointers, and gains any default ones it lacks.
	Root *ram.Program
	// Eval orders the open list lexicographically; ties go to the older node.
	// The default suits the dialect.
	Eval    []Function
	Threads int
	// Shard restricts the search to a share of the space. All shards start with
	// the same short breadth-first search, and divide its frontier.
	Shard Shard
}

// Stats counts what a search has done.
type Stats struct {
	Expanded  int64 // programs whose children were made
	Evaluated int64 // children run
	Work      int64 // machine steps, plus a few for each run; some 200 million a second
}

// Plus adds two counts.
func (s Stats) Plus(t Stats) Stats {
	return Stats{s.Expanded + t.Expanded, s.Evaluated + t.Evaluated, s.Work + t.Work}
}

// Minus takes an earlier count from a later one.
func (s Stats) Minus(t Stats) Stats { return s.Plus(Stats{-t.Expanded, -t.Evaluated, -t.Work}) }

// Stop says why Advance returned.
type Stop uint8

// The reasons to stop.
const (
	Paused    Stop = iota // the work is spent, or the context is done
	Found                 // a program solves all the examples
	Exhausted             // no node is left
	Full                  // the nodes take all the memory allowed; see Shed
)

// space is what the workers of a search share. It changes only between batches.
type space struct {
	Config
	alphabet *alphabet
	root     []ram.Slot
	active   []*example
	bound    int64
	cap      int // on the calls of one action; 0 for none
}

// Search is a search in progress. It is not safe for concurrent use.
type Search struct {
	*space
	examples *Examples
	open     *openList
	stale    []node // nodes not yet run on the newest active example
	finished []node // solvers with nothing left to program, unless a new example reaches more
	lineage  lineage
	workers  []*worker
	batches  [2]*batch
	undealt  bool // the shards still share every node
	known    int  // how many examples there were when the finished nodes were last judged
	popped   int64
	solvers  [][]ram.Slot // of the active examples, waiting to be judged on the rest
	nearest  []ram.Slot
	distance int64
	stats    Stats
}

// New prepares a search.
func New(examples *Examples, c Config) (*Search, error) {
	instances := examples.Instances()
	ptrs := c.Without.pointers(instances[0].Domain, min(c.ExtraPointers, ram.MaxPointers))
	if c.Root != nil {
		ptrs = slices.DeleteFunc(ptrs, func(p ram.Pointer) bool { return slices.Contains(c.Root.Pointers, p) })
		ptrs = slices.Concat(c.Root.Pointers, ptrs)
	} else if c.Lines < 1 || c.Lines > MaxLines {
		return nil, fmt.Errorf("a search is for 1 to %d lines, not %d", MaxLines, c.Lines)
	}
	if len(ptrs) > ram.MaxPointers {
		return nil, ErrTooManyInstructions
	}
	a, err := newAlphabet(instances, ptrs, c.Vocabulary)
	if err != nil {
		return nil, err
	}
	if c.Dialect = cmp.Or(c.Dialect, Goto); len(c.Eval) == 0 {
		c.Eval = map[Dialect][]Function{Goto: {H5, H3}, Structured: {H5, MoreLoops}}[c.Dialect]
	}
	sp := &space{Config: c, alphabet: a, bound: examples.bound}
	if i := slices.IndexFunc(c.Eval, Function.Prunes); i >= 0 {
		sp.cap = int(c.Eval[i]-Cap1) + 1
	}
	if c.Root != nil {
		sp.root = a.encode(c.Root)
	} else {
		sp.root = append(make([]ram.Slot, c.Lines-1), ram.Slot{Instruction: endID})
	}
	s := &Search{space: sp, examples: examples, known: len(examples.given.all), undealt: c.Shard.Count > 1, batches: [2]*batch{{}, {}}}
	s.workers = make([]*worker, min(max(c.Threads, 1), maxBatch/parcelNodes))
	s.stats.Work = letterWork * int64(len(a.letters))
	s.activate(s.guides().all[0])
	return s, nil
}

// guides are the examples that may become active. Shards learn from different
// tests, and must still make the same start.
func (s *Search) guides() *Examples {
	if s.undealt {
		return s.examples.given
	}
	return s.examples
}

// activate adds an example. Every node is then reviewed before any is expanded.
func (s *Search) activate(e *example) {
	// A bound that rises revives programs that the old one refuted.
	raised := s.bound != s.guides().bound
	s.bound = s.guides().bound
	clear(s.workers)
	s.active = append(s.active, e)
	if (s.popped < serialNodes || raised) && (s.Shard.Count <= 1 || s.undealt) {
		// Little is lost, and nodes that only tiny examples favoured would mislead.
		s.open, s.stale, s.finished, s.lineage.len, s.popped = newOpenList(), nil, []node{{}}, 0, 0
	}
	s.stale = byAge(s.open.drain(append(s.stale, s.finished...)))
	s.finished, s.solvers, s.nearest = nil, nil, nil
}

// Advance searches on for about the given work, within the given bytes of nodes.
// After Found it can be called again, for another program; after ctx has
// ended it cannot, since the nodes in hand are lost.
func (s *Search) Advance(ctx context.Context, work, memory int64) (_ *ram.Program, stop Stop) {
	work = s.stats.Work + min(work, math.MaxInt64-s.stats.Work)
	defer func() {
		if stop != Found { // many searches may be waiting their turn
			clear(s.workers)
		}
	}()
	for {
		s.explore(ctx, work, memory)
		switch {
		case ctx.Err() != nil:
			return nil, Paused
		case len(s.solvers) > 0:
			if p := s.judge(ctx); p != nil && s.solvesAdded(ctx, p) {
				return p, Found
			}
		case s.dealDue():
			s.deal()
		case s.empty() && s.known < len(s.examples.all):
			// A new example may reach a line that the others did not.
			if s.undealt {
				s.deal()
			}
			s.stale, s.finished, s.known = byAge(s.finished), nil, len(s.examples.all)
		case s.empty():
			return nil, Exhausted
		case s.stats.Work >= work:
			return nil, Paused
		default:
			return nil, Full
		}
	}
}

// judge runs the waiting programs on the guides and returns the first to
// solve them. If none does, it activates an example that one of them fails.
func (s *Search) judge(ctx context.Context) *ram.Program {
	var needed *example
	for len(s.solvers) > 0 {
		p := s.finish(s.solvers[0])
		s.solvers = s.solvers[1:]
		failed, steps := s.guides().failing(ctx, p)
		if s.stats.Work += steps; failed == nil {
			return p
		}
		// An active example can fail here, under the real bound on sums.
		if needed == nil && !slices.Contains(s.active, failed) {
			needed = s.counterexample(ctx, p, failed)
		}
	}
	if needed != nil {
		s.activate(needed)
	}
	return nil
}

// solvesAdded runs a program that solves the guides on the other examples.
func (s *Search) solvesAdded(ctx context.Context, p *ram.Program) bool {
	if len(s.guides().all) == len(s.examples.all) {
		return true
	}
	_, solved := s.examples.Solves(ctx, p)
	return solved
}

// counterexample picks the third smallest example that a program fails. The
// very smallest tend to be special cases, which rule out little and guide badly.
func (s *Search) counterexample(ctx context.Context, p *ram.Program, smallest *example) *example {
	all, found := s.guides().all, []*example{smallest}
	for _, e := range all[slices.Index(all, smallest)+1:] {
		if len(found) < 3 && e.Size() <= 4*smallest.Size() && !slices.Contains(s.active, e) && !e.run(ctx, p) {
			found = append(found, e)
		}
	}
	return found[len(found)-1]
}

// finish makes a program whose empty lines are ends.
func (s *Search) finish(code []ram.Slot) *ram.Program {
	p := s.alphabet.decode(code)
	for line, in := range p.Lines {
		if in.Op == ram.Empty {
			p.Lines[line].Op = ram.End
		}
	}
	return p
}

func (s *Search) empty() bool { return s.open.len == 0 && len(s.stale) == 0 }

// Stats returns the counts so far.
func (s *Search) Stats() Stats { return s.stats }

// Nearest returns the program that has come nearest to the goals of the active examples.
func (s *Search) Nearest() *ram.Program {
	if s.nearest == nil {
		return s.alphabet.decode(s.root)
	}
	return s.alphabet.decode(s.nearest)
}

// Bytes is the memory that the search holds between calls of Advance.
func (s *Search) Bytes() int64 {
	return s.open.bytes + int64(len(s.stale))*nodeBytes + int64(s.lineage.len)*ancestorBytes + int64(len(s.alphabet.letters))*letterBytes
}

// Shed gives up the least promising nodes until the search takes half the
// memory, or has no nodes left. It is then no longer complete. Shed reports
// whether any are left.
func (s *Search) Shed() bool {
	goal := s.Bytes() / 2
	for bytes := min(goal, s.open.bytes); s.Bytes() > goal && !s.empty(); bytes /= 2 {
		s.stale = slices.Clone(s.stale[:len(s.stale)/2])
		s.lineage.compact(append(s.open.keep(bytes), s.stale, s.finished))
	}
	return !s.empty()
}
