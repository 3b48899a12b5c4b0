package translator

import (
	"cmp"
	"context"
	"errors"

	"bfgp/internal/files/source"
	"bfgp/internal/work/pool"
	"bfgp/pointers"
)

// Tasks is a domain with problems that are loaded when they are needed.
type Tasks struct {
	Domain   *pointers.Domain
	Text     string // the domain's source
	Problems []Problem
}

// Problem is one problem of a domain, not yet read.
type Problem struct {
	Name     string // its path, as shown to the user
	Relative string // its path below the given folder; no two files share one
	// Load reads the problem afresh. Goroutines may call it at once.
	Load func() (*pointers.Instance, error)

	lend func(borrow func(*pointers.Instance)) error // nil unless it is a file
}

// Use is Load for a caller that keeps no part of the instance, not even an
// object's name: its memory then serves the next problem.
func (p Problem) Use(borrow func(*pointers.Instance)) error {
	if p.lend != nil {
		return p.lend(borrow)
	}
	in, err := p.Load()
	if err == nil {
		borrow(in)
	}
	return err
}

// Open reads a domain file, and finds the problems in the files and folders that
// follow it. The first path may instead be a folder that holds domain.pddl,
// domain.txt or domain.hddl beside its problems. A domain file alone gives no Problems.
func Open(paths ...string) (_ *Tasks, err error) {
	if len(paths) == 0 {
		return nil, errors.New("no domain is given")
	}
	domainPath, isFolder, err := findDomain(paths[0])
	if err != nil {
		return nil, err
	}
	if !isFolder {
		paths = paths[1:]
	}
	file, err := source.Read(domainPath)
	if err != nil {
		return nil, err
	}
	file = newFile(file.Name, file.Text)
	defer blameForeignText(file, &err)
	defer catch(&err)
	t := &Tasks{Text: file.Text}
	var unsettled *textDomain
	if syntaxOf(file) == pddl {
		t.Domain = pddlDomain(file)
	} else {
		unsettled = parseTextDomain(file)
	}
	files, err := findProblems(paths, domainPath, t.syntax())
	if err != nil {
		return nil, err
	}
	if unsettled != nil {
		t.Domain = unsettled.settle(files)
	}
	t.Problems = problems(t.Domain, files)
	return t, nil
}

// Find lists more problems of the same domain, in files and folders.
func (t *Tasks) Find(paths ...string) ([]Problem, error) {
	files, err := findProblems(paths, "", t.syntax())
	if err != nil {
		return nil, err
	}
	return problems(t.Domain, files), nil
}

func (t *Tasks) syntax() syntax {
	if t.Domain != nil && t.Domain.Hierarchical {
		return hddl
	}
	return syntaxOf(newFile("", t.Text))
}

func problems(d *pointers.Domain, files []*problemFile) []Problem {
	v := newVocabulary(d)
	all := make([]Problem, len(files))
	for i, f := range files {
		all[i] = v.problemIn(f)
	}
	return all
}

func (v *vocabulary) problemIn(f *problemFile) Problem {
	lend := func(borrow func(*pointers.Instance)) (err error) {
		unread := f.use(func(file source.File) { err = v.lend(file, borrow) })
		return cmp.Or(unread, err)
	}
	load := func() (own *pointers.Instance, err error) {
		err = lend(func(in *pointers.Instance) { own = detach(in) })
		return own, err
	}
	return Problem{Name: f.path, Relative: f.relative, Load: load, lend: lend}
}

// LoadAll loads every problem. Its error is that of the first one that fails.
func (t *Tasks) LoadAll(ctx context.Context) ([]*pointers.Instance, error) {
	instances := make([]*pointers.Instance, len(t.Problems))
	errs := make([]error, len(t.Problems))
	pool.Run(readingThreads(len(t.Problems)), len(t.Problems), func(_, i int) bool {
		errs[i] = ctx.Err()
		if errs[i] == nil {
			instances[i], errs[i] = t.Problems[i].Load()
		}
		return errs[i] == nil
	})
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return instances, nil
}

// readingThreads is how many threads pay for so many files: waking one costs as
// much as reading a few small problems.
func readingThreads(files int) int {
	const filesPerThread = 16
	return min(pool.Threads(0), 1+files/filesPerThread)
}
