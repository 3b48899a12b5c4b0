package sandbox

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	guestPath = "bfgp/" + guestPackage
	guestFile = "heuristic.go"
	// module names the oldest Go that the embedded sources need.
	module = "module bfgp\n\ngo 1.24\n"
	// The guest's package imports the watch, which therefore starts first.
	watchImport = "package " + guestPackage + "\n\nimport _ \"bfgp/watch\"\n"
	watchSource = "package watch\n\nimport \"bfgp/internal/heuristic/sandbox/child\"\n\nfunc init() { child.Watch() }\n"

	// cacheLife is how long a built program is kept after it was last used.
	cacheLife = 30 * 24 * time.Hour
)

// Build returns the program for a guest, from the user's cache folder if it has
// been built before. The name is the guest's in messages. Whatever is wrong
// with the code is a *Fault.
func (c Compiler) Build(ctx context.Context, k *Kit, name, code string) (*Program, error) {
	code = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(code)
	if err := k.guard(name, code); err != nil {
		return nil, err
	}
	p, files, err := layOut(k, name, code)
	if err != nil {
		return nil, err
	}
	notCached := os.Chtimes(p.path, time.Time{}, time.Now()) // which also notes the use
	if notCached == nil {
		return p, nil
	}
	if err := c.compile(ctx, p, files); err != nil {
		return nil, err
	}
	sweep(filepath.Dir(p.path))
	return p, nil
}

// layOut makes a guest's module, by slash-separated path, and names its program after the contents.
func layOut(k *Kit, name, code string) (*Program, map[string]string, error) {
	files, err := embeddedFiles()
	if err != nil {
		return nil, nil, err
	}
	maps.Copy(files, map[string]string{
		"go.mod": module, "main.go": k.Main, "watch/watch.go": watchSource,
		guestPackage + "/watch.go": watchImport, guestPackage + "/" + guestFile: code,
	})
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, nil, fmt.Errorf("there is nowhere to keep built heuristics: %w", err)
	}
	hash := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %d\n%s", file, len(files[file]), files[file])
	}
	// Windows needs the extension, and others do not mind it.
	program := fmt.Sprintf("%x-%s-%s.exe", hash.Sum(nil)[:16], runtime.GOOS, runtime.GOARCH)
	return &Program{name, filepath.Join(cache, "bfgp", "heuristics", program)}, files, nil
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
