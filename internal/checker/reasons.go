package checker

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/files/format"
	"bfgp/pointers"
)

// Overflow is the cause of a step, a goal or a metric that leaves the range of numbers.
func Overflow(fractional bool) string {
	if fractional {
		return fmt.Sprintf("a number overflows %d bits in its numerator or denominator", pointers.MaxFractionBits)
	}
	return "a number overflows 64 bits"
}

// divisionByZero is what evaluator.undefined calls one.
const divisionByZero = "a division by zero"

// obstacle says why an action does not apply, or returns "". It passes each
// effect that takes place to visit, with its variables bound.
func (e *evaluator) obstacle(a pointers.Action, visit func(effect *pointers.Effect, value number)) string {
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
	switch precondition := e.truth(&schema.Pre); {
	case e.overflow:
		return Overflow(e.fractional)
	case precondition != isTrue:
		return "the precondition " + e.culprit(&schema.Pre) + " is false"
	}
	changed := map[string]pointers.EffectOp{}
	for i := range schema.Effects {
		effect, cause := &schema.Effects[i], ""
		e.everyBut(isFalse, effect.Forall, &effect.When, func() bool {
			cause = e.takeEffect(effect, changed, visit)
			return cause == ""
		})
		if e.overflow {
			return Overflow(e.fractional)
		}
		if cause != "" {
			return cause
		}
	}
	return ""
}

func (e *evaluator) readsUndefined(what string) string {
	return what + " reads " + e.undefined + ", which is undefined"
}

// takeEffect is obstacle for one effect whose variables are bound. changed has
// the numbers that the step has changed so far, and how.
func (e *evaluator) takeEffect(effect *pointers.Effect, changed map[string]pointers.EffectOp, visit func(*pointers.Effect, number)) (cause string) {
	switch e.truth(&effect.When) {
	case isFalse:
		return ""
	case isUndefined:
		return e.readsUndefined("the condition of an effect")
	case isTrue:
	}
	value, defined := e.value(&effect.Value)
	if defined && effect.Op > pointers.Assign {
		_, defined = e.fluent(&effect.Atom)
	}
	if !defined {
		return e.readsUndefined("an effect")
	}
	if effect.Op >= pointers.Assign && !e.in.Domain.ZeroDefault {
		key := string(appendKey(nil, effect.Atom.Func, e.ground(&effect.Atom)))
		if earlier, again := changed[key]; again && !(adds(earlier) && adds(effect.Op)) {
			return "it changes " + e.atomText(effect.Atom) + " twice, and only increases and decreases add up"
		}
		changed[key] = effect.Op
	}
	visit(effect, value)
	return ""
}

func adds(op pointers.EffectOp) bool { return op == pointers.Increase || op == pointers.Decrease }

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
		parts := f.Subs
		if f.Subs[0].Op == pointers.And { // each conjunct may have a guard of its own
			parts = f.Subs[0].Subs
		}
		for i := range parts {
			if !e.everyBut(isTrue, f.Terms, &parts[i], func() bool { return e.eachFalse(&parts[i], visit) }) {
				return false
			}
		}
		return true
	default:
		return e.holds(f) || e.fuel >= 0 && visit(f)
	}
}

func (e *evaluator) describe(f *pointers.Formula) string {
	text := Clip(format.Formula(e.in, e.vars, *f, e.binding))
	if f.Op != pointers.Compare {
		if hasNumbers(*f) && e.truth(f) == isUndefined {
			text += " [" + e.undefined + " is undefined]"
		}
		return text
	}
	var values []string
	for atom := range f.Atoms() {
		if v := e.atomText(atom) + " " + e.valueText(atom.Func, e.ground(&atom)); !slices.Contains(values, v) {
			values = append(values, v)
		}
	}
	if e.truth(f) == isUndefined && e.undefined == divisionByZero {
		values = append(values, divisionByZero+" is undefined")
	}
	if values == nil {
		return text
	}
	return text + " [" + Clip(strings.Join(values, ", ")) + "]"
}

func (e *evaluator) valueText(f pointers.FuncID, args []pointers.ObjectID) string {
	if value, defined := e.read(f, args); defined {
		return "is " + value.String()
	}
	return "is undefined"
}

func (e *evaluator) atomText(a pointers.Atom) string { return e.groundText(a.Func, e.ground(&a)) }

func (e *evaluator) groundText(f pointers.FuncID, args []pointers.ObjectID) string {
	words := []string{e.in.Domain.Functions[f].PDDLName()}
	for _, o := range args {
		words = append(words, e.in.Objects[o].Name)
	}
	return Clip("(" + strings.Join(words, " ") + ")")
}

// unmetGoals writes the first few false parts of the goal, and counts them all.
func (e *evaluator) unmetGoals(goal *pointers.Goal, limit int) (first []string, total int) {
	e.bind(goal.Vars, nil)
	for i := range goal.Wanted {
		f, wanted := pointers.FuncID(i), &goal.Wanted[i]
		for row := range wanted.Len {
			args, _ := wanted.Row(row)
			want := decimal(wanted.Number(row))
			if value, defined := e.read(f, args); defined && value.is(pointers.Equal, want) {
				continue
			}
			total++
			if total <= limit {
				first = append(first, e.wantText(f, args, want))
			}
		}
	}
	e.eachFalse(&goal.Rest, func(part *pointers.Formula) bool {
		total++
		if total <= limit {
			first = append(first, e.describe(part))
		}
		return true
	})
	return first, total
}

func (e *evaluator) wantText(f pointers.FuncID, args []pointers.ObjectID, want number) string {
	atom := e.groundText(f, args)
	switch {
	case e.in.Domain.Functions[f].Kind != pointers.Predicate:
		return fmt.Sprintf("(= %s %v) [it %s]", atom, want, e.valueText(f, args))
	case want.isZero():
		return "(not " + atom + ")"
	default:
		return atom
	}
}

// Some lists the first items of total.
func Some(first []string, total int) string {
	text := strings.Join(first, ", ")
	if total > len(first) {
		text += fmt.Sprintf(" and %d more", total-len(first))
	}
	return text
}

// Clip keeps a diagnosis small whatever the size of a formula or a name.
func Clip(text string) string {
	const longest = 240
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
