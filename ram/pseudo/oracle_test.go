package pseudo_test

import (
	"math/big"
	"slices"

	"bfgp/internal/files/format"
	"bfgp/internal/program/syntax"
	"bfgp/internal/query/pattern"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// oracle runs a tree just as package syntax describes it. It hands each action
// and operand to the machine, as a one-line program on a fresh instance of the state.
type oracle struct {
	tree  *pseudo.Tree
	in    *pointers.Instance // with every object a constant, and the current state as its Init
	at    []int
	plan  []pointers.Action
	steps int
	name  string // on the break or continue under way
	read  map[reading]*big.Rat
	coreState
	sugarState
}

// signal is how a statement ends.
type signal int

const (
	carryOn signal = iota
	breaks
	continues
	stops
	returns
	fails
)

func interpret(t *pseudo.Tree, in *pointers.Instance) outcome { return newOracle(t, in).run() }

func newOracle(t *pseudo.Tree, in *pointers.Instance) *oracle {
	own := in.Domain
	d := pointers.Domain{Types: own.Types, Constants: in.Objects, Functions: own.Functions, Schemas: own.Schemas, ZeroDefault: own.ZeroDefault}
	state := pointers.NewInstance(&d, in.Name, in.Objects)
	state.Init, state.Goal = in.Init, in.Goal
	o := &oracle{tree: t, in: state, at: make([]int, len(t.Vars)), steps: 300, read: map[reading]*big.Rat{}}
	o.numbers, o.marks = map[pointers.Term]*big.Rat{}, map[string]*big.Rat{}
	return o
}

func (o *oracle) run() outcome {
	o.block(o.tree.Body)
	if o.steps < 0 {
		return outcome{ram.OutOfBudget, o.plan}
	}
	return outcome{run(&ram.Program{Domain: o.in.Domain}, o.in, 10).status, o.plan}
}

func (o *oracle) members(v pointers.Term) []pointers.ObjectID {
	return o.in.Members(o.tree.Vars[v].Type)
}

func (o *oracle) execute(in ram.Instruction) (*ram.Machine, bool) {
	in.A.Args = slices.Clone(in.A.Args)
	for i, v := range in.A.Args {
		if v.IsVar() && len(o.members(v)) == 0 {
			return nil, false
		} else if v.IsVar() {
			in.A.Args[i] = pointers.Const(o.members(v)[o.at[v]])
		}
	}
	m := ram.NewMachine(&ram.Program{Domain: o.in.Domain, Lines: []ram.Instruction{in}})
	m.Record = true
	if err := m.Load(o.in); err != nil {
		panic(err)
	}
	m.Step()
	return m, true
}

func (o *oracle) act(op ram.Op, a ram.Operand) {
	m, ok := o.execute(ram.Instruction{Op: op, A: a})
	if !ok || m.Actions() == 0 || o.steps < 0 {
		return
	}
	o.plan = append(o.plan, m.Plan()...)
	next := pointers.NewInstance(o.in.Domain, o.in.Name, o.in.Objects)
	next.Goal = o.in.Goal
	for f, fn := range o.in.Domain.Functions {
		for _, args := range random.Tuples(o.in, fn.Params) {
			if value, _ := m.Number(pointers.FuncID(f), args...); value.Sign() != 0 || fn.Kind == pointers.Number {
				next.Init[f].AppendNumber(testkit.Must(format.Literal(format.Number(value))), args...)
			}
		}
	}
	o.in = next
}

func (o *oracle) value(a ram.Operand) *big.Rat {
	switch {
	case a.View == ram.Number:
		return a.Number().Rat()
	case a.View == ram.Index:
		return big.NewRat(int64(o.at[a.Args[0]]), 1)
	case a.View == ram.Register:
		return o.numbers[a.Args[0]]
	case o.isMark(a):
		return o.markOf(a.Func, o.objects(a.Args))
	case a.View.HasPattern():
		return o.matched(a).Rat()
	}
	key := reading{o.in, a.View, a.Func, a.Schema, [4]pointers.ObjectID{}}
	copy(key.objects[:], o.objects(a.Args))
	if o.read[key] == nil {
		o.read[key] = o.ask(a)
	}
	return o.read[key]
}

// reading is an operand on some objects, in a state.
type reading struct {
	in      *pointers.Instance
	view    ram.View
	f       pointers.FuncID
	schema  pointers.SchemaID
	objects [4]pointers.ObjectID // no test domain has more
}

func (o *oracle) ask(a ram.Operand) *big.Rat {
	m, ok := o.execute(ram.Instruction{Op: ram.Test, A: a})
	switch {
	case a.View == ram.Distance:
		return big.NewRat(o.distance(a), 1)
	case !ok || m.Flags() == ram.Zero:
		return new(big.Rat)
	case a.View == ram.State:
		number, _ := m.Number(a.Func, o.objects(a.Args)...)
		return number
	}
	return big.NewRat(1, 1)
}

// objects gives −1 for a variable of an empty type.
func (o *oracle) objects(terms []pointers.Term) (objects []pointers.ObjectID) {
	for _, t := range terms {
		switch {
		case !t.IsVar():
			objects = append(objects, t.Object())
		case len(o.members(t)) == 0:
			objects = append(objects, -1)
		default:
			objects = append(objects, o.members(t)[o.at[t]])
		}
	}
	return objects
}

func (o *oracle) matched(a ram.Operand) pointers.Decimal {
	matches := a.Pattern.Matches(o.in)
	switch i := slices.IndexFunc(matches, func(m pattern.Match) bool { return slices.Equal(m.Args, o.objects(a.Args)) }); {
	case i < 0:
		return pointers.Decimal{}
	case a.View == ram.GoalNumber:
		return matches[i].Number
	}
	return pointers.Decimal{Digits: 1}
}

func (o *oracle) distance(a ram.Operand) int64 {
	for guess := range int64(10) {
		m, ok := o.execute(ram.Instruction{Op: ram.Cmp, A: a, B: ram.Operand{View: ram.Number, Value: guess}})
		if ok && m.Flags() == ram.Zero {
			return guess
		}
	}
	return ram.Unreachable
}

func relates(a *big.Rat, rel pointers.Relation, b *big.Rat) bool {
	return rel.Holds(int64(a.Cmp(b)), 0)
}

func (o *oracle) step(v pointers.Term, by int) bool {
	to := o.at[v] + by
	if to < 0 || to >= len(o.members(v)) {
		return false
	}
	o.at[v] = to
	return true
}

func (o *oracle) start(b syntax.Binder) {
	o.at[b.Var] = 0
	if b.Down {
		o.at[b.Var] = max(len(o.members(b.Var))-1, 0)
	}
}

// each runs nested loops until the body says false.
func (o *oracle) each(binders []syntax.Binder, body func() bool) bool {
	if len(binders) == 0 {
		o.steps--
		return o.steps >= 0 && body()
	}
	b, by := binders[0], 1
	if b.Down {
		by = -1
	}
	o.start(b)
	for more := len(o.members(b.Var)) > 0; more; more = o.step(b.Var, by) {
		if !o.each(binders[1:], body) {
			return false
		}
	}
	return true
}

func (o *oracle) holds(c *syntax.Cond) bool {
	switch {
	case c == nil:
		return true
	case c.Op == syntax.Holds:
		return o.fills(c.A)
	case c.Op == syntax.Leads:
		return o.leads(c)
	case c.Op == syntax.Some && len(c.Subs) > 1:
		return o.bestMatch(c)
	case c.Op == syntax.Compare:
		return relates(o.value(c.A), c.Rel, o.value(c.B))
	case c.Op == syntax.Relates:
		return relates(o.number(c.Subs[0]), c.Rel, o.number(c.Subs[1]))
	case c.Op == syntax.Invoke:
		return o.invoke(c).Sign() != 0
	case c.Op == syntax.Bind:
		o.write(ram.Operand{View: ram.Register, Args: syntax.VarsOf(c.Binders)}, o.number(c.Subs[0]))
		return true
	case c.Op == syntax.AtLast:
		return o.at[c.Var]+1 >= len(o.members(c.Var))
	case c.Op == syntax.Advances:
		return o.step(c.Var, 1)
	case c.Op == syntax.Retreats:
		return o.step(c.Var, -1)
	case c.Op == syntax.Not:
		return !o.holds(c.Subs[0])
	case c.Op == syntax.Or:
		return slices.ContainsFunc(c.Subs, o.holds)
	case c.Op == syntax.And:
		return !slices.ContainsFunc(c.Subs, func(c *syntax.Cond) bool { return !o.holds(c) })
	}
	var best []int
	var bestValue *big.Rat
	o.each(c.Binders, func() bool {
		if !o.holds(c.Subs[0]) {
			return true
		}
		if c.Rel == 0 {
			best = slices.Clone(o.at)
		} else if value := o.value(c.A); best == nil || relates(value, c.Rel, bestValue) {
			best, bestValue = slices.Clone(o.at), value
		}
		return c.Rel != 0
	})
	copy(o.at, best)
	return best != nil
}

func (o *oracle) block(b syntax.Block) signal { return o.prepared(b, nil) }

// prepared runs a block from which only choices part some earlier makes and travels.
func (o *oracle) prepared(b, earlier syntax.Block) signal {
	for i, s := range b {
		o.steps--
		switch {
		case o.steps < 0:
			return stops
		case s.Op == syntax.Choose:
			return o.choose(b[i:], earlier)
		case prepares(s) && o.attempt != nil:
			end := i + 1
			for end < len(b) && prepares(b[end]) {
				end++
			}
			run := slices.Concat(earlier, b[i:end])
			if signal := o.makeAll(run, b[end:]); signal != carryOn {
				return signal
			}
			return o.prepared(b[end:], run)
		case s.Op != syntax.Find:
			earlier = nil
		}
		if s.Op == syntax.Find && !o.holds(s.Cond) {
			break
		}
		if end := o.noted(s); end != carryOn {
			return end
		}
	}
	return carryOn
}

func (o *oracle) statement(s *syntax.Stmt) signal {
	if o.sugared {
		if end, done := o.sugaredStatement(s); done {
			return end
		}
	}
	switch s.Op {
	case syntax.Act:
		o.act(ram.Act, s.A)
	case syntax.Travel:
		o.act(ram.Travel, s.A)
	case syntax.Next:
		o.step(s.Var, 1)
	case syntax.Previous:
		o.step(s.Var, -1)
	case syntax.First, syntax.Last:
		o.start(syntax.Binder{Var: s.Var, Down: s.Op == syntax.Last})
	case syntax.Assign:
		o.at[s.Var] = o.at[s.From]
	case syntax.Declare:
		for _, b := range s.Binders {
			o.start(b)
		}
	case syntax.If:
		if o.holds(s.Cond) {
			return o.block(s.Body)
		}
		return o.block(s.Else)
	case syntax.For, syntax.While, syntax.Repeat:
		return o.loop(s)
	case syntax.Section:
		if end := o.block(s.Body); end != breaks || o.name != s.Name {
			return end
		}
	case syntax.Break, syntax.Continue, syntax.Stop:
		o.name = s.Name
		return map[syntax.StmtOp]signal{syntax.Break: breaks, syntax.Continue: continues, syntax.Stop: stops}[s.Op]
	default:
		return o.coreStatement(s)
	}
	return carryOn
}

func (o *oracle) loop(s *syntax.Stmt) (end signal) {
	body := func() bool {
		end = o.block(s.Body)
		if end == stops || end == returns || end == fails || end != carryOn && o.name != "" && o.name != s.Name {
			return false
		}
		more := end != breaks
		end = carryOn
		return more
	}
	switch {
	case s.Once && len(o.members(s.Binders[0].Var)) == 0:
		body()
	case s.Op == syntax.For:
		o.each(s.Binders, func() bool { return !o.holds(s.Cond) || body() })
	case s.Op == syntax.While:
		for more := true; more; {
			more = o.holds(s.Cond) && body()
		}
	default:
		for more := true; more; {
			more = body() && !o.holds(s.Cond)
		}
	}
	return end
}
