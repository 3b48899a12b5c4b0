package export_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/ram/export"
)

// scratch is a folder for what the tests share.
var scratch string

func TestMain(m *testing.M) {
	scratch = testkit.Must(os.MkdirTemp("", "bfgp-export-"))
	defer os.RemoveAll(scratch)
	testkit.Main(m)
}

// precompiled is a header with those includes that every C++ planner has. One
// that forgets any other still fails to compile.
var precompiled = sync.OnceValues(func() (string, error) {
	smallest := testkit.Must(export.Planner(ferry("pass"), export.CPP))
	includes := regexp.MustCompile(`(?m)^#include .*\n`).FindAllString(smallest, -1)
	header := filepath.Join(scratch, "standard.h")
	if err := os.WriteFile(header, []byte(strings.Join(includes, "")), 0o666); err != nil {
		return "", err
	}
	said, err := exec.Command("g++", append(cppOptions(), "-x", "c++-header", header)...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, said)
	}
	return header, nil
})

func cppOptions() []string { return []string{"-std=c++17", "-O0", "-pedantic-errors", "-pipe"} }
