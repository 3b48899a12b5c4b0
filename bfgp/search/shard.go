package search

import (
	"cmp"
	"fmt"
	"slices"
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

// Deal returns the shard's share of items, dealt round like cards so that
// neighbours, which tend to be alike in size, go to different shards.
func Deal[T any](s Shard, items []T) (hand []T) {
	if s.Count <= 1 {
		return items
	}
	for i := s.Index - 1; i < len(items); i += s.Count {
		hand = append(hand, items[i])
	}
	return hand
}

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
	s.stale, s.finished, s.undealt = byAge(Deal(s.Shard, nodes)), Deal(s.Shard, s.finished), false
}
