package translator

import (
	"cmp"
	"slices"

	"bfgp/pointers"
)

// networkKeywords are the parts that a method and an :htn share. The first four
// are spellings of the list of subtasks, and the first two of those order it.
func networkKeywords() []string {
	return []string{":ordered-subtasks", ":ordered-tasks", ":subtasks", ":tasks", ":ordering", ":order", ":constraints", ":parameters"}
}

// hierarchy reads the tasks and methods of a domain whose actions are known.
func (r *resolver) hierarchy(blocks []pddlBlock, tasks *nameTable) {
	d := r.domain
	for _, b := range blocks {
		if !wordOf(b.Kind).is(":task") {
			continue
		}
		b.Parts.check(r.file, "a task", ":parameters")
		_, added := tasks.add(b.Name.Value)
		if !added {
			r.fail(wordOf(b.Name), "%s is already the name of a task or an action", wordOf(b.Name))
		}
		arity := r.parameters(b.Parts)
		params := pointers.Schema{Arity: arity, Vars: r.vars}
		d.Compound = append(d.Compound, pointers.Compound{Name: b.Name.Value, Params: params.Params()})
	}
	var methods nameTable
	for _, b := range blocks {
		if !wordOf(b.Kind).is(":method") {
			continue
		}
		_, added := methods.add(b.Name.Value)
		if !added {
			r.fail(wordOf(b.Name), "the method %s is declared twice", wordOf(b.Name))
		}
		d.Methods = append(d.Methods, r.method(b, tasks))
	}
}

// parameters starts afresh with the variables of a block, and counts them.
func (r *resolver) parameters(parts sections) int {
	r.vars, r.scope = nil, r.scope[:0]
	if s, ok := parts.find(r.file, ":parameters"); ok {
		s.expect('(')
		r.declareVariables(s, true)
	}
	return len(r.vars)
}

func (r *resolver) method(b pddlBlock, tasks *nameTable) pointers.Method {
	if s, ok := b.Parts.find(r.file, ":effect"); ok {
		fail(r.file, s.pos, "effects of methods are not supported")
	}
	b.Parts.check(r.file, "a method", append(networkKeywords(), ":task", ":precondition")...)
	m := pointers.Method{Name: b.Name.Value, Network: r.network(b.Parts, tasks)}
	s, ok := b.Parts.find(r.file, ":task")
	if !ok {
		r.fail(wordOf(b.Name), "the method %s has no :task", wordOf(b.Name))
	}
	head := s.form(0)
	m.Head = r.call(head, tasks)
	if r.domain.Primitive(m.Head.Task) {
		r.fail(head.items[0].word, "%s is an action, and a method decomposes a compound task", head.items[0].word)
	}
	return m
}

// initialNetwork reads a problem's :htn.
func (r *resolver) initialNetwork(b *pddlBlock) *pointers.Network {
	b.Parts.check(r.file, "an :htn", networkKeywords()...)
	tasks := tableOf(r.domain.TaskNames())
	n := r.network(b.Parts, &tasks)
	for atom := range n.Pre.Atoms() {
		if r.domain.Functions[atom.Func].Kind == pointers.Cost {
			unsupported(r.file, wordOf(b.Kind), "conditions of the initial network on total-cost")
		}
	}
	r.vars, r.scope = nil, r.scope[:0]
	return &n
}

func (r *resolver) network(parts sections, tasks *nameTable) pointers.Network {
	n := pointers.Network{Arity: r.parameters(parts)}
	if s, ok := parts.find(r.file, ":precondition"); ok {
		join(&n.Pre, r.formula(s.form(0), true))
	}
	if s, ok := parts.find(r.file, ":constraints"); ok {
		for _, f := range conjoined(s.form(0)) {
			join(&n.Pre, r.constraint(f, true))
		}
	}
	var order partialOrder
	listed := false
	for i, keyword := range networkKeywords()[:4] {
		s, ok := parts.find(r.file, keyword)
		if !ok {
			continue
		}
		if listed {
			fail(r.file, s.pos, "there are two lists of subtasks here")
		}
		listed = true
		for _, f := range conjoined(s.form(0)) {
			n.Subtasks = append(n.Subtasks, r.call(order.add(r, f, i < 2), tasks))
		}
	}
	for _, keyword := range []string{":ordering", ":order"} {
		if s, ok := parts.find(r.file, keyword); ok {
			for _, f := range conjoined(s.form(0)) {
				order.constrain(r, f)
			}
		}
	}
	n.Vars, n.Subtasks = r.vars, order.sort(r, n.Subtasks)
	return n
}

// conjoined lists the members of (and ...), of () or of a lone form.
func conjoined(f form) []form {
	switch {
	case f.head() == "and":
		return f.items[1:]
	case f.isList() && len(f.items) == 0:
		return nil
	}
	return []form{f}
}

// constraint resolves a condition, which here may also be (sortof A - TYPE) or its negation.
func (r *resolver) constraint(f form, positive bool) pointers.Formula {
	switch head := f.head(); {
	case head == "not":
		return r.constraint(r.operands(f, 1)[0], !positive)
	case head != "sortof":
		return r.formula(f, positive)
	case len(f.items) != 4 || !f.items[2].is("-"):
		r.fail(f.word, "expected (sortof ?variable - TYPE)")
	}
	member := pointers.Var(len(r.vars)) // some object of the type is this one
	same := pointers.Formula{Op: pointers.Same, Terms: []pointers.Term{r.term(f.items[1]), member}}
	r.vars = append(r.vars, pointers.Variable{Name: "sortof-member", Type: r.typeOf(f.items[3])})
	out := pointers.Formula{Op: pointers.Forall, Terms: []pointers.Term{member}, Subs: []pointers.Formula{literal(same, positive)}}
	if positive {
		out.Op = pointers.Exists
	}
	return out
}

// call resolves (TASK ARGUMENT ...). A variable may have a wider type than the
// parameter it fills, as long as some object could have both.
func (r *resolver) call(f form, tasks *nameTable) pointers.Call {
	if len(f.items) == 0 {
		r.fail(f.word, "expected a task such as (name argument ...)")
	}
	d, name, args := r.domain, f.items[0].word, f.items[1:]
	r.checkName(name, "the name of a task")
	id, ok := tasks.find(name.text)
	if !ok {
		r.refuseMisplaced(name, "task")
		r.unknown(name, "task", d.TaskNames())
	}
	call, params := pointers.Call{Task: pointers.TaskID(id)}, d.TaskParams(pointers.TaskID(id))
	if len(args) != len(params) {
		r.fail(f.word, "%s", wrongArity(d.TaskName(call.Task), len(params), len(args)))
	}
	for i, arg := range args {
		term := r.term(arg)
		if t := r.termType(term); !d.IsA(t, params[i]) && (!term.IsVar() || !d.Overlap(t, params[i])) {
			r.fail(arg.word, "%s has type %s, but argument %d of %q has type %s",
				arg.word, r.typeName(t), i+1, d.TaskName(call.Task), r.typeName(params[i]))
		}
		call.Args = append(call.Args, term)
	}
	return call
}

// partialOrder is what a network says of the order of its subtasks.
type partialOrder struct {
	subtasks []orderedTask
	labels   nameTable
	labelled []int // the subtask of each label
}

type orderedTask struct {
	name    word // its label, or else its task's name
	later   []int
	earlier int // how many constraints put another before it
}

// add takes a subtask, and returns it without its label.
func (o *partialOrder) add(r *resolver, f form, afterLast bool) form {
	name, i := f.word, len(o.subtasks)
	if len(f.items) > 0 {
		name = f.items[0].word
	}
	if len(f.items) == 2 && f.items[1].isList() {
		r.checkName(name, "the label of a subtask")
		_, added := o.labels.add(name.text)
		if !added {
			r.fail(name, "two subtasks have the label %s", name)
		}
		o.labelled, f = append(o.labelled, i), f.items[1]
	}
	o.subtasks = append(o.subtasks, orderedTask{name: name})
	if afterLast && i > 0 {
		o.before(i-1, i)
	}
	return f
}

func (o *partialOrder) before(a, b int) {
	o.subtasks[a].later = append(o.subtasks[a].later, b)
	o.subtasks[b].earlier++
}

// constrain reads (< A B), or (A < B) as the first HDDL files wrote it.
func (o *partialOrder) constrain(r *resolver, f form) {
	sign := slices.IndexFunc(f.items, func(item form) bool { return item.is("<") })
	if len(f.items) != 3 || sign != 0 && sign != 1 {
		r.fail(f.word, "expected an ordering such as (< task1 task2)")
	}
	subtask := func(label form) int {
		id, ok := o.labels.find(label.text)
		if !ok {
			r.unknown(label.word, "subtask", o.labels.names)
		}
		return o.labelled[id]
	}
	o.before(subtask(f.items[1-sign]), subtask(f.items[2]))
}

// sort puts the subtasks in the one order that is allowed.
func (o *partialOrder) sort(r *resolver, calls []pointers.Call) []pointers.Call {
	var ready []int
	for i, t := range o.subtasks {
		if t.earlier == 0 {
			ready = append(ready, i)
		}
	}
	var sorted []pointers.Call
	for len(ready) == 1 {
		first := ready[0]
		sorted, ready = append(sorted, calls[first]), ready[:0]
		for _, next := range o.subtasks[first].later {
			o.subtasks[next].earlier--
			if o.subtasks[next].earlier == 0 {
				ready = append(ready, next)
			}
		}
	}
	if len(ready) > 1 {
		a, b := o.subtasks[ready[0]].name, o.subtasks[ready[1]].name
		r.fail(b, "partial-order networks are not supported: nothing orders %s and %s", a, b)
	}
	if len(sorted) < len(calls) {
		stuck := slices.MaxFunc(o.subtasks, func(a, b orderedTask) int { return cmp.Compare(a.earlier, b.earlier) })
		r.fail(stuck.name, "the ordering has a cycle, so %s never comes", stuck.name)
	}
	return sorted
}
