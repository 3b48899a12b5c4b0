package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bfgp/pointers"
	"bfgp/ram"
)

// step is an action (view Can) or travel to an atom (view State).
type step struct {
	ram.Operand
	// ends is false for the travel that only prepares the next action. An action
	// with its travel is a leg.
	ends     bool
	supplies []literal // what later steps need from this one
}

func (s step) travels() bool { return s.View == ram.State }

// selection says how a rule chooses among the objects that fit its condition.
type selection uint8

const (
	firstMatch     selection = iota // the first in declared order
	nearestForGoal                  // the first open goal, then the least travel for it
	nearest                         // the least travel over all open goals
	withoutTravel                   // only where the first leg needs no travel
)

// rule says: while goal is wanted and false and conds hold, do the first
// run steps. The others are what the rule is working toward. Rules are
// immutable and interned, so equal rules are one pointer.
type rule struct {
	vars      []pointers.Variable
	goal      *literal // nil for a goalless rule
	conds     []literal
	steps     []step
	run       int
	selection selection
	// rechoose picks the targets of later travel only when it is due, by distance.
	rechoose bool
	// rationed runs at most once for each goal that is open at the start: a supply is gathered only as far as it is needed.
	rationed bool

	id    int
	rest  *rule // what remains after the first leg, if that is known
	shape *shape
}

// ends lists, for each leg, how many steps are done after it.
func (r *rule) ends() []int {
	var ends []int
	for i, s := range r.steps {
		if s.ends {
			ends = append(ends, i+1)
		}
	}
	return ends
}

// legs is how far the rule is from its goal.
func (r *rule) legs() int { return len(r.ends()) }

func byLegs(a, b *rule) int { return a.legs() - b.legs() }

// completes reports whether running the rule achieves its goal.
func (r *rule) completes() bool { return r.goal != nil && r.run == len(r.steps) }

func (r *rule) goalVars() varSet {
	if r.goal == nil {
		return 0
	}
	return r.goal.vars()
}

// skipped counts the leading travel steps that selecting withoutTravel turns into conditions.
func (r *rule) skipped() int {
	if r.selection != withoutTravel {
		return 0
	}
	return r.ends()[0] - 1
}

// executed lists the steps that the program takes.
func (r *rule) executed() []step { return r.steps[r.skipped():r.run] }

func (a *analysis) typeOf(vars []pointers.Variable, term pointers.Term) pointers.TypeID {
	if term.IsVar() {
		return vars[term].Type
	}
	return a.domain.Constants[term.Object()].Type
}

// effects lists what a step makes true and false, leaving travel aside.
func (a *analysis) effects(s step) []literal {
	if s.travels() {
		return nil
	}
	return instantiate(a.schemas[s.Schema].gives, s.Args)
}

func instantiate(over []literal, args []pointers.Term) []literal {
	out := make([]literal, len(over))
	for i, l := range over {
		out[i] = renaming(func(v pointers.Term) pointers.Term { return args[v] }).literal(l)
	}
	return out
}

// consumes reports whether c is false after the steps.
func (a *analysis) consumes(steps []step, c literal) bool {
	gone := false
	for _, s := range steps {
		for _, effect := range a.effects(s) {
			gone = effect.equal(c.not()) || gone && !effect.equal(c)
		}
	}
	return gone
}

// normalize brings a freshly regressed rule into its normal form. It returns nil if
// the rule has too many variables.
func (a *analysis) normalize(r rule) *rule {
	r = r.renumbered()
	if len(r.vars) > maxVars {
		return nil
	}
	for folded := true; folded; {
		r, folded = a.fold(r)
	}
	for _, s := range r.steps {
		if s.travels() && a.obstacles(s.Func) {
			r.conds = append(r.conds, literal{Operand: ram.Read(ram.Reachable, s.Func, s.Args...), optional: true})
		}
	}
	if r.steps[0].travels() {
		r.selection = nearestForGoal
	}
	r.rechoose = len(r.choices()) > 0
	r = r.renumbered()
	return &r
}

// fold merges one variable into another that meets all of its conditions
// anyway, so that the rule does not look for the same thing twice.
func (a *analysis) fold(r rule) (rule, bool) {
	pinned := r.goalVars() // and places, which are better chosen by distance
	for _, s := range r.steps {
		if s.travels() {
			pinned |= setOf([]pointers.Term{a.place(s)})
		}
	}
	for v := pointers.Var(len(r.vars) - 1); v >= 0; v-- {
		for u := range pointers.Var(len(r.vars)) {
			if u == v || pinned.has(v) || !a.domain.IsA(r.vars[u].Type, r.vars[v].Type) {
				continue
			}
			onto := replacing(v, u)
			if r.implies(onto, v) {
				return r.renamed(onto).renumbered(), true
			}
		}
	}
	return r, false
}

func replacing(v, u pointers.Term) renaming {
	return func(x pointers.Term) pointers.Term {
		if x == v {
			return u
		}
		return x
	}
}

// implies reports whether v has conditions, and the renaming turns each into one that the rule has.
func (r *rule) implies(rename renaming, v pointers.Term) bool {
	found := false
	for _, c := range r.conds {
		if c.vars().has(v) {
			if !slices.ContainsFunc(r.conds, rename.literal(c).equal) {
				return false
			}
			found = true
		}
	}
	return found
}

func (r rule) renamed(rename renaming) rule {
	if r.goal != nil {
		goal := rename.literal(*r.goal)
		r.goal = &goal
	}
	r.steps = slices.Clone(r.steps)
	for i, s := range r.steps {
		r.steps[i].Operand, r.steps[i].supplies = rename.operand(s.Operand), nil
		for _, l := range s.supplies {
			r.steps[i].supplies = append(r.steps[i].supplies, rename.literal(l))
		}
	}
	r.conds = slices.Clone(r.conds)
	for i, c := range r.conds {
		r.conds[i] = rename.literal(c)
	}
	return r
}

// renumbered numbers the variables as they first occur and sorts the
// conditions, so that rules that differ only in those ways become equal.
func (r rule) renumbered() rule {
	var vars []pointers.Variable
	numbers, old := map[pointers.Term]pointers.Term{}, r.vars
	r = r.renamed(func(v pointers.Term) pointers.Term {
		if _, known := numbers[v]; !known {
			numbers[v], vars = pointers.Var(len(vars)), append(vars, old[v])
		}
		return numbers[v]
	})
	r.vars = vars
	for _, c := range r.conds {
		if c.isEquality() && c.Args[0] < c.Args[1] {
			slices.Reverse(c.Args)
		}
	}
	slices.SortStableFunc(r.conds, func(x, y literal) int { return cmp.Compare(x.key(), y.key()) })
	r.conds = slices.CompactFunc(r.conds, literal.equal)
	return r
}

func (r *rule) key() string {
	var key strings.Builder
	fmt.Fprint(&key, r.run, r.selection, r.rechoose, r.rationed)
	if r.goal != nil {
		key.WriteString(r.goal.key())
	}
	for _, v := range r.vars {
		fmt.Fprint(&key, ":", v.Type)
	}
	for _, s := range r.steps {
		key.WriteString(";" + literal{Operand: s.Operand}.key())
	}
	for _, c := range r.conds {
		key.WriteString("&" + c.key())
	}
	return key.String()
}

// choice is a group of variables that nothing needs before a later travel step.
type choice struct {
	step int
	vars varSet
}

// choices lists what can be left open until each travel step after the first.
func (r *rule) choices() []choice {
	var choices []choice
	used := r.goalVars()
	for i, s := range r.steps[:r.run] {
		laterTravel := i > 0 && i >= r.skipped() && s.travels()
		if open := setOf(s.Args) &^ used; laterTravel && open != 0 {
			choices = append(choices, choice{i, connected(r.conds, open, ^used)})
		}
		used |= setOf(s.Args)
	}
	return choices
}

// connected grows a set of variables along the conditions, within the free ones.
func connected(conds []literal, from, free varSet) varSet {
	for before := varSet(0); before != from; {
		before = from
		for _, c := range conds {
			if vars := c.vars() & free; vars&from != 0 {
				from |= vars
			}
		}
	}
	return from
}
