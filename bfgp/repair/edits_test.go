package repair

import (
	"flag"
	"math"
	"slices"
	"testing"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/syntax"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

func everyEdit[D, E any](f form[D, E], d D, lines int) []offer[E] {
	b := &blame{lines: slices.Repeat([]lineTrace{{probed: true, failing: 1}}, lines+1), failing: 1}
	m := menu[E]{low: math.Inf(-1), high: math.MaxFloat64}
	f.edits(d, b, &m)
	f.compounds(d, &m)
	return m.offers
}

// The runner's shortcuts, such as one code shared by all machines, must agree
// with checking and running each edited program afresh.
func TestLineEditsAgainstPlainRuns(t *testing.T) {
	instances := generate("gripper", 2)
	for seed := range 30 {
		p := random.New(instances[0].Domain, seed).Listing(2 + seed%6)
		f := newListingForm(p, testkit.Must(arrange(t.Context(), p, instances)))
		code, r := f.Encode(p), f.newRunner()
		for i, o := range everyEdit(f, code, len(code)) {
			if ok, _ := r.load(code, &o.edit); !ok || o.edit.Op <= alphabet.Insert && i%7 != 0 {
				continue
			}
			edited := f.Decode(f.apply(code, o.edit))
			if err := edited.Check(); err != nil {
				t.Fatalf("%+v of\n%sgives\n%s%v", o.edit, p, edited, err)
			}
			f.describe(code, o.edit)
			plain := ram.NewMachine(edited)
			if err := plain.Load(instances[0]); err != nil {
				t.Fatal(err)
			}
			m, _ := r.start(0)
			if got, want := ending(m), ending(plain); got != want {
				t.Fatalf("got %+v, want %+v from\n%s", got, want, edited)
			}
		}
	}
}

func ending(m *ram.Machine) outcome {
	status := m.Resume(500)
	if status == ram.Infinite || status == ram.OutOfBudget {
		return outcome{} // a search machine can tell sooner that a run is endless
	}
	return outcome{status: status, unmet: m.Unmet(), actions: m.Actions(), steps: m.Steps()}
}

func TestBandsPartitionTheEdits(t *testing.T) {
	instances := generate("gripper", 2)
	p := testkit.Must(ram.Parse(instances[0].Domain, "", shuttle))
	f := newListingForm(p, testkit.Must(arrange(t.Context(), p, instances)))
	code := f.Encode(p)
	b := &blame{lines: slices.Repeat([]lineTrace{{probed: true, failing: 1}}, len(code)+1), failing: 1}
	listed := 0
	for i := range bands[1:] {
		m := menu[alphabet.Edit]{low: bands[i], high: bands[i+1]}
		f.edits(code, b, &m)
		listed += len(m.offers)
	}
	if all := len(everyEdit(f, code, len(code))); listed != all {
		t.Errorf("the bands hold %d edits of %d", listed, all)
	}
}

// Drafts share statements, so an edit that changed one in place would corrupt the search.
func TestTreeEditsLeaveTheirDraftAlone(t *testing.T) {
	for seed := range 40 {
		d := generate([]string{"gripper", "select"}[seed%2], 2)[0].Domain
		roll := random.New(d, seed)
		tree := roll.Tree()
		punch(roll, tree)
		f := newTreeForm(tree, Options{})
		before, size := f.tree(f.root).String(), len(statementsOf(tree))
		offers := everyEdit(f, f.root, len(testkit.Must(f.tree(f.close(f.root)).Lower()).Lines))
		for i, o := range offers {
			if o.edit.kind != Move && i%(1+len(offers)/100) != 0 {
				continue
			}
			edited := f.apply(f.root, o.edit)
			if o.edit.kind == Move && len(statementsOf(f.tree(edited))) != size {
				t.Fatalf("a move in\n%sgives\n%s", before, f.tree(edited))
			}
			if p, err := f.tree(f.close(edited)).Lower(); err == nil && slices.ContainsFunc(p.Lines, isHole) {
				t.Fatalf("a hole stays open in\n%s", f.tree(f.close(edited)))
			}
		}
		if after := f.tree(f.root).String(); after != before {
			t.Fatalf("the draft\n%sbecame\n%s", before, after)
		}
	}
}

// punch makes holes of some statements, conditions and arguments.
func punch(roll *random.Inputs, t *pseudo.Tree) {
	for at := range t.Body.Walk() {
		o := &at.Stmt.A
		if at.Cond != nil {
			o = &at.Cond.A
		}
		switch {
		case !roll.OneIn(8):
		case len(o.Args) > 0 && roll.OneIn(2):
			o.Args = slices.Concat([]pointers.Term{syntax.HoleArg}, o.Args[1:])
		case at.Cond == nil && at.Stmt.Op == syntax.Act:
			*at.Stmt = syntax.Stmt{Op: syntax.Hole}
		case at.Cond != nil && at.Cond.Op == syntax.Holds:
			*at.Cond = syntax.Cond{Op: syntax.Unknown}
		}
	}
}

// Whatever an edit makes of procedures and methods, if it lowers then the user can read it back.
func TestEditsOfProceduresCanBeSpelled(t *testing.T) {
	d := generate("gripper", 2)[0].Domain
	tried, lowered := 0, 0
	for seed := range *drafts {
		roll := random.New(d, seed).WithProcedures()
		if seed%2 == 0 {
			roll = roll.WithMethods()
		}
		tree := roll.Tree()
		punchOwn(roll, tree)
		f := newTreeForm(tree, Options{})
		before := f.tree(f.root).String()
		offers := everyEdit(f, f.root, len(testkit.Must(f.tree(f.close(f.root)).Lower()).Lines))
		for range 30 {
			edit := offers[roll.IntN(len(offers))].edit
			edited := f.tree(f.close(f.apply(f.root, edit)))
			tried++
			if _, err := edited.Lower(); err != nil {
				continue
			}
			lowered++
			if _, err := pseudo.Parse(d, "edited", edited.String()); err != nil {
				t.Fatalf("seed %d: %v in\n%s", seed, err, edited)
			}
		}
		if after := f.tree(f.root).String(); after != before {
			t.Fatalf("the draft\n%sbecame\n%s", before, after)
		}
	}
	if lowered < tried*3/4 {
		t.Errorf("only %d of %d edits are well formed", lowered, tried)
	}
}

var drafts = flag.Int("drafts", 6, "random trees with procedures to edit")

// punchOwn makes holes of some numbers and arguments, outside the heads of methods.
func punchOwn(roll *random.Inputs, t *pseudo.Tree) {
	for at := range t.Body.Walk() {
		switch c := at.Cond; {
		case c == nil || roleIn(at.Stmt) == aHead || !roll.OneIn(8):
		case c.Op == syntax.Value && c.A.View != ram.Index:
			*c = syntax.Cond{Op: syntax.Unknown}
		case len(c.A.Args) > 0 && c.Op != syntax.Compare && c.A.View != ram.Register:
			c.A.Args = slices.Concat([]pointers.Term{syntax.HoleArg}, c.A.Args[1:])
		}
	}
}
