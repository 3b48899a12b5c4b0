package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// vandal damages one program.
type vandal struct {
	rng        *rand.Rand
	text       string
	program    *ram.Program
	tree       *pseudo.Tree // nil for a listing
	examples   []*pointers.Instance
	repertoire []ram.Instruction
}

func newVandal(ctx context.Context, p patient, rng *rand.Rand) (*vandal, error) {
	tasks, err := translator.Open(p.train...)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(p.file)
	if err != nil {
		return nil, err
	}
	v := &vandal{rng: rng, text: string(text)}
	if v.program, v.tree, err = pseudo.Load(tasks.Domain, p.file, v.text); err != nil {
		return nil, err
	}
	if v.examples, err = tasks.LoadAll(ctx); err != nil {
		return nil, err
	}
	if !v.solves(ctx, v.program) {
		return nil, fmt.Errorf("%s is wrong before any damage", p.file)
	}
	if v.tree == nil {
		v.repertoire, err = alphabet.Repertoire(v.examples, v.program.Pointers, search.Vocabulary{})
	}
	return v, err
}

func (v *vandal) solves(ctx context.Context, p *ram.Program) bool {
	const steps = 1 << 26
	m := ram.NewMachine(p)
	return !slices.ContainsFunc(v.examples, func(in *pointers.Instance) bool {
		return m.Load(in) != nil || m.Run(ctx, steps) != ram.Solved
	})
}

// strike returns a well-formed program that is wrong after each of its faults.
func (v *vandal) strike(ctx context.Context, faults int) (string, error) {
	p, tree, text := v.program, v.tree, v.program.String()
	for made := 0; made < faults; {
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		damaged, damagedTree, ok := v.damage(p, tree)
		if ok && damaged.String() != text && !v.solves(ctx, damaged) {
			p, tree, text, made = damaged, damagedTree, damaged.String(), made+1
		}
	}
	if tree != nil {
		return tree.String(), nil
	}
	return text, nil
}

// damage makes one fault in a copy, and reports whether that is well formed.
func (v *vandal) damage(p *ram.Program, tree *pseudo.Tree) (*ram.Program, *pseudo.Tree, bool) {
	if tree == nil {
		p = &ram.Program{Domain: p.Domain, Pointers: p.Pointers, Lines: slices.Clone(p.Lines)}
		damageListing(v.rng, p, v.repertoire)
		return p, nil, len(p.Lines) > 1 && p.Check() == nil
	}
	tree = (*pseudo.Tree)((*syntax.Tree)(tree).Clone())
	done := damageTree(v.rng, tree)
	p, err := tree.Lower()
	return p, tree, done && err == nil
}

// Damage shares no code with the edits that repair tries, so that neither can
// inherit a blind spot from the other. A damaged program may not be well formed.

func pick[T any](rng *rand.Rand, items []T) T { return items[rng.IntN(len(items))] }

// damageListing replaces, inserts, deletes or swaps a line. A for and its endfor
// go together.
func damageListing(rng *rand.Rand, p *ram.Program, repertoire []ram.Instruction) {
	at := rng.IntN(len(p.Lines) - 1) // the final end stays
	in := pick(rng, repertoire)
	if rng.IntN(3) == 0 {
		in = ram.Instruction{Op: ram.Goto, When: ram.Flags(rng.IntN(4)), Target: rng.IntN(len(p.Lines))}
	}
	old := p.Lines[at]
	switch kind, loops := rng.IntN(4), old.Op >= ram.For; {
	case kind == 0 && loops:
		a, down := ram.At(pointers.Var(rng.IntN(len(p.Pointers)))), rng.IntN(2) == 0
		for _, line := range []int{at, old.Target} {
			p.Lines[line].A, p.Lines[line].Down = a, down
		}
	case kind == 0:
		p.Lines[at] = in
	case kind == 1:
		p.Lines = slices.Insert(p.Lines, at, in)
		retarget(p, at, 1)
	case kind == 2 && loops:
		deleteLine(p, max(at, old.Target))
		deleteLine(p, min(at, old.Target))
	case kind == 2:
		deleteLine(p, at)
	default:
		other := min(at+1, len(p.Lines)-2)
		if rng.IntN(2) == 0 {
			other = rng.IntN(len(p.Lines) - 1)
		}
		p.Lines[at], p.Lines[other] = p.Lines[other], old
		for _, line := range []int{at, other} {
			if in := p.Lines[line]; in.Op >= ram.For {
				p.Lines[in.Target].Target = line
			}
		}
	}
}

func deleteLine(p *ram.Program, at int) {
	p.Lines = slices.Delete(p.Lines, at, at+1)
	retarget(p, at+1, -1)
}

func retarget(p *ram.Program, from, by int) {
	for line, in := range p.Lines {
		if in.Jumps() && in.Target >= from {
			p.Lines[line].Target += by
		}
	}
}

// damageTree makes one slip in a statement or a condition, or none if the kind
// drawn does not fit the place drawn.
func damageTree(rng *rand.Rand, t *pseudo.Tree) (done bool) {
	at := pick(rng, slices.Collect(t.Body.Walk()))
	if at.Cond != nil {
		return damageCond(rng, t, at)
	}
	s, block := at.Stmt, at.Block
	switch kind := rng.IntN(6); {
	case kind == 0 && len(s.Body) == 0:
		*block = slices.Delete(*block, at.Index, at.Index+1)
	case kind == 1 && at.Index > 0:
		(*block)[at.Index-1], (*block)[at.Index] = s, (*block)[at.Index-1]
	case kind == 2:
		*block = slices.Insert(*block, at.Index, &syntax.Stmt{Op: syntax.Act, A: randomCall(rng, t, at.Scope, ram.Can)})
	case kind == 3 && s.Op == syntax.Act:
		s.A = randomCall(rng, t, at.Scope, ram.Can)
	case kind == 3 && s.Op == syntax.For:
		b := &s.Binders[rng.IntN(len(s.Binders))]
		b.Down = !b.Down
	case kind == 3 && s.Op == syntax.While && s.Cond != nil:
		s.Op = syntax.If
	case kind >= 4:
		return damageTerms(rng, at)
	default:
		return false
	}
	return true
}

func damageCond(rng *rand.Rand, t *pseudo.Tree, at syntax.Site) bool {
	switch c, kind := at.Cond, rng.IntN(4); {
	case kind == 0 && c.Op == syntax.And && len(c.Subs) > 1:
		i := rng.IntN(len(c.Subs))
		c.Subs = slices.Delete(c.Subs, i, i+1)
	case kind == 1 && c.Op == syntax.And:
		c.Subs = append(c.Subs, syntax.Is(randomCall(rng, t, at.Scope, ram.State)))
	case kind == 0 && c.Op != syntax.Some:
		*c = *syntax.Negate(c.Clone())
	case kind == 1 && c.Op == syntax.Holds:
		c.A = randomCall(rng, t, at.Scope, ram.State)
	default:
		return damageTerms(rng, at)
	}
	return true
}

// damageTerms changes one argument, or swaps two.
func damageTerms(rng *rand.Rand, at syntax.Site) bool {
	terms := slices.Collect(at.Terms())
	if len(terms) == 0 || len(at.Scope) == 0 {
		return false
	}
	a, b := pick(rng, terms), pick(rng, terms)
	old := *a
	if rng.IntN(2) == 0 {
		*a, *b = *b, *a
	} else {
		*a = pick(rng, at.Scope)
	}
	return *a != old
}

// randomCall is an action (view Can) or an atom, on variables of the right types where there are any.
func randomCall(rng *rand.Rand, t *pseudo.Tree, scope []pointers.Term, view ram.View) ram.Operand {
	d := t.Domain
	o := ram.Call(pointers.SchemaID(rng.IntN(len(d.Schemas))))
	params := d.Schemas[o.Schema].Params()
	if view != ram.Can {
		o = ram.Read(view, pointers.FuncID(rng.IntN(len(d.Functions))))
		params = d.Functions[o.Func].Params
	}
	for _, of := range params {
		if fit := slices.DeleteFunc(slices.Clone(scope), func(v pointers.Term) bool { return !d.IsA(t.Vars[v].Type, of) }); len(fit) > 0 {
			o.Args = append(o.Args, pick(rng, fit))
		}
	}
	return o
}
