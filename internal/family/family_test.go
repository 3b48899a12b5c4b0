package family

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/internal/limits/stop"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/translator"
)

var families = []struct {
	name    string
	sizes   []int
	assumes []string
}{
	{"gripper", []int{2, 4, 6, 12}, []string{"grow beyond the given numbers: ball (2 to 12).", "same in every problem: room (2), gripper (2)."}},
	{"spanner", []int{1, 2, 4, 8}, []string{"form a one-way chain", "(tightened ?nut): one for each nut"}},
	{"miconic", []int{1, 3, 6, 9}, []string{"form a total order", "(origin ?passenger ?floor): exactly one for each passenger"}},
	{"stacking", []int{2, 3, 5}, []string{"any arrangement"}},
	{"haulage", []int{3, 4, 7, 9}, []string{"yard form a network of two-way edges", "load form a scale", "yard (3 to 9), sack (3 to 9)"}},
	{"mowing", []int{2, 3, 4}, []string{"full rectangular grid", "(at ?cell): exactly one"}},
}

// claims lists what is inferred of the structure, which more problems of the family must not refute.
func claims(f *Family) (all []string) {
	for _, r := range f.regions {
		all = append(all, f.describeRegion(r, trial{}))
	}
	for _, s := range f.shapes {
		for position := range s.sorts {
			name := f.pattern(s) + strings.Repeat("'", position)
			if s.keys[position] && !s.goal {
				all = append(all, "key "+name)
			}
			if s.keys[position] && s.usual[position] && !s.goal || s.single {
				all = append(all, "always "+name)
			}
		}
	}
	return all
}

func checkLike(t *testing.T, f *Family, examples []*pointers.Instance, p *Problem) {
	t.Helper()
	read := testkit.Must(translator.ParseProblem(p.Domain, p.Name, format.Problem(p.Instance)))
	after := claims(testkit.Must(Infer(append(slices.Clone(examples), read))))
	for _, claim := range claims(f) {
		if !slices.Contains(after, claim) {
			t.Errorf("%s refutes %q:\n%s", p.Name, claim, format.Problem(read))
		}
	}
	if _, err := checker.Plan(t.Context(), read, p.Plan); p.Witnessed && (err != nil || len(p.Plan) == 0) {
		t.Errorf("%s: the witness of %d actions: %v", p.Name, len(p.Plan), err)
	}
}

func TestDrawsAreLikeTheExamples(t *testing.T) {
	for _, c := range families {
		t.Run(c.name, func(t *testing.T) {
			examples := examplesOf(c.name, c.sizes...)
			f := testkit.Must(Infer(examples))
			assumed := strings.Join(f.Assumptions(t.Context()), "\n")
			for _, want := range c.assumes {
				if !strings.Contains(assumed, want) {
					t.Errorf("%q is not among:\n%s", want, assumed)
				}
			}
			for _, size := range []int{12, 16, 450} {
				p := testkit.Must(f.Draw(t.Context(), size, 1))
				checkLike(t, f, examples, p)
				if 4*max(p.Size()-size, size-p.Size()) > size || size < smallPiece && !p.Witnessed {
					t.Errorf("for size %d: %d objects, witnessed %v", size, p.Size(), p.Witnessed)
				}
			}
		})
	}
}

func TestCutsAreLikeTheLargeProblem(t *testing.T) {
	for _, c := range families {
		t.Run(c.name, func(t *testing.T) {
			large := examplesOf(c.name, 20, 25)
			f := testkit.Must(Infer(large))
			cuts := f.Examples(t.Context(), 3, 1)
			if len(cuts) != 3 {
				t.Errorf("%d cuts", len(cuts))
			}
			for _, p := range cuts {
				if !p.Witnessed || p.Size() > 2*smallPiece {
					t.Errorf("%s has %d objects, witnessed %v", p.Name, p.Size(), p.Witnessed)
				}
				checkLike(t, f, large, p)
			}
		})
	}
}

func TestSeedAloneDecides(t *testing.T) {
	text := func(seed uint64) string {
		return format.Problem(testkit.Must(familyOf("haulage", 3, 4).Draw(t.Context(), 20, seed)).Instance)
	}
	if first := text(1); first != text(1) || first == text(2) {
		t.Error("the problem does not follow the seed")
	}
}

func TestLargeNetworkIsConnected(t *testing.T) {
	p := testkit.Must(familyOf("haulage", 3, 4, 7, 9).Draw(t.Context(), 3000, 1))
	lanes := atoms(t, p.Instance, p.Init, "lane")
	parts, linked := len(atoms(t, p.Instance, p.Init, "yard")), newComponents(p.Size())
	for _, lane := range lanes {
		if linked.join(lane[0], lane[1]) {
			parts--
		}
	}
	lengths, wanted := atoms(t, p.Instance, p.Init, "length"), atoms(t, p.Instance, p.Goal.Wanted, "ground")
	if parts != 1 || len(lengths) != len(lanes) || len(lanes) > 3*p.Size() || len(wanted) != len(atoms(t, p.Instance, p.Init, "sack")) {
		t.Errorf("%d parts, %d lanes, %d lengths, %d goals", parts, len(lanes), len(lengths), len(wanted))
	}
}

func TestBorderStaysAtTheEdge(t *testing.T) {
	f := familyOf("mowing", 3, 4)
	for _, size := range []int{8, 500} {
		p := testkit.Must(f.Draw(t.Context(), size, 1))
		if north, mown := atoms(t, p.Instance, p.Init, "north"), atoms(t, p.Instance, p.Goal.Wanted, "mown"); len(north) != len(mown) {
			t.Errorf("%d cells are north of another, and %d are to be mown", len(north), len(mown))
		}
	}
}

func TestTooLargeIsAnError(t *testing.T) {
	if _, err := familyOf("gripper", 2, 4).Draw(t.Context(), 2*mostFacts, 1); !errors.Is(err, errTooLarge) {
		t.Error(err)
	}
}

// tallest is the height of the highest pile at the start.
func tallest(t *testing.T, in *pointers.Instance) (most int) {
	below := map[id]id{}
	for _, on := range atoms(t, in, in.Init, "on") {
		below[on[0]] = on[1]
	}
	for o := range below {
		height := 1
		for next, ok := below[o]; ok; next, ok = below[next] {
			height++
		}
		most = max(most, height)
	}
	return most
}

func TestFailureIsFoundAndShrunk(t *testing.T) {
	f := familyOf("stacking", 2)
	solves := func(in *pointers.Instance) bool { return tallest(t, in) < 4 } // which no copy of the example shows
	for seed := range uint64(20) {
		p, outcome, err := f.Challenge(t.Context(), 14, seed, solves)
		if err != nil || (outcome == Passed) != solves(p.Instance) || (outcome == Failed) != p.Witnessed {
			t.Fatalf("outcome %v, %v", outcome, err)
		}
		if outcome == Failed {
			small := f.Shrink(t.Context(), p, Patient, solves)
			checkLike(t, f, []*pointers.Instance{f.examples[0].source}, small)
			if small.Size() != 4 || solves(small.Instance) || !small.Witnessed {
				t.Errorf("shrunk to %s", format.Problem(small.Instance))
			}
			return
		}
	}
	t.Error("no pile got higher")
}

func TestProblemWithNoPlanHasNoWitness(t *testing.T) {
	f := familyOf("spanner", 2)
	d := f.examples[0]
	blunt := d.withFacts(slices.Clone(d.facts))
	usable := slices.IndexFunc(d.facts, func(x fact) bool { return strings.HasPrefix(f.pattern(x.shape), "(us") })
	blunt.facts = slices.Delete(blunt.facts, usable, usable+1)
	p := blunt.problem()
	if reason := p.Witness(t.Context(), Quick); reason != stop.Exhausted || p.Witnessed || FirstUnsolvable(t.Context(), []*pointers.Instance{d.source, p.Instance}) != p.Instance {
		t.Errorf("%v, witnessed %v", reason, p.Witnessed)
	}
}

func TestLatticeOfAnyRectangleAndNothingElse(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := 2; n < 7; n++ {
		f := testkit.Must(Infer([]*pointers.Instance{examplesOf("mowing", n)[0].Shuffled(rng)}))
		d, r := f.examples[0], f.regions[0]
		if l := r.lattice(d); l == nil || len(l)*len(l[0]) != n*(n+1) || min(len(l), len(l[0])) != n {
			t.Errorf("%d rows: %v", n, l)
		}
		edge := slices.IndexFunc(d.facts, func(x fact) bool { return x.region == r })
		if l := r.lattice(d.withFacts(slices.Delete(slices.Clone(d.facts), edge, edge+1))); l != nil && n > 2 {
			t.Errorf("%d rows less an edge: %v", n, l)
		}
	}
}

// Recipes lead one way and branch, which is no layout that can be extended.
func recipes() *Family {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain recipes) (:predicates (gives ?a ?b) (have ?a))
	  (:action cook :parameters (?a ?b) :precondition (and (have ?a) (gives ?a ?b)) :effect (have ?b)))`))
	const problem = `(define (problem p) (:domain recipes) (:objects a b c d)
	  (:init (have a) (gives a b) (gives a c) (gives a d)) (:goal (or (have b) (have c))))`
	return testkit.Must(Infer([]*pointers.Instance{testkit.Must(translator.ParseProblem(d, "p", problem))}))
}

func TestCopiesSideBySideAreNoGrowth(t *testing.T) {
	if f := recipes(); !f.tested(t.Context()).grows || f.Grows(t.Context()) || !familyOf("gripper", 2, 4).Grows(t.Context()) {
		t.Errorf("%+v", f.trial)
	}
}

func TestCompoundGoalsNameOtherLikeObjects(t *testing.T) {
	f, rng, named := recipes(), rand.New(rand.NewPCG(1, 1)), map[id]bool{}
	for range 20 {
		for _, o := range mentioned(f.permuted(f.examples[0], rng).rest[0]) {
			named[o] = true
		}
	}
	if len(named) != 3 || named[0] {
		t.Errorf("the goals name %v", named)
	}
}

func TestShrunkProblemKeepsAPlaceOfEachKind(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", `(define (domain d) (:types town) (:predicates (road ?a ?b - town) (dock ?a - town) (at ?a - town))
	  (:action go :parameters (?a ?b - town) :precondition (and (at ?a) (road ?a ?b)) :effect (and (at ?b) (not (at ?a)))))`))
	in := testkit.Must(translator.ParseProblem(d, "p", `(define (problem p) (:domain d) (:objects a b c e - town)
	  (:init (at a) (dock e) (road a b) (road b a) (road b c) (road c b) (road c e) (road e c)) (:goal (at b)))`))
	f := testkit.Must(Infer([]*pointers.Instance{in}))
	p := f.examples[0].problem()
	p.Witness(t.Context(), Quick)
	small := f.Shrink(t.Context(), p, Patient, func(*pointers.Instance) bool { return false })
	if small.Size() != 2 || len(atoms(t, small.Instance, small.Init, "dock")) != 1 {
		t.Error(format.Problem(small.Instance))
	}
}
