package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/testdata"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

func TestPublishedPrograms(t *testing.T) {
	root := testdata.Dir(t, "aij")
	paths := must(filepath.Glob(filepath.Join(root, "programs", "*.prog")))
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
			tasks := must(translator.Open(filepath.Join(folder, "domain.txt"), folder))
			tree := pseudo.Recover(must(ram.Parse(tasks.Domain, path, string(must(os.ReadFile(path))))))
			instances := must(tasks.LoadAll(t.Context()))
			var problems []string
			for _, in := range instances {
				problems = append(problems, translator.FormatProblem(in))
			}
			for i, got := range toolchains[0].run(t, tree, problems) {
				if _, plan := reference(t, must(tree.Lower()), instances[i], 0); plan == nil || !got.matches(plan) {
					t.Fatalf("%s: got %v\nwant %s", instances[i].Name, got, plan)
				}
			}
		})
	}
}
