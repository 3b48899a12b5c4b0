package repair

import (
	"cmp"
	"math"
	"slices"

	"bfgp/internal/program/alphabet"
	"bfgp/pointers"
	"bfgp/ram"
)

// priceList is the alphabet of a repair, priced by how like the given program each instruction is.
type priceList struct {
	*alphabet.Alphabet
	choices []choice            // the plain instructions, cheapest first
	loops   []choice            // the fors
	similar map[uint16][]choice // by instruction, filled in on demand
	gotos   bool                // the given program has gotos
	blocks  bool                // it has fors or ifs
}

type choice struct {
	id    uint16
	price float64
}

func newPriceList(p *ram.Program, examples []example) *priceList {
	a := &priceList{Alphabet: alphabet.New(p.Domain, withSpares(p)), similar: map[uint16][]choice{}}
	for i := range a.Program.Pointers {
		for _, down := range []bool{false, true} {
			id := alphabet.For(pointers.Var(i), down)
			a.loops = append(a.loops, choice{id, downLoopBits*float64(truth(down)) + strangeness(p, a.Program.Lines[id])})
		}
	}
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
	for _, ptr := range alphabet.Pointers(p.Domain, 1) {
		if !slices.Contains(ptrs, ptr) && len(ptrs) < ram.MaxPointers {
			ptrs = append(ptrs, ptr)
		}
	}
	return ptrs
}

// candidates lists the plain instructions: the program's own, those one argument
// away from them, and the search's repertoire unless that is too large.
func (a *priceList) candidates(p *ram.Program, examples []example) []ram.Instruction {
	words := alphabet.Vocabulary{Wide: true, Goal: p.ReadsGoal(), Patterns: p.ReadsGoal()}
	all, _ := alphabet.Repertoire(examples[0].suite.Instances(), a.Program.Pointers, words)
	all = append(all, ram.Instruction{Op: ram.End})
	for _, in := range p.Lines {
		if in.Jumps() || isHole(in) {
			continue
		}
		all = append(all, in)
		for i := range len(in.A.Args) + len(in.B.Args) {
			for ptr := range a.Program.Pointers {
				other := in
				args := slices.Concat(in.A.Args, in.B.Args)
				args[i] = pointers.Var(ptr)
				other.A.Args, other.B.Args = args[:len(in.A.Args)], args[len(in.A.Args):]
				if (&ram.Program{Domain: p.Domain, Pointers: a.Program.Pointers, Lines: []ram.Instruction{other}}).Check() == nil {
					all = append(all, other)
				}
			}
		}
	}
	return all
}

func (a *priceList) choose(p *ram.Program, candidates []ram.Instruction) {
	type priced struct {
		ram.Instruction
		price float64
	}
	var all []priced
	seen := map[string]bool{}
	for _, in := range candidates {
		if text := a.Program.Format(in); !seen[text] {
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
		a.choices = append(a.choices, choice{a.Add(c.Instruction), c.price + math.Log2(total)})
	}
}

// strangeness is how unlikely the author of p is to have meant an instruction.
func strangeness(p *ram.Program, in ram.Instruction) float64 {
	price := operationBits[in.Op]
	args := slices.Concat(in.A.Args, in.B.Args)
	for i, t := range args {
		if slices.Contains(args[:i], t) {
			price += repeatedArgumentBits
		} else if int(t) >= len(p.Pointers) {
			price += sparePointerBits
		}
	}
	return price
}

// replacements prices the plain instructions in the place of one, cheapest first.
func (a *priceList) replacements(id uint16) []choice {
	if a.similar[id] != nil {
		return a.similar[id]
	}
	old := a.Program.Lines[id]
	var list []choice
	for _, c := range a.choices {
		in := a.Program.Lines[c.id]
		was, is := slices.Concat(old.A.Args, old.B.Args), slices.Concat(in.A.Args, in.B.Args)
		sameName := in.Op == old.Op && sameSubject(in.A, old.A)
		if sameName || len(is) > 0 && sameTerms(was, is) {
			c.price = max(c.price+similarBits, c.price/similarShare)
		}
		if !in.Equal(old) {
			list = append(list, c)
		}
	}
	slices.SortStableFunc(list, func(x, y choice) int { return cmp.Compare(x.price, y.price) })
	a.similar[id] = list
	return list
}

func truth(b bool) int {
	if b {
		return 1
	}
	return 0
}
