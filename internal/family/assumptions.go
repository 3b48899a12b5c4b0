package family

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bfgp/pointers"
)

// Assumptions says, a sentence each, what new problems are made to keep to and what varies in them.
func (f *Family) Assumptions(ctx context.Context) []string {
	t := f.tested(ctx)
	lines := f.describeSorts(t)
	for _, r := range f.regions {
		lines = append(lines, f.describeRegion(r, t))
	}
	for _, s := range f.shapes {
		if line := f.describeShape(s); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return slices.Concat(lines, f.describeVariation(t), []string{t.String()})
}

func (f *Family) describeSorts(t trial) (lines []string) {
	var growing, bounded, fixed []string
	pace := f.pace(t.manner, nil)
	for _, s := range f.sorts {
		text := fmt.Sprintf("%s (%d to %d)", s.name, s.least, s.most)
		if s.least == s.most {
			text = fmt.Sprintf("%s (%d)", s.name, s.most)
		}
		switch {
		case s.most == 0:
		case t.grows && pace[s.index] > 0:
			growing = append(growing, text)
		case s.fixed:
			fixed = append(fixed, text)
		default:
			bounded = append(bounded, text)
		}
	}
	lines = appendList(lines, "These grow beyond the given numbers: %s.", growing)
	lines = appendList(lines, "These never get more than given: %s.", bounded)
	return appendList(lines, "These are the same in every problem: %s.", fixed)
}

func appendList(lines []string, format string, items []string) []string {
	if len(items) == 0 {
		return lines
	}
	return append(lines, fmt.Sprintf(format, strings.Join(items, ", ")))
}

func (f *Family) describeRegion(r *region, t trial) string {
	form := map[layout]string{
		irregular: "a pattern that is not understood, and so not extended",
		scale:     "a scale on which actions count",
		order:     "a total order",
		chain:     "a one-way chain, whose two ends stay as they are",
		grid:      "a full rectangular grid",
		network:   "a network with one-way edges",
	}[r.layout]
	if r.layout == network && f.always(r.isSymmetric) {
		form = "a network of two-way edges"
	}
	if r.layout == network && t.joins {
		form += "; what is connected stays so"
	}
	var sorts, predicates []string
	for _, s := range r.sorts {
		sorts = append(sorts, s.name)
	}
	for _, p := range r.predicates {
		predicates = append(predicates, f.domain.Functions[p].PDDLName())
	}
	return fmt.Sprintf("By %s, the objects of %s form %s.", strings.Join(predicates, " and "), strings.Join(sorts, " and "), form)
}

// pattern writes a shape as an atom over its sorts.
func (f *Family) pattern(s *shape) string {
	words := []string{f.domain.Functions[s.function].PDDLName()}
	for _, sort := range s.sorts {
		words = append(words, "?"+sort.name)
	}
	return "(" + strings.Join(words, " ") + ")"
}

// describeShape is empty if there is nothing to say.
func (f *Family) describeShape(s *shape) string {
	var claims []string
	for position, sort := range s.sorts {
		each := "each " + sort.name
		if slices.Index(s.sorts, sort) != position || slices.Contains(s.sorts[position+1:], sort) {
			each += fmt.Sprint(" as argument ", position+1)
		}
		usual := s.covers[position] && (sort.most > 1 || s.goal || s.keys[position])
		switch {
		case s.keys[position] && usual:
			claims = append(claims, "exactly one for "+each)
		case s.keys[position]:
			claims = append(claims, "at most one for "+each)
		case usual && s.region == nil && len(s.sorts) > 1:
			claims = append(claims, "one or more for "+each)
		case usual && len(s.sorts) == 1 && (s.goal || !f.domain.Static(s.function)):
			claims = append(claims, "one for "+each)
		}
	}
	switch {
	case s.single:
		claims = []string{"exactly one"}
	case s.total:
		claims = []string{"one for each combination"}
	case s.entangled:
		claims = append(claims, "in agreement with the other facts about its objects")
	case s.goal && claims == nil:
		claims = []string{"some of those possible"}
	}
	number := !f.actions.isPredicate(s.function)
	if claims == nil || number && !s.goal && !s.total {
		return ""
	}
	where := "The start has"
	if s.goal {
		where = "The goal has"
	}
	return fmt.Sprintf("%s %s: %s.", where, f.pattern(s), strings.Join(claims, ", and "))
}

func (f *Family) describeVariation(t trial) (lines []string) {
	var numbers, schemas []string
	for _, fn := range f.domain.Functions {
		if fn.Kind == pointers.Number {
			numbers = append(numbers, fn.PDDLName())
		}
	}
	for _, r := range f.actions.reversible {
		schemas = append(schemas, f.domain.Schemas[r.schema].Name)
	}
	if slices.ContainsFunc(f.examples, func(d *draft) bool { return len(d.rest) > 0 }) {
		lines = append(lines, "The goal's other conditions are copied with the objects that they name.")
	}
	lines = appendList(lines, "No problem has a fact of these: %s.", f.Unseen())
	lines = appendList(lines, "Numbers take only values from the given problems, whatever the size: %s.", numbers)
	lines = appendList(lines, "The start may be any that these actions reach, if they can be undone and its atoms are like the given ones: %s.", schemas)
	switch {
	case slices.ContainsFunc(f.shapes, f.arranges):
		lines = append(lines, "The goal may be any arrangement that those actions reach.")
	case t.mixes && slices.ContainsFunc(f.shapes, f.isAimed):
		lines = append(lines, "In a goal of two arguments, the second may be any like object.")
	}
	return lines
}

func (t trial) String() string {
	if !t.grows {
		return "No way was found to make solvable problems larger than the given ones."
	}
	how := "copies of a smaller one, joined and mixed"
	switch {
	case t.apart:
		how = "separate copies of a smaller one, side by side"
	case !t.mixes:
		how = "copies of a smaller one, joined, each with its own goals"
	case !t.joins:
		how = "copies of a smaller one in the same places"
	}
	return fmt.Sprintf("A large problem is %s. The planner solved %d of %d small ones made that way.", how, t.solved, t.tried)
}
