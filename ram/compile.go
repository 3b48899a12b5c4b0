package ram

import (
	"math"
	"slices"

	"bfgp/pointers"
)

// opcode is an operation specialized for the loaded instance.
type opcode uint8

const (
	opEmpty opcode = iota
	opEnd
	opNothing
	opInc
	opDec
	opSet
	opPoint // p takes the index n
	opCmpPointers
	opCmpIndex // the flags of sign·(p − n)
	opTestAtom
	opCmpCells
	opGuardedAct // opAct, if the cell a holds n and the shortcut's literals hold
	opJump
	opFor
	opSkipFor // a loop over an empty type
	opEndFor
	opSafeEndFor // of a loop that is known to end
	opCmpNumbers // opCmpCells where codes may not be in the order of their numbers
	opTestFar    // a test of a predicate, in the state or the goal, that no ref can find
	opCompare    // any other test or comparison
	opAct
	opTravel
	opSeek    // skips idle rounds, then runs op n
	opBarrier // passes over a barred loop, or else runs op n
	opCount   // counts its line, then runs op n
	opAnswer  // answers a search, or else runs op n

	// In these, p is a register, n a register or a literal, and a a cell.
	opCopy            // p takes n
	opLoad            // p takes a
	opStore           // a takes n
	opAdd             // p takes p + sign·n
	opCalculate       // any other calculation
	opCmpRegisters    // the flags of sign·(p − n)
	opCmpRegisterCell // the flags of sign·(p − a)
	opReturn          // with n

	opMarkCell // a takes the truth n
	opMark     // any other atom does
	opTry
	opUndo
	opKeep
	opCall // of the callSite n
)

// op is an instruction compiled for the loaded instance.
type op struct {
	code   opcode
	p, q   uint8
	when   Flags
	sign   int8
	n      int32 // the last index of p's type, or the index that the opcode names
	a, b   ref
	action *shortcut
	source *Instruction
	seek   *seek
	answer *answer
}

// ref finds a dense cell from at most two pointers. Its zero value finds zeroCell.
type ref struct {
	base             int32
	stride0, stride1 int32
	p0, p1           uint8
}

func (r *ref) cell(ptr *[MaxPointers]int32) int {
	return int(r.base + r.stride0*ptr[r.p0] + r.stride1*ptr[r.p1])
}

// shortcut is what can be done of an action with refs alone.
type shortcut struct {
	literals []literal // necessary conditions
	// If complete, the rest is the whole action.
	complete bool
	priced   bool      // one of the sums prices
	writes   []literal // deletes first
	operands []ref     // the numbers that the rest read and write, counted from 1; number 0 is 0
	ranges   []comparison
	sums     []assignment
	rivals   [][2]uint8 // operands that the sums change, and if they are one cell the action does not apply
}

type literal struct {
	ref
	value int64
}

// sum is x + sign·y + constant, where x and y are operands.
type sum struct {
	x, y           uint8
	sign, constant int64
}

// comparison holds if its sum, without a sign, is at most the span. Every relation
// to zero is one such range, once the sum is counted from the range's start.
type comparison struct {
	sum
	span uint64
}

func newComparison(s sum, rel pointers.Relation) comparison {
	least, most := int64(math.MinInt64), int64(math.MaxInt64)
	if rel&pointers.Less == 0 {
		least = truth(rel&pointers.Equal == 0)
	}
	if rel&pointers.Greater == 0 {
		most = -truth(rel&pointers.Equal == 0)
	}
	if rel == pointers.NotEqual {
		least, most = 1, -1
	}
	s.constant -= least
	return comparison{s, uint64(most - least)}
}

type assignment struct {
	sum
	target uint8
	adds   bool
	prices bool // it adds to total-cost, which is not in its cell
}

// tame bounds the numbers that shortcuts handle: a few of them add up to a
// plain code, and neither undefined nor the code of a rational is among them.
const tame = 1 << 56

// These bound a shortcut: the values of its operands wait on the stack, and its
// numeric effects must not add up to more than a plain code.
const maxOperands, maxSums = 8, 4

func (m *Machine) compile(in *Instruction, o *op) {
	*o = op{source: in, when: in.When, sign: 1}
	if in.extends() {
		m.compileExtension(in, o)
		return
	}
	if p, moves := in.Moved(); moves {
		o.p, o.n = uint8(p), int32(len(m.members[p])-1)
	}
	if in.Down {
		o.sign = -1
	}
	o.code = [...]opcode{
		Empty: opEmpty, End: opEnd, Inc: opInc, Dec: opDec, Clear: opPoint, Set: opSet, Cmp: opCompare, Test: opCompare,
		Act: opAct, Travel: opTravel, Goto: opJump, If: opJump, For: opFor, EndFor: opEndFor,
	}[in.Op]
	switch {
	case in.Op == Clear:
		o.n = 0
	case in.Op == For && o.n < 0:
		o.code = opSkipFor
	case in.Op == EndFor && m.LoopsEnd:
		o.code = opSafeEndFor
	case in.Op == Act && m.vacant(in.A.Args):
		o.code = opNothing
	case in.Op == Act:
		a := m.draft()
		m.compileAction(&in.A, a)
		o.takeGuard(a)
		o.action = m.keepDraft()
	case (in.Op == Set || in.Op == Cmp) && in.A.View == Index:
		m.compilePair(in, o)
	case in.A.View == State && (in.Op == Test || in.Op == Cmp && in.B.View == State):
		m.compileCells(in, o)
	}
	readsCell := in.A.View == State || in.A.View == Goal || in.A.View == GoalNot
	if o.code == opCompare && in.Op == Test && readsCell && !m.funcs[in.A.Func].numeric && !m.vacant(in.A.Args) && !m.plain {
		o.code = opTestFar
	}
}

// compileCells compiles a test or a comparison of the state, if refs can find its cells.
func (m *Machine) compileCells(in *Instruction, o *op) {
	var found bool
	o.a, found = m.ref(in.A.Func, in.A.Args, nil)
	numeric, alike := m.funcs[in.A.Func].numeric, true
	if found && in.Op == Cmp {
		o.b, found = m.ref(in.B.Func, in.B.Args, nil)
		alike = m.funcs[in.B.Func].numeric == numeric
	}
	switch {
	case !found:
	case in.Op == Test && !numeric:
		o.code = opTestAtom
	case !m.numbers.Decimal() || alike && !numeric:
		o.code = opCmpCells
	case alike:
		o.code = opCmpNumbers
	}
}

func (m *Machine) compilePair(in *Instruction, o *op) {
	p, q := in.A.Args[0], in.B.Args[0]
	if !p.IsVar() {
		p, q, o.sign = q, p, -1
	}
	o.p, o.q = uint8(p), uint8(q)
	switch {
	case q.IsVar() && in.Op == Cmp:
		o.code = opCmpPointers
	case !q.IsVar():
		o.code, o.n = opPoint, m.rank(m.pointers[p].Type)[q.Object()]
		if in.Op == Cmp {
			o.code = opCmpIndex
		}
	}
}

// ref compiles an atom. If call is not nil, the atom's variables index it.
func (m *Machine) ref(f pointers.FuncID, args, call []pointers.Term) (ref, bool) {
	fl := &m.funcs[f]
	if !fl.dense || m.dense > math.MaxInt32 || m.plain {
		return ref{}, false
	}
	r, used := ref{base: int32(fl.base)}, 0
	for i, t := range args {
		if call != nil && t.IsVar() {
			t = call[t]
		}
		stride := int32(fl.strides[i])
		if !t.IsVar() {
			r.base += stride * fl.ranks[i][t.Object()]
			continue
		}
		// A pointer over a subtype needs its objects to be adjacent in the parameter's type.
		own := m.members[t]
		if used++; used > 2 || len(own) == 0 || int(fl.ranks[i][own[len(own)-1]]-fl.ranks[i][own[0]]) != len(own)-1 {
			return ref{}, false
		}
		r.base += stride * fl.ranks[i][own[0]]
		r.p1, r.stride1, r.p0, r.stride0 = r.p0, r.stride0, uint8(t), stride
	}
	return r, true
}

func (m *Machine) compileAction(call *Operand, a *shortcut) {
	s := &m.domain.Schemas[call.Schema]
	a.complete = m.compileCondition(&s.Pre, call.Args, a) && !s.SetsFlags && !m.plain
	for _, deletes := range [...]bool{true, false} {
		for i := range s.Effects {
			if e := &s.Effects[i]; (e.Op == pointers.Delete) == deletes {
				a.complete = a.complete && m.compileEffect(e, call.Args, a)
			}
		}
	}
}

// takeGuard moves the literal that is the least likely to hold into the op itself.
func (o *op) takeGuard(a *shortcut) {
	literals := a.literals
	if len(literals) == 0 {
		return
	}
	best := 0
	for i := range literals {
		if literals[i].rarity() > literals[best].rarity() {
			best = i
		}
	}
	o.code, o.a, o.n = opGuardedAct, literals[best].ref, int32(literals[best].value)
	a.literals = slices.Delete(literals, best, best+1)
}

// rarity grows with the objects that a true atom relates, since most atoms are false.
func (l *literal) rarity() int64 {
	return l.value * (1 + truth(l.stride0 != 0) + truth(l.stride1 != 0))
}

// operand numbers a cell among a shortcut's operands, if there is room.
func (a *shortcut) operand(r ref) (uint8, bool) {
	i := slices.Index(a.operands, r)
	if i < 0 {
		i, a.operands = len(a.operands), append(a.operands, r)
	}
	return uint8(i + 1), i+1 < maxOperands
}

func (m *Machine) compileCondition(f *pointers.Formula, call []pointers.Term, a *shortcut) bool {
	switch inner, positive := f.Positive(); inner.Op {
	case pointers.And:
		complete := true
		for i := range f.Subs {
			complete = m.compileCondition(&f.Subs[i], call, a) && complete
		}
		return complete
	case pointers.Holds:
		r, ok := m.ref(inner.Atom.Func, inner.Atom.Args, call)
		if ok {
			a.literals = append(a.literals, literal{r, truth(positive)})
		}
		return ok
	case pointers.Compare:
		var s sum
		ok := m.compileSum(&f.Sides[0], 1, call, a, &s) && m.compileSum(&f.Sides[1], -1, call, a, &s)
		a.ranges = append(a.ranges, newComparison(s, f.Rel))
		return ok && f.Rel != 0
	default:
		return false
	}
}

func (m *Machine) compileEffect(e *pointers.Effect, call []pointers.Term, a *shortcut) bool {
	if !e.Plain() || m.feedsRules(e.Atom.Func) {
		return false
	}
	target, ok := m.ref(e.Atom.Func, e.Atom.Args, call)
	switch e.Op {
	case pointers.Add, pointers.Delete:
		a.writes = append(a.writes, literal{target, truth(e.Op == pointers.Add)})
		return ok
	case pointers.Assign, pointers.Increase, pointers.Decrease:
		operand, fits := a.operand(target)
		s := assignment{target: operand, adds: e.Op != pointers.Assign, prices: isCost(m.domain.Functions[e.Atom.Func])}
		ok = ok && fits && m.compileSum(&e.Value, 1-2*truth(e.Op == pointers.Decrease), call, a, &s.sum)
		for _, other := range a.sums {
			if !m.domain.ZeroDefault && !(s.adds && other.adds) {
				a.rivals = append(a.rivals, [2]uint8{s.target, other.target})
			}
		}
		a.sums, a.priced = append(a.sums, s), a.priced || s.prices
		return ok && len(a.sums) <= maxSums
	default:
		return false
	}
}

// compileSum adds sign·e to s, if it fits.
func (m *Machine) compileSum(e *pointers.Expr, sign int64, call []pointers.Term, a *shortcut, s *sum) bool {
	switch e.Op {
	case pointers.Literal, pointers.Bound:
		value := m.evaluate(e, nil)
		s.constant += sign * value
		return isTame(value, s.constant)
	case pointers.Fluent:
		r, ok := m.ref(e.Atom.Func, e.Atom.Args, call)
		operand, fits := a.operand(r)
		if sign > 0 && s.x == 0 {
			s.x = operand
			return ok && fits
		}
		ok = ok && fits && s.sign == 0
		s.y, s.sign = operand, sign
		return ok
	case pointers.Plus:
		return m.compileSum(&e.Args[0], sign, call, a, s) && m.compileSum(&e.Args[1], sign, call, a, s)
	case pointers.Minus:
		return m.compileSum(&e.Args[0], sign, call, a, s) && m.compileSum(&e.Args[1], -sign, call, a, s)
	default:
		return false
	}
}

func isTame(a, b int64) bool { return uint64(a+tame)|uint64(b+tame) < 2*tame }
