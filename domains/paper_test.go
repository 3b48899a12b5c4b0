package domains_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/internal/files/format"
	"bfgp/internal/testkit/benchdata"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// solve runs the program in a file, and returns its plan.
func solve(t *testing.T, path string, in *pointers.Instance) []string {
	t.Helper()
	program, err := ram.Parse(in.Domain, path, readFile(t, path))
	if err != nil {
		t.Fatal(err)
	}
	m := ram.NewMachine(program)
	m.Record = true
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	if status := m.Run(t.Context(), 1e9); status != ram.Solved {
		t.Fatalf("%s on %s: %v", path, in.Name, status)
	}
	var plan []string
	for _, action := range m.Plan() {
		plan = append(plan, translator.FormatAction(in, action))
	}
	return plan
}

func TestThePapersProgramsSolveGeneratedInstances(t *testing.T) {
	dir := filepath.Join(benchdata.Dir(t, "aij"), "programs")
	programs, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range domains.All() {
		instances := generate(t, b, []int{b.Testing[0], b.Testing[len(b.Testing)-1]}, 0)
		for seed := range uint64(5) {
			instances = append(instances, generate(t, b, small(b), seed)...)
		}
		ran := false
		for _, program := range programs {
			if name := program.Name(); strings.HasPrefix(name, b.Name) && name != "sorting_slow.prog" {
				ran = true
				for _, in := range instances {
					solve(t, filepath.Join(dir, name), in)
				}
			}
		}
		if !ran {
			t.Errorf("there is no program for %s", b.Name)
		}
	}
}

// Programs lean on actions that do not apply, so a precondition that differs
// from the paper's shows as a different plan.
func TestPlansAreThoseOfThePapersPDDL(t *testing.T) {
	aij := benchdata.Dir(t, "aij")
	asInPrograms := strings.NewReplacer("put-down", "put_down", "lift-at", "lift_at")
	for _, name := range []string{
		"blocks_ontable", "corridor", "grid", "gripper", "michalski_trains", "miconic", "satellite", "spanner", "visitall",
	} {
		b, _ := domains.Find(name)
		text := asInPrograms.Replace(readFile(t, filepath.Join(aij, name, "train", "domain.pddl")))
		theirs, err := translator.ParseDomain(name, text)
		if err != nil {
			t.Fatal(err)
		}
		program := filepath.Join(aij, "programs", name+".prog")
		for _, ours := range generate(t, b, b.Training, 1) {
			in, err := translator.ParseProblem(theirs, ours.Name, format.Problem(ours))
			if err != nil {
				t.Fatal(err)
			}
			if got, want := solve(t, program, ours), solve(t, program, in); !slices.Equal(got, want) {
				t.Errorf("%s: the plan is %v, want %v", ours.Name, got, want)
			}
		}
	}
}
