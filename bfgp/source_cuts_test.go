package bfgp

import (
	"testing"

	"bfgp/domains"
	"bfgp/internal/program/suite"
	"bfgp/internal/testkit"
)

func TestLargeExamplesAreLearnedFromTheirCuts(t *testing.T) {
	b, _ := domains.Find("spanner")
	large := testkit.Must(suite.New(testkit.Must(testkit.Must(b.Tasks([]int{150, 200}, 1)).LoadAll(t.Context()))))
	o := Options{Threads: 1}
	o.fillDefaults(t.Context())
	s := newSynthesis(large, "", o)
	defer s.closeComposition()

	c := testkit.Must(s.propose(t.Context()))
	if c == nil || s.sources.composing.Spent > 0 || len(large.Examples()) != 2 {
		t.Fatalf("found %v, after work of %d on %d large examples", c, s.sources.composing.Spent, len(large.Examples()))
	}
	if err := large.Certify(t.Context(), c.program); err != nil {
		t.Error(err)
	}
}
