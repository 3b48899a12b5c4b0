package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// ErrBlank is the error for a Blank in any place but its own.
var ErrBlank = errors.New(`"_" stands only for an argument of an action, or of a predicate in a condition; name a variable with "find" or "some"`)

// Defined returns the Procedure or Definition with a name, or nil.
func (t *Tree) Defined(name string) *Stmt {
	for _, s := range t.Body {
		if s.callable() && s.Name == name {
			return s
		}
	}
	return nil
}

func (s *Stmt) callable() bool { return s.Op == Procedure || s.Op == Definition }

func (s *Stmt) isMethod() bool { return s != nil && (s.Op == Method || s.Op == Hop) }

// Calls reports whether the Cond of s is an Invoke that may be one of a Procedure.
func (s *Stmt) Calls() bool {
	takesResult := s.Op == Call || s.Op == Let || s.Op == Set || s.Op == Return
	return takesResult && s.Cond != nil && s.Cond.Op == Invoke
}

// Objects lists the arguments of an atom, or those of an Invoke that are objects.
func (c *Cond) Objects() (args []pointers.Term) {
	if c.Op != Invoke {
		return c.A.Args
	}
	for _, arg := range c.Subs {
		if arg.isObject() {
			args = append(args, arg.A.Args[0])
		}
	}
	return args
}

func (c *Cond) isObject() bool { return c.Op == Value && c.A.View == ram.Index }

// definitions checks the nodes that define, call and make, and the use of numbers and marks.
type definitions struct {
	*Tree
	named   map[string]*Stmt
	methods Block
}

func (t *Tree) definitions() (definitions, error) {
	d := definitions{Tree: t}
	for _, s := range t.Body {
		switch {
		case s.isMethod() && s.Cond != nil:
			d.methods = append(d.methods, s)
		case !s.callable():
		case d.named[s.Name] != nil:
			return d, &StmtError{s, fmt.Errorf("%s is defined twice", s.Name)}
		case d.named == nil:
			d.named = map[string]*Stmt{s.Name: s}
		default:
			d.named[s.Name] = s
		}
	}
	return d, nil
}

func (d definitions) check(at Site) error {
	c := at.Cond
	if c == nil {
		return cmp.Or(checkPlace(at), d.checkStmt(at.Stmt, at.Within.isMethod()))
	}
	if err := cmp.Or(d.checkOperand(c.A, c.Op == Holds), d.checkOperand(c.B, false)); err != nil {
		return err
	}
	switch {
	case c.Op.Kind().Var && d.isNumber(c.Var):
		return d.notAnObject(c.Var)
	case c.Op == Invoke:
		return d.checkInvoke(c, at.Stmt)
	case c.Op == PathLength || c.Op == Leads:
		return d.checkPath(c, at.Stmt)
	}
	return nil
}

// checkPlace says where a statement may stand.
func checkPlace(at Site) error {
	op, inMethod := at.Stmt.Op, at.Within.isMethod()
	switch word := op.Kind().Word; {
	case op.Kind().Defines && at.Depth > 0:
		return errors.New("a procedure, a method or a definition stands at the top level, with no indentation")
	case op == Choose && !inMethod:
		return errors.New(`"choose" stands only in a method ("to make ATOM:"); elsewhere write "find"`)
	case op == Fail && !inMethod:
		return errors.New(`"fail" stands only in a method ("to make ATOM:"); "return" leaves a procedure, and "stop" ends the program`)
	case op == Return && at.Within == nil:
		return errors.New(`"return" stands only in a procedure or a method; "stop" ends the program`)
	case inMethod && (op == Goto || op == Label):
		return fmt.Errorf(`%q cannot stand in a method; use a loop or a named block`, word)
	case inMethod && (op == Try || op == Undo || op == Keep):
		return fmt.Errorf(`%q cannot stand in a method, which is undone when it fails; use "choose" and "fail"`, word)
	}
	return nil
}

func (d definitions) checkStmt(s *Stmt, inMethod bool) error {
	if err := d.checkOperand(s.A, s.Op == Act); err != nil {
		return err
	}
	switch kind := s.Op.Kind(); {
	case kind.Moves && d.isNumber(s.Var):
		return d.notAnObject(s.Var)
	case kind.Sweeps && d.isNumber(s.Binders[0].Var):
		return d.notAnObject(s.Binders[0].Var)
	case s.Op == Let && (len(s.Binders) != 1 || !d.isNumber(s.Binders[0].Var)):
		return errors.New("the statement must introduce one number")
	case s.Op == Call && s.Cond.Op != Invoke:
		return errors.New("the statement calls nothing")
	case kind.Writes:
		return d.checkWrite(s)
	case s.Op == Make:
		return d.checkMake(s.Cond, inMethod)
	case s.isMethod():
		return d.checkHead(s)
	}
	return nil
}

func (d definitions) isNumber(t pointers.Term) bool {
	return t.IsVar() && d.Vars[t].Type == ram.Numeric
}

func (d definitions) notAnObject(v pointers.Term) error {
	return fmt.Errorf("%s is a number, and an object is needed here", d.Vars[v].Name)
}

func (d definitions) checkOperand(o ram.Operand, mayHaveBlanks bool) error {
	for _, arg := range o.Args {
		switch {
		case arg == Blank && (!mayHaveBlanks || o.View == ram.Same || o.View.HasPattern()):
			return ErrBlank
		case o.View == ram.Register && !d.isNumber(arg):
			return errors.New("an object stands where a number is needed")
		case o.View != ram.Register && d.isNumber(arg):
			return d.notAnObject(arg)
		}
	}
	return nil
}

func (d definitions) checkWrite(s *Stmt) error {
	if s.Op == Set && s.A.View == ram.Register {
		return nil
	}
	switch fn := d.Domain.Functions[s.A.Func]; {
	case s.Dials(d.Domain) && HasDial(d.Domain, s.A.Func):
	case s.A.View != ram.State || !fn.Mark:
		return fmt.Errorf("%s is no mark, and only the domain's actions change it", fn.Name)
	case (s.Op == Set) == (fn.Kind == pointers.Predicate):
		return fmt.Errorf(`%s is either written with "mark" and "unmark", or a number that is written with "="`, fn.Name)
	}
	return nil
}

func (d definitions) checkInvoke(c *Cond, s *Stmt) error {
	callee := d.named[c.Name]
	whole := s.Calls() && s.Cond == c
	switch {
	case callee == nil:
		return fmt.Errorf("%s is not defined", c.Name)
	case len(c.Subs) != len(callee.Binders):
		return fmt.Errorf("wrong number of arguments (%d) for %s, which takes %d", len(c.Subs), c.Name, len(callee.Binders))
	case callee.Op == Definition && whole && s.Op == Call:
		return fmt.Errorf(`%s is a definition, and does nothing; test it with "if"`, c.Name)
	case callee.Op == Procedure && !whole && s.Origin == nil: // expansion knows which procedures only compute
		return fmt.Errorf(`%s is a procedure, and may act; take its result first with "var n = %[1]s(…)", or write it as "define %[1]s(…): CONDITION"`, c.Name)
	}
	for i, arg := range c.Subs {
		param := callee.Binders[i].Var
		switch {
		case d.isNumber(param) && arg.isObject():
			return fmt.Errorf("argument %d of %s must be a number", i+1, c.Name)
		case !d.isNumber(param) && !arg.isObject():
			return fmt.Errorf("argument %d of %s must be an object", i+1, c.Name)
		}
	}
	return nil
}

// checkPath refuses a search that its own edges would start again, since it has one set of marks.
func (d definitions) checkPath(c *Cond, s *Stmt) error {
	if len(c.Binders) != 2 || d.Vars[c.Binders[0].Var].Type != d.Vars[c.Binders[1].Var].Type {
		return errors.New("an edge has two ends, of one type")
	}
	followed := map[string]bool{}
	var returns func(*Cond) bool
	returns = func(part *Cond) bool {
		if part.Op != Invoke || followed[part.Name] || d.named[part.Name] == nil {
			return false
		}
		followed[part.Name] = true
		return d.named[part.Name] == s || d.named[part.Name].Cond.Any(returns)
	}
	if s.Op == Definition && c.Any(returns) {
		return fmt.Errorf("the edges of this path depend on %s, and so on the path itself; define them without it", s.Name)
	}
	return nil
}

// atomOf returns what is made, without its negation, or nil if that cannot be made.
func (d definitions) atomOf(c *Cond) *Cond {
	if c.Op == Not {
		c = c.Subs[0]
	}
	isAtom := c.Op == Holds && c.A.View == ram.State && d.Domain.Functions[c.A.Func].Kind == pointers.Predicate
	if isAtom || c.Op == Invoke && len(c.Objects()) == len(c.Subs) {
		return c
	}
	return nil
}

var errUnmakable = errors.New(`only an atom or a named condition, or "not" of one, can be made, and its arguments are objects; name any other condition with "define"`)

func (d definitions) checkMake(c *Cond, inMethod bool) error {
	atom := d.atomOf(c)
	if atom == nil {
		return errUnmakable
	}
	if slices.Contains(atom.Objects(), Blank) && (!inMethod || c.Op != Holds) {
		return errors.New(`"make" takes a "_" only in a method, and for a predicate with no "not"; take an object first, with "choose" or "find"`)
	}
	name, others := atom.Name, false
	if atom.Op == Holds {
		name = d.Domain.Functions[atom.A.Func].Name
	}
	if c.Op == Not {
		name = "not " + name
	}
	for _, m := range d.methods {
		head := d.atomOf(m.Cond)
		if head == nil || m.Cond.Op != c.Op || head.Op != atom.Op || head.Name != atom.Name || head.A.Func != atom.A.Func {
			continue
		}
		if slices.EqualFunc(atom.Objects(), head.Objects(), d.mayMeet) {
			return nil
		}
		others = true
	}
	if others {
		return fmt.Errorf(`no method for %s fits the types of these arguments; write another "to make %[1]s(…):"`, name)
	}
	return fmt.Errorf(`there is no method for %s; write "to make %[1]s(…):"`, name)
}

// mayMeet reports whether an argument may be an object of a parameter's type.
func (d definitions) mayMeet(arg, param pointers.Term) bool {
	switch {
	case arg == HoleArg || arg == Blank || !param.IsVar() || d.isNumber(arg) || d.isNumber(param):
		return true // the last three are another check's to report
	case arg.IsVar():
		return d.Domain.Overlap(d.Vars[arg].Type, d.Vars[param].Type)
	}
	return d.Domain.IsA(d.Domain.Constants[arg.Object()].Type, d.Vars[param].Type)
}

func (d definitions) checkHead(s *Stmt) error {
	atom, params := d.atomOf(s.Cond), VarsOf(s.Binders)
	if atom == nil {
		return errUnmakable
	}
	if s.Op == Hop {
		if s.Cond.Op != Holds || len(params) < 2 {
			return errors.New(`"by moves" takes an atom of a predicate, with no "not"`)
		}
		here := params[len(params)-1]
		params = params[:len(params)-1]
		if !slices.Contains(params, s.Var) || d.Vars[here].Type != d.Vars[s.Var].Type {
			return errors.New("a move leads from one place to another of the same type")
		}
	}
	if !slices.Equal(atom.Objects(), params) {
		return errors.New("the head of a method has a variable of its own for each argument")
	}
	return nil
}
