package search

import (
	"context"
	"sync/atomic"
)

// Nodes are expanded in batches whose size depends only on how many have been
// expanded, and their children are queued in the order of the batch. The result
// is therefore the same for any number of threads.
const (
	serialNodes = 1 << 11 // expanded one at a time, in strict best-first order
	batchShare  = 128     // then a batch is this fraction of the nodes so far
	maxBatch    = 1 << 13
	parcelNodes = 16 // a thread takes at most this many at once
)

// batch is a run of nodes that have just joined the lineage.
type batch struct {
	lineage     lineage
	first, size uint32
	parcel      uint32  // nodes
	stale       []node  // if there are any, the batch reviews these instead
	yields      []yield // by parcel
	taken       atomic.Int32
}

// fill pops the best nodes.
func (s *Search) fill(b *batch, size int64) {
	b.first, b.size = s.lineage.len, uint32(min(len(s.stale), int(min(size, 1))*maxBatch))
	if b.stale, s.stale = s.stale[:b.size], s.stale[b.size:]; len(s.stale) == 0 {
		s.stale = nil
	}
	for ; len(b.stale) == 0 && int64(b.size) < size && s.open.len > 0; b.size++ {
		s.lineage.add(s.open.pop())
		s.popped++
	}
	b.lineage = s.lineage
	b.parcel = min(b.size/16+1, parcelNodes)
	parcels := int((b.size + b.parcel - 1) / b.parcel)
	if parcels > cap(b.yields) {
		b.yields = append(b.yields[:cap(b.yields)], make([]yield, parcels-cap(b.yields))...)
	}
	b.yields = b.yields[:parcels]
	b.taken.Store(0)
}

// process expands parcels of the batch until none is left.
func (w *worker) process(ctx context.Context, b *batch) {
	w.ctx = ctx
	for _, r := range w.runners {
		r.Watch(ctx)
	}
	for parcel := uint32(b.taken.Add(1) - 1); int(parcel) < len(b.yields); parcel = uint32(b.taken.Add(1) - 1) {
		// The yield is built on the stack, as its neighbours belong to other threads.
		old := &b.yields[parcel]
		y := yield{children: old.children[:0], keys: old.keys[:0]}
		for i := parcel * b.parcel; i < min(b.size, (parcel+1)*b.parcel) && ctx.Err() == nil; i++ {
			if len(b.stale) > 0 {
				w.review(&b.lineage, b.stale[i], &y)
			} else {
				w.expand(&b.lineage, b.first+i, &y)
			}
		}
		*old = y
	}
}

// worker makes a thread's worker on that thread, so that its small, busy slices
// do not share cache lines with another's.
func (s *Search) worker(i int) *worker {
	if s.workers[i] == nil {
		s.workers[i] = newWorker(s.space)
	}
	return s.workers[i]
}

// round expands one batch. Meanwhile this thread queues the children of the
// batch before, and pops the batch after.
func (s *Search) round(ctx context.Context, helpers *crew, more bool) {
	current, other := s.batches[0], s.batches[1]
	helpers.grow(ctx, s, min(len(s.workers), len(current.yields))-1)
	helpers.start(current)
	s.merge(other)
	size := min(s.popped/batchShare, maxBatch)
	if !more || len(s.solvers) > 0 {
		size = 0
	}
	s.fill(other, size)
	s.worker(0).process(ctx, current)
	helpers.wait()
	s.batches[0], s.batches[1] = other, current
}

// merge queues the children of an expanded batch, and empties it.
func (s *Search) merge(b *batch) {
	width := len(s.Eval)
	for i := range b.yields {
		y := &b.yields[i]
		for j, child := range y.children {
			key := y.keys[j*width:][:width]
			if s.undealt {
				clear(key)
			}
			s.open.push(key, child)
		}
		if y.nearest != nil && (s.nearest == nil || y.distance < s.distance) {
			s.nearest, s.distance = y.nearest, y.distance
		}
		s.solvers, s.finished = append(s.solvers, y.solvers...), append(s.finished, y.finished...)
		s.stats.Evaluated += y.evaluated
		s.stats.Work += y.work
	}
	s.stats.Expanded += int64(int(b.size) - len(b.stale))
	b.size, b.stale, b.yields = 0, nil, b.yields[:0]
}

// explore expands nodes until some program solves the active examples, the
// work or the memory reaches its limit, or none is left. No batch is under way
// when it returns.
func (s *Search) explore(ctx context.Context, work, memory int64) {
	more := func() bool {
		return len(s.solvers) == 0 && s.stats.Work < work && s.Bytes() < memory && !s.dealDue() && ctx.Err() == nil
	}
	for !s.empty() && more() {
		if b := s.batches[0]; s.popped < serialNodes || s.undealt {
			s.fill(b, 1)
			s.worker(0).process(ctx, b)
			s.merge(b)
			continue
		}
		var helpers crew
		for s.round(ctx, &helpers, true); s.batches[0].size+s.batches[1].size > 0; {
			s.round(ctx, &helpers, more())
		}
		helpers.dismiss()
	}
}
