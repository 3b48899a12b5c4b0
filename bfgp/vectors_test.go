package bfgp_test

import (
	"context"
	"fmt"
	"testing"

	"bfgp/bfgp"
	"bfgp/domains/vectors"
	"bfgp/ram"
)

func ExampleFromExamples() {
	x, _ := vectors.Parse("sums.jsonl", `
		{"in": [3, 1, 2], "out": [3, 4, 6]}
		{"in": [5, -7, 0, 4], "out": [5, -2, -2, 2]}`)
	r, _ := bfgp.FromExamples(context.Background(), x, bfgp.Options{})
	fmt.Print(r.Tree)
	// Output:
	// var total = 0
	// for each cell:
	//     total = total + value(cell)
	//     result = total
	//     append-result()
}

func TestLearnedFunctionsHoldOnOtherLists(t *testing.T) {
	for name, c := range map[string][2]string{
		"a maximum that saw no negative number": {
			`{"in": [3,9,2], "out": 9} {"in": [4,1], "out": 4} {"in": [2,5,1,7,6], "out": 7}`,
			`{"in": [-5,-2,-8], "out": -2}`,
		},
		"a count in a list of one": {
			`{"in": [3,9,7], "out": [3]} {"in": [], "out": [0]} {"in": [8,8,-1,0,2], "out": [5]}`,
			`{"in": [6], "out": [1]}`,
		},
		"a longer output": {
			`{"in": [3,9], "out": [3,3,9,9]} {"in": [1,-2,4], "out": [1,1,-2,-2,4,4]}`,
			`{"in": [], "out": []} {"in": [0,5,5,1], "out": [0,0,5,5,5,5,1,1]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			check := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			x, err := vectors.Parse("", c[0])
			check(err)
			r, err := bfgp.FromExamples(t.Context(), x, bfgp.Options{Effort: 1e8})
			if check(err); r.Status != bfgp.Solved {
				t.Fatal(r.Status)
			}
			others, err := vectors.Parse("", c[1])
			check(err)
			form, err := bfgp.FormOf(others, r.Program)
			check(err)
			instances, err := others.Tasks(form).LoadAll(t.Context())
			check(err)
			m := ram.NewMachine(r.Program)
			for i, in := range instances {
				if check(m.Load(in)); m.Run(t.Context(), 1000) != ram.Solved {
					t.Errorf("example %d fails:\n%v", i+1, r.Tree)
				}
			}
		})
	}
}
