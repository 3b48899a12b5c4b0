package query

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"bfgp/pointers"
)

type terms = []pointers.Term

const x, y, z, given = pointers.Term(0), pointers.Term(1), pointers.Term(2), pointers.Term(9)

func atom(share float64, args ...pointers.Term) Test {
	return Test{Uses: args, Indexed: true, Share: share}
}

func TestNestPlacesTestsAsFarOutAsTheyCanGo(t *testing.T) {
	got := Nest(Query{Vars: terms{x, y}, Tests: []Test{
		0: {Uses: terms{y}},
		1: atom(0.5, x, y),
		2: atom(0.1, y, y), // no index lists y here
		3: {Uses: terms{given}, Volatile: true},
		4: {Uses: terms{x, z}, Binds: terms{z}},
		5: atom(0, x, z), // z has no value when x is sought
		6: {Uses: terms{x}, Costly: true},
		7: {Innermost: true, Volatile: true},
	}})
	want := []Level{
		{Source: Scan, Tests: []int{3}, Again: []int{3}},
		{Vars: terms{x}, Source: Scan, Tests: []int{4, 5}},
		{Vars: terms{y}, Source: 1, Tests: []int{0, 2, 6, 7}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the plan is\n%+v, want\n%+v", got, want)
	}
}

func TestPlanFollowsTheSelectiveAtoms(t *testing.T) {
	q := Query{Vars: terms{x, y, z}, Tests: []Test{atom(0.01, x, y), atom(0.01, y, z), atom(0.01, given, z)}}
	hundred := func(pointers.Term) float64 { return 100 }
	if got := Order(Plan(q, Estimates{Objects: hundred})); !slices.Equal(got, terms{z, y, x}) {
		t.Errorf("the order is %v, want z, y, x", got)
	}
	if got := Order(Plan(q, Estimates{Objects: hundred, Outermost: terms{x}})); !slices.Equal(got, terms{x, y, z}) {
		t.Errorf("with x outermost the order is %v, want x, y, z", got)
	}
}

func TestEveryPlanBindsEachVariableBeforeItsTests(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		q := Query{Rows: rng.IntN(2) == 0}
		for v := range pointers.Var(rng.IntN(7)) {
			q.Vars = append(q.Vars, v)
		}
		for range rng.IntN(8) {
			test := Test{Indexed: rng.IntN(3) > 0, Share: rng.Float64()}
			for range rng.IntN(4) {
				test.Uses = append(test.Uses, pointers.Var(rng.IntN(8)))
			}
			q.Tests = append(q.Tests, test)
		}
		plan := Plan(q, Estimates{Objects: func(v pointers.Term) float64 { return float64(1 + 5*v) }})
		open, made := slices.Clone(q.Vars), make([]int, len(q.Tests))
		for _, level := range plan {
			open = slices.DeleteFunc(open, func(v pointers.Term) bool { return slices.Contains(level.Vars, v) })
			tests := level.Tests
			if level.Source != Scan {
				tests = append(tests, level.Source)
			} else if len(level.Vars) > 1 {
				t.Fatalf("%+v scans several variables at once in %+v", q, plan)
			}
			for _, i := range tests {
				made[i]++
				if q.Tests[i].usesAny(open) {
					t.Fatalf("%+v makes test %d too early in %+v", q, i, plan)
				}
			}
		}
		eachOnce := len(open) == 0 && len(Order(plan)) == len(q.Vars) && slices.Equal(made, slices.Repeat([]int{1}, len(made)))
		if !eachOnce {
			t.Fatalf("%+v has the plan %+v", q, plan)
		}
	}
}
