package compose_test

import (
	"context"
	"fmt"
	"log"

	"bfgp/bfgp/compose"
	"bfgp/domains"
)

func ExampleSynthesize() {
	ctx := context.Background()
	domain, _ := domains.Find("blocks_ontable")
	tasks, err := domain.Tasks(domain.Training, 1)
	if err != nil {
		log.Fatal(err)
	}
	examples, err := tasks.LoadAll(ctx)
	if err != nil {
		log.Fatal(err)
	}
	result, err := compose.Synthesize(ctx, examples, compose.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("generalizes:", result.Generalizes, "examples solved:", result.Solved == len(examples))
	// Output: generalizes: true examples solved: true
}
