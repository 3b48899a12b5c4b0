package ram

import (
	"slices"
	"unique"

	"bfgp/internal/query/pattern"
	"bfgp/pointers"
)

// goalTables holds the matches of each pattern that has been read since Load.
type goalTables struct {
	byForm map[unique.Handle[string]]*goalTable
	args   []pointers.ObjectID // scratch
	key    []byte
}

// goalTable is the matches of one pattern in the goal.
type goalTable struct {
	matches []pattern.Match
	numbers map[string]pointers.Decimal // by the key of the objects
	// rows lists the objects that match at one position, in ascending order, by that
	// position and the key of the other objects. A loop that seeks fills its own.
	rows []map[string][]pointers.ObjectID
}

func (m *Machine) goalTable(p *pattern.Pattern) *goalTable {
	tables := &m.patterns
	if t := tables.byForm[p.Key]; t != nil {
		return t
	}
	t := &goalTable{matches: p.Matches(m.in), rows: make([]map[string][]pointers.ObjectID, len(p.Params))}
	t.numbers = make(map[string]pointers.Decimal, len(t.matches))
	for _, match := range t.matches {
		t.numbers[string(tables.keyOf(match.Args))] = match.Number
	}
	if tables.byForm == nil {
		tables.byForm = map[unique.Handle[string]]*goalTable{}
	}
	tables.byForm[p.Key] = t
	return t
}

// keyOf is the key of some objects, until its next call.
func (g *goalTables) keyOf(objects []pointers.ObjectID) []byte {
	g.key = pattern.AppendKey(g.key[:0], objects)
	return g.key
}

// rowKey is keyOf for all the objects but one.
func (g *goalTables) rowKey(objects []pointers.ObjectID, position int) []byte {
	g.key = pattern.AppendKey(g.keyOf(objects[:position]), objects[position+1:])
	return g.key
}

// patternArgs is bindArgs for a pattern, which may have more variables than env has room for.
func (m *Machine) patternArgs(terms []pointers.Term) []pointers.ObjectID {
	args := m.patterns.args[:0]
	for _, t := range terms {
		if t.IsVar() {
			args = append(args, m.members[t][m.ptr[uint8(t)]])
		} else {
			args = append(args, t.Object())
		}
	}
	m.patterns.args = args
	return args
}

// inGoal reports whether the goal has an operand's pattern, and gives the wanted number or 0.
func (m *Machine) inGoal(o *Operand) (pointers.Decimal, bool) {
	t := m.goalTable(o.Pattern)
	number, found := t.numbers[string(m.patterns.keyOf(m.patternArgs(o.Args)))]
	return number, found
}

// matchingRow lists the objects that would make a guard's pattern match, and gives the present one.
func (m *Machine) matchingRow(g *guard) (row []pointers.ObjectID, present pointers.ObjectID) {
	t := m.goalTable(g.Pattern)
	if t.rows[g.position] == nil {
		rows := map[string][]pointers.ObjectID{}
		for _, match := range t.matches {
			key := string(m.patterns.rowKey(match.Args, g.position))
			rows[key] = append(rows[key], match.Args[g.position])
		}
		for _, row := range rows {
			slices.Sort(row)
		}
		t.rows[g.position] = rows
	}
	args := m.patternArgs(g.Args)
	return t.rows[g.position][string(m.patterns.rowKey(args, g.position))], args[g.position]
}
