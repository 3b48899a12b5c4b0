package syntax

import (
	"slices"
	"strings"
)

// Enclosing is the loops and Sections around a place, innermost first; nil is none.
// T is what a stage keeps about each, such as where its jumps lead.
type Enclosing[T any] struct {
	Stmt  *Stmt
	Place T
	Outer *Enclosing[T]
}

// Enter returns what encloses the Body of s. It leaves e as it is.
func (e *Enclosing[T]) Enter(s *Stmt, place T) *Enclosing[T] {
	if !s.Op.Kind().Target {
		return e
	}
	return &Enclosing[T]{s, place, e}
}

// Target finds what a Break or a Continue refers to. After Check it is never nil.
func (e *Enclosing[T]) Target(exit *Stmt) *Enclosing[T] {
	for e != nil && !exit.targets(e.Stmt) {
		e = e.Outer
	}
	return e
}

// InLoop reports whether any of them is a loop.
func (e *Enclosing[T]) InLoop() bool { return e.Target(&Stmt{Op: Break}) != nil }

// Named lists those that have a Name, outermost first.
func (e *Enclosing[T]) Named() (named []*Stmt) {
	for ; e != nil; e = e.Outer {
		if e.Stmt.Named() {
			named = append(named, e.Stmt)
		}
	}
	slices.Reverse(named)
	return named
}

// Exits lists every Break and Continue that may stand there.
func (e *Enclosing[T]) Exits() (exits []Stmt) {
	if e.InLoop() {
		exits = []Stmt{{Op: Break}, {Op: Continue}}
	}
	for _, s := range e.Named() {
		exits = append(exits, Stmt{Op: Break, Name: s.Name})
		if s.Op.Kind().Loop {
			exits = append(exits, Stmt{Op: Continue, Name: s.Name})
		}
	}
	return exits
}

// Named reports whether s is a loop or a Section with a Name.
func (s *Stmt) Named() bool { return s.Name != "" && s.Op.Kind().Target }

// targets reports whether s, a Break or a Continue, refers to a statement around
// it, unless it refers to one further in.
func (s *Stmt) targets(around *Stmt) bool {
	if s.Name == "" {
		return around.Op.Kind().Loop
	}
	return around.Named() && around.Name == s.Name
}

// NamedByBreak reports whether a Break in s has its name.
func (s *Stmt) NamedByBreak() bool {
	return s.Body.Any(func(exit *Stmt) bool { return exit.Op == Break && exit.Name != "" && exit.targets(s) })
}

// Misleads reports whether s, a Section that nothing leaves, is named like a block of another
// language. That is more likely a slip than a name, unless it is in quotes.
func (s *Stmt) Misleads() bool {
	words := []string{"try", "except", "catch", "finally", "otherwise", "elseif", "elsif", "then", "do", "forever", "default", "undo", "keep", "fail"}
	return slices.Contains(words, strings.ToLower(s.Name)) && !s.NamedByBreak()
}

// HasBare reports whether b has a Break or Continue, as op says, that refers
// without a name to the loop around b.
func (b Block) HasBare(op StmtOp) bool {
	return slices.ContainsFunc(b, func(s *Stmt) bool {
		if s.Op == op {
			return s.Name == ""
		}
		return !s.Op.Kind().Loop && (s.Body.HasBare(op) || s.Else.HasBare(op))
	})
}

// EndsInJump reports whether the last statement of b is a jump.
func (b Block) EndsInJump() bool { return len(b) > 0 && b[len(b)-1].Op.Kind().Jump }

// OpenLabels lists the labels of b that a Goto at its start may reach: those
// before its first new variable.
func (b Block) OpenLabels() (labels []string) {
	for _, s := range b {
		if s.Op.Kind().Reach == RestOfBlock {
			break
		}
		if s.Op == Label {
			labels = append(labels, s.Name)
		}
	}
	return labels
}
