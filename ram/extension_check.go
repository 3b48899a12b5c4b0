package ram

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bfgp/pointers"
)

// checkRegisters reports a register that stands for an object, or the reverse.
func (p *Program) checkRegisters(o Operand) error {
	isRegister := func(t pointers.Term) bool { return p.TypeOf(t) == Numeric }
	switch i := slices.IndexFunc(o.Args, isRegister); {
	case o.View == Register && (len(o.Args) != 1 || i < 0):
		return errors.New("expected one register")
	case o.View != Register && o.View != Callee && i >= 0:
		return fmt.Errorf("%s holds a number, and an object must stand here", p.TermName(o.Args[i]))
	}
	return nil
}

// absent reports whether an instruction leaves out an operand that it may have.
func (o Operand) absent() bool { return o.Equal(Operand{}) }

// checkExtension checks the operands of an operation that follows EndFor.
func (p *Program) checkExtension(in Instruction) error {
	a, b := in.A, in.B
	switch {
	case in.Op.Calculates():
		if a.View != Register && !p.isMark(a, pointers.Number) {
			return errors.New("only a register or a numeric mark can be given a number")
		}
		if !slices.Contains([]View{Register, Number, State, Distance, GoalNumber}, b.View) {
			return errors.New("expected a number, a register, a function, distance(…) or wanted(…)")
		}
		return errors.Join(p.checkOperand(a), p.checkOperand(b))
	case in.Op == MarkAtom || in.Op == UnmarkAtom:
		if !p.isMark(a, pointers.Predicate) {
			return errors.New("only a predicate of the program's own can be marked")
		}
		return p.checkOperand(a)
	case in.Op == Invoke && b.View != Register && !b.absent():
		return errors.New("only a register can take a result")
	case in.Op == Return && a.View != Register && a.View != Number && !a.absent():
		return errors.New("a result is a register or a number")
	}
	return nil
}

func (p *Program) isMark(o Operand, kind pointers.Kind) bool {
	return o.View == State && p.Domain.Functions[o.Func].Mark && p.Domain.Functions[o.Func].Kind == kind
}

// checkProcedures makes sure that a run enters a procedure only by a call that fits it, and
// leaves it only by a return. Each line has passed by itself.
func (p *Program) checkProcedures() error {
	defined, named := map[int64]int{}, map[string]bool{}
	parts := make([]int, len(p.Lines)) // by line, the line of its procedure, or −1
	part := -1
	for line, in := range p.Lines {
		if in.Op == Procedure {
			name := p.Procedures[in.A.Value]
			if named[strings.ToLower(name)] {
				return &LineError{line, fmt.Errorf("the procedure %s is defined twice", name)}
			}
			part, defined[in.A.Value], named[strings.ToLower(name)] = line, line, true
		}
		parts[line] = part
	}
	for line := range p.Lines {
		if err := p.checkPlace(line, parts, defined); err != nil {
			return &LineError{line, err}
		}
	}
	return nil
}

func (p *Program) checkPlace(line int, parts []int, defined map[int64]int) error {
	in := p.Lines[line]
	last := line+1 == len(parts) && parts[line] >= 0 || line+1 < len(parts) && parts[line+1] != parts[line]
	stays := in.Op == End || in.Op == Return || in.Op == Empty || in.Op == Goto && in.When == Never
	switch {
	case in.Op == Procedure && line == 0:
		return errors.New(`the main program comes first, even if it is only "end"`)
	case last && !stays:
		return errors.New(`this line must be followed by "return", or by "end" in the main program`)
	case in.Jumps() && (parts[in.Target] != parts[line] || p.Lines[in.Target].Op == Procedure):
		return fmt.Errorf("a jump cannot enter or leave a procedure, as one to line %d would", in.Target)
	case in.Op == Return && parts[line] < 0:
		return errors.New("there is no procedure here to return from")
	case in.Op == Procedure:
		return p.checkParameters(in.A)
	case in.Op == Invoke:
		return p.checkCall(in.A, defined)
	}
	return nil
}

func (p *Program) checkParameters(head Operand) error {
	for i, t := range head.Args {
		if !t.IsVar() || slices.Contains(head.Args[:i], t) {
			return fmt.Errorf("%s cannot be parameter %d: each is a pointer or a register of its own", p.TermName(t), i+1)
		}
	}
	return nil
}

func (p *Program) checkCall(call Operand, defined map[int64]int) error {
	name := p.Procedures[call.Value]
	line, found := defined[call.Value]
	if !found {
		return fmt.Errorf("there is no procedure %s", name)
	}
	var params []pointers.TypeID
	for _, t := range p.Lines[line].A.Args {
		params = append(params, p.TypeOf(t))
	}
	return p.checkArgs(name, call.Args, params)
}
