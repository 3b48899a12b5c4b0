package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bfgp/cmd/bench/scramble"
)

type ipcBench struct {
	bench
	set, programs string
	checker       []string
	taskLimit     time.Duration
	scramble      bool
	seed          uint64
	bestCosts     map[string]int64 // by a task's path below the set
}

func ipcCommand() *cobra.Command {
	var b ipcBench
	var checker string
	cmd := b.command("ipc", "Learn each domain from its training folder with no options, then solve its testing folder",
		2*time.Minute, func(ctx context.Context, names []string) error {
			b.checker = strings.Fields(checker)
			return b.table(ctx, names)
		})
	flags := cmd.Flags()
	flags.StringVar(&b.set, "set", "ipc2023", "the `folder` in --data whose folders hold domain.pddl, training and testing")
	flags.StringVar(&checker, "checker", "", "a `command` that is given DOMAIN PROBLEM PLAN and exits with 0 if the plan is valid")
	flags.StringVar(&b.programs, "programs", "", "a `folder` to keep the programs in")
	flags.DurationVar(&b.taskLimit, "task-limit", 10*time.Second, "the limit on one test task")
	flags.BoolVar(&b.scramble, "scramble", false, "rename every symbol and shuffle every list first")
	flags.Uint64Var(&b.seed, "seed", 1, "the seed of --scramble")
	return cmd
}

// tally is the outcome of some test tasks.
type tally struct {
	tasks, rejected int
	score           float64
	times           []time.Duration // of the solved tasks
}

func (t *tally) add(other tally) {
	t.tasks += other.tasks
	t.rejected += other.rejected
	t.score += other.score
	t.times = append(t.times, other.times...)
}

func (b *ipcBench) cells(t tally) []string {
	cells := []string{share(len(t.times), t.tasks), none, none, none, none}
	if b.bestCosts != nil {
		cells[1] = fmt.Sprintf("%.1f", t.score)
	}
	if len(t.times) > 0 {
		cells[2], cells[3] = duration(median(t.times)), duration(slices.Max(t.times))
	}
	if len(b.checker) > 0 {
		cells[4] = strconv.Itoa(t.rejected)
	}
	return cells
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

func (b *ipcBench) table(ctx context.Context, names []string) error {
	set := filepath.Join(b.data, b.set)
	names, best, err := competition(set, names)
	if err != nil {
		return err
	}
	b.bestCosts = best
	b.header("Domain", "Synthesis", "Lines", "Solved", "Score", "Median", "Slowest", "Plans rejected")
	var total tally
	for _, name := range names {
		dir := filepath.Join(set, name)
		if b.scramble {
			dir = filepath.Join(b.scratch, name)
			if err := scramble.Folder(filepath.Join(set, name), dir, b.seed); err != nil {
				return err
			}
		}
		t, err := b.domain(ctx, name, dir)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		total.add(t)
	}
	b.row(append([]string{"All", "", ""}, b.cells(total)...)...)
	if total.rejected > 0 {
		return fmt.Errorf("the checker rejected %d plans", total.rejected)
	}
	return nil
}

// domain learns one domain, tries its test tasks and prints its row.
func (b *ipcBench) domain(ctx context.Context, name, dir string) (tally, error) {
	domain := filepath.Join(dir, "domain.pddl")
	synthesis, program, err := b.synth(ctx, []string{domain, filepath.Join(dir, "training")})
	if err != nil {
		return tally{}, err
	}
	learned := synthesis.exit == exitYes
	if learned && b.programs != "" {
		if err := copyFile(program, filepath.Join(b.programs, name+".prog")); err != nil {
			return tally{}, err
		}
	}
	var total tally
	err = fs.WalkDir(os.DirFS(dir), "testing", func(task string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(task) != ".pddl" {
			return err
		}
		t := tally{tasks: 1}
		if learned {
			t, err = b.task(ctx, program, domain, filepath.Join(dir, task), b.bestCosts[name+"/"+task])
		}
		total.add(t)
		return err
	})
	if err != nil {
		return tally{}, err
	}
	b.row(append([]string{name, synthesis.time(wall), synthesis.lines()}, b.cells(total)...)...)
	return total, nil
}

// task scores a plan as the competition does: the best known cost over its own, at most 1.
func (b *ipcBench) task(ctx context.Context, program, domain, problem string, best int64) (tally, error) {
	t := tally{tasks: 1}
	u, err := b.run(ctx, b.taskLimit, b.bfgp, "run", program, domain, problem)
	if err != nil {
		return t, err
	}
	defer os.Remove(u.stdout)
	if u.exit != exitYes {
		return t, u.answered()
	}
	if len(b.checker) > 0 {
		check, err := b.run(ctx, b.limit, append(slices.Clone(b.checker), domain, problem, u.stdout)...)
		if err != nil {
			return t, err
		}
		if check.exit != exitYes {
			fmt.Fprintln(os.Stderr, check.complaint("the checker, on "+problem+","))
			t.rejected = 1
			return t, nil
		}
	}
	cost, err := planCost(u.stdout)
	if err != nil {
		return t, fmt.Errorf("%s: %w", problem, err)
	}
	t.times, t.score = []time.Duration{u.wall}, 1
	if cost > best {
		t.score = float64(best) / float64(cost)
	}
	return t, nil
}

func planCost(path string) (cost int64, err error) {
	plan, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	_, comment, _ := strings.Cut(string(plan), "; cost = ")
	if _, err := fmt.Sscan(comment, &cost); err != nil {
		return 0, fmt.Errorf("the plan states no cost: %w", err)
	}
	return cost, nil
}

func copyFile(src, dst string) error {
	data, err := os.ReadFile(src)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dst), 0o755); err != nil {
		return err
	}
	return os.WriteFile(dst, data, 0o644)
}
