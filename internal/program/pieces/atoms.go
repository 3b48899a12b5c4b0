package pieces

import (
	"iter"

	"bfgp/pointers"
)

// changes reports whether a function is a part of the state that actions can change.
func changes(d *pointers.Domain, f pointers.FuncID) bool {
	return !d.Static(f) && d.Functions[f].Kind != pointers.Cost
}

// changingAtoms yields each ground atom of those functions. Its arguments last until the next.
func changingAtoms(in *pointers.Instance) iter.Seq2[pointers.FuncID, []pointers.ObjectID] {
	return func(yield func(pointers.FuncID, []pointers.ObjectID) bool) {
		var complete func(f pointers.FuncID, args []pointers.ObjectID) bool
		complete = func(f pointers.FuncID, args []pointers.ObjectID) bool {
			params := in.Domain.Functions[f].Params
			if len(args) == len(params) {
				return yield(f, args)
			}
			for _, o := range in.Members(params[len(args)]) {
				if !complete(f, append(args, o)) {
					return false
				}
			}
			return true
		}
		for i, fn := range in.Domain.Functions {
			f := pointers.FuncID(i)
			if changes(in.Domain, f) && !complete(f, make([]pointers.ObjectID, 0, len(fn.Params))) {
				return
			}
		}
	}
}

// atomCount counts them, up to just over mostAtoms.
func atomCount(in *pointers.Instance) (count int) {
	for range changingAtoms(in) {
		count++
		if count > mostAtoms {
			break
		}
	}
	return count
}
