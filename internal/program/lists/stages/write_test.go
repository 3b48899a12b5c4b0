package stages

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"bfgp/domains/vectors"
	"bfgp/internal/program/lists"
	"bfgp/internal/testkit"
	"bfgp/ram"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
)

func unmetered() *meter { return &meter{room: mostBytes, due: math.MaxInt64} }

func randomInputs(rng *rand.Rand, lengths ...int) (inputs []input) {
	for _, length := range lengths {
		in := input{list: []int64{}, argument: rng.Int64N(4)}
		for range length {
			in.list = append(in.list, rng.Int64N(9)-4)
		}
		inputs = append(inputs, in)
	}
	return inputs
}

// randomPrograms draws from a bank, with each kind of term about as often as any other.
func randomPrograms(rng *rand.Rand, count int) (programs []program) {
	b := newBank(newTable(randomInputs(rng, 6, 5, 4), 0), unmetered(), constants{[]int64{0, 1, -1}, []int64{2, 3}, true})
	kinds := map[bool]map[string][]*term{true: {}, false: {}}
	b.visit = func(t *term, _ bool) {
		kind := fmt.Sprint(t.op, t.step, t.then, t.otherwise, t.when != nil && t.when.op == soFar, t.when != nil, t.scalar)
		kinds[t.isCondition()][kind] = append(kinds[t.isCondition()][kind], t)
	}
	var stages []*swaps
	for range 6 {
		b.grow()
		stages = append(stages, b.swapsCosting(b.level)...)
	}
	draw := func(condition bool) *term {
		var names []string
		for name := range kinds[condition] {
			names = append(names, name)
		}
		slices.Sort(names)
		terms := kinds[condition][names[rng.IntN(len(names))]]
		return terms[rng.IntN(len(terms))]
	}
	for range count {
		s := segment{value: draw(false)}
		if rng.IntN(4) == 0 {
			s.value = newTerm(term{op: choice, when: draw(true), a: s.value, b: draw(false)}, 0)
		}
		s.once = s.value.scalar
		if !s.once && rng.IntN(2) == 0 {
			s.guard = draw(true)
		}
		s.downward = !s.once && segment{value: s.value, guard: s.guard, downward: true}.feasible() && rng.IntN(3) == 0
		p := program{segments: []segment{s}}
		if rng.IntN(4) == 0 {
			p.swaps = stages[rng.IntN(len(stages))]
		}
		if rng.IntN(4) == 0 && len(programs) > 0 {
			p.segments = append(p.segments, programs[len(programs)-1].segments[0])
		}
		programs = append(programs, p)
	}
	return programs
}

// checking runs each module on its examples, and prints those that it gets wrong.
const checking = `
import json, sys
for job in json.load(sys.stdin):
    module = {"__name__": "function"}
    exec(job["Source"], module)
    for e in json.loads(job["Examples"]):
        if module["transform"](*e["in"]) != e["out"]:
            print(e, job["Source"])
`

func TestVectorsTheMachineAndPythonAgree(t *testing.T) {
	type job struct{ Source, Examples string }
	var jobs []job
	rng, s := rand.New(rand.NewPCG(1, 1)), &Search{form: vectors.Appended, hasArgument: true}
	for _, p := range randomPrograms(rng, 250) {
		var examples []map[string]any
		for _, in := range randomInputs(rng, 0, 1, 3, 7) {
			out, _ := p.run(in, unmetered())
			examples = append(examples, map[string]any{"in": []any{in.list, in.argument}, "out": append([]int64{}, out...)})
		}
		file := string(testkit.Must(json.Marshal(examples)))
		x, tree := testkit.Must(vectors.Parse("", file)), testkit.Must(pseudo.Parse(vectors.Domain(), "", s.write(p)))
		lowered := testkit.Must(tree.Lower())
		form, m := testkit.Must(lists.FormOf(x, lowered)), ram.NewMachine(lowered)
		for _, in := range testkit.Must(x.Tasks(form).LoadAll(t.Context())) {
			if err := m.Load(in); err != nil || m.Run(t.Context(), 1e5) != ram.Solved {
				t.Fatalf("the machine disagrees with %s on\n%v", file, tree)
			}
		}
		source := testkit.Must(export.Function(tree, form))
		if strings.Contains(source, "def solve") {
			t.Fatalf("this needs the runtime:\n%v", tree)
		}
		jobs = append(jobs, job{source, file})
	}
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	python := exec.CommandContext(t.Context(), "python3", "-c", checking)
	python.Stdin = strings.NewReader(string(testkit.Must(json.Marshal(jobs))))
	if wrong, err := python.CombinedOutput(); err != nil || len(wrong) > 0 {
		t.Errorf("%v\n%.3000s", err, wrong)
	}
}
