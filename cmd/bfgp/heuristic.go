package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"bfgp/internal/heuristic"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
	"bfgp/translator"
)

func heuristicCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "heuristic",
		Short: "Have a model write a heuristic for 'bfgp plan', or check one",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("missing synth or check"))
		},
	}
	cmd.AddCommand(heuristicSynthCommand(), heuristicCheckCommand())
	return cmd
}

// trialFlags are the flags with which both subcommands try a heuristic on tasks.
type trialFlags struct {
	limits
	check, solve duration
	generated
	threads int
	json    bool
}

func (f *trialFlags) register(cmd *cobra.Command) {
	f.check, f.solve = duration(heuristic.DefaultTaskTime), duration(heuristic.DefaultTaskTime)
	cmd.Flags().Var(&f.check, "check-time-limit", "follow the improving steps of one task for this long")
	cmd.Flags().Var(&f.solve, "solve-time-limit", "allow this long for the set-up and one search of one task")
	cmd.Flags().Var(&f.sizes, "sizes", "sizes of a built-in domain's instances, such as 2..12")
	f.limits.register(cmd)
	threadsFlag(cmd, &f.threads)
	seedFlag(cmd, &f.seed)
	jsonFlag(cmd, &f.json)
}

func (f *trialFlags) budget() heuristic.Budget {
	return heuristic.Budget{Check: time.Duration(f.check), Solve: time.Duration(f.solve), Memory: f.memoryBytes(), Threads: f.threads}
}

// load reads TASKS.
func (f *trialFlags) load(ctx context.Context, args []string) (*translator.Tasks, []*pointers.Instance, error) {
	tasks, err := openProblems(args, f.generated)
	if err != nil {
		return nil, nil, err
	}
	instances, err := tasks.LoadAll(ctx)
	return tasks, instances, err
}

func heuristicCheckCommand() *cobra.Command {
	var f trialFlags
	cmd := &cobra.Command{
		Use:   "check FILE TASKS",
		Short: "Look for a state in which hill climbing would be stuck",
		Long: `Check that a heuristic is direct: that every state which strictly improving steps
reach is a goal or has a strictly improving successor. The smallest task goes
first, and the check stops at the first counterexample. A task that runs out of
time is unrefuted, not proven. FILE may also be the name of a built-in heuristic.

` + tasksHelp,
		Example: `  bfgp heuristic check sokoban.go domain.pddl training
  bfgp heuristic check goalcount gripper`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error { return f.runCheck(cmd.Context(), args) },
	}
	f.register(cmd)
	return cmd
}

// checkReport is the object of --json.
type checkReport struct {
	Total     int        `json:"total"`
	Direct    int        `json:"direct"`
	Unrefuted int        `json:"unrefuted"`
	Instances []checkRow `json:"instances"`
}

type checkRow struct {
	File           string          `json:"file"`
	Status         explore.Finding `json:"status"`
	Expanded       int64           `json:"expanded"`
	Evaluated      int64           `json:"evaluated"`
	Seconds        float64         `json:"seconds"`
	Reason         string          `json:"reason,omitempty"`
	Counterexample string          `json:"counterexample,omitempty"`
}

func (f *trialFlags) runCheck(ctx context.Context, args []string) error {
	ctx, release := f.enforce(ctx)
	defer release()
	report := checkReport{Instances: []checkRow{}}
	err := f.checkAll(ctx, args, &report)
	if err != nil && ctx.Err() == nil {
		return searchFailure(err)
	}
	finished := err == nil && report.Direct+report.Unrefuted == report.Total
	if f.json {
		err = printJSON(os.Stdout, report)
	} else {
		_, err = fmt.Printf("direct on %d of %d tasks, unrefuted on %d\n", report.Direct, report.Total, report.Unrefuted)
	}
	switch {
	case err != nil || finished:
		return err
	case ctx.Err() != nil:
		return context.Cause(ctx)
	default:
		return errNo
	}
}

// checkAll adds each trial to the report, and prints it unless the report is JSON.
func (f *trialFlags) checkAll(ctx context.Context, args []string, report *checkReport) error {
	tasks, instances, err := f.load(ctx, args[1:])
	if err != nil {
		return err
	}
	report.Total = len(instances)
	for i, in := range instances {
		in.Name = tasks.Problems[i].Name // reports name the file
	}
	status := newStatusLine()
	defer status.clear()
	h, err := heuristic.Open(ctx, heuristic.PDDL{}, args[0], f.compiler(status))
	if err != nil {
		return err
	}
	status.show("%s", progressBar(0, report.Total))
	return heuristic.Check(ctx, h, instances, f.budget(), func(t heuristic.Trial) {
		status.clear()
		report.add(t)
		if !f.json {
			fmt.Printf("%s: %s (%d states, %.2f s)\n", t.Task.Name, t.Finding, t.Expanded, t.Time.Seconds())
			if t.Failed() {
				fmt.Printf("\nThe check found: %s.\n%s\n", t.Failure, t.Detail)
			}
		}
		status.show("%s", progressBar(len(report.Instances), report.Total))
	})
}

func (r *checkReport) add(t heuristic.Trial) {
	r.Instances = append(r.Instances, checkRow{t.Task.Name, t.Finding, t.Expanded, t.Evaluated, t.Time.Seconds(), t.Failure, t.Detail})
	switch t.Finding {
	case explore.Direct:
		r.Direct++
	case explore.Unrefuted:
		r.Unrefuted++
	}
}
