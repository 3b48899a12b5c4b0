package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bfgp/internal/files/source"
	"bfgp/ram/export"
	"bfgp/translator"
)

// exportFormat is a value of --to.
type exportFormat struct {
	names     []string // the first is the one that help shows; each is also a file extension
	isProgram bool     // it can be read back, so it may replace its source
	write     func(program) (string, error)
}

func exportFormats() []exportFormat {
	planner := func(to export.Language) func(program) (string, error) {
		return func(p program) (string, error) {
			switch {
			case p.form == nil:
				return export.Planner(p.structured(), to)
			case to != export.Python:
				return "", errors.New("a program for --examples runs only as python; it can be shown as pseudo, listing or dot")
			}
			return export.Function(p.structured(), *p.form)
		}
	}
	return []exportFormat{
		{[]string{"pseudo"}, true, func(p program) (string, error) { return p.structured().String(), nil }},
		{[]string{"listing", "prog"}, true, func(p program) (string, error) { return p.String(), nil }},
		{[]string{"dot", "gv"}, false, func(p program) (string, error) { return export.Dot(p.structured()), nil }},
		{[]string{"python", "py"}, false, planner(export.Python)},
		{[]string{"go"}, false, planner(export.Go)},
		{[]string{"cpp", "c++", "cc", "cxx"}, false, planner(export.CPP)},
	}
}

type exportOptions struct {
	limits
	to, output string
	examples   examplesFlag
}

const exportChoices = "pseudo, listing, dot, python, go or cpp"

func exportCommand() *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:   "export PROGRAM TASKS --to FORMAT",
		Short: "Write a program as pseudo-code, a listing, a flowchart, Python, Go or C++",
		Long: `Write a program in another form. A Python, Go or C++ export is one file with no
dependencies: given the path of a PDDL problem, it prints the plan of 'bfgp run'.
With --examples, the Python export defines transform, a function of a list.

` + tasksHelp + `
A PDDL domain needs no problems here.`,
		Example: `  bfgp export gripper.prog gripper --to pseudo
  bfgp export ferry.pseudo domain.pddl -o ferry.py && python3 ferry.py p01.pddl
  bfgp export ferry.pseudo domain.pddl --to dot | dot -Tsvg > ferry.svg
  bfgp export sort.pseudo --examples sort.jsonl -o sort.py`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			format, err := findFormat(o.to, o.output)
			if err != nil {
				return usageError(cmd, err)
			}
			return o.run(cmd.Context(), format, args[0], args[1:])
		},
	}
	cmd.Flags().StringVar(&o.to, "to", "", "the `FORMAT`: "+exportChoices+" (default: by the extension of -o)")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write to this `FILE`, not to stdout")
	o.register(cmd)
	o.examples.register(cmd)
	return cmd
}

// findFormat reads --to, or else the extension of -o.
func findFormat(to, output string) (exportFormat, error) {
	name := to
	if name == "" {
		name = strings.TrimPrefix(filepath.Ext(output), ".")
	}
	var known []string
	for _, f := range exportFormats() {
		if slices.Contains(f.names, strings.ToLower(name)) {
			return f, nil
		}
		known = append(known, f.names[0])
	}
	if to == "" {
		return exportFormat{}, errors.New("missing --to, which is " + exportChoices)
	}
	return exportFormat{}, fmt.Errorf("--to is %s, not %q%s", exportChoices, to, source.Hint(to, known))
}

func (o *exportOptions) run(ctx context.Context, format exportFormat, path string, paths []string) error {
	ctx, release := o.enforce(ctx)
	defer release()
	_, p, err := o.examples.open(path, func() (*translator.Tasks, error) { return openTasks(paths, generated{}) })
	if err != nil {
		return err
	}
	done := nothingToReport()
	text, err := format.write(p)
	done()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if o.output != "" {
		return writeFile(o.output, []byte(text))
	}
	_, err = os.Stdout.WriteString(text)
	return err
}
