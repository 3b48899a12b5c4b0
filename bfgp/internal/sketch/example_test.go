package sketch_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"bfgp/bfgp/internal/sketch"
	"bfgp/domains"
)

// canned stands where a client of a real model would.
type canned string

func (c canned) Ask(context.Context, string) (reply string, tokens int, err error) {
	return string(c), 0, nil
}

func ExampleSynthesize() {
	ctx := context.Background()
	gripper, _ := domains.Find("gripper")
	tasks, err := gripper.Tasks(gripper.Training, 1)
	if err != nil {
		log.Fatal(err)
	}
	examples, err := tasks.LoadAll(ctx)
	if err != nil {
		log.Fatal(err)
	}
	result, err := sketch.Synthesize(ctx, tasks.Text, examples, sketch.Options{Model: canned(`
for b, dest where goal at(b, dest):
    find src, hand where at(b, src) and free(hand)
    travel at_robby to src
    pick(b, src, hand)
    travel at_robby to dest
    drop(b, ??, hand)
`)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Stop, "in round", result.Rounds)
	fmt.Println(strings.TrimSpace(strings.Split(result.Tree.String(), "\n")[5]))
	// Output:
	// solved in round 1
	// drop(b, dest, hand)
}
