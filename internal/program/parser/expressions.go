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
	Relation   string        `parser:"  ( @('==' | '=' | '!=' | '<' | '<=' | '>' | '>=' | 'is' 'not'?)"`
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
	Sign  string      `parser:"@('*' | '/')"`
	Value valueSyntax `parser:"@@"`
}

type valueSyntax struct {
	Pos    lexer.Position
	View   string      `parser:"@('goal' 'not'? | 'can' | 'reachable' | 'distance' | 'index')?"`
	Minus  string      `parser:"@'-'?"`
	Number string      `parser:"( @Number"`
	Bare   string      `parser:"| @('??' | 'first' | 'last')"`
	Group  *orSyntax   `parser:"| '(' @@ ')'"`
	Call   *callSyntax `parser:"| @@ )"`
}

// leading is the value with which a sum starts.
func (s *sumSyntax) leading() *valueSyntax { return &s.First.First }

// single reports whether a sum is one value, with no operator.
func (s *sumSyntax) single() bool { return len(s.Rest) == 0 && len(s.First.Rest) == 0 }

// sum returns what parentheses hold, unless that has an operator of conditions.
func (o *orSyntax) sum() *sumSyntax {
	f := &o.Parts[0].Parts[0]
	if len(o.Parts) > 1 || len(o.Parts[0].Parts) > 1 || f.Nots != nil || f.Right != nil {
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

// value returns the one value of a sum where there is no arithmetic, without parentheses around it.
func (p *parser) value(s *sumSyntax) *valueSyntax {
	const noArithmetic = `unexpected %q: there is no arithmetic outside a goal pattern`
	switch v := s.leading(); {
	case len(s.First.Rest) > 0:
		p.fail(s.First.Rest[0].Pos.Offset, noArithmetic, s.First.Rest[0].Sign)
	case len(s.Rest) > 0:
		p.fail(s.Rest[0].Pos.Offset, noArithmetic, s.Rest[0].Sign)
	case v.Minus != "" && v.Number == "":
		p.fail(v.Pos.Offset, noArithmetic, v.Minus)
	case v.View != "" && !v.ofGoal() && v.Call == nil:
		p.fail(v.Pos.Offset, "a name must follow %q", v.View)
	case v.plainGroup() && v.Group.sum() != nil:
		return p.value(v.Group.sum())
	}
	return s.leading()
}

func (p *parser) literal(v *valueSyntax) pointers.Decimal {
	number, err := format.Literal(v.Minus + v.Number)
	if err != nil {
		p.fail(v.Pos.Offset, "%v", err)
	}
	return number
}
