package main

import (
	"bfgp/domains/vectors"
	"bfgp/internal/files/source"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

// program is a PROGRAM argument.
type program struct {
	*ram.Program
	text   string          // as written
	tree   *pseudo.Tree    // nil for a listing
	source validate.Source // how failures name its lines
	form   *vectors.Form   // where it leaves its answer, if it is for --examples
}

// loadProgram reads a listing or pseudo-code, whatever the file is called.
func loadProgram(d *pointers.Domain, path string) (program, error) {
	defer nothingToReport()()
	file, err := source.Read(path)
	if err != nil {
		return program{}, err
	}
	p := program{text: file.Text}
	p.Program, p.tree, err = pseudo.Load(d, file.Name, file.Text)
	if err == nil && p.tree != nil {
		p.Program, p.source, err = validate.Lower(p.tree)
	}
	return p, err
}

// structured returns the program as pseudo-code, whichever form it came in.
func (p program) structured() *pseudo.Tree {
	if p.tree != nil {
		return p.tree
	}
	return pseudo.Recover(p.Program)
}

// pseudoCode is the author's own text, unless that is a listing.
func (p program) pseudoCode() string {
	if p.tree != nil {
		return p.text
	}
	return p.structured().String()
}
