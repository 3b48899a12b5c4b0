package compose

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/internal/testkit"
	"bfgp/internal/work/schedule"
	"bfgp/pointers"
	"bfgp/translator"
)

var _ schedule.Source[Result] = (*Source)(nil)

var fewSizes = []int{1, 2, 2, 3, 3, 4, 5, 6}

func sourceOf(t *testing.T, examples *suite.Suite, options Options) *Source {
	source := New(examples, options)
	t.Cleanup(func() { source.Close() })
	return source
}

func TestPausesChangeNothing(t *testing.T) {
	examples := instances(domainOf("drones"), trainingSizes...)
	whole := testkit.Must(sourceOf(t, testkit.Must(suite.New(examples)), Options{}).Advance(t.Context(), DefaultEffort))
	source := sourceOf(t, testkit.Must(suite.New(examples)), Options{})
	turn, turns, work := schedule.Turn[Result]{Stop: OutOfEffort}, 0, int64(0)
	for ; turn.Stop == OutOfEffort; turns++ {
		ctx, cancel := context.WithCancel(t.Context())
		turn = testkit.Must(source.Advance(ctx, 100_000))
		cancel() // a turn's context must not outlive it
		work += turn.Work
	}
	if turn.Stop != stop.Solved || turns < 20 || work != whole.Work || turn.Found.Tree.String() != whole.Found.Tree.String() {
		t.Errorf("%v after %d turns and %d work:\n%s\nin one turn, %d work:\n%s", turn.Stop, turns, work, turn.Found.Tree, whole.Work, whole.Found.Tree)
	}
	if again := testkit.Must(source.Advance(t.Context(), DefaultEffort)); again.Stop != stop.Exhausted || again.Work != 0 {
		t.Errorf("with nothing new: %v after %d work", again.Stop, again.Work)
	}
}

// The first examples have no sticky spot, so the one that is added shows a new kind of goal.
func TestGoesOnAfterANewExample(t *testing.T) {
	d := domainOf("diner")
	plain := instances(d, fewSizes...)
	sticky := slices.IndexFunc(d.Functions, func(f pointers.Function) bool { return f.Name == "sticky" })
	for _, in := range plain {
		in.Init[sticky], in.Goal.Wanted[sticky] = pointers.Facts{}, pointers.Facts{}
	}
	for name, firstTurn := range map[string]int64{"ended": DefaultEffort, "paused": 3_000_000} {
		examples := testkit.Must(suite.New(plain))
		source := sourceOf(t, examples, Options{})
		first := testkit.Must(source.Advance(t.Context(), firstTurn))
		if (first.Stop == stop.Solved) != (name == "ended") {
			t.Fatalf("%s: the first turn gave %v", name, first.Stop)
		}
		if err := examples.Add(instances(d, 12)[0]); err != nil {
			t.Fatal(err)
		}
		if name == "ended" {
			testkit.Must(source.Advance(t.Context(), 1))
			if r := source.Close(); r.Solved != len(plain) || r.Generalizes || r.Tree.String() != first.Found.Tree.String() {
				t.Errorf("it did not go on from its program: %d solved by\n%s", r.Solved, r.Tree)
			}
		}
		solves(t, testkit.Must(source.Advance(t.Context(), DefaultEffort)).Found, instances(d, 20, 40))
	}
}

func TestGoesOnAfterCancelling(t *testing.T) {
	d := domainOf("drones")
	for _, after := range []int{0, 10, 40} {
		ctx, cancel := context.WithCancel(t.Context())
		if after == 0 {
			cancel()
		}
		source := sourceOf(t, testkit.Must(suite.New(instances(d, fewSizes...))), Options{Progress: func(p Progress) {
			if p.Candidates >= after {
				cancel()
			}
		}})
		if turn := testkit.Must(source.Advance(ctx, DefaultEffort)); turn.Stop != Cancelled {
			t.Fatalf("after %d candidates: %v", after, turn.Stop)
		}
		cancel()
		solves(t, testkit.Must(source.Advance(t.Context(), DefaultEffort)).Found, instances(d, 20))
	}
}

func TestUnusedFunctionsChangeNothing(t *testing.T) {
	text := string(testkit.Must(os.ReadFile("testdata/shuttle.pddl")))
	var turns []schedule.Turn[Result]
	for _, functions := range []string{"", "(:functions (mass ?r - rider))", "(:functions (total-cost))"} {
		d := testkit.Must(translator.ParseDomain("shuttle", strings.Replace(text, "(:action", functions+"(:action", 1)))
		source := sourceOf(t, testkit.Must(suite.New(instances(d, trainingSizes...))), Options{})
		turn := testkit.Must(source.Advance(t.Context(), DefaultEffort))
		turns = append(turns, turn)
		if turn.Stop != stop.Solved || turn.Work != turns[0].Work || turn.Found.Tree.String() != turns[0].Found.Tree.String() {
			t.Errorf("with %q: %v after %d work, and not %d:\n%s", functions, turn.Stop, turn.Work, turns[0].Work, turn.Found.Tree)
		}
	}
}

func TestGoesOnAfterANewKindOfGoal(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (wet ?p)) (:functions (level ?p))
		(:action pour :parameters (?p) :effect (and (wet ?p) (increase (level ?p) 1))))`))
	problem := func(n int, goal string) *pointers.Instance {
		text := "(define (problem p) (:domain d) (:objects" + numbered(n, "p#") + ") (:init" + numbered(n, "(= (level p#) 0)") + ") (:goal (and" + numbered(n, goal) + ")))"
		return testkit.Must(translator.ParseProblem(d, "p", text))
	}
	examples := testkit.Must(suite.New([]*pointers.Instance{problem(2, "(wet p#)"), problem(4, "(wet p#)"), problem(6, "(wet p#)")}))
	source := sourceOf(t, examples, Options{})
	solves(t, testkit.Must(source.Advance(t.Context(), DefaultEffort)).Found, []*pointers.Instance{problem(9, "(wet p#)")})
	if err := examples.Add(problem(3, "(>= (level p#) #)")); err != nil {
		t.Fatal(err)
	}
	solves(t, testkit.Must(source.Advance(t.Context(), DefaultEffort)).Found, []*pointers.Instance{problem(9, "(>= (level p#) #)")})
}
