package parser

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/program/syntax"
)

// The grammar reads one logical line; indentation nests the lines afterwards.
var grammar = sync.OnceValue(func() *participle.Parser[lineSyntax] {
	return participle.MustBuild[lineSyntax](participle.Lexer(tokenRules()), participle.UseLookahead(0))
})

type lineSyntax struct {
	Name   *nameSyntax   // before a ":" that starts the line, which takes more lookahead than the grammar has
	Header *headerSyntax `parser:"( @@ ':' )?"`
	Simple *simpleSyntax `parser:"@@?"`
}

type headerSyntax struct {
	Bare    string         `parser:"  @('else' | 'loop' | 'repeat')"`
	Elif    bool           `parser:"| ( @'elif'"`
	Word    *conditionWord `parser:"  | @@ )"`
	Cond    *orSyntax      `parser:"  @@"`
	Each    bool           `parser:"| 'for' @'each'?"`
	Binders []binderSyntax `parser:"  @@ ( ',' @@ )*"`
	Once    bool           `parser:"  @Once?"`
	Where   *orSyntax      `parser:"  ( 'where' @@ )?"`
}

type simpleSyntax struct {
	Pos    lexer.Position
	Pass   bool          `parser:"  @'pass'"`
	Alone  *aloneWord    `parser:"| @@"`
	Exit   *targetWord   `parser:"| @@"`
	Target *nameSyntax   `parser:"  @@?"`
	Step   *variableWord `parser:"| @@"`
	Moved  *nameSyntax   `parser:"  @@"`
	Mark   *nameWord     `parser:"| @@"`
	Label  *nameSyntax   `parser:"  @@"`
	Until  *orSyntax     `parser:"| 'until' @@"`
	Find   *searchSyntax `parser:"| 'find' @@"`
	Groups []varSyntax   `parser:"| 'var' @@ ( ',' @@ )*"`
	Travel *callSyntax   `parser:"| 'travel' @@"`
	To     *argSyntax    `parser:"  ( 'to' @@ )?"`
	Call   *callSyntax   `parser:"| @@"`
	Value  *startSyntax  `parser:"  ( '=' @@ )?"`
}

// Each of these reads the keyword of any statement with one syntax.Layout.
type (
	aloneWord     struct{ op syntax.StmtOp }
	variableWord  struct{ op syntax.StmtOp }
	nameWord      struct{ op syntax.StmtOp }
	targetWord    struct{ op syntax.StmtOp }
	conditionWord struct{ op syntax.StmtOp }
)

func (w *aloneWord) Parse(l *lexer.PeekingLexer) error { return readWord(l, syntax.WordAlone, &w.op) }

func (w *variableWord) Parse(l *lexer.PeekingLexer) error {
	return readWord(l, syntax.WordVariable, &w.op)
}

func (w *nameWord) Parse(l *lexer.PeekingLexer) error { return readWord(l, syntax.WordName, &w.op) }

func (w *targetWord) Parse(l *lexer.PeekingLexer) error { return readWord(l, syntax.WordTarget, &w.op) }

func (w *conditionWord) Parse(l *lexer.PeekingLexer) error {
	return readWord(l, syntax.WordCondition, &w.op)
}

func readWord(l *lexer.PeekingLexer, layout syntax.Layout, into *syntax.StmtOp) error {
	op, ok := syntax.StmtStarting(l.Peek().Value)
	if !ok || op.Kind().Layout != layout {
		return participle.NextMatch
	}
	l.Next()
	*into = op
	return nil
}

type varSyntax struct {
	Names []nameSyntax `parser:"@@ ( ',' @@ )*"`
	Value startSyntax  `parser:"'=' @@"`
}

// startSyntax is what a variable is set to: "first", "last room", "x".
type startSyntax struct {
	Pos  lexer.Position
	Edge string      `parser:"  @('first' | 'last')"`
	Type *nameSyntax `parser:"  @@?"`
	From *nameSyntax `parser:"| @@"`
}

type binderSyntax struct {
	Name     nameSyntax  `parser:"@@"`
	Reversed bool        `parser:"( 'in' @'reversed'?"`
	Type     *nameSyntax `parser:"  @@ )?"`
}

type searchSyntax struct {
	Binders []binderSyntax `parser:"@@ ( ',' @@ )*"`
	Where   *orSyntax      `parser:"( 'where' @@ )?"`
	Aim     string         `parser:"( @('minimizing' | 'maximizing')"`
	By      *sumSyntax     `parser:"  @@ )?"`
}

type callSyntax struct {
	Name   nameSyntax  `parser:"@@"`
	Parens bool        `parser:"( @'('"`
	Args   []argSyntax `parser:"  ( @@ ( ',' @@ )* )? ')' )?"`
}

type argSyntax struct {
	Hole bool        `parser:"  @'??'"`
	Name *nameSyntax `parser:"| @@"`
}

type nameSyntax struct {
	Pos    lexer.Position
	Marked string `parser:"@Word"`
}

// nameMark starts the value of every name, so that none matches a literal of the grammar.
const nameMark = `"`

func (n nameSyntax) text() string { return n.Marked[len(nameMark):] }
