package stages

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/domains/vectors"
	"bfgp/internal/testkit"
)

func examplesOf(inputs []input, function func(list []int64, k int64) any) *vectors.Examples {
	var examples []map[string]any
	for _, in := range inputs {
		examples = append(examples, map[string]any{"in": []any{in.list, in.argument}, "out": function(slices.Clone(in.list), in.argument)})
	}
	return testkit.Must(vectors.Parse("", string(testkit.Must(json.Marshal(examples)))))
}

// firstFind searches up to its first program.
func firstFind(t *testing.T, x *vectors.Examples) *Search {
	s := New(x, 0)
	defer s.Close()
	for ended := false; !ended && !s.Found() && s.Work() < 1e8; {
		ended = s.Advance(t.Context(), 1)
	}
	if !s.Found() {
		t.Fatal("there is no program")
	}
	return s
}

func mapped(list []int64, f func(int64) int64) []int64 {
	for i, n := range list {
		list[i] = f(n)
	}
	return list
}

func ascending(list []int64) []int64 {
	slices.Sort(list)
	return list
}

func TestEachWayOfWorkingBackward(t *testing.T) {
	for name, function := range map[string]func(l []int64, k int64) any{
		"a linear function": func(l []int64, _ int64) any { return mapped(l, func(n int64) int64 { return 41 - 17*n }) },
		"a choice": func(l []int64, k int64) any {
			return mapped(l, func(n int64) int64 { return []int64{k, n}[min(max(n, 0), 1)] })
		},
		"two thresholds": func(l []int64, _ int64) any {
			return slices.DeleteFunc(l, func(n int64) bool { return n > -3 && n < 3 })
		},
		"three segments": func(l []int64, k int64) any { return ascending(append(l, k)) },
		"a truth":        func(l []int64, k int64) any { return slices.Contains(l, k) },
		"a default": func(l []int64, _ int64) any {
			return append(ascending(slices.DeleteFunc(l, func(n int64) bool { return n <= 0 })), 77)[0]
		},
	} {
		t.Run(name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(2, 2))
			s := firstFind(t, examplesOf(randomInputs(rng, slices.Repeat([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 6)...), function))
			for _, e := range examplesOf(randomInputs(rng, 1, 2, 3, 5, 30, 30), function).Pairs() {
				if out, _ := s.programs[0].run(input{e.In, e.Argument}, unmetered()); !slices.Equal(out, e.Out) {
					t.Fatalf("%v gives %v:\n%s", e, out, s.write(s.programs[0]))
				}
			}
		})
	}
}

func TestLongExamplesAloneAreEnough(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	s := firstFind(t, examplesOf(randomInputs(rng, 1000, 1000), func(l []int64, _ int64) any { return ascending(l) }))
	if text := s.write(s.programs[0]); !strings.Contains(text, "swap(") || strings.Contains(text, "append") {
		t.Error(text)
	}
}

func TestAnExampleThatWasLeftOutStillCounts(t *testing.T) {
	var inputs []input
	for i := range int64(100) {
		inputs = append(inputs, input{list: []int64{i, i + 1, i + 2}})
	}
	inputs = append(inputs, input{list: []int64{4, 9, 2, 0}})
	s := firstFind(t, examplesOf(inputs, func(l []int64, _ int64) any { return slices.Max(l) }))
	if out, _ := s.programs[0].run(input{list: []int64{1, 50, 3}}, unmetered()); out[0] != 50 {
		t.Error(s.write(s.programs[0]))
	}
}

func TestARivalFitsAndDiffers(t *testing.T) {
	x := testkit.Must(vectors.Parse("", `{"in": [12, 70, 31, 95, 44], "out": [70, 95]} {"in": [88, 47, 3, 56, 61, 20], "out": [88, 56, 61]}
		{"in": [75, 39, 99, 8, 58, 26, 64], "out": [75, 99, 58, 64]}`))
	solution := firstFind(t, x).Solution(t.Context())
	if !strings.Contains(solution.Text, "> 50") || solution.Rival == nil {
		t.Fatalf("%+v", solution)
	}
	if r := solution.Rival; !strings.Contains(r.Text, "> 51") || !slices.Contains(r.Case.In, 51) || !slices.Contains(r.Case.Out, 51) || slices.Contains(r.Out, 51) {
		t.Errorf("%+v", r)
	}
}

func TestNoProgramCountsOnOverflow(t *testing.T) {
	for largest, fits := range map[int64]bool{1 << 61: true, math.MaxInt64: false} {
		inputs := []input{{list: []int64{1, largest, -3, 8, 5, 11, -largest, 20}}}
		s := New(examplesOf(inputs, func(l []int64, _ int64) any { return mapped(l, func(n int64) int64 { return 2 * n }) }), 0)
		s.Advance(t.Context(), 1e6)
		s.Close()
		if found := s.Solution(t.Context()); (found != nil) != fits {
			t.Errorf("with %d: %+v", largest, found)
		}
	}
}

func TestTermsThatAreNotKeptAreStillFolded(t *testing.T) {
	inputs := randomInputs(rand.New(rand.NewPCG(4, 4)), slices.Repeat([]int{3, 5, 7, 9}, 5)...)
	s := New(examplesOf(inputs, func(l []int64, k int64) any {
		return len(slices.DeleteFunc(l, func(n int64) bool { return n*n > k }))
	}), 100_000)
	for ended := false; !ended && !s.Found() && s.Work() < 1e7; {
		ended = s.Advance(t.Context(), 1)
	}
	s.Close()
	if !s.Found() || s.room > s.reserve {
		t.Errorf("found: %v, with %d bytes left", s.Found(), s.room)
	}
}
