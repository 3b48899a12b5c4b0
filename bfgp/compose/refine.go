package compose

import (
	"slices"

	"bfgp/pointers"
)

// refinements adds a test to one block. It is the last resort, and the only one when the goal is hidden.
func (s *search) refinements() []draft {
	const mostBlocks = 6
	if len(s.best.blocks) > mostBlocks {
		return nil
	}
	// A block that goes wrong may do so in place of one that is still missing.
	base := s.best.draft
	for _, b := range s.learned {
		if !slices.ContainsFunc(base.blocks, func(c *block) bool { return c.goal != nil && c.goal.sameKind(*b.goal) }) {
			base = base.inserting(len(base.blocks), b)
		}
	}
	var drafts []draft
	for i, b := range base.blocks {
		for _, v := range s.narrowings(b) {
			drafts = append(drafts, base.replacing(i, v), base.replacing(i).inserting(0, v))
		}
	}
	return drafts
}

// narrowings asks one more property of a variable, or one or two of something related to it.
func (s *search) narrowings(b *block) []*block {
	const most = 400
	var single, double []*block
	asking := func(vars []pointers.Variable, tests ...literal) *block {
		return s.edit(b, func(b *block) { b.vars, b.conds = vars, append(b.conds, tests...) })
	}
	for v := range pointers.Var(len(b.vars)) {
		for _, test := range s.properties(v, b.vars[v].Type) {
			single = append(single, asking(b.vars, test))
		}
		for _, tie := range s.ties(b.vars[v].Type) {
			if len(b.vars) == maxVars {
				break
			}
			other, vars := pointers.Var(len(b.vars)), append(slices.Clip(b.vars), pointers.Variable{Name: "other", Type: tie.other})
			related, tests := tie.between(v, other).cautious(), s.properties(other, tie.other)
			for i, test := range tests {
				single = append(single, asking(vars, related, test))
				for _, second := range tests[:i] {
					if second.Func != test.Func && len(double) < most {
						double = append(double, asking(vars, related, test, second))
					}
				}
			}
		}
	}
	return append(single, double...)
}

// properties lists the unary tests on a variable.
func (t *theory) properties(v pointers.Term, of pointers.TypeID) []literal {
	var tests []literal
	for f, fn := range t.domain.Functions {
		if fn.Kind == pointers.Predicate && len(fn.Params) == 1 && t.domain.IsA(of, fn.Params[0]) {
			test := holds(pointers.Atom{Func: pointers.FuncID(f), Args: []pointers.Term{v}}, false).cautious()
			tests = append(tests, test, test.not())
		}
	}
	return tests
}
