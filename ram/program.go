package ram

import (
	"errors"
	"fmt"
	"slices"

	"bfgp/internal/files/format"
	"bfgp/internal/query"
	"bfgp/pointers"
)

const (
	// MaxPointers lets one byte name a pointer.
	MaxPointers = 256
	// MaxLines is far above the hundreds of lines that composition writes.
	MaxLines = 20_000
)

// Pointer is ptr_<type>_<Index>. It ranges over the objects of its type. One of the
// type Numeric is the register $<Index>, which holds a number and starts at 0.
type Pointer struct {
	Type  pointers.TypeID
	Index int
}

// Program is a planning program. Running past its last line is the same as End.
type Program struct {
	Domain   *pointers.Domain // with the program's marks
	Pointers []Pointer
	Lines    []Instruction
	// Procedures holds the names of those that Lines defines, in any order.
	Procedures []string
	// Queries are the searches of the pseudo-code that Lines was lowered from. A
	// program whose lines are changed must drop them; it then runs as a listing does.
	Queries []Query
}

// ReadsGoal reports whether any line reads a goal register.
func (p *Program) ReadsGoal() bool {
	return slices.ContainsFunc(p.Lines, func(in Instruction) bool { return in.A.View.ReadsGoal() || in.B.View.ReadsGoal() })
}

// LineError is a line that is not well formed.
type LineError struct {
	Line  int
	Cause error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func (e *LineError) Unwrap() error { return e.Cause }

// Check reports why the program is not well formed. Any program that passes runs.
func (p *Program) Check() error {
	if len(p.Pointers) > MaxPointers {
		return fmt.Errorf("the program has %d pointers; the limit is %d", len(p.Pointers), MaxPointers)
	}
	if len(p.Lines) > MaxLines {
		return fmt.Errorf("the program has more lines than the limit of %d", MaxLines)
	}
	if p.Domain == nil {
		return errors.New("the program has no domain")
	}
	for i, pointer := range p.Pointers {
		if pointer.Type != Numeric && !within(pointer.Type, p.Domain.Types) {
			return fmt.Errorf("pointer %d has type %d, which the domain lacks", i, pointer.Type)
		}
	}
	hasProcedures := false
	for line, in := range p.Lines {
		hasProcedures = hasProcedures || in.Op >= Procedure
		err := p.checkForm(in)
		if err == nil {
			err = errors.Join(p.checkOperands(in), p.checkTarget(line, in))
		}
		if err != nil {
			return &LineError{Line: line, Cause: err}
		}
	}
	if hasProcedures {
		if err := p.checkProcedures(); err != nil {
			return err
		}
	}
	return p.checkQueries()
}

func within[I ~int | ~int32, T any](i I, items []T) bool { return i >= 0 && int(i) < len(items) }

// checkForm reports what only a program built in Go can get wrong: numbers that
// stand for nothing, and missing arguments.
func (p *Program) checkForm(in Instruction) error {
	switch {
	case in.Op > Return:
		return fmt.Errorf("there is no operation %d", in.Op)
	case in.When > Never:
		return fmt.Errorf("there are no flags %d", in.When)
	case in.Op == Act && in.A.View != Can:
		return errors.New("an action instruction takes an action")
	case (in.Op == Procedure || in.Op == Invoke) != (in.A.View == Callee), in.B.View == Callee:
		return errors.New("a procedure stands in its definition and its calls, and nowhere else")
	}
	takesPointer := in.Op >= Inc && in.Op <= Set || in.Op == For || in.Op == EndFor
	if takesPointer && in.A.View != Index {
		return errors.New("only a pointer can move")
	}
	usesA := in.Op >= Inc && in.Op <= EndFor && in.Op != Goto && in.Op != If
	return errors.Join(p.checkIDs(in.A, usesA), p.checkIDs(in.B, in.Op == Set || in.Op == Cmp))
}

func (p *Program) checkIDs(o Operand, used bool) error {
	d := p.Domain
	readsFunction := o.View >= State && o.View <= Reachable
	switch {
	case o.View > Callee:
		return fmt.Errorf("there is no view %d", o.View)
	case o.View == Index && used && len(o.Args) != 1:
		return fmt.Errorf("expected one pointer or constant, not %d", len(o.Args))
	case o.View == Number && len(o.Args) > 0:
		return errors.New("a number takes no arguments")
	case o.Places < 0 || o.Places > format.MaxLiteralPlaces || o.Places > 0 && o.Value%10 == 0:
		return fmt.Errorf("the digits %d cannot have %d places", o.Value, o.Places)
	case o.View.HasPattern() && !o.fillsPattern():
		return errors.New("the operand needs a pattern, and an argument for each of its variables")
	case o.View == Can && !within(o.Schema, d.Schemas):
		return fmt.Errorf("the domain has no action %d", o.Schema)
	case o.View == Callee && (o.Value < 0 || o.Value >= int64(len(p.Procedures)) || p.Procedures[o.Value] == ""):
		return fmt.Errorf("the program has no name for procedure %d", o.Value)
	case readsFunction && !within(o.Func, d.Functions):
		return fmt.Errorf("the domain has no function %d", o.Func)
	}
	for _, t := range o.Args {
		if t.IsVar() && !within(t, p.Pointers) {
			return fmt.Errorf("the program has no pointer %d", t)
		}
		if !t.IsVar() && !within(t.Object(), d.Constants) {
			return fmt.Errorf("the domain has no constant %d", t.Object())
		}
	}
	return p.checkRegisters(o)
}

// checkQueries makes sure that the machine finds what a seek needs where Queries says.
func (p *Program) checkQueries() error {
	for _, q := range p.Queries {
		if q.Search != nil && !within(q.Found, p.Lines) {
			return errors.New("a query has a search, but no line for its match")
		}
		if q.Search != nil && len(q.Loops) == 0 && (q.Found == 0 || p.Lines[q.Found-1].Op != Procedure) {
			return errors.New("a query has a search, but no loop or procedure")
		}
		for _, loop := range q.Loops {
			if !within(loop.For, p.Lines) || p.Lines[loop.For].Op != For {
				return fmt.Errorf("a query has a loop on line %d, which is no for", loop.For)
			}
			test := p.Lines[loop.For+1] // its endfor comes later
			_, once := query.Position(test.A.Args, p.Lines[loop.For].A.Args[0])
			if loop.Seeks && !(test.Op == Test && test.A.Indexed(p.Domain) && once) {
				return fmt.Errorf("the loop on line %d seeks, but does not start by testing an atom of its pointer", loop.For)
			}
		}
	}
	return nil
}

func (p *Program) checkTarget(line int, in Instruction) error {
	if !in.Jumps() {
		return nil
	}
	if in.Target < 0 || in.Target >= len(p.Lines) {
		return fmt.Errorf("there is no line %d: lines count from 0 to %d", in.Target, len(p.Lines)-1)
	}
	mate := p.Lines[in.Target]
	paired := mate.Target == line && mate.Down == in.Down && mate.A.Equal(in.A)
	switch {
	case in.Op == If && in.Target <= line:
		return errors.New("an if only jumps forward")
	case in.Op == For && (mate.Op != EndFor || !paired || in.Target < line):
		return fmt.Errorf("line %d is not the endfor of this for", in.Target)
	case in.Op == EndFor && (mate.Op != For || !paired):
		return fmt.Errorf("line %d is not the for of this endfor", in.Target)
	}
	return nil
}

func (p *Program) checkOperands(in Instruction) error {
	if in.Op > EndFor {
		return p.checkExtension(in)
	}
	if _, moves := in.Moved(); moves && !in.A.Args[0].IsVar() {
		return errors.New("only a pointer can move")
	}
	switch in.Op {
	case Set, Cmp:
		if (in.A.View == Index) != (in.B.View == Index) {
			return errors.New("a pointer goes only with another pointer or a constant")
		}
		if in.A.View == Index {
			return p.checkPair(in.Op, in.A.Args[0], in.B.Args[0])
		}
		if err := p.checkOperand(in.B); err != nil {
			return err
		}
		return p.checkOperand(in.A)
	case Test, Act:
		if in.A.View == Index && !in.A.Args[0].IsVar() {
			return errors.New("a constant has no value to test")
		}
		return p.checkOperand(in.A)
	case Travel:
		if in.A.View != State {
			return errors.New("travel takes an atom")
		}
		return p.checkOperand(Read(Distance, in.A.Func, in.A.Args...))
	default:
		return nil
	}
}

func (p *Program) checkPair(op Op, a, b pointers.Term) error {
	switch {
	case !a.IsVar() && !b.IsVar():
		return errors.New("one side must be a pointer")
	case !a.IsVar():
		return p.checkArg(a, p.TypeOf(b))
	case !b.IsVar():
		return p.checkArg(b, p.TypeOf(a))
	case op == Set && p.TypeOf(a) != p.TypeOf(b):
		return fmt.Errorf("%s and %s have different types", p.TermName(a), p.TermName(b))
	}
	return nil
}

// checkOperand reports a wrong arity, a wrong type, or a view that the function lacks.
func (p *Program) checkOperand(o Operand) error {
	d := p.Domain
	var name string
	var params []pointers.TypeID
	switch o.View {
	case Index, Number, Register:
		return nil
	case GoalForm, GoalNumber:
		return p.checkPattern(o)
	case Same:
		name, params = "=", []pointers.TypeID{pointers.Root, pointers.Root}
	case Can:
		name, params = d.Schemas[o.Schema].Name, d.Schemas[o.Schema].Params()
	default:
		f := d.Functions[o.Func]
		name, params = f.Name, f.Params
		switch {
		case f.Kind == pointers.Cost:
			return fmt.Errorf("%s is the cost of the plan, which a program cannot read", name)
		case o.View != State && f.Kind != pointers.Predicate:
			return fmt.Errorf("%s is a number; an atom must stand here, or in goal(…) a comparison", name)
		case (o.View == Distance || o.View == Reachable) && d.Moves(o.Func) == nil:
			return fmt.Errorf("no action is a move of %s", name)
		}
	}
	return p.checkArgs(name, o.Args, params)
}

func (p *Program) checkPattern(o Operand) error {
	if o.View == GoalNumber && o.Pattern.Blanks != 1 {
		return errors.New(`a wanted number needs a pattern with exactly one "_"`)
	}
	for atom := range o.Pattern.Atoms() {
		if !within(atom.Func, p.Domain.Functions) {
			return fmt.Errorf("the domain has no function %d", atom.Func)
		}
		f := p.Domain.Functions[atom.Func]
		if err := p.checkArgs(f.Name, atom.Substitute(o.Args).Args, f.Params); err != nil {
			return err
		}
	}
	return nil
}

func (p *Program) checkArgs(name string, args []pointers.Term, params []pointers.TypeID) error {
	if len(args) != len(params) {
		return fmt.Errorf("%s takes %d arguments, not %d", name, len(params), len(args))
	}
	for i, arg := range args {
		if err := p.checkArg(arg, params[i]); err != nil {
			return fmt.Errorf("argument %d of %s: %w", i+1, name, err)
		}
	}
	return nil
}

func (p *Program) checkArg(t pointers.Term, want pointers.TypeID) error {
	got := p.TypeOf(t)
	if got == want || got != Numeric && want != Numeric && p.Domain.IsA(got, want) {
		return nil
	}
	return fmt.Errorf("%s has type %s, not %s", p.TermName(t), p.typeName(got), p.typeName(want))
}

func (p *Program) typeName(t pointers.TypeID) string {
	if t == Numeric {
		return "number"
	}
	return p.Domain.Types[t].Name
}

// TypeOf returns the type of a pointer or a constant.
func (p *Program) TypeOf(t pointers.Term) pointers.TypeID {
	if t.IsVar() {
		return p.Pointers[t].Type
	}
	return p.Domain.Constants[t.Object()].Type
}

// TermName returns the name of a pointer, a register or a constant.
func (p *Program) TermName(t pointers.Term) string {
	if p.TypeOf(t) == Numeric {
		return fmt.Sprintf("$%d", p.Pointers[t].Index)
	}
	if t.IsVar() {
		return fmt.Sprintf("ptr_%s_%d", p.Domain.Types[p.TypeOf(t)].Name, p.Pointers[t].Index)
	}
	return p.Domain.Constants[t.Object()].Name
}
