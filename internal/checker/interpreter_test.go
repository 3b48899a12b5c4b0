package checker

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// randomProgram mixes actions, pointer moves and jumps, with two pointers of each type.
func randomProgram(r *rand.Rand, d *pointers.Domain) *ram.Program {
	p := &ram.Program{Domain: d}
	for t := range d.Types {
		p.Pointers = append(p.Pointers, ram.Pointer{Type: pointers.TypeID(t)}, ram.Pointer{Type: pointers.TypeID(t), Index: 1})
	}
	const lines = 24
	for range lines {
		in := ram.Instruction{Op: pick(r, ram.Act, ram.Act, ram.Act, ram.Act, ram.Inc, ram.Inc, ram.Inc, ram.Dec, ram.Goto)}
		switch in.Op {
		case ram.Act:
			in.A = ram.Call(pointers.SchemaID(r.IntN(len(d.Schemas))))
			for _, t := range d.Schemas[in.A.Schema].Params() {
				in.A.Args = append(in.A.Args, pointers.Var(2*int(t)+r.IntN(2)))
			}
		case ram.Goto:
			in.Target, in.When = r.IntN(lines), pick(r, ram.Zero, ram.Positive)
		default:
			in.A = ram.At(pointers.Var(r.IntN(len(p.Pointers))))
		}
		p.Lines = append(p.Lines, in)
	}
	return p
}

// everyAtom reads the whole of a state.
func everyAtom(in *pointers.Instance, store Store) (state []string) {
	e := NewWitness(in, store)
	e.fuel = witnessFuel
	for f, fn := range in.Domain.Functions {
		e.everyAtom(fn, func(args []pointers.ObjectID) {
			state = append(state, e.groundText(pointers.FuncID(f), args)+e.valueText(pointers.FuncID(f), args))
		})
	}
	return state
}

// lockstep gives the checker each action that the interpreter meets, and counts what happens.
func lockstep(t *testing.T, p *ram.Program, in *pointers.Instance, seen map[string]int) {
	m, plain := ram.NewMachine(p), NewState(t.Context(), in)
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	status := ram.OutOfBudget
	for status == ram.OutOfBudget && m.Steps() < 100 {
		line, before := p.Lines[m.Line()], m.Actions()
		a := pointers.Action{Schema: line.A.Schema}
		for _, arg := range line.A.Args {
			o, _ := m.Pointer(int(arg))
			a.Args = append(a.Args, o)
		}
		if status = m.Step(); line.Op != ram.Act {
			continue
		}
		err := plain.Apply(a)
		if status == ram.Overflow && m.Line() < len(p.Lines) || err != nil && strings.Contains(err.Error(), Overflow(in.Fractional())) {
			if status != ram.Overflow || err == nil {
				t.Fatalf("%v: the interpreter is %v, and the checker says %v", a, status, err)
			}
			seen["overflow"]++
			return
		}
		if applied := m.Actions() > before; applied != (err == nil) {
			t.Fatalf("%v: applied is %v, and the checker says %v", a, applied, err)
		}
		switch {
		case err == nil:
			seen["applied"]++
		case strings.Contains(err.Error(), "undefined"):
			seen["undefined"]++
		default:
			seen["skipped"]++
		}
	}
	if got, want := everyAtom(in, m), everyAtom(in, plain); !slices.Equal(got, want) {
		t.Fatalf("the interpreter's state is\n%v\nand the checker's\n%v", got, want)
	}
	if err := plain.CheckGoal(); status != ram.Overflow && !plain.eval.overflow && (m.Unmet() == 0) != (err == nil) {
		t.Fatalf("the interpreter is %d from the goal, and the checker says %v", m.Unmet(), err)
	} else if err == nil {
		seen["goal"]++
	}
}

func TestInterpreterAgreesWithChecker(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(800) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 1)), wild: true, rich: seed >= 600}
		domain, problem := a.domain(), a.problem()
		t.Run("", func(t *testing.T) {
			t.Log(domain, problem)
			in := parse(t, domain, problem)
			for range 5 {
				lockstep(t, randomProgram(a.Rand, in.Domain), in, seen)
			}
		})
	}
	t.Log(seen)
	for _, event := range []string{"applied", "skipped", "undefined", "overflow", "goal"} {
		if seen[event] < 20 {
			t.Errorf("only %d cases of %q", seen[event], event)
		}
	}
}

func parse(t testing.TB, domain, problem string) *pointers.Instance {
	t.Helper()
	d, err := translator.ParseDomain("domain.pddl", domain)
	if err != nil {
		t.Fatal(err)
	}
	in, err := translator.ParseProblem(d, "problem.pddl", problem)
	if err != nil {
		t.Fatal(err)
	}
	return in
}
