package export_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/files/format"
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

var firstSeed = flag.Int("seed", 0, "of the first random program")

// hostile are texts that would end a string or a comment, or run as code.
var hostile = []string{
	`"); exit(7); ("`, "a\nexit(7)", "b\rexit(7)", `c\`, `d??/`, "*/ e /*", `"""`, "f\u2028g\u202e\ufeff", "%s%n{0}", "@end",
	"coding: rot13", "+build ignore", "go:embed x", "日本", "\xff\\x41", "1", "_", "None", "a-b", "a_b", "A B", "self", "from", "args",
}

// yard has names that collide with each other, once they are identifiers, and with keywords.
func yard() *pointers.Domain {
	d := testkit.Must(translator.ParseDomain("yard", string(testkit.Must(os.ReadFile("testdata/yard.pddl")))))
	d.Constants[0].Name = `"Hôme\`
	for i, name := range []string{"class", "Ro-ad", "ro_ad", "*/", "trucks", "%d", "1st", "find_x", "done"} {
		d.Functions[i].Name = name
	}
	for i := range d.Schemas {
		s := &d.Schemas[i]
		s.Name = hostile[i]
		for j := range s.Vars {
			s.Vars[j].Name = hostile[(i+j+11)%len(hostile)]
		}
	}
	return d
}

// crowd adds a predicate named after each word in some files of a language's runtime.
func crowd(d *pointers.Domain, c toolchain, files string) {
	runtime := ""
	for _, file := range testkit.Must(filepath.Glob("runtime/" + c.name + "/" + files + ".txt")) {
		runtime += strings.ToLower(string(testkit.Must(os.ReadFile(file))))
	}
	code := regexp.MustCompile(`(?m)(#|//) .*$|"[^"\n]*"`).ReplaceAllString(runtime, "")
	words := regexp.MustCompile(`[a-z][a-z0-9_]*`).FindAllString(code+" declare_moves", -1)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if _, taken := d.FunctionNames().Find(word); !taken && word != "and" && word != "not" {
			d.Functions = append(d.Functions, pointers.Function{Name: word})
		}
	}
}

// randomTree draws trees as people write them, with jumps added, as recovery gives them, and with repeated searches.
func randomTree(d *pointers.Domain, seed int) *pseudo.Tree {
	if seed%4 == 1 {
		return repeatedSearches(d, seed)
	}
	r := random.New(d, seed)
	if seed%3 == 0 {
		p := r.Listing(4 + seed%20)
		if seed%2 == 0 {
			p = random.New(d, seed).Maze(3 + seed%7)
		}
		for i := range p.Lines {
			if p.Lines[i].Op == ram.Empty {
				p.Lines[i].Op = ram.End
			}
		}
		return pseudo.Recover(p)
	}
	tree := withNotes(r, r.Tree())
	for i := range r.IntN(12) {
		changed, name := (*pseudo.Tree)((*syntax.Tree)(tree).Clone()), fmt.Sprint("jump", i)
		for _, op := range []syntax.StmtOp{syntax.Label, syntax.Goto} {
			sites := slices.Collect(changed.Body.Walk())
			at := sites[r.IntN(len(sites))]
			*at.Block = slices.Insert(*at.Block, at.Index+r.IntN(2), &syntax.Stmt{Op: op, Name: name})
		}
		if _, err := changed.Lower(); err == nil && r.OneIn(3) {
			tree = changed
		}
	}
	return tree
}

// combined is one program that runs the tree whose number is the fluent "which".
func combined(d *pointers.Domain, trees []*pseudo.Tree) *pseudo.Tree {
	var text strings.Builder
	for i, tree := range trees {
		for at := range tree.Body.Walk() {
			if at.Cond == nil && (at.Stmt.Op == syntax.Label || at.Stmt.Op == syntax.Goto) {
				at.Stmt.Name += fmt.Sprint(" of ", i)
			}
		}
		fmt.Fprintf(&text, "if which == %d:\n  %s\n", i, strings.ReplaceAll(tree.String(), "\n", "\n  "))
	}
	tree := testkit.Must(pseudo.Parse(d, "combined", text.String()))
	for i, at := range slices.Collect(tree.Body.Walk()) {
		if i%7 == 0 {
			at.Stmt.Comments = []string{hostile[i%len(hostile)]}
		}
	}
	for i := 0; i < len(tree.Vars); i += 3 {
		tree.Vars[i].Name = hostile[i/3%len(hostile)]
	}
	return tree
}

// randomInstance leaves some numbers undefined. Most of its goals are ones that
// the program meets, because only then is there a plan to compare.
func randomInstance(r *random.Inputs, p *ram.Program) *pointers.Instance {
	in := r.Instance()
	keep := func(facts pointers.Facts, test func([]pointers.ObjectID, int64) bool) (kept pointers.Facts) {
		for i := range facts.Len {
			if args, value := facts.Row(i); test(args, value) {
				kept.Append(value, args...)
			}
		}
		return kept
	}
	for f, fn := range in.Domain.Functions {
		in.Init[f] = keep(in.Init[f], func([]pointers.ObjectID, int64) bool { return fn.Kind != pointers.Number || !r.OneIn(8) })
	}
	for m := ram.NewMachine(p); !r.OneIn(12) && m.Load(in) == nil && m.Resume(budget) == ram.Incorrect; {
		for f, wanted := range in.Goal.Wanted {
			in.Goal.Wanted[f] = keep(wanted, func(args []pointers.ObjectID, value int64) bool {
				now, _ := m.Value(pointers.FuncID(f), args...)
				return now == value
			})
		}
	}
	return in
}

const budget = 20_000 // steps

// widened is the same instance in the domain that has the fluent "which".
func widened(in *pointers.Instance, d *pointers.Domain, which int) (*pointers.Instance, string) {
	text := strings.Replace(format.Problem(in), "(:init", fmt.Sprintf("(:init (= (which) %d)", which), 1)
	return testkit.Must(translator.ParseProblem(d, "random", text)), text
}

func TestRandomProgramsGiveTheMachinesPlans(t *testing.T) {
	t.Parallel()
	const crowded = 60
	inEachLanguage(t, func(t *testing.T, c toolchain) {
		wide := yardWithWhich()
		crowd(wide, c, "*")
		compareRandomPrograms(t, c, wide, *firstSeed, crowded)
		if c.Language == export.Python { // it needs no build, but a crowd takes most of the time of each run
			compareRandomPrograms(t, c, yardWithWhich(), *firstSeed+crowded, 140)
		}
	})
}

func yardWithWhich() *pointers.Domain {
	d := yard()
	d.Functions = append(d.Functions, pointers.Function{Name: "which", Kind: pointers.Number})
	return d
}

func compareRandomPrograms(t *testing.T, c toolchain, wide *pointers.Domain, seed, count int) {
	d := yard()
	var trees []*pseudo.Tree
	for i := range count {
		trees = append(trees, randomTree(d, seed+i))
	}
	var maps []*pointers.Instance
	if c.Language == export.CPP { // to save a build
		rare, texts := rareTurns()
		for _, text := range texts {
			in := testkit.Must(translator.ParseProblem(rare.Domain, "map", text))
			in.Domain = d
			maps = append(maps, in)
		}
		rare.Domain = d
		trees = append(trees, rare)
	}
	all := combined(wide, trees)
	lowered := testkit.Must(all.Lower())
	var problems []string
	var plans [][]byte
	var origins []*pseudo.Tree
	verdicts, moving := map[validate.Verdict]int{}, 0
	for i, tree := range trees[:count] {
		r, p := random.New(d, seed+i), testkit.Must(tree.Lower())
		for range 5 {
			in, text := widened(randomInstance(r, p), wide, i)
			verdict, plan := reference(t, lowered, in, budget)
			verdicts[verdict]++
			if verdict != validate.OutOfBudget {
				problems, plans, origins = append(problems, text), append(plans, plan), append(origins, tree)
			}
			if len(plan) > 0 && plan[0] == '(' {
				moving++
			}
		}
	}
	t.Log(verdicts, moving)
	if moving < count || verdicts[validate.Infinite] == 0 {
		t.Errorf("too little is compared: %d plans with an action, among %v", moving, verdicts)
	}
	for _, in := range maps {
		in, text := widened(in, wide, count)
		_, plan := reference(t, lowered, in, 0)
		if plan == nil {
			t.Fatalf("the rare turns fail on\n%s", text)
		}
		problems, plans, origins = append(problems, text), append(plans, plan), append(origins, trees[count])
	}
	for i, got := range c.run(t, all, problems) {
		if !got.matches(plans[i]) {
			t.Fatalf("%v\n%s\ngot %v\nwant %s", origins[i], problems[i], got, plans[i])
		}
	}
}
