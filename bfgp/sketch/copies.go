package sketch

import (
	"fmt"
	"path/filepath"
	"slices"

	"bfgp/pointers"
)

// withoutFolders keeps the user's paths, by which examples may be named, out of
// the prompts. A transcript then also repeats from any folder.
func withoutFolders(examples []*pointers.Instance) []*pointers.Instance {
	copies := make([]*pointers.Instance, len(examples))
	for i, in := range examples {
		renamed := *in
		renamed.Name = filepath.Base(in.Name)
		copies[i] = &renamed
	}
	return copies
}

// shuffledCopies gives each example at least one copy, and few examples several.
func shuffledCopies(examples []*pointers.Instance, seed uint64) []*pointers.Instance {
	const wanted = 32
	return pointers.ShuffledCopies(examples, 1+(wanted-1)/len(examples), seed)
}

// padded is the last example with idle objects, which no atom mentions, added
// to each type whose count varies. Loops that follow atoms pass over them, and
// loops through all combinations show what they would cost on a large problem.
func padded(examples []*pointers.Instance) *pointers.Instance {
	const idle = 300
	counts := func(in *pointers.Instance) []int {
		byType := make([]int, len(in.Domain.Types))
		for _, o := range in.Objects {
			byType[o.Type]++
		}
		return byType
	}
	largest := examples[len(examples)-1]
	usual, varies := counts(largest), make([]bool, len(largest.Domain.Types))
	for _, in := range examples {
		for t, n := range counts(in) {
			varies[t] = varies[t] || n != usual[t]
		}
	}
	objects := slices.Clone(largest.Objects)
	for t := range varies {
		for i := 0; varies[t] && i < idle; i++ {
			objects = append(objects, pointers.Object{Name: fmt.Sprint("idle", len(objects)), Type: pointers.TypeID(t)})
		}
	}
	in := pointers.NewInstance(largest.Domain, largest.Name+" with idle objects added", objects)
	in.Init, in.Goal = largest.Init, largest.Goal
	return in
}
