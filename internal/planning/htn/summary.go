package htn

import (
	"fmt"
	"math"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// pattern is a literal, or a task, over the parameters of a task or the
// variables of a method.
type pattern struct {
	symbol  int32 // a FuncID or equality; in landmarks, a TaskID
	negated bool
	args    []pointers.Term
}

const (
	equality               = -1
	anything pointers.Term = math.MinInt32 // an argument that a task's own do not settle
)

func (p pattern) equal(q pattern) bool {
	return p.symbol == q.symbol && p.negated == q.negated && slices.Equal(p.args, q.args)
}

func (p pattern) with(replace func(pointers.Term) pointers.Term) pattern {
	p.args = slices.Clone(p.args)
	for i, t := range p.args {
		if t.IsVar() {
			p.args[i] = replace(t)
		}
	}
	return p
}

// below restates a pattern of a task over the terms that a call gives it.
func (p pattern) below(call pointers.Call) pattern {
	return p.with(func(t pointers.Term) pointers.Term { return call.Args[t] })
}

// above restates a pattern of a method over the parameters of its task.
func (p pattern) above(head pointers.Call) pattern {
	return p.with(func(t pointers.Term) pointers.Term {
		if i := slices.Index(head.Args, t); i >= 0 {
			return pointers.Var(i)
		}
		return anything
	})
}

func (p pattern) formula() pointers.Formula {
	f := pointers.Formula{Op: pointers.Holds, Atom: pointers.Atom{Func: pointers.FuncID(p.symbol), Args: p.args}}
	if p.symbol == equality {
		f = pointers.Formula{Op: pointers.Same, Terms: p.args}
	}
	if p.negated {
		return pointers.Formula{Op: pointers.Not, Subs: []pointers.Formula{f}}
	}
	return f
}

// literals lists the conjuncts of a condition that are that simple.
func literals(condition pointers.Formula) (found []pattern) {
	for _, f := range condition.Conjuncts() {
		if atom, positive := f.Positive(); atom.Op == pointers.Holds {
			found = append(found, pattern{int32(atom.Atom.Func), !positive, atom.Atom.Args})
		} else if atom.Op == pointers.Same {
			found = append(found, pattern{equality, !positive, atom.Terms})
		}
	}
	return found
}

// effect is a literal that a task may make true, with the types of its arguments.
type effect struct {
	pattern
	types []pointers.TypeID
}

// summary is what can be said of each task, by TaskID, without grounding it.
type summary struct {
	*pointers.Instance
	methods [][]pointers.MethodID
	effects [][]effect  // what some decomposition may make true
	needs   [][]pattern // what must be true before any decomposition
	overlap map[[2]pointers.TypeID]bool
	few     int // fewBindings, except in tests
}

func summarize(in *pointers.Instance) *summary {
	d := in.Domain
	s := &summary{Instance: in, methods: make([][]pointers.MethodID, d.TaskCount()), overlap: map[[2]pointers.TypeID]bool{}, few: fewBindings}
	for id, m := range d.Methods {
		s.methods[m.Head.Task] = append(s.methods[m.Head.Task], pointers.MethodID(id))
	}
	s.findEffects()
	s.needs = make([][]pattern, d.TaskCount())
	for t, schema := range d.Schemas {
		s.needs[t] = literals(schema.Pre)
	}
	s.intersect(s.needs, func(m *pointers.Method) []pattern {
		var settled []pattern
		for _, p := range append(literals(m.Pre), s.implied(&m.Network)...) {
			p = p.above(m.Head)
			if !slices.Contains(p.args, anything) {
				settled = append(settled, p)
			}
		}
		return settled
	})
	return s
}

// findEffects passes each effect of an action up to every task above it.
func (s *summary) findEffects() {
	type use struct {
		method *pointers.Method
		call   pointers.Call
	}
	type news struct {
		task pointers.TaskID
		effect
	}
	d := s.Domain
	uses := make([][]use, d.TaskCount())
	for i := range d.Methods {
		for _, call := range d.Methods[i].Subtasks {
			uses[call.Task] = append(uses[call.Task], use{&d.Methods[i], call})
		}
	}
	s.effects = make([][]effect, d.TaskCount())
	var queue []news
	seen := map[string]bool{}
	add := func(head pointers.Call, e effect) {
		n := news{head.Task, effect{e.above(head), e.types}}
		if key := fmt.Sprint(n); !seen[key] {
			seen[key], queue, s.effects[n.task] = true, append(queue, n), append(s.effects[n.task], n.effect)
		}
	}
	for t, schema := range d.Schemas {
		head := pointers.Call{Task: pointers.TaskID(t), Args: state.Parameters(schema.Arity)}
		for _, e := range schema.Effects {
			if e.Op == pointers.Add || e.Op == pointers.Delete {
				p := pattern{int32(e.Atom.Func), e.Op == pointers.Delete, e.Atom.Args}
				add(head, s.narrowed(effect{p, d.Functions[e.Atom.Func].Params}, schema.Vars))
			}
			for _, derived := range derivedEffects(d, e.Atom.Func) {
				add(head, derived)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, u := range uses[queue[0].task] {
			add(u.method.Head, s.narrowed(effect{queue[0].below(u.call), queue[0].types}, u.method.Vars))
		}
	}
}

// derivedEffects is what a change to f may do to the predicates that are derived from it: anything.
func derivedEffects(d *pointers.Domain, f pointers.FuncID) (effects []effect) {
	for _, derived := range state.DerivedFrom(d, f) {
		types := d.Functions[derived].Params
		args := slices.Repeat([]pointers.Term{anything}, len(types))
		effects = append(effects, effect{pattern{int32(derived), false, args}, types}, effect{pattern{int32(derived), true, args}, types})
	}
	return effects
}

// narrowed gives an effect the types of its variables, where those say more.
func (s *summary) narrowed(e effect, vars []pointers.Variable) effect {
	e.types = slices.Clone(e.types)
	for i, t := range e.args {
		if t.IsVar() && s.Domain.IsA(vars[t].Type, e.types[i]) {
			e.types[i] = vars[t].Type
		}
	}
	return e
}

// implied lists what the subtasks of a network need and no earlier subtask can
// bring about, and so must hold at its start. Testing that first binds free
// variables from the state instead of trying every object.
func (s *summary) implied(n *pointers.Network) (found []pattern) {
	stated := literals(n.Pre)
	var earlier []effect
	for _, call := range n.Subtasks {
		for _, need := range s.needs[call.Task] {
			need = need.below(call)
			if !slices.ContainsFunc(stated, need.equal) && !slices.ContainsFunc(found, need.equal) &&
				!slices.ContainsFunc(earlier, func(e effect) bool { return s.mayAchieve(e, need, n.Vars) }) {
				found = append(found, need)
			}
		}
		for _, e := range s.effects[call.Task] {
			earlier = append(earlier, s.narrowed(effect{e.below(call), e.types}, n.Vars))
		}
	}
	return found
}

func (s *summary) mayAchieve(e effect, need pattern, vars []pointers.Variable) bool {
	if e.symbol != need.symbol || e.negated != need.negated {
		return false
	}
	for i, t := range need.args {
		if t.IsVar() {
			if !s.overlaps(vars[t].Type, e.types[i]) {
				return false
			}
		} else if other := e.args[i]; !other.IsVar() && other != anything && other != t || !s.Domain.IsA(s.Objects[t.Object()].Type, e.types[i]) {
			return false
		}
	}
	return true
}

func (s *summary) overlaps(a, b pointers.TypeID) bool {
	pair := [2]pointers.TypeID{a, b}
	if _, known := s.overlap[pair]; !known {
		s.overlap[pair] = s.Domain.Overlap(a, b)
	}
	return s.overlap[pair]
}

// intersect adds to each compound task's patterns those that all its methods
// give, until nothing changes. Starting from none keeps recursion sound.
func (s *summary) intersect(byTask [][]pattern, given func(*pointers.Method) []pattern) {
	for changed := true; changed; {
		changed = false
		for t, methods := range s.methods {
			var common []pattern
			for i, id := range methods {
				own := given(&s.Domain.Methods[id])
				if i == 0 {
					common = own
					continue
				}
				common = slices.DeleteFunc(common, func(p pattern) bool { return !slices.ContainsFunc(own, p.equal) })
			}
			for _, p := range common {
				if !slices.ContainsFunc(byTask[t], p.equal) {
					byTask[t], changed = append(byTask[t], p), true
				}
			}
		}
	}
}
