// Package domains holds the 16 domains of the BFGP paper (Segovia-Aguas,
// Jiménez and Jonsson, Artificial Intelligence 330, 2024), each as PDDL with a
// generator of instances.
//
// An instance depends only on its domain, size and seed. It is solvable, its
// goal does not hold at the start, and making it takes time linear in its facts.
package domains

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"bfgp/internal/files/format"
	"bfgp/pointers"
	"bfgp/translator"
)

//go:embed pddl
var files embed.FS

// Builtin is a domain that needs no files. Get one from All or Find.
type Builtin struct {
	Name    string
	Summary string
	// Unit is what a size counts, in the plural.
	Unit string
	// MinSize and MaxSize bound the sizes that exist. MaxSize keeps numbers within
	// 64 bits, and the PDDL small enough to read back.
	MinSize, MaxSize int
	// Training and Testing are the default sizes to learn from and to check on.
	Training, Testing []int

	generate func(b *builder, size int)
	domain   func() (*pointers.Domain, error)
}

// All lists the built-in domains by name.
func All() []Builtin {
	all := catalog()
	for i := range all {
		b := &all[i]
		b.domain = sync.OnceValues(func() (*pointers.Domain, error) {
			return translator.ParseDomain(b.file(), b.PDDL())
		})
	}
	return all
}

// Find looks a domain up by name, in any letter case and with "-" for "_".
func Find(name string) (Builtin, bool) {
	name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	all := All()
	i := slices.IndexFunc(all, func(b Builtin) bool { return b.Name == name })
	if i < 0 {
		return Builtin{}, false
	}
	return all[i], true
}

func (b Builtin) file() string { return "pddl/" + b.Name + ".pddl" }

// PDDL returns the text of the domain.
func (b Builtin) PDDL() string {
	text, err := files.ReadFile(b.file())
	if err != nil {
		panic(err) // not a Builtin from All or Find
	}
	return string(text)
}

// Problem returns the PDDL text of the instance that Tasks gives for the same
// size and seed.
func (b Builtin) Problem(size int, seed uint64) (string, error) {
	tasks, err := b.Tasks([]int{size}, seed)
	if err != nil {
		return "", err
	}
	in, err := tasks.Problems[0].Load()
	if err != nil {
		return "", err
	}
	return format.Problem(in), nil
}

// Tasks returns one problem for each size. An instance is made when it is
// loaded, straight into the model, so a long list costs no memory and no parsing.
func (b Builtin) Tasks(sizes []int, seed uint64) (*translator.Tasks, error) {
	domain, err := b.domain()
	if err != nil {
		return nil, err
	}
	problems := make([]translator.Problem, len(sizes))
	for i, size := range sizes {
		if size < b.MinSize || size > b.MaxSize {
			return nil, fmt.Errorf("%s has no instance of size %d: it takes %d to %d %s",
				b.Name, size, b.MinSize, b.MaxSize, b.Unit)
		}
		name := fmt.Sprintf("%s-%d", b.Name, size)
		problems[i] = translator.Problem{
			Name:     name,
			Relative: name + ".pddl",
			Load: func() (*pointers.Instance, error) {
				parts := newBuilder(domain, size, seed)
				b.generate(parts, size)
				return parts.instance(name), nil
			},
		}
	}
	return &translator.Tasks{Domain: domain, Text: b.PDDL(), Problems: problems}, nil
}
