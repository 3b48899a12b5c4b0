package ram

import "math/bits"

// Prepared reports whether some atom for which the goal wants no value has changed
// since the start, as when a load has been picked up. Unmet does not show such progress.
func (m *Machine) Prepared() bool { return m.mark.drift+m.drift(m.mark.trail) != 0 }

// drift is a checksum of the changes to those atoms since the last mark, which left the trail
// at the given length. Sums over successive marks cancel when every change has been taken back.
func (s *store) drift(length int) (sum uint64) {
	for i := length; i < len(s.trail); i++ {
		if c := &s.trail[i]; s.notes[c.cell].goal == 0 {
			weight := uint64(c.cell+1) * golden
			sum += (weight ^ weight>>29 | 1) * (lowered(s.values[c.cell]) - lowered(c.old))
		}
	}
	return sum
}

// lowered brings a value's top bit down. That bit alone tells undefined from 0, and two of it would cancel.
func lowered(value int64) uint64 { return bits.RotateLeft64(uint64(value), 1) }
