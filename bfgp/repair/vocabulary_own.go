package repair

import (
	"cmp"
	"math"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// callee is a procedure or a definition of the program's. As an operand it has the
// view Callee, its place among the vocabulary's, and its object arguments alone.
type callee struct {
	name   string
	params []pointers.TypeID
	role   role // of a call to it
	counts bool // it gives a number
}

func (c callee) objects() []pointers.TypeID {
	return slices.DeleteFunc(slices.Clone(c.params), func(of pointers.TypeID) bool { return of == ram.Numeric })
}

// subgoal is what some methods make: an operand with no arguments yet, or its negation.
type subgoal struct {
	ram.Operand
	negated bool
}

// wording is a node with its price. Its user clones it.
type wording struct {
	*syntax.Cond
	price float64
}

// ownPhrases are what a scope can say with the program's own definitions.
type ownPhrases struct {
	marks, counters []phrase // the atoms and the numbers that may be written
	wordings        [aHead][]wording
}

// learnDefinitions notes what a tree defines. No edit adds to that.
func (v *vocabulary) learnDefinitions(t *syntax.Tree) {
	for _, s := range t.Body {
		if s.Op != syntax.Procedure && s.Op != syntax.Definition {
			continue
		}
		c := callee{name: s.Name, role: aCall}
		c.counts = s.Body.Any(func(s *syntax.Stmt) bool { return s.Op == syntax.Return && s.Cond != nil })
		if s.Op == syntax.Definition {
			c.role = roleIn(s)
		}
		for _, b := range s.Binders {
			c.params = append(c.params, v.typeOf(b.Var))
		}
		v.callees = append(v.callees, c)
	}
	for _, s := range t.Body {
		if roleIn(s) != aHead {
			continue
		}
		g := subgoal{v.operandOf(atomOf(s.Cond)), s.Cond.Op == syntax.Not}
		g.Args = nil
		if !slices.ContainsFunc(v.subgoals, func(other subgoal) bool { return other.Equal(g.Operand) && other.negated == g.negated }) {
			v.subgoals = append(v.subgoals, g)
		}
	}
	v.stretches = t.Body.Any(func(s *syntax.Stmt) bool { return s.Op >= syntax.Try && s.Op <= syntax.Keep })
}

func (v *vocabulary) calleeIndex(name string) int {
	return slices.IndexFunc(v.callees, func(c callee) bool { return c.name == name })
}

func (v *vocabulary) callee(name string) callee { return v.callees[v.calleeIndex(name)] }

// atomOf takes off a negation.
func atomOf(c *syntax.Cond) *syntax.Cond {
	if c.Op == syntax.Not {
		return c.Subs[0]
	}
	return c
}

// operandOf is the operand of an atom, a value or a call.
func (v *vocabulary) operandOf(c *syntax.Cond) ram.Operand {
	if c.Op == syntax.Invoke {
		return ram.Operand{View: ram.Callee, Value: int64(v.calleeIndex(c.Name)), Args: c.Objects()}
	}
	return c.A
}

func value(o ram.Operand) *syntax.Cond { return &syntax.Cond{Op: syntax.Value, A: o} }

func literal(n int64) *syntax.Cond { return value(ram.Operand{View: ram.Number, Value: n}) }

// registers lists the number variables of a scope, innermost first.
func (v *vocabulary) registers(scope []pointers.Term) (registers []phrase) {
	for _, t := range slices.Backward(scope) {
		if v.typeOf(t) == ram.Numeric {
			registers = append(registers, phrase{Operand: ram.Operand{View: ram.Register, Args: []pointers.Term{t}}})
		}
	}
	return registers
}

// stepped lists a number less one, and plus one.
func stepped(p phrase) (steps []wording) {
	for _, op := range []syntax.CondOp{syntax.Minus, syntax.Plus} {
		steps = append(steps, wording{&syntax.Cond{Op: op, Subs: []*syntax.Cond{value(p.Operand), literal(1)}}, p.price + steppedBits})
	}
	return steps
}

// plainNumbers are those that a new call or assignment is given.
func (v *vocabulary) plainNumbers(scope []pointers.Term) (numbers []wording) {
	for _, p := range v.registers(scope) {
		numbers = append(append(numbers, wording{value(p.Operand), 0}), stepped(p)...)
	}
	return append(numbers, wording{literal(0), literalBits}, wording{literal(1), literalBits})
}

// invocations lists the calls of a callee with the objects of a phrase.
func (v *vocabulary) invocations(p phrase, scope []pointers.Term) []wording {
	c, objects := v.callees[p.Value], p.Args
	partial := []wording{{&syntax.Cond{Op: syntax.Invoke, Name: c.name}, p.price}}
	for _, of := range c.params {
		var args []wording
		if of == ram.Numeric {
			args = v.plainNumbers(scope)
		} else {
			args, objects = []wording{{value(ram.At(objects[0])), 0}}, objects[1:]
		}
		var longer []wording
		for _, w := range partial {
			for _, arg := range args {
				call := changed(w.Cond, func(c *syntax.Cond) { c.Subs = append(slices.Clip(c.Subs), arg.Cond) })
				longer = append(longer, wording{call, w.price + arg.price + math.Log2(float64(len(args)))/2})
			}
		}
		partial = cheapest(longer, mostNumberLists)
	}
	return partial
}

func cheapest(all []wording, most int) []wording {
	slices.SortStableFunc(all, func(a, b wording) int { return cmp.Compare(a.price, b.price) })
	return all[:min(len(all), most)]
}

// listOwn takes the numbers that the scope can read.
func (v *vocabulary) listOwn(scope []pointers.Term, numbers []phrase) (own ownPhrases) {
	own.counters = v.registers(scope)
	for f, fn := range v.domain.Functions {
		if written := ram.Read(ram.State, pointers.FuncID(f)); fn.Mark && fn.Kind == pointers.Predicate {
			own.marks = append(own.marks, v.calls(written, scope, 0)...)
		} else if fn.Mark {
			own.counters = append(own.counters, v.calls(written, scope, 0)...)
		}
	}
	words := &own.wordings
	words[aNumber] = v.plainNumbers(scope)
	for _, p := range numbers {
		if p.View != ram.Register {
			words[aNumber] = append(append(words[aNumber], wording{value(p.Operand), p.price}), stepped(p)...)
		}
	}
	for i, c := range v.callees {
		var calls []wording
		for _, p := range v.calls(ram.Operand{View: ram.Callee, Value: int64(i)}, scope, 0) {
			calls = append(calls, v.invocations(p, scope)...)
		}
		words[c.role] = append(words[c.role], cheapest(calls, mostCalls)...)
	}
	for _, g := range v.subgoals {
		for _, p := range v.calls(g.Operand, scope, 0) {
			w := wording{syntax.Is(p.Operand), v.hints.adjust(p)}
			if g.View == ram.Callee {
				w = v.invocations(p, scope)[0]
			}
			if g.negated {
				w.Cond = syntax.Negate(w.Cond)
			}
			words[aSubgoal] = append(words[aSubgoal], w)
		}
	}
	return own
}
