package watchdog

import (
	"fmt"
	"os"
	"syscall"
)

// spare is how many more bytes the process may map.
func spare() int64 {
	addresses, data := rlimit(syscall.RLIMIT_AS), rlimit(syscall.RLIMIT_DATA)
	if min(addresses, data) == unbounded {
		return unbounded
	}
	takenAddresses, takenData := taken()
	return min(addresses-takenAddresses, data-takenData)
}

func rlimit(resource int) int64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return unbounded
	}
	return int64(min(limit.Cur, unbounded))
}

// taken is what counts against the two limits now, or zero where /proc is not mounted.
func taken() (addresses, data int64) {
	text, _ := os.ReadFile("/proc/self/statm")
	var other int64
	_, _ = fmt.Sscan(string(text), &addresses, &other, &other, &other, &other, &data)
	page := int64(os.Getpagesize())
	return addresses * page, data * page
}
