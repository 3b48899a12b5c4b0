// Package vectors turns examples such as {"in": [3,1,2], "out": [1,2,3]} into
// planning tasks.
//
// Every file of examples has the same domain, so a program outlives the examples
// it was learned from. The wanted output appears only as wanted numbers, which
// no program can read, and as the number of slots, at which no program may point.
package vectors

import (
	_ "embed"
	"slices"
	"sync"

	"bfgp/pointers"
	"bfgp/translator"
)

//go:embed domain.pddl
var domainText string

// The types and functions, in the order that domain.pddl declares them.
const (
	Cell pointers.TypeID = iota + 1 // one for each number of the input
	slot                            // one for each number of the wanted output
)

const (
	evenInput pointers.FuncID = iota
	evenIndex
	_ // crossed-out
	_ // has-result
	value
	result
	indexOf
	outputLength
	output
	rank
	// SecondArgument holds the number that goes with a list, if one does.
	SecondArgument
)

var domain = sync.OnceValue(func() *pointers.Domain {
	d, err := translator.ParseDomain("vectors.pddl", domainText)
	if err != nil {
		panic(err)
	}
	return d
})

// Domain is the domain of all examples.
func Domain() *pointers.Domain { return domain() }

// Form says where a program leaves its answer.
type Form uint8

// The forms.
const (
	InPlace  Form = iota // a list: the values of the cells
	Appended             // a list: what was appended
	Single               // a list of one number: the result
	Number               // the result
	Truth                // the result, 1 for true and 0 for false
)

// writes reports whether one of the actions can change a function.
func writes(actions []pointers.SchemaID, f pointers.FuncID) bool {
	return slices.ContainsFunc(actions, func(id pointers.SchemaID) bool {
		return slices.ContainsFunc(Domain().Schemas[id].Effects, func(e pointers.Effect) bool { return e.Atom.Func == f })
	})
}
