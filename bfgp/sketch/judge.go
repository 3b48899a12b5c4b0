package sketch

import (
	"cmp"
	"context"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

// candidate is a program and how it fared.
type candidate struct {
	program *ram.Program
	tree    *pseudo.Tree    // nil for a listing
	source  validate.Source // names the lines of tree
	// mayUseOrder excuses dependsOnOrder: the domain is numeric, or the sketch has the orderMark.
	mayUseOrder bool

	passed               int // examples solved before the first failure
	solved               bool
	dependsOnOrder, slow bool
	actions              int64 // over the examples passed
	// witness is the run that shows the gravest flaw, if there is one.
	witness run
}

// run is the outcome of a program on an instance.
type run struct {
	instance             *pointers.Instance
	status               ram.Status
	steps, work, actions int64
}

// flaw is what keeps a candidate from being accepted. A graver one is larger.
type flaw int

const (
	flawless flaw = iota
	tooSlow
	needsOrder
	wrong
)

func (c *candidate) flaw() flaw {
	switch {
	case !c.solved:
		return wrong
	case c.dependsOnOrder && !c.mayUseOrder:
		return needsOrder
	case c.slow:
		return tooSlow
	}
	return flawless
}

func better(a, b candidate) bool {
	return cmp.Or(cmp.Compare(a.flaw(), b.flaw()), cmp.Compare(b.passed, a.passed), cmp.Compare(a.actions, b.actions)) < 0
}

// judge runs a candidate on the examples and then on their shuffled copies,
// each from the smallest up, to the first failure. Last comes the padded copy.
func (s *synthesis) judge(ctx context.Context, c *candidate) error {
	m := ram.NewMachine(c.program)
	var slowest run
	for _, in := range s.examples {
		r, err := execute(ctx, m, in, patience(in))
		if err != nil || r.status != ram.Solved {
			c.witness = r
			return err
		}
		c.passed, c.actions = c.passed+1, c.actions+r.actions
		if r.work > allowance(in, r.actions) {
			c.slow, slowest = true, r
		}
	}
	c.solved, c.witness = true, slowest
	for _, in := range s.shuffled {
		r, err := execute(ctx, m, in, patience(in))
		if err != nil || r.status != ram.Solved {
			if c.dependsOnOrder = true; !c.mayUseOrder {
				c.witness = r
			}
			return err
		}
	}
	if c.slow {
		return nil
	}
	// Idle objects may mislead a sound program, so only its work counts here.
	limit := allowance(s.padded, 0)
	r, err := execute(ctx, m, s.padded, limit)
	if r.work >= limit {
		c.slow, c.witness = true, r
	}
	return err
}

// allowance is the work of a program that, for each atom of the problem and
// each action of its plan, looks through all objects a few times. Examples are
// small and later problems large, so a program that needs more will not scale.
func allowance(in *pointers.Instance, actions int64) int64 {
	const setUp, looks = 20_000, 32
	return setUp + looks*int64(in.Size())*(int64(extent(in))+actions)
}

// patience is the work after which a run is taken never to end. It is far above
// the allowance, to tell a slow program from a wrong one.
func patience(in *pointers.Instance) int64 {
	return min(max(50_000_000, 16*allowance(in, 0)), validate.DefaultWork)
}

func execute(ctx context.Context, m *ram.Machine, in *pointers.Instance, limit int64) (run, error) {
	if err := m.Load(in); err != nil {
		return run{}, err
	}
	status := m.RunFor(ctx, limit)
	return run{in, status, m.Steps(), m.Work(), m.Actions()}, nil
}
