package format

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"bfgp/pointers"
)

// Literal reads a number as a program writes it: digits, perhaps with a sign and a point.
func Literal(text string) (pointers.Decimal, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	fraction = strings.TrimRight(fraction, "0")
	if strings.TrimPrefix(whole, "-") == "" {
		whole += "0"
	}
	digits, err := strconv.ParseInt(whole+fraction, 10, 64)
	switch {
	case err != nil && fraction == "":
		return pointers.Decimal{}, errors.New("the number does not fit in 64 bits")
	case err != nil || len(fraction) > MaxLiteralPlaces || fraction != "" && digits == math.MinInt64:
		return pointers.Decimal{}, errors.New("the number has too many digits; round it to 18")
	}
	return pointers.Decimal{Digits: digits, Places: int16(len(fraction))}, nil
}

// MaxLiteralPlaces lets a program write any number that a problem's file can hold.
const MaxLiteralPlaces = 400
