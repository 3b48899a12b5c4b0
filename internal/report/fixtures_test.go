package report_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"bfgp/domains"
	"bfgp/internal/report"
	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

const hostile = `</script><img src=x onerror="document.title='hit'">/*SCRIPT*/`

// deliver solves gripper, with a search for each ball.
const deliver = `loop:
    if some ball, src, dest, hand where goal at(ball, dest) and not at(ball, dest) and at(ball, src) and free(hand) and src != dest and not goal at(ball, src)
            and not carry(ball, hand):
        travel at_robby to src
        pick(ball, src, hand)
        travel at_robby to dest
        drop(ball, dest, hand)
    else:
        stop
`

// oneWay forgets to walk back, and so is right for one ball only.
const oneWay = `for b, dest where goal at(b, dest):
    find from, g where at(b, from) and free(g)
    pick(b, from, g)
    travel at_robby to dest
    drop(b, dest, g)
`

// shuttle relies on the order of the rooms. Its pseudo-code has other line numbers.
const shuttle = `0. inc(ptr_room_1)
1. pick(ptr_ball_0,ptr_room_0,ptr_gripper_0)
2. move(ptr_room_0,ptr_room_1)
3. drop(ptr_ball_0,ptr_room_1,ptr_gripper_0)
4. move(ptr_room_1,ptr_room_0)
5. inc(ptr_ball_0)
6. goto(1,!((zf=1)(cf=0)))
7. end
`

// validation is what the validate command does for --report.
type validation struct {
	program string
	tasks   *translator.Tasks
	batch   validate.Batch
	// prepare may change the problems, and have one of them stop the whole validation.
	prepare func(problems []translator.Problem, stop func())
}

func (v validation) page(t *testing.T) []byte {
	t.Helper()
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	if v.prepare != nil {
		v.prepare(v.tasks.Problems, func() { stop(errors.New("stopped at the time limit")) })
	}
	p, tree, err := pseudo.Load(v.tasks.Domain, "program", v.program)
	if err != nil {
		t.Fatal(err)
	}
	shown := report.Program{Program: p, PseudoCode: v.program}
	if tree == nil {
		shown.PseudoCode = pseudo.Recover(p).String()
	} else if shown.Program, shown.Source, err = validate.Lower(tree); err != nil {
		t.Fatal(err)
	}
	v.batch.Source, v.batch.CountLines, v.batch.Threads = shown.Source, true, 1
	page := report.New(hostile, shown)
	summary := testkit.Must(validate.Stream(ctx, shown.Program, v.tasks.Problems, v.batch, func(r validate.Result) error {
		page.Add(r)
		return nil
	}))
	if err := page.Explain(t.Context(), summary.Smallest, v.tasks.Problems, v.batch); err != nil {
		t.Fatal(err)
	}
	return testkit.Must(page.HTML(summary, context.Cause(ctx)))
}

func gripper(sizes ...int) *translator.Tasks {
	domain, _ := domains.Find("gripper")
	return testkit.Must(domain.Tasks(sizes, 1))
}

// example is a program of examples/ with one line changed.
func example(name, line, changed string) validation {
	dir := "../../examples/" + name + "/"
	text := string(testkit.Must(os.ReadFile(dir + name + ".pseudo")))
	return validation{program: strings.Replace(text, line, changed, 1), tasks: testkit.Must(translator.Open(dir+"domain.pddl", dir+"problems"))}
}

// tolls has a plan whose cost is not its length.
func tolls(t *testing.T) validation {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"domain.pddl": {Data: []byte(`(define (domain tolls) (:predicates (paid)) (:functions (total-cost))
			(:action pay :effect (and (paid) (increase (total-cost) 1234.0625))))`)},
		"p.pddl": {Data: []byte(`(define (problem p) (:domain tolls) (:init (= (total-cost) 0)) (:goal (paid)) (:metric minimize (total-cost)))`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return validation{program: "pay()", tasks: testkit.Must(translator.Open(dir))}
}

// thousand has 1,000 problems of 1 to 20 balls in turn, and a last one of 40.
func thousand() validation {
	sizes := make([]int, 1000)
	for i := range sizes {
		sizes[i] = 1 + i%20
	}
	sizes[len(sizes)-1] = 40
	return validation{program: "# " + hostile + "\n" + oneWay, tasks: gripper(sizes...), prepare: func(problems []translator.Problem, _ func()) {
		for i := range problems {
			problems[i].Name = fmt.Sprintf("benchmarks/gripper/testing/medium/problem%04d.pddl", i+1)
		}
		problems[0].Name = hostile
	}}
}

// stopped solves two problems, cannot read one, is stopped in the fourth, and does not come to the last.
// With MaxSteps, a run makes some steps before it first sees that it is stopped.
func stopped() validation {
	return validation{program: deliver, tasks: gripper(2, 300, 3, 50_000, 4), prepare: func(problems []translator.Problem, stop func()) {
		problems[2] = translator.Problem{Name: "torn", Load: func() (*pointers.Instance, error) { return nil, errors.New("the file is torn") }}
		load := problems[3].Load
		problems[3] = translator.Problem{Name: problems[3].Name, Load: func() (*pointers.Instance, error) {
			stop()
			return load()
		}}
	}, batch: validate.Batch{Options: validate.Options{MaxSteps: 1e9}}}
}
