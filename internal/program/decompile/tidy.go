package decompile

import (
	"math"
	"slices"

	"bfgp/internal/program/syntax"
)

// tidy chooses, among equivalent statements, those that read best.
func tidy(b syntax.Block) syntax.Block {
	var out syntax.Block
	for len(b) > 0 {
		s := b[0]
		b = b[1:]
		switch s.Op {
		case syntax.If:
			if rest := unnest(s); rest != nil {
				b = append(rest, b...)
			}
			tidyIf(s)
		case syntax.While:
			tidyLoop(s)
		case syntax.For:
			s.Body = tidy(s.Body)
		default:
		}
		out = append(out, s)
	}
	return out
}

// swap exchanges the blocks of an if.
func swap(s *syntax.Stmt) { s.Cond, s.Body, s.Else = syntax.Negate(s.Cond), s.Else, s.Body }

// needs reports whether a block uses a variable that c binds.
func needs(b syntax.Block, c *syntax.Cond) bool { return slices.ContainsFunc(c.Bound(), b.Mentions) }

// unnest takes out of an if, and returns, the block that may as well follow it
// because the other one jumps away.
func unnest(s *syntax.Stmt) (rest syntax.Block) {
	if len(s.Body) == 0 || len(s.Else) == 0 {
		return nil
	}
	elseIsShorter := len(s.Else) < len(s.Body) || len(s.Else) == len(s.Body) && !s.Body.EndsInJump()
	if s.Else.EndsInJump() && elseIsShorter && !needs(s.Body, s.Cond) {
		swap(s)
	}
	if s.Body.EndsInJump() && !needs(s.Else, syntax.Negate(s.Cond)) {
		rest, s.Else = s.Else, nil
	}
	return rest
}

func tidyIf(s *syntax.Stmt) {
	chain := s.Body.Only(syntax.If) && len(s.Body[0].Else) > 0 && len(s.Else) > 0 && s.Cond.Op == syntax.Not && !s.Else.Only(syntax.If)
	if len(s.Body) == 0 && len(s.Else) > 0 || needs(s.Else, syntax.Negate(s.Cond)) || chain {
		swap(s)
	}
	s.Body = tidy(s.Body)
	if s.Else.Only(syntax.If) {
		tidyIf(s.Else[0])
	} else {
		s.Else = tidy(s.Else)
	}
}

// tidyLoop moves the test that starts or ends an endless loop into its header.
func tidyLoop(s *syntax.Stmt) {
	if s.Body.Only(syntax.If) {
		test := s.Body[0]
		if test.Body.Only(syntax.Break) {
			swap(test)
		}
		if test.Else.Only(syntax.Break) {
			s.Cond, s.Body = test.Cond, tidy(test.Body)
			return
		}
	}
	s.Body = tidy(s.Body)
	last := len(s.Body) - 1
	endsInTest := last >= 0 && s.Body[last].Op == syntax.If && s.Body[last].Body.Only(syntax.Break) && len(s.Body[last].Else) == 0
	// So far only a Continue names a loop.
	if !endsInTest || s.Name != "" || s.Body.HasBare(syntax.Continue) {
		return
	}
	s.Op, s.Cond, s.Body = syntax.Repeat, s.Body[last].Cond, s.Body[:last]
	if s.Body.Only(syntax.Repeat) && pure(s.Body[0].Cond) && !s.Body[0].Body.HasBare(syntax.Break) {
		s.Cond, s.Body = syntax.All(s.Body[0].Cond, s.Cond), s.Body[0].Body
	}
}

// useFind turns the searches that guard all the rest of a block into finds, and
// joins directly nested searches.
func useFind(b syntax.Block, elif bool) syntax.Block {
	for i, s := range b {
		for c := range s.Cond.Each {
			*c = *flatten(c, math.MaxInt)
		}
		s.Body, s.Else = useFind(s.Body, false), useFind(s.Else, s.Else.Only(syntax.If))
		guardsTheRest := s.Op == syntax.If && i == len(b)-1 && len(s.Else) == 0 && !elif && !s.Body.EndsInJump()
		if s.Op != syntax.For && !guardsTheRest {
			continue
		}
		tests := s.Cond.Conjuncts()
		for last := len(tests) - 1; last >= 0 && tests[last].Op == syntax.Some && needs(s.Body, tests[last]); last-- {
			s.Body = slices.Insert(s.Body, 0, &syntax.Stmt{Op: syntax.Find, Cond: tests[last]})
			s.Cond = conjoin(tests[:last]...)
		}
		if s.Op == syntax.If && s.Cond == nil {
			return append(b[:i], s.Body...)
		}
	}
	return b
}
