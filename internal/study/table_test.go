package study

import (
	"encoding/json"
	"testing"
)

func TestScore(t *testing.T) {
	for _, c := range []struct {
		cost       json.Number
		maximize   bool
		best, want float64
	}{
		{"8", false, 4, 0.5},
		{"3", false, 4, 1},
		{"0", false, 0, 1},
		{"2", false, 0, 0},
		{"-1", false, -4, 0.25},
		{"1", false, -4, 0},
		{"2.5", true, 10, 0.25},
		{"12", true, 10, 1},
		{"-8", true, -4, 0.5},
	} {
		if got := (Trial{Status: Solved, Cost: c.cost, Maximize: c.maximize}).score(c.best); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTotalsAreExactAndOfSolvedTasks(t *testing.T) {
	all := NewTable(Settings{}, &Set{}, []Result{
		{Trials: []Trial{{Status: Solved, Cost: "0.1", Seconds: 1}, {Status: OutOfTime, Seconds: 10}}},
		{Trials: []Trial{{Status: Solved, Cost: "0.2", Seconds: 2}}},
	}).All
	if all.Total != 3 || all.Solved != 2 || all.Cost != "0.3" || all.Median != 1.5 || all.Slowest != 2 || all.Score != nil {
		t.Errorf("got %+v", all)
	}
}
