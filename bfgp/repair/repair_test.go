package repair

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bfgp/domains"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
	"bfgp/translator"
	"bfgp/validate"
)

func generate(domain string, sizes ...int) []*pointers.Instance {
	b, _ := domains.Find(domain)
	if sizes == nil {
		sizes = b.Training
	}
	return testkit.Must(testkit.Must(b.Tasks(sizes, 1)).LoadAll(context.Background()))
}

func repairText(ctx context.Context, text string, examples []*pointers.Instance, o Options) (Result, error) {
	p, tree, err := pseudo.Load(examples[0].Domain, "test", text)
	switch {
	case err != nil:
		return Result{}, err
	case tree != nil:
		return Tree(ctx, tree, examples, o)
	}
	return Listing(ctx, p, examples, o)
}

// checkSolves judges a program by its plans, with the checker that has no interpreter.
func checkSolves(t *testing.T, text string, examples []*pointers.Instance) {
	t.Helper()
	p, _, err := pseudo.Load(examples[0].Domain, "result", text)
	if err != nil {
		t.Fatal(err)
	}
	m := ram.NewMachine(p)
	m.Record = true
	for _, in := range examples {
		if err := m.Load(in); err != nil {
			t.Fatal(err)
		}
		status := m.Run(t.Context(), 1<<26)
		if _, err := validate.CheckPlan(in, m.Plan()); err != nil || status != ram.Solved {
			t.Fatalf("%s: %v, %v:\n%s", in.Name, status, err, text)
		}
	}
}

const carry = `for b, dest where goal at(b, dest) and not at(b, dest):
    find src, hand where at(b, src) and free(hand)
    travel at_robby to src
    pick(b, src, hand)
    travel at_robby to dest
    drop(b, dest, hand)
`

const shuttle = `0. inc(ptr_room_1)
1. pick(ptr_ball_0,ptr_room_0,ptr_gripper_0)
2. move(ptr_room_0,ptr_room_1)
3. drop(ptr_ball_0,ptr_room_1,ptr_gripper_0)
4. move(ptr_room_1,ptr_room_0)
5. inc(ptr_ball_0)
6. goto(1,!((zf=1)(cf=0)))
7. end
`

const lift = `for p where not served(p):
    find a, b where origin(p, a) and destin(p, b)
    travel lift_at to a
    board(p, a)
    travel lift_at to b
    depart(p, b)
`

const exchanges = `for i, j where vector(i) < vector(j):
    swap(i, j)
`

func damaged(text string, oldNew ...string) string {
	return strings.NewReplacer(oldNew...).Replace(text)
}

func TestRepairs(t *testing.T) {
	for _, c := range []struct {
		name, domain, text string
		edits              int // at most
	}{
		{"wrong instruction", "gripper", damaged(shuttle, "inc(ptr_ball", "dec(ptr_ball"), 1},
		{"wrong flags", "gripper", damaged(shuttle, "(zf=1)(cf=0)", "(zf=0)(cf=1)"), 1},
		{"lost line", "gripper", damaged(shuttle, "4. move(ptr_room_1,ptr_room_0)\n", ""), 1},
		{"lost loop", "gripper", damaged(shuttle, "6. goto(1,!((zf=1)(cf=0)))\n", ""), 1},
		{"stray end", "gripper", damaged(shuttle, "3. drop", "end\n3. drop"), 1},
		{"two faults that hide each other", "gripper", damaged(shuttle, "pick(", "drop(", "3. drop(", "3. pick("), 2},
		{"empty lines", "gripper", damaged(shuttle, "inc(ptr_ball_0)", "empty", "move(ptr_room_0,ptr_room_1)", "empty"), 2},
		{"an empty line and a fault", "gripper", damaged(shuttle, "inc(ptr_ball_0)", "empty", "pick(", "drop("), 3},

		{"wrong argument", "gripper", damaged(carry, "drop(b, dest", "drop(b, src"), 1},
		{"wrong action", "gripper", damaged(carry, "pick(", "drop("), 1},
		{"missing travel", "miconic", damaged(lift, "    travel lift_at to b\n", ""), 1},
		{"wrong predicate", "miconic", damaged(lift, "destin(", "origin("), 1},
		{"negated conjunct", "miconic", damaged(lift, "not served", "served"), 1},
		{"extra conjunct", "miconic", damaged(lift, "not served(p)", "not served(p) and boarded(p)"), 1},
		{"missing conjunct", "miconic", damaged(lift, " and destin(p, b)", ""), 1},
		{"exchanged statements", "miconic", damaged(lift, "board(p, a)", "travel lift_at to b", "travel lift_at to b", "board(p, a)"), 1},
		{"if for while", "miconic", damaged(lift, "for p", "if some p"), 1},
		{"three faults", "miconic", damaged(lift, "not served", "served", "board(p, a)", "board(p, b)", "    travel lift_at to b\n", ""), 3},
		{"wrong relation", "sorting", damaged(exchanges, "<", ">"), 1},
		{"a fault in a body, and one in its header", "miconic", damaged(lift, "for p", "if some p", "depart(p, b)", "depart(p, a)"), 2},
		{"empty body", "sorting", damaged(exchanges, "swap(i, j)", "pass"), 1},

		{"condition hole", "sorting", damaged(exchanges, "vector(i) < vector(j)", "??"), 1},
		{"argument holes", "gripper", damaged(carry, "to src", "to ??", "drop(b, dest, hand)", "drop(??, ??, ??)"), 2},
		{"argument that nothing in scope fits", "gripper", damaged(carry, ", hand where", " where", " and free(hand)", "", "hand", "??"), 2},
		{"hole for four statements", "miconic", strings.Split(lift, "travel")[0] + "??\n", 4},
		{"a hole and a fault in one line", "gripper", damaged(carry, "drop(b, dest, hand)", "drop(??, src, hand)"), 1},
		{"a hole and a fault", "miconic", damaged(lift, "board(p, a)", "??", "depart(p, b)", "depart(p, a)"), 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			examples, o := generate(c.domain), Options{Threads: 1, Effort: 300_000_000}
			r := testkit.Must(repairText(t.Context(), c.text, examples, o))
			if r.Stop != Repaired || !r.Solved || r.Passed != len(examples) || len(r.Edits) == 0 || len(r.Edits) > c.edits {
				t.Fatalf("%v, with %d passed, by %v", r.Stop, r.Passed, r.Edits)
			}
			for _, e := range r.Edits {
				if e.Kind == Fill && e.Old != "" && slices.ContainsFunc(r.Edits, func(f Edit) bool { return f.Kind == Replace && f.New == e.New }) {
					t.Errorf("one edit is listed twice in %v", r.Edits)
				}
			}
			checkSolves(t, testkit.Must(r.Rewrite(c.text)), generate(c.domain, 25, 40))

			o.Threads = 3
			if again := testkit.Must(repairText(t.Context(), c.text, examples, o)); !reflect.DeepEqual(again, r) {
				t.Errorf("three threads gave %v by %v, and one %v by %v", again.Stats, again.Edits, r.Stats, r.Edits)
			}
		})
	}
}

func TestStops(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	examples := generate("gripper")
	for _, texts := range [][2]string{{shuttle, damaged(shuttle, "pick(", "drop(")}, {carry, damaged(carry, "pick(", "drop(")}} {
		right, wrong := texts[0], texts[1]
		for _, c := range []struct {
			ctx  context.Context
			text string
			o    Options
			want Stop
		}{
			{t.Context(), right, Options{}, AlreadyRight},
			{t.Context(), wrong, Options{HolesOnly: true}, Exhausted},
			{t.Context(), wrong, Options{Effort: 1}, OutOfEffort},
			{cancelled, wrong, Options{}, Interrupted},
		} {
			r := testkit.Must(repairText(c.ctx, c.text, examples, c.o))
			if r.Stop != c.want || r.Solved != (c.want == AlreadyRight) || r.Edits != nil || testkit.Must(r.Rewrite(c.text)) != c.text {
				t.Errorf("%v by %v, want %v and no change to\n%s", r.Stop, r.Edits, c.want, c.text)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	examples := generate("gripper")
	for want, c := range map[string]struct {
		text     string
		examples []*pointers.Instance
		o        Options
	}{
		"cannot be goal-blind":  {carry, examples, Options{GoalBlind: true}},
		"another domain":        {shuttle, slices.Concat(examples, generate("sorting")), Options{}},
		"has 1001 lines":        {strings.Repeat("0. inc(ptr_ball_0)\n", MaxLines+1), examples, Options{}},
		"has 1001 statements; ": {strings.Repeat("stop\n", MaxLines+1), examples, Options{}},
	} {
		if _, err := repairText(t.Context(), c.text, c.examples, c.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAGoalThatIsNotAllListedIsNotRead(t *testing.T) {
	examples := generate("michalski_trains")
	examples[0].Goal.Unexpanded = true
	const trains = "for t:\n    if ??:\n        set_eastbound(t)\n    else:\n        set_westbound(t)\n"
	if r := testkit.Must(repairText(t.Context(), trains, examples, Options{Effort: 3_000_000})); r.Program.ReadsGoal() {
		t.Errorf("the repair reads the goal:\n%s", r.Tree)
	}
	examples = generate("gripper")
	examples[0].Goal.Unexpanded = true
	if _, err := repairText(t.Context(), carry, examples, Options{}); !errors.Is(err, pointers.ErrUnexpanded) {
		t.Errorf("a program that reads the goal gives %v", err)
	}
}

// Doing what the goal says solves these in one fill, and is no algorithm.
func TestReadingTheGoal(t *testing.T) {
	const trains = "for t:\n    if ??:\n        set_eastbound(t)\n    else:\n        set_westbound(t)\n"
	for _, c := range []struct {
		domain, text string
		blind, reads bool
	}{
		{"michalski_trains", trains, false, true},
		{"michalski_trains", trains, true, false},
		{"select", "for i where ??:\n    select(i)\n", false, false},
	} {
		r := testkit.Must(repairText(t.Context(), c.text, generate(c.domain), Options{GoalBlind: c.blind, Effort: 30_000_000}))
		if r.Program.ReadsGoal() != c.reads {
			t.Errorf("with GoalBlind %v:\n%s", c.blind, r.Tree)
		}
	}
}

func TestPublishedSketches(t *testing.T) {
	root := benchdata.Dir(t, "aij")
	files := testkit.Must(filepath.Glob(filepath.Join(root, "sketches", "*.prog")))
	if len(files) != 32 {
		t.Fatalf("found %d sketches", len(files))
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			domain, _, _ := strings.Cut(strings.Replace(filepath.Base(file), "_cpp", "_assembler", 1), "_assembler")
			train := filepath.Join(root, domain, "train")
			examples := testkit.Must(testkit.Must(translator.Open(filepath.Join(train, "domain.txt"), train)).LoadAll(t.Context()))
			text := string(testkit.Must(os.ReadFile(file)))
			r := testkit.Must(repairText(t.Context(), text, examples, Options{Effort: 300_000_000}))
			checkSolves(t, testkit.Must(r.Rewrite(text)), examples)
			if domain == "sorting" { // the plainest filling of two is exponential
				checkSolves(t, testkit.Must(r.Rewrite(text)), generate(domain, 60))
			}
		})
	}
}
