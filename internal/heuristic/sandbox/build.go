package sandbox

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"bfgp/internal/heuristic/sandbox/child"
)

const (
	guestPath = "bfgp/" + guestPackage
	guestFile = "heuristic.go"
	// module names the oldest Go that the embedded sources need.
	module = "module bfgp\n\ngo 1.24\n"
	// The guest's package imports the watch, which therefore starts first.
	watchImport = "package " + guestPackage + "\n\nimport _ \"bfgp/watch\"\n"
	watchSource = "package watch\n\nimport \"bfgp/internal/heuristic/sandbox/child\"\n\nfunc init() { child.Watch() }\n"

	// buildLimit leaves time for a first build, which compiles part of the standard library.
	buildLimit = 10 * time.Minute
	// cacheLife is how long a built program is kept after it was last used.
	cacheLife = 30 * 24 * time.Hour
)

// ErrNoToolchain means that there is no go command.
var ErrNoToolchain = errors.New("a heuristic is built with the Go toolchain, and there is no go command on the PATH: install Go 1.24 or later from https://go.dev/dl/")

// Build returns the program for a guest, from the user's cache folder if it has
// been built before. The name is the guest's in messages. Whatever is wrong
// with the code is a *Fault.
func (k *Kit) Build(ctx context.Context, name, code string) (*Program, error) {
	code = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(code)
	if err := k.guard(name, code); err != nil {
		return nil, err
	}
	files, err := k.files(code)
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to keep built heuristics: %w", err)
	}
	cache = filepath.Join(cache, "bfgp", "heuristics")
	hash := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %d\n%s", file, len(files[file]), files[file])
	}
	// Windows needs the extension, and others do not mind it.
	p := &Program{name, filepath.Join(cache, fmt.Sprintf("%x-%s-%s.exe", hash.Sum(nil)[:16], runtime.GOOS, runtime.GOARCH))}
	if err := os.Chtimes(p.path, time.Time{}, time.Now()); err == nil {
		return p, nil
	}
	if err := p.compile(ctx, cache, files); err != nil {
		return nil, err
	}
	sweep(cache)
	return p, nil
}

// files lays out the module, by slash-separated path.
func (k *Kit) files(code string) (map[string]string, error) {
	files := map[string]string{
		"go.mod": module, "main.go": k.Main, "watch/watch.go": watchSource,
		guestPackage + "/watch.go": watchImport, guestPackage + "/" + guestFile: code,
	}
	packages := map[string]fs.FS{"bfgp/internal/heuristic/sandbox/child": child.Sources}
	maps.Copy(packages, k.Packages)
	for importPath, sources := range packages {
		names, err := fs.Glob(sources, "*.go")
		if err != nil {
			return nil, err
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			text, err := fs.ReadFile(sources, name)
			if err != nil {
				return nil, err
			}
			files[path.Join(strings.TrimPrefix(importPath, "bfgp/"), name)] = string(text)
		}
	}
	return files, nil
}

func (p *Program) compile(ctx context.Context, cache string, files map[string]string) error {
	toolchain, err := exec.LookPath("go")
	if err != nil {
		return ErrNoToolchain
	}
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(cache, "build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for name, text := range files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			return err
		}
	}
	limited, cancel := context.WithTimeout(ctx, buildLimit)
	defer cancel()
	// Without paths in them, all packages but the guest's come from Go's own cache.
	cmd := exec.CommandContext(limited, toolchain, "build", "-trimpath", "-ldflags=-s -w", "-o", "built.exe", ".")
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-buildvcs=false", "GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off",
		"CGO_ENABLED=0", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return os.Rename(filepath.Join(dir, "built.exe"), p.path)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case limited.Err() != nil:
		return &Fault{Uncompiled, fmt.Sprint("the compiler had not finished after ", buildLimit)}
	}
	return p.complaint(string(output), err)
}

// complaint blames the guest for errors in its package, in the main package's
// use of it, or in linking. Any other is the toolchain's.
func (p *Program) complaint(output string, cause error) error {
	const maxOutput = 4 << 10
	heading, messages, _ := strings.Cut(printable(output[:min(len(output), maxOutput)]), "\n")
	messages = strings.ReplaceAll(strings.TrimSpace(messages), filepath.Join(guestPackage, guestFile), p.name)
	switch {
	case heading == "# "+guestPath:
		return &Fault{Uncompiled, messages}
	case heading == "# bfgp":
		return &Fault{Uncompiled, p.name + " lacks a function New of the right type, or cannot be linked:\n" + messages}
	case strings.Contains(output, filepath.Join(guestPackage, guestFile)+":"):
		return &Fault{Uncompiled, strings.ReplaceAll(strings.TrimSpace(heading+"\n"+messages), filepath.Join(guestPackage, guestFile), p.name)}
	}
	return fmt.Errorf("go build: %w\n%s\n%s", cause, heading, messages)
}

// sweep drops old programs, and the folders of builds that were killed. A cache
// that cannot be tidied still works.
func sweep(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheLife {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}
