package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

// vectorJob is a function from a list, which it may overwrite, to a number or a list.
type vectorJob struct {
	name string
	of   func(list []int) any
}

// vectorJobs were written down before the search was tuned, on other jobs.
func vectorJobs() []vectorJob {
	negative, odd := func(n int) bool { return n < 0 }, func(n int) bool { return n%2 != 0 }
	return []vectorJob{
		{"minimum", func(l []int) any { return slices.Min(l) }},
		{"running-maximum", func(l []int) any { return byIndex(l, func(i int) int { return slices.Max(l[:i+1]) }) }},
		{"squares", func(l []int) any { return byIndex(l, func(i int) int { return l[i] * l[i] }) }},
		{"count-negatives", func(l []int) any { return len(l) - len(slices.DeleteFunc(l, negative)) }},
		{"keep-evens", func(l []int) any { return slices.DeleteFunc(l, odd) }},
		{"rotate-right", func(l []int) any { return slices.Concat(l[len(l)-1:], l[:len(l)-1]) }},
		{"remove-duplicates", func(l []int) any {
			var first []int
			for _, n := range l {
				if !slices.Contains(first, n) {
					first = append(first, n)
				}
			}
			return first
		}},
		{"swap-pairs", func(l []int) any { return byIndex(l, func(i int) int { return l[min(i^1, len(l)-1)] }) }},
		{"sum-of-positives", func(l []int) any {
			sum := 0
			for _, n := range l {
				sum += max(n, 0)
			}
			return sum
		}},
		{"index-of-maximum", func(l []int) any { return slices.Index(l, slices.Max(l)) }},
	}
}

func byIndex(list []int, at func(i int) int) []int {
	out := make([]int, len(list))
	for i := range out {
		out[i] = at(i)
	}
	return out
}

func vectorsCommand() *cobra.Command {
	var b bench
	var seed uint64
	cmd := b.command("vectors", "Learn functions of lists from ten examples each, and check them at length 200", 30*time.Second,
		func(ctx context.Context, names []string) error { return b.vectors(ctx, names, seed) })
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the seed of the examples")
	return cmd
}

func (b *bench) vectors(ctx context.Context, names []string, seed uint64) error {
	jobs := vectorJobs()
	for _, name := range names {
		if !slices.ContainsFunc(jobs, func(j vectorJob) bool { return j.name == name }) {
			return fmt.Errorf("there is no job called %q", name)
		}
	}
	b.header("Job", "Status", "Lines", "CPU", "Wall", "Right at length 200")
	for i, job := range jobs {
		if len(names) > 0 && !slices.Contains(names, job.name) {
			continue
		}
		rng, stem := rand.New(rand.NewPCG(seed, uint64(i))), filepath.Join(b.scratch, job.name)
		train, test, program := stem+".jsonl", stem+"-200.jsonl", stem+".pseudo"
		if err := job.write(train, rng, 10, 1, 10, 9); err != nil {
			return err
		}
		if err := job.write(test, rng, 20, 200, 200, 99); err != nil {
			return err
		}
		r, err := read(b.run(ctx, b.limit+grace, b.bfgp, "synth", "--examples", train, "--time-limit", b.limit.String(), "--json", "-o", program))
		if err != nil {
			return err
		}
		right, err := b.tested(ctx, r, program, []string{"--examples", test})
		if err != nil {
			return err
		}
		b.row(job.name, r.ifAnswered(r.Status), r.lines(), duration(r.cpu), duration(r.wall), right)
	}
	return nil
}

// write saves examples whose lengths lie between shortest and longest, and whose numbers within ±largest.
func (j vectorJob) write(path string, rng *rand.Rand, examples, shortest, longest, largest int) error {
	var text []byte
	for range examples {
		in := byIndex(make([]int, shortest+rng.IntN(longest-shortest+1)), func(int) int { return rng.IntN(2*largest+1) - largest })
		line, err := json.Marshal(map[string]any{"in": in, "out": j.of(slices.Clone(in))})
		if err != nil {
			return err
		}
		text = append(append(text, line...), '\n')
	}
	return os.WriteFile(path, text, 0o644)
}
