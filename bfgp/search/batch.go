package search

import (
	"context"

	"bfgp/internal/work/pool"
)

// batch is a run of nodes that have just joined the lineage.
type batch struct {
	lineage     lineage
	first, size uint32
	parcel      uint32  // nodes
	stale       []node  // if there are any, the batch reviews these instead
	yields      []yield // by parcel
}

// fill pops the best nodes.
func (s *Search) fill(b *batch, size int64) {
	b.first, b.size = s.lineage.len, uint32(min(len(s.stale), int(min(size, 1))*maxBatch))
	b.stale, s.stale = s.stale[:b.size], s.stale[b.size:]
	if len(s.stale) == 0 {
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
}

// process expands, or reviews, one parcel of a batch.
func (w *worker) process(ctx context.Context, b *batch, parcel uint32) {
	w.ctx = ctx
	for _, r := range w.runners {
		r.Watch(ctx)
	}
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
func (s *Search) round(ctx context.Context, threads *pool.Standing, more bool) {
	current, other := s.batches[0], s.batches[1]
	threads.Start(len(s.workers), len(current.yields), func(worker, parcel int) bool {
		s.worker(worker).process(ctx, current, uint32(parcel))
		return true
	})
	s.merge(other)
	size := min(s.popped/batchShare, maxBatch)
	if !more || len(s.solvers) > 0 {
		size = 0
	}
	s.fill(other, size)
	threads.Join()
	s.batches[0], s.batches[1] = other, current
}

// merge queues the children of an expanded batch, and empties it.
func (s *Search) merge(b *batch) {
	width := len(s.Eval) + 1 // with the tie-break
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
			for parcel := range b.yields {
				s.worker(0).process(ctx, b, uint32(parcel))
			}
			s.merge(b)
			continue
		}
		var threads pool.Standing
		s.round(ctx, &threads, true)
		for s.batches[0].size+s.batches[1].size > 0 {
			s.round(ctx, &threads, more())
		}
		threads.Close()
	}
}
