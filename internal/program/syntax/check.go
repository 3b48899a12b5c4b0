package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// StmtError is a statement that is not well formed.
type StmtError struct {
	Stmt  *Stmt
	Cause error
}

func (e *StmtError) Error() string {
	if e.Stmt.Line == 0 {
		return e.Cause.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Stmt.Line, e.Cause)
}

func (e *StmtError) Unwrap() error { return e.Cause }

// Check enforces the rules of scope, control flow and calls, and gives a *StmtError for
// the first that is broken. The types of objects are left to ram.Program.Check.
func (t *Tree) Check() error {
	declared := make([]bool, len(t.Vars)) // whether the latest node to introduce a variable was a Declare
	gotos := false
	defined, err := t.definitions()
	if err != nil {
		return err
	}
	for at := range t.Body.Walk() {
		if err := t.checkNode(at, declared); err != nil {
			return &StmtError{at.Stmt, err}
		}
		if err := defined.check(at); err != nil {
			return &StmtError{at.Stmt, err}
		}
		gotos = gotos || at.Stmt.Op == Goto || at.Stmt.Op == Label
	}
	if !gotos {
		return nil
	}
	return (&gotoCheck{tree: t, all: map[string]bool{}, visible: map[string]*Stmt{}}).run()
}

func (t *Tree) checkNode(at Site, declared []bool) error {
	for term := range at.Terms() {
		if term.IsVar() && !slices.Contains(at.Scope, *term) {
			return fmt.Errorf("%s is used outside its scope", t.Vars[*term].Name)
		}
	}
	if at.Cond != nil {
		return cmp.Or(checkCond(at.Cond, at.InWhere), t.checkBinders(at, declared))
	}
	return cmp.Or(checkStmt(at.Stmt, at.Around), t.checkBinders(at, declared))
}

func checkCond(c *Cond, inWhere bool) error {
	switch kind := c.Op.Kind(); {
	case kind.Moves && inWhere:
		return errors.New(`"next" and "previous" move a variable, so they cannot follow "where"`)
	case kind.Var && c.Op != Leads && !c.Var.IsVar():
		return errors.New("only a variable can move")
	}
	return nil
}

func checkStmt(s *Stmt, around *Enclosing[struct{}]) error {
	switch kind := s.Op.Kind(); {
	case kind.Moves && (!s.Var.IsVar() || s.From == HoleArg):
		return errors.New("only a variable can move, and only to a variable or a constant")
	case kind.Exit:
		return checkExit(s, around)
	case kind.Cond == Required && s.Cond == nil, kind.Cond == Search && (s.Cond == nil || s.Cond.Op != Some):
		return errors.New("the statement lacks its condition")
	case kind.Binders && len(s.Binders) == 0:
		return errors.New("the statement has no variable")
	case s.Once && (len(s.Binders) != 1 || s.Binders[0].Down || s.Cond != nil):
		return errors.New(`"at least once" takes one variable, and neither "reversed" nor "where"`)
	}
	return nil
}

func checkExit(exit *Stmt, around *Enclosing[struct{}]) error {
	switch target := around.Target(exit); {
	case target != nil && exit.Op == Continue && !target.Stmt.Op.Kind().Loop:
		return fmt.Errorf(`%s is not a loop, so only "break" can name it`, exit.Name)
	case target != nil:
		return nil
	case exit.Name == "":
		return errors.New(`there is no loop here to leave or continue; "stop" ends the program`)
	}
	var names []string
	for _, s := range slices.Backward(around.Named()) {
		names = append(names, s.Name)
	}
	if names != nil {
		return fmt.Errorf("nothing around this line is named %s, only %s", exit.Name, strings.Join(names, ", "))
	}
	return fmt.Errorf(`nothing around this line is named %s; name a loop as in "%[1]s: for x where CONDITION:"`, exit.Name)
}

// checkBinders refuses to introduce a variable within its own scope.
func (t *Tree) checkBinders(at Site, declared []bool) error {
	binders := at.Binders()
	if len(binders) == 0 {
		return nil
	}
	if again := at.Redeclared(); len(again) > 0 {
		maySweep := at.Cond == nil && at.Stmt.Op.Kind().Sweeps && len(binders) == 1
		if maySweep && declared[again[0]] {
			return nil
		}
		return fmt.Errorf("%s is introduced within its own scope", t.Vars[again[0]].Name)
	}
	for _, b := range binders {
		declared[b.Var] = at.Stmt.Op == Declare
	}
	return nil
}

// gotoCheck follows which labels each goto can see.
type gotoCheck struct {
	tree *Tree
	all  map[string]bool
	// visible holds the labels of the enclosing blocks. Each maps to the last
	// Declare or Find before it in its block, until that has been passed.
	visible map[string]*Stmt
}

func (j *gotoCheck) run() error {
	for s := range j.tree.Body.Each {
		if s.Op != Label {
			continue
		}
		if j.all[s.Name] {
			return &StmtError{s, fmt.Errorf("the label %s is used twice", s.Name)}
		}
		j.all[s.Name] = true
	}
	return j.block(j.tree.Body)
}

func (j *gotoCheck) block(b Block) error {
	var latest *Stmt
	behind := map[*Stmt][]string{}
	for _, s := range b {
		if s.Op.Kind().Reach == RestOfBlock {
			latest = s
		}
		if s.Op == Label {
			j.visible[s.Name], behind[latest] = latest, append(behind[latest], s.Name)
			defer delete(j.visible, s.Name)
		}
	}
	for _, s := range b {
		for _, name := range behind[s] {
			j.visible[name] = nil
		}
		inner := j
		if s.Op.Kind().Defines {
			inner = &gotoCheck{tree: j.tree, all: j.all, visible: map[string]*Stmt{}}
		}
		if err := cmp.Or(j.jump(s), inner.block(s.Body), j.block(s.Else)); err != nil {
			return err
		}
	}
	return nil
}

func (j *gotoCheck) jump(s *Stmt) error {
	switch barrier, ok := j.visible[s.Name]; {
	case s.Op != Goto || ok && barrier == nil:
		return nil
	case ok:
		return &StmtError{s, fmt.Errorf("the jump to %s enters the scope of %s", s.Name, j.tree.Vars[barrier.Introduces()[0]].Name)}
	case j.all[s.Name]:
		return &StmtError{s, fmt.Errorf("the label %s is not in this block or an enclosing one, within the same procedure", s.Name)}
	}
	return &StmtError{s, fmt.Errorf(`there is no "label %s"`, s.Name)}
}
