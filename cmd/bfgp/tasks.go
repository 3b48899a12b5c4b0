package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"bfgp/domains"
	"bfgp/internal/files/source"
	"bfgp/pointers"
	"bfgp/translator"
)

const tasksHelp = `TASKS is a built-in name (see 'bfgp domains'); or a domain file followed by problem
files or folders; or one folder that holds domain.pddl, .hddl or .txt.`

const instanceHelp = `DOMAIN PROBLEM are two files, or a built-in name and a size.`

// generated chooses the instances of a built-in domain.
type generated struct {
	sizes   sizeList // nil for the domain's own
	testing bool     // its own large sizes, not the small ones to learn from
	seed    uint64
	// hierarchical admits HDDL, whose task networks a planning program would ignore.
	hierarchical bool
}

// openTasks resolves TASKS. A domain file alone gives no problems.
func openTasks(args []string, g generated) (*translator.Tasks, error) {
	defer nothingToReport()()
	if b, ok := soleBuiltin(args); ok {
		return g.tasks(b)
	}
	if g.sizes != nil {
		return nil, errors.New("--sizes goes only with the name of a built-in domain")
	}
	tasks, err := translator.Open(args...)
	if errors.Is(err, fs.ErrNotExist) && len(args) == 1 && !strings.ContainsAny(args[0], `./\`) {
		return nil, fmt.Errorf("there is no file, folder or built-in domain called %q%s", args[0], builtinHint(args[0]))
	}
	if err == nil && tasks.Domain.Hierarchical && !g.hierarchical {
		return nil, fmt.Errorf("%s is a hierarchical (HDDL) domain, which only plan, verify and heuristic synth take", args[0])
	}
	return tasks, err
}

// openProblems is openTasks for a command that needs at least one problem.
func openProblems(args []string, g generated) (*translator.Tasks, error) {
	tasks, err := openTasks(args, g)
	if err == nil && len(tasks.Problems) == 0 {
		return nil, fmt.Errorf("found no problems in %s: give problem files or folders after the domain", strings.Join(args, " "))
	}
	return tasks, err
}

// openProblem resolves DOMAIN PROBLEM: two files, or a built-in name and a size.
func openProblem(domain, problem string, g generated) (*translator.Tasks, error) {
	args := []string{domain, problem}
	if _, ok := builtin(domain); ok {
		size, err := strconv.Atoi(problem)
		if err != nil {
			return nil, fmt.Errorf("the built-in domain %s takes a size, not %q; a problem file needs its domain file", domain, problem)
		}
		args, g.sizes = args[:1], sizeList{size}
	}
	tasks, err := openProblems(args, g)
	if err != nil {
		return nil, err
	}
	if len(tasks.Problems) > 1 {
		return nil, fmt.Errorf("%s holds %d problems, and this command takes one", problem, len(tasks.Problems))
	}
	return tasks, nil
}

func openInstance(domain, problem string, g generated) (*pointers.Instance, error) {
	tasks, err := openProblem(domain, problem, g)
	if err != nil {
		return nil, err
	}
	return loadNamed(tasks.Problems[0])
}

func loadNamed(problem translator.Problem) (*pointers.Instance, error) {
	defer nothingToReport()()
	in, err := problem.Load()
	if err != nil {
		return nil, err
	}
	in.Name = problem.Name // reports name the file, as validate's do
	return in, nil
}

// builtin finds a built-in domain, unless the user has a domain of that name here.
func builtin(name string) (domains.Builtin, bool) {
	b, ok := domains.Find(name)
	if !ok {
		return b, false
	}
	for _, file := range []string{"domain.pddl", "domain.txt", "domain.hddl"} {
		if _, err := os.Stat(filepath.Join(name, file)); err == nil {
			return b, false
		}
	}
	return b, true
}

// soleBuiltin is the built-in domain that some arguments name, if they name nothing else.
func soleBuiltin(args []string) (domains.Builtin, bool) {
	if len(args) != 1 {
		return domains.Builtin{}, false
	}
	return builtin(args[0])
}

func builtinHint(name string) string {
	var names []string
	for _, b := range domains.All() {
		names = append(names, b.Name)
	}
	if hint := source.Hint(name, names); hint != "" {
		return hint
	}
	return "; 'bfgp domains' lists the built-in ones"
}

func (g generated) tasks(b domains.Builtin) (*translator.Tasks, error) {
	switch {
	case g.sizes != nil:
		return b.Tasks(g.sizes, g.seed)
	case g.testing:
		return b.Tasks(b.Testing, g.seed)
	default:
		return b.Tasks(b.Training, g.seed)
	}
}
