package query

import (
	"cmp"
	"math/bits"
	"slices"

	"bfgp/pointers"
)

const (
	// beamWidth is how many partial orders of each length are kept. It is enough
	// to be exact for up to five variables.
	beamWidth = 12
	// maxReordered is the width of a set. Longer lists of variables keep their order.
	maxReordered = 64
)

// Estimates steer the order of loops. A wrong one costs time, and never an answer.
type Estimates struct {
	// Objects is the size of a variable's type.
	Objects func(v pointers.Term) float64
	// Outermost lists variables whose loops must come before all others.
	Outermost []pointers.Term
	// Penalty, if set, multiplies the rounds of v's loop when it comes after the bound ones.
	Penalty func(v pointers.Term, bound []pointers.Term) float64
}

// Plan plans a query whose answers may come in any order. It nests the loops so
// that they are expected to take few rounds, by a beam search over join orders.
func Plan(q Query, e Estimates) []Level {
	if len(q.Vars) <= 1 || len(q.Vars) > maxReordered {
		return Nest(q)
	}
	j := &join{Query: &q, Estimates: e}
	j.first = j.setOf(e.Outermost)
	for i := range q.Tests {
		j.open = append(j.open, j.setOf(q.Tests[i].Uses))
	}
	beams := make([][]*prefix, len(q.Vars)+1) // by the number of bound variables
	beams[0] = []*prefix{{tuples: 1}}
	for bound := range q.Vars {
		for _, p := range cheapest(beams[bound]) {
			for _, loop := range j.nextLoops(p.bound) {
				next := j.extend(p, loop)
				beams[next.bound.len()] = append(beams[next.bound.len()], next)
			}
		}
	}
	var loops [][]pointers.Term
	for p := cheapest(beams[len(q.Vars)])[0]; p.outer != nil; p = p.outer {
		loops = append(loops, j.varsOf(p.bound&^p.outer.bound))
	}
	slices.Reverse(loops)
	return q.place(loops)
}

// Order lists the variables of a plan, the outermost first.
func Order(plan []Level) (vars []pointers.Term) {
	for _, level := range plan {
		vars = append(vars, level.Vars...)
	}
	return vars
}

// set holds variables by their places in Query.Vars.
type set uint64

func (s set) len() int            { return bits.OnesCount64(uint64(s)) }
func (s set) within(all set) bool { return s&^all == 0 }

// join is a query whose order is being chosen.
type join struct {
	*Query
	Estimates
	open  []set // by test, the variables that it uses
	first set   // Outermost
}

// prefix is the outer loops of an order.
type prefix struct {
	outer  *prefix // without the innermost of them
	bound  set
	tuples float64 // that pass all tests so far
	rounds float64 // of all the loops
}

func (j *join) setOf(terms []pointers.Term) (s set) {
	for i, v := range j.Vars {
		if slices.Contains(terms, v) {
			s |= 1 << i
		}
	}
	return s
}

func (j *join) varsOf(s set) (vars []pointers.Term) {
	for i, v := range j.Vars {
		if s&(1<<i) != 0 {
			vars = append(vars, v)
		}
	}
	return vars
}

// nextLoops lists the sets of variables that the next loop may bind.
func (j *join) nextLoops(bound set) (loops []set) {
	offer := func(loop set) {
		allowed := j.first.within(bound) || loop.within(j.first)
		if loop != 0 && allowed && !slices.Contains(loops, loop) {
			loops = append(loops, loop)
		}
	}
	for i, open := range j.open {
		if j.Rows && j.Tests[i].Indexed {
			offer(open &^ bound)
		}
	}
	for i := range j.Vars {
		offer(1 << i &^ bound)
	}
	return loops
}

// extend adds an inner loop.
func (j *join) extend(p *prefix, loop set) *prefix {
	vars, bound := j.varsOf(loop), p.bound|loop
	listed, passing := 1.0, 1.0 // shares of the loop's tuples
	for i, open := range j.open {
		t := &j.Tests[i]
		if t.Indexed && open&loop != 0 && open.within(bound) {
			passing *= t.Share
			if j.lists(t, vars) {
				listed = min(listed, t.Share)
			}
		}
	}
	tuples := p.tuples
	for _, v := range vars {
		tuples *= j.Objects(v)
		if j.Penalty != nil {
			listed *= j.Penalty(v, j.varsOf(p.bound))
		}
	}
	// Tests are seldom independent, so a prefix is taken to have a match.
	return &prefix{outer: p, bound: bound, tuples: max(tuples*passing, 1), rounds: p.rounds + p.tuples + tuples*listed}
}

// cheapest keeps the best prefix for each of the best sets of variables.
func cheapest(prefixes []*prefix) (beam []*prefix) {
	slices.SortStableFunc(prefixes, func(a, b *prefix) int { return cmp.Compare(a.rounds+a.tuples, b.rounds+b.tuples) })
	for _, p := range prefixes {
		if len(beam) < beamWidth && !slices.ContainsFunc(beam, func(kept *prefix) bool { return kept.bound == p.bound }) {
			beam = append(beam, p)
		}
	}
	return beam
}
