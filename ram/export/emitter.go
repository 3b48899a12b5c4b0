package export

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// emitter builds the functions of one file.
type emitter struct {
	tree    *syntax.Tree // expanded
	written *syntax.Tree // the author's
	domain  *pointers.Domain
	lang    *dialect
	names   namer

	// The identifiers of the domain's parts, by their identifiers in the model.
	types, funcs, constants []string
	schemas                 []schema

	travelled  []bool // by FuncID
	searches   map[searchKey]string
	procedures map[string]*procedure
	patterns   []goalPattern
	guarded    map[*syntax.Cond]syntax.Block
	needs      map[feature]bool
	mayDrift   bool // see drift.go
	dividing   bool // the program's own numbers are fractions
	inRule     bool // see rules.go
	watched    int  // the loops that are checked for being stuck
	functions  []*function

	remembering int // the loops that skip sleeping candidates; see sleep.go
	*frame
}

// frame is the function being built.
type frame struct {
	vars   []pointers.Variable     // what its terms index
	live   []*variable             // outermost first
	out    []*stmt                 // the block being built
	loops  []*loop                 // outermost first
	turns  *syntax.Enclosing[turn] // the enclosing loops of the tree
	labels map[string]func()       // each emits the jump to its label
	best   *best                   // in a search for the best match
	within *procedure              // if it is one
}

func newEmitter(t *syntax.Tree, lang *dialect, reserved []string) *emitter {
	d := t.Domain
	e := &emitter{
		tree: t, domain: d, lang: lang,
		names:      namer{lang: lang, globals: map[string]bool{}, locals: map[string]bool{}},
		travelled:  make([]bool, len(d.Functions)),
		searches:   map[searchKey]string{},
		guarded:    guardedBlocks(t),
		procedures: map[string]*procedure{},
		needs:      map[feature]bool{},
	}
	for _, word := range append(reserved, "args") { // the adapter's parameter
		e.names.globals[word] = true
	}
	for _, f := range d.Functions {
		e.funcs = append(e.funcs, e.names.global(words(f.Name, "atom")))
		if f.Mark {
			e.needs[needsMarks] = true
			continue
		}
		e.needs[needsNumbers] = e.needs[needsNumbers] || f.Kind != pointers.Predicate
		e.needs[needsPartial] = e.needs[needsPartial] || f.Kind == pointers.Number && !d.ZeroDefault
	}
	for _, s := range d.Schemas {
		e.schemas = append(e.schemas, schema{name: e.names.global(words(s.Name, "action")), vacant: make([]bool, s.Arity)})
	}
	e.types = each(d.Types, func(t pointers.Type) string { return e.names.global(plural(words(t.Name, "type"))) })
	e.constants = each(d.Constants, func(o pointers.Object) string { return e.names.global(words(o.Name, "constant")) })
	return e
}

// define adds a function whose terms index vars. Its body may define others.
func (e *emitter) define(f *function, vars []pointers.Variable, body func()) {
	outer := e.frame
	e.functions = append(e.functions, f)
	e.frame = &frame{vars: vars, live: slices.Clone(f.params), labels: map[string]func(){}}
	f.body = e.nested(body)
	e.frame = outer
}

// defineHelper adds a function whose parameters are the current values of some
// terms, and whose body goes on with the current function's terms.
func (e *emitter) defineHelper(f *function, terms []pointers.Term, body func()) {
	for _, t := range terms {
		v := e.lookup(t)
		f.params = append(f.params, &variable{name: v.name, kind: v.kind, term: t, vacant: v.vacant})
	}
	e.define(f, e.vars, body)
}

// nested returns what build emits, as a block with a scope of its own.
func (e *emitter) nested(build func()) []*stmt {
	outer, visible := e.out, len(e.live)
	e.out = nil
	build()
	block := e.out
	e.out, e.live = outer, e.live[:visible]
	return block
}

func (e *emitter) emit(s *stmt) { e.out = append(e.out, s) }

// ended reports whether the block so far ends in a jump.
func (e *emitter) ended() bool { return len(e.out) > 0 && e.out[len(e.out)-1].op == jumpStmt }

func (e *emitter) do(name string, args ...string) {
	e.emit(&stmt{op: callStmt, text: call(name, args...)})
}

func (e *emitter) give(results ...string) {
	text := commas(results)
	if len(results) > 1 {
		text = fmt.Sprintf(e.lang.tuple, text)
	}
	e.emit(&stmt{op: jumpStmt, text: strings.TrimSpace("return " + text)})
}

func (e *emitter) when(test expr, then func()) {
	if test.trivial() {
		then()
		return
	}
	e.emit(&stmt{op: ifStmt, test: test, body: e.nested(then)})
}

func (e *emitter) declare(v *variable, value string) *variable {
	e.emit(&stmt{op: declareStmt, vars: []*variable{v}, text: value})
	return v
}

func (e *emitter) assign(v *variable, value string) {
	e.emit(&stmt{op: assignStmt, vars: []*variable{v}, text: value})
}

// fresh brings a variable of the emitter's own into scope.
func (e *emitter) fresh(words string, of kind) *variable {
	v := &variable{name: e.names.local(words, e.live), kind: of, term: noTerm}
	e.live = append(e.live, v)
	return v
}

// bind brings the variable for a term into scope.
func (e *emitter) bind(t pointers.Term) *variable {
	v := e.fresh(e.noun(t), e.kindOf(t))
	v.term = t
	return v
}

func (e *emitter) noun(t pointers.Term) string { return words(e.vars[t].Name, "x") }

// flag makes a boolean that may be declared at any depth, even one already passed.
func (e *emitter) flag(words string) *variable {
	return &variable{name: e.names.global(words), kind: boolean, term: noTerm}
}

// lookup returns the variable of a term, or nil if it is not in scope.
func (e *emitter) lookup(t pointers.Term) *variable {
	for _, v := range slices.Backward(e.live) {
		if v.term == t {
			return v
		}
	}
	return nil
}

// inScope lists the terms in scope that pass a test, outermost first.
func (e *emitter) inScope(test func(pointers.Term) bool) (terms []pointers.Term) {
	for _, v := range e.live {
		if v.term != noTerm && test(v.term) && !slices.Contains(terms, v.term) {
			terms = append(terms, v.term)
		}
	}
	return terms
}

func (e *emitter) term(t pointers.Term) string {
	if t.IsVar() {
		return e.lookup(t).use()
	}
	return e.constants[t.Object()]
}

func (e *emitter) terms(terms []pointers.Term) []string { return each(terms, e.term) }

func (e *emitter) vacant(t pointers.Term) bool { return t.IsVar() && e.lookup(t).vacant }

// typeOf names the type of a variable.
func (e *emitter) typeOf(t pointers.Term) string { return e.types[e.vars[t].Type] }

func (e *emitter) none() string { return e.lang.constant("none") }
