// Package repair fills the holes of a partial program and mends a wrong one.
//
// It is a best-first search over edits. Each edit has a price in bits, lower
// for a likely slip on a line that the failing runs point at, and each program
// tries its cheap edits before its dear ones. Listings and pseudo-code trees
// have edits of their own and share the rest.
//
// A program is reported as solved only after it has solved every example under
// the validation rules. Effort counts work, not seconds, and the result is the
// same for any number of threads.
package repair

import (
	"cmp"
	"errors"
	"fmt"

	"bfgp/bfgp/search"
	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// DefaultEffort is about half a minute of one core.
const DefaultEffort = 10_000_000_000

// MaxLines is the most lines, or statements, of a program that needs repair.
// There are about as many single edits as pairs of lines.
const MaxLines = 1000

func tooLong(size int, unit string) error {
	return fmt.Errorf("the program is wrong, and has %d %s; the limit for a repair is %d", size, unit, MaxLines)
}

// Options bound a repair. The zero value is the default.
type Options struct {
	Threads   int   // 0 is every core
	GoalBlind bool  // no edit reads the goal, and a program that does is refused
	HolesOnly bool  // fill the holes, and change nothing else
	Effort    int64 // the work allowed, in about the time of one instruction each; 0 is DefaultEffort
	// Progress, if not nil, is called often, on the caller's goroutine.
	Progress func(Stats)
}

func (o Options) effort() int64 { return cmp.Or(o.Effort, DefaultEffort) }

// Stats count what a repair has done. To expand a program is to try its edits.
type Stats = search.Stats

// Stop says why a repair ended.
type Stop = stop.Reason

// The reasons to stop.
const (
	AlreadyRight Stop = "already right" // the program needed no change
	Repaired          = stop.Solved
	Exhausted         = stop.Exhausted
	OutOfEffort       = stop.OutOfEffort // Options.Effort was spent
	Interrupted       = stop.Cancelled
)

// Result is a repaired program or, failing that, the best that was seen: the
// given one, unless another solves more examples.
type Result struct {
	Program *ram.Program
	Tree    *pseudo.Tree // from Tree; Program is its lowering
	// Origins, from Listing, gives for each line of Program the given line that
	// it was made from, or −1. A listing with procedures, registers, marks or
	// stretches is written anew.
	Origins []int
	Solved  bool // Program solves every example
	Passed  int  // the examples that it solves
	// Explosive says that a repair's work grows faster than the cube of the size, and no tamer one was near.
	Explosive bool
	Edits     []Edit
	Stop      Stop
	Stats

	domain *pointers.Domain // the examples', without the program's marks
}

// Kind is a kind of edit.
type Kind uint8

// The kinds of edit.
const (
	Fill Kind = iota // a hole
	Replace
	Insert
	Delete
	Move
)

func (k Kind) String() string {
	return [...]string{"fill", "replace", "insert", "delete", "move"}[k]
}

// Edit is one change, for people to read.
type Edit struct {
	Kind     Kind
	Old, New string // either may be empty; of a compound statement, the first line
}

func (e Edit) String() string {
	switch {
	case e.Old == "":
		return fmt.Sprintf("%s %s", e.Kind, e.New)
	case e.New == "":
		return fmt.Sprintf("%s %s", e.Kind, e.Old)
	}
	return fmt.Sprintf("%s %s -> %s", e.Kind, e.Old, e.New)
}

// admit refuses a request that has no meaningful answer, and hides a goal that is not all listed.
func admit(p *ram.Program, examples []*pointers.Instance, o *Options) error {
	switch {
	case len(examples) == 0:
		return errors.New("a repair needs at least one example")
	case o.GoalBlind && p.ReadsGoal():
		return errors.New("the program reads the goal, so it cannot be goal-blind")
	}
	for _, in := range examples {
		if !extends(p.Domain, in.Domain) {
			return fmt.Errorf("%s belongs to another domain than the program", in.Name)
		}
	}
	blind, err := suite.AdmitGoal(examples, p.ReadsGoal())
	if err != nil {
		return err
	}
	o.GoalBlind = o.GoalBlind || blind
	return p.Check()
}

// extends reports whether a program's domain is that of a problem, with any marks.
func extends(own, d *pointers.Domain) bool {
	marked := len(own.Functions) > len(d.Functions) && own.Functions[len(d.Functions)].Mark
	return own == d || marked && &own.Types[0] == &d.Types[0]
}
