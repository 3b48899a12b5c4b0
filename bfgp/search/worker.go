package search

import (
	"math"
	"slices"

	"bfgp/ram"
)

// worker expands nodes. It has a machine for each active example, all of which
// run the program in its code.
type worker struct {
	*space
	site    site
	code    []ram.Slot
	runners []*runner
	nearest int64     // the least distance to the goals seen
	waiting []*runner // those that halted on the line being programmed
}

type runner struct {
	*ram.Machine
	budget int64
	probe  *probe // nil unless a function looks at the state
}

// yield is what the expansion of a few nodes gave.
type yield struct {
	children  []node
	keys      []int64      // of the children, end to end
	solvers   [][]ram.Slot // programs that solve the active examples
	nearest   []ram.Slot   // a program nearer the goals than any that the worker saw before
	distance  int64
	evaluated int64
	work      int64
}

// runWork is the fixed cost of a run, in steps.
const runWork = 8

func newWorker(sp *space) *worker {
	code := make([]ram.Slot, len(sp.root))
	return &worker{space: sp, code: code, site: site{alphabet: sp.alphabet, code: code, sketch: sp.Root != nil, plain: sp.plain}}
}

// equip loads the examples that have become active.
func (w *worker) equip() {
	for _, e := range w.active[len(w.runners):] {
		w.nearest = math.MaxInt64
		m := ram.NewSearchMachine(w.alphabet.program, w.code)
		m.Bound = w.bound
		if err := m.Load(e.Instance); err != nil {
			panic(err) // it was loaded when it joined the examples
		}
		w.runners = append(w.runners, &runner{Machine: m, budget: e.budget, probe: newProbe(e, w.Eval)})
	}
}

// add counts a halted run into the outcome, and reports whether it can still succeed.
func (o *outcome) add(r *runner, status ram.Status) bool {
	if status == ram.Undefined {
		o.unmet += r.Unmet()
		o.frontier = max(o.frontier, r.Line())
	} else if status != ram.Solved {
		return false
	}
	o.steps += r.Steps()
	return r.probe == nil || r.probe.add(r.Machine, o)
}

// start runs the worker's program from scratch. It finds the highest empty line
// reached and the runners that wait there, and sums up the others.
func (w *worker) start(y *yield) (line int, others outcome) {
	line, others.frontier, w.waiting = -1, -1, w.waiting[:0]
	for _, r := range w.runners {
		r.Restart()
		status := r.Resume(r.budget)
		y.work += runWork + r.Steps()
		if status == ram.Undefined && r.Line() >= line {
			if r.Line() > line {
				for _, passed := range w.waiting {
					others.add(passed, ram.Undefined)
				}
				line, w.waiting = r.Line(), w.waiting[:0]
			}
			r.Mark()
			w.waiting = append(w.waiting, r)
		} else if !others.add(r, status) {
			return -1, others
		}
	}
	return line, others
}

// resume runs the waiting examples on from the new line, and puts them back.
func (w *worker) resume(o *outcome, y *yield) bool {
	for _, r := range w.waiting {
		before := r.Steps()
		alive := o.add(r, r.Resume(r.budget))
		y.work += runWork + r.Steps() - before
		if r.Undo(); !alive {
			return false
		}
	}
	return true
}

// expand tries each choice on the highest empty line that the node's program reaches.
func (w *worker) expand(l *lineage, id uint32, y *yield) {
	copy(w.code, w.root)
	l.write(w.alphabet, w.code, id)
	line, others := w.start(y)
	if line < 0 {
		return
	}
	l.at(id).line, w.site.line = uint16(line), line
	for _, slot := range w.site.choices(w.Dialect) {
		w.alphabet.place(w.code, line, slot)
		o := others
		y.evaluated++
		if !w.resume(&o, y) {
			continue
		}
		if o.unmet == 0 { // an empty line could be an end
			y.solvers = append(y.solvers, slices.Clone(w.code))
		}
		if o.unmet < w.nearest {
			w.nearest, y.nearest, y.distance = o.unmet, slices.Clone(w.code), o.unmet
		}
		if o.frontier >= 0 {
			y.children = append(y.children, node{id, slot})
			for _, f := range w.Eval {
				y.keys = append(y.keys, w.alphabet.value(f, w.code, &o))
			}
		}
	}
}
