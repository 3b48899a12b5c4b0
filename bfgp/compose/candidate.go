package compose

import (
	"math"

	"bfgp/internal/program/suite"
	"bfgp/ram"
)

// candidate is a policy on its way to being judged.
type candidate struct {
	policy
	program *ram.Program
	grades  []suite.Grade // by trial, once it has run on all
	delta   delta
	work    int64
}

func (c *candidate) failures() int {
	n := 0
	for _, grade := range c.grades {
		if !grade.Solved() {
			n++
		}
	}
	return n
}

// lower leaves the program nil if it is beyond the machine's limits.
func (s *search) lower(p policy) *candidate {
	c := &candidate{policy: p}
	if program, err := s.render(p).Lower(); err == nil {
		c.program, c.work = program, int64(workPerLoweredLine*len(program.Lines))
		c.delta = delta{weights: s.weights, lines: len(program.Lines) - len(s.best.program.Lines)}
	}
	return c
}

// delta is the objective of a candidate less that of the best policy, over the
// trials run so far. Less is better, and coverage comes before all else.
type delta struct {
	weights
	missing, expense float64
	trials, lines    int
	broke            *trial // the first trial that only the candidate fails
}

func (d *delta) add(t *trial, now, before suite.Grade) {
	overhead := int64(workPerObjectOrGoal * t.Weight())
	d.trials++
	d.missing += now.Missing - before.Missing
	if now.Solved() && before.Solved() {
		d.expense += math.Log(t.Magnitude(now.Cost)/t.Magnitude(before.Cost)) +
			d.speed*math.Log(float64(now.Work+overhead)/float64(before.Work+overhead))
	} else if before.Solved() && d.broke == nil {
		d.broke = t
	}
}

func (d *delta) price() float64 { return d.expense/float64(max(d.trials, 1)) + d.line*float64(d.lines) }

func (d *delta) solvesMore() bool { return d.missing < -epsilon }

func (d *delta) solvesLess() bool { return d.missing > epsilon }

func (d *delta) better() bool {
	return d.solvesMore() || !d.solvesLess() && d.price() < -epsilon-d.margin
}

// hopeless reports whether the probes so far, which are the cheapest, make the others not worth running.
func (d *delta) hopeless() bool {
	shortOfMargin := d.margin > 0 && d.trials >= firstProbes && d.price() > -earlyShare*d.margin
	return shortOfMargin || d.price()*float64(d.trials) > mostProbeLoss
}

// beats reports whether the best policy is better than an earlier one.
func (s *search) beats(earlier *candidate) bool { return s.gain(s.best, earlier).better() }

func (s *search) gain(c, earlier *candidate) *delta {
	d := &delta{weights: s.weights, lines: len(c.program.Lines) - len(earlier.program.Lines)}
	for i, t := range s.trials {
		d.add(t, c.grades[i], earlier.grades[i])
	}
	return d
}
