package validate_test

import (
	"context"
	"fmt"

	"bfgp/domains"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

const carryEach = `var here = first room, there = last room, hand = first gripper
for ball:
    pick(ball, here, hand)
    move(here, there)
    drop(ball, there, hand)
`

const andReturn = "    move(there, here)\n"

func gripper(sizes ...int) *translator.Tasks {
	b, _ := domains.Find("gripper")
	return testkit.Must(b.Tasks(sizes, 1))
}

func lower(d *pointers.Domain, text string) (*ram.Program, validate.Options) {
	p, source, err := validate.Lower(testkit.Must(pseudo.Parse(d, "program", text)))
	return testkit.Must(p, err), validate.Options{Source: source}
}

func ExampleStream() {
	tasks := gripper(100, 200, 400)
	p, _ := lower(tasks.Domain, carryEach+andReturn)
	summary, err := validate.Stream(context.Background(), p, tasks.Problems, validate.Batch{}, func(r validate.Result) error {
		fmt.Println(r.Name, r.Verdict, r.Actions)
		return nil
	})
	fmt.Println(testkit.Must(summary, err))
	// Output:
	// gripper-100 solved 400
	// gripper-200 solved 800
	// gripper-400 solved 1600
	// solved 3 of 3
	// with n objects, steps grow about as n^1.0 and plan length as n^1.0
}

func ExampleExplain() {
	in := testkit.Must(gripper(3).Problems[0].Load())
	p, options := lower(in.Domain, carryEach)
	options.State = true
	fmt.Println(validate.Explain(context.Background(), p, in, options))
	// Output:
	// gripper-3 (7 objects): incorrect after 15 steps and 3 actions
	//   stopped on: line 6 `end`
	//   unmet goals: (at b1 roomb), (at b2 roomb)
	//   skipped actions:
	//     line 3 `pick(ball, here, hand)` did nothing 2 of 3 times, first as (pick b1 rooma left): the precondition (at_robby rooma) is false
	//     line 4 `move(here, there)` did nothing 2 of 3 times, first as (move rooma roomb): the precondition (at_robby rooma) is false
	//     line 5 `drop(ball, there, hand)` did nothing 2 of 3 times, first as (drop b1 roomb left): the precondition (carry b1 left) is false
	//   last actions: (pick b0 rooma left) (move rooma roomb) (drop b0 roomb left)
	//   final state: (at_robby roomb), (at b0 roomb), (at b1 rooma), (at b2 rooma), (free left), (free right)
}

func ExampleSolve() {
	in := testkit.Must(gripper(1).Problems[0].Load())
	p, options := lower(in.Domain, carryEach)
	_, plan, err := validate.Solve(context.Background(), p, in, options)
	fmt.Printf("%s", testkit.Must(plan, err))
	// Output:
	// (pick b0 rooma left)
	// (move rooma roomb)
	// (drop b0 roomb left)
	// ; cost = 3 (unit cost)
}

func ExampleTrace() {
	in := testkit.Must(gripper(1).Problems[0].Load())
	p := testkit.Must(ram.Parse(in.Domain, "program", "0. inc(ptr_room_1)\n1. move(ptr_room_0,ptr_room_1)\n2. end"))
	for step := range testkit.Must(validate.Trace(context.Background(), p, in, nil, 10)) {
		fmt.Println(step.Line, step.Pointers, step.Actions)
	}
	// Output:
	// line 0 `inc(ptr_room_1)` [ptr_room_1=roomb ptr_room_0=rooma] []
	// line 1 `move(ptr_room_0,ptr_room_1)` [ptr_room_1=roomb ptr_room_0=rooma] [(move rooma roomb)]
}

func ExampleCheckPlan() {
	in := testkit.Must(gripper(1).Problems[0].Load())
	plan := testkit.Must(translator.ParsePlan(in, "plan", "(move rooma roomb) (pick b0 rooma left)"))
	_, err := validate.CheckPlan(in, plan)
	fmt.Println(err)
	// Output:
	// step 2 (pick b0 rooma left): the precondition (at_robby rooma) is false
}
