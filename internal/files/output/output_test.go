package output

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestChecksForeseeWrites(t *testing.T) {
	for path, writable := range map[string]bool{
		"new": true, "file": true, "folder/new": true, "a/b/new": true, os.DevNull: true,
		"folder": false, "new/": false, "file/new": false, "file/a/new": false, strings.Repeat("long", 100): false,
	} {
		t.Chdir(t.TempDir())
		if err := os.Mkdir("folder", 0o777); err != nil {
			t.Fatal(err)
		}
		if err := Write("file", nil); err != nil {
			t.Fatal(err)
		}
		if err := CheckFile(path); (err == nil) != writable {
			t.Errorf("checking %s: %v", path, err)
		}
		top, _ := filepath.Glob("*")
		below, _ := filepath.Glob("folder/*")
		if len(top)+len(below) != 2 {
			t.Errorf("checking %s left %v %v", path, top, below)
		}
		if err := Write(path, []byte("text")); (err == nil) != writable {
			t.Errorf("writing %s: %v", path, err)
		}
	}
}

func TestWriteFollowsALink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := Write("target", []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("target", "link"); err != nil {
		t.Skip(err)
	}
	if err := Write("link", []byte("new")); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile("target"); string(text) != "new" {
		t.Errorf("the target holds %q", text)
	}
}

func TestALinkToAMissingFileIsFollowed(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	if err := os.Symlink(filepath.Join("results", "best"), link); err != nil {
		t.Skip(err)
	}
	if err := Write(link, []byte("text")); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(filepath.Join(dir, "results", "best")); string(text) != "text" {
		t.Errorf("got %q, %v", text, err)
	}
}
