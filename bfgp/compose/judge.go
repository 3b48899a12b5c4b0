package compose

import (
	"context"
	"math"
	"slices"
	"sync"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/validate"
)

// weights prices a program's text and speed, in shares of its plans' cost.
type weights struct{ line, speed float64 }

var (
	// A block of 40 lines has to save half a percent; a program twice as slow, two.
	tuning = weights{line: 0.00012, speed: 0.03}
	// A test that changes no plan stays only if it saves much time.
	tidying = weights{line: 0.0002, speed: 0.001}
)

type trialKind uint8

const (
	example trialKind = iota
	shuffled
	enlarged
)

// trial is an instance on which programs are judged.
type trial struct {
	in       *pointers.Instance
	kind     trialKind
	original *trial // of a shuffled copy
	teaches  bool   // blocks may be learned from it
	goals    int

	teacher  *teacher
	grounded bool

	*garage
}

// garage keeps machines between runs. Each trial has its own, whose machines are
// loaded and so cheap to run again, unless there are too many for the memory.
type garage struct {
	mutex  sync.Mutex
	idle   []*ram.Machine
	shared bool
}

const mostGarages = 500

func (s *search) newTrial(in *pointers.Instance, kind trialKind) *trial {
	t := &trial{in: in, kind: kind, garage: s.garage}
	if t.garage == nil {
		t.garage = &garage{}
	}
	for _, facts := range in.Goal.Wanted {
		t.goals += facts.Len
	}
	return t
}

func (t *trial) size() int { return max(t.in.Size()+t.goals, 1) }

// outcome is how a program did on a trial.
type outcome struct {
	missing       float64 // 0 if solved; else above 1, by the share of goals not reached
	cost          int64
	actions, work int64
}

func (o outcome) solved() bool { return o.missing == 0 }

// budget is the most work that a run may take. A program far slower than another's solution is given up.
func (t *trial) budget(rival outcome) int64 {
	const most = 200_000_000
	if rival.solved() && rival.work > 0 {
		return min(50*rival.work+50_000, most)
	}
	size := int64(t.size())
	return min(500*size*size+100_000, most)
}

// run lends out a machine that has run the program, or returns an error if the instance cannot be loaded.
func (t *trial) run(ctx context.Context, p *ram.Program, budget int64, look func(*ram.Machine, ram.Status)) error {
	t.mutex.Lock()
	var m *ram.Machine
	if last := len(t.idle) - 1; last >= 0 {
		m, t.idle = t.idle[last], t.idle[:last]
	}
	t.mutex.Unlock()
	loaded := m != nil && !t.shared
	if m == nil {
		m = ram.NewMachine(p)
		m.Record = true
	} else {
		m.Reprogram(p)
	}
	if !loaded {
		if err := m.Load(t.in); err != nil {
			return err
		}
	}
	m.Watch(ctx)
	// A counter that grows for ever repeats no state, and would fill memory with its plan.
	longest := int64(t.size()*t.size() + 10_000)
	status := ram.OutOfBudget
	// Which machine a thread gets is chance, so the routes that it knows must not count.
	for status == ram.OutOfBudget && m.SteadyWork() < budget && m.Actions() < longest && ctx.Err() == nil {
		status = m.Run(ctx, m.Steps()+1<<16)
	}
	look(m, status)
	t.mutex.Lock()
	t.idle = append(t.idle, m)
	t.mutex.Unlock()
	return nil
}

func (t *trial) judge(ctx context.Context, p *ram.Program, rival outcome) outcome {
	o := outcome{missing: 2}
	// A trial that cannot be loaded counts as failed.
	_ = t.run(ctx, p, t.budget(rival), func(m *ram.Machine, status ram.Status) {
		o.actions, o.work = m.Actions(), m.SteadyWork()
		switch status {
		case ram.Solved:
			o.missing, o.cost = 0, t.cost(m)
		case ram.Incorrect:
			o.missing = 1 + float64(m.Unmet())/float64(max(t.goals, 1))
		default: // worse than stopping, from where a further block could go on
			o.missing = 1.25 + float64(m.Unmet())/float64(max(t.goals, 1))
		}
	})
	return o
}

func (t *trial) cost(m *ram.Machine) int64 {
	if slices.ContainsFunc(t.in.Domain.Functions, func(f pointers.Function) bool { return f.Kind == pointers.Cost }) {
		if cost, err := validate.CheckPlan(t.in, m.Plan()); err == nil {
			return max(cost, 0)
		}
	}
	return m.Actions()
}

// gain compares a candidate with the best draft over the trials run so far. Less is better.
type gain struct {
	weights
	missing, expense float64
	trials, lines    int
	broke            *trial // the first trial that only the candidate fails
}

func (g *gain) add(t *trial, now, before outcome) {
	overhead := int64(100 * t.size()) // about what reading the instance costs
	g.trials++
	g.missing += now.missing - before.missing
	if now.solved() && before.solved() {
		g.expense += math.Log(float64(now.cost+1)/float64(before.cost+1)) +
			g.speed*math.Log(float64(now.work+overhead)/float64(before.work+overhead))
	} else if before.solved() && g.broke == nil {
		g.broke = t
	}
}

func (g gain) price() float64 { return g.expense/float64(max(g.trials, 1)) + g.line*float64(g.lines) }

const epsilon = 1e-9

func (g gain) solvesMore() bool { return g.missing < -epsilon }

func (g gain) solvesLess() bool { return g.missing > epsilon }

func (g gain) better() bool { return g.solvesMore() || !g.solvesLess() && g.price() < -epsilon }
