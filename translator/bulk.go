package translator

import (
	"strings"

	"bfgp/internal/work/room"
	"bfgp/pointers"
)

// The functions here read the ground facts that make up nearly all of a large
// problem, without allocating. They know only the usual spellings. At anything
// else, a mistake included, they stop and leave that fact to the resolver.

// stuck is the offset that these functions return, and pass on, when they stop.
const stuck = 1<<31 - 1

// bulk reads as many facts as it can, and the comments between them.
func (r *problemReader) bulk(s *scanner) {
	for start := -1; !r.plain && s.peek() == '(' && s.pos != start; {
		start = s.pos
		if r.syntax == pddl {
			r.pddlFacts(s)
		} else {
			r.textFacts(s)
		}
	}
}

// after returns the offset after the byte c, which may follow spaces.
func after(text string, p int, c byte) int {
	for ; uint(p) < uint(len(text)); p++ {
		if text[p] == c {
			return p + 1
		} else if text[p] > ' ' {
			break
		}
	}
	return stuck
}

// lookUp reads a known name, which may follow spaces.
func (t *nameTable) lookUp(text string, p int) (id int32, end int) {
	p = skipSpaces(text, p)
	if p >= len(text) {
		return 0, stuck
	}
	key, end := scanKey(text, p)
	s := t.slot(key, text[p:end])
	if s.size == 0 {
		return 0, stuck
	}
	return s.id, end
}

// column is what the reader keeps for one parameter of one function.
type column struct {
	fits []bool // by type
	// The object of the last fact, which the next may well share, and its name with the
	// byte that ended it. If that is longer than eight bytes, or there is none, no text matches.
	object      pointers.ObjectID
	size        int
	bytes, mask uint64
	end         int // the offset after that name, unless the fact before had it too
}

func (c *column) forget() { c.bytes, c.mask = 1, 0 }

// arguments reads the objects of an atom of f into a new row, and its ")".
func (r *problemReader) arguments(text string, p int, f int32) (end int) {
	rows, columns := &r.facts[f], r.columns[f]
	for i := range columns {
		if r.syntax == pddl {
			p = skipSpaces(text, p)
		} else if i > 0 {
			p = after(text, p, ',')
		}
		c := &columns[i]
		if p < len(text)-8 && eightBytes(text, p)&c.mask == c.bytes {
			p += c.size
		} else {
			p = r.argument(text, p, c)
			c.end = p
		}
		rows.args = append(rows.args, c.object)
	}
	return after(text, p, ')')
}

// argument reads an object into a column.
func (r *problemReader) argument(text string, p int, c *column) (end int) {
	if p < len(text)-8 {
		eight := eightBytes(text, p)
		key, size := guessKey(eight)
		if size < 8 && nameBytes[text[p+size]] == 0 {
			if s := r.objectNames.short(key, size); s.size != 0 && c.fits[r.objects[s.id].Type] {
				c.object, c.size, c.mask = pointers.ObjectID(s.id), size, 1<<uint(8*(size+1))-1
				c.bytes = eight & c.mask
				return p + size
			}
		}
	}
	c.forget()
	id, end := r.objectNames.lookUp(text, p)
	if end == stuck || !c.fits[r.objects[id].Type] {
		return stuck
	}
	c.object = pointers.ObjectID(id)
	return end
}

// textObjects declares a run of name:type with new, ASCII names.
func (r *problemReader) textObjects(s *scanner) {
	text := s.file.Text
	var known refrain // the last ":type", and the byte that ended it
	known.forget()
	var typ int32
	for {
		start := skipSpaces(text, s.pos)
		key, colon := scanKey(text, start)
		name, end := text[start:colon], colon+known.size
		if colon > len(text)-longestRefrain || !known.opens(windowAt(text, colon)) {
			typ, end = r.types.lookUp(text, after(text, colon, ':'))
			if end >= len(text) || text[end] > ' ' {
				return
			}
			end++
			known.take(text, colon, end)
		}
		const highBits = 0x8080808080808080
		ascii := len(name) <= exactKey && key&highBits == 0 || isASCII(name)
		if !ascii || name == "" || name[0] < '0' && !(word{text: name}).isName() {
			return
		}
		added := r.objectNames.insert(key, name)
		if !added {
			return
		}
		r.objects = append(room.For(r.objects, 1), pointers.Object{Name: name, Type: pointers.TypeID(typ)})
		s.pos = end
		if next := skipSpaces(text, end); next < len(text) && nameBytes[text[next]] == 0 {
			s.accept(',')
			return
		}
	}
}

// safeDigits is how many digits cannot overflow.
const safeDigits = 18

// smallInteger reads a number too short to overflow, which may follow spaces.
func smallInteger(text string, p int) (value int64, end int) {
	p = skipSpaces(text, p)
	sign := int64(1)
	if p < len(text) && text[p] == '-' {
		sign, p = -1, p+1
	}
	for end = p; uint(end) < uint(len(text)) && text[end]-'0' <= 9; end++ {
		value = value*10 + int64(text[end]-'0')
	}
	if end == p || end-p > safeDigits {
		return 0, stuck
	}
	return sign * value, end
}

// smallDecimal is smallInteger for a number that may go on with a point and digits.
func smallDecimal(text string, start int) (number pointers.Decimal, end int) {
	number.Digits, end = smallInteger(text, start)
	if end >= len(text) || text[end] != '.' {
		return number, end
	}
	start = skipSpaces(text, start)
	sign := int64(1)
	if text[start] == '-' {
		sign, start = -1, start+1
	}
	for end++; end < len(text) && isDigit(text[end]); end++ {
		number.Digits = number.Digits*10 + sign*int64(text[end]-'0')
		number.Places++
	}
	if end-start-len(".") > safeDigits {
		return number, stuck
	}
	for number.Places > 0 && number.Digits%10 == 0 {
		number.Digits /= 10
		number.Places--
	}
	return number, end
}

// pddlFacts reads a run of (p a b), (not (p a b)) and (= (f a b) 3).
func (r *problemReader) pddlFacts(s *scanner) {
	text := s.file.Text
	for last := int32(-1); ; {
		start := after(text, s.pos, '(')
		kind, value, wrapped := pointers.Predicate, truthValue(true), false
		f, p := r.functions.lookUp(text, start)
		if p == stuck && start != stuck {
			switch rest := text[start:]; {
			case strings.HasPrefix(rest, "="):
				kind, p = pointers.Number, start+len("=")
			case len(rest) > len("not") && strings.EqualFold(rest[:len("not")], "not"):
				value, p = truthValue(false), start+len("not")
			}
			f, p = r.functions.lookUp(text, after(text, p, '('))
			wrapped = true
		}
		if p == stuck || r.domain.Functions[f].Kind != kind || r.refused[f] {
			return
		}
		p = r.arguments(text, p, f)
		if kind == pointers.Number {
			value, p = smallDecimal(text, p)
		}
		if wrapped {
			p = after(text, p, ')')
		}
		if p == stuck {
			r.facts[f].abandon()
			return
		}
		r.facts[f].endNumber(start-1, value)
		if f == last {
			p = r.readSeries(text, s.pos, p, f)
		}
		s.pos, last = p, f
	}
}

// textFacts reads a run of (f(a,b)=3).
func (r *problemReader) textFacts(s *scanner) {
	text := s.file.Text
	var head refrain // of a function that has come twice in a row
	for last := int32(-1); ; {
		start := after(text, s.pos, '(')
		f, p := r.functions.lookUp(text, start)
		p = after(text, p, '(')
		if p == stuck || r.refused[f] {
			return
		}
		indent, rows, kind := start-1-s.pos, &r.facts[f], r.domain.Functions[f].Kind
		if f == last {
			head.take(text, s.pos, p)
		}
		for {
			p = r.arguments(text, p, f)
			value := int64(1)
			if p <= len(text)-len("=1)") && text[p:p+len("=1)")] == "=1)" {
				p += len("=1)")
			} else {
				value, p = smallInteger(text, after(text, p, '='))
				p = after(text, p, ')')
			}
			fits := kind == pointers.Number || kind == pointers.Predicate && isBit(value)
			if p == stuck || !fits {
				rows.abandon()
				return
			}
			rows.end(s.pos+indent, value)
			if f != last {
				break
			}
			p = r.readSeries(text, s.pos, p, f)
			if p > len(text)-longestRefrain || !head.opens(windowAt(text, p)) {
				break
			}
			s.pos, p = p, p+head.size
		}
		s.pos, last = p, f
	}
}
