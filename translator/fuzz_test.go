package translator

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
	"bfgp/internal/testkit"
	"bfgp/pointers"
)

// failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func checkError(t failer, err error) {
	t.Helper()
	if _, ok := errors.AsType[*source.Error](err); !ok || strings.ContainsAny(err.Error(), "\r\n") {
		t.Fatalf("%q is not one line with a position", err)
	}
}

// checkAtom checks the model's promise that arguments belong to their parameters' types.
func checkAtom(t failer, in *pointers.Instance, vars []pointers.Variable, atom pointers.Atom) {
	t.Helper()
	r := resolver{vars: vars, objects: in.Objects}
	fits := func(arg pointers.Term, param pointers.TypeID) bool { return in.Domain.IsA(r.termType(arg), param) }
	if !slices.EqualFunc(atom.Args, in.Domain.Functions[atom.Func].Params, fits) {
		t.Fatalf("%s is ill-typed", format.Atom(in, vars, atom, nil))
	}
}

func checkFormula(t failer, in *pointers.Instance, vars []pointers.Variable, f pointers.Formula) {
	t.Helper()
	if f.Op == pointers.Not && f.Subs[0].Op != pointers.Holds && f.Subs[0].Op != pointers.Same {
		t.Fatalf("%s is not in negation normal form", format.Formula(in, vars, f, nil))
	}
	for _, sub := range f.Subs {
		checkFormula(t, in, vars, sub)
	}
	for atom := range f.Atoms() {
		checkAtom(t, in, vars, atom)
	}
}

func checkDomain(t failer, d *pointers.Domain) {
	t.Helper()
	for id, typ := range d.Types {
		if slices.ContainsFunc(typ.Parents, func(p pointers.TypeID) bool { return d.IsA(p, pointers.TypeID(id)) }) {
			t.Fatalf("%s is its own supertype", typ.Name)
		}
	}
	in := pointers.NewInstance(d, "", d.Constants)
	for _, rule := range slices.Concat(d.Strata...) {
		checkAtom(t, in, rule.Vars, rule.Head)
		checkFormula(t, in, rule.Vars, rule.Body)
	}
	for _, s := range d.Schemas {
		checkFormula(t, in, s.Vars, s.Pre)
		for _, e := range s.Effects {
			checkFormula(t, in, s.Vars, e.When)
			for _, atom := range append(slices.Collect(e.Value.Atoms()), e.Atom) {
				checkAtom(t, in, s.Vars, atom)
			}
		}
	}
}

// checkInstance checks the model's promises, and that the printed problem reads back.
func checkInstance(t failer, in *pointers.Instance) {
	t.Helper()
	for part, all := range [][]pointers.Facts{in.Init, in.Goal.Wanted} {
		for f, facts := range all {
			values := map[string]int64{}
			for i := range facts.Len {
				args, value := facts.Row(i)
				checkAtom(t, in, nil, groundAtom(pointers.FuncID(f), args))
				old, seen := values[fmt.Sprint(args)]
				if seen && old != value || in.Domain.Functions[f].Kind == pointers.Predicate && value != 1 && (part == 0 || value != 0) {
					t.Fatalf("function %d has the value %d at %v", f, value, args)
				}
				values[fmt.Sprint(args)] = value
			}
		}
	}
	checkFormula(t, in, in.Goal.Vars, in.Goal.Rest)
	text := format.Problem(in)
	if again, err := ParseProblem(in.Domain, "printed", text); err != nil || format.Problem(again) != text {
		t.Fatalf("this does not read back (%v):\n%s", err, text)
	}
}

// checkBulk reads a problem with and without the fast route for facts.
func checkBulk(t failer, d *pointers.Domain, text string) (*pointers.Instance, error) {
	t.Helper()
	plain := newVocabulary(d).newReader()
	plain.plain = true
	want, wantErr := plain.read(newFile("f", text))
	if wantErr == nil {
		want = detach(want)
	}
	got, err := ParseProblem(d, "f", text)
	if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
		t.Fatalf("the fast route gives %v, %v; the plain one %v, %v", got, err, want, wantErr)
	}
	return got, err
}

func fuzzDomain(f *testing.F, seed string) {
	f.Helper()
	f.Add(sample(seed))
	f.Fuzz(func(t *testing.T, text string) {
		d, err := ParseDomain("f", text)
		if err != nil {
			checkError(t, err)
			return
		}
		checkDomain(t, d)
		format.Schemas(d)
	})
}

func checkProblem(t failer, d *pointers.Domain, text string) {
	t.Helper()
	if in, err := checkBulk(t, d, text); err != nil {
		checkError(t, err)
	} else {
		checkInstance(t, in)
	}
}

func fuzzProblem(f *testing.F, domain, seed string) {
	f.Helper()
	d := testkit.Must(ParseDomain("d", sample(domain)))
	f.Add(sample(seed))
	f.Fuzz(func(t *testing.T, text string) { checkProblem(t, d, text) })
}

func FuzzPDDLDomain(f *testing.F)  { fuzzDomain(f, "post.pddl") }
func FuzzTextDomain(f *testing.F)  { fuzzDomain(f, "jars.txt") }
func FuzzPDDLProblem(f *testing.F) { fuzzProblem(f, "post.pddl", "post-1.pddl") }
func FuzzTextProblem(f *testing.F) { fuzzProblem(f, "jars.txt", "jars-1.txt") }

func FuzzRules(f *testing.F)         { fuzzDomain(f, "mains.pddl") }
func FuzzUniversalGoal(f *testing.F) { fuzzProblem(f, "mains.pddl", "mains-1.pddl") }

func FuzzPlan(f *testing.F) {
	in := postProblem()
	f.Add("(load p1 red depot) ; first\n0.5: (drive red depot ely) [1]\nstep 1: load p2 red ely\n")
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := ParsePlan(in, "f", text)
		if step, ok := errors.AsType[*StepError](err); ok {
			err = step.where
		}
		if err != nil {
			checkError(t, err)
		}
		if again, err := ParsePlan(in, "f", formatPlan(in, plan)); err != nil || !reflect.DeepEqual(again, plan) {
			t.Fatalf("the plan does not read back: %v", err)
		}
	})
}

// TestDamagedFiles moves whole words and lists about, which byte fuzzing seldom does.
func TestDamagedFiles(t *testing.T) {
	for _, names := range [][2]string{{"post.pddl", "post-1.pddl"}, {"jars.txt", "jars-1.txt"}} {
		domain, problem := sample(names[0]), sample(names[1])
		d := testkit.Must(ParseDomain("d", domain))
		rapid.Check(t, func(t *rapid.T) {
			checkProblem(t, d, damaged(t, problem))
			if d, err := ParseDomain("f", damaged(t, domain)); err != nil {
				checkError(t, err)
			} else {
				checkDomain(t, d)
			}
		})
	}
}

func damaged(t *rapid.T, text string) string {
	var parts []word
	var open []int
	s := scanner{file: newFile("", text)}
	for w := s.next(); w.text != ""; w = s.next() {
		parts = append(parts, w)
		if w.text == "(" {
			open = append(open, w.at)
		} else if last := len(open) - 1; w.text == ")" {
			parts, open = append(parts, word{text[open[last]:s.pos], open[last]}), open[:last]
		}
	}
	old, put := rapid.SampledFrom(parts).Draw(t, "old"), rapid.SampledFrom(append(parts, word{})).Draw(t, "new")
	return text[:old.at] + put.text + text[old.at+len(old.text):]
}

func TestNameTableAgainstMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var table nameTable
		ids := map[string]int32{}
		for _, name := range rapid.SliceOfN(rapid.StringMatching(`(prefix-)?[aAéÉ_1]{1,4}`), 0, 100).Draw(t, "names") {
			want, known := ids[strings.ToLower(name)]
			if !known {
				want = int32(len(ids))
				ids[strings.ToLower(name)] = want
			}
			_, found := table.find(name)
			if id, added := table.add(name); id != want || added == known || found != known {
				t.Fatalf("%q: got %d, added %v, found %v; want %d", name, id, added, found, want)
			}
		}
	})
}
