package repair

import (
	"math"
	"slices"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// treeEditor offers the edits of one draft.
type treeEditor struct {
	*treeForm
	menu     *menu[treeEdit]
	blamed   map[*syntax.Stmt]float64 // the price of an edit at each statement
	declared []pointers.Term          // the variables that the program moves itself
	gaps     []gap
}

func (f *treeForm) edits(body syntax.Block, b *blame, m *menu[treeEdit]) {
	e := &treeEditor{treeForm: f, menu: m}
	sites := slices.Collect(body.Walk())
	for _, at := range sites {
		if at.Cond == nil && at.Stmt.Op == syntax.Declare {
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
	e.spreadBlame(body, b)
	e.findGaps(sites)
	for _, at := range sites {
		switch {
		case e.blamed[at.Stmt] > m.high || at.HasHole():
		case at.Cond != nil:
			e.changeNode(at)
		case at.Stmt.Op.Kind().Defines:
			e.changeDefinition(at)
			e.guard(at)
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

// spreadBlame gives each statement the price of its most suspect line.
func (e *treeEditor) spreadBlame(body syntax.Block, b *blame) {
	extra := 0.0
	if e.holes {
		extra = besideHolesBits
	}
	closed := e.withBody(e.close(body))
	_, origins, _ := lower.Mapped(closed) // it has run
	prices := map[*syntax.Stmt]float64{}
	for line, origin := range origins.Lines {
		if known, ok := prices[origin.Stmt]; !ok || b.price(line) < known {
			prices[origin.Stmt] = b.price(line)
		}
	}
	// Closing keeps the order of statements, and drops only holes. One with no line of its own goes by its neighbour.
	kept := slices.Collect(closed.Body.Each)
	e.blamed = map[*syntax.Stmt]float64{}
	price := unloweredBits
	for s := range body.Each {
		if len(kept) > 0 && kept[0].Op == s.Op && kept[0].Line == s.Line {
			if own, ok := prices[kept[0]]; ok {
				price = own
			}
			kept = kept[1:]
		}
		e.blamed[s] = price + extra
	}
	for _, s := range body {
		// A definition may have no lines, and a method's statements also shape the search for its choices
		// and routes. The place before the first of them is the end of the main program.
		if s.Op.Kind().Defines {
			e.blamed[s] = min(e.blamed[s], prices[nil]+extra, definitionBits+extra)
		}
		if roleIn(s) == aHead {
			for inner := range s.Body.Each {
				e.blamed[inner] = min(e.blamed[inner], definitionBits+extra)
			}
		}
	}
}

// replace offers statements in the place of one.
func (e *treeEditor) replace(price float64, old *syntax.Stmt, with ...*syntax.Stmt) {
	edit := treeEdit{kind: Delete, splices: [2]splice{{old, with}}}
	if len(with) > 0 {
		edit.kind, edit.subject = Replace, with[0]
	}
	e.menu.add(e.blamed[old]+price, edit)
}

// alter offers a changed copy of a statement.
func (e *treeEditor) alter(price float64, s *syntax.Stmt, change func(*syntax.Stmt)) {
	if e.menu.wants(e.blamed[s] + price) {
		e.replace(price, s, changed(s, change))
	}
}

func (e *treeEditor) changeStatement(at syntax.Site) {
	s := at.Stmt
	e.replace(deleteStmtBits+deletedBodyBits*math.Log2(float64(1+len(s.Body)+len(s.Else))), s)
	switch kind := s.Op.Kind(); {
	case s.Op == syntax.Act || s.Op == syntax.Travel:
		words := e.in(at.Scope)
		for op, phrases := range [...][]phrase{syntax.Act: words.actions, syntax.Travel: words.travels} {
			for _, p := range phrases {
				if p.fresh == nil {
					e.alter(unlike(s.A, p), s, func(s *syntax.Stmt) { s.Op, s.A = syntax.StmtOp(op), p.Operand })
				}
			}
		}
	case kind.Writes:
		e.changeWrite(at)
	case inMethod(at) && kind.Cond == syntax.Search:
		e.alter(recastBits, s, func(s *syntax.Stmt) { s.Op = syntax.Find + syntax.Choose - s.Op })
	case s.Op == syntax.Let:
	case kind.Moves || kind.Exit || kind.Layout == syntax.WordAlone || s.Op == syntax.Return && s.Cond == nil:
		for _, other := range e.controls(at) {
			price := float64(changeControlBits)
			if other.Op != s.Op && other.Var != s.Var {
				price = otherControlBits
			}
			e.alter(price, s, func(s *syntax.Stmt) { s.Op, s.Var, s.From, s.Name = other.Op, other.Var, other.From, other.Name })
		}
	default:
		reorderings(s.Binders, func(price float64, binders []syntax.Binder) {
			e.alter(price, s, func(s *syntax.Stmt) { s.Binders = binders })
		})
	}
}

// reorderings turns each binder round, and exchanges each with the next.
func reorderings(binders []syntax.Binder, yield func(float64, []syntax.Binder)) {
	for i := range binders {
		turned := slices.Clone(binders)
		turned[i].Down = !turned[i].Down
		yield(turnBinderBits, turned)
		if i > 0 {
			exchanged := slices.Clone(binders)
			exchanged[i-1], exchanged[i] = exchanged[i], exchanged[i-1]
			yield(exchangeBinderBits, exchanged)
		}
	}
}

// recast changes how often a body runs: once, for each match, or while there is one.
func (e *treeEditor) recast(at syntax.Site) {
	s := at.Stmt
	if s.Op.Kind().Body {
		e.replace(unwrapBits, s, s.Body...)
		e.replace(doubleBits, s, s, s.Clone())
	}
	search := s.Cond
	if s.Op == syntax.For && !s.Once {
		search = &syntax.Cond{Op: syntax.Some, Binders: s.Binders, Subs: []*syntax.Cond{syntax.All(s.Cond.Conjuncts()...)}}
	}
	if s.Else != nil {
		e.alter(dropElseBits, s, func(s *syntax.Stmt) { s.Else = nil })
		return
	}
	if search == nil || s.Op.Kind().Reach != syntax.ItsBody {
		return
	}
	for _, op := range []syntax.StmtOp{syntax.If, syntax.While} {
		if op != s.Op {
			e.alter(recastBits, s, func(s *syntax.Stmt) { s.Op, s.Binders, s.Cond = op, nil, search })
		}
	}
	if s.Op != syntax.For && search.Op == syntax.Some {
		e.alter(recastBits, s, func(s *syntax.Stmt) { s.Op, s.Binders, s.Cond = syntax.For, search.Binders, search.Subs[0] })
	}
}

// controls lists the statements that move a variable or leave a loop or a procedure.
func (e *treeEditor) controls(at syntax.Site) []syntax.Stmt {
	list := append([]syntax.Stmt{{Op: syntax.Stop}}, at.Around.Exits()...)
	for _, v := range at.Scope {
		if !slices.Contains(e.declared, v) {
			continue
		}
		for _, op := range []syntax.StmtOp{syntax.Next, syntax.Previous, syntax.First, syntax.Last} {
			list = append(list, syntax.Stmt{Op: op, Var: v})
		}
		for _, from := range e.terms(at.Scope, e.typeOf(v)) {
			if from != v && (!from.IsVar() || e.typeOf(from) == e.typeOf(v)) {
				list = append(list, syntax.Stmt{Op: syntax.Assign, Var: v, From: from})
			}
		}
	}
	return append(list, e.ownControls(at)...)
}

// statements yields the statements that can be written at a site, each with a
// function that builds it. A find is of use only where more will follow.
func (e *treeEditor) statements(at syntax.Site, finds bool, yield func(float64, func() *syntax.Stmt)) {
	words := e.in(at.Scope)
	for _, p := range words.travels {
		yield(travelStmtBits+p.price, func() *syntax.Stmt { return &syntax.Stmt{Op: syntax.Travel, A: p.Operand} })
	}
	for _, p := range words.actions {
		act := func() *syntax.Stmt { return &syntax.Stmt{Op: syntax.Act, A: p.Operand} }
		if p.fresh == nil {
			yield(actionStmtBits+p.price, act)
			continue
		}
		yield(ifSomeStmtBits+p.price, func() *syntax.Stmt {
			return &syntax.Stmt{Op: syntax.If, Cond: syntax.Exists(syntax.Is(p.Operand), p.fresh...), Body: syntax.Block{act()}}
		})
		yield(forEachStmtBits+p.price, func() *syntax.Stmt {
			return &syntax.Stmt{Op: syntax.For, Binders: syntax.Up(p.fresh...), Cond: syntax.Is(p.Operand), Body: syntax.Block{act()}}
		})
	}
	controls := e.controls(at)
	for _, s := range controls {
		yield(controlStmtBits+math.Log2(float64(spareControls+len(controls))), func() *syntax.Stmt { return &s })
	}
	search := syntax.Find
	if inMethod(at) {
		search = syntax.Choose
	}
	for _, p := range words.tests {
		if finds && p.fresh != nil && p.View != ram.Can {
			yield(findStmtBits+p.price, func() *syntax.Stmt {
				return &syntax.Stmt{Op: search, Cond: syntax.Exists(syntax.Is(p.Operand), p.fresh...)}
			})
		}
	}
	e.ownStatements(at, yield)
}
