package search

import (
	"slices"
	"unsafe"

	"github.com/emirpasic/gods/maps/treemap"
)

// openList is a priority queue of nodes: a gods tree map from keys to first-in,
// first-out buckets. Few keys are distinct, so a node costs only its own eight
// bytes, and a hash index spares most pushes the walk down the tree.
type openList struct {
	tree  *treemap.Map       // *bucket to nothing, by key; holds the buckets that have nodes
	index map[uint64]*bucket // by the hash of the key
	best  *bucket            // the least in the tree, if known
	last  *bucket            // that of the last push, which the next often shares
	len   int64
	bytes int64
}

type bucket struct {
	key    []int64
	tail   []node   // the chunk being filled
	full   [][]node // older chunks, oldest first
	next   *bucket  // of the same hash
	listed bool
}

const (
	nodeBytes   = int64(unsafe.Sizeof(node{}))
	bucketBytes = 300  // with its key, its tree node and its index entry
	maxChunk    = 1024 // nodes; chunks grow to this, and nothing is ever copied
)

func newOpenList() *openList {
	return &openList{
		tree:  treemap.NewWith(func(a, b any) int { return slices.Compare(a.(*bucket).key, b.(*bucket).key) }),
		index: map[uint64]*bucket{},
	}
}

func hashKey(key []int64) (hash uint64) {
	for _, k := range key {
		hash = (hash + uint64(k)) * 0x9E3779B97F4A7C15
		hash ^= hash >> 29
	}
	return hash
}

func (o *openList) bucket(key []int64) *bucket {
	hash := hashKey(key)
	first := o.index[hash]
	for b := first; b != nil; b = b.next {
		if slices.Equal(b.key, key) {
			return b
		}
	}
	b := &bucket{key: slices.Clone(key), next: first}
	o.index[hash] = b
	o.bytes += bucketBytes
	return b
}

func (o *openList) push(key []int64, n node) {
	if o.last == nil || !slices.Equal(o.last.key, key) {
		o.last = o.bucket(key)
	}
	b := o.last
	if !b.listed {
		b.listed = true
		o.tree.Put(b, nil)
		if o.best != nil && slices.Compare(key, o.best.key) < 0 {
			o.best = b
		}
	}
	if len(b.tail) == cap(b.tail) {
		size := min(max(2*len(b.tail), 4), maxChunk)
		if len(b.tail) > 0 {
			b.full = append(b.full, b.tail)
		}
		b.tail = make([]node, 0, size)
	}
	b.tail = append(b.tail, n)
	o.len++
	o.bytes += nodeBytes
}

// pop removes the oldest of the best nodes. The list must not be empty.
func (o *openList) pop() node {
	if o.best == nil {
		least, _ := o.tree.Min()
		o.best = least.(*bucket)
	}
	b, chunk := o.best, &o.best.tail
	if len(b.full) > 0 {
		chunk = &b.full[0]
	}
	n := (*chunk)[0]
	*chunk = (*chunk)[1:]
	if len(*chunk) == 0 && len(b.full) > 0 {
		*chunk, b.full = nil, b.full[1:]
	} else if len(b.tail) == 0 && len(b.full) == 0 {
		o.tree.Remove(b)
		b.listed, o.best = false, nil
	}
	o.len--
	o.bytes -= nodeBytes
	return n
}

// drain appends all nodes to a slice, best first, and empties the list.
func (o *openList) drain(nodes []node) []node {
	for nodes = slices.Grow(nodes, int(o.len)); o.len > 0; {
		nodes = append(nodes, o.pop())
	}
	*o = *newOpenList()
	return nodes
}

// keep gives up the worst nodes, youngest first, until the rest fit in a number
// of bytes. It returns the chunks that remain.
func (o *openList) keep(bytes int64) (chunks [][]node) {
	buckets := o.tree.Keys()
	*o = *newOpenList()
	for _, entry := range buckets {
		old := entry.(*bucket)
		for _, chunk := range append(old.full, old.tail) {
			if o.bytes >= bytes {
				return chunks
			}
			if len(chunk) == 0 {
				continue
			}
			b := o.bucket(old.key)
			if b.listed {
				b.full = append(b.full, b.tail)
			}
			o.tree.Put(b, nil)
			b.tail, b.listed, chunks = chunk, true, append(chunks, chunk)
			o.len += int64(len(chunk))
			o.bytes += int64(len(chunk)) * nodeBytes
		}
	}
	return chunks
}
