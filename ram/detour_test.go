package ram_test

import (
	"cmp"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/planning/moves"
	"bfgp/internal/planning/state"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// stateSearch is a uniform-cost search over the real states of a random.Fuelled task.
// It knows nothing of moves or resources, and takes a price to be the metric's change.
type stateSearch struct {
	*state.State
	in *pointers.Instance
}

type trip struct {
	plan []pointers.Action
	cost *big.Rat
}

func newStateSearch(domain, problem string) stateSearch {
	if !strings.Contains(problem, ":metric") {
		problem = strings.TrimSuffix(problem, ")") + "(:metric minimize (total-cost)))"
	}
	stored := strings.NewReplacer("total-cost", "spent")
	d := testkit.Must(translator.ParseDomain("", stored.Replace(domain)))
	in := testkit.Must(translator.ParseProblem(d, "", stored.Replace(problem)))
	return stateSearch{state.New(in), in}
}

func (s stateSearch) take(a pointers.Action) bool {
	schema, b := s.Bind(a)
	return s.Holds(&schema.Pre, b) && s.Apply(schema, b)
}

func (s stateSearch) measure(e *pointers.Expr, length int) *big.Rat {
	switch {
	case e.Op == pointers.Length:
		return big.NewRat(int64(length), 1)
	case e.Args == nil:
		code, _ := s.Evaluate(e, state.Binding{})
		return s.Numbers.Rat(code)
	}
	apply := map[pointers.ExprOp]func(z, a, b *big.Rat) *big.Rat{
		pointers.Plus: (*big.Rat).Add, pointers.Minus: (*big.Rat).Sub, pointers.Times: (*big.Rat).Mul, pointers.Divide: (*big.Rat).Quo,
	}[e.Op]
	return apply(new(big.Rat), s.measure(&e.Args[0], length), s.measure(&e.Args[1], length))
}

// price is that of the action just taken, from a state in which the metric had a value.
func (s stateSearch) price(before *big.Rat) *big.Rat {
	changing := 0
	for atom := range s.in.Metric.Value.Atoms() {
		if !s.in.Domain.Static(atom.Func) {
			changing++
		}
	}
	price := new(big.Rat).Sub(s.measure(&s.in.Metric.Value, 1), before)
	if s.in.Metric.Maximize {
		price.Neg(price)
	}
	isProduct := s.in.Metric.Value.Op == pointers.Times && changing == 2
	if changing == 0 || isProduct || price.Sign() < 0 {
		return big.NewRat(1, 1)
	}
	return price
}

// actions lists in order all that a mover might do from a place, or at the hub.
func (s stateSearch) actions(mover, from pointers.ObjectID) (all []pointers.Action) {
	for id, schema := range s.in.Domain.Schemas {
		rows := [][]pointers.ObjectID{{mover, 0}, {mover, from}}
		for _, t := range schema.Params()[2:] {
			var longer [][]pointers.ObjectID
			for _, row := range rows {
				for _, o := range s.in.Members(t) {
					longer = append(longer, append(slices.Clip(row), o))
				}
			}
			rows = longer
		}
		for _, row := range rows {
			all = append(all, pointers.Action{Schema: pointers.SchemaID(id), Args: row})
		}
	}
	return all
}

func compareTrips(a, b trip) int {
	return cmp.Or(a.cost.Cmp(b.cost), len(a.plan)-len(b.plan), slices.CompareFunc(a.plan, b.plan, func(x, y pointers.Action) int {
		return cmp.Or(cmp.Compare(x.Schema, y.Schema), slices.Compare(x.Args, y.Args))
	}))
}

// cheapest leaves the state at the end of the trip that it finds, or else as it was.
func (s stateSearch) cheapest(mover, target pointers.ObjectID) (best trip, found bool) {
	places, seen := s.in.Members(s.in.Domain.Functions[0].Params[1]), map[any]bool{}
	isAt := func(place pointers.ObjectID) bool { return s.Relation(0).Holds([]int{int(mover), int(place)}) }
	for open := []trip{{cost: new(big.Rat)}}; len(open) > 0; {
		slices.SortFunc(open, compareTrips)
		best, open = open[0], open[1:]
		for _, a := range best.plan {
			s.take(a)
		}
		if isAt(target) {
			return best, true
		}
		if !seen[s.Key()] {
			seen[s.Key()] = true
			before := s.measure(&s.in.Metric.Value, 0)
			for _, a := range s.actions(mover, places[slices.IndexFunc(places, isAt)]) {
				if !s.take(a) {
					continue
				}
				if !seen[s.Key()] {
					open = append(open, trip{append(slices.Clip(best.plan), a), new(big.Rat).Add(best.cost, s.price(before))})
				}
				s.Undo()
			}
		}
		for range best.plan {
			s.Undo()
		}
	}
	return trip{}, false
}

func TestTravelAgreesWithAUniformCostSearch(t *testing.T) {
	const tour = `for(ptr_place_0++,4) for(ptr_mover_0++,3) travel(at0(ptr_mover_0,ptr_place_0)) endfor(ptr_mover_0++,1) endfor(ptr_place_0++,0)`
	seen := map[string]int{}
	for seed := range uint64(250) {
		r := rand.New(rand.NewPCG(seed, 11))
		domain, problem := random.Fuelled(r, 1), random.FuelledMap(r, 1)
		d := testkit.Must(translator.ParseDomain("", domain))
		m := ram.NewMachine(testkit.Must(ram.Parse(d, "", strings.Join(strings.Fields(tour), "\n"))))
		m.Record = true
		oracle := newStateSearch(domain, problem)
		for loaded(t, m, testkit.Must(translator.ParseProblem(d, "", problem))); m.Line() < 5; m.Step() {
			if m.Line() != 2 {
				continue
			}
			target, _ := m.Pointer(0)
			mover, _ := m.Pointer(1)
			want, found := oracle.cheapest(mover, target)
			if !found {
				want.cost = m.Unreachable(0)
			}
			distance := m.Distance(0, mover, target)
			m.Step()
			if got := m.TakePlan(); m.Flags().CF() != found || distance.Cmp(want.cost) != 0 || fmt.Sprint(got) != fmt.Sprint(want.plan) {
				t.Fatalf("%s\n%s\nseed %d: %d travels to %d by %v at a distance of %v; want %v", domain, problem, seed, mover, target, got, distance, want)
			}
			refills := slices.ContainsFunc(want.plan, func(a pointers.Action) bool { return a.Schema >= 2 })
			seen[fmt.Sprint("dominance ", moves.Of(d, 0).Gauges != nil, ", found ", found, ", refills ", refills)]++
		}
	}
	if t.Log(seen); len(seen) != 6 {
		t.Errorf("some kind of case is missing: %v", seen)
	}
}

const motoring = `(define (domain motoring) (:constants start end) (:predicates (at ?x) (road ?a ?b) (pump ?x))
	(:functions (fuel) (length ?a ?b) (miles))
	(:action drive :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b) (>= (fuel) (length ?a ?b)))
	 :effect (and (not (at ?a)) (at ?b) (decrease (fuel) (length ?a ?b)) (increase (miles) (length ?a ?b))))
	(:action fill :parameters (?x) :precondition (and (at ?x) (pump ?x)) :effect (increase (fuel) 10)))`

func TestTravelUnderAMetric(t *testing.T) {
	road := func(a, b string, length any) string {
		return fmt.Sprintf("(road %s %s) (= (length %[1]s %[2]s) %v) ", a, b, length)
	}
	d := testkit.Must(translator.ParseDomain("", motoring))
	for name, c := range map[string]struct {
		facts, distance string
		actions         int64
	}{
		"the longer way is cheaper":      {"(= (fuel) 100)" + road("start", "end", 100) + road("start", "x", 1) + road("x", "end", 1), "2", 2},
		"a free pump that is never full": {"(= (fuel) 1) (pump x)" + road("start", "x", 1) + road("x", "start", 1) + road("start", "end", 95), "97", 13},
		"a cost beyond 32 bits":          {"(= (fuel) 5000000000)" + road("start", "end", 5000000000), "5000000000", 1},
		"no fuel":                        {"(= (fuel) 0)" + road("start", "end", 1), "9223372036854775807", 0},
	} {
		problem := "(define (problem p) (:objects x) (:init (at start) (= (miles) 0) " + c.facts + ") (:goal (at end)) (:metric minimize (miles)))"
		m := loaded(t, ram.NewMachine(testkit.Must(ram.Parse(d, "", "travel(at(end))"))), testkit.Must(translator.ParseProblem(d, "", problem)))
		distance := m.Distance(0, 1).RatString()
		if m.Resume(9); distance != c.distance || m.Actions() != c.actions || m.Work() > 10_000 {
			t.Errorf("%s: a distance of %s, and %d actions in %d units of work", name, distance, m.Actions(), m.Work())
		}
	}
}
