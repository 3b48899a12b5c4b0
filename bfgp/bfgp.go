// Package bfgp finds one planning program that solves every instance of a
// domain, from a few small examples.
//
// Programs have three sources, each a package below this one: search, line by
// line; compose, from rules; and sketch, from a language model. Synthesize
// gives them turns, shrinks what they find, tries it on larger instances, and has
// the plan checker pass its plans. Effort counts work and not seconds, so the same
// input gives the same program on any machine and any number of threads, unless the
// context ends first. Running out of anything is a Status, not an error.
package bfgp

import (
	"fmt"
	"slices"

	"bfgp/bfgp/internal/attack"
	"bfgp/bfgp/internal/sketch"
	"bfgp/bfgp/search"
	"bfgp/domains/vectors"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/model"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

// Method is a source of programs.
type Method uint8

// The methods.
const (
	Auto Method = iota // all by turns, the free ones first
	Search
	Compose
	Sketch
)

var methodNames = []string{"auto", "search", "compose", "sketch"}

func (m Method) String() string { return methodNames[m] }

// ParseMethod finds a method by name.
func ParseMethod(name string) (Method, error) {
	if i := slices.Index(methodNames, name); i >= 0 {
		return Method(i), nil
	}
	return 0, fmt.Errorf("unknown method %q: want auto, search, compose or sketch", name)
}

// DefaultEffort is about a minute of one core.
const DefaultEffort = 12_000_000_000

// DefaultGenerate is how many new problems a program is tried on.
const DefaultGenerate = attack.DefaultProblems

// DefaultRounds is how many replies a model is asked for.
const DefaultRounds = 8

// Options configures Synthesize. The zero value needs no tuning; each choice
// that is set is pinned, and the rest are still scheduled.
type Options struct {
	Method Method

	// Setting any of these four makes Auto a line search.
	Dialect       search.Dialect
	Lines         int // with the final end
	ExtraPointers *int
	Eval          []search.Function

	// GoalBlind hides the goal from the program.
	GoalBlind bool
	// Start is a program whose holes are to be filled, in place of any method.
	Start *Partial
	// Tests are problems that the program must solve too. One that it fails
	// joins the examples, and the synthesis resumes.
	Tests []translator.Problem
	// Generate is the number of new problems, like the examples, on which each program is tried. One that it
	// fails joins the examples too. With nil it is DefaultGenerate.
	Generate *int
	// Anytime keeps looking for cheaper programs until the effort or the context ends.
	Anytime bool

	// Model is the language model and its budget; without one there are no sketches.
	Model  Model
	Rounds int
	Tokens int

	// Effort bounds the work of the line search. With 0 that is DefaultEffort,
	// unless the context has a deadline or Lines makes the space finite.
	Effort  int64
	Memory  int64 // bytes for the nodes of the search; 0 is a quarter of what the process may use
	Threads int   // 0 is all cores
	Seed    uint64
	// Shard takes a share of each line search. The other methods are quick, and every shard runs them.
	Shard search.Shard

	// Progress is called often, and Improved with each program that is better
	// than the last, one call at a time.
	Progress func(Progress)
	Improved func(Result)

	defaultEffort bool              // nothing says how long to go on
	lists         *vectors.Examples // of a function on lists, if it is to be sought in stages too
	parts         []part            // of the domain, if it is not to be searched whole
}

// Model is a language model: Ask returns the reply to a prompt that stands alone,
// and the tokens that both cost, or 0 to have them estimated. Any error but the two
// below ends the synthesis.
type Model = sketch.Model

var (
	// ErrTooLong from a Model makes Synthesize try a shorter prompt.
	ErrTooLong = model.ErrTooLong
	// ErrCutOff from a Model says that the reply beside it is incomplete.
	ErrCutOff = model.ErrCutOff
)

// Partial is a program with holes: pseudo-code if Tree is set, or else a listing.
type Partial struct {
	Program *ram.Program
	Tree    *pseudo.Tree
}

// Progress is what a synthesis is doing.
type Progress struct {
	search.Stats
	Method Method
	Config search.Config   // of Search
	Solved int             // examples, by the best program of Compose; or tests
	Tests  int             // if a program is being tested, on how many
	Round  sketch.Progress // of Sketch
	// Attacking says that a program is being tried on generated problems.
	Attacking bool
	// Diagnosis is set once, if composition has failed and the line search may yet take long.
	Diagnosis *Diagnosis
}

// Status says how a synthesis ended.
type Status = stop.Reason

// The statuses.
const (
	Solved      = stop.Solved      // the program solves all examples and tests
	Exhausted   = stop.Exhausted   // there was nothing left to try
	OutOfEffort = stop.OutOfEffort // the work was spent
	OutOfMemory = stop.OutOfMemory // the search gave up nodes to stay within its memory, and then ended
	Cancelled   = stop.Cancelled   // the context ended
	OutOfRounds = stop.OutOfRounds // the model gave as many replies as allowed
	OutOfTokens = stop.OutOfTokens // another prompt would have passed the token budget
	NoReply     = stop.NoReply     // the model returned an error
)

// Result is a solution or, failing that, the best program seen.
type Result struct {
	Status  Status
	Method  Method       // that found the program
	Program *ram.Program // nil if nothing was found; it may have empty lines unless Solved
	Tree    *pseudo.Tree // the same program as pseudo-code

	Examples, Passed int               // how many there are, and how many the program solves
	Failure          *validate.Failure // on the smallest example that it fails
	Tested           int               // tests that it passed
	Learned          []string          // tests that joined the examples
	Diagnosis        *Diagnosis        // why there is no program, if that is known
	Generated        *Generated        // nil if the program was not tried on generated problems
	Rival            *Rival            // of FromExamples, if it saw one
	Unsolvable       string            // an example that is proved to have no plan, so that there is no program

	ReadsGoal      bool
	DependsOnOrder bool // it fails on an example whose objects are shuffled
	Slow           bool // its steps grow faster than the cube of the size, and nothing better was found
	Futile         bool // it is no solution, and gets no nearer to the goals than doing nothing
	Incomplete     bool // the search gave up nodes at its memory limit

	search.Stats
	Rounds, Tokens, Mended int // of the model; Mended counts sketches that the search put right

	ownForm bool // the program was judged by where it leaves its answer, whatever the examples suggest
}
