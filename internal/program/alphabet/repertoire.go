package alphabet

import (
	"errors"
	"fmt"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// maxRepertoire keeps instruction numbers, jumps included, within a ram.Slot.
const maxRepertoire = 50_000

// ErrTooManyInstructions means that there are too many pointers, or too many ways
// to give them to actions, for a search over single lines.
var ErrTooManyInstructions = errors.New("there are too many pointers, or instructions over them, to search line by line")

// Vocabulary widens the instructions that a search chooses from.
type Vocabulary struct {
	Goal     bool // tests of goal atoms
	Patterns bool // tests of the other conjuncts of the goal, and comparisons with the numbers that it wants
	Wide     bool // clear, and one pointer as several arguments
	// Without narrows them again, for a domain that has far more than any one program needs.
	Without Omission
}

// Omission is actions that are not called and functions that are not tested, as
// a bit for each of the first 64. The zero value omits nothing.
type Omission struct{ Schemas, Functions uint64 }

// Covers reports whether o omits all that the other does.
func (o Omission) Covers(other Omission) bool {
	return other.Schemas&^o.Schemas|other.Functions&^o.Functions == 0
}

// Pointers returns the default pointers of what is left of a domain.
func (o Omission) Pointers(d *pointers.Domain, extra int) []ram.Pointer {
	return Pointers(&pointers.Domain{Types: d.Types, Schemas: kept(d.Schemas, o.Schemas), Functions: kept(d.Functions, o.Functions)}, extra)
}

func kept[T any](all []T, omitted uint64) (rest []T) {
	for i := range all {
		if omitted>>i&1 == 0 {
			rest = append(rest, all[i])
		}
	}
	return rest
}

// Pointers returns the default pointers of a domain, with extra more of each
// type that has any.
func Pointers(d *pointers.Domain, extra int) []ram.Pointer {
	var all []ram.Pointer
	for t, n := range d.PointerCounts() {
		for i := 0; n > 0 && i < n+extra; i++ {
			all = append(all, ram.Pointer{Type: pointers.TypeID(t), Index: i})
		}
	}
	return all
}

// Repertoire lists the instructions, other than jumps, that could matter to the
// examples. Of two that always do the same, it lists the one with the earlier pointers.
func Repertoire(examples []*pointers.Instance, ptrs []ram.Pointer, v Vocabulary) ([]ram.Instruction, error) {
	b := builder{d: examples[0].Domain, examples: examples, ptrs: ptrs, Vocabulary: v}
	b.actions()
	b.moves()
	b.tests()
	if v.Patterns {
		b.patterns()
	}
	if b.full {
		return nil, ErrTooManyInstructions
	}
	return b.all, nil
}

type builder struct {
	Vocabulary
	d        *pointers.Domain
	examples []*pointers.Instance
	ptrs     []ram.Pointer
	all      []ram.Instruction
	full     bool // something was left out for want of room
}

func (b *builder) add(op ram.Op, left, right ram.Operand) {
	b.full = b.full || len(b.all) == maxRepertoire
	if !b.full {
		b.all = append(b.all, ram.Instruction{Op: op, A: left, B: right})
	}
}

// tuples lists the ways to give pointers to parameters, in lexicographic order.
func (b *builder) tuples(params []pointers.TypeID) [][]pointers.Term {
	tuples := [][]pointers.Term{nil}
	for _, t := range params {
		var fitting []pointers.Term
		for p, ptr := range b.ptrs {
			if b.d.IsA(ptr.Type, t) {
				fitting = append(fitting, pointers.Var(p))
			}
		}
		var longer [][]pointers.Term
		for _, tuple := range tuples {
			b.full = b.full || len(longer) > maxRepertoire
			if b.full {
				return nil
			}
			for _, p := range fitting {
				if b.Wide || !slices.Contains(tuple, p) {
					longer = append(longer, append(slices.Clip(tuple), p))
				}
			}
		}
		tuples = longer
	}
	return tuples
}

func (b *builder) actions() {
	for id := range b.d.Schemas {
		if b.Without.Schemas>>id&1 != 0 {
			continue
		}
		s := &b.d.Schemas[id]
		twins := Interchangeable(s)
		for _, args := range b.tuples(s.Params()) {
			if !slices.ContainsFunc(twins, func(t [2]int) bool { return args[t[0]] > args[t[1]] }) {
				b.add(ram.Act, ram.Call(pointers.SchemaID(id), args...), ram.Operand{})
			}
		}
	}
}

// Interchangeable lists the pairs of parameters that can swap places without
// changing a schema, as those of a swap can.
func Interchangeable(s *pointers.Schema) (pairs [][2]int) {
	for j := range s.Arity {
		for i := range j {
			if s.Vars[i].Type == s.Vars[j].Type && !s.SetsFlags && s.SymmetricIn(pointers.Var(i), pointers.Var(j)) {
				pairs = append(pairs, [2]int{i, j})
			}
		}
	}
	return pairs
}

// Roams reports whether a pointer has anywhere to go in some example.
func Roams(examples []*pointers.Instance, p ram.Pointer) bool {
	return slices.ContainsFunc(examples, func(in *pointers.Instance) bool { return len(in.Members(p.Type)) > 1 })
}

func (b *builder) moves() {
	ops := []ram.Op{ram.Inc, ram.Dec}
	if b.Wide {
		ops = append(ops, ram.Clear)
	}
	for _, op := range ops {
		for p, ptr := range b.ptrs {
			if Roams(b.examples, ptr) {
				b.add(op, ram.At(pointers.Var(p)), ram.Operand{})
			}
		}
	}
	for _, op := range []ram.Op{ram.Set, ram.Cmp} {
		for p, ptr := range b.ptrs {
			for q, other := range b.ptrs {
				if ptr.Type == other.Type && Roams(b.examples, ptr) && (p < q || p > q && op == ram.Set) {
					b.add(op, ram.At(pointers.Var(p)), ram.At(pointers.Var(q)))
				}
			}
		}
	}
}

func (b *builder) tests() {
	var numbers []ram.Operand
	for id, fn := range b.d.Functions {
		f := pointers.FuncID(id)
		for _, view := range []ram.View{ram.State, ram.Goal, ram.GoalNot} {
			omitted := fn.Kind == pointers.Cost || b.Without.Functions>>id&1 != 0
			hidden := view != ram.State && !b.Goal
			if omitted || hidden || !varies(b.examples, view, f) {
				continue
			}
			for _, args := range b.tuples(fn.Params) {
				b.add(ram.Test, ram.Read(view, f, args...), ram.Operand{})
				if fn.Kind == pointers.Number {
					numbers = append(numbers, ram.Read(view, f, args...))
				}
			}
		}
	}
	for i, left := range numbers {
		for j := i + 1; j < len(numbers) && !b.full; j++ {
			b.add(ram.Cmp, left, numbers[j])
		}
	}
}

// varies reports whether a test could ever discriminate: it cannot if it reads
// something fixed that is false, or true, throughout the examples.
func varies(examples []*pointers.Instance, view ram.View, f pointers.FuncID) bool {
	d := examples[0].Domain
	fn := d.Functions[f]
	if view == ram.State && (!d.Static(f) || d.Derived(f)) { // no example lists a derived atom
		return true
	}
	if view == ram.State && fn.Kind == pointers.Number {
		return slices.ContainsFunc(examples, func(in *pointers.Instance) bool { return in.Init[f].Len > 0 })
	}
	if view != ram.State && fn.Kind != pointers.Predicate {
		return false
	}
	some, all := false, true
	for _, in := range examples {
		facts, atoms := &in.Init[f], 1.0
		if view != ram.State {
			facts = &in.Goal.Wanted[f]
		}
		for _, t := range fn.Params {
			atoms *= float64(len(in.Members(t)))
		}
		// Atoms may be listed twice, so count them only if there could be enough.
		distinct := map[string]bool{}
		for i := range facts.Len {
			if args, value := facts.Row(i); (value == 0) == (view == ram.GoalNot) {
				some = true
				if all && float64(facts.Len) >= atoms {
					distinct[fmt.Sprint(args)] = true
				}
			}
		}
		all = all && atoms > 0 && float64(len(distinct)) == atoms
	}
	return some && !all
}

// Variety counts the types and tests that the examples make worth an instruction.
// A search made before it rose lacks instructions that the new examples may need.
func Variety(instances []*pointers.Instance) (n int) {
	d := instances[0].Domain
	for t := range d.Types {
		if Roams(instances, ram.Pointer{Type: pointers.TypeID(t)}) {
			n++
		}
	}
	for f := range d.Functions {
		for _, view := range []ram.View{ram.State, ram.Goal, ram.GoalNot} {
			if varies(instances, view, pointers.FuncID(f)) {
				n++
			}
		}
	}
	for _, p := range Patterns(instances) {
		n++
		if !alwaysMatches(instances, p) {
			n++
		}
	}
	return n
}
