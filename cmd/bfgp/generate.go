package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"bfgp/domains"
	"bfgp/translator"
)

type generateOptions struct {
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
	sizesFlag(cmd, &o.sizes)
	seedFlag(cmd, &o.seed)
	threadsFlag(cmd, &o.threads)
	jsonFlag(cmd, &o.json)
	return cmd
}

func (o *generateOptions) generate(ctx context.Context, name string) error {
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
	if err != nil {
		return err
	}
	if !o.json {
		_, err := fmt.Printf("wrote the domain and %d of its problems to %s\n", len(files), o.folder)
		return err
	}
	return printJSON(os.Stdout, struct {
		Domain   string   `json:"domain"`
		Problems []string `json:"problems"`
	}{domain, files})
}

func (o *generateOptions) writeProblems(ctx context.Context, problems []translator.Problem) (files []string, err error) {
	status := newStatusLine()
	defer status.clear()
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(o.threads)
	for i, problem := range problems {
		if running.Err() != nil {
			break
		}
		status.show("%s", progressBar(i, len(problems)))
		file := filepath.Join(o.folder, problem.Relative)
		files = append(files, file)
		group.Go(func() error {
			in, err := problem.Load()
			if err != nil {
				return err
			}
			return writeFile(file, []byte(translator.FormatProblem(in)))
		})
	}
	return files, errors.Join(group.Wait(), context.Cause(ctx))
}
