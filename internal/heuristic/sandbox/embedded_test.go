package sandbox

import (
	"go/parser"
	"go/token"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

// A guest is built offline, in a module that has nothing else.
func TestEmbeddedPackagesAreClosedUnderImports(t *testing.T) {
	packages, imported := embedded(), map[string]bool{"internal/heuristic/job": true}
	for name, text := range testkit.Must(embeddedFiles()) {
		file := testkit.Must(parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly))
		for _, spec := range file.Imports {
			path := testkit.Must(strconv.Unquote(spec.Path.Value))
			folder, ours := strings.CutPrefix(path, "bfgp/")
			host, _, _ := strings.Cut(path, "/")
			standard := !ours && !strings.Contains(host, ".")
			if !standard && packages[folder] == nil {
				t.Errorf("%s imports %s, which is not embedded", name, path)
			}
			imported[folder] = true
		}
	}
	for folder := range packages {
		if !imported[folder] {
			t.Errorf("%s is embedded, and nothing there imports it", folder)
		}
	}
}

// A newer compiler holds the language to the module's version, but not the library.
func TestEmbeddedPackagesNeedNoNewerGo(t *testing.T) {
	if testing.Short() {
		t.Skip("vets the packages and what they import")
	}
	files, dir := testkit.Must(embeddedFiles()), t.TempDir()
	files["go.mod"] = module
	files["canary/canary.go"] = "package canary\n\nimport \"errors\"\n\nvar _ = errors.AsType[error]\n"
	if err := writeFiles(dir, files); err != nil {
		t.Fatal(err)
	}
	vet := exec.CommandContext(t.Context(), "go", "vet", "-trimpath", "-stdversion", "./...")
	vet.Dir, vet.Env = dir, append(vet.Environ(), "GOWORK=off")
	said, err := vet.CombinedOutput()
	if !strings.Contains(string(said), "errors.AsType requires") {
		t.Fatalf("vet missed the function that is too new on purpose: %v\n%s", err, said)
	}
	for line := range strings.Lines(string(said)) {
		if !strings.Contains(line, "canary") {
			t.Error(line)
		}
	}
}
