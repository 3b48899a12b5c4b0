package compose

import (
	"context"
	"math"
	"sync"

	"bfgp/pointers"
	"bfgp/ram"
)

// What a program is worth, in shares of plan cost.
const (
	lineWeight  = 0.00012 // a block of 40 lines has to save half a percent
	speedWeight = 0.01    // so has a program that is 1.6 times slower
)

// trial is an example, or a shuffled copy of one.
type trial struct {
	in      *pointers.Instance
	example int // its index among the caller's
	copy    bool
	teaches bool // blocks may be learned from it
	goals   int

	world    *world
	grounded bool

	mutex sync.Mutex
	idle  []*ram.Machine // loaded, and so cheap to run again
}

// outcome is how a program did on a trial.
type outcome struct {
	missing float64 // 0 if solved; else above 1, by the share of goals not reached
	expense float64 // if solved: the logarithm of the plan's cost, and a little for the time taken
	steps   int64
}

// budget is the most steps that a program may take. One that is far slower than another's solution is given up.
func (t *trial) budget(rival outcome) int64 {
	if rival.missing == 0 && rival.steps > 0 {
		return 20*rival.steps + 20_000
	}
	size := int64(t.in.Size() + t.goals)
	return 1000*size*size + 100_000
}

// run lends out a machine that has run the program, or returns an error if the instance cannot be loaded.
func (t *trial) run(ctx context.Context, p *ram.Program, budget int64, look func(*ram.Machine, ram.Status)) error {
	t.mutex.Lock()
	var m *ram.Machine
	if last := len(t.idle) - 1; last >= 0 {
		m, t.idle = t.idle[last], t.idle[:last]
	}
	t.mutex.Unlock()
	if m == nil {
		m = ram.NewMachine(p)
		m.Record = true
		if err := m.Load(t.in); err != nil {
			return err
		}
	} else {
		m.Reprogram(p)
	}
	look(m, m.Run(ctx, budget))
	t.mutex.Lock()
	t.idle = append(t.idle, m)
	t.mutex.Unlock()
	return nil
}

func (t *trial) judge(ctx context.Context, p *ram.Program, rival outcome) outcome {
	o := outcome{missing: 2}
	// Synthesize has loaded every example once, so this cannot fail.
	_ = t.run(ctx, p, t.budget(rival), func(m *ram.Machine, status ram.Status) {
		o.steps = m.Steps()
		switch status {
		case ram.Solved:
			o.missing, o.expense = 0, math.Log1p(float64(m.Actions()))+speedWeight*math.Log(float64(m.Steps()+100))
		case ram.Incorrect:
			o.missing = 1 + float64(m.Unmet())/float64(max(t.goals, 1))
		default: // worse than stopping, from where a further block could go on
			o.missing = 1.25 + float64(m.Unmet())/float64(max(t.goals, 1))
		}
	})
	return o
}

// gain compares a candidate with the best draft over the trials run so far. Less is better.
type gain struct {
	missing, expense float64
	trials, lines    int
	broke            *trial // the first trial that only the candidate fails
}

func (g *gain) add(t *trial, now, before outcome) {
	g.trials++
	g.missing += now.missing - before.missing
	if now.missing == 0 && before.missing == 0 {
		g.expense += now.expense - before.expense
	} else if before.missing == 0 && g.broke == nil {
		g.broke = t
	}
}

func (g gain) price() float64 { return g.expense/float64(max(g.trials, 1)) + lineWeight*float64(g.lines) }

const epsilon = 1e-9

func (g gain) solvesMore() bool { return g.missing < -epsilon }

func (g gain) solvesLess() bool { return g.missing > epsilon }

func (g gain) better() bool { return g.solvesMore() || !g.solvesLess() && g.price() < -epsilon }
