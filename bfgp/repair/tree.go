package repair

import (
	"context"
	"hash/fnv"
	"math"
	"slices"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/suite"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Tree fills the holes of a pseudo-code program and mends it, so that it solves
// the examples. It keeps names and comments, and does not change t. An error is
// a tree that is not well formed, or an example that cannot be run.
func Tree(ctx context.Context, t *pseudo.Tree, examples []*pointers.Instance, o Options) (Result, error) {
	given, err := t.Lower()
	if err != nil {
		return Result{}, err
	}
	if err := admit(given, examples, &o); err != nil {
		return Result{}, err
	}
	f := newTreeForm(t, o)
	closed, err := f.tree(f.close(f.root)).Lower()
	if err != nil {
		return Result{}, err
	}
	f.examples, err = arrange(ctx, closed, examples)
	if err != nil {
		return Result{}, err
	}
	if size := len(f.lines) - 1; size > MaxLines && slices.ContainsFunc(f.examples, func(e example) bool { return !e.solved }) {
		return Result{}, tooLong(size, "statements")
	}
	f.goalPrice = goalPrice(given, f.examples[0].suite, o)
	if f.examples[0].suite.OrderMatters() {
		f.orderPrice = listOrderBits
	}
	f.patterns = alphabet.Patterns(f.examples[0].suite.Instances())
	r, err := f.mend(ctx, f.examples, o, Stats{})
	if err != nil || r.Stop != Repaired {
		return r, err
	}
	r.measureGrowth(ctx, f.examples[0].suite)
	if !r.Explosive {
		return r, nil
	}
	return tame(ctx, r, f.examples, o, f.mend)
}

// mend searches for edits to the given tree, and counts on from the work that is spent.
func (f *treeForm) mend(ctx context.Context, examples []example, o Options, spent Stats) (r Result, err error) {
	f.examples = examples
	found := newEngine(f, examples, o, spent).search(ctx, f.root)
	if found.stop == Repaired {
		found = f.trim(ctx, found)
	}
	r = Result{Solved: found.passed == len(examples), Passed: found.passed, Stop: found.stop, Stats: found.stats, domain: examples[0].Domain}
	body := found.drafts[len(found.edits)]
	if r.Passed > 0 || len(found.edits) > 0 {
		body = f.close(body) // as it was judged
		r.Edits = f.describe(found, body)
	}
	if r.Stop == AlreadyRight && f.holes {
		r.Stop = Repaired
	}
	r.Tree = (*pseudo.Tree)(f.withBody(body).Clone())
	f.restore(r.Tree)
	r.Program, err = r.Tree.Lower()
	return r, err
}

// restore gives statements their own Lines again, and passes the comments above
// each that is gone to the next that remains.
func (f *treeForm) restore(t *pseudo.Tree) {
	remaining, heir := statementsOf(t), &t.Closing
	for _, given := range slices.Backward(statementsOf(f.tree(f.root))) {
		if i := slices.IndexFunc(remaining, func(s *syntax.Stmt) bool { return s.Line == given.Line }); i >= 0 {
			heir = &remaining[i].Comments
		} else {
			*heir = slices.Concat(given.Comments, *heir)
		}
	}
	for _, s := range remaining {
		s.Line = f.lines[s.Line]
	}
}

// splice puts statements in the place of one, which may be among them.
type splice struct {
	old  *syntax.Stmt
	with syntax.Block
}

// treeEdit is one splice or, for a move, two. Drafts share the statements that
// they have in common, so no statement is ever changed in place.
type treeEdit struct {
	kind    Kind
	splices [2]splice
	subject *syntax.Stmt // what was written, or moved
}

// treeForm edits the body of a tree.
type treeForm struct {
	*vocabulary
	root             syntax.Block
	lines            []int // the given Line of each statement, whose own is its number here, from 1
	closing          []string
	examples         []example
	holes, holesOnly bool
}

func newTreeForm(given *pseudo.Tree, o Options) *treeForm {
	t := (*syntax.Tree)(given).Clone()
	if len(t.Body) == 0 && !o.HolesOnly {
		t.Body = syntax.Block{{Op: syntax.Hole}}
	}
	f := &treeForm{root: t.Body, closing: t.Closing, holesOnly: o.HolesOnly, lines: []int{0}}
	for s := range t.Body.Each {
		s.Line, f.lines = len(f.lines), append(f.lines, s.Line)
	}
	for at := range t.Body.Walk() {
		f.holes = f.holes || at.HasHole()
	}
	f.vocabulary = newVocabulary(t)
	return f
}

// goalPrice is the price of reading the goal in an edit to p.
func goalPrice(p *ram.Program, examples *suite.Suite, o Options) float64 {
	switch {
	case p.ReadsGoal():
		return goalBits
	case o.GoalBlind, examples.GoalCanBeCopied(): // to begin reading the answer is a way round the problem
		return math.Inf(1)
	}
	return firstGoalBits
}

func (f *treeForm) withBody(body syntax.Block) *syntax.Tree {
	return &syntax.Tree{Domain: f.domain, Vars: f.vars, Body: body, Closing: f.closing}
}

func (f *treeForm) tree(body syntax.Block) *pseudo.Tree { return (*pseudo.Tree)(f.withBody(body)) }

// statementsOf lists the statements of a tree in the order of its text.
func statementsOf(t *pseudo.Tree) []*syntax.Stmt { return slices.Collect(t.Body.Each) }

func (f *treeForm) chunk() int { return treeChunk }

func (f *treeForm) offerWork(lines int) int64 { return offerWorkPerLine * int64(lines) }

func (f *treeForm) identity(body syntax.Block) uint64 {
	h := fnv.New64()
	h.Write([]byte(f.tree(body).String()))
	return h.Sum64()
}

func (f *treeForm) apply(body syntax.Block, e treeEdit) syntax.Block {
	for _, s := range e.splices {
		if s.old != nil {
			body, _ = body.Replace(s.old, s.with)
		}
	}
	return body
}

// changed returns a shallow copy with a change made to it.
func changed[T any](node *T, change func(*T)) *T {
	c := *node
	change(&c)
	return &c
}

// describe lists the edits. A hole within a statement counts once, however it
// came by what it holds in the end.
func (f *treeForm) describe(s found[syntax.Block, treeEdit], closed syntax.Block) (edits []Edit) {
	t, final := f.withBody(closed), statementsOf(f.tree(closed))
	var holed *syntax.Stmt
	filled := map[int]bool{} // by line
	for at := range f.root.Walk() {
		if !at.HasHole() || at.Stmt == holed {
			continue
		}
		holed = at.Stmt
		if i := slices.IndexFunc(final, func(s *syntax.Stmt) bool { return s.Line == holed.Line }); i < 0 {
			edits = append(edits, Edit{Kind: Delete, Old: printer.Stmt(t, holed)})
		} else if holed.Op != syntax.Hole {
			edits = append(edits, Edit{Kind: Fill, Old: printer.Stmt(t, holed), New: printer.Stmt(t, final[i])})
			filled[holed.Line] = true
		}
	}
	for _, o := range s.edits {
		edit, old := Edit{Kind: o.edit.kind}, o.edit.splices[0].old
		if o.edit.subject != nil {
			edit.New = printer.Stmt(t, o.edit.subject)
		}
		if edit.Kind == Replace || edit.Kind == Delete {
			edit.Old = printer.Stmt(t, old)
		}
		listed := edit.Kind == Replace && filled[old.Line] && o.edit.subject.Line == old.Line
		if !listed && (!o.fill || old.Op == syntax.Hole) {
			edits = append(edits, edit)
		}
	}
	return edits
}

// treeRunner lowers each candidate, and runs it on machines that keep their instances.
type treeRunner struct {
	form     *treeForm
	program  *ram.Program
	machines machines
}

func (f *treeForm) newRunner() runner[syntax.Block, treeEdit] {
	return &treeRunner{form: f}
}

func (r *treeRunner) load(body syntax.Block, e *treeEdit) (bool, int64) {
	if e != nil {
		body = r.form.apply(body, *e)
	}
	p, err := r.form.tree(r.form.close(body)).Lower()
	if err != nil {
		return false, refusedLines * lowerWork
	}
	r.program = p
	return true, lowerWork * int64(len(p.Lines))
}

func (r *treeRunner) start(example int) (*ram.Machine, int64) {
	// A machine loads with no program, as the suite's have: Reprogram copes with marks that are too large.
	bare := func() *ram.Machine { return ram.NewMachine(&ram.Program{Domain: r.form.examples[example].Domain}) }
	m := r.machines.on(r.form.examples, example, bare)
	m.Reprogram(r.program)
	return m, compileWork * int64(r.lines())
}

func (r *treeRunner) lines() int { return len(r.program.Lines) }

func (r *treeRunner) instruction(line int) *ram.Instruction { return &r.program.Lines[line] }
