package bfgp

import (
	"slices"
	"testing"

	"bfgp/domains"
	"bfgp/internal/program/suite"
	"bfgp/internal/testkit"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

const oneBallAtATime = `for ball, room where goal at(ball, room) and not at(ball, room):
    find src where at(ball, src)
    travel at_robby() to src
    find hand where free(hand)
    pick(ball, src, hand)
    travel at_robby() to room
    drop(ball, room, hand)
`

func TestRecomposingAcceptsOnlyCheaperPrograms(t *testing.T) {
	gripper, _ := domains.Find("gripper")
	tasks := testkit.Must(gripper.Tasks([]int{1, 2, 3, 4, 5, 6}, 1))
	examples := testkit.Must(suite.New(testkit.Must(tasks.LoadAll(t.Context()))))
	var costs []float64
	price := func(p *ram.Program) (cost float64) {
		for _, e := range examples.Examples() {
			cost += e.Run(t.Context(), p, suite.Budget(e)).Cost
		}
		return cost
	}
	o := Options{Anytime: true, Effort: 1e8, Improved: func(r Result) { costs = append(costs, price(r.Program)) }}
	o.fillDefaults(t.Context())
	s := newSynthesis(examples, tasks.Text, o)
	tree := testkit.Must(pseudo.Parse(examples.Domain, "wasteful", oneBallAtATime))
	wasteful := testkit.Must(tree.Lower())
	s.accept(t.Context(), &candidate{method: Compose, program: wasteful, tree: tree})
	if err := s.recompose(t.Context()); err != nil {
		t.Fatal(err)
	}
	if len(costs) < 2 || costs[1] >= costs[0] || slices.Min(costs) != costs[len(costs)-1] {
		t.Errorf("the costs were %v", costs)
	}
	idle := &ram.Program{Domain: examples.Domain}
	for _, p := range []*ram.Program{wasteful, s.best.program, idle} {
		if s.isCheaper(t.Context(), p, nil) {
			t.Errorf("this is no cheaper:\n%v", p)
		}
	}
}
