package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"bfgp/internal/files/format"
)

func translateCommand() *cobra.Command {
	var asJSON bool
	var l limits
	cmd := &cobra.Command{
		Use:   "translate TASKS",
		Short: "Show a domain's actions over pointers, and check that its problems load",
		Long:  "Show a domain's actions over pointers, and check that its problems load.\n\n" + tasksHelp,
		Example: `  bfgp translate gripper
  bfgp translate domain.pddl problems/`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, release := l.enforce(cmd.Context())
			defer release()
			return translate(ctx, args, asJSON)
		},
	}
	l.register(cmd)
	jsonFlag(cmd, &asJSON)
	return cmd
}

func translate(ctx context.Context, args []string, asJSON bool) error {
	tasks, err := openTasks(args, generated{})
	if err != nil {
		return err
	}
	unreadable := 0
	for _, problem := range tasks.Problems {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		_, err := loadNamed(problem)
		if errors.Is(err, errMemoryLimit) {
			return err
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			unreadable++
		}
	}
	if unreadable > 0 {
		return fmt.Errorf("%d of %d problems cannot be read", unreadable, len(tasks.Problems))
	}
	schemas := format.Schemas(tasks.Domain)
	if !asJSON {
		_, err := fmt.Print(schemas)
		return err
	}
	return printJSON(os.Stdout, struct {
		Domain   string   `json:"domain"`
		Actions  []string `json:"actions"`
		Problems int      `json:"problems"`
		Schemas  string   `json:"schemas"`
	}{tasks.Domain.Name, tasks.Domain.SchemaNames(), len(tasks.Problems), schemas})
}
