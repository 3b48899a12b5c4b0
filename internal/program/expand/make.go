package expand

import (
	"fmt"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// Each procedure that a method calls takes how many guesses may be nested within it, and that of a
// method also whether it may undo what is kept. It returns 0, or why another try might not fail.
const (
	refusedAGuess = 1
	spared        = 2 // its own action would have undone what is kept
)

// goal is what some methods make: a predicate or a definition, or its negation.
type goal struct {
	name    string
	methods []*method
	// making marks the arguments for which it is being made. It is 0, which no mark is, until it is needed.
	making   pointers.FuncID
	failures failures
}

// method is a Method or a Hop.
type method struct {
	origin  *syntax.Stmt
	body    syntax.Block
	head    *syntax.Cond
	params  []pointers.Term // the arguments of head
	end     *syntax.Cond    // head, for the objects that params had at first
	copies  syntax.Block    // what keeps those objects
	refused pointers.Term
	undoes  pointers.Term // 1 if it may undo what is kept
	written string        // the name of its procedure, once there is one

	// Those of a Hop. Start is the head with the mover where it is, and not where it goes.
	start    *syntax.Cond
	from, to pointers.Term
	edges    edges
	route    string // the procedure that follows it and its like
}

// parts splits what can be made into the name of its goal and its arguments.
func (x *expansion) parts(head *syntax.Cond) (name string, args []pointers.Term) {
	switch head.Op {
	case syntax.Not:
		name, args = x.parts(head.Subs[0])
		return "not-" + name, args
	case syntax.Invoke:
		for _, arg := range head.Subs {
			args = append(args, arg.A.Args[0])
		}
		return head.Name, args
	default:
		return x.Domain.Functions[head.A.Func].Name, slices.Clone(head.A.Args)
	}
}

// goalOf tells goals apart by their form, since a predicate may be called not-clear.
func (x *expansion) goalOf(head *syntax.Cond) *goal {
	name, _ := x.parts(head)
	for _, g := range x.goals {
		if g.name == name && g.methods[0].head.Op == head.Op {
			return g
		}
	}
	return &goal{name: name}
}

func (x *expansion) addMethod(s *syntax.Stmt) {
	m := &method{origin: s.Origin, body: s.Body, head: s.Cond}
	_, m.params = x.parts(s.Cond)
	if s.Op == syntax.Hop {
		m.from, m.to = s.Binders[len(s.Binders)-1].Var, s.Var
		m.start = substituted(m.head, []pointers.Term{m.to}, []pointers.Term{m.from})
		m.edges = x.edgesOf(m)
	}
	x.keepArguments(m)
	g := x.goalOf(s.Cond)
	if len(g.methods) == 0 {
		x.goals = append(x.goals, g)
	}
	g.methods = append(g.methods, m)
}

// keepArguments copies the parameters that a method's body moves, for the test at its end.
func (x *expansion) keepArguments(m *method) {
	changes := syntax.ChangesOf(x.Domain, m.body)
	m.end = m.head
	for _, param := range m.params {
		if changes.Moves(param) {
			given := x.twin("given", param)
			m.end = substituted(m.end, []pointers.Term{param}, []pointers.Term{given})
			m.copies = append(m.copies, declare(given), assign(given, param))
		}
	}
}

// once returns the procedure for a purpose and some types of arguments. The first
// call writes it, under a name that its own body can already ask for.
func (x *expansion) once(purpose string, head *syntax.Cond, write func(name string, head *syntax.Cond, params []pointers.Term)) string {
	goalName, args := x.parts(head)
	key := fmt.Sprint(purpose, head.Op, goalName, x.typesOf(args))
	if name, written := x.makers[key]; written {
		return name
	}
	name := x.name(purpose, goalName)
	x.makers[key] = name
	head = head.Clone()
	var params []pointers.Term
	for part := range head.Each {
		for t := range part.Terms {
			*t = x.twin(x.Domain.Types[x.typeOf(*t)].Name, *t)
			params = append(params, *t)
		}
	}
	origin := x.origin
	x.origin = x.goalOf(head).methods[0].origin // many makes share it
	write(name, head, params)
	x.origin = origin
	return name
}

// deepening is the call for a make outside methods. It allows no guess at first, and
// then one more for as long as that might help. Its result, for explanations, is whether the atom holds.
func (x *expansion) deepening(head *syntax.Cond) *syntax.Cond {
	name := x.once("make", head, func(name string, head *syntax.Cond, params []pointers.Term) {
		guesses, refused := x.newNumber("guesses"), x.newNumber("refused")
		x.define(name, params,
			when(head.Clone(), give(literal(1))),
			let(guesses, literal(0)),
			while(nil,
				let(refused, x.making(head, true, guesses)),
				x.forgetting(),
				when(equals(refused, 0), word(syntax.Break)),
				add(guesses, literal(1))),
			give(node(syntax.Truth, head.Clone())))
	})
	_, args := x.parts(head)
	return x.invoke(name, args)
}

// making is the call that tries the methods of an atom in order, with or without those that move.
// They are tried with no guess, then with all that are left, and then also undoing what is kept.
func (x *expansion) making(head *syntax.Cond, moving bool, guesses pointers.Term) *syntax.Cond {
	purpose := "achieve"
	if !moving {
		purpose = "place"
	}
	name := x.once(purpose, head, func(name string, head *syntax.Cond, params []pointers.Term) {
		g, guesses, refused, undoes := x.goalOf(head), x.newNumber("guesses"), x.newNumber("refused"), x.newNumber("undoes")
		making, allowed := x.makingMark(g), x.newNumber("allowed")
		var tries syntax.Block
		for _, m := range g.methods {
			if m.start == nil || moving && g.leader(x, m) == m {
				tries = append(tries, x.tryMethod(g, m, head, params, refused, variable(allowed), variable(undoes))...)
			}
		}
		more := otherwise(
			when(equals(allowed, 0), set(register(allowed), variable(guesses))),
			otherwise(when(equals(refused, spared), set(register(undoes), literal(1))), word(syntax.Break)))
		start := syntax.Block{when(syntax.Any(head.Clone(), holds(making, params...)), give(literal(0)))}
		var end syntax.Block
		if moving {
			start, end = append(start, x.recallFailure(g, params, guesses)), x.noteFailure(g, params, guesses, refused)
		}
		x.define(name, append(params, guesses), slices.Concat(start, syntax.Block{
			mark(making, params...),
			let(refused, literal(0)),
			let(undoes, literal(0)),
			let(allowed, literal(0)),
			while(nil, append(tries,
				when(syntax.Any(equals(refused, 0), equals(guesses, 0), head.Clone()), word(syntax.Break)),
				more,
				set(register(refused), literal(0)))...),
			unmark(making, params...),
			when(head.Clone(), give(literal(0))),
		}, end, syntax.Block{give(variable(refused))})...)
	})
	_, args := x.parts(head)
	return x.invoke(name, args, variable(guesses))
}

// makingMark has the types of the predicate or the definition, since each use of a goal may have its own.
func (x *expansion) makingMark(g *goal) pointers.FuncID {
	if g.making != 0 {
		return g.making
	}
	head := g.methods[0].head
	if head.Op == syntax.Not {
		head = head.Subs[0]
	}
	var params []pointers.Term
	if head.Op == syntax.Invoke {
		params = syntax.VarsOf(x.procedure(head.Name).Binders)
	} else {
		for _, of := range x.Domain.Functions[head.A.Func].Params {
			params = append(params, x.NewVar("any", of))
		}
	}
	g.making = x.newMark("making-"+g.name, pointers.Predicate, params...)
	return g.making
}

// tryMethod calls a method if the atom is still false, and its arguments have the method's types.
func (x *expansion) tryMethod(g *goal, m *method, head *syntax.Cond, args []pointers.Term, refused pointers.Term, leave ...*syntax.Cond) syntax.Block {
	args = slices.Clone(args)
	guard := []*syntax.Cond{not(head.Clone())}
	for i, param := range m.params {
		switch have, want := x.typeOf(args[i]), x.typeOf(param); {
		case x.Domain.IsA(have, want):
		case x.Domain.Overlap(have, want):
			narrow := x.twin(x.Vars[param].Name, param)
			guard = append(guard, some(syntax.Up(narrow), same(narrow, args[i])))
			args[i] = narrow
		default:
			return nil
		}
	}
	name := x.procedureOf(g, m)
	if m.start != nil {
		name = x.routeOf(g, m)
	}
	return x.from(m.origin, when(syntax.All(guard...), x.relay(refused, x.invoke(name, args, leave...))...))
}

// procedureOf writes a method's body, as one stretch that is undone if it fails.
func (x *expansion) procedureOf(g *goal, m *method) string {
	if m.written != "" {
		return m.written
	}
	origin := x.origin
	m.written, m.refused, m.undoes = x.name("method", g.name), x.newNumber("refused"), x.newNumber("undoes")
	a := &attempt{method: m, guesses: x.newNumber("guesses"), depth: 1, top: true, idle: true}
	body := slices.Concat(
		m.copies,
		syntax.Block{let(m.refused, literal(0)), word(syntax.Try)},
		x.toTheEnd(m.body, a),
		syntax.Block{word(syntax.Keep), give(literal(0))})
	params := slices.Clone(m.params)
	if m.start != nil {
		params = append(params, m.from)
	}
	x.origin = m.origin
	x.define(m.written, append(params, a.guesses, m.undoes), body...)
	x.added[len(x.added)-1].Comments = m.origin.Comments
	x.origin = origin
	return m.written
}
