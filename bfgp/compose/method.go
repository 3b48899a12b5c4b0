package compose

import (
	"fmt"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// method is one way to make a literal true: see to its needs in order, and take its action.
// Methods are immutable, and edits return a copy.
type method struct {
	id    int // edits keep it
	vars  []pointers.Variable
	head  literal   // over distinct variables
	tests []literal // those that nothing can change
	needs []need
	// action has the view Can, or is zero: a derived atom or a named condition follows from its needs.
	action ram.Operand
	form   form
	// from is where a hop starts. It is the head, with another variable at one position.
	from literal
	// short is how the sides of a comparison stand while a repetition has to go on.
	short pointers.Relation
	each  []pointers.Term // of a universal
	eager bool            // of an aim: it takes first the goal for which most is in place
}

// form is what a method does with its needs and its action.
type form uint8

const (
	once          form = iota
	hop                // it is one move of a route
	journey            // it is a travel to the head, and nothing else
	filledJourney      // it fills up on the way
	repetition         // it goes on until the head holds
	aim                // it makes each goal like its head, and stands outside methods
	preparation        // it stands before the aims, and makes its head for all objects
	unlocking          // it is a preparation that is repeated with the aims
	universal          // it makes its one need for each object that lacks it
)

// need is a precondition that can change.
type need struct {
	literal
	manner manner
	pick   pick
	// dispensable marks one that is seldom worth making. It is only found, if the examples do as well.
	dispensable bool
	makeable    bool
	renewed     bool // it is made anew even if it holds, since it may be spent in a way that it does not show
	late        bool // if it is found, then after the makes
}

// manner is how a need comes to hold.
type manner uint8

const (
	made       manner = iota // objects with which it is false are guesses
	madeFreely               // they are none
	found                    // it has to hold already
	travelled
)

// pick is how the objects of a need are chosen.
type pick uint8

const (
	pickNearest pick = iota
	pickFarthest
	pickOnce // the nearest, and no other if that fails
)

func (n need) isMade() bool { return n.manner == made || n.manner == madeFreely }

// makes lists what a need has made.
func (n need) makes() []literal {
	switch {
	case !n.isMade():
		return nil
	case n.renewed:
		return []literal{n.not(), n.literal}
	}
	return []literal{n.literal}
}

func (m *method) outermost() bool {
	return m.form == aim || m.form == preparation || m.form == unlocking
}

func (m *method) acts() bool { return m.action.View == ram.Can }

func (m *method) key() string {
	key := fmt.Sprint(m.id, m.form, m.eager)
	for _, n := range m.needs {
		key += fmt.Sprint(n.Func, n.Args, n.manner, n.pick, n.renewed)
	}
	return key
}

// withNeed returns the method with one need changed.
func (m *method) withNeed(i int, change func(*need)) *method {
	edited := *m
	edited.needs = slices.Clone(m.needs)
	change(&edited.needs[i])
	return &edited
}

// moved returns a list with one item taken from where it is, and put at another position.
func moved[T any](items []T, from, to int) []T {
	return slices.Insert(slices.Delete(slices.Clone(items), from, from+1), to, items[from])
}

// literals lists the tests and the needs.
func (m *method) literals() []literal {
	all := slices.Clone(m.tests)
	for _, n := range m.needs {
		all = append(all, n.literal)
	}
	return all
}

func (m *method) newVar(v pointers.Variable) pointers.Term {
	m.vars = append(slices.Clip(m.vars), v)
	return pointers.Var(len(m.vars) - 1)
}

// mover is the position of a hop's head that it changes.
func (m *method) mover() int { return soleDifference(m.head, m.from) }

// soleDifference is the one position in which two literals of a predicate differ, or −1.
func soleDifference(a, b literal) int {
	position := -1
	if a.Func != b.Func || a.View != b.View {
		return -1
	}
	for i := range a.Args {
		if a.Args[i] != b.Args[i] {
			if position >= 0 {
				return -1
			}
			position = i
		}
	}
	return position
}

// switches lists what a method's action always makes true and false. An atom that it
// deletes and adds again is neither.
func (a *analysis) switches(m *method) (effects []literal) {
	if !m.acts() {
		return nil
	}
	for i := range a.domain.Schemas[m.action.Schema].Effects {
		if e := &a.domain.Schemas[m.action.Schema].Effects[i]; e.Plain() && e.Op <= pointers.Delete {
			effects = append(effects, effectLiteral(e))
		}
	}
	all := slices.Clone(effects)
	return slices.DeleteFunc(effects, func(l literal) bool { return l.negated && slices.ContainsFunc(all, l.not().equal) })
}

// usesUp reports whether a method's action makes a literal false.
func (a *analysis) usesUp(m *method, l literal) bool {
	return slices.ContainsFunc(a.switches(m), l.not().equal)
}
