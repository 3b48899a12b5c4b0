package stages

import "bfgp/pointers"

// verdict is a search for a condition that is true of some lists, and false of the others.
type verdict struct {
	*bank
	split
	found func(*term)
}

func (b *bank) newVerdict(outputs [][]int64, found func(*term)) *verdict {
	v := &verdict{bank: b, split: split{wanted: b.newSet(), unwanted: b.newSet(), scalar: true}}
	// The two answers are no choice of the program's, so they cost nothing.
	v.found = func(c *term) { found(newTerm(term{op: choice, when: c, a: literal(1), b: literal(0)}, -2*plainPrice)) }
	for list, out := range outputs {
		if out[0] == 1 {
			v.wanted.add(b.rowOf(list))
		} else {
			v.unwanted.add(b.rowOf(list))
		}
	}
	return v
}

// see tries a condition on whole lists as it is, and one on cells as "some cell" and "no cell".
func (v *verdict) see(t *term, _ bool) {
	v.spend(4)
	switch {
	case !t.isCondition():
	case t.scalar && v.accepts(t.holds):
		v.found(t)
	case !t.scalar:
		v.quantify(t)
	}
}

func (v *verdict) quantify(c *term) {
	some, none := true, true
	for list := 0; list < v.examples && (some || none); list++ {
		agrees := v.wanted.has(v.rowOf(list)) == (c.holds.count(v.lists[list]) > 0)
		some, none = some && agrees, none && !agrees
	}
	if !some && !none {
		return
	}
	rel := pointers.Greater
	if none {
		rel = pointers.Equal
	}
	// It costs one more than c, like any other final register.
	count := newTerm(term{op: final, step: plus, a: v.one, when: c}, finalPrice)
	v.found(newTerm(term{op: compare, a: count, rel: rel, b: literal(0)}, -plainPrice))
}

func (v *verdict) finish(level int) {
	for _, c := range v.separate(v.split, level) {
		v.found(c)
	}
}
