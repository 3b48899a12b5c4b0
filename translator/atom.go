package translator

import (
	"slices"
	"strconv"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

func (r *resolver) term(f form) pointers.Term {
	if f.isVariable() {
		v, ok := r.variable(f.word, r.scope)
		if !ok {
			r.unbound(f.word)
		}
		return v
	}
	r.checkName(f.word, "an object or a variable")
	id, ok := r.objectNames.find(f.text)
	if !ok {
		what, known := "object", objectNames(r.objects)
		if r.declaring {
			what = "constant"
		}
		r.unknown(f.word, what, append(known, r.visibleVariables()...))
	}
	return pointers.Const(pointers.ObjectID(id))
}

func (r *resolver) unbound(name word) {
	if slices.ContainsFunc(r.vars, func(v pointers.Variable) bool { return name.is("?" + v.Name) }) {
		r.fail(name, `the variable %s is not bound here, outside the "exists" or "forall" that declares it`, name)
	}
	r.fail(name, "the variable %s is not bound%s", name, source.Hint(name.text, r.visibleVariables()))
}

func (r *resolver) visibleVariables() (names []string) {
	for _, v := range r.scope {
		names = append(names, "?"+r.vars[v].Name)
	}
	return names
}

func objectNames(objects []pointers.Object) []string {
	names := make([]string, len(objects))
	for i, o := range objects {
		names[i] = o.Name
	}
	return names
}

// function looks up the function that a list applies, or that a lone word names.
func (r *resolver) function(f form, what string) (pointers.FuncID, word) {
	name := f.word
	if len(f.items) > 0 {
		name = f.items[0].word
	}
	r.checkName(name, "the name of a "+what)
	id, ok := r.functions.find(name.text)
	if !ok {
		refuseOperator(r.file, f)
		r.refuseMisplaced(name, what)
		if name.is(totalTime) {
			r.fail(name, "only a :metric can read %s", name)
		}
		r.unknown(name, what, r.domain.FunctionNames())
	}
	return pointers.FuncID(id), name
}

func (r *resolver) predicate(f form) pointers.Atom {
	if !f.isList() {
		r.fail(f.word, `expected "(", found %s`, f.word)
	}
	return r.atom(r.predicateNamed(f), f)
}

func (r *resolver) predicateNamed(f form) pointers.FuncID {
	id, name := r.function(f, "predicate")
	if r.domain.Functions[id].Kind == pointers.Predicate {
		return id
	}
	namesake := slices.IndexFunc(r.domain.Functions, func(fn pointers.Function) bool { return name.is(fn.Declared) })
	if namesake < 0 {
		r.fail(name, "%s is a number, but is used as a predicate", name)
	}
	return pointers.FuncID(namesake)
}

func (r *resolver) fluent(f form) pointers.Atom {
	id, name := r.function(f, "function")
	if r.domain.Functions[id].Kind == pointers.Predicate {
		r.fail(name, "%s is a predicate, but is used as a number", name)
	}
	return r.atom(id, f)
}

func (r *resolver) atom(id pointers.FuncID, f form) pointers.Atom {
	fn, args := &r.domain.Functions[id], f.items[min(1, len(f.items)):]
	if len(args) != len(fn.Params) {
		r.fail(f.word, "%s", wrongArity(fn.PDDLName(), len(fn.Params), len(args)))
	}
	atom := pointers.Atom{Func: id, Args: make([]pointers.Term, len(args))}
	for i, arg := range args {
		atom.Args[i] = r.term(arg)
		r.checkArgument(id, i, arg.word, r.termType(atom.Args[i]))
	}
	return atom
}

// checkArgument stops unless something of type t can be argument i of a function.
func (r *resolver) checkArgument(id pointers.FuncID, i int, arg word, t pointers.TypeID) {
	fn := &r.domain.Functions[id]
	if !r.domain.IsA(t, fn.Params[i]) && !r.widen(&fn.Params[i], t) {
		r.fail(arg, "%s has type %s, but argument %d of %q has type %s", arg, r.typeName(t), i+1, fn.PDDLName(), r.typeName(fn.Params[i]))
	}
}

func wrongArity(name string, want, got int) string {
	noun := " arguments"
	if want == 1 {
		noun = " argument"
	}
	return strconv.Quote(name) + " takes " + strconv.Itoa(want) + noun + ", not " + strconv.Itoa(got)
}

func (r *resolver) termType(t pointers.Term) pointers.TypeID {
	if t.IsVar() {
		return r.vars[t].Type
	}
	return r.objects[t.Object()].Type
}

// widen makes a parameter hold type t as well, so that every argument belongs to
// its parameter's type. Types that share no object are a mistake instead.
func (r *resolver) widen(param *pointers.TypeID, t pointers.TypeID) bool {
	d := r.domain
	if !r.declaring || !d.Overlap(t, *param) {
		return false
	}
	narrowest, above := pointers.Root, d.Ancestors(*param)
	for _, super := range d.Ancestors(t) {
		if slices.Contains(above, super) && d.IsA(super, narrowest) {
			narrowest = super
		}
	}
	*param = narrowest
	return true
}

func (w word) isOperator() bool {
	return slices.ContainsFunc([]string{"and", "or", "not", "imply", "forall", "exists", "when", "=", "<", "<=", ">", ">=", "+", "-", "*", "/"}, w.is)
}

// refuseMisplaced stops at an operator that stands where a declared name should.
func (r *resolver) refuseMisplaced(name word, what string) {
	_, changes := numericEffect(name.text)
	switch {
	case name.isOperator():
		r.fail(name, "%s is an operator, and only a single %s can stand here", name, what)
	case changes:
		r.fail(name, "%s changes a number, and only a single %s can stand here", name, what)
	}
}

// negated resolves (not ATOM) in an effect or in :init.
func (r *resolver) negated(f form) pointers.Atom {
	atom := r.operands(f, 1)[0]
	if len(atom.items) > 0 && atom.items[0].isOperator() {
		r.fail(atom.items[0].word, `outside a condition, "not" takes one atom and no %s; give each atom its own "not"`, atom.items[0].word)
	}
	return r.predicate(atom)
}

// refuseOperator stops at an operator of a part of PDDL that the model cannot
// express. It runs after names are looked up, as a domain may use these as names.
func refuseOperator(file source.File, f form) {
	var feature string
	switch f.head() {
	case "preference", "is-violated":
		feature = "preferences"
	case "oneof", "probabilistic", "unknown":
		feature = "uncertain effects and facts"
	case "always", "sometime", "within", "at-most-once", "sometime-after", "sometime-before":
		feature = "trajectory constraints"
	default:
		return
	}
	unsupported(file, f.items[0].word, feature)
}
