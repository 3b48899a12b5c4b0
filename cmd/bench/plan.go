package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

var tiers = [...]string{"easy", "medium", "hard"}

type planBench struct {
	bench
	heuristics, checker string
	cpu                 bool
	patience            int
}

func planCommand() *cobra.Command {
	var b planBench
	cmd := b.command("plan", "Solve the test tasks of ipc2023 with 'bfgp plan', 8 GB each", 30*time.Second, b.table)
	flags := cmd.Flags()
	flags.StringVar(&b.heuristics, "heuristics", "", "a `folder` of DOMAIN.go files to climb with (default: no options)")
	flags.StringVar(&b.checker, "checker", "", "a `command` that is given DOMAIN PROBLEM PLAN and exits with 0 if the plan is valid")
	flags.BoolVar(&b.cpu, "cpu", false, "apply --time-limit to CPU time, for a busy machine")
	flags.IntVar(&b.patience, "patience", 3, "count the rest of a tier as unsolved after this many failures in a row")
	return cmd
}

// searched is the part of `bfgp plan --json` that the table uses.
type searched struct {
	Cost, Evaluated int64
	Plan            string
}

// coverage is the outcome of some tasks. The sums are over the solved ones.
type coverage struct {
	solved    [len(tiers)]int
	evaluated int64
	score     float64
	cpu       time.Duration
	slowest   time.Duration
}

func (c *coverage) add(other coverage) {
	for i, n := range other.solved {
		c.solved[i] += n
	}
	c.evaluated, c.score, c.cpu, c.slowest = c.evaluated+other.evaluated, c.score+other.score, c.cpu+other.cpu, max(c.slowest, other.slowest)
}

func (c *coverage) cells(name string) []string {
	cells, all := []string{name}, 0
	for _, n := range c.solved {
		cells, all = append(cells, strconv.Itoa(n)), all+n
	}
	if all == 0 {
		return append(cells, "0", none, none, none)
	}
	return append(cells, strconv.Itoa(all), fmt.Sprintf("%.1f", c.score), figure(float64(c.evaluated)/c.cpu.Seconds()), duration(c.slowest))
}

// competition reads a set's best known costs, if it has any, and lists its domains unless some are named.
func competition(set string, names []string) (_ []string, best map[string]int64, err error) {
	if len(names) == 0 {
		files, err := fs.Glob(os.DirFS(set), "*/domain.pddl")
		if len(files) == 0 {
			return nil, nil, cmp.Or(err, fmt.Errorf("no folder in %s holds a domain.pddl", set))
		}
		for _, file := range files {
			names = append(names, filepath.Dir(file))
		}
	}
	costs, err := os.ReadFile(filepath.Join(set, "best_costs.json"))
	if err == nil {
		err = json.Unmarshal(costs, &best)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	return names, best, nil
}

func (b *planBench) table(ctx context.Context, names []string) error {
	set := filepath.Join(b.data, "ipc2023")
	names, best, err := competition(set, names)
	if err != nil {
		return err
	}
	b.header("Domain", "Easy", "Medium", "Hard", "Solved", "Score", "Evaluations a CPU second", "Most CPU")
	var total coverage
	for _, name := range names {
		c, err := b.domain(ctx, set, name, best)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		total.add(c)
		b.row(c.cells(name)...)
	}
	b.row(total.cells("All")...)
	return nil
}

func (b *planBench) domain(ctx context.Context, set, name string, best map[string]int64) (c coverage, err error) {
	domain := filepath.Join(set, name, "domain.pddl")
	argv := []string{b.bfgp, "plan", "--json", "--memory-limit", "8GB", domain}
	if b.heuristics != "" {
		argv = append(argv, "--heuristic", filepath.Join(b.heuristics, name+".go"))
		// A heuristic is built once, so that is no part of any task's time.
		u, err := b.run(ctx, 10*time.Minute, append(argv, filepath.Join(set, name, "training", "p01.pddl"))...)
		if err != nil {
			return c, err
		} else if err := u.answered(); err != nil {
			return c, err
		}
	}
	for i, tier := range tiers {
		tasks, _ := fs.Glob(os.DirFS(set), name+"/testing/"+tier+"/*.pddl")
		for failures := 0; len(tasks) > 0 && failures < b.patience; tasks = tasks[1:] {
			problem := filepath.Join(set, tasks[0])
			found, u, err := b.task(ctx, append(argv, problem))
			if err != nil {
				return c, err
			}
			fmt.Fprintf(os.Stderr, "%s: status %d, %s, cost %d, %d evaluated\n", tasks[0], u.exit, duration(u.cpu), found.Cost, found.Evaluated)
			if failures++; found.Plan == "" {
				continue
			}
			if err := b.verify(ctx, domain, problem, found.Plan); err != nil {
				return c, err
			}
			one := coverage{evaluated: found.Evaluated, cpu: u.cpu, slowest: u.cpu, score: min(float64(max(best[tasks[0]], 1))/float64(max(found.Cost, 1)), 1)}
			one.solved[i], failures = 1, 0
			c.add(one)
		}
	}
	return c, nil
}

// task returns no plan unless one was found within the limit.
func (b *planBench) task(ctx context.Context, argv []string) (found searched, u usage, err error) {
	limit := b.limit
	if b.cpu { // the shell's limit holds for each process, and their sum is checked below
		script := fmt.Sprintf(`ulimit -t %d && exec "$@"`, int(math.Ceil(limit.Seconds())))
		argv, limit = append([]string{"sh", "-c", script, "sh"}, argv...), 50*limit
	}
	if u, err = b.run(ctx, limit, argv...); err != nil || u.exit != exitYes || b.cpu && u.cpu > b.limit {
		return found, u, err
	}
	defer os.Remove(u.stdout)
	printed, err := os.ReadFile(u.stdout)
	if err != nil {
		return found, u, err
	}
	return found, u, json.Unmarshal(printed, &found)
}

func (b *planBench) verify(ctx context.Context, domain, problem, plan string) error {
	if b.checker == "" {
		return nil
	}
	file := filepath.Join(b.scratch, "found.plan")
	if err := os.WriteFile(file, []byte(plan), 0o644); err != nil {
		return err
	}
	u, err := b.run(ctx, 10*time.Minute, append(strings.Fields(b.checker), domain, problem, file)...)
	if err == nil && u.exit != exitYes {
		err = u.complaint("the checker, on " + problem + ",")
	}
	return err
}
