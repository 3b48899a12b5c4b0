package family

import (
	"math/rand/v2"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// isAimed reports whether goals of a shape send a thing to a place, or the like.
func (f *Family) isAimed(s *shape) bool {
	relates := len(s.sorts) == 2 && s.sorts[0] != s.sorts[1] && f.actions.isPredicate(s.function)
	return s.goal && relates && !s.stacks && !s.total
}

// aimed returns a draft whose goals send things to other places, of the same
// traits. The goals exchange their places, or if bold take any.
func (f *Family) aimed(d *draft, bold bool, rng *rand.Rand) *draft {
	facts := slices.Clone(d.facts)
	var kinds state.Table
	var alike [][]int
	for i, x := range facts {
		if !f.isAimed(x.shape) {
			continue
		}
		kind, added := kinds.Add(int32(x.index), d.likeness(x.args))
		if added {
			alike = append(alike, nil)
		}
		alike[kind] = append(alike[kind], i)
	}
	for _, group := range alike {
		first := d.facts[group[0]]
		free := bold && !first.keys[1]
		var places []id
		if free {
			places = d.alike(first.args[1])
		}
		for i, j := range rng.Perm(len(group)) {
			place := d.facts[group[j]].args[1]
			if free {
				place = places[rng.IntN(len(places))]
			}
			facts[group[i]].args = []id{facts[group[i]].args[0], place}
		}
	}
	out := d.withFacts(facts)
	out.dropRepeats()
	return out
}

// permuted exchanges like objects throughout the goal, where nothing else varies it: in its
// compound conditions, and where it puts them one beside another in a way that no walk changes.
func (f *Family) permuted(d *draft, rng *rand.Rand) *draft {
	named := mentioned(pointers.Formula{Subs: d.rest})
	if i := slices.IndexFunc(d.facts, func(x fact) bool { return x.goal && x.stacks && !f.arranges(x.shape) }); i >= 0 {
		named = append(named, d.facts[i].args[0])
	}
	others := map[id]id{}
	for _, first := range named {
		if _, done := others[first]; done {
			continue
		}
		alike := slices.DeleteFunc(d.alike(first), func(o id) bool { return d.objects[o].pinned })
		for i, j := range rng.Perm(len(alike)) {
			others[alike[i]] = alike[j]
		}
	}
	exchange := func(o id) id {
		if other, found := others[o]; found {
			return other
		}
		return o
	}
	out := d.withFacts(slices.Clone(d.facts))
	for i, x := range d.facts {
		if x.goal {
			out.facts[i].args = renamed(x.args, exchange)
		}
	}
	out.rest = nil
	for _, conjunct := range d.rest {
		out.rest = append(out.rest, renamedFormula(conjunct, exchange))
	}
	return out
}

// alike lists the objects with the likeness of one.
func (d *draft) alike(first id) (objects []id) {
	like := d.likeness([]id{first})
	for o := range id(len(d.objects)) {
		if slices.Equal(d.likeness([]id{o}), like) {
			objects = append(objects, o)
		}
	}
	return objects
}

// cast is the properties of one object.
type cast struct {
	traits     traits
	properties []*shape
}

func (f *Family) noteCasts(d *draft) {
	properties := make([][]*shape, len(d.objects))
	for _, x := range d.facts {
		if f.isProperty(x.shape) {
			properties[x.args[0]] = append(properties[x.args[0]], x.shape)
		}
	}
	for o, object := range d.objects {
		s := object.sort
		known := slices.ContainsFunc(s.casts, func(c cast) bool { return c.traits == object.traits })
		if !known && !object.pinned && s.region == nil {
			s.casts = append(s.casts, cast{object.traits, properties[o]})
		}
	}
}

// recast gives some objects the properties of others in any example, so that what the
// examples show apart, such as children with and without an allergy, comes together.
func (f *Family) recast(d *draft, rng *rand.Rand) *draft {
	out := d.withFacts(nil)
	out.objects = slices.Clone(d.objects)
	changed, share := make([]bool, len(d.objects)), rng.Float64()
	for o, object := range d.objects {
		if casts := object.sort.casts; len(casts) > 1 && !object.pinned && rng.Float64() < share {
			c := casts[rng.IntN(len(casts))]
			changed[o], out.objects[o].traits = true, c.traits
			for _, property := range c.properties {
				out.facts = append(out.facts, fact{property, []id{id(o)}, truth})
			}
		}
	}
	for _, x := range d.facts {
		if !f.isProperty(x.shape) || !changed[x.args[0]] {
			out.facts = append(out.facts, x)
		}
	}
	return out
}

// shuffled declares the objects of each sort in another order. Places keep theirs, which often follows the map.
func (d *draft) shuffled(rng *rand.Rand) *draft {
	order := make([]id, len(d.objects))
	earlier := map[*sort][]id{}
	for o, object := range d.objects {
		order[o] = id(o)
		if s := object.sort; !object.pinned && s.region == nil {
			earlier[s] = append(earlier[s], id(o))
			other := earlier[s][rng.IntN(len(earlier[s]))]
			order[o], order[other] = order[other], order[o]
		}
	}
	return d.renumbered(order, d.facts, d.rest)
}

// extreme returns a draft in which the numbers that actions change start at the least or the
// greatest of their kind. So they meet each other and their bounds, which copies never make them do.
func (f *Family) extreme(d *draft, rng *rand.Rand) *draft {
	varies := func(x fact) bool {
		return !x.goal && !f.actions.isPredicate(x.function) && !f.domain.Static(x.function)
	}
	if !slices.ContainsFunc(d.facts, varies) || rng.IntN(2) == 0 {
		return d
	}
	values := make([][]pointers.Decimal, len(f.shapes))
	for _, x := range d.facts {
		if varies(x) {
			values[x.index] = append(values[x.index], x.value)
		}
	}
	order := func(a, b pointers.Decimal) int { return a.Rat().Cmp(b.Rat()) }
	for i, all := range values {
		if all != nil {
			values[i] = []pointers.Decimal{slices.MinFunc(all, order), slices.MaxFunc(all, order)}
		}
	}
	facts := slices.Clone(d.facts)
	for i, x := range facts {
		if varies(x) {
			facts[i].value = values[x.index][rng.IntN(2)]
		}
	}
	return d.withFacts(facts)
}

// runDown returns a draft whose batteries start lower: in a small problem a full one never needs a charge.
func (f *Family) runDown(d *draft, rng *rand.Rand) *draft {
	facts, divisor := slices.Clone(d.facts), int64(2)<<rng.IntN(5)
	for i, x := range facts {
		if !x.goal && !f.actions.isPredicate(x.function) && f.actions.drains(x.function) {
			whole := x.value.Rat().Num().Int64() / x.value.Rat().Denom().Int64()
			facts[i].value = pointers.Decimal{Digits: whole / divisor}
		}
	}
	return d.withFacts(facts)
}
