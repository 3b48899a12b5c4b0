// Package memory says how much memory a run may take unless told otherwise.
package memory

import (
	"github.com/KimMachineGun/automemlimit/memlimit"

	"bfgp/internal/limits/watchdog"
)

// Default is half of what the machine, the container and ulimit allow. Finding that
// out reads a few files, which the shortest runs should not wait for.
func Default() int64 {
	available := uint64(watchdog.Room())
	for _, source := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if n, err := source(); err == nil && n > 0 {
			available = min(available, n)
		}
	}
	return int64(available / 2)
}
