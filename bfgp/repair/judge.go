package repair

import (
	"context"

	"bfgp/ram"
)

// A runner holds one edited draft at a time, ready to run. Each worker has one.
type runner[D, E any] interface {
	// load takes a draft, with an edit unless that is nil. It reports whether the
	// outcome is well formed, and the work that loading took.
	load(d D, e *E) (ok bool, work int64)
	// start returns a machine at the start of a run, and the work that this took.
	start(example int) (m *ram.Machine, work int64)
	lines() int
	instruction(line int) *ram.Instruction
}

// outcome is how a run ended.
type outcome struct {
	example               int
	status                ram.Status
	unmet, actions, steps int64
}

// class stands for the behaviour that an outcome shows, whatever steps it took.
func (o outcome) class() uint64 {
	h := mix(uint64(o.example)<<8|uint64(o.status), uint64(o.unmet))
	if o.status == ram.Incorrect {
		h = mix(h, uint64(o.actions)) // in an endless run the count is an accident
	}
	return h
}

func mix(h, x uint64) uint64 {
	h = (h ^ h>>29 ^ x) * 0x9e3779b97f4a7c15
	return h ^ h>>32
}

// judge is the inner loop of one worker: it runs drafts, on machines of its own
// that need not compile each afresh, and counts the work.
type judge[D, E any] struct {
	runner[D, E]
	examples []example
	work     int64
	order    []int
}

func (j *judge[D, E]) prepare(d D, e *E) bool {
	ok, work := j.load(d, e)
	j.work += work
	return ok
}

// run gives an example its budget, or more if another was solved in many steps.
func (j *judge[D, E]) run(ctx context.Context, i int, longest int64) outcome {
	m, work := j.start(i)
	m.Watch(ctx)
	status := m.Run(ctx, j.examples[i].allowance(longest))
	status = j.examples[i].Verdict(status, m.Actions())
	j.work += work + m.Steps()
	o := outcome{example: i, status: status, actions: m.Actions(), steps: m.Steps()}
	if status != ram.Solved {
		o.unmet = m.Unmet()
	}
	return o
}

// loss is 0 for a solved example, and about 1 for one on which nothing was gained.
func loss(examples []example, o outcome) float64 {
	if o.status == ram.Solved {
		return 0
	}
	left := 2 * float64(o.unmet) / float64(o.unmet+max(examples[o.example].unmet, 1))
	if o.status != ram.Incorrect {
		return endlessLoss + distanceLoss*left
	}
	return endedLoss + distanceLoss*left
}

// begin orders the examples for refute: one first, then from the smallest up.
func (j *judge[D, E]) begin(first int) {
	if j.examples[first].enlarged {
		first = 0
	}
	j.order = append(j.order[:0], first)
	for i := range j.examples {
		if i != first {
			j.order = append(j.order, i)
		}
	}
}

// refute returns the first failure of the loaded draft, or a solved outcome with
// the steps of all examples. An example that refutes moves up to second place.
func (j *judge[D, E]) refute(ctx context.Context) outcome {
	var sum totals
	var longest int64
	for at, i := range j.order {
		if e := &j.examples[i]; e.enlarged && sum.repeats(e.exploded) {
			return outcome{example: i, status: ram.OutOfBudget, steps: e.budget}
		}
		o := j.run(ctx, i, longest)
		if o.status != ram.Solved {
			if at > 1 && !j.examples[i].enlarged {
				copy(j.order[2:], j.order[1:at])
				j.order[1] = i
			}
			return o
		}
		sum.actions, sum.steps, longest = sum.actions+o.actions, sum.steps+o.steps, max(longest, o.steps)
	}
	return outcome{status: ram.Solved, steps: sum.steps}
}

// survey runs the loaded draft on every example.
func (j *judge[D, E]) survey(ctx context.Context) []outcome {
	outcomes := make([]outcome, len(j.examples))
	var longest int64
	for i := range outcomes {
		outcomes[i] = j.run(ctx, i, longest)
		if outcomes[i].status == ram.Solved {
			longest = max(longest, outcomes[i].steps)
		}
	}
	return outcomes
}

func passed(outcomes []outcome) (n int) {
	for _, o := range outcomes {
		if o.status == ram.Solved {
			n++
		}
	}
	return n
}
