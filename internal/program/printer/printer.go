// Package printer writes a syntax.Tree as pseudo-code, in the one standard layout.
//
// The parser reads the text back as a tree that lowers to the same program. For
// that, a variable gets a name that hides nothing in its syntax.Scope, and its type
// is written wherever the parser could not infer it. The tree is never changed.
// Statements with a regular syntax.Layout need no code here.
package printer

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// Tree returns a whole program.
func Tree(t *syntax.Tree) string {
	p := newPrinter(t)
	p.block(slices.Concat(t.Body, p.unwrittenMarks()), 0)
	p.comments(t.Closing, 0)
	return string(p.out)
}

// Stmt returns the first line of a statement of the tree, without comments.
func Stmt(t *syntax.Tree, s *syntax.Stmt) string {
	p := newPrinter(t)
	p.statement(s, nil)
	return string(p.out)
}

// Cond returns a condition of the tree.
func Cond(t *syntax.Tree, c *syntax.Cond) string {
	p := newPrinter(t)
	p.cond(c, syntax.Or, true)
	return string(p.out)
}

type printer struct {
	*syntax.Tree
	out []byte
	// hanging is the depth of a line that carries on a statement, or 0 for no wrapping.
	hanging int
	names   []string                    // by variable: as printed in its current scope
	scope   syntax.Scope[pointers.Term] // the variables whose names are taken
	// While a statement is printed, its new variables are used in these.
	guard *syntax.Cond
	reach syntax.Block
	// choosing and searching say that the condition follows "choose", or the "where" of any search.
	choosing, searching bool
}

func newPrinter(t *syntax.Tree) *printer {
	own := *t // unwrittenMarks adds variables
	own.Vars = slices.Clip(t.Vars)
	p := &printer{Tree: &own, names: make([]string, len(t.Vars))}
	for i, v := range t.Vars {
		p.names[i] = v.Name
	}
	return p
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, part...)
	}
}

func (p *printer) indent(depth int) {
	for range depth {
		p.write("    ")
	}
}

// width is the column past which a condition carries on in the next line.
const width = 100

// clause prints " word " and a part, starting a new line if they do not fit.
func (p *printer) clause(word string, part func()) {
	start, scope, hanging := len(p.out), p.scope.Mark(), p.hanging
	p.hanging = 0
	p.write(" ", word, " ")
	part()
	p.hanging = hanging
	if hanging == 0 || len(p.out)-bytes.LastIndexByte(p.out, '\n') <= width {
		return
	}
	p.out = append(p.out[:start], '\n')
	p.scope.EndBlock(scope)
	p.indent(hanging)
	p.write(word, " ")
	p.hanging++
	part()
	p.hanging--
}

func (p *printer) comment(text string) {
	p.write("#")
	if words := strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' }); len(words) > 0 {
		p.write(" ", strings.Join(words, " "))
	}
}

func (p *printer) comments(lines []string, depth int) {
	for _, text := range lines {
		p.indent(depth)
		p.comment(text)
		p.write("\n")
	}
}

func (p *printer) block(b syntax.Block, depth int) {
	if len(b) == 0 {
		p.indent(depth)
		p.write("pass\n")
	}
	start := p.scope.Mark()
	for i, s := range b {
		if i > 0 && standApart(b[i-1], s) {
			p.write("\n")
		}
		if i == 0 || !p.joinMakes(b[i-1], s) {
			p.lines(s, b[i+1:], depth, "")
		}
	}
	p.scope.EndBlock(start)
}

// joinMakes prints a make on the line of the one before it, if that is where it was written and it fits.
func (p *printer) joinMakes(before, s *syntax.Stmt) bool {
	together := before.Op == syntax.Make && s.Op == syntax.Make && before.Line == s.Line
	commented := s.Comments != nil || s.Remark != "" || before.Remark != ""
	if !together || commented || (syntax.Site{Cond: syntax.All(before.Cond, s.Cond)}).HasHole() {
		return false
	}
	end := len(p.out) - 1
	p.out, p.hanging = p.out[:end], 0
	p.write(" and ")
	p.cond(s.Cond, syntax.And, true)
	fits := len(p.out)-bytes.LastIndexByte(p.out, '\n') <= width
	if !fits {
		p.out = p.out[:end]
	}
	p.write("\n")
	return fits
}

// inline prints a sole make or fail, or all of a method that has one step, after the colon if it fits there.
func (p *printer) inline(s *syntax.Stmt) bool {
	if len(s.Body) != 1 || s.Else != nil || s.Remark != "" || s.Op == syntax.Repeat || s.Op == syntax.Section {
		return false
	}
	sole, isMethod := s.Body[0], s.Op == syntax.Method || s.Op == syntax.Hop
	brief := sole.Op == syntax.Make || sole.Op == syntax.Fail || isMethod && (sole.Op == syntax.Act || sole.Op == syntax.Travel)
	apart := sole.Line != s.Line || sole.Comments != nil || sole.Remark != ""
	if !brief || apart {
		return false
	}
	end := len(p.out)
	p.write(" ")
	p.hanging = 0
	p.statement(sole, nil)
	fits := len(p.out)-bytes.LastIndexByte(p.out, '\n') <= width
	if !fits {
		p.out = p.out[:end]
	}
	return fits
}

// lines prints a statement with its blocks. The prefix turns "if" into "elif".
func (p *printer) lines(s *syntax.Stmt, rest syntax.Block, depth int, prefix string) {
	if s.Op.Kind().Defines {
		outer := p.scope
		p.scope = syntax.Scope[pointers.Term]{}
		defer p.resume(outer, slices.Clone(p.names))
	}
	start := p.scope.Mark()
	p.comments(s.Comments, depth)
	p.indent(depth)
	p.write(prefix)
	p.hanging = depth + 2
	p.statement(s, rest)
	if s.Remark != "" {
		p.write("  ")
		p.comment(s.Remark)
	}
	if s.Op.Kind().Body && !p.inline(s) {
		p.write("\n")
		p.block(s.Body, depth+1)
	} else {
		p.write("\n")
	}
	if s.Op == syntax.Repeat {
		p.indent(depth)
		p.write("until ")
		p.guard, p.reach, p.hanging = s.Cond, nil, depth+2
		p.cond(s.Cond, syntax.Or, true)
		p.write("\n")
	}
	p.scope.EndStatement(s.Op, start)
	switch {
	case s.Else.Only(syntax.If):
		p.lines(s.Else[0], nil, depth, "el")
	case len(s.Else) > 0:
		p.indent(depth)
		p.write("else:\n")
		p.block(s.Else, depth+1)
	}
}

func (p *printer) statement(s *syntax.Stmt, rest syntax.Block) {
	p.guard, p.reach = s.Cond, s.Guards(rest)
	kind := s.Op.Kind()
	if s.Named() && kind.Loop {
		p.write(syntax.Spell(s.Name, false), ": ")
	}
	switch kind.Layout {
	case syntax.WordAlone:
		p.write(kind.Word)
		if kind.Soft && p.actsAlone(kind.Word) {
			p.write(" this")
		}
	case syntax.WordVariable:
		p.write(kind.Word, " ", p.term(s.Var))
	case syntax.WordName:
		p.write(kind.Word, " ", syntax.Spell(s.Name, false))
	case syntax.WordTarget:
		p.write(kind.Word)
		if s.Name != "" {
			p.write(" ", syntax.Spell(s.Name, false))
		}
	case syntax.WordCondition:
		p.header(s)
	case syntax.Irregular:
		p.irregular(s)
	}
}

func (p *printer) irregular(s *syntax.Stmt) {
	switch s.Op {
	case syntax.Act:
		p.call(p.Domain.Schemas[s.A.Schema].Name, s.A.Args, true)
	case syntax.Travel:
		p.travel(s.A)
	case syntax.First:
		p.write(p.term(s.Var), " = first")
	case syntax.Last:
		p.write(p.term(s.Var), " = last")
	case syntax.Assign:
		p.write(p.term(s.Var), " = ", p.term(s.From))
	case syntax.Declare:
		p.declare(s.Binders)
	case syntax.For:
		p.forLoop(s)
	case syntax.Find, syntax.Choose:
		p.write(s.Op.Kind().Word, " ")
		p.choosing = s.Op == syntax.Choose
		p.search(s.Cond)
		p.choosing = false
	case syntax.Repeat:
		p.write("repeat:")
	case syntax.Section:
		p.section(s)
	case syntax.Let:
		p.write("var ", p.introduce(s.Binders[0].Var), " = ")
		p.number(s.Cond, wholeLine)
	case syntax.Set:
		p.set(s)
	case syntax.MarkAtom, syntax.UnmarkAtom:
		p.write(s.Op.Kind().Word, " ")
		p.operand(s.A)
	case syntax.Call:
		p.invoke(s.Cond)
	case syntax.Return:
		p.write("return")
		if s.Cond != nil {
			p.write(" ")
			p.number(s.Cond, wholeLine)
		}
	case syntax.Make:
		p.write("make ")
		p.cond(s.Cond, syntax.Or, true)
	case syntax.Procedure:
		p.write("to ")
		p.head(s.Name, s.Binders)
		p.write(":")
	case syntax.Definition:
		p.definition(s)
	case syntax.Method, syntax.Hop:
		p.method(s)
	default:
		panic("printer: an irregular statement has no case")
	}
}

func (p *printer) section(s *syntax.Stmt) {
	if s.Misleads() {
		p.write(strconv.Quote(s.Name), ":")
		return
	}
	p.write(syntax.Spell(s.Name, false), ":")
}

// actsAlone reports whether a word, alone on a line, is an action.
func (p *printer) actsAlone(word string) bool {
	schema, ok := p.Domain.SchemaNames().Find(word)
	return ok && p.Domain.Schemas[schema].Arity == 0
}

func (p *printer) set(s *syntax.Stmt) {
	if s.A.View == ram.Register || s.Dials(p.Domain) {
		p.operand(s.A)
	} else {
		p.call(p.Domain.Functions[s.A.Func].Name, s.A.Args, true)
	}
	p.write(" = ")
	p.number(s.Cond, wholeLine)
}

func (p *printer) header(s *syntax.Stmt) {
	if s.Op == syntax.While && s.Cond == nil {
		p.write("loop:")
		return
	}
	p.write(s.Op.Kind().Word, " ")
	p.cond(cmp.Or(s.Cond, syntax.All()), syntax.Or, true)
	p.write(":")
}

func (p *printer) travel(atom ram.Operand) {
	p.write("travel ")
	moves := p.Domain.Moves(atom.Func)
	if moves == nil || moves[0].Position >= len(atom.Args) {
		p.operand(atom)
		return
	}
	moved := moves[0].Position
	p.call(p.Domain.Functions[atom.Func].Name, slices.Delete(slices.Clone(atom.Args), moved, moved+1), false)
	p.write(" to ", p.term(atom.Args[moved]))
}

// declare prints each run of variables that start at the same object as one group.
func (p *printer) declare(binders []syntax.Binder) {
	p.write("var ")
	for i, b := range binders {
		if i > 0 {
			p.write(", ")
		}
		p.write(p.introduce(b.Var))
		of := p.Vars[b.Var].Type
		if i+1 < len(binders) && p.Vars[binders[i+1].Var].Type == of && binders[i+1].Down == b.Down {
			continue
		}
		edge := " = first "
		if b.Down {
			edge = " = last "
		}
		p.write(edge, syntax.Spell(p.Domain.Types[of].Name, false))
	}
}

func (p *printer) forLoop(s *syntax.Stmt) {
	p.write("for ")
	if s.Cond == nil {
		p.plainBinders(s.Binders)
	} else {
		p.binders(s.Binders)
		p.write(" where ")
		p.cond(s.Cond, syntax.Or, true)
	}
	if s.Once {
		p.write(" at least once")
	}
	p.write(":")
}
