// Package job is what the process of a compiled heuristic does with a
// hierarchical task. It imports only packages whose sources are embedded.
package job

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"bfgp/internal/heuristic/sandbox/child"
	"bfgp/internal/limits/stop"
	"bfgp/internal/network"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/htn"
	"bfgp/internal/planning/state"
	"bfgp/internal/task"
	"bfgp/pointers"
)

// SetUp is the type of a heuristic's function New.
type SetUp = func(*task.Task, *network.Hierarchy) func(network.List) float64

// Request is one search.
type Request struct {
	Instance *pointers.Instance
	Search   explore.Options
}

// Watched is how many of a search's first evaluations a Reply tells of. A count,
// unlike a time, gives the same account on every machine.
const Watched = 50_000

// Reply is the outcome of a search.
type Reply struct {
	Stop stop.Reason
	explore.Stats
	Time        time.Duration
	Nodes, Args []byte // of the plan; as JSON, millions of them would take longer than the search

	// Nodes in words: the first, the one with the lowest value, the first one
	// whose value was +Inf, and the last few of those Watched. Each may be missing.
	First, Lowest, Infinite string
	Latest                  []string
}

// Result unpacks the reply.
func (r *Reply) Result() (htn.Result, error) {
	result := htn.Result{Stop: r.Stop, Stats: r.Stats}
	if r.Stop != stop.Solved {
		return result, nil
	}
	result.Plan = &pointers.Decomposition{
		Nodes: make([]pointers.Node, len(r.Nodes)/binary.Size(pointers.Node{})),
		Args:  make([]pointers.ObjectID, len(r.Args)/binary.Size(pointers.ObjectID(0))),
	}
	_, nodes := binary.Decode(r.Nodes, binary.NativeEndian, result.Plan.Nodes)
	_, args := binary.Decode(r.Args, binary.NativeEndian, result.Plan.Args)
	return result, errors.Join(nodes, args)
}

// Serve is the main function of the process.
func Serve(setUp SetUp) {
	child.Serve(func(ctx context.Context, r *Request) (reply Reply) {
		start := time.Now()
		var w *watcher
		result := htn.Search(ctx, state.Restore(r.Instance), func(sp *htn.Space) explore.Heuristic {
			w = &watcher{space: sp, estimate: setUp(task.New(sp.State), network.New(sp))}
			if w.estimate == nil {
				panic("New returned nil")
			}
			return w.evaluate
		}, r.Search)
		reply = Reply{Stop: result.Stop, Stats: result.Stats, Time: time.Since(start)}
		if result.Plan != nil { // neither can fail, as the types have fixed sizes
			reply.Nodes, _ = binary.Append(nil, binary.NativeEndian, result.Plan.Nodes)
			reply.Args, _ = binary.Append(nil, binary.NativeEndian, result.Plan.Args)
		}
		reply.First, reply.Lowest, reply.Infinite = w.describe(w.first), w.describe(w.lowest), w.describe(w.infinite)
		for _, s := range w.latest {
			reply.Latest = append(reply.Latest, w.describe(s))
		}
		return reply
	})
}

// watcher notes what a heuristic made of some nodes.
type watcher struct {
	space                   *htn.Space
	estimate                func(network.List) float64
	count                   int
	first, lowest, infinite sight
	latest                  []sight
}

type sight struct {
	network       network.List
	value         float64
	number, unmet int
}

func (w *watcher) evaluate() float64 {
	const shown = 12
	current := network.Current(w.space)
	value := w.estimate(current)
	if math.IsNaN(value) {
		panic("the value is NaN")
	}
	if w.count++; w.count > Watched {
		return value
	}
	s := sight{current, value, w.count, w.space.Unmet()}
	if w.count == 1 {
		w.first, w.lowest = s, s
	}
	if value < w.lowest.value {
		w.lowest = s
	}
	if math.IsInf(value, 1) && w.infinite.number == 0 {
		w.infinite = s
	}
	if w.count > Watched-shown {
		w.latest = append(w.latest, s)
	}
	return value
}

func (w *watcher) describe(s sight) string {
	const shown = 8
	if s.number == 0 {
		return ""
	}
	in := w.space.Instance
	var tasks []string
	for t := range s.network.All() {
		if len(tasks) == shown {
			tasks = append(tasks, "...")
			break
		}
		words := []string{in.Domain.TaskName(pointers.TaskID(t.Kind()))}
		for i := range t.NumArgs() {
			if words = append(words, "?"); t.Arg(i) != htn.Open {
				words[i+1] = in.Objects[t.Arg(i)].Name
			}
		}
		tasks = append(tasks, "("+strings.Join(words, " ")+")")
	}
	return fmt.Sprintf("call %d: value %v; %d goals unmet; %d tasks: %s", s.number, s.value, s.unmet, s.network.Len(), strings.Join(tasks, " "))
}
