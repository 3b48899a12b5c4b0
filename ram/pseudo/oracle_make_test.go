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

	memory

	rechosen, deepened, remade, banned, spared, recalled int
}

// attempt is a method under way.
type attempt struct {
	method  *syntax.Stmt
	goal    *syntax.Cond // on objects
	guesses int          // that may yet be nested
	refused refusal
	undoes  bool // it may undo what is kept
	idle    bool // it has done nothing since it last chose
	cheap   bool // it has failed while idle
}

// refusal says why a try with more leave might not fail.
type refusal int

const (
	noRefusal refusal = iota
	noGuessLeft
	wouldUndo
)

func (o *oracle) save() savepoint {
	return savepoint{o.in, maps.Clone(o.marks), slices.Clone(o.plan), memory{o.clock, maps.Clone(o.failures), slices.Clone(o.kept)}}
}

// giveUp takes back an attempt, but not the failures that it has met if it did nothing else.
func (o *oracle) giveUp(a *attempt, to savepoint) {
	if !a.cheap {
		o.restore(to)
	}
	a.cheap = false
}

func (o *oracle) restore(to savepoint) {
	o.undone += len(o.plan) - len(to.plan)
	o.in, o.marks, o.plan, o.memory = to.in, to.marks, to.plan, to.memory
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
		ok = o.fills(s.A) && !o.spares(o.undoneBy(s.A))
		if ok {
			o.act(ram.Act, s.A)
		}
	case s.Op == syntax.Travel:
		ok = !o.spares(o.leftBy(s.A))
		if ok {
			o.act(ram.Travel, s.A)
			ok = o.holds(syntax.Is(s.A))
		}
	case s.Op == syntax.Make:
		o.deepen(o.now(s.Cond))
		o.keepIfWanted(o.now(s.Cond))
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
		refused := o.make(goal, guesses, true)
		o.clock, o.failures = 0, nil
		if !refused {
			if guesses > 0 && o.holds(goal) {
				o.deepened++
			}
			return
		}
	}
}

// make reports whether it failed, and was refused a guess.
func (o *oracle) make(goal *syntax.Cond, guesses int, moving bool) bool {
	key := o.keyOf(goal)
	if o.holds(goal) || slices.Contains(o.making, key) {
		return false
	}
	if known, failed := o.failures[key]; failed && moving && known.clock == o.clock && (!known.refused || guesses <= known.guesses) {
		o.recalled++
		return known.refused
	}
	o.making = append(o.making, key)
	defer func() { o.making = o.making[:len(o.making)-1] }()
	refused := o.tryMethods(goal, 0, false, moving)
	if refused != noRefusal && guesses > 0 {
		refused = o.tryMethods(goal, guesses, false, moving)
	}
	if refused == wouldUndo && guesses > 0 {
		refused = o.tryMethods(goal, guesses, true, moving)
	}
	if o.holds(goal) {
		return false
	}
	if moving {
		o.noteFailure(key, failure{o.clock, guesses, refused != noRefusal})
	}
	return refused != noRefusal
}

func (o *oracle) tryMethods(goal *syntax.Cond, guesses int, undoes, moving bool) (refused refusal) {
	objects := o.objects(termsOf(goal))
	for _, m := range o.tree.Body {
		isMethod := m.Op == syntax.Method || m.Op == syntax.Hop
		switch {
		case !isMethod || formOf(m.Cond) != formOf(goal) || !o.fits(m, objects) || o.halted() || o.holds(goal):
		case m.Op == syntax.Method:
			refused = max(refused, o.try(m, objects, guesses, undoes))
		case moving && o.hopsLike(m)[0] == m:
			refused = max(refused, o.route(o.hopsLike(m), objects, guesses, undoes))
		}
	}
	return refused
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

// try runs a method, and says why it failed if it might not have.
func (o *oracle) try(method *syntax.Stmt, objects []pointers.ObjectID, guesses int, undoes bool) refusal {
	defer o.enter(method, objects)()
	a, before := &attempt{method: method, goal: ground(method.Cond, objects), guesses: guesses, undoes: undoes, idle: true}, o.save()
	o.attempt = a
	end := o.block(method.Body)
	if end == stops {
		o.stopped = true
		return noRefusal
	}
	if end == fails || !o.holds(a.goal) {
		o.giveUp(a, before)
		return a.refused
	}
	return noRefusal
}

// choose runs a block that starts with one.
func (o *oracle) choose(b, earlier syntax.Block) signal {
	a, search, rest := o.attempt, b[0].Cond, b[1:]
	last := b[len(b)-1] == a.method.Body[len(a.method.Body)-1]
	tests, allowed, idle := o.staticNeeds(search.Bound(), rest), a.guesses, a.idle
	defer func() { a.guesses = allowed }()
	for _, m := range o.matches(search, tests...) {
		a.guesses = allowed
		if m.guess {
			a.guesses--
		}
		if a.guesses < 0 {
			a.refused = max(a.refused, noGuessLeft)
			continue
		}
		for _, v := range search.Bound() {
			o.at[v] = m.at[v]
		}
		before, at, numbers := o.save(), slices.Clone(o.at), maps.Clone(o.numbers)
		a.idle = true
		end := o.prepared(rest, earlier)
		if end != fails && (end != carryOn || !last || o.holds(a.goal)) {
			return end
		}
		o.rechosen += min(len(o.plan)-len(before.plan), 1)
		o.giveUp(a, before)
		moved := func(v pointers.Term) bool { return v.IsVar() && (o.at[v] != at[v] || o.numbers[v] != numbers[v]) }
		if slices.ContainsFunc(termsOf(syntax.All(append(tests, search)...)), moved) {
			o.abstain() // an undo leaves variables alone, so the matches are no longer the same
		}
	}
	a.cheap = idle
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

func prepares(s *syntax.Stmt) bool { return s.Op == syntax.Make || s.Op == syntax.Travel }

// makeAll runs some makes and travels in a method, before the rest of their block.
func (o *oracle) makeAll(run, rest syntax.Block) signal {
	a, acts := o.attempt, len(rest) > 0 && rest[0].Op == syntax.Act
	if acts && a.method.Op == syntax.Hop {
		start := startOf(a.method)
		if slices.ContainsFunc(o.needsOf(rest[0]), func(need *syntax.Cond) bool { return sameLiteral(need, start) }) {
			run = append(slices.Clip(run), &syntax.Stmt{Op: syntax.Make, Cond: start})
		}
	}
	for round := range 3 {
		o.remade += min(round, 1)
		if end := o.makeEach(run); end != carryOn {
			return end
		}
		if !acts || len(run) == 1 || o.fills(rest[0].A) {
			break
		}
	}
	return carryOn
}

func (o *oracle) makeEach(run syntax.Block) signal {
	a := o.attempt
	var own []string
	for _, s := range run {
		if s.Op == syntax.Travel {
			if end := o.noted(s); end != carryOn {
				return end
			}
			continue
		}
		goal := o.now(s.Cond)
		if o.make(goal, a.guesses, true) {
			a.refused = max(a.refused, noGuessLeft)
		}
		if o.halted() || !o.holds(goal) {
			a.cheap = a.idle
			return o.outcomeOf(false)
		}
		a.idle, own, o.kept = false, append(own, o.keyOf(goal)), append(o.kept, o.keyOf(goal))
	}
	for _, key := range own {
		i := slices.Index(o.kept, key)
		o.kept = slices.Delete(slices.Clone(o.kept), i, i+1)
	}
	return carryOn
}
