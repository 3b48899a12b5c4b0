package pseudo_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// depot has a type hierarchy, a constant, a move, a number, and keywords for names.
var depot = sync.OnceValue(func() *pointers.Domain {
	return must(translator.ParseDomain("depot", `(define (domain depot)
	(:types truck crate - thing place)
	(:constants home - place)
	(:predicates (in ?x - thing ?p - place) (next ?a ?b - place) (marked ?x - thing) (holds ?t - truck ?c - crate) (stop))
	(:functions (load ?x - thing))
	(:action drive :parameters (?t - truck ?from ?to - place)
		:precondition (and (in ?t ?from) (next ?from ?to)) :effect (and (not (in ?t ?from)) (in ?t ?to)))
	(:action lift :parameters (?t - truck ?c - crate ?p - place)
		:precondition (in ?c ?p) :effect (and (not (in ?c ?p)) (holds ?t ?c) (increase (load ?t) 1)))
	(:action put :parameters (?c - crate ?p - place) :effect (in ?c ?p))
	(:action mark :parameters (?x - thing) :precondition (not (marked ?x)) :effect (and (marked ?x) (decrease (load ?x) 1)))
	(:action wipe :parameters (?x - thing) :effect (and (not (marked ?x)) (not (stop))))
	(:action cut :parameters (?a ?b - place) :precondition (next ?a ?b) :effect (not (next ?a ?b)))
	(:action find :effect (stop)))`))
})

// counters has actions that set the flags.
var counters = sync.OnceValue(func() *pointers.Domain {
	var text strings.Builder
	text.WriteString("[DOMAIN]: counters\n[FUNCTIONS]:\nv(?o:object)\n[ACTIONS]:\n")
	for _, a := range [][3]string{
		{"down", "(v(?y)>0)", "(v(?x)-=1)"}, {"diff", "", "(v(?x)-v(?y))"}, {"copy", "(v(?x)<2)", "(v(?x)=v(?y))"},
	} {
		fmt.Fprintf(&text, "[ACTION]: %s(?x:object,?y:object)\n[TYPE]: math\n[PRECONDITIONS]:\n%s\n[EFFECTS]:\n%s\n", a[0], a[1], a[2])
	}
	return must(translator.ParseDomain("counters", text.String()))
})

// dice makes random instances, listings and trees.
type dice struct {
	*rand.Rand
	d    *pointers.Domain
	vars []pointers.Variable
}

func newDice(d *pointers.Domain, seed int) *dice {
	return &dice{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), d: d}
}

func pick[T any](r *dice, items ...T) T { return items[r.IntN(len(items))] }

func (r *dice) oneIn(n int) bool { return r.IntN(n) == 0 }

// instance may leave any type empty.
func (r *dice) instance() *pointers.Instance {
	objects := slices.Clone(r.d.Constants)
	for i := range r.IntN(9) {
		of := pointers.TypeID(min(1+r.IntN(max(len(r.d.Types)-1, 1)), len(r.d.Types)-1))
		objects = append(objects, pointers.Object{Name: fmt.Sprint("o", i), Type: of})
	}
	in := pointers.NewInstance(r.d, "random", objects)
	for f, fn := range r.d.Functions {
		for _, args := range tuples(in, fn.Params) {
			switch {
			case fn.Kind == pointers.Number:
				in.Init[f].Append(int64(r.IntN(4)-1), args...)
			case r.oneIn(2):
				in.Init[f].Append(1, args...)
			}
			if fn.Kind == pointers.Predicate && r.oneIn(6) {
				in.Goal.Wanted[f].Append(int64(r.IntN(2)), args...)
			}
		}
	}
	return in
}

func tuples(in *pointers.Instance, types []pointers.TypeID) [][]pointers.ObjectID {
	if len(types) == 0 {
		return [][]pointers.ObjectID{nil}
	}
	var all [][]pointers.ObjectID
	for _, first := range in.Members(types[0]) {
		for _, rest := range tuples(in, types[1:]) {
			all = append(all, append([]pointers.ObjectID{first}, rest...))
		}
	}
	return all
}

// args prefers the innermost variables.
func (r *dice) args(scope []pointers.Term, params ...pointers.TypeID) (args []pointers.Term, ok bool) {
	for _, want := range params {
		var fit []pointers.Term
		for i, c := range r.d.Constants {
			if r.d.IsA(c.Type, want) {
				fit = append(fit, pointers.Const(pointers.ObjectID(i)))
			}
		}
		for _, v := range scope {
			if r.d.IsA(r.vars[v].Type, want) {
				fit = append(fit, v)
			}
		}
		if fit == nil {
			return nil, false
		}
		args = append(args, fit[max(r.IntN(len(fit)), r.IntN(len(fit)))])
	}
	return args, true
}

// operand draws one of the views, and reports false if the scope has no arguments for it.
func (r *dice) operand(scope []pointers.Term, views ...ram.View) (o ram.Operand, ok bool) {
	for range 20 {
		switch o = (ram.Operand{View: pick(r, views...)}); o.View {
		case ram.Number:
			o.Value, ok = int64(r.IntN(4)-1), true
		case ram.Same:
			o.Args, ok = r.args(scope, pointers.Root, pointers.Root)
		case ram.Can:
			o.Schema = pointers.SchemaID(r.IntN(len(r.d.Schemas)))
			o.Args, ok = r.args(scope, r.d.Schemas[o.Schema].Params()...)
		default:
			o.Func = pointers.FuncID(r.IntN(len(r.d.Functions)))
			fn := r.d.Functions[o.Func]
			o.Args, ok = r.args(scope, fn.Params...)
			travels := o.View == ram.Distance || o.View == ram.Reachable
			ok = ok && (o.View == ram.State || fn.Kind == pointers.Predicate) && (!travels || r.d.Moves(o.Func) != nil)
		}
		if ok {
			return o, true
		}
	}
	return ram.Operand{View: ram.Number}, false
}

// listing draws any well-formed program: loops may cross, and jumps lead anywhere.
func (r *dice) listing(length int) *ram.Program {
	p := &ram.Program{Domain: r.d, Lines: make([]ram.Instruction, length)}
	var scope []pointers.Term
	counts := make([]int, len(r.d.Types))
	for i := range 1 + r.IntN(5) {
		of := pointers.TypeID(r.IntN(len(r.d.Types)))
		p.Pointers, r.vars = append(p.Pointers, ram.Pointer{Type: of, Index: counts[of]}), append(r.vars, pointers.Variable{Type: of})
		scope = append(scope, pointers.Var(i))
		counts[of]++
	}
	for line := 0; line < length; line++ {
		v := ram.At(pick(r, scope...))
		switch end := line + 1 + r.IntN(6); {
		case p.Lines[line].Op != ram.Empty:
		case end < length && p.Lines[end].Op == ram.Empty && r.oneIn(8):
			down := r.oneIn(3)
			p.Lines[line] = ram.Instruction{Op: ram.For, A: v, Down: down, Target: end}
			p.Lines[end] = ram.Instruction{Op: ram.EndFor, A: v, Down: down, Target: line}
		case line+1 < length && p.Lines[line+1].Op == ram.Empty && r.oneIn(6):
			p.Lines[line] = ram.Instruction{Op: pick(r, ram.Inc, ram.Inc, ram.Dec), A: v}
			p.Lines[line+1] = ram.Instruction{Op: ram.Goto, When: ram.Zero, Target: max(line-r.IntN(5), 0)}
		default:
			if p.Lines[line] = r.instruction(scope, line, length); p.Check() != nil {
				p.Lines[line] = ram.Instruction{}
				line--
			}
		}
	}
	return p
}

func (r *dice) instruction(scope []pointers.Term, line, length int) ram.Instruction {
	value := func() ram.Operand {
		o, _ := r.operand(scope, ram.State, ram.State, ram.State, ram.Goal, ram.GoalNot, ram.Distance, ram.Reachable, ram.Can, ram.Same, ram.Number)
		return o
	}
	other, _ := r.args(scope, pointers.Root)
	v := ram.At(pick(r, scope...))
	switch roll := r.IntN(60); {
	case roll < 1:
		return ram.Instruction{Op: pick(r, ram.Empty, ram.End)}
	case roll < 10:
		return ram.Instruction{Op: pick(r, ram.Inc, ram.Inc, ram.Dec, ram.Clear, ram.Test), A: v}
	case roll < 16:
		return ram.Instruction{Op: pick(r, ram.Set, ram.Set, ram.Cmp), A: v, B: ram.At(other[0])}
	case roll < 19:
		return ram.Instruction{Op: ram.Cmp, A: value(), B: value()}
	case roll < 26:
		return ram.Instruction{Op: pick(r, ram.Test, ram.Test, ram.Travel), A: value()}
	case roll < 36:
		return ram.Instruction{Op: ram.Goto, When: ram.Flags(r.IntN(4)), Target: pick(r, r.IntN(length), line+2, line+3)}
	}
	if call, ok := r.operand(scope, ram.Can); ok {
		return ram.Instruction{Op: ram.Act, A: call}
	}
	return ram.Instruction{Op: ram.Inc, A: v}
}

// tree draws a tree without gotos or holes.
func (r *dice) tree() *pseudo.Tree {
	body := r.block(nil, 3, false)
	return &pseudo.Tree{Domain: r.d, Vars: r.vars, Body: body}
}

func (r *dice) binders(scope []pointers.Term) (binders []pseudo.Binder, inner []pointers.Term) {
	inner = slices.Clone(scope)
	for range 1 + r.IntN(3)*r.IntN(2) {
		v := pointers.Var(len(r.vars))
		name := pick(r, "x", "y", "truck", "home", "next", "a b", "")
		r.vars = append(r.vars, pointers.Variable{Name: name, Type: pointers.TypeID(r.IntN(len(r.d.Types)))})
		binders, inner = append(binders, pseudo.Binder{Var: v, Down: r.oneIn(6)}), append(inner, v)
	}
	return binders, inner
}

func (r *dice) block(scope []pointers.Term, depth int, inLoop bool) (b pseudo.Block) {
	for range 1 + r.IntN(3) {
		s := r.statement(scope, depth, inLoop)
		if b = append(b, s); s.Op == pseudo.Declare || s.Op == pseudo.Find {
			scope = slices.Concat(scope, s.Introduces())
		}
	}
	if inLoop && r.oneIn(6) {
		b = append(b, &pseudo.Stmt{Op: pick(r, pseudo.Break, pseudo.Break, pseudo.Continue, pseudo.Continue, pseudo.Stop)})
	}
	return b
}

func (r *dice) statement(scope []pointers.Term, depth int, inLoop bool) *pseudo.Stmt {
	s := &pseudo.Stmt{}
	switch roll := r.IntN(7 + min(depth, 1)*11); {
	case roll < 1 && len(scope) > 0:
		s.Op, s.Var = pick(r, pseudo.Next, pseudo.Previous, pseudo.First, pseudo.Last, pseudo.Assign), pick(r, scope...)
		if s.Op == pseudo.Assign {
			s.From = r.sibling(scope, s.Var)
		}
	case roll < 7:
		var ok bool
		if s.A, ok = r.operand(scope, ram.Distance); ok && r.oneIn(5) {
			s.Op, s.A.View = pseudo.Travel, ram.State
		} else if s.A, ok = r.operand(scope, ram.Can); ok {
			s.Op = pseudo.Act
		} else {
			return &pseudo.Stmt{Op: pseudo.Stop}
		}
	case roll < 8:
		s.Op = pseudo.Declare
		s.Binders, _ = r.binders(scope)
	case roll < 10:
		s.Op, s.Cond = pseudo.Find, r.some(scope, 1)
	case roll < 14:
		s.Op = pseudo.For
		if s.Binders, scope = r.binders(scope); !r.oneIn(4) {
			s.Cond = r.guard(scope, 1)
		}
		s.Once = s.Cond == nil && len(s.Binders) == 1 && !s.Binders[0].Down && r.oneIn(2)
		s.Body = r.block(slices.Concat(scope, s.Cond.Bound()), depth-1, true)
	default:
		s.Op, s.Cond = pick(r, pseudo.If, pseudo.If, pseudo.If, pseudo.If, pseudo.While, pseudo.Repeat), r.cond(scope, 2, true)
		s.Body = r.block(slices.Concat(scope, s.Introduces()), depth-1, inLoop || s.Op != pseudo.If)
		if s.Op == pseudo.If && r.oneIn(2) {
			s.Else = r.block(scope, depth-1, inLoop)
		}
	}
	return s
}

func (r *dice) sibling(scope []pointers.Term, v pointers.Term) pointers.Term {
	return pick(r, slices.DeleteFunc(slices.Clone(scope), func(u pointers.Term) bool { return r.vars[u].Type != r.vars[v].Type })...)
}

func (r *dice) guard(scope []pointers.Term, depth int) *pseudo.Cond {
	var parts []*pseudo.Cond
	for range 1 + r.IntN(3) {
		c := r.cond(scope, depth, false)
		parts, scope = append(parts, c), slices.Concat(scope, c.Bound())
	}
	return pseudo.All(parts...)
}

func (r *dice) some(scope []pointers.Term, depth int) *pseudo.Cond {
	binders, inner := r.binders(scope)
	c := &pseudo.Cond{Op: pseudo.Some, Binders: binders, Subs: []*pseudo.Cond{r.guard(inner, depth)}}
	if by, ok := r.operand(slices.Concat(scope, c.Bound()), ram.State, ram.Distance); ok && r.oneIn(2) &&
		(by.View == ram.Distance || r.d.Functions[by.Func].Kind == pointers.Number) {
		c.Rel, c.A = pick(r, pointers.Less, pointers.Greater), by
	}
	return c
}

func (r *dice) cond(scope []pointers.Term, depth int, mayMove bool) *pseudo.Cond {
	rel := pointers.Relation(1 + r.IntN(6))
	switch roll := r.IntN(10 + min(depth, 1)*5); {
	case roll < 1 && len(scope) > 0:
		v := pick(r, scope...)
		return pick(r, &pseudo.Cond{Op: pseudo.AtLast, Var: v},
			&pseudo.Cond{Op: pseudo.Compare, Rel: rel, A: ram.At(v), B: pick(r, ram.At(pick(r, scope...)), ram.Operand{View: ram.Number})})
	case roll < 3 && len(scope) > 0 && mayMove:
		return &pseudo.Cond{Op: pick(r, pseudo.Advances, pseudo.Retreats), Var: pick(r, scope...)}
	case roll < 2:
		a, _ := r.operand(scope, ram.State, ram.Distance)
		b, _ := r.operand(scope, ram.State, ram.Number)
		return &pseudo.Cond{Op: pseudo.Compare, Rel: rel, A: a, B: b}
	case roll < 10:
		a, ok := r.operand(scope, ram.State, ram.State, ram.State, ram.State, ram.Goal, ram.GoalNot, ram.Reachable, ram.Can, ram.Same)
		if !ok {
			return pseudo.All()
		}
		return pick(r, pseudo.Is(a), pseudo.Negate(pseudo.Is(a)))
	case roll < 12:
		return r.some(scope, depth-1)
	case roll < 13:
		return &pseudo.Cond{Op: pseudo.Not, Subs: []*pseudo.Cond{r.cond(scope, depth-1, mayMove)}}
	case roll < 14:
		first := r.cond(scope, depth-1, mayMove)
		return pseudo.All(first, r.cond(slices.Concat(scope, first.Bound()), depth-1, mayMove))
	}
	return pseudo.Any(r.cond(scope, depth-1, mayMove), r.cond(scope, depth-1, mayMove))
}
