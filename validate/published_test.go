package validate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/checker"
	"bfgp/internal/testkit/benchdata"
	"bfgp/ram"
	"bfgp/translator"
)

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// paperTests opens a program of the paper, and its test set in BFGP++ text.
func paperTests(t testing.TB, name string) (*ram.Program, *translator.Tasks) {
	t.Helper()
	aij := benchdata.Dir(t, "aij")
	domain := strings.NewReplacer("_structured", "", "_misnumbered", "", "_slow", "").Replace(name)
	folder := filepath.Join(aij, domain, "test")
	tasks, err := translator.Open(filepath.Join(folder, "domain.txt"), folder)
	if err != nil {
		t.Fatal(err)
	}
	p, err := ram.Parse(tasks.Domain, name, read(t, filepath.Join(aij, "programs", name+".prog")))
	if err != nil {
		t.Fatal(err)
	}
	return p, tasks
}

func TestThePapersProgramsSolveTheirTestSets(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(benchdata.Dir(t, "aij"), "programs", "*.prog"))
	if len(files) != 25 {
		t.Fatalf("found %d programs", len(files))
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".prog")
		p, tasks := paperTests(t, name)
		if name == "sorting_slow" {
			continue
		}
		solveAll := func(problems []translator.Problem, batch Batch) {
			summary, err := Stream(t.Context(), p, problems, batch, nil)
			if err != nil || summary.Counts[Solved] != len(problems) {
				t.Errorf("%s: %v, %v, %v", name, err, summary, summary.Smallest)
			}
		}
		solveAll(tasks.Problems, Batch{})
		// Asking for plans has the checker judge each one.
		solveAll(tasks.Problems[:min(10, len(tasks.Problems))], Batch{Plan: func(int, []byte) error { return nil }})
	}
}

func TestTheCompetitionsPlansVerify(t *testing.T) {
	plans, _ := filepath.Glob(filepath.Join(benchdata.Dir(t, "ipc2023"), "*", "plans", "easy", "*.plan"))
	if len(plans) != 300 {
		t.Fatalf("found %d plans", len(plans))
	}
	for _, file := range plans {
		root, name := filepath.Join(file, "..", "..", ".."), strings.TrimSuffix(filepath.Base(file), ".plan")
		in := parse(t, read(t, filepath.Join(root, "domain.pddl")), read(t, filepath.Join(root, "testing", "easy", name+".pddl")))
		text := read(t, file)
		_, cost, err := checker.Text(t.Context(), in, file, text)
		if err != nil || strings.Contains(text, "; cost") && !strings.Contains(text, fmt.Sprintf("; cost = %s ", cost.RatString())) {
			t.Errorf("%s: cost %v, %v", file, cost, err)
		}
	}
}

func BenchmarkStream(b *testing.B) {
	for _, name := range []string{"gripper", "triangular_sum", "visitall", "miconic", "spanner"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				p, tasks := paperTests(b, name)
				if _, err := Stream(b.Context(), p, tasks.Problems, Batch{Threads: 1}, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCheckPlan(b *testing.B) {
	in := cells(b, 200_000, "")
	_, text, err := Solve(b.Context(), program(b, in.Domain, "light($); inc($); goto(0,moved); end"), in, Options{})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, _, err := checker.Text(b.Context(), in, "plan", string(text)); err != nil {
			b.Fatal(err)
		}
	}
}
