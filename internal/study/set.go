package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"bfgp/internal/files/source"
	"bfgp/translator"
)

// The layout of a set.
const (
	domainFile     = "domain.pddl"
	trainingFolder = "training"
	testingFolder  = "testing"
	bestCostsFile  = "best_costs.json"
)

// Set is a folder of domains.
type Set struct {
	Dir       string // absolute
	Domains   []*Domain
	bestCosts map[string]float64 // by a task's path below Dir
}

// Domain is a folder of a set.
type Domain struct {
	Name              string
	dir               string
	training, testing []string // paths below dir
}

// Files lists all that a study reads of the domain.
func (d *Domain) Files() (paths []string) {
	for _, file := range d.files() {
		paths = append(paths, filepath.Join(d.dir, file))
	}
	return paths
}

func (d *Domain) files() []string { return slices.Concat([]string{domainFile}, d.testing, d.training) }

// OpenSet lists the named domains of a folder, or all of them. The folder of one domain stands for that domain of its set.
func OpenSet(dir string, names []string) (*Set, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	all := domainsIn(root)
	if len(all) == 0 && isDomain(root) {
		root, all = filepath.Dir(root), []string{filepath.Base(root)}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("no folder in %s holds a %s", dir, domainFile)
	}
	chosen, err := choose(all, names)
	if err != nil {
		return nil, fmt.Errorf("%s has %w", dir, err)
	}
	set := &Set{Dir: root}
	for _, name := range chosen {
		d, err := openDomain(root, name)
		if err != nil {
			return nil, err
		}
		set.Domains = append(set.Domains, d)
	}
	set.bestCosts, err = readBestCosts(filepath.Join(root, bestCostsFile))
	return set, err
}

func domainsIn(root string) (names []string) {
	entries, _ := os.ReadDir(root) // OpenSet has read it
	for _, e := range entries {
		if !isHidden(e) && isDomain(filepath.Join(root, e.Name())) {
			names = append(names, e.Name())
		}
	}
	return names
}

func isDomain(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, domainFile))
	return err == nil
}

// choose keeps the order of the names, which may be paths, as a shell completes them.
func choose(all, names []string) (chosen []string, err error) {
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		name = filepath.Base(name)
		if !slices.Contains(all, name) {
			return nil, fmt.Errorf("no domain called %q%s", name, source.Hint(name, all))
		}
		if !slices.Contains(chosen, name) {
			chosen = append(chosen, name)
		}
	}
	return chosen, nil
}

func openDomain(root, name string) (_ *Domain, err error) {
	d := &Domain{Name: name, dir: filepath.Join(root, name)}
	d.training, err = d.problems(trainingFolder)
	if err != nil {
		return nil, err
	}
	d.testing, err = d.problems(testingFolder)
	return d, err
}

// problems lists a folder as every command does. It does so for an empty domain,
// so that the tasks of one that cannot be read still count against the coverage.
func (d *Domain) problems(folder string) (paths []string, err error) {
	const empty = "(define (domain empty))"
	domain, err := translator.ParseDomain(domainFile, empty)
	if err != nil {
		return nil, err
	}
	tasks := translator.Tasks{Domain: domain, Text: empty}
	problems, err := tasks.Find(filepath.Join(d.dir, folder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no folder called %s; add it, or name the other domains", d.dir, folder)
	}
	for _, p := range problems {
		paths = append(paths, filepath.Join(folder, p.Relative))
	}
	return paths, err
}

func readBestCosts(path string) (costs map[string]float64, err error) {
	file, err := source.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var stated map[string]*float64 // null for a task that nobody has solved
	if err := json.Unmarshal([]byte(file.Text), &stated); err != nil {
		return nil, fmt.Errorf(`%s: want an object such as {"ferry/testing/p01.pddl": 8}: %w`, path, err)
	}
	costs = map[string]float64{}
	for task, cost := range stated {
		if cost != nil {
			costs[filepath.Clean(filepath.FromSlash(task))] = *cost
		}
	}
	return costs, nil
}
