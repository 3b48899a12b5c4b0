//go:build linux && cgo

package memory

import (
	"math"
	"os"
	"syscall"
)

// SpareAddresses starts the process again with one arena for the C library, if
// `ulimit -v` is set. Otherwise glibc reserves 64 MB for each thread until no
// addresses are left for the heap, and it reads this setting only at the start.
// Call it before anything else.
func SpareAddresses() {
	const setting = "MALLOC_ARENA_MAX"
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit)
	if err != nil || limit.Cur >= math.MaxInt64 {
		return
	}
	if _, set := os.LookupEnv(setting); set {
		return
	}
	if self, err := os.Executable(); err == nil {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), setting+"=1")) // if it fails, this process goes on
	}
}
