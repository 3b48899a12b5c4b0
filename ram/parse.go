package ram

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// listingToken matches a comment, a line end, a quoted name, a word, a number or a sign.
var listingToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[#;][^\r\n]*|[\r\n]|"(?:[^"\\\r\n]|\\.)*"|[\pL_](?:-*[\pL\p{Nd}_])*|-?[0-9]+(?:\.[0-9]+)?|\+\+|--|//|[<>!]=|[^\s\pZ\x{FEFF}]`)
})

// listingParser reads one line after another. The first mistake sticks, and
// makes every later step do nothing.
type listingParser struct {
	file    source.File
	program *Program
	token   string // "" at the end of the text
	offset  int
	err     error
}

// Parse reads a listing. Its pointers are the ones it uses; line labels are ignored. If it
// declares marks, the program's Domain is a copy of d that has them.
func Parse(d *pointers.Domain, name, text string) (*Program, error) {
	p := &listingParser{file: source.File{Name: name, Text: text}, program: &Program{Domain: d}}
	var starts []int
	p.advance()
	p.declareMarks()
	for p.token != "" && len(starts) <= MaxLines {
		if p.accept("\n") {
			continue
		}
		if _, declares := p.word(declarationWords); declares {
			p.skipLine()
			continue
		}
		if isNumber(p.token) {
			p.advance()
			_ = p.accept(".") || p.accept(":")
		}
		starts = append(starts, p.offset)
		p.program.Lines = append(p.program.Lines, p.instruction())
		p.expectLineEnd()
	}
	if len(starts) == 0 {
		p.failf(0, "the program has no lines")
	}
	if p.err != nil {
		return nil, p.err
	}
	err := p.program.Check()
	if bad, ok := errors.AsType[*LineError](err); ok {
		return nil, p.file.Errorf(starts[bad.Line], "%v", bad.Cause)
	} else if err != nil {
		return nil, p.file.Errorf(p.offset, "%v", err)
	}
	return p.program, nil
}

func (p *listingParser) advance() {
	for p.err == nil {
		p.offset += len(p.token)
		match := listingToken().FindStringIndex(p.file.Text[p.offset:])
		if match == nil {
			p.token = ""
			return
		}
		p.token = p.file.Text[p.offset+match[0] : p.offset+match[1]]
		p.offset += match[0]
		if p.token == "\r" {
			p.token = "\n"
		}
		if p.token[0] != '#' && p.token[0] != ';' {
			return
		}
	}
}

func (p *listingParser) failf(offset int, format string, args ...any) {
	if p.err == nil {
		p.err, p.token = p.file.Errorf(offset, format, args...), ""
	}
}

func (p *listingParser) found() string {
	if p.atLineEnd() {
		return "the end of the line"
	}
	return strconv.Quote(p.token)
}

func (p *listingParser) accept(token string) bool {
	if !strings.EqualFold(p.token, token) {
		return false
	}
	p.advance()
	return true
}

func (p *listingParser) expect(tokens ...string) {
	for _, token := range tokens {
		if !p.accept(token) {
			p.failf(p.offset, "expected %q, found %s", token, p.found())
		}
	}
}

func (p *listingParser) expectLineEnd() {
	if !p.atLineEnd() {
		p.failf(p.offset, "expected the end of the line, found %s", p.found())
	}
}

// ahead returns the token that comes n after this one.
func (p *listingParser) ahead(n int) string {
	probe := *p
	for range n {
		probe.advance()
	}
	return probe.token
}

func isNumber(token string) bool {
	digits := strings.TrimPrefix(token, "-")
	return digits != "" && digits[0] >= '0' && digits[0] <= '9'
}

func (p *listingParser) target() int {
	n, err := strconv.ParseInt(p.token, 10, 32)
	if err != nil {
		p.failf(p.offset, "expected an integer of at most 32 bits, found %s", p.found())
	}
	p.advance()
	return int(n)
}

func (p *listingParser) literal() pointers.Decimal {
	number, err := format.Literal(p.token)
	if err != nil {
		p.failf(p.offset, "%v", err)
	}
	p.advance()
	return number
}

func (p *listingParser) name() string {
	name, err := strconv.Unquote(p.token)
	if err != nil {
		if name = p.token; name == "" || quoteOdd(name) != name {
			p.failf(p.offset, "expected a name, found %s", p.found())
		}
	}
	p.advance()
	return name
}

// known reads a name of one namespace.
func (p *listingParser) known(what string, names pointers.Names, others ...string) int {
	offset := p.offset
	name := p.name()
	id, ok := names.Find(name)
	if !ok {
		p.failf(offset, "unknown %s %q%s", what, name, source.Hint(name, append(names, others...)))
	}
	return id
}

func (p *listingParser) instruction() Instruction {
	if op, extends := p.word(extensionWords); extends {
		return p.extension(Op(op))
	}
	word := slices.Index(opNames, strings.ToLower(p.token))
	if word < 0 {
		return Instruction{Op: Act, A: p.call()}
	}
	in := Instruction{Op: Op(word)}
	if p.advance(); in.Op == Empty || in.Op == End {
		return in
	}
	p.expect("(")
	switch in.Op {
	case Act:
		in.A = p.call()
	case Goto:
		in.Target = p.target()
		p.expect(",", "!", "(")
		in.When = p.flags()
		p.expect(")")
	case If:
		in.When = p.flags()
		p.expect(",")
		in.Target = p.target()
	case For, EndFor:
		in.A = p.operand()
		if in.Down = p.accept("--"); !in.Down {
			p.expect("++")
		}
		p.expect(",")
		in.Target = p.target()
	case Set, Cmp:
		in.A = p.operand()
		p.expect(",")
		in.B = p.operand()
	default:
		in.A = p.operand()
	}
	p.expect(")")
	return in
}

func (p *listingParser) flags() (f Flags) {
	for i, name := range []string{"zf", "cf"} {
		if p.expect("(", name, "="); p.accept("1") {
			f |= 1 << i
		} else {
			p.expect("0")
		}
		p.expect(")")
	}
	return f
}

func (p *listingParser) operand() Operand {
	view := slices.Index(viewNames, strings.ToLower(p.token))
	switch {
	case isNumber(p.token):
		number := p.literal()
		return Operand{View: Number, Value: number.Digits, Places: number.Places}
	case p.token == "$":
		return Operand{View: Register, Args: []pointers.Term{p.term()}}
	case p.accept("="):
		return Operand{View: Same, Args: p.args()}
	case p.ahead(1) != "(":
		return At(p.term())
	case view <= 0 || p.ahead(3) != "(": // a predicate may itself be called goal
		return p.atom(State)
	}
	p.advance()
	p.expect("(")
	defer p.expect(")")
	switch {
	case View(view) == Can:
		return p.call()
	case View(view) == GoalNumber:
		return p.pattern(GoalNumber)
	case View(view) == Goal && isOperator(p.token):
		return p.pattern(GoalForm)
	}
	return p.atom(View(view))
}

func (p *listingParser) call() Operand {
	schema := p.known("action", p.program.Domain.SchemaNames(), opNames...)
	return Call(pointers.SchemaID(schema), p.args()...)
}

func (p *listingParser) atom(view View) Operand {
	f := p.known("function", p.program.Domain.FunctionNames())
	return Read(view, pointers.FuncID(f), p.args()...)
}

func (p *listingParser) args() (args []pointers.Term) {
	if p.expect("("); p.accept(")") {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		args = append(args, p.term())
	}
	p.expect(")")
	return args
}

func (p *listingParser) term() pointers.Term {
	d := p.program.Domain
	if p.accept("$") {
		return p.register()
	}
	if p.accept("'") || !isPointerName(strings.TrimPrefix(p.token, `"`)) {
		return pointers.Const(pointers.ObjectID(p.known("pointer or constant", d.ConstantNames())))
	}
	offset := p.offset
	name := p.name()
	cut := strings.LastIndexByte(name, '_')
	index, err := strconv.ParseUint(name[cut+1:], 10, 31)
	if err != nil || cut < len("ptr_") {
		p.failf(offset, "a pointer is written ptr_<type>_<number>, not %q", name)
		return 0
	}
	typeName := name[len("ptr_"):cut]
	t, ok := d.TypeNames().Find(typeName)
	if !ok {
		p.failf(offset, "unknown type %q%s", typeName, source.Hint(typeName, d.TypeNames()))
	}
	return p.pointer(offset, Pointer{pointers.TypeID(t), int(index)})
}

// pointer declares a pointer at its first use.
func (p *listingParser) pointer(offset int, pointer Pointer) pointers.Term {
	if !slices.Contains(p.program.Pointers, pointer) {
		if p.program.Pointers = append(p.program.Pointers, pointer); len(p.program.Pointers) > MaxPointers {
			p.failf(offset, "the program has more pointers than the limit of %d", MaxPointers)
		}
	}
	return pointers.Var(slices.Index(p.program.Pointers, pointer))
}
