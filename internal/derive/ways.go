package derive

import "bfgp/pointers"

// Ways returns a query for each disjunct of a condition over vars. Together they
// find all the values of the head's variables under which it holds.
func Ways(head pointers.Atom, vars []pointers.Variable, condition pointers.Formula) (queries []Query) {
	for _, w := range waysOf(condition) {
		queries = append(queries, Query{Vars: vars, Open: union(head.Args, w.vars), Tests: w.tests, Head: head})
	}
	return queries
}
