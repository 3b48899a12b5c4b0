package translator

import (
	"errors"
	"math"
	"strings"

	"bfgp/internal/files/format"
	"bfgp/pointers"
)

func isDigit(c byte) bool { return c-'0' < 10 }

func isBit(value int64) bool { return value == 0 || value == 1 }

// isNumber reports whether a word starts as a number does.
func (w word) isNumber() bool {
	digits := strings.TrimLeft(w.text, "+-.")
	return digits != "" && isDigit(digits[0])
}

func (r *resolver) number(w word) pointers.Decimal {
	number, err := format.Literal(w.text)
	switch {
	case errors.Is(err, format.ErrNoNumber):
		r.fail(w, "expected a number, found %s", w)
	case err != nil:
		r.fail(w, "%v", err)
	case number.Digits == math.MinInt64: // the machine keeps that for "undefined"
		r.fail(w, "%v", format.TooLarge(w.text))
	case number.Places != 0 && r.syntax == bfgpText:
		unsupported(r.file, w, "non-integer values in BFGP++ text")
	}
	return number
}

// refuseDecimalComma stops at 1,5 among the items of a list.
func (r *resolver) refuseDecimalComma(f form) {
	for i := 1; i+1 < len(f.items); i++ {
		before, after := f.items[i-1], f.items[i+1]
		if f.items[i].is(",") && before.isNumber() && after.isNumber() {
			r.fail(before.word, "a number cannot hold a comma; write decimals with a point, as in 1.5, and thousands with no mark")
		}
	}
}

func constant(number pointers.Decimal) pointers.Expr {
	return pointers.Expr{Value: number.Digits, Places: number.Places}
}
