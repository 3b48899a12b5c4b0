package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/query/pattern"
	"bfgp/ram"
)

// A planner has the spellings of each goal pattern as PDDL. It matches them
// against the goal once, by the rule of package pattern, and keeps two tables.

// goalPattern is a pattern that the program reads, with its identifier.
type goalPattern struct {
	*pattern.Pattern
	name string
}

// patternTable names the matches, or the wanted numbers, that an operand reads.
func (e *emitter) patternTable(o ram.Operand) string {
	e.needs[needsPatterns] = true
	i := slices.IndexFunc(e.patterns, func(p goalPattern) bool { return p.Key == o.Pattern.Key })
	if i < 0 {
		subject := "pattern"
		for atom := range o.Pattern.Atoms() {
			subject = words(e.domain.Functions[atom.Func].Name, "atom")
			break
		}
		i, e.patterns = len(e.patterns), append(e.patterns, goalPattern{o.Pattern, e.names.global("goal " + subject)})
	}
	if o.View == ram.GoalNumber {
		return e.patterns[i].name + ".number"
	}
	return e.patterns[i].name + ".matches"
}

func (e *emitter) declarePatterns(p *sourceWriter) {
	if e.patterns == nil {
		return
	}
	l := e.lang
	format := [...]struct{ open, close string }{
		Python: {"%s = Pattern(%d,", ")"}, Go: {"var %s = NewPattern(%d,", ")"}, CPP: {"Pattern %s{%d,", "};"},
	}[l.Language]
	p.out.WriteString("\n")
	p.line(l.commentLine("The goal patterns. Each lists how many variables it has, then its spellings."))
	for _, goal := range e.patterns {
		p.line(fmt.Sprintf(format.open, goal.name, len(goal.Params)))
		for _, spelling := range goal.Spellings {
			text, _ := e.spelled(spelling)
			p.line(l.indent + l.quote(text) + ",")
		}
		p.line(format.close)
	}
}

// spelled writes the form that some symbols start with, and returns those after it.
func (e *emitter) spelled(symbols []pattern.Symbol) (text string, rest []pattern.Symbol) {
	s, rest := symbols[0], symbols[1:]
	var head string
	switch s.Kind {
	case pattern.Term:
		return "?" + strconv.Itoa(int(s.Term)), rest
	case pattern.Number:
		return s.Number.String(), rest
	case pattern.Any:
		return "_", rest
	case pattern.Atom:
		head = e.domain.Functions[s.Func].PDDLName()
	case pattern.Compare:
		head = s.Rel.String()
	default:
		head = [...]string{
			pattern.Not: "not", pattern.And: "and", pattern.Or: "or",
			pattern.Plus: "+", pattern.Minus: "-", pattern.Times: "*", pattern.Divide: "/",
		}[s.Kind]
	}
	items := []string{head}
	for range s.Count {
		text, rest = e.spelled(rest)
		items = append(items, text)
	}
	return "(" + strings.Join(items, " ") + ")", rest
}
