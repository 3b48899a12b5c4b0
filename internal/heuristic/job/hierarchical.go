package job

import (
	"context"
	"encoding/binary"
	"errors"
	"time"

	"bfgp/internal/heuristic/sandbox/child"
	"bfgp/internal/network"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/htn"
	"bfgp/internal/planning/state"
	"bfgp/internal/task"
	"bfgp/pointers"
)

// Hierarchical is the part of a Reply that is about a hierarchical task.
type Hierarchical struct {
	Decomposition *pointers.Decomposition `json:"-"` // if Solved
	// Nodes and Args carry it between processes. As JSON, millions of them would take longer than the search.
	Nodes, Args []byte
	Account     Account
}

// pack cannot fail, as the types have fixed sizes.
func (h *Hierarchical) pack(plan *pointers.Decomposition) {
	h.Nodes, _ = binary.Append(nil, binary.NativeEndian, plan.Nodes)
	h.Args, _ = binary.Append(nil, binary.NativeEndian, plan.Args)
}

// Unpack restores the Decomposition of a reply from another process.
func (h *Hierarchical) Unpack() error {
	h.Decomposition = &pointers.Decomposition{
		Nodes: make([]pointers.Node, len(h.Nodes)/binary.Size(pointers.Node{})),
		Args:  make([]pointers.ObjectID, len(h.Args)/binary.Size(pointers.ObjectID(0))),
	}
	_, nodes := binary.Decode(h.Nodes, binary.NativeEndian, h.Decomposition.Nodes)
	_, args := binary.Decode(h.Args, binary.NativeEndian, h.Decomposition.Args)
	h.Nodes, h.Args = nil, nil
	return errors.Join(nodes, args)
}

// ServeHierarchical is the main function of the process, given the heuristic's New.
func ServeHierarchical(setUp func(*task.Task, *network.Hierarchy) func(network.List) float64) {
	child.Serve(func(ctx context.Context, r *Request) Reply {
		start := time.Now()
		var (
			w        *watcher
			prepared time.Duration
		)
		result := htn.Search(ctx, state.Restore(r.Instance), func(sp *htn.Space) explore.Heuristic {
			begun := time.Now()
			w = &watcher{space: sp, estimate: setUp(task.New(sp.State), network.New(sp)), unbegun: sp.Unbegun()}
			prepared += time.Since(begun)
			if w.estimate == nil {
				panic(nilEstimate)
			}
			return w.evaluate
		}, r.Search)
		reply := Reply{Stop: result.Stop, Stats: result.Stats, SetUp: prepared, Time: time.Since(start) - prepared}
		reply.Account = w.account()
		if result.Plan != nil {
			reply.pack(result.Plan)
		}
		return reply
	})
}
