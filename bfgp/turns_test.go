package bfgp

import (
	"testing"

	"bfgp/domains"
	"bfgp/internal/program/suite"
	"bfgp/internal/testkit"
)

func begin(t *testing.T, domain string, o Options) *synthesis {
	b, _ := domains.Find(domain)
	instances := testkit.Must(testkit.Must(b.Tasks(b.Training, 1)).LoadAll(t.Context()))
	o.fillDefaults(t.Context())
	s := newSynthesis(testkit.Must(suite.New(instances)), "", o)
	t.Cleanup(s.closeComposition)
	return s
}

func TestAListingWaitsForComposition(t *testing.T) {
	s := begin(t, "gripper", Options{})
	s.sources.composing.Delay = unlimited // so that the line search finishes first
	if c := testkit.Must(s.propose(t.Context())); c.method != Compose || s.sources.lines.unused == nil {
		t.Errorf("%v came first, with %v set aside", c.method, s.sources.lines.unused)
	}
}

func TestPausesDoNotChangeTheLineSearch(t *testing.T) {
	whole, paused := begin(t, "fibonacci", Options{Method: Search}), begin(t, "fibonacci", Options{Method: Search})
	paused.sources.searching.Longest = 1
	a, b := testkit.Must(whole.propose(t.Context())), testkit.Must(paused.propose(t.Context()))
	if a.program.String() != b.program.String() || whole.sources.lines.portfolio.spent != paused.sources.lines.portfolio.spent {
		t.Errorf("without pauses:\n%vwith them:\n%v", a.program, b.program)
	}
}
