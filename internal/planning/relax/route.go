package relax

import (
	"slices"

	"bfgp/pointers"
)

// hop is a way from one atom of a predicate to another, on a route that is searched from its end.
type hop struct {
	way
	from int32 // a fact
	next int   // the hop after it, or −1
}

// travel makes a fact by a chain of actions that each lack only the atom that the one before gives, as in
// driving. Once a vehicle has moved, the relaxed plan's own routes start from where it no longer is.
func (l *Lookahead) travel(fact int32) bool {
	route := l.route(fact)
	if len(route) > 0 && l.refill(route[0]) {
		route = l.route(fact)
	}
	for _, w := range route {
		if !l.perform(w) {
			return false
		}
	}
	return l.holds(fact)
}

// route is a breadth-first search backward from a fact. It returns nil if it finds none.
func (l *Lookahead) route(fact int32) (route []way) {
	l.search++
	l.reached[fact], l.hops = l.search, append(l.hops[:0], hop{from: fact, next: -1})
	for i := 0; i < len(l.hops) && l.work <= l.until; i++ {
		for _, w := range l.waysTo(l.hops[i].from) {
			from, applies, links := l.link(w, l.head(fact))
			if applies {
				for route = append(route, w); i > 0; i = l.hops[i].next {
					route = append(route, l.hops[i].way)
				}
				return route
			}
			if links && l.reached[from] != l.search {
				l.reached[from], l.hops = l.search, append(l.hops, hop{w, from, i})
			}
		}
	}
	return nil
}

// link says whether all that an action needs holds, or else all but one atom of some predicate.
func (l *Lookahead) link(w way, predicate int32) (from int32, applies, links bool) {
	if w.action == noAction || l.disturbsHaul(w.action) {
		return 0, false, false
	}
	for _, need := range l.needs.at(w.group) {
		if l.holds(need) {
			continue
		}
		if links || l.head(need) != predicate {
			return 0, false, false
		}
		from, links = need, true
	}
	return from, !links, links
}

// refill tops up a resource that an action uses, if half of it is gone and the relaxed plan may use up the rest. The
// relaxation sees no need until it is empty, and then the way to a refill may be barred. It reports whether it has.
func (l *Lookahead) refill(use way) bool {
	for _, need := range l.needs.at(use.group) {
		i, compares := l.comparisonOf[need]
		if !compares || l.refilling {
			continue
		}
		for _, rule := range l.waysTo(need) {
			source := l.labels[l.needs.at(rule.group)[0]]
			if source.cost != unreached && l.runsLow(&l.comparisons[i], use, source.way) && l.detour(source.way) {
				return true
			}
		}
	}
	return false
}

// runsLow is the test of refill, for a comparison that holds and an action that may restore its slack.
func (l *Lookahead) runsLow(c *comparison, use, source way) bool {
	schema, _ := l.Actions.At(source.action)
	effects := l.state.Instance.Domain.Schemas[schema].Effects
	if !slices.ContainsFunc(effects, func(e pointers.Effect) bool { return e.Op == pointers.Assign }) {
		return false
	}
	slack, used, full := c.gap(l.state).size, l.gapAfter(c, use.action), l.gapAfter(c, source.action)
	mayRunOut := !used.met || (slack-used.size)*float64(l.length) > slack
	halfGone := full.met && full.size > 2*slack
	return mayRunOut && halfGone
}

// detour performs a refill, or else does nothing.
func (l *Lookahead) detour(w way) (done bool) {
	before := len(l.path)
	l.refilling = true
	done = l.perform(w)
	l.refilling = false
	if !done {
		l.backTo(before)
	}
	return done
}
