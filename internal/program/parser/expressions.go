package parser

import (
	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/format"
	"bfgp/pointers"
)

// Conditions and numbers share one grammar, from the loosest operator to the tightest:
// or, and, not, a comparison, + and -, * and /, a sign. Parentheses may hold any of
// them, so the grammar never looks ahead, and whoever reads a node says what it must be.

type orSyntax struct {
	Parts []andSyntax `parser:"@@ ( 'or' @@ )*"`
}

type andSyntax struct {
	Parts []factorSyntax `parser:"@@ ( 'and' @@ )*"`
}

type factorSyntax struct {
	Pos        lexer.Position
	Nots       []string      `parser:"@'not'*"`
	Truth      string        `parser:"( @('true' | 'false')"`
	Quantifier string        `parser:"| @('some' | 'no')"`
	Search     *searchSyntax `parser:"  @@"`
	Step       string        `parser:"| @('next' | 'previous')"`
	Moved      *nameSyntax   `parser:"  @@"`
	Left       *sumSyntax    `parser:"| @@"`
	Leads      *pathSyntax   `parser:"  ( 'leads' @@"`
	Relation   string        `parser:"  | @('==' | '=' | '!=' | '<' | '<=' | '>' | '>=' | 'is' 'not'?)"`
	Right      *sumSyntax    `parser:"    @@ )? )"`
}

type sumSyntax struct {
	First productSyntax  `parser:"@@"`
	Rest  []addendSyntax `parser:"@@*"`
}

type addendSyntax struct {
	Pos     lexer.Position
	Sign    string        `parser:"@('+' | '-')"`
	Product productSyntax `parser:"@@"`
}

type productSyntax struct {
	First valueSyntax        `parser:"@@"`
	Rest  []multiplierSyntax `parser:"@@*"`
}

type multiplierSyntax struct {
	Pos   lexer.Position
	Sign  string      `parser:"@('*' | '/' | '//' | '%')"`
	Value valueSyntax `parser:"@@"`
}

type valueSyntax struct {
	Pos    lexer.Position
	View   string       `parser:"@('goal' 'not'? | 'can' | 'reachable' | 'distance' | 'index')?"`
	Minus  string       `parser:"@'-'?"`
	Number string       `parser:"( @Number"`
	Bare   string       `parser:"| @('??' | 'first' | 'last')"`
	Group  *orSyntax    `parser:"| '(' @@ ')'"`
	Total  *totalSyntax `parser:"| @@"`
	Path   *pathSyntax  `parser:"| @@"`
	Call   *callSyntax  `parser:"| @@ )"`
}

type totalSyntax struct {
	Term    *sumSyntax     `parser:"( 'count' | 'sum' @@ 'for' 'each'? )"`
	Binders []binderSyntax `parser:"@@ ( ',' @@ )*"`
	Where   *orSyntax      `parser:"( 'where' @@ )?"`
}

type pathSyntax struct {
	Pos      lexer.Position
	From     sumSyntax      `parser:"'from' @@"`
	To       sumSyntax      `parser:"'to' @@"`
	Relation *nameSyntax    `parser:"'along' ( '??' | @@"`
	Ends     []binderSyntax `parser:"| '(' @@ ( ',' @@ )*"`
	Where    *orSyntax      `parser:"  ( 'where' @@ )?"`
	Length   *sumSyntax     `parser:"  ( 'costing' @@ )? ')' )"`
}

func nameAsSum(n nameSyntax) sumSyntax {
	return sumSyntax{First: productSyntax{First: valueSyntax{Pos: n.Pos, Call: &callSyntax{Name: n}}}}
}

// leading is the value with which a sum starts.
func (s *sumSyntax) leading() *valueSyntax { return &s.First.First }

// single reports whether a sum is one value, with no operator.
func (s *sumSyntax) single() bool { return len(s.Rest) == 0 && len(s.First.Rest) == 0 }

// sum returns what parentheses hold, unless that has an operator of conditions.
func (o *orSyntax) sum() *sumSyntax {
	f := &o.Parts[0].Parts[0]
	if len(o.Parts) > 1 || len(o.Parts[0].Parts) > 1 || f.Nots != nil || f.Right != nil || f.Leads != nil {
		return nil
	}
	return f.Left
}

// plainGroup reports whether a value is parentheses with nothing before them.
func (v *valueSyntax) plainGroup() bool { return v.Group != nil && v.View == "" && v.Minus == "" }

func (v *valueSyntax) ofGoal() bool { return v.View == "goal" || v.View == "goalnot" }

func relationOf(sign string) pointers.Relation {
	return map[string]pointers.Relation{
		"==": pointers.Equal, "=": pointers.Equal, "is": pointers.Equal, "!=": pointers.NotEqual, "isnot": pointers.NotEqual,
		"<": pointers.Less, "<=": pointers.LessEqual, ">": pointers.Greater, ">=": pointers.GreaterEqual,
	}[sign]
}

// sole returns the one value of a sum, without parentheses around it, or nil if there is arithmetic.
func (s *sumSyntax) sole() *valueSyntax {
	switch v := s.leading(); {
	case !s.single():
		return nil
	case v.plainGroup() && v.Group.sum() != nil:
		return v.Group.sum().sole()
	default:
		return v
	}
}

func (p *parser) literal(v *valueSyntax) pointers.Decimal {
	number, err := format.Literal(v.Minus + v.Number)
	if err != nil {
		p.fail(v.Pos.Offset, "%v", err)
	}
	return number
}
