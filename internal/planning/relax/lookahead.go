package relax

import (
	"cmp"
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Lookahead turns the relaxed plan of a state into real steps, as far as that goes (after Vidal,
// ICAPS 2004). It takes the goals one at a time, the cheapest first. To make a fact true, it takes any action
// that does so at once, or else a route or a haul, or else first makes the preconditions of the relaxed plan's achiever.
type Lookahead struct {
	*Evaluator
	space   *state.Space
	path    []explore.Step
	attempt []explore.Step // the path of the first goal that failed
	making  []bool         // by fact
	until   int64          // the work at which it gives up
	open    []int32
	depends []int // by FuncID: on how many functions it does

	hops      []hop
	reached   []int // by fact: the latest search for a route that met it
	search    int
	refilling bool
	hauling   *hauling // nil outside a haul
}

// NewLookahead is for a task that was grounded ForPlanning, and the space whose states the evaluator reads.
func (e *Evaluator) NewLookahead(space *state.Space) *Lookahead {
	n := e.facts.Len()
	return &Lookahead{Evaluator: e, space: space, making: make([]bool, n), reached: make([]int, n), depends: dependence(space.Instance.Domain)}
}

// dependence counts, for each function, those that the actions which change it read, and so on down.
func dependence(d *pointers.Domain) (counts []int) {
	reads := make([][]pointers.FuncID, len(d.Functions))
	for i := range d.Schemas {
		for atom := range d.Schemas[i].Pre.Atoms() {
			for _, e := range d.Schemas[i].Effects {
				if e.Op != pointers.Delete && !d.Static(atom.Func) {
					reads[e.Atom.Func] = append(reads[e.Atom.Func], atom.Func)
				}
			}
		}
	}
	for f := range pointers.FuncID(len(reads)) {
		found := []pointers.FuncID{f}
		for i := 0; i < len(found); i++ { // the list grows
			for _, g := range reads[found[i]] {
				if !slices.Contains(found, g) {
					found = append(found, g)
				}
			}
		}
		counts = append(counts, len(found))
	}
	return counts
}

// Path appends steps from the state of which FF was last computed: those for each goal that could be met
// at no loss of others, or if there is none, those that were taken toward one. The space ends where it began.
func (l *Lookahead) Path(steps []explore.Step) []explore.Step {
	l.path, l.until = l.path[:0], l.work+lookaheadShare*int64(l.Size())+leastLookahead
	l.attempt = l.attempt[:0]
	l.meetGoals()
	if len(l.path) == 0 {
		return append(steps, l.attempt...)
	}
	steps = append(steps, l.path...)
	l.backTo(0)
	return steps
}

// meetGoals takes back the steps for each goal that it fails to gain.
func (l *Lookahead) meetGoals() {
	l.open = slices.DeleteFunc(append(l.open[:0], l.goals...), func(fact int32) bool { return l.labels[fact].cost == 0 })
	slices.SortStableFunc(l.open, l.byCost)
	unmet := l.space.Unmet()
	for _, goal := range l.open {
		if l.work > l.until {
			return
		}
		before := len(l.path)
		made := l.make(goal)
		if len(l.path) == before {
			continue
		}
		l.work += workPerLookup * int64(min(len(l.goals), len(l.comparisons))) // Unmet reads the goal's comparisons
		if left := l.space.Unmet(); made && left < unmet {
			unmet = left
			continue
		}
		if len(l.attempt) == 0 {
			l.attempt = append(l.attempt, l.path...)
		}
		l.backTo(before)
	}
}

func (l *Lookahead) byCost(a, b int32) int { return cmp.Compare(l.labels[a].cost, l.labels[b].cost) }

func (l *Lookahead) backTo(length int) {
	for range l.path[length:] {
		l.space.Undo()
	}
	l.path = l.path[:length]
}

// make tries to make a fact true, and keeps the steps that it took either way.
func (l *Lookahead) make(fact int32) bool {
	if l.holds(fact) {
		return true
	}
	if l.making[fact] || l.work > l.until {
		return false
	}
	l.making[fact] = true
	defer func() { l.making[fact] = false }()
	if i, compares := l.comparisonOf[fact]; compares {
		return l.meet(&l.comparisons[i])
	}
	if l.achieveAtOnce(fact) || l.travel(fact) || l.haul(fact) {
		return true
	}
	supporter := l.labels[fact]
	if supporter.cost == 0 || supporter.cost == unreached {
		return false
	}
	return l.prepare(supporter.group, func() bool { return l.holds(fact) || l.achieveAtOnce(fact) })
}

// prepare makes a group's facts until done says that it has served. Making
// one may undo another, so there are two rounds.
func (l *Lookahead) prepare(group int32, done func() bool) bool {
	needs := l.inOrder(l.needs.at(group))
	for _, need := range slices.Concat(needs, needs) {
		before := len(l.path)
		if !l.make(need) {
			return false
		}
		if len(l.path) > before && done() {
			return true
		}
	}
	return false
}

// inOrder puts first the facts whose making is likeliest to undo the others: those of the predicates that
// depend on most, and then the dearest. Among facts of one predicate the cheapest goes first, as among goals.
func (l *Lookahead) inOrder(facts []int32) []int32 {
	dearest := map[int32]int32{}
	for _, fact := range facts {
		dearest[l.head(fact)] = max(dearest[l.head(fact)], l.labels[fact].cost)
	}
	depends := func(fact int32) (most int) {
		if i, compares := l.comparisonOf[fact]; compares {
			for atom := range l.comparisons[i].formula.Atoms() {
				most = max(most, l.depends[atom.Func])
			}
			return most
		}
		return l.depends[l.head(fact)]
	}
	return slices.SortedStableFunc(slices.Values(facts), func(a, b int32) int {
		return cmp.Or(depends(b)-depends(a), cmp.Compare(dearest[l.head(b)], dearest[l.head(a)]), l.byCost(a, b))
	})
}

// perform takes a way's action, after making what it needs.
func (l *Lookahead) perform(w way) bool {
	take := func() bool { return l.take(w) }
	return take() || l.prepare(w.group, take)
}

// meet repeats the best action for a comparison.
func (l *Lookahead) meet(c *comparison) bool {
	r, helps := l.cheapestRepetition(c)
	for ; helps && r.times > 0 && l.work <= l.until; r.times-- {
		if !l.perform(r.way) {
			break
		}
	}
	return l.holds(c.fact)
}

// achieveAtOnce takes an action that applies and gives a fact, if there is one.
func (l *Lookahead) achieveAtOnce(fact int32) bool {
	if supporter := l.labels[fact]; supporter.cost > 0 && supporter.cost != unreached && l.take(supporter.way) {
		return true
	}
	return slices.ContainsFunc(l.waysTo(fact), l.take)
}

// take applies a way's action if it can.
func (l *Lookahead) take(w way) bool {
	if w.action == noAction {
		return false
	}
	for _, need := range l.needs.at(w.group) {
		if !l.holds(need) {
			return false
		}
	}
	l.work += workPerTrial
	step, applies := l.space.Step(l.Actions.Action(w.action))
	if applies {
		l.space.Apply(step)
		l.path = append(l.path, step)
	}
	return applies
}

// holds looks a fact up in the space's state.
func (l *Lookahead) holds(fact int32) bool {
	l.work += workPerLookup
	head, objects := l.facts.At(fact)
	if head >= l.firstMove {
		return l.comparisons[l.comparisonOf[fact]].gap(l.state).met
	}
	if head < 0 {
		return l.hasWantedValue(fact)
	}
	l.args = state.Ints(l.args[:0], objects)
	return l.state.Relation(pointers.FuncID(head)).Holds(l.args)
}
