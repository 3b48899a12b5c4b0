package checker

import (
	"encoding/binary"
	"slices"

	"bfgp/pointers"
)

// A quantifier in an action would make each step cost as much as there are
// objects. So the checker also files atoms by all their arguments but one.

// column is an argument of a function.
type column struct {
	f        pointers.FuncID
	position int
}

// row is what the atoms on one list share.
type row struct {
	others string // the key of their other arguments
	value  int64
}

// matching lists, in order, the objects that give an atom a whole value when they
// stand at a position, under the evaluator's binding.
func (e *evaluator) matching(atom *pointers.Atom, position int, value int64) []pointers.ObjectID {
	s := e.state
	c := column{atom.Func, position}
	if s.rows[c] == nil {
		s.rows[c] = map[row][]pointers.ObjectID{}
		for key, value := range s.values {
			if r, o, ok := c.rowOf(key, value); ok {
				s.rows[c][r] = append(s.rows[c][r], o)
			}
		}
		for _, objects := range s.rows[c] {
			slices.Sort(objects)
		}
	}
	return s.rows[c][row{e.others(atom, position), value}]
}

func (e *evaluator) others(atom *pointers.Atom, position int) string {
	return string(e.state.keyOf(atom.Func, slices.Delete(e.ground(atom), position, position+1)))
}

// rowOf takes the column's argument out of an atom's key. It reports false for another function.
func (c column) rowOf(key string, value int64) (r row, o pointers.ObjectID, ok bool) {
	text := []byte(key)
	f, end := binary.Uvarint(text)
	if pointers.FuncID(f) != c.f {
		return row{}, 0, false
	}
	start := end
	for range c.position + 1 {
		n, width := binary.Uvarint(text[end:])
		o, start, end = pointers.ObjectID(n), end, end+width
	}
	return row{key[:start] + key[end:], value}, o, true
}

// refile notes that a predicate's atom is now true or false.
func (s *State) refile(key string, holds bool) {
	for c, rows := range s.rows {
		r, o, ok := c.rowOf(key, 1)
		if !ok {
			continue
		}
		if i, listed := slices.BinarySearch(rows[r], o); holds && !listed {
			rows[r] = slices.Insert(rows[r], i, o)
		} else if !holds && listed {
			rows[r] = slices.Delete(rows[r], i, i+1)
		}
	}
}
