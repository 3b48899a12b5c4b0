package decompile

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// bestMatch folds a search and the loop that improves on its result into a
// search that minimizes or maximizes.
func (f folder) bestMatch(n *node) bool {
	for _, open := range n.edges() {
		if open.kind != openNode || open.stmt.Once || !open.sole() {
			continue
		}
		c, fail := n.toward(open)
		before, guard := c.Conjuncts(), open.stmt.Cond.Conjuncts()
		i := slices.IndexFunc(guard, func(c *syntax.Cond) bool { return c.Op == syntax.Compare && readsCopy(c.B, open.yes) })
		j := slices.IndexFunc(guard, func(c *syntax.Cond) bool {
			return i >= 0 && c.Op == syntax.Compare && c.B.View == ram.Number && c.A.Equal(guard[i].B)
		})
		if len(before) == 0 || i < 0 {
			continue
		}
		first, better := flatten(before[len(before)-1], len(open.stmt.Binders)), guard[i]
		bounded := j >= 0 && better.A.View == ram.Distance && better.Rel == pointers.Less && guard[j].Rel == pointers.Greater && guard[j].B.Value == 0
		where := slices.DeleteFunc(slices.Clone(guard), func(c *syntax.Cond) bool { return c == better || bounded && c == guard[j] })
		again := &syntax.Cond{Op: syntax.Some, Binders: open.stmt.Binders, Subs: []*syntax.Cond{syntax.All(where...)}}
		best := f.renaming()
		if !best.maps(again, first) || !best.improves(better) || !f.copiesAll(n, open, first, again, better.B) {
			continue
		}
		first.Rel, first.A = better.Rel, better.B
		n.stmt.Cond = syntax.All(append(before[:len(before)-1], first)...)
		n.point(open.no, fail)
		f.search++
		var loop []*node
		f.reach(open.yes, func(m *node) bool { loop = append(loop, m); return m != open })
		for _, m := range loop {
			m.point(nil, nil)
		}
		return true
	}
	return false
}

// readsCopy reports whether an operand uses a variable that the steps from n on assign.
func readsCopy(o ram.Operand, n *node) bool {
	for ; n.does(syntax.Assign) && n.sole(); n = n.yes {
		if slices.Contains(o.Args, n.stmt.Var) {
			return true
		}
	}
	return false
}

// flatten returns a search with directly nested ones joined to it, until it has
// the given number of variables.
func flatten(c *syntax.Cond, binders int) *syntax.Cond {
	flat := *c
	for flat.Op == syntax.Some && flat.Rel == 0 && len(flat.Binders) < binders {
		where := flat.Subs[0].Conjuncts()
		if len(where) == 0 || where[len(where)-1].Op != syntax.Some || where[len(where)-1].Rel != 0 {
			break
		}
		inner := where[len(where)-1]
		flat.Binders = slices.Concat(flat.Binders, inner.Binders)
		flat.Subs = []*syntax.Cond{syntax.All(append(where[:len(where)-1], inner.Subs[0])...)}
	}
	return &flat
}

// copiesAll reports whether the body of the loop only copies its match to the
// first one, leaving out nothing that is used later.
func (f folder) copiesAll(search, open *node, first, again *syntax.Cond, value ram.Operand) bool {
	from, to := again.Bound(), first.Bound()
	copied := make([]bool, len(to))
	for n := open.yes; n != open.mate; n = n.yes {
		if !n.does(syntax.Assign) || !n.sole() {
			return false
		}
		i := slices.Index(to, n.stmt.Var)
		if i < 0 || from[i] != n.stmt.From {
			return false
		}
		copied[i] = true
	}
	for i, live := range to {
		used := open.no.live.has(f.pointerOf[live]) || slices.Contains(value.Args, live)
		if used && !copied[i] || open.no.live.has(f.pointerOf[from[i]]) || search.stmt.Cond.Mentions(from[i]) || from[i] == live {
			return false
		}
	}
	return true
}

// renaming pairs the variables that one condition introduces with another's.
type renaming struct {
	vars []pointers.Variable
	to   map[pointers.Term]pointers.Term
}

func (g *flow) renaming() renaming { return renaming{g.tree.Vars, map[pointers.Term]pointers.Term{}} }

// maps reports whether a and b differ only in the variables that they introduce.
func (r renaming) maps(a, b *syntax.Cond) bool {
	if a.Op != b.Op || a.Rel != b.Rel || len(a.Binders) != len(b.Binders) {
		return false
	}
	for i, from := range a.Binders {
		if from.Down != b.Binders[i].Down || r.vars[from.Var].Type != r.vars[b.Binders[i].Var].Type {
			return false
		}
		r.to[from.Var] = b.Binders[i].Var
	}
	return slices.EqualFunc(a.Subs, b.Subs, r.maps) && r.operands(a.A, b.A) && r.operands(a.B, b.B) && r.terms(a.Var, b.Var)
}

func (r renaming) terms(a, b pointers.Term) bool {
	if to, ok := r.to[a]; ok {
		return to == b
	}
	for _, to := range r.to {
		if to == b {
			return false
		}
	}
	return a == b
}

func (r renaming) operands(a, b ram.Operand) bool {
	same := slices.EqualFunc(a.Args, b.Args, r.terms)
	a.Args = b.Args
	return same && a.Equal(b)
}

// improves reports whether c says that a match is strictly better than the best so far.
func (r renaming) improves(c *syntax.Cond) bool {
	return c.Op == syntax.Compare && (c.Rel == pointers.Less || c.Rel == pointers.Greater) &&
		(c.A.View == ram.State || c.A.View == ram.Distance || c.A.View == ram.GoalNumber) && r.operands(c.A, c.B)
}
