// Package task is all that a heuristic sees of a planning task: integer objects
// and read-only, indexed views of the current state.
//
// The comments in task.go and condition.go are the reference that users and models are given.
package task

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// New returns the view of a state.
func New(s *state.State) *Task { return &Task{s} }

// Reference lists the declarations of task.go and condition.go with their comments.
func Reference() string {
	views, _ := Sources.ReadFile("task.go")
	conditions, _ := Sources.ReadFile("condition.go")
	return Declarations(string(views) + string(conditions))
}

// Declarations cuts formatted Go source down to its comments, and the heads of its types and functions.
func Declarations(source string) string {
	var kept strings.Builder
	for line := range strings.Lines(source) {
		switch {
		case strings.HasPrefix(line, "//"):
			kept.WriteString(line)
		case strings.HasPrefix(line, "func "), strings.HasPrefix(line, "type "):
			head, _, _ := strings.Cut(line, "{")
			kept.WriteString(strings.TrimSpace(head) + "\n\n")
		}
	}
	return strings.TrimSpace(kept.String())
}

func (t *Task) domain() *pointers.Domain { return t.state.Instance.Domain }

func find(names pointers.Names, kind, name string) int {
	i, found := names.Find(name)
	if !found {
		panic(fmt.Sprintf("the domain has no %s %q; it has %q", kind, name, names))
	}
	return i
}

func (t *Task) predicate(name string) pointers.FuncID {
	f := find(t.domain().FunctionNames(), "predicate or function", name)
	if t.domain().Functions[f].Kind != pointers.Predicate {
		panic(fmt.Sprintf("%q is a numeric function, not a predicate", name))
	}
	return pointers.FuncID(f)
}

func wrongArity(got, want int) string {
	return fmt.Sprintf("got %d arguments for a predicate or function that takes %d", got, want)
}

func tuples(a Atoms) [][]int {
	if a.relation.Arity == 0 {
		return make([][]int, a.Count())
	}
	return slices.Collect(slices.Chunk(slices.Clone(a.All()), a.relation.Arity))
}

func index(a Atoms, position int) *state.Index {
	if arity := a.relation.Arity; arity < 2 || position < 0 || position >= arity {
		panic(fmt.Sprintf("By(%d) of a predicate with %d arguments", position, arity))
	}
	return a.relation.By(position)
}

type numbers struct {
	state     *state.State
	f         pointers.FuncID
	arity     int
	predicate bool // its values are 0 and 1, and not codes
	goals     state.Table
	wanted    []int64 // beside goals
}

func (t *Task) numbers(name string) Numbers {
	f := pointers.FuncID(find(t.domain().FunctionNames(), "predicate or function", name))
	fn := &t.domain().Functions[f]
	n := &numbers{state: t.state, f: f, arity: len(fn.Params), predicate: fn.Kind == pointers.Predicate}
	t.state.Distinguish(f)
	for args, value := range state.Rows(&t.state.Instance.Goal.Wanted[f], n.arity) {
		if _, added := n.goals.Add(0, args); added {
			n.wanted = append(n.wanted, t.state.Numbers.Code(value))
		}
	}
	return Numbers{n}
}

// code is that of 0 for an undefined number.
func (n *numbers) code(args []int) (code int64, defined bool) {
	if len(args) != n.arity {
		panic(wrongArity(len(args), n.arity))
	}
	code, defined = n.state.Value(n.f, args)
	if n.predicate {
		code *= n.state.Numbers.One()
	}
	return code, defined
}

func (n *numbers) wantedCode(args []int) (code int64, ok bool) {
	if i := n.goals.Find(0, args); i >= 0 {
		return n.wanted[i], true
	}
	return 0, false
}

// whole drops the fraction of a code's number.
func (n *numbers) whole(code int64) int {
	whole, _ := n.state.Numbers.Whole(code)
	return int(whole)
}
