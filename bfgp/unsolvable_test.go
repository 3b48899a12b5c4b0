package bfgp_test

import (
	"slices"
	"testing"

	"bfgp/bfgp"
	"bfgp/domains"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

func spanners(sizes ...int) *translator.Tasks {
	b, _ := domains.Find("spanner")
	return testkit.Must(b.Tasks(sizes, 1))
}

func TestExampleWithNoPlanIsNamed(t *testing.T) {
	tasks := spanners(1, 2, 3, 4)
	spoiled := &tasks.Problems[2]
	in := testkit.Must(spoiled.Load())
	unary := slices.IndexFunc(in.Domain.Functions, func(f pointers.Function) bool {
		return len(f.Params) == 1 && in.Domain.Types[f.Params[0]].Name == "spanner"
	})
	usable := &in.Init[unary]
	usable.Len, usable.Args = usable.Len-1, usable.Args[1:]
	spoiled.Load = func() (*pointers.Instance, error) { return in, nil }

	r, err := bfgp.Synthesize(t.Context(), tasks, bfgp.Options{Threads: 1})
	if err != nil || r.Status != bfgp.Exhausted || r.Unsolvable != spoiled.Name {
		t.Errorf("%v, unsolvable %q, %v", r.Status, r.Unsolvable, err)
	}
}
