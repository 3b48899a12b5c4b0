package heuristic

import (
	"testing"
	"time"

	"bfgp/internal/heuristic/job"
	"bfgp/internal/heuristic/sandbox"
	"bfgp/internal/planning/explore"
	"bfgp/internal/task"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

func tank() *pointers.Instance {
	d := testkit.Must(translator.ParseDomain("tank", `(define (domain tank) (:predicates (low)) (:functions (level) (paid))
	  (:derived (low) (< (level) 0.3))
	  (:action drip :precondition (low) :effect (and (increase (level) 0.1) (increase (paid) 0.25)))
	  (:action pour :precondition (low) :effect (and (increase (level) 0.2) (increase (paid) 3))))`))
	return testkit.Must(translator.ParseProblem(d, "p", `(define (problem p) (:domain tank)
	  (:init (= (level) 0.1) (= (paid) 0)) (:goal (not (low))) (:metric minimize (paid)))`))
}

// Only a process that got the decimals, the rule and the metric prefers two drips to one pour.
func TestACompiledHeuristicGetsTheWholeTask(t *testing.T) {
	h := testkit.Must(compile(t.Context(), PDDL{}, "tank.go", `package heuristic

import "bfgp/internal/task"

func New(t *task.Task) func() float64 {
	low, level := t.Predicate("low"), t.Function("level")
	return func() float64 { return float64(low.Count()) * (0.3 - level.Float()) }
}`, sandbox.Compiler{}))
	r := testkit.Must(Solve(t.Context(), tank(), h, explore.Options{Algorithm: explore.AStar}, sandbox.Limits{}))
	if r.Length != 2 || r.Optimal {
		t.Errorf("optimal: %v; plan:\n%s", r.Optimal, r.Text)
	}
}

func TestCounterexamplesShowDecimalsAndDerivedAtoms(t *testing.T) {
	in := tank()
	h := viewing(func(t *task.Task) func() float64 {
		paid := t.Function("paid")
		return func() float64 { return paid.Float() }
	})
	reply := testkit.Must(h.run(t.Context(), job.Request{Instance: in, Check: time.Minute}, sandbox.Limits{}))
	_, got, err := describe(t.Context(), in, &reply)
	const want = `This is the initial state.

The state, without static atoms, has value 0:
  (low)
  (= (level) 0.1)
  (= (paid) 0)

Its 2 successors, each with its value, action and changes:
  0.25 (drip) +(= (level) 0.2) +(= (paid) 0.25)
  3 (pour) +(= (level) 0.3) +(= (paid) 3) -(low)
`
	if err != nil || got != want {
		t.Errorf("%v\n%s", err, got)
	}
}
