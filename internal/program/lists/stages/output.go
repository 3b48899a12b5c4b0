package stages

import "slices"

// output is a search for the segments of a list.
type output struct {
	*bank
	found   func([]segment)
	rests   []*rest             // the first is the whole output
	lengths map[uint64]struct{} // the fingerprints of those of the rests
}

// rest is a search for one segment that gives what is left of the outputs after some others.
type rest struct {
	*output
	before  []segment
	outs    [][]int64 // by example
	level   int       // the cost of the terms that it has seen
	matches []*match  // for the values, where a guard picks the right number of cells
	filters []filter
}

func (b *bank) newOutput(outs [][]int64, found func([]segment)) *output {
	o := &output{bank: b, found: found, lengths: map[uint64]struct{}{}}
	o.addRest(nil, outs)
	return o
}

func (o *output) addRest(before []segment, outs [][]int64) {
	var fingerprint uint64
	for list, out := range outs {
		fingerprint += uint64(len(out)) * weight(list)
	}
	if fingerprint == 0 || len(o.rests) == mostRests || !isNew(o.lengths, fingerprint, true) {
		return
	}
	r := &rest{output: o, before: before, outs: outs}
	o.rests = append(o.rests, r)
	if !slices.ContainsFunc(outs, func(out []int64) bool { return len(out) != 1 }) {
		r.matches = append(r.matches, o.matchNumbers(outs, func(t *term) { r.end(segment{value: t, once: true}) }))
	}
	r.align(nil)
}

func (o *output) see(t *term, kept bool) { o.rests[0].see(t, kept) }

// finish lets the other rests, which are many and mostly lead nowhere, follow at a distance.
func (o *output) finish(level int) {
	o.rests[0].finish(level)
	reach := max(level-restsLag, min(level, restsAtOnce))
	for cost := 1; cost <= reach; cost++ {
		for i := 1; i < len(o.rests) && !o.halted; i++ { // it grows meanwhile
			o.rests[i].catchUp(cost)
		}
	}
}

// catchUp shows a rest the terms up to a cost.
func (r *rest) catchUp(cost int) {
	for r.level < cost {
		for _, terms := range [][]*term{r.values[r.level+1], r.conditions[r.level+1]} {
			for _, t := range terms {
				r.see(t, true)
			}
		}
		r.finish(r.level + 1)
	}
}

func (r *rest) end(last segment) { r.found(append(slices.Clip(r.before), last)) }

func (r *rest) see(t *term, kept bool) {
	r.spend(4)
	for _, m := range r.matches {
		m.see(t, kept)
	}
	switch {
	case t.isCondition() && kept:
		r.align(t)
	case t.isCondition():
		for _, f := range r.filters {
			if f.allows(t) && f.accepts(t.holds) {
				f.guard = t
				r.end(f.segment)
			}
		}
	case kept && !t.scalar:
		r.embed(segment{value: t})
		r.embed(segment{value: t, downward: true})
	}
}

func (r *rest) finish(level int) {
	r.level = level
	for _, m := range r.matches {
		m.finish(level)
	}
	for _, f := range r.filters {
		for _, guard := range r.separate(f.split, level) {
			f.guard = guard
			r.end(f.segment)
		}
	}
	if len(r.before)+1 < mostSegments && level <= dearestPrefix {
		r.prefixes(level)
	}
}

// align starts a match for the values, if a guard picks as many cells as each output has numbers.
func (r *rest) align(guard *term) {
	for list, out := range r.outs {
		picked := r.lists[list].len()
		if guard != nil {
			picked = guard.holds.count(r.lists[list])
		}
		if picked != len(out) {
			return
		}
	}
	for _, s := range []segment{{guard: guard}, {guard: guard, downward: true}} {
		if len(r.matches) >= mostReadings || !s.feasible() {
			return
		}
		var rows []int
		for list := range r.outs {
			rows = slices.AppendSeq(rows, s.rows(r.lists[list]))
		}
		m := r.newMatch(rows, slices.Concat(r.outs...), split{unordered: s.downward}, func(t *term) {
			s.value = t
			r.end(s)
		})
		r.matches = append(r.matches, m)
		for _, t := range slices.Concat(r.values[:r.level+2]...) {
			m.see(t, true)
		}
	}
}

// prefixes tries the segments of one cost with which the rest may begin.
func (r *rest) prefixes(cost int) {
	for _, t := range r.values[cost] {
		r.begin(segment{value: t, once: t.scalar})
		r.begin(segment{value: t, downward: true})
	}
	for _, guard := range r.conditions[cost] {
		r.begin(segment{value: r.columns[plainPrice][0], guard: guard})
	}
}

// begin adds the rest that a segment leaves, if it starts every output and gives something to a third of them.
func (r *rest) begin(s segment) {
	if !s.feasible() || s.value.scalar && !s.once {
		return
	}
	var left [][]int64
	begun := 0
	for list, out := range r.outs {
		given := 0
		for n := range s.numbers(r.table, list) {
			if given == len(out) || out[given] != n {
				r.spend(int64(given) + 8)
				return
			}
			given++
		}
		r.spend(int64(r.lists[list].len()))
		left = append(left, out[given:])
		begun += min(given, 1)
	}
	if 3*begun >= len(r.outs) {
		r.addRest(append(slices.Clip(r.before), s), left)
	}
}
