package stages

import (
	"context"
	"math/rand/v2"
	"slices"

	"bfgp/domains/vectors"
)

// Solution is a program that fits the examples.
type Solution struct {
	Text  string // pseudo-code
	Rival *Rival // nil if none was seen
}

// Rival is another program that fits, is about as short, and answers some input otherwise.
type Rival struct {
	Text string
	// Case has such an input, with the solution's answer.
	Case vectors.Pair
	Out  []int64 // the rival's
}

// Solution returns the cheapest program that a closed search found, or nil. The look for a rival ends with ctx.
func (s *Search) Solution(ctx context.Context) *Solution {
	if len(s.programs) == 0 {
		return nil
	}
	s.halted, s.pause = false, func() { s.due, s.halted = s.work+stride, ctx.Err() != nil }
	best := s.programs[0]
	solution := &Solution{Text: s.write(best)}
	for _, other := range slices.Concat(s.nudged(best), s.programs[1:]) {
		if other.cost() > best.cost()+rivalMargin {
			continue
		}
		if rival := s.contrast(best, other); rival != nil {
			solution.Rival = rival
			break
		}
	}
	return solution
}

// nudged lists the programs that fit too, and have a threshold that is one more or less.
func (s *Search) nudged(p program) (fitting []program) {
	var comparisons []*term
	all := copies{}
	p = p.rewritten(func(t *term) *term {
		return all.of(t, func(t *term) {
			if t.op == compare && t.b.op == constant && t.b.cost >= numberPrice {
				comparisons = append(comparisons, t)
			}
		})
	})
	for _, c := range comparisons {
		for _, by := range []int64{1, -1} {
			changed := copies{c.b: literal(c.b.n + by)}
			other := p.rewritten(func(t *term) *term { return changed.of(t, func(*term) {}) })
			if _, fails := s.failure(other); !fails {
				fitting = append(fitting, other)
			}
		}
	}
	return fitting
}

// contrast looks for a short input on which two programs differ.
func (s *Search) contrast(best, other program) *Rival {
	differ := func(in input) bool {
		ours, fits := best.run(in, &s.meter)
		theirs, fitsToo := other.run(in, &s.meter)
		return fits && fitsToo && !slices.Equal(ours, theirs)
	}
	inputs := s.inputs.trials(thresholdsOf(best, other))
	at := slices.IndexFunc(inputs, differ)
	if at < 0 {
		return nil
	}
	in := inputs[at]
	for i := len(in.list) - 1; i >= 0 && len(in.list) > s.inputs.shortest; i-- {
		if shorter := (input{slices.Delete(slices.Clone(in.list), i, i+1), in.argument}); differ(shorter) {
			in = shorter
		}
	}
	rival := &Rival{Text: s.write(other), Case: vectors.Pair{In: in.list, Argument: in.argument}}
	rival.Case.Out, _ = best.run(in, &s.meter)
	rival.Out, _ = other.run(in, &s.meter)
	if s.halted { // a run was cut short
		return nil
	}
	return rival
}

// thresholdsOf lists the constants with which some programs compare.
func thresholdsOf(programs ...program) (numbers []int64) {
	for _, p := range programs {
		all := copies{}
		p.rewritten(func(t *term) *term {
			return all.of(t, func(t *term) {
				if t.op == compare && t.b.op == constant {
					numbers = append(numbers, t.b.n)
				}
			})
		})
	}
	return numbers
}

// inputs draws short inputs like those of the examples: with numbers in their range, and no shorter.
// What a function does elsewhere, the examples do not claim to show.
type inputs struct {
	numbers, arguments []int64 // sorted
	shortest           int
}

func inputsLike(examples []vectors.Pair) *inputs {
	like := &inputs{shortest: longestProbe / 2}
	for _, e := range examples {
		like.numbers, like.arguments = append(like.numbers, e.In...), append(like.arguments, e.Argument)
		like.shortest = min(like.shortest, len(e.In))
	}
	slices.Sort(like.numbers)
	slices.Sort(like.arguments)
	return like
}

func (like *inputs) probes() (drawn []input) {
	rng := rand.New(rand.NewPCG(1, 0))
	for i := range probes {
		drawn = append(drawn, like.draw(rng, longestProbe-i, nil))
	}
	return drawn
}

// trials grow longer as they go. Some of their numbers are taken from the given ones.
func (like *inputs) trials(notable []int64) (drawn []input) {
	low, high := like.numbers[0], like.numbers[len(like.numbers)-1]
	notable = slices.DeleteFunc(notable, func(n int64) bool { return n < low || n > high })
	rng := rand.New(rand.NewPCG(2, 0))
	for i := range trials {
		drawn = append(drawn, like.draw(rng, like.shortest+i*(longestProbe+1)/trials, notable))
	}
	return drawn
}

// draw repeats numbers now and then, since programs often differ only in ties.
func (like *inputs) draw(rng *rand.Rand, length int, notable []int64) input {
	const oneIn = 5
	in := input{argument: between(rng, like.arguments)}
	for i := range length {
		n := between(rng, like.numbers)
		switch roll := rng.IntN(oneIn); {
		case roll == 0 && i > 0:
			n = in.list[rng.IntN(i)]
		case roll == 1 && len(notable) > 0:
			n = notable[rng.IntN(len(notable))]
		}
		in.list = append(in.list, n)
	}
	return in
}

// between draws a number within the range of some sorted ones.
func between(rng *rand.Rand, sorted []int64) int64 {
	low, high := sorted[0], sorted[len(sorted)-1]
	return low + int64(rng.Uint64N(uint64(high-low)+1))
}
