package export

import (
	"slices"
	"strings"

	"bfgp/domains/vectors"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// A function on lists that has only for loops, conditions and numbers is written as plain Python on
// a list, with no runtime. This file has its statements, and function_terms.go its expressions.

// listWriter writes the body of transform.
type listWriter struct {
	*syntax.Tree
	form    vectors.Form
	lang    *dialect
	names   namer
	visible []*variable
	cells   map[pointers.Term]cellRef
	defined map[string]string // the Python names of definitions
	lines   []string
	depth   int

	inline     bool // "result = N" and the action after it become one statement
	usesResult bool
	beyond     bool // the program has something that needs the runtime
}

// plainFunction returns the module for a tree, unless that needs the runtime.
func plainFunction(t *syntax.Tree, form vectors.Form, needs map[feature]bool) (module string, plain bool, err error) {
	text, err := runtimeText("python", "function")
	if err != nil {
		return "", false, err
	}
	w := writeList(t, form, reservedIn(text), true)
	if w.usesResult {
		w = writeList(t, form, reservedIn(text), false)
	}
	var body strings.Builder
	for _, line := range w.lines {
		body.WriteString(strings.TrimRight(w.lang.indent+line, " ") + "\n")
	}
	return fill(text, needs, map[string]string{"body": body.String()}), !w.beyond, nil
}

func writeList(t *syntax.Tree, form vectors.Form, reserved []string, inline bool) *listWriter {
	w := &listWriter{Tree: t, form: form, lang: dialectOf(Python), inline: inline, cells: map[pointers.Term]cellRef{}, defined: map[string]string{}}
	w.names = namer{lang: w.lang, globals: map[string]bool{}, locals: map[string]bool{}}
	for _, word := range reserved {
		w.names.globals[word] = true
	}
	isDefinition := func(s *syntax.Stmt) bool { return s.Op == syntax.Definition }
	for _, s := range t.Body {
		if isDefinition(s) {
			w.definition(s)
		}
	}
	start := len(w.lines)
	if !w.block(slices.DeleteFunc(slices.Clone(t.Body), isDefinition), true) {
		w.line("return " + w.answer())
	}
	if form == vectors.Appended {
		w.lines = slices.Insert(w.lines, start, "output = []")
	}
	if w.usesResult {
		w.lines = slices.Insert(w.lines, start, "result = 0")
	}
	return w
}

func (w *listWriter) line(text string) {
	w.beyond = w.beyond || w.depth >= pythonLoops || nesting(text) >= pythonLoops
	w.lines = append(w.lines, strings.Repeat(w.lang.indent, w.depth)+text)
}

// under writes a header, and what body writes within it.
func (w *listWriter) under(header string, body func()) {
	w.line(header + ":")
	w.depth++
	start := len(w.lines)
	body()
	isCode := func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line), w.lang.comment) }
	if !slices.ContainsFunc(w.lines[start:], isCode) {
		w.line("pass")
	}
	w.depth--
}

func (w *listWriter) answer() string {
	switch w.form {
	case vectors.InPlace:
		return "numbers"
	case vectors.Appended:
		return "output"
	default:
		result, _ := w.Domain.FunctionNames().Find("result")
		return w.asAnswer(&syntax.Cond{Op: syntax.Value, A: ram.Read(ram.State, pointers.FuncID(result))})
	}
}

func (w *listWriter) asAnswer(c *syntax.Cond) string {
	switch w.form {
	case vectors.Single:
		return "[" + w.number(c, anyExpression) + "]"
	case vectors.Truth:
		return w.number(c, sumLevel) + " == 1"
	default:
		return w.number(c, anyExpression)
	}
}

// definition writes a named number as an inner function. One that calls itself needs the runtime's stack.
func (w *listWriter) definition(s *syntax.Stmt) {
	defer w.scope()()
	name := w.names.global(words(s.Name, "number"))
	var params []string
	for _, b := range s.Binders {
		w.beyond = w.beyond || w.Vars[b.Var].Type != ram.Numeric
		params = append(params, w.bindNumber(b.Var))
	}
	w.line("")
	w.comments(s)
	w.under("def "+call(name, params...), func() { w.line("return " + w.number(s.Cond, anyExpression)) })
	w.line("")
	w.defined[s.Name] = name
}

func (w *listWriter) comments(s *syntax.Stmt) {
	for _, text := range append(slices.Clip(s.Comments), s.Remark) {
		if text != "" {
			w.lines = append(w.lines, strings.Repeat(w.lang.indent, w.depth)+w.lang.commentLine(text))
		}
	}
}

// block writes statements, and reports whether they always return. Nothing follows a last block.
func (w *listWriter) block(b syntax.Block, last bool) (returns bool) {
	defer w.scope()()
	for len(b) > 0 {
		s, taken := b[0], 1
		w.comments(s)
		ends := last && len(b) == 1
		switch {
		case s.Op == syntax.Declare:
			taken = w.neighbour(b)
		case s.Op == syntax.Let:
			w.let(s, b[1:])
		case s.Op == syntax.If:
			returns = w.conditional(s, "if ", ends)
		case s.Dials(w.Domain) && ends && w.form >= vectors.Single:
			w.line("return " + w.asAnswer(s.Cond))
			returns = true
		case s.Dials(w.Domain) && w.inline && len(b) > 1 && b[1].Op == syntax.Act && passesResultOn(&w.Domain.Schemas[b[1].A.Schema]):
			w.comments(b[1])
			w.action(b[1].A, w.number(s.Cond, anyExpression))
			taken = 2
		default:
			w.statement(s)
		}
		b = b[taken:]
	}
	return returns
}

func (w *listWriter) statement(s *syntax.Stmt) {
	switch {
	case s.Op == syntax.Act:
		w.action(s.A, "")
	case s.Op == syntax.For:
		w.forLoop(s)
	case s.Op == syntax.Set:
		w.assignment(s)
	case s.Op == syntax.Stop:
		w.line("return " + w.answer())
	case s.Op.Kind().Exit && s.Name == "":
		w.line(s.Op.Kind().Word)
	default:
		w.beyond = true
	}
}

func (w *listWriter) let(s *syntax.Stmt, rest syntax.Block) {
	v, value := s.Binders[0].Var, w.number(s.Cond, anyExpression)
	if value == "k" && !syntax.ChangesOf(w.Domain, rest).Moves(v) {
		w.visible = append(w.visible, &variable{name: "k", term: v})
		return
	}
	w.line(w.bindNumber(v) + " = " + value)
}

func (w *listWriter) assignment(s *syntax.Stmt) {
	target, c := w.operand(s.A), s.Cond
	updates := c.Op >= syntax.Plus && c.Op <= syntax.Times && c.Subs[0].Op == syntax.Value && c.Subs[0].A.Equal(s.A)
	if updates {
		w.line(target + " " + operators[c.Op].sign + "= " + w.number(c.Subs[1], anyExpression))
	} else {
		w.line(target + " = " + w.number(c, anyExpression))
	}
}

func (w *listWriter) conditional(s *syntax.Stmt, word string, last bool) (returns bool) {
	if last && word == "if " && w.form == vectors.Truth && w.setsResult(s.Body, 1) && w.setsResult(s.Else, 0) {
		w.line("return " + w.condition(s.Cond, anyExpression))
		return true
	}
	w.under(word+w.condition(s.Cond, anyExpression), func() {
		defer w.scope()()
		w.assume(s.Cond, true)
		returns = w.block(s.Body, last)
	})
	defer w.scope()()
	w.assume(s.Cond, false)
	otherwiseReturns := false
	if s.Else.Only(syntax.If) {
		w.comments(s.Else[0])
		otherwiseReturns = w.conditional(s.Else[0], "elif ", last)
	} else if len(s.Else) > 0 {
		w.under("else", func() { otherwiseReturns = w.block(s.Else, last) })
	}
	return returns && otherwiseReturns
}

func (w *listWriter) setsResult(b syntax.Block, to int64) bool {
	return b.Only(syntax.Set) && b[0].Dials(w.Domain) && isLiteral(b[0].Cond, to)
}

func (w *listWriter) forLoop(s *syntax.Stmt) {
	defer w.scope()()
	changes := syntax.ChangesOf(w.Domain, s.Body)
	breaks := s.Body.Any(func(s *syntax.Stmt) bool { return s.Op == syntax.Break })
	w.beyond = w.beyond || s.Once || breaks && len(s.Binders) > 1 || slices.ContainsFunc(syntax.VarsOf(s.Binders), changes.Moves)
	headers, guard := w.loops(s.Binders, s.Cond, syntax.Block{s})
	if guard != nil {
		headers = append(headers, "if "+w.condition(guard, anyExpression))
		w.assume(guard, true)
	}
	var nest func(headers []string)
	nest = func(headers []string) {
		if len(headers) == 0 {
			w.block(s.Body, false)
			return
		}
		w.under(headers[0], func() { nest(headers[1:]) })
	}
	nest(headers)
}

// neighbour reads "var v = cell" and one move of v as a name for the cell beside that one.
// It returns the number of statements.
func (w *listWriter) neighbour(b syntax.Block) (taken int) {
	const statements = 3
	v := b[0].Binders[0].Var
	copiesAndMoves := len(b) >= statements && len(b[0].Binders) == 1 && b[1].Op == syntax.Assign && b[1].Var == v &&
		(b[2].Op == syntax.Next || b[2].Op == syntax.Previous) && b[2].Var == v
	if !copiesAndMoves || syntax.ChangesOf(w.Domain, b[statements:]).Moves(v) || w.cells[b[1].From].index == "" {
		w.beyond = true
		return 1
	}
	w.comments(b[1])
	w.comments(b[2])
	w.cells[v] = cellRef{beside: b[1].From, step: map[syntax.StmtOp]int{syntax.Next: 1, syntax.Previous: -1}[b[2].Op]}
	return statements
}

// passesResultOn reports whether an action puts the result, as it is, somewhere else.
func passesResultOn(s *pointers.Schema) bool {
	e := s.Effects[len(s.Effects)-1]
	isResult := e.Value.Op == pointers.Fluent && len(e.Value.Atom.Args) == 0
	return isResult && e.Op == pointers.Assign && len(e.Atom.Args) > 0
}

// action writes the effects of an action on numbers. Unless result is empty, it stands for the result.
func (w *listWriter) action(o ram.Operand, result string) {
	s := &w.Domain.Schemas[o.Schema]
	read := func(x pointers.Expr) string {
		if result != "" {
			return result
		}
		return w.number(numberOf(x, o.Args), anyExpression)
	}
	// Only an append has a quantified effect. Its precondition fails only after a cross-out, which is beyond this writer.
	if last := s.Effects[len(s.Effects)-1]; !last.Plain() {
		w.beyond = w.beyond || w.form != vectors.Appended
		w.line(call("output.append", read(last.Value)))
		return
	}
	var targets, values []string
	sign := "="
	for _, e := range s.Effects {
		if e.Op >= pointers.Assign {
			targets, values = append(targets, w.number(numberOf(pointers.Expr{Op: pointers.Fluent, Atom: e.Atom}, o.Args), anyExpression)), append(values, read(e.Value))
			sign = [...]string{pointers.Assign: "=", pointers.Increase: "+=", pointers.Decrease: "-=", pointers.Scale: "*="}[e.Op]
		}
	}
	w.beyond = w.beyond || len(targets) == 0 || len(s.Pre.Conjuncts()) > 0
	w.line(commas(targets) + " " + sign + " " + commas(values))
}

// numberOf is an expression of a schema, on the arguments of a call.
func numberOf(x pointers.Expr, args []pointers.Term) *syntax.Cond {
	switch x.Op {
	case pointers.Literal:
		return &syntax.Cond{Op: syntax.Value, A: ram.Operand{View: ram.Number, Value: x.Value}}
	case pointers.Fluent:
		return &syntax.Cond{Op: syntax.Value, A: ram.Read(ram.State, x.Atom.Func, x.Atom.Substitute(args).Args...)}
	default:
		op := [...]syntax.CondOp{pointers.Plus: syntax.Plus, pointers.Minus: syntax.Minus, pointers.Times: syntax.Times, pointers.Divide: syntax.Over}[x.Op]
		return &syntax.Cond{Op: op, Subs: []*syntax.Cond{numberOf(x.Args[0], args), numberOf(x.Args[1], args)}}
	}
}
