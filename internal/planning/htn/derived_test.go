package htn

import (
	"slices"
	"testing"

	"bfgp/internal/checker"
	"bfgp/internal/limits/stop"
	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/plannertest"
	"bfgp/translator"
)

// A repair is a switch, and then some work whose derived precondition that may have brought about.
const repairs = `(define (domain grid) (:requirements :hierarchy) ` + plannertest.GridBody + `
 (:task repair :parameters ()) (:task switch :parameters (?a - node))
 (:method skip :parameters () :task (repair) :ordered-subtasks (and))
 (:method by-filling :parameters (?a ?b - node) :task (repair) :ordered-subtasks (and (switch ?a) (fill ?b)))
 (:method by-sealing :parameters (?a ?b - node) :task (repair) :ordered-subtasks (and (switch ?a) (seal ?b)))
 (:method up :parameters (?a - node) :task (switch ?a) :ordered-subtasks (and (connect ?a)))
 (:method down :parameters (?a - node) :task (switch ?a) :ordered-subtasks (and (cut ?a))))`

// reaches tries every sequence of so many repairs, with no summary and no cut.
func reaches(sp *state.Space, repairs int, switched bool) bool {
	if !switched && sp.Goal() {
		return true
	}
	for _, step := range slices.Collect(sp.Successors) {
		name := sp.Instance.Domain.Schemas[sp.Actions.Action(int32(step)).Schema].Name
		if repairs == 0 || switched == (name == "connect" || name == "cut") {
			continue
		}
		left := repairs
		if switched {
			left--
		}
		sp.Apply(step)
		found := reaches(sp, left, !switched)
		sp.Undo()
		if found {
			return true
		}
	}
	return false
}

func TestCutsSpareWhatRulesDerive(t *testing.T) {
	d, solved := testkit.Must(translator.ParseDomain("grid", repairs)), 0
	for seed := range 150 {
		in := testkit.Must(translator.ParseProblem(d, "p", plannertest.GridProblem(seed, "(:htn :ordered-subtasks (and (repair) (repair)))")))
		got := Solve(t.Context(), in)
		if want := reaches(state.NewSpace(in), 2, false); want != (got.Stop == stop.Solved) {
			t.Fatalf("seed %d: %s, but a plan exists: %v", seed, got.Stop, want)
		}
		if got.Stop != stop.Solved {
			continue
		}
		length, _, err := checker.Decomposition(t.Context(), in, got.Plan)
		if testkit.Must(length, err) > 0 {
			solved++
		}
	}
	if solved < 20 {
		t.Errorf("only %d tasks needed actions", solved)
	}
}
