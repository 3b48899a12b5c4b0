package parser

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/source"
	"bfgp/internal/program/syntax"
)

// A soft keyword is one only where no name can stand, which is mostly next to another
// name. The scanner takes them all for names, and this file picks them out of a line.

// wording is a line whose soft keywords are being picked out, from left to right.
type wording struct {
	*parser
	tokens       tokens
	inDefinition bool
	totals       int // each count and sum may nest the rest of the line
}

// findKeywords rewrites the tokens of a line. It reports whether the line starts a definition.
func (p *parser) findKeywords(l *line, inDefinition bool) bool {
	w := &wording{parser: p, tokens: l.tokens, inDefinition: inDefinition}
	for i := 0; i < len(w.tokens) && p.err == nil; i++ {
		switch {
		case w.at(i-1) == "along" && syntax.Keyword(w.at(i)):
			w.tokens[i].Type, w.tokens[i].Value = tokenRules().Symbols()["Word"], nameMark+w.at(i)
		case w.word(i) == "":
		case i == 0 || w.at(i-1) == ":":
			w.statementWord(i)
		default:
			w.innerWord(i)
		}
		w.inDefinition = w.inDefinition || w.at(0) == "to"
	}
	l.tokens = w.tokens
	return w.at(0) == "to"
}

// at is the value of a token, or "" beyond the line.
func (w *wording) at(i int) string {
	if i < 0 || i >= len(w.tokens) {
		return ""
	}
	return w.tokens[i].Value
}

func (w *wording) isName(i int) bool { return strings.HasPrefix(w.at(i), nameMark) }

func (w *wording) isOneOf(i int, values ...string) bool { return slices.Contains(values, w.at(i)) }

func (w *wording) isNumber(i int) bool {
	return w.at(i) != "" && w.tokens[i].Type == tokenRules().Symbols()["Number"]
}

// word is a name in lower case, unless quotes or a "?" say that it is no keyword.
func (w *wording) word(i int) string {
	if !w.isName(i) || strings.ContainsRune(`"?`, rune(w.file.Text[w.tokens[i].Pos.Offset])) {
		return ""
	}
	return strings.ToLower(w.at(i)[len(nameMark):])
}

// called reports whether "(" follows a word with no space.
func (w *wording) called(i int) bool {
	return w.at(i+1) == "(" && w.tokens[i+1].Pos.Offset == w.tokens[i].Pos.Offset+len(w.word(i))
}

func (w *wording) promote(i int, keyword string) {
	w.tokens[i].Type, w.tokens[i].Value = tokenRules().Symbols()["Sign"], keyword
}

func (w *wording) startsValue(i int) bool {
	return w.isName(i) || w.isNumber(i) ||
		w.isOneOf(i, "??", "not", "no", "some", "goal", "can", "reachable", "distance", "index", "true", "false")
}

func (w *wording) endsValue(i int) bool {
	return w.isName(i) || w.isNumber(i) || w.isOneOf(i, ")", "??", "true", "false", "first", "last")
}

// statementWord looks at the word that starts a line or follows a colon.
func (w *wording) statementWord(i int) {
	word := w.word(i)
	if i > 0 && w.at(0) == "define" {
		if word == "return" && (w.startsValue(i+1) || w.at(i+1) == "(" && !w.called(i)) {
			w.tokens = slices.Delete(w.tokens, i, i+1)
		}
		w.innerWord(i)
		return
	}
	schema, isAction := w.schemas.Find(word)
	actsAlone := isAction && w.tree.Domain.Schemas[schema].Arity == 0 && !w.inDefinition
	switch word {
	case "def", "procedure", "function":
		if w.isName(i + 1) {
			w.promote(i, "to")
		}
	case "define", "mark", "unmark", "make", "choose":
		if w.startsValue(i + 1) {
			w.promote(i, word)
		}
	case "try", "undo", "keep", "fail":
		if w.word(i+1) == "this" {
			w.tokens = slices.Delete(w.tokens, i+1, i+2)
			w.promote(i, word)
		} else if w.at(i+1) == "" && !actsAlone {
			w.promote(i, word)
		}
	case "return":
		acts := w.at(i+1) == "" && actsAlone || w.at(i+1) == "(" && isAction && (w.called(i) || !w.inDefinition)
		if !acts && !w.isOneOf(i+1, ":", "=", "+=", "-=", "*=", "/=", "//=", "%=") {
			w.promote(i, word)
		}
	}
}

// infix reports whether a word is one that stands between two values.
func infix(word string) bool {
	return slices.Contains([]string{"preferring", "leads", "along", "costing", "by"}, word)
}

// looksInfix reports whether a word is used so, by what follows it.
func (w *wording) looksInfix(i int) bool {
	return infix(w.word(i)) && (w.startsValue(i+1) || w.at(i+1) == "(" && !w.called(i))
}

func (w *wording) innerWord(i int) {
	word, keyword := w.word(i), false
	switch {
	case infix(word):
		keyword = w.endsValue(i-1) && !w.isOneOf(i+1, "", ",")
	case word == "make":
		keyword = i == 1 && w.at(0) == "to" && w.startsValue(i+1)
	case word == "moves":
		keyword = w.at(i-1) == "by"
	case word == "from":
		keyword = w.isOneOf(i-1, "leads", "moves") || w.at(i-1) == "distance" && w.startsValue(i+1) && w.at(i+2) == "to"
	case (word == "count" || word == "sum") && !w.namesHead(i):
		w.total(i, word)
	}
	if keyword {
		w.promote(i, word)
	}
}

// namesHead reports whether a word is what its line defines or makes.
func (w *wording) namesHead(i int) bool {
	return w.isOneOf(i-1, "to", "define") && i == 1 || w.at(0) == "to" && w.isOneOf(i-1, "make", "not", "from")
}

// total looks at a "count" or a "sum". It reads count(x where C) as (count x where C).
func (w *wording) total(i int, word string) {
	switch {
	case w.startsValue(i+1) && !w.looksInfix(i+1):
		w.promote(i, word)
	case w.at(i+1) != "(":
		return
	case word == "sum" && !w.called(i) && w.follows(i+1, "for"):
		w.promote(i, word)
	case word == "sum" && w.follows(i+2, "for"), word == "count" && (w.follows(i+2, "where") || w.follows(i+2, "in")):
		w.promote(i, "(")
		w.promote(i+1, word)
	default:
		return
	}
	w.totals++
	if w.totals > source.MaxDepth {
		w.fail(w.tokens[i].Pos.Offset, "the condition nests over %d levels deep", source.MaxDepth)
	}
}

// follows reports whether a keyword comes at or after a token, within the same parentheses.
func (w *wording) follows(i int, keyword string) bool {
	const longest = 2000 // tokens; looking further would make a long line take quadratic time
	for open, end := 0, min(len(w.tokens), i+longest); i < end && open >= 0; i++ {
		switch value := w.at(i); {
		case value == "(":
			open++
		case value == ")":
			open--
		case value == keyword && open == 0:
			return true
		}
	}
	return false
}

// splitDifferences reads n-1, which is one word to the scanner, as n - 1 where n may be a
// number. It reports whether it has changed the line.
func (p *parser) splitDifferences(l *line) bool {
	kinds, split := tokenRules().Symbols(), tokens{}
	mayBeNumber := func(name string) bool {
		v, known := p.lookUp(name)
		return known && p.mayBeNumber(v)
	}
	for _, t := range l.tokens {
		name, isName := strings.CutPrefix(t.Value, nameMark)
		left, right, hyphenated := strings.Cut(name, "-")
		if !isName || !hyphenated || right == "" || !mayBeNumber(left) || p.isKnown(name) {
			split = append(split, t)
			continue
		}
		piece := func(kind, value string) lexer.Token { return lexer.Token{Type: kinds[kind], Value: value, Pos: t.Pos} }
		switch {
		case strings.Trim(right, "0123456789") == "" && !introduces(l, t):
			split = append(split, piece("Word", nameMark+left), piece("Sign", "-"), piece("Number", right))
		case mayBeNumber(right) && !introduces(l, t):
			split = append(split, piece("Word", nameMark+left), piece("Sign", "-"), piece("Word", nameMark+right))
		default:
			split = append(split, t)
		}
	}
	changed := len(split) != len(l.tokens)
	l.tokens = split
	return changed
}

// introduces reports whether a line may give a new variable the name in a token.
func introduces(l *line, name lexer.Token) bool {
	first := slices.IndexFunc(l.tokens, func(t lexer.Token) bool { return t.Value == name.Value })
	if first == 0 {
		return true
	}
	before := l.tokens[first-1].Value
	listed := before == "," && slices.ContainsFunc(l.tokens[:first], startsBinders)
	return listed || startsBinders(l.tokens[first-1])
}

func startsBinders(t lexer.Token) bool {
	return slices.Contains([]string{"for", "each", "find", "choose", "some", "no", "count", "var", "along"}, t.Value)
}
