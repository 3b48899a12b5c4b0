package htn

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/checker"
	"bfgp/pointers"
)

// randomTask has subtypes, constants, negation, equality and conditional effects.
// A task calls only earlier ones, so every search ends.
func randomTask(rng *rand.Rand) (domain, problem string) {
	pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
	some := func(most int, one func() string) string {
		parts := make([]string, rng.IntN(most+1))
		for i := range parts {
			parts[i] = one()
		}
		return "(and " + strings.Join(parts, " ") + ")"
	}
	literal := func(terms ...string) func() string {
		return func() string {
			return fmt.Sprintf(pick("%s", "(not %s)"), pick("(p "+pick(terms...)+")", "(q "+pick(terms...)+")", "(r "+pick(terms...)+" "+pick(terms...)+")"))
		}
	}
	domain = "(:types u v) (:constants c - u) (:predicates (p ?x) (q ?x) (r ?x ?y))\n"
	var tasks []string
	for _, name := range []string{"a0", "a1", "a2"} {
		own := literal("?x", "?x", "c")
		domain += fmt.Sprintf("(:action %s :parameters (?x - %s) :precondition %s :effect (and %s %s))\n", name, pick("object", "object", "u"),
			some(1, own), some(2, own), pick("", "", "(forall (?z - v) (when "+literal("?z")()+literal("?z", "?x")()+"))"))
		tasks = append(tasks, name)
	}
	call := func(terms ...string) func() string {
		return func() string { return "(" + pick(tasks...) + " " + pick(terms...) + ")" }
	}
	for _, name := range []string{"t0", "t1", "t2"} {
		domain += "(:task " + name + " :parameters (?x))\n"
		for i := range 1 + rng.IntN(3) {
			domain += fmt.Sprintf("(:method %s-%d :parameters (?x - object ?y - %s ?v - u ?w - v) :task (%s %s) :precondition %s :constraints %s :ordered-tasks %s)\n",
				name, i, pick("object", "u"), name, pick("?x", "?x", "?x", "c"), some(1, literal("?x", "?y", "?w", "c")),
				pick("()", "()", "(not (= ?x ?y))", "(not (sortof ?x - u))"), some(3, call("?x", "?y", "?v", "c")))
		}
		tasks = append(tasks, name, name)
	}
	ground := literal("c", "d", "e")
	var init []string
	for range 6 {
		if f := ground(); !strings.HasPrefix(f, "(not") {
			init = append(init, f)
		}
	}
	return domain, fmt.Sprintf("(:objects d - u e - v) (:htn :parameters (?a) :ordered-tasks (and %s %s)) (:init %s) (:goal %s)",
		call("?a", "c", "d")(), call("?a", "c", "d")(), strings.Join(init, " "), some(2, ground))
}

// bruteForce tries every binding of every method, on the plan checker's states. It
// passes a network's precondition off as an action of a copy of the domain.
type bruteForce struct {
	in     *pointers.Instance
	guards map[*pointers.Network]pointers.SchemaID
	known  map[string]int
}

type groundTask struct {
	task pointers.TaskID
	args []pointers.ObjectID
}

const never = 1 << 20

func shortestPlan(in *pointers.Instance) int {
	d := in.Domain
	copied := *in
	copied.Domain = &pointers.Domain{Types: d.Types, Functions: d.Functions, Schemas: slices.Clone(d.Schemas)}
	b := bruteForce{in, map[*pointers.Network]pointers.SchemaID{}, map[string]int{}}
	networks := []*pointers.Network{in.Network}
	for i := range d.Methods {
		networks = append(networks, &d.Methods[i].Network)
	}
	for _, n := range networks {
		b.guards[n] = pointers.SchemaID(len(copied.Domain.Schemas))
		copied.Domain.Schemas = append(copied.Domain.Schemas, pointers.Schema{Arity: n.Arity, Vars: n.Vars, Pre: n.Pre})
	}
	if best := b.decompose(&copied, nil, in.Network, nil, nil, nil); best < never {
		return best
	}
	return -1
}

func replay(in *pointers.Instance, plan []pointers.Action) (s *checker.State, applies bool) {
	s = checker.NewState(context.Background(), in)
	return s, !slices.ContainsFunc(plan, func(a pointers.Action) bool { return s.Apply(a) != nil })
}

func (b *bruteForce) decompose(in *pointers.Instance, plan []pointers.Action, n *pointers.Network, head []pointers.Term, args []pointers.ObjectID, rest []groundTask) int {
	best := never
	s, _ := replay(in, plan)
	var bind func(objects []pointers.ObjectID)
	bind = func(objects []pointers.ObjectID) {
		if len(objects) < n.Arity {
			for _, o := range in.Members(n.Vars[len(objects)].Type) {
				bind(append(objects, o))
			}
			return
		}
		ground := func(terms []pointers.Term) (args []pointers.ObjectID) {
			for _, t := range terms {
				if t.IsVar() {
					t = pointers.Const(objects[t])
				}
				args = append(args, t.Object())
			}
			return args
		}
		if !slices.Equal(ground(head), args) || s.Apply(pointers.Action{Schema: b.guards[n], Args: objects}) != nil {
			return
		}
		var subtasks []groundTask
		for _, call := range n.Subtasks {
			subtasks = append(subtasks, groundTask{call.Task, ground(call.Args)})
		}
		best = min(best, b.finish(in, plan, append(subtasks, rest...)))
	}
	bind(nil)
	return best
}

func (b *bruteForce) finish(in *pointers.Instance, plan []pointers.Action, network []groundTask) int {
	key := fmt.Sprint(plan, network)
	if best, ok := b.known[key]; ok {
		return best
	}
	best := never
	switch s, applies := replay(in, plan); {
	case !applies:
	case len(network) == 0:
		if s.CheckGoal() == nil {
			best = len(plan)
		}
	case b.in.Domain.Primitive(network[0].task):
		best = b.finish(in, append(slices.Clip(plan), pointers.Action{Schema: pointers.SchemaID(network[0].task), Args: network[0].args}), network[1:])
	default:
		for i := range b.in.Domain.Methods {
			if m := &b.in.Domain.Methods[i]; m.Head.Task == network[0].task {
				best = min(best, b.decompose(in, plan, &m.Network, m.Head.Args, network[0].args, network[1:]))
			}
		}
	}
	b.known[key] = best
	return best
}

// Pulled preconditions and cut nodes must lose no plan, and A* with TDG must find a shortest.
func TestAgainstBruteForce(t *testing.T) {
	const rounds = 300
	rng, solvable := rand.New(rand.NewPCG(9, 9)), 0
	for range rounds {
		domain, problem := randomTask(rng)
		in := parse(t, domain, problem)
		want := shortestPlan(in)
		for name, solve := range planners() {
			if got := length(t, in, solve(t.Context(), in)); (got < 0) != (want < 0) || (name == "tdg astar" || name == "lazy astar") && got != want {
				t.Fatalf("%s: %d actions, and the shortest plan has %d\n%s\n%s", name, got, want, domain, problem)
			}
		}
		if want >= 0 {
			solvable++
		}
	}
	if solvable < rounds/5 || solvable > rounds*4/5 {
		t.Errorf("%d of %d tasks are solvable, which tests one side too little", solvable, rounds)
	}
}
