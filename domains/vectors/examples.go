package vectors

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bfgp/pointers"
	"bfgp/translator"
)

// Examples is the content of a file of examples. There is at least one.
type Examples struct {
	name string
	kind Form // Number or Truth, or InPlace for any list
	all  []example
}

type example struct {
	file     string
	line     int
	in, out  []int64 // a number or a truth is a list of one
	argument *int64  // the second, in all examples or none
}

func (x *Examples) every(holds func(example) bool) bool {
	return !slices.ContainsFunc(x.all, func(e example) bool { return !holds(e) })
}

// Longest is the length of the longest input.
func (x *Examples) Longest() (length int) {
	for _, e := range x.all {
		length = max(length, len(e.in))
	}
	return length
}

// HasArgument reports whether a number goes with each list.
func (x *Examples) HasArgument() bool { return x.all[0].argument != nil }

// Pair is the input and the output of one example. A number or a truth is a list of one.
type Pair struct {
	In, Out  []int64
	Argument int64
}

// Pairs lists the examples. They share its lists, which must not be changed.
func (x *Examples) Pairs() []Pair {
	pairs := make([]Pair, len(x.all))
	for i, e := range x.all {
		pairs[i] = Pair{In: e.in, Out: e.out}
		if e.argument != nil {
			pairs[i].Argument = *e.argument
		}
	}
	return pairs
}

// SpellInput writes the "in" of a pair as these examples write theirs.
func (x *Examples) SpellInput(p Pair) json.RawMessage {
	if x.HasArgument() {
		return fmt.Appendf(nil, "[%s, %d]", spellList(p.In), p.Argument)
	}
	return spellList(p.In)
}

// SpellOutput does the same for an "out".
func (x *Examples) SpellOutput(out []int64) json.RawMessage {
	switch x.kind {
	case Number:
		return strconv.AppendInt(nil, out[0], 10)
	case Truth:
		return strconv.AppendBool(nil, out[0] == 1)
	default:
		return spellList(out)
	}
}

func spellList(numbers []int64) []byte {
	return []byte(strings.ReplaceAll(fmt.Sprint(numbers), " ", ", "))
}

// Form is the simplest form that a program for these examples can have.
func (x *Examples) Form() Form {
	switch {
	case x.kind != InPlace:
		return x.kind
	case x.every(func(e example) bool { return len(e.out) == len(e.in) }):
		return InPlace
	case x.every(func(e example) bool { return len(e.out) == 1 }):
		return Single
	}
	return Appended
}

// FormOf is the form of a program that calls the given actions. Among lists the
// program decides, since a filter's examples may happen to keep every number.
func (x *Examples) FormOf(calls []pointers.SchemaID) Form {
	switch {
	case x.kind != InPlace:
		return x.kind
	case writes(calls, output):
		return Appended
	case x.Form() == Single, writes(calls, result) && !writes(calls, value):
		return Single
	}
	return InPlace
}

// CheckInstructive reports examples from which no loop or no output could be learned.
func (x *Examples) CheckInstructive() error {
	switch {
	case x.Longest() < 2:
		return fmt.Errorf(`%s: add an example whose "in" has two numbers or more`, x.name)
	case x.every(func(e example) bool { return len(e.out) == 0 }):
		return fmt.Errorf(`%s: add an example whose "out" is not empty`, x.name)
	}
	return nil
}

// Join adds the examples of another file of the same job.
func (x *Examples) Join(more *Examples) error {
	if more.kind != x.kind {
		return fmt.Errorf(`%s: each "out" is %s, but in %s it is %s`, more.name, more.kind.noun(), x.name, x.kind.noun())
	}
	if more.HasArgument() != x.HasArgument() {
		return fmt.Errorf(`%s: each "in" is %s, but in %s it is %s`, more.name, more.all[0].inputNoun(), x.name, x.all[0].inputNoun())
	}
	x.all = append(x.all, more.all...)
	return nil
}

// Tasks returns a problem for each example, named FILE:LINE, whose goal is its
// output in a form that Form or FormOf gave.
func (x *Examples) Tasks(form Form) *translator.Tasks {
	tasks := &translator.Tasks{Domain: Domain(), Text: domainText}
	for i, e := range x.all {
		name := fmt.Sprintf("%s:%d", e.file, e.line)
		tasks.Problems = append(tasks.Problems, translator.Problem{
			Name: name, Relative: fmt.Sprint("example-", i+1),
			Load: func() (*pointers.Instance, error) { return e.instance(name, form), nil },
		})
	}
	return tasks
}

func (f Form) noun() string {
	return [...]string{InPlace: "a list", Number: "a number", Truth: "true or false"}[f]
}

func (e example) inputNoun() string {
	if e.argument != nil {
		return "a list with a second argument"
	}
	return "a list alone"
}

func (e example) instance(name string, form Form) *pointers.Instance {
	objects := numbered(nil, Cell, "c", len(e.in))
	if form == Appended {
		objects = numbered(objects, slot, "s", len(e.out))
	}
	in := pointers.NewInstance(Domain(), name, objects)
	init, wanted := in.Init, in.Goal.Wanted
	init[result].Append(0)
	if e.argument != nil {
		init[SecondArgument].Append(*e.argument)
	}
	for i, c := range in.Members(Cell) {
		init[value].Append(e.in[i], c)
		init[indexOf].Append(int64(i), c)
		if e.in[i]%2 == 0 {
			init[evenInput].Append(1, c)
		}
		if i%2 == 0 {
			init[evenIndex].Append(1, c)
		}
	}
	// A form that fixes the length cannot give an output of another, and the goal says so.
	fixed := map[Form]int{InPlace: len(e.in), Single: 1}
	if length, ok := fixed[form]; ok && length != len(e.out) {
		init[outputLength].Append(int64(length))
		wanted[outputLength].Append(int64(len(e.out)))
		return in
	}
	init[outputLength].Append(0)
	switch form {
	case InPlace:
		for i, c := range in.Members(Cell) {
			wanted[value].Append(e.out[i], c)
		}
	case Appended:
		wanted[outputLength].Append(int64(len(e.out)))
		for i, s := range in.Members(slot) {
			init[rank].Append(int64(i), s)
			wanted[output].Append(e.out[i], s)
		}
	default:
		wanted[result].Append(e.out[0])
	}
	return in
}

func numbered(objects []pointers.Object, t pointers.TypeID, prefix string, n int) []pointers.Object {
	for i := range n {
		objects = append(objects, pointers.Object{Name: prefix + strconv.Itoa(i), Type: t})
	}
	return objects
}
