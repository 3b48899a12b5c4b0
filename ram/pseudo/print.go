package pseudo

import (
	"bytes"
	"slices"
	"strings"

	"bfgp/pointers"
	"bfgp/ram"
)

// String returns the tree as pseudo-code, which Parse reads back.
func (t *Tree) String() string {
	p := newPrinter(t)
	p.block(t.Body, 0)
	p.comments(t.Closing, 0)
	return string(p.out)
}

// Format returns the first line of a statement of the tree, without comments.
func (t *Tree) Format(s *Stmt) string {
	p := newPrinter(t)
	p.statement(s, nil)
	return string(p.out)
}

// FormatCond returns a condition of the tree as pseudo-code.
func (t *Tree) FormatCond(c *Cond) string {
	p := newPrinter(t)
	p.cond(c, Or, true)
	return string(p.out)
}

type printer struct {
	*Tree
	out []byte
	// hanging is the depth of a line that carries on a statement, or 0 for no wrapping.
	hanging int
	names   []string        // by variable: as printed in its current scope
	scope   []pointers.Term // the variables whose names are taken
	// While a statement is printed, its new variables are used in these.
	guard *Cond
	reach Block
}

func newPrinter(t *Tree) *printer {
	p := &printer{Tree: t, names: make([]string, len(t.Vars))}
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
	start, scope, hanging := len(p.out), len(p.scope), p.hanging
	p.hanging = 0
	p.write(" ", word, " ")
	part()
	if p.hanging = hanging; hanging == 0 || len(p.out)-bytes.LastIndexByte(p.out, '\n') <= width {
		return
	}
	p.out, p.scope = append(p.out[:start], '\n'), p.scope[:scope]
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

func (p *printer) block(b Block, depth int) {
	if len(b) == 0 {
		p.indent(depth)
		p.write("pass\n")
	}
	outer := len(p.scope)
	for i, s := range b {
		p.lines(s, b[i+1:], depth, "")
	}
	p.scope = p.scope[:outer]
}

// lines prints a statement with its blocks. The prefix turns "if" into "elif".
func (p *printer) lines(s *Stmt, rest Block, depth int, prefix string) {
	outer := len(p.scope)
	p.comments(s.Comments, depth)
	p.indent(depth)
	p.write(prefix)
	p.hanging = depth + 2
	p.statement(s, rest)
	if s.Remark != "" {
		p.write("  ")
		p.comment(s.Remark)
	}
	p.write("\n")
	if s.Op != If && s.Op != Section && !s.loops() {
		return
	}
	p.block(s.Body, depth+1)
	p.scope = p.scope[:outer]
	switch {
	case s.Op == Repeat:
		p.indent(depth)
		p.write("until ")
		p.guard, p.reach, p.hanging = s.Cond, nil, depth+2
		p.cond(s.Cond, Or, true)
		p.write("\n")
		p.scope = p.scope[:outer]
	case s.Else.only(If) || s.Else.only(Section) && !s.Else[0].left():
		p.lines(s.Else[0], nil, depth, "el")
	case len(s.Else) > 0:
		p.indent(depth)
		p.write("else:\n")
		p.block(s.Else, depth+1)
	}
}

func (p *printer) statement(s *Stmt, rest Block) {
	p.guard, p.reach = s.Cond, s.Body
	if s.named() && s.loops() {
		p.write(spell(s.Name, false), ": ")
	}
	switch s.Op {
	case Section:
		// Parse refuses a name that nothing leaves, and an edit may have removed the last Break.
		p.write(either(s.left(), spell(s.Name, false), "if true"), ":")
	case Act:
		p.call(p.Domain.Schemas[s.A.Schema].Name, s.A.Args, true)
	case Travel:
		p.travel(s.A)
	case Next:
		p.write("next ", p.term(s.Var))
	case Previous:
		p.write("previous ", p.term(s.Var))
	case First:
		p.write(p.term(s.Var), " = first")
	case Last:
		p.write(p.term(s.Var), " = last")
	case Assign:
		p.write(p.term(s.Var), " = ", p.term(s.From))
	case Declare:
		p.declare(s.Binders)
	case For:
		p.forLoop(s)
	case Find:
		p.reach = rest
		p.write("find ")
		p.search(s.Cond)
	case If:
		p.header("if ", s.Cond)
	case While:
		if s.Cond == nil {
			p.write("loop:")
		} else {
			p.header("while ", s.Cond)
		}
	case Label:
		p.write("label ", spell(s.Name, false))
	case Goto:
		p.write("goto ", spell(s.Name, false))
	default:
		p.write([...]string{Hole: "??", Repeat: "repeat:", Break: "break", Continue: "continue", Stop: "stop"}[s.Op])
		if s.exits() && s.Name != "" {
			p.write(" ", spell(s.Name, false))
		}
	}
}

func (p *printer) header(word string, c *Cond) {
	p.write(word)
	p.cond(c, Or, true)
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
func (p *printer) declare(binders []Binder) {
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
		p.write(edge, spell(p.Domain.Types[of].Name, false))
	}
}

func (p *printer) forLoop(s *Stmt) {
	p.write("for ")
	if s.Cond == nil {
		p.plainBinders(s.Binders)
	} else {
		p.binders(s.Binders)
		p.write(" where ")
		p.cond(s.Cond, Or, true)
	}
	if s.Once {
		p.write(" at least once")
	}
	p.write(":")
}

// plainBinders shows the types of a loop that has no guard to suggest them.
func (p *printer) plainBinders(binders []Binder) {
	for i, b := range binders {
		if i > 0 {
			p.write(", ")
		}
		name := p.introduce(b.Var)
		if len(binders) == 1 && !b.Down && name == p.Domain.Types[p.Vars[b.Var].Type].Name {
			p.write("each ", name)
			continue
		}
		p.write(name)
		p.domainOf(b)
	}
}

func (p *printer) binders(binders []Binder) {
	for i, b := range binders {
		if i > 0 {
			p.write(", ")
		}
		p.write(p.introduce(b.Var))
		if b.Down || !p.inferable(b.Var) {
			p.domainOf(b)
		}
	}
}

func (p *printer) domainOf(b Binder) {
	p.write(" in ")
	if b.Down {
		p.write("reversed ")
	}
	p.write(spell(p.Domain.Types[p.Vars[b.Var].Type].Name, false))
}

// introduce gives a variable a name that hides nothing.
func (p *printer) introduce(v pointers.Term) string {
	if slices.Contains(p.scope, v) {
		return p.term(v)
	}
	name := p.Vars[v].Name
	if name == "" {
		name = "x"
	}
	p.names[v] = numbered(name, func(name string) bool {
		return keyword(name) || reserved(p.Domain, name) ||
			slices.ContainsFunc(p.scope, func(u pointers.Term) bool { return p.names[u] == name })
	})
	p.scope = append(p.scope, v)
	return p.term(v)
}

// inferable reports whether Parse would find the type of v from its uses.
func (p *printer) inferable(v pointers.Term) bool {
	exact, introductions := false, 0
	use := func(o ram.Operand) {
		for i, arg := range o.Args {
			if of, ok := paramType(p.Domain, o, i); ok && arg == v && of == p.Vars[v].Type {
				exact = true
			}
		}
	}
	inCond := func(c *Cond) {
		use(c.A)
		use(c.B)
		if slices.ContainsFunc(c.Binders, func(b Binder) bool { return b.Var == v }) {
			introductions++
		}
	}
	p.guard.each(inCond)
	if introductions > 1 {
		return false // the uses seen may belong to another scope of v
	}
	inScope := introductions == 0 || slices.Contains(p.guard.Bound(), v)
	return exact || inScope && p.reach.any(func(s *Stmt) bool {
		use(s.A)
		s.Cond.each(inCond)
		return exact
	})
}
