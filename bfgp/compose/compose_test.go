package compose

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

func domainOf(name string) *pointers.Domain {
	return testkit.Must(translator.ParseDomain(name, string(testkit.Must(os.ReadFile(filepath.Join("testdata", name+".pddl"))))))
}

func instances(d *pointers.Domain, sizes ...int) []*pointers.Instance {
	var all []*pointers.Instance
	for i, size := range sizes {
		all = append(all, testkit.Must(translator.ParseProblem(d, d.Name, generate(d.Name, size, uint64(i)))))
	}
	return all
}

var trainingSizes = []int{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10}

// solves checks that the printed program, loaded again, makes valid plans for shuffled instances.
func solves(t *testing.T, r Result, tests []*pointers.Instance) (actions int) {
	t.Helper()
	if !r.Generalizes || r.Failing != nil || r.Stop != Finished {
		t.Fatalf("solved %d examples, order-free %v, %v:\n%s", r.Solved, r.OrderFree, r.Stop, r.Tree)
	}
	for _, in := range tests {
		in = in.Shuffled(rand.New(rand.NewPCG(7, 7)))
		m := ram.NewMachine(testkit.Must(testkit.Must(pseudo.Parse(in.Domain, "composed", r.Tree.String())).Lower()))
		m.Record = true
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		status := m.Run(t.Context(), 1e9)
		if _, err := validate.CheckPlan(in, m.Plan()); status != ram.Solved || err != nil {
			t.Fatalf("%s: %v, %v:\n%s", in.Name, status, err, r.Tree)
		}
		actions += int(m.Actions())
	}
	return actions
}

func TestOwnDomains(t *testing.T) {
	for _, name := range []string{"diner", "drones", "quay", "installer", "shuttle"} {
		t.Run(name, func(t *testing.T) {
			d := domainOf(name)
			r := testkit.Must(Synthesize(t.Context(), instances(d, trainingSizes...), Options{}))
			solves(t, r, instances(d, 20, 40, 80))
			if r.HeldOut != 4 {
				t.Errorf("%d examples were held out, want 4", r.HeldOut)
			}
		})
	}
}

func TestBuiltinDomains(t *testing.T) {
	for _, name := range []string{"blocks_ontable", "corridor", "grid", "gripper", "miconic", "satellite", "spanner", "visitall"} {
		t.Run(name, func(t *testing.T) {
			b, _ := domains.Find(name)
			examples := testkit.Must(testkit.Must(b.Tasks(b.Training, 1)).LoadAll(t.Context()))
			solves(t, testkit.Must(Synthesize(t.Context(), examples, Options{})), testkit.Must(testkit.Must(b.Tasks([]int{20, 40}, 2)).LoadAll(t.Context())))
		})
	}
}

func TestCompetitionDomains(t *testing.T) {
	const screen = 40
	for _, name := range []string{"blocksworld", "childsnack", "ferry", "miconic", "rovers", "satellite", "spanner", "transport"} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(benchdata.Dir(t, "ipc2023"), name)
			load := func(folder string) []*pointers.Instance {
				return testkit.Must(testkit.Must(translator.Open(filepath.Join(dir, "domain.pddl"), filepath.Join(dir, folder))).LoadAll(t.Context()))
			}
			r := testkit.Must(Synthesize(t.Context(), load("training"), Options{}))
			solves(t, r, load("testing/medium"))
			if text := r.Tree.String(); slices.Contains([]string{"ferry", "miconic", "transport"}, name) && strings.Count(text, "\n") > screen {
				t.Errorf("the program does not fit on a screen:\n%s", text)
			}
		})
	}
}

func TestALimitThatNoExampleReaches(t *testing.T) {
	d := domainOf("raft")
	r := testkit.Must(Synthesize(t.Context(), instances(d, 1, 1, 2, 2, 2, 3, 3, 3), Options{}))
	const flock = 60
	// One sheep a trip takes four actions each, and three in four have to cross.
	if actions := solves(t, r, instances(d, flock)); actions > 5*flock/2 {
		t.Errorf("%d actions for %d sheep: the trips are not batched\n%s", actions, flock, r.Tree)
	}
}

func TestGoalBlind(t *testing.T) {
	b, _ := domains.Find("michalski_trains")
	r := testkit.Must(Synthesize(t.Context(), testkit.Must(testkit.Must(b.Tasks(b.Training, 1)).LoadAll(t.Context())), Options{GoalBlind: true}))
	solves(t, r, testkit.Must(testkit.Must(b.Tasks([]int{100}, 2)).LoadAll(t.Context())))
	if r.Program.ReadsGoal() {
		t.Errorf("the program reads the goal:\n%s", r.Tree)
	}
}

func TestRecursionIsNotMemorised(t *testing.T) {
	examples := instances(domainOf("towers"), 5, 4, 3, 2, 1)
	r := testkit.Must(Synthesize(t.Context(), examples, Options{}))
	if r.Generalizes || r.Solved == 0 || r.Solved >= len(examples) {
		t.Fatalf("generalizes %v with %d examples solved:\n%s", r.Generalizes, r.Solved, r.Tree)
	}
	if want := examples[len(examples)-1-r.Solved]; r.Failing != want {
		t.Errorf("the failing example is %s, want %s", r.Failing.Name, want.Name)
	}
}

func TestOnePlanIsNoProgram(t *testing.T) {
	r := testkit.Must(Synthesize(t.Context(), instances(domainOf("towers"), 1), Options{}))
	if r.Solved != 1 || !r.Memorised || r.Generalizes {
		t.Errorf("solved %d, memorised %v, generalizes %v", r.Solved, r.Memorised, r.Generalizes)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	examples := instances(domainOf("drones"), trainingSizes...)
	efforts := []int64{5_000_000, 0}
	if testing.Short() { // the race detector takes a minute over the whole search
		efforts = []int64{30_000_000}
	}
	for _, effort := range efforts {
		one := testkit.Must(Synthesize(t.Context(), examples, Options{Threads: 1, Effort: effort}))
		many := testkit.Must(Synthesize(t.Context(), examples, Options{Threads: 5, Effort: effort}))
		if one.Tree.String() != many.Tree.String() || one.Progress != many.Progress {
			t.Errorf("one thread: %+v\n%s\nfive: %+v\n%s", one.Progress, one.Tree, many.Progress, many.Tree)
		}
		if (one.Stop == OutOfEffort) != (effort > 0) {
			t.Errorf("effort %d: %v", effort, one.Stop)
		}
	}
}

func TestCancellingKeepsAnHonestResult(t *testing.T) {
	examples := instances(domainOf("diner"), trainingSizes...)
	for _, after := range []int{1, 10, 60, 150} {
		ctx, cancel := context.WithCancel(t.Context())
		r := testkit.Must(Synthesize(ctx, examples, Options{Progress: func(p Progress) {
			if p.Candidates >= after {
				cancel()
			}
		}}))
		cancel()
		solved := 0
		for _, in := range examples {
			if validate.Explain(t.Context(), r.Program, in, validate.Options{}) == nil {
				solved++
			}
		}
		if r.Stop != Cancelled || r.Solved != solved {
			t.Errorf("after %d candidates: %v, with %d examples said to be solved and %d solved", after, r.Stop, r.Solved, solved)
		}
	}
}

func TestUnusableExamples(t *testing.T) {
	b, _ := domains.Find("sorting")
	numeric := testkit.Must(testkit.Must(b.Tasks(b.Training, 1)).LoadAll(t.Context()))
	if r := testkit.Must(Synthesize(t.Context(), numeric, Options{GoalBlind: true})); r.Stop != Inapplicable || r.Generalizes || r.Candidates != 0 {
		t.Errorf("numbers that may not be read: %v after %d candidates", r.Stop, r.Candidates)
	}
	for _, examples := range [][]*pointers.Instance{nil, append(instances(domainOf("raft"), 1), numeric...)} {
		if _, err := Synthesize(t.Context(), examples, Options{}); err == nil {
			t.Errorf("no error for %d examples", len(examples))
		}
	}
}
