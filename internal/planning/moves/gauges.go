package moves

import (
	"reflect"
	"slices"

	"bfgp/pointers"
)

// Gauge is a number of which the steps change one atom, and of which more (or less) never
// harms: whatever a mover can do, one that has more can do in no more steps, at no more cost.
type Gauge struct {
	Func pointers.FuncID
	Sign int // 1 if more is better, −1 if less is
}

// gauge tells whether a number is one, given the moves and refills.
func gauge(d *pointers.Domain, steps []pointers.Move, f pointers.FuncID) (Gauge, bool) {
	var changed []resource
	var wants slope
	for _, step := range steps {
		s := &d.Schemas[step.Schema]
		for _, e := range s.Effects {
			if e.Atom.Func != f {
				continue
			}
			owned, ok := ownedBy(&step, e.Atom)
			changed = append(changed, owned)
			if !ok || e.Op == pointers.Scale || !slices.Equal(owned.Args, changed[0].Args) {
				return Gauge{}, false
			}
		}
		if effectsRead(s, f) {
			return Gauge{}, false
		}
		for _, c := range step.Conditions {
			switch {
			case c.Op != pointers.Compare:
			case topsUp(d, s, c, f):
				wants |= slopeOfComparison(c, f).reversed()
			default:
				wants |= slopeOfComparison(c, f)
			}
		}
	}
	sign := 1
	if wants == falling {
		sign = -1
	}
	return Gauge{f, sign}, wants != rising|falling && !rulesRead(d, f)
}

// slope is a set of ways in which a value may follow a number.
type slope uint8

const (
	rising slope = 1 << iota
	falling
)

func (s slope) reversed() slope { return (s&rising)<<1 | (s&falling)>>1 }

func slopeOf(e pointers.Expr, f pointers.FuncID) slope {
	switch {
	case !mentions(e.Atoms(), f):
		return 0
	case e.Op == pointers.Fluent:
		return rising
	case e.Op == pointers.Plus:
		return slopeOf(e.Args[0], f) | slopeOf(e.Args[1], f)
	case e.Op == pointers.Minus:
		return slopeOf(e.Args[0], f) | slopeOf(e.Args[1], f).reversed()
	}
	return rising | falling
}

// slopeOfComparison tells how its truth follows a number.
func slopeOfComparison(c pointers.Formula, f pointers.FuncID) slope {
	difference := slopeOf(pointers.Expr{Op: pointers.Minus, Args: c.Sides}, f)
	switch c.Rel {
	case pointers.Greater, pointers.GreaterEqual:
		return difference
	case pointers.Less, pointers.LessEqual:
		return difference.reversed()
	}
	return difference | difference.reversed()
}

// topsUp reports whether a schema only sets a number to the value with which c compares it, as in
// "if fuel < capacity, fuel = capacity". A mover that has too much for that can do without it.
func topsUp(d *pointers.Domain, s *pointers.Schema, c pointers.Formula, f pointers.FuncID) bool {
	effects := slices.DeleteFunc(slices.Clone(s.Effects), func(e pointers.Effect) bool { return adds(e) && isTally(d, e.Atom.Func) })
	if len(effects) != 1 || effects[0].Op != pointers.Assign || effects[0].Atom.Func != f {
		return false
	}
	now, full := pointers.Expr{Op: pointers.Fluent, Atom: effects[0].Atom}, effects[0].Value
	compares := reflect.DeepEqual(c.Sides, []pointers.Expr{now, full}) || reflect.DeepEqual(c.Sides, []pointers.Expr{full, now})
	return compares
}
