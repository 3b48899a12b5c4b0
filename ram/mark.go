package ram

// origin is what Restart returns to.
type origin struct {
	unmet, spent   int64
	loaded, tabled int // the rationals of the instance, and with them those of the program
	trail          int // the derived atoms
}

// mark is what Undo returns to.
type mark struct {
	moment
	ptr [MaxPointers]int32
}

func (k *mark) take(from *mark, pointers int) {
	k.moment = from.moment
	copyPointers(&k.ptr, &from.ptr, pointers)
}

// moment is the part of a mark that is small enough to copy whole.
type moment struct {
	line                  int
	flags                 Flags
	steps, actions, unmet int64
	spent                 int64
	drift                 uint64
	trail, plan, tabled   int
	extension             *markedExtension // nil at the start
}

// Restart returns to the start of the run.
func (m *Machine) Restart() {
	k := &m.mark
	k.line, k.flags, k.steps, k.actions, k.unmet, k.trail, k.plan = 0, Negative, 0, 0, m.initial.unmet, m.initial.trail, 0
	k.spent, k.tabled, k.drift = m.initial.spent, m.initial.tabled, 0
	clear(k.ptr[:len(m.pointers)])
	m.saved, m.mapped, m.rounds = 0, 0, 0
	m.numbers.Work, m.tidyAt = 0, tidyWork
	m.version++ // no route that depends on the state outlasts a run
	if m.extended {
		k.extension = nil
	}
	if m.searcher != nil {
		m.forget()
	}
	m.Undo()
}

// Mark remembers the run as it stands, in place of any earlier mark.
func (m *Machine) Mark() {
	k := &m.mark
	k.unmet += m.progress(k.trail)
	k.drift += m.drift(k.trail)
	k.line, k.flags, k.steps, k.actions, k.trail, k.plan = m.line, m.flags, m.steps, m.actions, len(m.trail), len(m.plan)
	k.spent, k.tabled = m.spent, m.numbers.Tabled()
	copyPointers(&k.ptr, &m.ptr, len(m.pointers))
	if m.extended {
		m.markExtension()
		m.restoreExtension()
	}
	m.marked, m.overflow = len(m.trail), false
	m.cycle.forget()
}

// Bookmark is a copy of a mark. It lasts until the machine returns to an earlier point of the run.
type Bookmark struct{ mark mark }

// Bookmark copies the mark.
func (m *Machine) Bookmark(b *Bookmark) { b.mark.take(&m.mark, len(m.pointers)) }

// Return makes a bookmark the mark again, and goes back to it.
func (m *Machine) Return(b *Bookmark) {
	m.mark.take(&b.mark, len(m.pointers))
	m.Undo()
}

// Undo returns to the mark, in time proportional to what has changed since,
// and to the calls and stretches that were open at it.
func (m *Machine) Undo() {
	k := &m.mark
	m.line, m.flags, m.steps, m.actions, m.plan = k.line, k.flags, k.steps, k.actions, m.plan[:k.plan]
	m.spent = k.spent
	copyPointers(&m.ptr, &k.ptr, len(m.pointers))
	m.rewind(k.trail)
	if m.numbers.Tabled() > k.tabled {
		m.numbers.Forget(k.tabled)
	}
	m.cycle.forget()
	m.overflow = false
	if m.extended {
		m.restoreExtension()
	}
}
