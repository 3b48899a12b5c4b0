package pseudo_test

import (
	"fmt"
	"maps"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// sugarState is what the oracle keeps for all that package expand rewrites.
type sugarState struct {
	sugared bool
	blanks  map[pointers.Term]bool
	making  []string
	attempt *attempt // nil outside methods
	floor   int      // the stretches that were open when a method made a call

	rechosen, deepened, remade, banned int
}

// attempt is a method under way.
type attempt struct {
	method  *syntax.Stmt
	goal    *syntax.Cond // on objects
	guesses int          // that may yet be nested
	refused bool         // one more might have helped
}

func (o *oracle) save() savepoint { return savepoint{o.in, maps.Clone(o.marks), slices.Clone(o.plan)} }

func (o *oracle) restore(to savepoint) {
	o.undone += len(o.plan) - len(to.plan)
	o.in, o.marks, o.plan = to.in, to.marks, to.plan
}

func (o *oracle) halted() bool { return o.stopped || o.steps < 0 }

func termsOf(head *syntax.Cond) (terms []pointers.Term) {
	for c := range head.Each {
		for t := range c.Terms {
			terms = append(terms, *t)
		}
	}
	return terms
}

// ground copies the head of a method or a make for some objects.
func ground(head *syntax.Cond, objects []pointers.ObjectID) *syntax.Cond {
	head = head.Clone()
	for c := range head.Each {
		for t := range c.Terms {
			*t, objects = pointers.Const(objects[0]), objects[1:]
		}
	}
	return head
}

func (o *oracle) now(head *syntax.Cond) *syntax.Cond { return ground(head, o.objects(termsOf(head))) }

func formOf(head *syntax.Cond) string {
	if head.Op == syntax.Not {
		return "not " + formOf(head.Subs[0])
	}
	return fmt.Sprint(head.Op, head.Name, head.A.Func)
}

// sugaredStatement runs what means something else with blanks, or in a method.
func (o *oracle) sugaredStatement(s *syntax.Stmt) (end signal, done bool) {
	ok := true
	switch {
	case (s.Op == syntax.Declare || s.Once) && slices.ContainsFunc(s.Binders, func(b syntax.Binder) bool { return len(o.members(b.Var)) == 0 }):
		o.abstain() // a count or a key that uses such a variable is a call that does nothing
	case s.Op == syntax.Act:
		ok = o.fills(s.A)
		if ok {
			o.act(ram.Act, s.A)
		}
	case s.Op == syntax.Travel:
		o.act(ram.Travel, s.A)
		ok = o.holds(syntax.Is(s.A))
	case s.Op == syntax.Make:
		o.deepen(o.now(s.Cond))
	case s.Op == syntax.Fail || s.Op == syntax.Return && o.attempt != nil && !o.holds(o.attempt.goal):
		ok = false
	case (s.Op == syntax.Undo || s.Op == syntax.Keep) && len(o.making) > 0 && len(o.stretches) <= o.floor:
		o.abstain()
	default:
		return carryOn, false
	}
	return o.outcomeOf(ok || o.attempt == nil), true
}

func (o *oracle) outcomeOf(ok bool) signal {
	switch {
	case o.halted():
		return stops
	case ok:
		return carryOn
	}
	return fails
}

// apart runs a procedure, which is outside any method that calls it.
func (o *oracle) apart(body syntax.Block) signal {
	attempt, floor := o.attempt, o.floor
	if attempt == nil {
		return o.block(body)
	}
	o.attempt, o.floor = nil, len(o.stretches)
	end := o.block(body)
	if len(o.stretches) != o.floor {
		o.abstain()
	}
	o.attempt, o.floor = attempt, floor
	return end
}

func (o *oracle) deepen(goal *syntax.Cond) {
	for guesses := 0; !o.halted(); guesses++ {
		if refused := o.make(goal, guesses, true); !refused {
			if guesses > 0 && o.holds(goal) {
				o.deepened++
			}
			return
		}
	}
}

// make reports whether it failed, and was refused a guess.
func (o *oracle) make(goal *syntax.Cond, guesses int, moving bool) (refused bool) {
	objects := o.objects(termsOf(goal))
	key := fmt.Sprint(formOf(goal), objects)
	if slices.Contains(o.making, key) {
		return false
	}
	o.making = append(o.making, key)
	defer func() { o.making = o.making[:len(o.making)-1] }()
	for _, m := range o.tree.Body {
		isMethod := m.Op == syntax.Method || m.Op == syntax.Hop
		switch {
		case !isMethod || formOf(m.Cond) != formOf(goal) || !o.fits(m, objects) || o.halted() || o.holds(goal):
		case m.Op == syntax.Method:
			refused = o.try(m, objects, guesses) || refused
		case moving && o.hopsLike(m)[0] == m:
			refused = o.route(o.hopsLike(m), objects, guesses) || refused
		}
	}
	return refused && !o.holds(goal)
}

func (o *oracle) fits(method *syntax.Stmt, objects []pointers.ObjectID) bool {
	for i, object := range objects {
		if !slices.Contains(o.members(method.Binders[i].Var), object) {
			return false
		}
	}
	return true
}

// enter gives a method variables of its own, and returns what puts back the others.
func (o *oracle) enter(method *syntax.Stmt, objects []pointers.ObjectID) (leave func()) {
	at, numbers, attempt := o.at, o.numbers, o.attempt
	o.at, o.numbers = make([]int, len(at)), maps.Clone(numbers)
	for i, object := range objects {
		o.at[method.Binders[i].Var] = slices.Index(o.members(method.Binders[i].Var), object)
	}
	return func() { o.at, o.numbers, o.attempt = at, numbers, attempt }
}

// try runs a method, and reports as make does.
func (o *oracle) try(method *syntax.Stmt, objects []pointers.ObjectID, guesses int) (refused bool) {
	defer o.enter(method, objects)()
	a, before := &attempt{method: method, goal: ground(method.Cond, objects), guesses: guesses}, o.save()
	o.attempt = a
	end := o.block(method.Body)
	if end == stops {
		o.stopped = true
		return false
	}
	if end == fails || !o.holds(a.goal) {
		o.restore(before)
		return a.refused
	}
	return false
}

// choose runs a block that starts with one.
func (o *oracle) choose(b syntax.Block) signal {
	a, search, rest := o.attempt, b[0].Cond, b[1:]
	last := b[len(b)-1] == a.method.Body[len(a.method.Body)-1]
	tests, allowed := o.staticNeeds(search.Bound(), rest), a.guesses
	defer func() { a.guesses = allowed }()
	for _, m := range o.matches(search, tests...) {
		a.guesses = allowed
		if m.guess {
			a.guesses--
		}
		if a.guesses < 0 {
			a.refused = true
			continue
		}
		for _, v := range search.Bound() {
			o.at[v] = m.at[v]
		}
		before, at, numbers := o.save(), slices.Clone(o.at), maps.Clone(o.numbers)
		end := o.block(rest)
		if end != fails && (end != carryOn || !last || o.holds(a.goal)) {
			return end
		}
		o.rechosen += min(len(o.plan)-len(before.plan), 1)
		o.restore(before)
		moved := func(v pointers.Term) bool { return v.IsVar() && (o.at[v] != at[v] || o.numbers[v] != numbers[v]) }
		if slices.ContainsFunc(termsOf(syntax.All(append(tests, search)...)), moved) {
			o.abstain() // an undo leaves variables alone, so the matches are no longer the same
		}
	}
	return o.outcomeOf(false)
}

// staticNeeds lists what static facts must say of a choice, for the actions that are sure to follow it.
func (o *oracle) staticNeeds(chosen []pointers.Term, rest syntax.Block) (needs []*syntax.Cond) {
	var later []pointers.Term
	for _, s := range rest {
		if !slices.Contains([]syntax.StmtOp{syntax.Act, syntax.Choose, syntax.Make, syntax.Travel, syntax.MarkAtom, syntax.UnmarkAtom}, s.Op) {
			break
		}
		later = slices.Concat(later, s.Introduces(), o.blanksOf(s.A))
		for _, need := range o.needsOf(s) {
			if o.static(need) && slices.ContainsFunc(chosen, need.Mentions) && !slices.ContainsFunc(later, need.Mentions) {
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// needsOf lists the literals in the precondition of a statement's action, if it has one.
func (o *oracle) needsOf(s *syntax.Stmt) (needs []*syntax.Cond) {
	if s.Op != syntax.Act {
		return nil
	}
	for _, conjunct := range o.tree.Domain.Schemas[s.A.Schema].Pre.Conjuncts() {
		f, positive := conjunct.Positive()
		if f.Op != pointers.Holds {
			continue
		}
		need := syntax.Is(ram.Read(ram.State, f.Atom.Func, f.Atom.Substitute(s.A.Args).Args...))
		if !positive {
			need = syntax.Negate(need)
		}
		needs = append(needs, need)
	}
	return needs
}

func (o *oracle) static(c *syntax.Cond) bool {
	changes := func(a ram.Operand) bool {
		return a.View == ram.State && !o.tree.Domain.Static(a.Func) || slices.Contains([]ram.View{ram.Distance, ram.Reachable, ram.Can, ram.Register}, a.View)
	}
	return !c.Any(func(c *syntax.Cond) bool { return c.Op == syntax.Invoke || changes(c.A) || changes(c.B) })
}

// makeAll runs the makes with which a block in a method starts, and counts them.
func (o *oracle) makeAll(b syntax.Block) (count int, end signal) {
	var goals []*syntax.Cond
	for ; count < len(b) && b[count].Op == syntax.Make; count++ {
		goals = append(goals, o.now(b[count].Cond))
	}
	a, prepares := o.attempt, count < len(b) && b[count].Op == syntax.Act
	if prepares && a.method.Op == syntax.Hop {
		start := startOf(a.method)
		if slices.ContainsFunc(o.needsOf(b[count]), func(need *syntax.Cond) bool { return sameLiteral(need, start) }) {
			goals = append(goals, o.now(start))
		}
	}
	for round := range 3 {
		o.remade += min(round, 1)
		for _, goal := range goals {
			a.refused = o.make(goal, a.guesses, true) || a.refused
			if o.halted() || !o.holds(goal) {
				return count, o.outcomeOf(false)
			}
		}
		if !prepares || len(goals) == 1 || o.fills(b[count].A) {
			break
		}
	}
	return count, carryOn
}
