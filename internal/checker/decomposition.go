package checker

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"bfgp/internal/files/format"
	"bfgp/pointers"
	"bfgp/translator"
)

// Decomposition returns the number of actions and the cost of a valid
// hierarchical plan, or a *PlanError. The roots must be the initial network, each
// compound task must have the subtasks of its method, and each precondition and
// the goal must hold in its turn. For one instance, time is linear in the plan.
func Decomposition(ctx context.Context, in *pointers.Instance, p *pointers.Decomposition) (length int, cost *big.Rat, err error) {
	length, cost, err = checkDecomposition(ctx, in, p)
	if err != nil && ctx.Err() != nil { // a search for objects that was cut short finds none
		return 0, nil, ctx.Err()
	}
	return length, cost, err
}

func checkDecomposition(ctx context.Context, in *pointers.Instance, p *pointers.Decomposition) (length int, cost *big.Rat, err error) {
	d := in.Domain
	c := treeChecker{State: NewState(ctx, in), plan: p, searches: map[*pointers.Network]*witnessSearch{}}
	for t := range pointers.TaskID(d.TaskCount()) {
		c.params = append(c.params, d.TaskParams(t))
	}
	for t := range d.Types {
		c.supertypes = append(c.supertypes, d.Ancestors(pointers.TypeID(t)))
	}
	blame := func(i int, cause string) error {
		return &PlanError{Cause: fmt.Sprintf("task %d %s: %s", p.Nodes[i].Label, Clip(format.Task(in, p, i)), cause)}
	}
	for i := range p.Nodes {
		if cause := c.signature(i); cause != "" {
			return 0, nil, blame(i, cause)
		}
	}
	c.eval.bind(in.Network.Vars, nil)
	if cause := c.network(in.Network, pointers.Forest); cause != "" {
		return 0, nil, &PlanError{Cause: "the root is not the initial network: " + cause}
	}
	for i, n := range p.Nodes {
		if d.Primitive(n.Task) {
			if err := c.Apply(pointers.Action{Schema: pointers.SchemaID(n.Task), Args: p.ArgsOf(i)}); err != nil {
				return 0, nil, err
			}
		} else if cause := c.method(i); cause != "" {
			return 0, nil, blame(i, "with the method "+d.Methods[n.Method].Name+", "+cause)
		}
	}
	return c.steps, c.Cost(), c.CheckGoal()
}

// checkDecompositionText is Text for a hierarchical instance.
func checkDecompositionText(ctx context.Context, in *pointers.Instance, name, text string) (length int, cost *big.Rat, err error) {
	p, err := translator.ParseDecomposition(in, name, text)
	if invalid, ok := errors.AsType[*translator.DecompositionError](err); ok {
		return 0, nil, &PlanError{Cause: invalid.Error()}
	} else if err != nil {
		return 0, nil, err
	}
	return Decomposition(ctx, in, p)
}

type treeChecker struct {
	*State
	plan       *pointers.Decomposition
	params     [][]pointers.TypeID // by task
	supertypes [][]pointers.TypeID // by type
	searches   map[*pointers.Network]*witnessSearch
}

// signature says how a node's objects do not fit its task, or returns "".
func (c *treeChecker) signature(i int) string {
	args, params := c.plan.ArgsOf(i), c.params[c.plan.Nodes[i].Task]
	if len(args) != len(params) {
		return fmt.Sprintf("it takes %d arguments, not %d", len(params), len(args))
	}
	for k, o := range args {
		if cause := c.misfit(o, params[k]); cause != "" {
			return cause
		}
	}
	return ""
}

func (c *treeChecker) misfit(o pointers.ObjectID, want pointers.TypeID) string {
	in := c.eval.in
	if object := in.Objects[o]; !slices.Contains(c.supertypes[object.Type], want) {
		return fmt.Sprintf("%s has type %s, not %s", object.Name, in.Domain.Types[object.Type].Name, in.Domain.Types[want].Name)
	}
	return ""
}

func (c *treeChecker) method(i int) string {
	m := &c.eval.in.Domain.Methods[c.plan.Nodes[i].Method]
	c.eval.bind(m.Vars, nil)
	if cause := c.match(m.Head, i); cause != "" {
		return cause
	}
	return c.network(&m.Network, i)
}

// match binds the variables of a call to the objects of node i.
func (c *treeChecker) match(call pointers.Call, i int) string {
	e := &c.eval
	if c.plan.Nodes[i].Task != call.Task {
		return fmt.Sprintf("task %d should be %s", c.plan.Nodes[i].Label, e.in.Domain.TaskName(call.Task))
	}
	for k, o := range c.plan.ArgsOf(i) {
		t := call.Args[k]
		if e.object(t) == unbound {
			if cause := c.misfit(o, e.vars[t].Type); cause != "" {
				return cause
			}
			e.binding[t] = o
		}
		if want := e.object(t); want != o {
			return fmt.Sprintf("argument %d of task %d should be %s", k+1, c.plan.Nodes[i].Label, e.in.Objects[want].Name)
		}
	}
	return ""
}

// network matches the children of a node with a network, and tests its precondition.
func (c *treeChecker) network(n *pointers.Network, parent int) string {
	e, count := &c.eval, 0
	for range c.plan.Children(parent) {
		count++
	}
	if count != len(n.Subtasks) {
		return fmt.Sprintf("there should be %d subtasks, not %d", len(n.Subtasks), count)
	}
	count = 0
	for child := range c.plan.Children(parent) {
		if cause := c.match(n.Subtasks[count], child); cause != "" {
			return cause
		}
		count++
	}
	if c.searches[n] == nil {
		c.searches[n] = newWitnessSearch(n, e.binding)
	}
	s := c.searches[n]
	found := s.succeeds(e, 0)
	switch {
	case e.fuel < 0:
		return "the check was cut short"
	case e.overflow:
		return Overflow(e.fractional)
	case found:
		return ""
	case !e.holds(&s.tests[0]):
		return "the precondition " + e.culprit(&s.tests[0]) + " is false"
	}
	return "no objects make the precondition " + e.describe(&n.Pre) + " true"
}

// witnessSearch looks for values of the parameters that a plan does not show,
// because no task mentions them. It tests each conjunct as early as it can.
type witnessSearch struct {
	hidden []pointers.Term
	tests  []pointers.Formula // tests[k] reads only the first k hidden parameters
}

func newWitnessSearch(n *pointers.Network, binding []pointers.ObjectID) *witnessSearch {
	s := &witnessSearch{tests: make([]pointers.Formula, 1)}
	rank := func(t pointers.Term) int {
		if !t.IsVar() || int(t) >= n.Arity || binding[t] != unbound {
			return 0
		}
		if !slices.Contains(s.hidden, t) {
			s.hidden, s.tests = append(s.hidden, t), append(s.tests, pointers.Formula{})
		}
		return slices.Index(s.hidden, t) + 1
	}
	for _, f := range n.Pre.Conjuncts() {
		level := 0
		f.Rewritten(func(t pointers.Term) pointers.Term {
			level = max(level, rank(t))
			return t
		})
		s.tests[level].Subs = append(s.tests[level].Subs, f)
	}
	for v := range n.Arity {
		rank(pointers.Var(v))
	}
	return s
}

func (s *witnessSearch) succeeds(e *evaluator, level int) bool {
	return e.holds(&s.tests[level]) &&
		(level == len(s.hidden) || !e.every(s.hidden[level:level+1], func() bool { return !s.succeeds(e, level+1) }))
}
