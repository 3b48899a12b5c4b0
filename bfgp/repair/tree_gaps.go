package repair

import (
	"math"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// gap is a place for a statement, beside the one at a site.
type gap struct {
	syntax.Site
	side side
}

type side uint8

const (
	ahead side = iota
	behind
	inside // a body that is empty
)

// findGaps lists the gaps in the order of the text.
func (e *treeEditor) findGaps(sites []syntax.Site) {
	var open []gap // behind the last statements of blocks, until all that is in them has been passed
	closeDownTo := func(depth int) {
		for len(open) > 0 && open[len(open)-1].Depth >= depth {
			e.gaps, open = append(e.gaps, open[len(open)-1]), open[:len(open)-1]
		}
	}
	for _, at := range sites {
		if at.Cond != nil {
			continue
		}
		closeDownTo(at.Depth)
		e.gaps = append(e.gaps, gap{at, ahead})
		if at.Stmt.Op.Kind().Body && len(at.Stmt.Body) == 0 {
			e.gaps = append(e.gaps, gap{at.Inside(), inside})
		}
		if at.Index == len(*at.Block)-1 {
			open = append(open, gap{at.After(), behind})
		}
	}
	closeDownTo(0)
}

// followsDefinition reports whether a gap is, to the main program, the same place as an earlier one.
func (g gap) followsDefinition() bool {
	if g.side == ahead {
		return g.Index > 0 && (*g.Block)[g.Index-1].Op.Kind().Defines
	}
	return g.side == behind && g.Stmt.Op.Kind().Defines
}

// takes reports whether moving a statement to a gap may change anything. Of definitions, only methods have an order.
func (g gap) takes(s *syntax.Stmt) bool {
	if s.Op.Kind().Defines {
		return roleIn(s) == aHead && roleIn(g.Stmt) == aHead && g.side != inside
	}
	return !g.followsDefinition()
}

func (g gap) receive(s *syntax.Stmt) splice {
	switch g.side {
	case ahead:
		return splice{g.Stmt, syntax.Block{s, g.Stmt}}
	case behind:
		return splice{g.Stmt, syntax.Block{g.Stmt, s}}
	default:
		return splice{g.Stmt, syntax.Block{changed(g.Stmt, func(c *syntax.Stmt) { c.Body = syntax.Block{s} })}}
	}
}

func (e *treeEditor) insertions(i int) {
	g := e.gaps[i]
	if g.followsDefinition() {
		return
	}
	e.statements(g.Site, false, func(price float64, write func() *syntax.Stmt) {
		price += insertStmtBits + e.blamed[g.Stmt]
		if e.menu.wants(price) {
			s := write()
			e.menu.add(price, treeEdit{kind: Insert, splices: [2]splice{g.receive(s)}, subject: s})
		}
	})
}

// moves offers the statement after gap i in each other gap, dearer with distance.
func (e *treeEditor) moves(i int) {
	from := e.gaps[i]
	if from.side != ahead || from.Stmt.Op == syntax.Hole {
		return
	}
	s, end := from.Stmt, i+1 // the gap that follows the statement
	for e.gaps[end].Depth > from.Depth || e.gaps[end].side == inside {
		end++
	}
	needs := slices.DeleteFunc(slices.Clone(from.Scope), func(v pointers.Term) bool { return !(syntax.Block{s}).Mentions(v) })
	for j, to := range e.gaps {
		distance := max(i-j, j-end)
		price := min(e.blamed[s], e.blamed[to.Stmt]) + moveStmtBits + farMoveBits*math.Log2(float64(distance))
		missing := func(v pointers.Term) bool { return !slices.Contains(to.Scope, v) }
		if distance <= 0 || !to.takes(s) || !e.menu.wants(price) || slices.ContainsFunc(needs, missing) {
			continue
		}
		// A splice copies the statements above its own, so the deeper one goes second.
		splices := [2]splice{{old: s}, to.receive(changed(s, func(*syntax.Stmt) {}))}
		if to.Depth < from.Depth {
			splices[0], splices[1] = splices[1], splices[0]
		}
		e.menu.add(price, treeEdit{kind: Move, splices: splices, subject: s})
	}
}
