package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// maxSizes keeps a mistyped range from filling memory.
const maxSizes = 1_000_000

// sizeList is a flag for ascending, distinct sizes, such as "3,5,10..100:10".
type sizeList []int

func sizesFlag(cmd *cobra.Command, sizes *sizeList) {
	cmd.Flags().Var(sizes, "sizes", "sizes of a built-in domain's instances, such as 12..1011 or 5,10..100:10")
}

func (l *sizeList) Type() string { return "list" }

// String writes runs of evenly spaced sizes as ranges.
func (l *sizeList) String() string {
	var parts []string
	for rest := *l; len(rest) > 0; {
		n := 2
		for n < len(rest) && rest[n]-rest[n-1] == rest[1]-rest[0] {
			n++
		}
		part := strconv.Itoa(rest[0])
		switch {
		case n == 2:
			n = 1
		case rest[1]-rest[0] == 1:
			part += fmt.Sprint("..", rest[n-1])
		default:
			part += fmt.Sprintf("..%d:%d", rest[n-1], rest[1]-rest[0])
		}
		parts, rest = append(parts, part), rest[n:]
	}
	return strings.Join(parts, ",")
}

func (l *sizeList) Set(text string) error {
	for part := range strings.SplitSeq(text, ",") {
		span, stride, strided := strings.Cut(part, ":")
		low, high, ranged := strings.Cut(span, "..")
		if !ranged {
			high = low
		}
		if !strided {
			stride = "1"
		}
		from, to, step := natural(low), natural(high), natural(stride)
		if from < 0 || to < from || step < 1 {
			return fmt.Errorf("%q is not SIZE, FROM..TO or FROM..TO:STEP", part)
		}
		last := (to - from) / step
		if last >= maxSizes-len(*l) {
			return fmt.Errorf("the limit is %d sizes", maxSizes)
		}
		for i := range last + 1 {
			*l = append(*l, from+i*step)
		}
	}
	slices.Sort(*l)
	*l = slices.Compact(*l)
	return nil
}

// natural is negative for anything but a natural number.
func natural(text string) int {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return -1
	}
	return n
}
