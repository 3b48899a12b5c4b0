package ram

import (
	"math"

	"bfgp/internal/number"
	"bfgp/internal/work/room"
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
	notes     []note // by cell
	sparse    table  // address to cell, for addresses from layout.dense on
	addresses []int  // cell − layout.dense to address
	goals     []goal
	block     [32]int // for claimBlock

	epoch     uint64  // advances at each snapshot
	marked    int     // the length of the trail at the mark
	differing int     // cells whose value is not the one in the snapshot
	trail     []saved // the first write to each cell after each mark

	indexes []*index
	retired []*index      // of earlier instances, for their memory
	watched bool          // an index, a route or the journal depends on the values
	routed  []*funcLayout // the functions on which routes depend
	version uint64        // advances with each change to one of those
	journal journal

	written     []int // the cells that have changed since the last search, while it has sleepers
	mostWritten int   // with so many, the list is incomplete
}

// note is small, since most cells of a large state are never written and never wanted.
type note struct {
	saved uint32 // the cell's place in the trail, if that is after the mark and names the cell
	goal  uint32 // its place among the goals plus one, or 0
}

type goal struct {
	cell   int
	wanted int64
}

type saved struct {
	change
	stamp    uint64 // the epoch of the last write
	snapshot int64  // the value when that epoch began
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
	for _, g := range s.goals {
		s.notes[g.cell].goal = 0
	}
	scattered := 0
	for f := range s.funcs {
		if !s.funcs[f].dense {
			scattered += in.Init[f].Len + in.Goal.Wanted[f].Len
		}
	}
	cells := (s.dense + scattered) * 9 / 8 // with room for new atoms, as to outgrow it is to copy it all
	s.values = room.Zeroed(s.values, cells)[:s.dense]
	if cells > cap(s.notes) {
		s.notes = s.notes[:0] // they say nothing that is worth a copy
	}
	s.notes = room.Padded(s.notes, cells)
	s.sparse.reset(scattered)
	s.addresses, s.goals, s.trail = s.addresses[:0], s.goals[:0], s.trail[:0]
	s.retireIndexes()
	s.watched, s.mostWritten, s.routed = false, 0, nil
	s.marked, s.values[undefinedCell] = 0, undefined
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
	coded := fl.numeric && s.numbers.Decimal()
	for first := 0; first < facts.Len; first += len(s.block) {
		cells := s.claimBlock(fl, facts, first)
		if !coded {
			values := s.values
			for i, cell := range cells {
				values[cell] = facts.Value(first + i)
			}
			continue
		}
		for i, cell := range cells {
			s.values[cell] = s.numbers.Code(facts.Number(first + i))
		}
	}
}

func (s *store) want(fl *funcLayout, facts *pointers.Facts) (unmet int64) {
	coded := fl.numeric && s.numbers.Decimal()
	s.goals = room.For(s.goals, facts.Len)
	for first := 0; first < facts.Len; first += len(s.block) {
		for i, cell := range s.claimBlock(fl, facts, first) {
			wanted := facts.Value(first + i)
			share := gap(s.values[cell], wanted)
			if coded {
				wanted = s.numbers.Code(facts.Number(first + i))
				share = s.decimalGap(s.values[cell], wanted)
			}
			if n := &s.notes[cell]; n.goal == 0 {
				s.goals = append(s.goals, goal{cell, wanted})
				n.goal = uint32(len(s.goals))
				unmet += share
			} else if s.goals[n.goal-1].wanted != wanted {
				unmet++ // a contradiction, which no state meets
			}
		}
	}
	return unmet
}

// claimBlock finds the cells of a block of facts, for writing. To take one argument
// of all at a time is several times quicker than to take one fact at a time.
func (s *store) claimBlock(fl *funcLayout, facts *pointers.Facts, first int) []int {
	cells, arity := s.block[:min(len(s.block), facts.Len-first)], len(fl.strides)
	for i := range cells {
		cells[i] = fl.base
	}
	for position, stride := range fl.strides {
		ranks, args := fl.ranks[position], facts.Args[first*arity+position:]
		for i := range cells {
			cells[i] += stride * int(ranks[args[i*arity]])
		}
	}
	for i := 0; !fl.dense && i < len(cells); i++ {
		cells[i] = s.claimSparse(fl, cells[i])
	}
	return cells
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
	if i := int(n.saved); i < s.marked || uint(i) >= uint(len(s.trail)) || s.trail[i].cell != cell {
		n.saved = uint32(len(s.trail))
		s.trail = append(room.For(s.trail, 1), saved{change{cell, old}, s.epoch, old})
		s.differing++
	} else if was := &s.trail[i]; was.stamp != s.epoch {
		was.stamp, was.snapshot = s.epoch, old
		s.differing++
	} else if value == was.snapshot {
		s.differing--
	} else if old == was.snapshot {
		s.differing++
	}
	if s.watched {
		s.reindex(cell)
		s.noteWrite(cell, old)
	}
}

// rewind undoes the trail down to a length, and marks the state it finds.
func (s *store) rewind(length int) {
	s.marked = length
	if length < len(s.trail) { // most of a search's children change nothing, and need no call
		s.undoTrail(length)
	}
}

func (s *store) undoTrail(length int) {
	for i := len(s.trail) - 1; i >= length; i-- {
		c := s.trail[i].change
		s.values[c.cell] = c.old
		if s.watched {
			s.reindex(c.cell)
		}
	}
	s.trail = s.trail[:length]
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
	for i := length; i < len(s.trail); i++ {
		c := &s.trail[i]
		if place := s.notes[c.cell].goal; place != 0 {
			wanted := s.goals[place-1].wanted
			delta += gap(s.values[c.cell], wanted) - gap(c.old, wanted)
		}
	}
	return delta
}

// decimalProgress is a loop of its own because a call in trailProgress's would slow every search.
func (s *store) decimalProgress(length int) (delta int64) {
	for i := length; i < len(s.trail); i++ {
		c := &s.trail[i]
		if place := s.notes[c.cell].goal; place != 0 {
			wanted := s.goals[place-1].wanted
			delta += s.decimalGap(s.values[c.cell], wanted) - s.decimalGap(c.old, wanted)
		}
	}
	return delta
}

// see reads a cell through the State, Goal or GoalNot view.
func (s *store) see(view View, cell int) int64 {
	if view == State {
		return defined(s.values[cell])
	}
	place := s.notes[cell].goal
	return truth(place != 0 && (s.goals[place-1].wanted == 1) == (view == Goal))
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
