package validate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bfgp/internal/checker"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// FailedMake is a line, outside methods, whose make left its atom false.
type FailedMake struct {
	Line   Line  `json:"line"`
	Failed int64 `json:"failed"`
	// The rest is about the first time. Each atom of Chain was being made for the one before it.
	// Of a long chain it has the start and the last atom.
	Chain  Excerpt[string] `json:"chain"`
	Bottom Line            `json:"bottom"` // where the last atom failed
	Cause  string          `json:"cause"`

	step int64 // at which it failed there
}

func (m FailedMake) String() string {
	return fmt.Sprintf("%v failed %s, first for %s", m.Line, plural(m.Failed, "time"), m.where())
}

// Why is the chain of atoms and the cause at its bottom, with no line of the program.
func (m FailedMake) Why() string { return m.atoms() + ": " + m.Cause }

func (m FailedMake) where() string { return fmt.Sprintf("%s: on %v, %s", m.atoms(), m.Bottom, m.Cause) }

func (m FailedMake) atoms() string {
	atoms := m.Chain.First
	if left := m.Chain.Total - len(atoms); left > 0 {
		atoms = slices.Insert(slices.Clone(atoms), len(atoms)-1, fmt.Sprintf("%d more", left))
	}
	return strings.Join(atoms, ", which needs ")
}

// setback is why something within a make was undone.
type setback struct {
	line  int
	step  int64
	cause string
	// direct says that an action, a travel or a "fail" failed, which tells more than that nothing was left to try.
	direct bool
	chain  []madeAtom // from the bottom up
}

// madeAtom is the head of a make, and its objects.
type madeAtom struct {
	head    *syntax.Cond
	objects []pointers.ObjectID
}

// worse reports whether s explains less than other does. Any setback explains more than nil.
func (s *setback) worse(other *setback) bool {
	switch {
	case s == nil || other == nil:
		return other != nil
	case s.direct != other.direct:
		return other.direct
	}
	return len(s.chain) < len(other.chain)
}

// makeWatcher follows a run from one undo, keep or return to the next. Each
// call hands to its caller the setback that best explains why it failed.
type makeWatcher struct {
	*runner
	instance *pointers.Instance
	source   *pseudoCode
	calls    []openCall // by depth
	failures map[int]*FailedMake
}

type openCall struct {
	best *setback
	last *setback // of the make that has just returned
}

// newMakeWatcher returns nil for a program with no make.
func (r *runner) newMakeWatcher(in *pointers.Instance) *makeWatcher {
	source, ok := r.Source.(*pseudoCode)
	if !ok || len(source.made) == 0 {
		return nil
	}
	return &makeWatcher{runner: r, instance: in, source: source, failures: map[int]*FailedMake{}}
}

func (w *makeWatcher) at(depth int) *openCall {
	for len(w.calls) <= depth {
		w.calls = append(w.calls, openCall{})
	}
	return &w.calls[depth]
}

// follow makes one step.
func (w *makeWatcher) follow(ctx context.Context) ram.Status {
	line, depth := w.machine.Line(), w.machine.Depth()
	call := w.at(depth)
	switch op := w.program.Lines[line].Op; {
	case op == ram.Keep && !w.source.origins.Lines[line].Core.Fails:
		*call = openCall{}
	case op == ram.Keep || op == ram.Undo:
		if s := w.undoing(line, call); call.best.worse(s) {
			call.best = s
		}
	default:
	}
	status := w.step(ctx)
	if w.machine.Depth() < depth {
		w.returned()
	}
	return status
}

// undoing says why a method is about to undo something.
func (w *makeWatcher) undoing(line int, call *openCall) *setback {
	s := &setback{line: line, step: w.machine.Steps() + 1}
	switch stmt := w.source.origins.Lines[line].Stmt; stmt.Op {
	case syntax.Act, syntax.Travel:
		if call.best != nil && call.best.direct {
			return nil
		}
		action, cause := w.whySkipped(w.instance, w.source.attempts[stmt])
		s.cause, s.direct = action+" fails: "+cause, true
	case syntax.Fail:
		s.cause, s.direct = "the method gives up", true
	case syntax.Make:
		return call.last
	case syntax.Hop:
		s.cause = "no moves lead there"
	case syntax.Choose:
		s.cause = "there is no match"
	case syntax.Method, syntax.Return:
		s.cause = "the method ends with it false"
	default:
		return nil
	}
	return s
}

// returned is told of each return, once the machine has made it.
func (w *makeWatcher) returned() {
	depth, site := w.machine.Depth(), w.machine.Line()-1
	s := w.at(depth + 1).best
	w.calls = w.calls[:depth+1]
	caller, stmt := w.at(depth), w.source.origins.Lines[site].Stmt
	switch head := w.source.made[site]; {
	case head != nil:
		if s == nil {
			s = &setback{line: site, step: w.machine.Steps(), cause: "it is already being made, has just failed, or no method fits its types"}
		}
		s.chain = append(s.chain, madeAtom{head, w.objects(nil, w.program.Lines[site].A.Args)})
		caller.last = s
		if !w.source.inMethod[site] && w.machine.Flags() == ram.Zero {
			w.report(site, s)
		}
	case isMethod(stmt) && caller.best.worse(s):
		caller.best = s
	}
}

func (w *makeWatcher) report(site int, s *setback) {
	if w.failures[site] == nil {
		f := &FailedMake{Line: w.line(site), Bottom: w.line(s.line), Cause: s.cause, Chain: Excerpt[string]{Total: len(s.chain)}, step: s.step}
		for i, atom := range slices.Backward(s.chain) {
			if len(f.Chain.First) < maxChain-1 || i == 0 {
				f.Chain.First = append(f.Chain.First, w.spell(atom.head, atom.objects))
			}
		}
		w.failures[site] = f
	}
	w.failures[site].Failed++
}

func (w *makeWatcher) spell(head *syntax.Cond, objects []pointers.ObjectID) string {
	if head.Op == syntax.Not {
		return "(not " + w.spell(head.Subs[0], objects) + ")"
	}
	words := []string{head.Name}
	if head.Op == syntax.Holds {
		words[0] = w.program.Domain.Functions[head.A.Func].Name
	}
	for _, o := range objects {
		words = append(words, w.instance.Objects[o].Name)
	}
	return checker.Clip("(" + strings.Join(words, " ") + ")")
}

// failed lists the makes that have failed, in program order.
func (w *makeWatcher) failed() (makes Excerpt[FailedMake]) {
	for _, site := range slices.Sorted(maps.Keys(w.failures)) {
		makes.add(*w.failures[site], maxSkipped)
	}
	return makes
}
