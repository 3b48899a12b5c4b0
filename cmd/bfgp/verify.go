package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bfgp/internal/source"
	"bfgp/validate"
)

func verifyCommand() *cobra.Command {
	var asJSON bool
	var seed uint64
	cmd := &cobra.Command{
		Use:   "verify DOMAIN PROBLEM PLAN",
		Short: "Check anyone's plan",
		Long: `Check a plan with a plain checker that does not use the interpreter. Steps may be
numbered or timed. An invalid plan gets its first bad step and the reason.

` + instanceHelp,
		Example: `  bfgp verify domain.pddl p01.pddl p01.plan
  bfgp run gripper.prog gripper 20 | bfgp verify gripper 20 /dev/stdin`,
		Args: arguments,
		RunE: func(_ *cobra.Command, args []string) error { return verify(args, seed, asJSON) },
	}
	seedFlag(cmd, &seed)
	jsonFlag(cmd, &asJSON)
	return cmd
}

func verify(args []string, seed uint64, asJSON bool) error {
	in, err := openInstance(args[0], args[1], seed)
	if err != nil {
		return err
	}
	file, err := source.Read(args[2])
	if err != nil {
		return err
	}
	length, cost, err := validate.CheckPlanText(in, file.Name, file.Text)
	invalid, isInvalid := errors.AsType[*validate.PlanError](err)
	switch {
	case isInvalid && asJSON:
		err = printJSON(os.Stdout, struct {
			Valid bool `json:"valid"`
			*validate.PlanError
		}{false, invalid})
	case isInvalid:
		_, err = fmt.Println("invalid:", invalid)
	case err != nil:
	case asJSON:
		err = printJSON(os.Stdout, struct {
			Valid  bool  `json:"valid"`
			Length int   `json:"plan_length"`
			Cost   int64 `json:"cost"`
		}{true, length, cost})
	default:
		_, err = fmt.Printf("valid: length %d, cost %d\n", length, cost)
	}
	if err == nil && isInvalid {
		return errNo
	}
	return err
}
