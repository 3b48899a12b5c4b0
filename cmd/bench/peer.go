package main

import (
	"bytes"
	"context"
	"os"
)

// fewRuns are the fewest whose median is not decided by one disturbance.
const fewRuns = 3

// measurePeer runs BFGP++ on a folder, or returns nil when there is no peer. Its
// exit status is 0 whatever the verdict, so a success is known by a phrase.
func (b *bench) measurePeer(ctx context.Context, folder, success string, args ...string) (*usage, error) {
	if b.peer == "" {
		return nil, nil
	}
	u, err := b.repeat(ctx, fewRuns, append([]string{b.peer, "-f", folder + "/"}, args...))
	if err != nil || u.timedOut {
		return &u, err
	}
	printed, err := os.ReadFile(u.stdout)
	if err != nil {
		return nil, err
	}
	if u.exit == exitYes && !bytes.Contains(printed, []byte(success)) {
		u.exit = exitNo
	}
	return &u, nil
}
