package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

func vectorsCommand() *cobra.Command {
	var b bench
	var set int
	var seed uint64
	cmd := b.command("vectors", "Learn functions of lists from a few short examples each, and check them on longer lists", 10*time.Second,
		func(ctx context.Context, names []string) error { return b.vectors(ctx, names, set, seed) })
	cmd.Flags().IntVar(&set, "set", 0, "only one set of jobs: 1, 2 or 3 (ten each), 4 (24 classroom jobs) or 5 (20 more)")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the seed of the examples")
	return cmd
}

// listJob is a job of some set, and the way to draw its examples.
type listJob struct {
	set  int
	name string
	draw func(rng *rand.Rand) (train, test []listExample)
}

type listExample struct {
	In  any `json:"in"`
	Out any `json:"out"`
}

func listJobs() (jobs []listJob) {
	for i, j := range vectorJobs() {
		jobs = append(jobs, listJob{i/10 + 1, j.name, j.draw})
	}
	for _, j := range practiceJobs() {
		jobs = append(jobs, listJob{4, j.name, j.draw})
	}
	for _, j := range examJobs() {
		jobs = append(jobs, listJob{5, j.name, j.draw})
	}
	return jobs
}

func (b *bench) vectors(ctx context.Context, names []string, set int, seed uint64) error {
	jobs := listJobs()
	if set < 0 || set > jobs[len(jobs)-1].set {
		return fmt.Errorf("there is no set %d", set)
	}
	for _, name := range names {
		if !slices.ContainsFunc(jobs, func(j listJob) bool { return j.name == name }) {
			return fmt.Errorf("there is no job called %q", name)
		}
	}
	b.header("Set", "Job", "Status", "Lines", "CPU", "Wall", "Right on longer lists")
	for i, job := range jobs {
		if set != 0 && set != job.set || len(names) > 0 && !slices.Contains(names, job.name) {
			continue
		}
		stem := filepath.Join(b.scratch, fmt.Sprint(job.set, "-", job.name))
		train, test, program := stem+".jsonl", stem+"-test.jsonl", stem+".pseudo"
		short, long := job.draw(rand.New(rand.NewPCG(seed, uint64(i))))
		if err := errors.Join(writeExamples(train, short), writeExamples(test, long)); err != nil {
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
		b.row(strconv.Itoa(job.set), job.name, r.ifAnswered(r.Status), r.lines(), duration(r.cpu), duration(r.wall), right)
	}
	return nil
}

// draw gives ten examples of up to ten digits, and twenty tests of 200 larger numbers.
func (j vectorJob) draw(rng *rand.Rand) (train, test []listExample) {
	example := func(shortest, longest, largest int) listExample {
		in := randomList(rng, shortest+rng.IntN(longest-shortest+1), -largest, largest)
		return listExample{in, j.of(slices.Clone(in))}
	}
	for range 10 {
		train = append(train, example(1, 10, 9))
	}
	for range 20 {
		test = append(test, example(200, 200, 99))
	}
	return train, test
}

// draw gives two examples of each of the ten shortest lengths, and 200 tests of up to 60 numbers.
func (j classroomJob) draw(rng *rand.Rand) (train, test []listExample) {
	example := func(length int) listExample {
		list := randomList(rng, length, j.low, j.high)
		k := j.low + rng.IntN(j.high-j.low+1)
		e := listExample{list, j.of(slices.Clone(list), k)}
		if j.argument {
			e.In = []any{list, k}
		}
		return e
	}
	for i := range 20 {
		train = append(train, example(j.shortest+i%10))
	}
	for range 200 {
		test = append(test, example(j.shortest+rng.IntN(61-j.shortest)))
	}
	return train, test
}

func randomList(rng *rand.Rand, length, low, high int) []int {
	return byIndex(make([]int, length), func(int) int { return low + rng.IntN(high-low+1) })
}

func writeExamples(path string, examples []listExample) error {
	var text []byte
	for _, e := range examples {
		line, err := json.Marshal(e)
		if err != nil {
			return err
		}
		text = append(append(text, line...), '\n')
	}
	return os.WriteFile(path, text, 0o644)
}
