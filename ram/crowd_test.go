package ram_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

func TestTheNearestOfACrowdIsThatOfTheLines(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("crowd", random.CrowdDomain))
	p := lowered(d, random.CrowdProgram)
	for seed := range 20 {
		r := rand.New(rand.NewPCG(uint64(seed), 4))
		in := testkit.Must(translator.ParseProblem(d, "p", random.CrowdProblem(r, 6+r.IntN(5), 2+r.IntN(6))))
		runAlike(t, fmt.Sprint("seed ", seed), p, p, in)
	}
}

// runAlike compares the lines of one program with the answers of another.
func runAlike(t *testing.T, name string, byLines, byAnswers *ram.Program, in *pointers.Instance) {
	t.Helper()
	plain, quick := recorded(t, ram.NewPlainMachine(byLines), in), recorded(t, ram.NewEagerMachine(byAnswers), in)
	got, want := fmt.Sprint(quick.Resume(1e8), quick.Plan()), fmt.Sprint(plain.Resume(1e8), plain.Plan())
	if got != want || plain.Actions() == 0 {
		t.Fatalf("%s:\ngot  %s\nwant %s", name, got, want)
	}
}

// A choice finds its first match outward if its key is a bare distance. With "+ 0" it measures every way.
func TestAChoiceAmongACrowdKeepsItsOrder(t *testing.T) {
	const program = `
for b where dirty(b): make not dirty(b)
to make not dirty(b):
    choose %s minimizing distance at(s, a) %s
    travel at(s) to a
    if not rested(s) and some c where next(c, a) and dirty(c): fail
    sweep(s, a, b)`
	d := testkit.Must(translator.ParseDomain("crowd", random.CrowdDomain))
	for _, matches := range []string{
		"a, s where next(a, b)",
		"s in reversed sweeper, a where next(a, b) and reachable at(s, a)",
		"a, s where next(a, b) preferring reachable at(s, a), true",
		"a, s where next(a, b) preferring reachable at(s, a) and rested(s)",
		"s, a where next(b, a) preferring not rested(s), dirty(a)",
	} {
		measuring, outward := lowered(d, fmt.Sprintf(program, matches, "+ 0")), lowered(d, fmt.Sprintf(program, matches, ""))
		for seed := range 8 {
			r := rand.New(rand.NewPCG(uint64(seed), 5))
			in := testkit.Must(translator.ParseProblem(d, "p", random.CrowdProblem(r, 5+r.IntN(3), 3+r.IntN(6))))
			runAlike(t, fmt.Sprint(matches, ", seed ", seed), measuring, outward, in)
		}
	}
}
