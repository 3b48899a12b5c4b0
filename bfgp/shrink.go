package bfgp

import (
	"context"

	"bfgp/internal/program/alphabet"
	"bfgp/internal/program/suite"
	"bfgp/ram"
)

// shrink drops the lines without which a program solves the examples in no more work.
func shrink(ctx context.Context, examples *suite.Suite, p *ram.Program) *ram.Program {
	editor := alphabet.Editor{Alphabet: alphabet.New(p.Domain, p.Pointers)}
	code := editor.Encode(p)
	work, _ := examples.Solves(ctx, p)
	for line := len(code) - 2; line >= 0; line-- {
		if p.Lines[line].Op == ram.EndFor {
			continue // it goes with its for
		}
		shorter := code
		for _, edit := range removal(p, line) {
			shorter = editor.Apply(nil, shorter, edit)
		}
		q := editor.Decode(shorter)
		if q.Check() != nil {
			continue
		}
		less, solved := examples.Solves(ctx, q)
		if solved && less <= work {
			p, code, work, line = q, shorter, less, len(shorter)-1
		}
	}
	return p
}

// removal lists the edits that take out a line, with the endfor of a for and the test of a jump.
func removal(p *ram.Program, line int) []alphabet.Edit {
	in, at := p.Lines[line], uint16(line)
	tested := line > 0 && (p.Lines[line-1].Op == ram.Test || p.Lines[line-1].Op == ram.Cmp)
	switch {
	case in.Op == ram.For:
		return []alphabet.Edit{{Op: alphabet.Unloop, At: at, To: uint16(in.Target)}}
	case in.Jumps() && tested:
		return []alphabet.Edit{{Op: alphabet.Remove, At: at}, {Op: alphabet.Remove, At: at - 1}}
	}
	return []alphabet.Edit{{Op: alphabet.Remove, At: at}}
}
