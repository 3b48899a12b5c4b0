// Package sandboxtest keeps the programs that tests build out of the user's cache.
package sandboxtest

import (
	"log"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Environment returns the variables that put the cache of built programs in a
// folder, but leave Go's own where it is: a cold one would take minutes to fill.
func Environment(dir string) (map[string]string, error) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	return map[string]string{"GOCACHE": strings.TrimSpace(string(cache)), "HOME": dir, "XDG_CACHE_HOME": dir, "LocalAppData": dir}, err
}

// Main runs a package's tests in that environment.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "bfgp-cache-")
	if err != nil {
		log.Fatal(err)
	}
	variables, err := Environment(dir)
	for name, value := range variables {
		if err == nil {
			err = os.Setenv(name, value)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}
