package benchdata

import (
	"archive/tar"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/ulikunitz/xz"
	"golang.org/x/sync/errgroup"
)

func writeArchive(t *testing.T, path, content string) {
	t.Helper()
	var packed bytes.Buffer
	compressor, err := xz.NewWriter(&packed)
	if err != nil {
		t.Fatal(err)
	}
	entries := tar.NewWriter(compressor)
	files := fstest.MapFS{"set/deep/file.txt": {Data: []byte(content)}}
	err = errors.Join(entries.AddFS(files), entries.Close(), compressor.Close(), os.WriteFile(path, packed.Bytes(), 0o644))
	if err != nil {
		t.Fatal(err)
	}
}

func TestConcurrentCallersSeeTheWholeOfTheCurrentArchive(t *testing.T) {
	archive, cache := filepath.Join(t.TempDir(), "set.tar.xz"), t.TempDir()
	for _, content := range []string{"old", "new"} {
		writeArchive(t, archive, content)
		var callers errgroup.Group
		for range 8 {
			callers.Go(func() error {
				dir, err := unpackOnce(archive, cache)
				if err != nil {
					return err
				}
				got, err := os.ReadFile(filepath.Join(dir, "set", "deep", "file.txt"))
				if string(got) != content {
					t.Errorf("read %q, want %q", got, content)
				}
				return err
			})
		}
		if err := callers.Wait(); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := os.ReadDir(cache); len(left) != 2 {
		t.Errorf("the cache holds %v, want one folder for each version", left)
	}
}
