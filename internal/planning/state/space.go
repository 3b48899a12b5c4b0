package state

import (
	"math/rand/v2"

	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// Space is a task's states and actions as an explore.Space. A step is the
// number of a ground action in Actions.
type Space struct {
	*State
	Actions Table

	schemas []generator
	prices  prices
	climber
}

// generator finds the applicable actions of one schema.
type generator struct {
	*pointers.Schema
	query    *Query
	binding  Binding // for Apply, which must leave the query's alone
	fallible bool
}

// NewSpace stands on an instance's initial state.
func NewSpace(in *pointers.Instance) *Space {
	sp := &Space{State: New(in)}
	sp.rng = rand.New(rand.NewPCG(1, 1))
	for i := range in.Domain.Schemas {
		schema := &in.Domain.Schemas[i]
		query := sp.NewQuery(schema.Vars, Parameters(schema.Arity), schema.Pre, sp.Typical)
		sp.schemas = append(sp.schemas, generator{schema, query, NewBinding(schema.Vars), fallible(schema)})
	}
	sp.readMetric()
	return sp
}

// Parameters lists the first n variables.
func Parameters(n int) []pointers.Term {
	terms := make([]pointers.Term, n)
	for i := range terms {
		terms[i] = pointers.Var(i)
	}
	return terms
}

// Successors implements explore.Space.
func (sp *Space) Successors(yield func(explore.Step) bool) {
	for i := range sp.schemas {
		g := &sp.schemas[i]
		if !g.query.Each(func() bool {
			if g.fallible && !sp.meaningful(g, g.query.Binding) {
				return true
			}
			id, _ := sp.Actions.Add(int32(i), g.query.Objects[:g.Arity])
			return yield(explore.Step(id))
		}) {
			return
		}
	}
}

// meaningful reports whether Apply would succeed. It touches no relation, so a query may be running.
func (sp *Space) meaningful(g *generator, b Binding) bool {
	if !sp.gather(g.Schema, b) {
		return false
	}
	sp.Mark()
	fits := sp.changeNumbers(false)
	sp.Undo()
	return fits
}

func (sp *Space) bind(step explore.Step) *generator {
	schema, objects := sp.Actions.At(int32(step))
	g := &sp.schemas[schema]
	Ints(g.binding.Objects[:0], objects)
	return g
}

// Applicable reports whether Successors would yield a step.
func (sp *Space) Applicable(step explore.Step) bool {
	g := sp.bind(step)
	sp.overflow = false
	return sp.Holds(&g.Pre, g.binding) && !sp.overflow && (!g.fallible || sp.meaningful(g, g.binding))
}

// Step returns the step of an action, and whether it is Applicable.
func (sp *Space) Step(a pointers.Action) (explore.Step, bool) {
	sp.scratch = Ints(sp.scratch[:0], a.Args)
	id, _ := sp.Actions.Add(int32(a.Schema), sp.scratch)
	return explore.Step(id), sp.Applicable(explore.Step(id))
}

// Path appends the steps of some actions, up to the first that does not apply in its turn. The space ends where it began.
func (sp *Space) Path(steps []explore.Step, actions []pointers.Action) []explore.Step {
	start := len(steps)
	for _, a := range actions {
		step, applies := sp.Step(a)
		if !applies {
			break
		}
		sp.Apply(step)
		steps = append(steps, step)
	}
	for range steps[start:] {
		sp.Undo()
	}
	return steps
}

// Apply implements explore.Space. The cost is what the step adds to the metric, in Units.
func (sp *Space) Apply(step explore.Step) int64 {
	g := sp.bind(step)
	if !sp.State.Apply(g.Schema, g.binding) { // it was cut short, and the search will still call Undo
		sp.Mark()
		return 0
	}
	return sp.stepCost()
}

// Plan turns steps into actions.
func (sp *Space) Plan(steps []explore.Step) []pointers.Action {
	plan := make([]pointers.Action, len(steps))
	for i, step := range steps {
		plan[i] = sp.Actions.Action(int32(step))
	}
	return plan
}
