package family

import (
	"slices"

	"bfgp/pointers"
)

// sort is a kind of object: a type or, where objects have none, a static predicate that stands for one.
type sort struct {
	index       int
	name        string
	declared    pointers.TypeID
	least, most int     // objects in an example, constants aside
	fixed       bool    // all problems have as many as the examples
	demanded    bool    // goals are about it, or actions use it up, so it keeps pace with the size
	casts       []cast  // the different ones in the examples
	region      *region // nil unless static relations connect its objects
}

// measures reports whether the sort's objects are levels on a scale, and not things.
func (s *sort) measures() bool { return s.region != nil && s.region.layout == scale }

// inferSorts returns the objects of each example.
func (f *Family) inferSorts(examples []*pointers.Instance) (all [][]object) {
	type name struct {
		declared  pointers.TypeID
		predicate pointers.FuncID
	}
	const none = -1
	sorts, predicates := map[name]*sort{}, typePredicates(examples)
	for _, in := range examples {
		marks := slices.Repeat([]pointers.FuncID{none}, in.Size())
		for _, p := range predicates {
			for _, o := range in.Init[p].Args {
				if in.Objects[o].Type == pointers.Root {
					marks[o] = p
				}
			}
		}
		objects := make([]object, in.Size())
		for o, declared := range in.Objects {
			key := name{declared.Type, marks[o]}
			if sorts[key] == nil {
				sorts[key] = &sort{index: len(f.sorts), declared: declared.Type, name: f.domain.Types[declared.Type].Name}
				if marks[o] != none {
					sorts[key].name = f.domain.Functions[marks[o]].PDDLName()
				}
				f.sorts = append(f.sorts, sorts[key])
			}
			objects[o] = object{Object: declared, sort: sorts[key]}
		}
		all = append(all, objects)
	}
	f.countSorts(all)
	return all
}

// typePredicates lists the static predicates of one argument, the widest last: an airport is a location.
func typePredicates(examples []*pointers.Instance) (predicates []pointers.FuncID) {
	d := examples[0].Domain
	atoms := make([]int, len(d.Functions))
	for p, fn := range d.Functions {
		if fn.Kind == pointers.Predicate && len(fn.Params) == 1 && d.Static(pointers.FuncID(p)) {
			predicates = append(predicates, pointers.FuncID(p))
		}
		for _, in := range examples {
			atoms[p] += in.Init[p].Len
		}
	}
	slices.SortStableFunc(predicates, func(a, b pointers.FuncID) int { return atoms[a] - atoms[b] })
	return predicates
}

func (f *Family) countSorts(examples [][]object) {
	smallest, largest := len(examples[0]), len(examples[len(examples)-1])
	for i, objects := range examples {
		counts := (&draft{objects: objects[len(f.domain.Constants):]}).counts(len(f.sorts))
		for _, s := range f.sorts {
			if i == 0 {
				s.least = counts[s.index]
			}
			s.least, s.most = min(s.least, counts[s.index]), max(s.most, counts[s.index])
		}
	}
	spread := len(examples) >= examplesToFix && largest >= 2*smallest
	for _, s := range f.sorts {
		outgrown := s.most <= handful && largest >= sizeToFix
		s.fixed = s.least == s.most && (spread || outgrown || s.most == 0)
	}
}

// inferGrowth settles which objects are never copied or cut, and which sorts must keep pace.
func (f *Family) inferGrowth() {
	for _, s := range f.shapes {
		usedUp := f.actions.has(s.function, pointers.Delete) && !f.actions.has(s.function, pointers.Add)
		for position, sort := range s.sorts {
			subject := s.keys[position] || !slices.Contains(s.keys, true)
			sort.demanded = sort.demanded || subject && (s.goal || usedUp)
			// A copy of the tile under a robot is not clear, so it needs a robot of its own.
			occupied := s.exclusive() && !s.goal && s.accounted[position]
			if occupied && !sort.fixed {
				s.sorts[1-position].fixed = false
			}
		}
	}
	for _, r := range f.regions {
		if r.layout != network && slices.ContainsFunc(r.sorts, func(s *sort) bool { return !s.fixed }) {
			for _, s := range r.sorts {
				s.fixed = false
			}
		}
	}
	for _, d := range f.examples {
		for _, o := range mentioned(pointers.Formula{Subs: d.rest}) {
			d.objects[o].sort.demanded = true
		}
		for o := range d.objects {
			d.objects[o].pinned = d.isConstant(id(o)) || d.objects[o].sort.fixed
		}
		for _, r := range f.regions {
			if r.layout != chain && r.layout != scale {
				continue
			}
			if line := r.line(d, r.spine); len(line) > 0 {
				d.objects[line[0]].pinned, d.objects[line[len(line)-1]].pinned = true, true
			}
		}
	}
}

// traits is a set of an object's static properties and of its roles in a region, such
// as being a dock or having a successor. Beyond 64 of those, some share a bit.
type traits uint64

func (t traits) include(other traits) bool { return t&other == other }

// isProperty reports whether a shape says what an object is like for good.
func (f *Family) isProperty(s *shape) bool {
	return len(s.sorts) == 1 && !s.single && !s.goal && f.domain.Static(s.function) && f.actions.isPredicate(s.function)
}

func (f *Family) inferTraits() {
	bits := map[[2]int]traits{}
	for _, d := range f.examples {
		for _, x := range d.facts {
			role := x.region != nil && x.region.layout != grid
			if !f.actions.isPredicate(x.function) || !f.isProperty(x.shape) && !role {
				continue
			}
			for position, o := range x.args {
				key := [2]int{int(x.function), position}
				if bits[key] == 0 {
					bits[key] = 1 << (len(bits) % 64)
				}
				d.objects[o].traits |= bits[key]
			}
		}
		f.noteCasts(d)
		for _, x := range d.facts {
			if !x.goal && f.actions.walks[x.function] {
				f.starts.Add(int32(x.function), d.likeness(x.args))
			}
		}
	}
}
