package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

func TestPublishedPrograms(t *testing.T) {
	t.Parallel()
	root := benchdata.Dir(t, "aij")
	paths := testkit.Must(filepath.Glob(filepath.Join(root, "programs", "*.prog")))
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".prog")
		t.Run(name, func(t *testing.T) {
			for _, variant := range []string{"_structured", "_slow", "_misnumbered"} {
				name = strings.TrimSuffix(name, variant)
			}
			folder := filepath.Join(root, name, "train")
			tasks := testkit.Must(translator.Open(filepath.Join(folder, "domain.txt"), folder))
			tree := pseudo.Recover(testkit.Must(ram.Parse(tasks.Domain, path, string(testkit.Must(os.ReadFile(path))))))
			instances := testkit.Must(tasks.LoadAll(t.Context()))
			var problems []string
			for _, in := range instances {
				problems = append(problems, format.Problem(in))
			}
			for i, got := range toolchains[0].run(t, tree, problems) {
				if _, plan := reference(t, testkit.Must(tree.Lower()), instances[i], 0); plan == nil || !got.matches(plan) {
					t.Fatalf("%s: got %v\nwant %s", instances[i].Name, got, plan)
				}
			}
		})
	}
}
