package pool

// Deal returns hand number index, from 1, of count hands. Items are dealt round like
// cards, so that neighbours, which tend to be alike in size, go to different hands.
func Deal[T any](items []T, index, count int) (hand []T) {
	if count <= 1 {
		return items
	}
	for i := index - 1; i < len(items); i += count {
		hand = append(hand, items[i])
	}
	return hand
}
