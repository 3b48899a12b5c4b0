package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestSpeedupsNeverFlatter(t *testing.T) {
	fast := &usage{cpu: time.Millisecond}
	finished := compare(&usage{cpu: 4 * time.Second}, fast, cpu)
	cut := compare(&usage{cpu: time.Second, exit: -1, timedOut: true}, fast, cpu)
	peerFailed := compare(&usage{cpu: time.Second, exit: exitNo}, fast, cpu)
	weFailed := compare(&usage{cpu: time.Second}, &usage{cpu: time.Millisecond, exit: exitNo}, cpu)
	for _, c := range []struct {
		got  speedup
		want string
	}{
		{finished, "4,000×"},
		{cut, "over 1,000×"},
		{peerFailed, none},
		{weFailed, none},
		{geometricMean([]speedup{finished, {factor: 0.1}}), "20.0×"},
		{geometricMean([]speedup{finished, cut}), "over 2,000×"},
		{geometricMean([]speedup{finished, weFailed}), none},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestARunIsKilledAtItsLimit(t *testing.T) {
	b := bench{scratch: t.TempDir(), limit: 20 * time.Millisecond}
	u, err := b.measure(t.Context(), "sleep", "600")
	if err != nil || !u.timedOut || !strings.HasPrefix(u.time(wall), "over ") {
		t.Errorf("got %+v, %v; want a run that timed out", u, err)
	}
}

// The scripted bfgp prints a task's own text as its plan, and the checker rejects the word "bad".
func TestCoverageAndScore(t *testing.T) {
	dir := t.TempDir()
	for path, text := range map[string]string{
		"bfgp":                        "#!/bin/sh\nif [ $1 = synth ]; then echo '{\"lines\": 9}'; else grep cost \"$4\"; fi\n",
		"checker":                     "#!/bin/sh\n! grep -q bad \"$3\"\n",
		"set/best_costs.json":         `{"d/testing/a/half.pddl": 4, "d/testing/a/better.pddl": 4, "d/testing/b/bad.pddl": 4}`,
		"set/d/domain.pddl":           "",
		"set/d/testing/a/half.pddl":   "; cost = 8 (unit cost)",
		"set/d/testing/a/better.pddl": "; cost = 3 (unit cost)",
		"set/d/testing/b/bad.pddl":    "bad ; cost = 4 (unit cost)",
		"set/d/testing/b/none.pddl":   "",
	} {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	var out strings.Builder
	cmd := rootCommand()
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	cmd.SetArgs([]string{"ipc", "--bfgp", "./bfgp", "--set", "set", "--checker", "./checker"})
	if err := cmd.ExecuteContext(t.Context()); err == nil || err.Error() != "the checker rejected 1 plans" {
		t.Errorf("got %v, want one rejected plan", err)
	}
	if want := "| 9 | 2 / 4 | 1.5 |"; !strings.Contains(out.String(), want) {
		t.Errorf("no %q in\n%s", want, &out)
	}
}
