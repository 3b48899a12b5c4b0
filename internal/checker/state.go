package checker

import (
	"context"
	"encoding/binary"
	"math"
	"math/big"
	"strconv"

	"bfgp/internal/files/format"
	"bfgp/pointers"
)

// State is a state of one instance, kept in the most obvious way: a map from
// ground atoms to values. It shares no code with the interpreter.
type State struct {
	ctx     context.Context
	eval    evaluator
	values  map[string]int64    // true atoms and defined numbers
	ratios  map[string]*big.Rat // the numbers whose value there is inRatios
	rows    map[column]map[row][]pointers.ObjectID
	filled  map[gapless]bool
	total   []bool // by function: every atom had a value from the start
	key     []byte
	changes []change
	steps   int

	strata    []*stratum
	stratumOf []*stratum // by function; nil unless it is derived
}

// change is a ground effect whose value was read in the old state.
type change struct {
	effect *pointers.Effect
	key    string
	value  number
}

// NewState returns the initial state of an instance.
func NewState(ctx context.Context, in *pointers.Instance) *State {
	facts := 0
	for f := range in.Init {
		facts += in.Init[f].Len
	}
	s := &State{
		ctx: ctx, values: make(map[string]int64, facts), ratios: map[string]*big.Rat{},
		rows: map[column]map[row][]pointers.ObjectID{}, filled: map[gapless]bool{},
	}
	s.eval = evaluator{in: in, read: s.read, fractional: in.Fractional(), state: s, fuel: math.MaxInt64}
	for f, fn := range in.Domain.Functions {
		earlier, atoms := len(s.values), 1.0
		for i := range in.Init[f].Len {
			args, _ := in.Init[f].Row(i)
			s.set(string(s.keyOf(pointers.FuncID(f), args)), decimal(in.Init[f].Number(i)))
		}
		for _, t := range fn.Params {
			atoms *= float64(len(in.Members(t)))
		}
		s.total = append(s.total, in.Domain.ZeroDefault || float64(len(s.values)-earlier) == atoms)
	}
	s.loadRules()
	return s
}

func (s *State) keyOf(f pointers.FuncID, args []pointers.ObjectID) []byte {
	s.key = appendKey(s.key[:0], f, args)
	return s.key
}

func appendKey(key []byte, f pointers.FuncID, args []pointers.ObjectID) []byte {
	key = binary.AppendUvarint(key, uint64(f))
	for _, o := range args {
		key = binary.AppendUvarint(key, uint64(o))
	}
	return key
}

// inRatios is the one int64 that no whole number is. Keeping ratios apart keeps the map of atoms small.
const inRatios = math.MinInt64

func (s *State) get(key []byte) (value number, listed bool) {
	whole, listed := s.values[string(key)]
	if whole == inRatios {
		return number{ratio: s.ratios[string(key)]}, true
	}
	return number{whole: whole}, listed
}

func (s *State) set(key string, value number) {
	if value.ratio == nil {
		s.values[key] = value.whole
	} else {
		s.values[key], s.ratios[key] = inRatios, value.ratio
	}
}

func (s *State) read(f pointers.FuncID, args []pointers.ObjectID) (value number, defined bool) {
	if t := s.stratumOf[f]; t != nil {
		if s.derived(t, f, args) {
			value = one()
		}
		return value, true
	}
	d := s.eval.in.Domain
	value, defined = s.get(s.keyOf(f, args))
	return value, defined || d.ZeroDefault || d.Functions[f].Kind != pointers.Number
}

// Number returns the value of an atom. Only a number can be undefined.
func (s *State) Number(f pointers.FuncID, args ...pointers.ObjectID) (value *big.Rat, defined bool) {
	n, defined := s.read(f, args)
	return new(big.Rat).Set(n.rat()), defined
}

// Value is Number, Rounded.
func (s *State) Value(f pointers.FuncID, args ...pointers.ObjectID) (value int64, defined bool) {
	n, defined := s.read(f, args)
	if n.ratio != nil {
		return Rounded(n.ratio), defined
	}
	return n.whole, defined
}

// Rounded is the nearest 64-bit integer, a half away from zero.
func Rounded(r *big.Rat) int64 {
	nearest, _ := strconv.ParseInt(r.FloatString(0), 10, 64) // one out of range is clamped
	return nearest
}

// Cost is the cost of the actions applied so far, if CheckGoal finds that they have one.
func (s *State) Cost() *big.Rat {
	cost, _ := s.eval.value(metricOf(s.eval.in))
	return new(big.Rat).Set(cost.rat())
}

// metricOf returns what the cost of a plan is the final value of.
func metricOf(in *pointers.Instance) *pointers.Expr {
	if in.Metric != nil {
		return &in.Metric.Value
	}
	for f, fn := range in.Domain.Functions {
		if fn.Kind == pointers.Cost {
			return &pointers.Expr{Op: pointers.Fluent, Atom: pointers.Atom{Func: pointers.FuncID(f)}}
		}
	}
	return &pointers.Expr{Op: pointers.Length}
}

// CheckGoal returns a *PlanError unless the goal holds and the plan has a cost.
func (s *State) CheckGoal() error {
	e := &s.eval
	e.expanded = e.in.Goal.Written != nil
	unmet, total := e.unmetGoals(e.in.Goal.AsWritten(), 3)
	e.expanded = false
	switch {
	case e.fuel < 0:
		return s.ctx.Err()
	case e.overflow:
		return &PlanError{Cause: Overflow(e.fractional) + " in the goal"}
	case total > 0:
		return &PlanError{Cause: "the goal does not hold at the end: it needs " + Some(unmet, total)}
	}
	switch _, defined := e.value(metricOf(e.in)); {
	case e.overflow:
		return &PlanError{Cause: Overflow(e.fractional) + " in the metric"}
	case !defined:
		return &PlanError{Cause: e.readsUndefined("the metric")}
	}
	return nil
}

// Apply takes one action. If that does not apply it returns a *PlanError and
// leaves the state as it was.
func (s *State) Apply(a pointers.Action) error {
	cause := s.apply(a)
	if err := s.ctx.Err(); err != nil {
		return err
	}
	if cause != "" {
		return &PlanError{Step: s.steps + 1, Action: format.Action(s.eval.in, a), Cause: cause}
	}
	s.steps++
	return nil
}

func (s *State) apply(a pointers.Action) (cause string) {
	e := &s.eval
	s.changes = s.changes[:0]
	cause = e.obstacle(a, func(effect *pointers.Effect, value number) {
		s.changes = append(s.changes, change{effect, string(s.keyOf(effect.Atom.Func, e.ground(&effect.Atom))), value})
	})
	if cause != "" {
		return cause
	}
	numbers, fits := s.newNumbers()
	if !fits {
		return Overflow(e.fractional)
	}
	for _, c := range s.changes {
		s.forget(c.effect.Atom.Func)
		if c.effect.Op == pointers.Delete {
			delete(s.values, c.key)
			s.refile(c.key, false)
		}
	}
	for _, c := range s.changes {
		if c.effect.Op == pointers.Add {
			s.values[c.key] = 1
			s.refile(c.key, true)
		}
	}
	for key, value := range numbers {
		s.set(key, value)
	}
	return ""
}

// newNumbers applies the numeric changes in order, to a copy.
func (s *State) newNumbers() (numbers map[string]number, fits bool) {
	for _, c := range s.changes {
		if c.effect.Op == pointers.Add || c.effect.Op == pointers.Delete {
			continue
		}
		if numbers == nil {
			numbers = map[string]number{}
		}
		old, changed := numbers[c.key]
		if !changed {
			old, _ = s.get([]byte(c.key))
		}
		switch c.effect.Op {
		case pointers.Increase:
			numbers[c.key], _ = s.eval.arithmetic(pointers.Plus, old, c.value)
		case pointers.Decrease:
			numbers[c.key], _ = s.eval.arithmetic(pointers.Minus, old, c.value)
		case pointers.Scale:
			numbers[c.key], _ = s.eval.arithmetic(pointers.Times, old, c.value)
		case pointers.Subtract:
			s.eval.arithmetic(pointers.Minus, old, c.value)
		default:
			numbers[c.key] = c.value
		}
	}
	return numbers, !s.eval.overflow
}
