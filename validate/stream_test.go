package validate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/pointers"
	"bfgp/translator"
)

// cellProblems has an unreadable problem for each size of 0.
func cellProblems(t *testing.T, sizes ...int) (d *pointers.Domain, problems []translator.Problem) {
	t.Helper()
	made := map[int]*pointers.Instance{}
	d = cells(t, 1, "").Domain
	for i, n := range sizes {
		if n > 0 && made[n] == nil {
			made[n] = cells(t, n, "")
			made[n].Domain = d
		}
		problems = append(problems, translator.Problem{Name: fmt.Sprint(i), Load: func() (*pointers.Instance, error) {
			if n == 0 {
				return nil, errors.New("torn")
			}
			return made[n], nil
		}})
	}
	return d, problems
}

const lightTwo = "light($); inc($); light($); end"

func TestStreamKeepsOrderAndGoesOn(t *testing.T) {
	sizes := slices.Repeat([]int{9, 0, 2, 3, 1}, lookahead/2)
	d, problems := cellProblems(t, sizes...)
	for _, threads := range []int{1, 7} {
		next := 0
		summary, err := Stream(t.Context(), program(t, d, lightTwo), problems, Batch{Threads: threads}, func(r Result) error {
			want := []Verdict{Incorrect, Unreadable, Solved, Incorrect, Solved}[next%5]
			if r.Name != fmt.Sprint(next) || r.Verdict != want {
				return fmt.Errorf("result %d is %+v", next, r)
			}
			next++
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if summary.Total != len(sizes) || summary.Counts[Solved] != len(sizes)/5*2 || summary.Smallest.Name != "3" {
			t.Errorf("%v, smallest %v", summary, summary.Smallest)
		}
	}
}

func TestStreamStops(t *testing.T) {
	d, problems := cellProblems(t, slices.Repeat([]int{1}, 3*lookahead)...)
	p, full := program(t, d, lightTwo), errors.New("disk full")
	if _, err := Stream(t.Context(), p, problems, Batch{Threads: 4}, func(Result) error { return full }); !errors.Is(err, full) {
		t.Errorf("a failed report gave %v", err)
	}
	first := func(i int, _ []byte) error { return map[int]error{0: full}[i] }
	if _, err := Stream(t.Context(), p, problems, Batch{Threads: 4, Plan: first}, nil); !errors.Is(err, full) {
		t.Errorf("a failed plan gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	summary, err := Stream(ctx, p, problems, Batch{Threads: 1}, func(Result) error { cancel(); return nil })
	if err != nil || summary.Counts[Solved] != 1 || summary.Counts[NotRun] != len(problems)-1 {
		t.Errorf("a cancelled stream gave %v, %v", summary, err)
	}
}

func TestShuffleFindsADependenceOnOrder(t *testing.T) {
	in := cells(t, 50, "(on c0)")
	problems := []translator.Problem{{Load: func() (*pointers.Instance, error) { return in, nil }}}
	for lines, want := range map[string]Verdict{"light($); end": Incorrect, "light($); inc($); goto(0,moved); end": Solved} {
		summary, err := Stream(t.Context(), program(t, in.Domain, lines), problems, Batch{Shuffle: true}, nil)
		if err != nil || summary.Counts[want] != 1 || want != Solved && !summary.Smallest.Shuffled {
			t.Errorf("%s: %v, %v", lines, summary, err)
		}
	}
}

func TestGrowth(t *testing.T) {
	s := Summary{Counts: map[Verdict]int{}}
	for n := int64(1000); n > 0; n-- {
		s.Add(Result{Verdict: Solved, Size: int(n), Steps: n*n*n + 500*n, Actions: 4*n + 10})
		if _, known := s.StepGrowth(); known && n > 900 {
			t.Fatalf("sizes from %d to 1000 gave an estimate", n)
		}
	}
	steps, _ := s.StepGrowth()
	plans, _ := s.PlanGrowth()
	if math.Abs(steps-3) > 0.03 || math.Abs(plans-1) > 0.03 {
		t.Errorf("got %v and %v, want 3 and 1", steps, plans)
	}
}

func TestResultsOutliveTheirInstances(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("domain.pddl", counter)
	for i := range 20 {
		text := format.Problem(cells(t, 3+i%5, ""))
		write(fmt.Sprint("p", i, ".pddl"), regexp.MustCompile(`\bc(\d)`).ReplaceAllString(text, fmt.Sprintf("%c${1}", 'a'+i)))
	}
	tasks, err := translator.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	p, options := program(t, tasks.Domain, "light($); light($); end"), Options{State: true}
	var results []Result
	keep := func(r Result) error { results = append(results, r); return nil }
	if _, err := Stream(t.Context(), p, tasks.Problems, Batch{Options: options, Threads: 1}, keep); err != nil {
		t.Fatal(err)
	}
	for i, problem := range tasks.Problems {
		in, err := problem.Load()
		if err != nil {
			t.Fatal(err)
		}
		in.Name = problem.Name
		if got, want := results[i].Failure, Explain(t.Context(), p, in, options); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v\nwant %v", got, want)
		}
	}
}
