package bfgp_test

import (
	"errors"
	"testing"

	"bfgp/bfgp"
	"bfgp/bfgp/search"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

func TestNoProgramLearnsFromAPartOfTheGoal(t *testing.T) {
	problem := func(n int) string {
		return "(:objects" + each(n, "a# b#") + ") (:init" + each(n, "(due a#)") + ") (:goal (and" + each(n, "(p a#) (not (p b#))") + "))"
	}
	tasks := sized("(:predicates (p ?x) (due ?x))"+mark, problem, 1, 2, 3, 4, 5)
	load := tasks.Problems[0].Load
	tasks.Problems[0].Load = func() (*pointers.Instance, error) {
		in := testkit.Must(load())
		in.Goal.Unexpanded = true // a goal that really is would take seconds to judge
		return in, nil
	}
	if r := synthesize(t, tasks, bfgp.Options{}, bfgp.Solved); r.ReadsGoal {
		t.Errorf("it reads the goal:\n%v", r.Program)
	}

	tree := testkit.Must(pseudo.Parse(tasks.Domain, "start", "for x where goal p(x): mark(??)"))
	start := &bfgp.Partial{Tree: tree, Program: testkit.Must(tree.Lower())}
	if _, err := bfgp.Synthesize(t.Context(), tasks, bfgp.Options{Start: start}); !errors.Is(err, pointers.ErrUnexpanded) {
		t.Errorf("a start that reads the goal: %v", err)
	}

	examples := testkit.Must(search.NewExamples(testkit.Must(tasks.LoadAll(t.Context()))))
	if _, err := search.New(examples, search.Config{Lines: 5, Vocabulary: search.Vocabulary{Goal: true}}); !errors.Is(err, pointers.ErrUnexpanded) {
		t.Errorf("a search that reads the goal: %v", err)
	}
}
