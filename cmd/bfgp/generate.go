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
	"bfgp/internal/files/source"
	"bfgp/internal/work/pool"
	"bfgp/pointers"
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
		Use:   "generate TASKS -o DIR",
		Short: "Write new problems like some given ones, or of a built-in domain",
		Long: `Write DIR/domain.pddl and one problem of each size.

Given a domain and problems, it infers what they have in common, prints that, and
writes new ones like them, of about so many objects. Given a built-in name, the
default sizes are the small ones that 'bfgp synth NAME' learns from.

` + tasksHelp,
		Example: `  bfgp generate domain.pddl training/ --sizes 20..400:20 -o more
  bfgp generate gripper -o examples
  bfgp generate gripper --sizes 12..1011 -o tests`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.folder == "" {
				return usageError(cmd, errors.New("missing -o DIR"))
			}
			return o.generate(cmd.Context(), args)
		},
	}
	cmd.Flags().StringVarP(&o.folder, "output", "o", "", "write into `DIR`")
	o.register(cmd)
	sizesFlag(cmd, &o.sizes)
	cmd.Flags().Lookup("sizes").Usage = "numbers of objects, or a built-in domain's sizes, such as 20..400:20"
	seedFlag(cmd, &o.seed)
	threadsFlag(cmd, &o.threads)
	jsonFlag(cmd, &o.json)
	return cmd
}

func (o *generateOptions) generate(ctx context.Context, args []string) error {
	ctx, release := o.enforce(ctx)
	defer release()
	b, ok := builtinToWrite(args[0])
	if !ok || len(args) > 1 {
		return o.generateLike(ctx, args)
	}
	tasks, err := o.tasks(b)
	if err != nil {
		return err
	}
	written := writtenFiles{Problems: []string{}}
	if written.Domain, err = o.writeDomain(tasks.Text); err != nil {
		return err
	}
	write := func(i int) (string, error) {
		in, err := tasks.Problems[i].Load()
		if err != nil {
			return "", err
		}
		return o.writeProblem(tasks.Problems[i].Relative, in)
	}
	err = inOrder(ctx, o.threads, len(tasks.Problems), write, func(file string) { written.Problems = append(written.Problems, file) })
	if err != nil && ctx.Err() == nil {
		return err
	}
	if o.json {
		return cmp.Or(printJSON(os.Stdout, written), err)
	}
	_, unprinted := fmt.Printf("wrote the domain and %d of its problems to %s\n", len(written.Problems), o.folder)
	return cmp.Or(unprinted, err)
}

// builtinToWrite is builtin, except that an earlier run's output does not hide the domain; ./NAME means that folder.
func builtinToWrite(name string) (domains.Builtin, bool) {
	if b, ok := builtin(name); ok {
		return b, true
	}
	b, ok := domains.Find(name)
	if !ok {
		return b, false
	}
	own, err := generated{}.tasks(b)
	found, unread := source.Read(filepath.Join(name, "domain.pddl"))
	return b, err == nil && unread == nil && found.Text == own.Text
}

// writtenFiles is generate's JSON.
type writtenFiles struct {
	Domain   string   `json:"domain"`
	Problems []string `json:"problems"`
}

func (o *generateOptions) writeDomain(text string) (file string, err error) {
	file = filepath.Join(o.folder, "domain.pddl")
	return file, writeOnce(file, "domain", text)
}

// writeOnce refuses a file that holds another text.
func writeOnce(file, kind, text string) error {
	old, err := source.Read(file)
	if err != nil {
		return writeFile(file, []byte(text))
	} else if old.Text != text {
		return fmt.Errorf("%s holds another %s: remove it or choose another folder", file, kind)
	}
	return nil
}

func (o *generateOptions) writeProblem(name string, in *pointers.Instance) (file string, err error) {
	file = filepath.Join(o.folder, name)
	return file, writeFile(file, []byte(format.Problem(in)))
}

// inOrder does n jobs under a progress bar, and delivers the results that come before the first error, or the end of ctx.
func inOrder[R any](ctx context.Context, threads, n int, job func(i int) (R, error), deliver func(R)) error {
	status, done := newStatusLine(), 0
	defer status.clear()
	unlessEnded := func(_, i int) (none R, _ error) {
		if ctx.Err() != nil {
			return none, context.Cause(ctx)
		}
		return job(i)
	}
	return pool.Ordered(threads, n, n, unlessEnded, func(r R) error {
		deliver(r)
		done++
		status.show("%s", progressBar(done, n))
		return nil
	})
}
