package family

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// manner is a way to put copies of a piece together.
type manner struct {
	joins bool // regions are copied and joined; otherwise all copies share them
	mixes bool // a fact may lead from one copy into another
	apart bool // all but the constants is copied, and nothing is joined
}

// pace is, by sort, the power of the number of layers to which its objects are copied.
type pace []float64

// pace lets every sort keep up that can, or with rng a random choice of them.
func (f *Family) pace(m manner, rng *rand.Rand) pace {
	p := make(pace, len(f.sorts))
	for i, s := range f.sorts {
		shared := s.fixed || s.region != nil && (!m.joins || s.region.layout == irregular || s.measures())
		switch {
		case shared && !m.apart:
		case rng == nil || s.demanded || m.apart:
			p[i] = 1
		case s.most == 1: // there may never be more
			p[i] = []float64{0, 0, 0, 0.5, 1}[rng.IntN(5)]
		default:
			p[i] = []float64{0, 0.5, 1, 1}[rng.IntN(4)]
		}
	}
	for changed := true; changed; {
		changed = false
		atMost := func(a, b *sort) {
			if p[a.index] > p[b.index] {
				p[a.index], changed = p[b.index], true
			}
		}
		for _, s := range f.shapes {
			for a := range s.sorts {
				for b := range s.sorts {
					// With fewer stores than rovers, a rover would have none, or a store two rovers.
					dependent := s.keys[b] && (s.keys[a] || s.usual[a] && f.domain.Static(s.function))
					neighbours := s.region != nil && s.isEnd(a) && s.isEnd(b)
					if (dependent && !s.goal || neighbours) && !s.sorts[b].fixed {
						atMost(s.sorts[a], s.sorts[b])
					}
				}
			}
		}
	}
	return p
}

func (p pace) copies(s *sort, layers int) int {
	return int(math.Ceil(math.Pow(float64(layers), p[s.index])))
}

// enlargement is a piece in layers. An object with fewer copies than there are layers serves several.
type enlargement struct {
	*Family
	manner
	pace   pace
	piece  *draft
	layers int
	rng    *rand.Rand
	twins  [][]id             // by object of the piece
	spines map[*region][][]id // the successors in its chains and orders
	out    *draft
}

func (e *enlargement) copies(o id) int {
	object := &e.piece.objects[o]
	if e.piece.isConstant(o) || object.pinned && !e.apart {
		return 1
	}
	return e.pace.copies(object.sort, e.layers)
}

// size counts the objects of the result.
func (e *enlargement) size() (n int) {
	for o := range e.piece.objects {
		n += e.copies(id(o))
	}
	return n
}

// miss is the share of a size by which the result differs from it.
func (e *enlargement) miss(size int) float64 {
	return math.Abs(float64(e.size()-size)) / float64(max(size, 1))
}

// fit sets the number of layers that comes nearest to a size.
func (e *enlargement) fit(size int) {
	at := func(layers int) int {
		e.layers = layers
		return e.size()
	}
	low, high := 1, max(size, 1)
	if at(high) == at(low) {
		return
	}
	for low+1 < high {
		if middle := (low + high) / 2; at(middle) <= size {
			low = middle
		} else {
			high = middle
		}
	}
	if size-at(low) <= at(high)-size {
		e.layers = low
	}
	for _, r := range e.regions {
		if r.layout == grid && e.extends(r) && e.pace[r.sorts[0].index] == 1 {
			down, across := e.tiling(r.lattice(e.piece), e.layers)
			e.layers = down * across
		}
	}
}

// errTooLarge is for a size at which a problem would not fit in memory.
var errTooLarge = fmt.Errorf("it would have more than %d million facts", mostFacts/1_000_000)

// build returns nil if the copies cannot be put together.
func (e *enlargement) build() (*draft, error) {
	if e.size() > mostFacts {
		return nil, errTooLarge
	}
	e.out, e.spines = &draft{source: e.piece.source}, map[*region][][]id{}
	e.copyObjects()
	for _, x := range e.piece.facts {
		if !e.copyFact(x) {
			return nil, nil
		}
	}
	for _, r := range e.regions {
		if e.extends(r) && !e.join(r) {
			return nil, nil
		}
	}
	if e.full() {
		return nil, errTooLarge
	}
	for _, conjunct := range e.piece.rest {
		for layer := range e.mostCopies(mentioned(conjunct)) {
			e.out.rest = append(e.out.rest, renamedFormula(conjunct, e.in(layer)))
		}
	}
	e.out.metric = renamedMetric(e.piece.metric, e.in(0))
	e.out.dropRepeats()
	return e.out, nil
}

func (e *enlargement) full() bool { return len(e.out.facts) > mostFacts }

// copyObjects repeats each run of like objects in its place, so that the order of declaration stays like the piece's.
func (e *enlargement) copyObjects() {
	objects := e.piece.objects
	e.twins = make([][]id, len(objects))
	// No name of the piece holds the separator before a digit, so no copy's name is taken.
	separator := "-"
	for slices.ContainsFunc(objects, func(o object) bool { return endsInNumber(o.Name, separator) }) {
		separator += "c"
	}
	for start, end := 0, 0; start < len(objects); start = end {
		copies := e.copies(id(start))
		for end < len(objects) && objects[end].sort == objects[start].sort && e.copies(id(end)) == copies {
			end++
		}
		for layer := range copies {
			for o := start; o < end; o++ {
				twin := objects[o]
				if layer > 0 {
					twin.Name = fmt.Sprint(twin.Name, separator, layer)
				}
				e.twins[o] = append(e.twins[o], id(len(e.out.objects)))
				e.out.objects = append(e.out.objects, twin)
			}
		}
	}
}

func endsInNumber(name, separator string) bool {
	stem := strings.TrimRight(name, "0123456789")
	return stem != name && strings.HasSuffix(strings.ToLower(stem), separator)
}

// in returns the renaming into a layer.
func (e *enlargement) in(layer int) func(id) id {
	return func(o id) id { return e.twins[o][layer%len(e.twins[o])] }
}

func (e *enlargement) mostCopies(objects []id) int {
	most := 1
	for _, o := range objects {
		most = max(most, len(e.twins[o]))
	}
	return most
}

// copyFact reports false if an object would be left without the one fact that it needs.
func (e *enlargement) copyFact(x fact) bool {
	layers := e.mostCopies(x.args)
	for position, o := range x.args {
		if x.keys[position] {
			layers = min(layers, len(e.twins[o]))
		}
	}
	switch {
	case x.single:
		layers = 1
	case x.exclusive() && !x.goal && layers < e.mostCopies(x.args) && !e.domain.Static(x.function):
		return false
	case e.onAllTuples(x.shape):
		e.copyToAll(x)
		return true
	case x.plainEdge() && !e.apart:
		for layer := range e.mostCopies([]id{x.args[x.from], x.args[x.to]}) {
			if !e.skipsEnd(x, layer) {
				e.addEdge(x, e.in(layer)(x.args[x.from]), e.in(layer)(x.args[x.to]))
			}
		}
		return true
	}
	// A permutation of the layers changes where facts lead, but not how many an object has.
	var mixed []int
	if e.mixes && len(x.args) == 2 && !x.entangled && x.region == nil {
		mixed = e.rng.Perm(e.mostCopies(x.args))
	}
	for layer := 0; layer < layers && !e.full(); layer++ {
		args := renamed(x.args, e.in(layer))
		if mixed != nil {
			position := 1
			if len(e.twins[x.args[0]]) > layers {
				position = 0
			}
			if len(e.twins[x.args[position]]) == len(mixed) {
				args[position] = e.in(mixed[layer])(x.args[position])
			}
		}
		e.out.facts = append(e.out.facts, fact{x.shape, args, x.value})
	}
	return true
}

// onAllTuples reports whether facts hold across layers: they are total, or are numbers beside total ones.
func (e *enlargement) onAllTuples(s *shape) bool {
	beside := func(t *shape) bool { return t.total && slices.Equal(t.sorts, s.sorts) }
	return !e.apart && (s.total || !e.actions.isPredicate(s.function) && slices.ContainsFunc(e.shapes, beside))
}

// copyToAll copies a fact to all combinations of twins. Two twins of one object are
// related as the first such fact relates it to another.
func (e *enlargement) copyToAll(x fact) {
	choices := make([][]id, len(x.args))
	for position, o := range x.args {
		choices[position] = e.twins[o]
	}
	if x.from == x.to {
		e.addAll(x, choices, nil)
		return
	}
	from, to := x.args[x.from], x.args[x.to]
	e.addAll(x, choices, func(args []id) bool { return from != to || args[x.from] == args[x.to] })
	if from != to && to == e.firstOther(from) {
		choices[x.to] = e.twins[from]
		e.addAll(x, choices, func(args []id) bool { return args[x.from] != args[x.to] })
	}
}

func (e *enlargement) firstOther(o id) id {
	for other, object := range e.piece.objects {
		if id(other) != o && object.sort == e.piece.objects[o].sort {
			return id(other)
		}
	}
	return nobody
}

// addEdge copies an edge to between two new nodes, for every twin of its labels.
func (e *enlargement) addEdge(x fact, from, to id) {
	choices := make([][]id, len(x.args))
	for position, o := range x.args {
		choices[position] = e.twins[o]
	}
	choices[x.from], choices[x.to] = []id{from}, []id{to}
	e.addAll(x, choices, nil)
}

// addAll adds a fact like x for each choice of arguments that a filter, if there is one, admits.
func (e *enlargement) addAll(x fact, choices [][]id, admits func([]id) bool) {
	args := make([]id, len(choices))
	var choose func(position int)
	choose = func(position int) {
		if position == len(args) {
			if admits == nil || admits(args) {
				e.out.facts = append(e.out.facts, fact{x.shape, slices.Clone(args), x.value})
			}
			return
		}
		for _, o := range choices[position] {
			if e.full() {
				return
			}
			args[position] = o
			choose(position + 1)
		}
	}
	choose(0)
}
