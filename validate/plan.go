package validate

import (
	"context"
	"math/big"

	"bfgp/internal/checker"
	"bfgp/pointers"
)

// PlanError says why a plan is invalid: its first bad Step, counted from 1, or 0
// if all apply and the goal is unmet; that step's Action; and the Cause.
type PlanError = checker.PlanError

// PlanCost returns the exact cost of a valid plan, or a *PlanError. The cost is the
// final value of the problem's metric, or else of total-cost, or else the plan's
// length. The checker shares no code with the interpreter.
func PlanCost(in *pointers.Instance, plan []pointers.Action) (*big.Rat, error) {
	return checker.Plan(context.Background(), in, plan)
}

// CheckPlan is PlanCost with the cost rounded to the nearest int64, a half away from zero.
func CheckPlan(in *pointers.Instance, plan []pointers.Action) (cost int64, err error) {
	exact, err := PlanCost(in, plan)
	if exact != nil {
		cost = checker.Rounded(exact)
	}
	return cost, err
}
