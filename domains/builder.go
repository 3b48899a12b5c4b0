package domains

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"bfgp/pointers"
)

// builder collects the objects, facts and goal of one instance. A name that the
// domain lacks is a fault of the generator, and panics.
type builder struct {
	rng        *rand.Rand
	domain     *pointers.Domain
	objects    []pointers.Object
	init, goal []pointers.Facts
}

func newBuilder(d *pointers.Domain, size int, seed uint64) *builder {
	return &builder{
		rng:    rand.New(rand.NewPCG(seed, uint64(size))),
		domain: d,
		init:   make([]pointers.Facts, len(d.Functions)),
		goal:   make([]pointers.Facts, len(d.Functions)),
	}
}

func (b *builder) instance(name string) *pointers.Instance {
	in := pointers.NewInstance(b.domain, name, b.objects)
	in.Init, in.Goal.Wanted = b.init, b.goal
	return in
}

// named declares objects of a type.
func (b *builder) named(typ string, names ...string) []pointers.ObjectID {
	t := slices.IndexFunc(b.domain.Types, func(t pointers.Type) bool { return t.Name == typ })
	ids := make([]pointers.ObjectID, len(names))
	b.objects = slices.Grow(b.objects, len(names))
	for i, name := range names {
		ids[i] = pointers.ObjectID(len(b.objects))
		b.objects = append(b.objects, pointers.Object{Name: name, Type: pointers.TypeID(t)})
	}
	return ids
}

// numbered declares n objects of a type, called prefix0, prefix1 and so on.
func (b *builder) numbered(typ, prefix string, n int) []pointers.ObjectID {
	var text strings.Builder // one allocation holds all the names
	text.Grow(n * (len(prefix) + len(strconv.Itoa(n))))
	var digits [20]byte
	names := make([]string, n)
	for i := range names {
		start := text.Len()
		text.WriteString(prefix)
		text.Write(strconv.AppendInt(digits[:0], int64(i), 10))
		names[i] = text.String()[start:]
	}
	return b.named(typ, names...)
}

func (b *builder) function(name string) int {
	return slices.IndexFunc(b.domain.Functions, func(f pointers.Function) bool { return f.Name == name })
}

// initially returns the atoms of a function in the initial state, to add to.
func (b *builder) initially(function string) *pointers.Facts { return &b.init[b.function(function)] }

// finally returns the atoms of a function in the goal, to add to.
func (b *builder) finally(function string) *pointers.Facts { return &b.goal[b.function(function)] }

func (b *builder) holds(predicate string, args ...pointers.ObjectID) {
	b.initially(predicate).Append(1, args...)
}

func (b *builder) wants(predicate string, args ...pointers.ObjectID) {
	b.finally(predicate).Append(1, args...)
}

// chain makes a predicate hold between each object and the next.
func (b *builder) chain(predicate string, objects []pointers.ObjectID) {
	for i := 1; i < len(objects); i++ {
		b.holds(predicate, objects[i-1], objects[i])
	}
}

func (b *builder) oneOf(objects []pointers.ObjectID) pointers.ObjectID {
	return objects[b.rng.IntN(len(objects))]
}

// twoOf draws two different objects.
func (b *builder) twoOf(objects []pointers.ObjectID) (one, other pointers.ObjectID) {
	i := b.rng.IntN(len(objects))
	return objects[i], objects[(i+1+b.rng.IntN(len(objects)-1))%len(objects)]
}

func (b *builder) chance(oneIn int) bool { return b.rng.IntN(oneIn) == 0 }
