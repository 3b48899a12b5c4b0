package pointers

import "slices"

// Move is a schema that changes one argument of one atom, such as
// at(truck, from) to at(truck, to). Moves are the edges that travel follows.
//
// Its effects are plain, and each of the others mentions From or To (a tile
// becomes clear, a cell visited) or adds to the cost. Its precondition is a
// conjunction of literals that includes the atom it deletes.
type Move struct {
	Schema   SchemaID
	Atom     Atom // as deleted: Atom.Args[Position] is From
	Position int
	From, To Term
	// Conditions is the rest of the precondition: all but the literals that say
	// where the mover is, or is not.
	Conditions []Formula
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
// same argument: the last one that any move changes.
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

func (d *Domain) findMoves(f FuncID) []Move {
	for position := len(d.Functions[f].Params) - 1; position >= 0; position-- {
		var moves []Move
		for s := range d.Schemas {
			if move, ok := d.move(SchemaID(s), f, position); ok {
				moves = append(moves, move)
			}
		}
		if moves != nil {
			return moves
		}
	}
	return nil
}

func (d *Domain) move(id SchemaID, f FuncID, position int) (Move, bool) {
	s := &d.Schemas[id]
	var deleted, added []Atom
	var others []Effect
	for _, e := range s.Effects {
		switch {
		case d.Functions[e.Atom.Func].Kind == Cost:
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
	aside := func(e Effect) bool {
		return !slices.Contains(e.Atom.Args, m.From) && !slices.Contains(e.Atom.Args, m.To)
	}
	if m.From == m.To || !m.From.IsVar() || !m.To.IsVar() || slices.ContainsFunc(others, aside) {
		return Move{}, false
	}
	anchored := false
	for _, c := range s.Pre.Conjuncts() {
		literal, positive := c.Positive()
		own := literal.Op == Holds && literal.Atom.Func == f
		switch {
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
