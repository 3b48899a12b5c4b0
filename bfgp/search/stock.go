package search

import "bfgp/ram"

// stock is what a program has towards its needs, apart from the line being programmed.
type stock struct {
	met, looped set  // the needs that its lines meet, and that lines within its loops do
	free        int  // empty lines
	ready       int  // those of them after a line that sets the flags
	freeBefore  bool // one of them is before this line
	freeLooped  bool // one of them is within a loop
	inLoop      bool // this line is
}

func (s *site) countFree(line int) {
	if line == s.line {
		return
	}
	s.stock.free++
	s.stock.freeBefore = s.stock.freeBefore || line < s.line
	if s.at(line-1).results != 0 {
		s.stock.ready++
	}
}

// enclose notes that a line is within a loop.
func (s *site) enclose(has *stock, line int) {
	switch l := s.at(line); {
	case line == s.line:
		has.inLoop = true
	case l.op == ram.Empty:
		has.freeLooped = true
	default:
		has.looped |= l.meets
	}
}

// lacking gives the needs that no line meets once this one has a letter, and those that none meets within a loop.
func (s *site) lacking(has *stock, l *letter) (missing, unlooped set) {
	missing, unlooped = s.missing(l), s.loopedNeeds&^has.looped
	if has.inLoop || l.op == ram.For {
		unlooped &^= l.meets
	}
	return missing, unlooped
}

// fitsGoto reports whether a letter on this line leaves enough lines for the
// needs, and for the goto that a test or a loop calls for.
func (s *site) fitsGoto(has *stock, l *letter, needsLoop bool) bool {
	if s.sketch {
		return true
	}
	missing, unlooped := s.lacking(has, l)
	spare := has.free - missing.size()
	nextIsFree := s.at(s.line+1).op == ram.Empty
	testsNext := l.conditional && nextIsFree
	if !needsLoop && !testsNext && (unlooped == 0 || has.freeLooped) {
		return spare >= 0
	}
	// A goto on the next line comes too soon to close a loop for which lines are yet to follow.
	tooSoon := missing&s.loopedNeeds != 0 && !has.freeBefore && !has.freeLooped
	if testsNext && tooSoon {
		return spare >= 2
	}
	hasFlags := has.ready > 0 || l.results != 0 && nextIsFree && !tooSoon || missing&s.pointerNeeds != 0 || s.mathActions
	return spare >= 2 || spare == 1 && hasFlags
}

// fitsStructured is fitsGoto where no loop can come to enclose a line that is already there.
func (s *site) fitsStructured(l *letter) bool {
	missing, unlooped := s.lacking(&s.stock, l)
	if unlooped != 0 {
		missing &^= undelivered // the line that a loop lacks may be that one
	}
	lines := (missing | unlooped).size()
	switch needsLoop := s.needsLoop || unlooped != 0 && !s.stock.freeLooped; {
	case l.op == ram.For:
		lines++ // its endfor
	case needsLoop && (missing|unlooped)&s.pointerNeeds != 0:
		lines++ // the for may be one of those counted
	case needsLoop:
		lines += 2
	}
	if l.conditional {
		lines++ // its if
	}
	return lines <= s.stock.free || s.sketch
}
