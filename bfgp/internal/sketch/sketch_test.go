package sketch

import (
	"context"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"bfgp/domains"
	"bfgp/internal/limits/stop"
	"bfgp/internal/llm/model"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/modeltest"
	"bfgp/pointers"
	"bfgp/validate"
)

// These replies are scripted, to steer the loop.
const carry = `for b, dest where goal at(b, dest):
    find src where at(b, src)
    find hand where free(hand)
    travel at_robby to src
    pick(b, src, hand)
    travel at_robby to dest
    drop(b, dest, hand)
`

// hopeless is too far from a solution for the search to mend.
const hopeless = `for b, room, hand where at(b, room) and free(hand):
    drop(b, room, hand)
`

const byPosition = `var from = first room
var dest = last room
var hand = first gripper
for b in ball:
    pick(b, from, hand)
    move(from, dest)
    drop(b, dest, hand)
    move(dest, from)
`

const wasteful = `for a in ball, b in ball, f in ball:
    for room, hand where carry(f, hand) and at(f, room):
        drop(f, room, hand)
` + carry

func say(code string) http.HandlerFunc {
	return modeltest.Reply("Carry them over.\n\n```pseudo\n" + code + "```\n")
}

func builtin(t *testing.T, name string, sizes ...int) (string, []*pointers.Instance) {
	t.Helper()
	b, _ := domains.Find(name)
	tasks, err := b.Tasks(sizes, 1)
	if err != nil {
		t.Fatal(err)
	}
	examples, err := tasks.LoadAll(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return tasks.Text, examples
}

// quick is a synthesis with a twentieth of the usual search.
func quick(t *testing.T, options Options) *synthesis {
	text, examples := builtin(t, "gripper", 8, 2, 3)
	s := testkit.Must(newSynthesis(text, examples, options))
	s.effort /= 20
	return s
}

func TestScriptedServer(t *testing.T) {
	type script = []http.HandlerFunc
	change := func(old, text string) http.HandlerFunc { return say(strings.Replace(carry, old, text, 1)) }
	for name, c := range map[string]struct {
		script         script
		rounds, mended int
		noSearch       bool
		feedback       []string // in the last prompt
	}{
		"right":        {script: script{say(carry)}, rounds: 1},
		"bare code":    {script: script{modeltest.Reply(carry)}, rounds: 1},
		"holes":        {script: script{change("dest\n    drop(b, dest, hand)", "??\n    ??")}, rounds: 1, mended: 1},
		"slip":         {script: script{change("drop(b, dest", "drop(b, src")}, rounds: 1, mended: 1},
		"rate limit":   {script: script{modeltest.Status(429, "", "Retry-After", "0"), say(carry)}, rounds: 1},
		"prose":        {script: script{modeltest.Reply("Move the balls."), say(carry)}, rounds: 2, feedback: []string{"held no code"}},
		"syntax error": {script: script{change("pick(", "pik("), say(carry)}, rounds: 2, feedback: []string{"Line 5", "`pik(b, src, hand)`", `"pick"`}},
		"counterexample": {script: script{say(hopeless), say(carry)}, rounds: 2, feedback: []string{
			hopeless, "fails on gripper-2", "unmet goals: (at b0 roomb)", "line 2 `drop(b, room, hand)` did nothing", "(carry b0 left)", "final state: (at_robby rooma)"}},
		"endless": {script: script{say("var hand = first gripper\nwhile free(hand):\n    next hand\n"), say(carry)}, rounds: 2, feedback: []string{"repeat for ever", "3. next hand"}},
		"order":   {script: script{say(byPosition), say(carry)}, rounds: 2, noSearch: true, feedback: []string{"declared in another order"}},
		"slow":    {script: script{say(wasteful), say(carry)}, rounds: 2, feedback: []string{"far too slow", "% line 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			server := modeltest.Start(t, c.script...)
			s := quick(t, Options{Model: &model.Endpoint{URL: server.URL}})
			if c.noSearch {
				s.effort = 1
			}
			r, err := s.run(t.Context())
			if err != nil || r.Stop != stop.Solved || !r.Solved || r.DependsOnOrder || r.Slow ||
				r.Rounds != c.rounds || r.Mended != c.mended || r.Tokens != c.rounds*modeltest.Tokens {
				t.Fatalf("got %+v, %v", r, err)
			}
			_, unseen := builtin(t, "gripper", 200)
			if failure := validate.Explain(t.Context(), r.Program, unseen[0], validate.Options{}); failure != nil {
				t.Error(failure)
			}
			last := server.Prompts()[len(c.script)-1]
			for _, text := range c.feedback {
				if !strings.Contains(last, text) {
					t.Errorf("no %q in:\n%s", text, last)
				}
			}
		})
	}
}

func TestOrderIsReported(t *testing.T) {
	for code, want := range map[string]stop.Reason{byPosition: stop.OutOfRounds, "# Needs declared order\n" + byPosition: stop.Solved} {
		s := quick(t, Options{Model: &model.Endpoint{URL: modeltest.Start(t, say(code)).URL}, Rounds: 1})
		s.effort = 1
		if r, err := s.run(t.Context()); err != nil || r.Stop != want || !r.Solved || !r.DependsOnOrder {
			t.Errorf("got %+v, %v", r, err)
		}
	}
}

func TestGoalBlindAndListings(t *testing.T) {
	c, err := quick(t, Options{}).read(byPosition)
	if err != nil {
		t.Fatal(err)
	}
	server := modeltest.Start(t, say(carry), say("; "+orderMark+"\n"+c.program.String()))
	r, err := quick(t, Options{Model: &model.Endpoint{URL: server.URL}, GoalBlind: true}).run(t.Context())
	if err != nil || r.Stop != stop.Solved || r.Tree != nil || r.Program.ReadsGoal() || !strings.Contains(server.Prompts()[1], "Refused") {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestEarlierSketchesStayInTheRunning(t *testing.T) {
	slip := say(strings.Replace(carry, "drop(b, dest", "drop(b, src", 1))
	// Some effort is too little for the slip, and twice that is enough.
	for effort := int64(1 << 10); effort < firstEffort; effort *= 2 {
		s := quick(t, Options{Model: &model.Endpoint{URL: modeltest.Start(t, slip, say(hopeless)).URL}, Rounds: 2})
		s.effort = effort
		if r, _ := s.run(t.Context()); r.Solved {
			if r.Rounds != 2 || !strings.Contains(r.Summary, "in an earlier attempt") {
				t.Errorf("got %+v", r)
			}
			return
		}
	}
	t.Error("never mended")
}

func TestHangKeepsTheBest(t *testing.T) {
	server := modeltest.Start(t, say(wasteful), modeltest.Hang, modeltest.Hang)
	r, err := quick(t, Options{Model: &model.Endpoint{URL: server.URL, Timeout: time.Second}}).run(t.Context())
	if err == nil || r.Stop != stop.NoReply || !r.Solved || !r.Slow {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestResumingAsksOnlyForWhatIsMissing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server := modeltest.Start(t, say(hopeless), func(w http.ResponseWriter, r *http.Request) { cancel(); modeltest.Hang(w, r) }, say(carry))
	dir := t.TempDir()
	synthesize := func(ctx context.Context, threads int) (Result, error) {
		transcript := &model.Transcript{Dir: dir, Model: &model.Endpoint{URL: server.URL}}
		return quick(t, Options{Model: transcript, Threads: threads}).run(ctx)
	}
	if r, err := synthesize(ctx, 1); err != nil || r.Stop != stop.Cancelled || r.Program == nil || r.Solved {
		t.Fatalf("got %+v, %v", r, err)
	}
	r, err := synthesize(t.Context(), 3)
	if prompts := server.Prompts(); err != nil || !r.Solved || r.Rounds != 2 || prompts[1] != prompts[2] {
		t.Errorf("got %+v, %v", r, err)
	}
}

// The transcript holds a model's own reply, unedited.
func TestShippedTranscript(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../examples/grid-transcript")); err != nil {
		t.Fatal(err)
	}
	text, examples := builtin(t, "grid", 2, 3, 4, 5)
	r, err := Synthesize(t.Context(), text, examples, Options{Model: &model.Transcript{Dir: dir}})
	if err != nil || r.Stop != stop.Solved || r.Rounds != 1 || r.Mended != 0 {
		t.Fatalf("got %+v, %v", r, err)
	}
	_, unseen := builtin(t, "grid", 100)
	if failure := validate.Explain(t.Context(), r.Program, unseen[0], validate.Options{}); failure != nil {
		t.Error(failure)
	}
}
