package ram

import (
	"slices"

	"bfgp/internal/work/queue"
)

// sleep lets the failed candidates of loops sleep until something that they read changes.
//
// Each test leaves the reasons for its result, which name signals. A candidate that fails
// waits for those signals, and the first to fire wakes it. To wake one needlessly is
// harmless. Signals fire only between searches, as travel rehearses moves within one.
type sleep struct {
	epoch    int // advances when all is forgotten
	reasons  []reason
	held     []int32 // candidates that stay awake, once the passes that took them end
	memories []*memory
	tables   []directory // by kind of signal, from a key to its place in signals
	indexes  []*index    // of the kinds from firstRowSignals on
	signals  []signal
	sleepers []sleeper // lists, linked by their places here; 0 ends one
	free     int32     // the list of unused sleepers
	logs     [][]int32 // the ranks that have entered rows; the first is no row's
	regions  []*region
	logged   int // the entries of all logs
}

// The kinds of signal.
const (
	atomSignals     = iota // an atom, by its address, has changed
	memorySignals          // a memory, by its number, has a candidate awake again
	regionSignals          // a region has gained a place, or has ended
	firstRowSignals        // a row of an index has gained an atom
)

// reason names a signal.
type reason struct{ kind, key int }

// anything fires on every change. No memory has its number.
func anything() reason { return reason{memorySignals, 0} }

type signal struct {
	sleepers int32
	log      int32 // if a memory draws from this row
}

type sleeper struct{ memory, candidate, next int32 }

// memory is what one loop knows of its candidates in one context. Each candidate before
// the frontier is awake, or is asleep, or is not in the loop's row, or is in the unread log.
type memory struct {
	number          int32
	frontier, tried int32
	awake           queue.Heap[int32]
	log, read       int32 // the log of its row, and how much of it has been read
}

func (mem *memory) reason() reason { return reason{memorySignals, int(mem.number)} }

func (mem *memory) wake(candidate int32) {
	if candidate < mem.frontier {
		mem.awake.Push(queue.Key{Tie: int64(candidate)}, candidate)
	}
}

// takeAwake removes the first candidate that is awake.
func (mem *memory) takeAwake() (candidate int32, ok bool) {
	for mem.awake.Len() > 0 && (!ok || *mem.awake.Peek() == candidate) {
		_, candidate = mem.awake.Pop()
		ok = true
	}
	return candidate, ok
}

// forget wakes every candidate.
func (m *Machine) forget() {
	s := m.searcher
	s.epoch++
	clear(s.memories)
	s.memories, s.signals, s.sleepers = append(s.memories[:0], nil), s.signals[:0], append(s.sleepers[:0], sleeper{})
	s.free, s.logs, s.logged, s.regions = 0, [][]int32{nil}, 0, nil
	s.tables = []directory{atomSignals: newDirectory(m.dense), memorySignals: newDirectory(0), regionSignals: newDirectory(0)}
	for _, x := range s.indexes {
		s.tables = append(s.tables, directoryOf(x.fl))
	}
	m.written, m.mostWritten = m.written[:0], 0
}

// rowSignals is the kind of signal for the rows of an index.
func (s *sleep) rowSignals(x *index) int {
	if !slices.Contains(s.indexes, x) {
		s.indexes, s.tables = append(s.indexes, x), append(s.tables, directoryOf(x.fl))
	}
	return firstRowSignals + slices.Index(s.indexes, x)
}

func (s *sleep) because(r reason) { s.reasons = append(s.reasons, r) }

// signal finds or makes a signal, and returns its place.
func (s *sleep) signal(r reason) int {
	i := s.tables[r.kind].intern(r.key, len(s.signals))
	if i == len(s.signals) {
		s.signals = append(s.signals, signal{})
	}
	return i
}

// newMemory makes a memory for a loop. If its candidates can change, row is their signal.
func (s *sleep) newMemory(row reason) *memory {
	mem := &memory{number: int32(len(s.memories))}
	if row.kind >= firstRowSignals {
		i := s.signal(row)
		if s.signals[i].log == 0 {
			s.signals[i].log, s.logs = int32(len(s.logs)), append(s.logs, nil)
		}
		mem.log = s.signals[i].log
		mem.read = int32(len(s.logs[mem.log]))
	}
	s.memories = append(s.memories, mem)
	return mem
}

// catchUp wakes the candidates that have entered a memory's row, or starts afresh if that is quicker.
func (s *sleep) catchUp(mem *memory, c *candidates) {
	entered := s.logs[mem.log][mem.read:]
	mem.read += int32(len(entered))
	if len(entered) > int(mem.tried) {
		mem.frontier, mem.tried = 0, 0
		mem.awake.Clear()
		return
	}
	for _, rank := range entered {
		mem.wake(c.turn(rank))
	}
}

// putToSleep makes a candidate wait for the reasons from some place on, and removes them.
func (s *sleep) putToSleep(mem *memory, candidate int32, from int) {
	for _, r := range s.reasons[from:] {
		i := s.signal(r)
		first := &s.signals[i].sleepers
		if last := s.sleepers[*first]; last.memory == mem.number && last.candidate == candidate {
			continue
		}
		place := s.free
		if place == 0 {
			place, s.sleepers = int32(len(s.sleepers)), append(s.sleepers, sleeper{})
		}
		s.free = s.sleepers[place].next
		s.sleepers[place], *first = sleeper{mem.number, candidate, *first}, place
	}
	s.reasons = s.reasons[:from]
}

// fire wakes those that wait for a signal, and returns its log.
func (s *sleep) fire(r reason) (log int32) {
	i, needed := s.tables[r.kind].get(r.key)
	if !needed {
		return 0
	}
	place := s.signals[i].sleepers
	s.signals[i].sleepers = 0
	for place != 0 {
		woken := s.sleepers[place]
		s.sleepers[place].next, s.free = s.free, place
		mem := s.memories[woken.memory]
		mem.wake(woken.candidate)
		s.fire(mem.reason())
		place = woken.next
	}
	return s.signals[i].log
}

// wake fires the signals of what has been written since the last search.
func (m *Machine) wake() {
	s := m.searcher
	if len(m.written) == 0 {
		return
	}
	kept := len(s.memories) + len(s.signals) + len(s.sleepers) + s.logged
	if max(kept, len(m.written)) >= m.mostWritten {
		m.forget()
		return
	}
	s.fire(anything())
	for _, cell := range m.written {
		address := m.addressOf(cell)
		s.fire(reason{atomSignals, address})
		for i := 0; m.values[cell] != 0 && i < len(s.indexes); i++ {
			row, rank, listed := s.indexes[i].locate(address)
			if !listed {
				continue
			}
			log := s.fire(reason{firstRowSignals + i, row})
			if log != 0 {
				s.logs[log] = append(s.logs[log], rank)
				s.logged++
			}
		}
	}
	m.written = m.written[:0]
	for _, r := range s.regions {
		if r.memory != nil {
			m.updateRegion(r)
		}
	}
}

// noteWrites lists the cells that change from now on, up to a number of them.
func (s *store) noteWrites(most int) { s.mostWritten, s.watched = most, true }
