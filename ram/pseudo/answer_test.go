package pseudo_test

import (
	"fmt"
	"slices"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
)

// padded adds objects of no particular type, so that the machine answers searches by itself.
func padded(in *pointers.Instance) *pointers.Instance {
	objects := slices.Clone(in.Objects)
	for i := range 128 {
		objects = append(objects, pointers.Object{Name: fmt.Sprint("filler", i)})
	}
	large := pointers.NewInstance(in.Domain, in.Name, objects)
	large.Init, large.Goal = in.Init, in.Goal
	return large
}

func sometimesPadded(seed int, in *pointers.Instance) *pointers.Instance {
	if seed%7 == 0 {
		return padded(in)
	}
	return in
}

func TestAnswersAreWhatTheTreeSays(t *testing.T) {
	compared := 0
	for seed := range 300 {
		r := inputs(seed)
		tree := r.Tree()
		p := testkit.Must(tree.Lower())
		if !slices.ContainsFunc(p.Queries, func(q ram.Query) bool { return q.Search != nil }) {
			continue
		}
		in := padded(r.Instance())
		want, got := interpret(tree, in), run(p, in, 1e5)
		if !want.agrees(got) {
			t.Fatalf("seed %d: got %v, want %v from\n%s", seed, got, want, tree)
		}
		compared += min(len(want.plan), 1)
	}
	if compared < 20 {
		t.Errorf("only %d runs with a search took an action", compared)
	}
}
