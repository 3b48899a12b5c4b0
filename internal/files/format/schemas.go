package format

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/pointers"
)

// Schemas describes a domain as a program sees it: the default pointers,
// and each function and action applied to them.
func Schemas(d *pointers.Domain) string {
	p := &printer{domain: d, objects: d.Constants}
	p.print("domain ", d.Name, "\n")
	var all []pointers.TypeID
	for t, n := range d.PointerCounts() {
		for range n {
			all = append(all, pointers.TypeID(t))
		}
	}
	p.listing("types", len(d.Types)-1, func(i int) {
		t := d.Types[i+1]
		p.print(t.Name)
		for _, parent := range t.Parents {
			if parent != pointers.Root {
				p.print(" - ", d.Types[parent].Name)
			}
		}
	})
	p.listing("constants", len(d.Constants), func(i int) {
		p.print(d.Constants[i].Name, " - ", d.Types[d.Constants[i].Type].Name)
	})
	names := pointerNames(d, all)
	p.listing("pointers", len(names), func(i int) { p.print(names[i]) })
	p.listing("functions", len(d.Functions), func(i int) {
		f := d.Functions[i]
		p.print(f.Name, "(", strings.Join(pointerNames(d, f.Params), ","), "): ")
		if f.Kind != pointers.Cost && d.Static(pointers.FuncID(i)) {
			p.print("static ")
		}
		if d.Derived(pointers.FuncID(i)) {
			p.print("derived ")
		}
		p.print([...]string{pointers.Predicate: "predicate", pointers.Number: "number", pointers.Cost: "cost"}[f.Kind])
		if f.Declared != "" {
			p.print(", which PDDL calls ", f.Declared)
		}
	})
	for _, rule := range slices.Concat(d.Strata...) {
		p.rule(rule)
	}
	for i := range d.Schemas {
		p.schema(&d.Schemas[i])
	}
	return p.String()
}

func (p *printer) listing(heading string, n int, item func(i int)) {
	if n == 0 {
		return
	}
	p.print("\n", heading, "\n")
	for i := range n {
		p.print("  ")
		item(i)
		p.print("\n")
	}
}

// pointerNames gives each parameter the next pointer of its type.
func pointerNames(d *pointers.Domain, params []pointers.TypeID) []string {
	used, names := map[pointers.TypeID]int{}, make([]string, len(params))
	for i, t := range params {
		names[i] = fmt.Sprintf("ptr_%s_%d", d.Types[t].Name, used[t])
		used[t]++
	}
	return names
}

func (p *printer) rule(r pointers.Rule) {
	head := pointers.Schema{Arity: len(r.Head.Args), Vars: r.Vars}
	p.heading("rule", p.domain.Functions[r.Head.Func].Name, &head)
	p.conditions("  if     ", r.Body)
}

// heading starts on an action or a rule, whose parameters are shown as pointers.
func (p *printer) heading(kind, name string, s *pointers.Schema) {
	params := pointerNames(p.domain, s.Params())
	p.print("\n", kind, " ", name, "(", strings.Join(params, ","), ")\n")
	p.vars, p.names = s.Vars, append(params, make([]string, len(s.Vars)-s.Arity)...)
}

func (p *printer) conditions(label string, all pointers.Formula) {
	for _, f := range all.Conjuncts() {
		p.print(label)
		p.formula(f)
		p.print("\n")
	}
}

func (p *printer) schema(s *pointers.Schema) {
	p.heading("action", s.Name, s)
	p.conditions("  pre    ", s.Pre)
	for _, e := range s.Effects {
		p.print("  effect ")
		p.effect(e)
		p.print("\n")
	}
	if s.SetsFlags {
		p.print("  sets the flags from its last effect\n")
	}
}

func (p *printer) effect(e pointers.Effect) {
	if len(e.Forall) > 0 {
		p.print("(forall ", p.quantified(e.Forall), " ")
		defer p.print(")")
	}
	if conditions := e.When.Conjuncts(); len(conditions) > 0 {
		p.print("(when ")
		if len(conditions) == 1 {
			p.formula(conditions[0])
		} else {
			p.formula(e.When)
		}
		p.print(" ")
		defer p.print(")")
	}
	target := pointers.Expr{Op: pointers.Fluent, Atom: e.Atom}
	switch e.Op {
	case pointers.Add:
		p.atom(e.Atom)
	case pointers.Delete:
		p.connective("not", pointers.Formula{Op: pointers.Holds, Atom: e.Atom})
	default:
		p.operation(e.Op.String(), target, e.Value)
	}
}
