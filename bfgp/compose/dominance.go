package compose

import (
	"slices"

	"bfgp/pointers"
)

// undominated drops each method that needs all that another does, and undoes as much.
func (a *analysis) undominated(methods []*method) (kept []*method) {
	for i, m := range methods {
		beaten := false
		for j, other := range methods {
			beaten = beaten || i != j && a.dominates(other, m) && (j < i || !a.dominates(m, other))
		}
		if !beaten {
			kept = append(kept, m)
		}
	}
	return kept
}

// dominates looks for objects of the second method with which the first does no worse. One
// that costs more than 1, or has an effect that the goal may want, is never beaten.
func (a *analysis) dominates(m, other *method) bool {
	if !m.acts() || !other.acts() || m.form != once || other.form != once || a.countsNumbers(m) {
		return false
	}
	terms := map[pointers.Term]pointers.Term{}
	for i, v := range m.head.Args {
		if !a.within(a.sortOf(other, other.head.Args[i]), a.sortOf(m, v)) {
			return false
		}
		terms[v] = other.head.Args[i]
	}
	undone := func(m *method) []literal {
		return slices.DeleteFunc(a.switches(m), func(l literal) bool { return !l.negated })
	}
	tries := embeddingTries
	return embeds(append(m.literals(), undone(m)...), append(other.literals(), undone(other)...), terms, func(v, t pointers.Term) bool {
		tries--
		return tries >= 0 && a.domain.IsA(a.typeOf(other.vars, t), m.vars[v].Type)
	})
}

func (a *analysis) countsNumbers(m *method) bool {
	return slices.ContainsFunc(a.domain.Schemas[m.action.Schema].Effects, func(e pointers.Effect) bool {
		return a.domain.Functions[e.Atom.Func].Kind == pointers.Number
	})
}

// embeds reports whether terms for the variables of some literals make each one of the others.
func embeds(literals, others []literal, terms map[pointers.Term]pointers.Term, fits func(v, t pointers.Term) bool) bool {
	if len(literals) == 0 {
		return true
	}
	return slices.ContainsFunc(others, func(other literal) bool {
		if !literals[0].sameKind(other) {
			return false
		}
		more := map[pointers.Term]pointers.Term{}
		for v, t := range terms {
			more[v] = t
		}
		for i, v := range literals[0].Args {
			t, known := more[v]
			switch {
			case !v.IsVar():
				t = v
			case !known && fits(v, other.Args[i]):
				t, more[v] = other.Args[i], other.Args[i]
			case !known:
				return false
			}
			if t != other.Args[i] {
				return false
			}
		}
		return embeds(literals[1:], others, more, fits)
	})
}
