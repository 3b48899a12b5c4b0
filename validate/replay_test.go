package validate

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/random"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
)

// stream validates one instance.
func stream(t *testing.T, p *ram.Program, in *pointers.Instance, batch Batch) *Summary {
	t.Helper()
	problems := []translator.Problem{{Load: func() (*pointers.Instance, error) { return in, nil }}}
	return testkit.Must(Stream(t.Context(), p, problems, batch, nil))
}

func TestAReplayHasTheEventsOfATrace(t *testing.T) {
	d, events := cells(t, 1, "").Domain, 0
	for seed := range 100 {
		inputs := random.New(d, seed).WithMethods()
		tree, err := pseudo.Parse(d, "program", inputs.Tree().String())
		if err != nil {
			continue
		}
		p, source, _ := Lower(tree)
		in, batch := cells(t, 2+seed%3, ""), Batch{Options: Options{MaxSteps: keptVisits, Source: source}}
		failed := stream(t, p, in, batch).Smallest
		if failed == nil {
			continue
		}
		var got, want []string
		for s := range testkit.Must(Trace(t.Context(), p, in, source, failed.Steps)) {
			if s.Actions != nil || s.Skipped != "" || s.Undone > 0 {
				want = append(want, fmt.Sprint(s.Number, s.Actions, s.Skipped, s.Undone))
			}
		}
		faults := 0
		for _, v := range testkit.Must(batch.Replay(t.Context(), p, in, failed)) {
			if v.Actions.Total > 0 || v.Skipped != "" || v.Undone > 0 {
				got = append(got, fmt.Sprint(v.Step, v.Actions.First, v.Skipped, v.Undone))
			}
			if v.Fault != "" {
				faults++
			}
			if v.Step > failed.Steps || v.Omitted != 0 {
				t.Errorf("seed %d: %+v in a run of %d steps", seed, v, failed.Steps)
			}
		}
		if !slices.Equal(got, want) || faults != 1 {
			t.Fatalf("seed %d, %d faults:\n%v\n got %v\nwant %v", seed, faults, tree, got, want)
		}
		events += len(want)
	}
	if events < 200 {
		t.Errorf("only %d events were compared", events)
	}
}

func TestAReplayKeepsTheStartTheFaultAndTheEnd(t *testing.T) {
	// The fault is the second light, between two sweeps of the cells.
	const lines = "inc($); goto(0,moved); light($); light($); dec($); goto(4,moved); end"
	in := cells(t, 3000, "")
	p, batch := program(t, in.Domain, lines), Batch{}
	failed := stream(t, p, in, batch).Smallest
	visits := testkit.Must(batch.Replay(t.Context(), p, in, failed))
	gaps, step := 0, int64(0)
	for _, v := range visits[:len(visits)-1] {
		step += v.Omitted + 1
		gaps += int(min(v.Omitted, 1))
		if v.Step != step || (v.Fault != "") != (v.Line.Number == 3) {
			t.Fatalf("step %d is %+v", step, v)
		}
	}
	if len(visits) != 4*keptVisits+1 || gaps != 2 || step != failed.Steps {
		t.Errorf("%d visits with %d gaps end at step %d of %d", len(visits), gaps, step, failed.Steps)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	visits = testkit.Must(batch.Replay(ctx, p, in, failed))
	if len(visits) != 1 || visits[0].Omitted != failed.Steps || visits[0].Line != failed.Failure.Line {
		t.Errorf("with no time: %+v", visits)
	}
}

func TestAReplayComesToTheEndOfALongRun(t *testing.T) {
	in := cells(t, 1, "")
	p, batch := program(t, in.Domain, "tick(); goto(0,always); end"), Batch{Options: Options{MaxSteps: 2*scoutedSteps + 1001}}
	visits := testkit.Must(batch.Replay(t.Context(), p, in, stream(t, p, in, batch).Smallest))
	if v := visits[len(visits)-2]; v.Step != batch.MaxSteps || v.Plan != batch.MaxSteps/2+1 || fmt.Sprint(v.Actions.First) != "[(tick)]" {
		t.Errorf("the last step is %+v", v)
	}
}

func TestLineCountsAddUpToTheStepsOfTheResult(t *testing.T) {
	d := cells(t, 1, "").Domain
	p, source, _ := Lower(testkit.Must(pseudo.Parse(d, "program", "while some c in cell where not on(c): light(c)")))
	keepPlan := func(int, []byte) error { return nil }
	for _, size := range []int{3, 30, 300} { // plain, with seeks, and with searches in one step
		for _, batch := range []Batch{{}, {Shuffle: true, Plan: keepPlan}, {Options: Options{MaxSteps: 10}}} {
			in := cells(t, size, "")
			batch.Source, batch.CountLines = source, true
			want, _, _ := Solve(t.Context(), p, in, batch.Options)
			steps := int64(0)
			for line, n := range stream(t, p, in, batch).Lines {
				if p.Lines[line].Op != ram.End {
					steps += n
				}
			}
			if steps != want.Steps {
				t.Errorf("%d cells, %+v: counted %d steps of %d", size, batch, steps, want.Steps)
			}
		}
	}
}
