package sketch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/towers"
	"bfgp/pointers"
	"bfgp/translator"
)

func TestTheSummaryGivesCostAndGrowth(t *testing.T) {
	text, examples := builtin(t, "gripper", 100, 200, 400)
	s := testkit.Must(newSynthesis(text, examples, Options{}))
	carried := testkit.Must(s.check(t.Context(), carry))
	if want := "2797 actions in all; the largest example (404 objects) takes 1599 actions"; !strings.Contains(carried.Summary, want) {
		t.Errorf("%q lacks %q", carried.Summary, want)
	}
	quadratic := carried.Candidate.runs
	for i, r := range quadratic {
		quadratic[i].Work = int64(7 * r.Example.Size() * r.Example.Size())
	}
	if got := quadratic.String(); !strings.HasSuffix(got, "plans grow as n^1.0 and steps as n^2.0.") {
		t.Error(got)
	}
	v := testkit.Must(garden("minimize", Options{}).check(t.Context(), "for p:\n    while poured(p) < 1.5:\n        hose(p)\n"))
	if !strings.Contains(v.Summary, "2 actions in all, and cost 1.5;") || strings.Contains(v.Summary, "grow") {
		t.Errorf("of one example with a metric: %s", v.Summary)
	}
}

func TestPlansThatMustDoubleAreNotTooSlow(t *testing.T) {
	// This one counts idle discs too.
	const counting = `find a, b, c where spare(c) and (some d where goal on(d, b)) and on(_, a)
shift((count d in disc), a, b, c)
to shift(n, a, b, c):
    if n > 0:
        shift(n - 1, a, c, b)
        move(_, a, b)
        shift(n - 1, c, b, a)
`
	for _, code := range []string{towers.Program, counting} {
		for _, sizes := range [][]int{{2, 3, 4}, {3, 8, 14}} {
			v := testkit.Must(testkit.Must(newSynthesis("", towers.Problems(sizes...), Options{})).check(t.Context(), code))
			if longest := fmt.Sprintf("takes %d actions", 1<<sizes[2]-1); !v.Accepted || !strings.Contains(v.Summary, longest) {
				t.Errorf("%v: %s", sizes, v.Summary)
			}
		}
	}
}

func TestShippedProgramsWithProceduresAreAccepted(t *testing.T) {
	for _, name := range []string{"hanoi", "porter"} {
		dir := "../../../examples/" + name + "/"
		d := testkit.Must(translator.ParseDomain(name, string(testkit.Must(os.ReadFile(dir+"domain.pddl")))))
		var examples []*pointers.Instance
		for _, path := range testkit.Must(filepath.Glob(dir + "problems/*.pddl")) {
			examples = append(examples, testkit.Must(translator.ParseProblem(d, path, string(testkit.Must(os.ReadFile(path))))))
		}
		code := string(testkit.Must(os.ReadFile(dir + name + ".pseudo")))
		if v := testkit.Must(testkit.Must(newSynthesis("", examples, Options{})).check(t.Context(), code)); !v.Accepted {
			t.Errorf("%s: %s\n%s", name, v.Summary, v.Detail)
		}
	}
}
