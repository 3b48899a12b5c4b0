package repair

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// vocabulary lists what can be written where some variables are in scope.
type vocabulary struct {
	domain     *pointers.Domain
	vars       []pointers.Variable // the tree's, then the spares
	spares     []pointers.Term     // variables for edits to introduce
	goalPrice  float64             // of reading the goal
	orderPrice float64             // of comparing objects by their order
	patterns   []*pattern.Pattern  // that the goals show
	moves      []bool              // by FuncID: whether it can be travelled to
	callees    []callee
	subgoals   []subgoal
	stretches  bool // the program has some
	hints      *hints
	scopes     map[string]*phrases
}

// phrase is an operand with its price. Its fresh variables are not in scope yet.
type phrase struct {
	ram.Operand
	fresh []pointers.Term
	price float64
}

// phrases are the operands of one scope.
type phrases struct {
	actions, travels, tests, numbers []phrase
	ownPhrases
}

func newVocabulary(t *syntax.Tree) *vocabulary {
	d := t.Domain
	v := &vocabulary{domain: d, hints: newHints((*pseudo.Tree)(t)), goalPrice: firstGoalBits, orderPrice: objectOrderBits, scopes: map[string]*phrases{}}
	for of, count := range d.PointerCounts() {
		for range count {
			v.spares = append(v.spares, t.NewVar(spareName(t, d.Types[of].Name), pointers.TypeID(of)))
		}
	}
	v.vars = t.Vars
	v.learnDefinitions(t)
	for f, fn := range d.Functions {
		v.moves = append(v.moves, fn.Kind == pointers.Predicate && d.Moves(pointers.FuncID(f)) != nil)
	}
	return v
}

// spareName avoids the author's names, which printing would otherwise have to change.
func spareName(t *syntax.Tree, stem string) string {
	for n := 1; ; n++ {
		name := fmt.Sprint(stem, n)
		if !slices.ContainsFunc(t.Vars, func(v pointers.Variable) bool { return strings.EqualFold(v.Name, name) }) {
			return name
		}
	}
}

// spare returns a variable of a type for an edit to introduce, unless all are in use.
func (v *vocabulary) spare(of pointers.TypeID, used []pointers.Term) (x pointers.Term, ok bool) {
	for _, x := range v.spares {
		if v.typeOf(x) == of && !slices.Contains(used, x) {
			return x, true
		}
	}
	return 0, false
}

func (v *vocabulary) typeOf(t pointers.Term) pointers.TypeID {
	if t.IsVar() {
		return v.vars[t].Type
	}
	return v.domain.Constants[t.Object()].Type
}

// terms lists the variables and constants of a type, innermost first.
func (v *vocabulary) terms(scope []pointers.Term, of pointers.TypeID) (terms []pointers.Term) {
	for _, t := range slices.Backward(scope) {
		if v.typeOf(t) != ram.Numeric && v.domain.IsA(v.typeOf(t), of) {
			terms = append(terms, t)
		}
	}
	for c, constant := range v.domain.Constants {
		if v.domain.IsA(constant.Type, of) {
			terms = append(terms, pointers.Const(pointers.ObjectID(c)))
		}
	}
	return terms
}

func (v *vocabulary) params(o ram.Operand) []pointers.TypeID {
	switch o.View {
	case ram.Can:
		return v.domain.Schemas[o.Schema].Params()
	case ram.Callee:
		return v.callees[o.Value].objects()
	case ram.GoalForm, ram.GoalNumber:
		return o.Pattern.Params
	case ram.Index, ram.Same, ram.Number:
		return make([]pointers.TypeID, len(o.Args))
	default:
		return v.domain.Functions[o.Func].Params
	}
}

// calls completes an operand in every way: its HoleArgs, or all of its arguments
// if it has none yet. Each may be a term in scope or, if allowed, a fresh variable.
func (v *vocabulary) calls(o ram.Operand, scope []pointers.Term, mostFresh int) []phrase {
	params, given := v.params(o), o.Args
	o.Args = nil
	partial := []phrase{{Operand: o}}
	for i, of := range params {
		terms := v.terms(scope, of)
		if given != nil && given[i] != syntax.HoleArg {
			terms = given[i : i+1]
		}
		var longer []phrase
		for _, p := range partial {
			for _, t := range terms {
				price := math.Log2(float64(len(terms)))
				if slices.Contains(p.Args, t) {
					price += repeatedTermBits
				}
				longer = append(longer, p.with(t, price))
			}
			if len(p.fresh) >= mostFresh {
				continue
			}
			if spare, ok := v.spare(of, slices.Concat(scope, p.fresh)); ok {
				q := p.with(spare, freshTermBits+math.Log2(float64(1+freshTermChoices*len(terms))))
				q.fresh = append(slices.Clip(p.fresh), spare)
				longer = append(longer, q)
			}
		}
		partial = longer
		if len(partial) > mostCalls {
			slices.SortStableFunc(partial, func(a, b phrase) int { return int(math.Round(callPriceSteps * (a.price - b.price))) })
			partial = partial[:mostCalls]
		}
	}
	return partial
}

func (p phrase) with(t pointers.Term, price float64) phrase {
	p.Args, p.price = append(slices.Clip(p.Args), t), p.price+price
	return p
}

// in returns the phrases of a scope.
func (v *vocabulary) in(scope []pointers.Term) *phrases {
	key := fmt.Sprint(scope)
	if v.scopes[key] == nil {
		v.scopes[key] = v.list(scope)
	}
	return v.scopes[key]
}

func (v *vocabulary) list(scope []pointers.Term) *phrases {
	var ps phrases
	add := func(to *[]phrase, o ram.Operand, mostFresh int, price float64) {
		for _, p := range v.calls(o, scope, mostFresh) {
			p.price = v.hints.adjust(p) + price
			*to = append(*to, p)
		}
	}
	for s, schema := range v.domain.Schemas {
		add(&ps.actions, ram.Call(pointers.SchemaID(s)), schema.Arity, 0)
		add(&ps.tests, ram.Call(pointers.SchemaID(s)), 0, canBits)
	}
	for i, fn := range v.domain.Functions {
		f := pointers.FuncID(i)
		switch fn.Kind {
		case pointers.Cost:
		case pointers.Number:
			add(&ps.numbers, ram.Read(ram.State, f), 0, 0)
		case pointers.Predicate:
			add(&ps.tests, ram.Read(ram.State, f), 1, 0)
			if !math.IsInf(v.goalPrice, 1) && !fn.Mark {
				add(&ps.tests, ram.Read(ram.Goal, f), 1, v.goalPrice)
			}
		}
		if v.moves[f] {
			add(&ps.travels, ram.Read(ram.State, f), 0, 0)
			add(&ps.tests, ram.Read(ram.Reachable, f), 0, reachableBits)
			add(&ps.numbers, ram.Read(ram.Distance, f), 0, 0)
		}
	}
	for _, p := range v.patterns {
		if math.IsInf(v.goalPrice, 1) {
			break
		}
		add(&ps.tests, ram.Operand{View: ram.GoalForm, Pattern: p}, 1, v.goalPrice)
		if p.Blanks == 1 {
			add(&ps.numbers, ram.Operand{View: ram.GoalNumber, Pattern: p}, 0, v.goalPrice)
		}
	}
	ps.numbers = append(ps.numbers, v.registers(scope)...)
	ps.ownPhrases = v.listOwn(scope, ps.numbers)
	return &ps
}

// unlike is the price of writing b in the place of a: low for the slips that
// people make, such as one wrong argument, two exchanged, or a wrong name.
func unlike(a ram.Operand, b phrase) float64 {
	differing, strangers := max(len(a.Args)-len(b.Args), 0), 0
	for i, t := range b.Args {
		if i >= len(a.Args) || a.Args[i] != t {
			differing++
		}
		if !slices.Contains(a.Args, t) {
			strangers++
		}
	}
	sameName := sameSubject(a, b.Operand) && (a.View == ram.Can) == (b.View == ram.Can)
	switch {
	case a.Equal(b.Operand):
		return math.Inf(1)
	case sameName && a.View == b.View && (differing == 1 || differing == 2 && sameTerms(a.Args, b.Args)):
		return wrongArgumentBits
	case sameName && differing == 0:
		return wrongViewBits
	case differing == 0 && a.View == b.View:
		return wrongNameBits
	case strangers == 0:
		return sameTermsBits + b.price/2
	}
	return unrelatedBits + b.price
}

// sameSubject reports whether two operands name the same function, action, callee or pattern.
func sameSubject(a, b ram.Operand) bool {
	if a.View >= ram.Register || b.View >= ram.Register {
		return a.View == b.View && a.Value == b.Value
	}
	if a.Pattern != nil && b.Pattern != nil {
		return a.Pattern.Key == b.Pattern.Key
	}
	return a.Func == b.Func && a.Schema == b.Schema && a.Pattern == b.Pattern
}

func sameTerms(a, b []pointers.Term) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
