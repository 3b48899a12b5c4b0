package cluster

import (
	"context"
	"errors"
	"testing"
	"time"

	"bfgp/internal/testkit"
)

func TestAWorkerStopsShortOfTheTimeLeft(t *testing.T) {
	const never = 1000 * time.Hour
	errUp := errors.New("time is up")
	for left, want := range map[string]time.Duration{
		"1:00": 54 * time.Second, "1:00:00": 59 * time.Minute, "2-03:01:30": 51*time.Hour + 30*time.Second,
		"UNLIMITED": never, "NOT_SET": never, "": never,
	} {
		simulate(t, 1, func(s site) {
			s.set("squeue.out", left+"\n")
			ctx, release := (&Worker{s.Dir, 1}).WithinTimeLimit(s.Context(), errUp)
			defer release()
			select {
			case <-ctx.Done():
			case <-time.After(never):
			}
			if got := time.Since(s.start); got != want || want != never && !errors.Is(context.Cause(ctx), errUp) {
				s.Errorf("with %q left, it ended after %v with %v", left, got, context.Cause(ctx))
			}
			if _, has := ctx.Deadline(); has {
				s.Error("a deadline would lift the default effort of a search")
			}
		})
	}
}

func TestTheBestOfAllAttemptsIsKept(t *testing.T) {
	simulate(t, 1, func(s site) {
		w := testkit.Must(NewWorker(s.Dir, 1, "build"))
		for _, result := range []score{2, 5, 3} {
			s.check(Store(w, Unfinished, &result))
		}
		s.check(Store(w, TimedOut, new(score(4))))
		if got := testkit.Must(Stored[score](s.Job))[0]; got.Ending != TimedOut || *got.Result != 5 {
			s.Errorf("got %v with %v", got.Ending, *got.Result)
		}
	})
}

func TestAShardThatFailsToStopInTimeIsNotRunAgain(t *testing.T) {
	t.Setenv("SLURM_ARRAY_JOB_ID", "7")
	t.Setenv(allowanceVariable, Command{}.allowance())
	simulate(t, 1, func(s site) {
		w := &Worker{s.Dir, 1}
		s.check(Store(w, Unfinished, new(score(5))))
		s.set("squeue.out", "1:00\n")
		ctx, release := w.WithinTimeLimit(s.Context(), nil)
		defer release()
		<-ctx.Done()
		s.queue("1 7 FAILED")
		outcomes, err := s.drive(s.Context(), Command{}, func(time.Duration) {})
		if err != nil || outcomes[0].Ending != TimedOut || *outcomes[0].Result != 5 {
			s.Error(outcomes, err)
		}
		s.wantCalls("sbatch", "--array", "")
	})
}

func TestAWorkerOfAnotherBuildStoresNothing(t *testing.T) {
	simulate(t, 1, func(s site) {
		if _, err := NewWorker(s.Dir, 1, "upgraded"); err == nil {
			s.Error("it would mix its results with those of the first build")
		}
	})
}
