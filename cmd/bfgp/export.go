package main

import (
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
	names []string // the first is the one that help shows; each is also a file extension
	write func(program) (string, error)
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
		{[]string{"pseudo"}, func(p program) (string, error) { return p.structured().String(), nil }},
		{[]string{"listing", "prog"}, func(p program) (string, error) { return p.String(), nil }},
		{[]string{"dot", "gv"}, func(p program) (string, error) { return export.Dot(p.structured()), nil }},
		{[]string{"python", "py"}, planner(export.Python)},
		{[]string{"go"}, planner(export.Go)},
		{[]string{"cpp", "c++", "cc", "cxx"}, planner(export.CPP)},
	}
}

type exportOptions struct {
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
			format, err := o.format()
			if err != nil {
				return usageError(cmd, err)
			}
			return o.run(format, args[0], args[1:])
		},
	}
	cmd.Flags().StringVar(&o.to, "to", "", "the `FORMAT`: "+exportChoices+" (default: by the extension of -o)")
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write to this `FILE`, not to stdout")
	o.examples.register(cmd)
	return cmd
}

func (o *exportOptions) format() (exportFormat, error) {
	name := o.to
	if name == "" {
		name = strings.TrimPrefix(filepath.Ext(o.output), ".")
	}
	var known []string
	for _, f := range exportFormats() {
		if slices.Contains(f.names, strings.ToLower(name)) {
			return f, nil
		}
		known = append(known, f.names[0])
	}
	if o.to == "" {
		return exportFormat{}, errors.New("missing --to, which is " + exportChoices)
	}
	return exportFormat{}, fmt.Errorf("--to is %s, not %q%s", exportChoices, o.to, source.Hint(o.to, known))
}

func (o *exportOptions) run(format exportFormat, path string, paths []string) error {
	_, p, err := o.examples.open(path, func() (*translator.Tasks, error) { return openTasks(paths, generated{}) })
	if err != nil {
		return err
	}
	text, err := format.write(p)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if o.output != "" {
		return writeFile(o.output, []byte(text))
	}
	_, err = os.Stdout.WriteString(text)
	return err
}
