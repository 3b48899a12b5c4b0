package pseudo_test

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/docs"
	"bfgp/internal/files/source"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

var spellings = []struct{ name, text, want string }{
	{"tabs, CRLF, BOM", "\uFEFFfor c in crate:\r\n\tmark(c)\r\n", "for c in crate:\n    mark(c)\n"},
	{"pasted", "  for c in crate :\r \u00a0\u00a0mark( c )  \r", "for c in crate:\n    mark(c)\n"},
	{"case and question marks", "for ?c in CRATE: Mark(?c)", "for c in crate:\n    mark(c)\n"},
	{"each", "for each crate: mark(crate)", "for each crate:\n    mark(crate)\n"},
	{"narrowest type", "for x where marked(x): put(x, home)", "for x where marked(x):\n    put(x, home)\n"},
	{"type from a partner", "var p = first place\nfind q where q != p", "var p = first place\nfind q in place where q != p\n"},
	{"equality across types", "find t in truck, x in thing where t = x", "find t in truck, x in thing where t is x\n"},
	{"while true", "while True:\n  find()\n", "loop:\n    find()\n"},
	{"else if", "if \"stop\": stop\nelse if stop(): pass\nelse: ??", "if \"stop\":\n    stop\nelif \"stop\":\n    pass\nelse:\n    ??\n"},
	{"whole atom", "for t in truck: travel in(t, home)", "for t in truck:\n    travel in(t) to home\n"},
	{"a copy", "find p where next(p, p)\nvar q = p", "find p where next(p, p)\nvar q = first place\nq = p\n"},
	{"a name again", "find p where next(p, p)\nfind p where next(home, p)\ncut(p, p)",
		"find p where next(p, p)\nfind p2 where next(home, p2)\ncut(p2, p2)\n"},
	{"continued lines", "find a,\n  b where\n  next(a,\n    b\n)\n  and a != b\nfind()", "find a, b where next(a, b) and a != b\nfind()\n"},
	{"comments", "#top\nif ??: # why\n  # nothing\n  pass\n# other\nelse:\n  put(??, home) #x\n# end",
		"# top\nif ??:  # why\n    pass\nelse:\n    # nothing\n    # other\n    put(??, home)  # x\n# end\n"},
}

func TestParseAcceptsWhatPeopleType(t *testing.T) {
	for _, c := range spellings {
		tree, err := pseudo.Parse(depot(), "p", c.text)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := tree.String(); got != c.want {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, c.want)
		}
	}
}

var mistakes = []struct{ text, want string }{
	{"# nothing", "p:1:1: the program is empty"},
	{"for c in crate\n  mark(c)", `p:1:15: the line ends too soon: write "for x, y where CONDITION:"`},
	{"for c in crates: pass", `p:1:10: unknown type "crates"; did you mean "crate"?`},
	{"for c in crate: mrak(c)", `p:1:17: unknown action "mrak"; did you mean "mark"?`},
	{"for c in crate: teleport(c)", `p:1:17: unknown action "teleport"; the domain has drive, lift,`},
	{"for box in crate: mark(bxo)", `p:1:24: unknown variable "bxo"`},
	{"mark(crate7)", `p:1:6: unknown variable "crate7"; introduce it with "for"`},
	{"for c in crate: pass\nmark(c)", `p:2:6: "c" is out of scope here`},
	{"if no c where marked(c): mark(c)", `p:1:31: "c" is out of scope here`},
	{"for c in crate: put(c)", "p:1:17: wrong number of arguments (1) for put(crate, place)"},
	{"for c in thing: put(c, home)", "p:1:21: c has type thing, but argument 1 of put needs type crate"},
	{"for c where marked(c): cut(c, c)", "p:1:28: c has type thing, but argument 1 of cut needs type place"},
	{"for c: pass", `p:1:5: nothing tells the type of c; write "c in TYPE"`},
	{"for c, c: mark(c)", "p:1:8: c is listed twice"},
	{"for c where mark(c): pass", `p:1:13: mark is an action, not a predicate; "can mark(…)"`},
	{"for c in crate: marked(c)", "p:1:17: marked is not an action"},
	{"for c where can(mark(c)): pass", `p:1:13: write "can" with a space after it`},
	{"for p, next where next(p, p): pass", `p:1:8: unexpected "next" (a keyword; as a name it needs quotes)`},
	{"find c where marked(c):\n  mark(c)", `p:1:23: unexpected ":": write "find x, y where CONDITION", with no colon`},
	{"find c where marked(c) minimizing 3", "p:1:35: minimizing takes a fluent"},
	{"find c where load(c) ^ 2 > 1", `p:1:22: unexpected "^"`},
	{"find c where load(c) > 99999999999999999999", `p:1:24: the number "99999999999999999999" does not fit in 64 bits`},
	{"find c in crate where nosuch", `p:1:23: unknown predicate or fluent "nosuch"`},
	{"find c in crate where c", "p:1:23: this is not a condition by itself"},
	{"find c in crate where next c", `p:1:1: "next" and "previous" move a variable`},
	{"find c in crate, t in truck where c < t", "p:1:35: c has type crate and t has type truck"},
	{"var n", `or "var n = 0"`},
	{"var c = first crate\nfind c where marked(c)", `p:2:6: c is already a "var"`},
	{"home = first", "p:1:1: home is a constant"},
	{"for c in crate: travel marked(c) to home", "p:1:24: travel cannot change marked"},
	{"for t in truck: travel in(t, home) to home", `p:1:24: argument 2 of in goes after "to"`},
	{"if true:\nfind()", "p:1:9: an indented block must follow"},
	{"find()\n  find()", "p:2:3: this line's indentation matches no block"},
	{"if true:\n\tfind()\n    find()", "p:3:5: this line and the one before it mix tabs and spaces"},
	{"else:\n  find()", `p:1:1: this "else" follows no "if"`},
	{"repeat:\n  find()", `p:1:1: this "repeat:" has no "until`},
	{"find()\nbreak", "p:2:1: there is no loop here"},
	{"loop: break outer", `p:1:1: nothing around this line is named outer; name a loop as in "outer: for`},
	{"outer: loop:\n  break outre", "p:2:3: nothing around this line is named outre, only outer"},
	{"a:\n  if \"stop\": break a\n  continue a", `p:3:3: a is not a loop`},
	{"a:\n  if \"stop\": break a\n  break", "p:3:3: there is no loop here"},
	{"if true: pass\notherwise:\n  find()", `p:2:1: "otherwise" is no keyword`},
	{"outer:\nloop: break outer", "p:1:1: a loop's name goes on the loop's own line"},
	{"outer: find()", `p:1:8: only a loop may follow "NAME:"`},
	{"loop: break 2", `unexpected "2": write "break" alone, or with the name`},
	{"goto away", `p:1:1: there is no "label away"`},
	{"goto a\nif true: label a", "p:1:1: the label a is not in this block"},
	{"goto a\nfind c in crate\nlabel a", "p:1:1: the jump to a enters the scope of c"},
	{"if " + strings.Repeat("(", 100_000), "nests over 200 levels"},
	{"if " + strings.Repeat("not ", 1000) + "true: pass", "nests over 200 levels"},
	{"find x in crate where " + strings.Repeat("no y where load(y) > load(x) and no x where load(x) > load(y) and ", 20) + "true" + strings.Repeat(" minimizing load(x) minimizing load(y)", 20), "needs over 20000 lines"},
	{strings.Repeat("find c in crate\n", 500), "variables at once"},
	{"0. fnd()\n1. end", `p:1:4: unknown action "fnd"`},
	{"inc(ptr_crates_0)\nend", `p:1:5: unknown type "crates"`},
}

func TestMistakesAreExplained(t *testing.T) {
	for _, c := range mistakes {
		if _, _, err := pseudo.Load(depot(), "p", c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestBlocksNestUpToTheLimit(t *testing.T) {
	for depth, ok := range map[int]bool{source.MaxDepth: true, source.MaxDepth + 1: false} {
		var text strings.Builder
		for i := range depth {
			fmt.Fprintf(&text, "%*sloop:\n", i, "")
		}
		fmt.Fprintf(&text, "%*sbreak", depth, "")
		if _, err := pseudo.Parse(depot(), "p", text.String()); ok != (err == nil) {
			t.Errorf("depth %d: %v", depth, err)
		}
	}
}

func TestLoadTellsTheFormsApart(t *testing.T) {
	for text, listing := range map[string]bool{
		"\uFEFF# x\n0. find()\n1. end": true, "; x\nfind()": true, "inc(ptr_crate_0)\nend": true, "INC(PTR_CRATE_0)": true, "find()\nend": true,
		"find()": false, "var ptr_crate_0 = first crate\nmark(ptr_crate_0)": false,
	} {
		if _, tree, err := pseudo.Load(depot(), "p", text); err != nil || listing != (tree == nil) {
			t.Errorf("%q: tree %v, error %v", text, tree, err)
		}
	}
}

func TestAnyNameSurvives(t *testing.T) {
	for _, name := range []string{"goal", "not", "next", "first", "at", "once", "at least once", "??", "1st", "a.b", `q"\`, "#", "é", "\xff\n", "?x", "-", "i"} {
		d := &pointers.Domain{
			Types:     []pointers.Type{{Name: "object"}, {Name: name, Parents: []pointers.TypeID{0}}},
			Constants: []pointers.Object{{Name: name, Type: 1}},
			Schemas:   []pointers.Schema{{Name: name, Arity: 1, Vars: []pointers.Variable{{Name: name, Type: 1}}}},
		}
		for arity := range 2 {
			d.Functions = []pointers.Function{{Name: name, Params: []pointers.TypeID{1}[:arity]}}
			tree := &pseudo.Tree{Domain: d}
			v := (*syntax.Tree)(tree).NewVar(name, 1)
			atom := ram.Read(ram.State, 0, []pointers.Term{v}[:arity]...)
			tree.Body = syntax.Block{{
				Op: syntax.For, Binders: []syntax.Binder{{Var: v, Down: true}},
				Cond: syntax.All(syntax.Is(atom), &syntax.Cond{Op: syntax.Compare, Rel: pointers.Less, A: atom, B: atom}),
				Body: syntax.Block{{Op: syntax.Act, A: ram.Call(0, pointers.Const(0))}, {Op: syntax.Act, A: ram.Call(0, v)}},
			}}
			reloaded(t, pseudo.Recover(reloaded(t, tree)))
		}
	}
}

func TestTheReferenceExampleParses(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("library", `(define (domain library) (:types book place lamp)
	(:predicates (lies ?b - book ?p - place) (stands ?b - book ?p - place) (held ?b - book) (clerk-at ?p - place) (lit ?p - place))
	(:action walk :parameters (?a ?b - place) :precondition (and (clerk-at ?a) (lit ?b)) :effect (and (not (clerk-at ?a)) (clerk-at ?b)))
	(:action switch-on :parameters (?l - lamp ?p - place) :effect (lit ?p))
	(:action lift :parameters (?b - book ?p - place) :effect (and (held ?b) (not (lies ?b ?p))))
	(:action shelve :parameters (?b - book ?p - place) :effect (and (not (held ?b)) (stands ?b ?p))))`))
	example := strings.Split(docs.Language, "```\n")[1]
	if got := testkit.Must(pseudo.Parse(d, "language.md", example)).String(); got != example {
		t.Errorf("prints as\n%s", got)
	}
}

func FuzzLoad(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.text)
	}
	for _, c := range mistakes {
		f.Add(c.text[:min(len(c.text), 200)])
	}
	for seed := range 10 {
		f.Add(inputs(seed).Tree().String())
		f.Add(inputs(seed).Listing(8).String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, tree, err := pseudo.Load(depot(), "p", text)
		if err != nil {
			return
		}
		if tree != nil {
			reloaded(t, tree)
		}
		recovered(t, random.New(depot(), 0), 0, p)
	})
}
