package export_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"bfgp/domains/vectors"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

func towers() *pointers.Domain {
	return testkit.Must(translator.ParseDomain("towers", string(testkit.Must(os.ReadFile("testdata/towers.pddl")))))
}

func trials(d *pointers.Domain) *pseudo.Tree {
	return testkit.Must(pseudo.Parse(d, "towers", string(testkit.Must(os.ReadFile("testdata/towers.pseudo")))))
}

func trial(which, size int, facts, goal string) string {
	var smaller strings.Builder
	bases := strings.Fields("d1 d2 d3 d4 d5 p q s")
	for i, disc := range bases[:5] {
		for _, base := range bases[i+1:] {
			fmt.Fprintf(&smaller, "(smaller %s %s)", disc, base)
		}
	}
	return fmt.Sprintf(`(define (problem p) (:objects d1 d2 d3 d4 d5 - disc p q s - peg a b c d e - room l1 l2 - lamp)
		(:init (= (which) %d) (= (size) %d) (= (total-cost) 0) %s %s
			(clear d1) (clear q) (clear s) (on d1 d2) (on d2 d3) (on d3 d4) (on d4 d5) (on d5 p) (porter a) (in l1 d) (in l2 b)
			(road a b) (road b a) (road b c) (road c b) (road a d) (road d a) (road d e) (road e d) (road e c) (road c e))
		(:goal (and %s)))`, which, size, &smaller, facts, goal)
}

func TestProceduresMethodsAndStretchesGiveTheMachinesVerdicts(t *testing.T) {
	t.Parallel()
	d := towers()
	tree := trials(d)
	program := testkit.Must(tree.Lower())
	cases := []struct {
		name, problem string
		verdict       validate.Verdict
		says          string
	}{
		{"hanoi", trial(0, 0, "", "(on d5 s) (on d4 d5) (on d1 d2)"), validate.Solved, "cost = 31 "},
		{"methods", trial(1, 0, "", "(in l1 c) (in l2 e)"), validate.Solved, "(put l2 e)"},
		{"undo", trial(2, 0, "", ""), validate.Solved, "(note a)\n(walk a b)\n(walk b c)\n(note b)\n(note d)\n;"},
		{"a long plan", trial(3, 12, "", ""), validate.Solved, "cost = 120 "},
		{"the deepest calls", trial(4, ram.MaxDepth, "", ""), validate.Solved, "cost = 0 "},
		{"a call more", trial(4, ram.MaxDepth+1, "", ""), validate.TooDeep, "too deep"},
		{"a stretch too many", trial(5, ram.MaxDepth/100, "", ""), validate.TooDeep, "too deep"},
		{"a stop in deep calls", trial(6, 12_000, "", ""), validate.Solved, "(note a)\n;"},
		{"one loop in many calls", trial(7, 0, "", ""), validate.Solved, "cost = 0 "},
		{"calls for ever", trial(7, 1, "", ""), validate.Infinite, "repeat for ever"},
		{"one loop in many stretches", trial(8, 0, "", ""), validate.Solved, "cost = 0 "},
		{"stretches for ever", trial(8, 1, "", ""), validate.Infinite, "repeat for ever"},
		{"a count that ends", trial(9, 1000, "", ""), validate.Solved, "cost = 0 "},
		{"a count that does not", trial(9, -1, "", ""), validate.OutOfBudget, "count for ever"},
		{"stretches that a procedure ends", trial(10, 0, "", ""), validate.Solved, "cost = 0 "},
		{"and begins again for ever", trial(10, 1, "", ""), validate.Infinite, "repeat for ever"},
		{"large numbers in the program and a rule", trial(11, 4e9, "(= (tip a) 1)", "(rich a)"), validate.Solved, "(swell a)"},
		{"a large number in the task", trial(11, 4e9, "(= (tip a) 4000000000)", ""), validate.Overflow, "64-bit range"},
		{"passes of makes", trial(12, 0, "", ""), validate.Solved, "(note e)\n(note c)\n(note d)\n(note b)\n(note a)\n;"},
	}
	problems, plans := []string{trial(0, 0, "(seen a)", ""), trial(0, 0, "", "(seen a)")}, [][]byte{}
	for _, c := range cases {
		verdict, plan := reference(t, program, testkit.Must(translator.ParseProblem(d, c.name, c.problem)), 10*ram.MaxDepth)
		if verdict != c.verdict {
			t.Errorf("%s: the machine says %s, and not %s", c.name, verdict, c.verdict)
		}
		problems, plans = append(problems, c.problem), append(plans, plan)
	}
	inEachLanguage(t, func(t *testing.T, tools toolchain) {
		outcomes := tools.run(t, tree, problems)
		for _, got := range outcomes[:2] {
			if got.Status != 2 {
				t.Errorf("a problem that names a mark gives %v", got)
			}
		}
		for i, got := range outcomes[2:] {
			if c := cases[i]; !got.matches(plans[i]) || !strings.Contains(got.String(), c.says) {
				t.Errorf("%s: got %.2000v\nwant %q in %s", c.name, got, c.says, plans[i])
			}
		}
	})
}

// graft adds a tree of a narrower domain to all, where it runs if the fluent "which" has a value.
func graft(all, tree *syntax.Tree, which pointers.FuncID, value int) {
	tree = tree.Clone()
	suffix, vars := fmt.Sprint("-of-", value), pointers.Term(len(all.Vars))
	marks := map[pointers.FuncID]pointers.FuncID{}
	for f, fn := range tree.Domain.Functions {
		if fn.Mark {
			fn.Name += suffix
			marks[pointers.FuncID(f)] = pointers.FuncID(len(all.Domain.Functions))
			all.Domain = all.Domain.WithMark(fn)
		}
	}
	renumber := func(terms func(func(*pointers.Term) bool), binders []syntax.Binder, operands ...*ram.Operand) {
		for t := range terms {
			if t.IsVar() {
				*t += vars
			}
		}
		for i := range binders {
			binders[i].Var += vars
		}
		for _, o := range operands {
			if mark, ok := marks[o.Func]; ok {
				o.Func = mark
			}
		}
	}
	for s := range tree.Body.Each {
		renumber(s.Terms, s.Binders, &s.A)
		if s.Op == syntax.Hop {
			s.Var += vars
		}
		if s.Op == syntax.Procedure || s.Op == syntax.Definition {
			s.Name += suffix
			s.Comments = []string{hostile[value%len(hostile)]}
		}
		for c := range s.Cond.Each {
			renumber(c.Terms, c.Binders, &c.A, &c.B)
			if c.Op == syntax.Invoke {
				c.Name += suffix
			}
		}
	}
	chosen := &syntax.Stmt{Op: syntax.If, Cond: &syntax.Cond{
		Op: syntax.Compare, Rel: pointers.Equal, A: ram.Read(ram.State, which), B: ram.Operand{View: ram.Number, Value: int64(value)},
	}}
	for _, s := range tree.Body {
		if s.Op.Kind().Defines {
			all.Body = append(all.Body, s)
		} else {
			chosen.Body = append(chosen.Body, s)
		}
	}
	all.Vars, all.Body = append(all.Vars, tree.Vars...), append(all.Body, chosen)
}

// withNotes makes the plan show where a run went, by an action that always applies.
func withNotes(r *random.Inputs, tree *pseudo.Tree) *pseudo.Tree {
	note := slices.IndexFunc(tree.Domain.Schemas, func(s pointers.Schema) bool { return s.Arity == 1 && s.Vars[0].Type == pointers.Root })
	for _, at := range slices.Backward(slices.Collect(tree.Body.Walk())) {
		objects := slices.DeleteFunc(slices.Clone(at.Scope), func(v pointers.Term) bool { return tree.Vars[v].Type == ram.Numeric })
		if at.Cond == nil && !at.Stmt.Op.Kind().Defines && len(objects) > 0 {
			act := &syntax.Stmt{Op: syntax.Act, A: ram.Call(pointers.SchemaID(note), objects[r.IntN(len(objects))])}
			*at.Block = slices.Insert(*at.Block, at.Index, act)
		}
	}
	return tree
}

func TestRandomProceduresAndMethodsGiveTheMachinesPlans(t *testing.T) {
	t.Parallel()
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		count := map[export.Language]int{export.Python: 24, export.Go: 7, export.CPP: 5}[c.Language]
		d, wide := yard(), yardWithWhich()
		crowd(wide, c, "nesting")
		crowd(wide, c, "variables")
		all := &syntax.Tree{Domain: wide}
		var instances []*pointers.Instance
		var problems []string
		var origins []*pseudo.Tree
		for i := range count {
			r := random.New(d, *firstSeed+100*int(c.Language)+i).WithProcedures()
			if i%3 == 0 { // few, since the methods of all trees serve each
				r = r.WithMethods()
			}
			tree := withNotes(r, r.Tree())
			if i%3 == 1 {
				tree = recursiveSearches(d, *firstSeed+100*int(c.Language)+i)
			}
			graft(all, (*syntax.Tree)(tree), pointers.FuncID(len(d.Functions)), i)
			p := testkit.Must(tree.Lower())
			for range 6 {
				in, text := widened(randomInstance(r, p), wide, i)
				instances, problems, origins = append(instances, in), append(problems, text), append(origins, tree)
			}
		}
		lowered := testkit.Must((*pseudo.Tree)(all).Lower())
		var plans [][]byte
		moving := 0
		for i := len(problems) - 1; i >= 0; i-- {
			verdict, plan := reference(t, lowered, instances[i], budget)
			if verdict == validate.OutOfBudget {
				problems, origins = slices.Delete(problems, i, i+1), slices.Delete(origins, i, i+1)
				continue
			}
			plans = slices.Insert(plans, 0, plan)
			if len(plan) > 0 && plan[0] == '(' {
				moving++
			}
		}
		if t.Log(len(plans), moving); moving < count {
			t.Errorf("too little is compared: %d plans with an action, among %d runs", moving, len(plans))
		}
		for i, got := range c.run(t, (*pseudo.Tree)(all), problems) {
			if !got.matches(plans[i]) {
				t.Fatalf("%v\n%s\ngot %v\nwant %s", origins[i], problems[i], got, plans[i])
			}
		}
	})
}

func TestFunctionsTakeProceduresMarksAndStretches(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	const aboveTheMeanOnce = `
define mean(): (sum value(c) for c in cell) / (count c in cell)
to offer(c in cell):
    try
    append(c)
    if value(c) <= mean() or (some d where taken(d) and value(d) == value(c)):
        undo
    else:
        mark taken(c)
for each cell:
    offer(cell)
`
	module := testkit.Must(export.Function(testkit.Must(pseudo.Parse(vectors.Domain(), "", aboveTheMeanOnce)), vectors.Appended))
	const calls = `
module = {"__name__": "function"}
exec(__import__("sys").stdin.read(), module)
print([module["transform"](x) for x in ([5, 1, 5, 4, 0], [], [2, 1])])`
	python := exec.CommandContext(t.Context(), "python3", "-c", calls)
	python.Stdin, python.Stderr = strings.NewReader(module), t.Output()
	if got := string(testkit.Must(python.Output())); got != "[[5, 4], [], [2]]\n" {
		t.Errorf("got %s", got)
	}
}

func TestPlainProgramsCarryNoneOfTheCore(t *testing.T) {
	for _, c := range toolchains {
		source := strings.ToLower(testkit.Must(export.Planner(ferry("for each car:\n    while on(car):\n        next car"), c.Language)))
		for _, word := range []string{"nesting", "stretch", "journal", "unmark", "pthread", "counters"} {
			if strings.Contains(source, word) {
				t.Errorf("%s has %q", c.file, word)
			}
		}
	}
}

func TestFlowchartsDrawWhatTheAuthorWrote(t *testing.T) {
	chart := export.Dot(trials(towers()))
	for _, want := range []string{`label="to make held(`, `label="define dark(`, `label="choose r`, `label="make held(l)"`, "subgraph cluster0 {"} {
		if !strings.Contains(chart, want) {
			t.Errorf("no %s in\n%s", want, chart)
		}
	}
}

func ExamplePlanner_procedures() {
	source, _ := export.Planner(ferry(`
define waiting(car): not on(car) and not asked(car)

# Boards the car, if it is here.
to fetch(car):
    mark asked(car)
    find port where at(car, port)
    board(car, port)

for car where waiting(car):
    fetch(car)
`), export.Python)
	program := source[strings.Index(source, "def solve"):strings.Index(source, "\n\n# The action")]
	fmt.Print(strings.ReplaceAll(program, "\n\n\n", "\n\n"))
	// Output:
	// def solve():
	//     for car in cars:
	//         if waiting(car):
	//             fetch(car)
	//
	// def waiting(car):
	//     with new_call:
	//         return not on(car) and not asked(car)
	//
	// # Boards the car, if it is here.
	// def fetch(car):
	//     with new_call:
	//         asked.mark(car)
	//         port = ports.find(at, car, ANY)
	//         if port == NONE:
	//             return
	//         board(car, port)
}
