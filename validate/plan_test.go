package validate

import (
	"testing"

	"bfgp/pointers"
)

func TestCheckPlanRoundsWhatPlanCostGivesExactly(t *testing.T) {
	for _, c := range []struct {
		metric, exact string
		rounded       int64
	}{
		{"3.5", "7/2", 4},
		{"(/ -7 3)", "-7/3", -2},
		{"(* 1.5 9000000000000000000)", "13500000000000000000", 1<<63 - 1},
	} {
		in := parse(t, "(define (domain d) (:action wait))", "(define (problem p) (:goal ()) (:metric minimize "+c.metric+"))")
		exact, err := PlanCost(in, []pointers.Action{{}})
		if err != nil {
			t.Fatal(err)
		}
		if rounded, err := CheckPlan(in, nil); err != nil || exact.RatString() != c.exact || rounded != c.rounded {
			t.Errorf("%+v: got %v, %d, %v", c, exact, rounded, err)
		}
	}
}
