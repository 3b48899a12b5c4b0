package pseudo_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/program/parser"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

var softWords = strings.Fields(`def procedure function define return mark unmark make choose fail try undo keep this
	count sum preferring leads from along costing by moves number _`)

// shape describes a tree exactly, but for the names of its variables and their numbers.
func shape(tree *syntax.Tree) string {
	var out strings.Builder
	numbers := map[pointers.Term]int{}
	name := func(t pointers.Term) string {
		if !t.IsVar() {
			return fmt.Sprint("c", t)
		}
		if numbers[t] == 0 {
			numbers[t] = len(numbers) + 1
		}
		return fmt.Sprint("v", numbers[t], ":", tree.Vars[t].Type)
	}
	operand := func(o ram.Operand) string { // marks come in the order in which they are written
		if fn := tree.Domain.Functions[o.Func]; fn.Mark {
			return fmt.Sprint(o.View, fn)
		}
		return fmt.Sprint(o.View, o.Func, o.Schema, o.Number())
	}
	for at := range tree.Body.Walk() {
		if s, c := at.Stmt, at.Cond; c == nil {
			fmt.Fprint(&out, "\n", at.Depth, s.Op, len(s.Body), s.Name, operand(s.A))
		} else {
			fmt.Fprint(&out, " (", c.Op, c.Rel, len(c.Subs), c.Name, operand(c.A), operand(c.B), ")")
		}
		for _, b := range at.Binders() {
			fmt.Fprint(&out, " ", name(b.Var), b.Down)
		}
		for t := range at.Terms() {
			fmt.Fprint(&out, " ", name(*t))
		}
	}
	return out.String()
}

// With any soft keyword for W, each of these means what it does with an ordinary name.
var namesakes = []struct{ domain, program string }{
	{"(:types W) (:predicates (W ?x - W)) (:action W :parameters (?x - W) :effect (W ?x))", `
W: for W in W where W(W) and not W (W) or goal W(W) or can W(W):
    W(W)
    W (W)
    if W == W: W(W)
    continue W
for each W: W(W)
find W, y where W(W) and W is not y and W < y
W:
    var W = first W, z = last W
    W = z
    W = first
    next W
    for W: break W
label W
goto W`},
	{"(:predicates (W)) (:action W :effect (W))", `
W
W()
if W: W
elif not W and W or W: W ()
else: W
repeat: W
until W
find x where W`},
	{"(:functions (W) (f ?x)) (:action a :effect (increase (W) 1))", `
if W > W and 1 < W and W: a
find x where W minimizing W
while some x where f(x) < W maximizing W: a`},
	{"(:constants W) (:predicates (at ?x)) (:action go :parameters (?a ?b) :precondition (at ?a) :effect (and (not (at ?a)) (at ?b)))", `
go(W, W)
travel at to W
var x = W
if x == W and W != x: x = W`},
	{"(:predicates (W ?x)) (:action go :parameters (?a ?b) :precondition (W ?a) :effect (and (not (W ?a)) (W ?b)))", `
find x where reachable W(x) minimizing distance W(x)
travel W to x
make W(x)
to make W(a) by moves from W(b): go(b, a)
to make not W(W): fail
to f(W): return count W where W(W)`},
	{"(:types W) (:predicates (W ?x ?y - W)) (:functions (f ?x - W)) (:action W :parameters (?x - W) :effect (W ?x ?x))", `
find W in W preferring W(W, W), W == first minimizing f(W), distance from W to W along W
if W leads from W to W along (W, y where W(W, y) costing f(W)): W(W)
var n = sum f(W) for W where W(W, W)
var m = count W in W
to make W(W, y):
    choose W preferring W(W, y)
    W(W)
    return`},
	{"(:functions (W ?x)) (:action a :parameters (?x) :effect (increase (W ?x) 1))", `
var n = sum W(x) for x where W(x) > 1
var W = 0
W += W * W - W
find x where W preferring W minimizing W, W maximizing W
to f(W): return W
define g(W): W + 1`},
}

func TestSoftKeywordsAreNamesToo(t *testing.T) {
	for _, c := range namesakes {
		read := func(word string) (*syntax.Tree, string) {
			d := testkit.Must(translator.ParseDomain("d", "(define (domain d) "+strings.ReplaceAll(c.domain, "W", word)+")"))
			text := strings.ReplaceAll(c.program, "W", word)
			tree, err := parser.Read(d, "p", text)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			again, err := parser.Read(d, "printed", printer.Tree(tree))
			if err != nil {
				t.Fatalf("%v in\n%s", err, printer.Tree(tree))
			}
			return tree, strings.ReplaceAll(shape(tree)+shape(again), word, "W") // loops and labels have names
		}
		_, want := read("plain")
		for _, word := range softWords {
			if tree, got := read(word); got != want {
				t.Fatalf("with %q, read\n%s\nas\n%s", word, c.program, printer.Tree(tree))
			}
		}
	}
}

// wordy is the depot with soft keywords for all of its names.
func wordy(seed int) *pointers.Domain {
	r, plain := random.New(depot(), seed), depot()
	d := &pointers.Domain{
		Types: slices.Clone(plain.Types), Constants: slices.Clone(plain.Constants),
		Functions: slices.Clone(plain.Functions), Schemas: slices.Clone(plain.Schemas),
	}
	words := softWords[:len(softWords)-1] // a constant called "_" would leave no blank
	for i, w := range r.Perm(len(words)) {
		if i < len(d.Types) {
			d.Types[i].Name = words[w]
		}
		if i < len(d.Functions) {
			d.Functions[i].Name = words[w]
		}
		if i < len(d.Schemas) {
			d.Schemas[i].Name = words[w]
		}
		d.Constants[0].Name = words[w]
	}
	return d
}

func TestPrintThenParseKeepsProceduresAndMethods(t *testing.T) {
	statements, conditions := map[syntax.StmtOp]bool{}, map[syntax.CondOp]bool{}
	for seed := range *rounds / 2 {
		r := inputs(seed)
		if seed%3 == 0 {
			r = random.New(wordy(seed), seed)
		}
		d := r.Instance().Domain
		tree := (*syntax.Tree)(r.WithMethods().Tree())
		text := printer.Tree(tree)
		if err := tree.Check(); err != nil {
			t.Fatalf("seed %d: %v in\n%s", seed, err, text)
		}
		parsed, err := parser.Read(d, "printed", text)
		if err != nil {
			t.Fatalf("seed %d: %v in\n%s", seed, err, text)
		}
		if got, want := shape(canonical(parsed)), shape(canonical(tree)); got != want {
			t.Fatalf("seed %d: printed\n%s\nand then\n%s\n%s", seed, text, printer.Tree(parsed), firstDifference(got, want))
		}
		for at := range tree.Body.Walk() {
			statements[at.Stmt.Op] = true
			if at.Cond != nil {
				conditions[at.Cond.Op] = true
			}
		}
	}
	for op := syntax.Let; op <= syntax.Fail; op++ {
		if !statements[op] {
			t.Errorf("no tree had statement %d", op)
		}
	}
	for op := syntax.Relates; op <= syntax.Maximize; op++ {
		if !conditions[op] && op != syntax.Bind && op != syntax.Truth {
			t.Errorf("no tree had condition %d", op)
		}
	}
}

func firstDifference(got, want string) string {
	wanted := strings.Split(want, "\n")
	for i, line := range strings.Split(got, "\n") {
		if i >= len(wanted) || line != wanted[i] {
			return fmt.Sprintf("statement %d is\n%s, not\n%v", i, line, wanted[min(i, len(wanted)-1)])
		}
	}
	return "it ends too soon"
}

// canonical removes the differences that text does not show.
func canonical(tree *syntax.Tree) *syntax.Tree {
	for s := range tree.Body.Each {
		if s.Cond == nil {
			continue
		}
		s.Cond = s.Cond.Rewrite(func(c *syntax.Cond) *syntax.Cond {
			switch c.Op {
			case syntax.And:
				return syntax.All(c.Subs...)
			case syntax.Or:
				return syntax.Any(c.Subs...)
			}
			return c
		})
		if s.Op == syntax.While && len(s.Cond.Conjuncts()) == 0 {
			s.Cond = nil
		}
		if s.Op == syntax.Definition && s.Cond.Op == syntax.Holds {
			s.Cond.Op = syntax.Value // a fluent alone
		}
	}
	return tree
}

func TestHolesMayStandInEveryNode(t *testing.T) {
	for seed := range *rounds / 4 {
		r := inputs(seed).WithMethods()
		tree := (*syntax.Tree)(r.Tree())
		for at := range tree.Body.Walk() {
			c, op := at.Cond, at.Stmt.Op
			switch {
			case c == nil || op == syntax.Method || op == syntax.Hop || !r.OneIn(6):
			case c.Op == syntax.Leads && r.OneIn(2):
				c.Var = syntax.HoleArg
			case len(c.A.Args) > 0 && c.A.View != ram.Register && c.Op != syntax.Compare:
				c.A.Args[0] = syntax.HoleArg
			case c.Op.Kind().Number && op != syntax.Make:
				*c = syntax.Cond{Op: syntax.Unknown}
			}
		}
		text := printer.Tree(tree)
		if _, _, err := parser.Parse(depot(), "printed", text); err != nil {
			t.Fatalf("seed %d: %v in\n%s", seed, err, text)
		}
	}
}
