package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/study"
)

func (p place) write(name, text string) {
	p.Helper()
	path := filepath.Join(p.dir, name)
	p.check(os.MkdirAll(filepath.Dir(path), 0o700))
	p.check(os.WriteFile(path, []byte(text), 0o600))
}

func (p place) content(name string) string {
	text, _ := os.ReadFile(filepath.Join(p.dir, name))
	return string(text)
}

// lampsProblem has so many lamps to light, at a cost of 3 each.
func lampsProblem(lamps int, init string) string {
	var objects, goal string
	for i := range lamps {
		objects += fmt.Sprintf(" l%d", i)
		goal += fmt.Sprintf(" (lit l%d)", i)
	}
	return fmt.Sprintf("(define (problem p) (:domain lamps) (:objects%s - lamp) (:init (= (clock) 0) %s) (:goal (and%s)))", objects, init, goal)
}

// writeSet makes a folder "set" of domains whose test tasks have 4, 5 and 6 lamps.
func (p place) writeSet(names ...string) {
	p.Helper()
	domain, err := os.ReadFile("testdata/files/lamps/domain.pddl")
	p.check(err)
	for _, name := range names {
		p.write("set/"+name+"/domain.pddl", string(domain))
		for n := 1; n <= 3; n++ {
			p.write(fmt.Sprintf("set/%s/training/p%d.pddl", name, n), lampsProblem(n, ""))
			p.write(fmt.Sprintf("set/%s/testing/p%d.pddl", name, n+3), lampsProblem(n+3, ""))
		}
	}
}

func (p place) evaluate(status int, options string) (table study.Table) {
	p.Helper()
	p.check(json.Unmarshal([]byte(p.run(status, "bfgp evaluate set --json -j 1 "+options)), &table))
	return table
}

func (p place) wantText(got string, wanted ...string) {
	p.Helper()
	for _, want := range wanted {
		if !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			p.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestAStudyInEachFormat(t *testing.T) {
	p := newPlace(t)
	const awkward = "=<b>|x"
	p.writeSet("a", awkward)
	p.write("set/a/testing/hard/<i>7.pddl", lampsProblem(7, "(broken l2)"))
	p.write("set/best_costs.json", `{"a/testing/p4.pddl": 6, "a/testing/p5.pddl": 16.5, "a/testing/p6.pddl": null, "a/testing/hard/<i>7.pddl": 1}`)
	const line = "bfgp evaluate set -o study"
	p.wantText(p.run(0, line+" --report page.html"),
		"| Domain | Solved | Cost | Score | Plan length | Learning | Slowest task | Lines | Generated | Unsolved |",
		`| =\<b>\|x | 3 / 3 | 45 | – | 15 |`, "| a | 3 / 4 | 45 | 1.5 | 15 |", "| 1 incorrect |", "| All | 6 / 7 | 90 | 1.5 | 30 |")
	p.wantText(p.run(0, line+" --csv"), "'=<b>|x,3,3,45,,15,solved,", " a,4,3,45,1.5000,15,solved,")
	page := p.content("page.html")
	p.wantText(page, "=&lt;b&gt;|x", "testing/hard/&lt;i&gt;7.pddl", "incorrect: ended without (lit l2)", "Light(")
	if strings.Contains(page, "<b>") || strings.Contains(page, "<i>") {
		t.Errorf("a name became markup in\n%s", page)
	}
	table := p.evaluate(0, "-o study a")
	program := p.content("study/programs/a.pseudo")
	if len(table.Rows) != 1 || table.All.Lines != strings.Count(program, "\n") || table.Rows[0].Learning.Pseudo != program || table.All.Slowest == 0 {
		t.Errorf("got %+v for the program\n%s", table, program)
	}
}

func TestAStudyOfThePlanner(t *testing.T) {
	p := newPlace(t)
	p.writeSet("a", "b")
	p.write("set/a/testing/p7.pddl", lampsProblem(7, "(broken l2)"))
	p.write("set/b/training/p4.pddl", lampsProblem(4, "(broken l2)"))
	p.run(2, "bfgp evaluate set --solver planner")
	p.run(2, "bfgp evaluate set --solver best --task-time-limit 1m")

	const alone = "bfgp evaluate set --solver planner --task-time-limit 1m -o study"
	p.wantText(p.run(0, alone+" --report page.html"), "| a | 3 / 4 | 45 | 15 | – |", "| 1 exhausted |", "| b | 3 / 3 |")
	p.wantText(p.content("page.html"), "solver planner", "testing/p7.pddl")
	if redone := p.redone(func() { p.run(0, alone) }); len(redone) > 0 {
		t.Errorf("%v were done again", redone)
	}

	rows := p.evaluate(0, "--solver guided --task-time-limit 1m -o guided").Rows
	if rows[0].Lines == 0 || rows[0].Solved != 3 || rows[1].Lines != 0 || rows[1].Solved != 3 {
		t.Errorf("want a program for the first domain only, and three plans in each; got %+v", rows)
	}
}

// records returns the stored outcomes by path. Each has its time, so one that is made again differs.
func (p place) records() map[string]string {
	records := map[string]string{}
	p.check(fs.WalkDir(os.DirFS(p.dir), "study/records", func(path string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			records[path] = p.content(path)
		}
		return err
	}))
	return records
}

// redone lists the records that a command adds or changes.
func (p place) redone(command func()) (paths []string) {
	before := p.records()
	command()
	for path, text := range p.records() {
		if before[path] != text {
			paths = append(paths, strings.TrimPrefix(path, "study/records/"))
		}
	}
	slices.Sort(paths)
	return paths
}

func TestAKilledStudyRepeatsNoFinishedWork(t *testing.T) {
	p := newPlace(t)
	p.writeSet("a", "b", "c")
	// The checker notes each task. At the fifth, it kills the study.
	p.write("checker", `echo "$2" >>checked; [ "$(wc -l <checked)" -ne 5 ] || kill -KILL "$(cat pid)"`)
	p.write("study.sh", `echo $$ >pid; exec bfgp evaluate set --json -j 1 -o study --checker 'sh checker' "$@"`)
	p.run(-1, "sh study.sh")
	p.wantText(p.run(130, "bfgp evaluate set -o study --replay"), "| All | 4 / 9 |", "| 2 not run |")

	for _, step := range []struct {
		file, text string
		redone     string
	}{
		{"unrelated", "", "b/testing/p5.pddl b/testing/p6.pddl c/learning c/testing/p4.pddl c/testing/p5.pddl c/testing/p6.pddl"},
		{"set/a/testing/p5.pddl", lampsProblem(5, ""), ""},
		{"set/a/testing/p5.pddl", lampsProblem(8, ""), "a/testing/p5.pddl"},
		{"study/records/c/testing/p4.pddl.json", "{", "c/testing/p4.pddl"},
		{"set/b/training/p1.pddl", lampsProblem(2, ""), "b/learning b/testing/p4.pddl b/testing/p5.pddl b/testing/p6.pddl"},
	} {
		p.write(step.file, step.text)
		p.write("checked", strings.Repeat("\n", 5))
		got := strings.Join(p.redone(func() { p.wantText(p.run(0, "sh study.sh"), `"all": { "total": 9, "solved": 9`) }), " ")
		runs := strings.Count(p.content("checked"), ".pddl")
		if strings.ReplaceAll(got, ".json", "") != step.redone || runs != strings.Count(step.redone, ".pddl") {
			t.Errorf("after writing %s, it ran %d tasks and stored %q; want %q", step.file, runs, got, step.redone)
		}
	}
}

func TestAStudyGoesOnPastFaults(t *testing.T) {
	p := newPlace(t)
	p.writeSet("a", "b")
	p.write("checker", `! grep -q l4 "$3" || { echo too bright; exit 1; }`)
	p.write("study.sh", `exec bfgp evaluate set -o study --checker 'sh checker'`)
	stdout, stderr := p.outputs(1, "sh study.sh")
	p.wantText(stdout, "| a | 1 / 3 | 12 |", "| 2 rejected |")
	p.wantText(stderr, "b/testing/p5.pddl: rejected: too bright", "the checker rejected 4 plans")
	p.wantText(p.content("study/plans/a/testing/p5.pddl.plan"), "(Light l4)")

	p.write("set/a/domain.pddl", "(define (domain")
	p.write("set/b/testing/p5.pddl", "(define (problem")
	stdout, stderr = p.outputs(2, "sh study.sh")
	p.wantText(stdout, "| a | 0 / 3 |", "| no program: error |", "| 1 error, 1 rejected |")
	p.wantText(stderr, "a: error: ", "domain.pddl:1:", "2 runs ended in an error")

	_, stderr = p.outputs(2, "bfgp evaluate set b --checker ./absent")
	p.wantText(stderr, "the checker cannot be run")
}

func TestAStudyRefusesWhatItCannotUse(t *testing.T) {
	p := newPlace(t)
	p.writeSet("ferry")
	p.run(0, "bfgp evaluate set/ferry -o study")
	p.write("half/a/domain.pddl", "")
	for options, want := range map[string]string{
		"":                      "missing DIR",
		"study":                 "no folder in study holds a domain.pddl",
		"half":                  "has no folder called training",
		"set fery":              `did you mean "ferry"`,
		"set -o set":            "holds no study, and is not empty",
		"set -o study --seed 2": "holds another study",
		"set -o new --replay":   "new holds no study",
	} {
		_, stderr := p.outputs(2, "bfgp evaluate "+options)
		p.wantText(stderr, want)
	}
}

func TestTheLimitsOfAStudy(t *testing.T) {
	p := newPlace(t)
	p.writeSet("a")
	if all := p.evaluate(0, "--task-time-limit 1us").All; all.Statuses[study.OutOfTime] != 3 || all.Cost != "0" {
		t.Errorf("got %+v, want all tasks out of time", all)
	}
	if all := p.evaluate(3, "--time-limit 1us").All; all.Statuses[study.NotRun] != 3 {
		t.Errorf("got %+v, want no task run", all)
	}
	p.write("set/a/training/p3.pddl", lampsProblem(3, "(broken l1)"))
	if row := p.evaluate(0, "--learn-time-limit 1us").Rows[0]; row.Learning.Status != study.OutOfTime || row.Statuses[study.NoProgram] != 3 {
		t.Errorf("got %+v, want learning out of time", row)
	}
}

func TestAScrambledStudy(t *testing.T) {
	p := newPlace(t)
	p.writeSet("a")
	p.write("set/best_costs.json", `{"a/testing/p4.pddl": 6}`)
	first, second := p.evaluate(0, "--scramble").Rows[0], p.evaluate(0, "--scramble --seed 2").Rows[0]
	if first.Solved != 3 || *first.Score != 0.5 || strings.Contains(first.Learning.Pseudo, "lamp") || first.Learning.Pseudo == second.Learning.Pseudo {
		t.Errorf("got %+v\nand %+v", first, second)
	}
}

func TestAStudyInShards(t *testing.T) {
	m := onMock(t, "")
	m.writeSet("a", "b", "c")
	if table := m.evaluate(0, "-o study --shard 2/3"); len(table.Rows) != 1 || table.Rows[0].Domain != "b" {
		t.Errorf("got %+v", table)
	}
	m.evaluate(3, "-o study --slurm 1 --time-limit 1us")
	redone := m.redone(func() { m.wantText(m.run(0, "bfgp evaluate set -o study --slurm 50"), "| All | 9 / 9 | 135 |") })
	if len(redone) != 8 {
		t.Errorf("the shards stored %q, want a and c", redone)
	}
	m.evaluate(0, "-o study --slurm 2")
	m.wantArrays("1 1-3")
}

func TestSlurmStudy(t *testing.T) {
	p := onSlurm(t)
	p.writeSet("a", "b", "c")
	if all := p.evaluate(0, "--slurm 2").All; all.Solved != 9 {
		t.Errorf("got %+v", all)
	}
}

func TestAStudysPageReplacesNoneOfItsFiles(t *testing.T) {
	p := newPlace(t)
	p.writeSet("a")
	p.write("set/best_costs.json", "{}")
	p.check(os.Symlink("set", filepath.Join(p.dir, "link")))
	const line = "bfgp evaluate set -o s --report "
	for _, file := range []string{"set/best_costs.json", "link/best_costs.json", "s/study.json", "s/programs/a.pseudo", "s/records/a/learning.json"} {
		before := p.content(file)
		p.run(2, line+file)
		if p.content(file) != before {
			t.Errorf("%s was written", file)
		}
	}
	p.run(0, line+"s/page.html")
	p.run(2, line+"s/study.json --replay")
	p.wantText(p.content("s/study.json"), `"version":1`)
}
