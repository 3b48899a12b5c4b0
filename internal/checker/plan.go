// Package checker says whether a plan is valid, and what it costs. It reads the
// model by its textbook meaning, on a map of atoms, and shares no code with the
// interpreter, the planners or the exporters, so that no one fault can fool them all.
// Each check gives up with its context's error once that ends.
package checker

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"bfgp/internal/files/format"
	"bfgp/pointers"
	"bfgp/translator"
)

// PlanError says why a plan is invalid.
type PlanError struct {
	Step   int    `json:"step,omitempty"` // the first bad one, from 1; 0 if all apply and the goal is unmet
	Action string `json:"action,omitempty"`
	Cause  string `json:"reason"`
}

func (e *PlanError) Error() string {
	if e.Step == 0 {
		return e.Cause
	}
	return fmt.Sprintf("step %d %s: %s", e.Step, e.Action, e.Cause)
}

// Plan returns the cost of a valid plan, or a *PlanError. The cost is the
// final value of the problem's metric, or else of total-cost, or else the plan's length.
func Plan(ctx context.Context, in *pointers.Instance, plan []pointers.Action) (cost *big.Rat, err error) {
	s := NewState(ctx, in)
	for _, a := range plan {
		if err := s.Apply(a); err != nil {
			return nil, err
		}
	}
	return s.Cost(), s.CheckGoal()
}

// Text is Plan, or Decomposition, for the text of a plan file.
// Any error but a *PlanError means that the text is not a plan at all.
func Text(ctx context.Context, in *pointers.Instance, name, text string) (length int, cost *big.Rat, err error) {
	if in.Network != nil {
		return checkDecompositionText(ctx, in, name, text)
	}
	plan, err := translator.ParsePlan(in, name, text)
	unknown, cut := errors.AsType[*translator.StepError](err)
	if err != nil && !cut {
		return 0, nil, err
	}
	cost, err = Plan(ctx, in, plan)
	if err != nil && errors.Is(err, ctx.Err()) {
		return 0, nil, err
	}
	if earlier, invalid := errors.AsType[*PlanError](err); cut && (!invalid || earlier.Step == 0) {
		err = &PlanError{Step: unknown.Step, Action: Clip(unknown.Text), Cause: unknown.Cause}
	}
	return len(plan), cost, err
}

// Written checks a plan and returns it as planners write it: one action a
// line, then its cost. It is how every plan leaves the product.
func Written(ctx context.Context, in *pointers.Instance, plan []pointers.Action) (text []byte, cost *big.Rat, err error) {
	if cost, err = Plan(ctx, in, plan); err != nil {
		return nil, nil, err
	}
	for _, a := range plan {
		text = append(format.AppendAction(text, in, a), '\n')
	}
	kind := "unit"
	if metricOf(in).Op != pointers.Length {
		kind = "general"
	}
	return fmt.Appendf(text, "; cost = %s (%s cost)\n", format.Number(cost), kind), cost, nil
}
