package search

import (
	"cmp"
	"fmt"
	"slices"

	"bfgp/internal/work/pool"
)

// Shard is one of several disjoint shares of a job. The zero value is all of it.
type Shard struct {
	Index int // from 1 to Count
	Count int
}

// MaxShards is more tasks than clusters allow in one job array.
const MaxShards = 10_000

// ParseShard reads "i/n".
func ParseShard(text string) (Shard, error) {
	var s Shard
	if _, err := fmt.Sscanf(text, "%d/%d", &s.Index, &s.Count); err != nil || s.String() != text || s.Index < 1 || s.Index > s.Count || s.Count > MaxShards {
		return Shard{}, fmt.Errorf("want i/n with i from 1 to n, and n at most %d", MaxShards)
	}
	return s, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// dealDue reports whether the breadth-first start, which all shards share, has
// made enough nodes.
func (s *Search) dealDue() bool {
	return s.undealt && len(s.stale) == 0 && s.open.len >= handSize*int64(s.Shard.Count)
}

// deal keeps this shard's nodes, to be reviewed under the real ordering.
func (s *Search) deal() {
	nodes := s.open.drain(nil)
	// Children come in a regular pattern, which could keep step with the dealing.
	mix := func(n node) uint64 {
		return hashKey([]int64{int64(n.parent), int64(n.slot.Instruction), int64(n.slot.Target)})
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Compare(mix(a), mix(b)) })
	s.stale = byAge(pool.Deal(nodes, s.Shard.Index, s.Shard.Count))
	s.finished = pool.Deal(s.finished, s.Shard.Index, s.Shard.Count)
	s.undealt = false
}
