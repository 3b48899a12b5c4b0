package compose

import (
	"cmp"
	"math"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// efforts estimates how much it takes to make a need: the size of its smallest
// tree of methods, to a few levels. What takes more is likelier to undo the
// rest, so it comes first.
type efforts struct {
	*analysis
	among []*method
	known map[effortKey]float64
}

type effortKey struct{ method, depth int }

func (e efforts) ofNeed(m *method, n need, depth int) float64 {
	switch {
	case n.manner == found:
		return 0
	case n.manner == travelled || depth == 0:
		return 1
	}
	least := math.Inf(1)
	for _, achiever := range e.fitting(e.among, n.literal, m) {
		least = min(least, e.ofMethod(achiever, depth-1))
	}
	return least
}

func (e efforts) ofMethod(m *method, depth int) float64 {
	key := effortKey{m.id, depth}
	if _, known := e.known[key]; !known {
		total := 1.0
		for _, n := range m.needs {
			total += e.ofNeed(m, n, depth)
		}
		e.known[key] = total
	}
	return e.known[key]
}

// The stages of a method.
const (
	checking   = iota // what has to hold already, so that it fails before it has done anything
	making            // the most effort first
	topping           // levels and numbers, which the makes before may change
	moving            // which all else would undo
	confirming        // what the makes bring along
)

// ordered returns a method with its needs in the order of those stages.
func (e efforts) ordered(m *method) *method {
	stage := func(n need) int {
		c := e.conditionOf(n.Func)
		switch {
		case n.manner == found && n.late:
			return confirming
		case n.manner == found:
			return checking
		case n.manner == travelled || e.isBlockable(m, n.literal) || e.isPlace(m, n.literal) && e.ofNeed(m, n, effortDepth) <= 1:
			return moving
		case c != nil && c.level != nil:
			return topping
		}
		return making
	}
	edited := *m
	edited.needs = slices.Clone(m.needs)
	slices.SortStableFunc(edited.needs, func(x, y need) int {
		return cmp.Or(stage(x)-stage(y),
			cmp.Compare(e.ofNeed(m, y, effortDepth), e.ofNeed(m, x, effortDepth)),
			len(y.Args)-len(x.Args))
	})
	for i := range edited.needs {
		n := edited.needs[i]
		undone := slices.IndexFunc(edited.needs[:i], func(earlier need) bool {
			return n.isMade() && earlier.isMade() && stage(n) != topping && e.threat(m, n, earlier) > e.threat(m, earlier, n)
		})
		if undone >= 0 {
			edited.needs = moved(edited.needs, i, undone)
		}
	}
	return &edited
}

// threat is how sure it is that making one need of a method undoes another.
type threat int

const (
	noThreat threat = iota
	possible        // some method takes what the other is about somewhere else
	certain         // every method may undo it, by its action or by that of a need
)

func (e efforts) threat(m *method, n, other need) threat {
	var always func(of *method, l, use literal, depth int) bool
	always = func(of *method, l, use literal, depth int) bool {
		achievers := e.fitting(e.among, l, of)
		spares := func(achiever *method) bool {
			byAction := slices.ContainsFunc(e.switches(achiever), func(effect literal) bool {
				return mayBe(sketched(effect, achiever.head, use), other.not())
			})
			return !byAction && (depth == 0 || !slices.ContainsFunc(achiever.needs, func(sub need) bool {
				return sub.isMade() && always(achiever, sub.literal, sketched(sub.literal, achiever.head, use), depth-1)
			}))
		}
		return achievers != nil && !slices.ContainsFunc(achievers, spares)
	}
	displaces := func(achiever *method) bool {
		return slices.ContainsFunc(achiever.needs, func(sub need) bool {
			wanted := sketched(sub.literal, achiever.head, n.literal)
			i := soleDifference(wanted, other.literal)
			return sub.manner != found && i > 0 && wanted.sameKind(other.literal) && e.stats.starts(wanted) && e.stats.unique[wanted.Func][i]
		})
	}
	switch {
	case always(m, n.literal, n.literal, 1):
		return certain
	case slices.ContainsFunc(e.fitting(e.among, n.literal, m), displaces):
		return possible
	}
	return noThreat
}

// sketched is carried, with a blank for each variable that the head does not have.
func sketched(l, head, use literal) literal {
	return renaming(func(v pointers.Term) pointers.Term {
		if i := slices.Index(head.Args, v); i >= 0 {
			return use.Args[i]
		}
		return syntax.Blank
	}).literal(l)
}

func mayBe(sketch, l literal) bool {
	return sketch.sameKind(l) && slices.EqualFunc(sketch.Args, l.Args, func(s, t pointers.Term) bool { return s == t || s == syntax.Blank })
}

// isPlace reports whether a literal says where a mover is.
func (a *analysis) isPlace(m *method, l literal) bool {
	return slices.ContainsFunc(a.fitting(a.achievers(l), l, m), func(achiever *method) bool { return a.moveOf(achiever) != nil })
}

// isBlockable reports whether places may stand in that mover's way.
func (a *analysis) isBlockable(m *method, l literal) bool {
	return slices.ContainsFunc(a.fitting(a.achievers(l), l, m), a.blocks)
}
