package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"bfgp/cmd/bench/grown"
)

// tenfold is the growth that the table is about.
const tenfold = 10

type scaleBench struct {
	bench
	keep, programs string
	exports        []string
	factor         float64
}

func scaleCommand() *cobra.Command {
	var b scaleBench
	cmd := b.command("scale", "Time each learned program at the size of its largest test, and at ten times that", 2*time.Minute, b.table)
	flags := cmd.Flags()
	flags.StringVar(&b.keep, "keep", "", "a `folder` that keeps the generated problems from one run to the next")
	flags.StringVar(&b.programs, "programs", "", "a `folder` that holds DOMAIN.pseudo; without one, the programs are learned")
	flags.StringSliceVar(&b.exports, "exports", nil, "the `languages` whose exports are timed too: go, cpp, python")
	flags.Float64Var(&b.factor, "factor", 1, "multiply both sizes by this")
	return cmd
}

func (b *scaleBench) table(ctx context.Context, names []string) error {
	families, err := grown.Named(names)
	if err != nil {
		return err
	}
	b.keep = cmp.Or(b.keep, b.scratch)
	if err := os.MkdirAll(b.keep, 0o750); err != nil {
		return err
	}
	b.header("Domain", "Runner", "File", "Plan", "CPU", "Larger file", "Larger plan", "Larger CPU", "Ratio", "For tenfold growth")
	for _, f := range families {
		if err := b.family(ctx, f); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// family prints a row for the interpreter, and one for each export.
func (b *scaleBench) family(ctx context.Context, f grown.Family) error {
	var problems [2]string
	for i, factor := range [...]float64{b.factor, tenfold * b.factor} {
		problems[i] = filepath.Join(b.keep, fmt.Sprintf("%s-%g.pddl", f.Name, factor))
		if err := f.Save(problems[i], factor); err != nil {
			return err
		}
	}
	domain, tasks := filepath.Join(b.keep, f.Name+".pddl"), []string{f.Name}
	if f.Folder != "" {
		domain = filepath.Join(b.data, f.Folder, "domain.pddl")
		tasks = []string{domain, filepath.Join(b.data, f.Folder, "training")}
	} else if err := f.SaveDomain(domain); err != nil {
		return err
	}
	program := filepath.Join(b.programs, f.Name+".pseudo")
	if b.programs == "" {
		program = filepath.Join(b.scratch, f.Name+".pseudo")
		if err := b.must(ctx, append([]string{b.bfgp, "synth", "-o", program}, tasks...)...); err != nil {
			return err
		}
	}
	if err := b.compare(ctx, f.Name, "run", problems, b.bfgp, "run", program, domain); err != nil {
		return err
	}
	for _, language := range b.exports {
		planner, err := b.build(ctx, language, program, domain)
		if err != nil {
			return err
		}
		if err := b.compare(ctx, f.Name, language, problems, planner...); err != nil {
			return err
		}
	}
	return nil
}

// must runs a command that is not measured.
func (b *scaleBench) must(ctx context.Context, argv ...string) error {
	u, err := b.run(ctx, b.limit, argv...)
	if err == nil && u.exit != exitYes {
		return u.complaint(filepath.Base(argv[0]))
	}
	return err
}

// build exports a program, and returns the command that runs it.
func (b *scaleBench) build(ctx context.Context, language, program, domain string) ([]string, error) {
	source, binary := filepath.Join(b.scratch, "planner."+language), filepath.Join(b.scratch, "planner")
	if err := b.must(ctx, b.bfgp, "export", program, domain, "--to", language, "-o", source); err != nil {
		return nil, err
	}
	switch language {
	case "go":
		return []string{binary}, b.must(ctx, "go", "build", "-o", binary, source)
	case "cpp":
		return []string{binary}, b.must(ctx, "g++", "-std=c++17", "-O2", "-o", binary, source)
	case "python":
		return []string{"python3", source}, nil
	}
	return nil, fmt.Errorf("cannot run an export to %s", language)
}

// compare prints the row of one planner. Where the file or the plan grows more than
// tenfold, the last column divides the ratio by the excess.
func (b *scaleBench) compare(ctx context.Context, name, runner string, problems [2]string, planner ...string) error {
	var runs [2]usage
	var sizes, lengths [2]float64
	cells := []string{name, runner}
	for i, problem := range problems {
		file, err := os.Stat(problem)
		if err != nil {
			return err
		}
		runs[i], err = b.measure(ctx, append(slices.Clip(planner), problem)...)
		if err != nil {
			return err
		}
		plan, err := os.ReadFile(runs[i].stdout)
		if err != nil {
			return err
		}
		length := bytes.Count(append([]byte("\n"), plan...), []byte("\n("))
		sizes[i], lengths[i] = float64(file.Size()), float64(length)
		cells = append(cells, figure(sizes[i]/1e6)+" MB", strconv.Itoa(length), runs[i].time(cpu))
	}
	ratio := compare(&runs[1], &runs[0], cpu)
	if runs[0].exit == exitNo && runs[1].exit == exitNo { // both ran to their end, and their cells say that they failed
		ratio.factor = float64(runs[1].cpu) / float64(runs[0].cpu)
	}
	fair := ratio
	fair.factor *= tenfold / max(tenfold, sizes[1]/sizes[0], lengths[1]/max(lengths[0], 1))
	b.row(append(cells, ratio.String(), fair.String())...)
	return nil
}
