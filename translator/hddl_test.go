package translator

import (
	"reflect"
	"strings"
	"testing"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
	"bfgp/pointers"
)

const errands = `(define (domain errands) (:types shop - place key) (:constants Home - place) (:predicates (at ?p - place))
(:action Walk :parameters (?from ?to - place)) (:task Visit :parameters (?s - shop))
`

func TestEverySpellingOfANetwork(t *testing.T) {
	want := []pointers.Call{
		{Task: 0, Args: []pointers.Term{pointers.Const(0), pointers.Var(0)}},
		{Task: 0, Args: []pointers.Term{pointers.Var(0), pointers.Const(0)}},
	}
	for _, network := range []string{
		":ordered-subtasks (and (walk home ?s) (walk ?s home))",
		":ORDERED-TASKS(and (a (WALK HOME ?S)) ; there\r\n(walk ?s home)) :constraints () :ordering ()",
		":subtasks (and (b (walk ?s home)) (a (walk home ?s))) :ordering (and (< a b) (< A B))",
		":order (a < b) :tasks (and (b (walk ?s home)) (a (walk home ?s)))",
	} {
		d, err := ParseDomain("f", errands+"(:method m "+network+" :task (visit ?s) :parameters (?s - shop)))")
		if err != nil {
			t.Fatal(err)
		}
		if m := d.Methods[0]; !d.Hierarchical || d.TaskName(m.Head.Task) != "Visit" || !reflect.DeepEqual(m.Subtasks, want) {
			t.Errorf("%s: got %+v", network, m)
		}
	}
}

func TestHDDLMistakes(t *testing.T) {
	const method = "(:method m :parameters (?s - shop ?k - key) :task (visit ?s) "
	for text, cause := range map[string]string{
		method + ":subtasks (and (visit ?s) (§visit ?s)))":                                                     "partial-order networks are not supported",
		method + ":tasks (and (a (visit ?s)) (b (visit ?s)) (§c (visit ?s))) :ordering (and (< a b) (< a c)))": `nothing orders "b" and "c"`,
		method + ":ordered-tasks (and (§a (visit ?s)) (b (visit ?s))) :ordering (< b a))":                      "cycle",
		method + ":tasks (and (a (visit ?s)) (§a (visit ?s))))":                                                "two subtasks have the label",
		method + ":tasks (task1 (visit ?s)) :ordering (< task1 §task2))":                                       `unknown subtask "task2"; did you mean "task1"?`,
		method + ":tasks (a (visit ?s)) :ordering §(> a a))":                                                   "expected an ordering",
		method + ":tasks (§vist ?s))":                                                                          `did you mean "Visit"?`,
		method + ":tasks §(visit))":                                                                            "takes 1 argument, not 0",
		method + ":tasks (visit §?k))":                                                                         "has type key",
		method + ":tasks (visit §home))":                                                                       "has type place",
		method + ":subtasks () :tasks §())":                                                                    "two lists of subtasks",
		method + "§:subtask ())":                                                                               `did you mean ":subtasks"?`,
		method + ":effect §(at ?s))":                                                                           "effects of methods are not supported",
		method + ":constraints §(sortof ?s))":                                                                  "expected (sortof",
		method + ") (:method §M :task (visit ?s))":                                                             "declared twice",
		"(:method §m)":                        "has no :task",
		"(:method m :task (§walk home home))": "is an action",
		"(:task §walk)":                       "already the name of a task or an action",
		"(:task §:parameters ())":             "the task's name",
		"(§:htn)":                             "does not belong in a domain",
	} {
		wantMistake(t, errands+text+")", cause, readDomain)
	}
	for _, c := range [][3]string{
		{errands + ")", "§(define (problem p) (:goal ()))", "has no :htn"},
		{errands + ")", "(define (problem p) (:htn) (§:htn))", "appears twice"},
		{errands + ")", "(define (problem p) (:htn) (§:task t))", "does not belong in a problem"},
		{errands + ")", "(define (problem p) (:htn :parameters (?p - place)) (:goal (at §?p)))", "not bound"},
		{"(define (domain flat))", "(define (problem p) (§:htn))", "its domain has no tasks"},
	} {
		d, err := ParseDomain("domain", c[0])
		if err != nil {
			t.Fatal(err)
		}
		wantMistake(t, c[1], c[2], func(text string) error {
			_, err := ParseProblem(d, "f", text)
			return err
		})
	}
}

func TestAFormattedNetworkReadsBack(t *testing.T) {
	d, err := ParseDomain("f", errands+")")
	if err != nil {
		t.Fatal(err)
	}
	text := `(define (problem p) (:objects a - shop)
		(:htn :parameters (?p - place) :ordered-tasks (and (visit ?p) (visit a)) :constraints (and (sortof ?p - shop) (not (= ?p a)))))`
	var networks []*pointers.Network
	for range 2 {
		in, err := ParseProblem(d, "f", text)
		if err != nil {
			t.Fatal(err)
		}
		text, networks = format.Problem(in), append(networks, in.Network)
	}
	if !reflect.DeepEqual(networks[0], networks[1]) || !strings.Contains(text, "(Visit ?p) (Visit a)") {
		t.Errorf("%s reads as\n%+v, not\n%+v", text, networks[1], networks[0])
	}
}

func TestDecompositionSpellings(t *testing.T) {
	d := testkit.Must(ParseDomain("d", errands+"(:method go :parameters (?s - shop) :task (visit ?s) :subtasks (walk home ?s)))"))
	in := testkit.Must(ParseProblem(d, "p", "(define (problem p) (:objects a - shop) (:htn :tasks (visit a)))"))
	plan := func(action, task string) string { return "==>\n0 " + action + "\nroot 1\n1 " + task + " 0\n<==\n" }
	want := plan("walk home a", "visit a -> go")
	for _, text := range []string{plan("walk[home,a]", "visit[a] -> go"), plan("walk(home, a)", "(visit a) -> go")} {
		p, err := ParseDecomposition(in, "f", text)
		if err != nil || !strings.EqualFold(string(format.Decomposition(in, p)), want) {
			t.Errorf("%q gave %v, %v", text, p, err)
		}
	}
	for text, cause := range map[string]string{
		plan("§: walk home a", "visit a -> go"):               "expected a name or a number",
		plan("walk home a §# first", "visit a -> go"):         "looks like a comment",
		plan("walk §'home' 'a'", "visit a -> go"):             "without the marks",
		plan("walk §from=home to=a", "visit a -> go"):         "without the marks",
		plan("§__method_precondition_go[a]", "visit a -> go"): "pandaPIparser -c",
	} {
		wantMistake(t, text, cause, func(text string) error {
			_, err := ParseDecomposition(in, "f", text)
			return err
		})
	}
}
