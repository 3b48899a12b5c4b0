// Package stages learns a function on lists as a few loops in a row.
//
// A term has a value at each cell of each example, so it is computed as a vector, from the
// vectors of its parts, and no program is run. A bank makes terms bottom-up in order of cost and
// keeps one for each vector (observational equivalence). Goals work backward from the outputs:
// a list of the input's length needs a function of each cell, a subsequence needs a condition,
// and constants are solved for. A loop of swaps may come first, and its result has a bank of its own.
//
// No term stands for a job. What is found is written as ordinary pseudo-code, whose
// meaning is the machine's. The search is deterministic, and counts its effort in work.
package stages

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"bfgp/domains/vectors"
)

// meter counts work and memory, and is where the search pauses.
type meter struct {
	work, tried   int64
	room, reserve int64 // bytes; the last of them are only for cheap terms
	halted        bool  // all loops are to end
	due           int64 // the work at which to call pause
	pause         func()
}

func (m *meter) spend(work int64) {
	m.work += work
	if m.work >= m.due {
		m.pause()
	}
}

// Search is one search for a program. It must be closed.
type Search struct {
	meter
	form        vectors.Form
	hasArgument bool
	examples    []vectors.Pair // the shortest first
	active      []vectors.Pair // those on which terms are computed
	memory      int64
	inputs      *inputs
	evidence    float64 // about the bits that the outputs hold

	programs []program // that fit all examples, the cheapest first
	deadline int64     // the work at which to settle for them
	refuted  bool      // an example has become active

	resume func() (struct{}, bool)
	stop   func()
	closed bool
}

// New starts a search that keeps at most about so many bytes; 0 leaves that to it.
func New(x *vectors.Examples, memory int64) *Search {
	s := &Search{form: x.Form(), hasArgument: x.HasArgument(), examples: x.Pairs(), memory: min(cmp.Or(memory, mostBytes), mostBytes), deadline: math.MaxInt64}
	s.active = firstActive(s.examples)
	slices.SortStableFunc(s.examples, byLength)
	s.inputs, s.evidence = inputsLike(s.examples), evidenceOf(s.examples)
	s.resume, s.stop = iter.Pull(func(yield func(struct{}) bool) {
		s.pause = func() {
			s.due = s.work + stride
			s.closed = s.closed || !yield(struct{}{})
			s.halted = s.halted || s.closed || s.work >= s.deadline
		}
		for s.refuted = true; s.refuted && !s.closed; {
			s.attempt()
		}
	})
	return s
}

func byLength(a, b vectors.Pair) int { return len(a.In) - len(b.In) }

// firstActive takes the short examples, within limits, and long ones only if those are too few.
func firstActive(examples []vectors.Pair) (active []vectors.Pair) {
	examples = slices.Clone(examples)
	slices.SortStableFunc(examples, func(a, b vectors.Pair) int { return max(len(a.In), shortList) - max(len(b.In), shortList) })
	cells := 0
	for _, e := range examples {
		full := len(active) >= mostActive || cells+len(e.In) > mostCells || len(e.In) > shortList
		if full && cells >= fewestCells {
			break
		}
		if len(e.In) > 0 || len(active) < mostActive {
			active, cells = append(active, e), cells+len(e.In)
		}
	}
	return active
}

// Advance searches on for about so much work, and reports whether the search has ended.
func (s *Search) Advance(ctx context.Context, work int64) (ended bool) {
	for until := s.work + work; s.work < until && ctx.Err() == nil; {
		if _, paused := s.resume(); !paused {
			return true
		}
	}
	return false
}

// Work is the effort so far, in about the time of the machine's steps.
func (s *Search) Work() int64 { return s.work }

// Found reports whether there is a program that fits.
func (s *Search) Found() bool { return len(s.programs) > 0 }

// Tried counts the terms so far.
func (s *Search) Tried() int64 { return s.tried }

// Close ends the search, and frees its terms. What it has found stays.
func (s *Search) Close() { s.stop() }

// goal is a search for a term, or for the terms of a program, among those that a bank makes.
type goal interface {
	see(t *term, kept bool)
	// finish follows the last term of each cost.
	finish(level int)
}

// view is the lists as some stage leaves them, with the search for the rest of a program.
type view struct {
	*bank
	goal goal
}

// attempt searches with the active examples. Each round makes programs that cost one more.
func (s *Search) attempt() {
	s.refuted, s.halted, s.room, s.reserve = false, false, s.memory, s.memory/2
	// Long examples come first, since they reject the most.
	slices.SortStableFunc(s.active, func(a, b vectors.Pair) int { return byLength(b, a) })
	var given []input
	for _, e := range s.active {
		given = append(given, input{e.In, e.Argument})
	}
	given = append(given, s.inputs.probes()...)
	constants := constantsOf(s.examples, s.hasArgument)
	views := []view{s.newView(nil, given, constants)}
	seen := map[uint64]struct{}{fingerprintOf(given): {}}
	for round := 1; round < mostRounds && !s.halted; round++ {
		if len(s.programs) > 0 && round > s.programs[0].cost()+rivalMargin {
			return
		}
		for _, v := range views {
			v.grow()
			v.goal.finish(v.level)
		}
		for _, stage := range views[0].swapsCosting(round) {
			changed, fits := stage.run(given, &s.meter)
			if fits && !s.halted && isNew(seen, fingerprintOf(changed), true) {
				views = append(views, s.newView(stage, changed, constants))
			}
		}
	}
}

func fingerprintOf(inputs []input) (sum uint64) {
	for _, in := range inputs {
		for _, n := range in.list {
			sum = scramble(sum + uint64(n) + 1)
		}
	}
	return sum
}

func (s *Search) newView(stage *swaps, inputs []input, c constants) view {
	b := newBank(newTable(inputs, len(s.active)), &s.meter, c)
	var outs [][]int64
	for _, e := range s.active {
		outs = append(outs, e.Out)
	}
	list := func(segments []segment) { s.offer(program{stage, segments}) }
	number := func(t *term) { list([]segment{{value: t, once: true}}) }
	v := view{bank: b}
	switch s.form {
	case vectors.Truth:
		v.goal = b.newVerdict(outs, number)
	case vectors.Number:
		v.goal = b.matchNumbers(outs, number)
	default:
		v.goal = b.newOutput(outs, list)
	}
	b.visit = v.goal.see
	return v
}

// offer keeps a program that is among the cheapest, if it fits all examples. Otherwise the
// shortest that it fails becomes active, and the search begins again.
func (s *Search) offer(p program) {
	cost := p.cost()
	if s.halted || !s.wants(cost) {
		return
	}
	own := copies{}
	p = p.rewritten(func(t *term) *term { return own.of(t, func(*term) {}) }) // a draft is about to be overwritten
	if failed, fails := s.failure(p); fails {
		isActive := slices.ContainsFunc(s.active, func(e vectors.Pair) bool {
			return e.Argument == failed.Argument && slices.Equal(e.In, failed.In) && slices.Equal(e.Out, failed.Out)
		})
		if !isActive && !s.halted {
			s.active = append(s.active, failed)
			s.refuted, s.halted = true, true
		}
		return
	}
	if len(s.programs) == 0 || cost < s.programs[0].cost() {
		s.settleSoon(cost)
	}
	s.programs = append(s.programs, p)
	slices.SortStableFunc(s.programs, func(a, b program) int { return a.cost() - b.cost() })
	s.programs = s.programs[:min(len(s.programs), mostRivals)]
}

func (s *Search) wants(cost int) bool {
	if cost > dearestDoubtful && bitsPerUnit*float64(cost) > s.evidence {
		return false
	}
	if len(s.programs) == mostRivals {
		return cost < s.programs[mostRivals-1].cost()
	}
	return len(s.programs) == 0 || cost <= s.programs[0].cost()+rivalMargin
}

// failure is the shortest example that a program gets wrong. A run that is cut short is wrong.
func (s *Search) failure(p program) (failed vectors.Pair, fails bool) {
	for _, e := range s.examples {
		out, fits := p.run(input{e.In, e.Argument}, &s.meter)
		if !fits || !slices.Equal(out, e.Out) || s.halted {
			return e, true
		}
	}
	return failed, false
}

// settleSoon bounds the search for a program that is cheaper than a new best. If the
// outputs say little, the best may fit by luck, and that search is longer.
func (s *Search) settleSoon(cost int) {
	more := max(s.work, patience)
	if cost > dearestPlain {
		more = max(more, longPatience)
	}
	if s.evidence < float64(bitsPerUnit*cost+spareBits) {
		more = max(more, doubtfulPatience)
	}
	s.deadline = min(s.deadline, s.work+more)
}

// evidenceOf is the entropy of outputs that are single numbers. In lists, a number
// that could have been copied from the input counts as one bit, and any other as a few.
func evidenceOf(examples []vectors.Pair) (bits float64) {
	if slices.ContainsFunc(examples, func(e vectors.Pair) bool { return len(e.Out) != 1 }) {
		for _, e := range examples {
			bits += 1 + listEvidence(e)
		}
		return bits
	}
	counts := map[int64]float64{}
	for _, e := range examples {
		counts[e.Out[0]]++
	}
	for _, e := range examples {
		bits += math.Log2(float64(len(examples)) / counts[e.Out[0]])
	}
	return bits
}

func listEvidence(e vectors.Pair) (bits float64) {
	given := slices.Sorted(slices.Values(e.In))
	for _, n := range e.Out {
		if _, copied := slices.BinarySearch(given, n); copied {
			bits++
		} else {
			bits += bitsPerUnit
		}
	}
	return bits
}
