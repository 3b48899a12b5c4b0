package translator

import "encoding/binary"

// refrain is a piece of text that is likely to come again, such as the start of
// the last fact. It is compared by words, without a call.
type refrain struct {
	size        int
	words, mask [longestRefrain / 8]uint64
}

const longestRefrain = 32

// eightBytes reads them as one number, the first lowest.
func eightBytes(text string, p int) uint64 { return binary.LittleEndian.Uint64([]byte(text[p : p+8])) }

// forget makes a refrain that comes nowhere.
func (r *refrain) forget() { r.words[0], r.mask[0] = 1, 0 }

// take makes a refrain of the text from start to end, or forgets it if that is too long.
func (r *refrain) take(text string, start, end int) {
	r.size = end - start
	if r.size > longestRefrain || len(text)-start < longestRefrain {
		r.forget()
		return
	}
	for i := range r.words {
		r.mask[i] = 1<<uint(8*max(r.size-8*i, 0)) - 1
		r.words[i] = eightBytes(text, start+8*i) & r.mask[i]
	}
}

// window is the text from some offset, as far as a refrain can reach.
type window [longestRefrain]byte

// windowAt needs an offset that is not too near the end.
func windowAt(text string, p int) *window { return (*window)([]byte(text[p : p+longestRefrain])) }

// opens reports whether a window starts with the refrain.
func (r *refrain) opens(w *window) bool {
	return binary.LittleEndian.Uint64(w[0:])&r.mask[0] == r.words[0] && binary.LittleEndian.Uint64(w[8:])&r.mask[1] == r.words[1] &&
		binary.LittleEndian.Uint64(w[16:])&r.mask[2] == r.words[2] && binary.LittleEndian.Uint64(w[24:])&r.mask[3] == r.words[3]
}
