package pseudo

import (
	"slices"
	"strconv"
	"strings"

	"bfgp/pointers"
	"bfgp/ram"
)

// nameVariables names each variable for the part that it plays in actions, or
// else for its type. Those of the type "object" fall back on i, j, k.
func (t *Tree) nameVariables() {
	roles := t.roles()
	for at := range t.Walk() {
		scope, binders := at.Scope, at.Stmt.Binders
		if at.Cond != nil {
			binders = at.Cond.Binders
		}
		scope = widen(scope, varsOf(binders))
		for _, b := range binders {
			if t.Vars[b.Var].Name != "" {
				continue
			}
			t.Vars[b.Var].Name = t.nameFor(b.Var, roles[b.Var], at.Stmt.Op == Declare, func(name string) bool {
				return keyword(name) || reserved(t.Domain, name) ||
					slices.ContainsFunc(scope, func(v pointers.Term) bool { return t.Vars[v].Name == name })
			})
		}
	}
}

// nameFor leaves the bare name of a type to the variables of loops, if there are others.
func (t *Tree) nameFor(v pointers.Term, role string, declared bool, taken func(string) bool) string {
	of := t.Vars[v].Type
	name := strings.ToLower(t.Domain.Types[of].Name)
	same := func(u pointers.Variable) bool { return u.Type == of }
	shared := slices.ContainsFunc(t.Vars[:v], same) || slices.ContainsFunc(t.Vars[v+1:], same)
	typed := of != pointers.Root && isWord(name)
	switch {
	case role == "target" && shared:
		return numbered(role, taken)
	case typed && !(declared && shared) && !taken(name):
		return name
	case typed && directed(role):
		return numbered(role+"_"+name, taken)
	case len(role) > 1 && !strings.HasPrefix(name, role) && role != "from" && !keyword(role):
		return numbered(role, taken)
	case typed:
		return numbered(name+either(declared, "1", "2"), taken)
	}
	for i := 0; ; i++ {
		const letters = "ijkmn"
		name = letters[i%len(letters):][:1]
		if i >= len(letters) {
			name += strconv.Itoa(i/len(letters) + 1)
		}
		if !taken(name) {
			return name
		}
	}
}

func directed(role string) bool { return role == "from" || role == "to" }

// roles gives the name of the parameter that a variable fills in all of its
// actions, or else of a static property that it is tested for. One letter names
// no role, and what goes there and back is named for the way there. The last
// argument of a goal atom is a target.
func (t *Tree) roles() []string {
	roles, mixed := make([]string, len(t.Vars)), make([]bool, len(t.Vars))
	word := func(name string) string {
		name = strings.ToLower(strings.TrimRight(name, "0123456789"))
		return either(isWord(name), name, "")
	}
	t.Body.each(func(s *Stmt) {
		for i, v := range s.A.Args {
			if s.Op == Act && v.IsVar() {
				role := word(t.Domain.Schemas[s.A.Schema].Vars[i].Name)
				if len(role) < 2 || directed(roles[v]) && directed(role) {
					continue
				}
				mixed[v] = mixed[v] || roles[v] != "" && roles[v] != role
				roles[v] = either(mixed[v], "", role)
			}
		}
	})
	t.Body.each(func(s *Stmt) {
		negated := map[*Cond]bool{}
		s.Cond.each(func(c *Cond) {
			for _, sub := range c.Subs {
				negated[sub] = negated[c] || c.Op == Not || c.Op == Or
			}
			if args := c.A.Args; c.Op == Holds && c.A.View == ram.Goal && len(args) > 1 && args[len(args)-1].IsVar() {
				roles[args[len(args)-1]] = "target"
			}
			if o := c.A; c.Op == Holds && o.View == ram.State && len(o.Args) == 1 && o.Args[0].IsVar() {
				if v := o.Args[0]; roles[v] == "" && t.Vars[v].Type == pointers.Root && t.Domain.Static(o.Func) && !negated[c] {
					roles[v] = word(t.Domain.Functions[o.Func].Name)
				}
			}
		})
	})
	return roles
}

// explainSteps remarks on what a newcomer may misread: the ways in which a declared variable moves.
func (t *Tree) explainSteps() {
	var declared []pointers.Term
	stepped := false
	t.Body.each(func(s *Stmt) {
		switch {
		case s.Op == Declare:
			declared = append(declared, s.Introduces()...)
		case s.Op == For && slices.Contains(declared, s.Binders[0].Var):
			s.Remark = t.Vars[s.Binders[0].Var].Name + " keeps its last value afterwards"
		case s.Op == Repeat && s.Cond.Op == Not && s.Cond.Subs[0].Op == Advances:
			s.Remark = "each pass ends by moving " + t.Vars[s.Cond.Subs[0].Var].Name + " on, until it cannot"
		case (s.Op == Next || s.Op == Previous) && !stepped:
			s.Remark, stepped = t.Vars[s.Var].Name+either(s.Op == Next, " moves on by one, unless it is the last", " moves back by one, unless it is the first"), true
		}
	})
}
