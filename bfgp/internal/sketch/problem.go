package sketch

import (
	"bfgp/internal/llm/excerpt"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
)

// maxExampleBytes is the size to which a problem is cut in a prompt: about 2,500 tokens.
const maxExampleBytes = 7 << 10

// showExamples shows the smallest example, and the largest that needs no
// cutting, or else the second smallest.
func showExamples(examples []*pointers.Instance, limit int) []string {
	shown := []string{"The smallest:", excerpt.Problem(examples[0], limit)}
	if len(examples) == 1 {
		return shown
	}
	larger := examples[1]
	for _, in := range examples[2:] {
		if suite.Extent(in) < limit && excerpt.Length(in) <= limit {
			larger = in
		}
	}
	return append(shown, "A larger one:", excerpt.Problem(larger, limit))
}
