package translator

import (
	"strings"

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
	p = skipSpaces(text, p)
	if p < len(text) && text[p] == c {
		return p + 1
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

// arguments reads the objects of an atom of f into a new row, and its ")".
func (r *problemReader) arguments(text string, p int, f int32) (end int) {
	rows, types := &r.facts[f], len(r.domain.Types)
	for i, param := range r.domain.Functions[f].Params {
		if i > 0 && r.syntax == bfgpText {
			p = after(text, p, ',')
		}
		p = skipSpaces(text, p)
		if p >= len(text) {
			return stuck
		}
		key, end := scanKey(text, p)
		s := r.objectNames.first(key)
		if !s.holdsShort(key, end-p) {
			s = r.objectNames.slot(key, text[p:end])
		}
		p = end
		if s.size == 0 || !r.fits[int(param)*types+int(r.objects[s.id].Type)] {
			return stuck
		}
		rows.args = append(rows.args, pointers.ObjectID(s.id))
	}
	return after(text, p, ')')
}

// textObjects declares a run of name:type with new, ASCII names.
func (r *problemReader) textObjects(s *scanner) {
	text := s.file.Text
	var known string // the last ":type", and the byte that ended it
	var typ int32
	for {
		start := skipSpaces(text, s.pos)
		key, colon := scanKey(text, start)
		name := text[start:colon]
		if known == "" || !strings.HasPrefix(text[colon:], known) {
			end := after(text, colon, ':')
			typ, end = r.types.lookUp(text, end)
			if end >= len(text) || text[end] > ' ' {
				return
			}
			known = text[colon : end+1]
		}
		if !isASCII(name) || !(word{text: name}).isName() {
			return
		}
		added := r.objectNames.insert(key, name)
		if !added {
			return
		}
		r.objects = append(r.objects, pointers.Object{Name: name, Type: pointers.TypeID(typ)})
		s.pos = colon + len(known)
		if next := skipSpaces(text, s.pos); next < len(text) && nameBytes[text[next]] == 0 {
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
	for end = p; end < len(text) && isDigit(text[end]); end++ {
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
	for {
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
		s.pos = p
	}
}

// textFacts reads a run of (f(a,b)=3).
func (r *problemReader) textFacts(s *scanner) {
	text := s.file.Text
	var f int32
	var head string // "f(" of the last fact, which the next is likely to share
	for {
		start := after(text, s.pos, '(')
		if start == stuck {
			return
		}
		p := start + len(head)
		if head == "" || p > len(text) || text[start:p] != head {
			f, p = r.functions.lookUp(text, start)
			p = after(text, p, '(')
			if p == stuck {
				return
			}
			head = text[start:p]
		}
		p = r.arguments(text, p, f)
		value, p := smallInteger(text, after(text, p, '='))
		p = after(text, p, ')')
		kind := r.domain.Functions[f].Kind
		fits := kind == pointers.Number || kind == pointers.Predicate && isBit(value)
		if p == stuck || !fits || r.refused[f] {
			r.facts[f].abandon()
			return
		}
		r.facts[f].end(start-1, value)
		s.pos = p
	}
}
