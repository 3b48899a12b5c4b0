package ram_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram"
	"bfgp/translator"
)

func TestTheNearestOfACrowdIsThatOfTheLines(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("crowd", random.CrowdDomain))
	p := lowered(d, random.CrowdProgram)
	for seed := range 20 {
		r := rand.New(rand.NewPCG(uint64(seed), 4))
		in := testkit.Must(translator.ParseProblem(d, "p", random.CrowdProblem(r, 6+r.IntN(5), 2+r.IntN(6))))
		plain, quick := recorded(t, ram.NewPlainMachine(p), in), recorded(t, ram.NewEagerMachine(p), in)
		got, want := fmt.Sprint(quick.Resume(1e8), quick.Plan()), fmt.Sprint(plain.Resume(1e8), plain.Plan())
		if got != want || plain.Actions() == 0 {
			t.Fatalf("seed %d:\ngot  %s\nwant %s", seed, got, want)
		}
	}
}
