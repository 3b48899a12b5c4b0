package ram

import "slices"

// Workspace is the memory into which a machine compiles. Many machines that run in
// turn can share one, which then stays in the processor's cache.
type Workspace struct{ held workspace }

// Exchange swaps the machine's workspace with w. The machine cannot run until the next Reprogram or Load.
func (m *Machine) Exchange(w *Workspace) { m.workspace, w.held = w.held, m.workspace }

type workspace struct {
	ops       []op
	shortcuts *shortcuts // nil until an action is compiled
}

// shortcuts holds those of the ops end to end. A search compiles hundreds of actions
// for each example in each turn, and each would otherwise allocate several slices.
type shortcuts struct {
	draft    shortcut // the one being compiled
	all      []shortcut
	literals []literal
	operands []ref
	ranges   []comparison
	sums     []assignment
	rivals   [][2]uint8
}

// makeRoomForOps forgets what was compiled, and leaves n ops to be overwritten.
func (w *workspace) makeRoomForOps(n int) {
	w.ops = slices.Grow(w.ops[:0], n)[:n]
	if s := w.shortcuts; s != nil {
		s.all, s.literals, s.operands = s.all[:0], s.literals[:0], s.operands[:0]
		s.ranges, s.sums, s.rivals = s.ranges[:0], s.sums[:0], s.rivals[:0]
	}
}

// draft returns an empty shortcut, which lasts until the next call.
func (w *workspace) draft() *shortcut {
	if w.shortcuts == nil {
		w.shortcuts = &shortcuts{}
	}
	a := &w.shortcuts.draft
	*a = shortcut{
		literals: a.literals[:0], writes: a.writes[:0], operands: a.operands[:0],
		ranges: a.ranges[:0], sums: a.sums[:0], rivals: a.rivals[:0],
	}
	return a
}

// keepDraft returns a copy of the draft that lasts as long as the ops.
func (w *workspace) keepDraft() *shortcut {
	s := w.shortcuts
	a := &stow(&s.all, s.draft)[0]
	a.literals, a.writes = stow(&s.literals, a.literals...), stow(&s.literals, a.writes...)
	a.operands, a.ranges = stow(&s.operands, a.operands...), stow(&s.ranges, a.ranges...)
	a.sums, a.rivals = stow(&s.sums, a.sums...), stow(&s.rivals, a.rivals...)
	return a
}

// stow copies items to the end of a block. If that is full it starts a larger one, and leaves the old to its users.
func stow[T any](block *[]T, items ...T) []T {
	const fewest = 4
	if len(items) > cap(*block)-len(*block) {
		*block = make([]T, 0, max(2*cap(*block), fewest*len(items)))
	}
	start := len(*block)
	*block = append(*block, items...)
	return (*block)[start:]
}
