package alphabet

import (
	"slices"

	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

// A goal may show a new form in every conjunct, and each variable multiplies the ways to write one.
const mostPatterns, mostPatternVars = 12, 3

// Patterns lists the goal patterns that are worth offering to a program for the examples.
func Patterns(examples []*pointers.Instance) []*pattern.Pattern {
	shown := slices.DeleteFunc(pattern.Shown(examples...), func(p *pattern.Pattern) bool { return len(p.Params) > mostPatternVars })
	return shown[:min(len(shown), mostPatterns)]
}

// Bounded returns the fluent that a pattern, over some terms, compares with a bare number.
func Bounded(p *pattern.Pattern, args []pointers.Term) (ram.Operand, bool) {
	sides := p.Form.Parts
	fluent := slices.IndexFunc(sides, func(side pattern.Form) bool { return side.Kind == pattern.Atom })
	if p.Form.Kind != pattern.Compare || fluent < 0 || sides[1-fluent].Kind != pattern.Any {
		return ram.Operand{}, false
	}
	atom := pointers.Atom{Func: sides[fluent].Func, Args: sides[fluent].Args()}.Substitute(args)
	return ram.Read(ram.State, atom.Func, atom.Args...), true
}

// patterns adds a test of each pattern, and a comparison of each fluent with its wanted number.
func (b *builder) patterns() {
	for _, p := range Patterns(b.examples) {
		discriminates := !alwaysMatches(b.examples, p)
		for _, args := range b.tuples(p.Params) {
			if discriminates {
				b.add(ram.Test, ram.Operand{View: ram.GoalForm, Pattern: p, Args: args}, ram.Operand{})
			}
			if fluent, ok := Bounded(p, args); ok && b.d.Functions[fluent.Func].Kind == pointers.Number {
				b.add(ram.Cmp, fluent, ram.Operand{View: ram.GoalNumber, Pattern: p, Args: args})
			}
		}
	}
}

func alwaysMatches(examples []*pointers.Instance, p *pattern.Pattern) bool {
	return !slices.ContainsFunc(examples, func(in *pointers.Instance) bool {
		tuples := 1
		for _, t := range p.Params {
			tuples *= len(in.Members(t))
		}
		return tuples == 0 || len(p.Matches(in)) < tuples
	})
}
