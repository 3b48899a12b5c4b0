package export_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

const ferryDomain = `(define (domain ferry) (:types car port)
	(:predicates (at ?c - car ?p - port) (on ?c - car) (at-ferry ?p - port) (lane ?a ?b - port))
	(:action sail :parameters (?from ?to - port)
		:precondition (and (at-ferry ?from) (lane ?from ?to)) :effect (and (not (at-ferry ?from)) (at-ferry ?to)))
	(:action board :parameters (?c - car ?p - port)
		:precondition (and (at ?c ?p) (at-ferry ?p)) :effect (and (not (at ?c ?p)) (on ?c)))
	(:action debark :parameters (?c - car ?p - port)
		:precondition (and (on ?c) (at-ferry ?p)) :effect (and (not (on ?c)) (at ?c ?p))))`

func ferry(program string) *pseudo.Tree {
	return testkit.Must(pseudo.Parse(testkit.Must(translator.ParseDomain("ferry", ferryDomain)), "program", program))
}

func ExamplePlanner() {
	source, err := export.Planner(ferry(`
for car, dest where goal at(car, dest) and not at(car, dest):
    find src where at(car, src)
    travel at-ferry to src
    board(car, src)
    travel at-ferry to dest
    debark(car, dest)
`), export.Python)
	if err != nil {
		panic(err)
	}
	fmt.Println(regexp.MustCompile(`def solve.*(\n .*)*`).FindString(source))
	// Output:
	// def solve():
	//     for car in cars:
	//         for dest in ports.where(at.wanted, car, ANY):
	//             if not at(car, dest):
	//                 src = ports.find(at, car, ANY)
	//                 if src == NONE:
	//                     continue
	//                 at_ferry.travel(src)
	//                 board(car, src)
	//                 at_ferry.travel(dest)
	//                 debark(car, dest)
}

func ExampleDot() {
	fmt.Print(export.Dot(ferry(`
for car where on(car):
    find dest where goal at(car, dest)
    repeat:
        ??
    until can debark(car, dest)
    if on(car):
        break
`)))
	// Output:
	// digraph program {
	//   node [shape=box, fontname="Helvetica"];
	//   edge [fontname="Helvetica"];
	//   n1 [label="start", shape=oval];
	//   n2 [label="for car where on(car)", shape=hexagon];
	//   n1 -> n2;
	//   n3 [label="find dest where goal at(car, dest)", shape=hexagon];
	//   n2 -> n3 [label="next"];
	//   n4 [label="repeat", shape=oval];
	//   n3 -> n4 [label="found"];
	//   n5 [label="??", shape=box];
	//   n4 -> n5;
	//   n6 [label="until can debark(car, dest)", shape=hexagon];
	//   n5 -> n6;
	//   n6 -> n4 [label="no"];
	//   n7 [label="if on(car)", shape=hexagon];
	//   n6 -> n7 [label="yes"];
	//   n7 -> n2 [label="no"];
	//   n3 -> n2 [label="none"];
	//   n8 [label="end", shape=oval];
	//   n7 -> n8 [label="yes"];
	//   n2 -> n8 [label="done"];
	// }
}

func TestFlowchartsKeepNamesInsideTheirLabels(t *testing.T) {
	statement := regexp.MustCompile(`^  (n\d+ \[label="([^"\\]|\\["\\n])*", shape=\w+\]|n\d+ -> n[1-9]\d*( \[label="\w+"\])?);\n$`)
	for seed := range 100 {
		lines := slices.Collect(strings.Lines(export.Dot(randomTree(yard(), seed))))
		for _, line := range lines[3 : len(lines)-1] {
			if !statement.MatchString(line) {
				t.Fatalf("seed %d: %q", seed, line)
			}
		}
	}
}

const nestedExits = `outer: for each car:
    part:
        for each port:
            if at(car, port):
                continue outer
            if at-ferry(port):
                break part
        stop
    board(car, ??)`

func TestFlowchartsFollowNamedExits(t *testing.T) {
	chart := export.Dot(ferry(nestedExits))
	for _, want := range []string{`n2 [label="outer: for each car"`, `n4 -> n2 [label="yes"]`, `n6 [label="board(car, ??)"`, `n5 -> n6 [label="yes"]`} {
		if !strings.Contains(chart, want) {
			t.Errorf("no %s in\n%s", want, chart)
		}
	}
}

func TestFlowchartsShowGoalPatterns(t *testing.T) {
	const header = "for x, y in node where goal load(x) + 1 <= load(y)"
	chart := export.Dot(testkit.Must(pseudo.Parse(grid(), "program", header+":\n    if load(x) < goal (load(x) >= _):\n        draw(x)")))
	for _, want := range []string{"where goal load(x) + 1 <= load(y)", "if load(x) < goal (load(x) >= _)"} {
		if !strings.Contains(chart, want) {
			t.Errorf("no %s in\n%s", want, chart)
		}
	}
}

func TestHolesAreRefused(t *testing.T) {
	for _, hole := range []string{"??", "if ??:\n    pass", "board(car, ??)"} {
		_, err := export.Planner(ferry("var car = first car\n"+hole), export.Go)
		if !errors.Is(err, export.ErrHole) || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%s: got %v", hole, err)
		}
	}
}

func TestPythonsLimitsOnNesting(t *testing.T) {
	t.Parallel()
	const problem = "(define (problem p) (:objects c - car) (:init (on c)) (:goal (and)))"
	for header, limit := range map[string]int{"for x%d in car:": 20, "if %d >= 0:": 97} {
		nested := func(depth int) *pseudo.Tree {
			var text strings.Builder
			for i := range depth {
				fmt.Fprintf(&text, "%*s"+header+"\n", i, "", i)
			}
			return ferry(fmt.Sprintf("%s%*spass", &text, depth, ""))
		}
		if got := toolchains[0].run(t, nested(limit), []string{problem})[0]; got.Status != 0 {
			t.Errorf("%s: %v", header, got)
		}
		if _, err := export.Planner(nested(limit+1), export.Python); err == nil {
			t.Errorf("%s: no error past the limit", header)
		}
	}
}

// The other tests cover the full runtimes; this one has none of their optional parts.
func TestSmallestRuntime(t *testing.T) {
	t.Parallel()
	tree := ferry("for car, port:\n    debark(car, port)")
	const problem = "(define (problem p) (:objects c - car a b - port) (:init (on c) (at-ferry b)) (:goal (at c b)))"
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		source := strings.ToLower(testkit.Must(export.Planner(tree, c.Language)))
		for _, part := range []string{"travel", "wanted", "stuck", "increase", "sail", "indexes", "stratum", "spelling", "expansion"} {
			if strings.Contains(source, part) {
				t.Errorf("the planner mentions %q", part)
			}
		}
		if c.checkedOnly(t, tree) {
			return
		}
		if got := c.run(t, tree, []string{problem})[0]; !got.matches([]byte("(debark c b)\n; cost = 1 (unit cost)\n")) {
			t.Error(got)
		}
	})
}

// rareTurns is a program that does what random ones seldom do, and random maps for it.
func rareTurns() (tree *pseudo.Tree, problems []string) {
	d := testkit.Must(translator.ParseDomain("yard", string(testkit.Must(os.ReadFile("testdata/yard.pddl")))))
	tree = testkit.Must(pseudo.Parse(d, "tour", `
# Long routes, some of them equally short.
for p in place, x in thing:
    travel in(x) to p
    travel walker to p
    toggle(p)
    find far in place where reachable in(x, far) maximizing distance in(x, far)
    travel in(x) to far
# A body that falsifies the outer part of its guard.
for a, b in place where open(a) and road(a, b):
    toggle(a)
# A best match whose value does not depend on its last variable.
if some a, b in place where road(a, b) maximizing toll(a):
    note(a)
    note(b)
# An effect on an undefined number: only c0 has a load.
for x in thing:
    weigh(x)
# A body that moves its variables, and jumps out of both loops.
for a in place, b in reversed place:
    previous b
    if road(a, b) or not next a:
        continue
    note(b)
    if open(a):
        break
`))
	for seed := range 60 {
		r := random.New(d, seed)
		var facts strings.Builder
		for p := range 9 {
			fmt.Fprintf(&facts, "(open p%d) (= (toll p%d) %d) ", r.IntN(9), p, p)
			fmt.Fprintf(&facts, "(road p%d p%d) (road p%d p%d) ", p, r.IntN(9), p, r.IntN(9))
			fmt.Fprintf(&facts, "(hook c%d p%d p%d) (hook c%d p%d p%d)\n", r.IntN(3), p, r.IntN(3), r.IntN(3), r.IntN(3), r.IntN(3))
		}
		problem := `(define (problem map) (:objects p0 p1 p2 - dock p3 p4 p5 p6 p7 p8 - place t - truck c0 c1 c2 - crate)
			(:init (= (load c0) 1) (walker p4) (in t p0) (in c0 p1) (in c1 p2) (in c1 p0) ` + facts.String() + `) (:goal (and)))`
		problems = append(problems, problem)
	}
	return tree, problems
}

func TestRareTurnsOnRandomMaps(t *testing.T) {
	t.Parallel()
	tree, problems := rareTurns()
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		if c.Language != export.CPP { // which has them in its build of the random programs
			c.agrees(t, tree, problems)
		}
	})
}

func TestVariablesOfAnEmptyTypeAreNoObject(t *testing.T) {
	t.Parallel()
	d := testkit.Must(translator.ParseDomain("yard", string(testkit.Must(os.ReadFile("testdata/yard.pddl")))))
	tree := testkit.Must(pseudo.Parse(d, "empty", `
var t = first truck
var c = last crate
note(t)
if t is c:
    ring()
if index t == index c and not next t:
    note(home)
`))
	got := toolchains[0].run(t, tree, []string{"(define (problem empty) (:goal (and)))"})[0]
	if !got.matches([]byte("(note home)\n; cost = 1 (general cost)\n")) {
		t.Error(got)
	}
}
