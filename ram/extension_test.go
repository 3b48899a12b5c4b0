package ram_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

const yardMarks = `
predicate seen(place)
predicate trail(place,place,thing)
number depth(place)`

// extendedListing is listing for lines that semicolons separate, with some marks.
func extendedListing(text string) string {
	lines := strings.Split(text, "; ")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(listing(line), "\n", " ")
	}
	return strings.Join(lines, "\n") + yardMarks
}

// namedYard is the yard's problem with the places a and b as constants, which a listing can name.
func namedYard() *pointers.Instance {
	d := testkit.Must(translator.ParseDomain("yard", strings.Replace(yardDomain, "gate - place", "gate a b - place", 1)))
	return testkit.Must(translator.ParseProblem(d, "p", strings.Replace(yardProblem, "a b c - place", "c - place", 1)))
}

func onYard(t *testing.T, text string) (*ram.Machine, *ram.Program) {
	t.Helper()
	in := namedYard()
	p := testkit.Must(ram.Parse(in.Domain, "x", extendedListing(text)))
	m := ram.NewMachine(p)
	m.Record = true
	return loaded(t, m, in), p
}

func TestTheExtensionsInstructions(t *testing.T) {
	for _, c := range []struct{ program, want string }{
		// want: the status, the first register, the actions, and those undone.
		{"let $0 = 7; let $0 *= load(C0); let $0 -= 1", "incorrect 20 0 0"},
		{"let $0 = 1; let $0 /= 3; let $0 += 0.5", "incorrect 5/6 0 0"},
		{"let $0 = 1; let $0 /= toll(P0,P0)", "incorrect 0 0 0"},
		{"let $0 = 2; let $0 *= $0; goto(1,!(NEVER))", "overflow 4294967296 0 0"},
		{"let $0 = distance(at(C0,b))", "incorrect 2 0 0"},
		{"let $0 = 4; let depth(P0) += $0; let depth(P0) *= 2; let $0 = depth(gate)", "incorrect 8 0 0"},
		{"let $0 = 1; try; travel(at(C0,b)); let $0 = 2; mark seen(a); undo; let $0 += seen(a)", "incorrect 2 0 2"},
		{"let $0 = 0; try; tick(); try; tick(); keep; undo; undo; keep; tick(); let $0 = clock()", "incorrect 1 1 2"},
		{"let $0 = 5; call $0 = f($0); end; procedure f($0); test($0); if(POS,11); let $1 = $0; let $1 -= 1; " +
			"call $1 = f($1); let $1 *= $0; return $1; return 1", "incorrect 120 0 0"},
		{"let $0 = 5; call $0 = f(G0); end; procedure f(G0); tick(); return 1", "incorrect 0 0 0"},
		{"call $0 = f(X0); end; procedure f(ptr_thing_0); return $0", "incorrect 0 0 0"},
		{"call $0 = f(X0); end; procedure f(ptr_thing_0); let $0 = load(ptr_thing_0); return $0", "incorrect -2 0 0"},
		{"call $0 = f(); end; procedure f(); call f(); return", "too deep 0 0 0"},
		{"let $0 += 1; try; goto(0,!(NEVER))", "too deep 1000001 0 0"},
		{"let $0 = 0; try; call f(); goto(2,!(NEVER)); procedure f(); undo; try; return", "infinite 0 0 0"},
		{"let $0 = 0; try; call f(); goto(2,!(NEVER)); procedure f(); keep; try; return", "infinite 0 0 0"},
	} {
		m, _ := onYard(t, c.program)
		status := m.Resume(1e7)
		first, _ := m.Register(0)
		if got := fmt.Sprint(status, " ", first.RatString(), " ", len(m.Plan()), " ", m.Undone()); got != c.want {
			t.Errorf("%s: got %s, want %s", c.program, got, c.want)
		}
	}
}

func TestMalformedExtensionsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"return":                                         "no procedure here",
		"call f()":                                       "there is no procedure f",
		"procedure f(); return":                          "main program comes first",
		"tick(); procedure f(); return":                  "must be followed",
		"end; procedure f(); tick()":                     "must be followed",
		"goto(2,!(NEVER)); procedure f(); return":        "cannot enter or leave",
		"end; procedure f(); return; procedure F(); end": "defined twice",
		"end; procedure f(P0,P0); return":                "cannot be parameter 2",
		"call f($0); end; procedure f(P0); return":       "$0 has type number, not place",
		"call f(P0); end; procedure f(); return":         "takes 0 arguments",
		"mark open(P0)":                                  "program's own",
		"let load(C0) = 1":                               "numeric mark",
		"let $0 = P0":                                    "expected a number",
		"shut($0)":                                       "holds a number",
		"let $x = 1":                                     "a register is written",
		"end; predicate open(place)":                     "the name open is taken",
		"end; number far(nowhere)":                       "unknown type",
		"end; procedure f(); return depth(P0)":           "a result is",
	} {
		if _, err := ram.Parse(yard(), "x", extendedListing(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestActionsMayBeNamedLikeTheExtensionsWords(t *testing.T) {
	var domain, text string
	for i, word := range strings.Fields("let mark unmark try undo keep procedure call return predicate number") {
		domain, text = domain+"(:action "+word+" :effect (p))", text+fmt.Sprintf("%d. %s()\n", i, word)
	}
	d := testkit.Must(translator.ParseDomain("d", "(define (domain d) (:predicates (p))"+domain+")"))
	if p := testkit.Must(ram.Parse(d, "x", text)); p.String() != text {
		t.Errorf("got\n%s", p)
	}
}

func TestFramesAndPausesShowARunThatUndoes(t *testing.T) {
	m, p := onYard(t, "let $0 = 1; call f(b,$0); end; procedure f(P0,$0); let $0 += 1; call g(); return; "+
		"procedure g(); tick(); try; tick(); undo; shut(P0); shut(a); return")
	m.RunTo(t.Context(), 100, ram.Undo)
	var got []string
	for f := range m.Frames() {
		number, _ := f.Register(0)
		place, _ := f.Pointer(1)
		got = append(got, fmt.Sprint(f.Procedure, f.Line, number.Num(), place))
	}
	// g does not mention $0, which keeps its caller's value.
	if want := []string{"7 11 2 0", "3 5 2 2", "-1 1 1 0"}; !slices.Equal(got, want) || p.Lines[m.Line()].Op != ram.Undo {
		t.Errorf("got %q, want %q", got, want)
	}
	before := len(m.TakePlan())
	m.Resume(100)
	if after := len(m.TakePlan()); before != 2 || after != 1 || m.Actions() != 2 {
		t.Errorf("took %d and then %d of %d actions", before, after, m.Actions())
	}
}

// The journal and the table of rationals are both compacted on the way.
func TestALongStretchIsUndoneInLittleMemory(t *testing.T) {
	m, _ := onYard(t, "let $0 = 1; let $0 /= 3; let depth(a) = $0; try; tick(); try; call f(); undo; let $0 += depth(a); "+
		"let $0 += clock(); undo; let $0 += clock(); end; procedure f(); let $0 += 1; let depth(a) = $0; let depth(a) /= 7; tick(); "+
		"cmp($0,20000); if(ZERO,21); return; goto(14,!(NEVER))")
	m.Resume(1e6)
	if got, _ := m.Register(0); got.RatString() != "5/3" || m.Undone() != 20001 || m.Tabled() > 15000 || m.LongestJournal() > 3 {
		t.Errorf("got %v, with %d undone, %d rationals and %d entries", got, m.Undone(), m.Tabled(), m.LongestJournal())
	}
}

func TestUndoTakesBackDerivedAtomsAndCost(t *testing.T) {
	acted := 0
	for seed := range 150 {
		rng := rand.New(rand.NewPCG(uint64(seed), 5))
		in := plant(rng)
		p := random.New(in.Domain, seed).Listing(12)
		m := loaded(t, ram.NewMachine(p), in)
		p.Lines = slices.DeleteFunc(p.Lines, func(in ram.Instruction) bool { return in.Jumps() || in.Op <= ram.End })
		p.Lines = slices.Concat([]ram.Instruction{{Op: ram.Try}}, p.Lines, []ram.Instruction{{Op: ram.Undo}})
		m.Reprogram(p)
		whole := func() string {
			cost, _ := m.Cost()
			return fmt.Sprint(cost, m.Unmet(), m.Actions(), atoms(m, in))
		}
		want := whole()
		if m.Resume(100) != ram.Overflow && whole() != want {
			t.Fatalf("seed %d: got %s, want %s\n%v", seed, whole(), want, p)
		}
		acted += int(min(m.Undone(), 1))
	}
	if acted < 20 {
		t.Errorf("only %d runs undid an action", acted)
	}
}

func TestMarksThatAreTooLargeAreRefused(t *testing.T) {
	m, p := onYard(t, "tick()")
	huge := testkit.Must(ram.Parse(namedYard().Domain, "x", "tick()\npredicate huge("+strings.Repeat("place,", 40)+"place)"))
	if m.Reprogram(huge); m.Resume(10) != ram.Undefined {
		t.Error("the program ran")
	}
	if m.Reprogram(p); m.Resume(10) != ram.Incorrect || m.Actions() != 1 {
		t.Error("the next program did not run")
	}
	if err := ram.NewMachine(huge).Load(namedYard()); err == nil {
		t.Error("the instance was loaded")
	}
}

// tangle draws a main program and two procedures that jump, call and end each other's stretches at will.
func tangle(d *pointers.Domain, rng *rand.Rand) *ram.Program {
	plain := []string{"try", "try", "undo", "undo", "keep", "call f(P0)", "call $0 = g($0)", "inc(P0)", "clear(P0)", "mark seen(P0)",
		"unmark seen(P0)", "test(seen(P0))", "mark trail(P0,P1,C0)", "test(trail(P0,P1,C0))", "shut(P0)", "flicker(P0)", "travel(at(C0,P0))",
		"let $0 = 1", "let $0 *= -1", "let $0 -= $0", "let depth(P0) = $0", "let $0 = depth(P0)", "cmp($0,depth(P0))", "cmp(1,$0)", "test($0)"}
	var lines []string
	for _, part := range [][2]string{{"try", "end"}, {"procedure f(P0)", "return"}, {"procedure g($0)", "return $0"}} {
		lines = append(lines, part[0])
		first, length := len(lines), 2+rng.IntN(6)
		for i := range length {
			line := plain[rng.IntN(len(plain))]
			if rng.IntN(6) == 0 || i == length-1 && first == 1 {
				line = fmt.Sprintf("goto(%d,!(%s))", first+rng.IntN(length), []string{"ZERO", "POS", "NEVER"}[rng.IntN(3)])
			}
			lines = append(lines, line)
		}
		lines = append(lines, part[1])
	}
	return testkit.Must(ram.Parse(d, "tangle", extendedListing(strings.Join(lines, "; "))))
}

// variables spells out the flags and every frame.
func variables(m *ram.Machine, p *ram.Program) string {
	state := fmt.Sprint(m.Flags())
	for f := range m.Frames() {
		state += fmt.Sprint(";", f.Line)
		for i := range p.Pointers {
			o, _ := f.Pointer(i)
			number, _ := f.Register(i)
			state += fmt.Sprint(" ", o, number)
		}
	}
	return state
}

// repeatsItself steps a run until it halts or is in a configuration that it has been in,
// with the states to which its stretches would return. It reports whether it found out.
func repeatsItself(m *ram.Machine, p *ram.Program, in *pointers.Instance) (repeats, known bool) {
	var stretches []string
	for seen := map[string]bool{}; len(seen) < 120 && m.Depth() < 8; {
		state := fmt.Sprint(atoms(m, in))
		whole := fmt.Sprint(variables(m, p), state, stretches)
		if seen[whole] {
			return true, true
		}
		seen[whole] = true
		switch p.Lines[m.Line()].Op {
		case ram.Try:
			stretches = append(stretches, state)
		case ram.Undo, ram.Keep:
			stretches = stretches[:max(len(stretches)-1, 0)]
		default:
		}
		if status := m.Step(); status != ram.OutOfBudget && status != ram.Infinite {
			return false, true
		}
	}
	return false, false
}

func TestInfiniteMeansThatAConfigurationRepeats(t *testing.T) {
	d, infinite := yard(), 0
	for seed := range 700 {
		r := random.New(d, seed)
		in, p := r.Instance(), tangle(d, r.Rand)
		repeats, known := repeatsItself(loaded(t, ram.NewPlainMachine(p), in), p, in.ForProgram(p.Domain, false))
		m := loaded(t, ram.NewMachine(p), in)
		if got := m.Resume(5000); known && (got == ram.Infinite) != repeats {
			t.Fatalf("seed %d: %v, but repeats is %v\n%v", seed, got, repeats, p)
		}
		if repeats {
			infinite++
			if before := variables(m, p); len(m.Cycle()) == 0 || variables(m, p) != before {
				t.Fatalf("seed %d: Cycle did not go round\n%v", seed, p)
			}
		}
	}
	if infinite < 100 {
		t.Errorf("only %d runs were infinite", infinite)
	}
}

func TestTheExtensionsOpcodesAndUndoChangeNothing(t *testing.T) {
	d := yard()
	for seed := range 500 {
		r := random.New(d, seed)
		in, p := r.Instance(), tangle(d, r.Rand)
		whole := func(m *ram.Machine) string {
			return fmt.Sprint(m.Steps(), m.Plan(), m.Undone(), m.Unmet(), m.Stretches(), variables(m, p), atoms(m, in.ForProgram(p.Domain, false)))
		}
		until := func(m *ram.Machine, steps int64) string {
			for {
				if m.Resume(steps) != ram.Infinite {
					return whole(m)
				}
			}
		}
		m, plain := loaded(t, ram.NewMachine(p), in), loaded(t, ram.NewPlainMachine(p), in)
		m.Record, plain.Record = true, true
		start, marked := whole(m), until(m, r.Int64N(20))
		m.Mark()
		got, want := until(m, 60), until(plain, 60)
		m.Undo()
		undone, again := whole(m), until(m, 60)
		m.Restart()
		if got != want || undone != marked || again != want || whole(m) != start {
			t.Fatalf("seed %d: %s\nand again %s\nwant %s\n%v", seed, got, again, want, p)
		}
	}
}

// Whatever is wrong with a program of the extension, Check says so or else it prints and runs.
func TestCheckRefusesMalformedExtensions(t *testing.T) {
	d, refused := yard(), 0
	for seed := range 1500 {
		r := random.New(d, seed)
		p := tangle(d, r.Rand)
		in, n := &p.Lines[r.IntN(len(p.Lines))], r.IntN(32)-3
		o := []*ram.Operand{&in.A, &in.A, &in.B}[r.IntN(3)]
		[]func(){
			func() { in.Op = ram.Op(n) },
			func() { in.Target = n },
			func() { o.View = ram.View(n / 2) },
			func() { o.Value = int64(n / 4) },
			func() { o.Args = nil },
			func() { o.Args = []pointers.Term{pointers.Term(n / 4)} },
			func() { *o = p.Lines[r.IntN(len(p.Lines))].A },
			func() { p.Pointers[0] = ram.Pointer{Type: pointers.TypeID(n/4 - 1), Index: 9} },
			func() { p.Procedures = p.Procedures[:1] },
		}[r.IntN(9)]()
		if p.Check() != nil {
			refused++
			continue
		}
		testkit.Must(ram.Parse(d, "printed", p.String()))
		loaded(t, ram.NewMachine(p), r.Instance()).Resume(50)
	}
	if refused < 400 {
		t.Errorf("only %d programs were refused", refused)
	}
}
