package pseudo_test

import (
	"flag"
	"slices"
	"testing"

	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

var rounds = flag.Int("rounds", 600, "random trees or listings for each property")

// inputs has patterns and decimals for every other seed.
func inputs(seed int) *random.Inputs {
	if seed%2 == 0 {
		return random.New(depot(), seed).WithPatterns()
	}
	return random.New(depot(), seed)
}

// reloaded prints a tree and parses it back, checking that nothing changes.
func reloaded(t *testing.T, tree *pseudo.Tree) *ram.Program {
	t.Helper()
	text := tree.String()
	want, err := tree.Lower()
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	got, parsed, err := pseudo.Load(tree.Domain, "printed", text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	if again := parsed.String(); again != text {
		t.Fatalf("printed\n%s\nand then\n%s", text, again)
	}
	if !slices.Equal(got.Pointers, want.Pointers) || !slices.EqualFunc(got.Lines, want.Lines, ram.Instruction.Equal) {
		t.Fatalf("%s\nlowers to\n%s\nand once parsed to\n%s", text, want, got)
	}
	return got
}

func TestPrintThenParseIsTheIdentity(t *testing.T) {
	for seed := range *rounds {
		r := inputs(seed)
		tree := r.Tree()
		for at := range tree.Body.Walk() {
			switch {
			case at.Stmt.Op == syntax.Act && len(at.Stmt.A.Args) > 0 && r.OneIn(20):
				at.Stmt.A.Args[0] = syntax.HoleArg
			case at.Cond != nil && at.Cond.A.View.HasPattern() && len(at.Cond.A.Args) > 0 && r.OneIn(10):
				at.Cond.A.Args[0] = syntax.HoleArg
			case at.Cond != nil && at.Cond.Op == syntax.Holds && r.OneIn(20):
				*at.Cond = syntax.Cond{}
			case at.Cond == nil && r.OneIn(20):
				at.Stmt.Comments, at.Stmt.Remark = []string{"above", ""}, "beside: # (\""
			}
		}
		reloaded(t, tree)
	}
}

func TestLoweringDoesWhatTheTreeSays(t *testing.T) {
	acted := 0
	for seed := range *rounds {
		r := inputs(seed)
		tree := r.Tree()
		p := testkit.Must(tree.Lower())
		for range 2 {
			in := r.Instance()
			want, got := interpret(tree, in), run(p, in, 1e5)
			if !want.agrees(got) {
				t.Fatalf("seed %d: got %v, want %v from\n%s", seed, got, want, tree)
			}
			acted += min(len(want.plan), 1)
		}
	}
	if acted < *rounds {
		t.Errorf("only %d runs took an action", acted)
	}
}

// recovered checks that a program and its recovered tree run alike.
func recovered(t *testing.T, r *random.Inputs, seed int, p *ram.Program) *pseudo.Tree {
	t.Helper()
	before := p.String()
	tree := pseudo.Recover(p)
	if p.String() != before {
		t.Fatalf("seed %d: recovery changed the program", seed)
	}
	sameRuns(t, r, seed, p, tree)
	return tree
}

func sameRuns(t *testing.T, r *random.Inputs, seed int, p *ram.Program, tree *pseudo.Tree) {
	t.Helper()
	again := reloaded(t, tree)
	for range 6 {
		in := r.Instance()
		want := run(p, in, 2000)
		budget := int64(200_000)
		if want.status == ram.OutOfBudget {
			budget = 2000
		}
		if got := run(again, in, budget); !want.agrees(got) {
			t.Fatalf("seed %d: got %.300v, want %.300v from\n%s\n%s", seed, got, want, p, tree)
		}
	}
}

func TestRecoveryUndoesLowering(t *testing.T) {
	for seed := range *rounds {
		r := inputs(seed)
		if tree := recovered(t, r, seed, testkit.Must(r.Tree().Lower())); uses(tree, syntax.Goto) {
			t.Fatalf("seed %d: a goto remains in\n%s", seed, tree)
		}
	}
}

// Damage to a lowering gives listings that nearly fit the patterns that recovery folds.
func TestRecoveryKeepsWhatDamagedLoweringsDo(t *testing.T) {
	for seed := range *rounds {
		r := inputs(seed)
		p := testkit.Must(r.Tree().Lower())
		for range 1 + r.IntN(3) {
			in := &p.Lines[r.IntN(len(p.Lines))]
			old := *in
			in.A.Args = slices.Clone(in.A.Args)
			switch {
			case in.Jumps():
				in.Target += r.IntN(5) - 2
			case len(in.A.Args) > 0 && len(p.Pointers) > 0 && r.OneIn(2):
				in.A.Args[r.IntN(len(in.A.Args))] = pointers.Var(r.IntN(len(p.Pointers)))
			default:
				*in = ram.Instruction{Op: ram.Goto, When: ram.Never, Target: slices.IndexFunc(p.Lines, in.Equal) + 1}
			}
			if p.Check() != nil {
				*in = old
			}
		}
		recovered(t, r, seed, p)
	}
}
