package search

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/internal/program/alphabet"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/translator"
)

func builtin(name string) *Examples {
	b, _ := domains.Find(name)
	return testkit.Must(NewExamples(testkit.Must(testkit.Must(b.Tasks(b.Training, 1)).LoadAll(context.Background()))))
}

// listing expands short pointer names and flag patterns, and splits lines at spaces.
func listing(d *pointers.Domain, text string) *ram.Program {
	return testkit.Must(ram.Parse(d, "x", strings.NewReplacer("P", "ptr_object_0", "Q", "ptr_object_1",
		"ZERO", "(zf=1)(cf=0)", "MORE", "(zf=0)(cf=1)", " ", "\n").Replace(text)))
}

const countersDomain = `(define (domain counters) (:functions (v ?x))
  (:action bump :parameters (?x) :effect (increase (v ?x) 1)))`

func counters(d *pointers.Domain, from, to []int) *pointers.Instance {
	var objects, init, goal string
	for i := range from {
		objects += fmt.Sprintf(" o%d", i)
		init += fmt.Sprintf("(= (v o%d) %d)", i, from[i])
		goal += fmt.Sprintf("(= (v o%d) %d)", i, to[i])
	}
	return testkit.Must(translator.ParseProblem(d, "p", fmt.Sprintf("(define (problem p) (:domain counters) (:objects %s) (:init %s) (:goal (and %s)))", objects, init, goal)))
}

// allActive returns a search with every example active.
func allActive(x *Examples, c Config) *Search {
	s := testkit.Must(New(x, c))
	for _, e := range x.Examples()[1:] {
		s.activate(e)
	}
	return s
}

func TestFunctionsByHand(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", countersDomain))
	x := testkit.Must(NewExamples([]*pointers.Instance{counters(d, []int{0, 0}, []int{5, 2}), counters(d, []int{1, 0, 4}, []int{3, 2, 1})}))
	for text, want := range map[string]string{
		// Each counter gains 2 in four steps: (2,2) and (3,2,6) after 8 and 12 steps.
		// h5 = 9+0 + 0+0+25; the bits differ in 2^5 and 6^1, three each.
		"bump(P) bump(P) inc(P) goto(0,!(ZERO)) empty empty empty end": "h1=1 h2=3 h3=2 h4=3 h5=34 h6=20 h7=1 h8=54 h9=190 ilc=-1 llc=-4 mll=-4 mi=0 hd=6",
		// The first example halts on line 4 and the second on line 2, both after 2 steps.
		// h5 = 25+4 + 4+4+9, and the bits are 2+1 + 1+1+2.
		"test(v(P)) goto(4,!(MORE)) empty empty empty empty end": "h1=1 h2=4 h3=1 h4=2 h5=46 h6=4 h7=0 h8=50 h9=234 ilc=-1 llc=0 mll=0 mi=-1 hd=7",
		// Each of n counters gains n, in 1 + n(2 + 2n) steps: (2,2) and (4,3,7) after 13 and 25.
		// h5 = 9+0 + 1+1+36.
		"for(P++,4) for(Q++,3) bump(Q) endfor(Q++,1) endfor(P++,0) empty end": "h1=2 h2=1 h3=1 h4=1 h5=47 h6=38 h7=2 h8=85 h9=273 ilc=-2 llc=-8 mll=-5 mi=0 hd=9",
	} {
		c := Config{Root: listing(d, text)}
		for _, pair := range strings.Fields(want) {
			name, _, _ := strings.Cut(pair, "=")
			c.Eval = append(c.Eval, testkit.Must(ParseFunction(name)))
		}
		s, y := allActive(x, c), yield{}
		s.worker(0).review(&s.lineage, node{}, &y)
		var got []string
		for i, f := range c.Eval {
			got = append(got, fmt.Sprintf("%v=%d", f, y.keys[i]))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %s\nwant %s", text, strings.Join(got, " "), want)
		}
	}
}

func TestFunctionNames(t *testing.T) {
	for i, name := range strings.Fields("lc nei mri dll ed ac mnl astar wastar") {
		for _, alias := range []string{name, fmt.Sprint("h", i+1), fmt.Sprint("F", i+1)} {
			if f, err := ParseFunction(alias); f != H1+Function(i) || err != nil {
				t.Errorf("%s is %v, %v", alias, f, err)
			}
		}
	}
	if _, err := ParseFunction("astra"); err == nil || !strings.Contains(err.Error(), `"astar"`) {
		t.Errorf("no hint in %v", err)
	}
}

// TestResumingEqualsRunningFromScratch checks every child of many nodes, dropped ones too.
func TestResumingEqualsRunningFromScratch(t *testing.T) {
	for _, name := range []string{"sorting", "fibonacci", "gripper", "corridor"} {
		for _, dialect := range []Dialect{Goto, Structured} {
			x := testkit.Must(NewExamples(builtin(name).Instances()[:4]))
			s := allActive(x, Config{Dialect: dialect, Lines: 9, Eval: []Function{H5, H3, H4, H6, Hamming}})
			for s.stats.Expanded < 1000 && !s.empty() {
				s.explore(t.Context(), s.stats.Work+1000, math.MaxInt64)
				s.solvers = nil
			}
			w, scratch := s.worker(0), newWorker(s.space)
			scratch.ctx = t.Context()
			for id := range s.lineage.len {
				var resumed, fresh yield
				w.expand(&s.lineage, id, &resumed)
				for _, slot := range w.site.out {
					scratch.review(&s.lineage, node{id, slot}, &fresh)
				}
				if !slices.Equal(resumed.children, fresh.children) || !slices.Equal(resumed.keys, fresh.keys) || !slices.Equal(resumed.finished, fresh.finished) {
					t.Fatalf("%s, %v, node %d:\nresumed %v\nscratch %v", name, dialect, id, resumed, fresh)
				}
			}
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	var results []string
	for _, threads := range []int{1, 2, 5} {
		s := testkit.Must(New(builtin("fibonacci"), Config{Lines: 7, Threads: threads}))
		p, stop := s.Advance(t.Context(), math.MaxInt64, math.MaxInt64)
		if stop != Found || s.Stats().Expanded < 4*serialNodes {
			t.Fatalf("stop %v after %+v: the test needs a solution that takes batches", stop, s.Stats())
		}
		results = append(results, fmt.Sprint(p, s.Stats(), s.Nearest()))
	}
	if len(slices.Compact(results)) != 1 {
		t.Error(results)
	}
}

func TestSheddingKeepsTheBestNodes(t *testing.T) {
	const memory = 1 << 20
	s := testkit.Must(New(builtin("sieve_of_erathostenes"), Config{Lines: 12}))
	if _, stop := s.Advance(t.Context(), math.MaxInt64, memory); stop != Full {
		t.Fatalf("stop %v", stop)
	}
	spell := func(chunks [][]node) (programs []string) {
		for _, n := range slices.Concat(chunks...) {
			code := slices.Clone(s.root)
			s.lineage.write(s.repertoire, code, n)
			programs = append(programs, fmt.Sprint(code))
		}
		return programs
	}
	before := spell(s.open.keep(math.MaxInt64))
	if !s.Shed() || s.Bytes() > memory*2/3 {
		t.Fatalf("%d bytes are left", s.Bytes())
	}
	if after := spell(s.open.keep(math.MaxInt64)); !slices.Equal(after, before[:len(after)]) {
		t.Error("the nodes that are left are not the first of those that were there")
	}
}

func TestCapOnRepeatedActions(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", countersDomain))
	x := testkit.Must(NewExamples([]*pointers.Instance{counters(d, []int{0}, []int{2})}))
	for f, want := range map[Function]Stop{Cap1: Exhausted, Cap2: Found} {
		if _, stop := testkit.Must(New(x, Config{Lines: 4, Eval: []Function{f, H5}})).Advance(t.Context(), 1e6, 1e6); stop != want {
			t.Errorf("%v: stop %v, want %v", f, stop, want)
		}
	}
}

func Example() {
	find, _ := domains.Find("find")
	tasks, _ := find.Tasks(find.Training, 1)
	instances, _ := tasks.LoadAll(context.Background())
	examples, _ := NewExamples(instances)
	s, _ := New(examples, Config{Dialect: Structured, Lines: 4})
	if p, stop := s.Advance(context.Background(), 1e9, 1<<30); stop == Found {
		fmt.Print(p)
	}
	// Output:
	// 0. for(ptr_object_0++,2)
	// 1. accumulate(ptr_object_0)
	// 2. endfor(ptr_object_0++,0)
	// 3. end
}

func TestCancellingInTheMiddleOfALongRun(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", countersDomain))
	x := testkit.Must(NewExamples([]*pointers.Instance{counters(d, make([]int, 200), make([]int, 200))}))
	s := testkit.Must(New(x, Config{Root: listing(d, "for(P++,4) for(Q++,3) bump(Q) endfor(Q++,1) endfor(P++,0) empty end")}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	w, y := s.worker(0), yield{}
	w.ctx = ctx
	if w.expand(&s.lineage, s.lineage.add(node{}), &y); y.evaluated != 0 {
		t.Errorf("%d children of a run that never halted", y.evaluated)
	}
}

func TestAnAddedExampleCanReachMoreLines(t *testing.T) {
	d := testkit.Must(translator.ParseDomain("d", countersDomain))
	x := testkit.Must(NewExamples([]*pointers.Instance{counters(d, []int{0}, []int{0})}))
	s := testkit.Must(New(x, Config{Root: listing(d, "test(v(P)) goto(3,!(MORE)) empty end")}))
	if _, stop := s.Advance(t.Context(), math.MaxInt64, math.MaxInt64); stop != Found {
		t.Fatal(stop)
	}
	if err := x.Add(counters(d, []int{1}, []int{2})); err != nil {
		t.Fatal(err)
	}
	if p, stop := s.Advance(t.Context(), math.MaxInt64, math.MaxInt64); stop != Found || p.Lines[2].Op != ram.Act {
		t.Error(stop, p)
	}
}

func TestARepertoireIsWholeOrRefused(t *testing.T) {
	// Of the 8⁶ ways to call it, few would be left after its symmetries.
	d := testkit.Must(translator.ParseDomain("d", `(define (domain counters) (:predicates (p ?x))
	  (:action all :parameters (?a ?b ?c ?d ?e ?f) :effect (and (p ?a) (p ?b) (p ?c) (p ?d) (p ?e) (p ?f))))`))
	all, err := alphabet.Repertoire([]*pointers.Instance{counters(d, nil, nil)}, alphabet.Pointers(d, 2), Vocabulary{Wide: true})
	const multisets, tests = 1716, 8
	if err == nil && len(all) != multisets+tests {
		t.Errorf("%d instructions", len(all))
	}
}
