package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"bfgp/internal/cluster"
	"bfgp/internal/study"
	"bfgp/internal/work/pool"
)

type evaluateOptions struct {
	whole               limits // only its time: the memory limit is for each process
	learnTime, taskTime duration
	memory              byteSize
	seed                uint64
	threads             int
	folder, page        string
	checker, solver     string
	scramble, json, csv bool
	cluster             clusterFlags
}

func evaluateCommand() *cobra.Command {
	var o evaluateOptions
	cmd := &cobra.Command{
		Use:   "evaluate DIR [DOMAIN...]",
		Short: "Learn and test every domain in a folder, and print one table",
		Long: `Learn a program from DIR/*/domain.pddl and training/, run it on each task in testing/,
and print one table. Scores are against DIR/best_costs.json, if there is one. Programs and
results are kept, so the same command goes on from where it was stopped.`,
		Example: `  bfgp evaluate benchmarks/
  bfgp evaluate benchmarks/ ferry spanner --scramble --seed 2 --csv > results.csv
  bfgp evaluate benchmarks/ --learn-time-limit 60s --task-time-limit 10s -o study --report study.html
  bfgp evaluate benchmarks/ --solver planner --task-time-limit 10s
  bfgp evaluate benchmarks/ --checker Validate --slurm 10 --sbatch=--time=60`,
		Args: func(cmd *cobra.Command, args []string) error { return arguments(cmd, args[:min(len(args), 1)]) },
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.json && o.csv {
				return usageError(cmd, errors.New("choose one of --json and --csv"))
			}
			return o.evaluate(cmd.Context(), args[0], args[1:])
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVarP(&o.folder, "output", "o", "", "keep the programs and results in `DIR` (default: bfgp-study-…, the same for the same settings)")
	f.StringVar(&o.solver, "solver", "", "`WHAT` solves the tasks: program, planner (which learns nothing), or guided (the planner under the program) (default: program)")
	f.Var(&o.learnTime, "learn-time-limit", "learn each domain for at most this long (default: synth's own effort)")
	f.Var(&o.taskTime, "task-time-limit", "give each test task this long (default: run's own budget)")
	f.Var(&o.memory, "memory-limit", "give each learning and each task this much memory (default: half of what the process may use)")
	f.Var(&o.whole.time, "time-limit", "stop the whole study after this long; the same command goes on with it")
	f.BoolVar(&o.scramble, "scramble", false, "work on copies with every symbol renamed and every list shuffled")
	f.StringVar(&o.checker, "checker", "", "also have this `COMMAND` check each plan: it gets DOMAIN PROBLEM PLAN, and exits with 0 if that is valid")
	seedFlag(cmd, &o.seed)
	threadsFlag(cmd, &o.threads)
	jsonFlag(cmd, &o.json)
	f.BoolVar(&o.csv, "csv", false, "print one CSV row for each domain")
	f.StringVar(&o.page, "report", "", "also write a web page with the table, the programs and the tasks to `FILE`")
	o.cluster.register(cmd)
	f.Lookup("job").Usage = "keep the Slurm job's files in `DIR` (default: in the study's folder, until the job is over)"
	f.Lookup("replay").Usage = "run nothing, and show the results in the study's folder, whichever bfgp made them"
	return cmd
}

func (o *evaluateOptions) evaluate(ctx context.Context, dir string, names []string) error {
	if !o.cluster.replay { // which here needs no Slurm
		if err := o.cluster.check(); err != nil {
			return err
		}
	}
	salvageBy(&o.cluster, func(stopped stopReport) evaluateShard { return evaluateShard{Limit: stopped.Reason} })
	if !o.cluster.drives() { // the limit is for each shard
		var release context.CancelFunc
		ctx, release = o.whole.enforce(ctx)
		defer release()
	}
	set, err := study.OpenSet(dir, names)
	if err != nil {
		return err
	}
	s, err := o.open(set)
	if err != nil {
		return err
	}
	domains := pool.Deal(set.Domains, o.cluster.shard.Index, o.cluster.shard.Count)
	results := make([]study.Result, len(domains))
	done := busy("looking for stored results")
	for i, d := range domains {
		results[i] = s.Stored(d)
	}
	done()
	var stopped error
	switch {
	case o.cluster.replay:
		fmt.Fprintf(os.Stderr, "bfgp: nothing is run; %s holds %v\n", o.folder, s.Settings)
	case o.cluster.serves():
		return o.serveShard(ctx, s, domains, results)
	default:
		fmt.Fprintf(os.Stderr, "bfgp: programs and results are kept in %s\n", o.folder)
		if o.cluster.drives() {
			stopped = o.driveShards(ctx, s, domains, results)
		} else {
			stopped = o.work(ctx, s, domains, results)
		}
	}
	table := study.NewTable(s.Settings, set, results)
	if err := o.print(table); err != nil {
		return err
	}
	verdict := o.verdict(table)
	return cmp.Or(stopped, verdict)
}

func (o *evaluateOptions) open(set *study.Set) (*study.Study, error) {
	build, err := cluster.Build(buildVersion())
	if err != nil {
		return nil, err
	}
	solver, err := o.chosenSolver()
	if err != nil {
		return nil, err
	}
	settings := study.Settings{
		Set: filepath.Base(set.Dir), Build: build, Solver: solver, Seed: o.seed, Scramble: o.scramble, Checker: strings.TrimSpace(o.checker),
		LearnSeconds: time.Duration(o.learnTime).Seconds(), TaskSeconds: time.Duration(o.taskTime).Seconds(), MemoryBytes: int64(o.memory),
	}
	identity := sha256.Sum256(fmt.Appendf(nil, "%q %#v", set.Dir, settings))
	o.folder = cmp.Or(o.folder, fmt.Sprintf("bfgp-study-%.4x", identity))
	if o.page != "" && set.Reads(o.page) {
		return nil, fmt.Errorf("--report would overwrite the input file %s", o.page)
	}
	if o.page != "" && study.Owns(o.folder, o.page) {
		return nil, fmt.Errorf("--report would overwrite %s, which belongs to the study", o.page)
	}
	if o.cluster.replay {
		return study.Load(o.folder)
	}
	return study.Open(o.folder, settings)
}

func (o *evaluateOptions) chosenSolver() (study.Solver, error) {
	solver, err := oneOf("solver", o.solver, study.Program, study.Planner, study.Guided)
	switch {
	case !solver.Searches():
		return "", err // so that naming the default makes no other study
	case o.taskTime == 0 && !o.cluster.replay:
		return "", fmt.Errorf("--solver %s needs --task-time-limit, since a search may go on for ever", solver)
	}
	return solver, nil
}

// work completes the results on this machine, and returns what stopped it, if anything did.
func (o *evaluateOptions) work(ctx context.Context, s *study.Study, domains []*study.Domain, results []study.Result) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	status, done := newStatusLine(), 0
	defer status.clear()
	runner, err := s.Runner(self, o.threads, func(r study.Result) {
		if r.Learning.Status == study.NotRun {
			status.show("%s domains; learning %s", progressBar(done, len(domains)), r.Domain)
			return
		}
		status.show("%s domains; testing %s, %d of %d", progressBar(done, len(domains)), r.Domain, len(r.Trials)-r.Count(study.NotRun), len(r.Trials))
	})
	if err != nil {
		return err
	}
	for ; done < len(domains); done++ {
		if results[done].Finished() {
			continue
		}
		r, err := runner.Run(ctx, domains[done])
		results[done] = r
		if errors.Is(err, study.ErrInterrupted) {
			return errInterrupted
		} else if err != nil {
			return err
		}
		status.clear()
		fmt.Fprintf(os.Stderr, "%s: solved %d of %d\n", r.Domain, r.Count(study.Solved), len(r.Trials))
	}
	return nil
}

// print writes the table and the page. Either happens even if the other fails, as it does on a closed pipe.
func (o *evaluateOptions) print(table *study.Table) error {
	saved := o.writePage(table)
	var err error
	switch {
	case o.json:
		err = printJSON(os.Stdout, table)
	case o.csv:
		err = table.CSV(os.Stdout)
	default:
		_, err = fmt.Print(table.Markdown())
	}
	return errors.Join(saved, err)
}

func (o *evaluateOptions) writePage(table *study.Table) error {
	if o.page == "" {
		return nil
	}
	text, err := table.HTML()
	if err != nil {
		return err
	}
	return writeFile(o.page, text)
}

// verdict prints what went wrong. A task that is only unsolved is a finding, and no fault.
func (o *evaluateOptions) verdict(table *study.Table) error {
	for _, row := range table.Rows {
		if finding := row.Learning.Finding(); finding != "" {
			fmt.Fprintf(os.Stderr, "%s: %s\n", row.Domain, finding)
		}
	}
	failed, rejected := table.Faults(study.Failed), table.Faults(study.Rejected)
	for _, fault := range slices.Concat(failed, rejected) {
		fmt.Fprintln(os.Stderr, fault)
	}
	switch {
	case table.All.Statuses[study.NotRun] > 0:
		return &exitError{exitInterrupted, "the study is unfinished"}
	case len(failed) > 0:
		return fmt.Errorf("%s ended in an error", english.Plural(len(failed), "run", ""))
	case len(rejected) > 0:
		return &exitError{exitNo, fmt.Sprintf("the checker rejected %s, kept below %s", english.Plural(len(rejected), "plan", ""), filepath.Join(o.folder, "plans"))}
	}
	return nil
}
