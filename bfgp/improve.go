package bfgp

import (
	"cmp"
	"context"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/pointers"
	"bfgp/ram"
)

// After a first solution the search goes on for a share of the work it has done,
// or much longer if that solution is steep.
const (
	improveShare = 32 // one part in this many
	steepFactor  = 20
	steepEffort  = 300_000_000
	orderEffort  = 30_000_000
)

// cost ranks programs that solve the same examples.
type cost struct {
	steep bool // it takes more than a cubic number of steps on a large instance
	steps int64
}

// beats asks for a clear gain, so that noise does not replace a program with a longer one.
func (c cost) beats(other cost) bool {
	if c.steep != other.steep {
		return other.steep
	}
	return c.steps < other.steps-other.steps/8
}

// search runs the schedule until it has done the given work in all. It returns
// the cheapest program found soon after the first that beats the best.
func (s *synthesis) search(ctx context.Context, effort int64, best *candidate) (*candidate, error) {
	var found *candidate
	stress := s.stress()
	for limit := effort; ; {
		p, status, err := s.schedule.next(ctx, limit)
		if p == nil && found == nil && best == nil {
			s.result.Status = status
			s.keep(ctx, Search, nil, s.schedule.nearest()...)
		}
		if p == nil {
			if found != nil && best == nil {
				found = s.anyOrder(ctx, found)
			}
			return found, err
		}
		// A search that found one solution finds many that are no better.
		rival := cmp.Or(found, best)
		if steps, _ := s.examples.Solves(ctx, p); rival != nil && !(cost{steps: steps}).beats(rival.cost) {
			continue
		}
		c := &candidate{method: Search, program: shrink(ctx, s.examples, p)}
		c.cost = s.cost(ctx, c.program, stress)
		// A cost that was cut short looks low.
		if rival != nil && (ctx.Err() != nil || !c.cost.beats(rival.cost)) {
			continue
		}
		spent := s.schedule.spent.Work
		if !c.cost.steep && (found == nil || found.cost.steep) {
			limit = min(effort, spent+spent/improveShare)
		} else if found == nil {
			limit = min(s.Effort, steepFactor*spent+steepEffort)
		}
		found = c
	}
}

// anyOrder spends a little more on a program that does not depend on the order
// of objects, which in a propositional domain means nothing.
func (s *synthesis) anyOrder(ctx context.Context, c *candidate) *candidate {
	if s.Method != Auto || s.domain.Numeric() || s.orderFree(ctx, c.program) {
		return c
	}
	both, err := search.NewExamples(append(s.examples.Instances(), s.shuffled()...))
	if err != nil {
		return c
	}
	other := newSchedule(both, &s.Options)
	p, _, _ := other.next(ctx, min(s.Effort, orderEffort+s.schedule.spent.Work/4)) // its errors were the first schedule's
	if s.result.Stats = s.result.Plus(other.spent); p == nil {
		return c
	}
	return &candidate{method: Search, program: shrink(ctx, both, p)} // a cost of 0 keeps it from being displaced
}

// cost counts a program's steps on the examples and on the stress instance.
func (s *synthesis) cost(ctx context.Context, p *ram.Program, stress *pointers.Instance) (c cost) {
	c.steps, _ = s.examples.Solves(ctx, p)
	if m := ram.NewMachine(p); stress != nil && m.Load(stress) == nil {
		// Large numbers take steps that the count of objects does not allow for.
		c.steep = m.Run(ctx, max(search.StepBudget(stress), 2*c.steps)) == ram.OutOfBudget && ctx.Err() == nil
		c.steps += m.Steps()
	}
	s.schedule.spent.Work += c.steps
	return c
}

// stress joins numeric examples end to end. The result has no goal, but it
// shows up a sort that is quick on ten numbers and exponential on forty.
func (s *synthesis) stress() *pointers.Instance {
	const size = 40
	if !s.domain.Numeric() {
		return nil
	}
	var parts []*pointers.Instance
	constants := len(s.domain.Constants)
	objects := slices.Clone(s.domain.Constants)
	for _, in := range slices.Backward(s.examples.Instances()) {
		if len(objects) < size && in.Size() <= size {
			parts, objects = append(parts, in), append(objects, in.Objects[constants:]...)
		}
	}
	joined, shift := pointers.NewInstance(s.domain, "", objects), pointers.ObjectID(0)
	for _, in := range parts {
		for f := range in.Init {
			for i := range in.Init[f].Len {
				args, value := in.Init[f].Row(i)
				args, own := slices.Clone(args), shift == 0 // atoms of constants come from the first part
				for j := range args {
					if int(args[j]) >= constants {
						args[j], own = args[j]+shift, true
					}
				}
				if own {
					joined.Init[f].Append(value, args...)
				}
			}
		}
		shift += pointers.ObjectID(in.Size() - constants)
	}
	return joined
}

// shrink drops the lines without which a program solves the examples in no more steps.
func shrink(ctx context.Context, examples *search.Examples, p *ram.Program) *ram.Program {
	steps, _ := examples.Solves(ctx, p)
	for line := len(p.Lines) - 2; line >= 0; line-- {
		group := []int{line}
		switch in := p.Lines[line]; {
		case in.Op == ram.For:
			group = append(group, in.Target)
		case in.Op == ram.EndFor:
			continue
		case in.Jumps() && line > 0 && (p.Lines[line-1].Op == ram.Test || p.Lines[line-1].Op == ram.Cmp):
			group = append(group, line-1)
		}
		shorter := without(p, group)
		if shorter.Check() != nil {
			continue
		}
		if fewer, solved := examples.Solves(ctx, shorter); solved && fewer <= steps {
			p, steps, line = shorter, fewer, len(shorter.Lines)-1
		}
	}
	return p
}

// without removes lines. A jump to one of them goes to the line that follows it.
func without(p *ram.Program, gone []int) *ram.Program {
	q := &ram.Program{Domain: p.Domain, Pointers: p.Pointers}
	for line, in := range p.Lines {
		if slices.Contains(gone, line) {
			continue
		}
		for _, g := range gone {
			if g < p.Lines[line].Target {
				in.Target--
			}
		}
		q.Lines = append(q.Lines, in)
	}
	return q
}
