package suite

import (
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/towers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// A run is the same whatever its machine ran before: other marks, fractions, or calls and stretches left open.
func TestPooledMachinesForgetTheirLastProgram(t *testing.T) {
	problems := towers.Problems(2, 3)
	cases := []struct {
		text    string
		status  ram.Status
		actions int64 // on two discs
	}{
		{towers.Program, ram.Solved, 3},
		{"for d in disc:\n  if seen(d): stop\n  mark seen(d)\n" + towers.Program, ram.Solved, 3},
		{"for p in peg, d in disc:\n  if uses(p, d) > 0: stop\n  uses(p, d) = 1 / 3\n" + towers.Program, ram.Solved, 3},
		{"try\nfor d, a, b where can move(d, a, b): move(d, a, b)\nundo\n" + towers.Program, ram.Solved, 3},
		{"try\nfor d in disc: mark seen(d)\nhalt()\nto halt():\n  try\n  stop", ram.Incorrect, 0},
		{"loop:\n  try\n  for d, a, b where can move(d, a, b): move(d, a, b)\n  undo", ram.Infinite, 0},
		{"down(0)\nto down(n): down(n + 1)", ram.OutOfBudget, 0},
	}
	const work = 100_000
	pooled := testkit.Must(New(problems))
	lowered := func(text string) *ram.Program {
		return testkit.Must(testkit.Must(pseudo.Parse(pooled.Domain, "p", text)).Lower())
	}
	for _, c := range cases {
		want := testkit.Must(New(problems)).Examples()[0].Run(t.Context(), lowered(c.text), work)
		if want.Status != c.status || want.Actions != c.actions {
			t.Fatalf("got %+v from\n%s", want, c.text)
		}
		for _, before := range cases {
			spare := testkit.Must(pooled.Adopt(problems[0]))
			for _, e := range []*Example{pooled.Examples()[0], pooled.newExample(problems[0]), spare} {
				pooled.newExample(problems[1]).Run(t.Context(), lowered(before.text), work)
				e.Run(t.Context(), lowered(before.text), work)
				got := e.Run(t.Context(), lowered(c.text), work)
				got.Example = want.Example
				if got != want {
					t.Fatalf("got %+v, want %+v from\n%s\nafter\n%s", got, want, c.text, before.text)
				}
			}
		}
	}
}
