package search

import (
	"context"
	"math"
	"slices"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/suite"
	"bfgp/ram"
)

// worker expands nodes. It has a machine for each active example, all of which
// run the program in its code.
type worker struct {
	*space
	ctx      context.Context // of the batch in hand
	site     site
	code     []ram.Slot
	parent   []ram.Slot // the code of the ancestor parentID, since siblings tend to come together
	parentID uint32
	anchorID uint32 // the ancestor under whose program the runners halted at their anchors
	runners  []*runner
	nearest  int64     // the least distance to the goals seen
	waiting  []*runner // those that halted on the line being programmed
}

type runner struct {
	*ram.Machine
	anchor ram.Bookmark
	budget int64
	marked int64  // the steps at the mark
	moved  bool   // it has run on from the mark
	probe  *probe // nil unless a function looks at the state
}

// yield is what the expansion of a few nodes gave.
type yield struct {
	children  []node
	keys      []int64      // of the children, end to end
	finished  []node       // solvers that reach no empty line
	solvers   [][]ram.Slot // programs that solve the active examples
	nearest   []ram.Slot   // a program nearer the goals than any that the worker saw before
	distance  int64
	evaluated int64
	work      int64
}

func newWorker(sp *space) *worker {
	code := make([]ram.Slot, len(sp.root))
	w := &worker{space: sp, code: code, parent: make([]ram.Slot, len(code))}
	w.site = newSite(sp.repertoire, code, sp.Root != nil)
	for _, e := range sp.active {
		w.admit(e)
	}
	return w
}

// admit gives the worker one more example, and has it forget what it has seen without that one.
func (w *worker) admit(e *suite.Example) {
	m := ram.NewSearchMachine(w.repertoire.Program, w.code)
	m.Bound, m.LoopsEnd = w.bound, w.Root == nil
	if err := m.Load(e.Instance); err != nil {
		panic(err) // it was loaded when it joined the examples
	}
	w.runners = append(w.runners, &runner{Machine: m, budget: trialBudget(e), probe: newProbe(e, w.Eval)})
	w.nearest, w.parentID, w.anchorID = math.MaxInt64, 0, noAnchor
	copy(w.parent, w.root)
}

// trialBudget is the most that a candidate may take on an active example.
func trialBudget(e *suite.Example) int64 {
	n := int64(e.Size())
	return min(suite.Cubic(e), max(leastTrialWork, trialWorkPerPair*n*n))
}

// run goes on until the runner halts. On a large example that can take minutes,
// so the rare long run watches the context.
func (w *worker) run(r *runner) ram.Status {
	status := r.Resume(min(r.budget, briefRun))
	if status == ram.OutOfBudget && w.ctx.Err() == nil {
		return r.Run(w.ctx, r.budget)
	}
	return status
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
	o.prepared = o.prepared || r.Prepared()
	return r.probe == nil || r.probe.add(r.Machine, o)
}

// noAnchor is no ancestor.
const noAnchor = math.MaxUint32

// anchor runs the program of one of a node's ancestors. Its runs are the beginnings of
// the node's, and of those of the cousins that tend to follow it.
func (w *worker) anchor(l *lineage, id uint32) {
	for range anchorHeight {
		id = l.at(id).parent
	}
	if id == w.anchorID {
		return
	}
	w.anchorID = id
	w.load(l, l.at(id).node)
	for _, r := range w.runners {
		r.Restart()
		w.run(r)
		r.Mark()
		r.Bookmark(&r.anchor)
	}
}

// start runs a queued program from the anchors. It finds the highest empty line
// reached and the runners that wait there, and sums up the others.
func (w *worker) start(y *yield) (line int, others outcome) {
	line, others.frontier, w.waiting = -1, -1, w.waiting[:0]
	for _, r := range w.runners {
		r.Return(&r.anchor)
		status := w.run(r)
		y.work += runWork + r.Steps()
		if status == ram.Undefined && r.Line() >= line {
			if r.Line() > line {
				for _, passed := range w.waiting {
					others.add(passed, ram.Undefined)
				}
				line, w.waiting = r.Line(), w.waiting[:0]
			}
			r.Mark()
			r.marked, r.moved = r.Steps(), false
			w.waiting = append(w.waiting, r)
		} else {
			others.add(r, status)
		}
	}
	return line, others
}

// resume runs the waiting examples on from the new line.
func (w *worker) resume(o *outcome, y *yield) bool {
	for _, r := range w.waiting {
		if r.moved {
			r.Undo()
		}
		r.moved = true
		status := w.run(r)
		y.work += runWork + r.Steps() - r.marked
		if !o.add(r, status) {
			return false
		}
	}
	return true
}

// load puts a node's program in the worker's code.
func (w *worker) load(l *lineage, n node) {
	if n.parent != w.parentID {
		w.parentID = n.parent
		copy(w.parent, w.root)
		l.write(w.repertoire, w.parent, l.at(n.parent).node)
	}
	copy(w.code, w.parent)
	if n != (node{}) {
		w.repertoire.place(w.code, int(l.at(n.parent).line), n.slot)
	}
}

// expand tries each choice on the highest empty line that the node's program reaches.
func (w *worker) expand(l *lineage, id uint32, y *yield) {
	w.anchor(l, id)
	w.load(l, l.at(id).node)
	line, others := w.start(y)
	if line < 0 {
		return // the context cut the runs short
	}
	l.at(id).line, w.site.line = uint16(line), line
	w.site.flags, w.site.unmetFlags, w.site.wrong = 0, 0, w.waiting[len(w.waiting)-1].Wrong()
	isLast := line+1 < len(w.code) && w.code[line+1].Instruction == alphabet.End
	for _, r := range w.waiting {
		w.site.flags |= 1 << r.Flags()
		if isLast && r.Unmet() > 0 {
			w.site.unmetFlags |= 1 << r.Flags()
		}
	}
	w.tryChoices(id, line, &others, y)
}

// tryChoices runs the children of a node, and offers those that live.
func (w *worker) tryChoices(id uint32, line int, others *outcome, y *yield) {
	// Before an empty line, still letters all have one outcome. They come together, so one run serves.
	haltsNext := line+1 < len(w.code) && w.code[line+1] == ram.Slot{}
	var o outcome
	var wasStill bool
	var repeats int64 // of the node
	for _, slot := range w.site.choices(w.Dialect) {
		if w.cap > 0 && w.site.calls(slot.Instruction) >= w.cap {
			continue
		}
		w.repertoire.place(w.code, line, slot)
		y.evaluated++
		isStill := haltsNext && w.repertoire.letters[slot.Instruction].still
		if isStill && wasStill {
			y.work += runWork
		} else {
			o = *others
			alive := w.resume(&o, y)
			wasStill = alive && isStill
			if !alive {
				continue
			}
		}
		if w.countsRepeats {
			if repeats == 0 { // only now, since most nodes have no child that lives
				repeats = w.repeatsWithout(line)
			}
			o.repeats = max(repeats, occurrences(w.code, slot))
		}
		w.offer(node{id, slot}, &o, y)
	}
}

// repeatsWithout is H3 of the worker's program before a line was programmed.
func (w *worker) repeatsWithout(line int) int64 {
	slot := w.code[line]
	w.code[line] = ram.Slot{}
	most := repeats(w.code)
	w.code[line] = slot
	return most
}

// review runs a node's program from scratch on examples that include a new one.
func (w *worker) review(l *lineage, n node, y *yield) {
	w.load(l, n)
	w.anchorID = noAnchor
	o := outcome{frontier: -1}
	y.evaluated++
	for _, r := range slices.Backward(w.runners) {
		r.Restart()
		alive := o.add(r, w.run(r))
		y.work += runWork + r.Steps()
		if !alive {
			return
		}
	}
	w.offer(n, &o, y)
}

// offer hands on the worker's program, which no active example refutes.
func (w *worker) offer(n node, o *outcome, y *yield) {
	if o.unmet == 0 { // an empty line could be an end
		y.solvers = append(y.solvers, slices.Clone(w.code))
	}
	if o.unmet < w.nearest {
		w.nearest, y.nearest, y.distance = o.unmet, slices.Clone(w.code), o.unmet
	}
	if o.frontier < 0 {
		y.finished = append(y.finished, n)
		return
	}
	y.children = append(y.children, n)
	for _, f := range w.Eval {
		y.keys = append(y.keys, w.repertoire.value(f, w.code, o))
	}
	y.keys = append(y.keys, w.Dialect.tieBreak(w.code, o))
}
