package repair

import (
	"cmp"
	"math"
	"slices"

	"bfgp/bfgp/search"
	"bfgp/pointers"
	"bfgp/ram"
)

// The alphabet starts with the instructions that need no domain.
const (
	endID  uint16 = iota
	gotoID        // plus a ram.Flags
	ifID   = gotoID + 4
	forID  = ifID + 4 // then for and endfor, up and down, of each pointer
)

// mostChoices bounds the instructions that edits write, since each example's
// machine compiles them all. The likeliest are kept.
const mostChoices = 4000

// alphabet numbers the instructions of a repair, jumps without their targets,
// and prices them by how like the given program they are.
type alphabet struct {
	program *ram.Program // one line for each instruction
	ops     []ram.Op
	choices []choice   // the plain instructions, cheapest first
	loops   []choice   // the fors
	flags   [4]float64 // the price of each condition of a jump
	similar [][]choice // by instruction, filled in on demand
	gotos   bool       // the given program has gotos
	blocks  bool       // it has fors or ifs
}

type choice struct {
	id    uint16
	price float64
}

func newAlphabet(p *ram.Program, examples []example) *alphabet {
	a := &alphabet{program: &ram.Program{Domain: p.Domain, Pointers: withSpares(p)}}
	a.add(ram.Instruction{Op: ram.End})
	for _, op := range []ram.Op{ram.Goto, ram.If} {
		for when := range ram.Never + 1 {
			a.add(ram.Instruction{Op: op, When: when})
		}
	}
	for i := range a.program.Pointers {
		for _, down := range []bool{false, true} {
			in := ram.Instruction{Op: ram.For, Down: down, A: ram.At(pointers.Var(i))}
			a.loops = append(a.loops, choice{a.add(in), float64(truth(down)) + strangeness(p, in)})
			in.Op = ram.EndFor
			a.add(in)
		}
	}
	a.flags = [...]float64{ram.Zero: 1, ram.Positive: 2, ram.Negative: 2.5, ram.Never: 3}
	for _, in := range p.Lines {
		a.gotos, a.blocks = a.gotos || in.Op == ram.Goto, a.blocks || in.Op > ram.Goto
	}
	a.choose(p, a.candidates(p, examples))
	return a
}

// withSpares adds the domain's default pointers, and one more of each type: the
// line that was lost may be the only one that used a pointer.
func withSpares(p *ram.Program) []ram.Pointer {
	ptrs := slices.Clone(p.Pointers)
	for _, ptr := range search.Pointers(p.Domain, 1) {
		if !slices.Contains(ptrs, ptr) && len(ptrs) < ram.MaxPointers {
			ptrs = append(ptrs, ptr)
		}
	}
	return ptrs
}

// candidates lists the plain instructions: the program's own, those one argument
// away from them, and the search's repertoire unless that is too large.
func (a *alphabet) candidates(p *ram.Program, examples []example) []ram.Instruction {
	instances := make([]*pointers.Instance, len(examples))
	for i, e := range examples {
		instances[i] = e.Instance
	}
	all, _ := search.Repertoire(instances, a.program.Pointers, search.Vocabulary{Wide: true, Goal: p.ReadsGoal()})
	all = append(all, ram.Instruction{Op: ram.End})
	for _, in := range p.Lines {
		if in.Jumps() || isHole(in) {
			continue
		}
		all = append(all, in)
		for i := range len(in.A.Args) + len(in.B.Args) {
			for ptr := range a.program.Pointers {
				other := in
				args := slices.Concat(in.A.Args, in.B.Args)
				args[i] = pointers.Var(ptr)
				other.A.Args, other.B.Args = args[:len(in.A.Args)], args[len(in.A.Args):]
				if (&ram.Program{Domain: p.Domain, Pointers: a.program.Pointers, Lines: []ram.Instruction{other}}).Check() == nil {
					all = append(all, other)
				}
			}
		}
	}
	return all
}

func (a *alphabet) choose(p *ram.Program, candidates []ram.Instruction) {
	type priced struct {
		ram.Instruction
		price float64
	}
	var all []priced
	seen := map[string]bool{}
	for _, in := range candidates {
		if text := a.program.Format(in); !seen[text] {
			seen[text] = true
			all = append(all, priced{in, strangeness(p, in)})
		}
	}
	slices.SortStableFunc(all, func(x, y priced) int { return cmp.Compare(x.price, y.price) })
	all = all[:min(len(all), mostChoices)]
	var total float64
	for _, c := range all {
		total += math.Exp2(-c.price)
	}
	for _, c := range all {
		a.choices = append(a.choices, choice{a.add(c.Instruction), c.price + math.Log2(total)})
	}
}

// strangeness is how unlikely the author of p is to have meant an instruction.
func strangeness(p *ram.Program, in ram.Instruction) float64 {
	price := [ram.EndFor + 1]float64{ram.End: 4, ram.Dec: 0.5, ram.Clear: 2, ram.Set: 1, ram.Cmp: 2, ram.Test: 2}[in.Op]
	args := slices.Concat(in.A.Args, in.B.Args)
	for i, t := range args {
		if slices.Contains(args[:i], t) {
			price += 3
		} else if int(t) >= len(p.Pointers) {
			price += 4
		}
	}
	return price
}

func (a *alphabet) add(in ram.Instruction) uint16 {
	a.program.Lines, a.ops, a.similar = append(a.program.Lines, in), append(a.ops, in.Op), append(a.similar, nil)
	return uint16(len(a.ops) - 1)
}

// replacements prices the plain instructions in the place of one, cheapest first.
func (a *alphabet) replacements(id uint16) []choice {
	if a.similar[id] != nil {
		return a.similar[id]
	}
	old := a.program.Lines[id]
	var list []choice
	for _, c := range a.choices {
		in := a.program.Lines[c.id]
		was, is := slices.Concat(old.A.Args, old.B.Args), slices.Concat(in.A.Args, in.B.Args)
		sameName := in.Op == old.Op && in.A.Func == old.A.Func && in.A.Schema == old.A.Schema
		if sameName || len(is) > 0 && sameTerms(was, is) {
			c.price = max(c.price-2.5, c.price/3)
		}
		if !in.Equal(old) {
			list = append(list, c)
		}
	}
	slices.SortStableFunc(list, func(x, y choice) int { return cmp.Compare(x.price, y.price) })
	a.similar[id] = list
	return list
}

func (a *alphabet) encode(p *ram.Program) []ram.Slot {
	code := make([]ram.Slot, len(p.Lines))
	for line, in := range p.Lines {
		code[line].Target, in.Target = uint16(in.Target), 0
		if id := slices.IndexFunc(a.program.Lines, in.Equal); id >= 0 {
			code[line].Instruction = uint16(id)
		} else {
			code[line].Instruction = a.add(in)
		}
	}
	return code
}

func (a *alphabet) instruction(s ram.Slot) ram.Instruction {
	in := a.program.Lines[s.Instruction]
	in.Target = int(s.Target)
	return in
}

func (a *alphabet) decode(code []ram.Slot) *ram.Program {
	p := &ram.Program{Domain: a.program.Domain, Pointers: a.program.Pointers}
	for _, s := range code {
		p.Lines = append(p.Lines, a.instruction(s))
	}
	return p
}

func truth(b bool) int {
	if b {
		return 1
	}
	return 0
}
