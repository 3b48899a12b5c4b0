// Package export writes a pseudo-code tree as a stand-alone planner in Python,
// Go or C++, or as a flowchart.
//
// A planner is one file with no dependencies. It reads a PDDL problem and prints
// the plan that the machine would find. One emitter builds the statements of all
// three languages, which differ only in their syntax and in a runtime, kept as
// text in runtime/. Whatever the user named or wrote appears only as an
// identifier made here, in a string literal, or in a comment that it cannot leave.
package export

import (
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bfgp/domains/vectors"
	"bfgp/internal/program/expand"
	"bfgp/internal/program/lists"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// Language is a language that a planner can be written in.
type Language uint8

// The languages.
const (
	Python Language = iota
	Go
	CPP
)

// ErrHole is the cause when a program is not complete enough to run.
var ErrHole = errors.New("the program has a hole (?? or an empty line), so it cannot be exported to run")

// Planner returns the source of a program that runs the tree on a PDDL problem.
// A tree with a hole gives ErrHole, in a *syntax.StmtError.
func Planner(t *pseudo.Tree, to Language) (string, error) { return write(t, to) }

// Function returns a Python module whose transform(numbers) runs a tree of
// vectors.Domain on a list, and returns its answer. Its integers never overflow.
// If the tree reads the second argument, that is transform(numbers, k).
func Function(t *pseudo.Tree, form vectors.Form) (string, error) {
	// With marks the tree has a domain of its own, which shares its actions.
	if len(t.Domain.Schemas) == 0 || &t.Domain.Schemas[0] != &vectors.Domain().Schemas[0] {
		return "", errors.New("only a program for examples of lists is a function")
	}
	answers := [...]feature{
		vectors.InPlace: "in_place", vectors.Appended: "appended", vectors.Single: "single", vectors.Number: "number", vectors.Truth: "truth",
	}
	lowered, err := lowerWhole(t)
	if err != nil {
		return "", err
	}
	needs := []feature{needsLists, answers[form]}
	if lists.ReadsArgument(lowered) {
		needs = append(needs, needsArgument)
	}
	module, plain, err := plainFunction((*syntax.Tree)(t), form, map[feature]bool{needsArgument: slices.Contains(needs, needsArgument)})
	if plain || err != nil {
		return module, err
	}
	return write(t, Python, needs...)
}

// lowerWhole lowers a tree that has no hole.
func lowerWhole(t *pseudo.Tree) (*ram.Program, error) {
	lowered, err := t.Lower()
	if err != nil {
		return nil, err
	}
	for at := range t.Body.Walk() {
		if at.HasHole() {
			return nil, &syntax.StmtError{Stmt: at.Stmt, Cause: ErrHole}
		}
	}
	return lowered, nil
}

func write(t *pseudo.Tree, to Language, needs ...feature) (string, error) {
	lowered, err := lowerWhole(t)
	if err != nil {
		return "", err
	}
	lang := dialectOf(to)
	text, err := runtimeText(lang.runtime, "main")
	if err != nil {
		return "", err
	}
	e := newEmitter(expand.Tree((*syntax.Tree)(t)), lang, reservedIn(text))
	e.written = (*syntax.Tree)(t)
	for _, f := range needs {
		e.needs[f] = true
	}
	e.mayDrift = !e.needs[needsLists] && e.isLinear()
	e.dividing = lowered.Fractional() && !e.needs[needsLists]
	e.needs[needsFractional] = (&pointers.Instance{Domain: t.Domain}).Fractional()
	e.program()
	e.needs[needsDrift] = e.mayDrift
	e.needs[needsWatch] = e.needs[needsWatch] || e.mayDrift
	e.moves()
	e.rules()
	e.actions()
	e.needs[needsGoal] = e.needs[needsWanted] || e.needs[needsPatterns]
	e.needs[needsFractions] = e.needs[needsDecimals] || e.needs[needsQuotients]
	functions, err := lang.print(e.functions)
	if err != nil {
		return "", err
	}
	inserts := map[string]string{"functions": functions, "domain": e.declarations(), "static": e.static(), "guide": e.guide(), "assigned": e.assigned()}
	if to == CPP {
		inserts["unicode"] = unicodeTables()
	}
	return fill(text, e.needs, inserts), nil
}

// A runtime is a folder of source text, which starts at main.txt. It has these
// directives, each on a line of its own:
//
//	@include FILE      another file of the folder
//	@reserve WORD...   names that generated identifiers must avoid
//	@insert PART       generated code
//	@if FEATURE        kept, up to @end, only if the program needs it; @unless is the opposite
//
//go:embed runtime
var runtimes embed.FS

// runtimeText returns a file of a runtime, with the files that it includes.
func runtimeText(folder, file string) (string, error) {
	text, err := runtimes.ReadFile("runtime/" + folder + "/" + file + ".txt")
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for line := range strings.Lines(string(text)) {
		if other, ok := strings.CutPrefix(line, "@include "); ok {
			line, err = runtimeText(folder, strings.TrimSpace(other))
			if err != nil {
				return "", err
			}
		}
		out.WriteString(line)
	}
	return out.String(), nil
}

// feature is a part of a runtime that only some programs need.
type feature string

const (
	needsSeek       feature = "seek"
	needsSleep      feature = "sleep"
	needsDirect     feature = "direct" // moves that can go anywhere
	needsCrowd      feature = "crowd"
	needsNearest    feature = "nearest"
	needsTravel     feature = "travel"
	needsWanted     feature = "wanted"
	needsNumbers    feature = "numbers"
	needsPartial    feature = "partial"    // numbers can be undefined
	needsFractional feature = "fractional" // whatever the problem
	needsDecimals   feature = "decimals"   // literals
	needsDetours    feature = "detours"
	needsPrices     feature = "prices" // travel adds to numbers that a metric may weigh
	needsRanked     feature = "ranked" // detours or prices
	needsCosts      feature = "costs"  // see moves.MayCost
	needsDrift      feature = "drift"
	needsPointers   feature = "pointers"
	needsBackward   feature = "backward"
	needsOnce       feature = "once"
	needsWatch      feature = "watch"
	needsLists      feature = "lists"
	needsArgument   feature = "argument" // the second of a function on lists
	needsRules      feature = "rules"
	needsPatterns   feature = "patterns"
	needsGoal       feature = "goal" // wanted atoms or patterns
	needsMarks      feature = "marks"
	needsCalls      feature = "calls"
	needsStop       feature = "stop" // in a procedure
	needsStretches  feature = "stretches"
	needsNesting    feature = "nesting"   // calls or stretches
	needsCounters   feature = "counters"  // number variables at a watched loop
	needsQuotients  feature = "quotients" // in the program's own arithmetic
	needsFloors     feature = "floors"    // its quotients that are rounded down, and remainders
	needsOwnRange   feature = "own_range" // the program or a rule calculates beyond the task's range
	needsFractions  feature = "fractions" // decimals or quotients
	needsTruth      feature = "truth_values"
)

func reservedIn(runtime string) []string {
	var words []string
	for line := range strings.Lines(runtime) {
		if rest, ok := strings.CutPrefix(line, "@reserve "); ok {
			words = append(words, strings.Fields(rest)...)
		}
	}
	return words
}

func fill(runtime string, needs map[feature]bool, inserts map[string]string) string {
	var out strings.Builder
	var kept []bool // for each open @if
	for line := range strings.Lines(runtime) {
		directive, word, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case directive == "@if" || directive == "@unless":
			kept = append(kept, needs[feature(word)] == (directive == "@if"))
		case directive == "@end":
			kept = kept[:len(kept)-1]
		case directive == "@reserve" || slices.Contains(kept, false):
		case directive == "@insert":
			out.WriteString(inserts[word])
		default:
			out.WriteString(line)
		}
	}
	return out.String()
}

// guide tells a newcomer what the procedure's few idioms mean.
func (e *emitter) guide() string {
	l := e.lang
	lines := []string{
		"solve makes a plan for a problem of the domain " + e.domain.Name + ". Its variables are",
		"the problem's objects. An action whose precondition is false does nothing.",
	}
	if e.needs[needsLists] {
		lines = []string{"solve is the algorithm. Its variables are cells, each of which holds a number of the list."}
	}
	for _, hint := range []struct {
		feature
		text string
	}{
		{needsSeek, fmt.Sprintf("things.where(p, x, %s) is each thing y for which p(x, y) holds; find is the first, or %s.", l.constant("any"), l.constant("none"))},
		{needsSleep, fmt.Sprintf("things.awake(...) and %s() only save time: they skip what has failed before, for reasons that still hold.", l.global("stay awake"))},
		{needsNearest, "A Nearest search tries places in order of distance, and so need not measure the way to every match."},
		{needsDirect, "things.destinations() is all things, or just the target while travel looks for a single move to it."},
		{needsWanted, "p.wanted is the atoms of p that the goal asks for, whether or not they hold yet."},
		{needsPatterns, "A pattern's matches are the objects for which the goal has that form; its number is what stands for _."},
		{needsTravel, "p.travel(x, y) makes p(x, y) true in the cheapest way; p.distance is what that costs."},
		{needsRules, "No action sets a derived predicate: its rules keep it up to date after each one."},
		{needsPointers, "things.after(x) and things.before(x) are x's neighbors; at either end they give x again."},
		{needsNumbers, "An action's effects take place together, at its commit: until then it reads the old values."},
		{needsDecimals, l.global("decimal") + `("0.1") is exactly a tenth: nothing is rounded.`},
		{needsPartial, "An action that reads an undefined number, or assigns one that it also changes, does nothing."},
		{needsDrift, l.global("compare") + "(a, b) has the sign of a - b; it lets a run see that it would count for ever."},
		{needsOnce, fmt.Sprintf("things.%s() is all things, or just %s if there are none.", l.local("at least once"), l.constant("none"))},
		{needsMarks, "A mark is a table of the program's own: m.mark(x), m.unmark(x) and m.store change it at once."},
		{needsCalls, l.global("new call") + " holds the body of a procedure, and lets calls nest a million deep."},
		{needsStretches, l.global("undo stretch") + " takes back all since " + l.global("begin stretch") + ", but for variables; " + l.global("keep stretch") + " leaves it."},
		{needsCounters, l.global("watch numbers") + " shows a loop's number variables to " + l.global("fail if stuck") + "."},
		{needsWatch, l.global("fail if stuck") + " only ends a run that would otherwise loop for ever."},
	} {
		if e.needs[hint.feature] {
			lines = append(lines, hint.text)
		}
	}
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(l.commentLine(line) + "\n")
	}
	return out.String()
}
