package watchdog

import (
	"context"
	"runtime"
	"testing"
)

var kept []byte

func TestOnlyLiveMemoryCounts(t *testing.T) {
	const block = 64 << 20
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	runtime.GC()
	_, before := usage()
	kept = make([]byte, block)
	if !Await(ended, before+block/2) {
		t.Error("live memory went unnoticed")
	}
	kept = nil
	if Await(ended, before+block/2) {
		t.Error("garbage counted")
	}
}
