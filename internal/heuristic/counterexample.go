package heuristic

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/internal/heuristic/job"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// describe replays the way to a state that refutes a heuristic, and puts that state into words.
func describe(ctx context.Context, in *pointers.Instance, reply *job.Reply) (summary, detail string, err error) {
	r, checked := replay{state.New(in)}, checker.NewState(ctx, in)
	var way []string
	for i, a := range reply.Plan {
		if err := checked.Apply(a); err != nil {
			return "", "", err
		}
		r.apply(a)
		if i >= len(reply.Plan)-shownSteps {
			way = append(way, format.Action(in, a))
		}
	}
	var b strings.Builder
	switch n := len(reply.Plan); {
	case n == 0:
		b.WriteString("This is the initial state.\n")
	case n > shownSteps:
		fmt.Fprintf(&b, "It is reached in %d steps, which end with: %s\n", n, strings.Join(way, " "))
	default:
		fmt.Fprintf(&b, "It is reached by: %s\n", strings.Join(way, " "))
	}
	fmt.Fprintf(&b, "\nThe state, without static atoms, has value %v:\n%s", reply.Value, r.fluents())
	switch reply.Finding {
	case explore.Unstable:
		return fmt.Sprintf("one state had value %v and later %v, so the value depends on more than the state", reply.Before, reply.Value), b.String(), nil
	case explore.DeadEnd:
		if len(reply.Plan) > 0 {
			r.Undo()
			fmt.Fprintf(&b, "\nIts parent has value %v, so the step looked like progress:\n%s", reply.Before, r.fluents())
		}
		return fmt.Sprintf("a dead end: no action changes a state of value %v, which is no goal", reply.Value), b.String(), nil
	}
	if len(reply.Plan) > 0 {
		fmt.Fprintf(&b, "\nIts parent has value %v.\n", reply.Before)
	}
	fmt.Fprintf(&b, "\nIts %d successors, each with its value, action and changes:\n", len(reply.Successors))
	slices.SortStableFunc(reply.Successors, func(a, b job.Successor) int { return cmp.Compare(a.Value, b.Value) })
	for _, s := range reply.Successors {
		fmt.Fprintf(&b, "  %v %s %s\n", s.Value, format.Action(in, s.Action), r.changes(s.Action))
	}
	return fmt.Sprintf("a %s: a state has value %v, and its best successor %v", reply.Finding, reply.Value, reply.Successors[0].Value), b.String(), nil
}

type replay struct{ *state.State }

func (r replay) apply(a pointers.Action) bool { return r.Apply(r.Bind(a)) }

// fact is a true atom or a defined number as PDDL, and otherwise empty.
func (r replay) fact(f pointers.FuncID, args []int) string {
	atom := pointers.Atom{Func: f}
	for _, o := range args {
		atom.Args = append(atom.Args, pointers.Const(pointers.ObjectID(o)))
	}
	text := format.Atom(r.Instance, nil, atom, nil)
	switch value, defined := r.Value(f, args); {
	case r.Instance.Domain.Functions[f].Kind != pointers.Predicate && defined:
		return fmt.Sprintf("(= %s %s)", text, format.Number(r.Numbers.Rat(value)))
	case value != 0:
		return text
	}
	return ""
}

// fluents lists what holds, with a line for each function that actions change, or that is derived from one.
func (r replay) fluents() string {
	d := r.Instance.Domain
	atoms := make([][][]int, len(d.Functions))
	note := func(f pointers.FuncID, args []int) { atoms[f] = append(atoms[f], slices.Clone(args)) }
	r.Touched(false, note)
	var b strings.Builder
	for i, fn := range d.Functions {
		f := pointers.FuncID(i)
		if d.Static(f) {
			continue
		}
		for args := range state.Rows(&r.Instance.Init[f], len(fn.Params)) {
			note(f, args)
		}
		if d.Derived(f) {
			r.Relation(f).Each(func(args []int) { note(f, args) })
		}
		slices.SortFunc(atoms[f], slices.Compare)
		var line []string
		for _, args := range slices.CompactFunc(atoms[f], slices.Equal) {
			if text := r.fact(f, args); text != "" {
				line = append(line, text)
			}
		}
		if line != nil {
			fmt.Fprintf(&b, "  %s\n", strings.Join(line, " "))
		}
	}
	return b.String()
}

// changes lists the facts that an action takes away and brings.
func (r replay) changes(a pointers.Action) string {
	type change struct {
		f     pointers.FuncID
		args  []int
		after string
	}
	if !r.apply(a) {
		return ""
	}
	var touched []change
	r.Touched(true, func(f pointers.FuncID, args []int) {
		touched = append(touched, change{f, slices.Clone(args), r.fact(f, args)})
	})
	r.Undo()
	var words []string
	for _, c := range touched {
		switch before := r.fact(c.f, c.args); {
		case before == c.after:
		case c.after == "":
			words = append(words, "-"+before)
		default:
			words = append(words, "+"+c.after)
		}
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}
