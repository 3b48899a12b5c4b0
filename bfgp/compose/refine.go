package compose

import (
	"slices"

	"bfgp/pointers"
)

// refinements adds a test to one rule. It is the last resort, and the only one when the goal is hidden.
func (s *search) refinements() []policy {
	if len(s.best.rules) > maxRefinedRules {
		return nil
	}
	// A rule that goes wrong may do so in place of one that is still missing.
	base := s.best.policy
	for _, r := range s.learned {
		if !slices.ContainsFunc(base.rules, func(c *rule) bool { return c.goal != nil && c.goal.sameKind(*r.goal) }) {
			base = base.inserting(len(base.rules), r)
		}
	}
	var policies []policy
	for i, r := range base.rules {
		for _, v := range s.specializations(r) {
			policies = append(policies, base.replacing(i, v), base.replacing(i).inserting(0, v))
		}
	}
	return policies
}

// specializations asks one more property of a variable, or one or two of something related to it.
func (s *search) specializations(r *rule) []*rule {
	var single, double []*rule
	asking := func(vars []pointers.Variable, tests ...literal) *rule {
		return s.edit(r, func(r *rule) { r.vars, r.conds = vars, append(r.conds, tests...) })
	}
	for v := range pointers.Var(len(r.vars)) {
		for _, test := range s.properties(v, r.vars[v].Type) {
			single = append(single, asking(r.vars, test))
		}
		for _, tie := range s.ties(r.vars[v].Type) {
			if len(r.vars) == maxVars {
				break
			}
			other, vars := pointers.Var(len(r.vars)), append(slices.Clip(r.vars), pointers.Variable{Name: "other", Type: tie.other})
			related, tests := tie.between(v, other).asOptional(), s.properties(other, tie.other)
			for i, test := range tests {
				single = append(single, asking(vars, related, test))
				for _, second := range tests[:i] {
					if second.Func != test.Func && len(double) < maxTestPairs {
						double = append(double, asking(vars, related, test, second))
					}
				}
			}
		}
	}
	return append(single, double...)
}

// properties lists the unary tests on a variable.
func (a *analysis) properties(v pointers.Term, of pointers.TypeID) []literal {
	var tests []literal
	for f, fn := range a.domain.Functions {
		if fn.Kind == pointers.Predicate && len(fn.Params) == 1 && a.domain.IsA(of, fn.Params[0]) {
			test := holds(pointers.Atom{Func: pointers.FuncID(f), Args: []pointers.Term{v}}, false).asOptional()
			tests = append(tests, test, test.not())
		}
	}
	return tests
}
