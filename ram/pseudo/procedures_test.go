package pseudo_test

import (
	"strings"
	"testing"

	"bfgp/internal/program/expand"
	"bfgp/internal/program/parser"
	"bfgp/internal/program/printer"
	"bfgp/internal/testkit"
	"bfgp/pointers"
)

// reprinted reads a text without lowering it, and checks that what it prints is printed again as it is.
func reprinted(t *testing.T, d *pointers.Domain, text string) string {
	t.Helper()
	tree, err := parser.Read(d, "p", text)
	if err != nil {
		t.Errorf("%v in\n%s", err, text)
		return ""
	}
	printed := printer.Tree(tree)
	again, err := parser.Read(d, "printed", printed)
	if err != nil {
		t.Errorf("%v in\n%s", err, printed)
	} else if got := printer.Tree(again); got != printed {
		t.Errorf("printed\n%sand then\n%s", printed, got)
	}
	return printed
}

const everything = `var n = 0
for c, p where goal in(c, p):
    make in(c, p)
    n = n + load(c) * 2
    mark seen(c)
    depth(c) = (n - 1) / (2 - n)
find t, p where in(t, p) preferring marked(t), free(p) minimizing load(t), n maximizing depth(t)
var h = height(p, n + 1)
var total = sum load(c) for c in crate where seen(c) and in(c, _)
if (count c where marked(c)) > 2 and can lift(_, _, p):
    try
    lift(t, _, p)
    undo
    keep
while some q where q leads from p to home along "next":
    drive(t, p, q)
    unmark seen(t)
if distance from p to home along (x, y where next(x, y) and free(y) costing crowd(y) + 1) < 3:
    height(home, ??)

to height(p, k in number):
    if k == 0:
        return
    find q where next(p, q)
    return height(q, k - 1)

define free(p): no x where in(x, p)
define crowd(p): count x where in(x, p)

to make in(c, p):
    choose t preferring holds(t, c)
    make not marked(c)
    make free(p)
    put(c, p)
to make in(t, there) by moves from in(t, here):
    drive(t, here, there)

to make not marked(x):
    wipe(x)

to make free(p in place):
    fail
`

func TestEveryNodeHasItsSpelling(t *testing.T) {
	if got := reprinted(t, depot(), everything); got != everything {
		t.Errorf("prints as\n%s", got)
	}
}

func TestAMarkThatIsNoLongerWrittenIsStillDeclared(t *testing.T) {
	tree := testkit.Must(parser.Read(depot(), "p", "for c in crate:\n  if seen(c) and level > 0: mark(c)\n  mark seen(c)\n  level() = 1"))
	tree.Body[0].Body = tree.Body[0].Body[:1]
	if text := printer.Tree(tree); reprinted(t, depot(), text) != text {
		t.Errorf("prints as\n%s", text)
	}
}

func TestExpandedTreesAreReadable(t *testing.T) {
	tree := testkit.Must(parser.Read(depot(), "p", `for t in truck: make in(t, home)
find c in crate minimizing load(c) + 1
to make in(t, there) by moves from in(t, here):
    make marked(t)
    drive(t, here, there)
to make marked(x): mark(x)`))
	text := printer.Tree(expand.Tree(tree))
	for _, want := range []string{"(let best = ", "(1 if not marked(t) else 0)"} {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q in\n%s", want, text)
		}
	}
}

var nearSpellings = []struct{ name, text, want string }{
	{"def", "def f(x: crate, n): return -n", "to f(x in crate, n in number):\n    return 0 - n\n"},
	{"counters", "n = 0\nn += 1\nn *= n-1\nw() = n\nw -= 1", "var n = 0\nn = n + 1\nn = n * (n - 1)\nw() = n\nw() = w - 1\n"},
	{"flags", "var a, b = false\nif a: b = true", "var a = 0\nvar b = a\nif a != 0:\n    b = 1\n"},
	{"called totals", "if count(x where marked(x)) > sum(load(x) + 1 for x): pass", "if (count x where marked(x)) > (sum (load(x) + 1) for x):\n    pass\n"},
	{"a meaning below", "define f(x):\n  return marked(x)\n    or load(x) > 1", "define f(x): marked(x) or load(x) > 1\n"},
	{"a meaning after =", "define f(x) = load(x)", "define f(x): load(x)\n"},
	{"makes", "make \"stop\" and not \"stop\"\nto make \"stop\": find()\nto make not \"stop\": pass",
		"make \"stop\" and not \"stop\"\n\nto make stop(): find()\n\nto make not stop():\n    pass\n"},
	{"a block with no break", "setup:\n  find()", "setup:\n    find()\n"},
	{"keys below", "find x where marked(x)\n  preferring in(x, home)\n  minimizing load(x)", "find x where marked(x) preferring in(x, home) minimizing load(x)\n"},
	{"keys are the outer search's", "find x where no y where in(x, y) preferring no z where holds(z, x) minimizing load(x)",
		"find x where (no y where in(x, y)) preferring (no z where holds(z, x)) minimizing load(x)\n"},
	{"one plain key each", "find x where some y where marked(y) minimizing load(y) maximizing load(x)",
		"find x where (some y where marked(y) minimizing load(y)) maximizing load(x)\n"},
	{"a variable called _", "for _ in crate: mark(_)", "for x in crate:\n    mark(x)\n"},
	{"holes", "var n = ??\nmake ??\nfind x in crate preferring ?? minimizing ??\nif ?? leads from ?? to home along ?? and ?? < n: mark m(??)",
		"var n = ??\n??\nfind x in crate preferring ?? minimizing ??\nif ?? leads from ?? to home along (x2 in place, y in place where ??) and ?? < n:\n    mark m(??)\n"},

	{"types up a chain of calls", "for x: f(x)\nto f(a): g(a)\nto g(b):\n  f(b)\n  put(b, home)",
		"for x in crate:\n    f(x)\n\nto f(a in crate):\n    g(a)\n\nto g(b):\n    f(b)\n    put(b, home)\n"},
	{"types down into a mark", "for c in crate, t in truck:\n  f(c)\n  f(t)\nfor x where m(x): pass\nto f(a): mark m(a)",
		"for c in crate, t in truck:\n    f(c)\n    f(t)\nfor x in thing where m(x):\n    pass\n\nto f(a in thing):\n    mark m(a)\n"},
	{"numbers by their arguments", "f(1, 2)\nto f(a, b):\n  var c = a\n  if c < b: c = b\n  f(c, ??)",
		"f(1, 2)\n\nto f(a in number, b in number):\n    var c = a\n    if c < b:\n        c = b\n    f(c, ??)\n"},
	{"a copy of a parameter", "for c in crate: f(c)\nto f(a):\n  var b = a\n  wipe(b)",
		"for c in crate:\n    f(c)\n\nto f(a in thing):\n    var b = first thing\n    b = a\n    wipe(b)\n"},
	{"make is not narrowed", "for x: make in(x, home)\nto make in(c, p): put(c, p)", "for x in thing: make in(x, home)\n\nto make in(c, p): put(c, p)\n"},
}

func TestNearSpellingsAndInferredTypes(t *testing.T) {
	for _, c := range nearSpellings {
		if got := reprinted(t, depot(), c.text); got != c.want {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, c.want)
		}
	}
}

func TestMistakesInProceduresAreExplained(t *testing.T) {
	const method = "\nto make marked(x): mark(x)"
	for _, c := range []struct{ text, want string }{
		{"for c in crate:\n  mark seen(c)\n  if sen(c): pass", `p:3:6: unknown predicate or fluent "sen"; did you mean "seen"?`},
		{"define free(x): marked(x)\nif some x where fre(x): pass", `did you mean "free"?`},
		{"to tidy(): pass\ntidi()", `p:2:1: unknown action "tidi"; did you mean "tidy"?`},
		{"for c in crate: mark marked(c)", `p:1:22: marked belongs to the domain, and only the domain's actions change atoms and numbers; give a mark a name of its own, such as "my-marked"`},
		{"for c in crate: load(c) = 1", "load belongs to the domain"},
		{"for c in crate: mark c", `c is a variable or a constant; a mark has a name of its own, as in "mark seen(c)"`},
		{"mark a\na() = 1", `p:2:1: a is written both with "mark"`},
		{"mark a\na = 1", `p:2:1: a is written both with "mark"`},
		{"mark a(home)\nmark a", "p:2:6: wrong number of arguments (0) for a"},
		{"mark a(1)", "only a variable or a constant can stand here"},
		{"var n = 0\nmark a(n)", "p:2:8: this is a number, but argument 1 of a needs an object"},
		{"mark a(_)", `p:1:1: "_" stands only for`},
		{"mark a\nif goal a: pass", "a is a mark, and no goal has one"},
		{"if load(_) > 1: pass", `"_" stands only for`},
		{"if goal load(_) > 1: pass", `"_" stands only for a number`},
		{"to f(): pass\nto F(): pass", "p:2:4: F is defined twice"},
		{"to put(): pass", "put is an action of the domain"},
		{"define marked(x): true", "marked is already a predicate"},
		{"to f(x, x): pass", "x is listed twice"},
		{"if true:\n  to f(): pass", "p:2:3: a procedure, a method or a definition stands at the top level"},
		{"to f(x): pass\nf()", "p:2:1: wrong number of arguments (0) for f(x)"},
		{"to f(x): mark(x)\nf(1)", "p:2:3: this is a number, but argument 1 of f needs an object"},
		{"to f(x): return x\nf(home)", "p:2:3: home is an object, but argument 1 of f needs a number"},
		{"to f(x): mark(x)\nf(home)", "p:2:3: home has type place, but argument 1 of f needs type thing"},
		{"var n = 0\nto f(): n += 1", `p:2:9: "n" is out of scope here: a procedure`},
		{"to f(): return 1\nif f(): pass", `p:2:1: f is a procedure, and may act; take its result first with "var n = f(…)"`},
		{"to f(): return 1\nvar n = f() + 1", "f is a procedure"},
		{"to f(x): return marked(x) and true", "this is a condition"},
		{"define f(): true\nf()", "f is not an action"},
		{"define f(x):\n  if marked(x): return 1", `statements go in a procedure`},
		{"define f(n): f(n-1)", `put spaces around "-"`},
		{"var n = 0\nnext n", "n is a number, and an object is needed"},
		{"var n = 0\nmark(n)", "n is a number, but argument 1 of mark needs an object"},
		{"for c in crate: c += 1", "c is an object, but this assignment needs a number"},
		{"if count x where load(x) > 2: pass", `write "(count x where CONDITION) > 2"`},
		{"choose c in crate", `"choose" stands only in a method`},
		{"to f(): fail", `"fail" stands only in a method`},
		{"return", `"return" stands only in a procedure or a method`},
		{"to make marked(x): try", `"try" cannot stand in a method`},
		{"label a\nto make marked(x): goto a", `"goto" cannot stand in a method`},
		{"label a\nto f(): goto a", "within the same procedure"},
		{"try:\n  find()", `"try" stands alone, with no colon`},
		{"for c in crate: make marked(c)", `there is no method for marked; write "to make marked(…):"`},
		{"for c in crate: make not marked(c)" + method, "there is no method for not marked"},
		{"for t in truck: make in(t, home)\nto make in(c, p): put(c, p)", "no method for in fits the types"},
		{"for c in crate: make load(c) > 1", "only an atom or a named condition"},
		{"make marked(_)" + method, `"make" takes a "_" only in a method`},
		{"for c in crate: make(marked(c))", `write "make" with a space after it`},
		{"to make in(c, home): pass", "home is a constant"},
		{"to make next(p, p): pass", "p is listed twice"},
		{"define f(n): n > 1\nto make f(n): pass", "its arguments are objects"},
		{"to make next(a, b) by moves from next(b, a): pass", "the same atom with one new variable"},
		{"to make not in(a, b) by moves from in(a, c): pass", `with no "not"`},
		{"define e(a, b): next(a, b) and far(a)\ndefine far(a): distance from a to home along e > 1", "p:2:1: the edges of this path depend on far"},
		{"if distance from home to home along marked > 1: pass", "wrong number of arguments (2) for marked"},
		{"if distance from home to home along (x where true) > 1: pass", "an edge has two ends"},
		{"var n = 1" + strings.Repeat(" * 2", 1000), "over 200 operators in a row"},
		{"var n = " + strings.Repeat("count x where 1 < ", 1000) + "2", "nests over 200 levels"},
	} {
		if _, err := parser.Read(depot(), "p", c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}
