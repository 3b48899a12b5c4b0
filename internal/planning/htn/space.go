package htn

import (
	"context"
	"math"
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// Space is the explore.Space of progression. A node is a state and a network.
// A step decomposes the first task, and takes the actions that then come first;
// if one does not apply, the node is dead. A step is valid only at the node that gave it.
type Space struct {
	*state.State
	Tasks state.Table // the ground tasks met so far
	node

	summary    *summary
	actions    []*state.Query // by SchemaID: the precondition
	methods    []*method      // by MethodID
	stages     []*method      // by stageID
	outlook    *outlook
	cells      []cell
	frames     []frame
	steps      []step
	trail      []undo
	args       []int
	allowsOpen bool
	branched   bool  // some node has had two successors
	work       int64 // steps made or taken since then
}

// node is what a space stands on, beside its state.
type node struct {
	Network List
	page    int16
	dead    bool
	method  pointers.MethodID // of the step that led here
	last    int32             // the latest ground action, or −1
}

type undo struct {
	node
	actions int32
}

type step struct {
	method  pointers.MethodID
	network List
}

// The steps that are no method of the domain.
const (
	instantiation pointers.MethodID = -1 - iota // binds Open variables
	nextPage                                    // goes on to a task's further decompositions
)

func newSpace(ctx context.Context, s *summary) *Space {
	sp := &Space{State: state.New(s.Instance), summary: s, stages: []*method{bound: nil}, frames: []frame{{}}}
	sp.node = node{method: instantiation, last: -1}
	sp.Watch(ctx)
	// No atom's key starts from this one, so that a network never cancels part of a state.
	sp.cells = []cell{{key: explore.Key{1, math.MaxUint64}, task: -1}}
	for _, schema := range s.Domain.Schemas {
		sp.actions = append(sp.actions, sp.NewQuery(schema.Vars, nil, schema.Pre, sp.Typical))
	}
	for i := range s.Domain.Methods {
		m := &s.Domain.Methods[i]
		free := slices.DeleteFunc(state.Parameters(m.Arity), func(t pointers.Term) bool { return slices.Contains(m.Head.Args, t) })
		sp.methods = append(sp.methods, sp.compile(pointers.MethodID(i), &m.Network, free))
	}
	sp.pushInitial(s.Network)
	if !sp.dead {
		sp.act()
	}
	sp.outlook = newOutlook(sp)
	return sp
}

// pageEnd is how many bindings of each method a task's first pages hold. A method
// can have millions, of which any will do, so the rest wait behind one step.
func pageEnd(pages int16) int { return firstPage<<pages - firstPage }

// Successors implements explore.Space.
func (sp *Space) Successors(yield func(explore.Step) bool) {
	if sp.dead || sp.Network == Empty {
		return
	}
	before, more, going := len(sp.steps), false, true
	offer := func(s step) {
		sp.steps = append(sp.steps, s)
		going = yield(explore.Step(len(sp.steps) - 1))
	}
	head := sp.cells[sp.Network]
	try := func(m *method, at place) {
		count, q := 0, sp.bindings(m)
		q.Each(func() bool {
			count++
			if count > pageEnd(sp.page+1) {
				more = true
				return false
			}
			if count > pageEnd(sp.page) && sp.fits(m) {
				offer(step{m.id, sp.expand(m, q != m.query, at)})
			}
			return going
		})
	}
	if head.stage != bound {
		stage := sp.stages[head.stage]
		last := sp.recall(stage)
		try(stage, place{rest: last.next, frame: head.frame, lastFrame: last.frame})
	} else {
		at := place{rest: head.next, frame: int32(len(sp.frames)), lastFrame: head.frame}
		sp.frames = append(sp.frames, frame{sp.State.Key()[0], head.task, head.frame})
		task, objects := sp.Tasks.At(head.task)
		for _, id := range sp.summary.methods[task] {
			m := sp.methods[id]
			if going && sp.Unify(sp.Instance.Domain.Methods[id].Head.Args, sp.widen(objects), m.query.Binding) {
				try(m, at)
			}
		}
	}
	if more && going {
		offer(step{nextPage, sp.Network})
	}
	sp.branched = sp.branched || len(sp.steps) > before+1
	if sp.branched {
		sp.work += int64(len(sp.steps) - before)
	}
}

// widen returns objects as ints, until the next use of sp.args.
func (sp *Space) widen(objects []int32) []int {
	sp.args = sp.args[:0]
	for _, o := range objects {
		sp.args = append(sp.args, int(o))
	}
	return sp.args
}

// place is where subtasks go: before which network, and in which frames.
type place struct {
	rest             List
	frame, lastFrame int32
}

// expand makes a network of a method's subtasks, as they are now bound, wholly or in part.
func (sp *Space) expand(m *method, inPart bool, at place) List {
	network, frame := at.rest, at.lastFrame
	for i, call := range slices.Backward(m.Subtasks) {
		stage := bound
		if inPart && i == m.partial.from {
			stage = m.partial.stage
		}
		sp.args = m.query.Ground(sp.args[:0], call.Args)
		network, frame = sp.push(call.Task, sp.args, cell{next: network, frame: frame, stage: stage}), at.frame
	}
	return network
}

// Apply implements explore.Space. The cost is the number of actions taken.
func (sp *Space) Apply(s explore.Step) int64 {
	u := undo{node: sp.node}
	sp.method = sp.steps[s].method
	if sp.method == nextPage {
		sp.page++
	} else {
		sp.Network, sp.page = sp.steps[s].network, 0
		u.actions = sp.act()
	}
	sp.trail = append(sp.trail, u)
	if sp.branched {
		sp.work++
	}
	return int64(u.actions)
}

// act takes the actions at the front of the network, and counts them.
func (sp *Space) act() (taken int32) {
	for ; sp.startsWithAction(sp.Network); taken++ {
		c := &sp.cells[sp.Network]
		schema, objects := sp.Tasks.At(c.task)
		q := sp.actions[schema]
		copy(q.Objects, sp.widen(objects))
		if !hasAnswers(q, 1) || !sp.State.Apply(&sp.Instance.Domain.Schemas[schema], q.Binding) {
			sp.dead = true
			return taken
		}
		sp.Network, sp.last = c.next, c.task
	}
	sp.dead = sp.Network == Empty && !sp.State.Goal()
	return taken
}

func (sp *Space) startsWithAction(l List) bool {
	if l == Empty || sp.cells[l].stage != bound {
		return false
	}
	task, _ := sp.Tasks.At(sp.cells[l].task)
	return int(task) < len(sp.actions)
}

// Undo implements explore.Space.
func (sp *Space) Undo() {
	u := sp.trail[len(sp.trail)-1]
	for range u.actions {
		sp.State.Undo()
	}
	sp.node, sp.trail = u.node, sp.trail[:len(sp.trail)-1]
}

// Key implements explore.Space. All dead nodes are one.
func (sp *Space) Key() explore.Key {
	if sp.dead {
		return explore.Key{}
	}
	return sp.State.Key().Toggle(sp.cells[sp.Network].key.Mix(uint64(sp.page)))
}

// Goal implements explore.Space.
func (sp *Space) Goal() bool { return sp.Network == Empty && !sp.dead }
