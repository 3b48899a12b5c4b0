package bfgp_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/bfgp"
	"bfgp/bfgp/search"
	"bfgp/domains"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/ram"
	"bfgp/translator"
	"bfgp/validate"
)

func builtin(name string, sizes ...int) *translator.Tasks {
	b, _ := domains.Find(name)
	if sizes == nil {
		sizes = b.Training
	}
	return testkit.Must(b.Tasks(sizes, 1))
}

func synthesize(t *testing.T, tasks *translator.Tasks, o bfgp.Options, want bfgp.Status) bfgp.Result {
	t.Helper()
	r, err := bfgp.Synthesize(t.Context(), tasks, o)
	if err != nil || r.Status != want {
		t.Fatalf("%v, %v; want %v", r.Status, err, want)
	}
	return r
}

func mustSolve(t *testing.T, p *ram.Program, problems []translator.Problem) {
	t.Helper()
	if s := testkit.Must(validate.Stream(t.Context(), p, problems, validate.Batch{}, nil)); s.Smallest != nil {
		t.Errorf("%v\n%v", s, p)
	}
}

func TestThePapersDomains(t *testing.T) {
	data := benchdata.Dir(t, "aij")
	for name, bounds := range map[string][2]int{
		"find": {4}, "triangular_sum": {5}, "reverse": {7}, "select": {7, 1}, "fibonacci": {7},
		"gripper": {8}, "sorting": {9}, "corridor": {10}, "visitall": {13},
	} {
		t.Run(name, func(t *testing.T) {
			train := testkit.Must(translator.Open(filepath.Join(data, name, "train")))
			tests := testkit.Must(train.Find(filepath.Join(data, name, "test")))
			pinned := bfgp.Options{Dialect: search.Goto, Lines: bounds[0], ExtraPointers: &bounds[1], Eval: []search.Function{search.H5, search.H3}}
			mustSolve(t, synthesize(t, train, pinned, bfgp.Solved).Program, tests)
			r := synthesize(t, train, bfgp.Options{}, bfgp.Solved)
			mustSolve(t, r.Program, tests[:min(len(tests), 100)])
			planning := name == "gripper" || name == "corridor" || name == "visitall"
			if planning && r.DependsOnOrder || !planning && r.ReadsGoal {
				t.Errorf("reads the goal: %v; depends on order: %v", r.ReadsGoal, r.DependsOnOrder)
			}
		})
	}
}

func TestTheScheduleRepeatsOnAnyThreads(t *testing.T) {
	var results []string
	for _, threads := range []int{1, 3} {
		r := synthesize(t, builtin("fibonacci"), bfgp.Options{Dialect: search.Goto, Threads: threads}, bfgp.Solved)
		results = append(results, fmt.Sprint(r.Program, r.Stats))
	}
	if results[0] != results[1] {
		t.Error(results)
	}
}

func TestAFailingTestJoinsTheExamples(t *testing.T) {
	tests := builtin("find", 3, 9, 40).Problems
	r := synthesize(t, builtin("find", 1), bfgp.Options{Tests: tests}, bfgp.Solved)
	if len(r.Learned) == 0 || r.Examples != 1+len(r.Learned) || r.Tested != 3 {
		t.Errorf("learned from %v, %d examples, %d tests", r.Learned, r.Examples, r.Tested)
	}
	mustSolve(t, r.Program, builtin("find", 200).Problems)
}

func TestSolutionsHaveNoIdleLines(t *testing.T) {
	r := synthesize(t, builtin("find"), bfgp.Options{Dialect: search.Goto, Lines: 9, Eval: []search.Function{search.H2}}, bfgp.Solved)
	if len(r.Program.Lines) != 4 {
		t.Errorf("got\n%v", r.Program)
	}
}

func TestSortsAreNeverExponential(t *testing.T) {
	large := testkit.Must(builtin("sorting", 31).Problems[0].Load())
	b, _ := domains.Find("sorting")
	for seed := range uint64(4) {
		r := synthesize(t, testkit.Must(b.Tasks(b.Training, seed)), bfgp.Options{Dialect: search.Goto, Lines: 9, Eval: []search.Function{search.H5, search.H3}}, bfgp.Solved)
		if m := ram.NewMachine(r.Program); r.Slow || m.Load(large) != nil || m.Run(t.Context(), 300_000) == ram.OutOfBudget {
			t.Errorf("seed %d:\n%v", seed, r.Program)
		}
	}
}

func TestAnytimeOnlyImproves(t *testing.T) {
	tasks := builtin("reverse")
	var steps []int64
	examples := testkit.Must(search.NewExamples(testkit.Must(tasks.LoadAll(t.Context()))))
	synthesize(t, tasks, bfgp.Options{Dialect: search.Goto, Anytime: true, Effort: 2e8, Improved: func(r bfgp.Result) {
		n, _ := examples.Solves(t.Context(), r.Program)
		steps = append(steps, -n)
	}}, bfgp.Solved)
	if len(steps) < 2 || !slices.IsSorted(steps) {
		t.Errorf("steps, negated: %v", steps)
	}
}

func TestEndingWithoutAProgram(t *testing.T) {
	sieve := builtin("sieve_of_erathostenes")
	for want, o := range map[bfgp.Status]bfgp.Options{
		bfgp.Exhausted:   {Dialect: search.Goto, Lines: 5},
		bfgp.OutOfEffort: {Method: bfgp.Search, Effort: 1e7},
		bfgp.OutOfMemory: {Dialect: search.Goto, Lines: 12, Memory: 1 << 18},
	} {
		o.GoalBlind = true
		r := synthesize(t, sieve, o, want)
		if r.Failure == nil || r.Passed == r.Examples || r.Incomplete != (want == bfgp.OutOfMemory) {
			t.Errorf("%v: %+v", want, r)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	r, err := bfgp.Synthesize(ctx, sieve, bfgp.Options{Method: bfgp.Search, GoalBlind: true, Progress: func(p bfgp.Progress) {
		if p.Work > 1e6 {
			cancel()
		}
	}})
	if cancel(); err != nil || r.Status != bfgp.Cancelled || r.Program == nil {
		t.Errorf("%v, %+v", err, r)
	}
}

func TestContradictoryOptions(t *testing.T) {
	for want, o := range map[string]bfgp.Options{
		"belong to the search method": {Method: bfgp.Compose, Lines: 5},
		"generated problems":          {Generate: new(-1)},
		"needs a model":               {Method: bfgp.Sketch},
		"at most 200 lines":           {Lines: 201},
		"cannot be negative":          {ExtraPointers: new(-1)},
	} {
		if _, err := bfgp.Synthesize(t.Context(), builtin("find"), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func ExampleSynthesize() {
	sorting, _ := domains.Find("sorting")
	examples, _ := sorting.Tasks(sorting.Training, 1)
	r, err := bfgp.Synthesize(context.Background(), examples, bfgp.Options{})
	if err == nil && r.Status == bfgp.Solved {
		fmt.Print(r.Tree)
	}
	// Output:
	// for one, other where vector(one) < vector(other):
	//     swap(one, other)
}

func TestMemorisedBlocksAreNoSolution(t *testing.T) {
	// One ball: the only block is the whole plan, used once.
	if r := synthesize(t, builtin("gripper", 1), bfgp.Options{Method: bfgp.Compose, Generate: new(0)}, bfgp.Exhausted); r.Passed != 1 {
		t.Errorf("the best program solves %d examples", r.Passed)
	}
}
