package parser

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/participle/v2"

	"bfgp/internal/program/syntax"
)

// failSyntax replaces the grammar's message, which names Go types, with the
// right form of the statement.
func (p *parser) failSyntax(l *line, err error) {
	offset := l.offset()
	if at, ok := errors.AsType[participle.Error](err); ok {
		offset = at.Position().Offset
	}
	lead, found := l.tokens[0].Value, "the line ends too soon"
	for i, t := range l.tokens {
		if t.Pos.Offset > offset {
			break
		}
		if t.Value == ":" && lead != "define" && t.Pos.Offset < offset && i+1 < len(l.tokens) {
			lead = l.tokens[i+1].Value
		}
		if t.Pos.Offset == offset {
			found = fmt.Sprintf("unexpected %.40q", strings.TrimPrefix(t.Value, nameMark))
			if syntax.Keyword(t.Value) {
				found += " (a keyword; as a name it needs quotes)"
			}
		}
	}
	p.fail(offset, "%s: %s", found, form(lead))
}

// form shows the right way to write the statement that starts with a word.
func form(word string) string {
	const conditions = "; a condition is like p(x, y), goal p(x, y), goal f(x) + 1 <= f(y), can act(x), f(x) < 3, x != y, some z where p(x, z), no z where p(x, z), (count z where p(x, z)) > 2 or distance from x to y along p < 3, joined by and, or, not"
	switch word {
	case "for":
		return `write "for x, y where CONDITION:" or "for x in TYPE:"` + conditions
	case "to":
		return `write "to NAME(x, y):", "to make p(x, y):" or "to make p(x, there) by moves from p(x, here):", with a variable for each argument`
	case "define":
		return `write "define NAME(x, y): CONDITION" or a number in its place; statements go in a procedure, "to NAME(x, y):"` + conditions
	case "make":
		return `write "make p(x, y)" or "make not p(x, y)", with no colon; a method starts with "to make"`
	case "mark", "unmark":
		return `write "` + word + ` NAME(x, y)", one to a line`
	case "return":
		return `write "return" alone, or with one number`
	case "find", "choose":
		return `write "` + word + ` x, y where CONDITION", with no colon and no block (for those, "if some x where CONDITION:"), ` +
			`optionally ending in "preferring CONDITION" or "minimizing distance p(x, y)"` + conditions
	case "until":
		return `write "until CONDITION", with no colon` + conditions
	case "else", "loop", "repeat":
		return `write "` + word + `:"`
	case "var":
		return `write "var x, y = first TYPE", "var x = y" or "var n = 0"`
	case "travel":
		return `write "travel p(x) to y", which makes p(x, y) true`
	}
	switch layoutOf(word) {
	case syntax.WordCondition:
		return `write "` + word + ` CONDITION:"` + conditions
	case syntax.WordVariable, syntax.WordName:
		return `write "` + word + ` NAME"`
	case syntax.WordTarget:
		return `write "` + word + `" alone, or with the name of a loop around it`
	case syntax.WordAlone:
		return `"` + word + `" stands alone on its line`
	default:
		return `write an action as "act(x, y)" and an assignment as "x = y"; other statements start with ` +
			"for, find, if, while, loop, repeat, travel, var, next, previous, break, continue, stop, to, define, return, mark, unmark, make or choose"
	}
}

// layoutOf also knows the lines that are written like statements and are none.
func layoutOf(word string) syntax.Layout {
	switch op, ok := syntax.StmtWithWord(word); {
	case word == "elif":
		return syntax.WordCondition
	case word == "pass":
		return syntax.WordAlone
	case ok:
		return op.Kind().Layout
	}
	return syntax.Irregular
}
