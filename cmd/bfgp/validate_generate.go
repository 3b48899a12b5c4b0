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

	"github.com/spf13/cobra"

	"bfgp/internal/family"
	"bfgp/internal/files/format"
	"bfgp/internal/work/pool"
	"bfgp/pointers"
	"bfgp/translator"
	"bfgp/validate"
)

// generatedPrefix starts the names of the problems of --generate.
const generatedPrefix = "generated-"

// challenge is validate's --generate: new problems like the given ones, and the first failure made small.
type challenge struct {
	count count
	sizes sizeList // nil for the family's own
	path  string

	family   *family.Family
	program  program
	batch    validate.Batch
	drawn    []*pointers.Instance // of the new problems; nil for one that is not drawn or does not count
	failed   *family.Problem      // the first
	doubtful sizeList             // failed, but with no known plan
	missing  int                  // sizes with no problem
}

func (c *challenge) register(cmd *cobra.Command) {
	cmd.Flags().Var(&c.count, "generate", "also run on `N` new problems like the given ones, and shrink the first failure")
	cmd.Flags().StringVar(&c.path, "counterexample", "", "write that failure to `FILE` (default: NAME-failure.pddl, after the program)")
	cmd.Flags().Lookup("sizes").Usage += "; with --generate and files, numbers of objects"
	for _, other := range []string{"examples", "slurm", "shard"} {
		cmd.MarkFlagsMutuallyExclusive("generate", other)
	}
}

// claim takes --sizes for the new problems, unless they are a built-in domain's, and returns what is left.
func (c *challenge) claim(sizes sizeList, args []string) sizeList {
	if _, named := soleBuiltin(args); c.count == 0 || named {
		return sizes
	}
	c.sizes = sizes
	return nil
}

func (c *challenge) solves(ctx context.Context) func(*pointers.Instance) bool {
	return func(in *pointers.Instance) bool {
		problem := translator.Problem{Load: func() (*pointers.Instance, error) { return in, nil }}
		summary, _ := validate.Stream(ctx, c.program.Program, []translator.Problem{problem}, c.batch, nil) // nothing is reported or written
		return summary.Counts[validate.Solved] == 1
	}
}

// extend adds a place for each new problem, which stream fills.
func (c *challenge) extend(ctx context.Context, tasks *translator.Tasks, p program, batch validate.Batch) (err error) {
	switch {
	case c.count == 0 && c.path != "":
		return errors.New("--counterexample goes only with --generate")
	case c.count == 0:
		return nil
	case c.count > maxSizes:
		return fmt.Errorf("the limit for --generate is %d", maxSizes)
	case int(c.count) < len(c.sizes):
		return fmt.Errorf("--generate %d is too few for the %d sizes of --sizes", c.count, len(c.sizes))
	case problemFiles(tasks).hasFile(c.path):
		return fmt.Errorf("--counterexample would overwrite the input file %s", c.path)
	}
	c.program, c.batch = p, batch
	if c.family, err = inferFamily(ctx, tasks); err != nil {
		return err
	}
	sizes := c.family.Ladder(int(c.count))
	for i := range sizes {
		if c.sizes != nil {
			sizes[i] = c.sizes[i*len(c.sizes)/len(sizes)]
		}
	}
	c.sizes, c.drawn = sizes, make([]*pointers.Instance, len(sizes))
	for i, name := range freeNames(tasks.Problems, len(sizes)) {
		load := func() (*pointers.Instance, error) {
			if c.drawn[i] == nil {
				return nil, fmt.Errorf("%s was not made", name)
			}
			return c.drawn[i], nil
		}
		tasks.Problems = append(tasks.Problems, translator.Problem{Name: name, Relative: name + ".pddl", Load: load})
	}
	return nil
}

// freeNames skips those of the given problems, whose plans would have the same files.
func freeNames(given []translator.Problem, n int) (names []string) {
	taken := map[string]bool{}
	for _, p := range given {
		taken[strings.ToLower(strings.TrimSuffix(p.Relative, filepath.Ext(p.Relative)))] = true
	}
	for number := 1; len(names) < n; number++ {
		if name := fmt.Sprint(generatedPrefix, number); !taken[name] {
			names = append(names, name)
		}
	}
	return names
}

// stream runs the given problems, and then each new one as it is drawn, so that a limit loses no result.
// A new one counts if the program solves it or it has a witness.
func (c *challenge) stream(ctx context.Context, problems []translator.Problem, batch validate.Batch, live *liveReport) (*validate.Summary, error) {
	given := len(problems) - len(c.drawn)
	summary, err := validate.Stream(ctx, c.program.Program, problems[:given], batch, live.add)
	if err != nil {
		return summary, err
	}
	try := func(_, i int) (attempt, error) {
		own := batch
		if batch.Plan != nil {
			own.Plan = func(_ int, text []byte) error { return batch.Plan(given+i, text) }
		}
		return c.try(ctx, i, problems[given+i], own)
	}
	return summary, pool.Ordered(pool.Threads(batch.Threads), len(c.drawn), len(c.drawn), try, func(a attempt) error {
		switch {
		case a.result.Verdict == validate.NotRun:
		case a.problem == nil:
			c.missing++
			live.drop()
			return nil
		case a.outcome == family.Doubtful:
			c.doubtful = append(c.doubtful, a.problem.Size())
			live.drop()
			return nil
		case a.outcome == family.Failed && c.failed == nil:
			c.failed = a.problem
		}
		summary.Add(a.result)
		return live.add(a.result)
	})
}

// attempt is what became of one new problem. One that does not count has no result.
type attempt struct {
	problem *family.Problem
	outcome family.Outcome
	result  validate.Result
}

func (c *challenge) try(ctx context.Context, i int, place translator.Problem, batch validate.Batch) (a attempt, err error) {
	if ctx.Err() == nil {
		a.problem, a.outcome, err = c.family.Challenge(ctx, c.sizes[i], batch.Seed+uint64(i)<<32, c.solves(ctx))
	}
	switch {
	case ctx.Err() != nil:
		return attempt{result: validate.Result{Name: place.Name, Verdict: validate.NotRun}}, nil
	case errors.Is(err, family.ErrNoProblem):
		return attempt{}, nil
	case err != nil:
		return attempt{}, fmt.Errorf("cannot make a problem of %d objects: %w", c.sizes[i], err)
	case a.outcome == family.Doubtful:
		return a, nil
	}
	a.problem.Name, c.drawn[i] = place.Name, a.problem.Instance
	_, err = validate.Stream(ctx, c.program.Program, []translator.Problem{place}, batch, func(r validate.Result) error {
		a.result = r
		return nil
	})
	return a, err
}

// conclude says what was left out, and shrinks and saves the first failure.
func (c *challenge) conclude(ctx context.Context, programPath string) error {
	if c.doubtful != nil {
		fmt.Fprintf(os.Stderr, "not counted: the program fails %s for which no plan is known, from %s up\n",
			counted(len(c.doubtful), "generated problem"), counted(slices.Min(c.doubtful), "object"))
	}
	if c.missing > 0 {
		fmt.Fprintf(os.Stderr, "not counted: %d of the %d problems could not be made solvable\n", c.missing, c.count)
	}
	if c.failed == nil {
		return nil
	}
	small := c.family.Shrink(ctx, c.failed, family.Patient, c.solves(ctx))
	text := format.Problem(small.Instance)
	path := cmp.Or(c.path, freePath(programPath, text))
	if err := writeFile(path, []byte(text)); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "wrote %s: %s, cut from %d to %s; it has a plan of %s\n",
		path, c.failed.Name, c.failed.Size(), counted(small.Size(), "object"), counted(len(small.Plan), "action"))
	if result, _, _ := validate.Solve(ctx, c.program.Program, small.Instance, c.batch.Options); result.Failure != nil && ctx.Err() == nil {
		fmt.Fprintf(os.Stderr, "%s: %s: %s\n", path, result.Verdict, result.Reason())
	}
	return nil
}

// isCounterexample reports whether an earlier run wrote a file, which the next may then replace.
func isCounterexample(path string) bool {
	text, _ := os.ReadFile(path) // one that cannot be read is not
	return strings.HasPrefix(string(text), "(define (problem "+generatedPrefix)
}

// freePath names a file in the working folder after a program, so that no other text is lost.
func freePath(programPath, text string) string {
	name := filepath.Base(programPath)
	stem := strings.TrimSuffix(name, filepath.Ext(name)) + "-failure"
	for n, path := 2, stem+".pddl"; ; n, path = n+1, fmt.Sprintf("%s-%d.pddl", stem, n) {
		if old, err := os.ReadFile(path); err != nil || string(old) == text {
			return path
		}
	}
}
