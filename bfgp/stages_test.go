package bfgp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"bfgp/bfgp"
)

// transforming makes problems that ask for a function of a row of numbers.
func transforming(function func(row []int)) func(n int) string {
	return func(n int) string {
		rng, row := rand.New(rand.NewPCG(uint64(n), 3)), make([]int, n)
		text := "(:objects" + each(n, "o#") + ") (:init (= (total) 0)"
		for i := range row {
			row[i] = rng.IntN(41) - 20
			text += fmt.Sprintf(" (= (v o%d) %d)", i, row[i])
		}
		function(row)
		text += ") (:goal (and"
		for i, value := range row {
			text += fmt.Sprintf(" (= (v o%d) %d)", i, value)
		}
		return text + "))"
	}
}

func TestTheLineSearchFinishesFromAPiece(t *testing.T) {
	const domain = `(:functions (v ?x) (total))
	  (:action swap :parameters (?x ?y) :effect (and (assign (v ?x) (v ?y)) (assign (v ?y) (v ?x))))
	  (:action gather :parameters (?x) :effect (increase (total) (v ?x)))
	  (:action put :parameters (?x) :effect (assign (v ?x) (total)))`
	problem := transforming(func(row []int) {
		slices.Sort(row)
		for i := 1; i < len(row); i++ {
			row[i] += row[i-1]
		}
	})
	r := synthesize(t, sized(domain, problem, 2, 3, 4, 5, 6, 7, 8), bfgp.Options{Method: bfgp.Search, GoalBlind: true, Effort: 2e8}, bfgp.Solved)
	mustSolve(t, r.Program, sized(domain, problem, 30).Problems)
}
