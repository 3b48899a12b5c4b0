package ram

import (
	"cmp"
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/pointers"
)

// maxKept bounds the edges and arrivals remembered for one predicate, at some
// 30 bytes each. Past it they are forgotten and found again as needed.
const maxKept = 1 << 22

// hopFloor is the number of places from which to look for one move beats listing, and keeping, all of them.
const hopFloor = 32

// moveMap is what travel knows of one predicate in the loaded instance. Places
// are ranks in the type of the moved argument.
type moveMap struct {
	position int
	places   *index
	moves    []move
	exact    bool // see moves.Map
	read     []*funcLayout
	gauges   []moves.Gauge
	fares
	hops     bool           // a move to the target is looked for before the others are listed
	dynamic  bool           // some condition can change
	personal bool           // some condition mentions the mover
	graphs   map[int]*graph // by mover
	kinds    []*graph       // the distinct graphs, unless they are personal
	kept     int

	args    []pointers.ObjectID
	path    []arrival
	written []change // by a rehearsal, with the values that it found
}

type move struct {
	moves.Move
	mover   []pointers.Term    // the arguments of its atom that name the mover
	among   []int              // their positions
	dynamic []pointers.Formula // the conditions that actions can change
	needs   []int64            // the value that each of those asks of its atom
	levels  []level
	direct  []level // the same with the target given, if the map has hops
}

// graph is the map of one mover, or of all that have the same moves.
type graph struct {
	mover   []pointers.ObjectID
	able    []bool   // by move
	edges   []*edges // by place, found on demand
	spans   []span   // by place, where its exits are; empty until its edges are found
	exits   []exit
	routes  map[int32]*route
	sources []int32 // of the routes whose memory may be used again, oldest first
}

// exit is what a route reads of an edge. A flood spends its time on cache misses, so these are small, and in one array.
type exit struct {
	to   int32
	gate int32 // the cell of the edge's one dynamic condition, or its complement if that must be false
}

// noGate is the gate of an edge that has no such condition, or several. No atom is kept in that cell.
const noGate = zeroCell

type span struct{ from, to int32 }

// edges leave one place, by move, then target, then arguments. Their static
// conditions hold.
type edges struct {
	list  []edge
	args  []pointers.ObjectID
	cells []int32 // of each edge's dynamic conditions
}

type edge struct {
	move, to    int32
	args, cells int32 // offsets
	price       int64 // if the map is weighted
}

func (m *Machine) moveMap(f pointers.FuncID) *moveMap {
	if mm := m.maps[f]; mm != nil && mm.numbers.Tabled() <= maxFractions {
		return mm
	}
	analysis := moves.Of(m.domain, f)
	mm := &moveMap{exact: analysis.Exact, gauges: analysis.Gauges, graphs: map[int]*graph{}}
	m.readFares(&mm.fares, &analysis)
	mayHop := mm.exact && !mm.priced && !m.plain && (m.in.Size() >= answerFloor || m.eager)
	for _, read := range analysis.Read {
		mm.read = append(mm.read, &m.funcs[read])
	}
	for _, model := range analysis.Moves {
		mm.position = model.Position
		isMover := func(t pointers.Term) bool {
			return t.IsVar() && t != model.From && slices.Contains(model.Atom.Args, t)
		}
		mv, static := move{Move: model}, []pointers.Formula(nil)
		for _, c := range model.Conditions {
			literal, _ := c.Positive()
			switch {
			case literal.Op != pointers.Holds || m.domain.Static(literal.Atom.Func):
				static = append(static, c)
			case !model.Refills: // which is always rehearsed
				mv.dynamic, mm.dynamic = append(mv.dynamic, c), true
				mv.needs = append(mv.needs, truth(c.Op == pointers.Holds))
				m.routeOn(&m.funcs[literal.Atom.Func])
			}
			mm.personal = mm.personal || slices.ContainsFunc(termsOf(c), isMover)
		}
		for _, price := range model.Prices {
			mm.personal = mm.personal || slices.ContainsFunc(price.Args, isMover)
		}
		mv.Payments = slices.DeleteFunc(mv.Payments, func(e pointers.Effect) bool { return !mm.weighted || !mm.weighs(e.Atom.Func) })
		for _, e := range mv.Payments {
			for _, atom := range slices.AppendSeq([]pointers.Atom{e.Atom}, e.Value.Atoms()) {
				mm.personal = mm.personal || slices.ContainsFunc(atom.Args, isMover)
			}
		}
		for i, t := range model.Atom.Args {
			if i != model.Position && t != moves.Unbound {
				mv.mover, mv.among = append(mv.mover, t), append(mv.among, i)
			}
		}
		s := &m.domain.Schemas[model.Schema]
		mv.levels = m.planJoin(s.Vars, model.Open(s), static, false)
		mayHop = mayHop && !model.Refills
		if mayHop {
			triesAllPlaces := slices.ContainsFunc(mv.levels[1:], func(l level) bool { return l.variable == model.To && l.source == nil })
			mm.hops = mm.hops || triesAllPlaces || m.eager
			open := slices.DeleteFunc(model.Open(s), func(v pointers.Term) bool { return v == model.To })
			mv.direct = m.planJoin(s.Vars, open, static, false)
		}
		mm.moves = append(mm.moves, mv)
	}
	mm.places = m.index(State, f, mm.position)
	mm.hops = mm.hops && mayHop && (len(mm.places.members) >= hopFloor || m.eager)
	if m.maps == nil {
		m.maps = map[pointers.FuncID]*moveMap{}
	}
	m.maps[f] = mm
	return mm
}

// routeOn makes routes expire when a function changes.
func (s *store) routeOn(fl *funcLayout) {
	if !slices.Contains(s.routed, fl) {
		s.routed = append(s.routed, fl)
	}
}

func termsOf(condition pointers.Formula) []pointers.Term {
	literal, _ := condition.Positive()
	if literal.Op == pointers.Same {
		return literal.Terms
	}
	return literal.Atom.Args
}

// bindMover puts the mover's objects in m.env, and reports whether the move is theirs.
func (m *Machine) bindMover(mv *move, args []pointers.ObjectID) bool {
	vars := m.domain.Schemas[mv.Schema].Vars
	var room [8]pointers.ObjectID
	mover := room[:0]
	for _, position := range mv.among {
		mover = append(mover, args[position])
	}
	return m.match(mv.mover, mover, vars, m.env)
}

// bindPlace puts the place that a move leaves in m.env, and reports whether it can start there.
func (m *Machine) bindPlace(mv *move, place pointers.ObjectID) bool {
	vars := m.domain.Schemas[mv.Schema].Vars
	return mv.From == moves.Unbound || m.match([]pointers.Term{mv.From}, []pointers.ObjectID{place}, vars, m.env)
}

func (m *Machine) graph(mm *moveMap, mover int, args []pointers.ObjectID) *graph {
	if mm.kept > maxKept {
		clear(mm.graphs)
		mm.kinds, mm.kept = nil, 0
	}
	if g := mm.graphs[mover]; g != nil {
		return g
	}
	g := &graph{mover: slices.Clone(args), able: make([]bool, len(mm.moves))}
	for i := range mm.moves {
		g.able[i] = m.bindMover(&mm.moves[i], g.mover)
	}
	if i := slices.IndexFunc(mm.kinds, func(k *graph) bool { return slices.Equal(k.able, g.able) }); i >= 0 {
		g = mm.kinds[i]
	} else {
		g.edges, g.routes = make([]*edges, len(mm.places.members)), map[int32]*route{}
		g.spans = make([]span, len(g.edges))
		mm.kept += len(g.edges)
		if !mm.personal {
			mm.kinds = append(mm.kinds, g)
		}
	}
	mm.graphs[mover] = g
	return g
}

// edgesOf returns the edges that leave a place, or nil if the run is cancelled or overflows.
func (m *Machine) edgesOf(mm *moveMap, g *graph, place int32) *edges {
	if g.edges[place] == nil {
		out := m.edgesFrom(mm, g, place, anywhere)
		mm.kept += len(out.list)
		if m.cancelled || m.overflow {
			return nil
		}
		g.edges[place] = out
		g.addExits(mm, place)
	}
	return g.edges[place]
}

func (g *graph) addExits(mm *moveMap, place int32) {
	out, start := g.edges[place], len(g.exits)
	for _, e := range out.list {
		gate := int32(noGate)
		if needs := mm.moves[e.move].needs; len(needs) == 1 {
			gate = out.cells[e.cells] ^ int32(needs[0]-1)
		}
		g.exits = append(g.exits, exit{e.to, gate})
	}
	g.spans[place] = span{int32(start), int32(len(g.exits))}
}

// anywhere is no place in particular.
const anywhere = -1

// edgesFrom lists the edges from a place to a target, or to anywhere.
func (m *Machine) edgesFrom(mm *moveMap, g *graph, place, target int32) *edges {
	out, ranks := &edges{}, mm.places.fl.ranks[mm.position]
	for i := range mm.moves {
		mv := &mm.moves[i]
		s := &m.domain.Schemas[mv.Schema]
		if !m.bindMover(mv, g.mover) || !m.bindPlace(mv, mm.places.members[place]) {
			continue
		}
		first, levels := len(out.list), mv.levels
		if target != anywhere {
			if m.rank(s.Vars[mv.To].Type)[mm.places.members[target]] < 0 {
				continue
			}
			m.env[mv.To], levels = mm.places.members[target], mv.direct
		}
		m.join(levels, s.Vars, m.env, func() bool {
			for j := range mv.Prices {
				if m.valueOf(&mv.Prices[j], m.env) == undefined {
					return true
				}
			}
			e := edge{move: int32(i), to: place, args: int32(len(out.args)), cells: int32(len(out.cells))}
			if !mv.Refills {
				e.to = ranks[m.env[mv.To]]
			}
			if mm.weighted {
				e.price = m.fixedPrice(&mm.fares, mv.Payments)
			}
			if e.price == undefined {
				return true
			}
			out.list = append(out.list, e)
			out.args = append(out.args, m.env[:s.Arity]...)
			for _, c := range mv.dynamic {
				literal, _ := c.Positive()
				fl := &m.funcs[literal.Atom.Func]
				out.cells = append(out.cells, int32(m.claim(fl, fl.under(literal.Atom.Args, m.env))))
			}
			return true
		})
		slices.SortFunc(out.list[first:], func(a, b edge) int {
			if a.to != b.to {
				return cmp.Compare(a.to, b.to)
			}
			return slices.Compare(out.args[a.args:][:s.Arity], out.args[b.args:][:s.Arity])
		})
	}
	return out
}
