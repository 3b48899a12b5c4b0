package search

import "bfgp/ram"

// flow is what a run of lines does with pointers, as sets of those.
type flow struct {
	taken    set // by an action that needs one of them far from its first object
	copied   set // set to another
	advanced set // by an inc or a for, and not put back straight afterwards
	unsure   set // advanced by one inc alone, since the last jump, and not copied from
}

// motion is what one line adds to a flow, and takes from it.
type motion struct {
	flow
	putsBack set // it undoes an inc of these
	settles  set // no later line can undo an earlier inc of these
}

func motionOf(l *letter) motion {
	const all = ^set(0)
	switch l.op {
	case ram.Act, ram.Test, ram.Cmp:
		return motion{}
	case ram.Inc:
		return motion{flow: flow{advanced: l.moves}, settles: l.moves}
	case ram.For:
		return motion{flow: flow{advanced: l.moves}, settles: all}
	case ram.Set:
		return motion{flow: flow{copied: l.moves}, putsBack: l.moves, settles: l.uses}
	case ram.Dec, ram.Clear:
		return motion{putsBack: l.moves, settles: l.moves}
	default:
		return motion{settles: all}
	}
}

// then adds the next line.
func (f flow) then(m *motion) flow {
	return flow{
		taken:    f.taken | m.taken,
		copied:   f.copied | m.copied,
		advanced: (f.advanced | m.advanced) &^ (f.unsure & m.putsBack),
		unsure:   f.unsure&^m.settles | m.unsure&^f.advanced,
	}
}
