package main

import (
	"strings"
	"testing"
	"time"
)

func TestSpeedupsNeverFlatter(t *testing.T) {
	fast := &usage{cpu: time.Millisecond}
	finished := compare(&usage{cpu: 4 * time.Second}, fast, cpu)
	cut := compare(&usage{cpu: time.Second, exit: -1, timedOut: true}, fast, cpu)
	peerFailed := compare(&usage{cpu: time.Second, exit: exitNo}, fast, cpu)
	weFailed := compare(&usage{cpu: time.Second}, &usage{cpu: time.Millisecond, exit: exitNo}, cpu)
	for _, c := range []struct {
		got  speedup
		want string
	}{
		{finished, "4,000×"},
		{cut, "over 1,000×"},
		{peerFailed, none},
		{weFailed, none},
		{geometricMean([]speedup{finished, {factor: 0.1}}), "20.0×"},
		{geometricMean([]speedup{finished, cut}), "over 2,000×"},
		{geometricMean([]speedup{finished, weFailed}), none},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestARunIsKilledAtItsLimit(t *testing.T) {
	b := bench{scratch: t.TempDir(), limit: 20 * time.Millisecond}
	u, err := b.measure(t.Context(), "sleep", "600")
	if err != nil || !u.timedOut || !strings.HasPrefix(u.time(wall), "over ") {
		t.Errorf("got %+v, %v; want a run that timed out", u, err)
	}
}
