package explore

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"bfgp/internal/limits/stop"
)

// graph is a Space whose step is the node that it leads to.
type graph struct {
	edges [][]Step
	goal  []bool
	h     []float64
	path  []Step
}

func (g *graph) here() Step {
	if len(g.path) == 0 {
		return 0
	}
	return g.path[len(g.path)-1]
}

func cost(from, to Step) int64 { return int64(from*7+to*3) % 5 }

func (g *graph) Successors(yield func(Step) bool) { slices.Values(g.edges[g.here()])(yield) }
func (g *graph) Undo()                            { g.path = g.path[:len(g.path)-1] }
func (g *graph) Key() Key                         { return Key{}.Mix(uint64(g.here())) }
func (g *graph) Goal() bool                       { return g.goal[g.here()] }
func (g *graph) value() float64                   { return g.h[g.here()] }

func (g *graph) Apply(s Step) int64 {
	from := g.here()
	if !slices.Contains(g.edges[from], s) {
		panic("no such edge")
	}
	g.path = append(g.path, s)
	return cost(from, s)
}

func randomGraph(seed uint64) *graph {
	rng := rand.New(rand.NewPCG(seed, 0))
	n := 1 + rng.IntN(12)
	g := &graph{edges: make([][]Step, n)}
	for i := range n {
		for range rng.IntN(5) {
			g.edges[i] = append(g.edges[i], Step(rng.IntN(n)))
		}
		g.goal, g.h = append(g.goal, rng.IntN(n) < i/2), append(g.h, float64((n-i+rng.IntN(4))/2))
	}
	return g
}

// distances is Bellman and Ford's algorithm, to the nearest goal.
func (g *graph) distances() []float64 {
	d := slices.Repeat([]float64{math.Inf(1)}, len(g.edges))
	for range len(d) + 1 {
		for from, edges := range g.edges {
			for _, to := range edges {
				d[from] = min(d[from], d[to]+float64(cost(Step(from), to)))
			}
			if g.goal[from] {
				d[from] = 0
			}
		}
	}
	return d
}

// advice is random, and has the graph call its dead ends hopeless, so that paths must be cut short.
func (g *graph) advice(rng *rand.Rand, distances []float64) Advice {
	for i, d := range distances {
		if !finite(d) {
			g.h[i] = d
		}
	}
	return Advice{
		Novelty: func(float64) (first, second float64) { return rng.Float64(), 0 },
		Lookahead: func(path []Step) []Step {
			for at := g.here(); len(g.edges[at]) > 0 && rng.IntN(4) > 0; path = append(path, at) {
				at = g.edges[at][rng.IntN(len(g.edges[at]))]
			}
			return path
		},
	}
}

func TestALookaheadIntoADeadEndIsFollowedWhileThereIsHope(t *testing.T) {
	const length, fork = 100, 60
	g := &graph{}
	for i := range length {
		g.edges, g.h = append(g.edges, []Step{Step(i + 1)}), append(g.h, float64(length-i))
		if i > fork {
			g.h[i] = math.Inf(1)
		}
	}
	g.edges[length-1], g.edges[fork] = nil, []Step{fork + 1, length}
	g.edges, g.h, g.goal = append(g.edges, nil), append(g.h, 0), append(make([]bool, length), true)
	straightOn := func(path []Step) []Step {
		for at := g.here() + 1; at < length; at++ {
			path = append(path, at)
		}
		return path
	}
	r := Search(t.Context(), g, g.value, Options{Algorithm: Greedy, Advice: Advice{Lookahead: straightOn}})
	if r.Stop != stop.Solved || len(r.Plan) != fork+1 || r.Expanded != 2 {
		t.Errorf("%s with %d steps, after %d expansions", r.Stop, len(r.Plan), r.Expanded)
	}
}

func TestSearchesAreCompleteAndKeepTheirBounds(t *testing.T) {
	for seed := range uint64(3000) {
		for name, options := range map[string]Options{
			"greedy": {Algorithm: Greedy}, "depth-first": {Algorithm: DepthFirst}, "lazy": {Algorithm: Greedy}, "advised": {Algorithm: Greedy},
			"A*": {Algorithm: AStar}, "weighted": {Algorithm: WeightedAStar, Weight: 2},
		} {
			g := randomGraph(seed)
			exact := g.distances()
			for i := range g.h { // admissible, but not consistent, so that nodes are reopened
				g.h[i] = min(exact[i], 99) * float64((seed+uint64(i))%3) / 2
			}
			if name == "advised" {
				options.Advice = g.advice(rand.New(rand.NewPCG(seed, 1)), exact)
			}
			if name == "lazy" || name == "advised" {
				options.Preferred = func(steps []Step) []Step { return append(steps, g.edges[g.here()][len(g.edges[g.here()])/2:]...) }
			}
			r := Search(t.Context(), g, g.value, options)
			if (r.Stop == stop.Solved) != finite(exact[0]) || r.Stop == stop.Solved && (!g.Goal() || !slices.Equal(r.Plan, g.path)) {
				t.Fatalf("seed %d, %s: %+v, at distance %v", seed, name, r, exact[0])
			}
			total, from := 0.0, Step(0)
			for _, to := range r.Plan {
				total, from = total+float64(cost(from, to)), to
			}
			if name == "A*" && total > exact[0] || name == "weighted" && total > 2*exact[0] {
				t.Fatalf("seed %d, %s: cost %v, and the best is %v", seed, name, total, exact[0])
			}
		}
	}
}

// direct is the definition, word for word.
func (g *graph) direct(node Step) bool {
	improves := false
	for _, next := range g.edges[node] {
		if !g.goal[node] && g.h[next] < g.h[node] {
			improves = true
			if !g.direct(next) {
				return false
			}
		}
	}
	return improves || g.goal[node]
}

func TestCheckAgreesWithTheDefinition(t *testing.T) {
	found := map[Finding]int{}
	for seed := range uint64(20000) {
		g := randomGraph(seed)
		c := CheckDirect(t.Context(), g, g.value, 0)
		found[c.Finding]++
		if (c.Finding == Direct) != g.direct(0) {
			t.Fatalf("seed %d: %+v", seed, c)
		}
		if c.Finding == Direct {
			g.path = nil
			if Search(t.Context(), g, g.value, Options{Algorithm: HillClimbing}).Stop != stop.Solved {
				t.Fatalf("seed %d: hill climbing fails with a direct heuristic", seed)
			}
			continue
		}
		want, parent, at := DeadEnd, Step(0), Step(0)
		for _, next := range c.Path {
			parent, at = at, next
			if g.h[at] >= g.h[parent] {
				t.Fatalf("seed %d: the path %v does not improve", seed, c.Path)
			}
		}
		var successors []Successor
		for _, next := range g.edges[at] {
			if next != at {
				successors = append(successors, Successor{next, g.h[next]})
				if g.h[next] == g.h[at] {
					want = Plateau
				} else if want == DeadEnd {
					want = LocalMinimum
				}
			}
		}
		if c.Finding != want || at != g.here() || c.Value != g.h[at] || c.Before != g.h[parent] || !slices.Equal(c.Successors, successors) {
			t.Fatalf("seed %d: got %+v, want a %s with %v", seed, c, want, successors)
		}
	}
	for _, kind := range []Finding{Direct, Plateau, LocalMinimum, DeadEnd} {
		if found[kind] < 500 {
			t.Errorf("only %d cases of %s", found[kind], kind)
		}
	}
}

func TestACounterIsNoHeuristic(t *testing.T) {
	g, calls := &graph{edges: [][]Step{{1}, {0}}, goal: []bool{false, false}}, 0.0
	if c := CheckDirect(t.Context(), g, func() float64 { calls--; return calls }, 0); c.Finding != Unstable || c.Before != -1 || c.Value != -3 {
		t.Errorf("got %+v", c)
	}
}

func TestRunningOutProvesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := &graph{edges: [][]Step{{1}, {}}, goal: []bool{false, true}, h: []float64{1, 0}}
	if c := CheckDirect(ctx, g, g.value, 0); c.Finding != Unrefuted {
		t.Errorf("the check gave %+v", c)
	}
	if c := CheckDirect(t.Context(), g, g.value, 1); c.Finding != Unrefuted {
		t.Errorf("with no memory, the check gave %+v", c)
	}
	for _, algorithm := range []Algorithm{HillClimbing, Greedy, AStar} {
		if r := Search(ctx, g, g.value, Options{Algorithm: algorithm}); r.Stop != stop.Cancelled {
			t.Errorf("%s gave %+v", algorithm, r)
		}
	}
}
