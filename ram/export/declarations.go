package export

import (
	"fmt"

	"bfgp/pointers"
)

// declarations lists the domain's types, functions and constants: all of them,
// since a problem may mention any.
func (e *emitter) declarations() string {
	l, d := e.lang, e.domain
	p := &sourceWriter{dialect: l, depth: l.margin}
	// These formats take an identifier and the arguments.
	formats := [...]struct{ typ, function, mark, constant, number string }{
		Python: {"%s = Type(%s)", "%s = Function(%s)", "%s = Mark(%s)", "%s = _declare(%s)", "number"},
		Go:     {"var %s = NewType(%s)", "var %s = NewFunction(%s)", "var %s = NewFunction(%s)", "var %s = Declare(%s)", "numeric"},
		CPP:    {"Type %s{%s};", "Function %s{%s};", "Mark %s{%s};", "Object %s = World::declare(%s);", "number"},
	}[l.Language]
	p.line(l.commentLine("The domain. A type lists its name, then those of its supertypes."))
	for t, name := range e.types {
		above := each(d.Ancestors(pointers.TypeID(t)), func(t pointers.TypeID) string { return l.quote(d.Types[t].Name) })
		p.line(fmt.Sprintf(formats.typ, name, commas(above)))
	}
	for i, f := range d.Functions {
		holds := [...]string{pointers.Predicate: "predicate", pointers.Number: formats.number, pointers.Cost: "cost"}[f.Kind]
		params := each(f.Params, func(t pointers.TypeID) string { return e.types[t] })
		format := formats.function
		if f.Mark {
			format = formats.mark
		}
		p.line(fmt.Sprintf(format, e.funcs[i], commas(append([]string{l.quote(listedName(f)), l.constant(holds)}, params...))))
	}
	for i, o := range d.Constants {
		p.line(fmt.Sprintf(formats.constant, e.constants[i], l.quote(o.Name)+", "+e.types[o.Type]))
	}
	e.declarePatterns(p)
	return p.out.String()
}

// static declares the names of the functions that can guard a universal goal.
func (e *emitter) static() string {
	var names []string
	for i, f := range e.domain.Functions {
		if e.domain.Static(pointers.FuncID(i)) && f.Kind != pointers.Cost {
			names = append(names, e.lang.quote(listedName(f)))
		}
	}
	declaration := [...]string{
		Python: "_STATIC = [%s]", Go: "var Static = []string{%s}", CPP: "const std::set<std::string> STATIC{%s};",
	}[e.lang.Language]
	return e.lang.commentLine("No action changes these, so they can guard a universal goal.") + "\n" +
		fmt.Sprintf(declaration, commas(names)) + "\n"
}
