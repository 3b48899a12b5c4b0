package export_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"bfgp/domains/vectors"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
)

// calling gives each module's examples, all from one import of it.
const calling = `
import json, sys
files = []
for job in json.load(sys.stdin):
    module = {"__name__": "function"}
    exec(job["Source"], module)
    files.append("".join(json.dumps({"in": x, "out": module["transform"](x)}) for x in job["Lists"]))
json.dump(files, sys.stdout)
`

// randomFunction writes a program over cells, with every action among its choices.
func randomFunction(r *random.Inputs) string {
	conditions := []string{"value(c) < value(d)", "value(c) >= result", "even-input(c)", "even-index(d)", "not crossed-out(d)", "index-of(d) < 2", "next d"}
	schemas := vectors.Domain().Schemas
	action := func(args ...string) string {
		s := schemas[r.IntN(len(schemas))]
		return fmt.Sprintf("%s(%s)", s.Name, strings.Join(args[:s.Arity], ", "))
	}
	statement := func() string {
		if r.OneIn(4) {
			return []string{"next d", "previous d", "d = last", "append(d)"}[r.IntN(4)]
		}
		return action("c", "d")
	}
	if r.OneIn(2) { // these need no runtime, unless an action or a test does
		return fmt.Sprintf("for c in cell:\n  %s\n  for d in reversed cell where d < c and %s:\n    %s\n",
			action("c", "c"), conditions[r.IntN(len(conditions)-1)], action("d", "c"))
	}
	return fmt.Sprintf("var c, d = first cell\n%s\nfor c:\n  %s\n  if %s:\n    %s\n  %s\nwhile previous c:\n  %s\n",
		statement(), statement(), conditions[r.IntN(len(conditions))], statement(), statement(), statement())
}

// The machine must accept whatever the function returns as the wanted output.
func TestFunctionsAgreeWithTheMachine(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	type job struct {
		Source string
		Lists  [][]int
		tree   *pseudo.Tree
		form   vectors.Form
	}
	var jobs []job
	for seed := range 200 {
		r := random.New(vectors.Domain(), seed)
		text := randomFunction(r)
		if strings.Count(text, "square")+strings.Count(text, "scale")+strings.Count(text, "multiply") > 1 {
			continue // the machine might overflow
		}
		j := job{tree: testkit.Must(pseudo.Parse(vectors.Domain(), "", text)), form: vectors.Form(seed % int(vectors.Truth))}
		j.Source = testkit.Must(export.Function(j.tree, j.form))
		for _, length := range []int{4, 0, 1, 3} {
			list := make([]int, length)
			for i := range list {
				list[i] = r.IntN(7) - 3
			}
			j.Lists = append(j.Lists, list)
		}
		jobs = append(jobs, j)
	}
	python := exec.CommandContext(t.Context(), "python3", "-c", calling)
	python.Stdin, python.Stderr = strings.NewReader(string(testkit.Must(json.Marshal(jobs)))), t.Output()
	var files []string
	if err := json.Unmarshal(testkit.Must(python.Output()), &files); err != nil {
		t.Fatal(err)
	}
	for i, j := range jobs {
		m := ram.NewMachine(testkit.Must(j.tree.Lower()))
		for _, in := range testkit.Must(testkit.Must(vectors.Parse("", files[i])).Tasks(j.form).LoadAll(t.Context())) {
			if err := m.Load(in); err != nil || m.Run(t.Context(), 1e4) != ram.Solved {
				t.Fatalf("in form %d the machine disagrees with %s on\n%v", j.form, files[i], j.tree)
			}
		}
	}
}

func ExampleFunction() {
	tree, _ := pseudo.Parse(vectors.Domain(), "", "for each cell:\n    add(cell)\n")
	module, _ := export.Function(tree, vectors.Number)
	fmt.Print(module[strings.Index(module, "def transform"):strings.Index(module, "\n\ndef main")])
	// Output:
	// def transform(numbers):
	//     """The answer for a list of integers, which is left as it is."""
	//     numbers = [operator.index(number) for number in numbers]
	//     result = 0
	//     for number in numbers:
	//         result += number
	//     return result
}
