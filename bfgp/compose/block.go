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

// aim says how a block chooses among the objects that fit its condition.
type aim uint8

const (
	anyMatch    aim = iota // the first
	nearForGoal            // the first open goal, then the least travel for it
	nearest                // the least travel over all open goals
	here                   // only where the first leg needs no travel
)

// block is a rule: while goal is wanted and false and conds hold, do the first
// run steps. The others are what the block is working toward. Blocks are
// immutable and interned, so equal blocks are one pointer.
type block struct {
	vars  []pointers.Variable
	goal  *literal // nil for a chore
	conds []literal
	steps []step
	run   int
	aim   aim
	// rechoose picks the targets of later travel only when it is due, by distance.
	rechoose bool

	id    int
	rest  *block // what remains after the first leg, if that is known
	shape *shape
}

// ends lists, for each leg, how many steps are done after it.
func (b *block) ends() []int {
	var ends []int
	for i, s := range b.steps {
		if s.ends {
			ends = append(ends, i+1)
		}
	}
	return ends
}

// legs is how far the block is from its goal.
func (b *block) legs() int { return len(b.ends()) }

func byLegs(a, b *block) int { return a.legs() - b.legs() }

// completes reports whether running the block achieves its goal.
func (b *block) completes() bool { return b.goal != nil && b.run == len(b.steps) }

func (b *block) goalVars() varSet {
	if b.goal == nil {
		return 0
	}
	return b.goal.vars()
}

// skipped counts the leading travel steps that aiming here turns into conditions.
func (b *block) skipped() int {
	if b.aim != here {
		return 0
	}
	return b.ends()[0] - 1
}

// executed lists the steps that the program takes.
func (b *block) executed() []step { return b.steps[b.skipped():b.run] }

func (t *theory) typeOf(vars []pointers.Variable, term pointers.Term) pointers.TypeID {
	if term.IsVar() {
		return vars[term].Type
	}
	return t.domain.Constants[term.Object()].Type
}

// effects lists what a step makes true and false, leaving travel aside.
func (t *theory) effects(s step) []literal {
	if s.travels() {
		return nil
	}
	return instantiate(t.schemas[s.Schema].gives, s.Args)
}

func instantiate(over []literal, args []pointers.Term) []literal {
	out := make([]literal, len(over))
	for i, l := range over {
		out[i] = renaming(func(v pointers.Term) pointers.Term { return args[v] }).literal(l)
	}
	return out
}

// consumes reports whether c is false after the steps.
func (t *theory) consumes(steps []step, c literal) bool {
	gone := false
	for _, s := range steps {
		for _, effect := range t.effects(s) {
			gone = effect.equal(c.not()) || gone && !effect.equal(c)
		}
	}
	return gone
}

// finish brings a freshly lifted block into its normal form. It returns nil if
// the block has too many variables.
func (t *theory) finish(b block) *block {
	b = b.renumbered()
	if len(b.vars) > maxVars {
		return nil
	}
	for folded := true; folded; {
		b, folded = t.fold(b)
	}
	for _, s := range b.steps {
		if s.travels() && t.obstacles(s.Func) {
			b.conds = append(b.conds, literal{Operand: ram.Read(ram.Reachable, s.Func, s.Args...), caution: true})
		}
	}
	if b.steps[0].travels() {
		b.aim = nearForGoal
	}
	b.rechoose = len(b.choices()) > 0
	b = b.renumbered()
	return &b
}

// fold merges one variable into another that meets all of its conditions
// anyway, so that the block does not look for the same thing twice.
func (t *theory) fold(b block) (block, bool) {
	pinned := b.goalVars() // and places, which are better chosen by distance
	for _, s := range b.steps {
		if s.travels() {
			pinned |= setOf([]pointers.Term{t.place(s)})
		}
	}
	for v := pointers.Var(len(b.vars) - 1); v >= 0; v-- {
		for u := range pointers.Var(len(b.vars)) {
			if u == v || pinned.has(v) || !t.domain.IsA(b.vars[u].Type, b.vars[v].Type) {
				continue
			}
			onto := replacing(v, u)
			if b.implies(onto, v) {
				return b.renamed(onto).renumbered(), true
			}
		}
	}
	return b, false
}

func replacing(v, u pointers.Term) renaming {
	return func(x pointers.Term) pointers.Term {
		if x == v {
			return u
		}
		return x
	}
}

// implies reports whether v has conditions, and the renaming turns each into one that the block has.
func (b *block) implies(r renaming, v pointers.Term) bool {
	found := false
	for _, c := range b.conds {
		if c.vars().has(v) {
			if !slices.ContainsFunc(b.conds, r.literal(c).equal) {
				return false
			}
			found = true
		}
	}
	return found
}

func (b block) renamed(r renaming) block {
	if b.goal != nil {
		goal := r.literal(*b.goal)
		b.goal = &goal
	}
	b.steps = slices.Clone(b.steps)
	for i, s := range b.steps {
		b.steps[i].Operand, b.steps[i].supplies = r.operand(s.Operand), nil
		for _, l := range s.supplies {
			b.steps[i].supplies = append(b.steps[i].supplies, r.literal(l))
		}
	}
	b.conds = slices.Clone(b.conds)
	for i, c := range b.conds {
		b.conds[i] = r.literal(c)
	}
	return b
}

// renumbered numbers the variables as they first occur and sorts the
// conditions, so that blocks that differ only in those ways become equal.
func (b block) renumbered() block {
	var vars []pointers.Variable
	numbers, old := map[pointers.Term]pointers.Term{}, b.vars
	b = b.renamed(func(v pointers.Term) pointers.Term {
		if _, known := numbers[v]; !known {
			numbers[v], vars = pointers.Var(len(vars)), append(vars, old[v])
		}
		return numbers[v]
	})
	b.vars = vars
	for _, c := range b.conds {
		if c.isEquality() && c.Args[0] < c.Args[1] {
			slices.Reverse(c.Args)
		}
	}
	slices.SortStableFunc(b.conds, func(x, y literal) int { return cmp.Compare(x.key(), y.key()) })
	b.conds = slices.CompactFunc(b.conds, literal.equal)
	return b
}

func (b *block) key() string {
	var key strings.Builder
	fmt.Fprint(&key, b.run, b.aim, b.rechoose)
	if b.goal != nil {
		key.WriteString(b.goal.key())
	}
	for _, v := range b.vars {
		fmt.Fprint(&key, ":", v.Type)
	}
	for _, s := range b.steps {
		key.WriteString(";" + literal{Operand: s.Operand}.key())
	}
	for _, c := range b.conds {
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
func (b *block) choices() []choice {
	var choices []choice
	used := b.goalVars()
	for i, s := range b.steps[:b.run] {
		if open := setOf(s.Args) &^ used; i > 0 && i >= b.skipped() && s.travels() && open != 0 {
			choices = append(choices, choice{i, connected(b.conds, open, ^used)})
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
