package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bfgp/internal/files/source"
	"bfgp/internal/heuristic"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/refine"
)

// heuristicRounds is the default of --rounds.
const heuristicRounds = 10

type heuristicSynthOptions struct {
	trialFlags
	model                  modelFlags
	search                 searchFlags
	samples                count
	output, strategy, hint string
	flags                  *pflag.FlagSet
}

func heuristicSynthCommand() *cobra.Command {
	var o heuristicSynthOptions
	cmd := &cobra.Command{
		Use:   "synth TASKS",
		Short: "Have a model write a heuristic, and mend it until it is direct",
		Long: `Have a language model write a heuristic in Go. Each candidate is built and checked
on the tasks, and its first counterexample goes back to the model. The best one
goes to -o, or else to stdout.

For HDDL, it asks for --samples candidates and keeps the one that expands the fewest
nodes. If none solves its trial problems, repairs follow. By default they get
10 more rounds, and --solve-time-limit is 60s.

` + tasksHelp,
		Example: `  bfgp heuristic synth domain.pddl training -o sokoban.go --model gpt-5
  bfgp heuristic synth domain.pddl training -o sokoban.go --transcript chat`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args) },
	}
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write the heuristic to this Go `FILE`")
	cmd.Flags().StringVar(&o.strategy, "strategy", "", "`HOW` to judge: direct (the default), coverage (repair from the number solved) or sample (best of --rounds)")
	o.search.register(cmd, "for coverage and sample; default: gbfs")
	o.model.register(cmd, heuristicRounds)
	o.samples, o.flags = heuristic.DefaultSamples, cmd.Flags()
	cmd.Flags().Var(&o.samples, "samples", "for HDDL: how many independent candidates to ask for, before any repair")
	cmd.Flags().StringVar(&o.hint, "hint", "", "a text `FILE` of advice to the model")
	o.register(cmd)
	return cmd
}

func (o *heuristicSynthOptions) run(ctx context.Context, args []string) error {
	status := newStatusLine()
	defer status.clear()
	options, err := o.options(status)
	if err != nil {
		return err
	}
	ctx, release := o.enforce(ctx)
	defer release()
	o.hierarchical = true
	tasks, instances, err := o.load(ctx, args)
	if err != nil && ctx.Err() != nil {
		return o.finish(ctx, heuristicReport{Status: heuristicStatus(stop.Cancelled)}, nil)
	} else if err != nil {
		return err
	}
	if tasks.Domain.Hierarchical {
		err = o.forHDDL(&options)
	} else {
		err = o.forPDDL(options)
	}
	if err != nil {
		return err
	}
	result, err := heuristic.Synthesize(ctx, tasks.Text, instances, options)
	status.clear()
	report := heuristicReport{Status: heuristicStatus(result.Stop), Rounds: len(result.Attempts), Tokens: result.Tokens, Total: result.Tasks}
	if best := result.Best; best != nil {
		report.Round, report.Code = best.Round, best.Code+"\n"
		report.Passed, report.Unrefuted = len(best.Candidate.Passed), best.Candidate.Unrefuted()
	}
	return o.finish(ctx, report, err)
}

// options reads the flags that mean the same for both formats.
func (o *heuristicSynthOptions) options(status *statusLine) (heuristic.Options, error) {
	search, searchErr := o.search.options()
	strategy, strategyErr := oneOf("strategy", o.strategy, heuristic.Direct, heuristic.Coverage, heuristic.Sample)
	asked, modelErr := o.model.open(status)
	if modelErr == nil && asked == nil {
		modelErr = errNoModel
	}
	var hint source.File
	var hintErr error
	if o.hint != "" {
		hint, hintErr = source.Read(o.hint)
	}
	return heuristic.Options{
		Options: refine.Options{
			Model: asked, Rounds: int(o.model.rounds), Tokens: int(o.model.tokens),
			Progress: func(e refine.Event) { showRound(status, e) },
		},
		Budget: o.budget(), Compiler: o.compiler(status), Hint: hint.Text, Strategy: strategy, Search: search,
		Checked: func(done, total int) { status.show("checking %s", progressBar(done, total)) },
	}, cmp.Or(searchErr, strategyErr, modelErr, hintErr)
}

func (o *heuristicSynthOptions) forPDDL(options heuristic.Options) error {
	if options.Search.Algorithm != "" && cmp.Or(options.Strategy, heuristic.Direct) == heuristic.Direct {
		return errors.New("--search goes with --strategy coverage or sample; a direct heuristic is for hill climbing")
	}
	return o.refuse(heuristic.HDDL{}, "samples")
}

// forHDDL changes the defaults of the flags that were not given.
func (o *heuristicSynthOptions) forHDDL(options *heuristic.Options) error {
	options.Samples = int(o.samples)
	if !o.flags.Changed("rounds") {
		options.Rounds += options.Samples
	}
	if !o.flags.Changed("solve-time-limit") {
		options.Solve = 0 // the format's own
	}
	return o.refuse(heuristic.PDDL{}, "strategy", "search", "weight", "check-time-limit")
}

// refuse reports the first of some flags that was given, though it is for another format.
func (o *heuristicSynthOptions) refuse(format heuristic.Format, names ...string) error {
	for _, name := range names {
		if o.flags.Changed(name) {
			return fmt.Errorf("--%s is for %s domains only", name, format)
		}
	}
	return nil
}

// heuristicReport is the object of --json.
type heuristicReport struct {
	Status    heuristicStatus `json:"status"`
	Rounds    int             `json:"rounds"`
	Tokens    int             `json:"tokens"`
	Round     int             `json:"best_round"`
	Total     int             `json:"total"`
	Passed    int             `json:"passed"`
	Unrefuted int             `json:"unrefuted"`
	Code      string          `json:"heuristic"`
}

// finish hands over the best heuristic, which has been paid for however the run ended.
func (o *heuristicSynthOptions) finish(ctx context.Context, r heuristicReport, failure error) (err error) {
	if r.Code != "" && o.output != "" {
		err = o.save(r)
	}
	if o.json {
		err = errors.Join(err, printJSON(os.Stdout, r))
	} else if o.output == "" || err != nil {
		fmt.Print(r.Code)
	}
	switch {
	case err != nil || failure != nil:
		return cmp.Or(err, waiting(failure))
	case stop.Reason(r.Status) == stop.Solved:
		return nil
	case stop.Reason(r.Status) == stop.Cancelled:
		return context.Cause(ctx)
	case r.Code == "":
		return &exitError{exitNo, fmt.Sprintf("%s, and no reply could be built", r.Status)}
	default:
		return &exitError{exitNo, fmt.Sprintf("%s; the best heuristic, from round %d, passes %d of %d tasks", r.Status, r.Round, r.Passed, r.Total)}
	}
}

// save writes a heuristic that was not accepted beside the output, which may hold a better one.
func (o *heuristicSynthOptions) save(r heuristicReport) error {
	path := o.output
	if stop.Reason(r.Status) != stop.Solved {
		path += ".partial"
		fmt.Fprintln(os.Stderr, "bfgp: the best heuristic so far is in", path)
	}
	return writeFile(path, []byte(r.Code))
}

// heuristicStatus is a reason to stop, in the words of this command's JSON.
type heuristicStatus stop.Reason

func (s heuristicStatus) MarshalText() ([]byte, error) { //nolint:unparam // it implements encoding.TextMarshaler
	words := map[stop.Reason]string{stop.Solved: "accepted", stop.NoReply: "failed"}
	return []byte(cmp.Or(words[stop.Reason(s)], string(s))), nil
}
