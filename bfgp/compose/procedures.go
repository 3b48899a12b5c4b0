package compose

import (
	"cmp"
	"fmt"
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// procedures is the part of a policy that follows its rules: it makes each goal that they have left open.
type procedures struct {
	aims    []*method    // in the order in which their goals are made
	methods []*method    // those of one head in the order in which they are tried
	waits   []precedence // the goal ordering of the aims
}

func (p procedures) key() string {
	key := fmt.Sprint(p.waits)
	for _, m := range slices.Concat(p.aims, p.methods) {
		key += m.key() + ";"
	}
	return key
}

// defaultProcedures are those of the schemas, for the kinds of goal that the examples have.
func (a *analysis) defaultProcedures() procedures {
	var p procedures
	if a.goalBlind || len(a.domain.Schemas) > maxSchemas {
		return p
	}
	for f, fn := range a.domain.Functions { // from here on they are only read, by many goroutines
		if l := holds(pointers.Atom{Func: pointers.FuncID(f)}, false); fn.Kind == pointers.Predicate {
			a.achievers(l)
			a.achievers(l.not())
		}
	}
	for i := 0; i < len(a.conditions); i++ { //nolint:intrange // the list grows
		a.achievers(holds(pointers.Atom{Func: pointers.FuncID(len(a.domain.Functions) + i)}, false))
	}
	for _, goal := range slices.Concat(a.wanted, a.askedFor) {
		p.aims = append(p.aims, a.aimsFor(goal)...)
	}
	p.methods = a.defaultMethods(p.aims)
	e := efforts{a, p.methods, map[effortKey]float64{}}
	slices.SortStableFunc(p.aims, func(x, y *method) int { return cmp.Compare(e.ofMethod(y, effortDepth), e.ofMethod(x, effortDepth)) })
	return a.withoutFuelledHops(p)
}

// aimsFor gives a kind of goal an aim for each sort of object that has methods of its own,
// so that parcels can be seen to before trucks.
func (a *analysis) aimsFor(goal literal) (aims []*method) {
	goal.Args = parameters(len(a.paramsOf(goal.Func)))
	position, sorts := a.separateSorts(goal)
	for i := range max(len(sorts), 1) {
		a.methodCount++
		m := &method{id: a.methodCount, form: aim, head: goal, needs: []need{{literal: goal}}}
		m.vars = a.goalVariables(goal)
		if sorts != nil {
			m.vars[position].Type = sorts[i].of
			for _, kind := range sorts[i].kinds {
				m.tests = append(m.tests, literal{Operand: ram.Read(ram.State, kind, pointers.Var(position))})
			}
		}
		a.judge(m, &m.needs[0])
		aims = append(aims, m)
	}
	return aims
}

// goalVariables has one for each argument of a kind of goal, called as its first method calls it.
func (a *analysis) goalVariables(goal literal) (vars []pointers.Variable) {
	for i, of := range a.paramsOf(goal.Func) {
		v := pointers.Variable{Name: "x", Type: of}
		if methods := a.methods[literalKind{goal.Func, goal.negated}]; len(methods) > 0 {
			v.Name = a.kindName(methods[0], methods[0].head.Args[i])
		}
		vars = append(vars, v)
	}
	return vars
}

// separateSorts finds an argument by which the methods for a goal fall into several groups, each within one sort.
func (a *analysis) separateSorts(goal literal) (position int, sorts []sort) {
	if a.conditionOf(goal.Func) != nil {
		return 0, nil
	}
	for position := range goal.Args {
		var widest []sort
		for _, m := range a.achievers(goal) {
			s := a.sortOf(m, m.head.Args[position])
			s.constant = 0
			if !slices.ContainsFunc(widest, func(other sort) bool { return a.within(s, other) }) {
				widest = append(slices.DeleteFunc(widest, func(other sort) bool { return a.within(other, s) }), s)
			}
		}
		separate := len(widest) > 1
		for i, s := range widest {
			fitsGoal := a.domain.IsA(s.of, a.paramsOf(goal.Func)[position])
			separate = separate && fitsGoal && !slices.ContainsFunc(widest[:i], func(other sort) bool { return a.overlap(s, other) })
		}
		if separate {
			return position, widest
		}
	}
	return 0, nil
}

// replacing returns the procedures with a method, or an aim, edited. Nil leaves a method out.
func (p procedures) replacing(old, edited *method) procedures {
	swap := func(list []*method) []*method {
		list = slices.Clone(list)
		if i := slices.Index(list, old); i >= 0 {
			list[i] = edited
		}
		return slices.DeleteFunc(list, func(m *method) bool { return m == nil })
	}
	return procedures{swap(p.aims), swap(p.methods), p.waits}
}

// goals leaves out the aims that only prepare, whose heads are no goals and may lack an argument.
func (p procedures) goals() []*method {
	return slices.DeleteFunc(slices.Clone(p.aims), func(m *method) bool { return m.form != aim })
}
