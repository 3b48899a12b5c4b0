package stages

import (
	"math"
	"math/bits"

	"bfgp/internal/number"
	"bfgp/pointers"
)

// op is the operator of a term. The comments name the fields of term that each uses.
type op uint8

// The numbers.
const (
	constant op = iota // n
	argument           // the second one
	length
	value // of the cell
	index
	left  // the value of the cell before; the first cell is its own neighbour
	right // the same for the cell after

	plus // these take a and b
	minus
	times
	quotient
	remainder
	larger
	smaller
	former // a; only as the step of a register, like latter
	latter // b

	magnitude // of a
	valueAt   // the index a, or 0 if there is none
	choice    // a if when holds, and else b
	others    // how many cells in the scope have a value that stands in rel to a

	// A register starts at n. At each cell where when holds, or if there is no when, it becomes
	// (register step a), and then (register then b) if there is a b. At other cells it does otherwise.
	running // its value after each cell
	final   // its value after the last
	best    // a, at the first cell where b is the larger or the smaller of all, as step says; or 0
)

// The conditions.
const (
	compare  op = best + 1 + iota // a rel b
	atFirst                       // the cell is the first
	atLast                        // or the last
	both                          // a and b
	negation                      // of a
	soFar                         // a has held for each cell up to this one
)

// scope is the cells with which a cell is compared.
type scope uint8

const (
	everyCell scope = iota
	earlierCells
	laterCells
)

// lapse is what a register does at a cell where its condition fails.
type lapse uint8

const (
	stays    lapse = iota
	clears         // it becomes 0
	restarts       // it becomes a
)

// term is a number or a condition that has a value at each cell of a list.
type term struct {
	op, step, then op
	rel            pointers.Relation
	scope          scope
	otherwise      lapse
	n              int64
	a, b, when     *term

	cost    int
	scalar  bool // it is the same at all cells, and has a value for an empty list too
	ordered bool // it needs a loop from the first cell up
	local   bool // it reads no cell but its own, and not where that stands

	// These are for one table, by row.
	values  []int64
	holds   rowSet
	partial bool // on some example it reads outside the list
}

func (t *term) isCondition() bool { return t.op >= compare }

func (t *term) isConstant(n int64) bool { return t.op == constant && t.n == n }

// seeded reports whether a register takes the first value that comes, so that n is only for when none does.
func (t *term) seeded() bool { return t.b == nil && t.step >= larger }

func (t *term) parts() [3]*term { return [...]*term{t.a, t.b, t.when} }

// priced completes a term from its parts, and its own price.
func priced(t term, price int) term {
	t.cost = price
	t.scalar = t.op != others && t.op != running && t.op != soFar && t.op != atFirst && t.op != atLast && (t.op < value || t.op > right)
	t.ordered = t.op == running || t.op == soFar
	t.local = t.op <= argument || t.op == value || t.op >= plus && t.op <= magnitude
	for _, part := range t.parts() {
		if part != nil {
			t.cost += part.cost
			t.scalar, t.ordered, t.local = t.scalar && part.scalar, t.ordered || part.ordered, t.local && part.local
		}
	}
	if t.op == final || t.op == best {
		t.scalar, t.ordered = true, false
	}
	return t
}

func newTerm(t term, price int) *term { return new(priced(t, price)) }

func operation(o op, a, b *term) *term { return newTerm(term{op: o, a: a, b: b}, plainPrice) }

func literal(n int64) *term {
	price := numberPrice
	switch n {
	case 0, 1:
		price = plainPrice
	case -1, 2:
		price = rarerPrice
	}
	return newTerm(term{op: constant, n: n}, price)
}

// apply computes a binary operator as the machine does, and reports whether the result is in its range.
func apply(o op, a, b int64) (result int64, fits bool) {
	switch o {
	case plus, minus:
		if o == minus {
			b = -b
		}
		sum := a + b
		return sum, (sum > a) == (b > 0) && sum != math.MinInt64
	case times:
		high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
		return a * b, high == 0 && low <= math.MaxInt64
	case quotient:
		result, _ = number.FloorDivide(a, b)
	case remainder:
		_, result = number.FloorDivide(a, b)
	case larger:
		result = max(a, b)
	case smaller:
		result = min(a, b)
	case former:
		result = a
	default:
		result = b
	}
	return result, true
}

// run takes a register through some rows, and notes its values in trace if there is one.
// It also reports whether the condition ever held, and whether all values were in range.
func (t *term) run(cells span, trace []int64) (register int64, touched, fits bool) {
	register, fits = t.n, true
	seeded := t.seeded()
	for row := cells.from; row < cells.to && fits; row++ {
		next := t.a.values[row]
		switch {
		case t.when == nil || t.when.holds.has(row):
			if touched || !seeded {
				next, fits = apply(t.step, register, next)
			}
			if t.b != nil && fits {
				next, fits = apply(t.then, next, t.b.values[row])
			}
			register, touched = next, true
		case t.otherwise == clears:
			register = 0
		case t.otherwise == restarts:
			register = next
		}
		if trace != nil {
			trace[row] = register
		}
	}
	return register, touched, fits
}

// beats is the relation in which a number replaces the larger, or the smaller, so far.
func beats(o op) pointers.Relation {
	if o == larger {
		return pointers.Greater
	}
	return pointers.Less
}

func (t *term) atBest(cells span) int64 {
	if cells.len() == 0 {
		return 0
	}
	chosen, keys, rel := cells.from, t.b.values, beats(t.step)
	for row := cells.from; row < cells.to; row++ {
		if rel.Holds(keys[row], keys[chosen]) {
			chosen = row
		}
	}
	return t.a.values[chosen]
}

// copies maps terms to their counterparts, so that a part which two terms share stays shared.
type copies map[*term]*term

// of returns a copy of t, in which parts that have a counterpart are replaced. Each new
// term is passed to finish, after its parts.
func (c copies) of(t *term, finish func(*term)) *term {
	if t == nil || c[t] != nil {
		return c[t]
	}
	twin := *t
	twin.a, twin.b, twin.when = c.of(t.a, finish), c.of(t.b, finish), c.of(t.when, finish)
	twin.values, twin.holds = nil, nil
	finish(&twin)
	c[t] = &twin
	return &twin
}
