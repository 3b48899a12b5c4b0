package validate

import (
	"iter"
	"math/big"
	"slices"
	"strings"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/pointers"
	"bfgp/ram"
)

// Call is a procedure or a method that is under way, or the main program.
type Call struct {
	Line     Line      `json:"line"` // where it is
	Pointers []Binding `json:"pointers,omitempty"`
}

func (c Call) String() string {
	if len(c.Pointers) == 0 {
		return c.Line.String()
	}
	return c.Line.String() + " with " + strings.Join(texts(c.Pointers, Binding.String), " ")
}

// variables are those of the machine, or of one of its frames.
type variables interface {
	Pointer(i int) (pointers.ObjectID, bool)
	Register(i int) (*big.Rat, bool)
}

// bindings lists the variables that have a name on a line, and their values.
func (r *runner) bindings(in *pointers.Instance, line int, vars variables) []Binding {
	var all []Binding
	for i := range r.program.Pointers {
		name := r.Source.Pointer(min(line, len(r.program.Lines)-1), i)
		if name == "" || slices.ContainsFunc(all, func(b Binding) bool { return b.Pointer == name }) {
			continue
		}
		if o, exists := vars.Pointer(i); exists {
			all = append(all, Binding{name, strings.Clone(checker.Clip(in.Objects[o].Name))}) // the instance may be on loan
		} else if number, exists := vars.Register(i); exists {
			all = append(all, Binding{name, format.Number(number)})
		}
	}
	return all
}

// waiting yields the calls that wait for the present line, the innermost first.
func (r *runner) waiting() iter.Seq[*ram.Frame] {
	return func(yield func(*ram.Frame) bool) {
		innermost := true
		for frame := range r.machine.Frames() {
			if !innermost && !r.hidden(frame.Line) && !yield(frame) {
				return
			}
			innermost = false
		}
	}
}

func (r *runner) call(in *pointers.Instance, frame *ram.Frame) Call {
	return Call{r.line(frame.Line), r.bindings(in, frame.Line, frame)}
}

// callers counts the calls that are waiting, and lists the innermost.
func (r *runner) callers(in *pointers.Instance) (calls Excerpt[Call]) {
	for frame := range r.waiting() {
		calls.Total++
		if calls.Total <= maxCalls {
			calls.First = append(calls.First, r.call(in, frame))
		}
	}
	return calls
}

// hidden reports whether an instruction is the bookkeeping of a make, a count or a path, which no author wrote.
func (r *runner) hidden(line int) bool {
	source, ok := r.Source.(*pseudoCode)
	return ok && line < len(source.hidden) && source.hidden[line]
}
