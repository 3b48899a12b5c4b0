package classical

import (
	"math"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// novelty ranks a state by the smallest set of atoms that it is the first to make true, among
// the states with the same h and as many goals unmet (Lipovetzky and Geffner, AAAI 2017).
// It is approximate: sets are bits in a hash table, and a pair counts only if the latest step wrote to one of its atoms.
type novelty struct {
	state *state.State
	seen  []uint64
	bits  int      // the logarithm of how many seen has
	noted int      // sets in it
	atoms []uint64 // scratch: hashes
	work  int64
}

func newNovelty(s *state.State) *novelty {
	return &novelty{state: s, seen: make([]uint64, 1<<leastNoveltyBits/64), bits: leastNoveltyBits}
}

// makeRoom starts afresh with a larger table once mistakes are likely. Some states are then novel twice, which does no harm.
func (n *novelty) makeRoom() {
	const fullness, growth = 8, 4
	if n.bits < mostNoveltyBits && n.noted > 1<<n.bits/fullness {
		n.bits += growth
		n.seen, n.noted = make([]uint64, 1<<n.bits/64), 0
	}
}

// width is 1 for a state with a new atom, 2 for one with a new pair, and else 3.
func (n *novelty) width(h float64, unmet int) int {
	n.makeRoom()
	class := explore.Key{}.Mix(math.Float64bits(h)).Mix(uint64(unmet))
	hash := func(f pointers.FuncID, args []int) uint64 {
		key := class.Mix(uint64(f))
		for _, o := range args {
			key = key.Mix(uint64(o))
		}
		return key[0]
	}
	d, width := n.state.Instance.Domain, 3
	n.atoms = n.atoms[:0]
	for f := range pointers.FuncID(len(d.Functions)) {
		if r := n.state.Relation(f); r != nil && !d.Static(f) {
			r.Each(func(args []int) { n.atoms = append(n.atoms, hash(f, args)) })
		}
	}
	for _, atom := range n.atoms {
		if n.isNew(atom) {
			width = 1
		}
	}
	n.work += workPerAtom * int64(len(n.atoms))
	if n.state.Depth() == 0 || len(n.atoms) > mostAtomsForPairs {
		return width
	}
	n.state.Touched(true, func(f pointers.FuncID, args []int) {
		if r := n.state.Relation(f); r == nil || !r.Holds(args) {
			return
		}
		added := hash(f, args)
		for _, atom := range n.atoms {
			if n.isNew(atom + added) {
				width = min(width, 2)
			}
		}
		n.work += workPerPair * int64(len(n.atoms))
	})
	return width
}

// isNew notes a set, and reports whether it had not been.
func (n *novelty) isNew(hash uint64) bool {
	bit := hash >> (64 - n.bits)
	word, mask := &n.seen[bit/64], uint64(1)<<(bit%64)
	if *word&mask != 0 {
		return false
	}
	*word |= mask
	n.noted++
	return true
}

// rank implements explore.Advice.Novelty: by width, then by unmet goals, then by h.
func (n *novelty) rank(h float64) (first, second float64) {
	unmet := n.state.Unmet()
	return float64(int64(n.width(h, unmet))<<32 + int64(unmet)), h
}
