// Package syntax is the tree of a pseudo-code program, and all that can be said of
// a tree without reading, printing or running it. The language is in docs/language.md.
//
// Each kind of node is one row of a table, in statements.go or conditions.go: how
// it is written, what it holds, and for whom it introduces variables. The walker
// (Block.Walk), the rules of scope (Scope) and of jumps (Enclosing), Check and
// ChangesOf read those rows, and the other stages ask them. So a new kind of node
// needs its row here, and code only where it is given a meaning.
//
// All nodes keep their children in the same fields: a statement in Cond, Body and
// Else, and a condition in Subs. Names are resolved: a variable is an index.
package syntax

import (
	"math"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// Tree is a structured program. Running past its last statement is the same as Stop.
//
// A variable among its terms indexes Vars, and is a position in its type's
// objects. It is introduced by a Declare, a For or a Some, and may be used only
// in that node's scope. Several nodes may introduce the same variable if their
// scopes do not overlap. Names need not be distinct: the printer makes them so.
type Tree struct {
	Domain *pointers.Domain // with the program's marks
	Vars   []pointers.Variable
	Body   Block
	// Closing holds the comment lines after the last statement.
	Closing []string
}

// NewVar adds a variable, for a Binder to introduce.
func (t *Tree) NewVar(name string, of pointers.TypeID) pointers.Term {
	t.Vars = append(t.Vars, pointers.Variable{Name: name, Type: of})
	return pointers.Var(len(t.Vars) - 1)
}

// HoleArg is the argument "??" of an atom or an action. It is neither a variable
// nor a constant, so test for it first. A run halts as undefined at its node.
const HoleArg pointers.Term = math.MinInt32

// Blank is the argument "_" of an action, or of an atom in a condition: any object
// with which the action applies, or the atom holds. Package expand rewrites it.
const Blank = HoleArg + 1

// Block is a sequence of statements. An empty one prints as "pass".
type Block []*Stmt

// Binder introduces a variable that takes each object of its type in turn.
type Binder struct {
	Var  pointers.Term
	Down bool // from the last object to the first
}

// Up gives each variable a Binder that runs from the first object to the last.
func Up(vars ...pointers.Term) []Binder {
	binders := make([]Binder, len(vars))
	for i, v := range vars {
		binders[i].Var = v
	}
	return binders
}

// VarsOf lists the variables of binders.
func VarsOf(binders []Binder) []pointers.Term {
	vars := make([]pointers.Term, len(binders))
	for i, b := range binders {
		vars[i] = b.Var
	}
	return vars
}

// Holed reports whether an operand has a HoleArg.
func Holed(o ram.Operand) bool { return slices.Contains(o.Args, HoleArg) }

// Only reports whether a block is one statement, with the given operation.
func (b Block) Only(op StmtOp) bool { return len(b) == 1 && b[0].Op == op }
