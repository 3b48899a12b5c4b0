package compose

import (
	"fmt"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// policy is a candidate program. It is a value: edits return a copy.
type policy struct {
	setup    *rule   // a goalless rule that is repeated first, until it cannot be
	rules    []*rule // by priority
	ordering []precedence
	// sweep visits each goal once, instead of starting over after every rule.
	sweep bool
	procedures
}

// all lists the setup and the other rules.
func (p policy) all() []*rule {
	if p.setup == nil {
		return p.rules
	}
	return append([]*rule{p.setup}, p.rules...)
}

func (p policy) key() string {
	var ids []int
	for _, r := range p.all() {
		ids = append(ids, r.id)
	}
	return fmt.Sprint(ids, p.setup != nil, p.ordering, p.sweep, p.procedures.key())
}

func (p policy) valid() bool { return len(p.rules) <= maxRules && (!p.sweep || sweepable(p.rules)) }

// with returns the policy with other rules, each kept only where it first occurs.
func (p policy) with(lists ...[]*rule) policy {
	p.rules = nil
	for _, r := range slices.Concat(lists...) {
		if r != nil && !slices.Contains(p.rules, r) {
			p.rules = append(p.rules, r)
		}
	}
	return p
}

// inserting puts a rule before position i, taking it from wherever else it is.
func (p policy) inserting(i int, r *rule) policy {
	before := slices.DeleteFunc(slices.Clone(p.rules[:i]), func(other *rule) bool { return other == r })
	return p.with(before, []*rule{r}, p.rules[i:])
}

func (p policy) replacing(i int, rules ...*rule) policy {
	return p.with(p.rules[:i], rules, p.rules[i+1:])
}

// adding puts a rule after the last that is as close to its goal, unless it is there already.
func (p policy) adding(r *rule) policy {
	if r == nil || slices.Contains(p.rules, r) {
		return p
	}
	i := len(p.rules)
	for i > 0 && p.rules[i-1].legs() > r.legs() {
		i--
	}
	return p.inserting(i, r)
}

// phases cuts the list wherever no later rule can make an earlier one fit
// again. That changes no plan, and saves testing the earlier ones.
func (a *analysis) phases(p policy) [][]*rule {
	var phases [][]*rule
	reach := 0 // the last rule that may enable one seen so far
	for i, r := range p.rules {
		if i == 0 || i > reach {
			phases = append(phases, nil)
		}
		phases[len(phases)-1] = append(phases[len(phases)-1], r)
		for j := max(i, reach) + 1; j < len(p.rules); j++ {
			if len(p.ordering) > 0 || a.enables(p.rules[j], r) {
				reach = j
			}
		}
	}
	return phases
}

// enables reports whether running the first rule may make a test of the second true.
func (a *analysis) enables(first, second *rule) bool {
	var schemas []pointers.SchemaID
	for _, s := range first.executed() {
		if !s.travels() {
			schemas = append(schemas, s.Schema)
			continue
		}
		for _, move := range a.moves[s.Func] {
			schemas = append(schemas, move.Schema)
		}
	}
	return slices.ContainsFunc(a.shapeOf(second).tests, func(test literal) bool {
		return slices.ContainsFunc(schemas, func(s pointers.SchemaID) bool { return a.affects(s, test) })
	})
}

func (a *analysis) affects(id pointers.SchemaID, test literal) bool {
	s := &a.schemas[id]
	switch {
	case test.View == ram.Can:
		return true
	case test.rel != 0:
		return len(s.updates) > 0
	case test.View == ram.Reachable:
		// Moves along a fixed map never bring more within reach.
		return slices.ContainsFunc(a.moves[test.Func], func(m pointers.Move) bool {
			return slices.ContainsFunc(a.schemas[m.Schema].needs, func(need literal) bool {
				own := need.View == ram.State && need.Func == test.Func && s.move != nil
				return !own && a.mayMakeTrue(s, need)
			})
		})
	default:
		return a.mayMakeTrue(s, test)
	}
}

func (a *analysis) mayMakeTrue(s *schema, l literal) bool {
	return s.mayGive(l) || a.changes(l) && a.domain.Derived(l.Func)
}
