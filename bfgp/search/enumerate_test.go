package search

import (
	"flag"
	"math"
	"slices"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

// This file writes out the languages of docs/search.md with none of the search's
// code, and with none of the rules that claim to keep an equivalent program.

var enumerated = flag.Int("lines", 6, "the longest programs to enumerate; 7 takes minutes")

const tinyDomain = `(define (domain tiny) (:predicates (lit ?x)) (:functions (v ?x))
  (:action swap :parameters (?x ?y) :effect (and (assign (v ?x) (v ?y)) (assign (v ?y) (v ?x))))
  (:action light :parameters (?x) :effect (lit ?x)))`

const pointerInstructions = " inc(P) inc(Q) dec(P) dec(Q) set(P,Q) set(Q,P) cmp(P,Q) cmp(Q,P) "

const tinyInstructions = "swap(P,Q) swap(Q,P) light(P) light(Q)" + pointerInstructions +
	"cmp(v(P),v(Q)) cmp(v(Q),v(P)) test(v(P)) test(v(Q)) test(lit(P)) test(lit(Q))"

// One light changes many derived atoms, and only through them does it fail to commute with mark.
const derivedDomain = `(define (domain derived) (:predicates (lit ?x) (seen ?x) (marked ?x))
  (:derived (seen ?x) (exists (?y) (and (lit ?y) (not (= ?x ?y)))))
  (:action mark :parameters (?x) :precondition (seen ?x) :effect (marked ?x))
  (:action light :parameters (?x ?y) :precondition (not (= ?x ?y)) :effect (lit ?x)))`

const derivedInstructions = "mark(P) mark(Q) light(P,Q) light(Q,P)" + pointerInstructions +
	"test(lit(P)) test(lit(Q)) test(seen(P)) test(seen(Q)) test(marked(P)) test(marked(Q))"

func isTest(in ram.Instruction) bool { return in.Op == ram.Test || in.Op == ram.Cmp }

// enumerate calls visit with every program of exactly the given lines that could be in the dialect.
func enumerate(base *ram.Program, dialect Dialect, lines int, visit func(*ram.Program)) {
	p := &ram.Program{Domain: base.Domain, Pointers: base.Pointers, Lines: make([]ram.Instruction, lines)}
	p.Lines[lines-1].Op = ram.End
	var fill func(line int)
	fill = func(line int) {
		if line == lines-1 {
			visit(p)
			return
		}
		if p.Lines[line].Op == ram.EndFor {
			fill(line + 1)
			return
		}
		try := func(in ram.Instruction) {
			p.Lines[line] = in
			fill(line + 1)
			p.Lines[line] = ram.Instruction{}
		}
		afterTest := line > 0 && isTest(p.Lines[line-1])
		for target := range lines {
			for when := range ram.Never {
				if dialect == Goto && line > 0 && p.Lines[line-1].SetsFlags() {
					try(ram.Instruction{Op: ram.Goto, When: when, Target: target})
				} else if afterTest && target > line+1 {
					try(ram.Instruction{Op: ram.If, When: when, Target: target})
				}
			}
			for i := range 4 {
				if dialect == Structured && !afterTest && target > line+1 && p.Lines[target].Op == ram.Empty {
					loop := ram.Instruction{Op: ram.EndFor, A: ram.At(pointers.Var(i / 2)), Down: i%2 == 1, Target: line}
					p.Lines[target] = loop
					loop.Op, loop.Target = ram.For, target
					try(loop)
					p.Lines[target] = ram.Instruction{}
				}
			}
		}
		for _, in := range base.Lines {
			if !afterTest {
				try(in)
			}
		}
	}
	fill(0)
}

func inLanguage(p *ram.Program) bool {
	lands := func(line int) bool {
		return slices.ContainsFunc(p.Lines, func(in ram.Instruction) bool { return (in.Op == ram.Goto || in.Op == ram.If) && in.Target == line })
	}
	for i, in := range p.Lines[:len(p.Lines)-1] {
		next, decides := p.Lines[i+1], in.Op == ram.Goto || in.Op == ram.If
		if isTest(in) && next.Op != ram.Goto && next.Op != ram.If || decides && (lands(i) || in.Target == i+1) {
			return false
		}
		if decides && in.When == ram.Negative && !(p.Lines[i-1].Op == ram.Cmp || p.Lines[i-1].Op == ram.Test && p.Domain.Functions[p.Lines[i-1].A.Func].Kind == pointers.Number) {
			return false
		}
		if !wellNested(p, i) {
			return false
		}
	}
	return true
}

// wellNested checks the lines within the loop or the stretch of line i.
func wellNested(p *ram.Program, i int) bool {
	outer := p.Lines[i]
	if !outer.Jumps() || outer.Op == ram.EndFor {
		return true
	}
	first, end := i+1, outer.Target
	if outer.Target <= i {
		first, end = outer.Target, i+1
	}
	for _, in := range p.Lines[first:end] {
		_, moves := in.Moved()
		if in.Jumps() && (in.Target < first || in.Target > end || in.Op == ram.For && in.Target == end) || outer.Op == ram.For && moves && in.A.Equal(outer.A) {
			return false
		}
	}
	return true
}

// TestSearchFindsWhatEnumerationFinds takes the final states of programs of the
// language as goals. The search must solve them in as many lines as the shortest
// program that does, and must run out with one line fewer.
func TestSearchFindsWhatEnumerationFinds(t *testing.T) {
	t.Run("numbers", func(t *testing.T) { compareWithEnumeration(t, tinyDomain, tinyInstructions, *enumerated, 100) })
	t.Run("derived", func(t *testing.T) { compareWithEnumeration(t, derivedDomain, derivedInstructions, *enumerated-1, 10) })
}

func compareWithEnumeration(t *testing.T, domain, instructions string, longest, leastGoals int) {
	d := testkit.Must(translator.ParseDomain("d", domain))
	base, width := listing(d, instructions), len(d.Functions)
	starts := [][]int64{{2, 1}, {1, 3, 0}, {3, 0, 2, 1}}
	instance := func(start []int64, goal []int64) *pointers.Instance {
		in := pointers.NewInstance(d, "", make([]pointers.Object, len(start)))
		for o, value := range start {
			for f, fn := range d.Functions {
				if fn.Kind == pointers.Number {
					in.Init[f].Append(value, pointers.ObjectID(o))
				}
				if goal != nil {
					in.Goal.Wanted[f].Append(goal[width*o+f], pointers.ObjectID(o))
				}
			}
		}
		return in
	}
	var machines []*ram.Machine
	for _, start := range starts {
		m := ram.NewMachine(base)
		if err := m.Load(instance(start, nil)); err != nil {
			t.Fatal(err)
		}
		machines = append(machines, m)
	}
	type behaviour [3][12]int64
	for _, dialect := range []Dialect{Goto, Structured} {
		var goals []behaviour
		shortest, witness := map[behaviour]int{}, map[behaviour]string{}
		for lines := 1; lines <= longest; lines++ {
			enumerate(base, dialect, lines, func(p *ram.Program) {
				if !inLanguage(p) {
					return
				}
				var b behaviour
				for i, m := range machines {
					if m.Reprogram(p); m.Resume(2000) != ram.Solved {
						return
					}
					for j := range width * len(starts[i]) {
						b[i][j], _ = m.Value(pointers.FuncID(j%width), pointers.ObjectID(j/width))
					}
				}
				if shortest[b] == 0 {
					shortest[b], witness[b], goals = lines, p.String(), append(goals, b)
				}
			})
		}
		if len(goals) < leastGoals {
			t.Fatalf("only %d goals", len(goals))
		}
		for _, b := range goals {
			x := testkit.Must(NewExamples([]*pointers.Instance{instance(starts[0], b[0][:]), instance(starts[1], b[1][:]), instance(starts[2], b[2][:])}))
			for lines := max(shortest[b]-1, 1); lines <= shortest[b]; lines++ {
				p, stop := testkit.Must(New(x, Config{Dialect: dialect, Lines: lines})).Advance(t.Context(), math.MaxInt64, math.MaxInt64)
				if (stop == Found) != (lines == shortest[b]) {
					t.Fatalf("%v, %d lines: the search gave\n%v\nand enumeration\n%s", dialect, lines, p, witness[b])
				}
			}
		}
	}
}
