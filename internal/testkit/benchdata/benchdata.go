// Package benchdata gives tests other people's benchmarks, which are kept as
// archives beside the module, in ../shared/data, and never inside it.
//
// An archive is unpacked once into the user's cache, under the hash of its
// content. A folder appears there by rename, so it is either absent or whole,
// however many test binaries want it at once. Tests must not write to it.
package benchdata

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/ulikunitz/xz"
)

// Dir returns the folder unpacked from ../shared/data/<name>.tar.xz. It skips
// the test when ../shared is absent.
func Dir(t testing.TB, name string) string {
	t.Helper()
	archive := Shared(t, filepath.Join("data", name+".tar.xz"))
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	dir, err := unpackOnce(archive, filepath.Join(cache, "bfgp-testdata"))
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

// Shared returns the absolute path of a file below ../shared, such as
// "tools/check_plan.py". It skips the test when ../shared is absent.
func Shared(t testing.TB, path string) string {
	t.Helper()
	root, err := moduleRoot()
	if err != nil {
		t.Fatal(err)
	}
	shared := filepath.Join(root, "..", "shared")
	if _, err := os.Stat(shared); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("the benchmark data is not in %s", shared)
	}
	return filepath.Join(shared, path)
}

func moduleRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the working directory is not inside a module")
		}
		dir = parent
	}
}

func unpackOnce(archive, cache string) (string, error) {
	packed, err := os.ReadFile(archive)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(packed)
	dir := filepath.Join(cache, fmt.Sprintf("%x", sum[:8]))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	partial, err := os.MkdirTemp(cache, "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := unpack(packed, partial); err != nil {
		return "", fmt.Errorf("%s: %w", archive, err)
	}
	if err := os.Rename(partial, dir); err != nil {
		// Losing the race to another test binary is as good as winning it.
		if _, absent := os.Stat(dir); absent != nil {
			return "", err
		}
	}
	return dir, nil
}

func unpack(packed []byte, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	plain, err := xz.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	entries := tar.NewReader(plain)
	for {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := extract(root, entry, entries); err != nil {
			return err
		}
	}
}

func extract(root *os.Root, entry *tar.Header, content io.Reader) error {
	if entry.Typeflag == tar.TypeDir {
		return root.MkdirAll(entry.Name, 0o755)
	}
	if err := root.MkdirAll(filepath.Dir(entry.Name), 0o755); err != nil {
		return err
	}
	if entry.Typeflag != tar.TypeReg {
		return fmt.Errorf("%s is neither a file nor a folder", entry.Name)
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	return root.WriteFile(entry.Name, data, 0o644)
}
