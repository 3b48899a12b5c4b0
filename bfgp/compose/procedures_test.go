package compose

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// numbered repeats a text for 1 … n, with # for the number and @ for the one before.
func numbered(n int, text string) (all string) {
	for i := 1; i <= n; i++ {
		all += " " + strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i-1)).Replace(text)
	}
	return all
}

// Each needs one means of the method. The examples have the sizes 1 to 4, and the test 12.
var errands = map[string]struct {
	domain  string
	problem func(n int) string
	shows   string // in the program
}{
	"a case that no example shows": {
		`(:types job bit) (:predicates (takes ?j - job ?b - bit) (fitted ?b - bit) (bare) (done ?j - job))
		(:action fit :parameters (?b - bit) :precondition (bare) :effect (and (fitted ?b) (not (bare))))
		(:action unfit :parameters (?b - bit) :precondition (fitted ?b) :effect (and (bare) (not (fitted ?b))))
		(:action drill :parameters (?j - job ?b - bit) :precondition (and (takes ?j ?b) (fitted ?b)) :effect (done ?j))`,
		func(n int) string {
			takes := numbered(n, "(takes j# b1)")
			if n > 4 {
				takes = numbered(n, "(takes j# b#)")
			}
			return "(:objects" + numbered(n, "j# - job b# - bit") + ") (:init (bare)" + takes + ") (:goal (and" + numbered(n, "(done j#)") + "))"
		},
		"unfit(",
	},
	"a relay, untyped": {
		`(:predicates (runner ?r) (baton ?b) (lane ?r ?x ?y) (stands ?r ?x) (lies ?b ?x) (holds ?r ?b))
		(:action jog :parameters (?r ?x ?y) :precondition (and (stands ?r ?x) (lane ?r ?x ?y)) :effect (and (stands ?r ?y) (not (stands ?r ?x))))
		(:action grab :parameters (?r ?b ?x) :precondition (and (runner ?r) (baton ?b) (stands ?r ?x) (lies ?b ?x)) :effect (and (holds ?r ?b) (not (lies ?b ?x))))
		(:action lay :parameters (?r ?b ?x) :precondition (and (runner ?r) (baton ?b) (stands ?r ?x) (holds ?r ?b)) :effect (and (lies ?b ?x) (not (holds ?r ?b))))`,
		func(n int) string {
			return "(:objects b x0" + numbered(n, "r# x#") + ") (:init (baton b) (lies b x0)" +
				numbered(n, "(runner r#) (stands r# x#) (lane r# x# x@) (lane r# x@ x#)") + fmt.Sprintf(") (:goal (lies b x%d))", n)
		},
		"to make holds(",
	},
	"locks whose keys lie behind locks": {
		`(:types room key) (:predicates (in ?r - room) (door ?a ?b - room) (open ?r - room) (fits ?k - key ?r - room) (lies ?k - key ?r - room) (has ?k - key) (swept ?r - room))
		(:action go :parameters (?a ?b - room) :precondition (and (in ?a) (door ?a ?b) (open ?b)) :effect (and (in ?b) (not (in ?a))))
		(:action take :parameters (?k - key ?r - room) :precondition (and (in ?r) (lies ?k ?r)) :effect (and (has ?k) (not (lies ?k ?r))))
		(:action unlock :parameters (?k - key ?a ?b - room) :precondition (and (in ?a) (door ?a ?b) (has ?k) (fits ?k ?b)) :effect (open ?b))
		(:action sweep :parameters (?r - room) :precondition (in ?r) :effect (swept ?r))`,
		func(n int) string {
			return "(:objects r0 - room" + numbered(n, "r# - room k# - key") + ") (:init (in r0) (open r0)" +
				numbered(n, "(door r0 r#) (door r# r0) (fits k# r#) (lies k# r@)") + fmt.Sprintf(") (:goal (swept r%d))", n)
		},
		"by moves from",
	},
	"levels": {
		`(:types level) (:predicates (above ?a ?b - level) (flour ?l - level) (dough ?l - level) (loaves ?l - level))
		(:action sift :parameters (?a ?b - level) :precondition (and (flour ?a) (above ?b ?a)) :effect (and (flour ?b) (not (flour ?a))))
		(:action knead :parameters (?a ?b ?c ?d - level) :precondition (and (flour ?a) (above ?a ?b) (dough ?c) (above ?d ?c))
		  :effect (and (flour ?b) (not (flour ?a)) (dough ?d) (not (dough ?c))))
		(:action bake :parameters (?a ?b ?c ?d - level) :precondition (and (dough ?a) (above ?a ?b) (loaves ?c) (above ?d ?c))
		  :effect (and (dough ?b) (not (dough ?a)) (loaves ?d) (not (loaves ?c))))`,
		func(n int) string {
			return "(:objects l0" + numbered(n, "l#") + " - level) (:init (flour l0) (dough l0) (loaves l0)" + numbered(n, "(above l# l@)") + fmt.Sprintf(") (:goal (loaves l%d))", n)
		},
		"to make loaves(",
	},
	"numbers in a precondition and in the goal": {
		`(:types pot) (:functions (water) (level ?p - pot) (depth ?p - pot))
		(:action draw :effect (increase (water) 0.5))
		(:action pour :parameters (?p - pot) :precondition (>= (water) 2) :effect (and (decrease (water) 2) (increase (level ?p) 1)))`,
		func(n int) string {
			return "(:objects" + numbered(n, "p#") + " - pot) (:init (= (water) 0)" + numbered(n, "(= (level p#) 0) (= (depth p#) #)") +
				") (:goal (and" + numbered(n, "(>= (level p#) (depth p#))") + "))"
		},
		"while not water-high",
	},
	"a goal with its number first": {
		`(:functions (level ?p)) (:action ladle :parameters (?p) :effect (increase (level ?p) 0.5))`,
		func(n int) string {
			return "(:objects" + numbered(n, "p#") + ") (:init" + numbered(n, "(= (level p#) 0)") + ") (:goal (and" + numbered(n, "(<= # (level p#))") + "))"
		},
		"while not level-high",
	},
	"a number that is passed on": {
		`(:predicates (wire ?a ?b) (lit ?a)) (:functions (power ?a))
		(:action spread :parameters (?a ?b) :precondition (and (wire ?a ?b) (>= (power ?a) 1)) :effect (assign (power ?b) 1))
		(:action light :parameters (?a) :precondition (>= (power ?a) 1) :effect (lit ?a))`,
		func(n int) string {
			return "(:objects x0" + numbered(n, "x#") + ") (:init (= (power x0) 1)" + numbered(n, "(wire x@ x#) (= (power x#) 0)") + fmt.Sprintf(") (:goal (lit x%d))", n)
		},
		"spread(",
	},
	"a refill at a constant place": {
		`(:types place) (:constants x0 - place) (:predicates (road ?a ?b - place) (at ?a - place) (seen ?a - place) (pump ?a - place)) (:functions (fuel))
		(:action drive :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b) (>= (fuel) 1)) :effect (and (at ?b) (not (at ?a)) (decrease (fuel) 1)))
		(:action refuel :precondition (and (at x0) (pump x0)) :effect (assign (fuel) 3))
		(:action look :parameters (?a - place) :precondition (at ?a) :effect (seen ?a))`,
		func(n int) string {
			return "(:objects" + numbered(n, "x#") + " - place) (:init (at x0) (pump x0) (= (fuel) 1)" + numbered(n, "(road x0 x#) (road x# x0)") + ") (:goal (and" + numbered(n, "(seen x#)") + "))"
		},
		"refuel",
	},
	"a key in a constant hand": {
		`(:types room key hand) (:constants left - hand) (:predicates (in ?r - room) (door ?a ?b - room) (open ?r - room) (fits ?k - key ?r - room) (lies ?k - key ?r - room) (has ?h - hand ?k - key))
		(:action go :parameters (?a ?b - room) :precondition (and (in ?a) (door ?a ?b) (open ?b)) :effect (and (in ?b) (not (in ?a))))
		(:action take :parameters (?h - hand ?k - key ?r - room) :precondition (and (in ?r) (lies ?k ?r)) :effect (and (has ?h ?k) (not (lies ?k ?r))))
		(:action unlock :parameters (?k - key ?a ?b - room) :precondition (and (in ?a) (door ?a ?b) (has left ?k) (fits ?k ?b)) :effect (open ?b))`,
		func(n int) string {
			return "(:objects r0 - room" + numbered(n, "r# - room k# - key") + ") (:init (in r0) (open r0)" +
				numbered(n, "(door r@ r#) (door r# r@) (fits k# r#) (lies k# r@)") + fmt.Sprintf(") (:goal (in r%d))", n)
		},
		"has(left, ",
	},
	"a quantifier, a disjunction, a derived atom and a conditional effect": {
		`(:types unit) (:predicates (needs ?a ?b - unit) (up ?u - unit) (wired ?u - unit) (spare ?u - unit) (charged ?u - unit) (powered ?u - unit) (armed ?u - unit))
		(:derived (powered ?u - unit) (or (wired ?u) (and (spare ?u) (charged ?u))))
		(:action arm :parameters (?u - unit) :effect (armed ?u))
		(:action charge :parameters (?u - unit) :effect (when (armed ?u) (charged ?u)))
		(:action start :parameters (?u - unit) :precondition (and (powered ?u) (forall (?b - unit) (imply (needs ?u ?b) (up ?b)))) :effect (up ?u))`,
		func(n int) string {
			return "(:objects u0" + numbered(n, "u#") + " - unit) (:init (wired u0)" + numbered(n, "(spare u#) (needs u# u@)") + fmt.Sprintf(") (:goal (up u%d))", n)
		},
		"to make powered(",
	},
}

func TestProceduresComeFromTheSchemas(t *testing.T) {
	for name, c := range errands {
		t.Run(name, func(t *testing.T) {
			d := testkit.Must(translator.ParseDomain(name, "(define (domain errand) "+c.domain+")"))
			sized := func(sizes ...int) (all []*pointers.Instance) {
				for _, n := range sizes {
					all = append(all, testkit.Must(translator.ParseProblem(d, name, "(define (problem p) (:domain errand) "+c.problem(n)+")")))
				}
				return all
			}
			r := testkit.Must(Synthesize(t.Context(), sized(1, 2, 3, 4), Options{}))
			solves(t, r, sized(12))
			if !strings.Contains(r.Tree.String(), c.shows) {
				t.Errorf("want %q in\n%s", c.shows, r.Tree)
			}
		})
	}
}

// Each tool cuts and heats, and the examples only ever need the cut.
func TestUnusedMethodsStayInALongProgram(t *testing.T) {
	var predicates, actions strings.Builder
	const tools = 7
	for i := range tools {
		fmt.Fprintf(&predicates, "(wood%d ?x) (wax%[1]d ?x) (cut%[1]d ?x) (hot%[1]d ?x)", i)
		fmt.Fprintf(&actions, `(:action use%d :parameters (?x) :effect (and (cut%[1]d ?x) (hot%[1]d ?x)))
		  (:action join%[1]d :parameters (?x) :precondition (and (wood%[1]d ?x) (cut%[1]d ?x)) :effect (done ?x))
		  (:action mould%[1]d :parameters (?x) :precondition (and (wax%[1]d ?x) (hot%[1]d ?x)) :effect (done ?x))`, i)
	}
	d := testkit.Must(translator.ParseDomain("d", fmt.Sprintf("(define (domain d) (:predicates (done ?x) %s) %s)", &predicates, &actions)))
	ofEach := func(material string) (all []*pointers.Instance) {
		for i := range tools {
			text := fmt.Sprintf("(define (problem p) (:domain d) (:objects a b) (:init (%s%d a) (wax%[2]d b)) (:goal (done a)))", material, i)
			all = append(all, testkit.Must(translator.ParseProblem(d, "p", text)))
		}
		return all
	}
	solves(t, testkit.Must(Synthesize(t.Context(), ofEach("wood"), Options{})), ofEach("wax"))
}

func TestLocksAreOpenedFirstInEveryOrder(t *testing.T) {
	problems := testkit.Must(testkit.Must(translator.Open("../../examples/porter/domain.pddl", "../../examples/porter/problems")).LoadAll(t.Context()))
	s := &search{library: newLibrary(analyze(problems, false))}
	s.best = &candidate{policy: policy{procedures: s.defaultProcedures()}}
	for _, p := range append(s.aimOrders(), s.best.policy) {
		if p.aims[0].form != unlocking {
			t.Errorf("the locks come late in\n%s", s.render(p))
		}
	}
}

// writesPrograms checks that the default procedures, and if asked one of each kind of variation, are programs that can be read back.
func writesPrograms(t *testing.T, name string, in *pointers.Instance, varied bool) (written int) {
	t.Helper()
	s := &search{library: newLibrary(analyze([]*pointers.Instance{in}, false))}
	s.best = &candidate{policy: policy{procedures: s.defaultProcedures()}}
	policies := []policy{s.best.policy}
	for _, neighbours := range []func() []policy{
		s.styles, s.moreWaits, s.schemaSetups, s.picks, s.renewals, s.needOrders, s.manners, s.omissions, s.preparations, s.stagings, s.eagerAims,
		s.narrowAims, s.gatherings,
	} {
		if varied {
			policies = append(policies, spread(neighbours(), 1)...)
		}
	}
	if varied { // a preparation stands among the aims, but is none
		for _, p := range s.preparations() {
			s.best = &candidate{policy: p}
			policies = append(policies, spread(slices.Concat(s.sparingWaits(), s.narrowAims(), s.stagings()), 1)...)
		}
	}
	for i, p := range policies {
		tree := s.render(p)
		_, err := tree.Lower()
		if err != nil && strings.Contains(err.Error(), "needs over") {
			return written
		}
		if err == nil && i == 0 {
			_, err = pseudo.Parse(in.Domain, name, tree.String())
		}
		if err != nil {
			t.Errorf("%s: %v in\n%s", name, err, tree)
			return written
		}
		written += len(s.used(p.procedures))
	}
	return written
}

func TestRandomDomainsGetWellFormedProcedures(t *testing.T) {
	written := 0
	for seed := range 40 {
		rng, domain, problem := rand.New(rand.NewPCG(uint64(seed), 0)), random.Moves, random.Map
		if seed%2 == 0 {
			domain, problem = random.Fuelled, random.FuelledMap
		}
		d := testkit.Must(translator.ParseDomain("random", domain(rng, 2)))
		in := testkit.Must(translator.ParseProblem(d, "random", problem(rng, 2)))
		for f, fn := range d.Functions { // it is asked for everything
			if tuples := random.Tuples(in, fn.Params); fn.Kind == pointers.Predicate && in.Goal.Wanted[f].Len == 0 && len(tuples) > 0 {
				in.Goal.Wanted[f].Append(1, tuples[0]...)
			}
		}
		written += writesPrograms(t, fmt.Sprint("seed ", seed), in, true)
	}
	if written < 200 {
		t.Errorf("only %d methods were written", written)
	}
}

func TestCompetitionDomainsGetWellFormedProcedures(t *testing.T) {
	dir := benchdata.Dir(t, "corpus")
	for _, entry := range testkit.Must(os.ReadDir(dir)) {
		if entry.IsDir() {
			problems := testkit.Must(testkit.Must(translator.Open(filepath.Join(dir, entry.Name()))).LoadAll(t.Context()))
			writesPrograms(t, entry.Name(), problems[0], len(problems[0].Domain.Schemas) < 8)
		}
	}
}
