package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// What a make has made is kept while later makes prepare the same action, so that they
// look for another way before they undo it. A mark counts the makes that keep each atom.

// forGood is the count of an atom that a make outside methods keeps: more than can be open at once.
const forGood = 1 << 30

// signed is a predicate, or its negation.
type signed struct {
	f       pointers.FuncID
	negated bool
}

func signOf(head *syntax.Cond) (_ signed, args []pointers.Term, isAtom bool) {
	negated := head.Op == syntax.Not
	if negated {
		head = head.Subs[0]
	}
	return signed{head.A.Func, negated}, head.A.Args, head.Op == syntax.Holds
}

// addKeepMarks adds one for each kind of literal that some make can keep, and some method can undo.
func (x *expansion) addKeepMarks() {
	undone := x.undoneInMethods()
	x.keeps, x.readsGoal = map[signed]pointers.FuncID{}, map[signed]bool{}
	for s := range x.Body.Each {
		for c := range s.Cond.Each {
			if c.A.View == ram.Goal || c.A.View == ram.GoalNot {
				x.readsGoal[signed{c.A.Func, c.A.View == ram.GoalNot}] = true
			}
		}
		if s.Op != syntax.Make {
			continue
		}
		kind, _, isAtom := signOf(s.Cond)
		if _, known := x.keeps[kind]; known || !isAtom || !undone[kind] {
			continue
		}
		name, _ := x.parts(s.Cond)
		x.Domain = x.Domain.WithMark(pointers.Function{Name: x.name("kept", name), Kind: pointers.Number, Params: x.Domain.Functions[kind.f].Params})
		x.keeps[kind] = pointers.FuncID(len(x.Domain.Functions) - 1)
	}
}

func (x *expansion) undoneInMethods() map[signed]bool {
	undone := map[signed]bool{}
	for _, method := range x.Body {
		if method.Op != syntax.Method && method.Op != syntax.Hop {
			continue
		}
		for s := range method.Body.Each {
			switch s.Op {
			case syntax.Travel:
				undone[signed{f: s.A.Func}] = true
			case syntax.Act:
				for _, e := range x.switches(s.A) {
					undone[signed{e.Atom.Func, e.Op == pointers.Add}] = true
				}
			}
		}
	}
	return undone
}

// switches lists the effects by which an action always makes an atom true or false.
func (x *expansion) switches(action ram.Operand) (effects []pointers.Effect) {
	for _, e := range x.Domain.Schemas[action.Schema].Effects {
		if e.Plain() && (e.Op == pointers.Add || e.Op == pointers.Delete) {
			e.Atom = e.Atom.Substitute(action.Args)
			effects = append(effects, e)
		}
	}
	return effects
}

// keepers is the count of the makes that keep a literal, if anything can undo it.
func (x *expansion) keepers(head *syntax.Cond) (ram.Operand, bool) {
	kind, args, isAtom := signOf(head)
	count, counted := x.keeps[kind]
	return atom(count, args...), isAtom && counted
}

// addKeepers changes that count.
func (x *expansion) addKeepers(head *syntax.Cond, n int64) syntax.Block {
	count, counted := x.keepers(head)
	if !counted {
		return nil
	}
	return syntax.Block{set(count, node(syntax.Plus, value(syntax.CloneOperand(count)), literal(n)))}
}

// keepForGood keeps an atom that the goal wants, unless the program does not read such goals.
// It adds only once, so that a loop which gets nowhere still repeats its state.
func (x *expansion) keepForGood(head *syntax.Cond) syntax.Block {
	count, counted := x.keepers(head)
	kind, args, _ := signOf(head)
	wanted := ram.Read(ram.Goal, kind.f, slices.Clone(args)...)
	if kind.negated {
		wanted.View = ram.GoalNot
	}
	if !counted || !x.readsGoal[kind] {
		return nil
	}
	first := relates(value(count), pointers.Less, literal(forGood))
	return syntax.Block{when(syntax.All(syntax.Is(wanted), head.Clone(), first), x.addKeepers(head, forGood)...)}
}

// isKept is the condition that a literal holds and is kept, or nil if it never is.
func (x *expansion) isKept(head *syntax.Cond) *syntax.Cond {
	count, counted := x.keepers(head)
	if !counted {
		return nil
	}
	return syntax.All(head, relates(value(count), pointers.Greater, literal(0)))
}

// undoings lists the conditions under which an action or a travel undoes what is kept.
func (x *expansion) undoings(s *syntax.Stmt) (conds []*syntax.Cond) {
	if s.Op == syntax.Travel {
		return x.leavings(s.A)
	}
	effects := x.switches(s.A)
	for _, e := range effects {
		before := holds(e.Atom.Func, e.Atom.Args...)
		if e.Op == pointers.Add {
			before = not(before)
		}
		undoes := x.isKept(before)
		if undoes == nil {
			continue
		}
		for _, again := range effects {
			if e.Op == pointers.Delete && again.Op == pointers.Add && again.Atom.Func == e.Atom.Func {
				undoes = syntax.All(undoes, differ(e.Atom.Args, again.Atom.Args))
			}
		}
		conds = append(conds, undoes)
	}
	return conds
}

func differ(a, b []pointers.Term) *syntax.Cond {
	var ways []*syntax.Cond
	for i := range a {
		if a[i] != b[i] {
			ways = append(ways, not(same(a[i], b[i])))
		}
	}
	return syntax.Any(ways...)
}

// leavings is undoings for a travel, which minds only the place that it leaves.
func (x *expansion) leavings(target ram.Operand) []*syntax.Cond {
	moves := x.Domain.Moves(target.Func)
	if _, counted := x.keeps[signed{f: target.Func}]; !counted || moves == nil {
		return nil
	}
	args, i := slices.Clone(target.Args), moves[0].Position
	args[i] = x.NewVar("place", x.Domain.Functions[target.Func].Params[i])
	leaves := syntax.All(x.isKept(holds(target.Func, args...)), not(same(args[i], target.Args[i])))
	return []*syntax.Cond{some(syntax.Up(args[i]), leaves)}
}

// spare fails before an action or a travel that would undo what is kept, unless the method may.
func (x *expansion) spare(s *syntax.Stmt, a *attempt) syntax.Block {
	conds := x.undoings(s)
	if conds == nil {
		return nil
	}
	gives := append(syntax.Block{set(register(a.refused), literal(spared))}, a.failure()...)
	return syntax.Block{when(syntax.All(equals(a.undoes, 0), syntax.Any(conds...)), gives...)}
}
