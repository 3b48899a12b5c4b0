package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"bfgp/bfgp/repair"
	"bfgp/internal/files/source"
	"bfgp/internal/program/lists"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

type repairOptions struct {
	limits
	repair.Options
	sizes    sizeList
	effort   count
	seed     uint64
	output   string
	json     bool
	examples examplesFlag
}

func repairCommand() *cobra.Command {
	var o repairOptions
	cmd := &cobra.Command{
		Use:   "repair PROGRAM TASKS",
		Short: "Fill the holes of a program and mend it, and print the change as a diff",
		Long: `Fill the holes of a program and mend it with the fewest edits, so that it solves
every problem given. The change is printed as a unified diff, and PROGRAM itself is
left alone. Small problems are quicker to learn from than large ones.

` + tasksHelp,
		Example: `  bfgp repair gripper.prog gripper
  bfgp repair ferry.pseudo domain.pddl training/ -o mended.pseudo`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd.Context(), args[0], args[1:]) },
	}
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write the repaired program to `FILE`")
	cmd.Flags().BoolVar(&o.HolesOnly, "holes-only", false, "fill the holes, and change nothing else")
	cmd.Flags().BoolVar(&o.GoalBlind, "goal-blind", false, "do not let the program read the goal")
	cmd.Flags().Var(&o.effort, "effort", "give up after this much work; one core does about 3e8 a second")
	cmd.Flags().Lookup("effort").DefValue = "1e10"
	o.register(cmd)
	sizesFlag(cmd, &o.sizes)
	threadsFlag(cmd, &o.Threads)
	seedFlag(cmd, &o.seed)
	jsonFlag(cmd, &o.json)
	o.examples.register(cmd)
	return cmd
}

// repairReport is the object of --json.
type repairReport struct {
	Status    string   `json:"status"`
	Total     int      `json:"total"`
	Solved    int      `json:"solved"`
	Edits     []string `json:"edits"`
	Explosive bool     `json:"explosive,omitempty"`
	Program   string   `json:"program,omitempty"`
	Diff      string   `json:"diff,omitempty"`
	Expanded  int64    `json:"expanded"`
	Evaluated int64    `json:"evaluated"`
	Work      int64    `json:"work"`
	Seconds   float64  `json:"seconds"`
}

// repairStatus is the word for a reason to stop in a repair's report.
func repairStatus(reason repair.Stop) string {
	switch reason {
	case repair.Repaired:
		return "repaired"
	case repair.Interrupted:
		return "interrupted"
	default:
		return reason.String()
	}
}

func (o *repairOptions) run(ctx context.Context, path string, args []string) error {
	start := time.Now()
	ctx, release := o.enforce(ctx)
	defer release()
	tasks, check, err := o.open(path, args)
	if err != nil {
		return err
	}
	file, err := source.Read(path)
	if err != nil {
		return err
	}
	examples, err := tasks.LoadAll(ctx)
	if err != nil {
		return err
	}
	r, err := o.mend(ctx, tasks.Domain, file, examples)
	if err == nil && r.Solved {
		err = check(r.Program)
	}
	if err != nil {
		return err
	}
	report := repairReport{
		Status: repairStatus(r.Stop), Total: len(examples), Solved: r.Passed, Edits: []string{}, Explosive: r.Explosive,
		Expanded: r.Expanded, Evaluated: r.Evaluated, Work: r.Work, Seconds: time.Since(start).Seconds(),
	}
	for _, edit := range r.Edits {
		report.Edits = append(report.Edits, edit.String())
	}
	if r.Solved {
		report.Program = file.Text
		if r.Stop != repair.AlreadyRight {
			if report.Program, err = r.Rewrite(file.Text); err != nil {
				return err
			}
		}
		report.Diff = udiff.Unified(path, path, file.Text, report.Program)
	}
	// The diff comes first, so that a file that cannot be written loses nothing.
	if err := o.print(report, path); err != nil {
		return err
	}
	switch {
	case !r.Solved && ctx.Err() != nil:
		return context.Cause(ctx)
	case !r.Solved:
		return errNo
	case o.output != "":
		return writeFile(o.output, []byte(o.inFormAsked(r, report.Program)))
	}
	return nil
}

// open returns the tasks, and a check that a program which solves them must still pass.
func (o *repairOptions) open(path string, args []string) (*translator.Tasks, func(*ram.Program) error, error) {
	if !o.examples.given() {
		tasks, err := openProblems(args, generated{sizes: o.sizes, seed: o.seed})
		return tasks, func(*ram.Program) error { return nil }, err
	}
	x, p, err := o.examples.read(path)
	if err != nil {
		return nil, nil, err
	}
	o.GoalBlind = true
	form := lists.FormToLearn(x, p.Program)
	return x.Tasks(form), func(p *ram.Program) error { return lists.CheckForm(x, p, form) }, nil
}

func (o *repairOptions) mend(ctx context.Context, d *pointers.Domain, file source.File, examples []*pointers.Instance) (repair.Result, error) {
	p, tree, err := pseudo.Load(d, file.Name, file.Text)
	if err != nil {
		return repair.Result{}, err
	}
	status := newStatusLine()
	defer status.clear()
	o.Effort = cmp.Or(int64(o.effort), repair.DefaultEffort)
	o.Progress = func(s repair.Stats) {
		status.show("%s programs tried, %d%% of the effort", humanize.Comma(s.Evaluated), s.Work/max(o.Effort/100, 1))
	}
	if tree != nil {
		return repair.Tree(ctx, tree, examples, o.Options)
	}
	return repair.Listing(ctx, p, examples, o.Options)
}

// inFormAsked is the author's text, unless the extension of -o names the other form.
func (o *repairOptions) inFormAsked(r repair.Result, text string) string {
	switch extension := strings.ToLower(filepath.Ext(o.output)); {
	case extension == ".prog" && r.Tree != nil:
		return r.Program.String()
	case extension == ".pseudo" && r.Tree == nil:
		return pseudo.Recover(r.Program).String()
	}
	return text
}

func (o *repairOptions) print(r repairReport, path string) error {
	if o.json {
		return printJSON(os.Stdout, r)
	}
	if _, err := fmt.Print(r.Diff); err != nil {
		return err
	}
	var summary string
	switch solves := fmt.Sprintf("%d of %d problems", r.Solved, r.Total); {
	case r.Solved == r.Total && r.Diff == "":
		summary = fmt.Sprintf("%s is already right: it solves %s.", path, solves)
	case r.Explosive:
		summary = fmt.Sprintf("Repaired: it now solves %s. But its steps grow faster than the cube of the size, and no quicker repair was found.", solves)
	case r.Solved == r.Total:
		summary = fmt.Sprintf("Repaired: it now solves %s.", solves)
	case len(r.Edits) > 0:
		summary = fmt.Sprintf("No repair found (%s). %s\nThe nearest solves %s, with these edits:", r.Status, o.advice(r), solves)
	default:
		summary = fmt.Sprintf("No repair found (%s): %s solves %s.\n%s", r.Status, path, solves, o.advice(r))
	}
	fmt.Fprintln(os.Stderr, strings.Join(append([]string{summary}, r.Edits...), "\n  "))
	return nil
}

func (o *repairOptions) advice(r repairReport) string {
	if o.HolesOnly && r.Status == repair.Exhausted.String() {
		return "Try more holes, or leave out --holes-only."
	}
	return "'bfgp validate' says why it fails; try holes in the doubtful places, smaller problems, or more --effort."
}
