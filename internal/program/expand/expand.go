// Package expand rewrites the richer parts of pseudo-code in terms of a small core:
// procedures, number variables, marks, and stretches that can be undone.
//
// Methods, choices, moves, keys, counts, paths and "_" get their meaning here, once,
// so the machine and the exporters cannot disagree about it. What is expanded is an
// ordinary tree, which can be printed and read as any other.
package expand

import (
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// Tree returns a tree of the core that does what t does. That is t itself if it
// needs no rewriting; otherwise each statement has its Origin in t. The tree
// must have passed Check.
func Tree(t *syntax.Tree) *syntax.Tree {
	if !t.Body.Any(hasSugar) && !t.Body.Any(func(s *syntax.Stmt) bool { return s.Dials(t.Domain) }) {
		return t
	}
	x := &expansion{Tree: t.Clone(), written: t, taken: map[string]bool{}, makers: map[string]string{}}
	originals := slices.Collect(t.Body.Each)
	for i, s := range slices.Collect(x.Body.Each) {
		s.Origin = originals[i]
		x.taken[strings.ToLower(s.Name)] = true
	}
	for _, name := range slices.Concat(t.Domain.FunctionNames(), t.Domain.SchemaNames()) {
		x.taken[strings.ToLower(name)] = true
	}
	x.chooseBlanks()
	x.expandDials()
	x.expandConditions()
	x.expireSearches()
	x.addKeepMarks()
	x.expandStatements()
	return x.Tree
}

func hasSugar(s *syntax.Stmt) bool {
	return s.Op.Kind().Sugar || hasBlank(s.A.Args) || s.Cond.Any(func(c *syntax.Cond) bool {
		return c.Op.Kind().Sugar || hasBlank(c.A.Args)
	})
}

// expansion is a tree while it is being rewritten.
type expansion struct {
	*syntax.Tree
	written   *syntax.Tree // as the author has it
	origin    *syntax.Stmt // of what is being written
	added     syntax.Block // procedures
	taken     map[string]bool
	searches  []*pathSearch
	ties      []pointers.FuncID // the marks of nearestPlaces
	goals     []*goal
	makers    map[string]string          // the procedures of make, by what they are for
	keeps     map[signed]pointers.FuncID // the marks that count who keeps a literal
	time      pointers.FuncID            // the mark of the clock, or 0
	failed    pointers.FuncID            // see anyFailed
	stamped   pointers.FuncID            // see justFailed
	setup     syntax.Block               // what runs before the program
	forget    *syntax.Stmt
	readsGoal map[signed]bool
}

// expandStatements takes out the methods, and rewrites all else. The methods
// come back as procedures if something is made by them.
func (x *expansion) expandStatements() {
	var rest syntax.Block
	for _, s := range x.Body {
		if s.Op == syntax.Method || s.Op == syntax.Hop {
			x.addMethod(s)
		} else {
			rest = append(rest, s)
		}
	}
	rest = x.block(rest, nil)
	x.finishForgetting()
	x.Body = slices.Concat(x.setup, rest, x.added)
}

// name returns a name for a procedure, a mark or a block that nothing else has.
func (x *expansion) name(parts ...string) string {
	name := syntax.Numbered(strings.Join(parts, "-"), func(name string) bool { return x.taken[strings.ToLower(name)] })
	x.taken[strings.ToLower(name)] = true
	return name
}

// newMark adds a mark whose parameters have the types of some variables.
func (x *expansion) newMark(name string, kind pointers.Kind, params ...pointers.Term) pointers.FuncID {
	x.Domain = x.Domain.WithMark(pointers.Function{Name: x.name(name), Kind: kind, Params: x.typesOf(params)})
	return pointers.FuncID(len(x.Domain.Functions) - 1)
}

// define adds a procedure.
func (x *expansion) define(name string, params []pointers.Term, body ...*syntax.Stmt) {
	x.added = append(x.added, x.from(x.origin, &syntax.Stmt{Op: syntax.Procedure, Name: name, Binders: syntax.Up(params...), Body: body})...)
}

// procedure finds a procedure or a definition.
func (x *expansion) procedure(name string) *syntax.Stmt {
	all := slices.Concat(x.Body, x.added)
	return all[slices.IndexFunc(all, func(s *syntax.Stmt) bool { return s.Op.Kind().Defines && s.Name == name })]
}

// from gives new statements, at any depth, their origin.
func (x *expansion) from(origin *syntax.Stmt, b ...*syntax.Stmt) syntax.Block {
	for s := range syntax.Block(b).Each {
		if s.Origin == nil {
			s.Origin, s.Line = origin, origin.Line
		}
	}
	return b
}

func (x *expansion) typeOf(t pointers.Term) pointers.TypeID {
	if t.IsVar() {
		return x.Vars[t].Type
	}
	return x.Domain.Constants[t.Object()].Type
}

func (x *expansion) typesOf(terms []pointers.Term) []pointers.TypeID {
	types := make([]pointers.TypeID, len(terms))
	for i, t := range terms {
		types[i] = x.typeOf(t)
	}
	return types
}

// twin returns a new variable of a term's type.
func (x *expansion) twin(name string, of pointers.Term) pointers.Term {
	return x.NewVar(name, x.typeOf(of))
}

// freeVars lists the variables that some conditions use and that neither they nor the binders introduce.
func freeVars(binders []syntax.Binder, conds ...*syntax.Cond) (free []pointers.Term) {
	introduced := syntax.VarsOf(binders)
	for c := range (&syntax.Cond{Subs: conds}).Each {
		introduced = append(introduced, syntax.VarsOf(c.Binders)...)
		for t := range c.Terms {
			if t.IsVar() && !slices.Contains(free, *t) {
				free = append(free, *t)
			}
		}
	}
	return slices.DeleteFunc(free, func(v pointers.Term) bool { return slices.Contains(introduced, v) })
}

// substituted returns a copy of c with some variables replaced.
func substituted(c *syntax.Cond, vars, with []pointers.Term) *syntax.Cond {
	c = c.Clone()
	for part := range c.Each {
		for t := range part.Terms {
			if i := slices.Index(vars, *t); i >= 0 {
				*t = with[i]
			}
		}
	}
	return c
}
