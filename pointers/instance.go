package pointers

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
)

// Facts lists ground atoms of one function, flat, so that a large instance is a
// few allocations. An atom may be listed twice, with the same value.
type Facts struct {
	Len    int
	Args   []ObjectID // Len rows of the function's arity
	Values []int64    // one a row, or nil when all are 1
	Places []int16    // beside Values, as in a Decimal; nil when all are whole
}

// Append adds an atom with a whole value.
func (f *Facts) Append(value int64, args ...ObjectID) {
	f.AppendNumber(Decimal{Digits: value}, args...)
}

// AppendNumber adds an atom with any value.
func (f *Facts) AppendNumber(number Decimal, args ...ObjectID) {
	if f.Places == nil && number.Places != 0 {
		f.Places = make([]int16, f.Len, f.Len+1)
	}
	if f.Places != nil {
		f.Places = append(f.Places, number.Places)
	}
	value := number.Digits
	if f.Values == nil && value != 1 {
		f.Values = slices.Repeat([]int64{1}, f.Len)
		f.Values = append(f.Values, value)
	} else if f.Values != nil {
		f.Values = append(f.Values, value)
	}
	f.Args = append(f.Args, args...)
	f.Len++
}

// Row returns the arguments and the Value of atom i.
func (f *Facts) Row(i int) ([]ObjectID, int64) {
	arity := len(f.Args) / f.Len
	return f.Args[i*arity : (i+1)*arity], f.Value(i)
}

// Number returns the value of atom i.
func (f *Facts) Number(i int) Decimal {
	if f.Places == nil {
		return Decimal{Digits: f.Value(i)}
	}
	return Decimal{f.Value(i), f.Places[i]}
}

// Value returns the digits of atom i's Number: its value, if it is a predicate or has no Places.
func (f *Facts) Value(i int) int64 {
	if f.Values == nil {
		return 1
	}
	return f.Values[i]
}

// Goal is a conjunction of wanted values and of whatever is not that simple. A
// universal conjunct is there as the ground conjuncts that it stands for.
type Goal struct {
	Wanted []Facts // by FuncID; a negated atom is wanted to be 0
	Rest   Formula
	Vars   []Variable // the quantified variables of Rest
	// Written is the goal with its universal conjuncts as they were, or nil if none
	// was expanded. Whoever changes the other fields must drop it.
	Written *Goal
	// Unexpanded says that a universal conjunct was too large, and is still in Rest.
	// A program that reads the goal would not see what that asks for.
	Unexpanded bool
}

// AsWritten is the goal that the plan checker judges.
func (g *Goal) AsWritten() *Goal { return cmp.Or(g.Written, g) }

// ErrUnexpanded refuses a program that reads an Unexpanded goal.
var ErrUnexpanded = errors.New("the program reads the goal, but a forall in it stands for too many conditions to list; " +
	"guard it with static facts, or use a program that does not read the goal")

// Metric is a problem's measure of a plan: the value of a ground expression in
// the state to which the plan leads.
type Metric struct {
	Value    Expr
	Maximize bool
}

// Instance is one planning task of a domain.
type Instance struct {
	Domain  *Domain
	Name    string
	Objects []Object // the domain's constants first
	Init    []Facts  // by FuncID; a predicate lists only its true atoms
	Goal    Goal
	Metric  *Metric  // nil if the problem has none; see Objective
	Network *Network // the tasks to do; nil unless the domain is hierarchical
	// Horizon, unless it is 0, is the longest plan that synthesis and repair take for a solution.
	Horizon int64

	members [][]ObjectID
	divided bool // by a program; see ForProgram
}

// Objective is the measure of a plan: the Metric, or else the least total-cost, or else the least length.
func (in *Instance) Objective() Metric {
	if in.Metric != nil {
		return *in.Metric
	}
	for f, fn := range in.Domain.Functions {
		if fn.Kind == Cost {
			return Metric{Value: Expr{Op: Fluent, Atom: Atom{Func: FuncID(f)}}}
		}
	}
	return Metric{Value: Expr{Op: Length}}
}

// NewInstance returns an instance with no facts and no goal, for its maker to
// fill in. The objects must start with the domain's constants.
func NewInstance(d *Domain, name string, objects []Object) *Instance {
	in := &Instance{
		Domain:  d,
		Name:    name,
		Objects: objects,
		Init:    make([]Facts, len(d.Functions)),
		Goal:    Goal{Wanted: make([]Facts, len(d.Functions))},
		members: make([][]ObjectID, len(d.Types)),
	}
	above := make([][]TypeID, len(d.Types))
	numbers := firstObjects(len(objects))
	for first, end := 0, 0; first < len(objects); first = end { // objects of one type tend to come in runs
		own := objects[first].Type
		for end < len(objects) && objects[end].Type == own {
			end++
		}
		if above[own] == nil {
			above[own] = d.Ancestors(own)
		}
		for _, t := range above[own] {
			members := in.members[t]
			if start := first - len(members); len(members) == 0 || int(members[0]) == start {
				in.members[t] = numbers[start:end:end]
			} else {
				in.members[t] = append(members, numbers[first:end]...)
			}
		}
	}
	return in
}

// counted holds 0, 1, 2 and so on. The types whose members are adjacent share it,
// in all instances, since thousands of problems would each make the same lists.
var counted atomic.Pointer[[]ObjectID]

// firstObjects returns at least the first n. They must not be changed.
func firstObjects(n int) []ObjectID {
	if known := counted.Load(); known != nil && len(*known) >= n {
		return *known
	}
	numbers := make([]ObjectID, n+n/4)
	for i := range numbers {
		numbers[i] = ObjectID(i)
	}
	counted.Store(&numbers)
	return numbers
}

// Members lists the objects of a type and its subtypes in ascending order, which
// is the order in which a pointer visits them. The list must not be changed.
func (in *Instance) Members(t TypeID) []ObjectID { return slices.Clip(in.members[t]) }

// Size is the number of objects, by which instances are called small or large.
func (in *Instance) Size() int { return len(in.Objects) }

// Shuffled returns the same task with its objects declared in a random order.
// Constants keep their places.
func (in *Instance) Shuffled(rng *rand.Rand) *Instance {
	fixed := len(in.Domain.Constants)
	renamed := make([]ObjectID, len(in.Objects))
	for i := range renamed {
		renamed[i] = ObjectID(i)
	}
	free := renamed[fixed:]
	rng.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	objects := make([]Object, len(in.Objects))
	for old, id := range renamed {
		objects[id] = in.Objects[old]
	}
	out := NewInstance(in.Domain, in.Name, objects)
	out.Horizon = in.Horizon
	rename := func(o ObjectID) ObjectID { return renamed[o] }
	renameTerm := rewrite(func(t Term) Term {
		if t.IsVar() {
			return t
		}
		return Const(rename(t.Object()))
	})
	renameFacts := func(f Facts) Facts {
		f.Args = mapped(f.Args, rename)
		return f
	}
	renameGoal := func(g Goal) Goal {
		g.Wanted, g.Rest = mapped(g.Wanted, renameFacts), renameTerm.formula(g.Rest)
		return g
	}
	out.Init, out.Goal = mapped(in.Init, renameFacts), renameGoal(in.Goal)
	if in.Goal.Written != nil {
		written := renameGoal(*in.Goal.Written)
		out.Goal.Written = &written
	}
	if in.Metric != nil {
		out.Metric = &Metric{renameTerm.expr(in.Metric.Value), in.Metric.Maximize}
	}
	if in.Network != nil {
		network := in.Network.Rewritten(renameTerm)
		out.Network = &network
	}
	return out
}
