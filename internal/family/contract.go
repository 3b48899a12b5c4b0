package family

import "slices"

// squareGrids keeps every cell whose row and column have a kept one, and the rows
// that are borders. It reports whether that adds any.
func (p *part) squareGrids() bool {
	for _, r := range p.family.regions {
		l := p.lattices[r]
		if l == nil {
			continue
		}
		columns := p.keptRows(l.transposed())
		for _, row := range p.keptRows(l) {
			for _, column := range columns {
				p.keep(l[row][column])
			}
		}
	}
	return len(p.pending) > 0
}

func (p *part) keptRows(l lattice) (rows []int) {
	border := l.hasBorder(p.whole.draft)
	for i, row := range l {
		outer := i == 0 || i == len(l)-1
		if outer && border || slices.ContainsFunc(row, func(o id) bool { return p.kept[o] }) {
			rows = append(rows, i)
		}
	}
	return rows
}

// shortcuts returns edges between kept nodes that stand for paths through the others.
// Each node that goes is merged into a kept one, and takes its edges along.
func (p *part) shortcuts(r *region) (facts []fact) {
	if r.layout == irregular || r.layout == order {
		return nil
	}
	var edges []fact
	for _, x := range p.facts {
		if x.region == r && p.keepsLabels(x) {
			edges = append(edges, x)
		}
	}
	usable := p.withFacts(edges)
	pairs := r.pairs(usable)
	// merge relates two kept nodes as a and b are related.
	merge := func(a, b id, into []id) (merged []fact) {
		for _, x := range pairs[pair(a, b)] {
			args := slices.Clone(x.args)
			args[x.from], args[x.to] = into[args[x.from]], into[args[x.to]]
			if s := p.family.findShape(usable, x.function, false, args); s != nil {
				merged = append(merged, fact{s, args, x.value})
			}
		}
		return merged
	}
	kept := slices.DeleteFunc(r.nodes(usable), func(o id) bool { return !p.kept[o] })
	for _, graph := range r.subgraphs(p.family, edges) {
		next, _ := r.successors(usable.withFacts(graph), r.predicates...)
		into, _ := spread(twoWay(next), kept...)
		if l := p.lattices[r]; l != nil {
			into = p.nearestCells(l)
		}
		linked := newComponents(len(p.objects))
		known := slices.Concat(facts, graph)
		for _, x := range known {
			if sameSubgraph(x, graph[0]) && p.keeps(x.args) {
				linked.join(x.args[x.from], x.args[x.to])
			}
		}
		for _, i := range p.rng.Perm(len(graph)) {
			a, b := graph[i].args[graph[i].from], graph[i].args[graph[i].to]
			if into[a] == into[b] || into[a] == nobody {
				continue
			}
			// A network gets only the edges that it needs: all would make a small one complete.
			if linked.join(into[a], into[b]) || r.layout == grid {
				facts = append(facts, merge(a, b, into)...)
			}
		}
	}
	return facts
}

func (p *part) keepsLabels(x fact) bool {
	for position, o := range x.args {
		if !x.isEnd(position) && !p.kept[o] {
			return false
		}
	}
	return true
}

func sameSubgraph(x, y fact) bool {
	if x.function != y.function {
		return false
	}
	for position, o := range x.args {
		if !x.isEnd(position) && o != y.args[position] {
			return false
		}
	}
	return true
}

// nearestCells merges each row and column that goes into the kept one before it.
func (p *part) nearestCells(l lattice) []id {
	into := slices.Repeat([]id{nobody}, len(p.objects))
	rows, columns := p.keptRows(l), p.keptRows(l.transposed())
	if len(rows) == 0 || len(columns) == 0 {
		return into
	}
	before := func(kept []int, i int) int {
		after, _ := slices.BinarySearch(kept, i+1)
		return kept[max(after-1, 0)]
	}
	for row := range l {
		for column, o := range l[row] {
			into[o] = l[before(rows, row)][before(columns, column)]
		}
	}
	return into
}

// components is a union-find forest of objects.
type components []id

func newComponents(n int) components { return slices.Repeat(components{nobody}, n) }

func (c components) root(o id) id {
	if c[o] == nobody {
		return o
	}
	c[o] = c.root(c[o])
	return c[o]
}

// join reports whether two objects were apart.
func (c components) join(a, b id) bool {
	a, b = c.root(a), c.root(b)
	if a != b {
		c[a] = b
	}
	return a != b
}
