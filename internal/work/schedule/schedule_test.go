package schedule

import (
	"context"
	"errors"
	"slices"
	"testing"

	"bfgp/internal/limits/stop"
)

// counter finds its name at each multiple of every, and ends at last.
type counter struct {
	name              string
	done, every, last int64
}

func (c *counter) Advance(_ context.Context, work int64) (Turn[string], error) {
	for spent := int64(1); spent <= work; spent++ {
		c.done++
		switch {
		case c.done == c.last:
			return Turn[string]{Stop: stop.Exhausted, Work: spent}, nil
		case c.every > 0 && c.done%c.every == 0:
			return Turn[string]{Stop: stop.Solved, Found: c.name, Work: spent}, nil
		}
	}
	return Turn[string]{Stop: stop.OutOfEffort, Work: work}, nil
}

func TestWorkIsSharedByWeightAfterTheDelay(t *testing.T) {
	var s Scheduler[string]
	light, heavy, late := &counter{}, &counter{}, &counter{}
	s.Add(light, Share{Shortest: 1, Longest: 1})
	s.Add(heavy, Share{Weight: 4, Shortest: 1, Longest: 1})
	s.Add(late, Share{Delay: 300, Shortest: 1, Longest: 1})
	turn, _ := s.Advance(t.Context(), 600)
	if turn.Stop != stop.OutOfEffort || turn.Work != 600 || light.done != 400 || heavy.done != 100 || late.done != 100 {
		t.Errorf("%+v after %d, %d and %d", turn, light.done, heavy.done, late.done)
	}
}

func TestSourcesResumeAfterAFindUntilTheyEnd(t *testing.T) {
	var s Scheduler[string]
	s.Add(&counter{name: "a", every: 30, last: 100}, Share{Shortest: 2, Longest: 4})
	s.Add(&counter{name: "b", every: 45, last: 50}, Share{Shortest: 2, Longest: 4})
	found := ""
	for turn := (Turn[string]{}); turn.Stop != stop.Exhausted; found += turn.Found {
		turn, _ = s.Advance(t.Context(), 1000)
	}
	if found != "abaa" || s.Spent() != 150 || s.Len() != 0 {
		t.Errorf("found %q in %d work, with %d sources left", found, s.Spent(), s.Len())
	}
}

func TestAnErrorOrTheContextEndsTheTurns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	broken := errors.New("broken")
	var s Scheduler[string]
	s.Add(Func[string](func(context.Context, int64) (Turn[string], error) { return Turn[string]{}, broken }), Share{})
	s.Add(&counter{}, Share{Shortest: 1, Longest: 1})
	if _, err := s.Advance(ctx, 10); !errors.Is(err, broken) || s.Spent() != 0 {
		t.Errorf("%v after %d work", err, s.Spent())
	}
	cancel()
	if turn, err := s.Advance(ctx, 10); err != nil || turn.Stop != stop.Cancelled || s.Spent() != 0 {
		t.Errorf("%+v, %v", turn, err)
	}
}

func TestAPlannedRoundFollowsTheWeightsAndChargesNothing(t *testing.T) {
	var s Scheduler[int]
	heavy := s.Add(nil, Share{Weight: 1, Shortest: 10, Longest: 1000})
	light := s.Add(nil, Share{Weight: 3, Shortest: 10, Longest: 1000})
	round := s.Plan(400, 10)
	if want := []Portion[int]{{heavy, 300}, {light, 100}}; !slices.Equal(round, want) || heavy.Spent+light.Spent != 0 {
		t.Errorf("got %v, want %v", round, want)
	}
}
