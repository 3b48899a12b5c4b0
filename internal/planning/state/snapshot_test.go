package state

import (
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

func TestASnapshotStartsWhereTheStateIs(t *testing.T) {
	mixed := testkit.Must(translator.ParseDomain("mixed", random.Mixed))
	grid := testkit.Must(translator.ParseDomain("grid", plannertest.Grid))
	for seed := range 200 {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		for _, in := range []*pointers.Instance{
			plannertest.Task(mixed, seed), testkit.Must(translator.ParseProblem(grid, "p", plannertest.GridProblem(seed, ""))),
		} {
			sp := NewSpace(in)
			for range 4 {
				steps := slices.Collect(sp.Successors)
				// Sixths have no decimal form.
				steps = slices.DeleteFunc(steps, func(s explore.Step) bool { return in.Domain.Schemas[sp.Actions.Action(int32(s)).Schema].Name == "fill" })
				if len(steps) > 0 {
					sp.Apply(steps[rng.IntN(len(steps))])
				}
			}
			mustAgree(t, New(sp.Snapshot()), sp.State)
		}
	}
}

func mustAgree(t *testing.T, got, want *State) {
	t.Helper()
	for f, fn := range want.Instance.Domain.Functions {
		for _, objects := range random.Tuples(want.Instance, fn.Params) {
			a, hasA := got.Value(pointers.FuncID(f), Ints(nil, objects))
			b, hasB := want.Value(pointers.FuncID(f), Ints(nil, objects))
			if a != b || hasA != hasB {
				t.Fatalf("%s%v is %d (%v), want %d (%v)", fn.Name, objects, a, hasA, b, hasB)
			}
		}
	}
}
