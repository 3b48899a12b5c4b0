package translator

import (
	"slices"
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/pointers"
)

func mains() *pointers.Domain { return testkit.Must(ParseDomain("d", sample("mains.pddl"))) }

func TestRules(t *testing.T) {
	d := mains()
	checkDomain(t, d)
	_, text, _ := strings.Cut(format.Schemas(d), "functions")
	wantText(t, text, `pipe(ptr_joint_0,ptr_joint_1): static predicate
		open(ptr_joint_0): predicate
		flow-holds(ptr_joint_0): predicate, which PDDL calls flow
		dry(ptr_joint_0): derived predicate
		wet(ptr_joint_0): derived predicate
		below(ptr_joint_0,ptr_joint_1): static derived predicate
		flow(ptr_joint_0): number
		width(ptr_joint_0): static number
		total-cost(): cost
		rule wet(ptr_joint_0)
		if (= ptr_joint_0 spring)
		rule wet(ptr_joint_0)
		if (exists (?a - joint) (and (pipe ?a ptr_joint_0) (open ?a) (wet ?a)))
		rule dry(ptr_tap_0)
		if (not (wet ptr_tap_0))
		rule below(ptr_joint_0,ptr_joint_1)
		if (= ptr_joint_1 ptr_joint_0)
		rule below(ptr_joint_0,ptr_joint_1)
		if (exists (?b - joint) (and (pipe ?b ptr_joint_0) (below ?b ptr_joint_1)))
		action turn(ptr_joint_0)
		pre (not (flow ptr_joint_0))
		pre (> (flow ptr_joint_0) 0.1)
		effect (open ptr_joint_0)
		effect (flow ptr_joint_0)
		effect (scale-up (flow ptr_joint_0) (/ 1 4))
		effect (increase (total-cost) (/ (width ptr_joint_0) 2))`)
	checkProblem(t, d, sample("mains-1.pddl"))
}

func TestStrata(t *testing.T) {
	d := testkit.Must(ParseDomain("d", `(define (domain d) (:predicates (a) (b) (c) (d) (e) (f))
		(:derived (a) (and (not (b)) (e))) (:derived (b) (c)) (:derived (c) (or (d) (not (e)))) (:derived (d) (b)) (:derived (e) (f)))`))
	var got []string
	for _, rules := range d.Strata {
		heads := ""
		for _, rule := range rules {
			heads += d.Functions[rule.Head.Func].Name
		}
		got = append(got, heads)
	}
	if want := []string{"e", "bcd", "a"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRuleMistakes(t *testing.T) {
	const start = "(define (domain d) (:types t u) (:constants c - u) (:predicates (p) (q) (r ?x - t)) (:functions (f))\n"
	for _, c := range [][2]string{
		{"(§:derived (p) (not (p))))", `not stratified: "p" depends on its own negation`},
		{"(:derived (p) (q)) (§:derived (q) (imply (p) (q))))", `"q" depends on the negation of "p", which depends on "q"`},
		{"(:action a :effect (when (q) §(not (p)))) (:derived (p) (q)))", `"p" is a derived predicate, so no effect can change it`},
		{"(:derived (§s) (q)))", `unknown predicate "s"`},
		{"(:derived (§f) (q)))", "is a number, but is used as a predicate"},
		{"(:derived (§r) (q)))", "takes 1 argument, not 0"},
		{"(:derived (r §c) (q)))", `"c" has type u`},
		{"(:derived (r §?x - u) (q)))", `"?x" has type u`},
		{"(:derived (p) (r §?x)))", "is not bound"},
		{"(:derived (p) (q) §(q)))", "join several with (and ...)"},
		{"(:derived §p (q)))", `expected "("`},
		{"(:derived (p)§))", `expected a name or "("`},
	} {
		wantMistake(t, start+c[0], c[1], readDomain)
	}
	for _, fact := range []string{"§(wet spring)", "(open spring) §(not (wet spring))"} {
		wantMistake(t, "(define (problem p) (:init "+fact+") (:goal ()))", `"wet" is a derived predicate`, func(text string) error {
			_, err := checkBulk(t, mains(), text)
			return err
		})
	}
}
