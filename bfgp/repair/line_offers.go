package repair

import (
	"math"

	"bfgp/internal/program/alphabet"
	"bfgp/ram"
)

// lineOffers offers the edits of one listing.
type lineOffers struct {
	*listingForm
	menu     *menu[alphabet.Edit]
	blame    *blame
	code     []ram.Slot
	prices   []float64 // of an edit at each line
	arrivals []int     // the gotos and ifs that point at each line
	far      float64   // the price of any one line, when nothing favours it
}

func (f *listingForm) edits(code []ram.Slot, b *blame, m *menu[alphabet.Edit]) {
	o := &lineOffers{listingForm: f, menu: m, blame: b, code: code, arrivals: make([]int, len(code)+1), far: math.Log2(float64(len(code)))}
	for line := range len(code) + 1 {
		o.prices = append(o.prices, b.price(line))
		if o.branches(line) {
			o.arrivals[code[line].Target]++
		}
	}
	for line := range code {
		o.replacing(line)
		o.inserting(line)
		o.moving(line)
		o.enclosing(line)
	}
	if o.op(len(code)-1) != ram.End {
		o.inserting(len(code))
	}
}

func (o *lineOffers) op(line int) ram.Op {
	if line < 0 || line >= len(o.code) {
		return ram.End
	}
	return o.Ops[o.code[line].Instruction]
}

func (o *lineOffers) branches(line int) bool { return o.op(line) == ram.Goto || o.op(line) == ram.If }

func (o *lineOffers) tests(line int) bool { return o.op(line) == ram.Test || o.op(line) == ram.Cmp }

func (o *lineOffers) setsFlags(line int) bool { return ram.Instruction{Op: o.op(line)}.SetsFlags() }

// misfit is the price of an instruction between two lines: a jump usually follows
// what sets its flags, and a test is for a jump.
func (o *lineOffers) misfit(before int, op ram.Op, after int) (price float64) {
	branch, sets := op == ram.Goto || op == ram.If, ram.Instruction{Op: op}.SetsFlags()
	if branch && !o.setsFlags(before) || o.tests(before) && !branch {
		price += misfitBits
	}
	if o.branches(after) && !sets || (op == ram.Test || op == ram.Cmp) && !o.branches(after) {
		price += misfitBits
	}
	return price
}

// relief is the discount for mending a misfit between two adjacent lines.
func (o *lineOffers) relief(before, after int) float64 {
	if o.branches(after) && !o.setsFlags(before) || o.tests(before) && !o.branches(after) {
		return mendsMisfitBits
	}
	return 0
}

func (o *lineOffers) replacing(line int) {
	at, old := uint16(line), o.code[line]
	price := o.prices[line] + min(o.relief(line-1, line), o.relief(line, line+1))
	switch op := o.op(line); {
	case op == ram.EndFor || op == ram.End && line == len(o.code)-1:
		return
	case op == ram.For:
		o.menu.add(price+removeLoopBits, alphabet.Edit{Op: alphabet.Unloop, At: at, To: old.Target})
		for _, c := range o.loops {
			if c.id != old.Instruction {
				o.menu.add(price+changeLoopBits+c.price, alphabet.Edit{Op: alphabet.Replace, At: at, Slot: ram.Slot{Instruction: c.id, Target: old.Target}})
			}
		}
		return
	}
	o.menu.add(price+removeLineBits, alphabet.Edit{Op: alphabet.Remove, At: at})
	for _, c := range o.replacements(old.Instruction) {
		if price+replaceLineBits+c.price > o.menu.high {
			break
		}
		o.menu.add(price+replaceLineBits+c.price+o.misfit(line-1, o.Ops[c.id], line+1), alphabet.Edit{Op: alphabet.Replace, At: at, Slot: ram.Slot{Instruction: c.id}})
	}
	o.jumps(line, len(o.code), price+replaceLineBits+jumpBits+o.misfit(line-1, ram.Goto, line+1), func(price float64, s ram.Slot) {
		if o.branches(line) && s.Target == old.Target {
			price -= o.far
		} else if o.branches(line) && (s.Instruction-alphabet.Goto)%4 == (old.Instruction-alphabet.Goto)%4 {
			price += sameFlagsBits
		}
		if s != old {
			o.menu.add(price, alphabet.Edit{Op: alphabet.Replace, At: at, Slot: s})
		}
	})
	if o.arrivals[line] > 0 && o.prices[line] < math.Inf(1) {
		o.menu.add(renumberBits, alphabet.Edit{Op: alphabet.Renumber, At: at, To: 1})
		o.menu.add(renumberBits, alphabet.Edit{Op: alphabet.Renumber, At: at, To: math.MaxUint16})
	}
}

// jumps yields the jumps that may stand on a line of a program of some length.
func (o *lineOffers) jumps(line, lines int, price float64, yield func(float64, ram.Slot)) {
	if price > o.menu.high+o.far {
		return
	}
	seen := o.blame.lines[min(line, len(o.code))].flags
	for target := range lines {
		if target == line || target == line+1 {
			continue
		}
		first, price := alphabet.Goto, price+o.far/2+math.Log2(math.Abs(float64(target-line)))/2
		switch {
		case target > line && o.blocks:
			first = alphabet.If
		case target > line:
			price += forwardGotoBits
		case o.blocks && !o.gotos:
			price += foreignGotoBits
		}
		for when, own := range flagBits {
			if ram.Flags(when) != ram.Never && seen&(1<<when) == 0 {
				own += unseenFlagsBits
			}
			yield(price+own, ram.Slot{Instruction: first + uint16(when), Target: uint16(target)})
		}
	}
}

func (o *lineOffers) inserting(line int) {
	price := o.prices[line] + insertLineBits + o.relief(line-1, line)
	every := uint8(1)<<min(o.arrivals[line], alphabet.LabelBits) - 1
	for labels := range every + 1 {
		price := price
		if labels != 0 && labels != every {
			price += splitArrivalsBits
		}
		for _, c := range o.choices {
			if price+c.price > o.menu.high {
				break
			}
			e := alphabet.Edit{Op: alphabet.Insert, At: uint16(line), Labels: labels, Slot: ram.Slot{Instruction: c.id}}
			o.menu.add(price+c.price+o.misfit(line-1, o.Ops[c.id], line), e)
		}
		o.jumps(line, len(o.code)+1, price+jumpBits+o.misfit(line-1, ram.Goto, line), func(price float64, s ram.Slot) {
			o.menu.add(price, alphabet.Edit{Op: alphabet.Insert, At: uint16(line), Labels: labels, Slot: s})
		})
	}
}

func (o *lineOffers) enclosing(line int) {
	price := o.prices[line] + addLoopBits + o.far/2
	if o.gotos && !o.blocks {
		price += foreignLoopBits
	}
	for end := line + 1; end < len(o.code); end++ {
		price := price + math.Log2(float64(end-line))
		if price > o.menu.high {
			break
		}
		for _, c := range o.loops {
			e := alphabet.Edit{Op: alphabet.Enclose, At: uint16(line), To: uint16(end), Slot: ram.Slot{Instruction: c.id}}
			o.menu.add(price+c.price, e)
		}
	}
}

// moving offers the line, and it with the next, in each other place.
func (o *lineOffers) moving(line int) {
	last := len(o.code) - truth(o.op(len(o.code)-1) == ram.End) // a final end stays
	for count := 1; count <= mostMovedLines && line+count <= last; count++ {
		guard := count == 2 && o.branches(line+1)
		for to := 0; to+count <= last; to++ {
			if to == line {
				continue
			}
			distance := max(to-line, line-to)
			e := alphabet.Edit{Op: alphabet.Shift, At: uint16(line), To: uint16(to), Count: uint8(count)}
			before := to + count*truth(to > line) // the line that they come to stand before
			price := min(o.prices[line], o.prices[before]) + moveBits + movedLineBits*float64(count) + moveDistanceBits*math.Log2(float64(distance))
			if price > o.menu.high {
				continue
			}
			if count == 1 && to > line {
				// Between neighbours, a move and an exchange differ only in what jumps follow.
				o.menu.add(price+farExchangeBits*float64(truth(distance > 1)), alphabet.Edit{Op: alphabet.Exchange, At: e.At, To: e.To, Labels: 1})
			}
			if distance == 1 && count == 1 && to < line {
				continue
			}
			o.menu.add(price+shiftBits, e)
			e.Labels = 1
			if o.arrivals[line]+o.arrivals[before] > 0 {
				o.menu.add(price+shiftBits, e)
			}
			// A test and its jump may have been meant to guard other lines.
			for skip := 1; guard && skip <= mostGuardedLines; skip++ {
				e.Slot = ram.Slot{Instruction: o.code[line+1].Instruction, Target: uint16(to + count + skip)}
				o.menu.add(price+float64(skip), e)
			}
		}
	}
}
