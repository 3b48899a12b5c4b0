package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"bfgp/bfgp"
	"bfgp/bfgp/search"
	"bfgp/domains/vectors"
	"bfgp/internal/llm/model"
	"bfgp/internal/llm/refine"
	"bfgp/translator"
)

type synthOptions struct {
	limits
	bfgp.Options
	model                           modelFlags
	method, dialect, sketch, output string
	eval, tests                     []string
	lines, effort                   count
	extra, generate                 int
	counterexample                  string
	sizes                           sizeList
	json, numbered                  bool
	saved                           *string // the last program written
	examples                        examplesFlag
	cluster                         clusterFlags
}

func synthCommand() *cobra.Command {
	var o synthOptions
	cmd := &cobra.Command{
		Use:   "synth TASKS",
		Short: "Find a program that solves the given problems, and larger ones like them",
		Long: `Find a program that solves the given problems, and larger ones like them. With no
options, the methods, dialects and bounds share the effort; each option pins one choice.
The program goes to stdout as pseudo-code, and a summary to stderr.

` + tasksHelp,
		Example: `  bfgp synth sorting
  bfgp synth domain.pddl training/ --test testing/ -o ferry.pseudo
  bfgp synth --examples sort.jsonl -o sort.pseudo
  bfgp synth gripper --dialect goto -l 8 -e h5,h3 -o gripper.prog
  bfgp synth visitall --dialect goto -l 13 --slurm 64 --sbatch=--time=60
  bfgp synth domain.pddl training/ --sketch partial.pseudo
  bfgp synth domain.pddl training/ --model qwen3 --model-url http://localhost:11434/v1`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("extra-pointers") {
				o.ExtraPointers = &o.extra
			}
			if cmd.Flags().Changed("generate") {
				o.Generate = &o.generate
			}
			return o.run(cmd.Context(), args)
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVarP(&o.output, "output", "o", "", "write the program to `FILE`: a listing if it ends in .prog, else pseudo-code")
	f.StringArrayVar(&o.tests, "test", nil, "also solve the problems in this `PATH`; one that fails joins the examples (repeatable)")
	f.IntVar(&o.generate, "generate", bfgp.DefaultGenerate, "try each program on `N` new problems like the examples, and learn from those that it fails; a built-in domain has its own")
	f.StringVar(&o.counterexample, "counterexample", "", "write one that the result still fails to `FILE` (default: NAME-failure.pddl, after -o)")
	f.StringVar(&o.method, "method", "auto", "`NAME` of the method: auto, search, compose or sketch")
	f.StringVar(&o.dialect, "dialect", "", "search only this `DIALECT`: goto or structured")
	f.VarP(&o.lines, "lines", "l", "search only programs of at most this many lines, with the final end")
	f.IntVarP(&o.extra, "extra-pointers", "s", 0, "give each type `N` more pointers than its actions need")
	f.StringSliceVarP(&o.eval, "eval", "e", nil, "order the search by these `FUNCTIONS`, such as h5,h3: "+search.FunctionNames())
	f.BoolVar(&o.GoalBlind, "goal-blind", false, "do not let the program read the goal")
	f.StringVar(&o.sketch, "sketch", "", "fill the holes of the program in `FILE`")
	f.BoolVar(&o.Anytime, "anytime", false, "go on searching for cheaper programs until the limit, and write each to -o")
	f.BoolVar(&o.numbered, "numbered", false, "write each better program to FILE.1, FILE.2, … instead of replacing FILE; numbers go on from the highest that exists")
	f.Var(&o.effort, "effort", "end the search after this much work; one core does about 2e8 a second (default: 1.2e10, or no end with --lines or --time-limit)")
	o.register(cmd)
	sizesFlag(cmd, &o.sizes)
	threadsFlag(cmd, &o.Threads)
	seedFlag(cmd, &o.Seed)
	jsonFlag(cmd, &o.json)
	o.examples.register(cmd)
	o.cluster.register(cmd)
	o.model.register(cmd, bfgp.DefaultRounds)
	return cmd
}

func (o *synthOptions) run(ctx context.Context, args []string) error {
	start, status := time.Now(), newStatusLine()
	if err := o.parse(status); err != nil {
		return err
	}
	if err := o.checkShards(); err != nil {
		return err
	}
	salvageBy(&o.cluster, func(stopped stopReport) synthReport { return synthReport{Status: stopped.Status, Complete: true} })
	if o.cluster.drives() {
		return o.driveShards(ctx, args)
	}
	ctx, release := o.enforce(ctx)
	defer release()
	composing := sync.OnceFunc(func() { collectSlowly(smallHeap) }) // its candidates are garbage at once
	o.Progress = func(p bfgp.Progress) {
		if p.Method == bfgp.Compose {
			composing()
		}
		o.showProgress(status, p)
	}
	if o.Anytime && !o.cluster.serves() {
		o.Improved = func(r bfgp.Result) {
			status.clear()
			report := newSynthReport(ctx, r, time.Since(start))
			fmt.Fprintf(os.Stderr, "%.1f s: a program of %s\n", report.Seconds, english.Plural(report.Lines, "line", ""))
			_ = o.save(report) // the last one is tried again, and reports any error
		}
	}
	status.show("reading the examples")
	r, err := o.synthesize(ctx, args)
	status.clear()
	if err != nil && r.Program == nil && (r.Status != bfgp.NoReply || !o.json) {
		return waiting(err)
	}
	report := newSynthReport(ctx, r, time.Since(start))
	if o.cluster.serves() && err == nil {
		return finishShard(ctx, &o.cluster, report)
	}
	ended := o.conclude(report)
	if wait, ok := errors.AsType[*model.WaitingError](err); ok && report.solved() && r.Generated != nil {
		fmt.Fprintf(os.Stderr, "For a better program, %v.\n", wait)
		return ended
	} else if err == nil {
		return ended
	}
	return waiting(err)
}

// parse turns the flags that are text into options.
func (o *synthOptions) parse(status *statusLine) (err error) {
	if o.numbered && o.output == "" {
		return errors.New("--numbered goes only with -o")
	}
	if slices.Contains([]string{".py", ".go", ".cpp", ".dot"}, strings.ToLower(filepath.Ext(o.output))) {
		return fmt.Errorf("synth writes .pseudo or .prog files; 'bfgp export' turns one into %s", o.output)
	}
	if o.Method, err = bfgp.ParseMethod(o.method); err != nil {
		return err
	}
	if o.dialect != "" {
		if o.Dialect, err = search.ParseDialect(o.dialect); err != nil {
			return err
		}
	}
	for _, name := range o.eval {
		f, err := search.ParseFunction(name)
		if err != nil {
			return err
		}
		o.Eval = append(o.Eval, f)
	}
	o.Model, err = o.model.open(status)
	if err == nil && o.Model == nil && o.Method == bfgp.Sketch {
		return errNoModel
	}
	o.Lines, o.Effort, o.Rounds, o.Tokens = int(o.lines), int64(o.effort), int(o.model.rounds), int(o.model.tokens)
	// The rest is for the examples, and for garbage that waits to be collected.
	o.Memory, o.Shard = int64(o.memory)/2, o.cluster.shard.Shard
	return err
}

func (o *synthOptions) synthesize(ctx context.Context, args []string) (bfgp.Result, error) {
	if o.examples.given() {
		x, err := o.openExamples()
		if err != nil {
			return bfgp.Result{}, err
		}
		return bfgp.FromExamples(ctx, x, o.Options)
	}
	tasks, err := o.open(args)
	if err != nil {
		return bfgp.Result{}, err
	}
	return bfgp.Synthesize(ctx, tasks, o.Options)
}

// openExamples is open for --examples. The tests are more examples: they have a
// say in the form of the program, and the search runs only those that it needs.
func (o *synthOptions) openExamples() (*vectors.Examples, error) {
	x, sketch, err := o.examples.read(o.sketch)
	if err != nil {
		return nil, err
	}
	o.Start = sketch.partial()
	for _, path := range o.tests {
		more, err := vectors.Read(path)
		if err == nil {
			err = x.Join(more)
		}
		if err != nil {
			return nil, fmt.Errorf("--test: %w", err)
		}
	}
	return x, nil
}

// open reads the examples, the tests and the sketch.
func (o *synthOptions) open(args []string) (*translator.Tasks, error) {
	tasks, err := openProblems(args, generated{sizes: o.sizes, seed: o.Seed})
	if err != nil {
		return nil, err
	}
	if b, ok := soleBuiltin(args); ok {
		// Another seed, so that no test repeats an example.
		larger, err := generated{testing: true, seed: o.Seed + 1}.tasks(b)
		if err != nil {
			return nil, err
		}
		o.Tests, o.Generate = larger.Problems, cmp.Or(o.Generate, new(0))
	}
	if len(o.tests) > 0 {
		given, err := tasks.Find(o.tests...)
		if err != nil {
			return nil, fmt.Errorf("--test: %w", err)
		}
		o.Tests = append(o.Tests, given...)
	}
	if o.sketch != "" {
		p, err := loadProgram(tasks.Domain, o.sketch)
		if err != nil {
			return nil, err
		}
		o.Start = p.partial()
	}
	return tasks, nil
}

func (o *synthOptions) showProgress(status *statusLine, p bfgp.Progress) {
	if p.Diagnosis != nil && !o.json {
		status.clear()
		fmt.Fprint(os.Stderr, (*causeReport)(p.Diagnosis).String(), "The search goes on until its limit.\n")
	}
	if p.Attacking {
		status.show("trying a program on generated problems")
		return
	}
	if p.Method == bfgp.Sketch && p.Tests == 0 {
		showRound(status, refine.Event{Round: p.Round.Round, Tokens: p.Round.Tokens, Summary: p.Round.Summary})
		return
	}
	if !status.visible() {
		return
	}
	if p.Tests > 0 {
		status.show("testing a program %s", progressBar(p.Solved, p.Tests))
		return
	}
	doing := "filling in"
	if p.Method == bfgp.Compose {
		doing = fmt.Sprintf("composing, %d examples solved", p.Solved)
	} else if p.Config.Lines > 0 {
		doing = fmt.Sprintf("searching %v programs of %d lines", p.Config.Dialect, p.Config.Lines)
	}
	status.show("%s programs tried; %s", humanize.Comma(p.Evaluated), doing)
}
