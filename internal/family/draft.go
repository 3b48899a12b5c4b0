package family

import (
	"slices"

	"bfgp/internal/files/format"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
	"bfgp/translator"
)

type id = pointers.ObjectID

// nobody stands where there is no object.
const nobody id = -1

// draft is a problem in the form in which it is taken apart and put together.
type draft struct {
	source  *pointers.Instance // the example that it comes from
	objects []object           // the domain's constants first
	facts   []fact             // of the start and of the goal
	rest    []pointers.Formula // the conjuncts of the goal that are no facts
	metric  *pointers.Metric
}

type object struct {
	pointers.Object
	sort   *sort
	traits traits
	pinned bool // it is neither copied nor cut: a constant, one of a fixed sort, or an end of a chain
}

// fact is an atom with its value, at the start or in the goal. Drafts share its args.
type fact struct {
	*shape
	args  []id
	value pointers.Decimal
}

var truth = pointers.Decimal{Digits: 1}

// read makes a draft of an example, and enters the shapes of its facts.
func (f *Family) read(in *pointers.Instance, objects []object) *draft {
	goal := in.Goal.AsWritten()
	d := &draft{source: in, objects: objects, rest: goal.Rest.Conjuncts(), metric: in.Metric}
	add := func(all []pointers.Facts, wanted bool) {
		for fn := range all {
			for i := range all[fn].Len {
				args, _ := all[fn].Row(i)
				d.facts = append(d.facts, fact{f.enterShape(d, pointers.FuncID(fn), wanted, args), args, all[fn].Number(i)})
			}
		}
	}
	add(in.Init, false)
	add(goal.Wanted, true)
	d.dropRepeats()
	return d
}

// dropRepeats keeps the first of the facts about each atom.
func (d *draft) dropRepeats() {
	var seen state.Table
	var args []int
	d.facts = slices.DeleteFunc(d.facts, func(x fact) bool {
		args = state.Ints(args[:0], x.args)
		_, added := seen.Add(int32(x.index), args)
		return !added
	})
}

// withFacts returns a draft of the same objects.
func (d *draft) withFacts(facts []fact) *draft {
	other := *d
	other.facts = facts
	return &other
}

// renumbered returns a draft of some objects, in a given order, with facts and conjuncts that are about no others.
func (d *draft) renumbered(order []id, facts []fact, rest []pointers.Formula) *draft {
	out := &draft{source: d.source}
	number := make([]id, len(d.objects))
	for i, o := range order {
		number[o], out.objects = id(i), append(out.objects, d.objects[o])
	}
	rename := func(o id) id { return number[o] }
	for _, x := range facts {
		out.facts = append(out.facts, fact{x.shape, renamed(x.args, rename), x.value})
	}
	for _, conjunct := range rest {
		out.rest = append(out.rest, renamedFormula(conjunct, rename))
	}
	out.metric = renamedMetric(d.metric, rename)
	out.dropRepeats()
	return out
}

// start returns the draft as an instance with no goal.
func (d *draft) start() *pointers.Instance {
	objects := make([]pointers.Object, len(d.objects))
	for o := range objects {
		objects[o] = d.objects[o].Object
	}
	in := pointers.NewInstance(d.source.Domain, "", objects)
	for _, x := range d.facts {
		if !x.goal {
			in.Init[x.function].AppendNumber(x.value, x.args...)
		}
	}
	return in
}

func (d *draft) instance() (*pointers.Instance, error) {
	in := d.start()
	for _, x := range d.facts {
		if x.goal {
			in.Goal.Wanted[x.function].AppendNumber(x.value, x.args...)
		}
	}
	in.Goal.Rest.Subs, in.Goal.Vars, in.Metric = d.rest, d.source.Goal.AsWritten().Vars, d.metric
	if d.source.Goal.Written != nil { // the translator expands universal goals
		return translator.ParseProblem(in.Domain, "", format.Problem(in))
	}
	return in, nil
}

// counts returns the number of objects of each sort.
func (d *draft) counts(sorts int) []int {
	counts := make([]int, sorts)
	for _, o := range d.objects {
		counts[o.sort.index]++
	}
	return counts
}

// members lists the objects of each sort.
func (d *draft) members(sorts int) [][]id {
	members := make([][]id, sorts)
	for o, object := range d.objects {
		members[object.sort.index] = append(members[object.sort.index], id(o))
	}
	return members
}

func (d *draft) isConstant(o id) bool { return int(o) < len(d.source.Domain.Constants) }

func (d *draft) hasGoal() bool {
	return len(d.rest) > 0 || slices.ContainsFunc(d.facts, func(x fact) bool { return x.goal })
}

func renamed(args []id, rename func(id) id) []id {
	out := make([]id, len(args))
	for i, o := range args {
		out[i] = rename(o)
	}
	return out
}

func renamedFormula(f pointers.Formula, rename func(id) id) pointers.Formula {
	return f.Rewritten(func(t pointers.Term) pointers.Term {
		if t.IsVar() {
			return t
		}
		return pointers.Const(rename(t.Object()))
	})
}

// mentioned lists the objects in a formula.
func mentioned(f pointers.Formula) (objects []id) {
	renamedFormula(f, func(o id) id {
		objects = append(objects, o)
		return o
	})
	return objects
}

// metricFormula lets a metric be walked as a formula.
func metricFormula(m *pointers.Metric) pointers.Formula {
	if m == nil {
		return pointers.Formula{}
	}
	return pointers.Formula{Op: pointers.Compare, Sides: []pointers.Expr{m.Value}}
}

func renamedMetric(m *pointers.Metric, rename func(id) id) *pointers.Metric {
	if m == nil {
		return nil
	}
	return &pointers.Metric{Value: renamedFormula(metricFormula(m), rename).Sides[0], Maximize: m.Maximize}
}
