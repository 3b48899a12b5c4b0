package lower_test

import (
	"slices"
	"testing"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/translator"
)

func TestExpandedLinesCiteTheAuthorsStatementsAndVariables(t *testing.T) {
	d, expanded := testkit.Must(translator.ParseDomain("mixed", random.Mixed)), 0
	for seed := range 100 {
		tree := (*syntax.Tree)(random.New(d, seed).WithMethods().Tree())
		p, origins, err := lower.Mapped(tree)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		written := slices.Collect(tree.Body.Each)
		for line, origin := range origins.Lines {
			if origin.Core != nil && !slices.Contains(written, origin.Stmt) {
				t.Fatalf("seed %d: line %d, %s, comes from no statement of the tree", seed, line, p.Format(p.Lines[line]))
			}
			for _, pointer := range p.Lines[line].A.Args {
				if v, ok := origins.Var(line, int(pointer)); ok && tree.Vars[v].Type != p.TypeOf(pointer) {
					t.Fatalf("seed %d: on line %d, %s holds %s", seed, line, p.TermName(pointer), tree.Vars[v].Name)
				}
			}
		}
		if origins.Core != tree {
			expanded++
		}
	}
	if expanded < 50 {
		t.Errorf("only %d trees were expanded", expanded)
	}
}
