package pseudo_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// house has a move with a side condition, a hand that holds one thing, and a place to lose.
var house = sync.OnceValue(func() *pointers.Domain {
	return testkit.Must(translator.ParseDomain("house", `(define (domain house)
	(:types room key)
	(:predicates (at ?r - room) (door ?a ?b - room) (shut ?r - room) (opens ?k - key ?r - room)
		(lies ?k - key ?r - room) (has ?k - key) (free) (lit ?r - room) (outside))
	(:action walk :parameters (?a ?b - room)
		:precondition (and (at ?a) (door ?a ?b) (not (shut ?b))) :effect (and (not (at ?a)) (at ?b)))
	(:action enter :parameters (?r - room) :precondition (outside) :effect (and (not (outside)) (at ?r)))
	(:action take :parameters (?k - key ?r - room)
		:precondition (and (at ?r) (lies ?k ?r) (free)) :effect (and (not (lies ?k ?r)) (not (free)) (has ?k)))
	(:action leave :parameters (?k - key ?r - room)
		:precondition (and (at ?r) (has ?k)) :effect (and (lies ?k ?r) (free) (not (has ?k))))
	(:action open :parameters (?k - key ?r - room) :precondition (and (has ?k) (opens ?k ?r)) :effect (not (shut ?r)))
	(:action light :parameters (?r - room) :effect (lit ?r))
	(:action dim :parameters (?r - room) :effect (not (lit ?r))))`))
})

// judge holds the machine to the oracle, and returns that, or nil if it abstains.
func judge(t *testing.T, name string, tree *pseudo.Tree, in *pointers.Instance) *oracle {
	t.Helper()
	o := newSugarOracle(tree, in)
	want := o.run()
	if want.status == ram.OutOfBudget {
		return nil
	}
	p, err := tree.Lower()
	if err != nil {
		t.Fatalf("%s: %v in\n%s", name, err, tree)
	}
	m := ram.NewMachine(p)
	m.Record = true
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	status := m.Run(t.Context(), 1e7)
	if got := (outcome{status, m.Plan()}); status != want.status || !want.agrees(got) || m.Undone() != int64(o.undone) {
		t.Fatalf("%s: got %v with %d undone, want %v with %d from\n%s", name, got, m.Undone(), want, o.undone, tree)
	}
	sameMarks(t, m, o)
	return o
}

// makeEverything starts a tree with loops that ask each method for all that it can make.
func makeEverything(t *pseudo.Tree) {
	tree := (*syntax.Tree)(t)
	var loops syntax.Block
	for _, m := range tree.Body {
		if m.Op != syntax.Method && m.Op != syntax.Hop {
			continue
		}
		s := &syntax.Stmt{Op: syntax.Make, Cond: m.Cond.Clone()}
		var vars []pointers.Term
		for c := range s.Cond.Each {
			for term := range c.Terms {
				*term = tree.NewVar("wanted", tree.Vars[*term].Type)
				vars = append(vars, *term)
			}
		}
		if len(vars) > 0 {
			s = &syntax.Stmt{Op: syntax.For, Binders: syntax.Up(vars...), Body: syntax.Block{s}}
		}
		loops = append(loops, s)
	}
	tree.Body = slices.Concat(loops, tree.Body)
}

// coverage counts the runs that were judged, by what happened in them.
type coverage map[string]int

func (seen coverage) add(o *oracle) {
	if o == nil {
		return
	}
	for what, n := range (coverage{"ran": 1, "undid a choice": o.rechosen, "deepened": o.deepened, "made again": o.remade, "banned a move": o.banned, "spared an atom": o.spared, "recalled a failure": o.recalled}) {
		seen[what] += min(n, 1)
	}
}

func (seen coverage) require(t *testing.T, least coverage) {
	t.Helper()
	t.Log(seen)
	for what, n := range least {
		if seen[what] < n {
			t.Errorf("only %d %s, want %d", seen[what], what, n)
		}
	}
}

func TestExpansionDoesWhatTheTreeSays(t *testing.T) {
	seen, runs := coverage{}, *rounds/2
	for seed := range runs {
		r := inputs(seed).WithMethods()
		if seed%3 > 0 {
			r = random.New(house(), seed).WithMethods()
		}
		tree := r.Tree()
		if seed%6 > 0 {
			makeEverything(tree)
		}
		seen.add(judge(t, fmt.Sprint("seed ", seed), tree, sometimesPadded(seed, r.Instance())))
	}
	seen.require(t, coverage{"ran": runs / 2, "undid a choice": runs / 100, "banned a move": runs / 100})
}

// Methods that need each other, which random ones seldom do.
var houseMethods = []string{
	"to make at(y) by moves from at(x):\n  make not shut(y)\n  walk(x, y)\n",
	"to make at(r):\n  enter(r)\n",
	"to make not shut(r):\n  choose k preferring has(k)\n  make has(k)\n  open(k, r)\n",
	"to make has(k):\n  choose r where lies(k, r) preferring at(r) minimizing count x where door(r, x)\n  make at(r)\n  make free()\n  take(k, r)\n",
	"to make free():\n  choose k, r where has(k) preferring lit(r)\n  make at(r)\n  leave(k, r)\n",
}

func TestMethodsDoWhatTheySayInRandomHouses(t *testing.T) {
	seen, runs := coverage{}, *rounds/3
	for seed := range runs {
		r, methods := random.New(house(), seed), slices.Clone(houseMethods)
		r.Shuffle(len(methods), func(i, j int) { methods[i], methods[j] = methods[j], methods[i] })
		tree := testkit.Must(pseudo.Parse(house(), "house", "for k in key: make has(k)\nfor r in room: make at(r)\n"+strings.Join(methods, "")))
		seen.add(judge(t, fmt.Sprint("seed ", seed), tree, sometimesPadded(seed, r.Instance())))
	}
	seen.require(t, coverage{"ran": runs / 2, "undid a choice": runs / 100, "deepened": runs / 20, "made again": 1, "banned a move": runs / 40, "spared an atom": runs / 100, "recalled a failure": runs / 100})
}

// A ring of rooms: a b c one way round, and a d e c the other.
const ring = `(define (problem ring) (:domain house) (:objects a b c d e - room j k - key)
	(:init (free) (door a b) (door b a) (door b c) (door a d) (door d a) (door d e) (door e c) %s) (:goal (and)))`

const (
	walking = "to make at(y) by moves from at(x):\n  walk(x, y)\n"
	opening = "to make at(y) by moves from at(x):\n  make not shut(y)\n  walk(x, y)\n" +
		"to make not shut(r):\n  find key, place where opens(key, r) and lies(key, place)\n  make at(place)\n  take(key, place)\n  open(key, r)\n"
	theLongWay = "walk a d, walk d e, walk e c"
)

// In these a to e are variables at those rooms.
var meanings = []struct {
	name, init, text, plan string
	undone                 int
}{
	{"what holds is not made", "(lit a)", "make lit(a)\nto make lit(r): light(r)", "", 0},
	{"methods go in order until one ends with it true", "", "make lit(a)\nto make lit(r): dim(r)\nto make lit(r): light(r)\nto make lit(r):\n  dim(r)\n  light(r)", "light a", 1},
	{"an action that does not apply fails", "", "make lit(a)\nto make lit(r):\n  light(r)\n  enter(r)", "", 1},
	{"a travel that does not arrive fails", "(at c)", "make lit(a)\nto make lit(r):\n  light(r)\n  travel at to r", "", 1},
	{"a make that fails fails", "", "make lit(a)\nto make lit(r):\n  light(r)\n  make at(r)\n" + walking, "", 1},
	{"a failed make does nothing, and the program goes on", "", "make lit(a)\ndim(b)\nto make lit(r):\n  light(r)\n  fail", "dim b", 1},
	{"a failure takes the next match", "(at c)", "make lit(a)\nto make lit(r):\n  light(r)\n  choose x in room\n  dim(x)\n  light(r)\n  if not at(x): fail", "light a, dim c, light a", 4},
	{"so does ending with it false", "", "make lit(c)\nto make lit(r):\n  choose x in room\n  light(x)", "light c", 2},
	{"a choice whose block has ended stands", "", "make lit(c)\nto make lit(r):\n  if free():\n    choose x in room\n    light(x)", "", 1},
	{"static facts drop a match at once", "(at d)", "make lit(e)\nto make lit(r):\n  choose x in room\n  light(r)\n  walk(x, r)", "light e, walk d e", 0},
	{"return ends a method", "", "make lit(a)\nto make lit(r):\n  choose x in room\n  light(r)\n  return\n  dim(r)", "light a", 0},
	{"a method is judged on the objects that it was given", "", "make lit(a)\nto make lit(r):\n  next r\n  light(r)", "", 1},
	{"what is being made fails", "", "make lit(a)\nto make lit(r):\n  dim(r)\n  make lit(r)\nto make lit(r):\n  make free()\n  fail\nto make free(): pass", "", 1},
	{"makes are repeated for the action", "(at a) (lies j b)", "make has(first-key)\nto make has(key):\n  find r where lies(key, r)\n  make at(r)\n  make lit(r)\n  take(key, r)\n" +
		"to make lit(r):\n  light(r)\n  walk(r, _)\n" + walking, "walk a b, light b, walk b a, walk a b, take j b", 6},
	{"twice at most", "", "make at(a)\nto make at(r):\n  make lit(r)\n  make not lit(r)\n  enter(r)\nto make lit(r): light(r)\nto make not lit(r): dim(r)", "", 8},
	{"what is made is kept while the next thing is", "(outside)", "make at(a)\nto make at(r):\n  find x where x == last\n  make lit(r) and lit(x)\n  enter(r)\n" +
		"to make lit(r):\n  find x where x == first\n  dim(x)\n  light(r)\nto make lit(r): light(r)", "dim a, light a, light e, enter a", 0},
	{"a later method with no guess comes first", "", "make lit(a)\nto make lit(r):\n  choose x preferring at(x)\n  dim(x)\n  light(r)\nto make lit(r): light(r)", "light a", 0},
	{"guesses are deepened", "", "make lit(a)\nto make lit(r):\n  dim(r)\n  choose x preferring at(x)\n  choose y preferring at(y)\n  light(r)", "dim a, light a", 4},
	{"one preference met is no guess", "(shut d)", "make lit(a)\nto make lit(r):\n  choose x preferring at(x), shut(x)\n  dim(x)\n  light(r)\nto make lit(r): light(r)", "dim d, light a", 0},
	{"moves take the shortest route", "(at a)", "make at(c)\n" + walking, "walk a b, walk b c", 0},
	{"a false side condition costs more than a short way round", "(at a) (shut b) (opens j b) (lies j a)", "make at(c)\n" + opening, theLongWay, 0},
	{"a side condition is made, and the mover comes back", "(at a) (shut b) (opens j b) (lies j d)", "make at(b)\n" + opening, "walk a d, take j d, open j b, walk d a, walk a b", 0},
	{"a move that fails is banned", "(at a) (shut b) (shut e) (opens j e) (lies j d)", "make at(c)\n" + opening, "walk a d, take j d, open j e, walk d e, walk e c", 0},
	{"a move that needs a guess is not", "(at a)", "make at(b)\nto make at(y) by moves from at(x):\n  choose r preferring lit(r)\n  walk(x, y)", "walk a b", 0},
	{"a route that fails is undone", "(at a) (shut c)", "make at(c)\n" + walking, "", 4},
	{"an opening fail rules out a move", "(at a) (lit c)", "make at(c)\nto make at(y) by moves from at(x):\n  if lit(y): fail\n  walk(x, y)", "", 0},
	{"a mover with no place gets one", "(outside)", "make at(c)\n" + walking + "to make at(r):\n  if r == first: enter(r)", "enter a, walk a b, walk b c", 0},
	{"a blank is the first object that will do", "(at a) (shut b)", "walk(_, _)\nif at(_) and not has(_): light(a)", "walk a d, light a", 0},
	{"each key breaks the ties of those before", "(lit b) (lit d) (lit e)", "find x preferring lit(x) maximizing (count y where door(x, y)) minimizing (sum 2 for y where door(x, y) and door(e, y))\ndim(x)", "dim d", 0},
	{"a path follows the state", "(at a)", "while some x, y where at(x) and y leads from x to c along (p, q where door(p, q) and not lit(q)):\n  walk(x, y)\n  if y == b and not lit(b):\n    walk(b, a)\n    light(b)",
		"walk a b, walk b a, light b, " + theLongWay, 0},
	{"and has lengths", "", "if distance from a to c along (p, q where door(p, q) costing 1.5) == 3 and distance from c to a along door > 100: light(a)", "light a", 0},
	{"a negative length counts as 0", "(lit c)", "var n = distance from a to c along (p, q where door(p, q) costing 1 - 3 * (count r where r == q and lit(r)))\nif n == 1: light(a)\n" +
		"if distance from a to c along (p, q where door(p, q) costing -1) == 0: light(b)", "light a, light b", 0},
}

func TestTheMeaningOfMake(t *testing.T) {
	const rooms = "var first-key = first key\nvar a, b, c, d, e = first room\nnext b\nc = b\nnext c\nd = c\nnext d\ne = last\n"
	for _, c := range meanings {
		in := testkit.Must(translator.ParseProblem(house(), "ring", fmt.Sprintf(ring, c.init)))
		tree, err := pseudo.Parse(house(), c.name, rooms+c.text)
		if err != nil {
			t.Error(err)
			continue
		}
		o := judge(t, c.name, tree, in)
		if o == nil {
			t.Errorf("%s: the oracle abstains", c.name)
			continue
		}
		var plan []string
		for _, a := range o.plan {
			plan = append(plan, strings.Trim(translator.FormatAction(in, a), "()"))
		}
		if got := strings.Join(plan, ", "); got != c.plan || o.undone != c.undone {
			t.Errorf("%s: got %q with %d undone, want %q with %d", c.name, got, o.undone, c.plan, c.undone)
		}
	}
}

func TestABlankInAMakeIsAChoice(t *testing.T) {
	const text = "for r in room: make at(r)\nto make at(r):\n  %s\n  enter(r)\nto make lit(r):\n  if r != first: light(r)"
	for init, want := range map[string]int{"(outside) (lit d)": 1, "(outside)": 2} {
		in := testkit.Must(translator.ParseProblem(house(), "ring", fmt.Sprintf(ring, init)))
		spelled := judge(t, init, testkit.Must(pseudo.Parse(house(), "spelled", fmt.Sprintf(text, "choose x preferring lit(x), true\n  make lit(x)"))), in)
		m := ram.NewMachine(testkit.Must(testkit.Must(pseudo.Parse(house(), "blank", fmt.Sprintf(text, "make lit(_)"))).Lower()))
		m.Record = true
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		m.Run(t.Context(), 1e6)
		if !reflect.DeepEqual(m.Plan(), spelled.plan) || len(spelled.plan) != want {
			t.Errorf("from %s: got %v, want the %d actions %v", init, m.Plan(), want, spelled.plan)
		}
	}
}

func TestALoopInAMethodThatChangesNothingIsInfinite(t *testing.T) {
	const text = "for r in room: make at(r)\nto make at(r):\n  while not at(r): light(r)"
	m := ram.NewMachine(testkit.Must(testkit.Must(pseudo.Parse(house(), "loop", text)).Lower()))
	if err := m.Load(testkit.Must(translator.ParseProblem(house(), "ring", fmt.Sprintf(ring, "(outside)")))); err != nil {
		t.Fatal(err)
	}
	if status := m.Run(t.Context(), 1e6); status != ram.Infinite {
		t.Errorf("the run is %v", status)
	}
}
