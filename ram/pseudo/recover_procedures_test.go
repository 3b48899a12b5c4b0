package pseudo_test

import (
	"slices"
	"testing"

	"bfgp/internal/program/decompile"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/internal/testkit/towers"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// listed lowers a random tree, of the core or with methods, and reads its listing back.
func listed(seed int) (*random.Inputs, *ram.Program) {
	d := depot()
	r := random.New(d, seed).WithProcedures()
	if seed%3 == 0 {
		r = r.WithMethods()
	}
	p, _, err := pseudo.Load(d, "listing", testkit.Must(r.Tree().Lower()).String())
	return r, testkit.Must(p, err)
}

// runsAlike checks that the text of a tree runs as a program does. The text may declare marks in another order.
func runsAlike(t *testing.T, r *random.Inputs, seed int, p *ram.Program, tree *pseudo.Tree) (acted bool) {
	t.Helper()
	var again *ram.Program
	for range 4 {
		in := r.Instance()
		if again == nil {
			var err error
			again, _, err = pseudo.Load(in.Domain, "recovered", tree.String())
			if err != nil {
				t.Fatalf("seed %d: %v in\n%s", seed, err, tree)
			}
		}
		want, budget := run(p, in, 5000), int64(200_000)
		if want.status == ram.OutOfBudget {
			continue // an open stretch may yet take back its plan
		}
		if got := run(again, in, budget); !want.agrees(got) {
			t.Fatalf("seed %d: got %.300v, want %.300v from\n%s\n%s", seed, got, want, p, tree)
		}
		acted = acted || len(want.plan) > 0
	}
	return acted
}

func TestRecoveryOfProceduresKeepsTheirRuns(t *testing.T) {
	seeds, acted := *rounds/6, 0
	for seed := range seeds {
		r, p := listed(seed)
		before := p.String()
		tree := pseudo.Recover(p)
		if uses(tree, syntax.Goto) || p.String() != before {
			t.Fatalf("seed %d: the program has changed, or a goto remains in\n%s", seed, tree)
		}
		if runsAlike(t, r, seed, p, tree) {
			acted++
		}
		if seed%5 == 0 {
			runsAlike(t, r, seed, p, (*pseudo.Tree)(decompile.Flat(p)))
		}
	}
	if acted < seeds/2 {
		t.Errorf("only %d of %d programs took an action", acted, seeds)
	}
}

// Damage gives what no lowering has: loops on parameters, registers that are used again, flags that outlast a call.
func TestRecoveryOfDamagedProceduresKeepsTheirRuns(t *testing.T) {
	for seed := range *rounds / 8 {
		r, p := listed(seed)
		for range 1 + len(p.Lines)/8 {
			in := &p.Lines[r.IntN(len(p.Lines))]
			old := *in
			o := []*ram.Operand{&in.A, &in.B}[r.IntN(2)]
			switch {
			case in.Jumps():
				in.Target += r.IntN(5) - 2
			case len(o.Args) > 0 && len(p.Pointers) > 0:
				o.Args = slices.Clone(o.Args)
				o.Args[r.IntN(len(o.Args))] = pointers.Var(r.IntN(len(p.Pointers)))
			default:
				*in = p.Lines[r.IntN(len(p.Lines))]
			}
			if p.Check() != nil {
				*in = old
			}
		}
		runsAlike(t, r, seed, p, pseudo.Recover(p))
	}
}

func TestRecoveredProceduresReadAsWritten(t *testing.T) {
	d := towers.Problems(1)[0].Domain
	const text = `for disc where largest(disc):
    var n = height(disc, 2 * (depth(disc) + 1))
    if n - 1 > depth(disc):
        depth(disc) = n

to height(disc, n in number):
    if some disc2 where follows(disc2, disc):
        return height(disc2, n + 1)
    if largest(disc):
        stop
    return n
`
	if got := pseudo.Recover(testkit.Must(testkit.Must(pseudo.Parse(d, "p", text)).Lower())).String(); got != text {
		t.Errorf("got\n%swant\n%s", got, text)
	}
}

func TestRecoveryOfWhatOnlyListingsSay(t *testing.T) {
	d := depot()
	for name, listing := range map[string]string{
		"a procedure with an action's name": "0. call put()\n1. end\n2. procedure put()\n3. mark(ptr_crate_0)\n4. return\n",
		"an atom as a number":               "0. let $0 += marked(ptr_crate_0)\n1. cmp($0,in(ptr_crate_0,home))\n2. if((zf=1)(cf=0),4)\n3. wipe(ptr_crate_0)\n4. end\n",
		"a division that never runs":        "0. let $0 = 4000000000\n1. let $0 *= $0\n2. let $0 *= $0\n3. mark(ptr_crate_0)\n4. end\n5. let $0 /= 2\n",
	} {
		p, _, err := pseudo.Load(d, name, listing)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range 5 {
			runsAlike(t, random.New(d, seed), seed, p, pseudo.Recover(p))
		}
	}
}
