package pointers

import "slices"

// Move is a schema that changes one argument of one atom, such as
// at(truck, from) to at(truck, to). Moves are the edges that travel follows.
//
// Its effects are plain. Each of the others mentions From or To (a tile becomes
// clear, a cell visited), adds to a cost or a number, or steps a level. Its precondition
// is a conjunction of literals and comparisons that includes the atom it deletes.
type Move struct {
	Schema   SchemaID
	Atom     Atom // as deleted: Atom.Args[Position] is From
	Position int
	From, To Term
	// Conditions is the rest of the precondition: all but the literals that say
	// where the mover is, or is not.
	Conditions []Formula
	Levels     []Level
	// Simple says that it steps no level, and neither tests nor changes a number but total-cost.
	Simple bool
}

// Level is an atom of the mover's, such as fuel-level(plane, l), one of whose
// arguments a move steps along a static chain.
type Level struct {
	Atom     Atom // as deleted
	Position int
}

// Open lists the parameters of the move's schema that the mover and its place leave open.
func (m *Move) Open(s *Schema) (vars []Term) {
	for v := range Var(s.Arity) {
		if !slices.Contains(m.Atom.Args, v) {
			vars = append(vars, v)
		}
	}
	return vars
}

// Moves lists the moves of a predicate in schema order. They all change the
// same argument: the last one that a Simple move changes, or else any move.
// A mover that has Simple moves has no others.
func (d *Domain) Moves(f FuncID) []Move {
	all := d.moves.Load()
	if all == nil {
		all = new([][]Move)
		for f := range d.Functions {
			*all = append(*all, d.findMoves(FuncID(f)))
		}
		d.moves.Store(all)
	}
	return (*all)[f]
}

func (d *Domain) findMoves(f FuncID) (found []Move) {
	for position := len(d.Functions[f].Params) - 1; position >= 0; position-- {
		var moves, simple []Move
		for s := range d.Schemas {
			if move, ok := d.move(SchemaID(s), f, position); ok {
				moves = append(moves, move)
				if move.Simple {
					simple = append(simple, move)
				}
			}
		}
		if simple != nil {
			return slices.DeleteFunc(moves, func(m Move) bool {
				return !m.Simple && slices.ContainsFunc(simple, func(other Move) bool { return d.shareMover(&m, &other) })
			})
		}
		if found == nil {
			found = moves
		}
	}
	return found
}

// shareMover reports whether the types of two moves let one mover take both.
func (d *Domain) shareMover(a, b *Move) bool {
	typeAt := func(m *Move, i int) TypeID {
		t := m.Atom.Args[i]
		if t.IsVar() {
			return d.Schemas[m.Schema].Vars[t].Type
		}
		return d.Constants[t.Object()].Type
	}
	for i := range a.Atom.Args {
		if i != a.Position && !d.Overlap(typeAt(a, i), typeAt(b, i)) {
			return false
		}
	}
	return true
}

func (d *Domain) move(id SchemaID, f FuncID, position int) (Move, bool) {
	s := &d.Schemas[id]
	var deleted, added []Atom
	var others []Effect
	counts := false
	for _, e := range s.Effects {
		switch {
		case d.Functions[e.Atom.Func].Kind == Cost:
		case e.Plain() && (e.Op == Increase || e.Op == Decrease):
			counts = true
		case !e.Plain() || e.Op != Add && e.Op != Delete:
			return Move{}, false
		case e.Atom.Func != f:
			others = append(others, e)
		case e.Op == Delete:
			deleted = append(deleted, e.Atom)
		default:
			added = append(added, e.Atom)
		}
	}
	if len(deleted) != 1 || len(added) != 1 {
		return Move{}, false
	}
	before, after := deleted[0].Args, added[0].Args
	m := Move{Schema: id, Atom: deleted[0], Position: position, From: before[position], To: after[position]}
	for i := range before {
		if i != position && (before[i] != after[i] || before[i] == m.From || before[i] == m.To) {
			return Move{}, false
		}
	}
	if m.From == m.To || !m.From.IsVar() || !m.To.IsVar() {
		return Move{}, false
	}
	aside := slices.DeleteFunc(others, func(e Effect) bool {
		return slices.Contains(e.Atom.Args, m.From) || slices.Contains(e.Atom.Args, m.To)
	})
	m.Levels = d.levels(s, &m, aside)
	if 2*len(m.Levels) != len(aside) {
		return Move{}, false
	}
	m.Simple = !counts && m.Levels == nil
	anchored := false
	for _, c := range s.Pre.Conjuncts() {
		literal, positive := c.Positive()
		own := literal.Op == Holds && literal.Atom.Func == f
		switch {
		case literal.Op == Compare:
			m.Conditions, m.Simple = append(m.Conditions, c), false
		case literal.Op != Holds && literal.Op != Same:
			return Move{}, false
		case own && positive && slices.Equal(literal.Atom.Args, before):
			anchored = true
		case own && !positive && slices.Equal(literal.Atom.Args, after):
		default:
			m.Conditions = append(m.Conditions, c)
		}
	}
	return m, anchored
}

// levels finds, among some effects of a move, the pairs that step a level.
func (d *Domain) levels(s *Schema, m *Move, effects []Effect) (levels []Level) {
	for _, deleted := range effects {
		pair := slices.DeleteFunc(slices.Clone(effects), func(e Effect) bool { return e.Atom.Func != deleted.Atom.Func })
		added := slices.IndexFunc(pair, func(e Effect) bool { return e.Op == Add })
		if deleted.Op != Delete || len(pair) != 2 || added < 0 {
			continue
		}
		if position, ok := d.stepped(s, m, deleted.Atom, pair[added].Atom); ok {
			levels = append(levels, Level{deleted.Atom, position})
		}
	}
	return levels
}

// stepped finds the argument in which two atoms of the mover's differ, if the
// move requires the first and static facts decide that argument of both.
func (d *Domain) stepped(s *Schema, m *Move, before, after Atom) (position int, ok bool) {
	requires := func(test func(Atom) bool) bool {
		return slices.ContainsFunc(s.Pre.Conjuncts(), func(c Formula) bool { return c.Op == Holds && test(c.Atom) })
	}
	chained := func(t Term) bool {
		return t.IsVar() && requires(func(a Atom) bool { return d.Static(a.Func) && slices.Contains(a.Args, t) })
	}
	isMovers := func(t Term) bool { return !t.IsVar() || slices.Contains(m.Atom.Args, t) }
	for i, t := range before.Args {
		switch {
		case t == after.Args[i] && isMovers(t):
		case ok || t == after.Args[i] || !chained(t) || !chained(after.Args[i]):
			return 0, false
		default:
			position, ok = i, true
		}
	}
	return position, ok && requires(func(a Atom) bool { return a.Func == before.Func && slices.Equal(a.Args, before.Args) })
}
