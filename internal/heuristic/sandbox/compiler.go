package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"bfgp/internal/llm/model"
	"bfgp/internal/work/process"
)

const (
	// buildLimit leaves time for a first build, which compiles part of the standard library.
	buildLimit = 10 * time.Minute
	// leastBuildMemory is what that may take, however little a search is allowed.
	leastBuildMemory = 1 << 30
	// maxComplaint is room for the ten errors that the compiler reports.
	maxComplaint = 4 << 10

	toolchainAdvice = "install Go 1.24 or later from https://go.dev/dl/"
	builtFile       = "built.exe"
)

// ErrToolchain means that no heuristic can be built here, whatever its code.
var ErrToolchain = errors.New("a heuristic is built with the Go toolchain")

// Compiler is the user's Go toolchain.
type Compiler struct {
	Memory int64             // bytes for each of its processes, but at least leastBuildMemory
	Notify func(name string) // if set, hears that a file is about to be compiled
}

// Probe builds and runs a program with no guest's code in it, to find out whether
// guests can be. It takes nothing from the cache of programs.
func (c Compiler) Probe(ctx context.Context) error {
	const main = `package main

import (
	"context"

	_ "bfgp/heuristic"
	_ "bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox/child"
)

func main() { child.Serve(func(_ context.Context, echo *bool) bool { return *echo }) }
`
	p, files, err := layOut(&Kit{Main: main}, "a test of the Go toolchain", "package "+guestPackage)
	if err == nil {
		err = c.compile(ctx, p, files)
	}
	if err == nil {
		_, err = Call[bool](ctx, p, Limits{}, true)
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		return unusable(fault.Detail)
	}
	return err
}

func unusable(output string) error {
	return fmt.Errorf("%w, and the go command on the PATH does not work; mend it, or %s:\n%s", ErrToolchain, toolchainAdvice, output)
}

// compile builds a module in a folder of its own, and moves the result to the program's path.
func (c Compiler) compile(ctx context.Context, p *Program, files map[string]string) error {
	toolchain, err := exec.LookPath("go")
	if err != nil {
		return fmt.Errorf("%w, and there is no go command on the PATH: %s", ErrToolchain, toolchainAdvice)
	}
	cache := filepath.Dir(p.path)
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(cache, "build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := writeFiles(dir, files); err != nil {
		return err
	}
	if c.Notify != nil {
		c.Notify(p.name)
	}

	limited, cancel := context.WithTimeout(ctx, buildLimit)
	defer cancel()
	memory := max(c.Memory, leastBuildMemory)
	// Without paths in them, all packages but the guest's come from Go's own cache.
	cmd := process.Limited(limited, memory, toolchain, "build", "-trimpath", "-ldflags=-s -w", "-o", builtFile, ".")
	cmd.Dir = dir
	cmd.Env = append(model.WithoutKeys(cmd.Environ()), "GOFLAGS=-buildvcs=false", "GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off",
		"CGO_ENABLED=0", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH,
		"GOTMPDIR="+filepath.Join(dir, scratchFolder)) // a build that is killed cannot tidy up
	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return os.Rename(filepath.Join(dir, builtFile), p.path)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case limited.Err() != nil:
		return &Fault{Uncompiled, fmt.Sprint("the compiler had not finished after ", buildLimit)}
	case starved(string(output)):
		return &Fault{Uncompiled, "the compiler needs more than " + humanize.IBytes(uint64(memory)) + " of memory"}
	}
	return p.complaint(string(output), err)
}

// scratchFolder is for the go command's own files, within a build's folder.
const scratchFolder = "_scratch"

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return os.Mkdir(filepath.Join(dir, scratchFolder), 0o700)
}

// starved reports whether Go's runtime ended a process that was refused memory.
func starved(output string) bool {
	for line := range strings.Lines(output) {
		refused := strings.Contains(line, "out of memory") || strings.Contains(line, "cannot allocate memory")
		if strings.HasPrefix(line, "fatal error: ") && refused {
			return true
		}
	}
	return false
}

// complaint blames the guest for errors in its package, in the main package's
// use of it, or in linking. Any other is the toolchain's.
func (p *Program) complaint(output string, cause error) error {
	file := filepath.Join(guestPackage, guestFile)
	inGuest := strings.Contains(output, file+":")
	output = strings.TrimSpace(printable(output[:min(len(output), maxComplaint)]))
	output = strings.ReplaceAll(output, file, p.name)
	heading, messages, _ := strings.Cut(output, "\n")
	switch {
	case heading == "# "+guestPath:
		return &Fault{Uncompiled, messages}
	case heading == "# bfgp":
		return &Fault{Uncompiled, p.name + " lacks a function New of the right type, or cannot be linked:\n" + messages}
	case inGuest:
		return &Fault{Uncompiled, output}
	}
	return unusable(strings.TrimSpace(fmt.Sprintf("go build: %v\n%s", cause, output)))
}
