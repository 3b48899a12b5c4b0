package explore

import "bfgp/internal/limits/stop"

// Climber is a Space with a quicker way to a good successor than listing all.
type Climber interface {
	// Climb moves to successors in any order, and stays on the first that accept
	// takes. If there is none, it is back where it began.
	Climb(accept func() bool) (Step, bool)
}

func (w *walk) climb() stop.Reason {
	next := w.firstAccepted
	if c, ok := w.space.(Climber); ok {
		next = c.Climb
	}
	value := w.evaluate()
	accept := func() bool {
		if w.cancelled() || w.space.Goal() {
			return true
		}
		h := w.evaluate()
		if h < value {
			value = h
			return true
		}
		return false
	}
	for !w.space.Goal() {
		if w.cancelled() {
			return stop.Cancelled
		}
		w.Expanded++
		step, found := next(accept)
		if !found {
			return stop.Stuck
		}
		w.at = w.child(step)
	}
	return stop.Solved
}

func (w *walk) firstAccepted(accept func() bool) (Step, bool) {
	for _, step := range w.successors() {
		w.space.Apply(step)
		if accept() {
			return step, true
		}
		w.space.Undo()
	}
	return 0, false
}
