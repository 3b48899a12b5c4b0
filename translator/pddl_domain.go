package translator

import (
	"iter"
	"slices"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

func pddlDomain(file source.File) *pointers.Domain {
	tree := parsePDDL(file, "domain")
	parts := tree.Sections
	parts.check(file, "a domain", ":requirements", ":types", ":constants", ":predicates", ":functions", ":derived", ":action", ":task", ":method")
	r := newDomainResolver(file, pddl, tree.Name.Value)
	r.domain.Hierarchical = checkRequirements(parts.body(file, ":requirements"))
	r.declareTypes(parts.body(file, ":types"))
	r.declareObjects(parts.body(file, ":constants"))
	r.domain.Constants = r.objects
	r.pddlFunctions(parts.body(file, ":predicates"), pointers.Predicate)
	r.pddlFunctions(parts.body(file, ":functions"), pointers.Number)
	r.rules(parts)
	var schemas nameTable
	r.domain.Schemas = make([]pointers.Schema, 0, len(tree.Blocks))
	for _, block := range tree.Blocks {
		switch kind := wordOf(block.Kind); {
		case kind.is(":action"):
			r.startSchema(wordOf(block.Name), &schemas)
			r.domain.Schemas = append(r.domain.Schemas, r.pddlSchema(block))
		case kind.is(":htn"):
			r.fail(kind, "%s does not belong in a domain", kind)
		default:
			r.domain.Hierarchical = true
		}
	}
	if r.domain.Hierarchical {
		r.hierarchy(tree.Blocks, &schemas)
	}
	if id, ok := r.functions.find(totalCost); ok && onlyIncreased(r.domain, pointers.FuncID(id)) {
		r.domain.Functions[id].Kind = pointers.Cost
	}
	return r.domain
}

// checkRequirements checks their form alone. What a file uses is refused where
// it is used, since files often require more, or less, than they need.
// Only :hierarchy counts, because nothing else marks an HDDL domain with no methods.
func checkRequirements(s *scanner) (hierarchy bool) {
	for s.peek() == ':' {
		hierarchy = s.next().is(":hierarchy") || hierarchy
	}
	s.finish("a requirement such as :strips")
	return hierarchy
}

func (r *resolver) pddlFunctions(s *scanner, kind pointers.Kind) {
	for s.peek() != endOfText {
		if kind == pointers.Number && s.accept('-') {
			if result := s.form(0); !result.is("number") && !result.is("int") && !result.is("integer") {
				unsupported(r.file, result.word, "functions whose values are not numbers")
			}
			continue
		}
		s.expect('(')
		name := s.name("the name of a predicate or function")
		if name.isOperator() {
			r.fail(name, "%s is an operator of PDDL, and cannot be declared", name)
		}
		r.declareFunction(name, s, kind)
	}
}

func (r *resolver) pddlSchema(action pddlBlock) pointers.Schema {
	parts := action.Parts
	parts.check(r.file, "an action", ":parameters", ":vars", ":precondition", ":effect")
	for _, keyword := range []string{":parameters", ":vars"} {
		if s, ok := parts.find(r.file, keyword); ok {
			s.expect('(')
			r.declareVariables(s, true)
		}
	}
	schema := pointers.Schema{Name: action.Name.Value, Arity: len(r.vars)}
	if s, ok := parts.find(r.file, ":precondition"); ok {
		schema.Pre = r.formula(s.form(0), true)
	}
	if s, ok := parts.find(r.file, ":effect"); ok {
		schema.Effects = r.effects(nil, s.form(0), pointers.Effect{})
	}
	schema.Vars = r.vars
	return schema
}

// onlyIncreased reports whether f is a plain number that actions add to and never read.
func onlyIncreased(d *pointers.Domain, f pointers.FuncID) bool {
	reads := func(atoms iter.Seq[pointers.Atom]) bool {
		for atom := range atoms {
			if atom.Func == f {
				return true
			}
		}
		return false
	}
	for _, s := range d.Schemas {
		if reads(s.Pre.Atoms()) || slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool {
			return e.Atom.Func == f && e.Op != pointers.Increase || reads(e.When.Atoms()) || reads(e.Value.Atoms())
		}) {
			return false
		}
	}
	if slices.ContainsFunc(d.Methods, func(m pointers.Method) bool { return reads(m.Pre.Atoms()) }) {
		return false
	}
	if slices.ContainsFunc(slices.Concat(d.Strata...), func(rule pointers.Rule) bool { return reads(rule.Body.Atoms()) }) {
		return false
	}
	return d.Functions[f].Kind == pointers.Number && len(d.Functions[f].Params) == 0
}
