package compose

import (
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// A method should not choose objects with which a need can never hold: a pipe can be laid
// only where a trench can be dug, and so where one is planned. Such static facts become its own tests.

// addImplied gives a method the static tests that its needs imply of the objects that it chooses.
func (a *analysis) addImplied(m *method) {
	if m.form == universal {
		return
	}
	for _, n := range m.needs {
		for _, test := range a.implied(m, n.literal, impliedDepth) {
			chooses := !test.vars().within(m.head.vars())
			saysSort := a.isKind(test) && a.stats.isSort(test.Func) && slices.ContainsFunc(atoms(m.tests), func(l literal) bool { return l.vars()&test.vars() != 0 })
			if chooses && !saysSort && a.hasOwnTypes(m, test) && !slices.ContainsFunc(m.tests, test.equal) {
				m.tests = append(m.tests, test)
			}
		}
	}
}

func (a *analysis) hasOwnTypes(m *method, l literal) bool {
	return slices.EqualFunc(l.Args, a.paramsOf(l.Func), func(t pointers.Term, of pointers.TypeID) bool {
		return a.domain.IsA(a.typeOf(m.vars, t), of)
	})
}

// implied lists the static atoms, over the arguments of a literal, that every method for it asks
// for, and that hold of it wherever an example starts with it.
func (a *analysis) implied(m *method, l literal, depth int) (common []literal) {
	if l.negated || depth == 0 || a.conditionOf(l.Func) != nil || a.domain.Derived(l.Func) {
		return nil
	}
	for i, achiever := range a.fitting(a.achievers(l), l, m) {
		var own []literal
		for _, test := range a.asks(achiever, depth) {
			if test, ok := carried(test, achiever.head, l); ok && (i == 0 || slices.ContainsFunc(common, test.equal)) {
				own = append(own, test)
			}
		}
		common = own
		if common == nil {
			return nil
		}
	}
	return slices.DeleteFunc(common, func(test literal) bool { return !a.goesWith(l, test) })
}

type methodToDepth struct {
	*method
	depth int
}

// asks lists the static atoms that a method tests or its needs imply.
func (a *analysis) asks(m *method, depth int) []literal {
	key := methodToDepth{m, depth}
	if asked, known := a.asked[key]; known {
		return asked
	}
	asked := slices.DeleteFunc(atoms(m.tests), func(test literal) bool { return a.conditionOf(test.Func) != nil })
	for _, n := range m.needs {
		asked = append(asked, a.implied(m, n.literal, depth-1)...)
	}
	a.asked[key] = asked
	return asked
}

// goesWith reports whether a static atom holds of each atom like l with which an example starts.
func (a *analysis) goesWith(l, test literal) bool {
	for _, in := range a.examples {
		facts, atoms := &in.Init[l.Func], &in.Init[test.Func]
		var known state.Table
		for i := 0; facts.Len > 0 && i < atoms.Len; i++ {
			args, _ := atoms.Row(i)
			known.Add(0, state.Ints(nil, args))
		}
		for i := range facts.Len {
			args, _ := facts.Row(i)
			var objects []int
			for _, t := range test.Args {
				if t.IsVar() {
					t = pointers.Const(args[slices.Index(l.Args, t)])
				}
				objects = append(objects, int(t.Object()))
			}
			if known.Find(0, objects) < 0 {
				return false
			}
		}
	}
	return true
}
