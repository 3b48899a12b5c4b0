package family

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// likeness is what an atom's arguments must share with those of another for the
// two to be alike: sort and traits, and the name of an object that all problems have.
func (d *draft) likeness(args []id) (key []int) {
	for _, o := range args {
		object, name := &d.objects[o], fnv.New32()
		if d.isConstant(o) || object.sort.fixed || object.sort.measures() {
			name.Write([]byte(object.Name))
		}
		// A table keeps 32 bits of each number.
		key = append(key, object.sort.index, int(int32(object.traits)), int(int32(object.traits>>32)), int(int32(name.Sum32())))
	}
	return key
}

// walker takes random actions that can be taken back, so it never meets a dead end.
// It rests only in states whose atoms are like the examples' initial ones.
type walker struct {
	*Family
	*state.State
	draft *draft
	rng   *rand.Rand
	moves []move // one may be there several times, and is then the likelier
	path  []pointers.Action
}

type move struct {
	reversible
	forth, back *state.Query
	given       []*state.Query // by parameter: forth, with that one given
}

func (f *Family) newWalker(ctx context.Context, d *draft, rng *rand.Rand) *walker {
	w := &walker{Family: f, State: state.New(d.start()), draft: d, rng: rng}
	w.Watch(ctx)
	for _, r := range f.actions.reversible {
		schema, inverse := &f.domain.Schemas[r.schema], &f.domain.Schemas[r.inverse]
		open := slices.DeleteFunc(state.Parameters(inverse.Arity), func(v pointers.Term) bool {
			_, decided := r.terms[v]
			return decided
		})
		m := move{
			r, w.NewQuery(schema.Vars, state.Parameters(schema.Arity), schema.Pre, w.Typical),
			w.NewQuery(inverse.Vars, open, inverse.Pre, w.Typical), nil,
		}
		for parameter := range schema.Arity {
			others := slices.Delete(state.Parameters(schema.Arity), parameter, parameter+1)
			m.given = append(m.given, w.NewQuery(schema.Vars, others, schema.Pre, w.Typical))
		}
		w.moves = append(w.moves, slices.Repeat([]move{m}, 1<<rng.IntN(4))...) // so one walk builds towers, and another razes them
	}
	return w
}

// walk tries so many steps.
func (w *walker) walk(steps int) {
	var strange []state.Atom
	for rested := len(w.path); steps > 0 || len(w.path) > rested; steps-- {
		if m := w.choose(strange); w.step(m) {
			strange = append(strange, w.strangeAtoms(m)...)
		}
		strange = slices.DeleteFunc(strange, func(a state.Atom) bool { return !w.Satisfies(state.Literal{Atom: a}) })
		if len(strange) > 0 && (len(w.path)-rested >= excursion || steps <= 0) {
			for range w.path[rested:] {
				w.Undo()
			}
			w.path, strange = w.path[:rested], nil
		}
		if len(strange) == 0 {
			rested = len(w.path)
		}
	}
}

// choose returns a move, mostly one about an object of a strange atom: among many
// trucks, the one that holds a crate is seldom picked by chance.
func (w *walker) choose(strange []state.Atom) move {
	m := w.moves[w.rng.IntN(len(w.moves))]
	if len(strange) == 0 {
		return m
	}
	objects := strange[w.rng.IntN(len(strange))].Args
	if len(objects) == 0 {
		return m
	}
	o := objects[w.rng.IntN(len(objects))]
	for _, parameter := range w.rng.Perm(len(m.given)) {
		if query := m.given[parameter]; w.IsA(o, query.Vars[parameter].Type) {
			query.Objects[parameter], m.forth = o, query
			break
		}
	}
	return m
}

// step takes some action of a move, and reports whether it found one that can be taken back.
func (w *walker) step(m move) bool {
	schema, before := &w.domain.Schemas[m.schema], w.Key()
	for range guesses {
		if !m.forth.Guess(w.rng) || !w.Apply(schema, m.forth.Binding) {
			continue
		}
		if w.Key() == before || !w.leadsBack(m, before) {
			w.Undo()
			continue
		}
		args := make([]id, schema.Arity)
		for i := range args {
			args[i] = id(m.forth.Objects[i])
		}
		w.path = append(w.path, pointers.Action{Schema: m.schema, Args: args})
		return true
	}
	return false
}

func (w *walker) leadsBack(m move, before explore.Key) bool {
	inverse := &w.domain.Schemas[m.inverse]
	for v, t := range m.terms {
		m.back.Objects[v] = m.forth.Object(t)
		if !w.IsA(m.back.Objects[v], inverse.Vars[v].Type) {
			return false
		}
	}
	if m.back.Each(func() bool { return false }) || !w.Apply(inverse, m.back.Binding) {
		return false
	}
	defer w.Undo()
	return w.Key() == before
}

// strangeAtoms lists those that the last step added, and that are like none at the start of an example.
func (w *walker) strangeAtoms(m move) (strange []state.Atom) {
	for _, e := range w.domain.Schemas[m.schema].Effects {
		if e.Op != pointers.Add {
			continue
		}
		atom := m.forth.Atom(e.Atom)
		if w.starts.Find(int32(atom.Func), w.draft.likeness(ids(atom.Args))) < 0 {
			strange = append(strange, atom)
		}
	}
	return strange
}

func ids(args []int) []id {
	out := make([]id, len(args))
	for i, o := range args {
		out[i] = id(o)
	}
	return out
}

// facts lists the true atoms of the predicates that walks change, as facts of the
// start or of the goal. It leaves out those of a shape that no example has.
func (w *walker) facts(goal bool) (facts []fact) {
	for p := range pointers.FuncID(len(w.domain.Functions)) {
		if !w.actions.walks[p] {
			continue
		}
		from := len(facts)
		w.Relation(p).Each(func(atom []int) {
			args := ids(atom)
			if s := w.findShape(w.draft, p, goal, args); s != nil {
				facts = append(facts, fact{s, args, truth})
			}
		})
		slices.SortFunc(facts[from:], func(a, b fact) int { return slices.Compare(a.args, b.args) })
	}
	return facts
}

// arranges reports whether goals of a shape say how objects are piled up. Only a walk gives others that are sure to be possible.
func (f *Family) arranges(s *shape) bool {
	piled := func(t *shape) bool { return t.goal && t.stacks && f.actions.walks[t.function] }
	return s.goal && f.actions.walks[s.function] && slices.ContainsFunc(f.shapes, piled)
}

// walked returns a draft that starts elsewhere. If rearrange is set, it may ask
// for another arrangement too, and the path then leads there.
func (f *Family) walked(ctx context.Context, d *draft, rearrange bool, rng *rand.Rand) (out *draft, path []pointers.Action) {
	if len(f.actions.reversible) == 0 {
		return d, nil
	}
	steps := stepsPerObject * len(d.objects)
	w := f.newWalker(ctx, d, rng)
	w.walk(min(steps, mostSteps))
	isWalked := func(x fact) bool { return !x.goal && f.actions.walks[x.function] }
	out = d.withFacts(append(w.facts(false), slices.DeleteFunc(slices.Clone(d.facts), isWalked)...))

	arranged := func(x fact) bool { return f.arranges(x.shape) }
	if !rearrange || steps > mostSteps || !slices.ContainsFunc(d.facts, arranged) {
		return out, nil
	}
	w.path = nil
	w.walk(steps)
	goals := w.facts(true)
	start := state.New(out.start())
	open := slices.DeleteFunc(slices.Clone(goals), func(x fact) bool { return start.Relation(x.function).Holds(state.Ints(nil, x.args)) })
	if 3*len(open) < len(goals) { // the walk got nowhere
		return out, nil
	}
	return d.withFacts(append(slices.DeleteFunc(out.facts, arranged), goals...)), w.path
}
