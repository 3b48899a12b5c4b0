package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bfgp/pointers"
)

// Python's compiler refuses anything nested deeper.
const (
	pythonLoops       = 20
	pythonBlocks      = 98
	pythonElifs       = 400 // around one statement, in all
	pythonParentheses = 100
)

const lineWidth = 100

type sourceWriter struct {
	*dialect
	out          strings.Builder
	depth, loops int
	elifs        int
	tooDeep      bool
}

func (l *dialect) print(functions []*function) (string, error) {
	p := &sourceWriter{dialect: l, depth: l.margin}
	for i, f := range functions {
		if i > 0 {
			p.out.WriteString(map[Language]string{Python: "\n"}[l.Language] + "\n")
		}
		for _, comment := range f.comments {
			p.line(p.commentLine(comment))
		}
		p.paragraph(f.doc)
		p.block(p.signature(f), f.body)
		p.line(p.close)
	}
	if p.tooDeep && l.Language == Python {
		return "", errors.New("the program nests more deeply than Python allows; export it to Go or C++")
	}
	return p.out.String(), nil
}

func (p *sourceWriter) line(text string) {
	for line := range strings.Lines(text) {
		p.out.WriteString(strings.Repeat(p.indent, p.depth) + strings.TrimSuffix(line, "\n") + "\n")
	}
}

// paragraph prints a comment, wrapped at spaces.
func (p *sourceWriter) paragraph(text string) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && 4*p.depth+len("// "+line+word) > lineWidth {
			p.line(p.commentLine(line))
			line = ""
		}
		line += word + " "
	}
	if line != "" {
		p.line(p.commentLine(line))
	}
}

func (p *sourceWriter) signature(f *function) string {
	params, results := each(f.params, func(v *variable) string { return v.name }), each(f.results, func(k kind) string { return string(k) })
	switch p.Language {
	case Python:
		return "def " + call(f.name, params...)
	case Go:
		for i, v := range f.params {
			if i == len(params)-1 || f.params[i+1].kind != v.kind {
				params[i] += " " + string(v.kind)
			}
		}
		if len(results) > 1 {
			results = []string{call("", results...)}
		}
		return strings.TrimSpace("func " + call(f.name, params...) + " " + commas(results))
	default:
		for i, v := range f.params {
			params[i] = maybeUnused(v) + string(v.kind) + " " + v.name
		}
		result := [...]string{"void", commas(results), "std::tuple<" + commas(results) + ">"}[min(len(results), 2)]
		return result + " " + call(f.name, params...)
	}
}

func maybeUnused(vars ...*variable) string {
	if slices.ContainsFunc(vars, func(v *variable) bool { return !v.read }) {
		return "[[maybe_unused]] "
	}
	return ""
}

// block prints a header and its body, but does not close it.
func (p *sourceWriter) block(header string, body []*stmt) {
	p.line(header + p.open)
	p.depth++
	p.tooDeep = p.tooDeep || p.depth > pythonBlocks || p.loops > pythonLoops
	for _, s := range body {
		p.stmt(s)
	}
	if p.Language == Python && !slices.ContainsFunc(body, func(s *stmt) bool { return s.op != commentStmt }) {
		p.line("pass")
	}
	p.depth--
}

// nesting is the greatest depth of parentheses in code.
func nesting(code string) (deepest int) {
	depth := 0
	for _, c := range code {
		switch c {
		case '(':
			depth++
			deepest = max(deepest, depth)
		case ')':
			depth--
		}
	}
	return deepest
}

func (p *sourceWriter) stmt(s *stmt) {
	if s.op != commentStmt {
		p.tooDeep = p.tooDeep || p.elifs > pythonElifs || nesting(s.text+p.expr(s.test)) > pythonParentheses
	}
	switch s.op {
	case commentStmt:
		p.line(p.commentLine(s.text))
	case callStmt, jumpStmt:
		p.line(s.text + p.end)
	case declareStmt, assignStmt:
		p.line(p.binding(s) + p.end)
	case ifStmt:
		p.conditional(s, "")
		p.line(p.close)
	case frameStmt:
		p.frame(s)
	default:
		if s.label != "" {
			p.depth--
			p.line(s.label + ":")
			p.depth++
		}
		p.loops++
		p.block(p.loopHeader(s))
		p.loops--
		p.line(p.close)
	}
}

// frame prints the body of a procedure.
func (p *sourceWriter) frame(s *stmt) {
	header := [...]string{Python: "with new_call", Go: "NewCall(func()", CPP: "new_call([&]"}[p.Language]
	if s.results != nil {
		result := string(s.results[0])
		header = [...]string{Python: header, Go: "return NewCallFor(func() " + result, CPP: "return new_call([&]() -> " + result}[p.Language]
	}
	p.loops++ // Python counts "with" among them
	p.block(header, s.body)
	p.loops--
	if p.Language != Python {
		p.line("})" + p.end)
	}
}

func (p *sourceWriter) binding(s *stmt) string {
	names := each(s.vars, func(v *variable) string {
		if !v.read && p.Language == Go {
			return "_"
		}
		return v.name
	})
	switch {
	case s.op == assignStmt || p.Language == Python || commas(names) == "_":
		return commas(names) + " = " + s.text
	case p.Language == Go:
		return commas(names) + " := " + s.text
	case len(names) == 1:
		return maybeUnused(s.vars...) + string(s.vars[0].kind) + " " + names[0] + " = " + s.text
	}
	return "auto [" + commas(names) + "] = " + s.text
}

func (p *sourceWriter) conditional(s *stmt, prefix string) {
	test := p.wrapped(s.test)
	if s.init != nil && p.Language == Python {
		p.stmt(s.init)
	} else if s.init != nil {
		test = p.binding(s.init) + "; " + test
	}
	p.block(prefix+fmt.Sprintf(p.test, test), s.body)
	switch rest := s.otherwise; {
	case len(rest) == 1 && rest[0].op == ifStmt && (rest[0].init == nil || p.Language != Python):
		p.elifs++
		p.tooDeep = p.tooDeep || nesting(p.expr(rest[0].test)) > pythonParentheses
		p.conditional(rest[0], p.elseIf)
		p.elifs--
	case len(rest) > 0:
		p.block(p.orElse, rest)
	}
}

func (p *sourceWriter) loopHeader(s *stmt) (header string, body []*stmt) {
	switch {
	case s.op == whileStmt && s.test.trivial():
		return p.forever, s.body
	case s.op == whileStmt:
		return fmt.Sprintf(p.while, p.wrapped(s.test)), s.body
	}
	switch v := s.vars[0]; {
	case p.Language == Python:
		return "for " + v.name + " in " + s.text, s.body
	case p.Language == Go && !v.read:
		return "for range " + s.text, s.body
	case p.Language == Go && s.op == sweepStmt:
		return "for " + v.name + " = range " + s.text, s.body
	case p.Language == Go:
		return "for " + v.name + " := range " + s.text, s.body
	case s.op == sweepStmt: // no generated name has a capital
		return "for (Object Each : " + s.text + ")", slices.Insert(s.body, 0, &stmt{op: assignStmt, vars: s.vars, text: "Each"})
	default:
		return "for (" + maybeUnused(v) + "Object " + v.name + " : " + s.text + ")", s.body
	}
}

// wrapped gives each part of a long condition its own line.
func (p *sourceWriter) wrapped(x expr) string {
	text := p.expr(x)
	if len(x.subs) < 2 || 4*p.depth+len(text) < lineWidth-len("if () {") {
		return text
	}
	parts, word := p.operands(x)
	switch p.Language {
	case Python:
		return "(\n" + p.indent + strings.Join(parts, "\n"+p.indent+word+" ") + "\n)"
	default:
		return strings.Join(parts, " "+word+"\n"+p.indent)
	}
}

func (l *dialect) expr(x expr) string {
	switch {
	case x.op == isTrue:
		return x.text
	case x.op == isFalse:
		return l.not + x.text
	case x.op == relation && x.rel == pointers.Equal:
		return x.text + " == " + x.right
	case x.op == relation:
		return x.text + " " + x.rel.String() + " " + x.right
	case x.trivial():
		return l.yes
	case len(x.subs) == 0:
		return l.no
	}
	parts, word := l.operands(x)
	return strings.Join(parts, " "+word+" ")
}

func (l *dialect) operands(x expr) (parts []string, word string) {
	parts = each(x.subs, func(sub expr) string {
		if len(sub.subs) > 1 {
			return "(" + l.expr(sub) + ")"
		}
		return l.expr(sub)
	})
	if x.op == allOf {
		return parts, l.and
	}
	return parts, l.or
}
