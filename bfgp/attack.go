package bfgp

import (
	"context"
	"fmt"

	"bfgp/bfgp/internal/attack"
	"bfgp/internal/files/format"
)

// Generated is how a program did on new problems like the examples.
type Generated struct {
	Solved, Largest int // problems, and the objects of the largest
	// With n objects, steps and plan lengths grow as these powers of n. They are 0 if that is not known.
	StepGrowth, PlanGrowth float64
	// Slow says that larger problems were left out, since it took too long on these.
	Slow bool
	// Doubtful counts the problems that it fails, but for which no plan is known.
	Doubtful int
	// NoLarger says that no problem could be made that is larger than the examples, other than copies side by side.
	NoLarger bool
	// Unseen names the static predicates that actions ask about, and of which no problem had a fact.
	Unseen []string
	// Learned counts those that earlier programs failed, and that joined the examples.
	Learned int
	// Counterexample is nil unless it is known to fail a solvable problem.
	Counterexample *Counterexample
}

// Counterexample is a small problem with a checked plan, which a program fails.
type Counterexample struct {
	Text       string // PDDL
	Objects    int
	PlanLength int    // of the known plan
	Reason     string // why the program fails, in one line
}

// attacks is the state of the attacks on one synthesis's candidates.
type attacks struct {
	attacker *attack.Attacker
	flawed   *candidate // the best of those that failed a generated problem
	rounds   int        // of learning from such problems
	learned  int
}

// attackable is false for a program that is not to read the goal, or that computes what the goal
// spells out: other goals would ask it for another function.
func (s *synthesis) attackable(c *candidate) bool {
	computes := s.suite.GoalSpellsAnswer() && !c.program.ReadsGoal()
	return *s.Generate > 0 && !s.GoalBlind && !computes && s.suite.Family() != nil
}

// attack tries a candidate on generated problems, and reports whether it is not known to fail one.
func (s *synthesis) attack(ctx context.Context, c *candidate) (passed bool) {
	if !s.attackable(c) {
		return true
	}
	a := &s.attacks
	if a.attacker == nil {
		a.attacker = attack.New(s.suite, attack.Options{Problems: *s.Generate, Threads: s.Threads, Seed: s.Seed})
	}
	s.Progress(Progress{Method: c.method, Attacking: true})
	c.attacked = new(a.attacker.Attack(ctx, c.program))
	unproven := c.attacked.Doubtful > 0 || 2*c.attacked.Solved < *s.Generate
	return c.attacked.Failures == nil && !(c.memorised && unproven)
}

// withstand keeps a candidate that failed generated problems, if no earlier one did better, and
// makes those problems examples. It reports false if there is no use in going on.
func (s *synthesis) withstand(ctx context.Context, c *candidate) bool {
	a := &s.attacks
	if s.best == nil && !c.memorised && (a.flawed == nil || c.attacked.Score > a.flawed.attacked.Score) {
		a.flawed = c
		s.publish(ctx, c)
	}
	a.rounds++
	if ctx.Err() != nil || a.rounds > mostAttackRounds && s.hasProgram() {
		return false
	}
	if c.attacked.Failures == nil || a.rounds > mostAttackRounds {
		return true
	}
	learner := s
	if cuts := s.sources.cutting; cuts != nil && cuts.inner != nil {
		learner = cuts.inner
	}
	for _, f := range c.attacked.Failures {
		if f.Actions > 0 {
			f.Horizon = f.MostActions()
		}
		a.learned++
		f.Name = fmt.Sprint(generatedPrefix, a.learned)
		if learner.suite.AddGenerated(f.Instance) != nil {
			return false
		}
	}
	learner.sources.settled = len(learner.suite.Examples()) // each has a plan
	learner.resume()
	return true
}

// generatedPrefix starts the names of generated problems.
const generatedPrefix = "generated-"

// generated describes the attack on a candidate, if there was one.
func (s *synthesis) generated(ctx context.Context, c *candidate) *Generated {
	r := c.attacked
	if r == nil {
		return nil
	}
	g := &Generated{Solved: r.Solved, Largest: r.Largest, Slow: r.Slow, Doubtful: r.Doubtful, Learned: s.attacks.learned}
	g.StepGrowth, g.PlanGrowth = r.Growth()
	g.NoLarger, g.Unseen = !s.suite.Family().Grows(ctx), s.suite.Family().Unseen()
	if r.Failures == nil {
		return g
	}
	f := r.Failures[0]
	f.Name = generatedPrefix + "failure"
	g.Counterexample = &Counterexample{Text: format.Problem(f.Instance), Objects: f.Size(), PlanLength: len(f.Plan), Reason: "it takes too many steps"}
	if f.Actions > 0 {
		g.Counterexample.Reason = fmt.Sprintf("its own plan has %d actions", f.Actions)
	} else if e, err := s.suite.Visit(f.Instance); err == nil {
		ctx, release := overtime(ctx)
		defer release()
		if failure := s.explain(ctx, treeOf(c.tree, c.program), e); failure != nil {
			g.Counterexample.Reason = failure.Reason()
		}
	}
	return g
}
