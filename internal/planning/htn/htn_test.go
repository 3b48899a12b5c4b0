package htn

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/testkit/benchdata"
	"bfgp/pointers"
	"bfgp/translator"
)

func parse(t testing.TB, domain, problem string) *pointers.Instance {
	t.Helper()
	d, err := translator.ParseDomain("domain", "(define (domain d) (:requirements :hierarchy) "+domain+")")
	if err != nil {
		t.Fatal(err)
	}
	in, err := translator.ParseProblem(d, "problem", "(define (problem p) "+problem+")")
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// open loads a problem with its own NAME-domain.hddl, or else its folder's domain.
func open(t testing.TB, problem string) (in *pointers.Instance, domain string) {
	t.Helper()
	domain = strings.TrimSuffix(problem, ".hddl") + "-domain.hddl"
	if _, err := os.Stat(domain); err != nil {
		domain = filepath.Join(filepath.Dir(problem), "domain.hddl")
	}
	tasks, err := translator.Open(domain, problem)
	if err == nil {
		in, err = tasks.Problems[0].Load()
	}
	if err != nil {
		t.Fatal(err)
	}
	return in, domain
}

func problemsIn(dir string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, "*.hddl"))
	return slices.DeleteFunc(files, func(f string) bool { return strings.HasSuffix(f, "domain.hddl") })
}

type planner func(context.Context, *pointers.Instance) Result

// planners are the default, each heuristic under each order, and two that defer every variable they can.
func planners() map[string]planner {
	all := map[string]planner{"default": Solve}
	for name, h := range map[string]Heuristic{"tdg": TDG, "lmcount": Landmarks, "guided": Guided} {
		for _, order := range []explore.Algorithm{explore.Greedy, explore.AStar, explore.WeightedAStar, explore.DepthFirst} {
			all[name+" "+string(order)] = func(ctx context.Context, in *pointers.Instance) Result {
				return Search(ctx, in, h, explore.Options{Algorithm: order})
			}
		}
	}
	for name, order := range map[string]explore.Algorithm{"lazy gbfs": explore.Greedy, "lazy astar": explore.AStar} {
		all[name] = func(ctx context.Context, in *pointers.Instance) Result {
			s := summarize(in)
			s.few = 0
			return search(ctx, s, TDG, explore.Options{Algorithm: order})
		}
	}
	return all
}

// length verifies the text of a result's plan, and is −1 if the search found that there is none.
func length(t testing.TB, in *pointers.Instance, r Result) int {
	t.Helper()
	if r.Stop == stop.Exhausted {
		return -1
	} else if r.Stop != stop.Solved {
		t.Fatalf("the search ended as %s", r.Stop)
	}
	text := string(format.Decomposition(in, r.Plan))
	n, _, err := checker.Text(t.Context(), in, "plan", text)
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, text)
	}
	return n
}

func TestCompetitionFeatures(t *testing.T) {
	dir := filepath.Join(benchdata.Dir(t, "hddl"), "feature-tests")
	lengths := map[string]int{
		"abort-iteration": 1, "arguments": 1, "constants": 1, "empty-methods-empty-plan": 0,
		"forall": 1, "forall2": 1, "only-primitive": 1, "sortof": 1, "synonymes": 8, //nolint:misspell // the file's name
	}
	if n := len(problemsIn(dir)); n != len(lengths) {
		t.Fatalf("there are %d feature tests", n)
	}
	for feature, want := range lengths {
		in, _ := open(t, filepath.Join(dir, feature+".hddl"))
		for name, solve := range planners() {
			if got := length(t, in, solve(t.Context(), in)); got != want {
				t.Errorf("%s, %s: %d actions, want %d", feature, name, got, want)
			}
		}
	}
	plans, _ := filepath.Glob(filepath.Join(dir, "plans", "*"))
	for _, plan := range plans {
		in, _ := open(t, filepath.Join(dir, strings.TrimSuffix(filepath.Base(plan), filepath.Ext(plan))+".hddl"))
		text, _ := os.ReadFile(plan)
		if _, _, err := checker.Text(t.Context(), in, plan, string(text)); err != nil {
			t.Errorf("%s: %v", plan, err)
		}
	}
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

const steps = `(:predicates (at ?x) (next ?x ?y))
	(:action step :parameters (?x ?y) :precondition (and (at ?x) (next ?x ?y)) :effect (and (not (at ?x)) (at ?y)))
	(:action mark :parameters (?x) :effect (at ?x))`

func TestAwkwardTasks(t *testing.T) {
	for name, c := range map[string]struct {
		domain, problem string
		want            int
	}{
		"a plan that needs a left recursion three times": {
			steps + `(:task go) (:method stop :task (go))
			(:method again :parameters (?x ?y) :task (go) :ordered-subtasks (and (go) (step ?x ?y)))`,
			`(:objects a b c d) (:htn :subtasks (go)) (:init (at a) (next a b) (next b c) (next c d)) (:goal (at d))`, 3,
		},
		"a cycle of states with no way out": {
			steps + `(:task go) (:method stop :task (go))
			(:method on :parameters (?x ?y) :task (go) :ordered-subtasks (and (step ?x ?y) (go)))`,
			`(:objects a b c) (:htn :subtasks (go)) (:init (at a) (next a b) (next b a)) (:goal (at c))`, -1,
		},
		"the one right binding is on a late page": {
			steps + `(:task pick) (:method any :parameters (?x) :task (pick) :subtasks (mark ?x))`,
			`(:objects ` + numbered("o# ", 2000) + `) (:htn :subtasks (pick)) (:goal (at o1999))`, 1,
		},
		"initial parameters whose product is huge": {
			steps, `(:objects ` + numbered("o# ", 9) + `) (:htn :parameters (` + numbered("?x# ?y# ", 20) + `)
			:ordered-subtasks (and ` + numbered("(step ?x# ?y#) ", 20) + `)) (:init (at o0) (next o0 o1) (next o1 o0))`, 20,
		},
		"a method with billions of bindings": {
			steps + `(:task tour) (:task hop :parameters (?x ?y)) (:method hop :parameters (?x ?y) :task (hop ?x ?y) :subtasks (step ?x ?y))
			(:method tour :parameters (` + numbered("?x# ", 9) + `) :task (tour) :ordered-subtasks (and ` + numbered("(hop ?x# ?x+) ", 8) + `))`,
			`(:objects ` + numbered("o# ", 20) + `) (:htn :subtasks (tour)) (:init (at o0) ` + numbered("(next o# o+) ", 19) + `) (:goal (at o8))`, 8,
		},
		"a variable that a later subtask needs of a narrower type": {
			`(:types small) (:predicates (got ?x)) (:action wait) (:action get :parameters (?x - small) :effect (got ?x)) (:task fetch)
			(:method fetch :parameters (?x) :task (fetch) :ordered-subtasks (and (wait) (get ?x)))`,
			`(:objects s - small ` + numbered("o# ", 100) + `) (:htn :subtasks (fetch)) (:goal (got o7))`, -1,
		},
		"an initial parameter that two tasks share": {
			steps, `(:objects a b c) (:htn :parameters (?x) :ordered-subtasks (and (step a ?x) (mark a) (step ?x a)))
			(:init (at a) (next a b) (next a c) (next c a))`, 3,
		},
		"constraints that no objects meet": {
			steps, `(:objects a) (:htn :parameters (?x ?y) :subtasks (mark a) :constraints (not (= ?x ?y)))`, -1,
		},
		"constraints that rule out the goal": {
			steps, `(:objects a b) (:htn :parameters (?x) :subtasks (mark ?x) :constraints (not (= ?x b))) (:goal (at b))`, -1,
		},
		"an empty network": {steps, `(:htn)`, 0},
		"numbers": {
			`(:functions (n)) (:task count) (:action add :effect (increase (n) 2))
			(:method done :task (count) :precondition (>= (n) 5)) (:method more :task (count) :precondition (< (n) 5) :ordered-tasks (and (add) (count)))`,
			`(:htn :tasks (count)) (:init (= (n) 0))`, 3,
		},
	} {
		in := parse(t, c.domain, c.problem)
		for planner, solve := range planners() {
			t.Run(name+"/"+planner, func(t *testing.T) {
				if got := length(t, in, solve(t.Context(), in)); got != c.want {
					t.Errorf("%d actions, want %d", got, c.want)
				}
			})
		}
	}
}

func TestLandmarksCountEachTaskOnce(t *testing.T) {
	in := parse(t, steps+`(:task both :parameters (?x))
		(:method short :parameters (?x) :task (both ?x) :subtasks (mark ?x))
		(:method long :parameters (?x ?y) :task (both ?x) :ordered-subtasks (and (step ?x ?y) (mark ?x)))`,
		`(:objects a b) (:htn :ordered-tasks (and (both a) (both b) (mark a) (both a))) (:goal (at b))`)
	// (both a), (both b), (mark a), (mark b) and the goal; no step is needed.
	if got := Landmarks(newSpace(t.Context(), summarize(in)))(); got != 5 {
		t.Errorf("got %v, want 5", got)
	}
}

// Any job may paint a second thing, so no goal is hopeless before the last job is done.
const paint = `(:types thing colour) (:predicates (bare ?x - thing) (is ?x - thing ?c - colour) (done ?x - thing))
	(:action paint :parameters (?x - thing ?c - colour) :precondition (bare ?x) :effect (and (not (bare ?x)) (is ?x ?c)))
	(:action finish :parameters (?x - thing) :effect (done ?x)) (:task job :parameters (?x - thing ?c - colour))
	(:method one :parameters (?x - thing ?c - colour) :task (job ?x ?c) :ordered-subtasks (and (finish ?x) (paint ?x ?c)))
	(:method two :parameters (?x ?y - thing ?c ?d - colour) :task (job ?x ?c) :ordered-subtasks (and (finish ?x) (paint ?x ?c) (paint ?y ?d)))`

func jobs(t *testing.T, n int) *pointers.Instance {
	t.Helper()
	return parse(t, paint, `(:objects `+numbered("t# ", n)+`- thing `+numbered("c# ", n)+`- colour)
		(:htn :parameters (`+numbered("?c# ", n)+`- colour) :ordered-subtasks (and `+numbered("(job t# ?c#) ", n)+`))
		(:init `+numbered("(bare t#) ", n)+`) (:goal (and `+numbered("(is t# c#) ", n)+`))`)
}

func TestAGoalIsNeglectedOnceNoTaskIsAboutIt(t *testing.T) {
	sp := newSpace(t.Context(), summarize(jobs(t, 3)))
	neglected := sp.outlook.neglect()
	var got []int
	for _, colour := range slices.Collect(sp.Successors) {
		sp.Apply(colour)
		got = append(got, neglected())
		sp.Undo()
	}
	if want := []int{0, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("the first job's colours neglect %v goals, want %v", got, want)
	}
}

func TestVariablesStayOpenOnlyForAHeuristicThatAllowsIt(t *testing.T) {
	for _, allowed := range []bool{false, true} {
		sp := newSpace(t.Context(), summarize(jobs(t, 10)))
		if allowed {
			sp.AllowOpen()
		}
		sp.Apply(slices.Collect(sp.Successors)[0])
		if got, want := len(slices.Collect(sp.Successors)), map[bool]int{false: 1 + 10*10, true: 2}[allowed]; got != want {
			t.Errorf("allowed is %v: a job has %d decompositions, want %d", allowed, got, want)
		}
	}
}

func TestADeepPlan(t *testing.T) {
	const depth = 100_000
	in := parse(t, `(:functions (n)) (:task count) (:action add :effect (increase (n) 1)) (:action back)
		(:method done :task (count) :precondition (= (n) 100000))
		(:method more :task (count) :precondition (< (n) 100000) :ordered-tasks (and (add) (count) (back)))`,
		`(:htn :tasks (count)) (:init (= (n) 0))`)
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	if got := length(t, in, Solve(t.Context(), in)); got != 2*depth {
		t.Errorf("%d actions, want %d", got, 2*depth)
	}
}

func TestCancellingEndsAnEndlessSearchOrJoin(t *testing.T) {
	for _, in := range []*pointers.Instance{
		parse(t, `(:functions (n)) (:task count) (:action add :effect (increase (n) 1)) (:method stop :task (count))
		(:method more :task (count) :ordered-tasks (and (add) (count)))`, `(:htn :tasks (count)) (:init (= (n) 0)) (:goal (< (n) 0))`),
		parse(t, steps, `(:objects `+numbered("o# ", 100)+`) (:htn :parameters (`+numbered("?x# ", 9)+`) :constraints (not (= ?x8 ?x8)))`),
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		if r := Solve(ctx, in); r.Stop != stop.Cancelled || r.Plan != nil {
			t.Errorf("got %+v", r)
		}
		cancel()
	}
}

func TestTheDefaultSolvesLargeProblemsInAnyOrder(t *testing.T) {
	dir, rng := benchdata.Dir(t, "hddl"), rand.New(rand.NewPCG(1, 2))
	for _, problem := range []string{
		"Barman-BDI/pfile20", "Blocksworld-GTOHP/p30", "Depots/p30", "Robot/pfile_50_100", "Rover-GTOHP/p30", "Towers/pfile_12",
		"Blocksworld-HPDDL/pfile_250", "Childsnack/p20", "Entertainment/pfile12", "Snake/pb14.snake", "Transport/pfile40", "Woodworking/23",
	} {
		in, _ := open(t, filepath.Join(dir, problem+".hddl"))
		slices.Reverse(in.Domain.Methods)
		if in = in.Shuffled(rng); length(t, in, Solve(t.Context(), in)) < 0 {
			t.Errorf("%s: no plan", problem)
		}
	}
}
