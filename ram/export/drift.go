package export

import (
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// A loop that counts for ever repeats no state. But if the program's arithmetic
// is linear, two laps that go the same way and add the same to each number show
// how all later laps go, until some comparison changes its result. So the runtime
// sees each comparison of changing numbers, and ends a run in which none will.
// Number variables and marks count among the numbers.

// isLinear reports whether the program has an open-ended loop, and adds to numbers,
// itself or by actions, but never multiplies two that change, nor divides by one.
func (e *emitter) isLinear() bool {
	loops, adds := false, false
	for at := range e.tree.Body.Walk() {
		op := at.Stmt.Op
		loops = loops || op.Kind().Loop && op != syntax.For || op == syntax.Goto
		if at.Cond != nil && e.valueCurves(at.Cond) {
			return false
		}
		adds = adds || op == syntax.Set && isAuthors(at.Stmt) && at.Stmt.Cond.Op != syntax.Value
		operand := at.Stmt.A
		if at.Cond != nil {
			operand = at.Cond.A
		}
		if at.Cond != nil && (e.measuresByNumbers(at.Cond.A) || e.measuresByNumbers(at.Cond.B)) {
			return false
		}
		var schemas []pointers.SchemaID
		switch {
		case operand.View == ram.Can:
			schemas = append(schemas, operand.Schema)
		case op == syntax.Travel && e.steersByNumbers(operand.Func):
			return false
		case op == syntax.Travel:
			schemas = moves.Schemas(e.domain, operand.Func)
		}
		for _, id := range schemas {
			s := &e.domain.Schemas[id]
			if e.multiplies(s.Pre) || slices.ContainsFunc(s.Effects, e.curves) {
				return false
			}
			adds = adds || slices.ContainsFunc(s.Effects, e.counts)
		}
	}
	return loops && adds && !e.rulesMultiply()
}

// steersByNumbers reports whether a way along a predicate depends on changing numbers.
// Its search compares them where the runtime does not look.
func (e *emitter) steersByNumbers(f pointers.FuncID) bool {
	return slices.ContainsFunc(moves.Of(e.domain, f).Read, func(read pointers.FuncID) bool {
		return e.domain.Functions[read].Kind == pointers.Number
	})
}

func (e *emitter) measuresByNumbers(o ram.Operand) bool {
	return (o.View == ram.Distance || o.View == ram.Reachable) && e.steersByNumbers(o.Func)
}

// counts reports whether an effect can give a number a value that none had.
func (e *emitter) counts(effect pointers.Effect) bool {
	copies := effect.Op == pointers.Assign && len(effect.Value.Args) == 0
	return e.domain.Functions[effect.Atom.Func].Kind == pointers.Number && !copies
}

func (e *emitter) curves(effect pointers.Effect) bool {
	return effect.Op == pointers.Scale && e.varies(effect.Value) || e.isProduct(effect.Value) || e.multiplies(effect.When)
}

func (e *emitter) multiplies(f pointers.Formula) bool {
	return slices.ContainsFunc(f.Sides, e.isProduct) || slices.ContainsFunc(f.Subs, e.multiplies)
}

// isProduct reports whether an expression is not linear in the numbers that change.
func (e *emitter) isProduct(x pointers.Expr) bool {
	multiplies := x.Op == pointers.Times && e.varies(x.Args[0]) && e.varies(x.Args[1])
	divides := x.Op == pointers.Divide && e.varies(x.Args[1])
	return multiplies || divides || slices.ContainsFunc(x.Args, e.isProduct)
}

func (e *emitter) varies(x pointers.Expr) bool {
	return x.Op == pointers.Fluent && !e.domain.Static(x.Atom.Func) || slices.ContainsFunc(x.Args, e.varies)
}

func (e *emitter) readsVarying(o ram.Operand) bool {
	return o.View == ram.Register || o.View == ram.State && e.domain.Functions[o.Func].Kind == pointers.Number && !e.domain.Static(o.Func)
}

// valueVaries reports whether a number of the program may differ between two laps that go the same way.
func (e *emitter) valueVaries(c *syntax.Cond) bool {
	return c.Op == syntax.Invoke || c.Op == syntax.Value && e.readsVarying(c.A) || slices.ContainsFunc(c.Subs, e.valueVaries)
}

// valueCurves is isProduct for one node of the program's own arithmetic.
func (e *emitter) valueCurves(c *syntax.Cond) bool {
	multiplies := c.Op == syntax.Times && e.valueVaries(c.Subs[0]) && e.valueVaries(c.Subs[1])
	rounds := (c.Op == syntax.Quotient || c.Op == syntax.Remainder) && e.valueVaries(c)
	return multiplies || rounds || c.Op == syntax.Over && e.valueVaries(c.Subs[1])
}
