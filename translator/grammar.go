package translator

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/source"
)

// The tokens of the grammars.
const (
	markToken    lexer.TokenType = iota // punctuation
	wordToken                           // a name
	keywordToken                        // :init
	actionToken                         // :action
	bodyToken                           // all that a keyword introduces
)

// section is a keyword with its body.
type section struct{ key, body word }

func wordOf(t lexer.Token) word { return word{t.Value, t.Pos.Offset} }

func tokenOf(kind lexer.TokenType, w word) lexer.Token {
	return lexer.Token{Type: kind, Value: w.text, Pos: lexer.Position{Offset: w.at}}
}

// sections are the parts of a file or of an action, in any order.
type sections struct{ list []section }

// Parse takes a run of sections. It is written out because it runs for each of
// thousands of problems, where reflection would take longer than their facts.
func (all *sections) Parse(tokens *lexer.PeekingLexer) error {
	const usual = 5
	for tokens.Peek().Type == keywordToken {
		key, body := tokens.Next(), tokens.Next()
		if body.Type != bodyToken {
			return &participle.UnexpectedTokenError{Unexpected: *body}
		}
		if all.list == nil {
			all.list = make([]section, 0, usual)
		}
		all.list = append(all.list, section{wordOf(*key), wordOf(*body)})
	}
	if all.list == nil {
		return participle.NextMatch
	}
	return nil
}

// check refuses a keyword that is not among those known.
func (all sections) check(file source.File, within string, known ...string) {
	for _, s := range all.list {
		if key := s.key; !slices.ContainsFunc(known, key.is) {
			fail(file, key.at, "%s does not belong in %s%s", key, within, source.Hint(key.text, known))
		}
	}
}

// find returns the body of the section with a keyword, which is empty if there
// is no such section.
func (all sections) find(file source.File, keyword string) (body *scanner, found bool) {
	var part word
	for _, s := range all.list {
		if key := s.key; key.is(keyword) {
			if found {
				fail(file, key.at, "%s appears twice", key)
			}
			part, found = s.body, true
		}
	}
	return scanPart(file, part), found
}

func (all sections) body(file source.File, keyword string) *scanner {
	body, _ := all.find(file, keyword)
	return body
}

// lexing is a participle lexer definition, made from the function that starts a lexer.
type lexing func(source.File) lexer.Lexer

func (lexing) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"Word": wordToken, "Keyword": keywordToken, "Action": actionToken, "Body": bodyToken}
}

func (l lexing) LexString(name, text string) (lexer.Lexer, error) {
	return l(source.File{Name: name, Text: text}), nil
}

func (l lexing) Lex(name string, r io.Reader) (lexer.Lexer, error) {
	var text strings.Builder
	if _, err := io.Copy(&text, r); err != nil {
		return nil, err
	}
	return l.LexString(name, text.String())
}

func buildGrammar[G any](l lexing) *participle.Parser[G] {
	// Without lookahead, the token that an error names is the first wrong one.
	return participle.MustBuild[G](participle.Lexer(l), participle.CaseInsensitive("Word"), participle.UseLookahead(0))
}

// parse runs a grammar. Participle's own messages name Go types, so expected
// words what should have stood at an offset.
func parse[G any](grammar *participle.Parser[G], file source.File, expected func(at int) string) *G {
	checkSize(file)
	s := scanner{file: file}
	tree, err := grammar.ParseString(file.Name, file.Text)
	if err == nil {
		return tree
	}
	if wrong, ok := errors.AsType[participle.Error](err); ok {
		s.pos = wrong.Position().Offset
	}
	found := s.next()
	s.unexpected(found, expected(found.at))
	return nil
}

func checkSize(file source.File) {
	if len(file.Text) > source.MaxBytes {
		fail(file, 0, "the text is over the limit of %d MiB", source.MaxBytes>>20)
	}
	if s := (scanner{file: file}); s.peek() == endOfText {
		fail(file, 0, "the file is empty, or holds only comments")
	}
}

// maxKeywords bounds a file's sections and the parts of its actions, below the
// million repetitions at which participle stops.
const maxKeywords = 500_000

// keywordCount enforces maxKeywords.
type keywordCount int

func (n *keywordCount) add(file source.File, at int) {
	*n++
	if *n > maxKeywords {
		fail(file, at, "the file has more than the limit of %d keywords", maxKeywords)
	}
}
