package ram_test

import (
	"testing"

	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
)

// Whatever is wrong with a program built in Go, Check says so or else it runs.
func TestCheckRefusesMalformedInstructions(t *testing.T) {
	d, refused := yard(), 0
	for seed := range 5000 {
		r := random.New(d, seed).WithPatterns()
		p := r.Listing(4)
		in, n := &p.Lines[r.IntN(len(p.Lines))], r.IntN(20)-3
		o := []*ram.Operand{&in.A, &in.A, &in.B}[r.IntN(3)]
		[]func(){
			func() { in.Op = ram.Op(n) },
			func() { in.When = ram.Flags(n) },
			func() { in.Target = n },
			func() { o.View = ram.View(n) },
			func() { o.Func = pointers.FuncID(n) },
			func() { o.Schema = pointers.SchemaID(n) },
			func() { o.Args = nil },
			func() { o.Places = int16(n) },
			func() { o.Args = append(o.Args, pointers.Term(n)) },
			func() { o.Args = []pointers.Term{pointers.Term(n)} },
			func() { p.Pointers[0].Type = pointers.TypeID(n) },
			func() { p.Queries = []ram.Query{{Loops: []ram.Loop{{For: n % 5, Seeks: true}}}} },
		}[r.IntN(12)]()
		if p.Check() != nil {
			refused++
			continue
		}
		loaded(t, ram.NewMachine(p), r.Instance()).Resume(50)
	}
	if refused < 1000 {
		t.Errorf("only %d programs were refused", refused)
	}
	if (&ram.Program{}).Check() == nil || (&ram.Program{Domain: d, Lines: []ram.Instruction{{Op: ram.Inc}}}).Check() == nil {
		t.Error("a program without a domain, or an inc without a pointer, passes")
	}
}
