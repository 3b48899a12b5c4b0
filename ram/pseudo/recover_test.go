package pseudo_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Each of these comes back from its lowering word for word.
var idioms = []string{`
for crate, target where goal in(crate, target) and not in(crate, target):
    find truck, place where in(crate, place) minimizing distance in(truck, place)
    travel in(truck) to place
    lift(truck, crate, place)
    put(crate, target)
`, `
for truck, crate, place where not "stop" and not marked(truck) and holds(truck, crate)
        and next(home, place):
    if load(crate) > 2:
        break
    mark(truck)
    find()
`, `
loop:
    if some thing where goal marked(thing) and not marked(thing) maximizing load(thing):
        mark(thing)
    elif some thing where goal not marked(thing) and marked(thing):
        wipe(thing)
    elif "stop" or no place where next(home, place):
        find()
    else:
        break
`, `
loop:
    find()
    if some thing where marked(thing):
        wipe(thing)
        break
cut(home, home)
`, `
var place = first place
while place != last and not "stop":
    cut(home, place)
    next place  # place moves on by one, unless it is the last
repeat:
    cut(place, home)
until not previous place
`, `
outer: for each crate:
    find()
    for each truck:
        mark(truck)
        if holds(truck, crate):
            continue outer
        wipe(truck)
        if marked(crate):
            break outer
    mark(crate)
cut(home, home)
`}

func TestIdiomsComeBack(t *testing.T) {
	for _, text := range idioms {
		if got := "\n" + pseudo.Recover(testkit.Must(testkit.Must(pseudo.Parse(depot(), "p", text)).Lower())).String(); got != text {
			t.Errorf("got%swant%s", got, text)
		}
	}
}

func TestListingsReadWell(t *testing.T) {
	const again = "!((zf=1)(cf=0)))"
	for _, c := range [][2]string{
		{"inc(ptr_crate_0)\ntest(marked(ptr_crate_0))\nset(ptr_crate_1,ptr_crate_1)\nend\nfind()", "pass\n"},
		{"mark(ptr_thing_0)\ninc(ptr_thing_0)\ngoto(0," + again, "for each thing:\n    mark(thing)\n"},
		{"find()\ninc(ptr_thing_0)\ngoto(0," + again, "for each thing at least once:\n    find()\n"},
		{
			"inc(ptr_thing_0)\nmark(ptr_thing_0)\ndec(ptr_thing_0)\ngoto(2," + again + "\nwipe(ptr_thing_0)",
			"var thing = first thing\nnext thing  # thing moves on by one, unless it is the last\nmark(thing)\nthing = first\nwipe(thing)\n",
		},
		{"empty\nif((zf=0)(cf=1),3)\nfind()\nempty", "if ??:\n    find()\n??\n"},
	} {
		if got := pseudo.Recover(testkit.Must(ram.Parse(depot(), "p", c[0]))).String(); got != c[1] {
			t.Errorf("%s\ngives\n%swant\n%s", c[0], got, c[1])
		}
	}
}

func TestGuardedLoopsCanSeek(t *testing.T) {
	tree := testkit.Must(pseudo.Parse(depot(), "p", "for c, p where not marked(c) and p != home and goal in(c, p):\n  put(c, p)"))
	p, origins, _ := lower.Mapped((*syntax.Tree)(tree))
	const loop = 3
	if l := p.Lines[loop:]; l[0].Op != ram.For || l[1].A.View != ram.Goal || l[2].Op != ram.If || l[2].When != ram.Positive || l[2].Target != l[0].Target {
		t.Fatalf("no seek at line %d of\n%s", loop, p)
	}
	name, _ := origins.Name(loop, int(p.Lines[loop].A.Args[0]))
	if got := printer.Cond((*syntax.Tree)(tree), origins.Lines[loop+1].Cond); got != "goal in(c, p)" || name != "p" {
		t.Errorf("the seek maps to %s and the variable %s", got, name)
	}
}

func TestLongProgramsReload(t *testing.T) {
	for name, unit := range map[string]string{
		"pointers are reused":     "for c in crate: mark(c)\n",
		"early exits do not nest": "if \"stop\": stop\nfind()\n",
	} {
		t.Run(name, func(t *testing.T) {
			p := testkit.Must(testkit.Must(pseudo.Parse(depot(), "p", strings.Repeat(unit, 300))).Lower())
			recovered(t, random.New(depot(), 0), 0, p)
		})
	}
}

func BenchmarkRecover(b *testing.B) {
	for _, lines := range []int{10, 100} {
		b.Run(fmt.Sprint("random-", lines), func(b *testing.B) {
			var programs []*ram.Program
			for seed := range 100 {
				programs = append(programs, random.New(depot(), seed).Listing(lines))
			}
			for i := 0; b.Loop(); i++ {
				_ = pseudo.Recover(programs[i%len(programs)]).String()
			}
		})
	}
	for _, tests := range []int{30, 300, 3000} {
		r, text := random.New(depot(), 0), ""
		for range tests {
			text += fmt.Sprintf("find()\ninc(ptr_crate_%d)\ngoto(%d,!((zf=1)(cf=0)))\n", r.IntN(9), r.IntN(3*tests))
		}
		p := testkit.Must(ram.Parse(depot(), "tangle", text))
		b.Run(fmt.Sprint("tangled-", len(p.Lines)), func(b *testing.B) {
			for b.Loop() {
				_ = pseudo.Recover(p).String()
			}
		})
	}
	for _, copies := range []int{1, 10, 300} {
		p := testkit.Must(testkit.Must(pseudo.Parse(depot(), "p", strings.Repeat(idioms[0], copies))).Lower())
		b.Run(fmt.Sprint("lowered-", len(p.Lines)), func(b *testing.B) {
			for b.Loop() {
				_ = pseudo.Recover(p).String()
			}
		})
	}
}

func BenchmarkLower(b *testing.B) {
	tree := testkit.Must(pseudo.Parse(depot(), "p", strings.Join(idioms, "")))
	for b.Loop() {
		testkit.Must(tree.Lower())
	}
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		testkit.Must(pseudo.Parse(depot(), "p", idioms[0]))
	}
}
