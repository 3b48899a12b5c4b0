package domains

import "bfgp/pointers"

func michalskiTrains(b *builder, n int) {
	shapes := b.named("shape", "ellipse", "hexagon", "rectangle", "u_shaped", "triangle", "circle")
	counts := b.named("inumber", "n1", "n2", "n3")
	for i, more := range counts {
		for _, less := range counts[:i] {
			b.holds("greater", more, less)
		}
	}
	lengths, total := make([]int, n), 0
	for i := range lengths {
		lengths[i] = 2 + b.rng.IntN(3)
		total += lengths[i]
	}
	trains, yard := b.numbered("train", "t", n), b.numbered("car", "c", total)
	// Half go east, and a train's place in the list does not tell which.
	for i, rank := range b.rng.Perm(n) {
		cars := yard[:lengths[i]]
		yard = yard[lengths[i]:]
		b.couple(trains[i], cars, rank%2 == 0)
		for _, car := range cars {
			b.decorate(car, shapes, counts)
		}
	}
}

// couple makes a train whose cars' lengths and roofs send it east or west.
func (b *builder) couple(train pointers.ObjectID, cars []pointers.ObjectID, east bool) {
	type build struct{ length, roof string }
	others := []build{{"short", "open"}, {"long", "closed"}, {"long", "open"}}
	b.holds("in_front_1", train, cars[0])
	b.chain("in_front_n", cars)
	telling := b.oneOf(cars)
	for _, car := range cars {
		kind := others[b.rng.IntN(len(others))]
		if east && car == telling {
			kind = build{"short", "closed"}
		}
		b.holds("has_car", train, car)
		b.holds(kind.length, car)
		b.holds(kind.roof, car)
	}
	if east {
		b.wants("eastbound", train)
	} else {
		b.wants("westbound", train)
	}
}

// decorate gives a car the features that say nothing about its direction.
func (b *builder) decorate(car pointers.ObjectID, shapes, counts []pointers.ObjectID) {
	b.holds("c_shape", car, b.oneOf(shapes))
	b.holds("load", car, b.oneOf(shapes), b.oneOf(counts))
	b.holds("wheels", car, b.oneOf(counts[1:]))
	for _, feature := range []string{"double", "jagged"} {
		if b.chance(8) {
			b.holds(feature, car)
		}
	}
}
