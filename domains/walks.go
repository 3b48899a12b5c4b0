package domains

import "bfgp/pointers"

// trip draws different places to start and to end at. Two turns in four cross
// the whole line, one each way; the others go one each way between any places.
func (b *builder) trip(line []pointers.ObjectID, turn int) (start, end pointers.ObjectID) {
	one, other := b.twoOf(line)
	if turn%4 < 2 {
		one, other = line[0], line[len(line)-1]
	}
	if turn%2 == 0 {
		return min(one, other), max(one, other)
	}
	return max(one, other), min(one, other)
}

func corridor(b *builder, n int) {
	places := b.numbered("object", "l", n)
	b.chain("adjacent", places)
	start, end := b.trip(places, n)
	b.holds("at", start)
	b.holds("goal_at", end)
	b.wants("at", end)
}

func (b *builder) square(n int) (rows, columns []pointers.ObjectID) {
	rows, columns = b.numbered("row", "r", n), b.numbered("column", "c", n)
	b.chain("adjacent_rows", rows)
	b.chain("adjacent_columns", columns)
	return rows, columns
}

func grid(b *builder, n int) {
	rows, columns := b.square(n)
	start, end := b.trip(rows, n)
	b.holds("at_row", start)
	b.holds("goal_row", end)
	b.wants("at_row", end)

	// Turning at half the pace pairs each direction with each of the rows'.
	start, end = b.trip(columns, n/2)
	if n%5 == 0 {
		start = end
	}
	b.holds("at_column", start)
	b.holds("goal_column", end)
	b.wants("at_column", end)
}

func visitAll(b *builder, n int) {
	rows, columns := b.square(n)
	b.holds("at_row", rows[0])
	b.holds("at_column", columns[0])
	b.holds("visited", rows[0], columns[0])
	for _, row := range rows {
		for _, column := range columns {
			b.wants("visited", row, column)
		}
	}
}
