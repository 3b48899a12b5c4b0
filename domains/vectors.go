package domains

import (
	"slices"

	"bfgp/pointers"
)

// vector declares a cell for each number, holding that number.
func (b *builder) vector(numbers []int64) []pointers.ObjectID {
	cells := b.numbered("object", "p", len(numbers))
	fill(b.initially("vector"), cells, numbers)
	return cells
}

// transform asks for one vector to be turned into another.
func (b *builder) transform(from, to []int64) {
	fill(b.finally("vector"), b.vector(from), to)
}

func fill(facts *pointers.Facts, cells []pointers.ObjectID, numbers []int64) {
	for i, cell := range cells {
		facts.Append(numbers[i], cell)
	}
}

func (b *builder) numbers(n, below int) []int64 {
	numbers := make([]int64, n)
	for i := range numbers {
		numbers[i] = b.rng.Int64N(int64(below))
	}
	return numbers
}

// ceiling bounds the numbers of a vector of n cells: two digits are easy to
// read, and a long vector still has many different ones.
func ceiling(n int) int { return max(100, n) }

func fibonacci(b *builder, n int) {
	from, to := make([]int64, n+1), make([]int64, n+1)
	from[1], to[1] = 1, 1
	for i := 2; i <= n; i++ {
		to[i] = to[i-1] + to[i-2]
	}
	b.transform(from, to)
}

func triangularSum(b *builder, n int) {
	from, to := make([]int64, n+1), make([]int64, n+1)
	for i := 1; i <= n; i++ {
		from[i], to[i] = int64(i), to[i-1]+int64(i)
	}
	b.transform(from, to)
}

func sieve(b *builder, n int) {
	from := slices.Repeat([]int64{1}, n)
	to := slices.Clone(from)
	for i := 2; i*i < n; i++ {
		for multiple := i * i; to[i] == 1 && multiple < n; multiple += i {
			to[multiple] = 0
		}
	}
	b.transform(from, to)
}

// reverse uses different numbers, so that only the right permutation passes.
func reverse(b *builder, n int) {
	from := make([]int64, n)
	for i, number := range b.rng.Perm(ceiling(n))[:n] {
		from[i] = int64(number)
	}
	to := slices.Clone(from)
	slices.Reverse(to)
	b.transform(from, to)
}

func sorting(b *builder, n int) {
	var from []int64
	for slices.IsSorted(from) {
		from = b.numbers(n, ceiling(n))
		if n%3 == 0 {
			// Some programs swap equal numbers for ever.
			from[n-1] = from[b.rng.IntN(n-1)]
		}
	}
	b.transform(from, slices.Sorted(slices.Values(from)))
}

// selectSmallest makes the minimum unique, so that any rule for ties passes.
func selectSmallest(b *builder, n int) {
	numbers := b.numbers(n, ceiling(n)-1)
	least := slices.Min(numbers)
	for i := range numbers {
		numbers[i]++
	}
	place := b.rng.IntN(n)
	switch n % 4 {
	case 0:
		place = 0
	case 1:
		place = n - 1
	}
	numbers[place] = least
	for i, cell := range b.vector(numbers) {
		if i == place {
			b.wants("selected", cell)
		} else {
			b.finally("selected").Append(0, cell)
		}
	}
}

func find(b *builder, n int) {
	numbers := b.numbers(n, 2+min(n/4, 8))
	target := numbers[b.rng.IntN(n)]
	switch n % 4 {
	case 0:
		target = numbers[0]
	case 1:
		target = numbers[n-1]
	}
	var count int64
	for _, number := range numbers {
		if number == target {
			count++
		}
	}
	b.vector(numbers)
	b.initially("target").Append(target)
	b.initially("counter").Append(0)
	b.finally("counter").Append(count)
}
