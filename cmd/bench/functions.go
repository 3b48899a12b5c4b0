package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
)

// grace lets bfgp stop itself at its time limit, and report, before it is killed.
const grace = 10 * time.Second

type functionsBench struct {
	bench
	jobs        int
	memoryLimit string
}

func functionsCommand() *cobra.Command {
	var b functionsBench
	cmd := b.command("functions", "The paper's first experiment: each of h1 to h9 alone on each of nine domains", time.Minute, b.tables)
	cmd.Flags().IntVar(&b.jobs, "jobs", 1, "how many searches run at once, each on one thread")
	cmd.Flags().StringVar(&b.memoryLimit, "memory-limit", "4GiB", "the `size` limit on one search")
	return cmd
}

// tables prints a row for each run as it ends, then the times alone as a matrix.
func (b *functionsBench) tables(ctx context.Context, names []string) error {
	chosen, err := selected(paperBounds(), names)
	if err != nil {
		return err
	}
	if b.jobs < 1 {
		return errors.New("--jobs must be at least 1")
	}
	functions := []string{"h1", "h2", "h3", "h4", "h5", "h6", "h7", "h8", "h9"}
	b.header("Domain", "Function", "Status", "CPU", "Memory", "Expanded", "Evaluated")
	matrix := make([][]string, len(chosen))
	var printing sync.Mutex
	searches, ctx := errgroup.WithContext(ctx)
	searches.SetLimit(b.jobs)
	for i, d := range chosen {
		matrix[i] = slices.Repeat([]string{none}, len(functions))
		for j, function := range functions {
			searches.Go(func() error {
				r, err := b.search(ctx, d, function)
				if err != nil {
					return err
				}
				if r.exit == exitYes {
					matrix[i][j] = duration(r.cpu)
				}
				printing.Lock()
				defer printing.Unlock()
				b.row(d.domain, function, r.ifAnswered(r.Status), duration(r.cpu), r.memory(),
					r.ifAnswered(humanize.Comma(r.Expanded)), r.ifAnswered(humanize.Comma(r.Evaluated)))
				return nil
			})
		}
	}
	if err := searches.Wait(); err != nil {
		return err
	}
	fmt.Fprintf(b.out, "\nCPU time to a program; %s is none within %s and %s.\n\n", none, duration(b.limit), b.memoryLimit)
	b.header(append([]string{"Domain"}, functions...)...)
	for i, d := range chosen {
		b.row(append([]string{d.domain}, matrix[i]...)...)
	}
	return nil
}

func (b *functionsBench) search(ctx context.Context, d bounds, function string) (report, error) {
	return read(b.run(ctx, b.limit+grace, slices.Concat(
		[]string{b.bfgp, "synth", "--json", "--time-limit", b.limit.String(), "--memory-limit", b.memoryLimit},
		b.textTasks(d.domain, "train"), d.options("goto", function, 1))...))
}
