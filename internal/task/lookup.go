// Package task is all that a heuristic sees of a planning task: integer objects
// and read-only, indexed views of the current state.
//
// The comments in task.go are the reference that users and models are given.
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

// Reference lists the declarations of task.go with their comments.
func Reference() string {
	text, _ := Sources.ReadFile("task.go")
	return Declarations(string(text))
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
	state  *state.State
	f      pointers.FuncID
	arity  int
	goals  state.Table
	values []int // beside goals
}

func (t *Task) numbers(name string) Numbers {
	f := find(t.domain().FunctionNames(), "predicate or function", name)
	n := &numbers{state: t.state, f: pointers.FuncID(f), arity: len(t.domain().Functions[f].Params)}
	for args, value := range state.Rows(&t.state.Instance.Goal.Wanted[f], n.arity) {
		if _, added := n.goals.Add(0, args); added {
			n.values = append(n.values, int(value))
		}
	}
	return Numbers{n}
}

func (n *numbers) value(args []int) int {
	if len(args) != n.arity {
		panic(wrongArity(len(args), n.arity))
	}
	value, _ := n.state.Value(n.f, args)
	return int(value)
}

func (n *numbers) wanted(args []int) (int, bool) {
	if i := n.goals.Find(0, args); i >= 0 {
		return n.values[i], true
	}
	return 0, false
}
