package pseudo_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/program/decompile"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// reducible applies Hecht and Ullman's test to the lines of a listing: drop a
// node's edge to itself (T1), and merge a node into its only predecessor (T2),
// until one node is left or neither applies.
func reducible(p *ram.Program) bool {
	const start = -1
	preds := map[int]map[int]bool{}
	var edge func(from, to int)
	edge = func(from, to int) {
		if to == len(p.Lines) {
			return
		}
		if preds[to] != nil {
			preds[to][from] = true
			return
		}
		preds[to] = map[int]bool{from: true}
		in := p.Lines[to]
		jumps := in.Op == ram.Goto || in.Op == ram.If
		if jumps {
			edge(to, in.Target)
		} else if in.Op == ram.For || in.Op == ram.EndFor {
			edge(to, in.Target+1)
		}
		if in.Op != ram.End && (!jumps || in.When != ram.Never) {
			edge(to, to+1)
		}
	}
	edge(start, 0)
	for before := -1; before != len(preds); {
		before = len(preds)
		for n, from := range preds {
			delete(from, n)
			if len(from) > 1 {
				continue
			}
			delete(preds, n)
			for _, other := range preds {
				if other[n] {
					delete(other, n)
					maps.Copy(other, from)
				}
			}
		}
	}
	return len(preds) == 0
}

// flaggedLoops counts the loops whose first jump may read flags that were set before
// the loop. Nested, they multiply the copies that recovery needs.
func flaggedLoops(p *ram.Program) int {
	tops := map[int]bool{}
	for line, in := range p.Lines {
		if in.Op != ram.Goto || in.Target > line {
			continue
		}
		first := slices.IndexFunc(p.Lines[in.Target:], func(in ram.Instruction) bool { return in.Op != ram.Act })
		if p.Lines[in.Target+first].Op == ram.Goto {
			tops[in.Target] = true
		}
	}
	return len(tops)
}

// uses reports whether a statement with the operation has a name.
func uses(tree *pseudo.Tree, op syntax.StmtOp) bool {
	return slices.ContainsFunc(slices.Collect(tree.Body.Walk()), func(at syntax.Site) bool { return at.Stmt.Op == op && at.Stmt.Name != "" })
}

func TestOnlyIrreducibleListingsKeepAGoto(t *testing.T) {
	seen := map[string]int{}
	for _, d := range []*pointers.Domain{depot(), counters()} {
		for seed := range *rounds {
			r := random.New(d, seed)
			if d == depot() {
				r = inputs(seed)
			}
			for _, p := range []*ram.Program{r.Listing(2 + seed%40), r.Maze(3 + seed%12)} {
				tree, kind := recovered(t, r, seed, p), "irreducible"
				if reducible(p) {
					kind = "reducible"
				}
				seen[kind]++
				for op, word := range map[syntax.StmtOp]string{syntax.Goto: "goto", syntax.Section: "section", syntax.Break: "break NAME", syntax.Continue: "continue NAME"} {
					if uses(tree, op) {
						seen[kind+" with "+word]++
					}
				}
				if kind == "reducible" && uses(tree, syntax.Goto) && flaggedLoops(p) < 2 {
					t.Fatalf("seed %d: a goto remains of\n%s\n%s", seed, p, tree)
				}
			}
		}
	}
	t.Log(seen)
	if seen["reducible with goto"]*2000 > seen["reducible"] {
		t.Error("the copies for loops that read the flags pass their limit too often")
	}
	for _, kind := range []string{"reducible with section", "reducible with break NAME", "reducible with continue NAME", "irreducible with goto"} {
		if seen[kind] == 0 {
			t.Errorf("no listing was %s", kind)
		}
	}
}

func TestDeepListingsReload(t *testing.T) {
	const depth, again = 450, "!((zf=1)(cf=0)))\n"
	each := func(format string, target func(i int) int) (text string) {
		for i := range depth {
			text += fmt.Sprintf(format, target(i))
		}
		return text
	}
	steps := strings.Repeat("mark(ptr_thing_0)\n", depth)
	for name, c := range map[string]struct {
		listing string
		gotos   bool
	}{
		"ifs that end together": {each("find()\ninc(ptr_thing_0)\ngoto(%d,!((zf=0)(cf=1)))\n", func(int) int { return 3*depth + 1 }) + "find()\nwipe(ptr_thing_0)", false},
		"ifs":                   {each("find()\ninc(ptr_thing_0)\ngoto(%d,!((zf=0)(cf=1)))\n", func(i int) int { return 4*depth - i }) + steps + "find()", true},
		"loops":                 {steps + each("inc(ptr_thing_0)\ngoto(%d,"+again, func(i int) int { return depth - 1 - i }), true},
		"sections":              {each("find()\ninc(ptr_thing_0)\ngoto(%d,!((zf=0)(cf=1)))\n", func(i int) int { return 3*depth + 1 + i }) + steps + "find()", true},
		"conditions":            {each("inc(ptr_thing_0)\ngoto(%d,"+again, func(i int) int { return 2*depth + i%2 }) + "find()\nwipe(ptr_thing_0)", true},
	} {
		t.Run(name, func(t *testing.T) {
			tree := recovered(t, random.New(depot(), 0), 0, testkit.Must(ram.Parse(depot(), "p", c.listing)))
			if got := uses(tree, syntax.Goto); got != c.gotos {
				t.Errorf("has a goto: %v", got)
			}
		})
	}
}

func TestFlatRecoveryKeepsWhatAnyListingDoes(t *testing.T) {
	for seed := range *rounds {
		r := random.New(depot(), seed)
		p := r.Listing(2 + seed%24)
		sameRuns(t, r, seed, p, (*pseudo.Tree)(decompile.Flat(p)))
	}
}
