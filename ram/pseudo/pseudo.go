// Package pseudo is the readable form of a planning program: structured text that
// is parsed, printed, lowered to a ram.Program and recovered from one.
//
// Lowering and recovery keep the plan and the verdict on every instance, even
// one with an empty type. The language has no flags: recovery turns each into
// the condition that it stands for. The syntax is in docs/language.md.
package pseudo

import (
	"bfgp/internal/program/decompile"
	"bfgp/internal/program/lower"
	"bfgp/internal/program/parser"
	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// Tree is a program in pseudo-code.
type Tree syntax.Tree

// Parse reads pseudo-code. The tree that it returns lowers without error, and
// an error names the file, line and column.
func Parse(d *pointers.Domain, name, text string) (*Tree, error) {
	t, _, err := parser.Parse(d, name, text)
	return (*Tree)(t), err
}

// String returns the tree as pseudo-code, which Parse reads back.
func (t *Tree) String() string { return printer.Tree((*syntax.Tree)(t)) }

// Lower turns the tree into a program that a ram.Machine runs.
func (t *Tree) Lower() (*ram.Program, error) { return lower.Tree((*syntax.Tree)(t)) }

// Recover turns any well-formed program into a tree that has the same plan and
// verdict on every instance. Lines that provably do nothing are left out.
//
// A goto remains only if a loop of the listing has several entries, or if
// the structured form would be too deep or too long to Parse.
func Recover(p *ram.Program) *Tree { return (*Tree)(decompile.Program(p)) }
