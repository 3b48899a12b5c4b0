package pseudo

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"bfgp/internal/files/source"
	"bfgp/pointers"
	"bfgp/ram"
)

// maxText gives each of a program's ram.MaxLines a hundred bytes.
const maxText = 100 * ram.MaxLines

// Parse reads pseudo-code. The tree that it returns lowers without error, and
// an error names the file, line and column.
func Parse(d *pointers.Domain, name, text string) (*Tree, error) {
	t, _, err := parse(d, name, text)
	return t, err
}

func parse(d *pointers.Domain, name, text string) (*Tree, *ram.Program, error) {
	if len(text) > maxText {
		return nil, nil, fmt.Errorf("%s: the program is over the limit of %d bytes", name, maxText)
	}
	file := source.File{Name: name, Text: strings.TrimPrefix(text, "\uFEFF")}
	scanned, err := scan(file)
	if err != nil {
		return nil, nil, err
	}
	if len(scanned.lines) == 0 {
		return nil, nil, file.Errorf(0, `the program is empty; one that does nothing is written "pass"`)
	}
	p := newParser(d, file, scanned.lines)

	p.tree.Body = p.block(0)
	if len(p.lines) > 0 {
		p.fail(p.lines[0].offset(), "this line is indented less than the first")
	}
	p.tree.Closing = append(p.carried, scanned.comments...)
	p.settleTypes()
	if p.err != nil {
		return nil, nil, p.err
	}
	program, err := p.tree.Lower()
	if bad, ok := errors.AsType[*StmtError](err); ok {
		return nil, nil, file.Errorf(p.offsets[bad.Stmt], "%v", bad.Cause)
	} else if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return p.tree, program, nil
}

// parser nests lines into a tree and resolves their names. It keeps its first
// error and then runs out of lines.
type parser struct {
	file    source.File
	tree    *Tree
	lines   []*line // those still to read
	err     error
	offsets map[*Stmt]int
	carried []string // the comments of lines that left no statement

	types, constants, functions, schemas pointers.Names

	scope []pointers.Term
	vars  []varInfo
	pairs []pair
}

func newParser(d *pointers.Domain, file source.File, lines []*line) *parser {
	return &parser{
		file: file, tree: &Tree{Domain: d}, lines: lines, offsets: map[*Stmt]int{},
		types: d.TypeNames(), constants: d.ConstantNames(), functions: d.FunctionNames(), schemas: d.SchemaNames(),
	}
}

func (p *parser) fail(offset int, format string, args ...any) {
	if p.err == nil {
		p.err = p.file.Errorf(offset, format, args...)
	}
	p.lines = nil
}

var loopWords = []string{"for", "while", "loop", "repeat"}

// take parses the next line.
func (p *parser) take() (*line, *lineSyntax) {
	l := p.lines[0]
	p.lines = p.lines[1:]
	var name *nameSyntax
	words := l.tokens
	if len(words) > 1 && strings.HasPrefix(words[0].Value, nameMark) && words[1].Value == ":" {
		if name, words = (&nameSyntax{words[0].Pos, words[0].Value}), words[2:]; len(words) == 0 {
			return l, &lineSyntax{Name: name, Header: &headerSyntax{Bare: "section"}}
		}
		if !slices.Contains(loopWords, words[0].Value) {
			p.fail(words[0].Pos.Offset, `only a loop may follow "NAME:" on its line; %s`, form(""))
		}
	}
	feed := append(slices.Clip(words), lexer.EOFToken(lexer.Position{Offset: l.end}))
	peeking, err := lexer.Upgrade(&feed)
	var syntax *lineSyntax
	if err == nil {
		syntax, err = grammar().ParseFromLexer(peeking)
	}
	if err != nil {
		p.failSyntax(l, err)
		return l, &lineSyntax{}
	}
	syntax.Name = name
	return l, syntax
}

// failSyntax replaces the grammar's message, which names Go types, with the
// right form of the statement.
func (p *parser) failSyntax(l *line, err error) {
	offset := l.offset()
	if at, ok := errors.AsType[participle.Error](err); ok {
		offset = at.Position().Offset
	}
	lead, found := l.tokens[0].Value, "the line ends too soon"
	for i, t := range l.tokens {
		if t.Pos.Offset > offset {
			break
		}
		if t.Value == ":" && t.Pos.Offset < offset && i+1 < len(l.tokens) {
			lead = l.tokens[i+1].Value
		}
		if t.Pos.Offset == offset {
			found = fmt.Sprintf("unexpected %.40q", strings.TrimPrefix(t.Value, nameMark))
			if keyword(t.Value) {
				found += " (a keyword; as a name it needs quotes)"
			}
		}
	}
	p.fail(offset, "%s: %s", found, form(lead))
}

// at reports whether the next line has the given indent and starts with one of the words.
func (p *parser) at(indent string, words ...string) bool {
	return len(p.lines) > 0 && p.lines[0].indent == indent && slices.Contains(words, p.lines[0].tokens[0].Value)
}

// block reads the lines that are indented like the next one.
func (p *parser) block(depth int) Block {
	var b Block
	indent, outer := p.lines[0].indent, len(p.scope)
	for len(p.lines) > 0 && p.lines[0].indent == indent {
		b = append(b, p.statement(depth)...)
	}
	p.scope = p.scope[:outer]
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

func (p *parser) statement(depth int) Block {
	l, syntax := p.take()
	if syntax.Header == nil {
		return p.stamp(p.simple(syntax.Simple), l)
	}
	if word := l.tokens[0].Value; word == "else" || word == "elif" {
		p.fail(l.offset(), `this %q follows no "if" of the same indentation`, word)
		return nil
	}
	first := p.compound(l, syntax, depth)
	for s := first; s.Op == If && p.at(l.indent, "elif", "else"); s = s.Else[0] {
		next, syntax := p.take()
		if syntax.Header == nil || syntax.Header.Bare == "else" {
			p.stamp(nil, next)
			s.Else = p.body(next, syntax, depth)
			break
		}
		s.Else = Block{p.compound(next, syntax, depth)}
	}
	return Block{first}
}

// stamp gives a line's statements its place and comments.
func (p *parser) stamp(b Block, l *line) Block {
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

func (p *parser) compound(l *line, syntax *lineSyntax, depth int) *Stmt {
	h, s, outer := syntax.Header, &Stmt{}, len(p.scope)
	p.stamp(Block{s}, l)
	s.Name = p.loopName(syntax.Name)
	switch {
	case h.Bare == "section":
		if s.Op = Section; p.at(l.indent, loopWords...) {
			p.fail(l.offset(), `a loop's name goes on the loop's own line, as in "%s: loop:"`, spell(s.Name, false))
		}
	case h.Binders != nil:
		for i, b := range h.Binders {
			if _, isType := p.types.Find(b.Name.text()); h.Each && isType && b.Type == nil {
				h.Binders[i].Type = &b.Name
			}
		}
		s.Op, s.Once, s.Binders = For, h.Once, p.binders(h.Binders, len(h.Binders) == 1)
		if h.Where != nil {
			s.Cond = p.or(h.Where)
		}
	case h.Bare == "repeat":
		s.Op = Repeat
	case h.Bare == "loop":
		s.Op = While
	case h.Word == "while":
		if s.Op, s.Cond = While, p.or(h.Cond); s.Cond.Op == And && len(s.Cond.Subs) == 0 {
			s.Cond = nil
		}
	default:
		s.Op, s.Cond = If, p.or(h.Cond)
	}
	s.Body = p.body(l, syntax, depth)
	p.scope = p.scope[:outer]
	if s.Op == Section && !s.left() {
		p.fail(l.offset(), `%.40q is no keyword, and as a name it has no "break" that uses it; blocks start with if, elif, else, for, while, loop or repeat`, s.Name)
	}
	if s.Op == Repeat {
		s.Cond = p.until(l)
		p.scope = p.scope[:outer]
	}
	return s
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

func (p *parser) until(repeat *line) *Cond {
	if !p.at(repeat.indent, "until") {
		p.fail(repeat.offset(), `this "repeat:" has no "until CONDITION" of the same indentation; an endless loop is "loop:"`)
		return nil
	}
	l, syntax := p.take()
	if p.stamp(nil, l); syntax.Simple == nil {
		return nil
	}
	return p.or(syntax.Simple.Until)
}

func (p *parser) body(l *line, syntax *lineSyntax, depth int) Block {
	switch {
	case syntax.Simple != nil:
		outer := len(p.scope)
		b := p.stamp(p.simple(syntax.Simple), l)
		p.scope = p.scope[:outer]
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
