package translator

import (
	"bfgp/internal/files/source"
	"bfgp/pointers"
)

func pddlOutline(file source.File, hierarchical bool) outline {
	tree := parsePDDL(file, "problem")
	parts := tree.Sections
	// :length is advice to a planner, and changes no task.
	parts.check(file, "a problem", ":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length")
	checkRequirements(parts.body(file, ":requirements"))
	o := outline{name: tree.Name.Value, objects: parts.body(file, ":objects"), init: parts.body(file, ":init")}
	for i, block := range tree.Blocks {
		switch kind := wordOf(block.Kind); {
		case kind.is(":action"):
			fail(file, block.Name.Pos.Offset, "an action does not belong in a problem")
		case !kind.is(":htn"):
			fail(file, kind.at, "%s does not belong in a problem", kind)
		case o.network != nil:
			fail(file, kind.at, "%s appears twice", kind)
		case !hierarchical:
			fail(file, kind.at, "the problem has an :htn, but its domain has no tasks and does not require :hierarchy")
		}
		o.network = &tree.Blocks[i]
	}
	if s, ok := parts.find(file, ":domain"); ok {
		o.domain = s.name("the name of a domain")
		s.finish(`")"`)
	}
	if s, ok := parts.find(file, ":metric"); ok {
		o.metric = s
	}
	if s, ok := parts.find(file, ":goal"); ok {
		o.goal = s
	} else if !hierarchical {
		fail(file, tree.Name.Pos.Offset, "the problem has no :goal")
	}
	return o
}

func (r *problemReader) pddlInit(s *scanner) {
	r.leftOver = word{}
	for r.bulk(s); s.peek() != endOfText; r.bulk(s) {
		r.pddlFact(s.form(0))
	}
	if r.leftOver.text != "" {
		r.refuseMisspelt(r.leftOver)
	}
}

func (r *problemReader) pddlFact(f form) {
	switch head := f.head(); {
	case head == "and":
		for _, item := range f.items[1:] {
			r.pddlFact(item)
		}
	case head == "not":
		r.add(f.at, r.negated(f), truthValue(false))
	case head == "=":
		sides := r.operands(f, 2)
		if r.isLeftOver(sides[0]) {
			r.number(sides[1].word)
			r.leftOver = sides[0].items[0].word
			return
		}
		atom := r.fluent(sides[0])
		refuseOperator(r.file, sides[1])
		r.add(f.at, atom, r.number(sides[1].word))
	case head == "at" && len(f.items) == 3 && f.items[1].isNumber() && f.items[2].isList():
		unsupported(r.file, f.items[0].word, "timed initial literals")
	case head == "or" || head == "forall" || head == "exists" || head == "imply" || head == "when":
		unsupported(r.file, f.items[0].word, "formulas in :init")
	default:
		r.add(f.at, r.predicate(f), truthValue(true))
	}
}

// isLeftOver reports whether a number in :init has no arguments and is not declared.
// Published problems keep such numbers after their domain has dropped them.
func (r *problemReader) isLeftOver(f form) bool {
	return len(f.items) == 1 && f.items[0].isName() && !r.functions.has(f.items[0].text)
}

// refuseMisspelt takes a number that is left over for a mistake, if it could stand for one that has no value.
func (r *problemReader) refuseMisspelt(leftOver word) {
	for f, fn := range r.domain.Functions {
		if fn.Kind != pointers.Predicate && len(fn.Params) == 0 && len(r.init[f].values) == 0 {
			r.unknown(leftOver, "function", r.domain.FunctionNames())
		}
	}
}

func (r *problemReader) pddlGoal(s *scanner) {
	if s == nil {
		return
	}
	r.conjunct(s, 0)
	s.finish(`one goal; join several with (and ...)`)
}

// conjunct reads a goal. It streams through conjunctions, which can be huge.
func (r *problemReader) conjunct(s *scanner, depth int) {
	start := s.pos
	open := s.next()
	if open.text != "(" || !s.next().is("and") {
		s.pos = start
		r.want(open.at, r.formula(s.form(depth), true))
		return
	}
	s.checkDepth(open.at, depth)
	for r.bulk(s); s.more(open.at); r.bulk(s) {
		r.conjunct(s, depth+1)
	}
}
