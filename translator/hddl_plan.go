package translator

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// DecompositionError is a well-formed hierarchical plan that is no decomposition
// into the listed actions, or that names what the instance lacks. The plan is
// invalid rather than unreadable.
type DecompositionError struct {
	Line  int
	Cause string
}

func (e *DecompositionError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// ParseDecomposition reads a plan in the format that FormatDecomposition writes.
// Whatever stands before "==>" or after "<==", such as a planner's log, is skipped.
// It leaves types, methods and preconditions to the plan's checker.
func ParseDecomposition(in *pointers.Instance, name, text string) (_ *pointers.Decomposition, err error) {
	defer catch(&err)
	r := treeReader{
		in: in, file: newFile(name, text), byLabel: map[int64]int32{},
		tasks: tableOf(in.Domain.TaskNames()), methods: tableOf(in.Domain.MethodNames()), objects: tableOf(objectNames(in.Objects)),
	}
	r.read()
	if r.invalid == nil {
		r.link()
	}
	if r.invalid != nil {
		return nil, r.invalid
	}
	return &r.plan, nil
}

type treeReader struct {
	in                      *pointers.Instance
	file                    source.File
	tasks, methods, objects nameTable

	lines    []planLine // the actions first
	actions  int
	root     planLine
	children []int64 // the labels after each line's method
	byLabel  map[int64]int32
	plan     pointers.Decomposition
	invalid  *DecompositionError // the first; the rest of the text is still checked for syntax
}

type planLine struct {
	pointers.Node
	at          int32
	first, last int32 // its part of children
	used        bool
}

// wrapper is the task that PANDA's planners put above the initial network.
const (
	wrapperName                 = "__top"
	wrapper     pointers.TaskID = -1
)

func (r *treeReader) reject(at int, format string, args ...any) {
	if r.invalid == nil {
		r.invalid = &DecompositionError{Line: r.file.Line(at), Cause: fmt.Sprintf(format, args...)}
	}
}

// words splits the next line that has any. The marks in (t a b), t(a, b) and t[a,b] are decoration.
func (r *treeReader) words(s *scanner, words []word) []word {
	for words = words[:0]; len(words) == 0 && s.peek() != endOfText; {
		end := endOfLine(s.file.Text, s.pos)
		line := scanner{file: source.File{Text: s.file.Text[:end]}, pos: s.pos}
		for w := line.next(); w.text != ""; w = line.next() {
			if !slices.Contains([]string{"(", ")", "[", "]", ","}, w.text) {
				words = append(words, w)
			}
		}
		s.pos = end
	}
	return words
}

func (r *treeReader) read() {
	s := &scanner{file: r.file}
	words := r.words(s, nil)
	for ; len(words) == 0 || words[len(words)-1].text != "==>"; words = r.words(s, words) {
		if len(words) == 0 {
			fail(r.file, 0, `there is no hierarchical plan here: one starts with a line "==>"`)
		}
	}
	rooted := false
	for words = r.words(s, words); len(words) > 0 && !strings.HasPrefix(words[0].text, "<=="); words = r.words(s, words) {
		r.checkWords(words)
		switch {
		case !words[0].is("root"):
			r.task(words, rooted)
		case rooted:
			fail(r.file, words[0].at, `there is a second "root" line`)
		default:
			rooted, r.actions, r.root.at = true, len(r.lines), int32(words[0].at)
			r.subtasks(&r.root, words[1:])
		}
	}
	if !rooted {
		r.reject(s.pos, `the plan has no "root" line, and so no decomposition`)
	}
}

// checkWords refuses a line in another format, whose marks would pass for unknown names.
func (r *treeReader) checkWords(words []word) {
	for _, w := range words {
		if !w.isName() || strings.HasPrefix(w.text, "```") {
			refuseForeignLine(r.file, words[0].at)
			fail(r.file, w.at, "expected a name or a number, found %s", w)
		}
	}
}

func (r *treeReader) label(w word) int64 {
	label, err := strconv.ParseUint(w.text, 10, 63)
	if err != nil {
		fail(r.file, w.at, "expected the number of a task, found %s", w)
	}
	return int64(label)
}

func (r *treeReader) subtasks(line *planLine, labels []word) {
	line.first = int32(len(r.children))
	for _, w := range labels {
		r.children = append(r.children, r.label(w))
	}
	line.last = int32(len(r.children))
}

// task reads "ID NAME OBJECT ...", which after the root goes on "-> METHOD ID ...".
func (r *treeReader) task(words []word, compound bool) {
	d, start := r.in.Domain, words[0]
	line := planLine{at: int32(start.at), Node: pointers.Node{Label: r.label(start)}}
	arrow := 0
	for arrow < len(words) && words[arrow].text != "->" {
		arrow++
	}
	switch {
	case arrow < 2:
		fail(r.file, start.at, "expected the name of a task after %s", start)
	case compound && arrow >= len(words)-1:
		fail(r.file, start.at, `expected "-> METHOD" on this line, as on each after "root"`)
	case !compound && arrow < len(words):
		fail(r.file, start.at, `expected the "root" line before the first decomposition`)
	case compound:
		r.subtasks(&line, words[arrow+2:])
	}
	name := words[1]
	if _, declared := r.tasks.find(name.text); compound && !declared && name.is(wrapperName) {
		line.Task = wrapper
	} else {
		line.Task = pointers.TaskID(r.lookUp(&r.tasks, name, "task"))
		if compound {
			line.Method = pointers.MethodID(r.lookUp(&r.methods, words[arrow+1], "method"))
		}
		if d.Primitive(line.Task) == compound {
			r.reject(name.at, `%s is on the wrong side of "root": actions come before it, and compound tasks after`, name)
		}
	}
	line.From = int32(len(r.plan.Args))
	for _, arg := range words[2:arrow] {
		r.plan.Args = append(r.plan.Args, pointers.ObjectID(r.lookUp(&r.objects, arg, "object")))
	}
	line.To = int32(len(r.plan.Args))
	if _, taken := r.byLabel[line.Label]; taken {
		r.reject(start.at, "two tasks have the number %d", line.Label)
	}
	r.byLabel[line.Label] = int32(len(r.lines))
	r.lines = append(r.lines, line)
}

func (r *treeReader) lookUp(names *nameTable, name word, what string) int32 {
	id, ok := names.find(name.text)
	if ok {
		return id
	}
	refuseDecorated(r.file, names, name)
	if strings.HasPrefix(name.text, "<") || strings.Contains(name.text, "_method_precondition_") {
		fail(r.file, name.at, "%s is a name that PANDA's preprocessing made up; convert the plan with pandaPIparser -c", name)
	}
	if r.invalid == nil {
		r.reject(name.at, "unknown %s %s%s", what, name, source.Hint(name.text, names.names))
	}
	return id
}

// link walks down from the root. Each line must be met once, and the actions in their order.
func (r *treeReader) link() {
	type visit struct {
		line *planLine // its first is the next child to visit
		node int       // Forest for a line that is not in the tree
	}
	r.plan.Nodes = make([]pointers.Node, 0, len(r.lines))
	alone, actions := r.root.last-r.root.first == 1, 0
	for path := []visit{{&r.root, pointers.Forest}}; len(path) > 0 && r.invalid == nil; {
		parent := path[len(path)-1]
		if parent.line.first == parent.line.last {
			path = path[:len(path)-1]
			if parent.node != pointers.Forest {
				r.plan.Nodes[parent.node].End = int32(len(r.plan.Nodes))
			}
			continue
		}
		label := r.children[parent.line.first]
		parent.line.first++
		i, found := r.byLabel[label]
		if !found {
			r.reject(int(parent.line.at), "no task has the number %d", label)
			return
		}
		line, node := &r.lines[i], len(r.plan.Nodes)
		switch {
		case line.used:
			r.reject(int(parent.line.at), "task %d is a subtask twice", label)
		case line.Task == wrapper && alone && parent.line == &r.root:
			node = pointers.Forest
		case line.Task == wrapper:
			r.reject(int(line.at), "%q may only be the one root", wrapperName)
		case int(i) < r.actions && int(i) != actions:
			r.reject(int(r.lines[actions].at), "action %d is listed here, but the decomposition has action %d next", r.lines[actions].Label, label)
		case int(i) < r.actions:
			actions++
		}
		line.used = true
		path = append(path, visit{line, node})
		if node != pointers.Forest {
			r.plan.Nodes = append(r.plan.Nodes, line.Node)
		}
	}
	for i := 0; i < len(r.lines) && r.invalid == nil; i++ {
		if line := &r.lines[i]; !line.used {
			r.reject(int(line.at), "task %d does not come from the root", line.Label)
		}
	}
}
