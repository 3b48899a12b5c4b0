package sketch

import (
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

func garden(direction string, o Options) *synthesis {
	const text = `(define (domain garden) (:predicates (wet ?p) (rained ?p)) (:functions (poured ?p) (used))
	  (:derived (wet ?p) (rained ?p))
	  (:action drip :parameters (?p) :effect (and (increase (poured ?p) 0.25) (increase (used) 0.25)))
	  (:action hose :parameters (?p) :effect (and (increase (poured ?p) 0.5) (increase (used) 0.75))))`
	in := testkit.Must(translator.ParseProblem(testkit.Must(translator.ParseDomain("d", text)), "p", `(define (problem p) (:domain garden)
	  (:objects a) (:init (= (poured a) 0.5) (= (used) 0)) (:goal (>= (poured a) 1.5)) (:metric `+direction+` (used)))`))
	return testkit.Must(newSynthesis(text, []*pointers.Instance{in}, o))
}

func TestTheBriefShowsRulesNumbersAndPatterns(t *testing.T) {
	brief := garden("maximize", Options{}).brief(0)
	for _, part := range []string{
		"rules define: wet.", "(= (poured a) 0.5)", "(>= (poured a) 1.5)", "(:metric maximize (used))", "make it large",
		"Numbers may be fractions", "`goal poured(x1) >= _` matches", "`goal (poured(x1) >= _)`",
	} {
		if !strings.Contains(brief, part) {
			t.Errorf("the brief lacks %q", part)
		}
	}
	if strings.Contains(garden("maximize", Options{GoalBlind: true}).brief(0), "poured(x1)") {
		t.Error("the brief offers a pattern of a hidden goal")
	}
}

func TestSketchesAreRankedByTheMetric(t *testing.T) {
	for direction, dripWins := range map[string]bool{"minimize": true, "maximize": false} {
		s := garden(direction, Options{})
		judged := func(condition, action string) candidate {
			c := testkit.Must(s.read("for p:\n    while " + condition + ":\n        " + action + "(p)\n"))
			s.judge(t.Context(), c)
			return *c
		}
		drip, hose, endless := judged("poured(p) < 1.5", "drip"), judged("poured(p) < 1.5", "hose"), judged("not wet(p)", "hose")
		if better(drip, hose) != dripWins || better(hose, drip) == dripWins || !better(drip, endless) {
			t.Errorf("%s: costs %v, %v and, without end, %v", direction, drip.cost, hose.cost, endless.cost)
		}
	}
}
