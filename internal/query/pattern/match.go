package pattern

import (
	"encoding/binary"
	"iter"
	"slices"

	"bfgp/pointers"
)

// Match is objects for a pattern's variables under which the goal has it as a conjunct.
type Match struct {
	Args   []pointers.ObjectID
	Number pointers.Decimal // the wanted number, if the pattern has one Any
}

// Matches lists the matches of p, one for each tuple of objects, in time linear in the goal.
func (p *Pattern) Matches(in *pointers.Instance) (matches []Match) {
	places := map[string]int{}
	var symbols []Symbol
	var key []byte
	for conjunct := range conjuncts(in) {
		symbols = conjunct.written(symbols[:0])
		for m := range p.matchesOf(symbols) {
			key = AppendKey(key[:0], m.Args)
			switch i, known := places[string(key)]; {
			case !known:
				places[string(key)] = len(matches)
				matches = append(matches, m)
			case m.Number != matches[i].Number && m.Number.Rat().Cmp(matches[i].Number.Rat()) > 0:
				matches[i] = m
			}
		}
	}
	return matches
}

// AppendKey writes a tuple of objects as the key of a map.
func AppendKey(key []byte, objects []pointers.ObjectID) []byte {
	for _, o := range objects {
		key = binary.LittleEndian.AppendUint32(key, uint32(o))
	}
	return key
}

// matchesOf yields a match for each spelling that fits one conjunct.
func (p *Pattern) matchesOf(conjunct []Symbol) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for _, spelling := range p.Spellings {
			if !slices.EqualFunc(spelling, conjunct, fits) {
				continue
			}
			if m, ok := p.bind(spelling, conjunct); ok && !yield(m) {
				return
			}
		}
	}
}

func fits(own, goal Symbol) bool {
	return own == goal || own.Kind == Term && goal.Kind == Term || own.Kind == Any && goal.Kind == Number
}

// bind reads the objects and the number of a conjunct that fits. It fails if a
// variable would be two objects.
func (p *Pattern) bind(spelling, conjunct []Symbol) (Match, bool) {
	const unbound = -1
	m := Match{Args: slices.Repeat([]pointers.ObjectID{unbound}, len(p.Params))}
	for i, s := range spelling {
		switch {
		case s.Kind == Any && p.Blanks == 1:
			m.Number = conjunct[i].Number
		case s.Kind == Term:
			object := conjunct[i].Term.Object()
			if m.Args[s.Term] != unbound && m.Args[s.Term] != object {
				return Match{}, false
			}
			m.Args[s.Term] = object
		}
	}
	return m, true
}

// Shown lists the distinct patterns that the goals of instances show, with a variable
// for each object and Any for each number. It leaves out those that New refuses.
func Shown(instances ...*pointers.Instance) (shown []*Pattern) {
	var symbols []Symbol
	for _, in := range instances {
		for conjunct := range conjuncts(in) {
			symbols = conjunct.written(symbols[:0])
			if conjunct.orders() > maxSpellings || slices.ContainsFunc(shown, func(p *Pattern) bool { return p.shows(symbols) }) {
				continue
			}
			form, _ := conjunct.rewritten(blanked).Abstracted()
			if p, err := New(in.Domain, form); err == nil {
				shown = append(shown, p)
			}
		}
	}
	return shown
}

func blanked(s Symbol) Symbol {
	if s.Kind == Number {
		return Symbol{Kind: Any}
	}
	return s
}

// shows reports whether a conjunct matches with another object for each variable.
func (p *Pattern) shows(conjunct []Symbol) bool {
	for m := range p.matchesOf(conjunct) {
		slices.Sort(m.Args)
		if len(slices.Compact(m.Args)) == len(p.Params) {
			return true
		}
	}
	return false
}

// conjuncts yields those of the goal, but for its wanted atoms.
func conjuncts(in *pointers.Instance) iter.Seq[Form] {
	return func(yield func(Form) bool) {
		var terms []pointers.Term
		for f, fn := range in.Domain.Functions {
			wanted := &in.Goal.Wanted[f]
			for i := 0; fn.Kind != pointers.Predicate && i < wanted.Len; i++ {
				objects, _ := wanted.Row(i)
				terms = terms[:0]
				for _, o := range objects {
					terms = append(terms, pointers.Const(o))
				}
				if !yield(Comparison(Call(pointers.FuncID(f), terms...), pointers.Equal, Literal(wanted.Number(i)))) {
					return
				}
			}
		}
		for _, rest := range in.Goal.Rest.Conjuncts() {
			for _, conjunct := range ofFormula(rest).Conjuncts() {
				if !yield(conjunct) {
					return
				}
			}
		}
	}
}

func ofFormula(f pointers.Formula) Form {
	switch f.Op {
	case pointers.And, pointers.Or:
		parts := make([]Form, len(f.Subs))
		for i, sub := range f.Subs {
			parts[i] = ofFormula(sub)
		}
		if f.Op == pointers.Or {
			return Join(Or, parts...)
		}
		return Join(And, parts...)
	case pointers.Not:
		return ofFormula(f.Subs[0]).Negated()
	case pointers.Holds:
		return Call(f.Atom.Func, f.Atom.Args...)
	case pointers.Compare:
		return Comparison(ofExpr(f.Sides[0]), f.Rel, ofExpr(f.Sides[1]))
	default:
		return Form{}
	}
}

func ofExpr(e pointers.Expr) Form {
	switch e.Op {
	case pointers.Literal:
		return Literal(e.Number())
	case pointers.Fluent:
		return Call(e.Atom.Func, e.Atom.Args...)
	case pointers.Plus, pointers.Minus, pointers.Times, pointers.Divide:
		kinds := [...]Kind{pointers.Plus: Plus, pointers.Minus: Minus, pointers.Times: Times, pointers.Divide: Divide}
		return Join(kinds[e.Op], ofExpr(e.Args[0]), ofExpr(e.Args[1]))
	default:
		return Form{}
	}
}
