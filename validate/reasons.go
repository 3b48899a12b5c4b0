package validate

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/pointers"
	"bfgp/translator"
)

const overflowCause = "a number overflows 64 bits"

// obstacle says why an action does not apply, or returns "". It passes each
// effect that takes place to visit, with its variables bound.
func (e *evaluator) obstacle(a pointers.Action, visit func(effect *pointers.Effect, value int64)) string {
	d := e.in.Domain
	schema := &d.Schemas[a.Schema]
	if len(a.Args) != schema.Arity {
		return fmt.Sprintf("%s takes %d arguments, not %d", schema.Name, schema.Arity, len(a.Args))
	}
	for i, o := range a.Args {
		if object, want := e.in.Objects[o], schema.Vars[i].Type; !d.IsA(object.Type, want) {
			return fmt.Sprintf("%s has type %s, not %s", object.Name, d.Types[object.Type].Name, d.Types[want].Name)
		}
	}
	e.bind(schema.Vars, a.Args)
	if holds := e.holds(&schema.Pre); e.overflow {
		return overflowCause
	} else if !holds {
		return "the precondition " + e.culprit(&schema.Pre) + " is false"
	}
	cause := ""
	for i := 0; i < len(schema.Effects) && cause == ""; i++ {
		effect := &schema.Effects[i]
		e.everyWith(effect.Forall, &effect.When, true, func() bool {
			if !e.holds(&effect.When) {
				return true
			}
			value, defined := e.operand(effect)
			if defined {
				visit(effect, value)
			} else if !e.overflow {
				cause = "an effect reads " + e.atomText(*e.undefined) + ", which is undefined"
			}
			return defined
		})
		if e.overflow {
			return overflowCause
		}
	}
	return cause
}

// operand evaluates the right side of an effect, and is false if the effect
// reads an undefined number on either side.
func (e *evaluator) operand(effect *pointers.Effect) (int64, bool) {
	if effect.Op > pointers.Assign {
		if _, defined := e.fluent(&effect.Atom); !defined {
			return 0, false
		}
	}
	return e.value(&effect.Value)
}

// culprit narrows a false formula to the first part that is enough to make it
// false, and writes that with the numbers it reads.
func (e *evaluator) culprit(f *pointers.Formula) (text string) {
	e.eachFalse(f, func(part *pointers.Formula) bool {
		text = e.describe(part)
		return false
	})
	return text
}

// eachFalse visits the false conjuncts of f, universal ones instance by
// instance, until visit returns false.
func (e *evaluator) eachFalse(f *pointers.Formula, visit func(*pointers.Formula) bool) bool {
	switch f.Op {
	case pointers.And:
		for i := range f.Subs {
			if !e.eachFalse(&f.Subs[i], visit) {
				return false
			}
		}
		return true
	case pointers.Forall:
		return e.every(f.Terms, func() bool { return e.eachFalse(&f.Subs[0], visit) })
	default:
		return e.holds(f) || e.fuel >= 0 && visit(f)
	}
}

func (e *evaluator) describe(f *pointers.Formula) string {
	text := clip(translator.FormatFormula(e.in, e.vars, *f, e.binding))
	if f.Op != pointers.Compare {
		return text
	}
	var values []string
	for atom := range f.Atoms() {
		if v := e.atomText(atom) + " " + e.valueText(atom.Func, e.ground(&atom)); !slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	if values == nil {
		return text
	}
	return text + " [" + clip(strings.Join(values, ", ")) + "]"
}

func (e *evaluator) valueText(f pointers.FuncID, args []pointers.ObjectID) string {
	if value, defined := e.read(f, args...); defined {
		return fmt.Sprint("is ", value)
	}
	return "is undefined"
}

func (e *evaluator) atomText(a pointers.Atom) string { return e.groundText(a.Func, e.ground(&a)) }

func (e *evaluator) groundText(f pointers.FuncID, args []pointers.ObjectID) string {
	words := []string{e.in.Domain.Functions[f].Name}
	for _, o := range args {
		words = append(words, e.in.Objects[o].Name)
	}
	return clip("(" + strings.Join(words, " ") + ")")
}

// unmetGoals writes the first few false parts of the goal, and counts them all.
func (e *evaluator) unmetGoals(limit int) (first []string, total int) {
	for i := range e.in.Goal.Wanted {
		f, wanted := pointers.FuncID(i), &e.in.Goal.Wanted[i]
		for row := range wanted.Len {
			args, want := wanted.Row(row)
			if value, defined := e.read(f, args...); defined && value == want {
				continue
			}
			if total++; total <= limit {
				first = append(first, e.wantText(f, args, want))
			}
		}
	}
	e.bind(e.in.Goal.Vars, nil)
	e.eachFalse(&e.in.Goal.Rest, func(part *pointers.Formula) bool {
		if total++; total <= limit {
			first = append(first, e.describe(part))
		}
		return true
	})
	return first, total
}

func (e *evaluator) wantText(f pointers.FuncID, args []pointers.ObjectID, want int64) string {
	atom := e.groundText(f, args)
	switch {
	case e.in.Domain.Functions[f].Kind != pointers.Predicate:
		return fmt.Sprintf("(= %s %d) [it %s]", atom, want, e.valueText(f, args))
	case want == 0:
		return "(not " + atom + ")"
	default:
		return atom
	}
}

// some lists the first items of total.
func some(first []string, total int) string {
	text := strings.Join(first, ", ")
	if total > len(first) {
		text += fmt.Sprintf(" and %d more", total-len(first))
	}
	return text
}

// clip keeps a diagnosis small whatever the size of a formula or a name.
func clip(text string) string {
	const longest = 240
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
