package translator

import (
	"fmt"
	"strings"

	"bfgp/internal/files/format"
	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// StepError is a well-formed step that is no action of the instance, which
// makes its plan invalid rather than unreadable.
type StepError struct {
	Step  int    // counted from 1
	Text  string // the step as written
	Cause string
	where error
}

func (e *StepError) Error() string { return e.where.Error() }

// FormatAction writes a step of a plan: (pick b1 rooma left).
func FormatAction(in *pointers.Instance, a pointers.Action) string { return format.Action(in, a) }

// ParsePlan reads steps such as (pick b1 rooma left) or pick(b1, rooma, left),
// alone or in a planner's log. Each may have a number or a time before it and a
// duration after it: 0.001: (pick b1 rooma left) [1].
// It leaves the types of the arguments to the plan's checker.
//
// With a *StepError it also returns the steps before the one at fault.
func ParsePlan(in *pointers.Instance, name, text string) (_ []pointers.Action, err error) {
	defer catch(&err)
	r := planReader{
		scanner: scanner{file: newFile(name, text)},
		in:      in, schemas: tableOf(in.Domain.SchemaNames()), objects: tableOf(objectNames(in.Objects)),
	}
	r.skipToPlan()
	for !r.atEnd() {
		step := r.step()
		dummy := r.isDummyGoal(step.words) && r.atEnd()
		if r.invalid == nil && !dummy { // the rest is still checked for syntax
			r.resolve(step)
		}
	}
	r.checkAfterPlan()
	if r.invalid != nil {
		return r.plan, r.invalid
	}
	return r.plan, nil
}

type planReader struct {
	scanner
	in               *pointers.Instance
	schemas, objects nameTable
	inLog            bool    // a planner has announced the plan
	time             float64 // of the latest step that has one
	words            []word  // of the latest step
	plan             []pointers.Action
	invalid          *StepError
}

// isDummyGoal recognizes the action that FF adds to reach a disjunctive goal.
func (r *planReader) isDummyGoal(words []word) bool {
	return len(words) == 1 && words[0].is("reach-goal") && !r.schemas.has(words[0].text)
}

func (r *planReader) resolve(step writtenStep) {
	reject := func(at int, cause string) {
		r.invalid = &StepError{Step: len(r.plan) + 1, Text: step.text, Cause: cause, where: r.file.Errorf(at, "%s", cause)}
	}
	d, name, args := r.in.Domain, step.words[0], step.words[1:]
	id, ok := r.schemas.find(name.text)
	if !ok {
		refuseDecorated(r.file, &r.schemas, name)
		reject(name.at, fmt.Sprintf("unknown action %s%s", name, source.Hint(name.text, d.SchemaNames())))
		return
	}
	if s := &d.Schemas[id]; len(args) != s.Arity {
		reject(step.at, wrongArity(s.Name, s.Arity, len(args)))
		return
	}
	action := pointers.Action{Schema: pointers.SchemaID(id), Args: make([]pointers.ObjectID, len(args))}
	for i, arg := range args {
		o, ok := r.objects.find(arg.text)
		if !ok {
			refuseDecorated(r.file, &r.objects, arg)
			reject(arg.at, fmt.Sprintf("unknown object %s%s", arg, source.Hint(arg.text, objectNames(r.in.Objects))))
			return
		}
		action.Args[i] = pointers.ObjectID(o)
	}
	r.plan = append(r.plan, action)
}

// refuseDecorated stops at a known name in quotes or other marks, which shows a
// format that we do not read, and not a wrong plan.
func refuseDecorated(file source.File, known *nameTable, name word) {
	const marks = "\"'`“”‘’*!.\u200B\uFEFF"
	unlabelled := name.text[strings.LastIndexByte(name.text, '=')+1:] // as in from=depot
	if bare := strings.Trim(unlabelled, marks); bare != "" && known.has(bare) {
		fail(file, name.at, "write %q without the marks around it, not %s", bare, name)
	}
}
