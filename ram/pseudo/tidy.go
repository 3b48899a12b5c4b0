package pseudo

import (
	"math"
	"slices"
)

// tidy chooses, among equivalent statements, those that read best.
func tidy(b Block) Block {
	var out Block
	for len(b) > 0 {
		s := b[0]
		b = b[1:]
		switch s.Op {
		case If:
			if rest := unnest(s); rest != nil {
				b = append(rest, b...)
			}
			tidyIf(s)
		case While:
			tidyLoop(s)
		case For:
			s.Body = tidy(s.Body)
		default:
		}
		out = append(out, s)
	}
	return out
}

func (b Block) only(op StmtOp) bool { return len(b) == 1 && b[0].Op == op }

// jumps reports whether a block ends in a jump.
func (b Block) jumps() bool {
	return len(b) > 0 && slices.Contains([]StmtOp{Break, Continue, Stop, Goto}, b[len(b)-1].Op)
}

func (s *Stmt) swap() { s.Cond, s.Body, s.Else = Negate(s.Cond), s.Else, s.Body }

// needs reports whether a block uses a variable that c binds.
func (b Block) needs(c *Cond) bool {
	bound := c.Bound()
	return bound != nil && b.any(func(s *Stmt) bool {
		for t := range s.ownTerms {
			if slices.Contains(bound, *t) {
				return true
			}
		}
		return slices.ContainsFunc(bound, s.Cond.Mentions)
	})
}

// unnest takes out of an if, and returns, the block that may as well follow it
// because the other one jumps away.
func unnest(s *Stmt) (rest Block) {
	if len(s.Body) == 0 || len(s.Else) == 0 {
		return nil
	}
	if s.Else.jumps() && (!s.Body.jumps() || len(s.Else) < len(s.Body)) && len(s.Else) <= len(s.Body) && !s.Body.needs(s.Cond) {
		s.swap()
	}
	if s.Body.jumps() && !s.Else.needs(Negate(s.Cond)) {
		rest, s.Else = s.Else, nil
	}
	return rest
}

func tidyIf(s *Stmt) {
	chain := s.Body.only(If) && len(s.Body[0].Else) > 0 && len(s.Else) > 0 && s.Cond.Op == Not && !s.Else.only(If)
	if len(s.Body) == 0 && len(s.Else) > 0 || s.Else.needs(Negate(s.Cond)) || chain {
		s.swap()
	}
	s.Body = tidy(s.Body)
	if s.Else.only(If) {
		tidyIf(s.Else[0])
	} else {
		s.Else = tidy(s.Else)
	}
}

// own reports whether a statement of b, outside any inner loop, passes a test.
func (b Block) own(test func(*Stmt) bool) bool {
	return slices.ContainsFunc(b, func(s *Stmt) bool { return test(s) || s.Op == If && (s.Body.own(test) || s.Else.own(test)) })
}

func (b Block) has(op StmtOp) bool {
	return b.own(func(s *Stmt) bool { return s.Op == op && s.Name == "" })
}

// tidyLoop moves the test that starts or ends an endless loop into its header.
func tidyLoop(s *Stmt) {
	if s.Body.only(If) {
		test := s.Body[0]
		if test.Body.only(Break) {
			test.swap()
		}
		if test.Else.only(Break) {
			s.Cond, s.Body = test.Cond, tidy(test.Body)
			return
		}
	}
	s.Body = tidy(s.Body)
	last := len(s.Body) - 1
	// So far only a Continue names a loop.
	if last < 0 || s.Name != "" || s.Body[last].Op != If || !s.Body[last].Body.only(Break) || len(s.Body[last].Else) > 0 || s.Body.has(Continue) {
		return
	}
	s.Op, s.Cond, s.Body = Repeat, s.Body[last].Cond, s.Body[:last]
	if s.Body.only(Repeat) && pure(s.Body[0].Cond) && !s.Body[0].Body.has(Break) {
		s.Cond, s.Body = All(s.Body[0].Cond, s.Cond), s.Body[0].Body
	}
}

// useFind turns the searches that guard all the rest of a block into finds, and
// joins directly nested searches.
func useFind(b Block, elif bool) Block {
	for i, s := range b {
		s.Cond.each(func(c *Cond) { *c = *flatten(c, math.MaxInt) })
		s.Body, s.Else = useFind(s.Body, false), useFind(s.Else, s.Else.only(If))
		if s.Op != For && (s.Op != If || i < len(b)-1 || len(s.Else) > 0 || elif || s.Body.jumps()) {
			continue
		}
		tests := s.Cond.Conjuncts()
		for last := len(tests) - 1; last >= 0 && tests[last].Op == Some && s.Body.needs(tests[last]); last-- {
			s.Body = slices.Insert(s.Body, 0, &Stmt{Op: Find, Cond: tests[last]})
			s.Cond = conjoin(tests[:last]...)
		}
		if s.Op == If && s.Cond == nil {
			return append(b[:i], s.Body...)
		}
	}
	return b
}
