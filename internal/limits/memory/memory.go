// Package memory says how much memory a run may take unless told otherwise.
package memory

import (
	"math"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Default is half of what the machine and the container allow. Finding that out
// reads a few files, which the shortest runs should not wait for.
func Default() int64 {
	available := uint64(math.MaxInt64)
	for _, source := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if n, err := source(); err == nil && n > 0 {
			available = min(available, n)
		}
	}
	return int64(available / 2)
}
