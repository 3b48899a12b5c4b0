package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// A loop seeks by an atom whose other arguments are known. So a choice of three arguments of one
// static atom would try all pairs of the first two, each time. Marks that the program sets at its
// start give the outer loops atoms of their own.

// widePrefix is the number of chosen arguments from which that pays.
const widePrefix = 3

// prefixTests lists such atoms for a choice. An atom with several given arguments gets none,
// since to mark all their combinations may take longer than all the choices.
func (x *expansion) prefixTests(binders []syntax.Binder, where *syntax.Cond) (tests []*syntax.Cond) {
	for _, test := range where.Conjuncts() {
		if test.Op != syntax.Holds || !test.A.Indexed(x.Domain) || !x.static(test) || test.A.View.ReadsGoal() {
			continue
		}
		chosen := slices.DeleteFunc(syntax.VarsOf(binders), func(v pointers.Term) bool { return !test.Mentions(v) })
		given := freeVars(binders, test)
		if len(chosen) < widePrefix || len(given) > 1 {
			continue
		}
		all := append(given, chosen...)
		var own []pointers.Term
		for _, v := range all {
			own = append(own, x.twin(x.Vars[v].Name, v))
		}
		fill := forEach(syntax.Up(own...), substituted(test, all, own))
		for n := len(given) + 1; n < len(all); n++ {
			prefix := x.newMark("starts", pointers.Predicate, all[:n]...)
			fill.Body, tests = append(fill.Body, mark(prefix, own[:n]...)), append(tests, holds(prefix, all[:n]...))
		}
		x.setup = append(x.setup, x.from(x.origin, fill)...)
	}
	return tests
}
