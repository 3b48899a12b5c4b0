package pieces

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// grammar writes the pieces of a domain: single loops around one action, with one test at most.
type grammar struct {
	*pointers.Domain
	x, y string // the names of the variables
}

// texts lists the pieces as pseudo-code, the simplest first.
func texts(d *pointers.Domain) (all []string) {
	free := func(name string) string {
		return syntax.Numbered(name, func(name string) bool { return syntax.Reserved(d, name) })
	}
	g := grammar{d, free("x"), free("y")}
	for _, s := range d.Schemas {
		name, params := syntax.Spell(s.Name, true), s.Params()
		switch len(params) {
		case 0:
			all = append(all, name+"()\n")
			for of := range pointers.TypeID(len(d.Types)) {
				all = append(all, g.sweeps(of, name+"()")...)
			}
		case 1:
			all = append(all, g.sweeps(params[0], name+"("+g.x+")")...)
		case 2:
			all = append(all, g.pairs(params[0], params[1], name)...)
			if params[0] == params[1] {
				all = append(all, g.sweeps(params[0], name+"("+g.x+", "+g.x+")")...)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b string) int { return strings.Count(a, " ") - strings.Count(b, " ") })
	return all[:min(len(all), mostPieces)]
}

func (g grammar) typeName(of pointers.TypeID) string { return syntax.Spell(g.Types[of].Name, false) }

// binders are the two directions in which a variable can run.
func (g grammar) binders(v string, of pointers.TypeID) []string {
	return []string{v + " in " + g.typeName(of), v + " in reversed " + g.typeName(of)}
}

func where(tests ...string) string {
	tests = slices.DeleteFunc(tests, func(test string) bool { return test == "" })
	if len(tests) == 0 {
		return ""
	}
	return " where " + strings.Join(tests, " and ")
}

// sweeps makes a call for each object of a type that passes a test.
func (g grammar) sweeps(of pointers.TypeID, call string) (all []string) {
	tests := []string{"", g.x + " == first", g.x + " == last"}
	for _, atom := range g.atoms(pointers.Predicate, g.x, of) {
		tests = append(tests, atom, "not "+atom)
	}
	tests = append(tests, comparisons(g.atoms(pointers.Number, g.x, of), append(g.globals(), "0"))...)
	for _, binder := range g.binders(g.x, of) {
		for _, test := range tests {
			all = append(all, fmt.Sprintf("for %s%s:\n    %s\n", binder, where(test), call))
		}
	}
	return all
}

// pairs calls an action on each pair of objects that passes a test. Within one type those may
// be all pairs, the pairs in one order, or neighbours.
func (g grammar) pairs(first, second pointers.TypeID, action string) (all []string) {
	tests := append([]string{""}, comparisons(g.atoms(pointers.Number, g.x, first), g.atoms(pointers.Number, g.y, second))...)
	orders, call := []string{""}, fmt.Sprintf("%s(%s, %s)", action, g.x, g.y)
	if first == second {
		orders = []string{g.x + " < " + g.y, g.x + " > " + g.y, ""}
	}
	for _, binder := range g.binders(g.x, first) {
		for _, test := range tests {
			for _, order := range orders {
				all = append(all, fmt.Sprintf("for %s, %s%s:\n    %s\n", binder, g.binders(g.y, second)[0], where(order, test), call))
			}
			for _, move := range []string{"previous", "next"} {
				moved := strings.TrimPrefix(where(move+" "+g.y, test), " where ")
				if first == second {
					all = append(all, fmt.Sprintf("for %s:\n    var %s = %s\n    if %s:\n        %s\n", binder, g.y, g.x, moved, call))
				}
			}
		}
	}
	return all
}

// atoms applies the functions of a kind that take one object to a variable.
func (g grammar) atoms(kind pointers.Kind, v string, of pointers.TypeID) (atoms []string) {
	for _, f := range g.Functions {
		if f.Kind == kind && len(f.Params) == 1 && g.IsA(of, f.Params[0]) {
			atoms = append(atoms, syntax.Spell(f.Name, true)+"("+v+")")
		}
	}
	return atoms
}

// globals are the numbers that belong to no object.
func (g grammar) globals() (atoms []string) {
	for _, f := range g.Functions {
		if f.Kind == pointers.Number && len(f.Params) == 0 {
			atoms = append(atoms, syntax.Spell(f.Name, true)+"()")
		}
	}
	return atoms
}

func comparisons(lefts, rights []string) (tests []string) {
	for _, left := range lefts {
		for _, right := range rights {
			for _, sign := range []string{" > ", " < ", " == ", " != "} {
				tests = append(tests, left+sign+right)
			}
		}
	}
	return tests
}
