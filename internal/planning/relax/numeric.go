package relax

import (
	"math"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// In a relaxation for planning, each ground comparison of numbers that change is a fact. So is
// that a number can rise, and that it can fall, which the actions that may do so give. A
// comparison follows, as by a rule, from any one move that can bring it nearer to holding.

// direction is a set of the ways in which a number moves.
type direction uint8

const (
	rises direction = 1 << iota
	falls
	either = rises | falls
)

func (d direction) reversed() direction { return d&rises<<1 | d&falls>>1 }

// form identifies a comparison as written. Its negation may share its sides.
type form struct {
	sides    *pointers.Expr
	relation pointers.Relation
}

// comparison is a ground one.
type comparison struct {
	fact    int32
	formula *pointers.Formula
	binding state.Binding
}

// numbers is the numeric part of a Task.
type numbers struct {
	comparisons  []comparison
	comparisonOf map[int32]int // by fact
	firstMove    int32         // the heads of moves and comparisons follow those of functions
}

// The heads of facts are FuncIDs, then one for each function and way to move, and then one for each comparing formula.
func (t *Task) moveHead(f pointers.FuncID, d direction) int32 {
	return t.firstMove + 2*int32(f) + int32(d>>1)
}

func (t *Task) isMove(fact int32) bool {
	head := t.head(fact)
	return t.firstMove <= head && head < 3*t.firstMove
}

// comparable reports whether a comparison can be followed: no count is kept of total-cost.
func (g *grounder) comparable(f *pointers.Formula) bool {
	for atom := range f.Atoms() {
		if g.in.Domain.Functions[atom.Func].Kind == pointers.Cost {
			return false
		}
	}
	return g.ForPlanning
}

// comparison returns the fact of a ground comparison, which it gives its rules when it is new.
func (g *grounder) comparison(f *pointers.Formula, b state.Binding) int32 {
	t := g.task
	number, known := g.formulas[form{&f.Sides[0], f.Rel}]
	if !known {
		number = int32(len(g.formulas))
		g.formulas[form{&f.Sides[0], f.Rel}] = number
	}
	g.args = g.args[:0]
	for atom := range f.Atoms() {
		g.args = b.Ground(g.args, atom.Args)
	}
	fact, added := t.facts.Add(3*t.firstMove+number, g.args)
	if added {
		t.comparisonOf[fact] = len(t.comparisons)
		t.comparisons = append(t.comparisons, comparison{fact, f, state.Binding{Vars: b.Vars, Objects: slices.Clone(b.Objects)}})
	}
	return fact
}

// equation is the comparison that says that a number has the value which the goal wants.
func equation(f pointers.FuncID, objects []pointers.ObjectID, wanted pointers.Decimal) *pointers.Formula {
	atom := pointers.Atom{Func: f}
	for _, o := range objects {
		atom.Args = append(atom.Args, pointers.Const(o))
	}
	sides := []pointers.Expr{{Op: pointers.Fluent, Atom: atom}, {Value: wanted.Digits, Places: wanted.Places}}
	return &pointers.Formula{Op: pointers.Compare, Rel: pointers.Equal, Sides: sides}
}

// deriveComparisons adds a rule from each move to each comparison that it may help.
func (g *grounder) deriveComparisons() {
	for _, c := range g.task.comparisons {
		wanted := either // of the left side
		switch c.formula.Rel {
		case pointers.Less, pointers.LessEqual:
			wanted = falls
		case pointers.Greater, pointers.GreaterEqual:
			wanted = rises
		}
		g.derive(c, &c.formula.Sides[0], wanted)
		g.derive(c, &c.formula.Sides[1], wanted.reversed())
	}
}

// derive is deriveComparisons for the moves that take a part of a comparison in some direction.
func (g *grounder) derive(c comparison, e *pointers.Expr, d direction) {
	switch e.Op {
	case pointers.Fluent:
		for _, move := range g.moves(nil, e.Atom, c.binding, d) {
			start := int32(len(g.operators.needs))
			g.operators.needs = append(g.operators.needs, move)
			g.operators.list = append(g.operators.list, operator{start, start + 1, c.fact, noAction})
		}
	case pointers.Plus:
		g.derive(c, &e.Args[0], d)
		g.derive(c, &e.Args[1], d)
	case pointers.Minus:
		g.derive(c, &e.Args[0], d)
		g.derive(c, &e.Args[1], d.reversed())
	case pointers.Times:
		g.derive(c, &e.Args[0], g.scaled(d, &e.Args[1], c.binding))
		g.derive(c, &e.Args[1], g.scaled(d, &e.Args[0], c.binding))
	case pointers.Divide:
		g.derive(c, &e.Args[0], g.scaled(d, &e.Args[1], c.binding))
		g.derive(c, &e.Args[1], either)
	}
}

// scaled is a direction times a factor, whose sign is known only if it never changes.
func (g *grounder) scaled(d direction, factor *pointers.Expr, b state.Binding) direction {
	for atom := range factor.Atoms() {
		if !g.static[atom.Func] {
			return either
		}
	}
	value, defined := g.reached.Evaluate(factor, b)
	if !defined {
		return either
	}
	return [...]direction{d.reversed(), 0, d}[g.reached.Numbers.Compare(value, 0)+1]
}

// moves appends the facts that a number moves in some directions.
func (g *grounder) moves(facts []int32, number pointers.Atom, b state.Binding, d direction) []int32 {
	for _, way := range [...]direction{rises, falls} {
		if d&way != 0 && !g.static[number.Func] {
			g.args = b.Ground(g.args[:0], number.Args)
			fact, _ := g.task.facts.Add(g.task.moveHead(number.Func, way), g.args)
			facts = append(facts, fact)
		}
	}
	return facts
}

// movedBy appends the facts that a numeric effect may give.
func (g *grounder) movedBy(facts []int32, e *pointers.Effect, b state.Binding) []int32 {
	d := either
	switch e.Op {
	case pointers.Increase:
		d = g.scaled(rises, &e.Value, b)
	case pointers.Decrease:
		d = g.scaled(falls, &e.Value, b)
	}
	return g.moves(facts, e.Atom, b, d)
}

// gap is how far apart the sides of a comparison are, and whether it holds.
type gap struct {
	size float64
	met  bool
}

// gap counts a comparison that has no value as met, since a move in any direction might give it one.
func (c *comparison) gap(s *state.State) gap {
	left, hasLeft := s.Evaluate(&c.formula.Sides[0], c.binding)
	right, hasRight := s.Evaluate(&c.formula.Sides[1], c.binding)
	if !hasLeft || !hasRight {
		return gap{met: true}
	}
	size := math.Abs(s.Numbers.Float(left) - s.Numbers.Float(right))
	return gap{size, c.formula.Rel.Holds(int64(s.Numbers.Compare(left, right)), 0)}
}

// gapAfter is the gap that an action's effects would leave, whether or not its precondition holds.
func (e *Evaluator) gapAfter(c *comparison, action int32) gap {
	e.work += workPerTrial
	if e.state.Apply(e.state.Bind(e.Actions.Action(action))) {
		defer e.state.Undo()
	}
	return c.gap(e.state)
}

// repetition is a way to meet a comparison: one action, some number of times.
type repetition struct {
	way
	times int32
}

// cheapestRepetition picks among the reached actions that move a false comparison's numbers, by
// what each does to it in this state. If none brings it nearer, the way is that of the last
// propagation, and the count is the gap itself, which at least falls as the gap does.
func (e *Evaluator) cheapestRepetition(c *comparison) (best repetition, helps bool) {
	gap := c.gap(e.state).size
	least, trials := int32(math.MaxInt32), 0
	consider := func(w way) {
		progress := e.counters[w.group]
		if progress.missing > 0 || progress.cost+1 >= least || trials == mostTrials {
			return
		}
		trials++
		if times := e.timesNeeded(c, gap, w.action); times > 0 && progress.cost+times < least {
			best, least, helps = repetition{w, times}, progress.cost+times, true
		}
	}
	if l := e.labels[c.fact]; l.cost > 0 && l.cost != unreached {
		best = repetition{e.labels[e.needs.at(l.group)[0]].way, int32(min(gap+2, maxCost))}
		consider(best.way)
	}
	for _, rule := range e.waysTo(c.fact) {
		for _, w := range e.waysTo(e.needs.at(rule.group)[0]) {
			consider(w)
		}
	}
	return best, helps
}

// timesNeeded is how often an action must do what it does here to close a gap, or 0 if it does not narrow it.
func (e *Evaluator) timesNeeded(c *comparison, gap float64, action int32) int32 {
	const rounding = 1e-9
	after := e.gapAfter(c, action)
	gain := gap - after.size
	switch {
	case after.met:
		return 1
	case gain <= 0:
		return 0
	case c.formula.Rel&pointers.Equal == 0: // the gap must be passed
		return int32(min(gap/gain+1+rounding, maxCost))
	default:
		return int32(min(math.Ceil(gap/gain-rounding), maxCost))
	}
}
