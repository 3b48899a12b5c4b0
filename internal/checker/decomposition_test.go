package checker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"bfgp/pointers"
	"bfgp/translator"
)

const errandsPlan = `==>
0 walk home bakery
1 walk bakery home
root 2 3
2 visit bakery -> return-trip 0 4 1
3 visit kiosk -> shut
4 shop-at bakery -> with-key
<==
`

func errands() *pointers.Instance {
	d, err := translator.ParseDomain("errands.hddl", `(define (domain errands) (:types shop - place key) (:constants home - place)
	(:predicates (at ?p - place) (opens ?k - key ?s - shop) (shut ?s - shop))
	(:task visit :parameters (?s - shop)) (:task shop-at :parameters (?s - shop))
	(:method return-trip :parameters (?s - shop) :task (visit ?s) :ordered-subtasks (and (walk home ?s) (shop-at ?s) (walk ?s home)))
	(:method one-way :parameters (?s - shop ?p - place) :task (visit ?s) :subtasks (walk ?p ?s))
	(:method shut :parameters (?s - shop) :task (visit ?s) :precondition (and (shut ?s) (at home)))
	(:method with-key :parameters (?s - shop ?k - key) :task (shop-at ?s) :precondition (and (at ?s) (opens ?k ?s)))
	(:action walk :parameters (?from ?to - place) :precondition (at ?from) :effect (and (not (at ?from)) (at ?to))))`)
	if err != nil {
		panic(err)
	}
	in, err := translator.ParseProblem(d, "monday.hddl", `(define (problem monday) (:objects bakery kiosk - shop tin brass - key)
	(:htn :parameters (?s - shop) :ordered-subtasks (and (visit ?s) (visit kiosk)))
	(:init (at home) (opens brass bakery) (shut kiosk)) (:goal (at home)))`)
	if err != nil {
		panic(err)
	}
	return in
}

func ExampleDecomposition() {
	in := errands()
	for _, text := range []string{errandsPlan, strings.ReplaceAll(errandsPlan, "bakery", "kiosk")} {
		plan, _ := translator.ParseDecomposition(in, "monday.plan", text)
		fmt.Println(Decomposition(context.Background(), in, plan))
	}
	// Output:
	// 2 2/1 <nil>
	// 0 <nil> task 4 (shop-at kiosk): with the method with-key, no objects make the precondition (and (at kiosk) (opens ?k kiosk)) true
}

func TestChangedDecompositions(t *testing.T) {
	const valid, unreadable = "", "plan:"
	for _, c := range []struct {
		cause   string
		changes []string // old, new, ...
	}{
		{valid, []string{"==>", "log: (:x ====> 1)\n==>", "<==", "<==\nTime: 1"}},
		{valid, []string{"\n", " \r\n\r\n", "walk home bakery", "(WALK Home bakery) ; out"}},
		{valid, []string{"root 2 3", "root 9\n9 __top -> __top_method 2 3", "<==\n", ""}},
		{"no task has the number 1", []string{"1 walk bakery home\n", ""}},
		{"two tasks have the number 2", []string{"3 visit", "2 visit"}},
		{"task 2 is a subtask twice", []string{"with-key", "with-key 2"}},
		{"task 3 does not come from the root", []string{"root 2 3", "root 2"}},
		{"has action 1 next", []string{"0 4 1", "1 4 0"}},
		{`has no "root" line`, []string{errandsPlan, "==>\n<=="}},
		{`unknown method "shot"; did you mean "shut"?`, []string{"shut", "shot"}},
		{`unknown object "moon"`, []string{"kiosk", "moon"}},
		{`wrong side of "root"`, []string{"0 walk home", "0 visit"}},
		{"it takes 1 arguments, not 2", []string{"visit kiosk", "visit kiosk kiosk"}},
		{"home has type place, not shop", []string{"visit kiosk", "visit home"}},
		{"the root is not the initial network: argument 1 of task 2 should be kiosk", []string{"root 2 3", "root 3 2"}},
		{"there should be 2 subtasks, not 1", []string{"root 2 3", "root 2", "3 visit kiosk -> shut\n", ""}},
		{"there should be 3 subtasks, not 2", []string{"0 4 1", "0 4", "1 walk bakery home\n", ""}},
		{"task 4 should be walk", []string{"0 4 1", "4 0 1"}},
		{"task 3 should be shop-at", []string{"-> shut", "-> with-key"}},
		{"argument 2 of task 0 should be bakery", []string{"home bakery", "home kiosk"}},
		{"the precondition (at home) is false", []string{"return-trip 0 4 1", "one-way 0", "1 walk bakery home\n", "", "4 shop-at bakery -> with-key\n", ""}},
		{"step 1 (walk kiosk kiosk): the precondition (at kiosk) is false", []string{errandsPlan, "==>\n0 walk kiosk kiosk\nroot 1 2\n1 visit kiosk -> shut\n2 visit kiosk -> one-way 0"}},
		{"the goal does not hold", []string{errandsPlan, "==>\n0 walk home kiosk\nroot 1 2\n1 visit kiosk -> shut\n2 visit kiosk -> one-way 0"}},
		{unreadable + "1:1: there is no hierarchical plan", []string{errandsPlan, "(walk home bakery)"}},
		{unreadable + `2:1: expected the number of a task, found "walk"`, []string{"0 walk", "walk"}},
		{unreadable + `6:1: expected "-> METHOD"`, []string{"-> shut", "->"}},
		{unreadable + `4:1: expected the "root" line`, []string{"root 2 3\n", ""}},
	} {
		text := strings.NewReplacer(c.changes...).Replace(errandsPlan)
		_, _, err := Text(t.Context(), errands(), "plan", text)
		_, invalid := errors.AsType[*PlanError](err)
		if (err == nil) != (c.cause == valid) || err != nil && (!strings.Contains(err.Error(), c.cause) || invalid == strings.HasPrefix(c.cause, unreadable)) {
			t.Errorf("%s\n got %v\nwant %s", text, err, c.cause)
		}
	}
}
