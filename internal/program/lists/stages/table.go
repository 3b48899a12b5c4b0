package stages

import (
	"math"
	"slices"

	"bfgp/pointers"
)

// input is what a function is given.
type input struct {
	list     []int64
	argument int64
}

// table lays some inputs end to end, so that a term is a vector. There is a row for each cell, and after
// those a row for each list, which only scalar terms have. The first lists are examples, and the rest probes.
type table struct {
	inputs   []input
	lists    []span  // the cells of each
	numbers  []int64 // by cell
	examples int
	known    int   // the cells of the examples
	pairs    int64 // of cells in one list
}

func newTable(inputs []input, examples int) *table {
	t := &table{inputs: inputs, examples: examples}
	for i, in := range inputs {
		t.lists = append(t.lists, span{len(t.numbers), len(t.numbers) + len(in.list)})
		t.numbers = append(t.numbers, in.list...)
		t.pairs += int64(len(in.list)) * int64(len(in.list))
		if i < examples {
			t.known = len(t.numbers)
		}
	}
	return t
}

// rowOf is the row of a whole list.
func (tb *table) rowOf(list int) int { return len(tb.numbers) + list }

func (tb *table) rows() int { return len(tb.numbers) + len(tb.lists) }

// height is the number of a term's rows.
func (tb *table) height(t *term) int {
	if t.scalar {
		return tb.rows()
	}
	return len(tb.numbers)
}

func (tb *table) newSet() rowSet { return make(rowSet, tb.rows()/64+1) }

// work is about the time that a term takes.
func (tb *table) work(t *term) int64 {
	if t.op == others {
		return int64(tb.rows()) + tb.pairs/2
	}
	return int64(tb.rows())
}

// evaluate gives a term room for its rows, and fills them from those of its parts. It reports false on overflow.
func (tb *table) evaluate(t *term) (fits bool) {
	if t.isCondition() {
		t.holds = tb.newSet()
		tb.test(t)
		return true
	}
	t.values = make([]int64, tb.height(t))
	return tb.compute(t)
}

// compute fills the rows of a number.
func (tb *table) compute(t *term) (fits bool) {
	switch {
	case t.op >= plus && t.op <= smaller:
		return tb.calculate(t)
	case t.op == magnitude:
		for row, a := range t.a.values {
			t.values[row] = max(a, -a)
		}
	case t.op == choice:
		for row := range t.values {
			t.values[row] = t.b.values[row]
			if t.when.holds.has(row) {
				t.values[row] = t.a.values[row]
			}
		}
	default:
		for list := range tb.lists {
			if !tb.computeList(t, list) {
				return false
			}
		}
	}
	return true
}

func (tb *table) calculate(t *term) (fits bool) {
	a, b := t.a.values[:len(t.values)], t.b.values[:len(t.values)]
	for row := range t.values {
		t.values[row], fits = apply(t.op, a[row], b[row])
		if !fits {
			return false
		}
	}
	return true
}

// computeList fills the rows of one list, for a term that depends on where lists begin and end.
func (tb *table) computeList(t *term, list int) (fits bool) {
	cells := tb.lists[list]
	switch {
	case t.op == running:
		_, _, fits = t.run(cells, t.values)
		return fits
	case t.scalar:
		n, fits := tb.scalar(t, list)
		t.values[tb.rowOf(list)] = n
		for row := cells.from; row < cells.to; row++ {
			t.values[row] = n
		}
		return fits
	}
	for row := cells.from; row < cells.to; row++ {
		t.values[row] = tb.atCell(t, list, row)
	}
	return true
}

func (tb *table) scalar(t *term, list int) (n int64, fits bool) {
	switch t.op {
	case argument:
		return tb.inputs[list].argument, true
	case length:
		return int64(tb.lists[list].len()), true
	case valueAt:
		return tb.lookUp(t, list, tb.rowOf(list)), true
	case final:
		n, _, fits = t.run(tb.lists[list], nil)
		return n, fits
	case best:
		return t.atBest(tb.lists[list]), true
	default:
		return t.n, t.n != math.MinInt64
	}
}

func (tb *table) atCell(t *term, list, row int) int64 {
	cells := tb.lists[list]
	switch t.op {
	case index:
		return int64(row - cells.from)
	case left:
		return tb.numbers[max(row-1, cells.from)]
	case right:
		return tb.numbers[min(row+1, cells.to-1)]
	case valueAt:
		return tb.lookUp(t, list, row)
	case others:
		within := [...]span{everyCell: cells, earlierCells: {cells.from, row}, laterCells: {row + 1, cells.to}}[t.scope]
		return countRelated(tb.numbers[within.from:within.to], t.rel, t.a.values[row])
	default:
		return tb.numbers[row]
	}
}

func (tb *table) lookUp(t *term, list, row int) int64 {
	numbers, i := tb.inputs[list].list, t.a.values[row]
	if i >= 0 && i < int64(len(numbers)) {
		return numbers[i]
	}
	t.partial = t.partial || list < tb.examples && len(numbers) > 0
	return 0
}

func countRelated(numbers []int64, rel pointers.Relation, to int64) (count int64) {
	for _, n := range numbers {
		count += int64(related(n, rel, to))
	}
	return count
}

// related is rel.Holds as 0 or 1. It does not branch on the numbers, whose order no processor can predict.
func related(a int64, rel pointers.Relation, b int64) uint64 {
	var reaches, exceeds uint8
	if a >= b {
		reaches = 1
	}
	if a > b {
		exceeds = 1
	}
	return uint64(rel>>(reaches+exceeds)) & 1
}

// test fills the rows of a condition, which start empty.
func (tb *table) test(t *term) {
	switch t.op {
	case compare:
		a, b := t.a.values, t.b.values
		for row := range tb.height(t) {
			t.holds[row>>6] |= related(a[row], t.rel, b[row]) << (row & 63)
		}
	case both:
		for i := range t.holds {
			t.holds[i] = t.a.holds[i] & t.b.holds[i]
		}
	case negation:
		height := tb.height(t)
		for i := range t.holds[:height/64+1] {
			t.holds[i] = ^t.a.holds[i]
		}
		t.holds[height/64] &= 1<<(height&63) - 1
	default:
		for _, cells := range tb.lists {
			testList(t, cells)
		}
	}
}

func testList(t *term, cells span) {
	switch {
	case cells.len() == 0:
	case t.op == atFirst:
		t.holds.add(cells.from)
	case t.op == atLast:
		t.holds.add(cells.to - 1)
	default:
		for row := cells.from; row < cells.to && t.a.holds.has(row); row++ {
			t.holds.add(row)
		}
	}
}

// positive reports whether a term can be a divisor: on the examples, it is above 0.
func (tb *table) positive(t *term) bool {
	return !slices.ContainsFunc(t.values[:tb.known], func(n int64) bool { return n <= 0 })
}

// evaluation computes terms that were made for another table.
type evaluation struct {
	*table
	done     copies
	work     int64
	overflow bool
}

func newEvaluation(inputs []input) *evaluation {
	return &evaluation{table: newTable(inputs, 0), done: copies{}}
}

func (e *evaluation) of(t *term) *term {
	return e.done.of(t, func(twin *term) {
		e.work += e.table.work(twin)
		if !e.evaluate(twin) {
			e.overflow = true
		}
	})
}
