package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// outputs saves the test files in a folder, each changed in the same way, and
// returns what the commands then print, in lower case.
func outputs(t *testing.T, folder string, change func(name, text string) string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), folder)
	save := func(name, text string) error { return writeFile(filepath.Join(dir, name), []byte(change(name, text))) }
	files := os.DirFS("testdata/files")
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(files, name)
		return errors.Join(err, save(name, string(text)))
	})
	if err := errors.Join(err, save("p2.plan", "(light hall)\n(light desk)\n")); err != nil {
		t.Fatal(err)
	}
	var all []byte
	for _, line := range []string{
		"run lamps.pseudo lamps/domain.pddl lamps/easy/p2.pddl",
		"validate first-lamp.prog lamps",
		"verify lamps/domain.pddl lamps/easy/p2.pddl p2.plan",
	} {
		args := strings.Fields(line)
		for i := 1; i < len(args); i++ {
			args[i] = filepath.Join(dir, args[i])
		}
		output, _ := exec.CommandContext(t.Context(), "bfgp", args...).CombinedOutput() // validate says no
		all = append(all, output...)
	}
	return strings.ToLower(strings.ReplaceAll(string(all), dir, ""))
}

func TestHowFilesAreSavedChangesNoResult(t *testing.T) {
	same := func(_, text string) string { return text }
	want := outputs(t, "plain", same)
	for _, result := range []string{"; cost = 6", "solved 1 of 3, 2 incorrect", "valid: length 2"} {
		if !strings.Contains(want, result) {
			t.Fatalf("%q is missing from\n%s", result, want)
		}
	}
	for folder, change := range map[string]func(name, text string) string{
		"my files (é)": same,
		"crlf":         func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"cr":           func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"bom":          func(_, text string) string { return "\uFEFF" + text },
		"upper":        func(_, text string) string { return strings.ToUpper(text) },
		"accents": func(name, text string) string {
			comment := " ; café, caf\xe9 (\n" // in UTF-8 and in Latin-1
			if strings.HasSuffix(name, ".pseudo") {
				comment = strings.Replace(comment, ";", "#", 1)
			}
			return strings.ReplaceAll(text, "\n", comment)
		},
	} {
		if got := outputs(t, folder, change); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", folder, got, want)
		}
	}
}
