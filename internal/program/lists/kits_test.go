package lists

import (
	"slices"
	"testing"

	"bfgp/domains/vectors"
	"bfgp/pointers"
)

func TestKitsHoldOnlyWhatTheirFormAllows(t *testing.T) {
	d := vectors.Domain()
	onCells := func(of pointers.TypeID) bool { return of == vectors.Cell }
	for form := range vectors.Truth + 1 {
		for _, kit := range Kits(form) {
			for _, name := range kit.Actions {
				id, known := d.SchemaNames().Find(name)
				appends := slices.ContainsFunc(d.Schemas[id].Effects, func(e pointers.Effect) bool { return d.Functions[e.Atom.Func].Name == "output" })
				if !known || d.Schemas[id].Arity > kit.Pointers || appends && form != vectors.Appended {
					t.Errorf("a kit of form %d cannot have the action %s", form, name)
				}
			}
			for _, name := range kit.Tests {
				f, known := d.FunctionNames().Find(name)
				if !known || len(slices.DeleteFunc(slices.Clone(d.Functions[f].Params), onCells)) > 0 {
					t.Errorf("a kit of form %d cannot have the test %s", form, name)
				}
			}
		}
	}
}
