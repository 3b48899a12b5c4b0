package alphabet

import (
	"slices"

	"bfgp/ram"
)

// Op is a way to change a listing.
type Op uint8

// The comments name the fields of Edit that each uses.
const (
	Replace  Op = iota // line At becomes Slot; a for takes its endfor along
	Insert             // Slot goes before line At; Labels
	Remove             // line At
	Enclose            // the for in Slot goes before line At, and its endfor before line To
	Unloop             // the for on line At, and its endfor on line To
	Shift              // Count lines from At, so that they start on line To; Labels; Slot
	Exchange           // lines At and To; Labels
	Renumber           // adds To, which may be −1, to each jump to line At or later
)

// Edit is one change to a listing. Jumps keep pointing at the instructions
// that they pointed at, or at the next if one is gone, unless Labels says otherwise.
type Edit struct {
	Op     Op
	Count  uint8
	At, To uint16
	// Labels, for an insertion, has a bit for each of the first jumps to line At
	// that is to reach the new line; the last bit stands for any others. For a move
	// it is 1 if jumps keep to their places, and not to their instructions.
	Labels uint8
	// Slot's target counts the lines after the edit. In a shift, a slot that is not
	// zero replaces the last line that moved.
	Slot ram.Slot
}

// LabelBits is how many bits of Labels an insertion uses.
const LabelBits = 3

// Origins appends, for each line after the edit, its line before, or −1.
func (e Edit) Origins(lines int, from []int) []int {
	for line := range lines {
		from = append(from, line)
	}
	at, to := int(e.At), int(e.To)
	switch e.Op {
	case Insert:
		return slices.Insert(from, at, -1)
	case Remove:
		return slices.Delete(from, at, at+1)
	case Enclose:
		return slices.Insert(slices.Insert(from, to, -1), at, -1)
	case Unloop:
		return slices.Delete(slices.Delete(from, to, to+1), at, at+1)
	case Exchange:
		from[at], from[to] = to, at
	case Shift:
		from = slices.Delete(from, at, at+int(e.Count))
		for i := range int(e.Count) {
			from = slices.Insert(from, to+i, at+i)
		}
	default:
	}
	return from
}

// Editor applies edits, with memory that it keeps between them.
type Editor struct {
	*Alphabet
	from, place []int
}

// Apply writes the edited code over out. It may not be well formed.
func (l *Editor) Apply(out, code []ram.Slot, e Edit) []ram.Slot {
	switch e.Op {
	case Replace:
		out = append(out[:0], code...)
		out[e.At] = e.Slot
		if l.Ops[e.Slot.Instruction] == ram.For {
			out[e.Slot.Target].Instruction = e.Slot.Instruction + 1
		}
	case Renumber:
		out = append(out[:0], code...)
		for i, s := range out {
			if op := l.Ops[s.Instruction]; (op == ram.Goto || op == ram.If) && s.Target >= e.At {
				out[i].Target += e.To
			}
		}
	default:
		out = l.rearrange(out[:0], code, e)
	}
	switch {
	case e.Op == Insert:
		out[e.At] = e.Slot
	case e.Op == Enclose:
		out[e.At] = ram.Slot{Instruction: e.Slot.Instruction, Target: e.To + 1}
		out[e.To+1] = ram.Slot{Instruction: e.Slot.Instruction + 1, Target: e.At}
	case e.Op == Shift && e.Slot != ram.Slot{}:
		out[e.To+uint16(e.Count)-1] = e.Slot
	}
	return out
}

func (l *Editor) rearrange(out, code []ram.Slot, e Edit) []ram.Slot {
	l.from = e.Origins(len(code), l.from[:0])
	l.locate(len(code))
	arrivals := 0
	for _, old := range l.from {
		if old < 0 {
			out = append(out, ram.Slot{})
			continue
		}
		s := code[old]
		if op := l.Ops[s.Instruction]; op >= ram.Goto {
			target := l.place[s.Target]
			switch {
			case op >= ram.For:
			case e.Op == Insert && s.Target == e.At:
				target -= int(e.Labels >> min(arrivals, LabelBits-1) & 1)
				arrivals++
			case e.Op == Enclose && s.Target == e.At && (old < int(e.At) || old >= int(e.To)):
				target-- // from outside, a loop is entered at its for
			case e.Op == Enclose && s.Target == e.To && old >= int(e.At) && old < int(e.To):
				target-- // and from inside, its end is its endfor
			case e.Op == Exchange && e.Labels == 1:
				target = int(s.Target)
			case e.Op == Shift && e.Labels == 1:
				target = l.keepPlace(e, int(s.Target))
			}
			s.Target = uint16(target)
		}
		out = append(out, s)
	}
	return out
}

// locate finds where each old line is now, or the next that remains.
func (l *Editor) locate(lines int) {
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
func (l *Editor) keepPlace(e Edit, target int) int {
	if target == int(e.At) {
		return l.place[target+int(e.Count)]
	}
	if l.place[target] == int(e.To)+int(e.Count) {
		return int(e.To)
	}
	return l.place[target]
}
