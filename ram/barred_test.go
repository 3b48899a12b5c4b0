package ram_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/ram"
)

// actionLoops writes actions among loops, which now and then cross or share a pointer.
func actionLoops(rng *rand.Rand) string {
	type loop struct {
		line int
		head string
	}
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	var lines []string
	var open []loop
	for len(lines) < 6 || len(open) > 0 {
		switch choice := rng.IntN(3); {
		case len(open) == 0 || choice == 0 && len(open) < 4 && len(lines) < 6:
			open = append(open, loop{len(lines), pick("P0", "P1", "X0", "C0") + pick("++", "--")})
			lines = append(lines, "")
		case choice == 1:
			i := max(len(open)-1-rng.IntN(8)/7, 0)
			lines[open[i].line] = fmt.Sprintf("for(%s,%d)", open[i].head, len(lines))
			lines = append(lines, fmt.Sprintf("endfor(%s,%d)", open[i].head, open[i].line))
			open = slices.Delete(open, i, i+1)
		default:
			lines = append(lines, pick("lift(X0,C0,P0)", "lift(X0,C0,P1)", "drive(C0,P0,P1)", "drive(C0,P1,P0)", "shut(P0)", "slide(X0,P0,P1)"))
		}
	}
	return listing(strings.Join(lines, " ") + pick(" end", " inc(P1) goto(0,!(ZERO))"))
}

func TestBarredLoopsChangeNothing(t *testing.T) {
	d, rng, barred := yard(), rand.New(rand.NewPCG(1, 2)), 0
	for range 6000 {
		size := 6 + rng.IntN(16)
		if rng.IntN(10) == 0 {
			size = 100 // where some loops seek
		}
		in, p := yardOf(size, d, rng), testkit.Must(ram.Parse(d, "x", actionLoops(rng)))
		m := loaded(t, ram.NewMachine(p), in)
		if m.StartsBarred() {
			barred++
		}
		agree(t, m, p, in, rng)
		if size < 100 && m.Work() < m.Steps() { // or a budget would reach less far when lines are counted
			t.Fatalf("%d steps were only %d of work\n%v", m.Steps(), m.Work(), p)
		}
	}
	if barred < 100 {
		t.Errorf("only %d runs had a barred loop", barred)
	}
}

func TestCrossedLoopsCanBeInfinite(t *testing.T) {
	p := testkit.Must(ram.Parse(yard(), "x", listing("for(P0++,2) for(P1++,5) endfor(P0++,0) for(P0--,4) endfor(P0--,3) endfor(P1++,1)")))
	m := loaded(t, ram.NewMachine(p), largeYard(p.Domain, rand.New(rand.NewPCG(1, 2))))
	if status := m.Resume(1e6); status != ram.Infinite {
		t.Errorf("the run is %v", status)
	}
}
