package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"
)

func scheduleCommand() *cobra.Command {
	var b bench
	var effort string
	var threads int
	cmd := b.command("schedule", "The goal-blind line search with no bounds given, on one thread and on several", 2*time.Minute,
		func(ctx context.Context, names []string) error { return b.schedule(ctx, names, effort, threads) })
	cmd.Flags().StringVar(&effort, "effort", "6e8", "the `work` after which a search ends")
	cmd.Flags().IntVarP(&threads, "threads", "j", 2, "the threads to compare with one")
	return cmd
}

func (b *bench) schedule(ctx context.Context, names []string, effort string, threads int) error {
	if len(names) == 0 { // two that take the whole effort
		names = []string{"sieve_of_erathostenes", "visitall"}
	}
	b.header("Domain", "1 thread, wall", fmt.Sprintf("%d threads, wall", threads), "Speed-up", "Same search")
	for _, name := range names {
		var walls [2][]time.Duration
		var last [2]report
		for range fewRuns {
			for i, n := range [...]int{1, threads} {
				r, err := read(b.run(ctx, b.limit,
					b.bfgp, "synth", "--json", b.paper(name, "train"), "--method", "search", "--goal-blind", "--effort", effort, "-j", strconv.Itoa(n)))
				if err != nil {
					return err
				}
				if r.timedOut {
					return fmt.Errorf("%s: out of time; give a lower --effort", name)
				}
				walls[i], last[i] = append(walls[i], r.wall), r
			}
		}
		one, several := median(walls[0]), median(walls[1])
		b.row(name, duration(one), duration(several), speedup{factor: float64(one) / float64(several)}.String(),
			yesNo(last[0].Evaluated == last[1].Evaluated))
	}
	return nil
}
