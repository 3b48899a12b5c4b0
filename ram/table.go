package ram

import (
	"math/bits"

	"bfgp/internal/work/room"
)

// golden is 2⁶⁴ divided by the golden ratio. A product with it spreads neighbouring numbers apart.
const golden = 0x9E3779B97F4A7C15

// table maps addresses to small numbers by open addressing. It is several times
// quicker than a Go map to fill and to empty, which happens once an instance.
type table struct {
	slots []tableSlot
	shift uint
	used  int
}

type tableSlot struct {
	key   int // the address plus one, so that 0 is a free slot
	value int
}

// reset empties the table and makes room for n keys.
func (t *table) reset(n int) {
	width := bits.Len(uint(n+n/2) | 7)
	t.slots = room.Zeroed(t.slots, 1<<width)
	t.shift, t.used = uint(64-width), 0
}

func (t *table) slot(address int) *tableSlot {
	for i := uint64(address) * golden >> t.shift; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.key == address+1 || s.key == 0 {
			return s
		}
	}
}

func (t *table) get(address int) (int, bool) {
	s := t.slot(address)
	return s.value, s.key != 0
}

// intern returns the address's value, giving it the value next if it is new.
func (t *table) intern(address, next int) int {
	s := t.slot(address)
	if s.key != 0 {
		return s.value
	}
	*s = tableSlot{address + 1, next}
	if t.used++; t.used > len(t.slots)*3/4 {
		old, used := t.slots, t.used
		t.slots = nil
		t.reset(used)
		t.used = used
		for _, s := range old {
			if s.key != 0 {
				*t.slot(s.key - 1) = s
			}
		}
	}
	return next
}
