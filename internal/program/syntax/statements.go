package syntax

import (
	"bfgp/pointers"
	"bfgp/ram"
)

// StmtOp is the operation of a statement.
type StmtOp uint8

// The statements. The comments name the fields of Stmt that each uses.
const (
	// Hole is "??": the run halts here as undefined.
	Hole StmtOp = iota
	// Act applies the action A (see ram.Call) if its precondition holds.
	Act
	// Travel makes the atom A (view State) true by the cheapest moves, as
	// ram.Travel does. The run goes on whether or not it arrives.
	Travel
	// Next moves Var one object on; at the last object it stays.
	Next
	// Previous moves Var one object back; at the first object it stays.
	Previous
	// First moves Var to the first object of its type.
	First
	// Last moves Var to the last object of its type.
	Last
	// Assign moves Var to From: a variable of the same type, or a constant.
	Assign
	// Declare introduces Binders for the rest of the block, each at the first
	// object of its type (Down: the last). Over an empty type such a variable has
	// position 0, and an action that mentions it does nothing.
	Declare
	// For is nested loops over Binders, the first outermost. For each tuple it
	// evaluates Cond (nil is true) in the current state, and runs Body if it holds.
	// Each loop steps from wherever its variable then is, so Body may move it.
	// The Binders and Cond.Bound are in scope in Body. A sole Binder may instead
	// be a variable of a Declare in scope, which keeps its last value afterwards.
	//
	// With Once there is one Binder, which runs up, and no Cond; over an empty
	// type Body then runs once, where it would otherwise be skipped.
	For
	// Find evaluates Cond, a Some. If it fails the rest of the block is skipped;
	// otherwise Cond.Bound are in scope there.
	Find
	// If runs Body, with Cond.Bound in scope, if Cond holds, and Else otherwise.
	// An Else that is a sole If prints as "elif".
	If
	// While runs Body, with Cond.Bound in scope, as long as Cond holds. A nil
	// Cond is the endless "loop".
	While
	// Repeat runs Body until Cond, which cannot see Body's variables, holds.
	Repeat
	// Break leaves the innermost For (all of its Binders), While or Repeat. With
	// a Name it leaves the innermost of those, or Section, that has the Name.
	Break
	// Continue skips the rest of that loop's Body; a Repeat then tests its Cond.
	Continue
	// Stop ends the run, which has solved the instance if the goal holds.
	Stop
	// Label marks a place with Name, which is unique in the tree.
	Label
	// Goto jumps to the Label with Name, in its own block or an enclosing one,
	// and never into the scope of a variable. The decompiler uses it as a last resort.
	Goto
	// Section runs Body once. A Break with its Name leaves it.
	Section
	// Let introduces its one Binder, a number, for the rest of the block, with the value Cond.
	Let
	// Set gives the value Cond to A: a number variable (view Register) or a numeric mark.
	// A fluent that has a Dial takes the value rounded down; package expand rewrites that.
	Set
	// MarkAtom makes the atom A, of a mark, true.
	MarkAtom
	// UnmarkAtom makes it false.
	UnmarkAtom
	// Procedure defines Name, with the parameters Binders and a Body that sees no other
	// variables. It stands at the top level, where a run passes over it.
	Procedure
	// Call runs a Procedure. Cond is an Invoke.
	Call
	// Return leaves a Procedure, with the value Cond if there is one, and else 0.
	Return
	// Try starts a stretch that can be taken back. Stretches nest, across calls too.
	Try
	// Undo ends the innermost stretch, and takes back its actions and marks. Variables stay as they are.
	Undo
	// Keep ends the innermost stretch, and leaves what it did. Where there is none,
	// Keep and Undo do nothing.
	Keep

	// Package expand rewrites the rest in terms of those above, so that lowering and the
	// emitter never meet them.

	// Definition is a Procedure that changes nothing, and whose value is Cond: a condition or a number.
	Definition
	// Method is one way to make Cond true: an atom, its negation or an Invoke of a
	// Definition, whose arguments are the Binders in order. It stands at the top level.
	Method
	// Hop is a Method whose Body makes one move. Its last Binder is no argument of the atom
	// Cond: it is the place from which the move leads to Var, which is one, of the same type.
	Hop
	// Make makes Cond true, if its Methods can. Cond has the form of theirs.
	Make
	// Choose is a Find, in a Method, that takes its next match if the rest of its block fails.
	Choose
	// Fail fails a Method, back to its last Choose.
	Fail
)

// StmtKind is what the statements of one operation have in common.
type StmtKind struct {
	// Word starts the statement, if it has one. It is a Keyword everywhere, so a
	// domain's name that is spelled the same needs quotes.
	Word   string
	Layout Layout

	Binders bool // it has at least one
	Cond    Presence
	Body    bool
	Reach   Reach // of its Binders, and of the Bound variables of its Cond

	Loop    bool // a Break or a Continue without a Name may refer to it
	Target  bool // it may have a Name, for those to refer to
	Exit    bool // it is one of those
	Jump    bool // the run does not go on to the next statement
	Moves   bool // it changes Var
	Sweeps  bool // a sole Binder may be a declared variable, which it then moves
	Applies Actions

	// Soft says that Word is a keyword only where no name of the domain can stand.
	Soft    bool
	Defines bool // it stands at the top level, and sees no variables but its Binders
	Writes  bool // it changes A
	Opaque  bool // it may change any atom
	Sugar   bool // package expand rewrites it
}

var stmtKinds = [...]StmtKind{
	Hole:     {Word: "??", Layout: WordAlone},
	Act:      {Applies: TheAction},
	Travel:   {Word: "travel", Applies: MovesOfTheAtom},
	Next:     {Word: "next", Layout: WordVariable, Moves: true},
	Previous: {Word: "previous", Layout: WordVariable, Moves: true},
	First:    {Moves: true},
	Last:     {Moves: true},
	Assign:   {Moves: true},
	Declare:  {Word: "var", Binders: true, Reach: RestOfBlock},
	For:      {Word: "for", Binders: true, Cond: Optional, Body: true, Reach: ItsBody, Loop: true, Target: true, Sweeps: true},
	Find:     {Word: "find", Cond: Search, Reach: RestOfBlock},
	If:       {Word: "if", Layout: WordCondition, Cond: Required, Body: true, Reach: ItsBody},
	While:    {Word: "while", Layout: WordCondition, Cond: Optional, Body: true, Reach: ItsBody, Loop: true, Target: true},
	Repeat:   {Word: "repeat", Cond: Required, Body: true, Reach: ItsCondition, Loop: true, Target: true},
	Break:    {Word: "break", Layout: WordTarget, Exit: true, Jump: true},
	Continue: {Word: "continue", Layout: WordTarget, Exit: true, Jump: true},
	Stop:     {Word: "stop", Layout: WordAlone, Jump: true},
	Label:    {Word: "label", Layout: WordName},
	Goto:     {Word: "goto", Layout: WordName, Jump: true},
	Section:  {Body: true, Target: true},

	Let:        {Binders: true, Cond: Required, Reach: RestOfBlock},
	Set:        {Cond: Required, Writes: true},
	MarkAtom:   {Word: "mark", Soft: true, Writes: true},
	UnmarkAtom: {Word: "unmark", Soft: true, Writes: true},
	Procedure:  {Body: true, Reach: ItsBody, Defines: true},
	Call:       {Cond: Required, Opaque: true},
	Return:     {Word: "return", Soft: true, Cond: Optional, Jump: true},
	Try:        {Word: "try", Soft: true, Layout: WordAlone},
	Undo:       {Word: "undo", Soft: true, Layout: WordAlone, Opaque: true},
	Keep:       {Word: "keep", Soft: true, Layout: WordAlone},

	Definition: {Word: "define", Soft: true, Cond: Required, Defines: true, Sugar: true},
	Method:     {Cond: Required, Body: true, Reach: ItsBody, Defines: true, Sugar: true},
	Hop:        {Cond: Required, Body: true, Reach: ItsBody, Defines: true, Sugar: true},
	Make:       {Word: "make", Soft: true, Cond: Required, Opaque: true, Sugar: true},
	Choose:     {Word: "choose", Soft: true, Cond: Search, Reach: RestOfBlock, Sugar: true},
	Fail:       {Word: "fail", Soft: true, Layout: WordAlone, Jump: true, Sugar: true},
}

// Kind returns the row of an operation, for reading only.
func (op StmtOp) Kind() *StmtKind { return &stmtKinds[op] }

// StmtStarting finds the statement that starts with a Keyword.
func StmtStarting(word string) (StmtOp, bool) {
	op, ok := StmtWithWord(word)
	return op, ok && !op.Kind().Soft
}

// StmtWithWord also finds one whose word is Soft.
func StmtWithWord(word string) (StmtOp, bool) {
	for op := range stmtKinds {
		if word != "" && stmtKinds[op].Word == word {
			return StmtOp(op), true
		}
	}
	return 0, false
}

// Layout is how a statement is written.
type Layout uint8

// The layouts. Only Irregular needs code of its own in the parser and the printer.
const (
	Irregular     Layout = iota
	WordAlone            // stop
	WordVariable         // next p
	WordName             // goto again
	WordTarget           // break, or break outer
	WordCondition        // if C: and a block
)

// Presence says whether a statement has a Cond.
type Presence uint8

// The answers.
const (
	Absent   Presence = iota
	Optional          // nil is true
	Required
	Search // required, and a Some
)

// Reach is where the variables that a statement introduces are in scope.
type Reach uint8

// The reaches, narrowest first. None includes the statement's Else.
const (
	ItsCondition Reach = iota
	ItsBody
	RestOfBlock
)

// Actions says which of the domain's actions a statement may apply.
type Actions uint8

// The answers, in terms of the statement's A.
const (
	NoActions Actions = iota
	TheAction
	MovesOfTheAtom
)

// Stmt is a statement. Fields that its operation does not use stay zero.
type Stmt struct {
	Op         StmtOp
	Once       bool
	Fails      bool // of a Keep in an expanded tree: it ends an attempt that failed before it did anything
	A          ram.Operand
	Var, From  pointers.Term
	Binders    []Binder
	Cond       *Cond
	Body, Else Block
	Name       string // optional on a loop, a Break and a Continue

	Comments []string // the comment lines above, without "#"
	Remark   string   // the comment on the same line
	Line     int      // in the parsed text, from 1; 0 if it was not parsed
	// Origin is, in an expanded tree, the statement of the author's that this one stands for.
	Origin *Stmt
	// Paths is set, in an expanded tree, on a Procedure that searches for shortest paths.
	Paths *Paths
	// Needless is set, in an expanded tree, on the Call of a make: if this holds, the call does nothing.
	Needless *Cond
}
