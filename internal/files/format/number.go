package format

import (
	"math/big"
	"strings"
)

// places is how many a printed number may have: all that a file's whole part can.
const places = 18

// Number writes a rational in decimals. It is exact unless that takes over 18
// places, to which it is then rounded, a half away from zero.
func Number(r *big.Rat) string {
	text := strings.TrimSuffix(strings.TrimRight(r.FloatString(places), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}
