package ram_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

const depotDomain = `(define (domain depot) (:requirements :typing :negative-preconditions :fluents :derived-predicates :action-costs)
(:types place thing - object cart crate - thing)
(:constants gate - place)
(:predicates (at ?t - thing ?p - place) (road ?p ?q - place) (open ?p - place) (lit ?p - place) (on ?x - crate ?c - cart) (busy ?c - cart) (over ?p - place))
(:functions (load ?x - crate) (toll ?p - place) (total-cost))
(:derived (busy ?c - cart) (exists (?x - crate) (on ?x ?c)))
(:action drive :parameters (?c - cart ?p ?q - place) :precondition (and (at ?c ?p) (road ?p ?q) (open ?q))
  :effect (and (not (at ?c ?p)) (at ?c ?q) (increase (total-cost) (toll ?q))))
(:action fly :parameters (?p ?q - place) :precondition (over ?p) :effect (and (not (over ?p)) (over ?q)))
(:action shut :parameters (?p - place) :effect (not (open ?p)))
(:action unlock :parameters (?p - place) :effect (open ?p))
(:action light :parameters (?p - place) :effect (lit ?p))
(:action dim :parameters (?p - place) :effect (not (lit ?p)))
(:action put :parameters (?x - crate ?p - place) :effect (at ?x ?p))
(:action take :parameters (?x - crate ?p - place) :precondition (at ?x ?p) :effect (not (at ?x ?p)))
(:action stow :parameters (?x - crate ?c - cart) :effect (on ?x ?c))
(:action unload :parameters (?x - crate ?c - cart) :effect (not (on ?x ?c)))
(:action fill :parameters (?x - crate) :effect (increase (load ?x) 1))
(:action note :parameters (?c - cart ?x - crate ?p ?q - place) :effect (and)))`

func depot() *pointers.Domain { return testkit.Must(translator.ParseDomain("depot", depotDomain)) }

// depotProblem has a ring of places with some more roads, and crates that are wanted elsewhere.
// Some small ones have tolls.
func depotProblem(d *pointers.Domain, rng *rand.Rand, places, carts, crates int) *pointers.Instance {
	var objects, init, goal strings.Builder
	place := func() string { return fmt.Sprint("p", rng.IntN(places)) }
	metric := ""
	if places < 10 && rng.IntN(3) == 0 {
		metric = "(:metric minimize (total-cost))"
	}
	for i := range places {
		fmt.Fprintf(&init, "(= (toll p%d) %s) ", i, []string{"0", "1", "1", "2.5", "7"}[rng.IntN(5)])
		fmt.Fprintf(&objects, "p%d - place ", i)
		fmt.Fprintf(&init, "(open p%[1]d) (road p%[1]d p%[2]d) (road p%[2]d p%[1]d) ", i, (i+1)%places)
		if places < 10 {
			fmt.Fprintf(&init, "(road %s %s) (lit %s) ", place(), place(), place())
		}
	}
	for i := range crates {
		fmt.Fprintf(&objects, "x%d - crate ", i)
		fmt.Fprintf(&init, "(at x%[1]d %[2]s) (= (load x%[1]d) %[3]d) ", i, place(), rng.IntN(3))
		fmt.Fprintf(&goal, "(at x%d %s) ", i, place())
		if i < carts {
			fmt.Fprintf(&objects, "c%d - cart ", i)
			for range 1 + rng.IntN(20)/19 {
				fmt.Fprintf(&init, "(at c%d %s) ", i, place())
			}
		}
	}
	text := fmt.Sprintf("(define (problem p) (:domain depot) (:objects %s) (:init (over gate) (= (total-cost) 0) %s) (:goal (and %s)) %s)",
		&objects, &init, &goal, metric)
	return testkit.Must(translator.ParseProblem(d, "p", text))
}

func lowered(d *pointers.Domain, text string) *ram.Program {
	p, _, err := pseudo.Load(d, "x", text)
	return testkit.Must(p, err)
}

// searchingProgram makes the same searches again and again, while the state changes under them.
// With procedures it does so in one that calls itself, with marks, numbers and stretches.
func searchingProgram(rng *rand.Rand, procedures bool) string {
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	tests := []string{
		"at(x, p)", "at(x, q)", "at(c, p)", "at(c, q)", "at(y, p)", "at(x, r)", "not at(x, p)", "goal at(x, q)", "road(p, q)", "road(r, p)",
		"open(p)", "lit(p)", "lit(q)", "not lit(p)", "not open(q)", "on(x, c)", "not on(x, c)", "busy(c)", "load(x) > 1", "load(x) < load(y)",
		"p != gate", "p != q", "p > r", "reachable at(c, q)", "can take(x, p)", "(lit(p) or on(x, c))", "distance at(c, p) < 2",
		"(no z# in crate where at(z#, p) and not on(z#, c))", "(some z# in crate where at(z#, q)) and load(z#) > 0",
		"(some s# in place where lit(s#) minimizing distance at(c, s#)) and not at(x, s#)", "(no s# in place where road(p, s#) and lit(s#))",
	}
	keys := []string{"", "", " minimizing distance at(c, p)", " minimizing distance at(c, q)", " minimizing distance at(k, p)",
		" minimizing distance at(c, r)", " maximizing distance at(c, p)", " minimizing load(x)", " maximizing load(x)"}
	changes := []string{"shut(P)", "unlock(P)", "unlock(P)", "light(P)", "dim(P)", "put(X, P)", "take(X, P)", "stow(X, C)", "unload(X, C)", "fill(X)", "travel at(C) to P"}
	text := "for k in cart, y in crate, r in place:\n"
	if procedures {
		tests = append(tests, "seen(p)", "not seen(q)", "tied(x, p)", "tied(y, q)", "not tied(x, q)", "rank(x) > 0", "rank(x) < load(y)",
			"(no z# in crate where tied(z#, p))", "load(x) > fuel", "bright(p)", "distance from r to q along road < 2")
		keys = append(keys, " minimizing rank(x)", " maximizing rank(x)", " preferring seen(p)")
		changes = append(changes, "mark seen(P)", "unmark seen(P)", "mark tied(X, P)", "mark tied(X, P)", "unmark tied(X, P)",
			"rank(X) = rank(X) + 1", "try", "try", "undo", "undo", "keep")
		text += `    mark seen(r)
    mark tied(y, gate)
    rank(y) = 0
    try
    visit(k, y, r, 1)
    if lit(r): undo
define bright(p): some q where road(p, q) and lit(q) and not seen(q)
to visit(k in cart, y in crate, r in place, fuel in number):
`
	}
	for search := range 2 {
		binders := []string{"c in cart", "x in crate", "p in place", "q in place"}
		rng.Shuffle(len(binders), func(i, j int) { binders[i], binders[j] = binders[j], binders[i] })
		for i := range binders {
			binders[i] = strings.Replace(binders[i], " in ", pick(" in ", " in ", " in reversed "), 1)
		}
		var guard []string
		for i := range 1 + rng.IntN(4) {
			guard = append(guard, strings.ReplaceAll(pick(tests...), "#", fmt.Sprint(search, "_", i)))
		}
		text += fmt.Sprintf("    if some %s where %s%s:\n        note(c, x, p, q)\n", strings.Join(binders, ", "), strings.Join(guard, " and "), pick(keys...))
		if procedures && search == 0 {
			text += "        if fuel > 0: visit(c, x, q, fuel - 1)\n        note(c, x, p, q)\n"
		}
		for range 2 {
			text += "        " + strings.NewReplacer("P", pick("p", "q"), "X", "x", "C", "c").Replace(pick(changes...)) + "\n"
		}
		text += "    " + strings.NewReplacer("P", "r", "X", "y", "C", "k").Replace(pick(changes...)) + "\n"
	}
	return text
}

func recorded(t *testing.T, m *ram.Machine, in *pointers.Instance) *ram.Machine {
	t.Helper()
	m.Record = true
	return loaded(t, m, in)
}

func TestAnswersAreThoseOfTheLines(t *testing.T) {
	d, saved := depot(), 0
	for seed := range 200 {
		rng := rand.New(rand.NewPCG(uint64(seed), 2))
		text := searchingProgram(rng, seed%3 == 0)
		p, in := lowered(d, text), depotProblem(d, rng, 3+rng.IntN(4), 1+rng.IntN(3), 3+rng.IntN(2))
		plain, quick := recorded(t, ram.NewPlainMachine(p), in), recorded(t, ram.NewEagerMachine(p), in)
		want := fmt.Sprint(plain.Resume(1e8), plain.Plan())
		finish := func(after string) {
			if got := fmt.Sprint(quick.Resume(1e8), quick.Plan()); got != want {
				t.Fatalf("seed %d, after %s:\n%s\ngot  %s\nwant %s", seed, after, text, got, want)
			}
		}
		finish("Load")
		steps, work := quick.Steps(), quick.SteadyWork()
		quick.Restart()
		quick.Resume(rng.Int64N(steps))
		finish("Restart")
		if quick.Steps() != steps || quick.SteadyWork() != work {
			t.Fatalf("seed %d: %d steps and %d work, then %d and %d", seed, steps, work, quick.Steps(), quick.SteadyWork())
		}
		quick.Reprogram(lowered(d, searchingProgram(rng, true))) // which may have other marks
		quick.Resume(100)
		quick.Reprogram(p)
		quick.Resume(rng.Int64N(steps))
		quick.Mark()
		quick.Resume(steps)
		quick.Undo()
		finish("Undo")
		if steps < plain.Steps()/2 {
			saved++
		}
	}
	if saved < 150 {
		t.Errorf("only %d runs answered their searches", saved)
	}
}

func TestAnswersChangeNoRandomProgram(t *testing.T) {
	d := yard()
	for seed := range 800 {
		r := random.New(d, seed).WithPatterns()
		switch seed % 4 {
		case 1:
			r = r.WithProcedures()
		case 3:
			r = r.WithMethods()
		}
		tree := r.Tree()
		if seed%2 == 0 {
			tree.Body = syntax.Block{{Op: syntax.While, Body: tree.Body}}
		}
		p, in := testkit.Must(tree.Lower()), r.Instance()
		plain, quick := recorded(t, ram.NewPlainMachine(p), in), recorded(t, ram.NewEagerMachine(p), in)
		want, got := plain.Resume(5000), quick.Resume(5000)
		a, b := plain.Plan(), quick.Plan()
		if want == ram.OutOfBudget && plain.Stretches()+quick.Stretches() > 0 {
			continue // the plans may yet be undone
		}
		if want != ram.Solved && want != ram.Incorrect {
			a, b = a[:min(len(a), len(b))], b[:min(len(a), len(b))]
		}
		if want != ram.OutOfBudget && got != want || fmt.Sprint(a) != fmt.Sprint(b) {
			t.Fatalf("seed %d: %v %v, want %v %v\n%v", seed, got, b, want, a, tree)
		}
	}
}

func TestWorkGrowsWithTheProblem(t *testing.T) {
	d := depot()
	for name, text := range map[string]string{
		"open goals": `
while some x in crate, q, p where goal at(x, q) and not at(x, q) and at(x, p):
    take(x, p)
    put(x, q)`,
		"a chain that is lit from its end": `
for p in reversed place:
    light(p)
    break
while some p, q where road(p, q) and q > p and lit(q) and not lit(p):
    light(p)`,
		"a complete graph": `
for p in place:
    travel over to p`,
		"the nearest": `
while some c in cart, x in crate, p where at(x, p) and not goal at(x, p) minimizing distance at(c, p):
    travel at(c) to p
    take(x, p)`,
	} {
		p := lowered(d, text)
		if strings.HasPrefix(text, "\nwhile") { // these come back from their listings line for line
			p = lowered(d, p.String())
		}
		var work []int64
		for _, n := range []int{300, 3000} {
			m := loaded(t, ram.NewMachine(p), depotProblem(d, rand.New(rand.NewPCG(1, 2)), n, 1, n))
			if m.RunFor(t.Context(), 1e8); m.Actions() < int64(n)/2 {
				t.Fatalf("%s: only %d actions", name, m.Actions())
			}
			work = append(work, m.Work())
		}
		if work[1] > 15*work[0] {
			t.Errorf("%s: work %d for ten times the problem of work %d", name, work[1], work[0])
		}
	}
}

func TestASlowSearchCanBePaused(t *testing.T) {
	d := depot()
	p := lowered(d, "if some c in cart, x in crate, p, q where lit(p) or lit(q) or on(x, c) or load(x) > 5:\n    note(c, x, p, q)")
	in := depotProblem(d, rand.New(rand.NewPCG(1, 2)), 150, 1, 20)
	m := loaded(t, ram.NewMachine(p), in)
	if status := m.Resume(10); status != ram.OutOfBudget || m.Work() > 1e6 {
		t.Errorf("%v after %d work", status, m.Work())
	}
	m.Restart()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status := m.Run(ctx, 10); status != ram.OutOfBudget || m.Steps() != 0 {
		t.Errorf("cancelled: %v after %d steps", status, m.Steps())
	}
	if status := m.Run(t.Context(), 1e9); status != ram.Incorrect || m.Actions() != 0 {
		t.Errorf("resumed: %v after %d actions", status, m.Actions())
	}
}

func TestAnEndlessRunOfAnswersIsInfinite(t *testing.T) {
	d := depot()
	p := lowered(d, "while some x in crate, p where at(x, p) and load(x) > 1:\n    take(x, p)\n    put(x, p)")
	m := loaded(t, ram.NewMachine(p), depotProblem(d, rand.New(rand.NewPCG(1, 2)), 100, 1, 100))
	if status := m.Resume(1000); status != ram.Infinite || !slices.Contains(m.Cycle(), p.Queries[0].Loops[0].For) {
		t.Errorf("%v on lines %v", status, m.Cycle())
	}
}
