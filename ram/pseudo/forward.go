package pseudo

import (
	"iter"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/internal/query"
	"bfgp/pointers"
	"bfgp/ram"
)

// The types of the stages.
type (
	Block     = syntax.Block
	Binder    = syntax.Binder
	Stmt      = syntax.Stmt
	StmtOp    = syntax.StmtOp
	Cond      = syntax.Cond
	CondOp    = syntax.CondOp
	Site      = syntax.Site
	StmtError = syntax.StmtError
	Level     = lower.Level
	Map       = lower.Map
)

// The constants of the syntax.
const (
	HoleArg  = syntax.HoleArg
	Hole     = syntax.Hole
	Act      = syntax.Act
	Travel   = syntax.Travel
	Next     = syntax.Next
	Previous = syntax.Previous
	First    = syntax.First
	Last     = syntax.Last
	Assign   = syntax.Assign
	Declare  = syntax.Declare
	For      = syntax.For
	Find     = syntax.Find
	If       = syntax.If
	While    = syntax.While
	Repeat   = syntax.Repeat
	Break    = syntax.Break
	Continue = syntax.Continue
	Stop     = syntax.Stop
	Label    = syntax.Label
	Goto     = syntax.Goto
	Section  = syntax.Section
	Unknown  = syntax.Unknown
	Holds    = syntax.Holds
	Compare  = syntax.Compare
	AtLast   = syntax.AtLast
	Advances = syntax.Advances
	Retreats = syntax.Retreats
	Not      = syntax.Not
	And      = syntax.And
	Or       = syntax.Or
	Some     = syntax.Some
)

// Is is syntax.Is.
func Is(a ram.Operand) *Cond { return syntax.Is(a) }

// All is syntax.All.
func All(conds ...*Cond) *Cond { return syntax.All(conds...) }

// Any is syntax.Any.
func Any(conds ...*Cond) *Cond { return syntax.Any(conds...) }

// Negate is syntax.Negate.
func Negate(c *Cond) *Cond { return syntax.Negate(c) }

// Exists is syntax.Exists.
func Exists(c *Cond, vars ...pointers.Term) *Cond { return syntax.Exists(c, vars...) }

// Up is syntax.Up.
func Up(vars ...pointers.Term) []Binder { return syntax.Up(vars...) }

// Levels is lower.Levels.
func Levels(d *pointers.Domain, binders []Binder, guard *Cond, body Block) []Level {
	return lower.Levels(d, binders, guard, body)
}

// Planned is lower.Planned.
func Planned(plan []query.Level, conjuncts []*Cond) []Level { return lower.Planned(plan, conjuncts) }

// Sweep is lower.Sweep.
func Sweep(levels []Level) []Level { return lower.Sweep(levels) }

// NewVar is syntax.Tree.NewVar.
func (t *Tree) NewVar(name string, of pointers.TypeID) pointers.Term {
	return (*syntax.Tree)(t).NewVar(name, of)
}

// Walk is syntax.Block.Walk.
func (t *Tree) Walk() iter.Seq[Site] { return t.Body.Walk() }

// Clone is syntax.Tree.Clone.
func (t *Tree) Clone() *Tree { return (*Tree)((*syntax.Tree)(t).Clone()) }

// Format is printer.Stmt.
func (t *Tree) Format(s *Stmt) string { return printer.Stmt((*syntax.Tree)(t), s) }

// FormatCond is printer.Cond.
func (t *Tree) FormatCond(c *Cond) string { return printer.Cond((*syntax.Tree)(t), c) }

// LowerMapped is lower.Mapped.
func (t *Tree) LowerMapped() (*ram.Program, *Map, error) { return lower.Mapped((*syntax.Tree)(t)) }
