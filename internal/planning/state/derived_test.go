package state

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"bfgp/internal/planning/explore"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/plannertest"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/translator"
)

func TestDerivedAtomsFollowStepsAndUndos(t *testing.T) {
	d, rng := testkit.Must(translator.ParseDomain("grid", plannertest.Grid)), rand.New(rand.NewPCG(1, 1))
	for seed := range 60 {
		in := testkit.Must(translator.ParseProblem(d, "p", plannertest.GridProblem(seed, "")))
		sp, keys, states := NewSpace(in), map[string]explore.Key{}, map[explore.Key]string{}
		var path []explore.Step
		for range 30 {
			text := compare(t, sp, replayed(in, sp.Plan(path)))
			if key, seen := keys[text]; seen && key != sp.Key() {
				t.Fatalf("seed %d: one state has two keys", seed)
			}
			if old, seen := states[sp.Key()]; seen && old != text {
				t.Fatalf("seed %d: two states have one key", seed)
			}
			keys[text], states[sp.Key()] = sp.Key(), text
			if steps := slices.Collect(sp.Successors); len(steps) > 0 && rng.IntN(3) > 0 {
				path = append(path, steps[rng.IntN(len(steps))])
				checkDerivedChanges(t, sp, path[len(path)-1])
			} else if len(path) > 0 {
				path = path[:len(path)-1]
				sp.Undo()
			}
		}
	}
}

// checkDerivedChanges takes a step by Trace.
func checkDerivedChanges(t *testing.T, sp *Space, step explore.Step) {
	t.Helper()
	var falseBefore []Literal
	for f := range pointers.FuncID(len(sp.relations)) {
		if !sp.Instance.Domain.Derived(f) {
			continue
		}
		for _, objects := range random.Tuples(sp.Instance, sp.Instance.Domain.Functions[f].Params) {
			args := Ints(nil, objects)
			falseBefore = append(falseBefore, Literal{Atom{f, args}, sp.Relation(f).Holds(args)})
		}
	}
	got := sp.Trace(sp.Actions.Action(int32(step))).Derived
	want := slices.DeleteFunc(falseBefore, func(l Literal) bool { return !sp.Satisfies(l) })
	if len(got) != len(want) || slices.ContainsFunc(want, func(l Literal) bool { return !slices.ContainsFunc(got, l.Equal) }) {
		t.Fatalf("derived %v, want %v", got, want)
	}
}

func TestOnlyNumbersThatAreReadAreInTheKey(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:functions (used) (total-cost))
	  (:action idle :effect (and (increase (used) 1) (increase (total-cost) 2))))`))
	for goal, keyed := range map[string]bool{"(and)": false, "(> (used) 5)": true, "(> (total-cost) 5)": true, "(= (total-cost) 6)": true} {
		text := fmt.Sprintf("(define (problem p) (:domain d) (:init (= (used) 0) (= (total-cost) 0)) (:goal %s))", goal)
		sp := NewSpace(testkit.Must(translator.ParseProblem(d, "p", text)))
		idle := slices.Collect(sp.Successors)[0]
		for range 3 {
			sp.Apply(idle)
		}
		if changed := sp.Key() != (explore.Key{}); changed != keyed || sp.Goal() == (goal == "(> (used) 5)") {
			t.Errorf("%s: the key changed: %v, and the goal holds: %v", goal, changed, sp.Goal())
		}
	}
}
