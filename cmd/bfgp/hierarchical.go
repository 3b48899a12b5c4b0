package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"bfgp/internal/files/source"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/llm/refine"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/htn"
	"bfgp/internal/planning/htn/guest"
	"bfgp/internal/planning/planner"
	"bfgp/pointers"
	"bfgp/translator"
	"bfgp/validate"
)

const hierarchicalHeuristics = "guided, tdg, lmcount"

// runHierarchical is `bfgp plan` for HDDL.
func (o *planOptions) runHierarchical(ctx context.Context, in *pointers.Instance, search explore.Options) error {
	solve, err := o.hierarchicalSearch(ctx, in, search)
	if err != nil {
		return err
	}
	start, done := time.Now(), busy("searching")
	found, err := solve()
	done()
	if err != nil {
		return searchFailure(err)
	}
	result := planner.Result{Stop: found.Stop, Stats: found.Stats, Time: time.Since(start)}
	if found.Plan != nil {
		if result.Length, result.Cost, err = validate.CheckDecomposition(in, found.Plan); err != nil {
			return fmt.Errorf("the plan that was found is invalid: %w", err)
		}
		result.Plan = translator.FormatDecomposition(in, found.Plan)
	}
	return o.report(ctx, result)
}

// hierarchicalSearch prepares the search that the flags ask for.
func (o *planOptions) hierarchicalSearch(ctx context.Context, in *pointers.Instance, search explore.Options) (func() (htn.Result, error), error) {
	builtin := map[string]htn.Heuristic{"guided": htn.Guided, "tdg": htn.TDG, "lmcount": htn.Landmarks}[strings.ToLower(o.heuristic)]
	switch {
	case search.Algorithm == explore.HillClimbing:
		return nil, errors.New("--search hc is for PDDL; HDDL takes gbfs, astar, wastar or dfs")
	case o.heuristic != "":
	case search.Algorithm == "":
		return func() (htn.Result, error) { return htn.Solve(ctx, in), nil }, nil
	case search.Algorithm == explore.Greedy:
		builtin = htn.Guided
	case search.Algorithm == explore.DepthFirst:
		builtin = htn.InOrder
	default:
		builtin = htn.TDG
	}
	if search.Algorithm = cmp.Or(search.Algorithm, explore.Greedy); builtin != nil {
		return func() (htn.Result, error) { return htn.Search(ctx, in, builtin, search), nil }, nil
	}
	file, err := readHeuristic(o.heuristic, hierarchicalHeuristics+" for HDDL")
	if err != nil {
		return nil, err
	}
	h, err := guest.Build(ctx, file.Name, file.Text)
	return func() (htn.Result, error) { return h.Search(ctx, in, search, o.childLimits(ctx)) }, err
}

// hierarchicalFlags are the flags of `bfgp heuristic synth` that only HDDL takes.
type hierarchicalFlags struct {
	samples count
	hint    string
	all     *pflag.FlagSet
}

func (f *hierarchicalFlags) register(flags *pflag.FlagSet) {
	f.samples, f.all = guest.DefaultSamples, flags
	flags.Var(&f.samples, "samples", "for HDDL: how many independent candidates to ask for, before any repair")
	flags.StringVar(&f.hint, "hint", "", "for HDDL: a text `FILE` of advice to the model")
}

// refuse reports the first of some flags that was given, though it is for another format.
func (f *hierarchicalFlags) refuse(format string, names ...string) error {
	for _, name := range names {
		if f.all.Changed(name) {
			return fmt.Errorf("--%s is for %s domains only", name, format)
		}
	}
	return nil
}

// runHierarchical is `bfgp heuristic synth` for HDDL.
func (o *heuristicSynthOptions) runHierarchical(ctx context.Context, domain string, problems []*pointers.Instance, loop refine.Options) error {
	f := &o.hierarchical
	if err := f.refuse("PDDL", "strategy", "search", "weight", "check-time-limit"); err != nil {
		return err
	}
	options := guest.Options{Options: loop, Domain: domain, Limits: sandbox.Limits{Time: guest.DefaultTrialTime, Memory: o.memoryBytes()}}
	if options.Samples = int(f.samples); !f.all.Changed("rounds") {
		options.Rounds += options.Samples
	}
	if f.all.Changed("solve-time-limit") {
		options.Limits.Time = time.Duration(o.solve)
	}
	if f.hint != "" {
		file, err := source.Read(f.hint)
		if err != nil {
			return err
		}
		options.Hint = file.Text
	}
	rungs := guest.Ladder(problems)
	result, err := guest.Synthesize(ctx, rungs, options)
	report := heuristicReport{Status: heuristicStatus(result.Stop), Rounds: len(result.Attempts), Tokens: result.Tokens, Total: len(rungs)}
	if best := result.Best; best != nil {
		report.Round, report.Passed, report.Code = best.Round, len(best.Candidate.Passed), best.Code+"\n"
	}
	return o.finish(ctx, report, err)
}
