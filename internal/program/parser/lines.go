package parser

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/source"
	"bfgp/internal/program/syntax"
	"bfgp/ram"
)

var tokenRules = sync.OnceValue(func() *lexer.StatefulDefinition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `[\t\f\p{Zs}]+`},
		{Name: "Newline", Pattern: `\r\n?|\n`},
		{Name: "Comment", Pattern: `#[^\r\n]*`},
		{Name: "Once", Pattern: `(?i:at[ \t]+least[ \t]+once)\b`},
		{Name: "Word", Pattern: `\??[\pL_][\pL\pN_-]*`},
		{Name: "Number", Pattern: `[0-9]*\.?[0-9]+`},
		{Name: "Quoted", Pattern: `"(?:\\.|[^"\\\r\n])*"`},
		{Name: "Sign", Pattern: `\?\?|//=?|[-+*/%=!<>]=|.`},
	})
})

// line is a logical line: a statement's tokens, which may run over several lines of text.
type line struct {
	indent   string
	tokens   tokens
	end      int // the offset just past the last token
	number   int
	comments []string
	remark   string
	parsed   *lineSyntax
}

func (l *line) offset() int { return l.tokens[0].Pos.Offset }

// tokens feeds a line to the grammar.
type tokens []lexer.Token

func (t *tokens) Next() (lexer.Token, error) {
	next := (*t)[0]
	if !next.EOF() {
		*t = (*t)[1:]
	}
	return next, nil
}

// scanner splits a text into logical lines.
type scanner struct {
	file       source.File
	goalIsName bool // the domain has an action or a function called goal
	kinds      map[string]lexer.TokenType
	lines      []*line
	comments   []string // those that wait for the next statement
	open       int      // the unclosed parentheses of the last line
	nesting    int      // a bound on how deep its conditions nest
}

func scan(file source.File, goalIsName bool) (*scanner, error) {
	lex, err := tokenRules().LexString(file.Name, file.Text)
	if err != nil {
		return nil, err
	}
	s := &scanner{file: file, goalIsName: goalIsName, kinds: tokenRules().Symbols()}
	indent, number, starts := "", 1, true
	for {
		t, err := lex.Next()
		if err != nil || t.EOF() {
			return s, err
		}
		switch t.Type {
		case s.kinds["Newline"]:
			indent, starts = "", true
			number++
		case s.kinds["Space"]:
			if starts {
				indent = strings.Map(plainSpace, t.Value)
			}
		case s.kinds["Comment"]:
			s.comment(strings.TrimSpace(t.Value[1:]), starts)
		default:
			if starts && !s.continues(indent, t.Value) {
				s.lines = append(s.lines, &line{indent: indent, number: number, comments: s.comments})
				s.comments, s.open, s.nesting = nil, 0, 0
			}
			starts = false
			if len(s.lines) > ram.MaxLines {
				return nil, file.Errorf(t.Pos.Offset, "the program has over %d statements", ram.MaxLines)
			}
			if err := s.add(t); err != nil {
				return nil, err
			}
		}
	}
}

// plainSpace reads the no-break spaces that chat windows and web pages paste.
func plainSpace(r rune) rune {
	if r == '\t' {
		return r
	}
	return ' '
}

func (s *scanner) comment(text string, alone bool) {
	if alone {
		s.comments = append(s.comments, text)
		return
	}
	l := s.lines[len(s.lines)-1]
	l.remark = strings.TrimSpace(l.remark + " " + text)
}

// continues reports whether a line of text, by its indent and first token, carries on the last one.
func (s *scanner) continues(indent, first string) bool {
	if len(s.lines) == 0 {
		return false
	}
	l := s.lines[len(s.lines)-1]
	last := l.tokens[len(l.tokens)-1].Value
	joins := func(word string) bool {
		word = strings.TrimPrefix(word, nameMark)
		return infix(word) || slices.Contains([]string{"and", "or", "where", "minimizing", "maximizing", ",", "=", "+", "-", "*", "/", "//", "%"}, word)
	}
	deeper := len(indent) > len(l.indent)
	if last == ":" && first != ")" { // only a definition's meaning is no block
		return deeper && len(l.tokens) > 2 && strings.EqualFold(l.tokens[0].Value, nameMark+"define") && l.tokens[1].Value != ":"
	}
	return s.open > 0 && first == ")" || deeper && last != ":" && (s.open > 0 || joins(last) || joins(first))
}

func (s *scanner) add(t lexer.Token) error {
	l := s.lines[len(s.lines)-1]
	l.end = t.Pos.Offset + len(t.Value)
	called := strings.HasPrefix(s.file.Text[l.end:], "(") && !syntax.Connective(t.Value)
	if strings.EqualFold(t.Value, "goal") {
		called = called && s.goalIsName
	}
	switch {
	case t.Type == s.kinds["Quoted"]:
		name, err := strconv.Unquote(t.Value)
		if err != nil {
			return s.file.Errorf(t.Pos.Offset, `a backslash in a quoted name must be written \\`)
		}
		t.Type, t.Value = s.kinds["Word"], nameMark+name
	case t.Type == s.kinds["Word"] && syntax.Keyword(t.Value) && !called:
		t.Type, t.Value = s.kinds["Sign"], strings.ToLower(t.Value)
	case t.Type == s.kinds["Word"]:
		t.Value = nameMark + strings.TrimPrefix(t.Value, "?")
	}
	switch t.Value {
	case "(":
		s.open++
	case ")":
		s.open--
	case "some", "no":
		s.nesting++
	case "if":
		if len(l.tokens) == 1 && l.tokens[0].Value == "else" {
			l.tokens[0].Value = "elif"
			return nil
		}
	}
	if s.open+s.nesting > source.MaxDepth {
		return s.file.Errorf(t.Pos.Offset, "the condition nests over %d levels deep", source.MaxDepth)
	}
	l.tokens = append(l.tokens, t)
	return nil
}
