package main

import (
	"cmp"
	"slices"
)

// classroomJob is an exercise of a first course, with the numbers on which it is instructive.
type classroomJob struct {
	name                string
	low, high, shortest int
	argument            bool // it has a second one, k, drawn like the numbers
	of                  func(list []int, k int) any
}

// practiceJobs are the jobs on which the search in stages was developed.
func practiceJobs() []classroomJob {
	return []classroomJob{
		{"second-largest", -30, 30, 2, false, func(l []int, _ int) any { return ascending(l)[len(l)-2] }},
		{"sorted-distinct", -4, 6, 0, false, func(l []int, _ int) any { return slices.Compact(ascending(l)) }},
		{"first-occurrences", -4, 6, 0, false, func(l []int, _ int) any { return where(l, func(i int) bool { return slices.Index(l, l[i]) == i }) }},
		{"negatives-first", -9, 9, 0, false, func(l []int, _ int) any { return frontFirst(l, func(i int) bool { return l[i] < 0 }) }},
		{"neighbour-sums", -20, 20, 1, false, func(l []int, _ int) any { return byIndex(l[1:], func(i int) int { return l[i] + l[i+1] }) }},
		{"signs", -5, 5, 0, false, func(l []int, _ int) any { return byIndex(l, func(i int) int { return cmp.Compare(l[i], 0) }) }},
		{"count-distinct", -4, 6, 0, false, func(l []int, _ int) any { return len(slices.Compact(ascending(l))) }},
		{"best-stretch", -20, 20, 0, false, func(l []int, _ int) any { return bestStretch(l, total) }},
		{"mean-rounded-down", 0, 40, 1, false, func(l []int, _ int) any { return total(l) / len(l) }},
		{"over-fifty", 40, 60, 0, false, func(l []int, _ int) any { return where(l, func(i int) bool { return l[i] > 50 }) }},
		{"spread", -30, 30, 1, false, func(l []int, _ int) any { return slices.Max(l) - slices.Min(l) }},
		{"running-maximum", -30, 30, 0, false, func(l []int, _ int) any { return byIndex(l, func(i int) int { return slices.Max(l[:i+1]) }) }},
		{"longest-run", 0, 1, 1, false, func(l []int, _ int) any { return longestChain(l, func(a, b int) bool { return a == b }) }},
		{"multiples-of-three", 0, 30, 0, false, func(l []int, _ int) any { return where(l, func(i int) bool { return l[i]%3 == 0 }) }},
		{"sum-of-two-largest", -30, 30, 2, false, func(l []int, _ int) any { return total(ascending(l)[len(l)-2:]) }},
		{"sorted-squares", -9, 9, 0, false, func(l []int, _ int) any { return ascending(byIndex(l, func(i int) int { return l[i] * l[i] })) }},
		{"before-first-zero", -2, 3, 0, false, func(l []int, _ int) any { return l[:slices.Index(append(l, 0), 0)] }},
		{"gap-to-maximum", -30, 30, 1, false, func(l []int, _ int) any { return byIndex(l, func(i int) int { return slices.Max(l) - l[i] }) }},
		{"ranks", -30, 30, 0, false, func(l []int, _ int) any {
			return byIndex(l, func(i int) int { return slices.Index(ascending(l), l[i]) })
		}},
		{"double-plus-five", -20, 20, 0, false, func(l []int, _ int) any { return byIndex(l, func(i int) int { return 2*l[i] + 5 }) }},
		{"count-rises", -9, 9, 0, false, func(l []int, _ int) any { return len(where(l, func(i int) bool { return i > 0 && l[i-1] < l[i] })) }},
		{"without-k", 0, 4, 0, true, func(l []int, k int) any { return where(l, func(i int) bool { return l[i] != k }) }},
		{"insert-sorted", -20, 20, 0, true, func(l []int, k int) any { return ascending(append(l, k)) }},
		{"first-k", 0, 6, 0, true, func(l []int, k int) any { return l[:min(k, len(l))] }},
	}
}

// examJobs were written before the search in stages was designed, and not run until it was finished.
func examJobs() []classroomJob {
	return []classroomJob{
		{"count-above-mean", 0, 40, 1, false, func(l []int, _ int) any { return len(where(l, func(i int) bool { return l[i]*len(l) > total(l) })) }},
		{"upper-median", -30, 30, 1, false, func(l []int, _ int) any { return ascending(l)[len(l)/2] }},
		{"count-of-maximum", 0, 4, 1, false, func(l []int, _ int) any { return occurrences(l, slices.Max(l)) }},
		{"largest-step", -20, 20, 2, false, func(l []int, _ int) any {
			return slices.Max(byIndex(l[1:], func(i int) int { return max(l[i+1]-l[i], l[i]-l[i+1]) }))
		}},
		{"zeros-last", -2, 3, 0, false, func(l []int, _ int) any { return frontFirst(l, func(i int) bool { return l[i] != 0 }) }},
		{"collapse-runs", 0, 3, 0, false, func(l []int, _ int) any { return slices.Compact(l) }},
		{"last-digits", 0, 200, 0, false, func(l []int, _ int) any { return byIndex(l, func(i int) int { return l[i] % 10 }) }},
		{"cap-at-k", -20, 20, 0, true, func(l []int, k int) any { return byIndex(l, func(i int) int { return min(l[i], k) }) }},
		{"sum-of-odd-squares", 0, 12, 0, false, func(l []int, _ int) any { return total(byIndex(l, func(i int) int { return l[i] % 2 * l[i] * l[i] })) }},
		{"peaks", -9, 9, 0, false, func(l []int, _ int) any {
			return where(l, func(i int) bool { return i > 0 && i+1 < len(l) && l[i] > max(l[i-1], l[i+1]) })
		}},
		{"best-trade", 1, 40, 1, false, func(l []int, _ int) any { return bestStretch(l, func(s []int) int { return s[len(s)-1] - s[0] }) }},
		{"occurring-once", -4, 6, 0, false, func(l []int, _ int) any { return where(l, func(i int) bool { return occurrences(l, l[i]) == 1 }) }},
		{"last-k", 0, 6, 0, true, func(l []int, k int) any { return l[max(len(l)-k, 0):] }},
		{"index-of-k", 0, 6, 0, true, func(l []int, k int) any { return slices.Index(l, k) }},
		{"sorted-evens", 0, 30, 0, false, func(l []int, _ int) any { return ascending(where(l, func(i int) bool { return l[i]%2 == 0 })) }},
		{"count-inversions", -9, 9, 0, false, func(l []int, _ int) any {
			return total(byIndex(l, func(i int) int { return len(where(l[:i], func(j int) bool { return l[j] > l[i] })) }))
		}},
		{"teens", 8, 24, 0, false, func(l []int, _ int) any { return where(l, func(i int) bool { return l[i] >= 13 && l[i] <= 19 }) }},
		{"longest-rise", -9, 9, 1, false, func(l []int, _ int) any { return longestChain(l, func(a, b int) bool { return a < b }) }},
		{"halve-evens", 0, 40, 0, false, func(l []int, _ int) any { return byIndex(l, func(i int) int { return l[i] / (2 - l[i]%2) }) }},
		{"rotate-by-k", 0, 6, 1, true, func(l []int, k int) any { return byIndex(l, func(i int) int { return l[(i+k)%len(l)] }) }},
	}
}

// where lists the numbers whose indices pass a test.
func where(list []int, test func(i int) bool) []int {
	kept := []int{}
	for i, n := range list {
		if test(i) {
			kept = append(kept, n)
		}
	}
	return kept
}

func frontFirst(list []int, front func(i int) bool) []int {
	return append(where(list, front), where(list, func(i int) bool { return !front(i) })...)
}

func occurrences(list []int, n int) int {
	return len(where(list, func(i int) bool { return list[i] == n }))
}

// bestStretch is the most that any numbers in a row are worth, and at least 0.
func bestStretch(list []int, worth func([]int) int) (best int) {
	for end := range list {
		for start := range end + 1 {
			best = max(best, worth(list[start:end+1]))
		}
	}
	return best
}

// longestChain is the most numbers in a row of which each is linked to the next.
func longestChain(list []int, linked func(a, b int) bool) (longest int) {
	start := 0
	for i := range list {
		if i > 0 && !linked(list[i-1], list[i]) {
			start = i
		}
		longest = max(longest, i-start+1)
	}
	return longest
}
