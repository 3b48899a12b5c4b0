package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

type htnBench struct {
	bench
	heuristics, memory string
	oracle             string
	oracleLimit        time.Duration
}

func htnCommand() *cobra.Command {
	var b htnBench
	cmd := b.command("htn", "Solve HDDL domains by default, or compare heuristic files with TDG", time.Minute,
		func(ctx context.Context, names []string) error {
			if len(names) == 0 {
				names = []string{"Barman-BDI", "Blocksworld-GTOHP", "Depots", "Robot", "Rover-GTOHP", "Towers"}
			}
			if b.heuristics != "" {
				return b.comparison(ctx, names)
			}
			return b.coverage(ctx, names)
		})
	flags := cmd.Flags()
	flags.StringVar(&b.heuristics, "heuristics", "", "a `folder` with DOMAIN.go for each domain, to compare with TDG under greedy search")
	flags.StringVar(&b.memory, "memory-limit", "8GB", "the limit on one run")
	flags.StringVar(&b.oracle, "oracle", "", "a pandaPIparser `binary`, to verify each plan")
	flags.DurationVar(&b.oracleLimit, "oracle-limit", 10*time.Second, "the limit on one verification")
	return cmd
}

// htnRun is one run of `bfgp plan --json`.
type htnRun struct {
	usage `json:"-"`

	Status   string
	Expanded int64
	Seconds  float64 `json:"search_seconds"`
	Plan     string
	verdict  verdict
}

// verdict is what the oracle said of a plan.
type verdict int

const (
	unasked verdict = iota
	passed
	rejected
	unfinished
)

func (r htnRun) solved() bool { return r.Status == "solved" }

type htnRuns []htnRun

func (all htnRuns) count(holds func(htnRun) bool) (n int) {
	for _, r := range all {
		if holds(r) {
			n++
		}
	}
	return n
}

func (all htnRuns) solved() string { return share(all.count(htnRun.solved), len(all)) }

// rate is in nodes expanded a second, over the solved problems.
func (all htnRuns) rate() string {
	var expanded, seconds float64
	for _, r := range all {
		if r.solved() {
			expanded, seconds = expanded+float64(r.Expanded), seconds+r.Seconds
		}
	}
	if seconds == 0 {
		return none
	}
	return figure(expanded / seconds)
}

func (all htnRuns) slowest() string {
	slowest := time.Duration(0)
	for _, r := range all {
		if r.solved() {
			slowest = max(slowest, r.cpu)
		}
	}
	return duration(slowest)
}

const verdictsTitle = "Oracle: passed / rejected / unfinished"

func (all htnRuns) verdicts() string {
	with := func(v verdict) int { return all.count(func(r htnRun) bool { return r.verdict == v }) }
	if with(unasked) == len(all) {
		return none
	}
	return fmt.Sprintf("%d / %d / %d", with(passed), with(rejected), with(unfinished))
}

func (b *htnBench) coverage(ctx context.Context, names []string) error {
	b.header("Domain", "Solved", "Shown unsolvable", "Slowest", "Nodes a second", verdictsTitle)
	row := func(name string, runs htnRuns) {
		unsolvable := runs.count(func(r htnRun) bool { return r.Status == "exhausted" })
		b.row(name, runs.solved(), strconv.Itoa(unsolvable), runs.slowest(), runs.rate(), runs.verdicts())
	}
	var all htnRuns
	for _, name := range names {
		runs, err := b.solveAll(ctx, name)
		if err != nil {
			return err
		}
		row(name, runs)
		all = append(all, runs...)
	}
	row("All", all)
	return nil
}

func (b *htnBench) comparison(ctx context.Context, names []string) error {
	b.header("Domain", "File: solved", "Slowest", "Nodes a second", "TDG: solved", "Nodes a second", "File expands fewer / as many / more", verdictsTitle)
	row := func(name string, written, tdg htnRuns) {
		var fewer, same, more int
		for i, r := range written {
			switch {
			case !r.solved() || !tdg[i].solved():
			case r.Expanded < tdg[i].Expanded:
				fewer++
			case r.Expanded == tdg[i].Expanded:
				same++
			default:
				more++
			}
		}
		b.row(name, written.solved(), written.slowest(), written.rate(), tdg.solved(), tdg.rate(),
			fmt.Sprintf("%d / %d / %d", fewer, same, more), slices.Concat(written, tdg).verdicts())
	}
	var allWritten, allTDG htnRuns
	for _, name := range names {
		written, err := b.solveAll(ctx, name, "--heuristic", filepath.Join(b.heuristics, name+".go"))
		if err != nil {
			return err
		}
		tdg, err := b.solveAll(ctx, name, "--heuristic", "tdg")
		if err != nil {
			return err
		}
		row(name, written, tdg)
		allWritten, allTDG = append(allWritten, written...), append(allTDG, tdg...)
	}
	row("All", allWritten, allTDG)
	return nil
}

// solveAll runs each problem of a folder, with its own NAME-domain.hddl or else domain.hddl.
func (b *htnBench) solveAll(ctx context.Context, name string, options ...string) (runs htnRuns, err error) {
	dir := filepath.Join(b.data, "hddl", name)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		stem, isHDDL := strings.CutSuffix(filepath.Join(dir, entry.Name()), ".hddl")
		if !isHDDL || strings.HasSuffix(stem, "domain") {
			continue
		}
		domain := stem + "-domain.hddl"
		if _, err := os.Stat(domain); err != nil {
			domain = filepath.Join(dir, "domain.hddl")
		}
		r, err := b.solve(ctx, domain, stem+".hddl", options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", stem, err)
		}
		runs = append(runs, r)
	}
	return runs, nil
}

func (b *htnBench) solve(ctx context.Context, domain, problem string, options []string) (r htnRun, err error) {
	argv := []string{b.bfgp, "plan", domain, problem, "--json", "--memory-limit", b.memory}
	if r.usage, err = b.run(ctx, b.limit, append(argv, options...)...); err != nil || r.timedOut || r.exit == exitLimit {
		return r, err
	}
	if err := r.answered(); err != nil {
		return r, err
	}
	printed, err := os.ReadFile(r.stdout)
	if err == nil {
		err = json.Unmarshal(printed, &r)
	}
	if err == nil && r.solved() && b.oracle != "" {
		r.verdict, err = b.ask(ctx, domain, problem, r.Plan)
	}
	r.Plan = ""
	return r, err
}

// ask reads the oracle's words, because its exit status is 0 even for a missing plan.
func (b *htnBench) ask(ctx context.Context, domain, problem, plan string) (verdict, error) {
	file := filepath.Join(b.scratch, "plan")
	if err := os.WriteFile(file, []byte(plan), 0o600); err != nil {
		return unasked, err
	}
	u, err := b.run(ctx, b.oracleLimit, b.oracle, "--no-colour", "--verify", domain, problem, file)
	if err != nil {
		return unasked, err
	}
	said, err := os.ReadFile(u.stdout)
	switch {
	case strings.Contains(string(said), "Plan verification result: true"):
		return passed, err
	case u.exit < 0: // killed at the limit, or crashed
		return unfinished, err
	}
	return rejected, err
}
