package pseudo_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// coreState is what the oracle keeps for procedures, numbers, marks and stretches.
type coreState struct {
	numbers   map[pointers.Term]*big.Rat
	marks     map[string]*big.Rat // by markKey
	stretches []savepoint
	undone    int
	result    *big.Rat // of the return under way
	stopped   bool     // within a call
}

// savepoint is a copy of all that an undo puts back.
type savepoint struct {
	in    *pointers.Instance
	marks map[string]*big.Rat
	plan  []pointers.Action
	memory
}

func markKey(f pointers.FuncID, args []pointers.ObjectID) string { return fmt.Sprint(f, args) }

func (o *oracle) isMark(a ram.Operand) bool {
	return a.View == ram.State && o.tree.Domain.Functions[a.Func].Mark
}

func (o *oracle) markOf(f pointers.FuncID, args []pointers.ObjectID) *big.Rat {
	if value := o.marks[markKey(f, args)]; value != nil {
		return value
	}
	return new(big.Rat)
}

func (o *oracle) write(a ram.Operand, value *big.Rat) {
	switch {
	case o.stopped:
	case a.View == ram.Register:
		o.numbers[a.Args[0]] = value
	case !slices.Contains(o.objects(a.Args), -1):
		o.marks[markKey(a.Func, o.objects(a.Args))] = value
	}
}

func (o *oracle) number(c *syntax.Cond) *big.Rat {
	switch {
	case c == nil:
		return new(big.Rat)
	case c.Op == syntax.Value:
		return o.value(c.A)
	case c.Op == syntax.Invoke:
		return o.invoke(c)
	case c.Op.Kind().Sugar:
		return o.sugaredNumber(c)
	case c.Op == syntax.Truth && o.holds(c.Subs[0]):
		return big.NewRat(1, 1)
	case c.Op == syntax.Truth:
		return new(big.Rat)
	}
	a, b, result := o.number(c.Subs[0]), o.number(c.Subs[1]), new(big.Rat)
	switch {
	case c.Op == syntax.Plus:
		result.Add(a, b)
	case c.Op == syntax.Minus:
		result.Sub(a, b)
	case c.Op == syntax.Times:
		result.Mul(a, b)
	case b.Sign() == 0:
	case c.Op == syntax.Over:
		result.Quo(a, b)
	default:
		result.Quo(a, b)
		result.SetInt(new(big.Int).Div(result.Num(), result.Denom()))
		if c.Op == syntax.Remainder {
			result.Sub(a, result.Mul(result, b))
		}
	}
	if max(result.Num().BitLen(), result.Denom().BitLen()) > 63 { // the machine may overflow
		o.steps = -1
		return new(big.Rat)
	}
	return result
}

func (o *oracle) definition(name string) *syntax.Stmt {
	return o.tree.Body[slices.IndexFunc(o.tree.Body, func(s *syntax.Stmt) bool { return s.Op.Kind().Defines && s.Name == name })]
}

func bodyOf(callee *syntax.Stmt) syntax.Block {
	if callee.Op != syntax.Definition {
		return callee.Body
	}
	result := callee.Cond
	if !result.Op.Kind().Number && result.Op != syntax.Invoke {
		result = &syntax.Cond{Op: syntax.Truth, Subs: []*syntax.Cond{result}}
	}
	return syntax.Block{{Op: syntax.Return, Cond: result}}
}

func (o *oracle) invoke(c *syntax.Cond) *big.Rat {
	callee := o.definition(c.Name)
	at, numbers, vacant := make([]int, len(o.at)), map[pointers.Term]*big.Rat{}, false
	for i, arg := range c.Subs {
		param := callee.Binders[i].Var
		if o.tree.Vars[param].Type == ram.Numeric {
			numbers[param] = o.number(arg)
			continue
		}
		at[param] = slices.Index(o.members(param), o.objects(arg.A.Args)[0])
		vacant = vacant || at[param] < 0
	}
	if vacant || o.stopped {
		return new(big.Rat)
	}
	o.at, o.numbers, at, numbers = at, numbers, o.at, o.numbers
	end := o.apart(bodyOf(callee))
	o.at, o.numbers, o.stopped = at, numbers, end == stops
	if end != returns {
		return new(big.Rat)
	}
	return o.result
}

// coreStatement runs a statement that a program without procedures, numbers, marks and stretches lacks.
func (o *oracle) coreStatement(s *syntax.Stmt) (end signal) {
	switch s.Op {
	case syntax.Let:
		value := o.number(s.Cond)
		o.numbers[s.Binders[0].Var] = value
	case syntax.Set:
		o.write(s.A, o.number(s.Cond))
	case syntax.MarkAtom:
		o.write(s.A, big.NewRat(1, 1))
	case syntax.UnmarkAtom:
		o.write(s.A, new(big.Rat))
	case syntax.Call:
		o.invoke(s.Cond)
	case syntax.Return:
		o.result, end = o.number(s.Cond), returns
	case syntax.Try:
		o.stretches = append(o.stretches, o.save())
	case syntax.Undo, syntax.Keep:
		o.endStretch(s.Op == syntax.Undo)
	default:
	}
	if o.stopped {
		return stops
	}
	return end
}

func (o *oracle) endStretch(undoes bool) {
	if len(o.stretches) == 0 {
		return
	}
	last := o.stretches[len(o.stretches)-1]
	o.stretches = o.stretches[:len(o.stretches)-1]
	if undoes {
		o.restore(last)
	}
}

func TestLoweredProceduresDoWhatTheTreeSays(t *testing.T) {
	judged, undone := 0, 0
	m := ram.NewMachine(&ram.Program{Domain: depot()})
	m.Record = true
	for seed := range *rounds {
		r := inputs(seed).WithProcedures()
		in := sometimesPadded(seed, r.Instance())
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		for range 2 { // with other marks on the loaded instance
			tree := r.Tree()
			m.Reprogram(testkit.Must(tree.Lower()))
			o := newOracle(tree, in)
			want := o.run()
			if want.status == ram.OutOfBudget {
				continue
			}
			status := m.Run(t.Context(), 1e6)
			if got := (outcome{status, m.Plan()}); !want.agrees(got) || m.Undone() != int64(o.undone) {
				t.Fatalf("seed %d: got %v with %d undone, want %v with %d from\n%s", seed, got, m.Undone(), want, o.undone, tree)
			}
			sameMarks(t, m, o)
			judged, undone = judged+1, undone+min(o.undone, 1)
		}
	}
	if judged < *rounds || undone < *rounds/100 {
		t.Errorf("only %d runs were judged, of which %d undid an action", judged, undone)
	}
}

func sameMarks(t *testing.T, m *ram.Machine, o *oracle) {
	t.Helper()
	for f, fn := range o.tree.Domain.Functions[len(o.in.Domain.Functions):] {
		id := pointers.FuncID(len(o.in.Domain.Functions) + f)
		for _, args := range random.Tuples(o.in, fn.Params) {
			if got, _ := m.Number(id, args...); got.Cmp(o.markOf(id, args)) != 0 {
				t.Fatalf("%s%v is %v, want %v from\n%s", fn.Name, args, got, o.markOf(id, args), o.tree)
			}
		}
	}
}

func TestListingsWithProceduresParseBack(t *testing.T) {
	for seed := range *rounds / 4 {
		r := inputs(seed).WithProcedures()
		p, in := testkit.Must(r.Tree().Lower()), r.Instance()
		parsed, _, err := pseudo.Load(in.Domain, "listing", p.String())
		if err != nil {
			t.Fatalf("%v in\n%s", err, p)
		}
		want, got := run(p, in, 1e4), run(parsed, in, 1e4)
		if parsed.String() != p.String() || got.status != want.status || !want.agrees(got) {
			t.Fatalf("seed %d: printed\n%s\nand then\n%s", seed, p, parsed)
		}
	}
}
