// Package format writes the model as text: plans, formulas and problems as PDDL
// or HDDL, and a domain as a program sees it.
package format

import (
	"cmp"
	"strconv"
	"strings"

	"bfgp/pointers"
)

// Action writes a step of a plan: (pick b1 rooma left).
func Action(in *pointers.Instance, a pointers.Action) string {
	return string(AppendAction(nil, in, a))
}

// AppendAction is Action for long plans, which it writes without allocating.
func AppendAction(text []byte, in *pointers.Instance, a pointers.Action) []byte {
	text = append(append(text, '('), in.Domain.Schemas[a.Schema].Name...)
	for _, o := range a.Args {
		text = append(append(text, ' '), in.Objects[o].Name...)
	}
	return append(text, ')')
}

// Formula writes a condition over vars as PDDL. Variable i is shown as the
// object binding[i]. It keeps its name if that is missing or negative, or if f quantifies it.
func Formula(in *pointers.Instance, vars []pointers.Variable, f pointers.Formula, binding []pointers.ObjectID) string {
	p := newPrinter(in, vars, binding)
	p.formula(f)
	return p.String()
}

// Atom is Formula for a predicate or a fluent.
func Atom(in *pointers.Instance, vars []pointers.Variable, a pointers.Atom, binding []pointers.ObjectID) string {
	p := newPrinter(in, vars, binding)
	p.atom(a)
	return p.String()
}

// printer writes parts of the model as PDDL.
type printer struct {
	strings.Builder
	domain  *pointers.Domain
	objects []pointers.Object
	vars    []pointers.Variable
	names   []string // what to show for each variable
}

func newPrinter(in *pointers.Instance, vars []pointers.Variable, binding []pointers.ObjectID) *printer {
	p := &printer{domain: in.Domain, objects: in.Objects, vars: vars, names: make([]string, max(len(vars), len(binding)))}
	for i := range p.names {
		if i < len(binding) && binding[i] >= 0 {
			p.names[i] = in.Objects[binding[i]].Name
		} else if i < len(vars) {
			p.names[i] = "?" + vars[i].Name
		}
	}
	return p
}

func (p *printer) print(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
}

func (p *printer) application(name string, args []pointers.Term) {
	printList(p, name, args, p.term)
}

func (p *printer) term(t pointers.Term) {
	if t.IsVar() {
		p.print(p.names[t])
	} else {
		p.print(p.objects[t.Object()].Name)
	}
}

func (p *printer) atom(a pointers.Atom) { p.application(p.domain.Functions[a.Func].PDDLName(), a.Args) }

// printList writes (head item ...).
func printList[T any](p *printer, head string, items []T, write func(T)) {
	p.print("(", head)
	for _, item := range items {
		p.print(" ")
		write(item)
	}
	p.print(")")
}

func (p *printer) operation(operator string, operands ...pointers.Expr) {
	printList(p, operator, operands, p.expr)
}

func (p *printer) expr(e pointers.Expr) {
	switch e.Op {
	case pointers.Literal:
		p.print(e.Number().String())
	case pointers.Bound:
		p.print(strconv.Itoa(pointers.DefaultBound))
	case pointers.Length:
		p.print("(total-time)")
	case pointers.Fluent:
		p.atom(e.Atom)
	case pointers.Plus:
		p.operation("+", e.Args...)
	case pointers.Minus:
		p.operation("-", e.Args...)
	case pointers.Times:
		p.operation("*", e.Args...)
	case pointers.Divide:
		p.operation("/", e.Args...)
	}
}

func (p *printer) connective(name string, subs ...pointers.Formula) {
	printList(p, name, subs, p.formula)
}

func (p *printer) formula(f pointers.Formula) {
	switch f.Op {
	case pointers.And:
		p.connective("and", f.Subs...)
	case pointers.Or:
		p.connective("or", f.Subs...)
	case pointers.Not:
		p.connective("not", f.Subs...)
	case pointers.Holds:
		p.atom(f.Atom)
	case pointers.Same:
		p.application("=", f.Terms)
	case pointers.Compare:
		if f.Rel == pointers.NotEqual { // PDDL has no such operator
			f.Rel = pointers.Equal
			p.connective("not", f)
		} else {
			p.operation(f.Rel.String(), f.Sides...)
		}
	case pointers.Forall:
		p.connective("forall "+p.quantified(f.Terms), f.Subs...)
	case pointers.Exists:
		p.connective("exists "+p.quantified(f.Terms), f.Subs...)
	}
}

// quantified declares variables, which are from then on shown by name.
func (p *printer) quantified(vars []pointers.Term) string {
	declarations := make([]string, len(vars))
	for i, v := range vars {
		p.names[v] = "?" + p.vars[v].Name
		declarations[i] = p.names[v] + " - " + p.domain.Types[p.vars[v].Type].Name
	}
	return "(" + strings.Join(declarations, " ") + ")"
}

// Problem writes an instance as a PDDL or HDDL problem, with its objects in order.
func Problem(in *pointers.Instance) string {
	d, p := in.Domain, newPrinter(in, in.Goal.Vars, nil)
	p.print("(define (problem ", cmp.Or(in.Name, "unnamed"), ")\n  (:domain ", d.Name, ")\n  (:objects")
	objects := ownObjects(in)
	for i, o := range objects {
		if i == 0 || objects[i-1].Type != o.Type {
			p.print("\n   ")
		}
		p.print(" ", o.Name)
		if len(d.Types) > 1 && (i+1 == len(objects) || objects[i+1].Type != o.Type) {
			p.print(" - ", d.Types[o.Type].Name)
		}
	}
	p.print(")")
	if in.Network != nil {
		p.print("\n  ", network(in))
	}
	p.print("\n  (:init")
	p.facts(in.Init)
	p.print(")\n  (:goal (and")
	goal := in.Goal.AsWritten()
	p.facts(goal.Wanted)
	for _, f := range goal.Rest.Conjuncts() {
		p.print("\n    ")
		p.formula(f)
	}
	p.print("))")
	if metric := in.Objective(); in.Metric != nil || metric.Value.Op != pointers.Length {
		direction := "minimize"
		if metric.Maximize {
			direction = "maximize"
		}
		p.print("\n  (:metric ", direction, " ")
		p.expr(metric.Value)
		p.print(")")
	}
	p.print(")\n")
	return p.String()
}

// ownObjects are those that a problem declares, with the constants whose type it narrows.
func ownObjects(in *pointers.Instance) []pointers.Object {
	var own []pointers.Object
	for i, c := range in.Domain.Constants {
		if in.Objects[i].Type != c.Type {
			own = append(own, in.Objects[i])
		}
	}
	return append(own, in.Objects[len(in.Domain.Constants):]...)
}

func (p *printer) facts(all []pointers.Facts) {
	for f, facts := range all {
		fn := p.domain.Functions[f]
		for i := range facts.Len {
			args, value := facts.Row(i)
			before, after := "", ""
			if fn.Kind != pointers.Predicate {
				before, after = "(= ", " "+facts.Number(i).String()+")"
			} else if value == 0 {
				before, after = "(not ", ")"
			}
			p.print("\n    ", before, "(", fn.PDDLName())
			for _, o := range args {
				p.print(" ", p.objects[o].Name)
			}
			p.print(")", after)
		}
	}
}

// network writes a problem's :htn.
func network(in *pointers.Instance) string {
	n := in.Network
	p, params := newPrinter(in, n.Vars, nil), make([]pointers.Term, n.Arity)
	for i := range params {
		params[i] = pointers.Var(i)
	}
	p.print("(:htn :parameters ", p.quantified(params))
	if len(n.Pre.Subs) > 0 {
		p.print(" :constraints ")
		p.formula(n.Pre)
	}
	p.print(" :ordered-subtasks (and")
	for _, call := range n.Subtasks {
		p.print(" ")
		p.application(in.Domain.TaskName(call.Task), call.Args)
	}
	p.print("))")
	return p.String()
}
