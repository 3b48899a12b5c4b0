package sketch

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

func derivedFacts(d *pointers.Domain) []string {
	var derived []string
	for f, fn := range d.Functions {
		if d.Derived(pointers.FuncID(f)) {
			derived = append(derived, fn.Name)
		}
	}
	if derived == nil {
		return nil
	}
	return []string{"The domain's `:derived` rules define: " + strings.Join(derived, ", ") +
		". No problem lists these atoms and no action sets them, but they are always up to date, and conditions can test them."}
}

func numberFacts(examples []*pointers.Instance) (facts []string) {
	if slices.ContainsFunc(examples, (*pointers.Instance).Fractional) {
		facts = append(facts, "Numbers may be fractions. They are exact, so 0.1 + 0.2 equals 0.3, and conditions can hold decimals.")
	}
	if i := slices.IndexFunc(examples, func(in *pointers.Instance) bool { return in.Metric != nil }); i >= 0 {
		direction := "small"
		if examples[i].Metric.Maximize {
			direction = "large"
		}
		facts = append(facts, "Plans are judged by the problem's `:metric`, and not by their length: make it "+direction+". The program must still end.")
	}
	return facts
}

// patternFacts spells the goals' conjuncts that are not atoms as a program would read them.
func patternFacts(examples []*pointers.Instance) (facts []string) {
	d := examples[0].Domain
	for _, p := range alphabet.Patterns(examples) {
		fact := "The goals have conjuncts that `" + spelled(d, ram.GoalForm, p) + "` matches."
		if p.Blanks == 1 {
			fact += " The number in one is `" + spelled(d, ram.GoalNumber, p) + "`."
		}
		facts = append(facts, fact)
	}
	return facts
}

func spelled(d *pointers.Domain, view ram.View, p *pattern.Pattern) string {
	tree, o := &syntax.Tree{Domain: d}, ram.Operand{View: view, Pattern: p}
	for i, of := range p.Params {
		o.Args = append(o.Args, tree.NewVar(fmt.Sprint("x", i+1), of))
	}
	return printer.Cond(tree, syntax.Is(o))
}
