package random

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// WithMethods is WithProcedures, and lets trees use all that is expanded too: methods,
// definitions, keys, counts, sums, paths and blanks.
func (r *Inputs) WithMethods() *Inputs {
	r.language = sugared
	return r
}

// drawDefinitions lets each use only those before it.
func (r *Inputs) drawDefinitions() {
	for range r.IntN(3) {
		s := &syntax.Stmt{Op: syntax.Definition, Name: r.ownName("free", "count", "leads", "goal"), Binders: syntax.Up(r.newVars(r.someTypes())...)}
		scope := r.openScope(s)
		if r.OneIn(3) {
			s.Cond = node(syntax.Plus, r.number(scope, 1), r.number(scope, 1))
		} else {
			s.Cond = r.guard(scope, 1)
		}
		r.definitions = append(r.definitions, s)
	}
	r.within = nil
}

// drawHeads starts methods, most of them with an action that has their head as an effect.
func (r *Inputs) drawHeads() {
	for range 2 + r.IntN(5) {
		schema := pointers.SchemaID(r.IntN(len(r.d.Schemas)))
		if s := r.head(schema); s != nil {
			r.methods = append(r.methods, s)
		}
	}
	if len(r.definitions) == 0 || r.OneIn(2) {
		return
	}
	if named := pick(r, r.definitions...); !named.Cond.Op.Kind().Number {
		s := &syntax.Stmt{Op: syntax.Method, Cond: &syntax.Cond{Op: syntax.Invoke, Name: named.Name}}
		for _, b := range named.Binders {
			v := r.newVar("x", r.vars[b.Var].Type)
			s.Binders, s.Cond.Subs = append(s.Binders, syntax.Binder{Var: v}), append(s.Cond.Subs, value(ram.At(v)))
		}
		r.methods = append(r.methods, s)
	}
}

// head draws a method whose Body is only its action, or nil if the effect drawn cannot be a head.
func (r *Inputs) head(id pointers.SchemaID) *syntax.Stmt {
	schema := &r.d.Schemas[id]
	if len(schema.Effects) == 0 {
		return nil
	}
	e := pick(r, schema.Effects...)
	distinct := len(slices.Compact(slices.Sorted(slices.Values(e.Atom.Args)))) == len(e.Atom.Args)
	if e.Op > pointers.Delete || !e.Plain() || !distinct || slices.ContainsFunc(e.Atom.Args, func(t pointers.Term) bool { return !t.IsVar() }) {
		return nil
	}
	vars := r.newVars(schema.Params())
	params := e.Atom.Substitute(vars).Args
	s := &syntax.Stmt{Op: syntax.Method, Binders: syntax.Up(params...), Cond: syntax.Is(ram.Read(ram.State, e.Atom.Func, params...))}
	s.Body = syntax.Block{{Op: syntax.Act, A: ram.Call(id, vars...)}}
	if e.Op == pointers.Delete {
		s.Cond = node(syntax.Not, s.Cond)
		return s
	}
	for _, move := range r.d.Moves(e.Atom.Func) {
		fits := move.Schema == id && move.From.IsVar() && e.Atom.Args[move.Position] == move.To && !slices.Contains(e.Atom.Args, move.From)
		if fits && schema.Vars[move.From].Type == schema.Vars[move.To].Type && !r.OneIn(3) {
			s.Op, s.Var, s.Binders = syntax.Hop, vars[move.To], append(s.Binders, syntax.Binder{Var: vars[move.From]})
			break
		}
	}
	return s
}

// drawMethod chooses the action's other arguments, makes its preconditions, and adds some noise.
func (r *Inputs) drawMethod(s *syntax.Stmt) {
	scope := r.openScope(s)
	if s.Body == nil {
		s.Body = r.block(scope, 1, nil)
		return
	}
	act := s.Body[0]
	var needs []*syntax.Cond
	for _, conjunct := range r.d.Schemas[act.A.Schema].Pre.Conjuncts() {
		if f, positive := conjunct.Positive(); f.Op == pointers.Holds {
			need := syntax.Is(ram.Read(ram.State, f.Atom.Func, f.Atom.Substitute(act.A.Args).Args...))
			if !positive {
				need = node(syntax.Not, need)
			}
			needs = append(needs, need)
		}
	}
	s.Body = nil
	if open := slices.DeleteFunc(slices.Clone(act.A.Args), func(v pointers.Term) bool { return slices.Contains(scope, v) }); len(open) > 0 {
		scope = slices.Concat(scope, open)
		s.Body = syntax.Block{{Op: pick(r, syntax.Choose, syntax.Choose, syntax.Find), Cond: r.choice(open, needs)}}
	}
	for _, need := range needs {
		if r.makes(need) && !r.OneIn(5) {
			s.Body = append(s.Body, &syntax.Stmt{Op: syntax.Make, Cond: need})
		}
	}
	if r.OneIn(3) {
		s.Body = append(s.Body, r.block(scope, 1, nil)...)
	}
	s.Body = append(s.Body, act)
}

// choice requires some of an action's needs, and prefers others.
func (r *Inputs) choice(open []pointers.Term, needs []*syntax.Cond) *syntax.Cond {
	var required, keys []*syntax.Cond
	for _, need := range needs {
		switch {
		case !slices.ContainsFunc(open, need.Mentions):
		case r.makes(need) || r.OneIn(4):
			keys = append(keys, node(syntax.Prefer, need.Clone()))
		default:
			required = append(required, need.Clone())
		}
	}
	c := syntax.Exists(syntax.All(required...), open...)
	c.Subs = append(c.Subs, keys...)
	return c
}

func atomOf(head *syntax.Cond) *syntax.Cond {
	if head.Op == syntax.Not {
		return head.Subs[0]
	}
	return head
}

// makes reports whether a method is sure to fit a literal.
func (r *Inputs) makes(literal *syntax.Cond) bool {
	within := func(arg, param pointers.Term) bool {
		return arg.IsVar() && r.d.IsA(r.vars[arg].Type, r.vars[param].Type)
	}
	return slices.ContainsFunc(r.methods, func(m *syntax.Stmt) bool {
		head, atom := atomOf(m.Cond), atomOf(literal)
		return m.Cond.Op == literal.Op && head.Op == atom.Op && head.A.Func == atom.A.Func && slices.EqualFunc(atom.A.Args, head.A.Args, within)
	})
}

// withObjects copies the head of a method for other arguments.
func withObjects(head *syntax.Cond, args []pointers.Term) *syntax.Cond {
	head = head.Clone()
	for c := range head.Each {
		for t := range c.Terms {
			*t, args = args[0], args[1:]
		}
	}
	return head
}

func (r *Inputs) sugaredStatement(scope []pointers.Term) *syntax.Stmt {
	switch roll := r.IntN(6); {
	case roll < 2 && r.inMethod():
		return &syntax.Stmt{Op: syntax.Choose, Cond: r.some(scope, 0)}
	case roll < 3 && r.inMethod():
		return &syntax.Stmt{Op: syntax.If, Cond: r.cond(scope, 0, false), Body: syntax.Block{{Op: syntax.Fail}}}
	case roll < 4 && len(r.methods) > 0:
		m := pick(r, r.methods...)
		var args []pointers.Term
		for _, param := range r.objectsOf(m) {
			arg, ok := r.args(scope, r.vars[param].Type)
			if !ok {
				return nil
			}
			args = append(args, arg...)
		}
		return &syntax.Stmt{Op: syntax.Make, Cond: withObjects(m.Cond, args)}
	}
	return &syntax.Stmt{Op: syntax.Act, A: r.blanked(scope, ram.Can)}
}

// blanked draws an action or an atom with blanks, at least where the scope has no argument.
func (r *Inputs) blanked(scope []pointers.Term, view ram.View) ram.Operand {
	o := ram.Call(pointers.SchemaID(r.IntN(len(r.d.Schemas))))
	params := r.d.Schemas[o.Schema].Params()
	if f := pointers.FuncID(r.IntN(len(r.d.Functions))); view == ram.State && r.d.Functions[f].Kind == pointers.Predicate {
		o, params = ram.Read(view, f), r.d.Functions[f].Params
	}
	for _, of := range params {
		arg, ok := r.args(scope, of)
		if !ok || r.OneIn(3) {
			arg = []pointers.Term{syntax.Blank}
		}
		o.Args = append(o.Args, arg...)
	}
	return o
}

// addKeys gives a search several keys, or one that is more than an operand.
func (r *Inputs) addKeys(c *syntax.Cond, scope []pointers.Term, depth int) {
	for range 1 + r.IntN(3) {
		key := node(syntax.Prefer, r.cond(scope, depth, false))
		if r.OneIn(2) {
			key = node(pick(r, syntax.Minimize, syntax.Maximize), r.number(scope, 1))
		}
		c.Subs = append(c.Subs, key)
	}
	if key := c.Subs[1]; len(c.Subs) == 2 && key.Subs[0].Op == syntax.Value {
		key.Subs[0] = node(syntax.Plus, key.Subs[0], literal(1))
	}
}

func (r *Inputs) sugaredCond(scope []pointers.Term, depth int) *syntax.Cond {
	if c, ok := r.useDefinition(scope); ok && r.OneIn(2) {
		return c
	}
	if depth > 0 && r.OneIn(2) {
		if c, ok := r.path(syntax.Leads, scope); ok {
			return c
		}
	}
	return syntax.Is(r.blanked(scope, pick(r, ram.State, ram.State, ram.Can)))
}

func (r *Inputs) useDefinition(scope []pointers.Term) (*syntax.Cond, bool) {
	if len(r.definitions) == 0 {
		return nil, false
	}
	return r.invoke(scope, pick(r, r.definitions...))
}

func (r *Inputs) sugaredNumber(scope []pointers.Term, depth int) *syntax.Cond {
	if c, ok := r.useDefinition(scope); ok && r.OneIn(3) {
		return c
	}
	if r.OneIn(3) {
		if c, ok := r.path(syntax.PathLength, scope); ok {
			return c
		}
	}
	binders, inner := r.binders(scope)
	c := &syntax.Cond{Op: syntax.Count, Binders: binders, Subs: []*syntax.Cond{r.guard(inner, 0)}}
	if r.OneIn(2) {
		c.Op, c.Subs = syntax.Sum, append(c.Subs, r.number(inner, depth))
	}
	return c
}

// path draws a PathLength or a Leads among the objects of some variable's type.
func (r *Inputs) path(op syntax.CondOp, scope []pointers.Term) (*syntax.Cond, bool) {
	if len(scope) == 0 {
		return nil, false
	}
	of := r.vars[pick(r, scope...)].Type
	terms, _ := r.args(scope, of, of, of)
	ends := r.newVars([]pointers.TypeID{of, of})
	inner := slices.Concat(scope, ends)
	c := &syntax.Cond{Op: op, A: ram.At(terms[0]), B: ram.At(terms[1]), Binders: syntax.Up(ends...), Subs: []*syntax.Cond{r.cond(inner, 0, false)}}
	for f, fn := range r.d.Functions {
		joins := fn.Kind == pointers.Predicate && len(fn.Params) == 2 && r.d.IsA(of, fn.Params[0]) && r.d.IsA(of, fn.Params[1])
		if joins && !r.OneIn(3) {
			c.Subs[0] = syntax.Is(ram.Read(ram.State, pointers.FuncID(f), ends...))
		}
	}
	if r.OneIn(3) { // a square is never negative
		length := r.number(inner, 0)
		c.Subs = append(c.Subs, node(syntax.Times, length, length.Clone()))
	}
	if op == syntax.Leads {
		c.Var = terms[2]
	}
	return c, true
}
