package scramble

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/testkit/benchdata"
	"bfgp/translator"
	"bfgp/validate"
)

func TestRenamedPlansSolveScrambledTasks(t *testing.T) {
	plans, err := filepath.Glob(filepath.Join(benchdata.Dir(t, "ipc2023"), "*", "plans", "easy", "p1?.plan"))
	if len(plans) != 100 {
		t.Fatalf("found %d plans, want 100 (%v)", len(plans), err)
	}
	for seed, path := range plans {
		dir, task := filepath.Join(path, "..", "..", ".."), strings.TrimSuffix(filepath.Base(path), ".plan")
		s, out := newScrambler(uint64(seed)), t.TempDir()
		check(t, s.file(filepath.Join(dir, "domain.pddl"), filepath.Join(out, "domain.pddl")))
		check(t, s.file(filepath.Join(dir, "testing", "easy", task+".pddl"), filepath.Join(out, "task.pddl")))
		tasks, err := translator.Open(out)
		check(t, err)
		in, err := tasks.Problems[0].Load()
		check(t, err)

		text, err := os.ReadFile(path)
		check(t, err)
		steps, err := parse("(define " + string(text) + "\n)")
		check(t, err)
		var renamed strings.Builder
		for _, step := range steps.items[1:] {
			s.scrambled(step).write(&renamed, 0)
			renamed.WriteByte('\n')
		}
		plan, err := translator.ParsePlan(in, path, renamed.String())
		check(t, err)
		if _, err := validate.CheckPlan(in, plan); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
