package state

import (
	"slices"

	"bfgp/pointers"
)

// Table numbers ground tuples, such as atoms or actions, from 0 as they are
// first seen. A tuple is a head, say a schema, and objects. The zero value is empty.
type Table struct {
	words []int32 // the tuples, end to end
	ends  []int32
	slots []slot // open addressing, by the hash's leading bits
}

// slot holds part of the hash, so that neither a probe that misses nor growing reads a tuple.
type slot struct {
	hash uint32
	next int32 // the number plus one, or 0 if the slot is free
}

// Len is the number of tuples.
func (t *Table) Len() int { return len(t.ends) }

// At returns a tuple. Its objects must not be changed.
func (t *Table) At(id int32) (head int32, objects []int32) {
	start := int32(0)
	if id > 0 {
		start = t.ends[id-1]
	}
	return t.words[start], t.words[start+1 : t.ends[id]]
}

// Action returns a tuple whose head is a schema.
func (t *Table) Action(id int32) pointers.Action {
	head, objects := t.At(id)
	a := pointers.Action{Schema: pointers.SchemaID(head), Args: make([]pointers.ObjectID, len(objects))}
	for i, o := range objects {
		a.Args[i] = pointers.ObjectID(o)
	}
	return a
}

// Find returns the number of a tuple, or −1.
func (t *Table) Find(head int32, objects []int) int32 {
	if len(t.slots) == 0 {
		return -1
	}
	return t.probe(hashOf(head, objects), head, objects).next - 1
}

// Add returns the number of a tuple, and whether it is new.
func (t *Table) Add(head int32, objects []int) (id int32, added bool) {
	if 3*len(t.ends) >= 2*len(t.slots) {
		t.grow()
	}
	hash := hashOf(head, objects)
	place := t.probe(hash, head, objects)
	if place.next != 0 {
		return place.next - 1, false
	}
	t.words = append(t.words, head)
	for _, o := range objects {
		t.words = append(t.words, int32(o))
	}
	t.ends = append(t.ends, int32(len(t.words)))
	*place = slot{hash, int32(len(t.ends))}
	return place.next - 1, true
}

func hashOf(head int32, objects []int) uint32 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(head+1) * odd
	for _, o := range objects {
		hash = (hash ^ hash>>29 + uint64(o)) * odd
	}
	return uint32(hash >> 32)
}

// home is where the probes for a hash begin.
func (t *Table) home(hash uint32) int { return int(uint64(hash) * uint64(len(t.slots)) >> 32) }

// probe finds where a tuple is, or belongs.
func (t *Table) probe(hash uint32, head int32, objects []int) *slot {
	for i := t.home(hash); ; i++ {
		place := &t.slots[i&(len(t.slots)-1)]
		if place.next == 0 || place.hash == hash && t.is(place.next-1, head, objects) {
			return place
		}
	}
}

func (t *Table) is(id, head int32, objects []int) bool {
	h, known := t.At(id)
	return h == head && slices.EqualFunc(known, objects, func(a int32, b int) bool { return int(a) == b })
}

func (t *Table) grow() {
	const least = 64
	old := t.slots
	t.slots = make([]slot, max(2*len(old), least))
	for _, s := range old {
		if s.next == 0 {
			continue
		}
		i := t.home(s.hash)
		for t.slots[i].next != 0 {
			i = (i + 1) & (len(t.slots) - 1)
		}
		t.slots[i] = s
	}
}

// Ints appends objects, as a table or the model holds them, as a state takes them.
func Ints[T ~int32](args []int, objects []T) []int {
	for _, o := range objects {
		args = append(args, int(o))
	}
	return args
}
