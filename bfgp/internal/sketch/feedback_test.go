package sketch

import (
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

func TestTheModelIsToldWhyAMakeFailed(t *testing.T) {
	const code = `for b, dest where goal at(b, dest):
    make at(b, dest)
to make at(b, dest):
    find hand where free(hand)
    make carry(b, hand)
    drop(b, dest, hand)
to make carry(b, hand):
    find r in room where not at(b, r)
    pick(b, r, hand)
`
	s := quick(t, Options{})
	c := testkit.Must(s.read(code))
	s.judge(t.Context(), c)
	v := s.verdict(t.Context(), c)
	for _, part := range []string{"make at(b, dest)", "(carry b0 left)", "pick(b, r, hand)"} {
		if !strings.Contains(v.Summary+v.Detail, part) {
			t.Errorf("%q is not in\n%s\n%s", part, v.Summary, v.Detail)
		}
	}
}
