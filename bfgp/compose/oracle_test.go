package compose

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Cutting random lists of blocks into phases must give the plans of one loop over all of them.
func TestPhasesChangeNoPlan(t *testing.T) {
	rng, cut := rand.New(rand.NewPCG(2, 2)), 0
	for _, name := range slices.Sorted(maps.Keys(generators)) {
		examples := instances(domainOf(name), 2, 3, 4, 5)
		s := testkit.Must(newSearch(t.Context(), examples, Options{}))
		s.browse()
		pool := slices.Concat(s.learned, s.chores)
		for range 200 {
			var d draft
			for range 4 {
				b := pool[rng.IntN(len(pool))]
				d = d.with(d.blocks, []*block{s.vary(b, aim(rng.IntN(4)), rng.IntN(2) == 0)})
			}
			if len(s.phases(d)) < 2 {
				continue
			}
			cut++
			w := writer{theory: s.theory, tree: &pseudo.Tree{Domain: s.domain}}
			w.tree.Body = pseudo.Block{w.loop(d.blocks, nil)}
			if got, want := haltingPlan(t, s.render(d), examples[3]), haltingPlan(t, w.tree, examples[3]); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s\ngives %v, but\n%s\ngives %v", s.render(d), got, w.tree, want)
			}
		}
	}
	if cut < 50 {
		t.Errorf("only %d lists had phases", cut)
	}
}

func haltingPlan(t *testing.T, tree *pseudo.Tree, in *pointers.Instance) []pointers.Action {
	t.Helper()
	m := ram.NewMachine(testkit.Must(tree.Lower()))
	m.Record = true
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	if status := m.Run(t.Context(), 1e6); status != ram.Solved && status != ram.Incorrect {
		return nil
	}
	return m.Plan()
}
