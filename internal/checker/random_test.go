package checker

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// author writes small random tasks that use all of ADL and numbers.
type author struct {
	*rand.Rand
	// wild adds what outside checkers read in their own ways: undefined
	// numbers, overflow, empty types, several changes to one number, and strict
	// comparisons (VAL's tolerance makes 0 < 0 true).
	wild bool
	// rich adds decimals, division and derived predicates.
	rich    bool
	derived []string // the predicates of that kind that a formula may read
	scope   []string // variables; the letter after "?" is the type
	fresh   int
}

// Type c is a kind of a. Each name starts with its type, or spells its parameters' types.
var (
	randomPredicates = []string{"p_", "p_a", "q_a", "p_b", "p_ab", "p_aa", "p_cba"}
	randomNumbers    = []string{"n_", "n_a", "n_ab"}
)

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func fits(name string, typ rune) bool {
	own := rune(strings.TrimPrefix(name, "?")[0])
	return own == typ || own == 'c' && typ == 'a'
}

func (a *author) term(typ rune) string {
	choices := slices.DeleteFunc(slices.Clone(a.scope), func(v string) bool { return !fits(v, typ) })
	if len(choices) == 0 || a.IntN(8) == 0 {
		return string(typ) + "0"
	}
	return pick(a.Rand, choices...)
}

func (a *author) atom(names ...string) string {
	name := pick(a.Rand, names...)
	text := "(" + name
	for _, typ := range name[2:] {
		text += " " + a.term(typ)
	}
	return text + ")"
}

func (a *author) variable() string {
	a.fresh++
	typ := pick(a.Rand, "a", "a", "b", "c")
	if a.wild && a.IntN(12) == 0 {
		typ = "d" // has no objects
	}
	a.scope = append(a.scope, fmt.Sprint("?", typ, a.fresh))
	return a.scope[len(a.scope)-1] + " - " + typ
}

func (a *author) quantified(word string, body func() string) string {
	defer func(n int) { a.scope = a.scope[:n] }(len(a.scope))
	return fmt.Sprintf("(%s (%s) %s)", word, a.variable(), body())
}

func (a *author) expr(depth int) string {
	switch n := a.IntN(5); {
	case n < 2:
		return a.atom(randomNumbers...)
	case a.wild && a.IntN(30) == 0:
		return "3000000019"
	case a.rich && n == 2:
		return pick(a.Rand, "0.1", "0.2", "0.3", "-1.5", "0.0000001")
	case a.rich && depth > 0 && a.IntN(2) == 0:
		return fmt.Sprintf("(/ %s %s)", a.expr(depth-1), a.expr(depth-1))
	case n < 4 || depth == 0:
		return fmt.Sprint(a.IntN(4))
	default:
		return fmt.Sprintf("(%s %s %s)", pick(a.Rand, "+", "-", "*"), a.expr(depth-1), a.expr(depth-1))
	}
}

func (a *author) formula(depth int) string {
	sub := func() string { return a.formula(depth - 1) }
	switch n := a.IntN(5 + 5*min(depth, 1)); n {
	case 0, 1:
		return a.atom(slices.Concat(randomPredicates, a.derived)...)
	case 2:
		return "(not " + a.atom(slices.Concat(randomPredicates, a.derived)...) + ")"
	case 3:
		return fmt.Sprintf("(not (= %s %s))", a.term('a'), a.term('a'))
	case 4:
		relations := []string{"<=", "=", ">="}
		if a.wild {
			relations = append(relations, "<", ">")
		}
		return fmt.Sprintf("(%s %s %s)", pick(a.Rand, relations...), a.atom(randomNumbers...), a.expr(1))
	case 5:
		return "(not " + sub() + ")"
	case 6:
		return a.quantified(pick(a.Rand, "forall", "exists"), sub)
	default:
		return fmt.Sprintf("(%s %s %s)", pick(a.Rand, "and", "or", "imply"), sub(), sub())
	}
}

func (a *author) change(number string) string {
	return fmt.Sprintf("(%s %s %s)", pick(a.Rand, "assign", "increase", "decrease", "scale-up"), a.atom(number), a.expr(1))
}

func (a *author) effect(depth int) string {
	switch n := a.IntN(3 + 2*min(depth, 1)); {
	case n == 0 && a.wild:
		return a.change(pick(a.Rand, randomNumbers...))
	case n <= 1:
		return a.atom(randomPredicates...)
	case n == 2:
		return "(not " + a.atom(randomPredicates...) + ")"
	case n == 3:
		return fmt.Sprintf("(when %s %s)", a.formula(1), a.effect(0))
	default:
		return a.quantified("forall", func() string { return a.effect(depth - 1) })
	}
}

func declarations(names []string) (text string) {
	for _, name := range names {
		text += " (" + name
		for i, typ := range name[2:] {
			text += fmt.Sprintf(" ?x%d - %c", i, typ)
		}
		text += ")"
	}
	return text
}

// rules defines two predicates by one another, and a third that may negate them.
func (a *author) rules() string {
	a.derived = nil
	formula := func(scope ...string) string {
		a.scope = scope
		return a.formula(a.IntN(3))
	}
	text := fmt.Sprintf(`
(:derived (r_aa ?ax ?ay - a) (or %s (exists (?az - a) (and (p_aa ?ax ?az) (r_aa ?az ?ay) %s))))
(:derived (r_aa ?cx ?cx - c) (r_a ?cx))
(:derived (r_a ?ax - a) (forall (?ay - a) (or (r_aa ?ay ?ax) %s)))`,
		formula("?ax", "?ay"), formula("?ax", "?az"), formula("?ax", "?ay"))
	a.derived = []string{"r_aa", "r_a"}
	text += fmt.Sprintf("\n(:derived (s_ab ?ax - a b0) %s)", formula("?ax"))
	a.derived = append(a.derived, "s_ab")
	return text
}

func (a *author) domain() string {
	var rules string
	if a.rich {
		rules = a.rules()
	}
	text := fmt.Sprintf(`(define (domain random) (:requirements :adl :fluents)
(:types a b d - object c - a) (:constants a0 - a b0 - b c0 - c)
(:predicates%s) (:functions%s)%s`, declarations(slices.Concat(randomPredicates, a.derived)), declarations(randomNumbers), rules)
	for i := range 4 {
		a.scope = nil
		var params, effects []string
		for range a.IntN(4) {
			params = append(params, a.variable())
		}
		depth := 2 * a.IntN(2) // half are plain enough for the interpreter's shortcuts
		for range 1 + a.IntN(4) {
			effects = append(effects, a.effect(depth))
		}
		if a.IntN(2) == 0 {
			effects = append(effects, a.change(pick(a.Rand, randomNumbers...)))
		}
		text += fmt.Sprintf("\n(:action act%d :parameters (%s) :precondition %s :effect (and %s))",
			i, strings.Join(params, " "), a.formula(depth), strings.Join(effects, " "))
	}
	return text + ")\n"
}

func (a *author) problem() string {
	objects := []string{"a0", "b0", "c0"}
	var declared, facts []string
	for i := range a.IntN(6) {
		typ := pick(a.Rand, "a", "b", "c")
		objects = append(objects, fmt.Sprint(typ, i+1))
		declared = append(declared, fmt.Sprint(typ, i+1, " - ", typ))
	}
	var ground func(atom, types string, number bool)
	ground = func(atom, types string, number bool) {
		switch {
		case types != "":
			for _, o := range objects {
				if fits(o, rune(types[0])) {
					ground(atom+" "+o, types[1:], number)
				}
			}
		case number && (!a.wild || a.IntN(6) > 0):
			facts = append(facts, fmt.Sprintf("(= (%s) %d)", atom, a.IntN(6)-1))
		case !number && a.IntN(2) == 0:
			facts = append(facts, "("+atom+")")
		}
	}
	for _, name := range slices.Concat(randomPredicates, randomNumbers) {
		ground(name, name[2:], name[0] == 'n')
	}
	a.scope = nil
	return fmt.Sprintf("(define (problem p) (:domain random) (:objects %s)\n(:init %s)\n(:goal %s))\n",
		strings.Join(declared, " "), strings.Join(facts, " "), a.formula(2))
}
