package alphabet_test

import (
	"slices"
	"testing"

	"bfgp/domains"
	"bfgp/internal/program/alphabet"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/ram"
)

// without is the obvious way to remove a line.
func without(p *ram.Program, gone int) []ram.Instruction {
	lines := slices.Delete(slices.Clone(p.Lines), gone, gone+1)
	for i := range lines {
		if lines[i].Target > gone {
			lines[i].Target--
		}
	}
	return lines
}

func TestRemovingALineKeepsJumpsAimed(t *testing.T) {
	gripper, _ := domains.Find("gripper")
	d := testkit.Must(gripper.Tasks(nil, 1)).Domain
	for seed := range 50 {
		p := random.New(d, seed).Listing(2 + seed%9)
		editor := alphabet.Editor{Alphabet: alphabet.New(d, p.Pointers)}
		code := editor.Encode(p)
		if back := editor.Decode(code); back.String() != p.String() {
			t.Fatalf("%vcomes back as\n%v", p, back)
		}
		for line := range code {
			got := editor.Decode(editor.Apply(nil, code, alphabet.Edit{Op: alphabet.Remove, At: uint16(line)}))
			if !slices.EqualFunc(got.Lines, without(p, line), ram.Instruction.Equal) {
				t.Fatalf("%vwithout line %d is\n%v", p, line, got)
			}
		}
	}
}
