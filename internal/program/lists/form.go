// Package lists is what programs for examples of a function on lists need beyond
// their domain: where one leaves its answer, and the parts of the domain to search.
package lists

import (
	"errors"
	"slices"

	"bfgp/domains/vectors"
	"bfgp/pointers"
	"bfgp/ram"
)

// FormOf says where a finished program leaves its answer to the examples.
func FormOf(x *vectors.Examples, p *ram.Program) (vectors.Form, error) {
	if slices.ContainsFunc(p.Pointers, func(ptr ram.Pointer) bool { return ptr.Type != vectors.Cell && ptr.Type != ram.Numeric }) {
		return 0, errors.New("a program for examples may point only at cells: the slots give away the length of the answer")
	}
	if !x.HasArgument() && ReadsArgument(p) {
		return 0, errors.New(`the program reads second-argument, so each example needs one, as in "in": [[3,1,2], 5]`)
	}
	return x.FormOf(calls(p)), nil
}

// ReadsArgument reports whether a program needs a number beside the list.
func ReadsArgument(p *ram.Program) bool {
	reads := func(o ram.Operand) bool { return o.View == ram.State && o.Func == vectors.SecondArgument }
	return slices.ContainsFunc(p.Lines, func(in ram.Instruction) bool { return reads(in.A) || reads(in.B) })
}

// FormToLearn says where a program is to leave its answer. If one has been begun
// and it appends, it goes on doing so.
func FormToLearn(x *vectors.Examples, begun *ram.Program) vectors.Form {
	if begun != nil && x.FormOf(calls(begun)) == vectors.Appended {
		return vectors.Appended
	}
	return x.Form()
}

// CheckForm reports a program that was completed or mended to answer in one
// form, and that would be read in another once it is saved.
func CheckForm(x *vectors.Examples, p *ram.Program, learned vectors.Form) error {
	form, err := FormOf(x, p)
	if err == nil && form != learned {
		return errors.New("the program leaves the right numbers in one place, but its actions make another its answer: remove those that it does not need")
	}
	return err
}

func calls(p *ram.Program) (actions []pointers.SchemaID) {
	for _, in := range p.Lines {
		if in.Op == ram.Act {
			actions = append(actions, in.A.Schema)
		}
	}
	return actions
}
