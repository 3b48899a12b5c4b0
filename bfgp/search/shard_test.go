package search

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
)

// expansions runs a search to its end. It returns the programs expanded before
// the nodes were dealt, and those after.
func expansions(t *testing.T, shard Shard) (shared, own map[string]bool) {
	t.Helper()
	all := builtin("gripper").Instances()
	x := testkit.Must(NewExamples(all[len(all)-1:])) // too large for six lines, so that no solution cuts the search short
	s := testkit.Must(New(x, Config{Lines: 6, Shard: shard, Threads: 2}))
	s.explore(t.Context(), math.MaxInt64, math.MaxInt64)
	dealt := s.lineage.len
	if _, stop := s.Advance(t.Context(), math.MaxInt64, math.MaxInt64); stop != Exhausted {
		t.Fatalf("stop %v", stop)
	}
	shared, own = map[string]bool{}, map[string]bool{}
	for id := range s.lineage.len {
		code, into := slices.Clone(s.root), own
		if s.lineage.write(s.repertoire, code, s.lineage.at(id).node); id < dealt {
			into = shared
		}
		into[fmt.Sprint(code)] = true
	}
	if len(shared)+len(own) != int(s.lineage.len) {
		t.Error("a program was expanded twice")
	}
	return shared, own
}

func TestShardsCoverTheSpaceWithoutOverlap(t *testing.T) {
	const count = 3
	whole, _ := expansions(t, Shard{})
	covered, _ := expansions(t, Shard{1, count})
	start := maps.Clone(covered)
	for i := range count {
		shared, own := expansions(t, Shard{i + 1, count})
		if !maps.Equal(shared, start) || len(own) < len(whole)/(2*count) {
			t.Errorf("shard %d: %d programs shared and %d its own, of %d", i+1, len(shared), len(own), len(whole))
		}
		for program := range own {
			if covered[program] {
				t.Fatalf("shard %d repeats %s", i+1, program)
			}
			covered[program] = true
		}
	}
	if !maps.Equal(covered, whole) {
		t.Errorf("the shards expand %d programs, and one search %d", len(covered), len(whole))
	}
}

func TestSomeShardFindsTheSolution(t *testing.T) {
	found := 0
	for i := range 4 {
		if _, stop := testkit.Must(New(builtin("fibonacci"), Config{Lines: 7, Shard: Shard{i + 1, 4}})).Advance(t.Context(), math.MaxInt64, math.MaxInt64); stop == Found {
			found++
		}
	}
	if found == 0 {
		t.Error("none did")
	}
}

func TestParseShard(t *testing.T) {
	if s, err := ParseShard("3/8"); err != nil || s != (Shard{3, 8}) {
		t.Error(s, err)
	}
	for _, text := range []string{"0/8", "9/8", "3", "3/8x", "1/99999", "-1/2"} {
		if _, err := ParseShard(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestShardsStartAlikeWhateverTheyHaveLearned(t *testing.T) {
	all := builtin("gripper").Instances()
	var hands [][]node
	for _, learned := range [][]*pointers.Instance{nil, all[:1]} {
		x := testkit.Must(NewExamples(all[len(all)-1:]))
		for _, in := range learned {
			if err := x.Add(in); err != nil {
				t.Fatal(err)
			}
		}
		s := testkit.Must(New(x, Config{Lines: 8, Shard: Shard{1, 8}}))
		for s.undealt {
			s.Advance(t.Context(), 1, math.MaxInt64)
		}
		hands = append(hands, s.stale)
	}
	if len(hands[0]) == 0 || !slices.Equal(hands[0], hands[1]) {
		t.Errorf("the hands differ: %d and %d nodes", len(hands[0]), len(hands[1]))
	}
}
