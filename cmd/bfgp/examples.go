package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"bfgp/bfgp"
	"bfgp/domains/vectors"
	"bfgp/translator"
)

// examplesFlag is --examples. When it is given, its file stands for the tasks.
type examplesFlag struct{ path string }

func (f *examplesFlag) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "examples", `take the problems from this file of lines like {"in": [3,1,2], "out": [1,2,3]}`)
	for _, other := range []string{"sizes", "shuffle"} {
		if cmd.Flags().Lookup(other) != nil {
			cmd.MarkFlagsMutuallyExclusive("examples", other)
		}
	}
}

func (f *examplesFlag) Type() string   { return "FILE" }
func (f *examplesFlag) String() string { return f.path }
func (f *examplesFlag) given() bool    { return f.path != "" }

func (f *examplesFlag) Set(path string) error {
	if path == "" || f.given() {
		return errors.New("want one file")
	}
	f.path = path
	return nil
}

// open loads a program and its tasks: the examples, or else what others gives.
func (f *examplesFlag) open(programPath string, others func() (*translator.Tasks, error)) (*translator.Tasks, program, error) {
	if !f.given() {
		tasks, err := others()
		if err != nil {
			return nil, program{}, err
		}
		p, err := loadProgram(tasks.Domain, programPath)
		return tasks, p, err
	}
	x, p, err := f.read(programPath)
	if err != nil {
		return nil, p, err
	}
	form, err := bfgp.FormOf(x, p.Program)
	if err != nil {
		return nil, p, fmt.Errorf("%s: %w", programPath, err)
	}
	p.form = &form
	return x.Tasks(form), p, nil
}

// read loads the examples, and a program for them unless its path is empty.
func (f *examplesFlag) read(programPath string) (x *vectors.Examples, p program, err error) {
	defer nothingToReport()()
	x, err = vectors.Read(f.path)
	if err == nil && programPath != "" {
		p, err = loadProgram(vectors.Domain(), programPath)
	}
	return x, p, err
}

// partial is the program as one still to be completed, or nil if there is none.
func (p program) partial() *bfgp.Partial {
	if p.Program == nil {
		return nil
	}
	return &bfgp.Partial{Program: p.Program, Tree: p.tree}
}
