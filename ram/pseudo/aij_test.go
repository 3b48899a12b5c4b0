package pseudo_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// published calls check with each listing in a folder of the paper's benchmarks, and its training tasks.
func published(t *testing.T, folder string, check func(*testing.T, *ram.Program, *translator.Tasks)) {
	t.Helper()
	root := benchdata.Dir(t, "aij")
	paths, _ := filepath.Glob(filepath.Join(root, folder, "*.prog"))
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".prog")
		t.Run(name, func(t *testing.T) {
			for _, suffix := range []string{"_structured", "_slow", "_misnumbered", "_assembler", "_cpp"} {
				name, _, _ = strings.Cut(name, suffix)
			}
			tasks := testkit.Must(translator.Open(filepath.Join(root, name, "train", "domain.txt"), filepath.Join(root, name, "train")))
			check(t, testkit.Must(ram.Parse(tasks.Domain, path, string(testkit.Must(os.ReadFile(path))))), tasks)
		})
	}
}

func TestPublishedProgramsSurviveTheRoundTrip(t *testing.T) {
	for _, folder := range []string{"programs", "sketches"} {
		published(t, folder, func(t *testing.T, p *ram.Program, tasks *translator.Tasks) {
			text := pseudo.Recover(p).String()
			t.Log("\n" + text)
			again, _, err := pseudo.Load(p.Domain, "recovered", text)
			if err != nil {
				t.Fatal(err)
			}
			if strings.Contains(text, "goto") {
				t.Error("a goto remains")
			}
			for _, in := range testkit.Must(tasks.LoadAll(t.Context())) {
				if want, got := run(p, in, 1e6), run(again, in, 1e7); !want.agrees(got) {
					t.Fatalf("%s: got %v, want %v", in.Name, got, want)
				}
			}
		})
	}
}
