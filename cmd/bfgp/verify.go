package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
)

type verifyOptions struct {
	limits
	seed uint64
	json bool
}

func verifyCommand() *cobra.Command {
	var o verifyOptions
	cmd := &cobra.Command{
		Use:   "verify DOMAIN PROBLEM PLAN",
		Short: "Check anyone's plan",
		Long: `Check a plan with a plain checker that does not use the interpreter. Steps may be
numbered, timed or written as calls, and PLAN may be the whole output of FF, Metric-FF, LPG,
ENHSP, Fast Downward or Madagascar. An invalid plan gets its first bad step and the reason.
For HDDL, the plan is in the format of the 2020 competition, and its decomposition is checked too.

` + instanceHelp,
		Example: `  bfgp verify domain.pddl p01.pddl p01.plan
  bfgp run gripper.prog gripper 20 | bfgp verify gripper 20 /dev/stdin`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, release := o.enforce(cmd.Context())
			defer release()
			return o.verify(ctx, args)
		},
	}
	o.register(cmd)
	seedFlag(cmd, &o.seed)
	jsonFlag(cmd, &o.json)
	return cmd
}

func (o *verifyOptions) verify(ctx context.Context, args []string) error {
	in, err := openInstance(args[0], args[1], generated{seed: o.seed, hierarchical: true})
	if err != nil {
		return err
	}
	done := nothingToReport()
	file, err := source.Read(args[2])
	done()
	if err != nil {
		return err
	}
	length, cost, err := checker.Text(ctx, in, file.Name, file.Text)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	invalid, isInvalid := errors.AsType[*checker.PlanError](err)
	switch {
	case isInvalid && o.json:
		err = printJSON(os.Stdout, struct {
			Valid bool `json:"valid"`
			*checker.PlanError
		}{false, invalid})
	case isInvalid:
		_, err = fmt.Println("invalid:", invalid)
	case err != nil:
	case o.json:
		err = printJSON(os.Stdout, struct {
			Valid  bool        `json:"valid"`
			Length int         `json:"plan_length"`
			Cost   json.Number `json:"cost"`
		}{true, length, json.Number(format.Number(cost))})
	default:
		_, err = fmt.Printf("valid: length %d, cost %s\n", length, format.Number(cost))
	}
	if err == nil && isInvalid {
		return errNo
	}
	return err
}
