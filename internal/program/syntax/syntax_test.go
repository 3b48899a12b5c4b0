package syntax_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/parser"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/translator"
)

func yard() *pointers.Domain {
	return testkit.Must(translator.ParseDomain("yard", `(define (domain yard) (:types crate place)
	(:predicates (at ?c - crate ?p - place) (crane-at ?p - place) (marked ?c - crate))
	(:action swing :parameters (?a ?b - place) :precondition (crane-at ?a) :effect (and (not (crane-at ?a)) (crane-at ?b)))
	(:action mark :parameters (?c - crate) :precondition (not (marked ?c)) :effect (marked ?c)))`))
}

func parse(text string) *syntax.Tree {
	tree, _, err := parser.Parse(yard(), "p", text)
	if err != nil {
		panic(err)
	}
	return tree
}

func ExampleBlock_Walk() {
	sketch := parse("for c, p where at(c, p):\n    mark(??)")
	filled := sketch.Clone()
	for site := range filled.Body.Walk() {
		for term := range site.Terms() {
			if *term == syntax.HoleArg {
				*term = site.Scope[0]
				fmt.Println(printer.Stmt(sketch, sketch.Body[0].Body[0]), "becomes", printer.Stmt(filled, site.Stmt))
			}
		}
	}
	// Output: mark(??) becomes mark(c)
}

// A new row is held to this at once: it fails until lowering has a case for it.
func TestEveryRegularStatementIsReadPrintedAndLowered(t *testing.T) {
	rests := map[syntax.Layout]string{
		syntax.WordAlone:     "",
		syntax.WordVariable:  " p",
		syntax.WordName:      " here",
		syntax.WordTarget:    " outer",
		syntax.WordCondition: " crane-at(p):\n        swing(p, p)",
	}
	for op := range syntax.StmtOps {
		kind := op.Kind()
		if kind.Layout == syntax.Irregular {
			continue
		}
		text := "var p = first place\nouter: loop:\n    " + kind.Word + rests[kind.Layout] + "\n"
		if op == syntax.Goto {
			text += "label here\n"
		}
		if op == syntax.Fail {
			text = "define idle(): true\n\nto make idle():\n    fail\n"
		}
		tree := parse(text)
		if got := tree.Body[1].Body[0].Op; got != op {
			t.Errorf("%s is read as operation %d, not %d", kind.Word, got, op)
		}
		if got := printer.Tree(tree); got != text {
			t.Errorf("%sprints as\n%s", text, got)
		}
	}
}

// Each hole's remark lists the variables that it sees, and then the jumps that may stand there.
const scopes = `
?? # ;
var p = first place
outer: for c where (some q where at(c, q)) and (no r where crane-at(r)):
    ?? # p c q; break, continue, break outer, continue outer
    find d where marked(d)
    ?? # p c q d; break, continue, break outer, continue outer
if (some a where marked(a)) or (some b where marked(b)):
    ?? # p;
elif some e where marked(e):
    ?? # p e;
else:
    ?? # p;
once:
    ?? # p; break once
    break once
repeat:
    find f where marked(f)
    ?? # p f; break, continue
until some g where marked(g)
for p:
    ?? # p; break, continue
?? # p;
`

func TestWhatAStatementSees(t *testing.T) {
	tree := parse(scopes)
	for at := range tree.Body.Walk() {
		if !at.HasHole() {
			continue
		}
		var names, exits []string
		for _, v := range at.Scope {
			names = append(names, tree.Vars[v].Name)
		}
		for _, exit := range at.Around.Exits() {
			exits = append(exits, printer.Stmt(tree, &exit))
		}
		got := strings.TrimSpace(strings.Join(names, " ") + "; " + strings.Join(exits, ", "))
		if got != at.Stmt.Remark {
			t.Errorf("line %d sees %q, want %q", at.Stmt.Line, got, at.Stmt.Remark)
		}
	}
}

// The parser and lowering go through a Scope, and repair through Walk.
func TestLoweringHoldsTheVariablesThatWalkSees(t *testing.T) {
	d, compared := yard(), 0
	for seed := range 300 {
		tree := (*syntax.Tree)(random.New(d, seed).Tree())
		p, origins, err := lower.Mapped(tree)
		if err != nil {
			t.Fatal(err)
		}
		for at := range tree.Body.Walk() {
			if at.Stmt.Op != syntax.Act {
				continue
			}
			line := slices.Index(origins.Lines, lower.Origin{Stmt: at.Stmt, Core: at.Stmt})
			var held []pointers.Term
			for pointer := range p.Pointers {
				if v, ok := origins.Var(line, pointer); ok {
					held = append(held, v)
				}
			}
			slices.Sort(held)
			if seen := slices.Sorted(slices.Values(at.Scope)); !slices.Equal(held, seen) {
				t.Fatalf("seed %d: line %d holds %v, and its statement sees %v", seed, line, held, seen)
			}
			compared += len(held)
		}
	}
	if compared < 1000 {
		t.Errorf("only %d variables were compared", compared)
	}
}

func TestWhatABlockChanges(t *testing.T) {
	for _, c := range []struct {
		body           string
		affects, moves bool
	}{
		{"for c: mark(c)", false, false},
		{"swing(q, q)", true, false},
		{"travel crane-at to q", true, false},
		{"next q", false, false},
		{"p = q", true, true},
		{"if next p: pass", true, true},
		{"for p: pass", true, true},
	} {
		tree := parse("var p, q = first place\nif crane-at(p):\n    " + c.body)
		guarded, p := tree.Body[1], tree.Body[0].Binders[0].Var
		changes := syntax.ChangesOf(tree.Domain, guarded.Body)
		if affects, moves := changes.Affect(guarded.Cond), changes.Moves(p); affects != c.affects || moves != c.moves {
			t.Errorf("%s: affects the guard: %v; moves p: %v", c.body, affects, moves)
		}
	}
}

func TestWhatCallsAndMarksChange(t *testing.T) {
	const rest = "\nmark seen(p)\nlevel() = 0\nto f(): pass\ndefine idle(): true\nto make idle(): pass"
	for _, c := range []struct {
		guard, body string
		affects     bool
	}{
		{"seen(p)", "unmark seen(p)", true},
		{"seen(p)", "level = 1", false},
		{"level + 1 > 2", "level = 1", true},
		{"n * 2 > 2", "n = 1", true},
		{"n > 2", "f()", false},
		{"crane-at(p)", "n = 1 + idle()", false},
		{"crane-at(p)", "f()", true},
		{"crane-at(p)", "n = f()", true},
		{"crane-at(p)", "var m = f()", true},
		{"seen(p)", "undo", true},
		{"seen(p)", "make idle()", true},
		{"at(_, p)", "f()", false},
		{"idle()", "swing(p, p)", true},
		{"idle()", "n = 1", false},
	} {
		tree := testkit.Must(parser.Read(yard(), "p", "var p = first place, n = 0\nif "+c.guard+": "+c.body+rest))
		guarded := tree.Body[2]
		if got := syntax.ChangesOf(tree.Domain, guarded.Body).Affect(guarded.Cond); got != c.affects {
			t.Errorf("%s affects %s: %v", c.body, c.guard, got)
		}
	}
}

// The parser makes no such trees, but an edit may.
func TestCheckRefusesWrongCallsAndHeads(t *testing.T) {
	const text = "var p = first place\nf(p, 1)\nmark seen(p)\nto f(q in place, n in number): pass\nto make at(c, q): pass"
	for want, damage := range map[string]func(b syntax.Block){
		"g is not defined":                  func(b syntax.Block) { b[1].Cond.Name = "g" },
		"wrong number of arguments (1)":     func(b syntax.Block) { b[1].Cond.Subs = b[1].Cond.Subs[:1] },
		"argument 1 of f must be an object": func(b syntax.Block) { b[1].Cond.Subs[0] = b[1].Cond.Subs[1] },
		"argument 2 of f must be a number":  func(b syntax.Block) { b[1].Cond.Subs[1] = b[1].Cond.Subs[0] },
		"crane-at is no mark":               func(b syntax.Block) { b[2].A.Func = 1 },
		"f is defined twice":                func(b syntax.Block) { b[4] = b[3].Clone() },
		"p is used outside its scope":       func(b syntax.Block) { b[3].Body = syntax.Block{b[2].Clone()} },
		"a variable of its own":             func(b syntax.Block) { b[4].Cond.A.Args[1] = b[4].Cond.A.Args[0] },
	} {
		tree := testkit.Must(parser.Read(yard(), "p", text))
		damage(tree.Body)
		if err := tree.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFindGuardsTheRestOfItsBlockAndClosesItsLabels(t *testing.T) {
	tree := parse("label before\nfind c where marked(c)\nlabel after\nmark(c)")
	if got := tree.Body.OpenLabels(); !slices.Equal(got, []string{"before"}) {
		t.Errorf("the open labels are %v", got)
	}
	find := slices.Collect(tree.Body.Walk())[1]
	if got := find.Guarded(); !slices.Equal(got, tree.Body[2:]) {
		t.Errorf("it guards %d statements", len(got))
	}
}

func TestCheckRefusesAVariableWithinItsOwnScope(t *testing.T) {
	for _, text := range []string{
		"for c in crate:\n    for d in crate: pass",
		"for c where some d where marked(d) and marked(c): pass",
		"find c, d where marked(c) and marked(d)",
	} {
		tree := parse(text)
		for at := range tree.Body.Walk() {
			for i := range at.Binders() {
				at.Binders()[i].Var = 0
			}
		}
		if err := tree.Check(); err == nil || !strings.Contains(err.Error(), "c is introduced within its own scope") {
			t.Errorf("%q with one variable: %v", text, err)
		}
	}
}
