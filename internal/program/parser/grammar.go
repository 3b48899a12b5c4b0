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

	Method    *methodSyntax `parser:"| 'to' ( 'make' @@"`
	Procedure *headSyntax   `parser:"  | @@ )"`
}

type methodSyntax struct {
	Not  bool        `parser:"@'not'?"`
	Head headSyntax  `parser:"@@"`
	From *headSyntax `parser:"( 'by' 'moves' 'from' @@ )?"`
}

type headSyntax struct {
	Name   nameSyntax        `parser:"@@"`
	Params []parameterSyntax `parser:"( '(' ( @@ ( ',' @@ )* )? ')' )?"`
}

type parameterSyntax struct {
	Name nameSyntax  `parser:"@@"`
	Type *nameSyntax `parser:"( ( 'in' | ':' ) @@ )?"`
}

type simpleSyntax struct {
	Pos     lexer.Position
	Pass    bool          `parser:"  @'pass'"`
	Alone   *aloneWord    `parser:"| @@"`
	Exit    *targetWord   `parser:"| @@"`
	Target  *nameSyntax   `parser:"  @@?"`
	Step    *variableWord `parser:"| @@"`
	Moved   *nameSyntax   `parser:"  @@"`
	Place   *nameWord     `parser:"| @@"`
	Label   *nameSyntax   `parser:"  @@"`
	Until   *orSyntax     `parser:"| 'until' @@"`
	Find    *searchSyntax `parser:"| 'find' @@"`
	Groups  []varSyntax   `parser:"| 'var' @@ ( ',' @@ )*"`
	Travel  *callSyntax   `parser:"| 'travel' @@"`
	To      *sumSyntax    `parser:"  ( 'to' @@ )?"`
	Choose  *searchSyntax `parser:"| 'choose' @@"`
	Make    *orSyntax     `parser:"| 'make' @@"`
	Write   *string       `parser:"| @('mark' | 'unmark')"`
	Written *valueSyntax  `parser:"  @@"`
	Return  bool          `parser:"| @'return'"`
	Result  *orSyntax     `parser:"  @@?"`
	Define  *headSyntax   `parser:"| 'define' @@ ( ':' | '=' )"`
	Meaning *orSyntax     `parser:"  @@"`
	Call    *callSyntax   `parser:"| @@"`
	Sign    string        `parser:"  ( @('=' | '+=' | '-=' | '*=' | '/=' | '//=' | '%=')"`
	Value   *startSyntax  `parser:"    @@ )?"`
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
	op, ok := syntax.StmtWithWord(l.Peek().Value)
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

// startSyntax is what a variable is set to: "first", "last room", "x", "n + 1".
type startSyntax struct {
	Pos  lexer.Position
	Edge string      `parser:"  @('first' | 'last')"`
	Type *nameSyntax `parser:"  @@?"`
	From *orSyntax   `parser:"| @@"`
}

type binderSyntax struct {
	Name     nameSyntax  `parser:"@@"`
	Reversed bool        `parser:"( 'in' @'reversed'?"`
	Type     *nameSyntax `parser:"  @@ )?"`
}

type searchSyntax struct {
	Binders []binderSyntax `parser:"@@ ( ',' @@ )*"`
	Where   *orSyntax      `parser:"( 'where' @@ )?"`
	Keys    []keysSyntax   `parser:"@@*"`

	chooses bool // it follows "choose"
	shared  bool // it has the keys that are meant for it
}

type keysSyntax struct {
	Preferred []orSyntax  `parser:"  'preferring' @@ ( ',' @@ )*"`
	Aim       string      `parser:"| @('minimizing' | 'maximizing')"`
	Measures  []sumSyntax `parser:"  @@ ( ',' @@ )*"`
}

type callSyntax struct {
	Name   nameSyntax  `parser:"@@"`
	Parens bool        `parser:"( @'('"`
	Args   []sumSyntax `parser:"  ( @@ ( ',' @@ )* )? ')' )?"`
}

type nameSyntax struct {
	Pos    lexer.Position
	Marked string `parser:"@Word"`
}

// nameMark starts the value of every name, so that none matches a literal of the grammar.
const nameMark = `"`

func (n nameSyntax) text() string { return n.Marked[len(nameMark):] }
