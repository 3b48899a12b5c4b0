package export

import (
	"fmt"
	"strings"
	"unicode"
)

// unicodeTables writes, for C++, what the translator knows of characters past
// ASCII. The other languages have it in their libraries.
func unicodeTables() string {
	capitals := runsOf(func(c rune) (rune, bool) { return unicode.ToLower(c) - c, unicode.ToLower(c) != c })
	marks := runsOf(func(c rune) (rune, bool) {
		return 0, unicode.In(c, unicode.Punct, unicode.Space, unicode.Cf, unicode.Sm)
	})
	return table("CAPITALS", capitals) + table("PUNCTUATION", marks)
}

// run is evenly spaced characters, and what takes each to its lower case.
type run struct{ first, last, step, shift rune }

func runsOf(member func(c rune) (shift rune, ok bool)) (runs []run) {
	for c := rune(unicode.MaxASCII + 1); c <= unicode.MaxRune; c++ {
		shift, ok := member(c)
		if !ok {
			continue
		}
		if n := len(runs) - 1; n >= 0 && runs[n].shift == shift {
			if r := &runs[n]; r.first == r.last || c-r.last == r.step {
				r.step, r.last = c-r.last, c
				continue
			}
		}
		runs = append(runs, run{c, c, 1, shift})
	}
	return runs
}

func table(name string, runs []run) string {
	const perLine = 6
	var text strings.Builder
	text.WriteString("    static constexpr Range " + name + "[] = {")
	for i, r := range runs {
		if i%perLine == 0 {
			text.WriteString("\n       ")
		}
		fmt.Fprintf(&text, " {%d, %d, %d, %d},", r.first, r.last, r.step, r.shift)
	}
	return text.String() + "\n    };\n"
}
