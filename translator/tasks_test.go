package translator

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/pointers"
)

// folder writes files into a new folder, which it makes the current one.
func folder(t *testing.T, files map[string]string) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
}

func TestOpenFindsProblems(t *testing.T) {
	domain, problem, jars, jar := sample("post.pddl"), sample("post-1.pddl"), sample("jars.txt"), sample("jars-1.txt")
	folder(t, map[string]string{
		"a b/domain.pddl": domain, "a b/p10.pddl": problem, "a b/P9.PDDL": problem, "a b/last.pddl": problem,
		"a b/deep/p1.pddl": problem, "a b/deep/domain-p1.pddl": domain, "a b/post.pddl": domain, "a b/domain-p2.pddl": problem,
		"a b/.p1.pddl": "", "a b/.git/p1.pddl": "", "a b/p9.plan": "(load)", "a b/p9-plan.pddl": "(load)",
		"a b/domain.txt": jars, "a b/1.txt": jar, "a b/README.txt": "Jars.", "a b/plan1.txt": "(pour a b)",
		"text/DOMAIN.TXT": jars, "text/02.txt": jar, "text/1.txt": jar,
		"other/p1.pddl": problem, "empty/notes.md": "",
	})
	if err := errors.Join(os.Symlink("..", "a b/deep/up"), os.Symlink("../other", "a b/linked")); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{"a b", "deep/p1.pddl domain-p2.pddl last.pddl linked/p1.pddl P9.PDDL p10.pddl"},
		{"text", "1.txt 02.txt"},
		{"a b/domain.txt|a b", "1.txt"},
		{"a b/domain.pddl", ""},
		{"a b/domain.pddl|a b/domain.pddl|a b/p10.pddl|other", "p10.pddl p1.pddl"},
		{"a b/domain.pddl|a b/deep/p1.pddl|other", "a b/deep/p1.pddl other/p1.pddl"},
		{"a b/domain.pddl|empty", "empty: the folder holds no problems (files named *.pddl)"},
		{"other", "other: the folder holds no domain.pddl, domain.hddl or domain.txt; give the domain's file first"},
	} {
		var got []string
		if tasks, err := Open(strings.Split(c[0], "|")...); err != nil {
			got = append(got, err.Error())
		} else {
			testkit.Must(tasks.LoadAll(t.Context()))
			for _, p := range tasks.Problems {
				got = append(got, filepath.ToSlash(p.Relative))
			}
		}
		wantText(t, strings.Join(got, " "), c[1])
	}
}

func TestProblemsSettleTextFunctions(t *testing.T) {
	files := map[string]string{"domain.txt": "[DOMAIN]: d [FUNCTIONS]: f() g() [ACTION]: a() [EFFECTS]: (f()=1)"}
	for i := range 40 {
		files[fmt.Sprint(i, ".txt")] = "[INSTANCE]: p [INIT]: (f()=0) (g()=1) [GOAL]: (f()=1)"
	}
	for last, want := range map[string][2]pointers.Kind{
		"(f()=1) (g()=0)":       {pointers.Predicate, pointers.Predicate},
		"( f() = 1.0 ) ; g()=7": {pointers.Predicate, pointers.Predicate},
		"(f()=10)":              {pointers.Number, pointers.Predicate},
		"(g()=-1)":              {pointers.Predicate, pointers.Number},
		"(g()>=1)":              {pointers.Predicate, pointers.Number},
		"(g()<1)":               {pointers.Predicate, pointers.Number},
		"(1=g())":               {pointers.Predicate, pointers.Predicate},
		"(f()=g())":             {pointers.Number, pointers.Number},
	} {
		files["40.txt"] = "[INSTANCE]: p [GOAL]: " + last
		folder(t, files)
		tasks := testkit.Must(Open("."))
		if got := [2]pointers.Kind{tasks.Domain.Functions[0].Kind, tasks.Domain.Functions[1].Kind}; got != want {
			t.Errorf("%s: got kinds %v, want %v", last, got, want)
		}
		if _, err := tasks.LoadAll(t.Context()); err != nil {
			t.Errorf("%s: %v", last, err)
		}
	}
}

func TestLoadAll(t *testing.T) {
	files := map[string]string{"domain.pddl": "(define (domain d) (:predicates (p ?x)))"}
	for i := range 100 {
		files[fmt.Sprint(i, ".pddl")] = fmt.Sprintf("(define (problem p%d) (:objects o%[1]d) (:goal (exists (?v%[1]d) (p ?v%[1]d))))", i)
	}
	folder(t, files)
	tasks := testkit.Must(Open("."))
	for i, in := range testkit.Must(tasks.LoadAll(t.Context())) { // no name may live in the reused buffer
		wantText(t, in.Name+in.Objects[0].Name+in.Goal.Vars[0].Name, fmt.Sprintf("p%do%[1]dv%[1]d", i))
	}
	if err := errors.Join(os.Remove("70.pddl"), os.Truncate("30.pddl", 40)); err != nil {
		t.Fatal(err)
	}
	if _, err := tasks.LoadAll(t.Context()); err == nil || !strings.HasPrefix(err.Error(), "30.pddl:1:") {
		t.Errorf("got %v, want the first bad file's mistake", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tasks.LoadAll(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	lineEnds := func(end string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, "\n", end) }
	}
	changes := map[string]func(string) string{
		"CRLF": lineEnds("\r\n"), "CR": lineEnds("\r"), "upper case": strings.ToUpper,
		"comments":        lineEnds(" ; caf\xe9 é ) (:goal [GOAL]: =2\n"),
		"tabs":            func(s string) string { return strings.ReplaceAll(s, " ", "\t") },
		"no-break spaces": func(s string) string { return strings.ReplaceAll(s, " ", "\u00A0") },
		"BOM":             func(s string) string { return "\uFEFF" + s },
		"UTF-16": func(s string) string {
			return testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s))
		},
	}
	for _, texts := range [][2]string{{sample("post.pddl"), sample("post-1.pddl")}, {sample("jars.txt"), sample("jars-1.txt")}} {
		read := func(domain, problem string) string {
			folder(t, map[string]string{"the domain": domain, "a problem": problem})
			in := testkit.Must(testkit.Must(Open("the domain", "a problem")).Problems[0].Load())
			return strings.ToLower(format.Schemas(in.Domain) + format.Problem(in))
		}
		clean := read(texts[0], texts[1])
		for name, change := range changes {
			if read(change(texts[0]), texts[1]) != clean || read(texts[0], change(texts[1])) != clean {
				t.Errorf("%s changes the result", name)
			}
		}
	}
}

func TestNaturalOrder(t *testing.T) {
	want := []string{"0", "1", "02", "2", "10", "99999999999999999999999", "a", "p1", "p1-2", "p1-10", "P2", "p10"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, compareNaturally); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
