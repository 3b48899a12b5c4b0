package main

import (
	"cmp"
	"slices"
)

// vectorJob is a function from a list, which it may overwrite, to a number or a list.
type vectorJob struct {
	name string
	of   func(list []int) any
}

// vectorJobs is three sets of ten, on none of which the search was tuned. The
// first was chosen before the domain was written, and the others after.
func vectorJobs() []vectorJob {
	negative, odd := func(n int) bool { return n < 0 }, func(n int) bool { return n%2 != 0 }
	return []vectorJob{
		{"minimum", func(l []int) any { return slices.Min(l) }},
		{"running-maximum", func(l []int) any { return byIndex(l, func(i int) int { return slices.Max(l[:i+1]) }) }},
		{"squares", func(l []int) any { return byIndex(l, func(i int) int { return l[i] * l[i] }) }},
		{"count-negatives", func(l []int) any { return len(l) - len(slices.DeleteFunc(l, negative)) }},
		{"keep-evens", func(l []int) any { return slices.DeleteFunc(l, odd) }},
		{"rotate-right", func(l []int) any { return slices.Concat(l[len(l)-1:], l[:len(l)-1]) }},
		{"remove-duplicates", func(l []int) any {
			var first []int
			for _, n := range l {
				if !slices.Contains(first, n) {
					first = append(first, n)
				}
			}
			return first
		}},
		{"swap-pairs", func(l []int) any { return byIndex(l, func(i int) int { return l[min(i^1, len(l)-1)] }) }},
		{"sum-of-positives", func(l []int) any { return total(slices.DeleteFunc(l, negative)) }},
		{"index-of-maximum", func(l []int) any { return slices.Index(l, slices.Max(l)) }},

		{"sort-descending", func(l []int) any { return backward(ascending(l)) }},
		{"maximum-in-a-list", func(l []int) any { return []int{slices.Max(l)} }},
		{"suffix-sums", func(l []int) any { return byIndex(l, func(i int) int { return total(l[i:]) }) }},
		{"second-largest", func(l []int) any { return ascending(l)[max(len(l)-2, 0)] }},
		{"count-ascents", func(l []int) any {
			return total(byIndex(l[1:], func(i int) int { return max(cmp.Compare(l[i+1], l[i]), 0) }))
		}},
		{"sorted-distinct", func(l []int) any { return slices.Compact(ascending(l)) }},
		{"negatives-first", func(l []int) any {
			slices.SortStableFunc(l, func(a, b int) int { return min(cmp.Compare(a, 0), 0) - min(cmp.Compare(b, 0), 0) })
			return l
		}},
		{"alternating-sum", func(l []int) any { return total(byIndex(l, func(i int) int { return l[i] * (1 - i%2*2) })) }},
		{"keep-above-first", func(l []int) any { return slices.DeleteFunc(l[1:], func(n int) bool { return n <= l[0] }) }},
		{"neighbour-sums", func(l []int) any { return byIndex(l[1:], func(i int) int { return l[i] + l[i+1] }) }},

		{"negate", func(l []int) any { return byIndex(l, func(i int) int { return -l[i] }) }},
		{"sum-of-magnitudes", func(l []int) any { return total(byIndex(l, func(i int) int { return max(l[i], -l[i]) })) }},
		{"rotate-left", func(l []int) any { return append(l[1:], l[0]) }},
		{"append-total", func(l []int) any { return append(l, total(l)) }},
		{"times-index", func(l []int) any { return byIndex(l, func(i int) int { return l[i] * i }) }},
		{"mirror", func(l []int) any { return append(l, backward(l)...) }},
		{"signs", func(l []int) any { return byIndex(l, func(i int) int { return cmp.Compare(l[i], 0) }) }},
		{"count-distinct", func(l []int) any { return len(slices.Compact(ascending(l))) }},
		{"drop-last", func(l []int) any { return l[:len(l)-1] }},
		{"before-first-negative", func(l []int) any { return l[:slices.IndexFunc(append(l, -1), negative)] }},
	}
}

func byIndex(list []int, at func(i int) int) []int {
	out := make([]int, len(list))
	for i := range out {
		out[i] = at(i)
	}
	return out
}

func total(list []int) (sum int) {
	for _, n := range list {
		sum += n
	}
	return sum
}

// ascending is never nil, which JSON would write as null.
func ascending(list []int) []int {
	sorted := append([]int{}, list...)
	slices.Sort(sorted)
	return sorted
}

func backward(list []int) []int { return byIndex(list, func(i int) int { return list[len(list)-1-i] }) }
