package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"bfgp/internal/family"
	"bfgp/internal/files/format"
	"bfgp/translator"
)

// defaultProblems is how many generate writes without --sizes.
const defaultProblems = 10

// likeReport is what generate made of the user's problems.
type likeReport struct {
	writtenFiles
	Assumptions []string `json:"assumptions"`
	Objects     []int    `json:"objects"`   // beside Problems
	Witnessed   []bool   `json:"witnessed"` // likewise
	Missing     sizeList `json:"missing_sizes,omitempty"`

	offSize sizeList
}

// drawn is what became of one size.
type drawn struct {
	file          string // empty if no problem was found
	size, objects int
	witnessed     bool
}

func inferFamily(ctx context.Context, tasks *translator.Tasks) (*family.Family, error) {
	examples, err := tasks.LoadAll(ctx)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return family.Infer(examples)
}

// generateLike writes problems of the family of the user's own.
func (o *generateOptions) generateLike(ctx context.Context, args []string) error {
	tasks, err := openProblems(args, generated{})
	if err != nil {
		return err
	}
	f, err := inferFamily(ctx, tasks)
	if err != nil {
		return err
	}
	r := &likeReport{writtenFiles: writtenFiles{Problems: []string{}}, Objects: []int{}, Witnessed: []bool{}}
	sizes := o.sizes
	if sizes == nil {
		sizes = slices.Compact(f.Ladder(defaultProblems))
	}
	inputs := problemFiles(tasks)
	for _, size := range sizes {
		if file := o.drawnFile(size); inputs.hasFile(file) {
			return fmt.Errorf("cannot write %s: it is an input; choose another folder or other sizes", file)
		}
	}
	if r.Domain, err = o.writeDomain(tasks.Text); err != nil {
		return err
	}
	if assumptions := f.Assumptions(ctx); ctx.Err() == nil {
		r.Assumptions = assumptions
	}
	err = inOrder(ctx, o.threads, len(sizes), func(i int) (drawn, error) { return o.draw(ctx, f, sizes[i]) }, r.add)
	if err == nil && r.Missing != nil {
		err = &exitError{exitNo, "found no solvable problem like the given ones for --sizes " + r.Missing.String()}
	}
	if o.json {
		return cmp.Or(printJSON(os.Stdout, r), err)
	}
	_, unprinted := fmt.Print(r.text(len(tasks.Problems), o.folder))
	return cmp.Or(unprinted, err)
}

func (o *generateOptions) draw(ctx context.Context, f *family.Family, size int) (drawn, error) {
	p, err := f.Draw(ctx, size, o.seed)
	if errors.Is(err, family.ErrNoProblem) {
		return drawn{size: size}, nil
	} else if err != nil {
		return drawn{}, cmp.Or(context.Cause(ctx), fmt.Errorf("cannot make a problem of %d objects: %w", size, err))
	}
	file := o.drawnFile(size)
	return drawn{file, size, p.Size(), p.Witnessed}, writeOnce(file, "problem", format.Problem(p.Instance))
}

func (o *generateOptions) drawnFile(size int) string {
	return filepath.Join(o.folder, fmt.Sprintf("generated-%d.pddl", size))
}

func (r *likeReport) add(d drawn) {
	if d.file == "" {
		r.Missing = append(r.Missing, d.size)
		return
	}
	r.Problems, r.Objects, r.Witnessed = append(r.Problems, d.file), append(r.Objects, d.objects), append(r.Witnessed, d.witnessed)
	if 4*max(d.objects-d.size, d.size-d.objects) > d.size {
		r.offSize = append(r.offSize, d.size)
	}
}

func (r *likeReport) text(given int, folder string) string {
	var b strings.Builder
	if r.Assumptions != nil {
		fmt.Fprintf(&b, "assumed from %s:\n  %s\n", counted(given, "problem"), strings.Join(r.Assumptions, "\n  "))
	}
	fmt.Fprintf(&b, "wrote the domain and %s to %s\n", counted(len(r.Problems), "problem"), folder)
	if len(r.Problems) == 0 {
		return b.String()
	}
	witnessed := len(slices.DeleteFunc(slices.Clone(r.Witnessed), func(known bool) bool { return !known }))
	objects := counted(slices.Max(r.Objects), "object")
	if least := slices.Min(r.Objects); least < slices.Max(r.Objects) {
		objects = fmt.Sprint(least, " to ", objects)
	}
	fmt.Fprintf(&b, "they have %s, and a checked plan is known for %d", objects, witnessed)
	if witnessed < len(r.Problems) {
		b.WriteString("; the others are beyond a quick search, and rest on the assumptions")
	}
	if r.offSize != nil {
		fmt.Fprintf(&b, "\nthe nearest that could be made is off by over a quarter for --sizes %s", &r.offSize)
	}
	return b.String() + "\n"
}

func counted(n int, noun string) string {
	return english.Plural(n, noun, "")
}
