package decompile

import (
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// part is the main program or a procedure. No jump leaves it, and its pointers are
// its own, so it is recovered by itself.
type part struct {
	*ram.Program        // its lines, numbered from 0, without the head of a procedure
	name         string // empty for the main program
	params       []pointers.Term
}

func partsOf(p *ram.Program) []part {
	names := procedureNames(p)
	begin := func() *ram.Program { return &ram.Program{Domain: p.Domain, Pointers: p.Pointers, Procedures: names} }
	parts, first := []part{{Program: begin()}}, 0
	for line, in := range p.Lines {
		if in.Op == ram.Procedure {
			parts, first = append(parts, part{begin(), names[in.A.Value], in.A.Args}), line+1
			continue
		}
		if in.Jumps() {
			in.Target -= first
		}
		current := parts[len(parts)-1]
		current.Lines = append(current.Lines, in)
	}
	return parts
}

// procedureNames renames those that a listing, which says "call", tells from the domain's names.
func procedureNames(p *ram.Program) (names []string) {
	taken := slices.Concat(p.Domain.SchemaNames(), p.Domain.FunctionNames())
	for _, name := range p.Procedures {
		name = syntax.Numbered(name, func(name string) bool {
			return slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) })
		})
		names, taken = append(names, name), append(taken, name)
	}
	return names
}

// ending is the statement that does what running past the part's last one does.
func (p part) ending() *syntax.Stmt {
	if p.name == "" {
		return &syntax.Stmt{Op: syntax.Stop}
	}
	return &syntax.Stmt{Op: syntax.Return}
}

// enclose makes the body of a tree that of the part's procedure, if it is one. A loop
// cannot move a parameter, so it gets a copy.
func (p part) enclose(t *syntax.Tree, params []pointers.Term) {
	if p.name == "" {
		return
	}
	for i, v := range params {
		swept := t.Body.Any(func(s *syntax.Stmt) bool { return s.Op == syntax.For && s.Binders[0].Var == v })
		if swept {
			params[i] = t.NewVar("", t.Vars[v].Type)
			copied := syntax.Block{{Op: syntax.Declare, Binders: syntax.Up(v)}, {Op: syntax.Assign, Var: v, From: params[i]}}
			t.Body = append(copied, t.Body...)
		}
	}
	t.Body = syntax.Block{{Op: syntax.Procedure, Name: p.name, Binders: syntax.Up(params...), Body: t.Body}}
}

// byParts recovers each part of a program in one way, and joins the trees.
func byParts(p *ram.Program, recoverPart func(part) *syntax.Tree) *syntax.Tree {
	parts := partsOf(p)
	whole := recoverPart(parts[0])
	for i, procedure := range parts[1:] {
		t := recoverPart(procedure)
		renameAll(t.Body, func(v *pointers.Term) { *v += pointers.Var(len(whole.Vars)) })
		for s := range t.Body.Each {
			if s.Op == syntax.Label || s.Op == syntax.Goto {
				s.Name += " of " + strconv.Itoa(i) // distinct, until nameLabels
			}
		}
		whole.Vars, whole.Body = append(whole.Vars, t.Vars...), append(whole.Body, t.Body...)
	}
	nameLabels(whole.Body)
	if p.Fractional() {
		keepFractional(whole)
	}
	return whole
}

// keepFractional makes up for a division that was left out because it never runs: even
// that one lets the run's numbers grow past where whole ones overflow.
func keepFractional(t *syntax.Tree) {
	if again, err := lower.Tree(t); err != nil || again.Fractional() {
		return
	}
	half := value(ram.Operand{View: ram.Number, Value: 5, Places: 1})
	let := &syntax.Stmt{Op: syntax.Let, Binders: syntax.Up(t.NewVar("half", ram.Numeric)), Cond: half, Remark: "the listing counts in fractions"}
	t.Body = slices.Insert(t.Body, 0, let)
}
