package translator

import (
	"math/bits"

	"bfgp/pointers"
)

// A series is a run of facts that a generator wrote in one loop: they are spelled alike, but for
// one argument that counts through the objects, and for a whole value. To compare each with the
// first is several times quicker than to parse it, in either syntax.
type series struct {
	before, after refrain // the text around the argument, up to the value if that varies
	valued        bool    // digits and ")" follow
	value         int64   // if not
	indent        int
	id, step      int
	fits          []bool
}

// readSeries reads the facts that go on from the last two of a function, and returns
// their end. The last, with the spaces before it, is the text from start to end.
func (r *problemReader) readSeries(text string, start, end int, f int32) int {
	rows := &r.facts[f]
	column, step, counts := rows.lastStep()
	if !counts {
		return end
	}
	c, last := &r.columns[f][column], len(rows.values)-1
	s := series{
		valued: r.domain.Functions[f].Kind == pointers.Number, value: rows.values[last],
		indent: int(rows.at[last]) - start, id: int(c.object), step: int(step), fits: c.fits,
	}
	if !s.cut(text, start, end, r.objects[c.object].Name, c.end) {
		return end
	}
	for {
		rows.grow()
		values := rows.values[len(rows.values):cap(rows.values)]
		var n int
		n, end = r.follow(&s, text, end, values, rows.at[len(rows.at):cap(rows.at)])
		rows.countOn(n, column, step)
		if n < len(values) {
			return end
		}
	}
}

// cut takes the refrains from a fact in which a name has just been read, unless it is spelled unusually.
func (s *series) cut(text string, start, end int, name string, nameEnd int) bool {
	if nameEnd-len(name) < start || text[nameEnd-len(name):nameEnd] != name {
		return false
	}
	if s.valued {
		end--
		for isDigit(text[end-1]) {
			end--
		}
		if !isDigit(text[end]) || text[end-1] == '.' || text[end-1] == '-' {
			return false
		}
	}
	s.before.take(text, start, nameEnd-len(name))
	s.after.take(text, nameEnd, end)
	return true
}

// follow reads the values and offsets of facts from an offset on, while they are of the series and there is room.
func (r *problemReader) follow(s *series, text string, p int, values []int64, at []int32) (n, end int) {
	for ; n < len(values); n++ {
		id := s.id + s.step
		if uint(id) >= uint(len(r.objects)) {
			break
		}
		o := &r.objects[id]
		size := len(o.Name)
		name := p + s.before.size
		if name+size > len(text)-2*longestRefrain || !s.fits[o.Type] || !s.before.opens(windowAt(text, p)) {
			break
		}
		if size <= exactKey {
			if bits.ReverseBytes64(eightBytes(text, name))>>(uint(64-8*size)&63) != r.objectNames.keys[id] {
				break
			}
		} else if text[name:name+size] != o.Name {
			break
		}
		if !s.after.opens(windowAt(text, name+size)) {
			break
		}
		next, value := name+size+s.after.size, s.value
		if s.valued {
			var digits int
			value, digits = closedDigits(windowAt(text, next))
			if digits == 0 {
				break
			}
			next += digits + len(")")
		}
		values[n], at[n] = value, int32(p+s.indent)
		p, s.id = next, id
	}
	return n, p
}

// closedDigits reads a few digits, and counts them only if ")" follows.
func closedDigits(w *window) (value int64, digits int) {
	for ; digits < safeDigits && w[digits]-'0' <= 9; digits++ {
		value = value*10 + int64(w[digits]-'0')
	}
	if w[digits] != ')' {
		return 0, 0
	}
	return value, digits
}
