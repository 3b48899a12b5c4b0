package ram

import (
	"slices"
	"sort"

	"bfgp/internal/work/room"
)

// chunkSize bounds what one insertion or deletion moves.
const chunkSize = 512

// rankSet is a set of ranks, in ascending chunks. Only a sole chunk may be empty.
type rankSet [][]int32

// listMemory is that in which an index makes its sets, all at once.
type listMemory struct {
	entries []listEntry // in any order, and with any repeats
	ends    []int32     // by list
	ranks   []int32
	chunks  [][]int32
	sets    []rankSet
}

type listEntry struct{ list, rank int32 }

// rankSets makes a set for each of n lists, by a counting sort of the entries. The next call overwrites them.
func (mem *listMemory) rankSets(n int) []rankSet {
	ends, ranks := room.Zeroed(mem.ends, n+1), room.Zeroed(mem.ranks, len(mem.entries))
	for _, e := range mem.entries {
		ends[e.list+1]++
	}
	for list := range n {
		ends[list+1] += ends[list]
	}
	for _, e := range mem.entries {
		ranks[ends[e.list]] = e.rank
		ends[e.list]++
	}
	chunks, sets, start := room.Zeroed(mem.chunks, n), room.Zeroed(mem.sets, n), int32(0)
	for i, end := range ends[:n] {
		list := ranks[start:end:end]
		slices.Sort(list)
		chunks[i], start = slices.Compact(list), end
		switch {
		case len(list) > chunkSize:
			sets[i] = slices.Collect(slices.Chunk(chunks[i], chunkSize))
		case len(list) > 0:
			sets[i] = chunks[i : i+1 : i+1]
		}
	}
	mem.ends, mem.ranks, mem.chunks, mem.sets = ends, ranks, chunks, sets
	return sets
}

// chunkOf is the first chunk that reaches a rank, or else the last.
func (s rankSet) chunkOf(rank int32) int {
	if len(s) == 1 {
		return 0
	}
	return sort.Search(len(s)-1, func(i int) bool { return s[i][len(s[i])-1] >= rank })
}

func (s *rankSet) insert(rank int32) {
	if len(*s) == 0 {
		*s = append(*s, nil)
	}
	c := s.chunkOf(rank)
	i, present := slices.BinarySearch((*s)[c], rank)
	if present {
		return
	}
	chunk := slices.Insert((*s)[c], i, rank)
	(*s)[c] = chunk
	if half := len(chunk) / 2; len(chunk) > chunkSize {
		*s = slices.Replace(*s, c, c+1, chunk[:half:half], chunk[half:])
	}
}

func (s *rankSet) remove(rank int32) {
	if len(*s) == 0 {
		return
	}
	c := s.chunkOf(rank)
	switch i, present := slices.BinarySearch((*s)[c], rank); {
	case !present:
	case len((*s)[c]) == 1 && len(*s) > 1:
		*s = slices.Delete(*s, c, c+1)
	case i == 0 && len((*s)[c]) > 1: // searches use up the front
		(*s)[c] = (*s)[c][1:]
	default:
		(*s)[c] = slices.Delete((*s)[c], i, i+1)
	}
}

// next is the first rank from one on, in the direction 1 or −1. It is −1 if there is none.
func (s rankSet) next(from, direction int32) int32 {
	if len(s) == 0 {
		return -1
	}
	c := s.chunkOf(from)
	switch i, present := slices.BinarySearch(s[c], from); {
	case present || direction > 0 && i < len(s[c]):
		return s[c][i]
	case direction < 0 && i > 0:
		return s[c][i-1]
	case direction < 0 && c > 0:
		return s[c-1][len(s[c-1])-1]
	}
	return -1
}

// all lists the ranks in ascending order, until the set changes.
func (s rankSet) all() []int32 {
	if len(s) == 1 {
		return s[0]
	}
	return slices.Concat(s...)
}
