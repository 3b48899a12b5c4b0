package checker

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/pointers"
)

// naively reads a state whose rules are applied to all objects until nothing changes.
func naively(s *State) reader {
	d, derived := s.eval.in.Domain, map[string]number{}
	read := func(f pointers.FuncID, args []pointers.ObjectID) (number, bool) {
		if d.Derived(f) {
			return derived[string(appendKey(nil, f, args))], true
		}
		return s.read(f, args)
	}
	e := &evaluator{in: s.eval.in, read: read, fractional: s.eval.fractional, inRule: true, fuel: math.MaxInt64}
	for _, rules := range d.Strata {
		for known := -1; known < len(derived); {
			known = len(derived)
			for _, rule := range rules {
				e.bind(rule.Vars, nil)
				e.every(rule.Head.Args, func() bool {
					if e.holds(&rule.Body) {
						derived[string(appendKey(nil, rule.Head.Func, e.ground(&rule.Head)))] = one()
					}
					return true
				})
			}
		}
	}
	return read
}

func TestDerivedAtomsAreTheLeastFixedPoint(t *testing.T) {
	seen := map[number]int{}
	for seed := range uint64(150) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 3)), wild: true, rich: true}
		domain, problem := a.domain(), a.problem()
		in := parse(t, domain, problem)
		s := NewState(t.Context(), in)
		for range 4 {
			slow := &evaluator{in: in, read: naively(s), fuel: math.MaxInt64}
			for _, f := range a.Perm(len(in.Domain.Functions)) {
				f := pointers.FuncID(f)
				if !in.Domain.Derived(f) {
					continue
				}
				slow.everyAtom(in.Domain.Functions[f], func(args []pointers.ObjectID) {
					got, _ := s.read(f, args)
					if want, _ := slow.read(f, args); got != want {
						t.Fatalf("%s is %v in\n%s%s", slow.groundText(f, args), got, domain, problem)
					}
					seen[got]++
				})
			}
			applyRandom(a.Rand, s, pointers.SchemaID(a.IntN(len(in.Domain.Schemas))))
		}
	}
	if seen[one()] < 1000 || seen[number{}] < 1000 {
		t.Errorf("too few true or false atoms: %v", seen)
	}
}

func TestStepsDeriveOnlyWhatTheyRead(t *testing.T) {
	const size = 300
	var objects, facts strings.Builder
	for i := range size {
		fmt.Fprintf(&objects, "o%d ", i+1)
		fmt.Fprintf(&facts, "(on o%d o%d) ", i, i+1)
	}
	in := parse(t, `(define (domain d) (:predicates (on ?a ?b) (clear ?a))
		(:derived (clear ?a) (not (exists (?b) (on ?b ?a))))
		(:action lift :parameters (?a ?b) :precondition (and (clear ?a) (on ?a ?b)) :effect (not (on ?a ?b))))`,
		fmt.Sprintf("(define (problem p) (:objects o0 %s) (:init %s) (:goal (and)))", &objects, &facts))
	s := NewState(t.Context(), in)
	for o := range pointers.ObjectID(size) {
		if err := s.Apply(pointers.Action{Args: []pointers.ObjectID{o, o + 1}}); err != nil {
			t.Fatal(err)
		}
	}
	if tried := math.MaxInt64 - s.strata[0].eval.fuel; tried > 3*size {
		t.Errorf("%d steps tried %d objects", size, tried)
	}
}

func TestAnExpandedGoalMeansWhatWasWritten(t *testing.T) {
	met, judged := 0, 0
	for seed := range uint64(1500) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 4)), wild: true, rich: seed%2 == 0}
		domain, problem := a.domain(), a.problem()
		if seed%3 == 0 { // with one action, most facts are static
			domain, _, _ = strings.Cut(domain, "(:action act1")
			domain += ")"
		}
		var body func() string
		body = func() string {
			switch a.IntN(4) {
			case 0:
				return a.quantified("forall", body)
			case 1:
				return fmt.Sprintf("(imply %s %s)", a.formula(1), body())
			}
			return a.formula(2)
		}
		problem = withGoal(problem, a.quantified("forall", body))
		in := parse(t, domain, problem)
		if in.Goal.Written == nil || slices.ContainsFunc(in.Goal.Rest.Subs, func(f pointers.Formula) bool { return f.Op == pointers.Forall }) {
			t.Fatalf("the goal is not expanded in\n%s%s", domain, problem)
		}
		s := NewState(t.Context(), in)
		for range 4 {
			_, expanded := s.eval.unmetGoals(&in.Goal, 0)
			slow := &evaluator{in: in, read: s.read, fractional: in.Fractional(), fuel: math.MaxInt64}
			slow.bind(in.Goal.Vars, nil)
			written := slow.holds(&in.Goal.Written.Rest)
			if !slow.overflow && written != (expanded == 0) {
				t.Fatalf("the goal is %v as written, and has %d unmet conjuncts, in\n%s%s", written, expanded, domain, problem)
			}
			judged++
			if written {
				met++
			}
			applyRandom(a.Rand, s, pointers.SchemaID(a.IntN(len(in.Domain.Schemas))))
		}
	}
	if met < judged/5 || met > judged*4/5 {
		t.Errorf("%d of %d goals are met", met, judged)
	}
}

func TestTheCheckerDoesNotTrustAnExpansion(t *testing.T) {
	in := parse(t, "(define (domain d) (:predicates (p ?x)))", "(define (problem p) (:objects a) (:goal (forall (?x) (p ?x))))")
	in.Goal.Wanted[0] = pointers.Facts{}
	if _, err := Plan(t.Context(), in, nil); err == nil {
		t.Error("the empty plan is valid")
	}
}
