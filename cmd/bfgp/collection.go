package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	slowPace  = 400      // in percent of the live heap, as GOGC is
	smallHeap = 64 << 20 // so the slow pace costs some 200 MB at most
)

// postponeCollection moves the first garbage collection from 4 MB to 16 MB, which
// saves a short validation a tenth of its time. After it the usual pace returns.
func postponeCollection() { collectSlowly(0) }

// collectSlowly slows garbage collection until one leaves more than so many bytes. A memory limit still holds.
func collectSlowly(mostLive uint64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(slowPace)
	if usual >= slowPace { // an earlier call has done it
		debug.SetGCPercent(usual)
		return
	}
	var review func()
	review = func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		if live[0].Value.Uint64() > mostLive {
			debug.SetGCPercent(usual)
		} else {
			afterCollection(review)
		}
	}
	afterCollection(review)
}

func afterCollection(do func()) {
	runtime.AddCleanup(new([64]byte), func(struct{}) { do() }, struct{}{})
}
