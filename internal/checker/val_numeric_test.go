package checker

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
	"bfgp/pointers"
	"bfgp/translator"
)

// valTolerance is how far apart VAL lets equal numbers be, unless it is told otherwise.
const valTolerance = 0.01

// hasNearTie reports whether some comparison in f has sides within VAL's tolerance.
func hasNearTie(e *evaluator, f *pointers.Formula) (found bool) {
	if f.Op == pointers.Compare {
		a, b, defined := e.both(f.Sides)
		x, _ := a.rat().Float64()
		y, _ := b.rat().Float64()
		return defined && math.Abs(x-y) <= valTolerance
	}
	for i := range f.Subs {
		found = found || !e.every(f.Terms, func() bool { return !hasNearTie(e, &f.Subs[i]) })
	}
	return found
}

// excuse names the documented difference that explains why VAL judges a plan otherwise, or returns "".
func excuse(t *testing.T, in *pointers.Instance, plan []pointers.Action, got, val judgement) string {
	if got.Valid && val.Valid {
		return ""
	}
	failsAt := func(j judgement) int {
		if j.Step == 0 {
			return len(plan)
		}
		return j.Step - 1
	}
	disputed, s := min(failsAt(got), failsAt(val)), NewState(t.Context(), in)
	for _, a := range plan[:disputed] {
		if err := s.Apply(a); err != nil {
			t.Fatal(err)
		}
	}
	e, condition := &s.eval, &in.Goal.AsWritten().Rest
	e.bind(in.Goal.Vars, nil)
	if disputed < len(plan) {
		a := plan[disputed]
		if strings.HasPrefix(e.obstacle(a, func(*pointers.Effect, number) {}), "an effect reads") {
			return "an effect on an undefined number"
		}
		condition = &in.Domain.Schemas[a.Schema].Pre
	}
	near := hasNearTie(e, condition)
	if near && e.eachFalse(condition, func(part *pointers.Formula) bool { return hasNearTie(e, part) }) {
		return "within VAL's tolerance"
	}
	return ""
}

// derivedChanges lists, as PDDL, the derived atoms that differ from the initial state.
func derivedChanges(t *testing.T, end *State) (goals []string) {
	in := end.eval.in
	start, e := NewState(t.Context(), in), &evaluator{in: in, fuel: math.MaxInt64}
	for i, fn := range in.Domain.Functions {
		if f := pointers.FuncID(i); in.Domain.Derived(f) {
			e.everyAtom(fn, func(args []pointers.ObjectID) {
				was, _ := start.read(f, args)
				if now, _ := end.read(f, args); now != was {
					goals = append(goals, e.wantText(f, args, now))
				}
			})
		}
	}
	return goals
}

// walkedProblem asks for one thing that a walk achieved. A number need only be as
// large or as small, so that many damaged walks stay valid. A problem with no metric
// gets one that reads such a number.
func walkedProblem(r *rand.Rand, in *pointers.Instance, problem string, goals []string) string {
	goal := pick(r, goals...)
	if equation, numeric := strings.CutPrefix(goal, "(= "); numeric {
		goal = "(" + pick(r, "<=", ">=") + " " + equation
	}
	problem = withGoal(problem, goal)
	for _, i := range r.Perm(len(goals)) {
		equation, numeric := strings.CutPrefix(goals[i], "(= ")
		if numeric && in.Metric == nil {
			fluent := equation[:strings.Index(equation, ")")+1]
			return fmt.Sprintf("%s(:metric maximize (+ (/ %s 3) (* 0.1 (total-time)))))", problem[:strings.LastIndex(problem, ")")], fluent)
		}
	}
	return problem
}

// forVAL respells what VAL cannot read in published files: an action with no
// precondition, a problem called "name", and initial values of undeclared numbers.
func forVAL(domain, problem string) (string, string) {
	domain = regexp.MustCompile(`(:parameters\s*\([^)]*\))\s*:effect`).ReplaceAllString(domain, "$1 :precondition (and) :effect")
	problem = strings.Replace(problem, "(problem name)", "(problem p)", 1)
	initial := regexp.MustCompile(`\(= (\([^() ]+\)) [\d.]+\)`)
	return domain, initial.ReplaceAllStringFunc(problem, func(fact string) string {
		if name := strings.Trim(initial.FindStringSubmatch(fact)[1], "()"); !strings.Contains(strings.ToLower(domain), strings.ToLower(name)) {
			return ""
		}
		return fact
	})
}

// smallest returns the texts of the few shortest problems: VAL takes seconds to derive atoms in others.
func smallest(problems []translator.Problem) (texts []string) {
	for _, p := range problems {
		texts = append(texts, string(testkit.Must(os.ReadFile(p.Name))))
	}
	slices.SortStableFunc(texts, func(a, b string) int { return len(a) - len(b) })
	return texts[:min(4, len(texts))]
}

func compareWalkWithVAL(t *testing.T, r *rand.Rand, domain, problem string, counts map[string]int) {
	in := parse(t, domain, problem)
	walk, end := randomWalk(r, in, 20)
	goals := append(achieved(walk, end), derivedChanges(t, end)...)
	if len(goals) == 0 {
		return
	}
	problem = walkedProblem(r, in, problem, goals)
	in = parse(t, domain, problem)
	domain, problem = forVAL(domain, problem)
	for range 10 {
		plan, text := damaged(r, in, walk), ""
		for _, a := range plan {
			text += translator.FormatAction(in, a) + "\n"
		}
		cost, err := Plan(t.Context(), in, plan)
		got, kind := judge(t, cost, err)
		val, stepKnown := askVAL(t, domain, problem, text)
		if !stepKnown {
			val.Step, kind = got.Step, "wrong type"
		}
		if got.Valid && !cost.IsInt() {
			kind = "valid, at a cost that is not whole"
		}
		if !got.agrees(val) {
			kind = excuse(t, in, plan, got, val)
		}
		if kind == "" {
			t.Errorf("%s: got %+v (%v), and VAL %+v, for\n%s", in.Name, got, err, val, text)
		}
		counts[kind]++
		counts["all"]++
	}
}

func TestNumbersAndRulesAgreeWithVAL(t *testing.T) {
	if *valPath == "" {
		t.Skip("needs -val PATH")
	}
	r, counts := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	folders, _ := filepath.Glob(filepath.Join(benchdata.Dir(t, "numeric"), "*", "domain.pddl"))
	for _, domain := range append(folders, filepath.Join(benchdata.Dir(t, "field"), "psr", "domain.pddl")) {
		folder := filepath.Dir(domain)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			tasks, own := testkit.Must(translator.Open(folder)), map[string]int{}
			problems := smallest(tasks.Problems)
			for range 12 {
				compareWalkWithVAL(t, r, tasks.Text, pick(r, problems...), own)
			}
			t.Log(own)
			for kind, n := range own {
				counts[kind] += n
			}
		})
	}
	t.Log(counts)
	if counts["all"] < 2000 || counts["valid"] < 300 || counts["valid, at a cost that is not whole"] < 200 || counts["bad step"] < 300 {
		t.Errorf("too few plans of some kind: %v", counts)
	}
}
