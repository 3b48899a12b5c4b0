package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"bfgp/bfgp"
)

// generatedReport is how a program did on generated problems.
type generatedReport struct {
	Solved         int                   `json:"solved"`
	Largest        int                   `json:"largest"`
	StepGrowth     *float64              `json:"steps_exponent,omitempty"`
	PlanGrowth     *float64              `json:"plan_length_exponent,omitempty"`
	Slow           bool                  `json:"slow,omitempty"`
	Doubtful       int                   `json:"doubtful"`
	NoLarger       bool                  `json:"no_larger,omitempty"`
	Unseen         []string              `json:"unseen,omitempty"`
	Learned        int                   `json:"learned_from"`
	Counterexample *counterexampleReport `json:"counterexample,omitempty"`
}

type counterexampleReport struct {
	File       string `json:"file,omitempty"`
	Objects    int    `json:"objects"`
	PlanLength int    `json:"plan_length"`
	Reason     string `json:"reason"`
	Text       string `json:"pddl"`
}

func newGeneratedReport(g *bfgp.Generated) *generatedReport {
	if g == nil {
		return nil
	}
	r := &generatedReport{
		Solved: g.Solved, Largest: g.Largest, Slow: g.Slow, Doubtful: g.Doubtful, Learned: g.Learned, NoLarger: g.NoLarger, Unseen: g.Unseen,
		StepGrowth: rounded(g.StepGrowth, g.StepGrowth != 0), PlanGrowth: rounded(g.PlanGrowth, g.PlanGrowth != 0),
	}
	if c := g.Counterexample; c != nil {
		r.Counterexample = &counterexampleReport{Objects: c.Objects, PlanLength: c.PlanLength, Reason: c.Reason, Text: c.Text}
	}
	return r
}

// saveCounterexample writes the problem that the program fails, if there is one. A working
// folder that cannot be written does not spoil a run that asked for no such file.
func (o *synthOptions) saveCounterexample(r *generatedReport) error {
	if r == nil || r.Counterexample == nil {
		return nil
	}
	c := r.Counterexample
	path := cmp.Or(o.counterexample, freePath(cmp.Or(o.output, "synth"), c.Text))
	err := writeFile(path, []byte(c.Text))
	if err == nil {
		c.File = path
	} else if o.counterexample == "" {
		fmt.Fprintln(os.Stderr, "bfgp:", err)
		return nil
	}
	return err
}

func (r *generatedReport) String() string {
	var b strings.Builder
	if r.Solved > 0 {
		fmt.Fprintf(&b, "It solves %s of up to %s", counted(r.Solved, "generated problem"), counted(r.Largest, "object"))
		if r.StepGrowth != nil && r.PlanGrowth != nil {
			fmt.Fprintf(&b, "; with n objects, plans grow about as n^%.1f and steps as n^%.1f", *r.PlanGrowth, *r.StepGrowth)
		}
		b.WriteString(".\n")
	}
	if r.Slow {
		b.WriteString("It is slow on some of that size, so larger ones were not tried.\n")
	}
	if r.Learned > 0 {
		fmt.Fprintf(&b, "It was learned from %s too, which earlier programs failed.\n", counted(r.Learned, "generated problem"))
	}
	switch c := r.Counterexample; {
	case c != nil:
		fmt.Fprintf(&b, "NOT GENERAL: it fails %s, which has %s and a plan of %s:\n  %s\n",
			cmp.Or(c.File, "a generated problem"), counted(c.Objects, "object"), counted(c.PlanLength, "action"), c.Reason)
		b.WriteString("If your problems can be like that one, give more examples, or use 'bfgp plan --program', which searches where a program stops.\n")
	case r.Doubtful > 0:
		fmt.Fprintf(&b, "In doubt: it fails %s, for which the planner found no plan either.\n", counted(r.Doubtful, "generated problem"))
	case r.Solved == 0:
		b.WriteString("It is untested beyond the examples: no generated problem was run.\n")
	case r.NoLarger:
		b.WriteString("It is untested on problems larger than the examples, since none could be made in one piece.\n")
	}
	if r.Unseen != nil {
		fmt.Fprintf(&b, "It is untested on problems with %s, of which no example has a fact.\n", strings.Join(r.Unseen, " or "))
	}
	return b.String()
}

// causeReport is why no program was found.
type causeReport struct {
	Cause      bfgp.Cause `json:"kind"`
	Example    string     `json:"example"`
	Detail     string     `json:"detail,omitempty"`
	PlanLength int        `json:"plan_length,omitempty"`
}

// String gives the cause and what to do about it.
func (c *causeReport) String() string {
	const plan = "bfgp plan DOMAIN PROBLEM"
	switch c.Cause {
	case bfgp.UnsolvableExample:
		return c.Example + " has no plan. Correct that example, or leave it out.\n"
	case bfgp.UnsupportedGoal:
		return fmt.Sprintf("A program cannot read this part of the goal of %s: %s\nName the objects in the goal, or plan each problem: %s\n", c.Example, c.Detail, plan)
	case bfgp.Lookahead:
		return fmt.Sprintf("Composition fails on %s: %s.\nThe planner solves it in %s, so the domain seems to need lookahead. Plan each problem instead: %s\n",
			c.Example, c.Detail, counted(c.PlanLength, "action"), plan)
	default:
		return fmt.Sprintf("Composition fails on %s: %s.\nA short search finds no plan for it either. Give smaller examples, or see whether it has one: %s\n", c.Example, c.Detail, plan)
	}
}
