//go:build !linux

package watchdog

// spare reads no resource limits but Linux's.
func spare() int64 { return unbounded }
