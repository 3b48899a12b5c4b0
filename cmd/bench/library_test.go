package main

import (
	"testing"

	"bfgp/bfgp"
	"bfgp/bfgp/search"
	"bfgp/domains"
	"bfgp/translator"
	"bfgp/validate"
)

// BenchmarkTypicalUse searches, reads and validates through the library, for profiling.
func BenchmarkTypicalUse(b *testing.B) {
	for b.Loop() {
		for _, name := range []string{"gripper", "fibonacci", "reverse", "corridor", "sorting", "triangular_sum"} {
			builtin, _ := domains.Find(name)
			tasks, err := builtin.Tasks(builtin.Training, 1)
			if err != nil {
				b.Fatal(err)
			}
			for _, dialect := range []search.Dialect{search.Goto, search.Structured} {
				r, err := bfgp.Synthesize(b.Context(), tasks, bfgp.Options{Dialect: dialect, Effort: 2e7, Threads: 1})
				if err != nil {
					b.Fatal(err)
				}
				if r.Status == bfgp.Solved {
					readAndValidate(b, builtin, tasks, r)
				}
			}
		}
	}
}

func readAndValidate(b *testing.B, builtin domains.Builtin, tasks *translator.Tasks, r bfgp.Result) {
	b.Helper()
	text, err := builtin.Problem(builtin.Testing[len(builtin.Testing)/2], 1)
	if err != nil {
		b.Fatal(err)
	}
	for range 50 {
		in, err := translator.ParseProblem(tasks.Domain, "problem", text)
		if err != nil {
			b.Fatal(err)
		}
		validate.Explain(b.Context(), r.Program, in, validate.Options{MaxSteps: 1e5})
	}
}
