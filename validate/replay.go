package validate

import (
	"context"
	"slices"

	"bfgp/internal/checker"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// The limits of a replay. It keeps three parts of a run: the start, the fault and the end.
const (
	keptVisits   = 500     // after the start, on each side of the fault, and before the end; nobody steps through more
	scoutedSteps = 1 << 22 // are made one by one to find those visits, in a tenth of a second
	replayWork   = 1 << 28 // about a second; a longer run is followed no further
	maxMoves     = 50      // of one travel, which may cross the whole problem
)

// Visit is one stay of a run on a line of its source. It lasts until the run
// leaves the line, or applies, skips or undoes an action.
type Visit struct {
	Step     int64 // the steps made by its end
	Plan     int64 // the length of the plan by then
	Line     Line
	Pointers []Binding
	Calls    []Call // the innermost of those that wait for the line
	Actions  Excerpt[string]
	Skipped  string // the action that did not apply, and why
	Undone   int64
	Fault    string // what went wrong, on the one visit that the Failure's reason points to
	Omitted  int64  // the steps before it that the replay leaves out
}

// Replay repeats a failed run of Stream on its instance, and goes no further than that run did.
// The last visit is where the run stopped. Of a long run, or once ctx ends, it leaves out some of the others.
func (b *Batch) Replay(ctx context.Context, p *ram.Program, in *pointers.Instance, failed *Result) ([]Visit, error) {
	if failed.Shuffled {
		in = b.shuffled(in)
	}
	f := failed.Failure
	r := &replayer{runner: newRunner(p, b.Options), instance: in, steps: f.Steps}
	r.machine.Watch(ctx)
	if f.Verdict == Incorrect && !f.undefinedMetric {
		if err := r.restart(diagnosisWork); err != nil {
			return nil, err
		}
		r.findFault(ctx)
	}
	if err := r.restart(replayWork); err != nil {
		return nil, err
	}
	spans := r.scout(ctx)
	whole := r.machine.Steps() == f.Steps
	if err := r.restart(2 * replayWork); err != nil { // room to come as far as the scout did
		return nil, err
	}
	visits := r.describe(ctx, spans)

	last := Visit{Step: f.Steps, Plan: f.Actions, Line: f.Line, Pointers: f.Pointers, Calls: f.Calls.First}
	unseen := f.Steps
	if len(visits) > 0 {
		unseen -= visits[len(visits)-1].Step
	}
	fellShort := !whole || len(visits) < len(spans)
	if fellShort || unseen > scoutedSteps {
		last.Omitted = unseen
	}
	if !slices.ContainsFunc(visits, func(v Visit) bool { return v.Fault != "" }) {
		last.Fault = f.Reason()
	}
	return append(visits, last), nil
}

// replayer makes a run twice: quickly, to find the visits worth keeping, and then again to describe only those.
type replayer struct {
	*runner
	instance *pointers.Instance
	steps    int64 // of the whole run
	fault    fault // its step is 0 if the run's end is all that there is to blame
}

// fault is the failed make or the skipped action that the reason of an incorrect run names.
type fault struct {
	step  int64
	line  Line
	cause string
}

// span is the steps of a visit: those after from, up to and including to.
type span struct {
	from, to int64
	line     int // in the source
	depth    int // of calls, since a line may call itself
}

func (r *replayer) restart(work int64) error {
	r.machine.MostWork = 0
	err := r.machine.Load(r.instance)
	r.machine.MostWork = work
	return err
}

// findFault watches the run again, since a Failure that came as JSON has no step numbers.
func (r *replayer) findFault(ctx context.Context) {
	f := &Failure{Steps: r.steps}
	r.watch(ctx, r.instance, f)
	if makes := f.Makes.First; len(makes) > 0 {
		r.fault = fault{makes[0].step, makes[0].Bottom, "could not make " + makes[0].where()}
	} else if skips := f.Skipped.First; len(skips) > 0 {
		r.fault = fault{skips[0].step, skips[0].Line, "the action of this line did nothing, for the first time"}
	}
}

// advance runs up to a step, and reports whether it came so far. A state that repeats does not
// stop it, as the first run may have made those steps in a seek and noticed later.
func (r *replayer) advance(ctx context.Context, step int64) bool {
	const slice = 1 << 16 // steps between looks at the work done
	m := r.machine
	for m.Steps() < step {
		before := m.Steps()
		if !r.mayGoOn(ctx) {
			return false
		}
		m.Resume(min(step, before+slice))
		if m.Steps() == before {
			return false
		}
	}
	return true
}

// scout returns the spans of the visits to keep, in order.
func (r *replayer) scout(ctx context.Context) []span {
	m, numbers := r.machine, r.lineNumbers()
	kept := selection{owed: keptVisits}
	var open span // it has no step of the author's while to == from
	end := func() {
		if open.to > open.from {
			kept.add(open, open.to == r.fault.step)
			open.from = open.to
		}
	}
	for m.Steps() < r.steps {
		if next := r.nextScouted(); next > m.Steps() {
			open = span{from: next, to: next}
			if !r.advance(ctx, next) {
				break
			}
		}
		line, depth, before := m.Line(), m.Depth(), m.Actions()
		if !r.advance(ctx, m.Steps()+1) {
			return kept.all() // the open visit may have had more to it
		}
		acted, _ := r.acted(line, before)
		eventful := acted || m.Actions() != before || m.Steps() == r.fault.step
		if numbers[line] == passedOver && !eventful {
			continue
		}
		if numbers[line] != open.line || depth != open.depth {
			end()
		}
		open.to, open.line, open.depth = m.Steps(), numbers[line], depth
		if eventful {
			end()
		}
	}
	end()
	return kept.all()
}

// nextScouted returns the first step count, from the present one on, that is near the start, the fault or the end.
func (r *replayer) nextScouted() int64 {
	now := r.machine.Steps()
	for _, centre := range [...]int64{0, r.fault.step} {
		if now < centre+scoutedSteps {
			return max(now, centre-scoutedSteps)
		}
	}
	return max(now, r.steps-scoutedSteps)
}

// passedOver stands for the line of an instruction that is no step to a reader of the source.
const passedOver = -1

// lineNumbers gives each instruction's line in the source.
func (r *replayer) lineNumbers() []int {
	numbers := make([]int, len(r.program.Lines))
	for line := range numbers {
		numbers[line] = r.Source.Line(line).Number
		if r.hidden(line) || r.leavesBranch(line) {
			numbers[line] = passedOver
		}
	}
	return numbers
}

// leavesBranch reports whether an instruction is the jump from the end of a branch over the others.
func (r *replayer) leavesBranch(line int) bool {
	source, ok := r.Source.(*pseudoCode)
	if !ok {
		return false
	}
	in, stmt := &r.program.Lines[line], source.origins.Lines[line].Stmt
	return in.Op == ram.Goto && in.When == ram.Never && stmt != nil && stmt.Op == syntax.If
}

// selection keeps the first spans, those around the fault, and the last.
type selection struct {
	kept, recent []span
	owed         int // how many of the next are kept for certain
}

func (s *selection) add(next span, isFault bool) {
	if isFault {
		s.kept, s.recent, s.owed = s.all(), nil, keptVisits
	}
	if s.owed > 0 {
		s.kept = append(s.kept, next)
		s.owed--
		return
	}
	if len(s.recent) == 2*keptVisits {
		s.recent = slices.Delete(s.recent, 0, keptVisits)
	}
	s.recent = append(s.recent, next)
}

func (s *selection) all() []span {
	return append(s.kept, s.recent[max(len(s.recent)-keptVisits, 0):]...)
}

// describe stops the run at the last step of each span.
func (r *replayer) describe(ctx context.Context, spans []span) []Visit {
	var visits []Visit
	for _, s := range spans {
		omitted := s.from - r.machine.Steps()
		if !r.advance(ctx, s.to-1) {
			break
		}
		visit, made := r.finishVisit(ctx)
		if !made {
			break
		}
		visit.Omitted = omitted
		visits = append(visits, visit)
	}
	return visits
}

// finishVisit makes the last step of a visit, which is the only one that can act.
func (r *replayer) finishVisit(ctx context.Context) (Visit, bool) {
	m, in := r.machine, r.instance
	line, depth, before := m.Line(), m.Depth(), m.Actions()
	v := Visit{Line: r.line(line), Pointers: r.bindings(in, line, m)}
	for frame := range r.waiting() {
		if len(v.Calls) == maxCalls {
			break
		}
		v.Calls = append(v.Calls, r.call(in, frame))
	}

	m.Record = true
	made := r.advance(ctx, m.Steps()+1)
	m.Record = false
	if !made {
		return v, false
	}
	v.Step, v.Plan, v.Undone = m.Steps(), m.Actions(), max(before-m.Actions(), 0)
	for _, a := range m.TakePlan() {
		v.Actions.add(checker.Clip(translator.FormatAction(in, a)), maxMoves)
	}
	acted, done := r.acted(line, before)
	if acted && !done {
		action, cause := r.whySkipped(in, line)
		v.Skipped = action + ": " + cause
	}
	if v.Step == r.fault.step {
		v.Line, v.Fault = r.fault.line, r.fault.cause
	} else if !acted && m.Depth() == depth {
		v.Pointers = r.surviving(line)
	}
	return v, true
}

// surviving lists the variables of a line that has just run, without those that end with it, such as the last candidates of a failed search.
func (r *replayer) surviving(line int) []Binding {
	m := r.machine
	next := r.bindings(r.instance, m.Line(), m)
	return slices.DeleteFunc(r.bindings(r.instance, line, m), func(b Binding) bool { return !slices.Contains(next, b) })
}
