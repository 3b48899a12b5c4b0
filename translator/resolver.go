package translator

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// Limits on a domain. Work grows faster than linearly in each, and
// competition domains stay far below them.
const (
	maxTypes      = 1000
	maxSupertypes = 100  // of one type, direct or not
	maxVariables  = 1000 // of one action, function or goal
)

// resolver turns the names in one file into the model's identifiers.
type resolver struct {
	file             source.File
	syntax           syntax
	domain           *pointers.Domain
	declaring        bool                     // the domain is being read, and may still change
	inMetric         bool                     // total-time can be read
	derived          map[pointers.FuncID]bool // the heads of the rules, while the domain is read
	types, functions nameTable
	objectNames      nameTable
	objects          []pointers.Object
	vars             []pointers.Variable // of the current action or goal
	scope            []pointers.Term     // those of vars that are visible, innermost last
	pending          []word              // names that wait for their type
}

func newDomainResolver(file source.File, in syntax, name string) *resolver {
	r := &resolver{file: file, syntax: in, declaring: true, domain: &pointers.Domain{Name: name}}
	r.declareType(word{text: rootType})
	return r
}

func (r *resolver) fail(w word, format string, args ...any) { fail(r.file, w.at, format, args...) }

func (r *resolver) unknown(w word, what string, known []string) {
	r.fail(w, "unknown %s %s%s", what, w, source.Hint(w.text, known))
}

// typedList reads names and their types up to a ")" or the end: "a b - t c" in
// PDDL, "a:t,b:t" in BFGP++ text. It hands them over in groups of one type.
func (r *resolver) typedList(s *scanner, declare func(names []word, typ form)) {
	names, last := r.pending[:0], word{text: r.typeName(pointers.Root)}
	for c := s.peek(); c != endOfText && c != ')'; c = s.peek() {
		switch {
		case c == '-' && r.syntax == pddl:
			s.pos++
			declare(names, s.form(0))
			names = names[:0]
		case r.syntax == pddl:
			names = append(names, s.next())
		default:
			name := s.next()
			s.expect(':')
			typ := s.name("a type")
			if typ.text != last.text {
				if len(names) > 0 {
					declare(names, form{word: last})
				}
				names, last = names[:0], typ
			}
			names = append(names, name)
			s.accept(',')
		}
	}
	if len(names) > 0 {
		declare(names, form{word: last})
	}
	r.pending = names
}

func (r *resolver) checkName(w word, expected string) {
	if !w.isName() {
		r.fail(w, "expected %s, found %s", expected, w)
	}
	// A word processor's dash would otherwise pass for one more name in a typed list.
	for _, c := range w.text {
		if c >= utf8.RuneSelf && unicode.In(c, unicode.Punct, unicode.Space, unicode.Cf, unicode.Sm) {
			r.fail(w, "the character %#U cannot be part of a name", c)
		}
	}
}

// declareObjects reads constants, or a problem's objects.
func (r *resolver) declareObjects(s *scanner) {
	r.typedList(s, func(names []word, typ form) {
		if typ.head() == "either" && len(typ.items) > 2 {
			unsupported(r.file, typ.items[0].word, "objects of several types")
		}
		t := r.typeOf(typ)
		for _, name := range names {
			r.declareObject(name, t)
		}
	})
	s.finish("the name of an object")
}

// declareObject accepts a repeat whose types agree, and keeps the narrower one.
// A problem may so narrow a constant, for itself alone.
func (r *resolver) declareObject(name word, t pointers.TypeID) {
	r.checkName(name, "the name of an object")
	id, added := r.objectNames.add(name.text)
	if added {
		r.objects = append(r.objects, pointers.Object{Name: name.text, Type: t})
		return
	}
	switch old := &r.objects[id]; {
	case r.domain.IsA(old.Type, t):
	case r.domain.IsA(t, old.Type):
		old.Type = t
	default:
		r.fail(name, "%s is declared both as %s and as %s", name, r.typeName(old.Type), r.typeName(t))
	}
}

// declareVariables brings a typed list of variables into scope.
func (r *resolver) declareVariables(s *scanner, distinct bool) []pointers.Term {
	outer := len(r.scope)
	r.typedList(s, func(names []word, typ form) {
		t := r.typeOf(typ)
		for _, name := range names {
			if !name.isVariable() {
				r.fail(name, "expected a variable such as ?x, found %s", name)
			}
			if _, repeated := r.variable(name, r.scope[outer:]); repeated && distinct {
				r.fail(name, "the variable %s is declared twice", name)
			}
			if len(r.vars) == maxVariables {
				r.fail(name, "there are more than the limit of %d variables here", maxVariables)
			}
			r.scope = append(r.scope, pointers.Var(len(r.vars)))
			r.vars = append(r.vars, pointers.Variable{Name: strings.Clone(name.text[1:]), Type: t})
		}
	})
	s.expect(')')
	return slices.Clone(r.scope[outer:])
}

func (r *resolver) variable(name word, among []pointers.Term) (pointers.Term, bool) {
	for _, v := range slices.Backward(among) {
		if strings.EqualFold(r.vars[v].Name, name.text[1:]) {
			return v, true
		}
	}
	return 0, false
}

// declareFunction reads the parameters of a function, after its name and "(".
func (r *resolver) declareFunction(name word, params *scanner, kind pointers.Kind) {
	r.vars, r.scope = r.vars[:0], r.scope[:0]
	r.declareVariables(params, false)
	f := pointers.Function{Name: name.text, Kind: kind, Params: make([]pointers.TypeID, len(r.vars))}
	for i, v := range r.vars {
		f.Params[i] = v.Type
	}
	if kind == pointers.Number && r.syntax == pddl {
		r.renamePredicate(name)
	}
	id, added := r.functions.add(name.text)
	if added {
		r.domain.Functions = append(r.domain.Functions, f)
	} else if old := r.domain.Functions[id]; old.Kind != kind || !slices.Equal(old.Params, f.Params) {
		r.fail(name, "%s is declared twice, in different ways", name)
	}
}

// renamePredicate frees a name for a number. PDDL keeps predicates and numbers
// apart by where they stand, and programs do not.
func (r *resolver) renamePredicate(name word) {
	id, taken := r.functions.find(name.text)
	if !taken || r.domain.Functions[id].Kind != pointers.Predicate {
		return
	}
	predicate := &r.domain.Functions[id]
	predicate.Declared = predicate.PDDLName()
	for r.functions.has(predicate.Name) {
		predicate.Name += "-holds"
	}
	r.functions = tableOf(r.domain.FunctionNames())
}

// startSchema clears the variables for a new action.
func (r *resolver) startSchema(name word, schemas *nameTable) {
	_, added := schemas.add(name.text)
	if !added {
		r.fail(name, "the action %s is declared twice", name)
	}
	r.vars, r.scope = nil, r.scope[:0]
}
