// Package parser reads pseudo-code into a syntax.Tree.
//
// It splits the text into logical lines (lines.go), picks out their soft keywords (words.go),
// reads each with one grammar (grammar.go, expressions.go), collects the program's own names
// (definitions.go), nests the lines by indentation (parser.go), and turns names into variables
// and the domain's identifiers (resolve.go), with their types (types.go, flows.go). Which
// variables a name can mean is for syntax.Scope to say.
//
// A tree that it returns lowers without error, and every error names the file,
// line and column. Statements with a regular syntax.Layout need no code here.
package parser

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/source"
	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// maxText gives each of a program's ram.MaxLines a hundred bytes.
const maxText = 100 * ram.MaxLines

// Parse reads pseudo-code. Lowering is its last check, so it returns the program too.
func Parse(d *pointers.Domain, name, text string) (*syntax.Tree, *ram.Program, error) {
	p, err := read(d, name, text)
	if err != nil {
		return nil, nil, err
	}
	program, err := lower.Tree(p.tree)
	if err != nil {
		return nil, nil, p.placed(err)
	}
	return p.tree, program, nil
}

// Read is Parse without lowering. Its tree has passed Check.
func Read(d *pointers.Domain, name, text string) (*syntax.Tree, error) {
	p, err := read(d, name, text)
	if err != nil {
		return nil, err
	}
	if err := p.tree.Check(); err != nil {
		return nil, p.placed(err)
	}
	return p.tree, nil
}

// placed says where in the text an error of the tree is.
func (p *parser) placed(err error) error {
	if bad, ok := errors.AsType[*syntax.StmtError](err); ok {
		return p.file.Errorf(p.offsets[cmp.Or(bad.Stmt.Origin, bad.Stmt)], "%v", bad.Cause)
	}
	return fmt.Errorf("%s: %w", p.file.Name, err)
}

func read(d *pointers.Domain, name, text string) (*parser, error) {
	if len(text) > maxText {
		return nil, fmt.Errorf("%s: the program is over the limit of %d bytes", name, maxText)
	}
	file := source.File{Name: name, Text: strings.TrimPrefix(text, "\uFEFF")}
	goalIsName := slices.ContainsFunc(slices.Concat(d.FunctionNames(), d.SchemaNames()), func(name string) bool { return strings.EqualFold(name, "goal") })
	scanned, err := scan(file, goalIsName)
	if err != nil {
		return nil, err
	}
	if len(scanned.lines) == 0 {
		return nil, file.Errorf(0, `the program is empty; one that does nothing is written "pass"`)
	}
	p := newParser(d, file, scanned.lines)
	p.parseLines()
	p.declareNames()
	if p.err != nil {
		return nil, p.err
	}
	p.tree.Body = p.block(0)
	if len(p.lines) > 0 {
		p.fail(p.lines[0].offset(), "this line is indented less than the first")
	}
	p.tree.Closing = append(p.carried, scanned.comments...)
	p.settleTypes()
	return p, p.err
}

// parser nests lines into a tree and resolves their names. It keeps its first
// error and then runs out of lines.
type parser struct {
	file    source.File
	tree    *syntax.Tree
	lines   []*line // those still to read
	err     error
	offsets map[*syntax.Stmt]int
	carried []string // the comments of lines that left no statement

	types, constants, functions, schemas pointers.Names

	callables  pointers.Names // the procedures and definitions
	signatures []signature    // by callable
	markParams map[pointers.FuncID][]pointers.Term

	scope   syntax.Scope[pointers.Term]
	outside []pointers.Term // in a definition, the variables that it does not see
	flows   []flow
	vars    []varInfo
	pairs   []pair
}

func newParser(d *pointers.Domain, file source.File, lines []*line) *parser {
	return &parser{
		file: file, tree: &syntax.Tree{Domain: d}, lines: lines, offsets: map[*syntax.Stmt]int{},
		markParams: map[pointers.FuncID][]pointers.Term{},
		types:      d.TypeNames(), constants: d.ConstantNames(), functions: d.FunctionNames(), schemas: d.SchemaNames(),
	}
}

func (p *parser) fail(offset int, format string, args ...any) {
	if p.err == nil {
		p.err = p.file.Errorf(offset, format, args...)
	}
	p.lines = nil
}

// startsLoop reports whether a line that starts with a word is a loop.
func startsLoop(word string) bool {
	op, ok := syntax.StmtStarting(word)
	return word == "loop" || ok && op.Kind().Loop
}

// parseLines reads each line with the grammar.
func (p *parser) parseLines() {
	top, inDefinition := p.lines[0].indent, false
	for _, l := range p.lines {
		defines := p.findKeywords(l, inDefinition && l.indent != top)
		if l.indent == top {
			inDefinition = defines
		}
		if p.err != nil {
			return
		}
		l.parsed = p.parseLine(l)
	}
}

// take returns the next line.
func (p *parser) take() (*line, *lineSyntax) {
	l := p.lines[0]
	p.lines = p.lines[1:]
	if p.splitDifferences(l) {
		l.parsed = p.parseLine(l)
	}
	return l, l.parsed
}

func (p *parser) parseLine(l *line) *lineSyntax {
	var name *nameSyntax
	words := l.tokens
	if len(words) > 1 && strings.HasPrefix(words[0].Value, nameMark) && words[1].Value == ":" {
		name, words = &nameSyntax{words[0].Pos, words[0].Value}, words[2:]
		if len(words) == 0 {
			return &lineSyntax{Name: name, Header: &headerSyntax{Bare: "section"}}
		}
		if !startsLoop(words[0].Value) {
			p.fail(words[0].Pos.Offset, `only a loop may follow "NAME:" on its line; %s`, form(""))
		}
	}
	feed := append(slices.Clip(words), lexer.EOFToken(lexer.Position{Offset: l.end}))
	peeking, err := lexer.Upgrade(&feed)
	var parsed *lineSyntax
	if err == nil {
		parsed, err = grammar().ParseFromLexer(peeking)
	}
	if err != nil {
		p.failSyntax(l, err)
		return &lineSyntax{}
	}
	parsed.Name = name
	return parsed
}

// peek returns the first word of the next line, or "" unless that has the given indent.
func (p *parser) peek(indent string) string {
	if len(p.lines) == 0 || p.lines[0].indent != indent {
		return ""
	}
	return p.lines[0].tokens[0].Value
}

func startsElse(word string) bool { return word == "else" || word == "elif" }

// block reads the lines that are indented like the next one.
func (p *parser) block(depth int) syntax.Block {
	var b syntax.Block
	indent, start := p.lines[0].indent, p.scope.Mark()
	for len(p.lines) > 0 && p.lines[0].indent == indent {
		b = append(b, p.statement(depth)...)
	}
	p.scope.EndBlock(start)
	if len(p.lines) > 0 {
		switch l := p.lines[0]; {
		case strings.HasPrefix(l.indent, indent):
			p.fail(l.offset(), `this line's indentation matches no block; only a line that ends in ":" opens one`)
		case !strings.HasPrefix(indent, l.indent):
			p.fail(l.offset(), "this line and the one before it mix tabs and spaces differently")
		}
	}
	return b
}

func (p *parser) statement(depth int) syntax.Block {
	l, parsed := p.take()
	if parsed.Header == nil {
		return p.simpleLine(l, parsed)
	}
	if word := l.tokens[0].Value; startsElse(word) {
		p.fail(l.offset(), `this %q follows no "if" of the same indentation`, word)
		return nil
	}
	first := p.compound(l, parsed, depth)
	for s := first; s.Op == syntax.If && startsElse(p.peek(l.indent)); s = s.Else[0] {
		next, parsed := p.take()
		if parsed.Header == nil || parsed.Header.Bare == "else" {
			p.stamp(nil, next)
			s.Else = p.body(next, parsed, depth)
			break
		}
		s.Else = syntax.Block{p.compound(next, parsed, depth)}
	}
	return syntax.Block{first}
}

// stamp gives a line's statements its place and comments.
func (p *parser) stamp(b syntax.Block, l *line) syntax.Block {
	p.carried = append(p.carried, l.comments...)
	for _, s := range b {
		s.Line, p.offsets[s] = l.number, l.offset()
	}
	switch {
	case len(b) > 0:
		b[0].Comments, b[0].Remark, p.carried = p.carried, l.remark, nil
	case l.remark != "":
		p.carried = append(p.carried, l.remark)
	}
	l.comments, l.remark = nil, ""
	return b
}

func (p *parser) simpleLine(l *line, parsed *lineSyntax) syntax.Block {
	start := p.scope.Mark()
	b := p.stamp(p.simple(parsed.Simple), l)
	if len(b) > 0 {
		p.scope.EndStatement(b[0].Op, start)
	}
	return b
}

// compound reads a statement with a Body, but not its Else.
func (p *parser) compound(l *line, parsed *lineSyntax, depth int) *syntax.Stmt {
	if parsed.Header.Procedure != nil || parsed.Header.Method != nil {
		defer p.apart()()
	}
	s, start := &syntax.Stmt{}, p.scope.Mark()
	p.stamp(syntax.Block{s}, l)
	s.Name = p.loopName(parsed.Name)
	p.header(s, parsed.Header)
	if s.Op == syntax.Section && startsLoop(p.peek(l.indent)) {
		p.fail(l.offset(), `a loop's name goes on the loop's own line, as in "%s: loop:"`, syntax.Spell(s.Name, false))
	}
	s.Body = p.body(l, parsed, depth)
	if s.Op == syntax.Section && s.Misleads() && p.file.Text[l.offset()] != '"' {
		p.fail(l.offset(), `%.40q is no keyword for a block; those are if, elif, else, for, while, loop, repeat and to ("try" stands alone, with no colon)`, s.Name)
	}
	if s.Op == syntax.Repeat {
		s.Cond = p.until(l)
	}
	p.scope.EndStatement(s.Op, start)
	return s
}

func (p *parser) header(s *syntax.Stmt, h *headerSyntax) {
	switch {
	case h.Word != nil:
		s.Op, s.Cond = h.Word.op, p.or(h.Cond)
		if s.Op.Kind().Cond == syntax.Optional && s.Cond.Op == syntax.And && len(s.Cond.Subs) == 0 {
			s.Cond = nil
		}
	case h.Elif:
		s.Op, s.Cond = syntax.If, p.or(h.Cond)
	case h.Procedure != nil:
		p.open(s, h.Procedure)
	case h.Method != nil:
		p.method(s, h.Method)
	case h.Binders != nil:
		p.forHeader(s, h)
	case h.Bare == "section":
		s.Op = syntax.Section
	case h.Bare == "repeat":
		s.Op = syntax.Repeat
	case h.Bare == "loop":
		s.Op = syntax.While
	}
}

func (p *parser) forHeader(s *syntax.Stmt, h *headerSyntax) {
	for i, b := range h.Binders {
		_, isType := p.types.Find(b.Name.text())
		if h.Each && isType && b.Type == nil {
			h.Binders[i].Type = &b.Name
		}
	}
	s.Op, s.Once, s.Binders = syntax.For, h.Once, p.binders(h.Binders, len(h.Binders) == 1)
	if h.Where != nil {
		s.Cond = p.or(h.Where)
	}
}

func (p *parser) loopName(n *nameSyntax) string {
	if n == nil {
		return ""
	}
	if n.text() == "" {
		p.fail(n.Pos.Offset, "the name is empty")
	}
	return n.text()
}

func (p *parser) until(repeat *line) *syntax.Cond {
	if p.peek(repeat.indent) != "until" {
		p.fail(repeat.offset(), `this "repeat:" has no "until CONDITION" of the same indentation; an endless loop is "loop:"`)
		return nil
	}
	l, parsed := p.take()
	p.stamp(nil, l)
	if parsed.Simple == nil {
		return nil
	}
	return p.or(parsed.Simple.Until)
}

func (p *parser) body(l *line, parsed *lineSyntax, depth int) syntax.Block {
	switch {
	case parsed.Simple != nil:
		start := p.scope.Mark()
		b := p.simpleLine(l, parsed)
		p.scope.EndBlock(start)
		return b
	case depth >= source.MaxDepth:
		p.fail(l.offset(), "blocks nest over %d levels deep", source.MaxDepth)
	case len(p.lines) == 0 || len(p.lines[0].indent) <= len(l.indent) && strings.HasPrefix(l.indent, p.lines[0].indent):
		p.fail(l.end, `an indented block must follow; an empty one is written "pass"`)
	case !strings.HasPrefix(p.lines[0].indent, l.indent):
		p.fail(p.lines[0].offset(), "this line and the one before it mix tabs and spaces differently")
	default:
		return p.block(depth + 1)
	}
	return nil
}
