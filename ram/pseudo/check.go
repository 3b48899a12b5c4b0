package pseudo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bfgp/pointers"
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

// check enforces the rules of scope and control flow. Types are left to
// ram.Program.Check.
func (t *Tree) check() error {
	declared := map[pointers.Term]bool{} // whether the latest node to introduce a variable was a Declare
	jumps := false
	for at := range t.Walk() {
		if err := t.checkNode(at, declared); err != nil {
			return &StmtError{at.Stmt, err}
		}
		jumps = jumps || at.Stmt.Op == Goto || at.Stmt.Op == Label
	}
	if !jumps {
		return nil
	}
	return (&jumpCheck{tree: t, all: map[string]bool{}, visible: map[string]*Stmt{}}).run()
}

func (t *Tree) checkNode(at Site, declared map[pointers.Term]bool) error {
	for term := range at.Terms() {
		if term.IsVar() && !slices.Contains(at.Scope, *term) {
			return fmt.Errorf("%s is used outside its scope", t.Vars[*term].Name)
		}
	}
	s, c := at.Stmt, at.Cond
	switch {
	case c != nil && c.moves() && at.InWhere:
		return errors.New(`"next" and "previous" move a variable, so they cannot follow "where"`)
	case c != nil:
		if (c.moves() || c.Op == AtLast) && !c.Var.IsVar() {
			return errors.New("only a variable can move")
		}
		for _, b := range c.Binders {
			declared[b.Var] = false
		}
		return nil
	case s.moves() && (!s.Var.IsVar() || s.From == HoleArg):
		return errors.New("only a variable can move, and only to a variable or a constant")
	case s.exits() && s.Name != "":
		return checkTarget(s, at.Named)
	case s.exits() && !at.InLoop:
		return errors.New(`there is no loop here to leave or continue; "stop" ends the program`)
	case s.Op == Find && (s.Cond == nil || s.Cond.Op != Some), (s.Op == If || s.Op == Repeat) && s.Cond == nil:
		return errors.New("the statement lacks its condition")
	case (s.Op == For || s.Op == Declare) && len(s.Binders) == 0:
		return errors.New("the statement has no variable")
	case s.Once && (len(s.Binders) != 1 || s.Binders[0].Down || s.Cond != nil):
		return errors.New(`"at least once" takes one variable, and neither "reversed" nor "where"`)
	}
	if s.Op == For && len(s.Binders) == 1 && declared[s.Binders[0].Var] && slices.Contains(at.Scope, s.Binders[0].Var) {
		return t.checkFresh(at.Scope, nil, s.Cond)
	}
	for _, b := range s.Binders {
		declared[b.Var] = s.Op == Declare
	}
	return t.checkFresh(at.Scope, s.Binders, s.Cond)
}

func checkTarget(jump *Stmt, named []*Stmt) error {
	var names []string
	for _, s := range slices.Backward(named) {
		switch {
		case !jump.Targets(s):
			names = append(names, s.Name)
		case jump.Op == Continue && s.Op == Section:
			return fmt.Errorf(`%s is not a loop, so only "break" can name it`, s.Name)
		default:
			return nil
		}
	}
	if names != nil {
		return fmt.Errorf("nothing around this line is named %s, only %s", jump.Name, strings.Join(names, ", "))
	}
	return fmt.Errorf(`nothing around this line is named %s; name a loop as in "%[1]s: for x where CONDITION:"`, jump.Name)
}

// checkFresh refuses to introduce a variable within its own scope.
func (t *Tree) checkFresh(scope []pointers.Term, binders []Binder, c *Cond) (err error) {
	reintroduced(scope, binders, c, func(v pointers.Term) {
		err = fmt.Errorf("%s is introduced within its own scope", t.Vars[v].Name)
	})
	return err
}

// reintroduced visits the variables of binders, and of the searches in c, that are already in scope.
func reintroduced(scope []pointers.Term, binders []Binder, c *Cond, visit func(pointers.Term)) {
	for _, b := range binders {
		if slices.Contains(scope, b.Var) {
			visit(b.Var)
		}
		scope = append(slices.Clip(scope), b.Var)
	}
	if c == nil {
		return
	}
	if c.Op == Some {
		reintroduced(scope, c.Binders, c.Subs[0], visit)
		return
	}
	for _, sub := range c.Subs {
		if reintroduced(scope, nil, sub, visit); c.Op == And {
			scope = widen(scope, sub.Bound())
		}
	}
}

// jumpCheck follows which labels each goto can see.
type jumpCheck struct {
	tree *Tree
	all  map[string]bool
	// visible holds the labels of the enclosing blocks. Each maps to the last
	// Declare or Find before it in its block, until that has been passed.
	visible map[string]*Stmt
}

func (j *jumpCheck) run() (err error) {
	j.tree.Body.each(func(s *Stmt) {
		if s.Op == Label {
			if j.all[s.Name] {
				err = &StmtError{s, fmt.Errorf("the label %s is used twice", s.Name)}
			}
			j.all[s.Name] = true
		}
	})
	return cmp.Or(err, j.block(j.tree.Body))
}

func (j *jumpCheck) block(b Block) error {
	var latest *Stmt
	behind := map[*Stmt][]string{}
	for _, s := range b {
		if s.Op == Declare || s.Op == Find {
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
		if err := cmp.Or(j.jump(s), j.block(s.Body), j.block(s.Else)); err != nil {
			return err
		}
	}
	return nil
}

func (j *jumpCheck) jump(s *Stmt) error {
	switch barrier, ok := j.visible[s.Name]; {
	case s.Op != Goto || ok && barrier == nil:
		return nil
	case ok:
		return &StmtError{s, fmt.Errorf("the jump to %s enters the scope of %s", s.Name, j.tree.Vars[barrier.Introduces()[0]].Name)}
	case j.all[s.Name]:
		return &StmtError{s, fmt.Errorf("the label %s is not in this block or an enclosing one", s.Name)}
	}
	return &StmtError{s, fmt.Errorf(`there is no "label %s"`, s.Name)}
}
