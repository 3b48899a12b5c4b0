package translator

import (
	"fmt"
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

// wantMistake checks that reading a text fails at its "§", which is removed, with a cause.
func wantMistake(t *testing.T, text, cause string, read func(text string) error) {
	t.Helper()
	before, after, _ := strings.Cut(text, "§")
	place := fmt.Sprintf("f:%d:%d: ", strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n"))
	err := read(before + after)
	if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), cause) {
		t.Errorf("%.200s\n got %v\nwant %s...%s", text, err, place, cause)
	}
}

func readDomain(text string) error {
	_, err := ParseDomain("f", text)
	return err
}

func TestDomainMistakes(t *testing.T) {
	const (
		start  = "(define (domain d)\n"
		action = start + "(:types car town) (:predicates (at ?c - car ?t - town)) (:functions (f))\n(:action a :parameters (?c - car ?to - town) "
		text   = "[DOMAIN]: d\n[FUNCTIONS]:\nf(?x:object)\n[ACTIONS]:\n[ACTION]: a(?x:object)\n"
	)
	for _, c := range [][2]string{
		{"§; nothing\n", "the file is empty"},
		{"§<html>", `expected (define (domain NAME) ...), found "<html>"`},
		{"(define (domain §) )", "expected (define (domain NAME) ...)"},
		{"(define (domain my §domain))", "expected (define (domain NAME) ...)"},
		{"(define (§problem p) (:goal ()))", "this file is a problem, but a domain is expected"},
		{start + "(:types a)§", `expected ")" before the end of the file`},
		{start + "(:types a)) §(:predicates (p)))", `is there a ")" too many above?`},
		{start + "(:predicates (p)) §(q)))", `expected a section`},
		{start + "(§:predicates (p) (q\n(:action a))", `a ")" is missing in ":predicates", before ":action"`},
		{start + "(§:predicate (p)))", `does not belong in a domain; did you mean ":predicates"?`},
		{start + "(:types a) (§:types b))", "appears twice"},
		{start + "(:types a - b b - c §c - a))", "the types form a cycle"},
		{start + "(:types a - object §object - a))", "the types form a cycle"},
		{start + "(:types a §// the rest\n))", `"//" looks like a comment, but a comment starts with ";"`},
		{start + "(:constants a §#b\n))", "looks like a comment"},
		{start + "(:constants §a// b\n))", "looks like a comment"},
		{start + "(:constants a\n§/* b\nc */))", "looks like a comment"},
		{start + "(:predicates (p)\n§% note: (q\n))", "looks like a comment"},
		{start + "(:predicates (p)\n§# (q\n))", "looks like a comment"},
		{start + "(:predicates (p)\n§# 1) q\n))", "looks like a comment"},
		{start + "§// moves\n(:action a))", "looks like a comment"},
		{"§```pddl\n" + start + ")\n```", "is a Markdown code fence"},
		{"\x1b§[1m" + start + ")", "colour code"},
		{start + ")\n§```", "is a Markdown code fence"},
		{start + "(:action a))\n§(define (problem p) (:goal ()))", "a second definition starts here"},
		{action + ":precondition (exists (?k - car) (at ?k ?to)) :effect (at §?k ?to)))", `outside the "exists" or "forall" that declares it`},
		{action + ":effect (not (§and (at ?c ?to)))))", `"not" takes one atom and no "and"`},
		{action + ":precondition (§when (at ?c ?to) (at ?c ?to))))", "in a condition, write (imply A B)"},
		{action + ":precondition (§increase (f) 1)))", "belongs in an effect"},
		{action + ":effect (§+ (f) 1)))", "is an operator, and only a single predicate"},
		{start + "(:task t) (:method m :task (t) :subtasks (§or (t) (t))))", "is an operator, and only a single task"},
		{start + "(:types car) (:predicates (p ?x - §cars)))", `unknown type "cars"; did you mean "car"?`},
		{start + "(:predicates (p §x)))", "expected a variable such as ?x"},
		{start + "(:predicates (p) (§p ?x)))", "declared twice"},
		{start + "(:predicates (§not ?x)))", "is an operator of PDDL"},
		{start + "(:action a) (:action §A))", "declared twice"},
		{start + "(:action §:parameters ()))", "expected the action's name"},
		{start + "(:action a :parameters (?x §?x)))", "declared twice"},
		{start + "(:action a :parameters ()\n§(:action b))", `expected :parameters, :precondition, :effect or ")"`},
		{action + "§:effects ()))", `did you mean ":effect"?`},
		{action + ":effect §at ?c ?to))", `expected "("`},
		{action + "§:precondition (and (at ?c ?to) :effect ()))", `a ")" is missing in ":precondition", before ":effect"`},
		{action + ":effect (at ?c ?to) §(at ?c ?to)))", `expected :parameters, :precondition, :effect or ")"`},
		{action + ":effect (at ?c §?too)))", `the variable "?too" is not bound; did you mean "?to"?`},
		{action + ":effect (at ?c §to)))", `unknown constant "to"; did you mean "?to"?`},
		{action + ":effect §(at ?c)))", `"at" takes 2 arguments, not 1`},
		{action + ":effect (at §?to ?c)))", `"?to" has type town, but argument 1 of "at" has type car`},
		{action + ":effect (§or (at ?c ?to))))", "belongs in a condition"},
		{action + ":precondition (§f)))", "is a number, but is used as a predicate"},
		{action + ":precondition (> (§at ?c ?to) 1)))", "is a predicate, but is used as a number"},
		{action + ":precondition §(not (f) (f))))", `"not" takes 1 argument, not 2`},
		{action + ":effect (assign (f) (+ 1 §2,5))))", "write decimals with a point"},
		{action + ":effect (assign (f) §(/ 8 4 2))))", `"/" takes 2 arguments, not 3`},
		{action + ":precondition (§scale-down (f) 2)))", "belongs in an effect"},
		{text + "[EFFECTS]:\n(f(?x)=§2.5)", "non-integer values in BFGP++ text are not supported"},
		{action + ":effect (assign (f) §9223372036854775808)))", "does not fit in 64 bits"},
		{action + ":effect (§oneof () ())))", "uncertain effects"},
		{action + ":precondition (§preference p ())))", "preferences are not supported"},
		{start + "(§:durative-action a :duration (= ?duration 1)))", "durative actions are not supported"},
		{start + "(:types t) (:functions (f) - §t))", "functions whose values are not numbers are not supported"},
		{start + "(:types a b) (:constants c - (§either a b)))", "objects of several types are not supported"},

		{"§[INSTANCE]: p\n[GOAL]:", "this file is a problem"},
		{"[DOMAIN]: d\n§[FUNCTION]:", `did you mean "[FUNCTIONS]"?`},
		{"[DOMAIN] §d", `expected ":"`},
		{"[DOMAIN]: d\n[TYPES]:\na §b", `expected ":"`},
		{text + "§[INSTANCE]: p\n[DOMAIN]: d\n[GOAL]:", "a second definition starts here"},
		{text + "[EFFECTS]:\n§// none", "looks like a comment"},
		{text + "[TYPE]: §maths", `did you mean "math"?`},
		{text + "[EFFECTS]:\n(§g(?x)=1)", `unknown function "g"`},
		{text + "[EFFECTS]:\n(f(?x)§&=1)", "bit-vector operators are not supported"},
		{text + "[EFFECTS]:\n(f(?x)§*=2)", `the operator "*=" is not supported in an effect`},
		{text + "[EFFECTS]:\n(§1=f(?x))", "an effect must start with a function"},
		{text + "[PRECONDITIONS]:\n(f(?x)§==2)", `the operator "==" is not supported in a condition`},
		{text + "[PRECONDITIONS]:\n(f(?x)§)", "expected an operator"},
	} {
		wantMistake(t, c[0], c[1], readDomain)
	}
}

func TestProblemMistakes(t *testing.T) {
	const start = "(define (problem p) (:domain post) (:objects red - van ely - town)\n"
	post, jars := postProblem().Domain, testkit.Must(ParseDomain("d", sample("jars.txt")))
	for _, c := range [][2]string{
		{"(define (§domain d))", "this file is a domain, but a problem is expected"},
		{"(define (problem §p))", "the problem has no :goal"},
		{"(define (problem p) (:domain §rovers) (:goal (full a)))", `this is a problem of the domain "rovers", not of "post" (at 1:46: unknown predicate "full"`},
		{"(define (problem p) (:objects a - van §a - town) (:goal ()))", "declared both as van and as town"},
		{"(define (problem p) (:objects a§, b) (:goal ()))", `expected the name of an object, found ","`},
		{"(define (problem p) (:objects a §– van) (:goal ()))", "the character U+2013 '–' cannot be part of a name"},
		{"(define (problem p) (:objects a - van §// one parcel\nb - town) (:goal ()))", "looks like a comment"},
		{"(define (problem p) (:goal ()))\n§(define (problem q) (:goal ()))", "a second definition starts here"},
		{start + "(:init (not (§or (closed ely)))) (:goal ()))", `"not" takes one atom`},
		{start + "(:init (at red §elly)) (:goal ()))", `unknown object "elly"; did you mean "ely"?`},
		{start + "(:init (at §ely red)) (:goal ()))", `"ely" has type town`},
		{start + "(:init §(at red)) (:goal ()))", "takes 2 arguments, not 1"},
		{start + "(§:init (at red ely (:goal ()))", `a ")" is missing in ":init", before ":goal"`},
		{start + "(§:init (at red ely) (at re", `a ")" is missing in ":init", before the end of the file`},
		{start + "(:init (closed ely)) §(closed depot) (closed ely))\n(:goal ()))", `is there a ")" too many above?`},
		{start + "(:init (closed ely)§) ((closed ely)) (:goal ()))", `found ")"`},
		{start + "(:init (= (fuel red) 1) §(= (fuel red) 2)) (:goal ()))", "(fuel red) has two initial values, 1 and 2"},
		{start + "(:init (closed ely) §(not (closed ely))) (:goal ()))", "two initial values"},
		{start + "(:init (= (§totalcost) 0)) (:goal ()))", `did you mean "total-cost"?`},
		{start + "(:init (= (§petrol red) 0)) (:goal ()))", `unknown function "petrol"`},
		{start + "(:init (= (fuel red) §1,5)) (:goal ()))", "write decimals with a point"},
		{start + "(:init (= (fuel red) §1.2.3)) (:goal ()))", "expected a number"},
		{start + "(:init (= (fuel red) §0.1000000000000000055511)) (:goal ()))", "limit of 18 significant digits"},
		{start + "(:init (= (fuel red) §1e-99999999999)) (:goal ()))", "or of 400 places"},
		{start + "(:init (= (fuel red) 1) §(= (fuel red) 0.1)) (:goal ()))", "two initial values, 1 and 0.1"},
		{start + "(:init (§at 10 (closed ely))) (:goal ()))", "timed initial literals are not supported"},
		{start + "(:goal (closed ely) §(closed depot)))", "join several with (and ...)"},
		{start + "(:goal (closed §?t)))", "is not bound"},
		{start + "(:goal (forall (?x) (closed §?x))))", `"?x" has type object`},
		{start + "(:goal (< (§total-time) 9)))", "only a :metric can read"},
		{start + "(:goal ()) (:metric maximize §(fuel red)))", "which has no initial value"},
		{start + "(:goal ()) (§:constraints (always (closed ely))))", "trajectory constraints are not supported"},

		{"§" + sample("jars.txt"), "this file is a domain"},
		{"[INSTANCE]: p\n[OBJECTS]:\na:jar\n§#b:jar\n[GOAL]:", "looks like a comment"},
		{"[INSTANCE]: p\n[INIT]:\n§", "the problem has no [GOAL]"},
		{"[INSTANCE]: p\n[INIT]:\n(open(sink)§=2)\n[GOAL]:", "can only equal 0 or 1"},
		{"[INSTANCE]: p\n[INIT]:\n§(level(sink)>2)\n[GOAL]:", "expected an initial value"},
		{"[INSTANCE]: p\n[INIT]:\n(level(sink)=2)\n§(level(sink)=0)\n[GOAL]:", "two initial values, 2 and 0"},
		{"[INSTANCE]: p\n[GOAL]:\n(level(§sunk)=2)", `did you mean "sink"?`},
	} {
		wantMistake(t, c[0], c[1], func(text string) error {
			d := post
			if text[0] == '[' {
				d = jars
			}
			_, err := ParseProblem(d, "f", text)
			return err
		})
	}
}

func TestLimits(t *testing.T) {
	numbered := func(format string, n int) string {
		var all strings.Builder
		for i := range n {
			fmt.Fprintf(&all, format, i, i+1)
		}
		return all.String()
	}
	nested := func(n int) string { return strings.Repeat("(and ", n) + strings.Repeat(")", n) }
	for _, c := range [][2]string{
		{"(:action a :effect " + nested(400_000) + ")", "deeper than the limit of 200"},
		{"(:action a :effect " + strings.Repeat("(", 400_000), "deeper than the limit of 200"},
		{"(:types " + numbered("a%d b%d ", 500) + ")", "limit of 1000 types"},
		{"(:types " + numbered("t%d - t%d ", 101) + ")", "limit of 100 supertypes"},
		{"(:action a :parameters (" + numbered("?a%d ?b%d ", 501) + "))", "limit of 1000 variables"},
		{"(:action a :precondition (< 0 (+ " + numbered("%d %d ", 101) + ")))", "limit of 200 operands"},
		{strings.Repeat("(:types)", maxKeywords+1), "limit of 500000 keywords"},
	} {
		if err := readDomain("(define (domain d) " + c[0] + ")"); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
	d := testkit.Must(ParseDomain("f", "(define (domain d) (:action a :effect "+nested(200)+"))"))
	if _, err := ParseProblem(d, "f", "(define (problem p) (:goal "+nested(400_000)+"))"); err == nil || !strings.Contains(err.Error(), "deeper") {
		t.Errorf("a deep goal gave %v", err)
	}
}
