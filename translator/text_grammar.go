package translator

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
)

// textFile is a domain or a problem in BFGP++ text.
type textFile struct {
	Sections sections     `parser:"@@?"`
	Actions  []textAction `parser:"(Action @@)*"`
}

type textAction struct {
	Signature lexer.Token `parser:"@Body"`
	Parts     sections    `parser:"@@?"`
}

var textGrammar = sync.OnceValue(func() *participle.Parser[textFile] {
	return buildGrammar[textFile](newTextLexer)
})

// parseText parses a file that should be a "domain" or a "problem".
func parseText(file source.File, kind string) *textFile {
	tree := parse(textGrammar(), file, func(int) string { return "a heading such as [DOMAIN]:" })
	refuseSecondText(file, tree)
	_, problem := tree.Sections.find(file, "[INSTANCE]")
	_, goal := tree.Sections.find(file, "[GOAL]")
	_, functions := tree.Sections.find(file, "[FUNCTIONS]")
	if kind == "domain" && (problem || goal) || kind == "problem" && !problem && functions {
		misplaced(file, 0, kind)
	}
	return tree
}

// refuseSecondText stops where a domain or a problem follows another.
func refuseSecondText(file source.File, tree *textFile) {
	all := slices.Clip(tree.Sections.list)
	for _, action := range tree.Actions {
		all = append(all, action.Parts.list...)
	}
	var domain, instance, functions, goal bool // the headings so far
	for _, s := range all {
		repeated := s.key.is("[DOMAIN]") && domain || s.key.is("[INSTANCE]") && instance
		if repeated && (functions || goal) || s.key.is("[INSTANCE]") && functions {
			fail(file, s.key.at, secondDefinition)
		}
		domain = domain || s.key.is("[DOMAIN]")
		instance = instance || s.key.is("[INSTANCE]")
		functions = functions || s.key.is("[FUNCTIONS]")
		goal = goal || s.key.is("[GOAL]")
	}
}

// textLexer yields each heading, and all up to the next one as its body.
type textLexer struct {
	scanner
	inSection bool
	keywords  keywordCount
}

func newTextLexer(file source.File) lexer.Lexer { return &textLexer{scanner: scanner{file: file}} }

func (l *textLexer) Next() (lexer.Token, error) {
	l.inSection = !l.inSection
	if !l.inSection {
		return tokenOf(bodyToken, l.body()), nil
	}
	if l.peek() == endOfText {
		return tokenOf(lexer.EOF, l.next()), nil
	}
	start := l.pos
	l.keywords.add(l.file, start)
	l.expect('[')
	l.name("a heading such as [DOMAIN]:")
	l.expect(']')
	heading := word{l.file.Text[start:l.pos], start}
	l.expect(':')
	if heading.is("[ACTION]") {
		return tokenOf(actionToken, heading), nil
	}
	return tokenOf(keywordToken, heading), nil
}

func (l *textLexer) body() word {
	text, start := l.file.Text, l.pos
	for {
		part, _, _ := strings.Cut(text[l.pos:], "[")
		end := l.pos + len(part)
		comment := strings.IndexByte(part, ';')
		for ; comment >= 0 && l.pos < end; comment = strings.IndexByte(text[min(l.pos, end):end], ';') {
			l.pos = endOfLine(text, l.pos+comment)
		}
		if l.pos <= end { // else that "[" stands in a comment
			l.pos = end
			return word{text[start:end], start}
		}
	}
}

// relation is a condition, effect or fact of BFGP++ text: (left operator right).
// A side is a number, or a function application as PDDL would write it.
type relation struct {
	at          int
	left, right form
	operator    word
}

func (s *scanner) relations() (all []relation) {
	for s.peek() != endOfText {
		all = append(all, s.relation())
	}
	return all
}

func (s *scanner) relation() relation {
	s.expect('(')
	rel := relation{at: s.pos - 1}
	rel.left = s.operand()
	s.peek()
	operator := s.run("=<>!+-~&|^*/%")
	if operator.text == "" {
		s.unexpected(s.next(), `an operator such as "="`)
	}
	if sign := len(operator.text) - 1; sign > 0 && operator.text[sign] == '-' {
		operator.text, s.pos = operator.text[:sign], s.pos-1
	}
	rel.operator, rel.right = operator, s.operand()
	s.expect(')')
	return rel
}

// run reads the bytes that are in a set.
func (s *scanner) run(set string) word {
	rest := s.file.Text[s.pos:]
	w := word{rest[:len(rest)-len(strings.TrimLeft(rest, set))], s.pos}
	s.pos += len(w.text)
	return w
}

func (s *scanner) operand() form {
	if c := s.peek(); c == '-' || isDigit(c) {
		start := s.pos
		s.pos++
		s.run("0123456789.eE")
		return form{word: word{s.file.Text[start:s.pos], start}}
	}
	name := s.name("a function or a number")
	f := form{word: word{"(", name.at}, items: append(make([]form, 0, 3), form{word: name})}
	s.expect('(')
	for !s.accept(')') {
		if len(f.items) > 1 {
			s.expect(',')
		}
		arg := s.next()
		if !arg.isName() && !arg.isVariable() {
			s.unexpected(arg, "an object or a variable")
		}
		f.items = append(f.items, form{word: arg})
	}
	return f
}

// bit returns the value of (f(...)=0) or (f(...)=1).
func (rel relation) bit() (value, ok bool) {
	n, err := format.Literal(rel.right.text)
	binary := err == nil && n.Places == 0 && isBit(n.Digits)
	return n.Digits == 1, binary && rel.left.isList() && rel.operator.text == "="
}
