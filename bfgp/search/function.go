package search

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/internal/program/alphabet"
	"bfgp/ram"
)

// Function is an evaluation function. Programs with smaller values are expanded first.
type Function uint8

// The evaluation functions. H1 to H9 are the paper's. A new one needs a name in
// functionNames and a case in repertoire.value or, from Hamming on, in probe.value.
const (
	H1 Function = iota // gotos or fors
	H2                 // empty lines
	H3                 // the most times that one instruction occurs
	H4                 // lines after the highest empty line reached
	H5                 // squared distance to the goals
	H6                 // instructions executed
	H7                 // the deepest nesting of loops
	H8                 // H5 + H6
	H9                 // 5·H5 + H6

	MoreLoops   // −H1
	LoopLengths // − the sum of the lengths of the loops
	LoopLines   // − the lines within any loop
	MoreTests   // − the ifs and tests
	Cap1        // 0, but drops a program that calls one action more than once
	Cap2
	Cap3
	Hamming   // bits in which values differ from the wanted ones
	HMax      // the costliest goal atom when deletes are ignored
	HAdd      // the sum of those costs
	Landmarks // atoms that every plan from here has yet to make true
)

// functionNames gives each function's names; the first is the one shown.
var functionNames = [...]string{
	H1: "h1 f1 lc", H2: "h2 f2 nei", H3: "h3 f3 mri", H4: "h4 f4 dll", H5: "h5 f5 ed",
	H6: "h6 f6 ac", H7: "h7 f7 mnl", H8: "h8 f8 astar", H9: "h9 f9 wastar",
	MoreLoops: "ilc", LoopLengths: "llc", LoopLines: "mll", MoreTests: "mi",
	Cap1: "cap1", Cap2: "cap2", Cap3: "cap3",
	Hamming: "hd jd", HMax: "hmax", HAdd: "hadd", Landmarks: "lm lmc",
}

func (f Function) String() string { return strings.Fields(functionNames[f])[0] }

// FunctionNames lists the functions, for help.
func FunctionNames() string {
	names := "h1 to h9"
	for f := H9 + 1; int(f) < len(functionNames); f++ {
		names += ", " + f.String()
	}
	return names
}

// Prunes reports whether the function drops programs that might be solutions.
func (f Function) Prunes() bool { return f >= Cap1 && f <= Cap3 }

// ParseFunction finds a function by the paper's name or by BFGP++'s.
func ParseFunction(name string) (Function, error) {
	var known []string
	for f, names := range functionNames {
		known = append(known, strings.Fields(names)...)
		if slices.Contains(known, strings.ToLower(name)) {
			return Function(f), nil
		}
	}
	return 0, fmt.Errorf("unknown evaluation function %q%s", name, source.Hint(name, known))
}

// outcome sums up the runs of one program on the active examples.
type outcome struct {
	repeats      int64 // H3, if it was worked out from the parent's
	unmet, steps int64
	probes       [Landmarks - Hamming + 1]int64
	frontier     int  // the highest empty line reached, or −1
	prepared     bool // on some example; see ram.Machine.Prepared
}

// value computes a function of a program, whose runs had the given outcome.
func (a *repertoire) value(f Function, code []ram.Slot, o *outcome) int64 {
	switch f {
	case H1:
		return a.count(code, ram.Goto, ram.For)
	case H2:
		return a.count(code, ram.Empty, ram.Empty)
	case H3:
		if o.repeats == 0 {
			return repeats(code)
		}
		return o.repeats
	case H4:
		if o.frontier < 0 {
			return 0
		}
		return int64(len(code) - 1 - o.frontier)
	case H5:
		return o.unmet
	case H6:
		return o.steps
	case H8:
		return o.unmet + o.steps
	case H9:
		return 5*o.unmet + o.steps
	case MoreLoops:
		return -a.count(code, ram.Goto, ram.For)
	case MoreTests:
		return -a.count(code, ram.If, ram.Test)
	case Cap1, Cap2, Cap3:
		return 0
	case H7, LoopLengths, LoopLines:
		return a.loopiness(f, code)
	default:
		return o.probes[f-Hamming]
	}
}

func (a *repertoire) count(code []ram.Slot, op, other ram.Op) (n int64) {
	for _, slot := range code {
		if here := a.letters[slot.Instruction].op; here == op || here == other {
			n++
		}
	}
	return n
}

// repeats is how often the most frequent line stands in a program.
func repeats(code []ram.Slot) int64 {
	// Most lines stand once, which a bit for each instruction shows.
	var seen set
	most := int64(1)
	for _, slot := range code {
		bit := set(1) << (slot.Instruction % 64)
		if seen&bit != 0 {
			most = max(most, occurrences(code, slot))
		}
		seen |= bit
	}
	return most
}

// occurrences counts the lines that are the given one, unless that is yet to be decided.
func occurrences(code []ram.Slot, slot ram.Slot) (n int64) {
	if slot.Instruction == alphabet.Empty || slot.Target == ram.Undecided {
		return 0
	}
	for _, other := range code {
		if other == slot {
			n++
		}
	}
	return n
}

// loopiness computes the functions of how many loops surround each line.
func (a *repertoire) loopiness(f Function, code []ram.Slot) (value int64) {
	for line := range code {
		depth := int64(0)
		for _, slot := range code[line:] {
			if op := a.letters[slot.Instruction].op; (op == ram.Goto || op == ram.EndFor) && int(slot.Target) <= line {
				depth++
			}
		}
		switch f {
		case H7:
			value = max(value, depth)
		case LoopLengths:
			value -= depth
		default:
			value -= min(depth, 1)
		}
	}
	return value
}
