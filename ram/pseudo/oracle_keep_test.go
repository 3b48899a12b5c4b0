package pseudo_test

import (
	"fmt"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// memory is what makes know of the state: which have failed in it, and what they keep.
type memory struct {
	clock    int // counts what methods have done
	failures map[string]failure
	kept     []string
}

type failure struct {
	clock, guesses int
	refused        bool
}

func (o *oracle) keyOf(goal *syntax.Cond) string {
	return fmt.Sprint(formOf(goal), o.objects(termsOf(goal)))
}

func (o *oracle) noteFailure(key string, f failure) {
	if o.failures == nil {
		o.failures = map[string]failure{}
	}
	o.failures[key] = f
}

// noted runs a statement, and notes if a method has done something by it.
func (o *oracle) noted(s *syntax.Stmt) signal {
	a, kind := o.attempt, s.Op.Kind()
	if a == nil {
		return o.statement(s)
	}
	a.idle = a.idle && (s.Op == syntax.If || s.Op == syntax.Find)
	end := o.statement(s)
	a.idle = a.idle && s.Op == syntax.Find
	if kind.Applies != syntax.NoActions || s.Calls() || kind.Writes && s.A.View != ram.Register {
		o.clock++
	}
	return end
}

func (o *oracle) keepIfWanted(goal *syntax.Cond) {
	wanted := ram.Goal
	atom := goal
	if goal.Op == syntax.Not {
		wanted, atom = ram.GoalNot, goal.Subs[0]
	}
	reads := func(c *syntax.Cond) bool { return c.A.View == wanted && c.A.Func == atom.A.Func }
	if atom.Op != syntax.Holds || !o.tree.Body.Any(func(s *syntax.Stmt) bool { return s.Cond.Any(reads) }) {
		return
	}
	if o.holds(goal) && o.holds(syntax.Is(ram.Read(wanted, atom.A.Func, atom.A.Args...))) {
		o.kept = append(o.kept, o.keyOf(goal))
	}
}

// spares reports whether a method has to leave some literals as they are.
func (o *oracle) spares(undone []*syntax.Cond) bool {
	a := o.attempt
	isKept := func(c *syntax.Cond) bool { return o.holds(c) && slices.Contains(o.kept, o.keyOf(c)) }
	if a == nil || a.undoes || !slices.ContainsFunc(undone, isKept) {
		return false
	}
	a.refused = wouldUndo
	o.spared++
	return true
}

// undoneBy lists the literals that are false after an action, whatever the state.
func (o *oracle) undoneBy(action ram.Operand) (undone []*syntax.Cond) {
	var added []string
	for _, op := range []pointers.EffectOp{pointers.Add, pointers.Delete} {
		for _, e := range o.tree.Domain.Schemas[action.Schema].Effects {
			if !e.Plain() || e.Op != op {
				continue
			}
			atom := o.now(syntax.Is(ram.Read(ram.State, e.Atom.Func, e.Atom.Substitute(action.Args).Args...)))
			if op == pointers.Add {
				added, undone = append(added, o.keyOf(atom)), append(undone, syntax.Negate(atom))
			} else if !slices.Contains(added, o.keyOf(atom)) {
				undone = append(undone, atom)
			}
		}
	}
	return undone
}

// leftBy lists the other places of a mover that travels.
func (o *oracle) leftBy(target ram.Operand) (places []*syntax.Cond) {
	moves := o.tree.Domain.Moves(target.Func)
	if moves == nil {
		return nil
	}
	i, at := moves[0].Position, o.now(syntax.Is(target))
	for _, place := range o.in.Members(o.tree.Domain.Functions[target.Func].Params[i]) {
		if other := at.Clone(); other.A.Args[i] != pointers.Const(place) {
			other.A.Args[i] = pointers.Const(place)
			places = append(places, other)
		}
	}
	return places
}
