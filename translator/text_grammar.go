package translator

import (
	"slices"
	"strings"

	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
)

// textFile is a domain or a problem in BFGP++ text. That is a flat list of headings, so it needs no grammar.
type textFile struct {
	sections sections
	actions  []textAction
}

type textAction struct {
	signature word
	parts     sections
}

// parseText parses a file that should be a "domain" or a "problem".
func parseText(file source.File, kind string) *textFile {
	tree := splitText(file)
	refuseSecondText(file, tree)
	_, problem := tree.sections.find(file, "[INSTANCE]")
	_, goal := tree.sections.find(file, "[GOAL]")
	_, functions := tree.sections.find(file, "[FUNCTIONS]")
	if kind == "domain" && (problem || goal) || kind == "problem" && !problem && functions {
		misplaced(file, 0, kind)
	}
	return tree
}

// refuseSecondText stops where a domain or a problem follows another.
func refuseSecondText(file source.File, tree *textFile) {
	all := slices.Clip(tree.sections.list)
	for _, action := range tree.actions {
		all = append(all, action.parts.list...)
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

// splitText finds each heading, and takes all up to the next one as its body.
func splitText(file source.File) *textFile {
	const usual = 5 // sections
	checkSize(file)
	tree := &textFile{sections: sections{make([]section, 0, usual)}}
	var keywords keywordCount
	for s, parts := (scanner{file: file}), &tree.sections; s.peek() != endOfText; {
		start := s.pos
		keywords.add(file, start)
		s.expect('[')
		s.name("a heading such as [DOMAIN]:")
		s.expect(']')
		heading := word{file.Text[start:s.pos], start}
		s.expect(':')
		if heading.is("[ACTION]") {
			tree.actions = append(tree.actions, textAction{signature: s.textBody()})
			parts = &tree.actions[len(tree.actions)-1].parts
		} else {
			parts.list = append(parts.list, section{heading, s.textBody()})
		}
	}
	return tree
}

func (s *scanner) textBody() word {
	text, start := s.file.Text, s.pos
	for {
		part, _, _ := strings.Cut(text[s.pos:], "[")
		end := s.pos + len(part)
		comment := strings.IndexByte(part, ';')
		for ; comment >= 0 && s.pos < end; comment = strings.IndexByte(text[min(s.pos, end):end], ';') {
			s.pos = endOfLine(text, s.pos+comment)
		}
		if s.pos <= end { // else that "[" stands in a comment
			s.pos = end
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
