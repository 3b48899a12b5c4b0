package ram

import (
	"math"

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
	opCmpCells
	opCmpNumbers // opCmpCells where codes may not be in the order of their numbers
	opCompare    // any other test or comparison
	opAct
	opTravel
	opJump
	opFor
	opSkipFor // a loop over an empty type
	opEndFor
	opSeek   // skips idle rounds, then runs op n
	opCount  // counts its line, then runs op n
	opAnswer // answers a search, or else runs op n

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
	action shortcut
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
	ranges   []comparison
	writes   []literal // deletes first
	sums     []assignment
	rivals   bool // two of the sums may be of one cell, and the action would then not apply
}

type literal struct {
	ref
	value int64
}

// sum is x + sign·y + constant.
type sum struct {
	x, y           ref
	sign, constant int64
}

type comparison struct {
	sum
	rel pointers.Relation // to zero
}

type assignment struct {
	sum
	target ref
	adds   bool
	prices bool // it adds to total-cost, which is not in its cell
}

// tame bounds the numbers that shortcuts handle: a few of them add up to a
// plain code, and neither undefined nor the code of a rational is among them.
const tame = 1 << 56

// maxSums bounds a shortcut's numeric effects, whose values wait on the stack.
const maxSums = 4

func (m *Machine) compile(in *Instruction, o *op) {
	// The slices keep their memory from one instance to the next.
	*o = op{source: in, when: in.When, sign: 1, action: shortcut{
		literals: o.action.literals[:0], ranges: o.action.ranges[:0], writes: o.action.writes[:0], sums: o.action.sums[:0],
	}}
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
	case in.Op == Act && m.vacant(in.A.Args):
		o.code = opNothing
	case in.Op == Act:
		m.compileAction(&in.A, &o.action)
	case (in.Op == Set || in.Op == Cmp) && in.A.View == Index:
		m.compilePair(in, o)
	case in.A.View == State && (in.Op == Test || in.Op == Cmp && in.B.View == State):
		m.compileCells(in, o)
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
	a.rivals = !m.domain.ZeroDefault && hasRivals(s.Effects)
	for _, deletes := range [...]bool{true, false} {
		for i := range s.Effects {
			if e := &s.Effects[i]; (e.Op == pointers.Delete) == deletes {
				a.complete = a.complete && m.compileEffect(e, call.Args, a)
			}
		}
	}
}

// hasRivals reports whether one effect assigns a function that another changes.
func hasRivals(effects []pointers.Effect) bool {
	for i := range effects {
		for j := 0; effects[i].Op == pointers.Assign && j < len(effects); j++ {
			if j != i && effects[j].Atom.Func == effects[i].Atom.Func {
				return true
			}
		}
	}
	return false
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
		c := comparison{rel: f.Rel}
		ok := m.compileSum(&f.Sides[0], 1, call, &c.sum) && m.compileSum(&f.Sides[1], -1, call, &c.sum)
		a.ranges = append(a.ranges, c)
		return ok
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
		s := assignment{target: target, adds: e.Op != pointers.Assign, prices: isCost(m.domain.Functions[e.Atom.Func])}
		ok = ok && m.compileSum(&e.Value, 1-2*truth(e.Op == pointers.Decrease), call, &s.sum)
		a.sums = append(a.sums, s)
		return ok && len(a.sums) <= maxSums
	default:
		return false
	}
}

// compileSum adds sign·e to s, if it fits.
func (m *Machine) compileSum(e *pointers.Expr, sign int64, call []pointers.Term, s *sum) bool {
	switch e.Op {
	case pointers.Literal, pointers.Bound:
		value := m.evaluate(e, nil)
		s.constant += sign * value
		return isTame(value, s.constant)
	case pointers.Fluent:
		r, ok := m.ref(e.Atom.Func, e.Atom.Args, call)
		if sign > 0 && s.x == (ref{}) {
			s.x = r
			return ok
		}
		ok = ok && s.sign == 0
		s.y, s.sign = r, sign
		return ok
	case pointers.Plus:
		return m.compileSum(&e.Args[0], sign, call, s) && m.compileSum(&e.Args[1], sign, call, s)
	case pointers.Minus:
		return m.compileSum(&e.Args[0], sign, call, s) && m.compileSum(&e.Args[1], -sign, call, s)
	default:
		return false
	}
}

func isTame(a, b int64) bool { return uint64(a+tame)|uint64(b+tame) < 2*tame }
