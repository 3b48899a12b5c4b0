package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"bfgp/domains"
	"bfgp/internal/files/format"
	"bfgp/internal/work/pool"
	"bfgp/translator"
)

type generateOptions struct {
	limits
	generated
	folder  string
	threads int
	json    bool
}

func generateCommand() *cobra.Command {
	var o generateOptions
	cmd := &cobra.Command{
		Use:   "generate NAME -o DIR",
		Short: "Write a built-in domain and problems of it as PDDL",
		Long: `Write DIR/domain.pddl and one problem of each size. Without --sizes they are
the small ones that 'bfgp synth NAME' learns from.`,
		Example: `  bfgp generate gripper -o examples
  bfgp generate gripper --sizes 12..1011 -o tests`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.folder == "" {
				return usageError(cmd, errors.New("missing -o DIR"))
			}
			return o.generate(cmd.Context(), args[0])
		},
	}
	cmd.Flags().StringVarP(&o.folder, "output", "o", "", "write into `DIR`")
	o.register(cmd)
	sizesFlag(cmd, &o.sizes)
	seedFlag(cmd, &o.seed)
	threadsFlag(cmd, &o.threads)
	jsonFlag(cmd, &o.json)
	return cmd
}

func (o *generateOptions) generate(ctx context.Context, name string) error {
	ctx, release := o.enforce(ctx)
	defer release()
	b, ok := domains.Find(name)
	if !ok {
		return fmt.Errorf("there is no built-in domain called %q%s", name, builtinHint(name))
	}
	tasks, err := o.tasks(b)
	if err != nil {
		return err
	}
	domain := filepath.Join(o.folder, "domain.pddl")
	if old, err := os.ReadFile(domain); err == nil && string(old) != tasks.Text {
		return fmt.Errorf("%s holds another domain: remove it or choose another folder", domain)
	}
	if err := writeFile(domain, []byte(tasks.Text)); err != nil {
		return err
	}
	files, err := o.writeProblems(ctx, tasks.Problems)
	if err != nil && ctx.Err() == nil {
		return err
	}
	return cmp.Or(o.print(domain, files), err)
}

func (o *generateOptions) print(domain string, problems []string) error {
	if !o.json {
		_, err := fmt.Printf("wrote the domain and %d of its problems to %s\n", len(problems), o.folder)
		return err
	}
	return printJSON(os.Stdout, struct {
		Domain   string   `json:"domain"`
		Problems []string `json:"problems"`
	}{domain, problems})
}

// writeProblems returns the files written before the first error, or the end of ctx.
func (o *generateOptions) writeProblems(ctx context.Context, problems []translator.Problem) ([]string, error) {
	status := newStatusLine()
	defer status.clear()
	write := func(_, i int) (string, error) {
		if ctx.Err() != nil {
			return "", context.Cause(ctx)
		}
		in, err := problems[i].Load()
		if err != nil {
			return "", err
		}
		file := filepath.Join(o.folder, problems[i].Relative)
		return file, writeFile(file, []byte(format.Problem(in)))
	}
	files := []string{}
	err := pool.Ordered(o.threads, len(problems), len(problems), write, func(file string) error {
		files = append(files, file)
		status.show("%s", progressBar(len(files), len(problems)))
		return nil
	})
	return files, err
}
