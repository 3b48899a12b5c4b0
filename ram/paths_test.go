package ram_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"bfgp/ram"
)

// pathProgram asks about paths again and again, while their edges change and are undone.
func pathProgram(rng *rand.Rand) string {
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	edges := func() string {
		where := pick("road(a, b)", "road(a, b) and open(b)", "passable(a, b)", "tied(a, b) or road(b, a)", "road(a, b) and not at(k, b)",
			"road(a, b) and (no z in crate where at(z, b))", "road(a, b) and height(b) - height(a) < 1", "road(a, b) and reachable at(k, b)",
			"road(a, b) and height(b) % 2 == 0")
		length := pick("", "", " costing toll(b)", " costing height(a)", " costing 1 + height(b) * load(y)", " costing (1 + height(b)) / 3", " costing height(a) * 3000000000",
			" costing (3 + height(b)) // 2", " costing toll(b) - 2", " costing height(a) - height(b)")
		return " along (a in place, b in place where " + where + length + ")"
	}
	change := func() string {
		return pick("shut(r)", "shut(r)", "travel at(k) to r", "unlock(r)", "light(r)", "dim(r)", "take(y, r)", "put(y, r)", "fill(y)", "height(r) = height(r) + 1", "height(r) = 0",
			"mark tied(r, gate)", "try", "undo", "make at(k, r)", "make at(k, r)")
	}
	question := func() string {
		return pick(
			"for p in place, q in place where q leads from p to r"+edges()+": note(k, y, p, q)",
			"for p in place where distance from r to p"+edges()+pick(" < 2", " >= 3", " > load(y)")+": note(k, y, p, r)",
			"if some x in crate, p where at(x, p) minimizing distance from "+pick("r", "gate")+" to p"+edges()+": note(k, x, p, r)",
			"if some p in place where open(p) and height(p) % 2 == 0 minimizing distance from r to p"+edges()+": note(k, y, p, r)",
			"for p in place where reachable at(k, p): note(k, y, p, r)",
			"if some q, p where road(q, p) and not open(p) and reachable at(k, q) minimizing distance from gate to p"+edges()+": unlock(p)",
			"if some p, q where road(p, q) and lit(q) minimizing distance from p to r"+edges()+", toll(q): note(k, y, p, q)")
	}
	return strings.Join([]string{"for k in cart, y in crate, r in place:", change(), question(), change(), question(), change()}, "\n    ") + `
to unused(p in place):
    height(p) = 0
    mark tied(p, p)
define passable(a, b): road(a, b) and some z where road(b, z) and open(z)
to make at(c in cart, q) by moves from at(c, p):
    ` + pick("make lit(q)", "if lit(q): fail", "make not lit(p)") + `
    drive(c, p, q)
to make lit(p): light(p)
to make not lit(p):
    if open(p): dim(p)
`
}

func TestPathsAreThoseOfTheLines(t *testing.T) {
	d, saved := depot(), 0
	neverNegative := strings.NewReplacer(
		"costing toll(b) - 2", "costing (sum toll(b) - 2 for z in place where z == b and toll(b) > 2)",
		"costing height(a) - height(b)", "costing (sum height(a) - height(b) for z in place where z == b and height(a) > height(b))")
	for seed := range 60 {
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		text := pathProgram(rng)
		p, in := lowered(d, text), depotProblem(d, rng, 3+rng.IntN(6), 1+rng.IntN(2), 2)
		plain, quick := recorded(t, ram.NewPlainMachine(p), in), recorded(t, ram.NewEagerMachine(p), in)
		want := fmt.Sprint(plain.Resume(1e8), plain.Plan())
		if got := fmt.Sprint(quick.Resume(1e8), quick.Plan()); got != want {
			t.Fatalf("seed %d:\n%s\ngot  %s\nwant %s", seed, text, got, want)
		}
		if spelled := neverNegative.Replace(text); spelled != text {
			m := recorded(t, ram.NewEagerMachine(lowered(d, spelled)), in)
			if got := fmt.Sprint(m.Resume(1e8), m.Plan()); got != want {
				t.Fatalf("seed %d:\n%s\ngot  %s\nwith 0 for each negative length, and else\n     %s", seed, text, got, want)
			}
		}
		steps, work := quick.Steps(), quick.SteadyWork()
		quick.Restart()
		if quick.Resume(1e8); quick.SteadyWork() != work {
			t.Fatalf("seed %d: work %d, and then %d", seed, work, quick.SteadyWork())
		}
		if steps < plain.Steps()/2 {
			saved++
		}
	}
	if saved < 40 {
		t.Errorf("only %d runs answered their searches", saved)
	}
}

func TestEdgesOfDeeplyNestedDefinitionsStaySmall(t *testing.T) {
	const ask = "for k in cart, y in crate, p in place, q in place where distance from p to q along %s == 1: note(k, y, p, q)\n"
	d, text := depot(), "define way0(a, b): road(a, b)\n"
	for i := range 12 {
		text += fmt.Sprintf("define way%d(a, b): lit(a) and way%[2]d(a, b) or not lit(a) and way%[2]d(a, b)\n", i+1, i)
	}
	in := depotProblem(d, rand.New(rand.NewPCG(1, 2)), 3, 1, 1)
	plan := func(edges string) string {
		p := lowered(d, fmt.Sprintf(ask, edges)+text)
		m := recorded(t, ram.NewEagerMachine(p), in)
		if m.Resume(1e8); m.Actions() == 0 {
			t.Fatalf("no place is one step along %s", edges)
		}
		return fmt.Sprint(m.Plan())
	}
	if got, want := plan("way12"), plan("road"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATourOfNearestPlacesTakesLinearWork(t *testing.T) {
	d := depot()
	p := lowered(d, `
for c in cart:
    while some here where at(c, here):
        if some x in crate, p where at(x, p) minimizing distance from here to p along road:
            make at(c, p)
            take(x, p)
        else: stop
to make at(c in cart, q) by moves from at(c, p):
    make lit(q)
    drive(c, p, q)
to make lit(p): light(p)`)
	var work []int64
	for _, n := range []int{300, 3000} {
		m := loaded(t, ram.NewMachine(p), depotProblem(d, rand.New(rand.NewPCG(1, 2)), n, 1, n))
		if m.RunFor(t.Context(), 1e8); m.Actions() < 2*int64(n) {
			t.Fatalf("only %d actions", m.Actions())
		}
		work = append(work, m.Work())
	}
	if work[1] > 15*work[0] {
		t.Errorf("work %d for ten times the problem of work %d", work[1], work[0])
	}
}
