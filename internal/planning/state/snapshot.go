package state

import (
	"slices"

	"bfgp/internal/number"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Snapshot returns the task that starts in this state. A number that has no short decimal form loses its fraction.
func (s *State) Snapshot() *pointers.Instance {
	d, in := s.Instance.Domain, *s.Instance
	in.Init = slices.Clone(in.Init)
	var objects []pointers.ObjectID
	add := func(f pointers.FuncID, args []int, value pointers.Decimal) {
		objects = objects[:0]
		for _, o := range args {
			objects = append(objects, pointers.ObjectID(o))
		}
		in.Init[f].AppendNumber(value, objects...)
	}
	listed := map[explore.Key]bool{}
	addNumber := func(f pointers.FuncID, args []int) {
		if key := atomKey(f, args); !listed[key] {
			listed[key] = true
			add(f, args, decimal(&s.Numbers, s.values[key]))
		}
	}
	for f := range pointers.FuncID(len(d.Functions)) {
		if d.Static(f) || d.Derived(f) || s.unstored(f) {
			continue
		}
		in.Init[f] = pointers.Facts{}
		if r := s.relations[f]; r != nil {
			r.Each(func(args []int) { add(f, args, pointers.Decimal{Digits: 1}) })
			continue
		}
		for args := range Rows(&s.Instance.Init[f], len(d.Functions[f].Params)) {
			addNumber(f, args)
		}
	}
	for _, w := range s.writes { // some of which had no initial value
		addNumber(w.f, w.args)
	}
	return &in
}

func decimal(numbers *number.System, code int64) pointers.Decimal {
	const ten = 10
	if !numbers.Plain(code) {
		whole, _ := numbers.Whole(code)
		return pointers.Decimal{Digits: whole}
	}
	d := pointers.Decimal{Digits: code}
	for unit := numbers.One(); unit > 1; unit /= ten {
		if d.Digits%ten == 0 {
			d.Digits /= ten
		} else {
			d.Places++
		}
	}
	return d
}
