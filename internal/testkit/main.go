package testkit

import (
	"runtime/debug"
	"testing"
)

// Main runs a package's tests with rare garbage collections. Property tests make
// much garbage and keep little, so at the usual pace they collect for a third of their time.
func Main(m *testing.M) {
	debug.SetGCPercent(1000)
	debug.SetMemoryLimit(1 << 30) // for the few tests that keep much
	m.Run()
}
