package domains_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/pointers"
	"bfgp/translator"
)

func ExampleBuiltin_Tasks() {
	gripper, _ := domains.Find("gripper")
	tasks, _ := gripper.Tasks([]int{2, 1000}, 1)
	for _, problem := range tasks.Problems {
		in, _ := problem.Load()
		fmt.Println(problem.Name, "has", in.Size(), "objects")
	}
	// Output:
	// gripper-2 has 6 objects
	// gripper-1000 has 1004 objects
}

func ExampleBuiltin_Problem() {
	fibonacci, _ := domains.Find("fibonacci")
	text, _ := fibonacci.Problem(92, 1)
	fmt.Println(strings.Contains(text, "(= (vector p92) 7540113804746346429)"))
	_, err := fibonacci.Problem(93, 1)
	fmt.Println(err)
	// Output:
	// true
	// fibonacci has no instance of size 93: it takes 2 to 92 terms
}

func ExampleAll() {
	for _, b := range domains.All()[:2] {
		fmt.Printf("%s: %s\n", b.Name, b.Summary)
	}
	// Output:
	// blocks_ontable: put every block of some towers on the table
	// corridor: walk along a line to a marked place
}

func ExampleFind() {
	b, found := domains.Find("Triangular-Sum")
	fmt.Println(b.Name, found)
	_, found = domains.Find("chess")
	fmt.Println(found)
	// Output:
	// triangular_sum true
	// false
}

func generate(t testing.TB, b domains.Builtin, sizes []int, seed uint64) []*pointers.Instance {
	t.Helper()
	tasks, err := b.Tasks(sizes, seed)
	if err != nil {
		t.Fatal(err)
	}
	instances, err := tasks.LoadAll(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return instances
}

// small adds the very smallest size to the training sizes.
func small(b domains.Builtin) []int { return append([]int{b.MinSize}, b.Training...) }

// Generators bypass the parser, so its checks of types and arities run here.
func TestTextAndModelAreTheSameInstance(t *testing.T) {
	for _, b := range domains.All() {
		sizes := small(b)
		for i, made := range generate(t, b, sizes, 7) {
			text, err := b.Problem(sizes[i], 7)
			if err != nil {
				t.Fatal(err)
			}
			read, err := translator.ParseProblem(made.Domain, made.Name, text)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(read.Objects, made.Objects) ||
				!reflect.DeepEqual(atoms(read.Init), atoms(made.Init)) ||
				!reflect.DeepEqual(atoms(read.Goal.Wanted), atoms(made.Goal.Wanted)) {
				t.Errorf("%s differs from its text:\n%s", made.Name, text)
			}
		}
	}
}

// atoms maps each function and its arguments to their value.
func atoms(facts []pointers.Facts) map[string]int64 {
	values := map[string]int64{}
	for f := range facts {
		for i := range facts[f].Len {
			args, value := facts[f].Row(i)
			values[fmt.Sprint(f, args)] = value
		}
	}
	return values
}

func TestNoGoalHoldsAtTheStart(t *testing.T) {
	for _, b := range domains.All() {
		for seed := range uint64(20) {
			for _, in := range generate(t, b, small(b), seed) {
				init, unmet := atoms(in.Init), false
				for atom, wanted := range atoms(in.Goal.Wanted) {
					unmet = unmet || init[atom] != wanted
				}
				if !unmet {
					t.Errorf("%s needs no plan with seed %d", in.Name, seed)
				}
			}
		}
	}
}

func TestTheSeedVariesEveryDomainThatHasChoices(t *testing.T) {
	fixed := []string{"fibonacci", "gripper", "sieve_of_erathostenes", "triangular_sum", "visitall"}
	for _, b := range domains.All() {
		one, other := generate(t, b, b.Training, 1), generate(t, b, b.Training, 2)
		same := slices.EqualFunc(one, other, func(x, y *pointers.Instance) bool {
			return reflect.DeepEqual(x.Init, y.Init)
		})
		if want := slices.Contains(fixed, b.Name); same != want {
			t.Errorf("%s: two seeds give the same instances: %v, want %v", b.Name, same, want)
		}
	}
}

func TestSizesOutOfRangeAreRefused(t *testing.T) {
	for _, b := range domains.All() {
		for _, size := range []int{-1, b.MinSize - 1, b.MaxSize + 1} {
			_, err := b.Tasks([]int{b.MinSize, size}, 1)
			if want := fmt.Sprintf("no instance of size %d:", size); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", b.Name, err, want)
			}
		}
	}
}

func BenchmarkGenerateGripper(b *testing.B) {
	gripper, _ := domains.Find("gripper")
	tasks, err := gripper.Tasks([]int{10_000}, 1)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := tasks.Problems[0].Load(); err != nil {
			b.Fatal(err)
		}
	}
}
