package classical

import (
	"context"

	"bfgp/pointers"
)

// Bounded is Plan within an effort, and also returns its work. It ends with stop.Exhausted only
// if there is no plan, and with stop.OutOfEffort alike in every run.
func Bounded(ctx context.Context, in *pointers.Instance, effort int64) (result Result, work int64) {
	p := &portfolio{ctx: ctx, in: in, maxGround: maxDefaultGround, effort: effort}
	result = p.plan(nil)
	return result, p.work
}
