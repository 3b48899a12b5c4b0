package pattern

import (
	"errors"
	"fmt"
	"slices"

	"bfgp/pointers"
)

// Kind says what a Symbol is.
type Kind uint8

// The kinds. The comments name the fields of Symbol that each uses, and its parts.
const (
	Other   Kind = iota // what only a goal can have, such as a quantifier; it matches nothing
	Term                // Term: a variable of a pattern, or an object of a goal
	Number              // Number
	Any                 // "_", which stands for any Number
	Atom                // Func, a predicate or a fluent; its Terms
	Not                 // an Atom
	Compare             // Rel; two expressions
	And                 // these and the next two have two parts or more
	Or
	Plus
	Times
	Minus // these have two
	Divide
)

// Symbol is one node of a Form. Fields that its kind does not use stay zero.
type Symbol struct {
	Kind   Kind
	Count  int // of its parts
	Rel    pointers.Relation
	Func   pointers.FuncID
	Term   pointers.Term
	Number pointers.Decimal
}

// Form is a condition or an expression. Join and the functions beside it keep it normal.
type Form struct {
	Symbol
	Parts []Form
}

// Blank is the form "_".
func Blank() Form { return Form{Symbol: Symbol{Kind: Any}} }

// Literal is the form of a number.
func Literal(n pointers.Decimal) Form { return Form{Symbol: Symbol{Kind: Number, Number: n}} }

// Call is the form of a predicate or a fluent.
func Call(f pointers.FuncID, args ...pointers.Term) Form {
	parts := make([]Form, len(args))
	for i, t := range args {
		parts[i].Symbol = Symbol{Kind: Term, Term: t}
	}
	return Form{Symbol{Kind: Atom, Func: f, Count: len(args)}, parts}
}

// Comparison is the form "a rel b".
func Comparison(a Form, rel pointers.Relation, b Form) Form {
	return Form{Symbol{Kind: Compare, Rel: rel, Count: 2}, []Form{a, b}}
}

// Join applies an operator, from And to Divide.
func Join(kind Kind, parts ...Form) Form {
	var flat []Form
	for _, part := range parts {
		if part.Kind == kind && kind.commutes() {
			flat = append(flat, part.Parts...)
		} else {
			flat = append(flat, part)
		}
	}
	if len(flat) == 1 && kind.commutes() {
		return flat[0]
	}
	return Form{Symbol{Kind: kind, Count: len(flat)}, flat}
}

func (k Kind) commutes() bool { return k >= And && k <= Times }

// Negated is the opposite of a condition.
func (f Form) Negated() Form {
	switch f.Kind {
	case Not:
		return f.Parts[0]
	case Compare:
		f.Rel ^= pointers.Less | pointers.Equal | pointers.Greater
		return f
	case And, Or:
		parts := make([]Form, len(f.Parts))
		for i, part := range f.Parts {
			parts[i] = part.Negated()
		}
		return Join(And+Or-f.Kind, parts...)
	default:
		return Form{Symbol{Kind: Not, Count: 1}, []Form{f}}
	}
}

// Conjuncts lists the parts of an And. Any other form is its own conjunct.
func (f Form) Conjuncts() []Form {
	if f.Kind == And {
		return f.Parts
	}
	return []Form{f}
}

// Abstracted puts a variable for each distinct term, and lists the terms by
// variable. A term that is apart gets a new one wherever it stands.
func (f Form) Abstracted(apart ...pointers.Term) (Form, []pointers.Term) {
	var terms []pointers.Term
	abstract := f.rewritten(func(s Symbol) Symbol {
		if s.Kind != Term {
			return s
		}
		v := slices.Index(terms, s.Term)
		if v < 0 || slices.Contains(apart, s.Term) {
			v, terms = len(terms), append(terms, s.Term)
		}
		return Symbol{Kind: Term, Term: pointers.Var(v)}
	})
	return abstract, terms
}

// Over undoes Abstracted: it puts terms[v] for each variable v.
func (f Form) Over(terms []pointers.Term) Form {
	return f.rewritten(func(s Symbol) Symbol {
		if s.Kind == Term {
			s.Term = terms[s.Term]
		}
		return s
	})
}

// Mirrors reports whether f compares a fluent with itself.
func (f Form) Mirrors() bool {
	return f.Kind == Compare && f.Parts[0].Kind == Atom && slices.Equal(f.Parts[0].written(nil), f.Parts[1].written(nil))
}

// Args lists the terms of an Atom.
func (f Form) Args() (args []pointers.Term) {
	for _, part := range f.Parts {
		args = append(args, part.Term)
	}
	return args
}

func (f Form) rewritten(replace func(Symbol) Symbol) Form {
	out := Form{replace(f.Symbol), slices.Clone(f.Parts)}
	for i, part := range f.Parts {
		out.Parts[i] = part.rewritten(replace)
	}
	return out
}

// written appends the symbols of f, each before those of its parts.
func (f Form) written(symbols []Symbol) []Symbol {
	symbols = append(symbols, f.Symbol)
	for _, part := range f.Parts {
		symbols = part.written(symbols)
	}
	return symbols
}

// check reports why f is not a condition, or else not an expression.
func (f Form) check(d *pointers.Domain, condition bool) error {
	logical := f.Kind >= Not && f.Kind <= Or
	binary := f.Kind == Compare || f.Kind == Minus || f.Kind == Divide
	switch {
	case f.Kind == Atom:
		return f.checkAtom(d, condition)
	case f.Kind == Other || f.Kind == Term:
		return errors.New("a goal pattern has only atoms and comparisons of numbers")
	case condition && !logical:
		return errors.New("a number in a goal pattern must be compared with something")
	case logical && !condition:
		return errors.New("a goal pattern has a condition where a number must stand")
	case binary && f.Count != 2, f.Kind.commutes() && f.Count < 2:
		return fmt.Errorf("an operator of the goal pattern cannot have %d operands", f.Count)
	}
	for _, part := range f.Parts {
		if err := part.check(d, logical && f.Kind != Compare); err != nil {
			return err
		}
	}
	return nil
}

func (f Form) checkAtom(d *pointers.Domain, condition bool) error {
	fn := d.Functions[f.Func]
	switch predicate := fn.Kind == pointers.Predicate; {
	case f.Count != len(fn.Params):
		return fmt.Errorf("%s takes %d arguments, not %d", fn.Name, len(fn.Params), f.Count)
	case condition && !predicate:
		return fmt.Errorf(`%s is a number; compare it with something, or with "_" for any number`, fn.Name)
	case predicate && !condition:
		return fmt.Errorf("%s is a predicate, not a number", fn.Name)
	}
	return nil
}
