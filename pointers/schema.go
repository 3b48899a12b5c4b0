package pointers

import (
	"iter"
	"slices"
)

// Term is an argument: a variable, or an object. In a schema, variables index
// Schema.Vars and objects are constants; in a program, variables are pointers.
type Term int32

// Var is the term for variable i.
func Var(i int) Term { return Term(i) }

// Const is the term for object o.
func Const(o ObjectID) Term { return ^Term(o) }

// IsVar reports whether t is a variable; its index is then int(t).
func (t Term) IsVar() bool { return t >= 0 }

// Object returns the object of a term that is not a variable.
func (t Term) Object() ObjectID { return ObjectID(^t) }

// Variable is a parameter or a quantified variable. Its name has no "?".
type Variable struct {
	Name string
	Type TypeID
}

// Atom is a function applied to terms.
type Atom struct {
	Func FuncID
	Args []Term
}

// Substitute returns the atom with variable i replaced by terms[i].
func (a Atom) Substitute(terms []Term) Atom {
	return Atom{a.Func, mapped(a.Args, func(t Term) Term {
		if t.IsVar() {
			return terms[t]
		}
		return t
	})}
}

// ExprOp is the operator of an Expr.
type ExprOp uint8

// The operators of expressions.
const (
	Literal ExprOp = iota // Value and Places
	Fluent                // Atom
	Bound                 // the bound on sums in BFGP++ text; see DefaultBound
	Plus                  // these four take two Args
	Minus
	Times
	Divide // undefined if the divisor is 0
	Length // of the plan; only a Metric reads it, as total-time
)

// DefaultBound is the value of Bound whenever a program or a plan is judged.
const DefaultBound = 1_000_000_000

// Expr is a numeric expression. The zero value is the number 0.
type Expr struct {
	Op     ExprOp
	Places int16 // as in a Decimal
	Value  int64
	Atom   Atom
	Args   []Expr
}

// Number is the value of a Literal.
func (e *Expr) Number() Decimal { return Decimal{e.Value, e.Places} }

// Atoms yields the fluents that e reads.
func (e Expr) Atoms() iter.Seq[Atom] {
	return func(yield func(Atom) bool) { e.atoms(yield) }
}

func (e Expr) atoms(yield func(Atom) bool) bool {
	if e.Op == Fluent {
		return yield(e.Atom)
	}
	for _, arg := range e.Args {
		if !arg.atoms(yield) {
			return false
		}
	}
	return true
}

// Relation is a set of outcomes of comparing two numbers.
type Relation uint8

// The relations.
const (
	Less Relation = 1 << iota
	Equal
	Greater
	LessEqual    = Less | Equal
	GreaterEqual = Greater | Equal
	NotEqual     = Less | Greater
)

// Holds reports whether a stands in the relation to b.
func (r Relation) Holds(a, b int64) bool {
	switch {
	case a < b:
		return r&Less != 0
	case a == b:
		return r&Equal != 0
	}
	return r&Greater != 0
}

func (r Relation) String() string {
	return [...]string{"never", "<", "=", "<=", ">", "!=", ">=", "always"}[r]
}

// FormulaOp is the operator of a Formula.
type FormulaOp uint8

// The operators of formulas.
const (
	And     FormulaOp = iota // all of Subs
	Or                       // any of Subs
	Not                      // Subs[0] is false
	Holds                    // the predicate Atom is true
	Same                     // Terms[0] and Terms[1] are one object
	Compare                  // Sides[0] Rel Sides[1]
	Forall                   // Subs[0], for all values of the variables in Terms
	Exists                   // Subs[0], for some values of the variables in Terms
)

// Formula is a condition on a state. The zero value is true. Formulas are in
// negation normal form: Not stands only on Holds and Same. One that reads an
// undefined number is neither true nor false; docs/machine.md says what it reads.
type Formula struct {
	Op    FormulaOp
	Rel   Relation
	Atom  Atom
	Terms []Term
	Sides []Expr
	Subs  []Formula
}

// Conjuncts flattens nested conjunctions.
func (f Formula) Conjuncts() []Formula {
	if f.Op != And {
		return []Formula{f}
	}
	all := slices.Grow([]Formula(nil), len(f.Subs))
	for _, sub := range f.Subs {
		if sub.Op == And {
			all = append(all, sub.Conjuncts()...)
		} else {
			all = append(all, sub)
		}
	}
	return all
}

// Positive strips a negation, and reports whether there was none.
func (f Formula) Positive() (Formula, bool) {
	if f.Op == Not {
		return f.Subs[0], false
	}
	return f, true
}

// Negated is the negation of f, pushed inward to its atoms.
func (f Formula) Negated() Formula {
	switch f.Op {
	case Not:
		return f.Subs[0]
	case Holds, Same:
		return Formula{Op: Not, Subs: []Formula{f}}
	case Compare:
		f.Rel ^= Less | Equal | Greater
	case And, Or:
		f.Op = And + Or - f.Op
	case Forall, Exists:
		f.Op = Forall + Exists - f.Op
	}
	f.Subs = slices.Clone(f.Subs)
	for i, sub := range f.Subs {
		f.Subs[i] = sub.Negated()
	}
	return f
}

// FreeVars lists the variables that f reads and does not itself bind, as often as they occur.
func (f Formula) FreeVars() (vars []Term) {
	switch f.Op {
	case Same:
		vars = slices.Clone(f.Terms)
	case Holds, Compare:
		for atom := range f.Atoms() {
			vars = append(vars, atom.Args...)
		}
	default:
		for _, sub := range f.Subs {
			vars = append(vars, sub.FreeVars()...)
		}
		vars = slices.DeleteFunc(vars, func(v Term) bool { return slices.Contains(f.Terms, v) })
	}
	return slices.DeleteFunc(vars, func(t Term) bool { return !t.IsVar() })
}

// Atoms yields the predicates and fluents that f reads.
func (f Formula) Atoms() iter.Seq[Atom] {
	return func(yield func(Atom) bool) { f.atoms(yield) }
}

func (f Formula) atoms(yield func(Atom) bool) bool {
	if f.Op == Holds {
		return yield(f.Atom)
	}
	for _, side := range f.Sides {
		if !side.atoms(yield) {
			return false
		}
	}
	for _, sub := range f.Subs {
		if !sub.atoms(yield) {
			return false
		}
	}
	return true
}

// EffectOp is the operator of an Effect.
type EffectOp uint8

// The operators of effects.
const (
	Add    EffectOp = iota // Atom becomes true
	Delete                 // Atom becomes false
	Assign                 // Atom becomes Value
	Increase
	Decrease
	Scale    // Atom is multiplied by Value; scale-down has 1 / its operand there
	Subtract // changes nothing; its result is Atom − Value (BFGP++ text)
)

// String is PDDL's operator for an effect on a number.
func (op EffectOp) String() string {
	return [...]string{Add: "add", Delete: "not", Assign: "assign", Increase: "increase", Decrease: "decrease", Scale: "scale-up", Subtract: "-"}[op]
}

// Effect changes one atom, for each value of the Forall variables under which
// When holds. All effects of an action read the old state. Deletes happen first
// and the others follow in order, so two increases of one number both count. An
// action that assigns or scales a number and changes it again does not apply,
// except in BFGP++ text (Domain.ZeroDefault).
type Effect struct {
	Op     EffectOp
	Atom   Atom
	Value  Expr
	Forall []Term
	When   Formula
}

// Plain reports whether the effect is neither quantified nor conditional.
func (e Effect) Plain() bool {
	return len(e.Forall) == 0 && e.When.Op == And && len(e.When.Subs) == 0
}

// Schema is an action over pointers: a program supplies one for each parameter.
type Schema struct {
	Name    string
	Arity   int
	Vars    []Variable // the parameters, then every quantified variable
	Pre     Formula
	Effects []Effect
	// SetsFlags marks a BFGP++ "math" action, whose last effect's result sets
	// the flags when it applies.
	SetsFlags bool
}

// Reads yields the atoms on which it depends whether the action applies: an effect
// that reads an undefined number, or that changes one twice, stops it too.
func (s *Schema) Reads() iter.Seq[Atom] {
	return func(yield func(Atom) bool) {
		going := s.Pre.atoms(yield)
		for _, e := range s.Effects {
			going = going && e.When.atoms(yield) && e.Value.atoms(yield) && (e.Op <= Assign || yield(e.Atom))
		}
	}
}

// Params lists the types of the parameters.
func (s *Schema) Params() []TypeID {
	types := make([]TypeID, s.Arity)
	for i := range types {
		types[i] = s.Vars[i].Type
	}
	return types
}

// Action is a schema applied to objects: one step of a plan.
type Action struct {
	Schema SchemaID
	Args   []ObjectID
}
