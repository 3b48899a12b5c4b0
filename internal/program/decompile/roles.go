package decompile

import (
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// nameVariables names each variable for the part that it plays in actions, or
// else for its type. Those of the type "object" fall back on i, j, k.
func nameVariables(t *syntax.Tree) {
	roles := rolesOf(t)
	for at := range t.Body.Walk() {
		binders := at.Binders()
		scope := slices.Concat(at.Scope, syntax.VarsOf(binders))
		for _, b := range binders {
			if t.Vars[b.Var].Name != "" {
				continue
			}
			t.Vars[b.Var].Name = nameFor(t, b.Var, roles[b.Var], at.Stmt.Op == syntax.Declare, func(name string) bool {
				return syntax.Reserved(t.Domain, name) ||
					slices.ContainsFunc(scope, func(v pointers.Term) bool { return t.Vars[v].Name == name })
			})
		}
	}
}

// nameFor leaves the bare name of a type to the variables of loops, if there are others.
func nameFor(t *syntax.Tree, v pointers.Term, role string, declared bool, taken func(string) bool) string {
	of := t.Vars[v].Type
	if of == ram.Numeric {
		return syntax.Numbered("n", taken)
	}
	name := strings.ToLower(t.Domain.Types[of].Name)
	same := func(u pointers.Variable) bool { return u.Type == of }
	shared := slices.ContainsFunc(t.Vars[:v], same) || slices.ContainsFunc(t.Vars[v+1:], same)
	typed := of != pointers.Root && syntax.IsWord(name)
	switch {
	case role == "target" && shared:
		return syntax.Numbered(role, taken)
	case typed && !(declared && shared) && !taken(name):
		return name
	case typed && directed(role):
		return syntax.Numbered(role+"_"+name, taken)
	case len(role) > 1 && !strings.HasPrefix(name, role) && role != "from" && !syntax.Keyword(role):
		return syntax.Numbered(role, taken)
	case typed && declared:
		return syntax.Numbered(name+"1", taken)
	case typed:
		return syntax.Numbered(name+"2", taken)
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

// rolesOf gives the name of the parameter that a variable fills in all of its
// actions, or else of a static property that it is tested for. One letter names
// no role, and what goes there and back is named for the way there. The last
// argument of a goal atom is a target.
func rolesOf(t *syntax.Tree) []string {
	roles, mixed := make([]string, len(t.Vars)), make([]bool, len(t.Vars))
	word := func(name string) string {
		name = strings.ToLower(strings.TrimRight(name, "0123456789"))
		if !syntax.IsWord(name) {
			return ""
		}
		return name
	}
	for s := range t.Body.Each {
		for i, v := range s.A.Args {
			if s.Op == syntax.Act && v.IsVar() {
				role := word(t.Domain.Schemas[s.A.Schema].Vars[i].Name)
				if len(role) < 2 || directed(roles[v]) && directed(role) {
					continue
				}
				mixed[v] = mixed[v] || roles[v] != "" && roles[v] != role
				if mixed[v] {
					role = ""
				}
				roles[v] = role
			}
		}
	}
	for s := range t.Body.Each {
		negated := map[*syntax.Cond]bool{}
		for c := range s.Cond.Each {
			for _, sub := range c.Subs {
				negated[sub] = negated[c] || c.Op == syntax.Not || c.Op == syntax.Or
			}
			if args := c.A.Args; c.Op == syntax.Holds && c.A.View == ram.Goal && len(args) > 1 && args[len(args)-1].IsVar() {
				roles[args[len(args)-1]] = "target"
			}
			if o := c.A; c.Op == syntax.Holds && o.View == ram.State && len(o.Args) == 1 && o.Args[0].IsVar() {
				if v := o.Args[0]; roles[v] == "" && t.Vars[v].Type == pointers.Root && t.Domain.Static(o.Func) && !negated[c] {
					roles[v] = word(t.Domain.Functions[o.Func].Name)
				}
			}
		}
	}
	return roles
}

// explainSteps remarks on what a newcomer may misread: the ways in which a declared variable moves.
func explainSteps(t *syntax.Tree) {
	var declared []pointers.Term
	stepped := false
	for s := range t.Body.Each {
		switch {
		case s.Op == syntax.Declare:
			declared = append(declared, s.Introduces()...)
		case s.Op == syntax.For && slices.Contains(declared, s.Binders[0].Var):
			s.Remark = t.Vars[s.Binders[0].Var].Name + " keeps its last value afterwards"
		case s.Op == syntax.Repeat && s.Cond.Op == syntax.Not && s.Cond.Subs[0].Op == syntax.Advances:
			s.Remark = "each pass ends by moving " + t.Vars[s.Cond.Subs[0].Var].Name + " on, until it cannot"
		case s.Op == syntax.Next && !stepped:
			s.Remark, stepped = t.Vars[s.Var].Name+" moves on by one, unless it is the last", true
		case s.Op == syntax.Previous && !stepped:
			s.Remark, stepped = t.Vars[s.Var].Name+" moves back by one, unless it is the first", true
		}
	}
}
