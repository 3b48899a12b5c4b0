package classical

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/checker"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/explore"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/internal/testkit/plannertest"
	"bfgp/pointers"
	"bfgp/translator"
)

const towns = 5

// trip has a place for a further precondition.
const trip = `(define (domain trip) (:predicates (in ?t) (road ?a ?b)) (:functions (total-cost) (fuel) (rate) (toll ?a ?b) (miles ?a ?b))
 (:action go :parameters (?a ?b) :precondition (and (in ?a) (road ?a ?b) %s)
  :effect (and (not (in ?a)) (in ?b) (increase (total-cost) (toll ?a ?b)) (decrease (fuel) (* (rate) (miles ?a ?b))))))`

// leg is a road, or the sum of some. Its numbers are quarters, which floats add exactly.
type leg struct{ toll, miles, steps float64 }

func (l leg) plus(m leg) leg { return leg{l.toll + m.toll, l.miles + m.miles, l.steps + m.steps} }

type roads [towns][towns]leg

func randomRoads(rng *rand.Rand, leastToll float64) (r roads, facts string) {
	var text strings.Builder
	for a := range towns {
		for b := range towns {
			if a != b && rng.IntN(2) == 0 {
				r[a][b] = leg{leastToll + float64(rng.IntN(20))/4, float64(rng.IntN(20)) / 4, 1}
				fmt.Fprintf(&text, "(road t%d t%d) (= (toll t%[1]d t%[2]d) %v) (= (miles t%[1]d t%[2]d) %[4]v)", a, b, r[a][b].toll, r[a][b].miles)
			}
		}
	}
	return r, text.String()
}

// least tries every walk to the last town that is no longer than there are towns.
func (r *roads) least(at int, sum leg, loss func(leg) float64) float64 {
	best := math.Inf(1)
	if at == towns-1 {
		best = loss(sum)
	}
	for to, road := range r[at] {
		if road.steps > 0 && sum.steps < towns {
			best = min(best, r.least(to, sum.plus(road), loss))
		}
	}
	return best
}

func TestPlansCalledOptimalAreTheBestOfAll(t *testing.T) {
	toll := func(l leg) float64 { return l.toll }
	for _, c := range []struct {
		metric, precondition, goal string
		leastToll                  float64
		loss                       func(leg) float64 // the metric to minimize, up to a constant
		optimal                    bool
	}{
		{"", "", "", 0, toll, true},
		{"", "(< (total-cost) 500)", "", 1, toll, true},
		{"minimize (total-cost)", "", "(<= (total-cost) 30)", 1, toll, true},
		{"minimize (total-time)", "", "", 0, func(l leg) float64 { return l.steps }, true},
		{"maximize (fuel)", "", "", 0, func(l leg) float64 { return l.miles }, true},
		{"minimize (+ (* (rate) (total-time)) (- (/ (total-cost) 4) (fuel)))", "", "", 1, func(l leg) float64 { return l.steps/2 + l.toll/4 + l.miles/2 }, true},
		{"minimize (+ (total-cost) (* 3 (total-time)))", "", "", -2, func(l leg) float64 { return l.toll + 3*l.steps }, true},
		{"minimize (total-cost)", "", "", -5, toll, false},
		{"minimize (total-cost)", "(< (total-cost) 500)", "", -5, toll, false}, // cycles lead to ever new states
		{"maximize (total-cost)", "", "", 1, toll, false},
		{"minimize (* (total-cost) (fuel))", "", "", 1, toll, false},
	} {
		d, solved := testkit.Must(translator.ParseDomain("trip", fmt.Sprintf(trip, c.precondition))), 0
		if c.metric != "" {
			c.metric = "(:metric " + c.metric + ")"
		}
		for seed := range uint64(40) {
			r, facts := randomRoads(rand.New(rand.NewPCG(seed, 1)), c.leastToll)
			best := r.least(0, leg{}, c.loss)
			if math.IsInf(best, 1) {
				continue
			}
			solved++
			in := testkit.Must(translator.ParseProblem(d, "p", fmt.Sprintf(`(define (problem p) (:domain trip) (:objects t0 t1 t2 t3 t4)
			  (:init (in t0) (= (total-cost) 0) (= (fuel) 9) (= (rate) 0.5) %s) (:goal (and (in t4) %s)) %s)`, facts, c.goal, c.metric)))
			for _, h := range []Builtin{HMax, Blind, FF} {
				got := testkit.Must(Solve(t.Context(), in, h, explore.Options{Algorithm: explore.AStar}))
				var sum leg
				for _, a := range got.Plan {
					sum = sum.plus(r[a.Args[0]][a.Args[1]])
				}
				if got.Stop != stop.Solved || got.Optimal != (c.optimal && h != FF) || got.Optimal && c.loss(sum) != best {
					t.Fatalf("%s, seed %d, %s: %+v loses %v, and the best plan %v", c.metric, seed, h, got, c.loss(sum), best)
				}
			}
		}
		if solved < 20 {
			t.Errorf("%s: only %d tasks had a plan", c.metric, solved)
		}
	}
}

func TestRoundedCostsProveNothing(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("trip", fmt.Sprintf(trip, "")))
	in := testkit.Must(translator.ParseProblem(d, "p", `(define (problem p) (:domain trip) (:objects a b)
	  (:init (in a) (road a b) (= (toll a b) 1) (= (miles a b) 1) (= (total-cost) 0) (= (fuel) 9) (= (rate) 1))
	  (:goal (in b)) (:metric minimize (/ (total-cost) 3)))`))
	if got := testkit.Must(Solve(t.Context(), in, HMax, explore.Options{Algorithm: explore.AStar})); got.Stop != stop.Solved || got.Optimal {
		t.Errorf("got %+v", got)
	}
}

func TestAPlanGoesOnUntilItHasACost(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (done)) (:functions (sold) (total-cost))
	  (:action finish :effect (and (done) (increase (total-cost) 5))) (:action sell :effect (increase (sold) 1)))`))
	in := testkit.Must(translator.ParseProblem(d, "p", `(define (problem p) (:domain d) (:init (= (sold) 0) (= (total-cost) 0))
	  (:goal (done)) (:metric minimize (/ (total-cost) (sold))))`))
	mustBeValid(t, in, testkit.Must(Solve(t.Context(), in, FF, explore.Options{})))
}

func mustBeValid(t *testing.T, in *pointers.Instance, r Result) {
	t.Helper()
	if _, err := checker.Plan(t.Context(), in, r.Plan); err != nil {
		t.Fatalf("%s: %s: %v", in.Name, r.Stop, err)
	}
}

func TestRelaxedRulesAreSound(t *testing.T) {
	d, searched := testkit.Must(translator.ParseDomain("grid", plannertest.Grid)), 0
	for seed := range 150 {
		in := testkit.Must(translator.ParseProblem(d, "p", plannertest.GridProblem(seed, "")))
		want := testkit.Must(Solve(t.Context(), in, Blind, explore.Options{Algorithm: explore.AStar}))
		for h, algorithm := range map[Builtin]explore.Algorithm{HMax: explore.AStar, FF: explore.Greedy} {
			got := testkit.Must(Solve(t.Context(), in, h, explore.Options{Algorithm: algorithm}))
			if got.Stop != want.Stop || h == HMax && len(got.Plan) != len(want.Plan) {
				t.Fatalf("seed %d: %s gives %+v, want %+v", seed, h, got, want)
			}
			if got.Stop == stop.Solved {
				mustBeValid(t, in, got)
			}
		}
		if len(want.Plan) > 1 {
			searched++
		}
	}
	if searched < 30 {
		t.Errorf("only %d tasks needed a search", searched)
	}
}

func TestTheTenSmallestPowerNetworksAreRestored(t *testing.T) {
	folder := filepath.Join(benchdata.Dir(t, "field"), "psr")
	d := testkit.Must(translator.ParseDomain("psr", readFile(filepath.Join(folder, "domain.pddl"))))
	var problems []string
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(folder, "*", "*.pddl"))) {
		problems = append(problems, readFile(path))
	}
	slices.SortFunc(problems, func(a, b string) int { return len(a) - len(b) })
	for _, text := range problems[:10] {
		in := testkit.Must(translator.ParseProblem(d, "problem", text))
		mustBeValid(t, in, testkit.Must(Solve(t.Context(), in, FF, explore.Options{})))
	}
}

func readFile(path string) string { return string(testkit.Must(os.ReadFile(path))) }
