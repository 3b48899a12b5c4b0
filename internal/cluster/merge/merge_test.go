package merge

import (
	"testing"

	"bfgp/internal/cluster"
	"bfgp/internal/limits/stop"
	"bfgp/internal/testkit"
	"bfgp/translator"
	"bfgp/validate"
)

func TestSearches(t *testing.T) {
	type shards = []cluster.Outcome[Search]
	shard := func(ending cluster.Ending, status stop.Reason, solved int) cluster.Outcome[Search] {
		return cluster.Outcome[Search]{Ending: ending, Result: &Search{Status: status, HasProgram: true, Solved: solved, Work: 1}}
	}
	exhausted := shard(cluster.Finished, stop.Exhausted, 2)
	for name, c := range map[string]struct {
		shards shards
		status stop.Reason
		solved int
		work   int64
	}{
		"all exhausted":            {shards{shard(cluster.Finished, stop.Exhausted, 1), exhausted}, stop.Exhausted, 2, 2},
		"one missing":              {shards{{}, exhausted}, interrupted, 2, 1},
		"signalled at its limit":   {shards{exhausted, shard(cluster.TimedOut, interrupted, 3)}, outOfTime, 3, 2},
		"killed at its limit":      {shards{exhausted, {Ending: cluster.TimedOut}}, outOfTime, 2, 1},
		"the first solution":       {shards{exhausted, shard(cluster.Finished, stop.Solved, 1), shard(cluster.Finished, stop.Solved, 9)}, stop.Solved, 1, 3},
		"a solution, then stopped": {shards{{}, shard(cluster.Unfinished, stop.Solved, 4)}, stop.Solved, 4, 1},
	} {
		best, whole := Searches(c.shards, func(s *Search) Search { return *s })
		if whole.Status != c.status || best.Solved != c.solved || whole.Work != c.work {
			t.Errorf("%s: best %+v, whole %+v", name, best, whole)
		}
	}
}

func TestValidationsWithProblemsNotRun(t *testing.T) {
	var problems []translator.Problem
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		problems = append(problems, translator.Problem{Name: name})
	}
	shards := []Validation{
		{Stopped: true, Results: []validate.Result{{Name: "a", Verdict: validate.Solved}, {Name: "e", Verdict: validate.OutOfBudget, Failure: &validate.Failure{}}}},
		{Results: []validate.Result{{Name: "b", Verdict: validate.Solved}, {Name: "d", Verdict: validate.Solved}}},
	}
	got := ""
	summary := testkit.Must(Validations(problems, shards, func(r validate.Result) error {
		got += r.Name + " " + string(r.Verdict) + "; "
		return nil
	}))
	if got != "a solved; b solved; c not run; d solved; e out of budget; " || summary.Total != 5 || summary.Smallest != nil {
		t.Errorf("%s\n%+v", got, summary.Smallest)
	}
}
