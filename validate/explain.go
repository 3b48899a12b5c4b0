package validate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"bfgp/internal/checker"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

const (
	// watchedSteps bounds the slow second run that looks for skipped actions.
	watchedSteps = 1 << 20
	// sampledSteps is how far an unfinished run is followed to see where it is busy.
	sampledSteps = 1 << 12
	// diagnosisWork bounds the work of following a run, some tenths of a second: one step can take hours.
	diagnosisWork = 1 << 27
	// overtime is what the diagnosis of a run that is out of time may take.
	overtime = 50 * time.Millisecond
)

// Explain runs a program on an instance and says why it fails, or returns nil
// if it solves it. A run that ctx cuts short is out of budget.
func Explain(ctx context.Context, p *ram.Program, in *pointers.Instance, options Options) *Failure {
	result := newRunner(p, options).result(ctx, strings.Clone(in.Name), in)
	if result.Err != nil {
		return &Failure{Instance: result.Name, Size: result.Size, Verdict: Unreadable, Err: result.Err}
	}
	return result.Failure
}

// explain reads the state in which the last run stopped, and then repeats the
// start of that run. Its cost does not follow the length of the run.
func (r *runner) explain(ctx context.Context, name string, in *pointers.Instance, verdict Verdict) (*Failure, error) {
	if verdict == OutOfBudget && (ctx.Err() != nil || r.MaxTime > 0) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), overtime)
		defer cancel()
	}
	m := r.machine
	m.Record = false
	f := &Failure{
		Instance: name, Size: in.Size(), Verdict: verdict, Steps: m.Steps(), Actions: m.Actions(),
		Line: r.line(m.Line()), Pointers: r.bindings(in, m.Line(), m), Calls: r.callers(in),
		fractional: in.Fractional() || r.calculatesInFractions(),
	}
	witness := checker.NewWitness(in, m)
	f.Unmet.First, f.Unmet.Total = witness.UnmetGoals(maxUnmet)
	if verdict == Incorrect && f.Unmet.Total == 0 {
		_, defined := m.Cost()
		f.undefinedMetric = !defined
	}
	if r.State {
		f.State.First, f.State.Total = witness.ChangingAtoms(ctx, maxState)
	}
	m.Watch(ctx)
	switch {
	case verdict == Infinite:
		f.Loop = r.loop(m.Cycle())
	case verdict == OutOfBudget && !r.atEnd():
		m.MostWork = m.Work() + diagnosisWork
		f.Loop = r.loop(r.busyLines(ctx))
	}
	if err := m.Load(in); err != nil {
		return nil, err
	}
	m.MostWork = diagnosisWork
	r.watch(ctx, in, f)
	return f, nil
}

// calculatesInFractions reports whether the run stands at a calculation of a program that has them.
func (r *runner) calculatesInFractions() bool {
	lines, at := r.program.Lines, r.machine.Line()
	return at < len(lines) && lines[at].Op.Calculates() && r.program.Fractional()
}

// step is Machine.Step, but ctx can end it: one quantified action can take hours.
func (r *runner) step(ctx context.Context) ram.Status { return r.machine.Run(ctx, r.machine.Steps()+1) }

// mayGoOn reports whether a diagnosis has time and work left.
func (r *runner) mayGoOn(ctx context.Context) bool {
	return ctx.Err() == nil && r.machine.Work() < r.machine.MostWork
}

func (r *runner) busyLines(ctx context.Context) []int {
	lines := []int{r.machine.Line()}
	for len(lines) < sampledSteps && r.mayGoOn(ctx) && r.step(ctx) == ram.OutOfBudget {
		lines = append(lines, r.machine.Line())
	}
	return lines
}

// loop names lines in program order. Several may come from one line of the source.
func (r *runner) loop(lines []int) (loop Excerpt[Line]) {
	named := map[int]Line{}
	for _, line := range slices.Compact(slices.Sorted(slices.Values(lines))) {
		l := r.line(line)
		named[l.Number] = l
	}
	for _, number := range slices.Sorted(maps.Keys(named)) {
		loop.add(named[number], maxLoop)
	}
	return loop
}

// watch follows a fresh run and notes the actions that do nothing.
func (r *runner) watch(ctx context.Context, instance *pointers.Instance, f *Failure) {
	m, lines := r.machine, r.program.Lines
	skips := make([]Skip, len(lines))
	var last [maxLast]pointers.Action // a ring
	applied, limit := 0, min(f.Steps, watchedSteps)
	pauses, step, makes := []ram.Op{ram.Act, ram.Travel}, r.step, r.newMakeWatcher(instance)
	if makes != nil { // one route may take more steps than are otherwise watched
		pauses, step, limit = append(pauses, ram.Undo, ram.Keep, ram.Return), makes.follow, f.Steps
	}
	for paused, status := 0, ram.OutOfBudget; paused < watchedSteps && status == ram.OutOfBudget && r.mayGoOn(ctx); paused++ {
		if m.RunTo(ctx, limit, pauses...) != ram.OutOfBudget || m.Steps() >= limit {
			break
		}
		line, steps, before := m.Line(), m.Steps(), m.Actions()
		status = step(ctx)
		acted, done := r.acted(line, before)
		if !acted || m.Steps() == steps { // an overflow or ctx stopped it
			continue
		}
		in, skip := &lines[line], &skips[line]
		if done {
			skip.Applied++
		} else {
			skip.Skipped++
		}
		if !done && skip.Skipped == 1 {
			skip.Line, skip.step = r.line(line), m.Steps()
			skip.Action, skip.Cause = r.whySkipped(instance, line)
			skip.Calls = r.callers(instance)
		}
		if done && in.Op == ram.Act {
			slot := &last[applied%maxLast]
			slot.Schema, slot.Args = in.A.Schema, r.objects(slot.Args[:0], in.A.Args)
			applied++
		}
	}
	f.Watched = m.Steps()
	if makes != nil {
		f.Makes = makes.failed()
	}
	if f.Watched >= f.Steps && int64(applied) == f.Actions && m.Undone() == 0 { // travel's moves are not seen one by one
		for i := max(0, applied-maxLast); i < applied; i++ {
			f.Last = append(f.Last, checker.Clip(translator.FormatAction(instance, last[i%maxLast])))
		}
	}
	slices.SortStableFunc(skips, func(a, b Skip) int { return cmp.Compare(min(a.Applied, 1), min(b.Applied, 1)) })
	for _, skip := range skips {
		if skip.Skipped > 0 {
			f.Skipped.add(skip, maxSkipped)
		}
	}
}

// acted reports whether the line just executed is an action or a travel, and
// whether that had its effect. Before it, the run had applied so many actions.
func (r *runner) acted(line int, before int64) (acted, done bool) {
	if line >= len(r.program.Lines) {
		return false, false
	}
	op := r.program.Lines[line].Op
	if op == ram.Travel {
		return true, r.machine.Flags() == ram.Positive
	}
	return op == ram.Act, r.machine.Actions() > before
}

// objects appends what the terms point at now, up to the first number or pointer over an empty type.
func (r *runner) objects(to []pointers.ObjectID, terms []pointers.Term) []pointers.ObjectID {
	for _, t := range terms {
		o, exists := t.Object(), true
		if t.IsVar() {
			o, exists = r.machine.Pointer(int(t))
		}
		if !exists {
			break
		}
		to = append(to, o)
	}
	return to
}

func (r *runner) whySkipped(instance *pointers.Instance, line int) (action, cause string) {
	d, in, witness := instance.Domain, &r.program.Lines[line], checker.NewWitness(instance, r.machine)
	args := r.objects(nil, in.A.Args)
	switch {
	case len(args) < len(in.A.Args):
		action = "travel"
		if in.Op == ram.Act {
			action = d.Schemas[in.A.Schema].Name
		}
		return action, fmt.Sprintf("there is no object of type %s", d.Types[r.program.TypeOf(in.A.Args[len(args)])].Name)
	case in.Op == ram.Travel:
		return "travel to " + witness.Atom(in.A.Func, args), "no moves lead there"
	}
	a := pointers.Action{Schema: in.A.Schema, Args: args}
	return checker.Clip(translator.FormatAction(instance, a)), witness.Obstacle(a)
}
