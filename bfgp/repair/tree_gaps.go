package repair

import (
	"math"
	"slices"

	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

// gap is a place for a statement, beside the one at a site.
type gap struct {
	pseudo.Site
	side  side
	depth int // of that statement
}

type side uint8

const (
	ahead side = iota
	behind
	inside // a body that is empty
)

// findGaps lists the gaps in the order of the text.
func (e *treeEditor) findGaps(sites []pseudo.Site) {
	of := map[*pseudo.Stmt]pseudo.Site{}
	for _, at := range sites {
		if at.Cond == nil {
			of[at.Stmt] = at
		}
	}
	var visit func(b pseudo.Block, depth int)
	visit = func(b pseudo.Block, depth int) {
		for i, s := range b {
			at := of[s]
			e.gaps = append(e.gaps, gap{Site: at, depth: depth})
			if len(s.Body) == 0 && compound(s) {
				inner := at
				inner.Scope, inner.InLoop = slices.Concat(at.Scope, s.Introduces()), at.InLoop || s.Op != pseudo.If && s.Op != pseudo.Section
				e.gaps = append(e.gaps, gap{Site: inner, side: inside, depth: depth})
			}
			visit(s.Body, depth+1)
			visit(s.Else, depth+1)
			if i == len(b)-1 {
				if s.Op == pseudo.Find || s.Op == pseudo.Declare {
					at.Scope = slices.Concat(at.Scope, s.Introduces())
				}
				e.gaps = append(e.gaps, gap{Site: at, side: behind, depth: depth})
			}
		}
	}
	if len(sites) > 0 {
		visit(*sites[0].Block, 0)
	}
}

func (g gap) receive(s *pseudo.Stmt) splice {
	switch g.side {
	case ahead:
		return splice{g.Stmt, pseudo.Block{s, g.Stmt}}
	case behind:
		return splice{g.Stmt, pseudo.Block{g.Stmt, s}}
	default:
		return splice{g.Stmt, pseudo.Block{changed(g.Stmt, func(c *pseudo.Stmt) { c.Body = pseudo.Block{s} })}}
	}
}

func compound(s *pseudo.Stmt) bool {
	return s.Op == pseudo.If || s.Op == pseudo.While || s.Op == pseudo.Repeat || s.Op == pseudo.For || s.Op == pseudo.Section
}

func (e *treeEditor) insertions(i int) {
	g := e.gaps[i]
	e.statements(g.Site, false, func(price float64, write func() *pseudo.Stmt) {
		if price += 3 + e.blamed[g.Stmt]; e.menu.wants(price) {
			s := write()
			e.menu.add(price, treeEdit{kind: Insert, splices: [2]splice{g.receive(s)}, subject: s})
		}
	})
}

// moves offers the statement after gap i in each other gap, dearer with distance.
func (e *treeEditor) moves(i int) {
	from := e.gaps[i]
	if from.side != ahead || from.Stmt.Op == pseudo.Hole {
		return
	}
	s, end := from.Stmt, i+1 // the gap that follows the statement
	for e.gaps[end].depth > from.depth || e.gaps[end].side == inside {
		end++
	}
	needs := uses(s, from.Scope)
	for j, to := range e.gaps {
		distance := max(i-j, j-end)
		price := min(e.blamed[s], e.blamed[to.Stmt]) + 3 + 2*math.Log2(float64(distance))
		missing := func(v pointers.Term) bool { return !slices.Contains(to.Scope, v) }
		if distance <= 0 || !e.menu.wants(price) || slices.ContainsFunc(needs, missing) {
			continue
		}
		// A splice copies the statements above its own, so the deeper one goes second.
		splices := [2]splice{{old: s}, to.receive(changed(s, func(*pseudo.Stmt) {}))}
		if to.depth < from.depth {
			splices[0], splices[1] = splices[1], splices[0]
		}
		e.menu.add(price, treeEdit{kind: Move, splices: splices, subject: s})
	}
}

// uses lists the variables of a scope that a statement mentions at any depth.
func uses(s *pseudo.Stmt, scope []pointers.Term) (used []pointers.Term) {
	for at := range (&pseudo.Tree{Body: pseudo.Block{s}}).Walk() {
		for t := range at.Terms() {
			if slices.Contains(scope, *t) {
				used = append(used, *t)
			}
		}
	}
	return used
}
