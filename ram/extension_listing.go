package ram

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bfgp/pointers"
)

// No "(" follows the first word of an instruction of the extension, or of a declaration,
// as one does the name of an action. So actions may be called mark, call, try and so on.

var (
	extensionWords = []string{
		Assign: "let", Add: "let", Subtract: "let", Multiply: "let", Divide: "let", Quotient: "let", Remainder: "let",
		MarkAtom: "mark", UnmarkAtom: "unmark",
		Try: "try", Undo: "undo", Keep: "keep", Procedure: "procedure", Invoke: "call", Return: "return",
	}
	calculationSigns = []string{Add: "+", Subtract: "-", Multiply: "*", Divide: "/", Quotient: "//", Remainder: "%"} // before "="
	declarationWords = []string{pointers.Predicate: "predicate", pointers.Number: "number"}
)

func (p *Program) formatExtension(in Instruction) string {
	word := extensionWords[in.Op]
	switch {
	case in.Op.Calculates():
		return fmt.Sprintf("%s %s %s= %s", word, p.formatOperand(in.A), calculationSigns[in.Op], p.formatOperand(in.B))
	case in.Op == Invoke && in.B.View == Register:
		return fmt.Sprintf("%s %s = %s", word, p.formatOperand(in.B), p.formatOperand(in.A))
	case in.Op == Try || in.Op == Undo || in.Op == Keep || in.A.absent():
		return word
	}
	return word + " " + p.formatOperand(in.A)
}

// declarations has a line for each mark.
func (p *Program) declarations() string {
	var b strings.Builder
	for _, f := range p.Domain.Functions {
		if !f.Mark {
			continue
		}
		types := make([]string, len(f.Params))
		for i, t := range f.Params {
			types[i] = quoteOdd(p.Domain.Types[t].Name)
		}
		fmt.Fprintf(&b, "%s %s(%s)\n", declarationWords[f.Kind], quoteOdd(f.Name), strings.Join(types, ","))
	}
	return b.String()
}

// word finds the present token among some words, unless it is the name of an action.
func (p *listingParser) word(words []string) (int, bool) {
	i := slices.Index(words, strings.ToLower(p.token))
	return i, i >= 0 && p.token != "" && p.ahead(1) != "("
}

func (p *listingParser) atLineEnd() bool { return p.token == "" || p.token == "\n" }

func (p *listingParser) skipLine() {
	for !p.atLineEnd() {
		p.advance()
	}
}

// declareMarks reads the declarations, wherever they stand, and stays where it is.
func (p *listingParser) declareMarks() {
	scan := *p
	for ; scan.token != ""; scan.advance() {
		if kind, declares := scan.word(declarationWords); declares {
			scan.declaration(pointers.Kind(kind))
			scan.expectLineEnd()
		}
		scan.skipLine()
	}
	if scan.err != nil {
		p.err, p.token = scan.err, ""
	}
}

func (p *listingParser) declaration(kind pointers.Kind) {
	p.advance()
	d, offset := p.program.Domain, p.offset
	mark := pointers.Function{Name: p.name(), Kind: kind}
	p.expect("(")
	for more := p.token != ")"; more; more = p.accept(",") {
		mark.Params = append(mark.Params, pointers.TypeID(p.known("type", d.TypeNames())))
	}
	p.expect(")")
	i := slices.IndexFunc(d.Functions, func(f pointers.Function) bool { return strings.EqualFold(f.Name, mark.Name) })
	switch {
	case i < 0 && len(d.Functions) >= MaxLines:
		p.failf(offset, "the program has too many marks")
	case i < 0:
		p.program.Domain = d.WithMark(mark)
	case !d.Functions[i].Mark || d.Functions[i].Kind != kind || !slices.Equal(d.Functions[i].Params, mark.Params):
		p.failf(offset, "the name %s is taken", mark.Name)
	}
}

func (p *listingParser) extension(op Op) Instruction {
	in := Instruction{Op: op}
	p.advance()
	switch op {
	case Assign:
		in.A = p.operand()
		if sign := slices.Index(calculationSigns, p.token); sign > 0 {
			in.Op = Op(sign)
			p.advance()
		}
		p.expect("=")
		in.B = p.operand()
	case MarkAtom, UnmarkAtom:
		in.A = p.atom(State)
	case Procedure:
		in.A = p.callee()
	case Invoke:
		if p.token == "$" {
			in.B = p.operand()
			p.expect("=")
		}
		in.A = p.callee()
	case Return:
		if !p.atLineEnd() {
			in.A = p.operand()
		}
	default:
	}
	return in
}

// callee numbers procedures as they are first mentioned.
func (p *listingParser) callee() Operand {
	name, names := p.name(), &p.program.Procedures
	i := slices.IndexFunc(*names, func(known string) bool { return strings.EqualFold(known, name) })
	if i < 0 {
		i, *names = len(*names), append(*names, name)
	}
	return Operand{View: Callee, Value: int64(i), Args: p.args()}
}

// register reads the number after a "$".
func (p *listingParser) register() pointers.Term {
	offset := p.offset
	index, err := strconv.ParseUint(p.token, 10, 31)
	if err != nil {
		p.failf(offset, "a register is written $<number>, found %s", p.found())
	}
	p.advance()
	return p.pointer(offset, Pointer{Numeric, int(index)})
}
