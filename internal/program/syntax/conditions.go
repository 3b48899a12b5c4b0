package syntax

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// CondOp is the operator of a condition.
type CondOp uint8

// The conditions. The comments name the fields of Cond that each uses.
const (
	// Unknown is "??": the run halts here as undefined.
	Unknown CondOp = iota
	// Holds is true if A is not 0. Its view is State, Goal, GoalNot, GoalForm,
	// Reachable, Can or Same.
	Holds
	// Compare is A Rel B. Either both are numbers (views State, Distance, GoalNumber
	// and Number), or both are positions (view Index), or A is a variable's position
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
	// with the best value of A, whose view is State, Distance or GoalNumber.
	//
	// Any further Subs are keys (Prefer, Minimize, Maximize), in the place of Rel and A.
	// The first match with the best keys wins, and each key breaks the ties of those before it.
	Some
	// Relates is Subs[0] Rel Subs[1], on numbers of which one at least is not a Value.
	Relates
	// Invoke calls the Procedure or Definition Name, whose arguments are Subs: numbers, and a
	// Value of view Index for each object. It is a number, or as a condition true unless that
	// is 0. An author may invoke a Procedure only as the whole Cond of a Call, Let, Set or Return.
	Invoke
	// Bind is true, and gives its one Binder the number Subs[0]. It has no spelling.
	Bind

	// These are numbers.

	// Value is A, whose view is State, Distance, Number, GoalNumber or Register.
	Value
	// Plus adds its two Subs. An undefined number counts as 0 here, as in Compare.
	Plus
	// Minus subtracts the second from the first.
	Minus
	// Times multiplies them.
	Times
	// Over divides the first by the second exactly, or is 0 if that is.
	Over
	// Quotient is that rounded down.
	Quotient
	// Remainder is what the Quotient leaves. It has the sign of the second, or is 0 if that is.
	Remainder
	// Truth is 1 if Subs[0] holds, and else 0. It has no spelling.
	Truth

	// Package expand rewrites the rest in terms of those above.

	// Count is the number of tuples of Binders for which Subs[0] holds.
	Count
	// Sum adds up the number Subs[1] over those tuples.
	Sum
	// PathLength is the length of a shortest path from A to B (view Index), or ram.Unreachable.
	// An edge leads from its first Binder to its second, of the same type, if Subs[0] holds.
	// Its length is the number Subs[1], or else 1. A negative one counts as 0.
	PathLength
	// Leads is true if Var comes after A on one such path, always the same.
	Leads
	// Prefer is a key that is better where Subs[0] holds.
	Prefer
	// Minimize is a key that is better where the number Subs[0] is less.
	Minimize
	// Maximize is a key that is better where it is greater.
	Maximize
)

// CondKind is what the conditions of one operator have in common.
type CondKind struct {
	// Binds says that the variables of its Binders and of each part stay in scope
	// for the later parts, and once it has held. Otherwise each part's end with it.
	Binds  bool
	Var    bool // it reads Var
	Moves  bool // it changes Var
	Number bool // its value is one
	Sugar  bool // package expand rewrites it
}

var condKinds = [...]CondKind{
	Unknown:  {},
	Holds:    {},
	Compare:  {},
	AtLast:   {Var: true},
	Advances: {Var: true, Moves: true},
	Retreats: {Var: true, Moves: true},
	Not:      {},
	And:      {Binds: true},
	Or:       {},
	Some:     {Binds: true},
	Relates:  {},
	Invoke:   {},
	Bind:     {Binds: true},

	Value: {Number: true},
	Plus:  {Number: true},
	Minus: {Number: true},
	Times: {Number: true},
	Over:  {Number: true},
	Truth: {Number: true},

	Quotient:  {Number: true},
	Remainder: {Number: true},

	Count:      {Number: true, Sugar: true},
	Sum:        {Number: true, Sugar: true},
	PathLength: {Number: true, Sugar: true},
	Leads:      {Var: true, Sugar: true},
	Prefer:     {Sugar: true},
	Minimize:   {Sugar: true},
	Maximize:   {Sugar: true},
}

// Kind returns the row of an operator, for reading only.
func (op CondOp) Kind() *CondKind { return &condKinds[op] }

// Cond is a condition, or a number. Fields that its operator does not use stay zero.
type Cond struct {
	Op      CondOp
	Rel     pointers.Relation
	A, B    ram.Operand
	Var     pointers.Term
	Binders []Binder
	Subs    []*Cond
	Name    string
}

// Ranks reports whether c is a search that minimizes or maximizes.
func (c *Cond) Ranks() bool { return c.Op == Some && c.Rel != 0 }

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

// Related is the comparison of two numbers.
func Related(a *Cond, rel pointers.Relation, b *Cond) *Cond {
	if a.Op == Value && b.Op == Value {
		return &Cond{Op: Compare, Rel: rel, A: a.A, B: b.A}
	}
	return &Cond{Op: Relates, Rel: rel, Subs: []*Cond{a, b}}
}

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
	case c.Op == Compare || c.Op == Relates:
		return &Cond{Op: c.Op, Rel: c.Rel ^ AnyRelation, A: c.A, B: c.B, Subs: c.Subs}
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

// AnyRelation holds of any two values, so rel ^ AnyRelation is the opposite of rel.
const AnyRelation = pointers.Less | pointers.Equal | pointers.Greater

// Exists is the condition "some vars where c".
func Exists(c *Cond, vars ...pointers.Term) *Cond {
	return &Cond{Op: Some, Binders: Up(vars...), Subs: []*Cond{c}}
}
