package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	var buffer Buffer
	for raw, want := range map[string]string{
		"": "", "plain \xe9": "plain \xe9", "\xe9t\xe9": "\xe9t\xe9", "\uFEFFé": "é", "\xff\xfea\x00\xe9\x00": "aé", "\xfe\xff\x00a": "a",
	} {
		if err := os.WriteFile(path, []byte(raw), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := buffer.Read(path); err != nil || got.Text != want {
			t.Errorf("%q gave %q, %v", raw, got.Text, err)
		}
	}
	if err := os.Truncate(path, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "over the limit of 256 MiB") {
		t.Errorf("a huge file gave %v", err)
	}
}

func TestErrorfCountsLinesAndCharacters(t *testing.T) {
	f := File{Name: "f", Text: "a\r\nb\rc\néx"}
	if got := f.Errorf(strings.Index(f.Text, "x"), "no %s", "x").Error(); got != "f:4:2: no x" {
		t.Error(got)
	}
}

func TestHint(t *testing.T) {
	for name, want := range map[string]string{"Rooom": `; did you mean "room"?`, "ball": ""} {
		if got := Hint(name, []string{"robot", "room"}); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
