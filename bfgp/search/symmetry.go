package search

import (
	"slices"

	"bfgp/internal/program/alphabet"
	"bfgp/pointers"
	"bfgp/ram"
)

// inOrder reports whether a letter takes up in order the pointers that no line tells apart.
// They all start at their first object, so any other order only renames them.
func (s *site) inOrder(l *letter) bool { return l.skips&^s.told == 0 }

// findSymmetries notes how each letter treats a pointer and its elder, which is the last before it of its type.
func (a *repertoire) findSymmetries() {
	ptrs := a.Program.Pointers
	if len(ptrs) > 64 {
		return
	}
	twins := map[pointers.SchemaID][][2]int{}
	treatsAlike := func(call ram.Operand, i, j int) bool {
		if _, known := twins[call.Schema]; !known {
			twins[call.Schema] = alphabet.Interchangeable(&a.Program.Domain.Schemas[call.Schema])
		}
		again := slices.Contains(call.Args[i+1:], call.Args[i]) || slices.Contains(call.Args[j+1:], call.Args[j])
		return !again && slices.Contains(twins[call.Schema], [2]int{i, j})
	}
	latest := map[pointers.TypeID]pointers.Term{}
	for p := range pointers.Term(len(ptrs)) {
		elder, ok := latest[ptrs[p].Type]
		latest[ptrs[p].Type] = p
		for id := 0; ok && id < len(a.letters); id++ {
			l, in := &a.letters[id], &a.Program.Lines[id]
			if l.uses&(only(elder)|only(p)) == 0 {
				continue
			}
			i, j := position(in, elder), position(in, p)
			if j >= 0 && (i < 0 || j < i) {
				l.skips |= only(p)
			}
			if in.Op != ram.Act || i < 0 || j < 0 || !treatsAlike(in.A, i, j) {
				l.tells |= only(p)
			}
		}
	}
}

// position is where a pointer first stands among the arguments of an instruction, or −1.
func position(in *ram.Instruction, p pointers.Term) int {
	if i := slices.Index(in.A.Args, p); i >= 0 {
		return i
	}
	if i := slices.Index(in.B.Args, p); i >= 0 {
		return len(in.A.Args) + i
	}
	return -1
}
