package translator

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// vocabulary is what the problems of one domain share. Goroutines may share it.
type vocabulary struct {
	domain           *pointers.Domain
	types, functions nameTable
	fits             []bool // fits[super*len(Types)+t]: t is a kind of super
	readers          sync.Pool
}

func newVocabulary(d *pointers.Domain) *vocabulary {
	n := len(d.Types)
	v := &vocabulary{domain: d, types: tableOf(d.TypeNames()), functions: tableOf(d.FunctionNames()), fits: make([]bool, n*n)}
	for t := range n {
		for _, super := range d.Ancestors(pointers.TypeID(t)) {
			v.fits[int(super)*n+t] = true
		}
	}
	return v
}

// problemReader reads problems one after another into the same memory.
type problemReader struct {
	resolver
	columns    [][]column // by FuncID
	init, goal []rows     // by FuncID
	facts      []rows     // whichever of them is being read
	refused    []bool     // by FuncID: derived predicates, while the initial state is read
	rest       pointers.Formula
	leftOver   word // the last undeclared number in :init
	plain      bool // leave every fact to the resolver, against which tests check bulk
}

func (v *vocabulary) newReader() *problemReader {
	r := &problemReader{
		resolver: resolver{domain: v.domain, types: v.types, functions: v.functions},
		columns:  make([][]column, len(v.domain.Functions)),
		refused:  make([]bool, len(v.domain.Functions)),
		init:     make([]rows, len(v.domain.Functions)),
		goal:     make([]rows, len(v.domain.Functions)),
	}
	for f, fn := range v.domain.Functions {
		r.init[f].arity, r.goal[f].arity = len(fn.Params), len(fn.Params)
		for _, t := range fn.Params {
			r.columns[f] = append(r.columns[f], column{fits: v.fits[int(t)*len(v.domain.Types):]})
		}
	}
	return r
}

func (v *vocabulary) problem(file source.File) (own *pointers.Instance, err error) {
	err = v.lend(file, func(in *pointers.Instance) { own = detach(in) })
	return own, err
}

// lend passes a function an instance that lives in the memory of a reader and of the file.
func (v *vocabulary) lend(file source.File, borrow func(*pointers.Instance)) error {
	r, ok := v.readers.Get().(*problemReader)
	if !ok {
		r = v.newReader()
	}
	in, err := r.read(newFile(file.Name, file.Text))
	if err == nil { // a reader that stopped midway holds leftovers
		borrow(in)
		v.readers.Put(r)
	}
	return err
}

// outline is a parsed problem of either syntax.
type outline struct {
	name                string
	domain              word // empty if the problem names none
	objects, init, goal *scanner
	metric              *scanner // nil if there is none, as an HDDL goal may be
	network             *pddlBlock
}

func (r *problemReader) read(file source.File) (_ *pointers.Instance, err error) {
	var o outline
	defer func() { err = r.blameDomain(o.domain, err) }()
	defer blameForeignText(file, &err)
	defer catch(&err)
	r.file, r.syntax = file, syntaxOf(file)
	if r.syntax == pddl {
		o = pddlOutline(file, r.domain.Hierarchical)
	} else {
		o = textOutline(file)
	}

	r.objectNames.reset(len(r.objects)) // the last problem is the best guess at this one's size
	r.objects, r.vars, r.rest = r.objects[:0], nil, pointers.Formula{}
	for _, c := range r.domain.Constants {
		r.declareObject(word{text: c.Name}, c.Type)
	}
	if r.syntax == bfgpText && !r.plain {
		r.textObjects(o.objects)
	}
	r.declareObjects(o.objects)
	in := pointers.NewInstance(r.domain, strings.Clone(o.name), r.objects)
	if o.network != nil {
		in.Network = r.initialNetwork(o.network)
	} else if r.domain.Hierarchical {
		fail(file, 0, "the domain is hierarchical, but the problem has no :htn")
	}

	for f := range r.init {
		r.init[f].reset()
		r.goal[f].reset()
		for i := range r.columns[f] {
			r.columns[f][i].forget()
		}
		r.refused[f] = r.domain.Derived(pointers.FuncID(f))
	}
	r.facts = r.init
	if r.syntax == pddl {
		r.pddlInit(o.init)
		r.takeInit(in)
		r.pddlGoal(o.goal)
	} else {
		r.textInit(o.init)
		r.takeInit(in)
		r.textGoal(o.goal)
	}
	r.takeGoal(in)
	r.expandGoal(in)
	if o.metric != nil {
		in.Metric = r.metric(o.metric, in)
	} else {
		in.Metric = r.impliedMetric(in)
	}
	if r.domain.ZeroDefault && in.Fractional() {
		fail(file, 0, "the problem has decimals or a division, but a domain in BFGP++ text has only whole numbers")
	}
	return in, nil
}

// detach gives an instance memory of its own, so that it holds on to no part of
// its reader or its file.
func detach(in *pointers.Instance) *pointers.Instance {
	in.Objects = detached(in.Objects)
	detachFacts(in.Init)
	detachFacts(in.Goal.Wanted)
	return in
}

func detachFacts(section []pointers.Facts) {
	for f := range section {
		facts := &section[f]
		facts.Args = append([]pointers.ObjectID(nil), facts.Args...)
		facts.Values, facts.Places = slices.Clone(facts.Values), slices.Clone(facts.Places)
	}
}

func detached(objects []pointers.Object) []pointers.Object {
	size := 0
	for _, o := range objects {
		size += len(o.Name)
	}
	var all strings.Builder
	all.Grow(size)
	for _, o := range objects {
		all.WriteString(o.Name)
	}
	copies, names := make([]pointers.Object, len(objects)), all.String()
	for i, o := range objects {
		copies[i], names = pointers.Object{Name: names[:len(o.Name)], Type: o.Type}, names[len(o.Name):]
	}
	return copies
}

// blameDomain names a differing domain as the cause of a mistake. The name alone
// is no mistake: published problems often get it wrong.
func (r *problemReader) blameDomain(named word, err error) error {
	wrong, ok := errors.AsType[*source.Error](err)
	if !ok || named.text == "" || strings.EqualFold(named.text, r.domain.Name) {
		return err
	}
	return r.file.Errorf(named.at, "this is a problem of the domain %s, not of %q (at %d:%d: %s)",
		named, r.domain.Name, wrong.Line, wrong.Column, wrong.Cause)
}

func (r *problemReader) add(at int, atom pointers.Atom, value pointers.Decimal) {
	if r.refused[atom.Func] {
		fail(r.file, at, "%q is a derived predicate, so only its rules can make it true or false; take it out of :init", r.domain.Functions[atom.Func].Name)
	}
	rows := &r.facts[atom.Func]
	for _, arg := range atom.Args {
		rows.args = append(rows.args, arg.Object())
	}
	rows.endNumber(at, value)
}

// truthValue is the value that stands for a true or a false atom.
func truthValue(holds bool) pointers.Decimal {
	if holds {
		return pointers.Decimal{Digits: 1}
	}
	return pointers.Decimal{}
}

func (r *problemReader) takeInit(in *pointers.Instance) {
	for f, fn := range r.domain.Functions {
		rows := &r.facts[f]
		for earlier, later := range rows.conflicts() {
			atom := format.Atom(in, nil, groundAtom(pointers.FuncID(f), rows.row(later)), nil)
			fail(r.file, int(rows.at[later]), "%s has two initial values, %s and %s", atom, rows.number(earlier), rows.number(later))
		}
		if fn.Kind == pointers.Predicate && rows.mixed {
			rows.keep(func(i int) bool { return rows.values[i] != 0 })
		}
		in.Init[f] = rows.facts()
	}
	r.facts = r.goal
	clear(r.refused)
}

func groundAtom(f pointers.FuncID, args []pointers.ObjectID) pointers.Atom {
	atom := pointers.Atom{Func: f, Args: make([]pointers.Term, len(args))}
	for i, o := range args {
		atom.Args[i] = pointers.Const(o)
	}
	return atom
}
