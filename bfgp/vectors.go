package bfgp

import (
	"context"
	"errors"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/domains/vectors"
	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/lists"
	"bfgp/pointers"
	"bfgp/ram"
)

const (
	// gotoWeight favours for loops, which suit lists and read better.
	gotoWeight = 4
	// gotoLength is the longest input on which gotos are tried. One that counts
	// for ever is run for a number of steps that is cubic in the length.
	gotoLength = 32
)

// FromExamples is Synthesize for examples of a function on lists: a search in
// stages, by turns with a goal-blind line search that shares its effort among the kits of their domain.
func FromExamples(ctx context.Context, x *vectors.Examples, o Options) (Result, error) {
	if o.Method > Search || o.Model != nil {
		return Result{}, errors.New("examples of lists are learned by the search method alone, with no model")
	}
	if err := x.CheckInstructive(); err != nil {
		return Result{}, err
	}
	var begun *ram.Program
	if o.Start != nil {
		begun = o.Start.Program
	}
	form := lists.FormToLearn(x, begun)
	tasks := x.Tasks(form)
	o.Method, o.GoalBlind = Search, true
	if !o.pinned() {
		o.lists = x
	}
	if o.Dialect == 0 && o.Start == nil && x.Longest() > gotoLength {
		o.Dialect = search.Structured
	}
	for _, kit := range lists.Kits(form) {
		o.parts = append(o.parts, partOf(tasks.Domain, kit))
	}
	r, err := Synthesize(ctx, tasks, o)
	if err == nil && r.Status == Solved && !r.ownForm {
		if err := lists.CheckForm(x, r.Program, form); err != nil {
			return Result{}, err
		}
	}
	return r, err
}

func partOf(d *pointers.Domain, kit lists.Kit) part {
	p, needed := part{weight: kit.Weight}, 1
	for i, s := range d.Schemas {
		if slices.Contains(kit.Actions, s.Name) {
			needed = max(needed, s.Arity)
		} else {
			p.without.Schemas |= 1 << i
		}
	}
	for i, f := range d.Functions {
		if !slices.Contains(kit.Tests, f.Name) {
			p.without.Functions |= 1 << i
		}
	}
	p.extraPointers = kit.Pointers - needed
	return p
}

// part is a share of a domain that the portfolio searches on its own.
type part struct {
	without       alphabet.Omission
	extraPointers int
	weight        int64
}

// divide gives each part its own copy of the likeliest family of each dialect.
func divide(families []*family, parts []part) (divided []*family) {
	for _, whole := range slices.CompactFunc(families, func(a, b *family) bool { return a.config.Dialect == b.config.Dialect }) {
		for _, p := range parts {
			f := &family{config: whole.config, weight: p.weight}
			f.config.Without = p.without
			f.config.ExtraPointers += p.extraPointers
			if f.config.Dialect == search.Goto {
				f.weight *= gotoWeight
			}
			divided = append(divided, f)
		}
	}
	return divided
}

// FormOf says where a finished program leaves its answer to the examples.
func FormOf(x *vectors.Examples, p *ram.Program) (vectors.Form, error) { return lists.FormOf(x, p) }
