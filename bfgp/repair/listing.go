package repair

import (
	"context"
	"fmt"
	"slices"

	"bfgp/internal/program/alphabet"
	"bfgp/pointers"
	"bfgp/ram"
)

// Listing fills the empty lines of a program and mends it, so that it solves
// the examples. An error is a program that is not well formed, or an example
// that cannot be run.
func Listing(ctx context.Context, p *ram.Program, examples []*pointers.Instance, o Options) (Result, error) {
	if err := admit(p, examples, &o); err != nil {
		return Result{}, err
	}
	arranged, err := arrange(ctx, p, examples)
	if err != nil {
		return Result{}, err
	}
	r := Result{Program: p, Origins: lineNumbers(len(p.Lines)), Stop: Exhausted, domain: examples[0].Domain}
	for _, e := range arranged {
		r.Passed += truth(e.solved)
	}
	if r.Passed == len(examples) {
		r.Solved, r.Stop = true, AlreadyRight
		return r, nil
	}
	if !alphabet.Covers(p) {
		return asTree(ctx, r, examples, o)
	}
	if len(p.Lines) > MaxLines {
		return Result{}, tooLong(len(p.Lines), "lines")
	}
	if slices.ContainsFunc(p.Lines, isHole) {
		r, err = fill(ctx, r, arranged[0].suite, o)
		if err != nil || r.Stop == Interrupted {
			return r, err
		}
	}
	if o.HolesOnly {
		return r, nil
	}
	start := r // with its holes filled, if that solved the examples
	if !r.Solved {
		r = mend(ctx, start, arranged, o)
		r.measureGrowth(ctx, arranged[0].suite)
	}
	if !r.Explosive {
		return r, nil
	}
	return tame(ctx, r, arranged, o, func(ctx context.Context, examples []example, o Options, spent Stats) (Result, error) {
		start.Stats = spent
		return mend(ctx, start, examples, o), nil
	})
}

func isHole(in ram.Instruction) bool { return in.Op == ram.Empty }

func lineNumbers(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// mend searches for edits to the program of an unsolved result. Holes are taken
// out first, so that runs show the faults beyond them.
func mend(ctx context.Context, given Result, examples []example, o Options) Result {
	f := newListingForm(given.Program, examples)
	r, code := given, f.Encode(given.Program)
	record := func(before []ram.Slot, e alphabet.Edit) {
		r.Edits = append(r.Edits, f.describe(before, e))
		from := e.Origins(len(before), nil)
		for i, old := range from {
			if old >= 0 {
				from[i] = r.Origins[old]
			}
		}
		r.Origins = from
	}
	for line, in := range slices.Backward(given.Program.Lines) {
		if e := (alphabet.Edit{Op: alphabet.Remove, At: uint16(line)}); isHole(in) && line+1 < len(code) {
			record(code, e)
			code = f.apply(code, e)
		}
	}
	found := newEngine(f, examples, o, given.Stats).search(ctx, code)
	for i, o := range found.edits {
		record(found.drafts[i], o.edit)
	}
	r.Program, r.Passed = f.Decode(found.drafts[len(found.edits)]), found.passed
	if r.Passed <= given.Passed {
		r = given
	}
	r.Solved, r.Stop, r.Stats = r.Passed == len(examples), found.stop, found.stats
	if r.Solved && len(r.Edits) > 0 {
		r.Stop = Repaired
	}
	return r
}

// listingForm edits programs whose instructions are numbered.
type listingForm struct {
	*priceList
	examples []example
	nested   bool // the given program's loops do not cross, so no edit may make them
}

func newListingForm(p *ram.Program, examples []example) *listingForm {
	f := &listingForm{priceList: newPriceList(p, examples), examples: examples, nested: true}
	f.nested = f.wellFormed(f.Encode(p))
	return f
}

func (f *listingForm) compounds([]ram.Slot, *menu[alphabet.Edit]) {} // the line search fills a listing

func (f *listingForm) chunk() int { return 256 }

func (f *listingForm) offerWork(lines int) int64 { return 20 * int64(lines) * int64(lines+16) }

func (f *listingForm) identity(code []ram.Slot) (h uint64) {
	for _, s := range code {
		h = mix(h, 1<<32|uint64(s.Instruction)<<16|uint64(s.Target))
	}
	return h
}

func (f *listingForm) apply(code []ram.Slot, e alphabet.Edit) []ram.Slot {
	return (&alphabet.Editor{Alphabet: f.Alphabet}).Apply(nil, code, e)
}

// wellFormed is ram.Program.Check for the faults that an edit can make.
func (f *listingForm) wellFormed(code []ram.Slot) bool {
	open := make([]uint16, 0, 16)
	for line, s := range code {
		op := f.Ops[s.Instruction]
		if op >= ram.Goto && int(s.Target) >= len(code) || (op == ram.If || op == ram.For) && int(s.Target) <= line {
			return false
		}
		switch {
		case op == ram.For:
			open = append(open, uint16(line))
		case op == ram.EndFor && f.nested && (len(open) == 0 || open[len(open)-1] != s.Target):
			return false
		case op == ram.EndFor && f.nested:
			open = open[:len(open)-1]
		}
	}
	return len(code) > 0 && len(code) <= ram.MaxLines
}

func (f *listingForm) describe(before []ram.Slot, e alphabet.Edit) Edit {
	line := func(code []ram.Slot, at uint16) string {
		return fmt.Sprintf("%d. %s", at, f.Program.Format(f.Instruction(code[at])))
	}
	switch after := f.apply(before, e); e.Op {
	case alphabet.Insert, alphabet.Enclose:
		return Edit{Kind: Insert, New: line(after, e.At)}
	case alphabet.Remove, alphabet.Unloop:
		return Edit{Kind: Delete, Old: line(before, e.At)}
	case alphabet.Shift, alphabet.Exchange:
		return Edit{Kind: Move, Old: line(before, e.At), New: line(after, e.To)}
	case alphabet.Renumber:
		return Edit{Kind: Replace, Old: fmt.Sprintf("each target from %d on", e.At), New: fmt.Sprintf("target%+d", int16(e.To))}
	default:
		return Edit{Kind: Replace, Old: line(before, e.At), New: line(after, e.At)}
	}
}

// listingRunner writes each candidate into the code that its machines share.
type listingRunner struct {
	form     *listingForm
	editor   alphabet.Editor
	code     []ram.Slot
	shared   []ram.Slot // code, then ends: a machine's code cannot change length
	machines machines
}

func (f *listingForm) newRunner() runner[[]ram.Slot, alphabet.Edit] {
	return &listingRunner{form: f, editor: alphabet.Editor{Alphabet: f.Alphabet}}
}

func (r *listingRunner) load(code []ram.Slot, e *alphabet.Edit) (bool, int64) {
	work := int64(10 + 2*len(code))
	if e == nil {
		r.code = append(r.code[:0], code...)
	} else {
		r.code = r.editor.Apply(r.code, code, *e)
		if !r.form.wellFormed(r.code) {
			return false, work
		}
	}
	if len(r.code) >= len(r.shared) {
		r.shared = make([]ram.Slot, len(r.code)+16)
		r.machines = machines{}
	}
	r.shared[copy(r.shared, r.code)] = ram.Slot{Instruction: alphabet.End}
	return true, work
}

func (r *listingRunner) start(example int) (*ram.Machine, int64) {
	m := r.machines.on(r.form.examples, example, func() *ram.Machine { return ram.NewSearchMachine(r.form.Program, r.shared) })
	m.Restart()
	return m, 15
}

func (r *listingRunner) lines() int { return len(r.code) }

func (r *listingRunner) instruction(line int) *ram.Instruction {
	return &r.form.Program.Lines[r.code[line].Instruction]
}
