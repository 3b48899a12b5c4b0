// Package ram is the pointer machine: its instructions, its programs and their
// listing format, and the one interpreter that search, repair and validation share.
//
// A Program is immutable and knows no instance. A Machine holds the scratch
// state of one run at a time, so each goroutine has its own. A step takes
// constant time apart from quantifiers and travel, and detection of infinite
// runs is exact. The rules are in docs/machine.md.
package ram

import (
	"slices"

	"bfgp/internal/query/pattern"
	"bfgp/pointers"
)

// Op is the operation of an instruction.
type Op uint8

// The operations. The comments name the fields of Instruction that each uses.
const (
	Empty  Op = iota // an undefined line: the run halts here
	End              // halts; solved if the goal holds
	Inc              // A, a pointer
	Dec              // A, a pointer
	Clear            // A, a pointer
	Set              // A, a pointer, takes B: a pointer or a constant of its type
	Cmp              // r = A − B
	Test             // r = A
	Act              // A, whose View is Can; does nothing unless it applies
	Travel           // A, an atom, is made true by the cheapest moves; r = 1 if it then holds
	Goto             // to Target unless the flags are When
	If               // the same, forward only
	For              // A, a pointer; Down; Target is the line of its EndFor
	EndFor           // A, a pointer; Down; Target is the line of its For

	// A register is an operand of the view Register, and a value one of the view Register,
	// Number, State, Distance or GoalNumber. Only Invoke and Return change the flags.

	Assign     // A, a register or a numeric mark, takes the value B
	Add        // the same A takes A + B
	Subtract   // A − B
	Multiply   // A × B
	Divide     // A / B exactly, or 0 if B is 0
	Quotient   // that rounded down
	Remainder  // A − B × Quotient, or 0 if B is 0
	MarkAtom   // A, an atom of a mark, becomes true
	UnmarkAtom // it becomes false
	Try        // opens a stretch
	Undo       // ends the innermost stretch, if there is one, and takes back its actions and marks
	Keep       // ends it, and leaves what it did
	// Procedure starts the procedure A (view Callee), whose Args are its parameters. It is
	// never run. The main program comes first, and each part lasts until the next Procedure.
	// No jump leaves its part, whose last line is End, Return, Empty or a Goto unless Never.
	Procedure
	// Invoke runs the procedure A (view Callee) on its Args; r is the result, which the register
	// B takes if B has Args. The procedure starts as a program does, with pointers, registers and
	// flags of its own. With a pointer over an empty type among the Args it is not run, and r = 0.
	Invoke
	// Return leaves a procedure with the result A, a register or a Number. With no A that is 0.
	Return
)

// Calculates reports whether the operation gives A a number.
func (op Op) Calculates() bool { return op >= Assign && op <= Remainder }

// Flags is the pair (zf, cf). A result r sets zf = (r == 0) and cf = (r > 0).
type Flags uint8

// The values of the flags, named for the result that sets them.
const (
	Negative Flags = iota // zf=0 cf=0, also the initial value
	Zero                  // zf=1 cf=0
	Positive              // zf=0 cf=1
	Never                 // zf=1 cf=1: a jump unless Never always jumps
)

// ZF is the zero flag.
func (f Flags) ZF() bool { return f&Zero != 0 }

// CF is the carry flag.
func (f Flags) CF() bool { return f&Positive != 0 }

// View says what an Operand reads. An operand with a pointer over an empty
// type reads 0, or Unreachable for a Distance.
type View uint8

// The views.
const (
	Index      View = iota // where Args[0] stands in its type; a constant, in the other operand's type
	State                  // Func(Args) now; 0 if false, absent or undefined
	Goal                   // 1 if the goal wants the predicate Func(Args) true
	GoalNot                // 1 if the goal wants it false
	Distance               // the cost of the cheapest way to make Func(Args) true, or Unreachable
	Reachable              // 1 if moves can make Func(Args) true, or it is
	Can                    // 1 if Schema(Args) applies
	Same                   // 1 if Args[0] and Args[1] are one object, whatever their types
	Number                 // Value and Places
	GoalForm               // 1 if the goal has a conjunct that matches Pattern(Args)
	GoalNumber             // the number at its one "_": the largest if several match, and 0 if none does
	Register               // the value of Args[0], a variable of the type Numeric
	Callee                 // the procedure Program.Procedures[Value]; Args are pointers, constants and registers
)

// ReadsGoal reports whether the view is one of the goal.
func (v View) ReadsGoal() bool { return v == Goal || v == GoalNot || v.HasPattern() }

// HasPattern reports whether an operand of the view has a Pattern, and no Func.
func (v View) HasPattern() bool { return v == GoalForm || v == GoalNumber }

// Numeric is the type of a variable that holds a number and not an object. It is
// none of a domain's types.
const Numeric pointers.TypeID = -1

// Unreachable is the Distance of an atom that no moves make true. It is larger
// than any real distance. In a domain whose moves can have costs, 2⁶³−1 takes its place.
const Unreachable = 1<<31 - 1

// Operand is something that an instruction reads. A variable among its Args
// indexes Program.Pointers; the others are domain constants.
type Operand struct {
	View    View
	Places  int16 // as in a pointers.Decimal
	Func    pointers.FuncID
	Schema  pointers.SchemaID
	Args    []pointers.Term
	Value   int64
	Pattern *pattern.Pattern // Args has a term for each of its variables
}

// Number is the value of a Number.
func (o Operand) Number() pointers.Decimal {
	return pointers.Decimal{Digits: o.Value, Places: o.Places}
}

// At is the operand for a pointer or a constant.
func At(t pointers.Term) Operand { return Operand{View: Index, Args: []pointers.Term{t}} }

// Call is the operand for an action.
func Call(s pointers.SchemaID, args ...pointers.Term) Operand {
	return Operand{View: Can, Schema: s, Args: args}
}

// Read is the operand for a view of an atom.
func Read(view View, f pointers.FuncID, args ...pointers.Term) Operand {
	return Operand{View: view, Func: f, Args: args}
}

// Equal reports whether two operands read the same thing.
func (o Operand) Equal(p Operand) bool {
	if o.fillsPattern() && p.fillsPattern() {
		return o.View == p.View && pattern.Same(o.Pattern, o.Args, p.Pattern, p.Args)
	}
	return o.View == p.View && o.Func == p.Func && o.Schema == p.Schema &&
		o.Number() == p.Number() && o.Pattern == p.Pattern && slices.Equal(o.Args, p.Args)
}

// fillsPattern reports whether the operand has a pattern, and a term for each of its variables.
func (o Operand) fillsPattern() bool { return o.Pattern != nil && len(o.Args) == len(o.Pattern.Params) }

// Instruction is one line of a program. The zero value is an empty line, and
// fields that the operation does not use stay zero.
type Instruction struct {
	Op     Op
	When   Flags
	Down   bool
	Target int
	A, B   Operand
}

// Equal reports whether two instructions are the same.
func (in Instruction) Equal(other Instruction) bool {
	return in.Op == other.Op && in.When == other.When && in.Down == other.Down &&
		in.Target == other.Target && in.A.Equal(other.A) && in.B.Equal(other.B)
}

// Jumps reports whether the instruction has a Target.
func (in Instruction) Jumps() bool { return in.Op >= Goto && in.Op <= EndFor }

// Moved returns the pointer that the instruction changes, if it changes one.
func (in Instruction) Moved() (pointers.Term, bool) {
	switch in.Op {
	case Inc, Dec, Clear, Set, For, EndFor:
		return in.A.Args[0], true
	default:
		return 0, false
	}
}

// SetsFlags reports whether the instruction always overwrites the flags. An
// action whose schema sets them does so only when it applies.
func (in Instruction) SetsFlags() bool {
	return in.Op >= Inc && in.Op <= Test || in.Op == Travel || in.Op == Invoke
}
