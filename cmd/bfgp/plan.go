package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bfgp/bfgp/compose"
	"bfgp/internal/files/format"
	"bfgp/internal/heuristic"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/classical"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/relax"
	"bfgp/internal/program/guide"
	"bfgp/pointers"
)

// searchFlags choose a state-space search.
type searchFlags struct {
	algorithm string
	weight    float64
}

func (f *searchFlags) register(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&f.algorithm, "search", "", "`ORDER` of the search: hc, gbfs, astar, wastar or dfs ("+usage+")")
	cmd.Flags().Float64Var(&f.weight, "weight", explore.DefaultWeight, "the `W` of wastar, which orders by g + W·h")
}

// options leaves the algorithm empty if none was named.
func (f *searchFlags) options() (explore.Options, error) {
	if !(f.weight >= 1) || math.IsInf(f.weight, 0) {
		return explore.Options{}, errors.New("--weight must be at least 1")
	}
	algorithm, err := oneOf("search", f.algorithm, explore.HillClimbing, explore.Greedy, explore.AStar, explore.WeightedAStar, explore.DepthFirst)
	return explore.Options{Algorithm: algorithm, Weight: f.weight}, err
}

// oneOf checks a flag's value, which may be empty.
func oneOf[T ~string](flag, value string, choices ...T) (T, error) {
	if chosen := T(strings.ToLower(value)); value == "" || slices.Contains(choices, chosen) {
		return chosen, nil
	}
	return "", fmt.Errorf("--%s is one of %s, not %q", flag, strings.Join(spelled(choices), ", "), value)
}

func spelled[T ~string](choices []T) (names []string) {
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return names
}

type planOptions struct {
	limits
	search    searchFlags
	heuristic string
	program   string
	seed      uint64
	json      bool
	maximize  bool // the problem's metric, once it is read
}

func planCommand() *cobra.Command {
	var o planOptions
	cmd := &cobra.Command{
		Use:   "plan DOMAIN PROBLEM",
		Short: "Solve one problem by heuristic search and print its plan",
		Long: `Solve one problem by heuristic search. The plan goes to stdout once the plan
checker has passed it, and the counts of the search to stderr, with whether the
plan is known to be optimal. For HDDL the plan has its decomposition, in the
format of the 2020 competition.

With neither --heuristic nor --search, several searches take turns. Some run the
procedures that the action schemas give, search from where those stop, and hand
back to them. --program puts a program in their place.

` + instanceHelp,
		Example: `  bfgp plan domain.pddl p01.pddl > p01.plan
  bfgp plan domain.pddl p01.pddl --program floortile.pseudo
  bfgp plan domain.pddl p01.pddl --heuristic sokoban.go
  bfgp plan domain.hddl p01.hddl
  bfgp plan gripper 4 --heuristic hmax --search astar`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args) },
	}
	cmd.Flags().StringVar(&o.program, "program", "", "let the program in `FILE` guide the default search")
	cmd.Flags().StringVar(&o.heuristic, "heuristic", "", "a Go `FILE`, or one of "+strings.Join(heuristic.PDDL{}.Builtins(), ", ")+
		" (with --search alone: ff); for HDDL, "+strings.Join(heuristic.HDDL{}.Builtins(), ", "))
	o.search.register(cmd, "with --heuristic alone: hc for a PDDL file, else gbfs")
	o.register(cmd)
	seedFlag(cmd, &o.seed)
	jsonFlag(cmd, &o.json)
	return cmd
}

func (o *planOptions) run(ctx context.Context, args []string) error {
	search, err := o.search.options()
	if err != nil {
		return err
	}
	if o.program != "" && !o.byDefault() {
		return errors.New("--program guides the default search, so it goes with neither --heuristic nor --search")
	}
	ctx, release := o.enforce(ctx)
	defer release()
	result, err := o.solve(ctx, args, search)
	if err != nil && ctx.Err() != nil {
		result = heuristic.Result{Stop: stop.Cancelled}
	} else if err != nil {
		return searchFailure(err)
	}
	return o.report(ctx, result)
}

func (o *planOptions) solve(ctx context.Context, args []string, search explore.Options) (heuristic.Result, error) {
	in, err := openInstance(args[0], args[1], generated{seed: o.seed, hierarchical: true})
	if err != nil {
		return heuristic.Result{}, err
	}
	o.maximize = in.Metric != nil && in.Metric.Maximize
	if in.Network != nil && search.Algorithm == explore.HillClimbing {
		return heuristic.Result{}, errors.New("--search hc is for PDDL; HDDL takes gbfs, astar, wastar or dfs")
	}
	status := newStatusLine()
	defer status.clear()
	h, err := o.open(ctx, in, status)
	if err != nil {
		return heuristic.Result{}, err
	}
	status.show("searching")
	return heuristic.Solve(ctx, in, h, search, o.childLimits(ctx))
}

func (o *planOptions) byDefault() bool { return o.heuristic == "" && o.search.algorithm == "" }

// open returns what the flags ask to search with.
func (o *planOptions) open(ctx context.Context, in *pointers.Instance, status *statusLine) (heuristic.Heuristic, error) {
	switch {
	case in.Network != nil && o.program != "":
		return nil, errors.New("--program is for PDDL; a hierarchical plan must follow the domain's methods")
	case in.Network != nil || !o.byDefault():
		return heuristic.Open(ctx, heuristic.FormatOf(in), o.heuristic, o.compiler(status))
	}
	guides, err := o.guides(in)
	return heuristic.Portfolio(guides...), err
}

// guides lists the programs that the default search follows.
func (o *planOptions) guides(in *pointers.Instance) ([]classical.Guide, error) {
	if o.program == "" {
		return compose.Guides(), nil
	}
	p, err := loadProgram(in.Domain, o.program)
	if err != nil {
		return nil, err
	}
	return []classical.Guide{guide.Of(p.Program)}, nil
}

// compiler builds heuristics within the memory limit. A first build takes many seconds, so it says so.
func (l *limits) compiler(status *statusLine) sandbox.Compiler {
	return sandbox.Compiler{Memory: l.memoryBytes(), Notify: func(name string) {
		status.clear()
		fmt.Fprintln(os.Stderr, "bfgp: compiling", name)
	}}
}

// childLimits ends a search just before the command's time does, so that its counts arrive.
func (l *limits) childLimits(ctx context.Context) sandbox.Limits {
	limits := sandbox.Limits{Memory: l.memoryBytes()}
	if deadline, ok := ctx.Deadline(); ok {
		left := time.Until(deadline)
		limits.Time = max(left-min(left/10, 100*time.Millisecond), 1)
	}
	return limits
}

// searchFailure gives the limits that a search can reach their exit status.
func searchFailure(err error) error {
	if fault, ok := errors.AsType[*sandbox.Fault](err); ok && (fault.Kind == sandbox.Stuck || fault.Kind == sandbox.OutOfMemory) {
		return &exitError{exitLimit, err.Error()}
	} else if errors.Is(err, relax.ErrTooLarge) {
		return &exitError{exitLimit, err.Error() + "; goalcount and heuristic files need no grounding"}
	}
	return err
}

// planReport is the object of --json.
type planReport struct {
	Status        stop.Reason `json:"status"`
	PlanLength    int         `json:"plan_length"`
	Cost          json.Number `json:"cost"`
	Maximize      bool        `json:"maximize,omitempty"`
	Expanded      int64       `json:"expanded"`
	Evaluated     int64       `json:"evaluated"`
	SetUpSeconds  float64     `json:"setup_seconds"`
	SearchSeconds float64     `json:"search_seconds"`
	Optimal       bool        `json:"optimal"` // known to be
	Plan          string      `json:"plan,omitempty"`
}

func (o *planOptions) report(ctx context.Context, r heuristic.Result) (err error) {
	if o.json {
		err = printJSON(os.Stdout, planReport{r.Stop, r.Length, costOf(r.Cost), o.maximize, r.Expanded, r.Evaluated, r.SetUp.Seconds(), r.Time.Seconds(), r.Optimal, string(r.Text)})
	} else {
		fmt.Fprintf(os.Stderr, "%d states expanded and %d evaluated in %.3f s, after %.3f s of set-up\n", r.Expanded, r.Evaluated, r.Time.Seconds(), r.SetUp.Seconds())
		if r.Optimal {
			fmt.Fprintln(os.Stderr, "the plan is optimal")
		} else if r.Stop == stop.Solved {
			fmt.Fprintln(os.Stderr, "the plan is not known to be optimal")
		}
		_, err = os.Stdout.Write(r.Text)
	}
	switch {
	case err != nil || r.Stop == stop.Solved:
		return err
	case r.Stop == stop.Stuck:
		return &exitError{exitNo, fmt.Sprintf("hill climbing is stuck after %d steps; 'bfgp heuristic check' shows why, and --search gbfs can go back", r.Length)}
	case r.Stop == stop.Exhausted:
		return &exitError{exitNo, "there is no plan, unless it leads through a state that the heuristic calls hopeless"}
	case ctx.Err() != nil:
		return context.Cause(ctx)
	default:
		return errTimeLimit
	}
}

// costOf is 0 where there is no plan.
func costOf(cost *big.Rat) json.Number {
	if cost == nil {
		return "0"
	}
	return json.Number(format.Number(cost))
}
