package grown_test

import (
	"bytes"
	"testing"

	"bfgp/cmd/bench/grown"
	"bfgp/internal/testkit"
)

func TestProblemsAreRepeatableAndGrow(t *testing.T) {
	for _, f := range testkit.Must(grown.Named(nil)) {
		factor := 0.03
		if f.Name == "rovers" {
			factor = 0.003
		}
		small, large := testkit.Must(f.Problem(factor)), testkit.Must(f.Problem(10*factor))
		if !bytes.Equal(small, testkit.Must(f.Problem(factor))) || len(large) < 5*len(small) {
			t.Errorf("%s: %d bytes grew to %d, or changed", f.Name, len(small), len(large))
		}
	}
}
