package validate

import (
	"context"

	"bfgp/internal/checker"
	"bfgp/pointers"
)

// PlanError says why a plan is invalid: its first bad Step, counted from 1, or 0
// if all apply and the goal is unmet; that step's Action; and the Cause.
type PlanError = checker.PlanError

// CheckPlan returns the cost of a valid plan, or a *PlanError. The cost is the
// final value of the problem's metric, or else of total-cost, or else the plan's
// length. The checker shares no code with the interpreter.
func CheckPlan(in *pointers.Instance, plan []pointers.Action) (cost int64, err error) {
	return checker.Plan(context.Background(), in, plan)
}
