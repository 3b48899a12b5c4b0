package compose

import (
	"fmt"
	"slices"

	"bfgp/pointers"
)

// Small examples hide limits: two cars never fill a ferry for four. So before a
// program is tuned, examples are enlarged by cloning objects. An enlargement
// may be unsolvable, so it counts only if the untuned program solves it.

// enlargements returns an example with more goals for the same resources, and
// with more of everything, as far as objects can be cloned.
func (c census) enlargements(in *pointers.Instance, times int) []*pointers.Instance {
	inGoal, everything := make([]bool, in.Size()), slices.Repeat([]bool{true}, in.Size())
	for _, facts := range in.Goal.Wanted {
		for _, o := range facts.Args {
			inGoal[o] = true
		}
	}
	var larger []*pointers.Instance
	for _, cloned := range [][]bool{c.clonable(in, inGoal, false), c.clonable(in, everything, true)} {
		if slices.Contains(cloned, true) {
			larger = append(larger, clone(in, cloned, times))
		}
	}
	return larger
}

// clonable unmarks the objects whose clones would make an argument ambiguous
// that never is. With together, it is enough that another argument is cloned too.
func (c census) clonable(in *pointers.Instance, marked []bool, together bool) []bool {
	clear(marked[:len(in.Domain.Constants)])
	for changed := true; changed; {
		changed = false
		for f := range in.Init {
			for _, facts := range []pointers.Facts{in.Init[f], in.Goal.Wanted[f]} {
				for i := range facts.Len {
					args, _ := facts.Row(i)
					for position, o := range args {
						company := func(other pointers.ObjectID) bool { return together && other != o && marked[other] }
						if marked[o] && c.unique[f][position] && !slices.ContainsFunc(args, company) {
							marked[o], changed = false, true
						}
					}
				}
			}
		}
	}
	return marked
}

// clone returns an instance with each marked object there several times, with its atoms and goals.
func clone(in *pointers.Instance, marked []bool, times int) *pointers.Instance {
	objects, twins := slices.Clone(in.Objects), make([][]pointers.ObjectID, times)
	for n := range twins {
		for o, object := range in.Objects {
			twin := pointers.ObjectID(o)
			if n > 0 && marked[o] {
				twin = pointers.ObjectID(len(objects))
				objects = append(objects, pointers.Object{Name: fmt.Sprint(object.Name, "-", n), Type: object.Type})
			}
			twins[n] = append(twins[n], twin)
		}
	}
	multiply := func(facts pointers.Facts) (out pointers.Facts) {
		for n, twin := range twins {
			for i := range facts.Len {
				args, value := facts.Row(i)
				copied := make([]pointers.ObjectID, len(args))
				for k, o := range args {
					copied[k] = twin[o]
				}
				if n == 0 || !slices.Equal(copied, args) {
					out.Append(value, copied...)
				}
			}
		}
		return out
	}
	out := pointers.NewInstance(in.Domain, in.Name, objects)
	for f := range in.Init {
		out.Init[f], out.Goal.Wanted[f] = multiply(in.Init[f]), multiply(in.Goal.Wanted[f])
	}
	return out
}
