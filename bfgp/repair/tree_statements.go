package repair

import (
	"math"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// treeEditor offers the edits of one draft.
type treeEditor struct {
	*treeForm
	menu     *menu[treeEdit]
	blamed   map[*pseudo.Stmt]float64 // the price of an edit at each statement
	declared []pointers.Term          // the variables that the program moves itself
	gaps     []gap
}

// besideHoles is the bits that any other edit costs while the author has marked holes.
const besideHoles = 5

func (f *treeForm) edits(body pseudo.Block, b *blame, m *menu[treeEdit]) {
	e := &treeEditor{treeForm: f, menu: m}
	sites := slices.Collect(f.tree(body).Walk())
	for _, at := range sites {
		if at.Cond == nil && at.Stmt.Op == pseudo.Declare {
			e.declared = append(e.declared, at.Stmt.Introduces()...)
		}
	}
	for _, at := range sites {
		if at.HasHole() {
			e.fills(at)
		}
	}
	if f.holesOnly {
		return
	}
	e.assign(body, b)
	e.findGaps(sites)
	for _, at := range sites {
		switch {
		case e.blamed[at.Stmt] > m.high || at.HasHole():
		case at.Cond != nil:
			e.changeCond(at)
		default:
			e.changeStatement(at)
			e.recast(at)
			e.guard(at)
		}
	}
	for i := range e.gaps {
		e.insertions(i)
		e.moves(i)
	}
}

// assign gives each statement the price of its most suspect line.
func (e *treeEditor) assign(body pseudo.Block, b *blame) {
	extra := 0.0
	if e.holes {
		extra = besideHoles
	}
	closed := e.tree(e.close(body))
	_, origins, _ := closed.LowerMapped() // it has run
	prices := map[*pseudo.Stmt]float64{}
	for line, origin := range origins.Lines {
		if known, ok := prices[origin.Stmt]; !ok || b.price(line) < known {
			prices[origin.Stmt] = b.price(line)
		}
	}
	// Closing keeps the order of statements, and drops only holes. One with no line of its own goes by its neighbour.
	var kept []*pseudo.Stmt
	for at := range closed.Walk() {
		if at.Cond == nil {
			kept = append(kept, at.Stmt)
		}
	}
	e.blamed = map[*pseudo.Stmt]float64{}
	price := 1.5
	for at := range e.tree(body).Walk() {
		if at.Cond != nil {
			continue
		}
		if len(kept) > 0 && kept[0].Op == at.Stmt.Op && kept[0].Line == at.Stmt.Line {
			if own, ok := prices[kept[0]]; ok {
				price = own
			}
			kept = kept[1:]
		}
		e.blamed[at.Stmt] = price + extra
	}
}

// replace offers statements in the place of one.
func (e *treeEditor) replace(price float64, old *pseudo.Stmt, with ...*pseudo.Stmt) {
	edit := treeEdit{kind: Delete, splices: [2]splice{{old, with}}}
	if len(with) > 0 {
		edit.kind, edit.subject = Replace, with[0]
	}
	e.menu.add(e.blamed[old]+price, edit)
}

// alter offers a changed copy of a statement.
func (e *treeEditor) alter(price float64, s *pseudo.Stmt, change func(*pseudo.Stmt)) {
	if e.menu.wants(e.blamed[s] + price) {
		e.replace(price, s, changed(s, change))
	}
}

func (e *treeEditor) changeStatement(at pseudo.Site) {
	s := at.Stmt
	e.replace(3+2*math.Log2(float64(1+len(s.Body)+len(s.Else))), s)
	switch words := e.in(at.Scope); s.Op {
	case pseudo.Act, pseudo.Travel:
		for op, phrases := range [...][]phrase{pseudo.Act: words.actions, pseudo.Travel: words.travels} {
			for _, p := range phrases {
				if p.fresh == nil {
					e.alter(unlike(s.A, p), s, func(s *pseudo.Stmt) { s.Op, s.A = pseudo.StmtOp(op), p.Operand })
				}
			}
		}
	case pseudo.Next, pseudo.Previous, pseudo.First, pseudo.Last, pseudo.Assign, pseudo.Break, pseudo.Continue, pseudo.Stop:
		for _, other := range e.controls(at) {
			price := 4.0
			if other.Op != s.Op && other.Var != s.Var {
				price = 7
			}
			e.alter(price, s, func(s *pseudo.Stmt) { s.Op, s.Var, s.From, s.Name = other.Op, other.Var, other.From, other.Name })
		}
	default:
		reorderings(s.Binders, func(price float64, binders []pseudo.Binder) {
			e.alter(price, s, func(s *pseudo.Stmt) { s.Binders = binders })
		})
	}
}

// reorderings turns each binder round, and exchanges each with the next.
func reorderings(binders []pseudo.Binder, yield func(float64, []pseudo.Binder)) {
	for i := range binders {
		turned := slices.Clone(binders)
		turned[i].Down = !turned[i].Down
		yield(4.5, turned)
		if i > 0 {
			exchanged := slices.Clone(binders)
			exchanged[i-1], exchanged[i] = exchanged[i], exchanged[i-1]
			yield(5.5, exchanged)
		}
	}
}

// recast changes how often a body runs: once, for each match, or while there is one.
func (e *treeEditor) recast(at pseudo.Site) {
	s := at.Stmt
	if compound(s) {
		e.replace(6, s, s.Body...)
		e.replace(7, s, s, s.Clone())
	}
	search := s.Cond
	if s.Op == pseudo.For && !s.Once {
		search = &pseudo.Cond{Op: pseudo.Some, Binders: s.Binders, Subs: []*pseudo.Cond{pseudo.All(s.Cond.Conjuncts()...)}}
	}
	if s.Else != nil {
		e.alter(5, s, func(s *pseudo.Stmt) { s.Else = nil })
		return
	}
	if search == nil || s.Op == pseudo.Repeat || s.Op == pseudo.Find {
		return
	}
	for _, op := range []pseudo.StmtOp{pseudo.If, pseudo.While} {
		if op != s.Op {
			e.alter(4, s, func(s *pseudo.Stmt) { s.Op, s.Binders, s.Cond = op, nil, search })
		}
	}
	if s.Op != pseudo.For && search.Op == pseudo.Some {
		e.alter(4, s, func(s *pseudo.Stmt) { s.Op, s.Binders, s.Cond = pseudo.For, search.Binders, search.Subs[0] })
	}
}

// controls lists the statements that move a variable or leave a loop.
func (e *treeEditor) controls(at pseudo.Site) []pseudo.Stmt {
	list := []pseudo.Stmt{{Op: pseudo.Stop}}
	if at.InLoop {
		list = append(list, pseudo.Stmt{Op: pseudo.Break}, pseudo.Stmt{Op: pseudo.Continue})
	}
	for _, around := range at.Named {
		if list = append(list, pseudo.Stmt{Op: pseudo.Break, Name: around.Name}); around.Op != pseudo.Section {
			list = append(list, pseudo.Stmt{Op: pseudo.Continue, Name: around.Name})
		}
	}
	for _, v := range at.Scope {
		if !slices.Contains(e.declared, v) {
			continue
		}
		for op := pseudo.Next; op <= pseudo.Last; op++ {
			list = append(list, pseudo.Stmt{Op: op, Var: v})
		}
		for _, from := range e.terms(at.Scope, e.typeOf(v)) {
			if from != v && (!from.IsVar() || e.typeOf(from) == e.typeOf(v)) {
				list = append(list, pseudo.Stmt{Op: pseudo.Assign, Var: v, From: from})
			}
		}
	}
	return list
}

// statements yields the statements that can be written at a site, each with a
// function that builds it. A find is of use only where more will follow.
func (e *treeEditor) statements(at pseudo.Site, finds bool, yield func(float64, func() *pseudo.Stmt)) {
	words := e.in(at.Scope)
	for _, p := range words.travels {
		yield(1+p.price, func() *pseudo.Stmt { return &pseudo.Stmt{Op: pseudo.Travel, A: p.Operand} })
	}
	for _, p := range words.actions {
		act := func() *pseudo.Stmt { return &pseudo.Stmt{Op: pseudo.Act, A: p.Operand} }
		if p.fresh == nil {
			yield(2+p.price, act)
			continue
		}
		yield(3+p.price, func() *pseudo.Stmt {
			return &pseudo.Stmt{Op: pseudo.If, Cond: pseudo.Exists(pseudo.Is(p.Operand), p.fresh...), Body: pseudo.Block{act()}}
		})
		yield(4+p.price, func() *pseudo.Stmt {
			return &pseudo.Stmt{Op: pseudo.For, Binders: pseudo.Up(p.fresh...), Cond: pseudo.Is(p.Operand), Body: pseudo.Block{act()}}
		})
	}
	controls := e.controls(at)
	for _, s := range controls {
		yield(2+math.Log2(float64(2+len(controls))), func() *pseudo.Stmt { return &s })
	}
	for _, p := range words.tests {
		if finds && p.fresh != nil && p.View != ram.Can {
			yield(1+p.price, func() *pseudo.Stmt {
				return &pseudo.Stmt{Op: pseudo.Find, Cond: pseudo.Exists(pseudo.Is(p.Operand), p.fresh...)}
			})
		}
	}
}
