package subgoal

import (
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
)

// The work of moving about, beside that of the heuristic. In a small task it is most of the time.
const (
	workPerSuccessor = 20 // found by a join, and looked up
	workPerApply     = 50 // with its Undo
)

// space is a task's space with fewer actions, unit costs and another goal.
type space struct {
	*state.Space
	goal    state.Literal
	allowed state.Table // numbered in the order in which they are tried
	depth   int         // steps below the start
	work    int64       // but for that of numbers and rules

	listed []successor // scratch
	args   []int
}

type successor struct {
	step explore.Step
	rank int32
}

// spent is all the work since the space was made.
func (s *space) spent() int64 { return s.work + s.Work() }

// restrict allows only some actions of a table.
func (s *space) restrict(all *state.Table, actions []int32) {
	s.allowed = state.Table{}
	for _, action := range actions {
		schema, objects := all.At(action)
		s.args = state.Ints(s.args[:0], objects)
		s.allowed.Add(schema, s.args)
	}
}

func (s *space) Successors(yield func(explore.Step) bool) {
	s.listed = s.listed[:0]
	for step := range s.Space.Successors {
		s.work += workPerSuccessor
		schema, objects := s.Actions.At(int32(step))
		s.args = state.Ints(s.args[:0], objects)
		if rank := s.allowed.Find(schema, s.args); rank >= 0 {
			s.listed = append(s.listed, successor{step, rank})
		}
	}
	slices.SortFunc(s.listed, func(a, b successor) int { return int(a.rank - b.rank) })
	for _, next := range s.listed {
		if !yield(next.step) {
			return
		}
	}
}

func (s *space) Apply(step explore.Step) int64 {
	s.depth++
	s.work += workPerApply
	s.Space.Apply(step)
	return 1
}

func (s *space) Undo() {
	s.depth--
	s.Space.Undo()
}

func (s *space) Goal() bool { return s.Satisfies(s.goal) }
