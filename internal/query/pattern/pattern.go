// Package pattern finds the conjuncts of a goal that have a given form, such as
// value(a) + 1 <= value(b). Matching is by form and not by algebra, but it does not
// depend on spelling. The rule, which the exports repeat:
//
//  1. The goal is split into conjuncts, with "not" pushed inward to atoms: on a
//     comparison it changes the relation. A wanted number is the conjunct f(…) = n.
//  2. A conjunct is written as a list of Symbols, each operator before its parts.
//     An and, or, + or * takes in the parts of a part with the same operator, and
//     an and or an or of one part is that part. (- x) is 0 - x.
//  3. A pattern has a list of Spellings, known before any instance: every order of
//     the parts of and, or, + and *, and each comparison from both its sides.
//  4. A conjunct matches a spelling of its length whose symbols equal its own, but
//     that Any equals every number, and a variable one object wherever it stands.
//     Two variables may be the same object. Each spelling that matches gives a match.
//
// The wanted number of a pattern with one Any is the number that stands there: the
// largest if several matches have the same objects, and 0 if there is no match.
package pattern

import (
	"errors"
	"fmt"
	"iter"
	"unique"

	"bfgp/pointers"
)

// Pattern is a Form over the variables 0, 1, …. It is immutable.
type Pattern struct {
	Form   Form
	Params []pointers.TypeID // by variable: the narrowest type that an atom asks of it
	Blanks int               // how many numbers are Any
	// Spellings lists the ways to write the Form, itself first.
	Spellings [][]Symbol
	// Key is the same for patterns of the same Form.
	Key unique.Handle[string]
}

// New makes a pattern of a comparison or a disjunction. Its terms must be
// variables, numbered from 0 without a gap.
func New(d *pointers.Domain, form Form) (*Pattern, error) {
	switch err := form.check(d, true); {
	case err != nil:
		return nil, err
	case form.Kind != Compare && form.Kind != Or:
		return nil, errors.New(`a goal pattern is one conjunct of the goal: a comparison or an "or"`)
	case form.orders() > maxSpellings:
		return nil, fmt.Errorf("the goal pattern is too large: its parts can be put in over %d orders", maxSpellings)
	case len(form.written(nil)) > maxSymbols:
		return nil, fmt.Errorf("the goal pattern is too large: it has over %d names, numbers and operators", maxSymbols)
	}
	p := &Pattern{Form: form, Spellings: form.spellings()}
	p.Key = unique.Make(fmt.Sprint(p.Spellings[0]))
	for _, s := range p.Spellings[0] {
		if s.Kind == Any {
			p.Blanks++
		}
	}
	types := map[pointers.Term]pointers.TypeID{}
	for atom := range p.Atoms() {
		for i, v := range atom.Args {
			want := d.Functions[atom.Func].Params[i]
			if has, seen := types[v]; !seen || d.IsA(want, has) {
				types[v] = want
			}
		}
	}
	for v := range pointers.Var(len(types)) {
		of, used := types[v]
		if !used {
			return nil, fmt.Errorf("the goal pattern lacks variable %d", v)
		}
		p.Params = append(p.Params, of)
	}
	return p, nil
}

// Atoms yields the predicates and fluents of the pattern, over its variables.
func (p *Pattern) Atoms() iter.Seq[pointers.Atom] {
	return func(yield func(pointers.Atom) bool) {
		symbols := p.Spellings[0]
		for i, s := range symbols {
			if s.Kind != Atom {
				continue
			}
			atom := pointers.Atom{Func: s.Func}
			for _, arg := range symbols[i+1:][:s.Count] {
				atom.Args = append(atom.Args, arg.Term)
			}
			if !yield(atom) {
				return
			}
		}
	}
}

// Same reports whether p over the terms a is written just as q over the terms b.
func Same(p *Pattern, a []pointers.Term, q *Pattern, b []pointers.Term) bool {
	if len(p.Spellings[0]) != len(q.Spellings[0]) {
		return false
	}
	for i, s := range p.Spellings[0] {
		t := q.Spellings[0][i]
		if s.Kind == Term && t.Kind == Term {
			s.Term, t.Term = a[s.Term], b[t.Term]
		}
		if s != t {
			return false
		}
	}
	return true
}
