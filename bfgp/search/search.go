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
	"errors"
	"fmt"
	"math"
	"slices"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/suite"
	"bfgp/ram"
)

// Config describes one space of programs and the order in which to search it.
type Config struct {
	Dialect       Dialect
	Lines         int // with the final end
	ExtraPointers int
	Vocabulary
	// Root, if set, is a program whose empty lines are to be filled; it replaces
	// Lines. It keeps its own pointers, and gains any default ones it lacks.
	Root *ram.Program
	// Eval orders the open list lexicographically; docs/search.md says how ties are broken.
	// The default suits the dialect.
	Eval    []Function
	Threads int // may be changed between calls of Advance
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
type Stop = stop.Reason

// The reasons to stop.
const (
	Paused    = stop.OutOfEffort // the work is spent, or the context is done
	Found     = stop.Solved      // a program solves all the examples
	Exhausted = stop.Exhausted   // no node is left
	Full      = stop.OutOfMemory // the nodes take all the memory allowed; see Shed
)

// space is what the workers of a search share. It changes only between batches.
type space struct {
	Config
	repertoire    *repertoire
	root          []ram.Slot
	active        []*suite.Example
	bound         int64
	countsRepeats bool // H3 is among the functions
	cap           int  // on the calls of one action; 0 for none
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
	readsGoal := c.Goal || c.Patterns || c.Root != nil && c.Root.ReadsGoal()
	if _, err := suite.AdmitGoal(instances, readsGoal); err != nil {
		return nil, err
	}
	ptrs := c.Without.Pointers(instances[0].Domain, min(c.ExtraPointers, ram.MaxPointers))
	if c.Root != nil && !alphabet.Covers(c.Root) {
		return nil, errors.New("the line search cannot fill a listing that has procedures, registers, marks or stretches")
	}
	if c.Root != nil {
		ptrs = slices.DeleteFunc(ptrs, func(p ram.Pointer) bool { return slices.Contains(c.Root.Pointers, p) })
		ptrs = slices.Concat(c.Root.Pointers, ptrs)
	} else if c.Lines < 1 || c.Lines > MaxLines {
		return nil, fmt.Errorf("a search is for 1 to %d lines, not %d", MaxLines, c.Lines)
	}
	if len(ptrs) > ram.MaxPointers {
		return nil, ErrTooManyInstructions
	}
	a, root, err := newRepertoire(instances, examples.Given(), ptrs, c)
	if err != nil {
		return nil, err
	}
	c.Dialect = cmp.Or(c.Dialect, Goto)
	if len(c.Eval) == 0 {
		c.Eval = map[Dialect][]Function{Goto: {H5, H3}, Structured: {H5, MoreLoops}}[c.Dialect]
	}
	sp := &space{Config: c, repertoire: a, root: root, countsRepeats: slices.Contains(c.Eval, H3)}
	if i := slices.IndexFunc(c.Eval, Function.Prunes); i >= 0 {
		sp.cap = int(c.Eval[i]-Cap1) + 1
	}
	s := &Search{space: sp, examples: examples, known: len(examples.Given()), undealt: c.Shard.Count > 1, batches: [2]*batch{{}, {}}}
	s.workers = make([]*worker, s.workerCount())
	s.stats.Work = letterWork * int64(len(a.letters))
	s.activate(s.guides()[0])
	return s, nil
}

// Advance searches on for about the given work, within the given bytes of nodes.
// After Found it can be called again, for another program; after ctx has
// ended it cannot, since the nodes in hand are lost.
func (s *Search) Advance(ctx context.Context, work, memory int64) (_ *ram.Program, reason Stop) {
	work = s.stats.Work + min(work, math.MaxInt64-s.stats.Work)
	if len(s.workers) != s.workerCount() {
		s.workers = make([]*worker, s.workerCount())
	}
	defer func() {
		if reason != Found { // many searches may be waiting their turn
			clear(s.workers)
		}
	}()
	for {
		s.explore(ctx, work, memory)
		switch {
		case ctx.Err() != nil:
			return nil, Paused
		case len(s.solvers) > 0:
			p := s.judge(ctx)
			// The guides of a shard may lack the examples that were added.
			if p != nil && suite.Judge(ctx, p, s.examples.Examples(), suite.Cubic).Solved() {
				return p, Found
			}
		case s.dealDue():
			s.deal()
		case s.empty() && s.known < len(s.examples.Examples()):
			// A new example may reach a line that the others did not.
			if s.undealt {
				s.deal()
			}
			s.stale, s.finished, s.known = byAge(s.finished), nil, len(s.examples.Examples())
		case s.empty():
			return nil, Exhausted
		case s.stats.Work >= work:
			return nil, Paused
		default:
			return nil, Full
		}
	}
}

func (s *Search) workerCount() int { return min(max(s.Threads, 1), maxBatch/parcelNodes) }

// finish makes a program whose empty lines are ends.
func (s *Search) finish(code []ram.Slot) *ram.Program {
	p := s.repertoire.Decode(code)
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
		return s.repertoire.Decode(s.root)
	}
	return s.repertoire.Decode(s.nearest)
}

// Bytes is the memory that the search holds between calls of Advance.
func (s *Search) Bytes() int64 {
	return s.open.bytes + int64(len(s.stale))*nodeBytes + int64(s.lineage.len)*ancestorBytes + int64(len(s.repertoire.letters))*letterBytes
}

// Shed gives up the least promising nodes until the search takes half the
// memory, or has no nodes left. It is then no longer complete. Shed reports
// whether any are left.
func (s *Search) Shed() bool {
	clear(s.workers) // they know ancestors by number
	goal := s.Bytes() / 2
	for bytes := min(goal, s.open.bytes); s.Bytes() > goal && !s.empty(); bytes /= 2 {
		s.stale = slices.Clone(s.stale[:len(s.stale)/2])
		s.lineage.compact(append(s.open.keep(bytes), s.stale, s.finished))
	}
	return !s.empty()
}
