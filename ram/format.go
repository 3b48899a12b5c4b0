package ram

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bfgp/pointers"
)

// opNames spells each Op up to EndFor. An action whose name is one of these words is written
// inside do(...).
var opNames = []string{"empty", "end", "inc", "dec", "clear", "set", "cmp", "test", "do", "travel", "goto", "if", "for", "endfor"}

// viewNames spells the views that wrap an atom or an action.
var viewNames = []string{Goal: "goal", GoalNot: "goalnot", Distance: "distance", Reachable: "reachable", Can: "can", GoalForm: "goal", GoalNumber: "wanted"}

// String returns the numbered listing, which Parse reads back.
func (p *Program) String() string {
	var b strings.Builder
	for line, in := range p.Lines {
		fmt.Fprintf(&b, "%d. %s\n", line, p.Format(in))
	}
	return b.String() + p.declarations()
}

// Format returns one instruction as the listing spells it.
func (p *Program) Format(in Instruction) string {
	if in.Op > EndFor {
		return p.formatExtension(in)
	}
	name := opNames[in.Op]
	flags := fmt.Sprintf("(zf=%d)(cf=%d)", truth(in.When.ZF()), truth(in.When.CF()))
	switch in.Op {
	case Empty, End:
		return name
	case Set, Cmp:
		return fmt.Sprintf("%s(%s,%s)", name, p.formatOperand(in.A), p.formatOperand(in.B))
	case Act:
		schema := p.Domain.Schemas[in.A.Schema].Name
		if slices.Contains(opNames, strings.ToLower(schema)) {
			return name + "(" + p.formatCall(schema, in.A.Args) + ")"
		}
		return p.formatCall(schema, in.A.Args)
	case Goto:
		return fmt.Sprintf("goto(%d,!(%s))", in.Target, flags)
	case If:
		return fmt.Sprintf("if(%s,%d)", flags, in.Target)
	case For, EndFor:
		return fmt.Sprintf("%s(%s%s,%d)", name, p.formatOperand(in.A), [...]string{"++", "--"}[truth(in.Down)], in.Target)
	default:
		return fmt.Sprintf("%s(%s)", name, p.formatOperand(in.A))
	}
}

func (p *Program) formatOperand(o Operand) string {
	switch o.View {
	case Index, Register:
		return p.formatTerm(o.Args[0])
	case Callee:
		return p.formatCall(p.Procedures[o.Value], o.Args)
	case Number:
		return o.Number().String()
	case GoalForm, GoalNumber:
		return viewNames[o.View] + "(" + p.formatForm(o.Pattern.Form.Over(o.Args)) + ")"
	case Same:
		return fmt.Sprintf("=(%s,%s)", p.formatTerm(o.Args[0]), p.formatTerm(o.Args[1]))
	case State:
		return p.formatCall(p.Domain.Functions[o.Func].Name, o.Args)
	case Can:
		return "can(" + p.formatCall(p.Domain.Schemas[o.Schema].Name, o.Args) + ")"
	default:
		return viewNames[o.View] + "(" + p.formatCall(p.Domain.Functions[o.Func].Name, o.Args) + ")"
	}
}

func (p *Program) formatCall(name string, args []pointers.Term) string {
	names := make([]string, len(args))
	for i, t := range args {
		names[i] = p.formatTerm(t)
	}
	return quoteOdd(name) + "(" + strings.Join(names, ",") + ")"
}

// formatTerm marks with a quote a constant that would read as a pointer.
func (p *Program) formatTerm(t pointers.Term) string {
	name := p.TermName(t)
	if p.TypeOf(t) == Numeric {
		return name
	}
	if !t.IsVar() && isPointerName(name) {
		return "'" + quoteOdd(name)
	}
	return quoteOdd(name)
}

func isPointerName(name string) bool { return strings.HasPrefix(strings.ToLower(name), "ptr_") }

// quoteOdd quotes a name that the listing's lexer would not read as one word.
func quoteOdd(name string) string {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || r != '-' && !unicode.IsDigit(r)) {
			return strconv.Quote(name)
		}
	}
	if strings.HasSuffix(name, "-") {
		return strconv.Quote(name)
	}
	return name
}
