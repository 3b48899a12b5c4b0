package ram_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"bfgp/internal/checker"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
)

func loaded(t *testing.T, m *ram.Machine, in *pointers.Instance) *ram.Machine {
	t.Helper()
	if err := m.Load(in); err != nil {
		t.Fatal(err)
	}
	return m
}

// registers spells out a machine, but for its atoms.
func registers(m *ram.Machine, p *ram.Program) string {
	state := []int{m.Line(), int(m.Flags())}
	for i := range p.Pointers {
		o, _ := m.Pointer(i)
		state = append(state, int(o))
	}
	return fmt.Sprint(state)
}

func atoms(m *ram.Machine, in *pointers.Instance) (values []int64) {
	for f, fn := range in.Domain.Functions {
		for _, args := range random.Tuples(in, fn.Params) {
			value, _ := m.Value(pointers.FuncID(f), args...)
			values = append(values, value)
		}
	}
	return values
}

// largeYard is big enough for seeks and sparse storage, and its types are interleaved.
func largeYard(d *pointers.Domain, rng *rand.Rand) *pointers.Instance { return yardOf(100, d, rng) }

func yardOf(size int, d *pointers.Domain, rng *rand.Rand) *pointers.Instance {
	objects := slices.Clone(d.Constants)
	for i := range size {
		t, _ := d.TypeNames().Find([]string{"place", "cart", "crate"}[rng.IntN(3)])
		objects = append(objects, pointers.Object{Name: fmt.Sprint("o", i), Type: pointers.TypeID(t)})
	}
	in := pointers.NewInstance(d, "large", objects)
	for f, fn := range d.Functions {
		if slices.ContainsFunc(fn.Params, func(t pointers.TypeID) bool { return len(in.Members(t)) == 0 }) {
			continue
		}
		for range rng.IntN(1 + 10*len(fn.Params)*len(fn.Params)*len(fn.Params)) {
			args := make([]pointers.ObjectID, len(fn.Params))
			for i, t := range fn.Params {
				members := in.Members(t)
				args[i] = members[rng.IntN(1+rng.IntN(len(members)))]
			}
			if fn.Kind == pointers.Predicate && rng.IntN(4) == 0 {
				in.Goal.Wanted[f].Append(int64(args[0]%2), args...)
			} else {
				in.Init[f].Append(1, args...)
			}
		}
	}
	return in
}

// agree runs a program with and without shortcuts, and stops both at random points on the way.
func agree(t *testing.T, quick *ram.Machine, p *ram.Program, in *pointers.Instance, rng *rand.Rand) {
	t.Helper()
	plain := ram.NewPlainMachine(p)
	plain.Counts = slices.Clone(quick.Counts)
	loaded(t, plain, in)
	for range 30 {
		limit := plain.Steps() + rng.Int64N(600)
		got, want := quick.Resume(limit), plain.Resume(limit)
		if got == ram.Infinite || want == ram.Infinite { // a seek may notice a cycle at another point of it
			if got, want = quick.Resume(1e7), plain.Resume(1e7); got != want {
				t.Fatalf("%v, want %v\n%v", got, want, p)
			}
			return
		}
		describe := func(m *ram.Machine, s ram.Status) string {
			return fmt.Sprint(s, m.Steps(), m.Actions(), m.Unmet(), m.Counts, registers(m, p))
		}
		if a, b := describe(quick, got), describe(plain, want); a != b {
			t.Fatalf("got %s, want %s\n%v", a, b, p)
		}
		if got != ram.OutOfBudget {
			return
		}
	}
}

func TestShortcutsChangeNothing(t *testing.T) {
	d := yard()
	for seed := range 3000 {
		r := random.New(d, seed)
		in, p := r.Instance(), r.Listing(2+seed%10)
		agree(t, loaded(t, ram.NewMachine(p), in), p, in, r.Rand)
	}
}

func TestSeeksChangeNothing(t *testing.T) {
	d, rng := yard(), rand.New(rand.NewPCG(1, 2))
	guards := []string{"test(at(X0,P0))", "test(road(P1,P0))", "test(via(C0,P1,P0))", "test(open(P0))", "test(goal(at(X0,P0)))",
		"test(goalnot(on(X0,C0)))", "test(at(C0,P0))", "test(road(P0,P0))", "lift(X0,C0,P0)", "shut(P0)", "test(load(X0))"}
	bodies := []string{"lift(X0,C0,P0)", "pave(C0,P1,P0)", "shut(P0)", "flicker(P1)", "set(P1,P0)", "travel(at(C0,P0))", "slide(X0,P0,P1)", "inc(C0)"}
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	sought := 0
	m := ram.NewMachine(&ram.Program{Domain: d})
	var in *pointers.Instance
	for round := range 900 {
		if round%30 == 0 {
			in = largeYard(d, rng)
			loaded(t, m, in)
		}
		outer, inner, way := pick("P1", "X0", "C0"), pick("P0", "P0", "X0", "C0"), pick("++", "--")
		text := fmt.Sprintf("for(%s++,7) ", outer) + pick(
			fmt.Sprintf("for(%[1]s%[2]s,6) %[3]s if(POS,6) %[4]s %[5]s endfor(%[1]s%[2]s,1)", inner, way, pick(guards...), pick(bodies...), pick(bodies...)),
			fmt.Sprintf("clear(%[1]s) %[2]s goto(5,!(POS)) %[3]s inc(%[1]s) goto(2,!(ZERO))", inner, pick(guards...), pick(bodies...)),
			fmt.Sprintf("%[2]s inc(%[1]s) goto(1,!(ZERO)) %[3]s dec(%[1]s) goto(4,!(ZERO))", inner, pick(guards...), pick(guards...)),
		) + fmt.Sprintf(" endfor(%s++,0) end", outer)
		p := testkit.Must(ram.Parse(d, "x", listing(text)))
		if m.Counts = nil; round%2 == 0 {
			m.Counts = make([]int64, len(p.Lines))
		}
		m.Reprogram(p) // indexes and routes outlive each run
		agree(t, m, p, in, rng)
		if m.Work() < m.Steps() {
			sought++
		}
	}
	if sought < 300 {
		t.Errorf("only %d runs sought", sought)
	}
}

func TestInfiniteMeansThatAStateRepeats(t *testing.T) {
	d, infinite := yard(), 0
	for seed := range 1500 {
		r := random.New(d, seed)
		in, p := r.Instance(), r.Listing(3+seed%8)
		slow, seen, repeated := loaded(t, ram.NewPlainMachine(p), in), map[string]bool{}, false
		status := ram.OutOfBudget
		for ; status == ram.OutOfBudget && !repeated && len(seen) < 150; status = slow.Step() {
			state := fmt.Sprint(registers(slow, p), atoms(slow, in))
			repeated, seen[state] = seen[state], true
		}
		if !repeated && status == ram.OutOfBudget {
			continue
		}
		repeated = repeated || status == ram.Infinite && seen[fmt.Sprint(registers(slow, p), atoms(slow, in))]
		if got := loaded(t, ram.NewMachine(p), in).Resume(5000); (got == ram.Infinite) != repeated {
			t.Fatalf("seed %d: %v, but repeated is %v\n%v", seed, got, repeated, p)
		}
		if repeated {
			infinite++
		}
	}
	if infinite < 50 {
		t.Errorf("only %d runs were infinite", infinite)
	}
}

func TestUndoReturnsToTheMark(t *testing.T) {
	d := yard()
	for seed := range 500 {
		r := random.New(d, seed)
		in, p := r.Instance(), r.Listing(10)
		m := loaded(t, ram.NewMachine(p), in)
		whole := func() string { return fmt.Sprint(m.Steps(), m.Actions(), m.Unmet(), registers(m, p), atoms(m, in)) }
		start := whole()
		if m.Resume(r.Int64N(8)) == ram.Overflow {
			continue
		}
		m.Mark()
		marked := whole()
		m.Resume(200)
		if m.Undo(); whole() != marked {
			t.Fatalf("seed %d: Undo gave %s, want %s", seed, whole(), marked)
		}
		var bookmark ram.Bookmark
		m.Bookmark(&bookmark)
		for range 3 {
			m.Resume(m.Steps() + r.Int64N(20))
			m.Mark()
		}
		if m.Return(&bookmark); whole() != marked {
			t.Fatalf("seed %d: Return gave %s, want %s", seed, whole(), marked)
		}
		m.Resume(200)
		if m.Restart(); whole() != start {
			t.Fatalf("seed %d: Restart gave %s, want %s", seed, whole(), start)
		}
	}
}

// TestTravelIsShortest compares travel with relaxation to a fixed point, and has its plans checked.
func TestTravelIsShortest(t *testing.T) {
	d, rng := yard(), rand.New(rand.NewPCG(3, 4))
	p := testkit.Must(ram.Parse(d, "x", listing("for(C0++,4) for(P0++,3) travel(at(C0,P0)) endfor(P0++,1) endfor(C0++,0)")))
	id := func(name string) pointers.FuncID { f, _ := d.FunctionNames().Find(name); return pointers.FuncID(f) }
	moved := int64(0)
	for range 15 {
		in := largeYard(d, rng)
		for _, place := range in.Members(p.Pointers[1].Type) {
			if rng.IntN(5) > 0 {
				in.Init[id("open")].Append(1, place)
			}
		}
		m := ram.NewMachine(p)
		m.Record = true
		holds := func(name string, args ...pointers.ObjectID) bool { v, _ := m.Value(id(name), args...); return v == 1 }
		places := in.Members(p.Pointers[1].Type)
		roads := slices.Collect(slices.Chunk(in.Init[id("road")].Args, 2))
		for loaded(t, m, in); m.Steps() < 200; {
			if m.Line() != 2 {
				m.Step()
				continue
			}
			cart, _ := m.Pointer(0)
			target, _ := m.Pointer(1)
			distance := map[pointers.ObjectID]int64{}
			if i := slices.IndexFunc(places, func(o pointers.ObjectID) bool { return holds("at", cart, o) }); holds("at", cart, target) {
				distance[target] = 0
			} else if i >= 0 {
				distance[places[i]] = 0
			}
			for far := range int64(len(places)) {
				for _, pair := range roads {
					here, reached := distance[pair[0]]
					if _, known := distance[pair[1]]; reached && here == far && !known && holds("open", pair[1]) {
						distance[pair[1]] = far + 1
					}
				}
			}
			before := m.Actions()
			m.Step()
			if want, reachable := distance[target]; m.Actions()-before != want || m.Flags().CF() != reachable || holds("at", cart, target) != reachable {
				t.Fatalf("%d moves, want %d (reachable: %v)", m.Actions()-before, want, reachable)
			}
		}
		state := checker.NewState(context.Background(), in)
		for _, a := range m.Plan() {
			if err := state.Apply(a); err != nil {
				t.Fatal(err)
			}
		}
		moved += m.Actions()
	}
	if moved < 20 {
		t.Errorf("only %d moves were made", moved)
	}
}
