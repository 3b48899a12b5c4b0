package sketch

import (
	"strings"
	"testing"

	"bfgp/internal/llm/refine"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

// The prompt must not teach with programs that are wrong.
func TestWorkedProgramsWork(t *testing.T) {
	problems := map[string]string{
		"installer": `(:objects a b c d - package m n - mirror)
			(:init (offline) (needs a b) (needs b c) (needs a c) (hosts m a) (hosts n b) (hosts m c))
			(:goal (and (installed a) (not (installed d))))`,
		"salon": `(:objects h a b c d e - person)
			(:init (host h) (met h) (knows h a) (knows h b) (aloof a) (knows a d) (knows b c) (knows c d) (knows c e) (escorts e d))
			(:goal (and (invited d) (invited a)))`,
		"logbook": `(:objects a b c d - day)
			(:init (= (rain a) 1) (= (rain b) 4) (= (rain c) 2) (= (rain d) 3))
			(:goal (and (not (flagged a)) (flagged b) (not (flagged c)) (flagged d)))`,
	}
	for _, name := range worked {
		d, err := translator.ParseDomain(name, workedFile(name+".pddl"))
		if err != nil {
			t.Fatal(err)
		}
		in, err := translator.ParseProblem(d, name, "(define (problem p) (:domain "+name+") "+problems[name]+")")
		if err != nil {
			t.Fatal(err)
		}
		v, err := testkit.Must(newSynthesis("", []*pointers.Instance{in}, Options{})).check(t.Context(), workedFile(name+".pseudo"))
		if err != nil || !v.Accepted || strings.Contains(v.Summary, "changes") != (name == "logbook") {
			t.Errorf("%s: %s, %v", name, v.Summary, err)
		}
	}
}

func TestLargeExamplesAreCutListByList(t *testing.T) {
	text, examples := builtin(t, "gripper", 5000, 6000)
	s := testkit.Must(newSynthesis(text, examples, Options{}))
	previous := 2*maxExampleBytes + 24<<10
	for brevity := range refine.MaxBrevity + 1 {
		brief := s.brief(brevity)
		if len(brief) >= previous {
			t.Errorf("brevity %d gives %d bytes, want under %d", brevity, len(brief), previous)
		}
		previous = len(brief)
		for _, part := range []string{"(at b0 rooma)", "(free right)", "(at b0 roomb)", "bytes left out", "ball 5000-6000", "`travel at_robby to x1`"} {
			if !strings.Contains(brief, part) {
				t.Errorf("brevity %d loses %q", brevity, part)
			}
		}
	}
}
