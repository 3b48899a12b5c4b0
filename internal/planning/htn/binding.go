package htn

import (
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// method is a network with a query for its free variables. It is one of the domain's,
// or a stage: the tasks of a network from the first one that has an Open argument.
type method struct {
	id pointers.MethodID // instantiation for a stage
	*pointers.Network
	free  []pointers.Term
	query *state.Query // for all of them
	casts []cast

	deferred []pointers.Term // those that neither the precondition nor the first subtask mentions
	partial  *partial        // made when first needed
}

// partial is a way to begin a method with its deferred variables Open.
type partial struct {
	query *state.Query // for the other free variables, into the method's own binding
	from  int          // the first subtask that has a deferred variable
	stage stageID      // binds them when that subtask comes first
}

// stageID indexes Space.stages.
type stageID int32

// bound is the stage of a task that has no Open argument, or that follows another which has.
const bound stageID = 0

// cast is a variable that fills a parameter of a narrower type.
type cast struct {
	variable pointers.Term
	to       pointers.TypeID
}

// AllowOpen lets the search leave a method's variables Open until it reaches the
// subtask that first mentions them. A heuristic that can read such tasks calls it in its set-up.
func (sp *Space) AllowOpen() { sp.allowsOpen = true }

func (sp *Space) compile(id pointers.MethodID, n *pointers.Network, free []pointers.Term) *method {
	m := &method{id: id, Network: n, free: free, query: sp.NewQuery(n.Vars, free, sp.condition(n, nil), sp.Typical)}
	var tested []pointers.Term
	n.Pre.Rewritten(func(t pointers.Term) pointers.Term {
		tested = append(tested, t)
		return t
	})
	for _, v := range free {
		if firstMention(n.Subtasks, v) > 0 && !slices.Contains(tested, v) {
			m.deferred = append(m.deferred, v)
		}
	}
	d := sp.Instance.Domain
	for _, call := range n.Subtasks {
		for i, want := range d.TaskParams(call.Task) {
			if t := call.Args[i]; t.IsVar() && !d.IsA(n.Vars[t].Type, want) {
				m.casts = append(m.casts, cast{t, want})
			}
		}
	}
	return m
}

// condition is what must hold at the start of a network, as far as it can be said without some variables.
func (sp *Space) condition(n *pointers.Network, without []pointers.Term) pointers.Formula {
	condition := pointers.Formula{Subs: []pointers.Formula{n.Pre}}
	for _, p := range sp.summary.implied(n) {
		if !hasAny(p.args, without) {
			condition.Subs = append(condition.Subs, p.formula())
		}
	}
	return condition
}

func hasAny(terms, wanted []pointers.Term) bool {
	return slices.ContainsFunc(terms, func(t pointers.Term) bool { return slices.Contains(wanted, t) })
}

// firstMention is the index of the first call that has one of some variables, or −1.
func firstMention(calls []pointers.Call, variables ...pointers.Term) int {
	return slices.IndexFunc(calls, func(c pointers.Call) bool { return hasAny(c.Args, variables) })
}

func (sp *Space) addStage(n *pointers.Network, free []pointers.Term) stageID {
	sp.stages = append(sp.stages, sp.compile(instantiation, n, free))
	return stageID(len(sp.stages) - 1)
}

// bindings returns the query by which a method, whose other variables are set, is to be
// begun here. With few bindings, all variables are bound at once, which tells a heuristic
// most. Otherwise the deferred ones stay Open, so that their ranges add and do not multiply.
func (sp *Space) bindings(m *method) *state.Query {
	if !sp.allowsOpen || len(m.deferred) == 0 || !hasAnswers(m.query, sp.summary.few+1) {
		return m.query
	}
	if m.partial == nil {
		m.partial = sp.split(m)
	}
	for _, v := range m.deferred {
		m.query.Objects[v] = Open
	}
	return m.partial.query
}

func (sp *Space) split(m *method) *partial {
	now := slices.DeleteFunc(slices.Clone(m.free), func(v pointers.Term) bool { return slices.Contains(m.deferred, v) })
	p := &partial{query: sp.NewQuery(m.Vars, now, sp.condition(m.Network, m.deferred), sp.Typical)}
	p.query.Binding = m.query.Binding
	p.from = firstMention(m.Subtasks, m.deferred...)
	p.stage = sp.addStage(&pointers.Network{Arity: m.Arity, Vars: m.Vars, Subtasks: m.Subtasks[p.from:]}, m.deferred)
	return p
}

// recall sets a stage's variables from the tasks with which the network begins. It returns the last of those.
func (sp *Space) recall(stage *method) (last cell) {
	last.next = sp.Network
	for _, call := range stage.Subtasks {
		last = sp.cells[last.next]
		_, objects := sp.Tasks.At(last.task)
		for i, t := range call.Args {
			if t.IsVar() {
				stage.query.Objects[t] = int(objects[i])
			}
		}
	}
	return last
}

// fits reports whether the bound variables have the types that the subtasks ask for.
func (sp *Space) fits(m *method) bool {
	return !slices.ContainsFunc(m.casts, func(c cast) bool {
		object := m.query.Objects[c.variable]
		return object != Open && !sp.IsA(object, c.to)
	})
}

// hasAnswers reports whether a query has at least so many.
func hasAnswers(q *state.Query, count int) bool {
	q.Each(func() bool {
		count--
		return count > 0
	})
	return count == 0
}
