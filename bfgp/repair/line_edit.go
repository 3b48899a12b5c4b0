package repair

import (
	"slices"

	"bfgp/ram"
)

// lineOp is a way to change a listing.
type lineOp uint8

// The comments name the fields of lineEdit that each uses.
const (
	replace  lineOp = iota // line at becomes slot; a for takes its endfor along
	insert                 // slot goes before line at; labels
	remove                 // line at
	enclose                // the for in slot goes before line at, and its endfor before line to
	unloop                 // the for on line at, and its endfor on line to
	shift                  // count lines from at, so that they start on line to; labels; slot
	exchange               // lines at and to; labels
	renumber               // adds to, which may be −1, to each jump to line at or later
)

// lineEdit is one change to a listing. Jumps keep pointing at the instructions
// that they pointed at, or at the next if one is gone, unless labels says otherwise.
type lineEdit struct {
	op     lineOp
	count  uint8
	at, to uint16
	// labels, for an insertion, has a bit for each of the first jumps to line at
	// that is to reach the new line; the last bit stands for any others. For a move
	// it is 1 if jumps keep to their places, and not to their instructions.
	labels uint8
	// slot's target counts the lines after the edit. In a shift, a slot that is not
	// zero replaces the last line that moved.
	slot ram.Slot
}

const labelBits = 3

// origins appends, for each line after the edit, its line before, or −1.
func (e lineEdit) origins(lines int, from []int) []int {
	for line := range lines {
		from = append(from, line)
	}
	at, to := int(e.at), int(e.to)
	switch e.op {
	case insert:
		return slices.Insert(from, at, -1)
	case remove:
		return slices.Delete(from, at, at+1)
	case enclose:
		return slices.Insert(slices.Insert(from, to, -1), at, -1)
	case unloop:
		return slices.Delete(slices.Delete(from, to, to+1), at, at+1)
	case exchange:
		from[at], from[to] = to, at
	case shift:
		from = slices.Delete(from, at, at+int(e.count))
		for i := range int(e.count) {
			from = slices.Insert(from, to+i, at+i)
		}
	default:
	}
	return from
}

// lineEditor applies edits, with memory that it keeps between them.
type lineEditor struct {
	*alphabet
	from, place []int
}

// apply writes the edited code over out. It may not be well formed.
func (l *lineEditor) apply(out, code []ram.Slot, e lineEdit) []ram.Slot {
	switch e.op {
	case replace:
		out = append(out[:0], code...)
		if out[e.at] = e.slot; l.ops[e.slot.Instruction] == ram.For {
			out[e.slot.Target].Instruction = e.slot.Instruction + 1
		}
	case renumber:
		out = append(out[:0], code...)
		for i, s := range out {
			if op := l.ops[s.Instruction]; (op == ram.Goto || op == ram.If) && s.Target >= e.at {
				out[i].Target += e.to
			}
		}
	default:
		out = l.rearrange(out[:0], code, e)
	}
	switch {
	case e.op == insert:
		out[e.at] = e.slot
	case e.op == enclose:
		out[e.at] = ram.Slot{Instruction: e.slot.Instruction, Target: e.to + 1}
		out[e.to+1] = ram.Slot{Instruction: e.slot.Instruction + 1, Target: e.at}
	case e.op == shift && e.slot != ram.Slot{}:
		out[e.to+uint16(e.count)-1] = e.slot
	}
	return out
}

func (l *lineEditor) rearrange(out, code []ram.Slot, e lineEdit) []ram.Slot {
	l.from = e.origins(len(code), l.from[:0])
	l.locate(len(code))
	arrivals := 0
	for _, old := range l.from {
		if old < 0 {
			out = append(out, ram.Slot{})
			continue
		}
		s := code[old]
		if op := l.ops[s.Instruction]; op >= ram.Goto {
			target := l.place[s.Target]
			switch {
			case op >= ram.For:
			case e.op == insert && s.Target == e.at:
				target -= int(e.labels >> min(arrivals, labelBits-1) & 1)
				arrivals++
			case e.op == enclose && s.Target == e.at && (old < int(e.at) || old >= int(e.to)):
				target-- // from outside, a loop is entered at its for
			case e.op == enclose && s.Target == e.to && old >= int(e.at) && old < int(e.to):
				target-- // and from inside, its end is its endfor
			case e.op == exchange && e.labels == 1:
				target = int(s.Target)
			case e.op == shift && e.labels == 1:
				target = l.keepPlace(e, int(s.Target))
			}
			s.Target = uint16(target)
		}
		out = append(out, s)
	}
	return out
}

// locate finds where each old line is now, or the next that remains.
func (l *lineEditor) locate(lines int) {
	l.place = slices.Grow(l.place[:0], lines+1)[:lines+1]
	for i := range l.place {
		l.place[i] = -1
	}
	for line, old := range l.from {
		if old >= 0 {
			l.place[old] = line
		}
	}
	l.place[lines] = len(l.from)
	for old := lines - 1; old >= 0; old-- {
		if l.place[old] < 0 {
			l.place[old] = l.place[old+1]
		}
	}
}

// keepPlace sends a jump to lines that have moved away to what followed them, and
// one to the line that they now stand before to them.
func (l *lineEditor) keepPlace(e lineEdit, target int) int {
	if target == int(e.at) {
		return l.place[target+int(e.count)]
	}
	if l.place[target] == int(e.to)+int(e.count) {
		return int(e.to)
	}
	return l.place[target]
}
