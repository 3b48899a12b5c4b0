package translator

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"bfgp/internal/work/room"
)

// nameTable numbers names in the order they are added, whatever their case. It
// is an open hash table because a Go map would need each name copied to lower
// case first, and looking up names is most of the work of reading a problem.
type nameTable struct {
	names []string // as compared: see folded
	keys  []uint64 // beside names
	slots []nameSlot
	shift uint8
}

type nameSlot struct {
	key  uint64
	size int32 // of the name; 0 marks a free slot
	id   int32
}

const (
	exactKey = 8                  // the key of a name of up to so many bytes is those bytes
	spread   = 0x9E3779B97F4A7C15 // 2⁶⁴ divided by the golden ratio
)

// reset empties the table, with room for n names.
func (t *nameTable) reset(n int) {
	width := bits.Len(uint(2*n + 7))
	t.slots = room.Zeroed(t.slots, 1<<width)
	clear(t.names)
	t.names, t.keys, t.shift = t.names[:0], t.keys[:0], uint8(64-width)
}

// scanKey reads the name that starts at text[p], and returns its key and its end.
func scanKey(text string, p int) (key uint64, end int) {
	for ; uint(p) < uint(len(text)); p++ {
		c := nameBytes[text[p]]
		if c == 0 {
			break
		}
		key = key<<8 + uint64(c) + key>>56*spread
	}
	return key, p
}

// guessKey is scanKey for a short name in lower case, at the start of eight bytes. It
// takes the name to end at a space, a parenthesis or a comma, which are all below "-".
func guessKey(eight uint64) (key uint64, size int) {
	const ones = 0x0101010101010101
	below := (eight - '-'*ones) &^ eight & (0x80 * ones) // exact up to the first such byte
	size = bits.TrailingZeros64(below) / 8
	return bits.ReverseBytes64(eight) >> uint(64-8*size), size
}

func (t *nameTable) home(key uint64) int { return int(key * spread >> (t.shift & 63)) }

// short is slot for a name whose key is exact. It needs no call.
func (t *nameTable) short(key uint64, size int) *nameSlot {
	for i := t.home(key); ; i = (i + 1) & (len(t.slots) - 1) {
		if s := &t.slots[i]; s.key == key && int(s.size) == size || s.size == 0 {
			return s
		}
	}
}

// slot returns the slot that holds a name, or the free one where it belongs.
func (t *nameTable) slot(key uint64, name string) *nameSlot {
	for i := t.home(key); ; i = (i + 1) & (len(t.slots) - 1) {
		s := &t.slots[i]
		if s.size == 0 || s.key == key && int(s.size) == len(name) &&
			(len(name) <= exactKey || t.names[s.id] == name || strings.EqualFold(t.names[s.id], name)) {
			return s
		}
	}
}

// folded lowers the case of a name that is not ASCII; keys do it for the rest.
func folded(name string) string {
	if !isASCII(name) && utf8.ValidString(name) {
		return strings.ToLower(name)
	}
	return name
}

func isASCII(name string) bool {
	var all byte
	for i := range len(name) {
		all |= name[i]
	}
	return all < utf8.RuneSelf
}

func (t *nameTable) find(name string) (id int32, found bool) {
	if len(t.slots) == 0 {
		return 0, false
	}
	name = folded(name)
	key, _ := scanKey(name, 0)
	s := t.slot(key, name)
	return s.id, s.size != 0
}

func (t *nameTable) has(name string) bool {
	_, found := t.find(name)
	return found
}

// add returns the number of a name, and whether the name is new.
func (t *nameTable) add(name string) (id int32, added bool) {
	name = folded(name)
	key, _ := scanKey(name, 0)
	added = t.insert(key, name)
	if added {
		return int32(len(t.names) - 1), true
	}
	return t.slot(key, name).id, false
}

// insert adds a folded name, unless it is there.
func (t *nameTable) insert(key uint64, name string) (added bool) {
	if 2*len(t.names) >= len(t.slots) {
		t.grow()
	}
	s := t.short(key, len(name))
	if s.size != 0 {
		s = t.slot(key, name)
		if s.size != 0 {
			return false
		}
	}
	*s = nameSlot{key, int32(len(name)), int32(len(t.names))}
	t.names, t.keys = append(room.For(t.names, 1), name), append(room.For(t.keys, 1), key)
	return true
}

func (t *nameTable) grow() {
	old, names, keys := t.slots, t.names, t.keys
	*t = nameTable{}
	t.reset(len(names))
	t.names, t.keys = names, keys
	for _, s := range old {
		if s.size != 0 {
			*t.slot(s.key, names[s.id]) = s
		}
	}
}

func tableOf(names []string) nameTable {
	var t nameTable
	t.reset(len(names))
	for _, name := range names {
		t.add(name)
	}
	return t
}
