// Package pseudo is the readable form of a planning program: one structured
// tree that is parsed, printed, lowered to a ram.Program and recovered from one.
//
// Lowering and recovery keep the plan and the verdict on every instance, even
// one with an empty type. The language has no flags: recovery turns each into
// the condition that it stands for. The syntax is in docs/language.md.
package pseudo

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
// scopes do not overlap. Names need not be distinct: String makes them so.
type Tree struct {
	Domain *pointers.Domain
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

// Block is a sequence of statements. An empty one prints as "pass".
type Block []*Stmt

// Binder introduces a variable that takes each object of its type in turn.
type Binder struct {
	Var  pointers.Term
	Down bool // from the last object to the first
}

// StmtOp is the operation of a statement.
type StmtOp uint8

// The statements. The comments name the fields of Stmt that each uses.
const (
	// Hole is "??": the run halts here as undefined.
	Hole StmtOp = iota
	// Act applies the action A (see ram.Call) if its precondition holds.
	Act
	// Travel makes the atom A (view State) true by the fewest moves, as
	// ram.Travel does. The run goes on whether or not it arrives.
	Travel
	// Next moves Var one object on; at the last object it stays.
	Next
	// Previous moves Var one object back; at the first object it stays.
	Previous
	// First moves Var to the first object of its type.
	First
	// Last moves Var to the last object of its type.
	Last
	// Assign moves Var to From: a variable of the same type, or a constant.
	Assign
	// Declare introduces Binders for the rest of the block, each at the first
	// object of its type (Down: the last). Over an empty type such a variable has
	// position 0, and an action that mentions it does nothing.
	Declare
	// For is nested loops over Binders, the first outermost. For each tuple it
	// evaluates Cond (nil is true) in the current state, and runs Body if it holds.
	// Each loop steps from wherever its variable then is, so Body may move it.
	// The Binders and Cond.Bound are in scope in Body. A sole Binder may instead
	// be a variable of a Declare in scope, which keeps its last value afterwards.
	//
	// With Once there is one Binder, which runs up, and no Cond; over an empty
	// type Body then runs once, where it would otherwise be skipped.
	For
	// Find evaluates Cond, a Some. If it fails the rest of the block is skipped;
	// otherwise Cond.Bound are in scope there.
	Find
	// If runs Body, with Cond.Bound in scope, if Cond holds, and Else otherwise.
	// An Else that is a sole If prints as "elif".
	If
	// While runs Body, with Cond.Bound in scope, as long as Cond holds. A nil
	// Cond is the endless "loop".
	While
	// Repeat runs Body until Cond, which cannot see Body's variables, holds.
	Repeat
	// Break leaves the innermost For (all of its Binders), While or Repeat. With
	// a Name it leaves the innermost of those, or Section, that has the Name.
	Break
	// Continue skips the rest of that loop's Body; a Repeat then tests its Cond.
	Continue
	// Stop ends the run, which has solved the instance if the goal holds.
	Stop
	// Label marks a place with Name, which is unique in the tree.
	Label
	// Goto jumps to the Label with Name, in its own block or an enclosing one,
	// and never into the scope of a variable. Recovery uses it as a last resort.
	Goto
	// Section runs Body once. It is there to be left by a Break with its Name.
	Section
)

// Stmt is a statement. Fields that its operation does not use stay zero.
type Stmt struct {
	Op         StmtOp
	Once       bool
	A          ram.Operand
	Var, From  pointers.Term
	Binders    []Binder
	Cond       *Cond
	Body, Else Block
	Name       string // optional on a loop, a Break and a Continue

	Comments []string // the comment lines above, without "#"
	Remark   string   // the comment on the same line
	Line     int      // in the parsed text, from 1; 0 if it was not parsed
}

// CondOp is the operator of a condition.
type CondOp uint8

// The conditions. The comments name the fields of Cond that each uses.
const (
	// Unknown is "??": the run halts here as undefined.
	Unknown CondOp = iota
	// Holds is true if A is not 0. Its view is State, Goal, GoalNot, Reachable,
	// Can or Same.
	Holds
	// Compare is A Rel B. Either both are numbers (views State, Distance and
	// Number), or both are positions (view Index), or A is a variable's position
	// and B the Number 0, which prints as "p == first" or "p != first".
	Compare
	// AtLast is true if Next would not move Var.
	AtLast
	// Advances does what Next does to Var, and is true if Var moved. It may not
	// stand in the Cond of a For or inside a Some.
	Advances
	// Retreats is the same for Previous.
	Retreats
	// Not is true if Subs[0] is false. "no x where C" is Not of Some.
	Not
	// And evaluates Subs in order until one is false; with none it is true. Each
	// sees the Bound variables of those before it.
	And
	// Or evaluates Subs in order until one is true; with none it is false.
	Or
	// Some tries the tuples of Binders in the order of For, and is true at the
	// first for which Subs[0] holds, leaving the variables there. With Rel Less
	// (minimizing) or Greater (maximizing) it leaves them at the first such tuple
	// with the best value of A, whose view is State or Distance.
	Some
)

// Cond is a condition. Fields that its operator does not use stay zero.
type Cond struct {
	Op      CondOp
	Rel     pointers.Relation
	A, B    ram.Operand
	Var     pointers.Term
	Binders []Binder
	Subs    []*Cond
}

// Bound lists the variables that have a value once c has held: those of each
// Some that is not under a Not or an Or.
func (c *Cond) Bound() []pointers.Term {
	if c == nil || c.Op != And && c.Op != Some {
		return nil
	}
	bound := varsOf(c.Binders)
	for _, sub := range c.Subs {
		bound = append(bound, sub.Bound()...)
	}
	return bound
}

// Conjuncts flattens nested conjunctions. A nil condition has none.
func (c *Cond) Conjuncts() []*Cond {
	if c == nil {
		return nil
	}
	if c.Op != And {
		return []*Cond{c}
	}
	var all []*Cond
	for _, sub := range c.Subs {
		all = append(all, sub.Conjuncts()...)
	}
	return all
}

// Is is the condition that an operand holds.
func Is(a ram.Operand) *Cond { return &Cond{Op: Holds, A: a} }

// All is the conjunction of conditions, flattened. One condition stands for itself.
func All(conds ...*Cond) *Cond { return join(And, conds) }

// Any is the disjunction of conditions, flattened. One condition stands for itself.
func Any(conds ...*Cond) *Cond { return join(Or, conds) }

func join(op CondOp, conds []*Cond) *Cond {
	var subs []*Cond
	for _, c := range conds {
		if c.Op == op {
			subs = append(subs, c.Subs...)
		} else {
			subs = append(subs, c)
		}
	}
	if len(subs) == 1 {
		return subs[0]
	}
	return &Cond{Op: op, Subs: subs}
}

// Negate is the opposite of c, with negations pushed inward where that keeps
// the scopes of its variables.
func Negate(c *Cond) *Cond {
	switch {
	case c.Op == Unknown:
		return c
	case c.Op == Not:
		return c.Subs[0]
	case c.Op == Compare:
		return &Cond{Op: Compare, Rel: c.Rel ^ anyRelation, A: c.A, B: c.B}
	case c.Op == Or || c.Op == And && !c.chained():
		subs := make([]*Cond, len(c.Subs))
		for i, sub := range c.Subs {
			subs[i] = Negate(sub)
		}
		return join(And+Or-c.Op, subs)
	default:
		return &Cond{Op: Not, Subs: []*Cond{c}}
	}
}

// chained reports whether a part of c uses a variable that an earlier part binds.
func (c *Cond) chained() bool {
	var bound []pointers.Term
	for _, sub := range c.Subs {
		if slices.ContainsFunc(bound, sub.Mentions) {
			return true
		}
		bound = append(bound, sub.Bound()...)
	}
	return false
}

const anyRelation = pointers.Less | pointers.Equal | pointers.Greater

// Exists is the condition "some vars where c".
func Exists(c *Cond, vars ...pointers.Term) *Cond {
	return &Cond{Op: Some, Binders: Up(vars...), Subs: []*Cond{c}}
}

// Up gives each variable a Binder that runs from the first object to the last.
func Up(vars ...pointers.Term) []Binder {
	binders := make([]Binder, len(vars))
	for i, v := range vars {
		binders[i].Var = v
	}
	return binders
}

func varsOf(binders []Binder) []pointers.Term {
	var vars []pointers.Term
	for _, b := range binders {
		vars = append(vars, b.Var)
	}
	return vars
}
