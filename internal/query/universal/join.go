package universal

import (
	"slices"

	"bfgp/internal/derive"
	"bfgp/internal/query"
	"bfgp/pointers"
)

// index lists the rows of a table by their objects at some positions.
type index struct {
	positions []int
	rows      map[string][][]pointers.ObjectID
}

func (s *facts) file(x *index, row []pointers.ObjectID) {
	known := make([]pointers.ObjectID, len(x.positions))
	for i, position := range x.positions {
		known[i] = row[position]
	}
	key := string(s.keyOf(known))
	x.rows[key] = append(x.rows[key], row)
}

func (s *facts) index(f pointers.FuncID, positions []int) *index {
	t := s.table(f)
	for _, x := range t.indexes {
		if slices.Equal(x.positions, positions) {
			return x
		}
	}
	x := &index{positions, map[string][][]pointers.ObjectID{}}
	for _, row := range t.rows {
		s.file(x, row)
	}
	t.indexes = append(t.indexes, x)
	return x
}

// loop gives values to variables: those in the rows of an atom, or to one every object of its type.
type loop struct {
	vars  []pointers.Term
	index *index
	args  []pointers.Term // of the atom
	known []pointers.Term // those of them that are the index's key
	tests pointers.Formula
}

func (s *facts) drawFrom(l *loop, atom pointers.Atom) {
	var positions []int
	for i, t := range atom.Args {
		if !slices.Contains(l.vars, t) {
			positions, l.known = append(positions, i), append(l.known, t)
		}
	}
	l.index, l.args = s.index(atom.Func, positions), atom.Args
}

// each visits the rounds of a loop whose tests pass, and reports whether it got to the end.
func (s *facts) each(l *loop, b binding, visit func() bool) bool {
	round := func(fits bool) bool {
		s.work--
		return s.work >= 0 && (!fits || !s.holds(&l.tests, b) || visit())
	}
	if l.index == nil {
		for _, o := range s.in.Members(b.vars[l.vars[0]].Type) {
			b.objects[l.vars[0]] = o
			if !round(true) {
				return false
			}
		}
		return true
	}
	for _, row := range l.index.rows[string(s.keyUnder(l.known, b))] {
		if !round(s.unify(l.args, row, b)) {
			return false
		}
	}
	return true
}

// unify binds terms to a row, and reports whether their types, constants and repeats allow it.
func (s *facts) unify(terms []pointers.Term, row []pointers.ObjectID, b binding) bool {
	for i, t := range terms {
		if !t.IsVar() {
			continue
		}
		if _, isMember := slices.BinarySearch(s.in.Members(b.vars[t].Type), row[i]); !isMember {
			return false
		}
		b.objects[t] = row[i]
	}
	return slices.EqualFunc(terms, row, func(t pointers.Term, o pointers.ObjectID) bool { return b.object(t) == o })
}

// Prepare plans a query over static facts.
func (s *facts) Prepare(q *derive.Query) derive.Answers[pointers.ObjectID] {
	sizes := query.SizesOf(s.in)
	sizes.Atoms = func(f pointers.FuncID) float64 { return float64(len(s.table(f).rows)) }
	var loops []loop // the first has only tests
	for _, level := range sizes.PlanFormulas(q.Vars, q.Open, q.Tests, true) {
		l := loop{vars: level.Vars}
		for _, i := range level.Tests {
			l.tests.Subs = append(l.tests.Subs, q.Tests[i])
		}
		if level.Source != query.Scan {
			s.drawFrom(&l, q.Tests[level.Source].Atom)
		}
		loops = append(loops, l)
	}
	b, head := newBinding(q.Vars), make([]pointers.ObjectID, len(q.Head.Args))
	return func(given []pointers.ObjectID, visit func([]pointers.ObjectID) bool) bool {
		if s.work < 0 || !s.unify(q.Given, given, b) || !s.holds(&loops[0].tests, b) {
			return true
		}
		return s.nest(loops[1:], b, func() bool {
			for i, t := range q.Head.Args {
				head[i] = b.object(t)
			}
			return visit(head)
		})
	}
}

func (s *facts) nest(loops []loop, b binding, visit func() bool) bool {
	if len(loops) == 0 {
		return visit()
	}
	return s.each(&loops[0], b, func() bool { return s.nest(loops[1:], b, visit) })
}
