package translator

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
)

// TestPublishedTasks loads every problem of every published domain.
func TestPublishedTasks(t *testing.T) {
	for set, pattern := range map[string]string{
		"aij": "*/*/domain.*", "ipc2023": "*/domain.pddl", "more": "*/domain.pddl",
		"corpus": "*/domain.pddl", "numeric": "*/domain.pddl", "field": "*/domain.pddl",
	} {
		t.Run(set, func(t *testing.T) {
			root := benchdata.Dir(t, set)
			domains := testkit.Must(fs.Glob(os.DirFS(root), pattern))
			if len(domains) == 0 {
				t.Fatal("no domains")
			}
			for _, domain := range domains {
				checkPublished(t, filepath.Join(root, domain))
			}
		})
	}
}

func checkPublished(t *testing.T, domain string) {
	t.Helper()
	tasks, err := Open(domain, filepath.Dir(domain))
	if err != nil {
		t.Fatal(err)
	}
	checkDomain(t, tasks.Domain)
	files := 0
	err = filepath.WalkDir(filepath.Dir(domain), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == filepath.Ext(domain) && filepath.Base(path) != filepath.Base(domain) {
			files++
		}
		return err
	})
	if err != nil || files != len(tasks.Problems) {
		t.Errorf("%s: found %d of %d problems (%v)", domain, len(tasks.Problems), files, err)
	}
	for i, p := range tasks.Problems {
		if in, err := p.Load(); err != nil {
			t.Error(err)
		} else if i == 0 {
			checkInstance(t, in)
			testkit.Must(checkBulk(t, tasks.Domain, string(testkit.Must(os.ReadFile(p.Name)))))
		}
	}
}

// TestFormatsAgree reads the problems that are published in both formats.
func TestFormatsAgree(t *testing.T) {
	root := benchdata.Dir(t, "aij")
	domains := testkit.Must(fs.Glob(os.DirFS(root), "*/train/domain.pddl"))
	if len(domains) == 0 {
		t.Fatal("no domains")
	}
	for _, domain := range domains {
		dir := filepath.Join(root, filepath.Dir(domain))
		facts := func(name string) (all []string) {
			for _, in := range testkit.Must(testkit.Must(Open(filepath.Join(dir, name), dir)).LoadAll(t.Context())) {
				_, text, _ := strings.Cut(strings.ToLower(format.Problem(in)), "(:init")
				lines := strings.Split(strings.NewReplacer("-", "_", ")", "").Replace(text), "\n")
				slices.Sort(lines)
				all = append(all, lines...)
			}
			return all
		}
		if !slices.Equal(facts("domain.pddl"), facts("domain.txt")) {
			t.Errorf("%s: the formats give different facts", dir)
		}
	}
}
