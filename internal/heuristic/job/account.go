package job

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"bfgp/internal/network"
	"bfgp/internal/planning/htn"
	"bfgp/pointers"
)

// Watched is how many of a search's first evaluations an Account tells of. A count,
// unlike a time, gives the same account on every machine.
const Watched = 50_000

// Account shows where a hierarchical search went, by some nodes in words: the first,
// the one with the lowest value, the first one whose value was +Inf, and the last
// few of those Watched. Furthest is, of all nodes, the first with the most initial
// tasks begun and then the fewest goals unmet. Each may be missing.
type Account struct {
	First, Lowest, Infinite, Furthest string
	Latest                            []string
}

func (a Account) String() string {
	var parts []string
	add := func(heading, nodes string) {
		if nodes != "" {
			parts = append(parts, heading+"\n"+nodes)
		}
	}
	add("The initial node:", a.First)
	add(fmt.Sprintf("The lowest value in the first %d calls:", Watched), a.Lowest)
	add("The first +Inf:", a.Infinite)
	add("Where the search was by then:", strings.Join(a.Latest, "\n"))
	add("The furthest that it ever came:", a.Furthest)
	return strings.Join(parts, "\n\n")
}

// watcher notes what a heuristic made of some nodes.
type watcher struct {
	space                             *htn.Space
	estimate                          func(network.List) float64
	unbegun                           func(htn.List) int
	count                             int
	first, lowest, infinite, furthest sight
	latest                            []sight
}

type sight struct {
	network                network.List
	value                  float64
	number, unbegun, unmet int
}

func (w *watcher) evaluate() float64 {
	const shown = 12
	current := network.Current(w.space)
	value := number(w.estimate(current))
	w.count++
	s := sight{current, value, w.count, w.unbegun(w.space.Network), w.space.Unmet()}
	if w.count == 1 {
		w.first, w.lowest, w.furthest = s, s, s
	}
	if cmp.Or(s.unbegun-w.furthest.unbegun, s.unmet-w.furthest.unmet) < 0 {
		w.furthest = s
	}
	if w.count > Watched {
		return value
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

func (w *watcher) account() Account {
	a := Account{First: w.describe(w.first), Lowest: w.describe(w.lowest), Infinite: w.describe(w.infinite)}
	if initial := len(w.space.Instance.Network.Subtasks); w.count > 0 {
		a.Furthest = fmt.Sprintf("%d of %d initial tasks begun, at %s", initial-w.furthest.unbegun, initial, w.describe(w.furthest))
	}
	for _, s := range w.latest {
		a.Latest = append(a.Latest, w.describe(s))
	}
	return a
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
			if t.Arg(i) == htn.Open {
				words = append(words, "?")
			} else {
				words = append(words, in.Objects[t.Arg(i)].Name)
			}
		}
		tasks = append(tasks, "("+strings.Join(words, " ")+")")
	}
	return fmt.Sprintf("call %d: value %v; %d goals unmet; %d tasks: %s", s.number, s.value, s.unmet, s.network.Len(), strings.Join(tasks, " "))
}
