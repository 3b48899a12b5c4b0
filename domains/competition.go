package domains

import "math"

// The generators here are of domains known from the planning competitions.

func gripper(b *builder, n int) {
	rooms := b.named("room", "rooma", "roomb")
	b.holds("at_robby", rooms[0])
	for _, hand := range b.named("gripper", "left", "right") {
		b.holds("free", hand)
	}
	at, wanted := b.initially("at"), b.finally("at")
	for _, ball := range b.numbered("ball", "b", n) {
		at.Append(1, ball, rooms[0])
		wanted.Append(1, ball, rooms[1])
	}
}

// blocksOnTable stacks the blocks in a random order: in one tower for an odd
// size, in towers of about four otherwise.
func blocksOnTable(b *builder, n int) {
	blocks := b.numbered("object", "b", n)
	for _, block := range blocks {
		b.wants("ontable", block)
	}
	b.rng.Shuffle(n, func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	b.holds("handempty")
	b.holds("ontable", blocks[0])
	for i := 1; i < n; i++ {
		if i > 1 && n%2 == 0 && b.chance(4) {
			b.holds("clear", blocks[i-1])
			b.holds("ontable", blocks[i])
		} else {
			b.holds("on", blocks[i], blocks[i-1])
		}
	}
	b.holds("clear", blocks[n-1])
}

// miconic has 2√n floors, since every pair of them takes a fact.
func miconic(b *builder, n int) {
	floors := b.numbered("floor", "floor", int(2*math.Sqrt(float64(n))))
	for i, upper := range floors {
		for _, lower := range floors[:i] {
			b.holds("above", upper, lower)
		}
	}
	b.holds("lift_at", b.oneOf(floors))
	for _, passenger := range b.numbered("passenger", "pass", n) {
		origin, destination := b.twoOf(floors)
		b.holds("origin", passenger, origin)
		b.holds("destin", passenger, destination)
		b.wants("served", passenger)
	}
}

func spanner(b *builder, n int) {
	path := b.numbered("location", "location", 2+n/2)
	b.chain("link", path)
	b.holds("atm", b.named("man", "bob")[0], path[0])
	for _, tool := range b.numbered("spanner", "spanner", n) {
		b.holds("ats", tool, b.oneOf(path))
		b.holds("usable", tool)
	}
	for _, nut := range b.numbered("nut", "nut", n) {
		b.holds("atn", nut, path[len(path)-1])
		b.holds("loose", nut)
		b.wants("tightened", nut)
	}
}

func satellite(b *builder, n int) {
	crafts := b.numbered("satellite", "satellite", 1+n/4)
	cameras := b.numbered("instrument", "instrument", 2+n/2)
	modes := b.numbered("mode", "mode", len(cameras))
	ways := b.numbered("direction", "direction", n+1)
	for _, craft := range crafts {
		b.holds("power_avail", craft)
		b.holds("pointing", craft, b.oneOf(ways))
	}
	// Dealing the modes out first leaves none of them unsupported.
	for i, m := range b.rng.Perm(len(modes)) {
		b.holds("on_board", cameras[i], b.oneOf(crafts))
		b.holds("calibration_target", cameras[i], b.oneOf(ways))
		b.holds("supports", cameras[i], modes[m])
		if second := b.oneOf(modes); second != modes[m] && b.chance(2) {
			b.holds("supports", cameras[i], second)
		}
	}
	// Most directions are wanted in one mode, some in two and some in none.
	order := b.rng.Perm(len(ways))
	for wanted := 0; wanted < n; order = order[1:] {
		one, other := b.twoOf(modes)
		b.wants("have_image", ways[order[0]], one)
		wanted++
		if wanted < n && b.chance(4) {
			b.wants("have_image", ways[order[0]], other)
			wanted++
		}
	}
}
