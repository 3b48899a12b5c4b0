package ram

import (
	"math"

	"bfgp/internal/number"
	"bfgp/pointers"
)

// store holds the values of an instance's atoms. It can return to a marked
// state, and knows at all times whether it equals its last snapshot. Marks and
// snapshots take constant time: a cell is saved when it is first written after one.
type store struct {
	layout
	// numbers codes the cells of numbers; a predicate's hold 0 or 1. The code of a
	// rational lasts only until the next instruction, unless Load or compile made it.
	numbers   number.System
	values    []int64
	notes     []note // by cell; stamps stay valid from one instance to the next
	sparse    table  // address to cell, for addresses from layout.dense on
	addresses []int  // cell − layout.dense to address
	goals     []int  // the cells that the goal names

	epoch     uint64 // advances at each mark and each snapshot
	markEpoch uint64
	differing int // cells whose value is not the one in the snapshot
	trail     []change

	indexes []*index
	watched bool          // an index, a route or the journal depends on the values
	routed  []*funcLayout // the functions on which routes depend
	version uint64        // advances with each change to one of those
	journal journal

	written     []int // the cells that have changed since the last search, while it has sleepers
	mostWritten int   // with so many, the list is incomplete
}

type note struct {
	stamp    uint64 // the epoch of the last write
	snapshot int64  // the value when that epoch began
	wanted   int64
	isGoal   bool
}

type change struct {
	cell int
	old  int64
}

// load fills the store, and returns the initial distance to the wanted values.
func (s *store) load(in *pointers.Instance) (int64, error) {
	if err := s.plan(in); err != nil {
		return 0, err
	}
	s.numbers = number.For(in)
	for _, cell := range s.goals {
		s.notes[cell].isGoal = false
	}
	scattered := 0
	for f := range s.funcs {
		if !s.funcs[f].dense {
			scattered += in.Init[f].Len + in.Goal.Wanted[f].Len
		}
	}
	s.values = zeroed(s.values, (s.dense+scattered)*9/8)[:s.dense] // with room for new atoms, as to outgrow it is to copy it all
	if len(s.notes) < cap(s.values) {
		s.notes = make([]note, cap(s.values))
	}
	s.sparse.reset(scattered)
	s.addresses, s.goals, s.trail, s.indexes = s.addresses[:0], s.goals[:0], s.trail[:0], nil
	s.watched, s.mostWritten, s.routed = false, 0, nil
	s.values[undefinedCell] = undefined
	var unmet int64
	for f := range s.funcs {
		s.fill(&s.funcs[f], &in.Init[f])
		unmet += s.want(&s.funcs[f], &in.Goal.Wanted[f])
	}
	return unmet, nil
}

func (s *store) fill(fl *funcLayout, facts *pointers.Facts) {
	if fl.dense && fl.absent == undefinedCell {
		for i := range fl.size {
			s.values[fl.base+i] = undefined
		}
	}
	arity, coded := len(fl.strides), fl.numeric && s.numbers.Decimal()
	for i := range facts.Len {
		cell := s.claim(fl, fl.address(facts.Args[i*arity:][:arity]))
		if coded {
			s.values[cell] = s.numbers.Code(facts.Number(i))
		} else {
			s.values[cell] = facts.Value(i)
		}
	}
}

func (s *store) want(fl *funcLayout, facts *pointers.Facts) (unmet int64) {
	arity, coded := len(fl.strides), fl.numeric && s.numbers.Decimal()
	for i := range facts.Len {
		cell, wanted := s.claim(fl, fl.address(facts.Args[i*arity:][:arity])), facts.Value(i)
		share := gap(s.values[cell], wanted)
		if coded {
			wanted = s.numbers.Code(facts.Number(i))
			share = s.decimalGap(s.values[cell], wanted)
		}
		if n := &s.notes[cell]; !n.isGoal {
			n.isGoal, n.wanted = true, wanted
			s.goals = append(s.goals, cell)
			unmet += share
		} else if n.wanted != wanted {
			unmet++ // a contradiction, which no state meets
		}
	}
	return unmet
}

// maxGap caps a difference before it is squared, so that sums cannot overflow.
const maxGap = 1 << 16

// gap is one goal's share of the squared distance to the goal.
func gap(value, wanted int64) int64 {
	difference := min(uint64(max(value, wanted)-min(value, wanted)), maxGap)
	return int64(difference * difference)
}

// decimalGap is gap in a task with decimals. It rounds the square, but never to 0.
func (s *store) decimalGap(value, wanted int64) int64 {
	if value == wanted || value == undefined {
		return gap(value, wanted)
	}
	difference := min(math.Abs(s.numbers.Float(value)-s.numbers.Float(wanted)), maxGap)
	return max(int64(math.Round(difference*difference)), 1)
}

// cell finds an address's cell, for reading.
func (s *store) cell(fl *funcLayout, address int) int {
	if fl.dense {
		return address
	}
	if cell, ok := s.sparse.get(address); ok {
		return cell
	}
	return fl.absent
}

// claim finds an address's cell, for writing.
func (s *store) claim(fl *funcLayout, address int) int {
	if fl.dense {
		return address
	}
	return s.claimSparse(fl, address)
}

func (s *store) claimSparse(fl *funcLayout, address int) int {
	cell := s.sparse.intern(address, len(s.values))
	if cell == len(s.values) {
		s.values, s.addresses = append(s.values, s.values[fl.absent]), append(s.addresses, address)
		if cell == len(s.notes) {
			s.notes = append(s.notes, note{})
		}
	}
	return cell
}

func (s *store) addressOf(cell int) int {
	if cell < s.dense {
		return cell
	}
	return s.addresses[cell-s.dense]
}

func (s *store) write(cell int, value int64) {
	if s.values[cell] != value {
		s.change(cell, value)
	}
}

func (s *store) change(cell int, value int64) {
	old, n := s.values[cell], &s.notes[cell]
	s.values[cell] = value
	switch {
	case n.stamp != s.epoch:
		if n.stamp < s.markEpoch {
			s.trail = append(s.trail, change{cell, old})
		}
		n.stamp, n.snapshot = s.epoch, old
		s.differing++
	case value == n.snapshot:
		s.differing--
	case old == n.snapshot:
		s.differing++
	}
	if s.watched {
		s.reindex(cell)
		s.noteWrite(cell, old)
	}
}

// rewind undoes the trail down to a length, and marks the state it finds.
func (s *store) rewind(length int) {
	for i := len(s.trail) - 1; i >= length; i-- {
		c := s.trail[i]
		s.values[c.cell] = c.old
		if s.watched {
			s.reindex(c.cell)
		}
	}
	s.trail = s.trail[:length]
	s.epoch++
	s.markEpoch = s.epoch
}

// progress is the change in the goal distance since the last mark, which left
// the trail at the given length.
func (s *store) progress(length int) int64 {
	if length == len(s.trail) { // the usual case, decided without a call
		return 0
	}
	return s.trailProgress(length)
}

func (s *store) trailProgress(length int) (delta int64) {
	if s.numbers.Decimal() {
		return s.decimalProgress(length)
	}
	for _, c := range s.trail[length:] {
		if n := &s.notes[c.cell]; n.isGoal {
			delta += gap(s.values[c.cell], n.wanted) - gap(c.old, n.wanted)
		}
	}
	return delta
}

// decimalProgress is a loop of its own because a call in trailProgress's would slow every search.
func (s *store) decimalProgress(length int) (delta int64) {
	for _, c := range s.trail[length:] {
		if n := &s.notes[c.cell]; n.isGoal {
			delta += s.decimalGap(s.values[c.cell], n.wanted) - s.decimalGap(c.old, n.wanted)
		}
	}
	return delta
}

// see reads a cell through the State, Goal or GoalNot view.
func (s *store) see(view View, cell int) int64 {
	if view == State {
		return defined(s.values[cell])
	}
	n := &s.notes[cell]
	return truth(n.isGoal && (n.wanted == 1) == (view == Goal))
}

// defined reads an undefined number as 0, as tests and comparisons do.
func defined(value int64) int64 {
	if value == undefined {
		return 0
	}
	return value
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
