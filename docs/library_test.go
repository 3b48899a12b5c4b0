package docs_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

func manual() string { return string(testkit.Must(os.ReadFile("library.md"))) }

// named reports whether the manual shows a name of a package: in its row of the table, or with its package.
func named(manual, folder, name string) bool {
	for line := range strings.Lines(manual) {
		inRow := strings.HasSuffix(line, "| `"+folder+"` |\n") && strings.Contains(line, "`"+name+"`")
		if inRow || strings.Contains(line, "`"+filepath.Base(folder)+"."+name+"`") {
			return true
		}
	}
	return false
}

// functionsAndVariables lists those that a file exports.
func functionsAndVariables(file *ast.File) (names []string) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Recv == nil {
				names = append(names, d.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if values, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.VAR {
					for _, name := range values.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !ast.IsExported(name) })
}

func TestOnlyWhatTheManualNamesIsPublic(t *testing.T) {
	text, public := manual(), 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{"internal", "cmd", "examples", "testdata", ".git"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file := testkit.Must(parser.ParseFile(token.NewFileSet(), filepath.Join("..", path), nil, parser.SkipObjectResolution))
		for _, name := range functionsAndVariables(file) {
			public++
			if !named(text, filepath.ToSlash(filepath.Dir(path)), name) {
				t.Errorf("%s exports %s: name it in library.md, or move it below internal/", path, name)
			}
		}
		return nil
	})
	if err != nil || public == 0 {
		t.Errorf("found %d public names: %v", public, err)
	}
}

func TestTheManualsCodeCompiles(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(manual(), -1)
	code := "package user\n\nimport (\"context\"; \"fmt\")\n" + blocks[0][1] +
		"func use(ctx context.Context) error {\n" + blocks[1][1] + "_ = summary\nreturn err\n}\n"
	file := filepath.Join(t.TempDir(), "user.go")
	if err := os.WriteFile(file, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	if said, err := exec.CommandContext(t.Context(), "go", "build", file).CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, said)
	}
}
