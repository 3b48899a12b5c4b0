package pattern_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/query/pattern"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

func mixed() *pointers.Domain { return testkit.Must(translator.ParseDomain("mixed", random.Mixed)) }

// canonical is the same text for all the spellings of a conjunct.
func canonical(f pointers.Formula) string {
	var parts []string
	if f.Op == pointers.Compare {
		a, b := canonicalExpr(f.Sides[0]), canonicalExpr(f.Sides[1])
		for outcome, text := range map[pointers.Relation]string{pointers.Less: a + "<" + b, pointers.Equal: min(a, b) + "=" + max(a, b), pointers.Greater: b + "<" + a} {
			if f.Rel&outcome != 0 {
				parts = append(parts, text)
			}
		}
	}
	for _, sub := range f.Subs {
		parts = append(parts, canonical(sub))
	}
	slices.Sort(parts)
	return fmt.Sprint(f.Op, f.Atom, parts)
}

func canonicalExpr(e pointers.Expr) string {
	commutes := e.Op == pointers.Plus || e.Op == pointers.Times
	var parts []string
	for todo := slices.Clone(e.Args); len(todo) > 0; todo = todo[1:] {
		if commutes && todo[0].Op == e.Op {
			todo = append(todo, todo[0].Args...)
		} else {
			parts = append(parts, canonicalExpr(todo[0]))
		}
	}
	if commutes {
		slices.Sort(parts)
	}
	return fmt.Sprint(e.Op, e.Number(), e.Atom, parts)
}

func canonicalGoal(in *pointers.Instance) map[string]bool {
	goal := map[string]bool{}
	for _, c := range in.Goal.Rest.Conjuncts() {
		goal[canonical(c)] = true
	}
	for f, wanted := range in.Goal.Wanted {
		for i := range wanted.Len {
			objects, _ := wanted.Row(i)
			fluent := pointers.Expr{Op: pointers.Fluent, Atom: pointers.Atom{Func: pointers.FuncID(f), Args: constants(objects)}}
			number := pointers.Expr{Value: wanted.Number(i).Digits, Places: wanted.Number(i).Places}
			goal[canonical(pointers.Formula{Op: pointers.Compare, Rel: pointers.Equal, Sides: []pointers.Expr{fluent, number}})] = true
		}
	}
	return goal
}

func constants(objects []pointers.ObjectID) (terms []pointers.Term) {
	for _, o := range objects {
		terms = append(terms, pointers.Const(o))
	}
	return terms
}

// slowMatches tries all objects and all numbers.
func slowMatches(r *random.Inputs, p *pattern.Pattern, in *pointers.Instance) map[string]pointers.Decimal {
	goal, numbers, found := canonicalGoal(in), random.Numbers(), map[string]pointers.Decimal{}
	slices.SortFunc(numbers, func(a, b pointers.Decimal) int { return a.Rat().Cmp(b.Rat()) })
	choices := 1
	for range p.Blanks {
		choices *= len(numbers)
	}
	for _, objects := range random.Tuples(in, p.Params) {
		for choice := range choices {
			var wanted pointers.Decimal
			if p.Blanks == 1 {
				wanted = numbers[choice]
			}
			next := func() pointers.Decimal {
				number := numbers[choice%len(numbers)]
				choice /= len(numbers)
				return number
			}
			if goal[canonical(r.Spelled(p, objects, next))] {
				found[fmt.Sprint(objects)] = wanted
			}
		}
	}
	return found
}

// machineSays reports whether a program finds that two operands are equal.
func machineSays(t *testing.T, in *pointers.Instance, a ram.Operand, b pointers.Decimal) bool {
	t.Helper()
	m := ram.NewMachine(&ram.Program{Domain: in.Domain, Lines: []ram.Instruction{
		{Op: ram.Cmp, A: a, B: ram.Operand{View: ram.Number, Value: b.Digits, Places: b.Places}},
	}})
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	m.Step()
	return m.Flags() == ram.Zero
}

func TestMatchesAgreeWithTryingEverything(t *testing.T) {
	d, matched := mixed(), 0
	for seed := range 300 {
		r := random.New(d, seed).WithPatterns()
		in := r.Instance()
		for _, p := range r.Patterns() {
			matches, got := p.Matches(in), map[string]pointers.Decimal{}
			for _, m := range matches {
				got[fmt.Sprint(m.Args)] = m.Number
			}
			want := slowMatches(r, p, in)
			if !maps.Equal(got, want) || len(matches) != len(want) {
				t.Fatalf("seed %d: got %v, want %v", seed, matches, want)
			}
			matched += len(want)
			for _, objects := range random.Tuples(in, p.Params) {
				number, found := want[fmt.Sprint(objects)]
				o := ram.Operand{View: ram.GoalForm, Pattern: p, Args: constants(objects)}
				right := machineSays(t, in, o, pointers.Decimal{Digits: 1}) == found
				o.View = ram.GoalNumber
				if !right || p.Blanks == 1 && !machineSays(t, in, o, number) {
					t.Fatalf("seed %d: the machine misreads %v", seed, objects)
				}
			}
		}
	}
	if matched < 500 {
		t.Errorf("only %d matches", matched)
	}
}

func TestShownListsEachFormOnce(t *testing.T) {
	d := mixed()
	in := testkit.Must(translator.ParseProblem(d, "p", `(define (problem p) (:domain mixed) (:objects a b - room) (:init) (:goal (and
	 (lit a) (= (toll a) 3) (= 4.0 (toll b)) (<= (+ (toll a) 1) (toll b)) (not (< (toll a) (+ 2 (toll hall))))
	 (<= (+ (toll a) 1) (toll a)) (or (lit a) (not (lit b))) (imply (lit a) (lit b)) (exists (?r - room) (lit ?r))
	 (> (+ (toll a) (toll b) (toll hall) (charge) 1 2 3) 9))))`))
	p := &ram.Program{Domain: d, Pointers: []ram.Pointer{{}, {Index: 1}}}
	var got []string
	for _, shown := range pattern.Shown(in, in) {
		o := ram.Operand{View: ram.GoalForm, Pattern: shown, Args: []pointers.Term{0, 1}}
		got = append(got, strings.ReplaceAll(p.Format(ram.Instruction{Op: ram.Test, A: o}), "ptr_object_", ""))
	}
	want := []string{
		"test(goal(=(toll(0),_)))", "test(goal(<=(+(toll(0),_),toll(1))))", "test(goal(<=(+(toll(0),_),toll(0))))", "test(goal(|(lit(0),!(lit(1)))))",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
