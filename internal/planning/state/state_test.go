package state

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/internal/checker"
	"bfgp/internal/planning/explore"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/translator"
)

// replayed is the plan checker's state after a plan, or nil if that does not apply.
func replayed(in *pointers.Instance, plan []pointers.Action) *checker.State {
	s := checker.NewState(context.Background(), in)
	for _, a := range plan {
		if s.Apply(a) != nil {
			return nil
		}
	}
	return s
}

// compare checks every atom and every index against the oracle, and returns as text what its key stands for.
func compare(t *testing.T, sp *Space, oracle *checker.State) string {
	t.Helper()
	var text strings.Builder
	for i, fn := range sp.Instance.Domain.Functions {
		if fn.Kind == pointers.Cost {
			continue
		}
		f, flat := pointers.FuncID(i), []int{}
		for _, objects := range random.Tuples(sp.Instance, fn.Params) {
			got, defined := sp.Value(f, Ints(nil, objects))
			exact := big.NewRat(got, 1)
			if fn.Kind == pointers.Number {
				exact = sp.Numbers.Rat(got)
			}
			if want, wantDefined := oracle.Number(f, objects...); exact.Cmp(want) != 0 || defined != wantDefined {
				t.Fatalf("%s%v is %v, want %v", fn.Name, objects, exact, want)
			}
			if fn.Kind == pointers.Predicate || sp.keyed[f] {
				fmt.Fprint(&text, got, " ")
			}
			fmt.Fprint(&text, defined)
			if got != 0 {
				flat = Ints(flat, objects)
			}
		}
		if r := sp.Relation(f); r != nil && r.Arity > 0 {
			want := slices.SortedFunc(slices.Chunk(flat, r.Arity), slices.Compare)
			if got := r.All().Rows(0); !slices.Equal(got, slices.Concat(want...)) || r.Count() != len(want) {
				t.Fatalf("%s lists %v, want %v", fn.Name, got, want)
			}
		}
	}
	if sp.Goal() != (oracle.CheckGoal() == nil) {
		t.Fatalf("Goal is %v", sp.Goal())
	}
	return text.String()
}

func TestWalksAgreeWithThePlanChecker(t *testing.T) {
	all := []*pointers.Domain{testkit.Must(translator.ParseDomain("mixed", random.Mixed))}
	for _, b := range domains.All() {
		all = append(all, testkit.Must(translator.ParseDomain(b.Name, b.PDDL())))
	}
	for seed := range 12 * len(all) {
		d := all[max(seed%(2*len(all))-len(all), 0)]
		r := random.New(d, seed)
		in := r.Instance()
		sp, states, keys := NewSpace(in), map[explore.Key]string{}, map[string]explore.Key{}
		var path []explore.Step
		for range 12 {
			plan := sp.Plan(path)
			oracle := replayed(in, plan)
			text := compare(t, sp, oracle)
			if old, seen := states[sp.Key()]; seen && old != text {
				t.Fatalf("seed %d: two states have one key", seed)
			} else if old, seen := keys[text]; seen && old != sp.Key() {
				t.Fatalf("seed %d: one state has two keys", seed)
			}
			states[sp.Key()], keys[text] = text, sp.Key()

			steps, want := slices.Collect(sp.Successors), 0
			for i := range d.Schemas {
				for _, args := range random.Tuples(in, d.Schemas[i].Params()) {
					applies := oracle.Apply(pointers.Action{Schema: pointers.SchemaID(i), Args: args}) == nil
					if id, _ := sp.Actions.Add(int32(i), Ints(nil, args)); applies != slices.Contains(steps, explore.Step(id)) || applies != sp.Applicable(explore.Step(id)) {
						t.Fatalf("seed %d: %s%v applies: %v", seed, d.Schemas[i].Name, args, applies)
					}
					if applies {
						want, oracle = want+1, replayed(in, plan)
					}
				}
			}
			switch {
			case len(steps) != want:
				t.Fatalf("seed %d: %d successors, want %d", seed, len(steps), want)
			case len(path) > 0 && (want == 0 || r.OneIn(3)):
				sp.Undo()
				path = path[:len(path)-1]
			case want > 0:
				path = append(path, steps[r.IntN(want)])
				if got, want := sp.Apply(path[len(path)-1]), checker.Rounded(replayed(in, sp.Plan(path)).Cost())-checker.Rounded(oracle.Cost()); got != want {
					t.Fatalf("seed %d: cost %d, want %d", seed, got, want)
				}
			}
		}
	}
}

// wide has n³ actions of one schema, over a predicate with too many possible atoms for a bit each.
func wide(n int) *Space {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:predicates (far ?a ?b ?c ?d ?e) (done))
	  (:action waste :parameters (?a ?b ?c) :effect (far ?a ?b ?c ?c ?c))
	  (:action finish :effect (done)))`))
	objects := make([]pointers.Object, n)
	return NewSpace(pointers.NewInstance(d, "wide", objects))
}

func TestClimbIsNotLostInOneSchema(t *testing.T) {
	sp, tried := wide(1000), 0
	if _, found := sp.Climb(func() bool { tried++; return sp.Relation(1).Count() > 0 }); !found || tried > 20 {
		t.Errorf("tried %d actions before the other schema's", tried)
	}
	tried = 0
	_, found := sp.Climb(func() bool { tried++; return sp.Relation(0).All().Rows(0)[0] > 900 })
	if far := sp.Relation(0); !found || tried > 2000 || far.sparse == nil || !far.Holds(far.All().Rows(0)) {
		t.Errorf("tried %d actions before one of the last tenth", tried)
	}
}

func TestClimbTriesEverySuccessor(t *testing.T) {
	sp, seen := wide(7), map[explore.Key]bool{}
	if _, found := sp.Climb(func() bool { seen[sp.Key()] = true; return false }); found || len(seen) != 7*7*7+1 || sp.Key() != (explore.Key{}) {
		t.Errorf("saw %d successors", len(seen))
	}
}

func TestMeaninglessEffectsRuleAnActionOut(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:functions (v ?x))
	  (:action twice :parameters (?x) :effect (and (increase (v ?x) 1) (increase (v ?x) 1))))`))
	in := testkit.Must(translator.ParseProblem(d, "p", fmt.Sprintf(`(define (problem p) (:domain d) (:objects undefined huge small)
	  (:init (= (v huge) %d) (= (v small) 1)) (:goal (= (v small) 3)))`, int64(math.MaxInt64-1))))
	sp := NewSpace(in)
	steps := slices.Collect(sp.Successors)
	if len(steps) != 1 || sp.Apply(steps[0]) != 1 || !sp.Goal() {
		t.Errorf("got %v", sp.Plan(steps))
	}
}
