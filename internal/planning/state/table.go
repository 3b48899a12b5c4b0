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
	slots []int32 // open addressing: a number plus one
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
	return *slot(t, head, objects) - 1
}

// Add returns the number of a tuple, and whether it is new.
func (t *Table) Add(head int32, objects []int) (id int32, added bool) {
	if 2*len(t.ends) >= len(t.slots) {
		t.slots = make([]int32, max(2*len(t.slots), 64))
		for id := range int32(len(t.ends)) {
			head, objects := t.At(id)
			*slot(t, head, objects) = id + 1
		}
	}
	place := slot(t, head, objects)
	if added = *place == 0; added {
		t.words = append(t.words, head)
		for _, o := range objects {
			t.words = append(t.words, int32(o))
		}
		t.ends = append(t.ends, int32(len(t.words)))
		*place = int32(len(t.ends))
	}
	return *place - 1, added
}

// slot finds where a tuple is, or belongs.
func slot[T int | int32](t *Table, head int32, objects []T) *int32 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(head+1) * odd
	for _, o := range objects {
		hash = (hash ^ hash>>29 + uint64(o)) * odd
	}
	for i := int(hash >> 33); ; i++ {
		place := &t.slots[i&(len(t.slots)-1)]
		if *place == 0 {
			return place
		}
		if h, known := t.At(*place - 1); h == head && slices.EqualFunc(known, objects, func(a int32, b T) bool { return T(a) == b }) {
			return place
		}
	}
}

// Ints appends objects, as a table or the model holds them, as a state takes them.
func Ints[T ~int32](args []int, objects []T) []int {
	for _, o := range objects {
		args = append(args, int(o))
	}
	return args
}
