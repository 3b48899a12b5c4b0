package compose

import (
	"slices"
	"testing"

	"bfgp/internal/program/suite"
	"bfgp/internal/testkit"
)

func TestBatchesHoldEachTrialOnce(t *testing.T) {
	for n := range 100 {
		trials := positions(n)
		if batches := growing(trials); !slices.Equal(slices.Concat(batches...), trials) {
			t.Fatalf("%d trials are cut into %v", n, batches)
		}
	}
}

func TestGivingUpEarlyLosesNoCompletePolicy(t *testing.T) {
	source := sourceOf(t, testkit.Must(suite.New(instances(domainOf("shuttle"), fewSizes...))), Options{})
	testkit.Must(source.Advance(t.Context(), DefaultEffort))
	s := source.search
	s.adoptAnyway(policy{procedures: s.defaults})
	seen := map[bool]bool{}
	for _, p := range slices.Concat(s.omissions(), s.needOrders(), s.styles()) {
		all, raced := s.graded(p, false), s.graded(p, true)
		complete := all.failures() == 0
		if complete != (raced != nil) || complete && !slices.Equal(all.grades, raced.grades) {
			t.Errorf("the race differs from a run on all trials, for\n%s", s.render(p))
		}
		seen[complete] = true
	}
	if len(seen) < 2 {
		t.Errorf("the policies are all alike: %v", seen)
	}
}
