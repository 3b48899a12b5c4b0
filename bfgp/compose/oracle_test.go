package compose

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"bfgp/internal/program/suite"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Cutting random lists of rules into phases must give the plans of one loop over all of them.
func TestPhasesChangeNoPlan(t *testing.T) {
	rng, cut := rand.New(rand.NewPCG(2, 2)), 0
	for _, name := range slices.Sorted(maps.Keys(generators)) {
		examples := instances(domainOf(name), 2, 3, 4, 5)
		s := newSearch(testkit.Must(suite.New(examples)), Options{})
		s.ctx, s.limit = t.Context(), DefaultEffort
		s.admitExamples()
		s.learnInitialRules()
		pool := slices.Concat(s.learned, s.goalless)
		for range 200 {
			var p policy
			for range 4 {
				r := pool[rng.IntN(len(pool))]
				p = p.with(p.rules, []*rule{s.variantOf(r, selection(rng.IntN(4)), rng.IntN(2) == 0)})
			}
			if len(s.phases(p)) < 2 {
				continue
			}
			cut++
			w := writer{analysis: s.analysis, tree: &syntax.Tree{Domain: s.domain}}
			w.tree.Body = syntax.Block{w.loop(p.rules, nil)}
			if got, want := haltingPlan(t, s.render(p), examples[3]), haltingPlan(t, (*pseudo.Tree)(w.tree), examples[3]); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s\ngives %v, but\n%s\ngives %v", s.render(p), got, (*pseudo.Tree)(w.tree), want)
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
