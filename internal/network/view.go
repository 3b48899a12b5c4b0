// Package network is all that a heuristic sees of a hierarchical task beside its
// state: read-only views of the tasks that remain.
//
// The comments in network.go are the reference that users and models are given.
package network

import (
	"fmt"

	"bfgp/internal/planning/htn"
	"bfgp/internal/task"
	"bfgp/pointers"
)

// New returns the view of a space.
func New(sp *htn.Space) *Hierarchy { return &Hierarchy{sp} }

// Current returns the network that a space stands on.
func Current(sp *htn.Space) List { return List{sp, sp.Network} }

// Reference lists the declarations of network.go with their comments.
func Reference() string {
	text, _ := Sources.ReadFile("network.go")
	return task.Declarations(string(text))
}

func (h *Hierarchy) domain() *pointers.Domain { return h.space.Instance.Domain }

func (h *Hierarchy) kind(name string) int {
	names := h.domain().TaskNames()
	kind, found := names.Find(name)
	if !found {
		panic(fmt.Sprintf("the domain has no task or action %q; it has %q", name, names))
	}
	return kind
}

func view(sp *htn.Space, id int32) Task {
	kind, objects := sp.Tasks.At(id)
	return Task{sp, id, kind, int32(len(objects))}
}

func (l List) split() (first int32, rest htn.List) {
	if l.Empty() {
		panic("an empty network has no first task and no rest")
	}
	return l.space.First(l.list)
}
