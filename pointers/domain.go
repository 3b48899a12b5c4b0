// Package pointers is the model of a generalized planning problem: types,
// objects, functions, action schemas over pointers, and instances.
//
// Names are interned to small integers and kept, as the user spelled them, only
// for display. Nothing is grounded. A Domain and its Instances are immutable
// once built, so goroutines may share them.
package pointers

import (
	"cmp"
	"slices"
	"sync/atomic"
)

type (
	// TypeID indexes Domain.Types.
	TypeID int32
	// FuncID indexes Domain.Functions.
	FuncID int32
	// SchemaID indexes Domain.Schemas.
	SchemaID int32
	// ObjectID indexes Instance.Objects.
	ObjectID int32
)

// Root is the type to which every object belongs: "object", unless the domain gives that a supertype.
const Root TypeID = 0

// Type is a set of objects. A union such as (either a b) is a parent of a and b.
type Type struct {
	Name    string
	Parents []TypeID
}

// Object is a domain constant or an object of one instance.
type Object struct {
	Name string
	Type TypeID
}

// Kind says what a function holds.
type Kind uint8

// The kinds of function.
const (
	Predicate Kind = iota // 0 or 1; an absent atom is 0
	Number                // an integer or, in a Fractional task, a rational
	Cost                  // total-cost, if actions only increase it: no part of a state, though a goal may read it
)

// Function is a predicate or a numeric fluent. Every argument given to it, in a
// schema or an instance, belongs to the parameter's type.
type Function struct {
	Name   string
	Params []TypeID
	Kind   Kind
	Mark   bool // it is a program's own; see WithMark
	// Declared is set for a predicate that PDDL files call by the name of a number,
	// and is that name. Programs tell the two apart: Name then ends in "-holds".
	Declared string
}

// PDDLName is the name by which domains and problems know the function.
func (f Function) PDDLName() string { return cmp.Or(f.Declared, f.Name) }

// Domain is what all instances of a problem share.
type Domain struct {
	Name      string
	Types     []Type // the first is Root; there are no cycles
	Constants []Object
	Functions []Function
	Schemas   []Schema
	// Strata holds the rules. Those of predicates that depend on one another are one
	// stratum, which negates none of them and reads no later one.
	Strata [][]Rule
	// ZeroDefault makes a number that an instance omits 0, as in BFGP++ text.
	// In PDDL it is undefined, and an action that reads it does not apply.
	ZeroDefault bool
	// Hierarchical marks an HDDL domain. Each of its instances has a Network.
	Hierarchical bool
	Compound     []Compound
	Methods      []Method

	// These are found on first use, so a domain must be complete by then.
	moves    atomic.Pointer[[][]Move] // by FuncID
	analyzed atomic.Pointer[analysis]
}

// IsA reports whether every object of type t is also of type super.
func (d *Domain) IsA(t, super TypeID) bool {
	return t == super || super == Root || slices.Contains(d.Ancestors(t), super)
}

// Overlap reports whether an object can be of both types.
func (d *Domain) Overlap(a, b TypeID) bool {
	for t := range TypeID(len(d.Types)) {
		if d.IsA(t, a) && d.IsA(t, b) {
			return true
		}
	}
	return false
}

// Ancestors lists t and every type above it, each once.
func (d *Domain) Ancestors(t TypeID) []TypeID {
	found := []TypeID{t}
	if t != Root {
		found = append(found, Root)
	}
	for i := 0; i < len(found); i++ {
		for _, parent := range d.Types[found[i]].Parents {
			if !slices.Contains(found, parent) {
				found = append(found, parent)
			}
		}
	}
	return found
}

// PointerCounts gives the default number of pointers of each type: as many as
// any one action or function has parameters of it.
func (d *Domain) PointerCounts() []int {
	counts := make([]int, len(d.Types))
	need := func(params []TypeID) {
		here := make([]int, len(d.Types))
		for _, t := range params {
			here[t]++
			counts[t] = max(counts[t], here[t])
		}
	}
	for _, f := range d.Functions {
		need(f.Params)
	}
	for i := range d.Schemas {
		need(d.Schemas[i].Params())
	}
	return counts
}
