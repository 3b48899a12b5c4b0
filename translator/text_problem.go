package translator

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"bfgp/internal/files/source"
	"bfgp/internal/work/pool"
	"bfgp/pointers"
)

func textOutline(file source.File) outline {
	tree := parseText(file, "problem")
	parts := tree.sections
	parts.check(file, "a problem", "[INSTANCE]", "[DOMAIN]", "[OBJECTS]", "[INIT]", "[GOAL]")
	if len(tree.actions) > 0 {
		fail(file, tree.actions[0].signature.at, "an action does not belong in a problem")
	}
	goal, ok := parts.find(file, "[GOAL]")
	if !ok {
		fail(file, len(file.Text), "the problem has no [GOAL]:")
	}
	return outline{
		name:    title(parts.body(file, "[INSTANCE]")).text,
		domain:  title(parts.body(file, "[DOMAIN]")),
		objects: parts.body(file, "[OBJECTS]"),
		init:    parts.body(file, "[INIT]"),
		goal:    goal,
	}
}

func (r *problemReader) textInit(s *scanner) {
	for r.bulk(s); s.peek() != endOfText; r.bulk(s) {
		rel := s.relation()
		if rel.operator.text != "=" || !rel.left.isList() || rel.right.isList() {
			fail(r.file, rel.at, "expected an initial value such as (f(a)=1)")
		}
		r.want(rel.at, r.textCondition(rel))
	}
}

func (r *problemReader) textGoal(s *scanner) {
	for r.bulk(s); s.peek() != endOfText; r.bulk(s) {
		rel := s.relation()
		if rel.operator.text == "=" && !rel.left.isList() {
			rel.left, rel.right = rel.right, rel.left
		}
		r.want(rel.at, r.textCondition(rel))
	}
}

// settle builds the domain whose predicates are 0 or 1 in every problem as well.
// A file that cannot be read has no say: its own Load will report it.
func (d *textDomain) settle(files []*problemFile) *pointers.Domain {
	predicates := d.candidates(true)
	domain := d.resolve(predicates)
	if !slices.Contains(predicates, true) {
		return domain
	}
	numeric := make([]atomic.Bool, len(predicates))
	open := func() bool {
		for f, candidate := range predicates {
			if candidate && !numeric[f].Load() {
				return true
			}
		}
		return false
	}
	asNumbers := sync.OnceValue(func() *vocabulary { return newVocabulary(withNumbers(domain)) })
	pool.Run(readingThreads(len(files)), len(files), func(_, i int) bool {
		_ = files[i].use(func(file source.File) {
			files[i].keep(file, len(files))
			if onlyBits(file.Text) {
				return
			}
			if in, err := asNumbers().problem(file); err == nil {
				markNumeric(in, numeric)
			}
		})
		return open()
	})
	settled := slices.Clone(predicates)
	for f := range settled {
		settled[f] = settled[f] && !numeric[f].Load()
	}
	if slices.Equal(settled, predicates) {
		return domain
	}
	return d.resolve(settled)
}

// withNumbers returns the declarations of d with every function a number.
func withNumbers(d *pointers.Domain) *pointers.Domain {
	numbers := &pointers.Domain{Name: d.Name, Types: d.Types, Constants: d.Constants, Functions: slices.Clone(d.Functions)}
	for f := range numbers.Functions {
		numbers.Functions[f].Kind = pointers.Number
	}
	return numbers
}

// onlyBits is a quick proof that each fact of a problem ends in ")=0)" or ")=1)".
// A fact has two "(", so their count shows whether one was passed over.
func onlyBits(text string) bool {
	facts, last, length, stride := 0, 0, 0, 0
	for {
		p := last + stride // after two facts of one length, the next is likely to have it too
		if stride == 0 || p >= len(text) || text[p] != '=' {
			i := strings.IndexByte(text[min(last+1, len(text)):], '=')
			if i < 0 {
				return 2*facts == strings.Count(text, "(") && !strings.Contains(text, ";")
			}
			p = last + 1 + i
		}
		if p+2 >= len(text) || text[p-1] != ')' || text[p+1]|1 != '1' || text[p+2] != ')' {
			return false
		}
		stride = 0
		if p-last == length {
			stride = length
		}
		facts, last, length = facts+1, p, p-last
	}
}

func markNumeric(in *pointers.Instance, numeric []atomic.Bool) {
	wide := func(value int64) bool { return !isBit(value) }
	for f := range in.Init {
		if slices.ContainsFunc(in.Init[f].Values, wide) || slices.ContainsFunc(in.Goal.Wanted[f].Values, wide) {
			numeric[f].Store(true)
		}
	}
	for atom := range in.Goal.Rest.Atoms() {
		numeric[atom.Func].Store(true)
	}
}
