package merge

import (
	"bfgp/translator"
	"bfgp/validate"
)

// Validation is what one shard found on its problems, which were dealt round.
type Validation struct {
	Results []validate.Result // in the problems' order; those that were not run may be absent
	Lines   []int64           // the profile
	Stopped bool              // a limit or a signal ended it
}

// Validations is validate.Stream for problems that shards have run.
func Validations(problems []translator.Problem, shards []Validation, report func(validate.Result) error) (*validate.Summary, error) {
	summary := &validate.Summary{}
	taken := make([]int, len(shards))
	for i, problem := range problems {
		shard, next := shards[i%len(shards)], &taken[i%len(shards)]
		result := validate.Result{Name: problem.Name, Verdict: validate.NotRun}
		if *next < len(shard.Results) && shard.Results[*next].Name == problem.Name {
			result = shard.Results[*next]
			*next++
		}
		counted := result
		if shard.Stopped && result.Verdict == validate.OutOfBudget {
			counted.Failure = nil // a run that was cut is no counterexample
		}
		summary.Add(counted)
		if err := report(result); err != nil {
			return nil, err
		}
	}
	for _, shard := range shards {
		summary.AddLines(shard.Lines)
	}
	return summary, nil
}
