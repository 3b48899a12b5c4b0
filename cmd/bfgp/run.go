package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"bfgp/pointers"
	"bfgp/translator"
	"bfgp/validate"
)

// runFlags are the flags that run and validate share.
type runFlags struct {
	limits
	maxSteps count
	state    bool
	seed     uint64
	json     bool
	examples examplesFlag
}

func (f *runFlags) register(cmd *cobra.Command) {
	cmd.Flags().Var(&f.maxSteps, "max-steps", "give up on a run after this many steps (default: a few seconds' worth)")
	cmd.Flags().BoolVar(&f.state, "state", false, "show the final state of a failed run")
	f.limits.register(cmd)
	seedFlag(cmd, &f.seed)
	jsonFlag(cmd, &f.json)
}

func (f *runFlags) options(p program) validate.Options {
	return validate.Options{MaxSteps: int64(f.maxSteps), State: f.state, Source: p.source}
}

type runOptions struct {
	runFlags
	trace bool
	line  int
}

func runCommand() *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use:   "run PROGRAM DOMAIN PROBLEM",
		Short: "Run a program on one problem and print its plan",
		Long: `Run a program on one problem. The plan goes to stdout once the plan checker has
passed it; if the program fails, the reason goes to stderr.

` + instanceHelp,
		Example: `  bfgp run gripper.prog domain.pddl p01.pddl > p01.plan
  bfgp run gripper.prog gripper 3 --trace`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args) },
	}
	cmd.Flags().BoolVar(&o.trace, "trace", false, "show the line, pointers, flags and action of each step on stderr")
	o.register(cmd)
	threadsFlag(cmd, new(int))
	cmd.Flags().Lookup("threads").Usage = "as in other commands; one run needs only one core"
	o.examples.register(cmd)
	cmd.Flags().IntVar(&o.line, "line", 0, "run the example on line `N` of --examples (default: the first)")
	return cmd
}

func (o *runOptions) run(ctx context.Context, args []string) error {
	ctx, release := o.enforce(ctx)
	defer release()
	start := time.Now()
	in, p, err := o.open(args)
	if err != nil {
		return err
	}
	reading := time.Since(start)
	solve := sync.OnceValue(func() (s solution) {
		s.Result, s.plan, s.err = validate.Solve(ctx, p.Program, in, o.options(p))
		s.Time += reading
		return s
	})
	if o.trace {
		go solve() // so that the first lines need not wait for the verdict
		if err := o.printTrace(ctx, p, in, solve); err != nil {
			return err
		}
	}
	done := busy("running")
	s := solve()
	done()
	if s.err != nil {
		return s.err
	}
	return o.report(ctx, s.Result, s.plan)
}

// solution is what validate.Solve returns.
type solution struct {
	validate.Result
	plan []byte
	err  error
}

func (o *runOptions) report(ctx context.Context, result validate.Result, plan []byte) (err error) {
	switch {
	case o.json:
		row := newInstanceRow(result)
		row.Plan = string(plan)
		err = printJSON(os.Stdout, row)
	case result.Failure != nil:
		fmt.Fprintln(os.Stderr, result.Failure)
	default:
		_, err = os.Stdout.Write(plan)
	}
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil && (o.trace || result.Verdict != validate.Solved):
		return context.Cause(ctx)
	case result.Verdict != validate.Solved:
		return errNo
	}
	return nil
}

func (o *runOptions) open(args []string) (*pointers.Instance, program, error) {
	if o.line != 0 && !o.examples.given() {
		return nil, program{}, errors.New("--line goes only with --examples")
	}
	tasks, p, err := o.examples.open(args[0], func() (*translator.Tasks, error) { return openProblem(args[1], args[2], generated{seed: o.seed}) })
	if err != nil {
		return nil, p, err
	}
	for _, problem := range tasks.Problems {
		if o.line == 0 || problem.Name == fmt.Sprintf("%s:%d", o.examples.path, o.line) {
			in, err := loadNamed(problem)
			return in, p, err
		}
	}
	return nil, p, fmt.Errorf("no example starts on line %d of %s", o.line, o.examples.path)
}

// runawaySteps is how much is traced of a run that uses up the default budget.
// Nobody reads its billion steps, and they would fill a disk.
const runawaySteps = 10_000

func (o *runOptions) printTrace(ctx context.Context, p program, in *pointers.Instance, solve func() solution) error {
	steps, err := validate.Trace(ctx, p.Program, in, p.source, cmp.Or(int64(o.maxSteps), math.MaxInt64))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stderr)
	fmt.Fprintf(out, "%6s %4s  %-44s zf cf  pointers and action\n", "step", "line", "instruction")
	awaited := false
	for s := range steps {
		if s.Number > runawaySteps && o.maxSteps == 0 {
			if !awaited {
				_ = out.Flush() // the verdict may be seconds away; an error shows again below
				awaited = true
			}
			if solve().Verdict == validate.OutOfBudget {
				fmt.Fprintf(out, "… the trace stops after %d steps; --max-steps sets another number\n", runawaySteps)
				break
			}
			if s.Number > solve().Steps { // a repeated state may show later here, where no loop seeks
				break
			}
		}
		if err := printStep(out, s); err != nil {
			return err
		}
	}
	return out.Flush()
}

func printStep(out io.Writer, s validate.Step) error {
	bit := map[bool]int{true: 1}
	fmt.Fprintf(out, "%6d %4d  %-44s %2d %2d ", s.Number, s.Line.Number, s.Line.Text, bit[s.Flags.ZF()], bit[s.Flags.CF()])
	for _, b := range s.Pointers {
		fmt.Fprint(out, " ", b)
	}
	if s.Actions != nil {
		fmt.Fprint(out, "  => ", strings.Join(s.Actions, " "))
	}
	if s.Undone > 0 {
		fmt.Fprint(out, "  => undid the last ", s.Undone)
	}
	if s.Skipped != "" {
		fmt.Fprint(out, "  => skipped ", s.Skipped)
	}
	_, err := fmt.Fprintln(out)
	return err
}
