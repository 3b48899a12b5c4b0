package sandbox

import (
	"go/parser"
	"go/token"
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
