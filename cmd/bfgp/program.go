package main

import (
	"bfgp/internal/source"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/validate"
)

// program is a PROGRAM argument.
type program struct {
	*ram.Program
	source validate.Source // how failures name its lines
}

func loadProgram(d *pointers.Domain, path string) (program, error) {
	file, err := source.Read(path)
	if err != nil {
		return program{}, err
	}
	p, err := ram.Parse(d, file.Name, file.Text)
	return program{Program: p}, err
}
