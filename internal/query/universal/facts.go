package universal

import (
	"encoding/binary"
	"math/big"
	"slices"

	"bfgp/internal/derive"
	"bfgp/internal/number"
	"bfgp/internal/query"
	"bfgp/pointers"
)

// facts answers for what no action changes. A function is read on first use.
type facts struct {
	in     *pointers.Instance
	tables []*table // by FuncID
	work   int      // rounds left; once it is negative, answers mean nothing
	key    []byte
}

// table is the true atoms of a predicate, or the defined ones of a number.
type table struct {
	rows    [][]pointers.ObjectID
	values  map[string]pointers.Decimal
	indexes []*index
}

func newFacts(in *pointers.Instance, work int) *facts {
	s := &facts{in: in, tables: make([]*table, len(in.Init)), work: work}
	needed := s.neededRules()
	if len(needed.Strata) > 0 {
		derive.NewMaintainer(needed, derive.Compile(needed), s)
	}
	return s
}

// neededRules is a domain with just the static rules that the goal's conditions depend on.
func (s *facts) neededRules() *pointers.Domain {
	d := s.in.Domain
	needed, read := &pointers.Domain{Functions: d.Functions}, make([]bool, len(d.Functions))
	mark := func(f pointers.Formula) {
		for atom := range f.Atoms() {
			read[atom.Func] = d.Static(atom.Func)
		}
	}
	mark(s.in.Goal.Rest)
	for _, rules := range slices.Backward(d.Strata) {
		if slices.ContainsFunc(rules, func(r pointers.Rule) bool { return read[r.Head.Func] }) {
			needed.Strata = slices.Insert(needed.Strata, 0, rules)
			for _, r := range rules {
				mark(r.Body)
			}
		}
	}
	return needed
}

// keyOf returns a key that lasts until the next call.
func (s *facts) keyOf(objects []pointers.ObjectID) []byte {
	s.key = s.key[:0]
	for _, o := range objects {
		s.key = binary.AppendUvarint(s.key, uint64(o))
	}
	return s.key
}

// keyUnder is keyOf for terms.
func (s *facts) keyUnder(terms []pointers.Term, b binding) []byte {
	s.key = s.key[:0]
	for _, t := range terms {
		s.key = binary.AppendUvarint(s.key, uint64(b.object(t)))
	}
	return s.key
}

func (s *facts) table(f pointers.FuncID) *table {
	if s.tables[f] == nil {
		listed := &s.in.Init[f]
		s.tables[f] = &table{values: make(map[string]pointers.Decimal, listed.Len)}
		for i := range listed.Len {
			args, _ := listed.Row(i)
			s.add(s.tables[f], args, listed.Number(i))
		}
	}
	return s.tables[f]
}

func (s *facts) add(t *table, args []pointers.ObjectID, value pointers.Decimal) {
	key := string(s.keyOf(args))
	if _, repeated := t.values[key]; repeated {
		return
	}
	t.values[key], t.rows = value, append(t.rows, args)
	for _, x := range t.indexes {
		s.file(x, args)
	}
}

// Holds is for the derive.Maintainer.
func (s *facts) Holds(f pointers.FuncID, args []pointers.ObjectID) bool {
	t := s.table(f)
	_, holds := t.values[string(s.keyOf(args))]
	return holds
}

// Set is for the derive.Maintainer, which only adds atoms as long as no basic one changes.
func (s *facts) Set(f pointers.FuncID, args []pointers.ObjectID, _ bool) {
	s.work -= workPerAtom
	s.add(s.table(f), slices.Clone(args), pointers.Decimal{Digits: 1})
}

func (s *facts) isStatic(f *pointers.Formula) bool {
	for atom := range f.Atoms() {
		if !s.in.Domain.Static(atom.Func) || s.in.Domain.Functions[atom.Func].Kind == pointers.Cost {
			return false
		}
	}
	return true
}

// mayBeUndefined reports whether a formula divides, or reads a number of which some atoms start with no value.
func (s *facts) mayBeUndefined(f *pointers.Formula) bool {
	for _, side := range f.Sides {
		if divides(side) {
			return true
		}
		for atom := range side.Atoms() {
			if !s.isTotal(atom.Func) {
				return true
			}
		}
	}
	return slices.ContainsFunc(f.Subs, func(sub pointers.Formula) bool { return s.mayBeUndefined(&sub) })
}

func (s *facts) isTotal(f pointers.FuncID) bool {
	fn, atoms := s.in.Domain.Functions[f], 1.0
	for _, t := range fn.Params {
		atoms *= float64(len(s.in.Members(t)))
	}
	return fn.Kind == pointers.Cost || s.in.Domain.ZeroDefault || float64(len(s.table(f).rows)) == atoms
}

// holds judges a static formula. A comparison that reads an undefined number is false.
func (s *facts) holds(f *pointers.Formula, b binding) bool {
	switch f.Op {
	case pointers.And, pointers.Or:
		decisive := f.Op == pointers.Or
		for i := range f.Subs {
			if s.holds(&f.Subs[i], b) == decisive {
				return decisive
			}
		}
		return !decisive
	case pointers.Not:
		return !s.holds(&f.Subs[0], b)
	case pointers.Holds:
		t := s.table(f.Atom.Func)
		_, holds := t.values[string(s.keyUnder(f.Atom.Args, b))]
		return holds
	case pointers.Same:
		return b.object(f.Terms[0]) == b.object(f.Terms[1])
	case pointers.Compare:
		left, right := s.value(&f.Sides[0], b), s.value(&f.Sides[1], b)
		return left != nil && right != nil && f.Rel.Holds(int64(left.Cmp(right)), 0)
	default:
		return s.quantified(f, f.Terms, b)
	}
}

// quantified judges f for the values of those of its variables that are still open.
func (s *facts) quantified(f *pointers.Formula, open []pointers.Term, b binding) bool {
	body, decisive := &f.Subs[0], f.Op == pointers.Exists
	if len(open) == 0 {
		return s.holds(body, b)
	}
	v := open[0]
	defer func(outer pointers.ObjectID) { b.objects[v] = outer }(b.objects[v])
	l := loop{vars: open[:1]}
	if guard, _ := query.Guard(body, v, decisive); guard != nil && len(open) == 1 {
		s.drawFrom(&l, guard.Atom)
	}
	decided := !s.each(&l, b, func() bool { return s.quantified(f, open[1:], b) != decisive })
	return decided == decisive
}

// value is nil if the expression is undefined.
func (s *facts) value(e *pointers.Expr, b binding) *big.Rat {
	switch e.Op {
	case pointers.Literal:
		return e.Number().Rat()
	case pointers.Fluent:
		t := s.table(e.Atom.Func)
		value, listed := t.values[string(s.keyUnder(e.Atom.Args, b))]
		if !listed && !s.in.Domain.ZeroDefault {
			return nil
		}
		return value.Rat()
	default:
		return number.Exact(e.Op, s.value(&e.Args[0], b), s.value(&e.Args[1], b))
	}
}
