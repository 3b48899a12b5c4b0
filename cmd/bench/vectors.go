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

func vectorsCommand() *cobra.Command {
	var b bench
	var set int
	var seed uint64
	cmd := b.command("vectors", "Learn functions of lists from ten examples each, and check them at length 200", 30*time.Second,
		func(ctx context.Context, names []string) error { return b.vectors(ctx, names, set, seed) })
	cmd.Flags().IntVar(&set, "set", 0, "only the first, second or third ten jobs: 1, 2 or 3")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the seed of the examples")
	return cmd
}

func (b *bench) vectors(ctx context.Context, names []string, set int, seed uint64) error {
	jobs := vectorJobs()
	if set < 0 || set > len(jobs)/10 {
		return fmt.Errorf("there is no set %d", set)
	}
	for _, name := range names {
		if !slices.ContainsFunc(jobs, func(j vectorJob) bool { return j.name == name }) {
			return fmt.Errorf("there is no job called %q", name)
		}
	}
	b.header("Job", "Status", "Lines", "CPU", "Wall", "Right at length 200")
	for i, job := range jobs {
		if set != 0 && set != i/10+1 || len(names) > 0 && !slices.Contains(names, job.name) {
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
