package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

// storedPrograms holds programs with the plans that the first release gave for
// them. Users have such files, so these never change.
const storedPrograms = "testdata/released/v1/programs"

func TestReleasedProgramsGiveTheirPlans(t *testing.T) {
	for _, name := range []string{"depot/instructions.prog", "depot/statements.pseudo", "courier/synthesized.prog", "courier/synthesized.pseudo"} {
		t.Run(name, func(t *testing.T) {
			program := filepath.Join(storedPrograms, name)
			domain, problem := filepath.Join(filepath.Dir(program), "domain.pddl"), filepath.Join(filepath.Dir(program), "problem.pddl")
			plan := strings.TrimSuffix(program, filepath.Ext(program)) + ".plan"
			want := string(testkit.Must(os.ReadFile(plan)))
			wantPlan := func(t *testing.T, command ...string) {
				t.Helper()
				if got := stdoutOf(t, command...); got != want {
					t.Errorf("%v printed\n%s\nwant\n%s", command, got, want)
				}
			}
			export := func(t *testing.T, file string) string {
				t.Helper()
				path := filepath.Join(t.TempDir(), file)
				stdoutOf(t, "bfgp", "export", program, domain, "-o", path)
				return path
			}

			wantPlan(t, "bfgp", "run", program, domain, problem)
			stdoutOf(t, "bfgp", "validate", program, domain, problem)
			stdoutOf(t, "bfgp", "verify", domain, problem, plan)
			wantPlan(t, "bfgp", "run", export(t, "again.prog"), domain, problem)
			wantPlan(t, "bfgp", "run", export(t, "again.pseudo"), domain, problem)
			t.Run("python", func(t *testing.T) {
				skipWithout(t, "python3")
				wantPlan(t, "python3", export(t, "planner.py"), problem)
			})
			if testing.Short() || filepath.Dir(name) != "depot" {
				return // compilers are slow, and the depot's programs hold all that the others do
			}
			t.Run("go", func(t *testing.T) {
				skipWithout(t, "go")
				wantPlan(t, "go", "run", export(t, "planner.go"), problem)
			})
			t.Run("cpp", func(t *testing.T) {
				skipWithout(t, "g++")
				planner := filepath.Join(t.TempDir(), "planner")
				stdoutOf(t, "g++", "-std=c++17", "-o", planner, export(t, "planner.cpp"))
				wantPlan(t, planner, problem)
			})
		})
	}
}

func TestReleasedSketchesKeepTheirHoles(t *testing.T) {
	const holes = 3
	depot := filepath.Join(storedPrograms, "depot")
	for _, name := range []string{"sketch.pseudo", "sketch.prog"} {
		text := stdoutOf(t, "bfgp", "export", filepath.Join(depot, name), filepath.Join(depot, "domain.pddl"), "--to", "pseudo")
		if strings.Count(text, "??") != holes {
			t.Errorf("%s should have %d holes:\n%s", name, holes, text)
		}
	}
}

// stdoutOf runs a command that must succeed.
func stdoutOf(t *testing.T, command ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", command, err, stdout, &stderr)
	}
	return string(stdout)
}

func skipWithout(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
}
