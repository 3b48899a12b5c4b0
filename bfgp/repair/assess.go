package repair

import (
	"context"
	"math"
	"slices"

	"bfgp/ram"
)

// assessment is how a draft does on the few examples that guide the search.
type assessment[D any] struct {
	draft    D
	guides   []int
	outcomes []outcome // of the guides, failures first; none if the draft solves everything
	blame    *blame
	flaws    float64
}

// chooseGuides picks the smallest failures, and some successes for an edit to lose.
func chooseGuides(examples []example, outcomes []outcome) (guides []int) {
	var failed, solved int
	for _, o := range outcomes {
		switch {
		case examples[o.example].enlarged:
			continue
		case o.status != ram.Solved && failed < failingGuides:
			failed++
		case o.status == ram.Solved && solved < passingGuides:
			solved++
		default:
			continue
		}
		guides = append(guides, o.example)
	}
	return guides
}

// assess runs and traces a draft. If it solves all its guides, the first example
// that it fails joins them.
func (j *judge[D, E]) assess(ctx context.Context, d D, guides []int) *assessment[D] {
	a := &assessment[D]{draft: d, guides: guides}
	j.prepare(d, nil)
	var solved []outcome
	var longest int64
	for _, i := range guides {
		if o := j.run(ctx, i, longest); o.status == ram.Solved {
			solved, longest = append(solved, o), max(longest, o.steps)
		} else {
			a.outcomes = append(a.outcomes, o)
		}
	}
	if a.outcomes == nil {
		j.begin(0)
		o := j.refute(ctx)
		if o.status == ram.Solved {
			return a
		}
		a.outcomes = []outcome{o}
		if !j.examples[o.example].enlarged {
			a.guides = append(slices.Clip(guides), o.example)
		}
	}
	a.outcomes = append(a.outcomes, solved...)
	a.blame = j.trace(ctx, a.outcomes)
	a.flaws = j.flaws(a.blame)
	return a
}

// enter puts an assessed node in line for its edits. Its bits rise with the
// number of drafts that behaved alike, so that a new behaviour gets its turn early.
func (e *engine[D, E]) enter(n *node[D, E], a *assessment[D]) {
	identity := e.form.identity(a.draft)
	if a.outcomes == nil || e.seen[identity] {
		return
	}
	e.seen[identity] = true
	n.assessment, n.band, n.loss = a, 1, 0
	var class uint64
	for _, o := range a.outcomes {
		n.loss += loss(e.examples, o)
		class = mix(class, o.class())
	}
	n.bits = n.path + e.crowding(class) + a.flaws - e.root.flaws
	if n == e.root {
		e.frontier.scale = n.loss
		return
	}
	if passed(a.outcomes) > passed(e.best.outcomes) {
		e.best = n
	}
	e.frontier.push(n)
}

func (e *engine[D, E]) crowding(class uint64) float64 {
	e.classes[class]++
	return math.Log2(float64(e.classes[class]))
}

// gain is how much better a trial's run went than its parent's. An edit that got
// past the parent's first failure has gained at least that.
func (e *engine[D, E]) gain(parent *node[D, E], o outcome) float64 {
	probe := parent.outcomes[0]
	gain := loss(e.examples, probe) - loss(e.examples, o)
	if o.example == probe.example {
		return gain
	}
	for _, known := range parent.outcomes {
		if known.example == o.example {
			return (gain + loss(e.examples, known)) / 2
		}
	}
	return loss(e.examples, probe) / 2
}

// keeps reports whether a trial is worth a node. All single edits are, so every
// pair is reached in the end; beyond them it takes a gain or a rare behaviour.
func (e *engine[D, E]) keeps(parent *node[D, E], t trial[E]) bool {
	switch {
	case t.status == ram.Solved:
		return true
	case e.nodes >= mostNodes:
		return false
	case parent == e.root || t.fill:
		return true
	}
	crowd := e.classes[t.class()]
	return crowd < rareBehaviour || crowd < commonBehaviour && e.gain(parent, t.outcome) > 0
}

// branch makes a node of a trial, with estimates until it is assessed.
func (e *engine[D, E]) branch(parent *node[D, E], t trial[E]) {
	if !e.keeps(parent, t) {
		return
	}
	n := &node[D, E]{parent: parent, offer: t.offer, changes: parent.changes, depth: parent.depth + 1}
	n.path = parent.path + float64(t.price)
	if !t.fill {
		n.changes++
		n.path += changeBits
	}
	if t.status == ram.Solved {
		e.solutions = append(e.solutions, solution[D, E]{n, t.steps})
		return
	}
	failures := len(parent.outcomes) - passed(parent.outcomes)
	n.loss = max(parent.loss-float64(failures)*e.gain(parent, t.outcome), 0)
	n.bits = n.path + e.crowding(t.class()) + parent.flaws - e.root.flaws
	e.frontier.push(n)
	e.nodes++
}
